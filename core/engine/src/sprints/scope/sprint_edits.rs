//! Writing a sprint's file: generating it, and each later change.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::ids::RunId;
use planrail_base::text::{self, code_span};

use super::debt::{self, DebtItem};
use super::front_matter;
use super::roadmap::{RoadmapSprint, name_in, or_none, paragraph, sections_text};
use super::sprint::{
    DEFINITION_OF_DONE, DISPOSITION_COLUMNS, DISPOSITIONS, DispositionAction, EMERGENT, LEARNED, PHASES,
    RECOMMENDATIONS, RETRO, RETRO_PARTS, Sprint,
};
use super::task::{self, SprintTask, TaskMark, id_prefix};
use crate::document::{ProjectError, Section, first_number, inline, table_text, words};

const FINDINGS: &str = "Findings Consolidation";
const FINDING_COLUMNS: [&str; 5] = ["#", "Finding", "Origin Phase", "Impact", "Action Taken"];

/// What a run knows of one task.
#[derive(Debug, Clone)]
pub struct TaskProgress {
    pub mark: TaskMark,
    pub reason: Option<String>,
    pub evidence: Option<String>,
}

/// The next sprint's file: the roadmap's phases, after whatever the last sprint left over, and the whole debt table.
pub fn sprint_markdown(
    scope: &str,
    planned: &RoadmapSprint,
    previous: Option<&Sprint>,
    debt: &[DebtItem],
    date: &str,
) -> String {
    let number = planned.number;
    let title = format!("Sprint {number} — {}", inline(&planned.title));
    let previous_file = previous.map(|sprint| sprint.document.name.file_name());
    let link = previous_file.map(|file| format!("previous_doc: \"[[{}]]\"\n", file.trim_end_matches(".md")));
    let extra = format!("sprint: {number}\nprogress: 0\n{}parent_doc: \"[[ROADMAP]]\"\n", link.unwrap_or_default());
    let carried = previous.map(carried_tasks).unwrap_or_default();
    let sources: Vec<String> = planned.sources.iter().map(|file| code_span(&format!("findings/{file}"))).collect();
    let facts = format!(
        "> Source: {}\n> Previous Sprint: {}\n> Version Target: {}\n> Type: {}\n> Carry-over: {} from previous sprint\n> Execution Date: {date}\n",
        or_none(&sources.join(", ")),
        previous_file.map_or("None".into(), |file| code_span(&format!("phases/{file}"))),
        or_none(&inline(&planned.version)),
        or_none(&inline(&planned.kind)),
        text::count(carried.len(), "item", "items"),
    );
    let mut phases = Vec::new();
    if !carried.is_empty() {
        let tasks: String = carried.iter().map(|task| format!("- {}\n", task.markdown())).collect();
        phases.push(
            phase_text("Phase 1 — Carry-over", "Objective", "Finish what the last sprint left.")
                + "\n\n"
                + tasks.trim_end(),
        );
    }
    for phase in &planned.phases {
        let (name, objective) = phase.split_once(" — ").unwrap_or((phase, ""));
        phases.push(phase_text(&format!("Phase {} — {name}", phases.len() + 1), "Objective", objective));
    }
    let mut sections =
        vec![("Sprint Objective", paragraph(if planned.focus.is_empty() { &planned.title } else { &planned.focus }))];
    if let Some(previous) = previous {
        let row =
            |(number, text): (u32, String)| vec![number.to_string(), text, String::new(), String::new(), String::new()];
        let rows: Vec<_> = (1..).zip(previous.recommendations()).map(row).collect();
        sections.push((DISPOSITIONS, table_text(&DISPOSITION_COLUMNS, &rows)));
    }
    let recommendations = format!("{RECOMMENDATIONS} for Sprint {}", number.saturating_add(1));
    let retro = sections_text(3, &RETRO_PARTS.map(|part| (part, String::new())));
    sections.extend([
        (PHASES, phases.iter().map(|phase| format!("{phase}\n")).collect::<Vec<_>>().join("\n")),
        (EMERGENT, String::new()),
        (FINDINGS, table_text(&FINDING_COLUMNS, &[])),
        (debt::SECTION, table_text(&debt::COLUMNS, &debt.iter().map(DebtItem::cells).collect::<Vec<_>>())),
        (DEFINITION_OF_DONE, "- [ ] Every task is done, skipped or carried over\n- [ ] The retro is written\n".into()),
        (LEARNED, String::new()),
        (RETRO, retro.trim_start().into()),
        (&recommendations, String::new()),
    ]);
    format!(
        "{}\n# {title}\n\n{facts}{}",
        front_matter(&title, scope, "sprint-plan", date, &extra),
        sections_text(2, &sections)
    )
}

