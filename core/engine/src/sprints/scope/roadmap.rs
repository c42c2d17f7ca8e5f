//! A scope's analysis and roadmap: `findings/`, `ROADMAP.md` and `README.md`.

use planrail_base::paths;
use planrail_base::text::code_span;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::debt::{DebtItem, NONE, read_debt};
use super::front_matter;
use crate::document::{
    Document, ProjectError, check_unique, detail, first_number, inline, is_nothing, labelled, listed, nested,
    table_text, words,
};

const SUMMARY: &str = "Sprint Summary";
const SUMMARY_COLUMNS: [&str; 7] = ["Sprint", "Finding Source", "Version", "Type", "Focus", "Dependencies", "Status"];
const DEFINITIONS: &str = "Detailed Sprint Definitions";
const MAP: &str = "Sprint Map";
const MAP_COLUMNS: [&str; 4] = ["Sprint", "Status", "Focus", "Key Deliverables"];

/// The kind of work that a sprint does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SprintType {
    Audit,
    Refactor,
    #[default]
    Feature,
    Bugfix,
    Debt,
}

impl SprintType {
    pub fn word(self) -> &'static str {
        match self {
            Self::Audit => "audit",
            Self::Refactor => "refactor",
            Self::Feature => "feature",
            Self::Bugfix => "bugfix",
            Self::Debt => "debt",
        }
    }
}

/// How far a sprint has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SprintStatus {
    #[default]
    Pending,
    InProgress,
    Completed,
}

impl SprintStatus {
    pub fn word(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::InProgress => "in-progress",
            Self::Completed => "completed",
        }
    }
}

/// Something that the analysis of a scope found.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ScopeFinding {
    /// Its file's name, such as `01-rounding.md`.
    pub file: String,
    pub title: String,
    /// `critical`, `high`, `medium` or `low`, as the file says.
    pub severity: String,
    pub summary: String,
    pub details: String,
    pub files: Vec<String>,
    pub recommendations: Vec<String>,
}

impl ScopeFinding {
    pub fn read(document: &Document) -> Self {
        let title = document.title();
        let impact = || words(&document.prose_of("Severity")).split(' ').next().unwrap_or_default().to_owned();
        Self {
            file: document.name.file_name().into(),
            title: labelled(&title)
                .filter(|(label, _)| label.starts_with("finding"))
                .map_or(title.as_str(), |(_, title)| title)
                .into(),
            severity: document.front_matter("severity").map_or_else(impact, |severity| severity.to_lowercase()),
            summary: document.prose_of("Summary"),
            details: document.prose_of("Details"),
            files: document.list("Affected Files").iter().flat_map(|item| listed(item)).collect(),
            recommendations: document.list("Recommendations"),
        }
    }

    pub fn markdown(&self, scope: &str, date: &str) -> String {
        let title = format!("Finding: {}", inline(&self.title));
        let front = front_matter(&title, scope, "analysis", date, &format!("severity: \"{}\"\n", self.severity));
        let files: String = self.files.iter().map(|file| format!("- {}\n", code_span(file))).collect();
        let numbered = self.recommendations.iter().zip(1..);
        let advice: String = numbered.map(|(text, number)| format!("{number}. {}\n", inline(text))).collect();
        let sections = [
            ("Summary", paragraph(&self.summary)),
            ("Severity / Impact", paragraph(&self.severity)),
            ("Details", paragraph(&self.details)),
            ("Affected Files", files),
            ("Recommendations", advice),
        ];
        format!("{front}\n# {title}\n{}", sections_text(2, &sections))
    }
}

/// Users' text as one paragraph, which cannot pass for a heading, an item, a fence or a conflict marker.
pub(super) fn paragraph(text: &str) -> String {
    match inline(text) {
        text if text.is_empty() => text,
        text if text.starts_with(['#', '-', '+', '<', '>', '=', '|', '~'])
            || text.starts_with("```")
            || text.starts_with("* ") =>
        {
            format!("\\{text}\n")
        }
        text => text + "\n",
    }
}

pub(super) fn sections_text(level: usize, sections: &[(&str, String)]) -> String {
    let section = |(title, body): &(&str, String)| {
        format!("\n{} {title}\n{}{body}", "#".repeat(level), if body.is_empty() { "" } else { "\n" })
    };
    sections.iter().map(section).collect()
}

