//! Every fixture, against the snapshot beside it.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::host::MemoryHost;
use planrail_base::json;
use serde_json::{Value, json};

use crate::cases::{Case, FIXTURES, cases_in, fixtures_ending_in, names_in, read};
use crate::summary::{self, items, text};

/// The answer of `planrail verify --json`, which must write nothing.
pub fn verify(files: impl IntoIterator<Item = (String, impl AsRef<[u8]>)>, arguments: &[String]) -> Value {
    let (flags, paths): (Vec<_>, Vec<_>) = arguments.iter().partition(|argument| argument.starts_with("--"));
    let mut request = json!({ "paths": paths });
    flags.iter().for_each(|flag| request[&flag[2..]] = true.into());

    let host = MemoryHost::with_files(files).unwrap();
    let before = host.files();
    let answer = planrail_verify::verify(&host, json::decode(request, "the request").unwrap());
    assert!(host.files() == before, "verifying changed a file");
    match answer {
        Ok(report) => {
            let report = json::encode(&report);
            let are_sound = items(&report["plans"]).iter().all(|plan| plan["verdict"] == "sound");
            assert_eq!(report["ok"], are_sound && items(&report["unreadable"]).is_empty());
            report
        }
        Err(error) => json!({ "error": json::encode(&error) }),
    }
}

fn summarise(Case { name, arguments, files }: Case) -> String {
    let with_line_end = |end| {
        let files = files.iter().map(|(path, text)| (path.clone(), text.replace('\n', end)));
        summary::of_answer(&verify(files, &arguments)).join("\n")
    };
    let summary = with_line_end("\n");
    assert_eq!(with_line_end("\r\n"), summary, "`{name}` reads differently with Windows line ends");
    format!("=== {name}\n{summary}\n")
}

fn compare_with_snapshot(fixture: &str) {
    let (topic, name) = fixture.split_once('/').unwrap();
    let summaries: Vec<String> = cases_in(fixture).into_iter().map(summarise).collect();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(format!("{FIXTURES}/{topic}"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, summaries.join("\n")));
}

#[test]
fn every_fixture_matches_its_snapshot() {
    let fixtures = fixtures_ending_in(".txt");
    // One run shows every difference, not only the first.
    let differs = |fixture: &&String| std::panic::catch_unwind(|| compare_with_snapshot(fixture)).is_err();
    let differing: Vec<&String> = fixtures.iter().filter(differs).collect();
    assert!(differing.is_empty(), "these differ from their snapshots: {differing:#?}");
    assert_eq!(fixtures_ending_in(".snap"), fixtures, "a snapshot has no fixture");
}

#[test]
fn every_rule_is_broken_by_some_fixture() {
    let code = |rule: &planrail_plan::Rule| rule.code.to_string();
    let mut unseen: BTreeSet<String> = planrail_plan::RULES.iter().map(code).collect();
    for case in fixtures_ending_in(".txt").iter().flat_map(|fixture| cases_in(fixture)) {
        let answer = verify(case.files, &case.arguments);
        for finding in answer.get("plans").into_iter().flat_map(items).flat_map(|plan| items(&plan["findings"])) {
            unseen.remove(text(&finding["code"]));
        }
    }
    assert!(unseen.is_empty(), "add a case to tests/fixtures that breaks each of {unseen:?}");
}

#[test]
fn every_sample_goal_gets_its_verdict() {
    const SAMPLES: &str = "../../../../tests/samples/goal";
    let files = names_in(SAMPLES).into_iter().map(|name| (format!("goal/{name}"), read(&format!("{SAMPLES}/{name}"))));
    let answer = verify(files, &["goal".into()]);
    let plans = items(&answer["plans"]).iter();
    let verdicts: BTreeMap<&str, &str> =
        plans.map(|plan| (text(&plan["path"]).trim_start_matches("goal/"), text(&plan["verdict"]))).collect();

    let table = read(&format!("{SAMPLES}/expected.tsv"));
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    assert_eq!(verdicts, rows.map(|cells| (cells[0], cells[1])).collect());
}
