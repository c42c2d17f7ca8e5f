//! How often a validation looks at the tree and records, and that doing so seldom loses nothing.

use planrail_base::error::{ErrorCode, Result};
use planrail_base::host::{CheckRequest, Host};
use planrail_base::time::Moment;
use planrail_core::operations;
use planrail_native::{NativeHost, run_check};
use planrail_tests::Scratch;
use serde_json::{Value, json};

use crate::faulty::Faulty;

fn approved(commands: &[String]) -> Scratch {
    let scratch = Scratch::repository();
    let task = |(number, command)| {
        let (id, checks) = (format!("S{number}"), json!([{"command": command, "role": "guard"}]));
        json!({"id": id, "title": "A part", "files": ["src/**"], "serves": ["C1"], "no_probe": "It is a tidy-up", "checks": checks})
    };
    let tasks: Vec<Value> = commands.iter().enumerate().map(task).collect();
    let criteria = json!([{"id": "C1", "text": "All is made", "check": format!("`{}`", commands[0])}]);
    let start = json!({"request": "Build a shop", "deliverable": "A shop", "done": "Every part is made", "wrong": "A part is lost"});
    scratch.call("start", start).unwrap();
    scratch.call("plan", json!({"plan": {"criteria": criteria, "tasks": tasks}})).unwrap();
    scratch.call("approve", Value::Null).unwrap();
    scratch
}

fn passing(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("test {number} -ge 0")).collect()
}

/// Its clock stands still, so that every check is a quick one.
fn host() -> Faulty<'static> {
    let host = Faulty::new(&NativeHost);
    host.time.set(Some(Moment(NativeHost.now().unwrap().0 + 60_000)));
    host
}

/// `meanwhile` is called while each check is out, with its number, and may change its result.
fn validate(host: &Faulty, scratch: &Scratch, mut meanwhile: impl FnMut(usize, &mut Value)) -> Result<Value> {
    let (mut request, mut number) = (json!({"run": true, "own_runner": true}), 0);
    loop {
        let mut answer = operations::call(host, "validate", request.clone(), json!({"root": scratch.root}))?;
        if answer["pending"].is_null() {
            return Ok(answer["report"].take());
        }
        let check: CheckRequest = serde_json::from_value(answer["pending"]["check"].take()).unwrap();
        let mut result = json!(run_check(&check, &mut |_| {}, &mut || false));
        meanwhile(number, &mut result);
        request["finished"] = json!({"session": answer["pending"]["session"], "result": result});
        number += 1;
    }
}

fn recorded_proofs(scratch: &Scratch) -> usize {
    scratch.workspace().active_run().unwrap().proofs.len()
}

#[test]
fn the_tree_is_looked_at_once_at_the_start_and_once_after_each_check() {
    for count in [1, 3, 40] {
        let (scratch, host) = (approved(&passing(count)), host());
        scratch.write("src/new", "x");
        // The hash of a file that has only just been written is not cached.
        NativeHost.sleep(100).unwrap();
        let report = validate(&host, &scratch, |_, _| {}).unwrap();
        assert_eq!((&report["ok"], &report["run"]["steps_settled"]), (&json!(true), &json!(count)));
        assert_eq!(report["work"]["files"][0]["lines"]["added"], 1);
        assert_eq!([host.git_calls_with(&["status"]), host.git_calls_with(&["ls-files"])], [count + 1; 2]);
        assert_eq!(host.git_calls_with(&["hash-object"]), 2);
    }
}

#[test]
fn few_or_slow_checks_are_recorded_one_by_one_and_many_quick_ones_together() {
    let cases =
        [(4, 0, vec![0, 1, 2, 3]), (12, 1000, (0..12).collect()), (12, 400, vec![0, 3, 6, 9]), (40, 0, vec![0])];
    for (count, milliseconds, wanted) in cases {
        let (scratch, host, mut seen) = (approved(&passing(count)), host(), Vec::new());
        let meanwhile = |_, _: &mut Value| {
            host.time.update(|time| time.map(|time| Moment(time.0 + milliseconds)));
            seen.push(recorded_proofs(&scratch));
        };
        validate(&host, &scratch, meanwhile).unwrap();
        seen.dedup();
        assert_eq!((seen, recorded_proofs(&scratch)), (wanted, count));
    }
}

#[test]
fn among_many_checks_a_failure_and_a_change_to_the_tree_are_put_down_to_the_right_one() {
    let mut commands = passing(12);
    (commands[3], commands[7]) = ("test 3 -lt 0".into(), "mkdir -p src; echo x >> src/count".into());
    let report = validate(&host(), &approved(&commands), |_, _| {}).unwrap();
    let unmet = report["proofs"].as_array().unwrap().iter().filter(|proof| proof["outcome"] != "met");
    let mut unmet: Vec<_> = unmet.map(|proof| format!("{} {}", proof["outcome"], proof["command"])).collect();
    unmet.sort();
    assert_eq!(unmet, [r#""error" "mkdir -p src; echo x >> src/count""#, r#""unmet" "test 3 -lt 0""#]);
    assert_eq!((&report["ok"], &report["changed_paths"]), (&json!(false), &json!(["src/count"])));
}

#[test]
fn cancelling_keeps_the_proofs_so_far() {
    let scratch = approved(&passing(12));
    let cancel_the_sixth = |number, result: &mut Value| {
        if number == 5 {
            *result = json!({"ending": "cancelled"});
        }
    };
    let report = validate(&host(), &scratch, cancel_the_sixth).unwrap();
    assert_eq!((&report["cancelled"], recorded_proofs(&scratch)), (&json!(true), 5));
}

#[test]
fn no_check_is_started_once_the_run_has_ended() {
    let (scratch, mut last) = (approved(&passing(12)), 0);
    let abort_in_the_third = |number, _: &mut Value| {
        last = number;
        if number == 2 {
            scratch.call("abort", json!({"reason": "It is not wanted"})).unwrap();
        }
    };
    let error = validate(&host(), &scratch, abort_in_the_third).unwrap_err();
    assert_eq!((error.code, last), (ErrorCode::RunAbandoned, 2));
}
