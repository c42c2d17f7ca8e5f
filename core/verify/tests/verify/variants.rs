//! A plan means the same, however an editor or a terminal saved it.

use serde_json::{Value, json};

use crate::cases::read;
use crate::snapshots::verify;
use crate::summary::{items, text};

/// Each plan's folder in `fixtures/plans`, and its files.
const PLANS: [(&str, &[&str]); 5] = [
    ("goal", &["plan.md"]),
    ("kiro", &["requirements.md", "tasks.md"]),
    ("speckit", &["spec.md", "tasks.md"]),
    ("openspec", &["proposal.md", "specs/cart/spec.md", "tasks.md"]),
    ("freeform", &["plan.md"]),
];

type Save = fn(&str) -> Vec<u8>;

const VARIANTS: [(&str, Save); 14] = [
    ("crlf", |plan| plan.replace('\n', "\r\n").into()),
    ("cr", |plan| plan.replace('\n', "\r").into()),
    ("bom", |plan| format!("\u{feff}{plan}").into()),
    ("utf-16", |plan| format!("\u{feff}{plan}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("tabs", |plan| plan.replace("  ", "\t").replace("\n- ", "\n-\t").into()),
    ("stars", |plan| with_bullet(plan, "* ")),
    ("dots", |plan| with_bullet(plan, "• ")),
    ("upper", |plan| in_lines(plan, |line| line.starts_with('#'), str::to_uppercase)),
    ("lower", |plan| in_lines(plan, |line| line.starts_with('#'), str::to_lowercase)),
    ("non-breaking", |plan| plan.replace(' ', "\u{a0}").into()),
    ("coloured", |plan| in_lines(plan, |line| !line.is_empty(), |line| format!("\x1b[1;38:5:2m{line}\x1b(B\x1b[m"))),
    ("title", |plan| format!("# Phase 2 plan\n\nExported today\n\n{plan}").into()),
    ("trailing-spaces", |plan| plan.replace('\n', "  \n").into()),
    ("blank-lines", |plan| plan.replace('\n', "\n\n").into()),
];

fn in_lines(plan: &str, is_chosen: fn(&str) -> bool, change: impl Fn(&str) -> String) -> Vec<u8> {
    let lines = plan.split('\n').map(|line| if is_chosen(line) { change(line) } else { line.into() });
    lines.collect::<Vec<_>>().join("\n").into()
}

fn with_bullet(plan: &str, bullet: &str) -> Vec<u8> {
    in_lines(plan, |line| line.trim_start().starts_with("- "), |line| line.replacen("- ", bullet, 1))
}

fn meaning(folder: &str, names: &[&str], save: Save) -> Value {
    let files = names.iter().map(|name| (format!("work/{name}"), save(&read(&format!("plans/{folder}/{name}")))));
    let answer = verify(files, &["work".into()]);
    let [plan] = items(&answer["plans"]) else { panic!("one plan is needed: {answer}") };
    let step = |step: &Value| ["id", "done", "files", "serves", "after"].map(|key| step[key].clone());
    let finding = |found: &Value| json!([found["severity"], found["code"], text(&found["subject"]).to_uppercase()]);
    let steps: Vec<_> = items(&plan["steps"]).iter().map(step).collect();
    let findings: Vec<_> = items(&plan["findings"]).iter().map(finding).collect();
    json!([plan["format"], plan["verdict"], plan["budget"], steps, findings])
}

#[test]
fn the_same_plan_saved_another_way() {
    for (folder, names) in PLANS {
        let plain = meaning(folder, names, |plan| plan.into());
        for (variant, save) in VARIANTS {
            assert_eq!(meaning(folder, names, save), plain, "{folder}, {variant}");
        }
    }
}
