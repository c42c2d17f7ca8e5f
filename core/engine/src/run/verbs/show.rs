//! Showing a run, or one part of it.

use planrail_base::error::Result;
use planrail_base::ids::RunId;
use planrail_base::json;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status;
use crate::layers::Layer;
use crate::run::history::{HistoryEntry, Topic};
use crate::run::render;
use crate::run::report::RunReport;
use crate::run::state::Run;
use crate::shaping::Shape;
use crate::workspace::Workspace;
use crate::{archive, kept};

/// The parts of a run that can be shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShowPart {
    /// All of it, without the history.
    #[default]
    State,
    Request,
    /// With its corrections.
    Track,
    Shape,
    Intent,
    Discovery,
    Model,
    /// The specification, and where each saved document is.
    Documents,
    Plan,
    Criteria,
    Steps,
    Guardrails,
    /// The changed files and the checks, as the last gate shows them.
    Work,
    /// What a pending amendment would change.
    Changes,
    Progress,
    Evidence,
    Notes,
    /// Every plan revision, check and review.
    Ledger,
    Review,
    Certificate,
    /// The stored output of each check's latest run.
    Log,
    /// Every event.
    History,
    /// The copies of files that git did not hold, from every run, and how to get each back.
    Kept,
}

impl ShowPart {
    fn includes(self, topic: Topic) -> bool {
        match self {
            Self::Track => topic == Topic::Track,
            Self::Progress => matches!(topic, Topic::Progress | Topic::Step | Topic::Stop),
            Self::Evidence => matches!(topic, Topic::Evidence | Topic::Check),
            Self::Notes => topic == Topic::Note,
            Self::Ledger => {
                matches!(topic, Topic::Plan | Topic::Approval | Topic::Check | Topic::Review | Topic::Budget)
            }
            _ => self == Self::History,
        }
    }
}

/// Asks to see a run.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowRequest {
    pub part: ShowPart,
}

/// A run, and the part that was asked for.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Shown {
    pub run: RunReport,
    /// That part, in words.
    pub text: String,
    /// Its events, if it is a part that has a history.
    pub history: Vec<HistoryEntry>,
}

pub fn history(workspace: &Workspace, id: &RunId) -> Result<Vec<HistoryEntry>> {
    let entries = workspace.log(id).records()?.into_iter().map(|record| {
        let (topic, text) = record.event.describe();
        HistoryEntry { stamp: record.stamp, topic, text }
    });
    Ok(entries.collect())
}

pub fn show(workspace: &Workspace, request: ShowRequest) -> Result<Shown> {
    let observed = status::observed(workspace)?;
    let (run, report) = (&observed.run, observed.status().report());
    let moved_on = report.summary.moved_on().map(|words| format!("Note: {words}\n")).unwrap_or_default();
    let mut history = Vec::new();
    let text = match request.part {
        ShowPart::State => report.text(),
        ShowPart::Request => report.request.clone(),
        ShowPart::Shape => run.shaping.shape.as_ref().map(Shape::to_markdown).unwrap_or_default(),
        ShowPart::Intent => run.layers.to_markdown(Layer::Intent).unwrap_or_default(),
        ShowPart::Discovery => run.layers.to_markdown(Layer::Discovery).unwrap_or_default(),
        ShowPart::Model => run.layers.to_markdown(Layer::Model).unwrap_or_default(),
        ShowPart::Documents => archive::documents_text(workspace, run),
        ShowPart::Plan => report.plan_text(),
        ShowPart::Criteria => render::section("Criteria", report.criterion_lines(|_| true)),
        ShowPart::Steps => render::section("Steps", report.step_lines(|_| true)),
        ShowPart::Guardrails => run.guardrails_view().map(|view| json::pretty(&view)).unwrap_or_default(),
        ShowPart::Work => report.last_gate_text() + &uncompared_diff(workspace, run, &report)?,
        ShowPart::Changes => report.changes_text(),
        ShowPart::Review => report.review_text(),
        ShowPart::Certificate => {
            report.certificate.as_ref().map(|certificate| certificate.text() + &moved_on).unwrap_or_default()
        }
        ShowPart::Log => check_logs(workspace, run)?,
        ShowPart::Kept => kept::kept_text(workspace)?,
        ShowPart::Track
        | ShowPart::Progress
        | ShowPart::Evidence
        | ShowPart::Notes
        | ShowPart::Ledger
        | ShowPart::History => {
            history = self::history(workspace, run.id())?;
            history.retain(|entry| request.part.includes(entry.topic));
            history
                .iter()
                .map(|it| format!("{}  {}\n", it.stamp.time, it.text.trim_end().replace('\n', "\n    ")))
                .collect()
        }
    };
    Ok(Shown { run: report, text, history })
}

fn check_logs(workspace: &Workspace, run: &Run) -> Result<String> {
    let logs = run.proofs.values().map(|proof| {
        let output = proof.log.as_ref().map(|blob| workspace.log(run.id()).blob(blob)).transpose()?.unwrap_or_default();
        let output: String = String::from_utf8_lossy(&output).lines().map(|line| format!("    {line}\n")).collect();
        Ok(format!("{}\n{output}", proof.line()))
    });
    logs.collect()
}

/// Where no trial could show what a change to the tests does, the person reads that change.
fn uncompared_diff(workspace: &Workspace, run: &Run, report: &RunReport) -> Result<String> {
    let files = report.work.uncompared_harness();
    if files.is_empty() || run.is_over() {
        return Ok(String::new());
    }
    let Some(baseline) = workspace.baseline(run)? else { return Ok(String::new()) };
    workspace.tree(run).diff_of(&baseline, &|path| files.contains(path))
}