/// A sprint as the roadmap foresees it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RoadmapSprint {
    pub number: u32,
    pub title: String,
    /// The findings' file names.
    pub sources: Vec<String>,
    pub version: String,
    pub kind: String,
    pub focus: String,
    pub after: Vec<u32>,
    /// Each a name, perhaps followed by ` — ` and an objective.
    pub phases: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Roadmap {
    pub document: Document,
    /// In order of number.
    pub sprints: Vec<RoadmapSprint>,
    /// Debt found before the first sprint is kept here.
    pub(super) debt: Vec<(DebtItem, usize)>,
    pub problems: Vec<String>,
}

/// `Receipts` for `Sprint 2 — Receipts`.
pub(super) fn name_in(heading: &str) -> &str {
    let after_number =
        heading.trim_start_matches(|c: char| !c.is_ascii_digit()).trim_start_matches(|c: char| c.is_ascii_digit());
    after_number.trim_start_matches([' ', ':', '.', '-', '—', '–'])
}

fn numbers(text: &str) -> Vec<u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn finding_names(text: &str) -> Vec<String> {
    listed(text).iter().map(|path| paths::file_name(path).into()).collect()
}

pub(super) fn or_none(text: &str) -> String {
    if text.is_empty() { NONE.into() } else { text.into() }
}

