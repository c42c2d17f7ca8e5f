use planrail_base::error::ErrorCode;
use planrail_base::host::{Host, MemoryHost};
use planrail_base::paths::HostPath;
use planrail_base::text;
use planrail_core::operations;
use planrail_engine::backlog::BacklogFile;
use planrail_engine::document::Document;
use planrail_engine::lessons::RuleBook;
use planrail_engine::sprints::{Roadmap, Sprint};
use planrail_tests::call;
use serde_json::{Value, json};

const SPRINT: &str = include_str!("../../../../samples/kyro/dot-agents/kyro/scopes/cart/phases/SPRINT-2-receipts.md");
const ROADMAP: &str = include_str!("../../../../samples/kyro/dot-agents/kyro/scopes/cart/ROADMAP.md");
const RULES: &str = include_str!("../../../../samples/kyro/dot-agents/kyro/scopes/rules.md");
const BACKLOG: &str = include_str!("../../../../samples/kaizen/dot-kaizen/runs/2026-09-10-round-totals/06-backlog.md");

const PIECES: [&str; 30] = [
    "|",
    "`",
    "``",
    "```",
    "<!--",
    "-->",
    "~~",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "**",
    ":",
    "# ",
    "- ",
    "1. ",
    " ",
    "\t",
    "\n",
    "\r\n",
    "é",
    "日本",
    "word",
    "[RULE-007]",
    "(skipped: x)",
    "[DEPRECATED: x]",
    "---",
    "=======",
    "(2026-01-01, project: x)",
];

fn noise(random: &mut fastrand::Rng) -> String {
    (0..random.usize(1..8)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

/// The same text as editors on each system save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    vec![
        text.into(),
        text.trim_end().into(),
        text.replacen('\n', "\r\n", 3).into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        crlf.into(),
    ]
}

#[test]
fn reading_and_writing_back_changes_no_byte_and_no_damage_panics() {
    let mut random = fastrand::Rng::with_seed(8);
    for sample in [SPRINT, ROADMAP, RULES, BACKLOG] {
        let mut text: Vec<String> = sample.chars().map(String::from).collect();
        for round in 0..40 {
            for bytes in savings(&text.concat()) {
                match Document::read("file.md", &bytes) {
                    Ok(document) => {
                        assert_eq!(document.bytes(), bytes);
                        let _ = (Sprint::read(1, document.clone()), Roadmap::read(document.clone()));
                        let _ = (RuleBook::read(document.clone()), BacklogFile::read(document));
                    }
                    Err(error) => assert_eq!((round > 0, error.code), (true, ErrorCode::MergeConflict)),
                }
            }
            let at = random.usize(..text.len());
            text.insert(at, noise(&mut random));
        }
    }
}

#[test]
fn a_change_of_debt_rewrites_its_own_cells_however_the_file_was_saved() {
    let path = "/project/.planrail/scopes/cart/phases/SPRINT-2-receipts.md";
    let expected = SPRINT.replace("| Sprint 2 | in-progress | — |", "| Sprint 2 | resolved | Sprint 2 |");
    for (before, after) in savings(SPRINT).into_iter().zip(savings(&expected)) {
        let host = MemoryHost::new();
        (&host as &dyn Host).replace_file(&HostPath::new(path), &before).unwrap();
        call(&host, "set_debt", json!({ "number": 3, "status": "resolved" })).unwrap();
        assert_eq!((&host as &dyn Host).read_bytes(&HostPath::new(path)).unwrap(), after);
    }
}

fn texts(items: &Value, key: &str) -> Vec<String> {
    items.as_array().unwrap().iter().map(|item| item.get(key).unwrap_or(item).as_str().unwrap().into()).collect()
}

#[test]
fn whatever_is_written_reads_back_as_the_same_words() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..25 {
        let host = MemoryHost::new();
        let ok = |operation: &str, request: Value| {
            call(&host, operation, request.clone()).unwrap_or_else(|error| panic!("{request}: {error}"))
        };
        ok("create_scope", json!({ "name": "cart", "about": noise(&mut random) }));
        ok("add_finding", json!({ "title": "Found", "severity": "low", "summary": noise(&mut random) }));
        ok("add_roadmap_sprint", json!({ "title": "First" }));
        ok("start_sprint", json!({}));
        let given: Vec<String> = (0..6).map(|n| format!("{}x{n}{}.", noise(&mut random), noise(&mut random))).collect();
        for text in &given {
            ok("propose_rule", json!({ "text": text, "save": true }));
            ok("memory", json!({ "add": [text] }));
            ok("add_to_backlog", json!({ "text": text }));
            ok("add_debt", json!({ "item": text }));
            ok("add_sprint_task", json!({ "title": text }));
        }
        let second = ok("rules", json!({}))["rules"][1]["id"].clone();
        ok("deprecate_rule", json!({ "id": second, "reason": format!("x{}", noise(&mut random)) }));

        let expected: Vec<String> = given.iter().map(|text| text::one_line(text)).collect();
        let scope = &ok("scopes", json!({}))["scopes"][0];
        assert_eq!(texts(&ok("rules", json!({ "all": true }))["rules"], "text"), expected);
        assert_eq!(ok("rules", json!({}))["rules"].as_array().unwrap().len(), 5, "{given:?}");
        assert_eq!(texts(&ok("memory", json!({}))["lessons"], ""), expected);
        assert_eq!(texts(&ok("backlog", json!({}))["items"], "text"), expected);
        assert_eq!(texts(&scope["debt"], "item"), expected);
        assert_eq!(texts(&scope["sprints"][0]["tasks"], "title"), expected);
    }
}

#[test]
fn an_agent_proposes_and_only_a_person_saves_retires_lifts_or_imports() {
    let host = MemoryHost::new();
    let as_agent = |operation: &str, request: Value| {
        operations::call(&host, operation, request, json!({ "actor": { "kind": "agent" } }))
            .map(drop)
            .map_err(|error| error.code)
    };
    call(&host, "propose_rule", json!({ "text": "Guarded", "paths": ["gen"], "save": true })).unwrap();
    call(&host, "propose_rule", json!({ "text": "Advice", "save": true })).unwrap();
    call(&host, "start", json!({ "request": "Some work" })).unwrap();

    assert_eq!(as_agent("propose_rule", json!({ "text": "New" })), Ok(()));
    assert_eq!(as_agent("deviate_from_rule", json!({ "id": "2", "reason": "It does not fit" })), Ok(()));
    let refused = [
        ("save_rule", json!({})),
        ("propose_rule", json!({ "text": "Newer", "save": true })),
        ("deprecate_rule", json!({ "id": "1", "reason": "In my way" })),
        ("deviate_from_rule", json!({ "id": "1", "reason": "In my way" })),
        ("import_workflows", json!({})),
    ];
    for (operation, request) in refused {
        assert_eq!(as_agent(operation, request), Err(ErrorCode::NeedsPerson), "{operation}");
    }
}
