//! Reading a sprint's file, `phases/SPRINT-<N>-<slug>.md`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::debt::{DebtItem, read_debt};
use super::roadmap::name_in;
use super::task::{PlacedTask, SprintTask, TaskMark, name_unnamed, read_tasks};
use crate::document::{Document, ProjectError, Section, check_unique, first_number, is_nothing, labelled, words};

pub(super) const DISPOSITIONS: &str = "Disposition of Previous Sprint Recommendations";
pub(super) const DISPOSITION_COLUMNS: [&str; 5] = ["#", "Recommendation", "Action", "Where", "Justification"];
pub(super) const PHASES: &str = "Phases";
pub(super) const EMERGENT: &str = "Emergent Phases";
pub(super) const DEFINITION_OF_DONE: &str = "Definition of Done";
pub(super) const RETRO: &str = "Retro";
pub(super) const RETRO_PARTS: [&str; 4] =
    ["What Went Well", "What Didn't Go Well", "Surprises / Unexpected Findings", "New Technical Debt Detected"];
pub(super) const RECOMMENDATIONS: &str = "Recommendations";
pub(super) const LEARNED: &str = "Learned";

/// What a sprint does about a recommendation of the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DispositionAction {
    Incorporated,
    Deferred,
    Resolved,
    #[serde(alias = "n/a")]
    NotApplicable,
    /// It became a phase of its own.
    Converted,
}

impl DispositionAction {
    pub fn title(self) -> &'static str {
        match self {
            Self::Incorporated => "Incorporated",
            Self::Deferred => "Deferred",
            Self::Resolved => "Resolved",
            Self::NotApplicable => "N/A",
            Self::Converted => "Converted to Phase",
        }
    }
}

fn is_action(cell: &str) -> bool {
    let actions = [
        "incorporated",
        "deferred",
        "resolved",
        "n a",
        "not applicable",
        "converted",
        "adopted",
        "rejected",
        "partial",
    ];
    actions.iter().any(|action| words(cell).starts_with(action))
}

#[derive(Debug, Clone)]
pub struct Sprint {
    pub document: Document,
    pub number: u32,
    pub tasks: Vec<PlacedTask>,
    /// The items of its Definition of Done that have an id.
    pub criteria: Vec<SprintTask>,
    pub(super) debt: Vec<(DebtItem, usize)>,
    /// What in the file is not understood, each with its place.
    pub problems: Vec<String>,
}

/// The number in `SPRINT-2-receipts.md`.
pub fn sprint_number(file_name: &str) -> Option<u32> {
    let name = file_name.to_ascii_lowercase();
    let rest = name.strip_suffix(".md")?.strip_prefix("sprint")?.trim_start_matches(['-', '_', ' ']);
    first_number(rest).filter(|_| rest.starts_with(|c: char| c.is_ascii_digit()))
}

impl Sprint {
    pub fn read(number: u32, document: Document) -> Result<Self, ProjectError> {
        let mut problems = Vec::new();
        let mut tasks = Vec::new();
        let mut phase: Option<Section> = None;
        for section in document.sections().into_iter().filter(|section| section.level > 1) {
            let is_phase = [PHASES, "Phase", "Emergent"].into_iter().any(|title| section.is(title));
            let outer = phase.take().filter(|outer| outer.body.contains(&section.line));
            let is_group = |outer: &Section| outer.is(PHASES) || outer.is(EMERGENT);
            let lines = section.own.clone();
            phase = match outer {
                Some(outer) if !is_phase && !is_group(&outer) => Some(outer),
                // A phase may go without the word, as long as it stands under Phases.
                Some(outer) if !is_phase => Some(Section { body: outer.body, ..section }),
                _ => is_phase.then_some(section),
            };
            if let Some(phase) = &phase {
                tasks.extend(read_tasks(&document, lines, &phase.title, &mut problems));
            }
        }
        name_unnamed(&mut tasks);
        let done = document.section(DEFINITION_OF_DONE).map_or(0..0, |section| section.body);
        let mut criteria = read_tasks(&document, done, "", &mut problems);
        criteria.retain(|criterion| criterion.has_written_id);
        for placed in [&tasks, &criteria] {
            check_unique(&document, placed.iter().map(|placed| (placed.task.id.clone(), placed.line())))?;
        }
        let debt = read_debt(&document, &mut problems)?;
        let criteria = criteria.into_iter().map(|placed| placed.task).collect();
        Ok(Self { document, number, tasks, criteria, debt, problems })
    }

    pub fn tasks(&self) -> impl Iterator<Item = &SprintTask> {
        self.tasks.iter().map(|placed| &placed.task)
    }

