//! A rule's page in the manual.

use planrail_base::diagnostic::{Severity, rule_page};

use super::engine::{Grade, Rule};

impl Rule {
    /// In Markdown, without a heading.
    pub fn page(&self) -> String {
        rule_page(self.summary, self.why, &self.severity_in_words(), self.fix)
    }

    pub fn severity_in_words(&self) -> String {
        let name = |is_own_format| self.severity(is_own_format).map_or("silent", Severity::name);
        match self.grade {
            Grade::Refusal => "error, always; the verdict is `refused`".into(),
            Grade::Fatal => "error, always".into(),
            Grade::Always(severity) => severity.name().into(),
            Grade::ErrorOrWarning | Grade::OwnFormats(_) => {
                format!("{} in goal files and JSON, {} elsewhere", name(true), name(false))
            }
        }
    }
}
