//! What a task says it waits for: a `Depends:` line, or `(depends on T012)` in its text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fields::FieldKind;
use super::task_ids::{self, Cited, Family, Id};
use super::task_list::TaskList;
use super::{PlanError, keywords};
use crate::reading::Mention;

/// After these, a bare number is a step.
const PLAIN_PHRASES: [&str; 3] = ["depends on ", "depend on ", "blocked by "];
const LOOSE_PHRASES: [&str; 2] = ["(after ", "(requires "];
const MAX_PHRASES: usize = 4;

pub(super) fn read(list: &mut TaskList) -> Result<(), PlanError> {
    let targets = Targets::new(list);
    let fields = list.fields(|field| field.kind == FieldKind::Depends)?;
    for (own, ((task, entry), fields)) in list.outline.tasks.iter().zip(&mut list.entries).zip(fields).enumerate() {
        let own_family = entry.id.map_or(Family::Bare, |id| id.family());
        let labelled = fields.iter().map(|field| (field.value, keywords::DEPENDS.include(field.label)));
        let texts = std::iter::once(task.text).chain(task.body.iter().map(|line| line.text));
        for (value, is_plain) in labelled.chain(texts.flat_map(phrases)) {
            let may_be_elsewhere = keywords::OTHER_PLAN.occur_in(value);
            for (cited, family) in targets.citations(value, own_family.clone()) {
                // `After: 200` and `(requires 3.11)` may be about anything.
                let is_sure = is_plain || !cited.first.prefix.is_empty();
                let looks_like_step = !cited.first.prefix.is_empty() || cited.first.has_parts();
                let ids = match targets.steps(&cited, &family, own) {
                    Some(ids) if looks_like_step || (cited.is_clean && (is_sure || family != own_family)) => ids,
                    None if is_sure && cited.is_clean && !may_be_elsewhere => targets.undefined(&cited, &family),
                    _ => continue,
                };
                list.links.add(ids.len())?;
                let span = list.document.span(cited.first.written);
                entry.read.after.extend(ids.into_iter().map(|id| Mention::new(id, span)));
            }
        }
    }
    Ok(())
}

/// What follows each phrase, and whether the phrase is a plain one.
/// A sentence that denies it, or is about another task (`T020 depends on T019`), is left out.
fn phrases(text: &str) -> Vec<(&str, bool)> {
    let lower = text.to_ascii_lowercase();
    let found =
        PLAIN_PHRASES.iter().chain(&LOOSE_PHRASES).flat_map(|phrase| lower.match_indices(phrase).take(MAX_PHRASES));
    let about_this_task = found.filter(|(at, phrase)| {
        let before = lower.get(..*at).unwrap_or_default().split_whitespace().next_back().unwrap_or_default();
        let is_other_task = before.ends_with(|c: char| c.is_ascii_digit());
        LOOSE_PHRASES.contains(phrase) || !(is_other_task || keywords::NEGATION.include(before))
    });
    let value = |at: usize| text.get(at..)?.split([')', ']']).next();
    about_this_task
        .filter_map(|(at, phrase)| Some((value(at + phrase.len())?, PLAIN_PHRASES.contains(&phrase))))
        .collect()
}

/// The tasks, by position, that each id stands for: one task, or all of those under a numbered heading.
struct Targets {
    by_id: BTreeMap<(Family, String), Range<usize>>,
    names: Vec<String>,
    /// Whether `Step 1` comes again under each heading, so that a step's number alone names nothing for sure.
    numbers_restart: bool,
    /// Whether every id is like `1-2`, so that one which is not defined is no range either.
    all_have_hyphens: bool,
}

