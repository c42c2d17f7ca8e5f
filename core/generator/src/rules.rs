//! The manual's page on verify's and audit's rules, from the rules themselves.

use planrail_core::rule_pages;

use crate::NOTICE;

pub fn page() -> String {
    let rows = rule_pages().map(|rule| format!("| [`{0}`](#{0}) | {1} |\n", rule.code, rule.summary));
    let pages = rule_pages().map(|rule| format!("\n## {}\n\n{}", rule.code, rule.page));
    format!(
        "<!-- {NOTICE} -->\n\n# Rules\n\nWhat [`planrail verify`](../plans.md) and [`planrail audit`](../audit.md) find. `planrail explain CODE` prints one rule.\n\n\
         | Code | Finds |\n|---|---|\n{}",
        rows.chain(pages).collect::<String>()
    )
}