    pub fn task(&self, id: &str) -> Result<&SprintTask, ProjectError> {
        let unknown = || ProjectError::Unknown { kind: "task", name: id.into(), listed_by: "scope status" };
        self.tasks().find(|task| task.id.eq_ignore_ascii_case(id)).ok_or_else(unknown)
    }

    /// `Receipts`
    pub fn title(&self) -> String {
        let heading = self.document.title();
        if words(&heading).starts_with("sprint") { name_in(&heading).into() } else { heading }
    }

    pub fn objective(&self) -> String {
        Some(self.document.prose_of("Sprint Objective")).filter(|text| !text.is_empty()).unwrap_or_else(|| self.title())
    }

    /// The quoted lines below the title, each with its line and label.
    pub(super) fn facts(&self) -> impl Iterator<Item = (usize, String, &str)> {
        let lines = self.document.sections().into_iter().next().map_or(0..0, |title| title.own);
        lines.filter_map(|line| {
            let (label, value) = labelled(self.document.visible(line).strip_prefix('>')?)?;
            Some((line, label, value))
        })
    }

    pub fn fact(&self, wanted: &str) -> Option<String> {
        self.facts().find(|(_, label, value)| label == wanted && !is_nothing(value)).map(|(.., value)| value.into())
    }

    /// The run that last worked on it, on whichever machine.
    pub fn run(&self) -> Option<String> {
        self.document.front_matter("run").filter(|run| !run.is_empty())
    }

    /// planrail has the retro written before it closes a sprint. In a file that no run has touched, a sprint that
    /// carries work over may still say `active`, and the retro is the better sign.
    pub fn is_closed(&self) -> bool {
        let is_completed = self.document.front_matter("status").is_some_and(|status| words(&status) == "completed");
        is_completed || (self.run().is_none() && self.has_retro())
    }

    pub(super) fn retro(&self) -> Option<Section> {
        self.document.section(RETRO).or_else(|| self.document.section("Retrospective"))
    }

    pub fn has_retro(&self) -> bool {
        let Some(retro) = self.retro() else { return false };
        let inner = self.document.sections().into_iter().filter(|section| retro.body.contains(&section.line));
        let mut lines = [retro.own.clone()].into_iter().chain(inner.map(|section| section.own)).flatten();
        lines.any(|line| self.document.visible(line).contains(char::is_alphabetic))
    }

    /// For the next sprint.
    pub fn recommendations(&self) -> Vec<String> {
        self.document.list(RECOMMENDATIONS)
    }

    pub fn learned(&self) -> Vec<String> {
        self.document.list(LEARNED)
    }

    /// Those of the last sprint's recommendations that this one has not answered, each with its number.
    pub fn undisposed(&self, recommendations: Vec<String>) -> Vec<(u32, String)> {
        let table = self.document.table_of("Disposition");
        let answered = table.iter().flat_map(|table| {
            let rows = table.rows.iter().filter(|row| is_action(table.cell(row, "Action")));
            rows.filter_map(|row| first_number(table.cell(row, "#")))
        });
        let answered: std::collections::BTreeSet<u32> = answered.collect();
        (1..).zip(recommendations).filter(|(number, text)| !answered.contains(number) && !is_nothing(text)).collect()
    }

    /// What the next sprint inherits: the tasks carried over, and any that were left unsettled.
    pub fn left_over(&self) -> impl Iterator<Item = &SprintTask> {
        self.tasks().filter(|task| !matches!(task.mark, TaskMark::Done | TaskMark::Skipped))
    }

    pub fn done_count(&self) -> usize {
        self.tasks().filter(|task| task.mark == TaskMark::Done).count()
    }

    /// The share of tasks that are done, from 0 to 100.
    pub fn progress(&self) -> usize {
        100 * self.done_count() / self.tasks.len().max(1)
    }

    /// The task in progress, or else the first that can be started.
    pub fn current_task(&self) -> Option<&SprintTask> {
        [TaskMark::InProgress, TaskMark::Pending]
            .into_iter()
            .find_map(|mark| self.tasks().find(|task| task.mark == mark))
    }

    /// The last phase before which, and in which, every task is settled.
    pub fn last_checkpoint(&self) -> Option<&str> {
        let open = self.tasks().position(|task| !task.mark.is_settled()).unwrap_or(self.tasks.len());
        let open_phase = self.tasks.get(open).map(|placed| &placed.task.phase);
        self.tasks()
            .take(open)
            .map(|task| &task.phase)
            .filter(|&phase| Some(phase) != open_phase)
            .last()
            .map(String::as_str)
    }
}
