use planrail_plan::Expectation::{Exits, Prints};
use planrail_plan::{Check, Expectation, check_from_words};
use planrail_verify::{LoadOptions, load_plan_text};

fn runs(check: Option<Check>) -> Option<(String, Expectation)> {
    check.map(|check| check.command.map(|command| (command, check.expect))).unwrap()
}

#[test]
fn a_check_runs_only_if_all_its_words_are_understood() {
    for (words, expected) in [
        ("`make`", Some(("make", Exits(0)))),
        ("Run `make` passes.", Some(("make", Exits(0)))),
        ("`make` exits with code 2", Some(("make", Exits(2)))),
        ("`make` prints 12 passed", Some(("make", Prints("12 passed".into())))),
        ("`make` prints `a, b`", Some(("make", Prints("a, b".into())))),
        ("``echo `date` `` exits 0", Some(("echo `date`", Exits(0)))),
        ("`make` exits 0 and `a || b` exits 0", Some(("make && (a || b)", Exits(0)))),
        ("`make` prints nothing", None),
        ("`make` exits 0 within a second", None),
        ("`git diff` is empty", None),
        ("reviewer reads `docs/money.md`", None),
    ] {
        assert_eq!(
            runs(check_from_words(words)),
            expected.map(|(command, expect)| (command.into(), expect)),
            "{words}"
        );
    }
    assert_eq!(check_from_words(" - "), None);
}

#[test]
fn a_criterions_expectation_and_kind_have_columns_of_their_own() {
    for (cells, expected) in [
        ("`a \\| b` | exit 1 | deterministic", Some(("a | b", Exits(1)))),
        ("`a | b` | prints 0 |", Some(("a | b", Prints("0".into())))),
        ("`a` exits 0 | exit 0 |", Some(("a", Exits(0)))),
        ("`a` | a table of totals | deterministic", None),
        ("`docs/money.md` | | review", None),
    ] {
        let goal =
            format!("# Goal: x\n| id | criterion | check | expected | kind |\n|-|-|-|-|-|\n| C1 | x | {cells} |\n");
        let plan = load_plan_text("goal.md", &goal, &LoadOptions::default()).unwrap().plan;
        assert_eq!(
            runs(plan.criteria[0].check.clone()),
            expected.map(|(command, expect)| (command.into(), expect)),
            "{cells}"
        );
    }
}

#[test]
fn a_programs_arguments_stay_whole_words() {
    let json = r#"{"tasks": [{"id": "a", "checks": [{"command": "pytest", "args": ["-k", "a b; c"]}]}]}"#;
    let plan = load_plan_text("plan.json", json, &LoadOptions::default()).unwrap().plan;
    assert_eq!(plan.steps[0].checks[0].command.as_deref(), Some("pytest -k 'a b; c'"));
}
