//! Findings as a SARIF 2.1.0 log, for code scanning.

use serde_json::{Value, json};

use super::{Finding, RuleCode};
use crate::{VERSION, paths};

/// What a log says about a rule.
pub struct RuleSummary {
    pub code: RuleCode,
    pub summary: &'static str,
    /// In Markdown.
    pub page: String,
}

/// `failures` says what could not be read, so that such a run is not taken for a clean one.
pub fn render_sarif(findings: &[Finding], rules: &[RuleSummary], failures: &[String]) -> Value {
    let described = rules.iter().map(|rule| {
        json!({
            "id": rule.code,
            "shortDescription": { "text": rule.summary },
            "help": { "text": rule.page, "markdown": rule.page },
        })
    });
    let notifications = failures.iter().map(|failure| json!({ "level": "error", "message": { "text": failure } }));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "planrail", "version": VERSION, "rules": Value::from_iter(described) } },
            "invocations": [{
                "executionSuccessful": failures.is_empty(),
                "toolExecutionNotifications": Value::from_iter(notifications),
            }],
            "columnKind": "unicodeCodePoints",
            "results": Value::from_iter(findings.iter().map(result)),
        }],
    })
}

fn result(finding: &Finding) -> Value {
    let location = &finding.location;
    let place = json!({
        "physicalLocation": {
            "artifactLocation": { "uri": uri(&location.file) },
            "region": {
                "startLine": location.line,
                "startColumn": location.column,
                "endLine": location.end_line,
                "endColumn": location.end_column,
            },
        },
    });
    json!({
        "ruleId": finding.code,
        "level": finding.severity.name(),
        "message": { "text": format!("{}\nhelp: {}", finding.message, finding.help) },
        "locations": Value::from_iter((!location.file.is_empty()).then_some(place)),
    })
}

fn uri(path: &str) -> String {
    let is_absolute = paths::is_absolute(path);
    let encode = |byte: u8| match byte {
        b':' if is_absolute => ":".into(),
        _ if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let encoded: String = path.bytes().map(encode).collect();
    if is_absolute { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