impl Roadmap {
    pub fn read(document: Document) -> Result<Self, ProjectError> {
        let mut sprints = std::collections::BTreeMap::<u32, RoadmapSprint>::new();
        let text = |text: &str| if is_nothing(text) { String::new() } else { text.to_owned() };
        if let Some(table) = document.table_of(SUMMARY) {
            let rows: Vec<_> =
                table.rows.iter().filter_map(|row| Some((first_number(table.cell(row, "Sprint"))?, row))).collect();
            check_unique(&document, rows.iter().map(|(number, row)| (format!("sprint {number}"), row.line)))?;
            for (number, row) in rows {
                let cell = |column| text(table.cell(row, column));
                let (sources, after) = (finding_names(&cell("Source")), numbers(&cell("Dependencies")));
                let (title, version, kind, focus) = (cell("Focus"), cell("Version"), cell("Type"), cell("Focus"));
                sprints.insert(
                    number,
                    RoadmapSprint { number, title, sources, version, kind, focus, after, phases: Vec::new() },
                );
            }
        }
        let is_definition = |title: &str| {
            words(title).strip_prefix("sprint ").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let definitions =
            document.sections().into_iter().filter(|section| section.level > 1 && is_definition(&section.title));
        let definitions: Vec<_> =
            definitions.filter_map(|section| Some((first_number(&section.title)?, section))).collect();
        check_unique(
            &document,
            definitions.iter().map(|(number, section)| (format!("sprint {number}"), section.line)),
        )?;
        for (number, section) in definitions {
            let items = document.items(section.body);
            let sprint = sprints.entry(number).or_insert_with(|| RoadmapSprint { number, ..RoadmapSprint::default() });
            let fields = [
                (&mut sprint.title, Some(name_in(&section.title))),
                (&mut sprint.version, detail(&items, &["version target", "version"])),
                (&mut sprint.kind, detail(&items, &["type"])),
                (&mut sprint.focus, detail(&items, &["focus"])),
            ];
            for (field, value) in fields {
                if let Some(value) = value.filter(|value| !is_nothing(value)) {
                    *field = value.into();
                }
            }
            if let Some(sources) = detail(&items, &["source"]) {
                sprint.sources = finding_names(sources);
            }
            if let Some(after) = detail(&items, &["dependencies"]) {
                sprint.after = numbers(after);
            }
            let phases = items.iter().position(|item| words(&item.text).starts_with("suggested phases"));
            let phases = nested(phases.and_then(|index| items.get(index..)).unwrap_or_default());
            sprint.phases = phases.iter().map(|item| item.text.clone()).filter(|text| !is_nothing(text)).collect();
        }
        let mut problems = Vec::new();
        let debt = read_debt(&document, &mut problems)?;
        Ok(Self { document, sprints: sprints.into_values().collect(), debt, problems })
    }

    pub fn markdown(scope: &str, date: &str) -> String {
        let title = format!("{scope} — Roadmap");
        let marks = "`[ ]` pending, `[~]` in progress, `[x]` done, `[!]` blocked, `[-]` skipped, `[>]` carried over.\n";
        let rules = "- One sprint at a time, and the next only after a retro.\n\
            - A person approves each sprint's analysis, its plan and its result.\n\
            - Each sprint disposes of every recommendation of the one before.\n\
            - Debt is never deleted. Only its status changes.\n";
        let sections = [
            ("Execution Rules", rules.into()),
            ("Task States", marks.into()),
            (SUMMARY, table_text(&SUMMARY_COLUMNS, &[])),
            (DEFINITIONS, String::new()),
        ];
        format!("{}\n# {title}\n{}", front_matter(&title, scope, "plan", date, ""), sections_text(2, &sections))
    }

    pub fn add(&mut self, sprint: &RoadmapSprint) -> Result<(), ProjectError> {
        let after = sprint.after.iter().map(|number| format!("Sprint {number}")).collect::<Vec<_>>().join(", ");
        let sources = |folder: &str| {
            or_none(
                &sprint.sources.iter().map(|file| code_span(&format!("{folder}{file}"))).collect::<Vec<_>>().join(", "),
            )
        };
        let (version, focus, status) = (or_none(&sprint.version), sprint.focus.clone(), SprintStatus::Pending.word());
        let row = vec![
            sprint.number.to_string(),
            sources(""),
            version.clone(),
            sprint.kind.clone(),
            focus,
            or_none(&after),
            status.into(),
        ];
        self.document.append_rows(SUMMARY, &SUMMARY_COLUMNS, &[row]);
        let phases: String =
            sprint.phases.iter().zip(1..).map(|(phase, number)| format!("  {number}. {}\n", inline(phase))).collect();
        let definition = format!(
            "### Sprint {} — {}\n\n- **Source**: {}\n- **Version Target**: {}\n- **Type**: {}\n- **Focus**: {}\n- **Dependencies**: {}\n- **Suggested Phases**:\n{phases}",
            sprint.number,
            inline(&sprint.title),
            sources("findings/"),
            inline(&version),
            sprint.kind,
            inline(&sprint.focus),
            or_none(&after),
        );
        let lines = self.document.ensure_section(2, DEFINITIONS);
        self.document.append_block(lines, &definition);
        *self = Self::read(self.document.clone())?;
        Ok(())
    }

    pub fn set_status(&mut self, number: u32, status: SprintStatus) {
        set_status(&mut self.document, SUMMARY, number, status);
    }
}

/// Says whether the table has a row for the sprint.
fn set_status(document: &mut Document, section: &str, number: u32, status: SprintStatus) -> bool {
    let Some(table) = document.table_of(section) else { return false };
    let row = table.rows.iter().find(|row| first_number(table.cell(row, "Sprint")) == Some(number));
    if let Some(row) = row.filter(|row| !words(table.cell(row, "Status")).starts_with(&words(status.word()))) {
        document.set_cell(&table, row, "Status", status.word());
    }
    row.is_some()
}

pub fn readme_markdown(scope: &str, about: &str, date: &str) -> String {
    let title = format!("{scope} — Working Project");
    let guide = "`RE-ENTRY-PROMPTS.md` says what to do next. `ROADMAP.md` lists the sprints, `findings/` holds the analysis, \
        `phases/` has a file for each sprint, and `handoffs/` has notes for whoever carries on.\n";
    let sections =
        [("What Is This", paragraph(about)), ("Where Things Are", guide.into()), (MAP, table_text(&MAP_COLUMNS, &[]))];
    format!("{}\n# {title}\n{}", front_matter(&title, scope, "progress", date, ""), sections_text(2, &sections))
}

/// Keeps the README's map of sprints current, if it has one.
pub(super) fn map_sprint(readme: &mut Document, sprint: &RoadmapSprint, status: SprintStatus) {
    if !set_status(readme, MAP, sprint.number, status) && readme.table_of(MAP).is_some() {
        let row = vec![sprint.number.to_string(), status.word().into(), sprint.title.clone(), sprint.focus.clone()];
        readme.append_rows(MAP, &MAP_COLUMNS, &[row]);
    }
}
