//! How a run stands, and what is wrong with it.

use maud::{Markup, html};
use planrail_base::text::count;
use planrail_engine::run::{RunStatus, RunSummary, Stage};

use crate::parts::{Tone, badge};
use crate::work::is_failing;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Trouble {
    pub failing_checks: usize,
    pub drifted_files: usize,
    pub is_paused: bool,
}

impl Trouble {
    /// A paused run's drift is what its log last recorded.
    pub fn of(status: RunStatus, is_paused: bool) -> Self {
        if status.run.is_over() {
            return Self::default();
        }
        Self {
            failing_checks: status.work_summary().checks.iter().filter(|check| is_failing(check.status)).count(),
            drifted_files: if is_paused { status.run.reported_drift.len() } else { status.facts.drift.len() },
            is_paused,
        }
    }
}

pub fn standing(run: &RunSummary, trouble: Trouble) -> Markup {
    let Trouble { failing_checks, drifted_files, is_paused } = trouble;
    html! {
        span.standing {
            @if failing_checks > 0 { (badge(Tone::Bad, &(count(failing_checks, "check", "checks") + " failing"))) " " }
            @if drifted_files > 0 { (badge(Tone::Bad, &(count(drifted_files, "file", "files") + " drifted"))) " " }
            @if is_paused { (badge(Tone::Caution, "paused")) " " }
            @match (run.stage, run.awaiting) {
                (Stage::Done, _) => (badge(Tone::Good, "done")),
                (Stage::Abandoned, _) => (badge(Tone::Quiet, "abandoned")),
                (Stage::Exhausted, _) => (badge(Tone::Bad, "exhausted")),
                (_, Some(_)) => (badge(Tone::Caution, "waiting on you")),
                (_, None) if trouble == Trouble::default() => (badge(Tone::Info, "in flight")),
                (_, None) => {}
            }
        }
    }
}
