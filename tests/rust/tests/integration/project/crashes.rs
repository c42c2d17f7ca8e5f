use planrail_base::host::MemoryHost;
use planrail_tests::call;
use serde_json::{Value, json};

use crate::faulty::{Fault, Faulty};

/// Calls an operation with no request.
type Ask<'a> = &'a dyn Fn(&str) -> Value;

/// Crashes an operation at each of its writes in turn. `check` gets a new process on what is left.
fn at_every_write(prepare: fn(&MemoryHost), operation: &str, check: fn(Ask)) {
    for write in 0.. {
        let memory = MemoryHost::new();
        prepare(&memory);
        let mut dying = Faulty::as_process(&memory, 7);
        dying.fault = Some((write, Fault::Crash));
        let _ = call(&dying, operation, json!({}));
        let next = Faulty::as_process(&memory, 8);
        check(&|operation| {
            call(&next, operation, json!({})).unwrap_or_else(|error| panic!("write {write}, {operation}: {error}"))
        });
        if !dying.has_failed() {
            return assert!(write > 5, "{operation} wrote next to nothing");
        }
    }
}

fn kaizen_runs(host: &MemoryHost) {
    host.put(".kaizen/config.yml", b"state:\n  keep_runs: 1\n").unwrap();
    for day in 1..=3 {
        let folder = format!(".kaizen/runs/2026-09-0{day}-work");
        host.put(&format!("{folder}/state.json"), br#"{"stage": "done"}"#).unwrap();
        host.put(&format!("{folder}/06-backlog.md"), format!("- open: Item {day}\n- done: Old\n").as_bytes()).unwrap();
    }
}

#[test]
fn pruning_loses_no_item_and_counts_none_twice() {
    let imported = |host: &MemoryHost| {
        kaizen_runs(host);
        call(host, "import_workflows", json!({})).unwrap();
    };
    at_every_write(imported, "prune", |call| {
        assert_eq!(call("backlog")["open"], 3);
        assert_eq!(call("status")["problems"], json!([]));
        call("prune");
        assert_eq!(call("backlog")["open"], 3);
        assert_eq!(call("status")["done"].as_array().unwrap().len(), 1);
    });
}

#[test]
fn an_import_is_finished_by_the_next_one() {
    at_every_write(kaizen_runs, "import_workflows", |call| {
        call("import_workflows");
        assert_eq!(call("backlog")["open"], 3);
        let status = call("status");
        assert_eq!((status["done"].as_array().unwrap().len(), &status["problems"]), (3, &json!([])));
    });
}

#[test]
fn starting_a_sprint_is_finished_by_starting_it_again() {
    let scope = |host: &MemoryHost| {
        call(host, "create_scope", json!({ "name": "cart" })).unwrap();
        call(host, "add_finding", json!({ "title": "Found", "severity": "low" })).unwrap();
        call(host, "add_roadmap_sprint", json!({ "title": "First" })).unwrap();
    };
    at_every_write(scope, "start_sprint", |call| {
        call("start_sprint");
        let status = call("status");
        assert_eq!(status["run"]["awaiting"], "analysis");
        assert_eq!(status["waiting_on_you"].as_array().unwrap().len(), 1);
        assert_eq!(call("scopes")["scopes"][0]["sprints"][0]["run"], status["run"]["id"]);
    });
}
