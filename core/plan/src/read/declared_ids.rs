//! Criteria that a plan lists under ids of its own making, such as `R1` or `REQ-AUTH-02`, for its steps to cite.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::text;
use planrail_markdown::{Line, LineKind, inline};

use super::checkbox::HasCheckbox;
use super::fields::FieldKind;
use super::markdown::Document;
use super::task_ids::{self, Cited, Id};
use super::task_list::TaskList;
use super::{PlanError, ids, keywords};
use crate::reading::{Mention, ReadCriterion};
use crate::types::Criterion;

/// A range gives its text to each of its ids.
const MAX_TEXT_CHARS: usize = 2000;

/// The criteria that `definitions` lists, with the steps tied to them. Empty if no step cites any.
pub(crate) fn read(list: &mut TaskList, definitions: &Document) -> Result<Vec<ReadCriterion>, PlanError> {
    let mut citations: Vec<Vec<Cited>> = Vec::new();
    for fields in list.fields(|field| field.kind == FieldKind::Requirements)? {
        let cited = fields.iter().flat_map(|field| task_ids::list_items(field.value)).filter_map(task_ids::cite);
        citations.push(cited.filter(|cited| cited.first.is_coded()).collect());
    }
    let Some(kind) = usual_kind(&citations) else { return Ok(Vec::new()) };
    let criteria = criteria(list, definitions, &kind)?;
    let defined: BTreeSet<&str> = criteria.iter().map(|read| read.criterion.id.as_str()).collect();
    for (citations, entry) in citations.iter().zip(&mut list.entries).filter(|_| !defined.is_empty()) {
        for cited in citations.iter().filter(|cited| kind_of(&cited.first) == kind) {
            let named = names(cited);
            list.links.add(named.len())?;
            // `R3a` and `R3.1` are parts of `R3`, unless the plan lists them.
            let resolve = |id: &String| {
                let wholes = [id, id.trim_end_matches(char::is_lowercase), id.split('.').next().unwrap_or(id)];
                wholes.into_iter().find(|id| defined.contains(id)).or(cited.is_clean.then_some(id)).map(String::from)
            };
            let span = list.document.span(cited.first.written);
            entry.read.serves.extend(named.iter().filter_map(resolve).map(|id| Mention::new(id, span)));
        }
    }
    Ok(criteria)
}

fn kind_of(id: &Id) -> String {
    id.prefix.split('-').next().unwrap_or_default().to_ascii_uppercase()
}

/// Steps cite decisions and examples too. The criteria are the kind of id that says so, or else the one most cited.
fn usual_kind(citations: &[Vec<Cited>]) -> Option<String> {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for cited in citations.iter().flatten() {
        *uses.entry(kind_of(&cited.first)).or_default() += 1;
    }
    uses.into_iter().max_by_key(|(kind, uses)| (keywords::REQUIREMENT_SHORT.include(kind), *uses)).map(|(kind, _)| kind)
}

fn names(cited: &Cited) -> Vec<String> {
    let range = cited.last.and_then(|last| ids::range(&cited.first.name(), &last.name()));
    range.unwrap_or_else(|| vec![cited.first.name()])
}

/// The first line that opens with each id, outside the steps.
fn criteria(list: &mut TaskList, definitions: &Document, kind: &str) -> Result<Vec<ReadCriterion>, PlanError> {
    let step_lines = list.outline.tasks.iter().flat_map(|task| &task.body);
    let in_steps: BTreeSet<_> = step_lines.map(|line| list.document.span(line.whole)).collect();
    let (mut seen, mut criteria) = (BTreeSet::new(), Vec::new());
    for line in definitions.lines().iter().filter(|line| !in_steps.contains(&definitions.span(line.whole))) {
        let Some((cited, wording)) = definition(line).filter(|(cited, _)| kind_of(&cited.first) == kind) else {
            continue;
        };
        let (ids, span) = (names(&cited), definitions.span(cited.first.written));
        list.links.add(ids.len() * wording.len().min(MAX_TEXT_CHARS).div_ceil(32))?;
        let text = text::clip(&inline::wording(wording), MAX_TEXT_CHARS);
        for id in ids.into_iter().filter(|id| seen.insert(id.clone())) {
            criteria
                .push(ReadCriterion { criterion: Criterion { id: id.into(), text: text.clone(), check: None }, span });
        }
    }
    Ok(criteria)
}

/// `R1. Text`, `**R1** Text` or `| R1 | Text |`, and not `R1–R7 are met`.
fn definition<'a>(line: &Line<'a>) -> Option<(Cited<'a>, &'a str)> {
    let cited =
        task_ids::cite(line.checkbox().map_or(line.text, |(_, text)| text)).filter(|cited| cited.first.is_coded())?;
    let end = cited.last.unwrap_or(cited.first);
    let opens_item = line.kind != LineKind::Text && cited.last.is_none() && end.rest.starts_with(' ');
    let wording = end.title().split(" |").next()?;
    (end.is_set_off() || end.rest.starts_with(" (") || opens_item).then_some((cited, wording))
}
