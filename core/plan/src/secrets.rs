//! Keeping tokens out of a plan. Its wording loses them; a check is never rewritten, so one that holds a token is refused.

use planrail_base::error::Result;
use planrail_base::redact;

use crate::read::{PlanFile, PlanFiles};
use crate::types::{Expectation, Plan};

impl Plan {
    /// The commands that its checks run, and the text that they look for.
    pub fn exact_texts(&self) -> Vec<&str> {
        let of_criteria = self.criteria.iter().filter_map(|criterion| criterion.check.as_ref());
        let checks = of_criteria.chain(self.steps.iter().flat_map(|step| &step.checks)).chain(&self.integration_checks);
        let texts = checks.flat_map(|check| match &check.expect {
            Expectation::Prints(text) => [check.command.as_deref(), Some(text)],
            Expectation::Exits(_) => [check.command.as_deref(), None],
        });
        texts.flatten().collect()
    }

    pub fn refuse_tokens_in_checks(&self) -> Result<()> {
        Ok(redact::refuse_tokens("a check", self.exact_texts())?)
    }

    /// For a plan that was not read from [`PlanFiles::without_tokens`].
    pub fn without_secrets(&self) -> Result<Self> {
        self.refuse_tokens_in_checks()?;
        let checks = self.exact_texts();
        redact::each_text(self, &|text| redact::secrets_outside(text, &checks))
    }
}

impl PlanFiles {
    /// None if they hold no token.
    pub fn without_tokens(&self) -> Option<Self> {
        let mut clean = self.clone();
        let files: Vec<&mut PlanFile> = match &mut clean {
            Self::Single(file) | Self::Part(file, _) => vec![file],
            Self::Folder(folder) => {
                let main = folder.tasks.iter_mut().chain(&mut folder.purpose);
                main.chain(&mut folder.others).chain(&mut folder.background).collect()
            }
        };
        let mut is_changed = false;
        for file in files.into_iter().filter(|file| redact::holds_token(&file.text)) {
            (file.text, is_changed) = (redact::tokens(&file.text), true);
        }
        is_changed.then_some(clean)
    }
}
