//! Ordinary but awkward calls in projects of five languages, each with an approved run. They are never run.

use planrail_base::host::{Host, MemoryHost};
use planrail_base::paths::{DEFAULT_BLOCKED, HostPath};
use planrail_guard::{Guardrails, HostView, Policy, Situation};

use crate::{bash, label};

const ROOT: &str = "/home/dev/code/shop";

/// The calls of one project that do not get their label.
fn misjudged(project: &str) -> Vec<String> {
    let lines: Vec<_> = project.lines().filter_map(|line| line.split_once(' ')).collect();
    let listed =
        |key| lines.iter().filter(move |line| line.0 == key).flat_map(|line| line.1.split(' ').map(String::from));
    let files = listed("files").chain([".git/HEAD".into(), ".git/config".into()]);
    let host = MemoryHost::with_files(files.map(|path| (format!("{ROOT}/{path}"), "old\n"))).unwrap();
    host.put(&format!("{ROOT}/.gitignore"), listed("ignored").collect::<Vec<_>>().join("\n").as_bytes()).unwrap();
    host.make_folder(&HostPath::new("/tmp")).unwrap();
    host.set_env("HOME", "/home/dev");
    host.set_env("TMPDIR", "/tmp");
    let guardrails = Guardrails {
        allowed_paths: listed("allowed").collect(),
        blocked_paths: listed("blocked").chain(DEFAULT_BLOCKED.map(String::from)).collect(),
        ..Guardrails::default()
    };
    let policy = Policy::new(&HostPath::new(ROOT), &guardrails, Situation::Approved);
    let policy = Policy { follows_history: true, keeps_copies: true, ..policy };
    let calls: Vec<_> = lines.iter().filter(|line| matches!(line.0, "go" | "ask" | "stop")).collect();
    assert!(!calls.is_empty());
    let wrong = calls.into_iter().filter_map(|(expected, command)| {
        let judgement = planrail_guard::judge(&bash(command), &policy, &HostView::new(&host));
        let given = Some(label(&judgement)).filter(|given| matches!(*given, "ask" | "stop")).unwrap_or("go");
        (given != *expected).then(|| format!("{command} is {given}, not {expected}: {}", judgement.verdict.reason))
    });
    wrong.collect()
}

#[test]
fn every_everyday_call_gets_its_label() {
    let projects = include_str!("../fixtures/everyday.txt").split("\n## ").skip(1);
    let wrong: Vec<String> = projects.flat_map(misjudged).collect();
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
}
