//! Technical debt. Each sprint copies the whole table, and a row only ever changes its status.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::document::{Document, ProjectError, check_unique, first_number, is_nothing, words};

pub(super) const SECTION: &str = "Accumulated Technical Debt";
pub(super) const COLUMNS: [&str; 6] = ["#", "Item", "Origin", "Sprint Target", "Status", "Resolved In"];
pub(super) const NONE: &str = "—";

/// Where a piece of debt stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DebtStatus {
    #[default]
    Open,
    InProgress,
    Resolved,
    Deferred,
}

impl DebtStatus {
    pub fn word(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::InProgress => "in-progress",
            Self::Resolved => "resolved",
            Self::Deferred => "deferred",
        }
    }

    /// Work in progress still counts as open.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Open | Self::InProgress)
    }

    fn parse(cell: &str) -> Option<Self> {
        let cell = words(cell);
        let names = [
            ("open", Self::Open),
            ("carry over", Self::Open),
            ("in progress", Self::InProgress),
            ("resolved", Self::Resolved),
            ("deferred", Self::Deferred),
        ];
        names.into_iter().find(|(name, _)| cell.starts_with(name)).map(|(_, status)| status)
    }
}

/// One row of a scope's debt table.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DebtItem {
    /// Cited as `D3`. Never used twice in a scope.
    pub number: u32,
    pub item: String,
    pub origin: String,
    /// The sprint that should deal with it.
    pub target: Option<String>,
    pub status: DebtStatus,
    /// Why it has that status.
    pub reason: Option<String>,
    pub resolved_in: Option<String>,
    /// Whether it has stayed open for too many sprints.
    pub aged: bool,
}

impl DebtItem {
    /// Whether it is unresolved, and has reached its target or has aged.
    pub(crate) fn is_due(&self, sprint: u32) -> bool {
        let target = self.target.as_deref().and_then(first_number);
        self.status != DebtStatus::Resolved && (self.aged || target.is_some_and(|target| target <= sprint))
    }

    /// `D3 Receipts use floats: open, for Sprint 2`
    pub(crate) fn line(&self) -> String {
        let target = self.target.as_ref().map(|target| format!(", for {target}")).unwrap_or_default();
        format!("D{} {}: {}{target}", self.number, self.item, self.status_cell())
    }

    fn status_cell(&self) -> String {
        let reason = self.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
        format!("{}{reason}{}", self.status.word(), if self.aged { " [AGED]" } else { "" })
    }

    pub(super) fn cells(&self) -> Vec<String> {
        let or_none = |cell: &Option<String>| cell.clone().unwrap_or_else(|| NONE.into());
        let (item, origin) = (self.item.clone(), self.origin.clone());
        vec![
            self.number.to_string(),
            item,
            origin,
            or_none(&self.target),
            self.status_cell(),
            or_none(&self.resolved_in),
        ]
    }

    /// The row after a change of status, made during `sprint`.
    pub fn moved(
        &self,
        to: DebtStatus,
        reason: Option<String>,
        target: Option<u32>,
        sprint: u32,
    ) -> Result<Self, ProjectError> {
        let number = self.number;
        let refuse =
            |help: String| Err(ProjectError::DebtMove { number, from: self.status.word(), to: to.word(), help });
        if self.status == DebtStatus::Resolved && to != DebtStatus::Resolved {
            return refuse(
                "resolved debt stays resolved; if it is back, record it anew with `planrail debt add TEXT`".into(),
            );
        }
        if to == DebtStatus::Deferred && (reason.is_none() || target.is_none_or(|target| target <= sprint)) {
            let later = sprint.saturating_add(1);
            return refuse(format!(
                "give a later sprint and a reason: `planrail debt set {number} deferred --target {later} --reason TEXT`"
            ));
        }
        let resolved_now = || (to == DebtStatus::Resolved).then(|| sprint_name(sprint));
        Ok(Self {
            status: to,
            reason: reason.or_else(|| self.reason.clone().filter(|_| to == self.status)),
            target: target.map(sprint_name).or_else(|| self.target.clone()),
            resolved_in: self.resolved_in.clone().or_else(resolved_now),
            aged: self.aged && to.is_open(),
            ..self.clone()
        })
    }
}

pub fn sprint_name(number: u32) -> String {
    if number == 0 { "INIT".into() } else { format!("Sprint {number}") }
}

/// The table's rows, each with its line.
pub(super) fn read_debt(
    document: &Document,
    problems: &mut Vec<String>,
) -> Result<Vec<(DebtItem, usize)>, ProjectError> {
    let Some(table) = document.table_of(SECTION) else { return Ok(Vec::new()) };
    let mut debt = Vec::new();
    for row in &table.rows {
        let mut note = |problem: String| problems.push(format!("{}: {problem}", document.place(row.line)));
        let cell = |column| Some(table.cell(row, column).to_owned()).filter(|cell| !is_nothing(cell));
        let Some(number) = first_number(table.cell(row, "#")) else {
            if cell("Item").is_some() {
                note("this debt has no number, so it is not tracked".into());
            }
            continue;
        };
        let written = table.cell(row, "Status");
        let status = DebtStatus::parse(written);
        if status.is_none() {
            note(format!(
                "D{number} has the status `{written}`, which counts as open; use open, in-progress, resolved or deferred"
            ));
        }
        let reason =
            written.split_once('(').and_then(|(_, rest)| rest.rsplit_once(')')).map(|(reason, _)| reason.into());
        let item = DebtItem {
            number,
            item: table.cell(row, "Item").into(),
            origin: table.cell(row, "Origin").into(),
            target: cell("Target"),
            status: status.unwrap_or_default(),
            reason: reason.or_else(|| Some(written.into()).filter(|_| status.is_none() && !written.is_empty())),
            resolved_in: cell("Resolved"),
            aged: false,
        };
        debt.push((item, row.line));
    }
    check_unique(document, debt.iter().map(|(item, line)| (format!("D{}", item.number), *line)))?;
    Ok(debt)
}

/// Rewrites the cells that differ, or adds the row.
pub(super) fn write_debt(document: &mut Document, item: &DebtItem) {
    let place = |document: &Document| {
        let table = document.table_of(SECTION)?;
        let row = table.rows.iter().find(|row| first_number(table.cell(row, "#")) == Some(item.number))?.clone();
        Some((table, row))
    };
    let Some((table, row)) = place(document) else { return document.append_rows(SECTION, &COLUMNS, &[item.cells()]) };
    document.set_cell(&table, &row, "Status", &item.status_cell());
    for (column, value) in [("Target", &item.target), ("Resolved", &item.resolved_in)] {
        if let Some(value) = value {
            document.set_cell(&table, &row, column, value);
        }
    }
}