fn carried_tasks(previous: &Sprint) -> Vec<SprintTask> {
    let renamed: BTreeMap<&str, String> =
        previous.left_over().zip(1..).map(|(task, number)| (task.id.as_str(), format!("T1.{number}"))).collect();
    let carry = |task: &SprintTask| SprintTask {
        id: renamed.get(task.id.as_str()).cloned().unwrap_or_default(),
        title: format!("{} ({} of Sprint {})", task.title, task.id, previous.number),
        after: task.after.iter().filter_map(|id| renamed.get(id.as_str()).cloned()).collect(),
        mark: TaskMark::Pending,
        ..task.clone()
    };
    previous.left_over().map(carry).collect()
}

fn phase_text(heading: &str, label: &str, purpose: &str) -> String {
    let purpose = if purpose.is_empty() { String::new() } else { format!("**{label}**: {}\n\n", inline(purpose)) };
    format!("### {}\n\n{purpose}**Tasks**:", inline(heading))
}

impl Sprint {
    pub(super) fn reread(&mut self) -> Result<(), ProjectError> {
        *self = Self::read(self.number, self.document.clone())?;
        Ok(())
    }

    /// The phase with this heading, name or number. With no name, the last one.
    fn phase(&self, name: &str, emergent: bool) -> Option<Section> {
        let kind = if emergent { "Emergent Phase" } else { "Phase" };
        let wanted = words(name);
        let mut phases = self.document.sections().into_iter().filter(|section| section.level > 1 && section.is(kind));
        phases.rfind(|section| {
            let title = words(&section.title);
            let own_name =
                title.strip_prefix("emergent phase ").map_or_else(|| words(name_in(&section.title)), Into::into);
            let by_number =
                wanted.trim_start_matches("phase ").parse().ok().is_some_and(|n| first_number(&title) == Some(n));
            wanted.is_empty() || wanted == title || wanted == own_name || by_number
        })
    }

    fn ensure_phase(&mut self, name: &str, emergent: Option<&str>) -> Option<Section> {
        let name = if name.trim().is_empty() && emergent.is_some() { "Found during the work" } else { name };
        if let Some(phase) = self.phase(name, emergent.is_some()) {
            return Some(phase);
        }
        let is_heading = words(name).starts_with("phase ") && !name_in(name).is_empty();
        let name = if is_heading {
            name_in(name)
        } else if name.trim().is_empty() {
            "Work"
        } else {
            name
        };
        let (group, text) = match emergent {
            Some(reason) => (EMERGENT, phase_text(&format!("Emergent Phase — {name}"), "Reason", reason)),
            None => {
                let last = self.phase("", false).and_then(|phase| first_number(&phase.title)).unwrap_or(0);
                (PHASES, phase_text(&format!("Phase {} — {name}", last.saturating_add(1)), "Objective", ""))
            }
        };
        let lines = self.document.ensure_section(2, group);
        self.document.append_block(lines, &text);
        self.phase("", emergent.is_some())
    }

    /// Adds tasks to one phase, which is made if need be, and returns their ids. `emergent` is the reason for work
    /// that the plan did not foresee. A task without an id gets the phase's next.
    pub fn add_tasks(
        &mut self,
        phase: &str,
        emergent: Option<&str>,
        tasks: Vec<SprintTask>,
    ) -> Result<Vec<String>, ProjectError> {
        let Some(phase) = self.ensure_phase(phase, emergent) else { return Ok(Vec::new()) };
        let prefix = id_prefix(&phase.title);
        let mut last =
            self.tasks().filter_map(|task| task.id.strip_prefix(&prefix)?.parse::<u64>().ok()).max().unwrap_or(0);
        let (mut ids, mut texts) = (Vec::new(), Vec::new());
        for mut task in tasks {
            if task.id.is_empty() {
                last = last.saturating_add(1);
                task.id = format!("{prefix}{last}");
            }
            texts.push(task.markdown());
            ids.push(task.id);
        }
        self.document.append_items(phase.own, &texts, false);
        self.reread().map(|()| ids)
    }

