//! Kiro: `tasks.md` cites the criteria of `requirements.md` as `N.M`.

mod criteria;
mod references;

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::json;
use serde_json::Value;

use super::Format;
use super::detect::{Evidence, FolderCandidate};
use super::layout::Layout;
use crate::read::fields::{Field, FieldKind};
use crate::read::markdown::Document;
use crate::read::task_ids::Id;
use crate::read::task_list::TaskList;
use crate::read::{PlanError, PlanFiles, declared_ids, read_markdown};
use crate::reading::{Flaw, FlawKind, Mention, ParsedPlan};
use crate::source::{Source, Span};
use crate::types::PlanFormat;
use criteria::Requirements;
use references::Separator;

const LAYOUT: Layout = Layout {
    purpose: &["requirements.md", "bugfix.md"],
    background: &["design.md"],
    unread: &["spec.json"],
    ..Layout::TASKS_ALONE
};

pub(super) struct Kiro;

impl Format for Kiro {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Kiro
    }

    fn detect_folder(&self, folder: &FolderCandidate) -> Option<Evidence> {
        let is_in_place = folder.above().contains("/.kiro/specs");
        if !folder.has(&[LAYOUT.tasks]) {
            (folder.has(LAYOUT.purpose) && (is_in_place || folder.is_named_draft())).then_some(Evidence::Hint)
        } else if folder.has_only_purpose_of(&LAYOUT) {
            Some(Evidence::Signature)
        } else if is_in_place {
            Some(Evidence::Place)
        } else if folder.tasks_pass(&LAYOUT, cites_dotted_ids) {
            Some(Evidence::Wording)
        } else {
            folder.has(LAYOUT.purpose).then_some(Evidence::Hint)
        }
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            read(plan.task_list()?, plan.purpose, plan.source, reading)?;
            Ok(())
        })
    }

    fn layout(&self) -> Option<&'static Layout> {
        Some(&LAYOUT)
    }

    fn records(&self) -> &'static [&'static str] {
        &[".kiro/specs/**"]
    }
}

fn cites_dotted_ids(list: &TaskList) -> bool {
    list.entries.iter().flat_map(|entry| &entry.fields).any(|field| {
        field.kind == FieldKind::Requirements && Id::parse(field.value).is_some_and(|id| id.number.contains('.'))
    })
}

fn read(
    mut list: TaskList,
    definitions: Option<&Document>,
    source: &Source,
    reading: &mut ParsedPlan,
) -> Result<(), PlanError> {
    let requirements = definitions.map(Requirements::read).unwrap_or_default();
    let fallback = usual_unknown_label(&list);
    let is_reference = |field: &Field| {
        field.kind == FieldKind::Requirements || (field.kind == FieldKind::UnknownIds && Some(field.label) == fallback)
    };
    let references = list.fields(is_reference)?;
    let separator = Separator::used_in(references.iter().flatten().map(|field| field.value));
    for (fields, entry) in references.into_iter().zip(&mut list.entries) {
        for (written, ids) in fields.iter().flat_map(|field| requirements.named_in(field.value, separator)) {
            list.links.add(ids.len())?;
            entry.read.serves.extend(ids.into_iter().map(|id| Mention::new(id, list.document.span(written))));
        }
    }
    read_waves(&mut list, source, &mut reading.flaws)?;
    // Some specs give their requirements ids of their own.
    let is_traced = list.entries.iter().any(|entry| !entry.read.serves.is_empty());
    let declared =
        definitions.filter(|_| !is_traced).map(|document| declared_ids::read(&mut list, document)).transpose()?;
    reading.criteria = declared.filter(|criteria| !criteria.is_empty()).unwrap_or(requirements.criteria);
    list.finish(reading)
}

/// In a language that is not known, the reference line is the label that most tasks put over ids.
fn usual_unknown_label<'a>(list: &TaskList<'a>) -> Option<&'a str> {
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    for field in list.entries.iter().flat_map(|entry| &entry.fields) {
        match field.kind {
            FieldKind::Requirements => return None,
            FieldKind::UnknownIds => *uses.entry(field.label).or_default() += 1,
            _ => {}
        }
    }
    uses.into_iter().max_by_key(|(_, uses)| *uses).map(|(label, _)| label)
}

/// A fenced `{"waves": [{"tasks": [...]}]}` orders tasks: each waits for the required ones of the wave before.
fn read_waves(list: &mut TaskList, source: &Source, flaws: &mut Vec<Flaw>) -> Result<(), PlanError> {
    let mut blocks = list.document.fences.iter().filter_map(|range| source.text.get(range.clone()));
    let Some((block, waves)) = blocks.find_map(|block| Some((block, waves(block)?))) else { return Ok(()) };
    let positions: BTreeMap<String, usize> =
        list.entries.iter().enumerate().rev().map(|(at, entry)| (entry.read.step.id.to_string(), at)).collect();
    let quoted: BTreeMap<&str, &str> = block.split('"').map(|text| (text, text)).collect();
    let span = |id: &str| Span::of(0, &source.text, quoted.get(id).copied().or(block.lines().next()).unwrap_or(block));
    let (mut placed, mut previous) = (BTreeSet::new(), Vec::new());
    for wave in waves {
        let (known, unknown): (Vec<String>, Vec<String>) =
            wave.into_iter().filter(|id| placed.insert(id.clone())).partition(|id| positions.contains_key(id));
        let is_plain_id = |id: &String| {
            Id::parse(id).is_some_and(|parsed| parsed.name() == *id)
                && list.entries.first().is_some_and(|entry| entry.id.is_some())
        };
        flaws.extend(
            unknown
                .into_iter()
                .filter(is_plain_id)
                .map(|id| Flaw { span: span(&id), kind: FlawKind::UnknownInWave { id } }),
        );
        list.links.add(known.len().saturating_mul(previous.len()))?;
        for id in &known {
            let Some(entry) = positions.get(id).and_then(|at| list.entries.get_mut(*at)) else { continue };
            entry.read.after.extend(previous.iter().map(|earlier: &String| Mention::new(earlier, span(earlier))));
        }
        let is_required = |id: &String| {
            positions.get(id).and_then(|at| list.entries.get(*at)).is_some_and(|it| !it.read.step.optional)
        };
        let required: Vec<String> = known.into_iter().filter(is_required).collect();
        if !required.is_empty() {
            previous = required;
        }
    }
    Ok(())
}

fn waves(block: &str) -> Option<Vec<Vec<String>>> {
    let object = block.get(block.find('{')?..=block.rfind('}')?).filter(|object| object.contains("\"waves\""))?;
    let id = |id: &Value| id.as_str().map(String::from).or_else(|| id.as_u64().map(|number| number.to_string()));
    let wave = |wave: &Value| Some(wave.get("tasks").unwrap_or(wave).as_array()?.iter().filter_map(id).collect());
    json::parse(object, "the waves").ok()?.get("waves")?.as_array()?.iter().map(wave).collect()
}
