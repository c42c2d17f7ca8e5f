//! Four workers share one checkout and one task graph.

use std::collections::BTreeMap;
use std::sync::{Barrier, Mutex};
use std::thread;
use std::time::Duration;

use planrail_base::error::ErrorCode;
use planrail_base::host::CheckRequest;
use planrail_native::run_check;
use planrail_tests::Scratch;
use serde_json::{Value, json};

/// Each task's id, a pattern that it shares, the file that it writes there, and the tasks that it comes after.
const TASKS: [(&str, &str, &str, &[&str]); 12] = [
    ("schema", "db/**", "db/log.txt", &[]),
    ("seed", "db/*.txt", "db/log.txt", &[]),
    ("routes", "api", "api/log.txt", &[]),
    ("theme", "ui/*.css", "ui/log.css", &[]),
    ("guide", "docs/g*", "docs/guide.md", &[]),
    ("index", "docs/*.md", "docs/guide.md", &[]),
    ("auth", "api/log.*", "api/log.txt", &["schema"]),
    ("cart", "{api,ui}/log.*", "api/log.txt", &["schema", "routes"]),
    ("pages", "ui/*.html", "ui/log.html", &["theme"]),
    ("dark", "ui/**", "ui/log.css", &["theme"]),
    ("pay", "api/**", "api/log.txt", &["cart", "auth"]),
    ("notes", "docs", "docs/guide.md", &["pay", "pages"]),
];

fn validate(scratch: &Scratch, steps: &[&str]) -> Value {
    let mut request = json!({"run": true, "steps": steps});
    loop {
        let mut answer = scratch.call("validate", request.clone()).unwrap();
        if answer["pending"].is_null() {
            return answer["report"].take();
        }
        let check: CheckRequest = serde_json::from_value(answer["pending"]["check"].take()).unwrap();
        let result = run_check(&check, &mut |_| {}, &mut || false);
        request["finished"] = json!({"session": answer["pending"]["session"], "result": result});
    }
}

fn work(scratch: &Scratch, name: &str, all_busy: &Barrier, holders: &Mutex<BTreeMap<&str, &str>>) {
    let mut is_first = true;
    for _ in 0..2000 {
        let claim = match scratch.call("delegate", json!({"worker": name})) {
            Ok(claim) => claim,
            Err(error) if error.message.contains("every task is finished") => return,
            Err(error) => {
                assert_eq!(error.code, ErrorCode::NothingReady, "{error}");
                thread::sleep(Duration::from_millis(50));
                continue;
            }
        };
        let &(id, _, file, after) = TASKS.iter().find(|task| claim["task"] == task.0).unwrap();
        assert_eq!(holders.lock().unwrap().insert(file, id), None, "{id} was given {file}");
        if std::mem::take(&mut is_first) {
            all_busy.wait();
        }
        after.iter().for_each(|earlier| assert_eq!(scratch.read(&format!("out/{earlier}")), "made"));
        // Read, wait, write: a second owner would lose a line.
        let before = scratch.read(file);
        assert_eq!(validate(scratch, &[id])["ok"], false);
        scratch.write(file, format!("{before}{id}\n"));
        scratch.write(&format!("out/{id}"), "made");
        holders.lock().unwrap().remove(file);
        assert_eq!(validate(scratch, &[id])["ok"], true, "{id}");
    }
    panic!("{name} waited for ever");
}

#[test]
fn four_workers_finish_twelve_tasks_and_never_own_one_path_together() {
    let scratch = Scratch::repository();
    TASKS.iter().for_each(|task| scratch.write(task.2, ""));
    scratch.commit();
    let tasks = TASKS.map(|(id, pattern, _, after)| {
        let probe = json!({"command": format!("test -f out/{id}"), "role": "probe"});
        let files = [pattern.into(), format!("out/{id}")];
        json!({"id": id, "title": id, "files": files, "after": after, "serves": ["C1"], "checks": [probe]})
    });
    let criteria = json!([{"id": "C1", "text": "All is made", "check": "`test -f out/notes`"}]);
    let start = json!({"request": "Build a shop", "deliverable": "A shop", "done": "Every part is made", "wrong": "A part is lost"});
    scratch.call("start", start).unwrap();
    scratch.call("plan", json!({"plan": {"criteria": criteria, "tasks": tasks}})).unwrap();
    scratch.call("approve", Value::Null).unwrap();
    assert_eq!(scratch.call("graph", Value::Null).unwrap()["ready"].as_array().unwrap().len(), 4);

    let (all_busy, holders) = (Barrier::new(4), Mutex::default());
    thread::scope(|scope| {
        for name in ["north", "east", "south", "west"] {
            let (scratch, all_busy, holders) = (&scratch, &all_busy, &holders);
            scope.spawn(move || work(scratch, name, all_busy, holders));
        }
    });

    for (id, _, file, _) in TASKS {
        assert_eq!(scratch.read(file).lines().filter(|line| *line == id).count(), 1, "{id}");
    }
    assert_eq!(validate(&scratch, &[])["ok"], true);
    scratch.call("approve", Value::Null).unwrap();
    assert_eq!(scratch.call("done", Value::Null).unwrap()["run"]["steps_settled"], 12);
}