    pub fn add_criteria(&mut self, criteria: &[SprintTask]) -> Result<(), ProjectError> {
        let known: BTreeSet<&str> = self.criteria.iter().map(|criterion| criterion.id.as_str()).collect();
        let new = criteria.iter().filter(|criterion| !known.contains(criterion.id.as_str()));
        self.append_to(2, DEFINITION_OF_DONE, &new.map(SprintTask::markdown).collect::<Vec<_>>(), false)
    }

    /// Brings marks and evidence up to date. A task that `progress` says nothing of stays as it is.
    pub fn set_progress(&mut self, progress: impl Fn(&SprintTask) -> Option<TaskProgress>) -> Result<(), ProjectError> {
        // From the bottom, so that an added line moves no task that is still to come.
        for placed in self.tasks.iter().rev() {
            let Some(progress) = progress(&placed.task) else { continue };
            if let Some(evidence) = progress.evidence.filter(|_| placed.task.evidence.is_none()) {
                let line = format!("{}  - Evidence: {}", " ".repeat(placed.item.indent), inline(&evidence));
                self.document.insert(placed.end, &line);
            }
            placed.set_mark(&mut self.document, progress.mark, progress.reason.as_deref());
        }
        self.reread()?;
        self.document.set_front_matter("progress", &self.progress().to_string());
        self.reread()
    }

    /// Sets quoted lines below the title.
    pub fn set_facts(&mut self, facts: &[(&str, String)]) -> Result<(), ProjectError> {
        for (label, value) in facts {
            let text = format!("> {label}: {}", inline(value));
            let own = self.facts().find(|(_, own, _)| *own == words(label)).map(|(line, ..)| line..line + 1);
            match own.or_else(|| self.facts().last().map(|(line, ..)| line + 1..line + 1)) {
                Some(lines) => self.document.replace(lines, &text),
                None => self
                    .document
                    .append_block(self.document.sections().first().map_or(0..0, |title| title.own.clone()), &text),
            }
        }
        self.reread()
    }

    /// One without an id gets the next of C1, C2 and so on.
    pub fn add_criterion(&mut self, mut criterion: SprintTask) -> Result<(), ProjectError> {
        if criterion.id.is_empty() {
            let last = self.criteria.iter().filter_map(|it| it.id.strip_prefix('C')?.parse::<u32>().ok()).max();
            criterion.id = format!("C{}", u64::from(last.unwrap_or(0)) + 1);
        }
        self.append_to(2, DEFINITION_OF_DONE, &[criterion.markdown()], false)
    }

    pub fn set_run(&mut self, run: &RunId) -> Result<(), ProjectError> {
        self.document.set_front_matter("run", run);
        self.reread()
    }

    pub fn dispose(
        &mut self,
        number: u32,
        recommendation: &str,
        action: DispositionAction,
        place: &str,
        reason: &str,
    ) -> Result<(), ProjectError> {
        let cells =
            vec![number.to_string(), recommendation.into(), action.title().into(), or_none(place), or_none(reason)];
        let table = self.document.table_of("Disposition");
        let row = table.iter().find_map(|table| {
            table.rows.iter().find(|row| first_number(table.cell(row, "#")) == Some(number)).map(|row| (table, row))
        });
        match row {
            Some((table, row)) => {
                for (column, cell) in DISPOSITION_COLUMNS.iter().zip(&cells).skip(2) {
                    self.document.set_cell(table, row, column, cell);
                }
            }
            None => {
                let section = self.document.section("Disposition").map_or(DISPOSITIONS.into(), |section| section.title);
                self.document.append_rows(&section, &DISPOSITION_COLUMNS, &[cells]);
            }
        }
        self.reread()
    }

