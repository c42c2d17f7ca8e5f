//! Reading a review as models write one.

use planrail_base::error::Result;
use planrail_base::json;
use serde_json::{Map, Value, json};

use super::review::ReviewRequest;

/// planrail's word, and the others that mean the same, in lower case and with letters only.
type Synonyms = [(&'static str, &'static [&'static str])];

const VERDICTS: &Synonyms = &[
    ("approved", &["approve", "lgtm"]),
    ("approved-with-notes", &["approvewithnotes", "approvedwithcomments", "approvewithcomments"]),
    ("changes-required", &["requestchanges", "changesrequested", "needschanges"]),
    ("rejected", &["reject"]),
];
const SEVERITIES: &Synonyms =
    &[("critical", &["blocker"]), ("high", &["major"]), ("medium", &["moderate"]), ("low", &["minor", "nit", "info"])];
const FINDING_KEYS: &Synonyms = &[
    ("problem", &["title", "message", "description", "issue"]),
    ("fix", &["suggestion", "recommendation"]),
    ("location", &["file", "path", "line"]),
];

pub(super) fn read(text: &str) -> Result<ReviewRequest> {
    const NAME: &str = "the review";
    let mut review = match json::parse_answer(text, NAME)? {
        Value::Array(findings) => json!({ "findings": findings }),
        review => review,
    };
    use_own_word(review.get_mut("verdict"), VERDICTS);
    let findings = review.get_mut("findings").and_then(Value::as_array_mut).into_iter().flatten();
    for finding in findings.filter_map(Value::as_object_mut) {
        use_own_word(finding.get_mut("severity"), SEVERITIES);
        use_own_keys(finding);
    }
    Ok(json::decode(review, NAME)?)
}

fn use_own_word(value: Option<&mut Value>, synonyms: &Synonyms) {
    let Some(Value::String(word)) = value else { return };
    let letters = word.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let own = synonyms.iter().find(|(_, others)| others.contains(&letters.as_str()));
    *word = own.map_or(word.trim(), |(own, _)| own).to_owned();
}

/// Keys that share a meaning are joined, so that none of their words is lost: `file` and `line` give `a.py:40`.
fn use_own_keys(finding: &mut Map<String, Value>) {
    for (own, others) in FINDING_KEYS {
        if !others.iter().any(|key| finding.contains_key(*key)) {
            continue;
        }
        let values = [own].into_iter().chain(*others).filter_map(|key| finding.remove(*key));
        let parts: Vec<String> = values
            .filter(|value| !value.is_null())
            .map(|value| value.as_str().map_or_else(|| value.to_string(), String::from))
            .collect();
        finding.insert((*own).into(), parts.join(if *own == "location" { ":" } else { ": " }).into());
    }
}
