//! Kiro: `tasks.md` cites the criteria of `requirements.md` as `N.M`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::fields::{Field, FieldKind};
use super::kiro_criteria::Requirements;
use super::markdown::Document;
use super::task_ids::{self, Cited, Id};
use super::task_list::TaskList;
use super::{PlanError, declared_ids, ids, inline, words};
use crate::json;
use crate::plan::reading::{Flaw, FlawKind, Mention, Reading};
use crate::plan::source::{Source, Span};

/// Among other words, ids are looked for this far into an item.
const MAX_WORDS: usize = 24;

pub(super) fn read(
    mut list: TaskList,
    definitions: Option<&Document>,
    source: &Source,
    reading: &mut Reading,
) -> Result<(), PlanError> {
    let requirements = definitions.map(Requirements::read).unwrap_or_default();
    let fallback = usual_unknown_label(&list);
    let is_reference = |field: &Field| {
        field.kind == FieldKind::Requirements || (field.kind == FieldKind::UnknownIds && Some(field.label) == fallback)
    };
    for (fields, entry) in list.fields(is_reference)?.into_iter().zip(&mut list.entries) {
        for field in fields {
            let mut is_foreign = false;
            for item in task_ids::list_items(field.value) {
                for (written, ids) in requirements.named_by(item, &mut is_foreign) {
                    list.links.add(ids.len())?;
                    entry.read.serves.extend(ids.into_iter().map(|id| Mention::new(id, list.document.span(written))));
                }
            }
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

impl Requirements {
    /// The criteria that one item of a reference line names. An id that is not defined is kept only where it
    /// stands alone, since `WCAG 2.1` or the `1.2` of `NFR 1.1, 1.2` is something else.
    fn named_by<'a>(&self, item: &'a str, is_foreign: &mut bool) -> Vec<(&'a str, Vec<String>)> {
        if self.criteria.is_empty() {
            return Vec::new();
        }
        let is_own = |id: &Id| {
            let last_word = id.prefix.rsplit(' ').next().unwrap_or_default();
            words::REQUIREMENT.occur_in(last_word)
                || words::REQUIREMENT_SHORT.include(last_word)
                || inline::letters(id.prefix) == self.prefix
        };
        let is_other_code = |prefix: &str| {
            prefix.len() > 1 && prefix != "AC" && prefix.chars().all(|c| c.is_ascii_uppercase() || c == '-')
        };
        match task_ids::cite(item) {
            Some(cited)
                if cited.first.prefix.is_empty()
                    || (is_own(&cited.first) && !cited.first.prefix.to_lowercase().starts_with("non")) =>
            {
                *is_foreign &= cited.first.prefix.is_empty();
                let rest = cited.last.unwrap_or(cited.first).rest;
                let is_whole = matches!(rest, ".x" | ".X" | ".*" | ".");
                if cited.is_clean || is_whole {
                    return vec![(cited.first.written, self.expand(&cited, !*is_foreign))];
                }
            }
            Some(cited) if is_other_code(cited.first.prefix) || cited.is_clean => *is_foreign = true,
            _ => {}
        }
        let words = || item.split([' ', ':', '：']).take(MAX_WORDS);
        let cited = std::iter::once("")
            .chain(words())
            .zip(words())
            .filter(|(before, _)| !is_other_code(before) || words::REQUIREMENT_SHORT.include(before));
        let cited = cited.filter_map(|(before, word)| Some((before, task_ids::cite(word)?)));
        let is_meant = |(before, cited): &(&str, Cited)| {
            let id = &cited.first;
            (is_own(id) || !is_other_code(id.prefix))
                && (id.number.contains('.') || words::REQUIREMENT.occur_in(before))
        };
        cited.filter(is_meant).map(|(_, cited)| (cited.first.written, self.expand(&cited, false))).collect()
    }

    fn expand(&self, cited: &Cited, keeps_unknown: bool) -> Vec<String> {
        let first = cited.first.plain_number();
        let named = match cited.last.map(|last| last.plain_number()) {
            None => vec![first],
            Some(last) => {
                ids::range(&first, &last).or_else(|| self.between(&first, &last)).unwrap_or_else(|| vec![first, last])
            }
        };
        named
            .into_iter()
            .flat_map(|id| self.under(&id).unwrap_or_else(|| Vec::from_iter(keeps_unknown.then_some(id))))
            .collect()
    }

    /// A range across requirements, as in `1.4-2.2`.
    fn between(&self, first: &str, last: &str) -> Option<Vec<String>> {
        let criteria = self.criteria.get(*self.positions.get(first)?..=*self.positions.get(last)?)?;
        Some(criteria.iter().map(|read| read.criterion.id.clone()).collect())
    }

    /// The criterion of this id, all of those under it, or the one that it is a part of. None if it is not defined.
    fn under(&self, id: &str) -> Option<Vec<String>> {
        let whole = id.trim_end_matches(char::is_alphabetic);
        let holder = whole.rsplit_once('.').map(|(holder, _)| holder);
        if let Some(found) =
            [Some(id), Some(whole), holder].into_iter().flatten().find(|id| self.positions.contains_key(*id))
        {
            return Some(vec![found.into()]);
        }
        let start = format!("{id}.");
        let below = self.positions.range(start.clone()..).take_while(|(id, _)| id.starts_with(&start));
        let in_order: BTreeMap<usize, &String> = below.map(|(id, position)| (*position, id)).collect();
        // A requirement whose criteria have no numbers may have this one for all that can be told.
        let is_unnumbered = [Some(id), holder].into_iter().flatten().any(|id| self.unnumbered.contains(id));
        (!in_order.is_empty() || is_unnumbered).then(|| in_order.into_values().cloned().collect())
    }
}

/// A fenced `{"waves": [{"tasks": [...]}]}` orders tasks: each waits for the required ones of the wave before.
fn read_waves(list: &mut TaskList, source: &Source, flaws: &mut Vec<Flaw>) -> Result<(), PlanError> {
    let mut blocks = list.document.fences.iter().filter_map(|range| source.text.get(range.clone()));
    let Some((block, waves)) = blocks.find_map(|block| Some((block, waves(block)?))) else { return Ok(()) };
    let positions: BTreeMap<String, usize> =
        list.entries.iter().enumerate().rev().map(|(at, entry)| (entry.read.step.id.clone(), at)).collect();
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