impl Targets {
    fn new(list: &TaskList) -> Self {
        let mut under_heading: BTreeMap<usize, Range<usize>> = BTreeMap::new();
        let (mut by_id, mut numbers_restart) = (BTreeMap::new(), false);
        for (position, (task, entry)) in list.outline.tasks.iter().zip(&list.entries).enumerate() {
            for (section, _) in list.outline.enclosing(task.section) {
                under_heading.entry(section).or_insert(position..position).end = position + 1;
            }
            let (Some(id), name) = (entry.id, entry.read.step.id.as_str()) else { continue };
            numbers_restart |= id.name() != name;
            let number = if id.name() == name { id.plain_number() } else { name.into() };
            by_id.entry((id.family(), number)).or_insert(position..position + 1);
        }
        for (section, tasks) in under_heading {
            if let Some(id) = list.outline.sections.get(section).and_then(|section| section.id()) {
                by_id.entry((id.family(), id.plain_number())).or_insert(tasks);
            }
        }
        let ids = || list.entries.iter().enumerate().filter_map(|(at, entry)| Some((at, entry.id?)));
        // `T1` is over when the last of `T1-A` and `T1-B` is.
        for (at, id) in ids().rev() {
            if let Some((whole, _)) = id.plain_number().rsplit_once('-') {
                by_id.entry((id.family(), whole.into())).or_insert(at..at + 1);
            }
        }
        let all_have_hyphens = ids().all(|(_, id)| id.number.contains('-')) && ids().next().is_some();
        let names = list.entries.iter().map(|entry| entry.read.step.id.to_string()).collect();
        Self { by_id, names, numbers_restart, all_have_hyphens }
    }

    /// The ids that a value opens with, up to where it turns into prose. In `Units 1, 2`, the 2 is a unit too.
    fn citations<'a>(&self, value: &'a str, mut family: Family) -> Vec<(Cited<'a>, Family)> {
        let ends = [". ", " — ", " -- ", "。", "; ", " but "];
        let clause = ends.iter().fold(value, |text, end| text.split(end).next().unwrap_or(text));
        let mut found = Vec::new();
        for item in task_ids::list_items(clause) {
            let Some(whole) = task_ids::cite_whole(item) else { break };
            family = Some(whole.first.family()).filter(|family| *family != Family::Bare).unwrap_or(family);
            let is_one_id = whole.first.number.contains('-')
                && (self.all_have_hyphens || self.find(&whole.first, &family).is_some());
            let cited = task_ids::cite(item).filter(|_| !is_one_id).unwrap_or(whole);
            if !cited.is_clean && keywords::NO_DEPENDENCY.occur_in(cited.first.rest) {
                break;
            }
            found.push((cited, family.clone()));
        }
        found
    }

    /// `Task 2` may be written `2.` in the list, and a bare `2` may be a `Task 2` heading. Phases are not steps.
    fn spellings(family: &Family, id: &Id) -> Vec<Family> {
        match family {
            Family::Phase => Vec::new(),
            Family::Other(_) => vec![family.clone()],
            _ if id.prefix.is_empty() => vec![family.clone(), Family::Task, Family::Unit, Family::Bare],
            _ => vec![family.clone(), Family::Bare],
        }
    }

    fn find(&self, id: &Id, family: &Family) -> Option<&Range<usize>> {
        Self::spellings(family, id).into_iter().find_map(|family| self.by_id.get(&(family, id.plain_number())))
    }

    /// The steps that a citation means, or none if it names something undefined. A heading is over when its last task is.
    fn steps(&self, cited: &Cited, family: &Family, own: usize) -> Option<Vec<String>> {
        let first = self.find(&cited.first, family)?;
        let positions = match &cited.last {
            Some(last) => (first.start..self.find(last, family)?.end).filter(|at| *at != own).collect(),
            None if first.contains(&own) && (first.len() > 1 || !cited.is_clean) => Vec::new(),
            None => vec![first.end.saturating_sub(1)],
        };
        Some(positions.into_iter().filter_map(|at| self.names.get(at).cloned()).collect())
    }

    /// The citation's undefined ids, if they are of a kind that this plan gives its steps.
    fn undefined(&self, cited: &Cited, family: &Family) -> Vec<String> {
        let is_used = |family: Family| {
            self.by_id.range((family.clone(), String::new())..).next().is_some_and(|((found, _), _)| *found == family)
        };
        let is_ambiguous = self.numbers_restart && matches!(family, Family::Step | Family::Bare);
        if is_ambiguous || !Self::spellings(family, &cited.first).into_iter().any(is_used) {
            return Vec::new();
        }
        let ends = [Some(cited.first), cited.last].into_iter().flatten();
        ends.filter(|id| self.find(id, family).is_none()).map(|id| id.name()).collect()
    }
}