    /// `parts` follows the retro's four headings.
    pub fn write_retro(&mut self, parts: [&[String]; 4], recommendations: &[String]) -> Result<(), ProjectError> {
        for (title, texts) in RETRO_PARTS.into_iter().zip(parts).filter(|(_, texts)| !texts.is_empty()) {
            let short = title.split(" / ").next().unwrap_or(title);
            if self.document.section(short).is_none() {
                let retro = self.retro().map_or_else(|| self.document.ensure_section(2, RETRO), |retro| retro.body);
                self.document.append_block(retro, &format!("### {title}"));
            }
            self.note(3, short, texts, false)?;
        }
        if !recommendations.is_empty() && self.document.section(RECOMMENDATIONS).is_none() {
            self.document.ensure_section(2, &format!("{RECOMMENDATIONS} for Sprint {}", self.number.saturating_add(1)));
        }
        self.note(2, RECOMMENDATIONS, recommendations, true)
    }

    /// Lists a rule saved, an estimate adjusted or a deviation.
    pub fn learn(&mut self, text: &str) -> Result<(), ProjectError> {
        self.note(2, LEARNED, &[text.into()], false)
    }

    /// Adds the items that a section does not have yet.
    fn note(&mut self, level: usize, title: &str, texts: &[String], numbered: bool) -> Result<(), ProjectError> {
        let mut known: BTreeSet<String> = self.document.list(title).iter().map(|text| inline(text)).collect();
        let new = texts.iter().map(|text| inline(text)).filter(|text| !text.is_empty() && known.insert(text.clone()));
        self.append_to(level, title, &new.collect::<Vec<_>>(), numbered)
    }

    fn append_to(&mut self, level: usize, title: &str, items: &[String], numbered: bool) -> Result<(), ProjectError> {
        if items.is_empty() {
            return Ok(());
        }
        let lines = self.document.ensure_section(level, title);
        self.document.append_items(lines, items, numbered);
        self.reread()
    }

    /// `open` is the latest review's findings, each with its impact. An earlier one that it does not repeat was fixed.
    pub fn consolidate_findings(&mut self, open: &[(String, String)]) -> Result<(), ProjectError> {
        const OPEN: &str = "Open";
        let open: Vec<(String, &String)> = open.iter().map(|(text, impact)| (text::one_line(text), impact)).collect();
        let still_open: BTreeSet<&str> = open.iter().map(|(text, _)| text.as_str()).collect();
        let table = self.document.table_of(FINDINGS);
        let (mut known, mut last) = (BTreeSet::new(), 0);
        for (table, row) in table.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row))) {
            known.insert(table.cell(row, "Finding"));
            last = last.max(u64::from(first_number(table.cell(row, "#")).unwrap_or(0)));
            let is_ours = table.cell(row, "Origin") == "Review" && table.cell(row, "Action") == OPEN;
            if is_ours && !still_open.contains(table.cell(row, "Finding")) {
                self.document.set_cell(table, row, "Action", "Fixed");
            }
        }
        let new = open.iter().filter(|(text, _)| known.insert(text)).zip(last + 1..);
        let row = |((text, impact), number): (&(String, &String), u64)| {
            vec![number.to_string(), text.clone(), "Review".into(), (*impact).clone(), OPEN.into()]
        };
        self.document.append_rows(FINDINGS, &FINDING_COLUMNS, &new.map(row).collect::<Vec<_>>());
        self.reread()
    }

    /// Ticks the Definition of Done where planrail has seen to it: its own items, and the criteria.
    pub fn close(&mut self) -> Result<(), ProjectError> {
        let lines = self.document.section(DEFINITION_OF_DONE).map_or(0..0, |section| section.body);
        let has_retro = self.has_retro();
        for placed in task::read_tasks(&self.document, lines, "", &mut Vec::new()) {
            let title = words(&placed.task.title);
            if placed.has_written_id || title.starts_with("every task") || (has_retro && title.starts_with("the retro"))
            {
                placed.set_mark(&mut self.document, TaskMark::Done, None);
            }
        }
        self.document.set_front_matter("status", "completed");
        self.reread()
    }
}
