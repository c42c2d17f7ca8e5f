//! The rules' pages.

use planrail_base::diagnostic::{AUDIT_RULES, RuleCode};
use planrail_base::error::Result;
use planrail_plan::RULES;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::VerifyError;

/// Which rule to explain.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExplainRequest {
    /// A finding's code. Every rule, if left out.
    pub code: Option<String>,
}

/// The rules that were asked for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Explanation {
    pub rules: Vec<RulePage>,
}

/// What one rule finds, and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RulePage {
    #[schemars(with = "String")]
    pub code: RuleCode,
    pub summary: &'static str,
    /// Its severity in each format, in words.
    pub severity: String,
    /// The whole page, in Markdown.
    pub page: String,
}

/// Verify's rules, and then audit's.
pub fn rule_pages() -> impl Iterator<Item = RulePage> {
    let page = |code, summary, severity, page| RulePage { code, summary, severity, page };
    let of_verify = RULES.iter().map(move |it| page(it.code, it.summary, it.severity_in_words(), it.page()));
    of_verify.chain(AUDIT_RULES.map(|it| page(it.code, it.summary, it.severity_in_words(), it.page())))
}

pub fn explain(request: ExplainRequest) -> Result<Explanation> {
    let Some(name) = request.code else { return Ok(Explanation { rules: rule_pages().collect() }) };
    let code = RuleCode::named(&name.to_lowercase());
    let rule = rule_pages().find(|rule| Some(rule.code) == code).ok_or(VerifyError::UnknownRule(name))?;
    Ok(Explanation { rules: vec![rule] })
}
