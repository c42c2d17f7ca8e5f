//! The work itself: what needs attention, the changed files and the checks. A run's page and an audit's share it.

mod checks;
mod files;

pub use checks::{failures, is_failing, output};

use maud::{Markup, html};
use planrail_engine::proof::{Proof, ProofStatus, Ring, WorkSummary};
use planrail_engine::run::render;
use planrail_plan::Step;

use crate::parts::{Tone, bullets, tile};

const FILES: &str = "Changed files";
const CHECKS: &str = "Checks";

pub struct Work<'a> {
    pub summary: &'a WorkSummary,
    /// A unified diff, or why there is none.
    pub diff: Result<&'a str, &'a str>,
    pub steps: &'a [Step],
    /// The latest run of each check, where its output was kept.
    pub proofs: &'a [Proof],
}

impl Work<'_> {
    pub fn attention(&self) -> Markup {
        let WorkSummary { attention, checks, skipped, .. } = self.summary;
        let about_checks = checks.iter().filter_map(|check| {
            let what = match check.status {
                ProofStatus::Failing => "fails",
                ProofStatus::Error => "could not be judged",
                ProofStatus::Waived => "was waived",
                _ => return None,
            };
            Some(format!("the check {} {what}", render::expectation(&check.command, &check.expect)))
        });
        let skipped = skipped.iter().map(|step| format!("skipped: {step}"));
        let items: Vec<String> = about_checks.chain(attention.iter().cloned()).chain(skipped).collect();
        let tone = if self.has_failing_check() || self.has_drift() { Tone::Bad } else { Tone::Caution };
        html! {
            @if !items.is_empty() {
                div.callout.(tone.class()) data-section="Needs attention" { h2 { "Needs attention" } (bullets(&items)) }
            }
        }
    }

    fn has_failing_check(&self) -> bool {
        self.summary.checks.iter().any(|check| is_failing(check.status))
    }

    fn has_drift(&self) -> bool {
        self.summary.files.iter().any(|file| file.ring <= Ring::Outside)
    }

    pub fn tiles(&self) -> Markup {
        let WorkSummary { files, checks, .. } = self.summary;
        let passing = checks.iter().filter(|check| check.status == ProofStatus::Proven).count();
        let is_in_doubt = checks.iter().flat_map(|check| &check.comparison).any(|it| it.needs_person());
        let tone = match passing == checks.len() {
            true if is_in_doubt => Tone::Caution,
            true => Tone::Good,
            false => Tone::bad_if(self.has_failing_check()),
        };
        html! {
            @if !files.is_empty() {
                @let label = if files.len() == 1 { "file changed" } else { "files changed" };
                (tile(FILES, Tone::bad_if(self.has_drift()), &files.len().to_string(), label))
            }
            @if !checks.is_empty() {
                @let label = if is_in_doubt { "checks pass, on changed tests" } else { "checks pass" };
                (tile(CHECKS, tone, &format!("{passing} of {}", checks.len()), label))
            }
        }
    }

    pub fn sections(&self) -> Markup {
        html! { (files::files(self)) (checks::checks(self)) }
    }
}
