//! OpenSpec's delta specs: which requirements a change adds, modifies, removes or renames.

use planrail_base::error::Result;
use planrail_base::text;
use planrail_markdown::{Line, inline};

use super::Format;
use super::detect::{Evidence, FolderCandidate};
use super::layout::Layout;
use crate::read::markdown::Document;
use crate::read::{PlanFiles, keywords, read_markdown};
use crate::reading::{Delta, DeltaOperation, ParsedPlan};
use crate::types::PlanFormat;

const LAYOUT: Layout = Layout {
    purpose: &["proposal.md", ".openspec.yaml"],
    background: &["design.md"],
    nested: Some(("specs", "spec.md")),
    ..Layout::TASKS_ALONE
};

pub(super) struct Openspec;

impl Format for Openspec {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Openspec
    }

    fn detect_folder(&self, folder: &FolderCandidate) -> Option<Evidence> {
        if !folder.has(&[LAYOUT.tasks]) {
            let is_in_place = folder.above().ends_with("/changes") || folder.above().ends_with("/changes/archive");
            (folder.has(LAYOUT.purpose) && (is_in_place || folder.is_named_draft())).then_some(Evidence::Hint)
        } else if folder.has_only_purpose_of(&LAYOUT) {
            Some(Evidence::Signature)
        } else if folder.path.contains("/openspec/changes/") {
            Some(Evidence::Place)
        } else {
            folder.has(LAYOUT.purpose).then_some(Evidence::Hint)
        }
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            reading.deltas = plan.others.iter().copied().flat_map(deltas).collect();
            plan.task_list()?.finish(reading)?;
            // The title of the tasks is the template's.
            reading.head.title = plan.purpose.map(Document::title).unwrap_or_default();
            Ok(())
        })
    }

    fn layout(&self) -> Option<&'static Layout> {
        Some(&LAYOUT)
    }

    fn archives(&self) -> &'static [&'static str] {
        &["/openspec/changes/archive"]
    }

    fn records(&self) -> &'static [&'static str] {
        &["openspec/**"]
    }
}

fn deltas(document: &Document) -> Vec<Delta> {
    let mut deltas: Vec<Delta> = Vec::new();
    let (mut section, mut in_requirement) = (None, false);
    for line in document.lines() {
        match line.level() {
            Some(1 | 2) => (section, in_requirement) = (operation(&line), false),
            Some(4..) if in_requirement => deltas.last_mut().into_iter().for_each(|delta| delta.has_scenario = true),
            level => {
                let delta = section.and_then(|section| requirement(&line, section));
                in_requirement = if level == Some(3) { delta.is_some() } else { in_requirement };
                deltas.extend(delta.map(|(operation, name)| Delta {
                    operation,
                    name: text::one_line(name),
                    span: document.span(name),
                    has_scenario: false,
                }));
            }
        }
    }
    deltas
}

fn operation(heading: &Line) -> Option<DeltaOperation> {
    match inline::letters(heading.text.split(' ').next()?).as_str() {
        "added" => Some(DeltaOperation::Added),
        "modified" => Some(DeltaOperation::Modified),
        "removed" => Some(DeltaOperation::Removed),
        "renamed" => Some(DeltaOperation::RenamedFrom),
        _ => None,
    }
}

/// Removed and renamed requirements may be items that quote the heading.
fn requirement<'a>(line: &Line<'a>, section: DeltaOperation) -> Option<(DeltaOperation, &'a str)> {
    let quoted = |text: &'a str| inline::bare(text).strip_prefix("###").map(str::trim_start);
    let (operation, heading) = match (section, line.level()) {
        (DeltaOperation::RenamedFrom, _) => {
            let (side, name) = inline::label(line.text)?;
            let operation = match inline::letters(side).as_str() {
                "from" => section,
                "to" => DeltaOperation::RenamedTo,
                _ => return None,
            };
            let Some(heading) = quoted(name) else { return Some((operation, inline::bare(name))) };
            (operation, heading)
        }
        (_, Some(3)) => (section, line.text),
        (DeltaOperation::Removed, None) => (section, quoted(line.text)?),
        _ => return None,
    };
    inline::label(heading)
        .filter(|(label, name)| keywords::REQUIREMENT.include(label) && !name.is_empty())
        .map(|(_, name)| (operation, name))
}
