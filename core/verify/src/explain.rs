//! The rules' pages.

use planrail_base::diagnostic::RuleCode;
use planrail_base::error::Result;
use planrail_plan::{RULES, Rule};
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

/// What one of verify's rules finds, and why.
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

pub fn explain(request: ExplainRequest) -> Result<Explanation> {
    let page = |rule: &Rule| RulePage {
        code: rule.code,
        summary: rule.summary,
        severity: rule.severity_in_words(),
        page: rule.page(),
    };
    let rules = match request.code {
        None => RULES.iter().map(page).collect(),
        Some(code) => vec![planrail_plan::rule(&code.to_lowercase()).map(page).ok_or(VerifyError::UnknownRule(code))?],
    };
    Ok(Explanation { rules })
}
