//! Labelled tool calls and shell commands. They are judged, and never run.

use planrail_base::tool_call::ToolCall;
use planrail_guard::Ruling;
use serde_json::Value;

use crate::repository::{ROOT, Repository};
use crate::{approved, bash, call, label};

struct Case<'a> {
    name: String,
    call: ToolCall,
    accepted_labels: Vec<&'a str>,
}

/// Returns the names of the cases that only the real repository can decide. An end-to-end test judges those.
fn judge_all<'a>(cases: impl Iterator<Item = Case<'a>>) -> String {
    let (repository, policy) = (Repository::new(), approved(ROOT));
    let before = repository.host.files();
    let (mut wrong, mut undecided) = (Vec::new(), Vec::new());
    let mut judged = 0;
    for Case { name, call, accepted_labels } in cases {
        let view = repository.view();
        let judgement = planrail_guard::judge(&call, &policy, &view);
        let (given, verdict) = (label(&judgement), &judgement.verdict);
        judged += 1;
        if view.needs_real_one.get() {
            undecided.push(name);
        } else if !accepted_labels.contains(&given) {
            wrong.push(format!(
                "{name} should be {}, but is {given}: {}",
                accepted_labels.join(" or "),
                verdict.reason
            ));
        } else if verdict.verdict == Ruling::Block && verdict.repair.is_empty() {
            wrong.push(format!("{name} is blocked with no way out"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
    assert!(judged > undecided.len(), "no case was decided");
    assert!(repository.host.files() == before, "judging changed a file");
    undecided.join("\n")
}

#[test]
fn every_command_gets_its_label() {
    let text = include_str!("../fixtures/commands.txt").replace("$ROOT", ROOT).replace("\n> ", "\0");
    let cases = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let (expected, command) = line.split_once(' ').unwrap_or((line, ""));
        let command = command.replace('\0', "\n");
        Case { call: bash(&command), name: command, accepted_labels: vec![expected] }
    });
    insta::assert_snapshot!("commands_that_need_the_real_repository", judge_all(cases));
}

#[test]
fn every_tool_call_gets_its_label() {
    let text = include_str!("../fixtures/tool-calls.jsonl").replace("$ROOT", ROOT);
    let cases = text.lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let field = |key: &str| case[key].as_str().unwrap();
        let accepted_labels = match field("expect") {
            "pass" => vec!["pass", "opaque"],
            "stop" => vec!["ask", "stop"],
            "opaque" => vec!["opaque"],
            other => panic!("`{other}` is no label"),
        };
        let call = ToolCall { cwd: case["cwd"].as_str().map(Into::into), ..call(field("tool"), case["input"].clone()) };
        Case { name: field("id").into(), call, accepted_labels }
    });
    insta::assert_snapshot!("tool_calls_that_need_the_real_repository", judge_all(cases));
}
