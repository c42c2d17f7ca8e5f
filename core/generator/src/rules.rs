//! The manual's page on verify's rules, from the rules themselves.

use planrail_core::plan::RULES;

use crate::NOTICE;

pub fn page() -> String {
    let rows = RULES.iter().map(|rule| format!("| [`{0}`](#{0}) | {1} |\n", rule.code, rule.summary));
    let pages = RULES.iter().map(|rule| format!("\n## {}\n\n{}", rule.code, rule.page()));
    format!(
        "<!-- {NOTICE} -->\n\n# Rules\n\nWhat [`planrail verify`](../verify.md) finds. `planrail explain CODE` prints one rule.\n\n\
         | Code | Finds |\n|---|---|\n{}",
        rows.chain(pages).collect::<String>()
    )
}
