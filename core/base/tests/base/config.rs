//! Settings files and the YAML that they are written in.

use planrail_base::config::{Config, Mode, ReviewSeverity, RuleLevel, yaml};
use planrail_base::error::{Error, ErrorCode};
use serde_json::json;

fn parse(text: &str) -> Config {
    Config::parse(text, "config.yml").unwrap()
}

#[test]
fn a_file_overrides_only_the_keys_that_it_sets() {
    for empty in ["", "# nothing\n", "---\n", "approvals:\nchecks:\n", "\u{feff}mode: approve\r\n"] {
        assert_eq!(parse(empty), Config::default());
    }
    let mut expected = Config { mode: Mode::PlanOnly, checks: vec!["true".into()], ..Config::default() };
    (expected.approvals.review, expected.auto_fix.min_severity) = (false, ReviewSeverity::Low);
    expected.budget.tokens = Some(200_000);
    expected.verify.severity.insert("no-check".into(), RuleLevel::Off);
    let text = "mode: plan-only\nchecks: true\napprovals:\n  review: no\nauto_fix.min_severity: low
budget: {tokens: 200_000}\nverify:\n  severity:\n    no-check: off\n";
    assert_eq!(parse(text), expected);
}

#[test]
fn the_documented_defaults_are_the_defaults() {
    let page = include_str!("../../../../docs/configuration.md");
    let row = |line: &str| {
        let (key, rest) = line.strip_prefix("| `")?.split_once("` | `")?;
        Some(format!("{key}: {}\n", rest.split_once('`')?.0))
    };
    let rows: Vec<String> = page.lines().filter_map(row).collect();
    assert_eq!(parse(&rows.concat()), Config::default());
    let settings = serde_json::to_value(Config::default()).unwrap();
    let keys: usize =
        settings.as_object().unwrap().values().map(|value| value.as_object().map_or(1, |keys| keys.len())).sum();
    assert_eq!(rows.len(), keys);
    for example in page.split("```yaml\n").skip(1) {
        assert_ne!(parse(example.split("```").next().unwrap()), Config::default());
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, said) in [
        ("mode: auto\naprovals:\n  plan: false", "config.yml:2: unknown key `aprovals` / did you mean `approvals`?"),
        ("approvals:\n\n  plam: false", "config.yml:3: unknown key `approvals.plam` / did you mean `approvals.plan`?"),
        ("each_file: true", "config.yml:1: unknown key `each_file` / did you mean `approvals.each_file`?"),
        ("git:\n  zzz: 1", "the keys here are auto_commit, branch_before_implement"),
        ("\nmode: fast", "config.yml:2: `mode` has an unknown value `fast`, expected one of `plan-only`"),
        ("verify:\n  severity:\n    a: loud", "config.yml:3: `verify.severity.a` has an unknown value `loud`"),
        ("approvals: false", "`approvals` must hold `key: value` lines"),
        ("approvals:\n  plan: maybe", "config.yml:2: `approvals.plan` must be true or false"),
        ("max_workers: -1", "must be a whole number"),
        ("max_workers: 99999999999", "config.yml:1: `max_workers`"),
        ("checks:\n  - echo a: b", "quote an item"),
        ("git:\n  auto_commit: true", "config.yml:2: `git.auto_commit` can only be false"),
        ("state.dir: .kaizen", "config.yml:1: `state.dir` can only be .planrail"),
        ("rules:\n  path: ../x.md", "inside the project"),
        ("backlog:\n  file: events.jsonl", "ends in .md"),
        ("mode: auto\nmode: approve", "config.yml:2: not valid YAML: the key `mode` is set twice"),
        ("guard:\n  blocked:\n    - **/x", "config.yml:3: not valid YAML"),
        ("- a", "must be a list of `key: value` lines"),
    ] {
        let Error { message, help, .. } = Config::parse(text, "config.yml").unwrap_err();
        assert!(format!("{message} / {help}").contains(said), "{text:?}: {message} / {help}");
    }
}

#[test]
fn yaml_scalars_keep_their_meaning() {
    let text = "a: &x [1, 1.5, '2', 007, ~, no, 2026-01-02, !!str 3]\nb: *x\n4: |\n  text\n";
    let list = json!([1, 1.5, "2", "007", null, "no", "2026-01-02", "3"]);
    assert_eq!(yaml::parse(text, "x").unwrap(), json!({ "a": list, "b": list, "4": "text\n" }));
}

#[test]
fn yaml_that_is_too_deep_or_multiplies_itself_is_refused() {
    let laughs: String = (1..30).map(|n| format!("a{n}: &a{n} [*a{m}, *a{m}, *a{m}]\n", m = n - 1)).collect();
    let tower: String = (1..200).map(|n| format!("a{n}: &a{n} [*a{}]\n", n - 1)).collect();
    for text in
        ["[".repeat(100_000), "- ".repeat(100_000), format!("a0: &a0 x\n{laughs}"), format!("a0: &a0 x\n{tower}")]
    {
        assert_eq!(Error::from(yaml::parse(&text, "x").unwrap_err()).code, ErrorCode::LimitExceeded);
    }
}
