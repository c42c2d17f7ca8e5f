//! What a task says it waits for: a `Depends:` line, or `(depends on T012)` in its text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fields::FieldKind;
use super::task_ids::{self, Cited, Family, Id};
use super::task_list::TaskList;
use super::{PlanError, inline};
use crate::plan::reading::Mention;

const PHRASES: [&str; 5] = ["depends on ", "depend on ", "blocked by ", "(after ", "(requires "];
const MAX_PHRASES: usize = 4;

/// The tasks, by position, that each id stands for: one task, or all of those under a numbered heading.
struct Targets {
    by_id: BTreeMap<(Family, String), Range<usize>>,
    names: Vec<String>,
}

pub(super) fn read(list: &mut TaskList) -> Result<(), PlanError> {
    let targets = Targets::new(list);
    for (position, fields) in list.fields(|field| field.kind == FieldKind::Depends)?.into_iter().enumerate() {
        let (Some(task), Some(entry)) = (list.outline.tasks.get(position), list.entries.get_mut(position)) else {
            continue;
        };
        let labelled = fields.iter().map(|field| (field.value, true));
        let texts = std::iter::once(task.text).chain(task.body.iter().map(|line| line.text));
        for (value, is_labelled) in labelled.chain(texts.flat_map(phrases).map(|value| (value, false))) {
            let mut family = entry.id.map(|id| id.family()).filter(|_| is_labelled);
            for cited in task_ids::list_items(first_clause(value)).map_while(task_ids::cite) {
                family = Some(cited.first.family()).filter(|family| *family != Family::Bare).or(family);
                let Some(family) = family.clone().or(is_labelled.then_some(Family::Bare)) else { break };
                let ids = targets.resolve(&cited, &family, position);
                list.links.add(ids.len())?;
                let span = list.document.span(cited.first.written);
                entry.read.after.extend(ids.into_iter().map(|id| Mention::new(id, span)));
            }
        }
    }
    Ok(())
}

/// What follows each phrase, unless the sentence is about another task or denies it.
fn phrases(text: &str) -> Vec<&str> {
    let lower = text.to_ascii_lowercase();
    let found = PHRASES.iter().flat_map(|phrase| lower.match_indices(phrase).take(MAX_PHRASES));
    let about_this_task = found.filter(|(at, phrase)| {
        let before = lower.get(..*at).unwrap_or_default().trim_end();
        phrase.starts_with('(')
            || !before.ends_with(char::is_alphanumeric)
            || before.ends_with("this")
            || before.rsplit(' ').next().is_some_and(|word| word.contains('/'))
    });
    about_this_task.filter_map(|(at, phrase)| text.get(at + phrase.len()..)?.split([')', ']']).next()).collect()
}

fn first_clause(value: &str) -> &str {
    [". ", " — ", " -- ", "。", "; ", " but "].iter().fold(value, |text, end| text.split(end).next().unwrap_or(text))
}

impl Targets {
    fn new(list: &TaskList) -> Self {
        let mut under_heading: BTreeMap<usize, Range<usize>> = BTreeMap::new();
        let mut by_id = BTreeMap::new();
        for (position, (task, entry)) in list.outline.tasks.iter().zip(&list.entries).enumerate() {
            for (section, _) in list.outline.enclosing(task.section) {
                under_heading.entry(section).or_insert(position..position).end = position + 1;
            }
            // A step whose number starts again under each heading can only be named in full.
            let name = &entry.read.step.id;
            let key =
                entry.id.map(|id| (id.family(), if id.name() == name { id.plain_number() } else { name.clone() }));
            if let Some(key) = key {
                by_id.entry(key).or_insert(position..position + 1);
            }
        }
        for (section, tasks) in under_heading {
            if let Some(id) = list.outline.sections.get(section).and_then(|section| section.id()) {
                by_id.entry((id.family(), id.plain_number())).or_insert(tasks);
            }
        }
        Self { by_id, names: list.entries.iter().map(|entry| entry.read.step.id.clone()).collect() }
    }

    fn has_family(&self, family: &Family) -> bool {
        self.by_id.range((family.clone(), String::new())..).next().is_some_and(|((found, _), _)| found == family)
    }

    fn find(&self, id: &Id, family: &Family) -> Option<&Range<usize>> {
        self.by_id.get(&(family.clone(), id.plain_number()))
    }

    /// The names of the steps that a citation means. An id that nothing defines is kept only if it is surely meant as a step's.
    fn resolve(&self, cited: &Cited, family: &Family, own: usize) -> Vec<String> {
        // `Task 2` may be written `2.` in the list, and `2` may be a `Task 2` heading.
        let families = match family {
            Family::Phase => return Vec::new(),
            Family::Other(_) => vec![family.clone()],
            Family::Bare => vec![Family::Bare, Family::Task, Family::Unit],
            _ if cited.first.prefix.is_empty() => vec![family.clone(), Family::Task, Family::Bare],
            _ => vec![family.clone(), Family::Bare],
        };
        let find = |id: &Id| families.iter().find_map(|family| self.find(id, family));
        let name = |position: usize| self.names.get(position).cloned();
        let ends = [Some(cited.first), cited.last].into_iter().flatten();
        match (find(&cited.first), cited.last.as_ref().map(find)) {
            (Some(first), Some(Some(last))) => {
                (first.start..last.end).filter(|at| *at != own).filter_map(name).collect()
            }
            (Some(tasks), None) if tasks.contains(&own) && (tasks.len() > 1 || !cited.is_clean) => Vec::new(),
            (Some(tasks), None) => name(tasks.end.saturating_sub(1)).into_iter().collect(),
            _ if cited.is_clean && *family != Family::Step && families.iter().any(|family| self.has_family(family)) => {
                ends.filter(|id| find(id).is_none()).map(|id| id.name().into()).collect()
            }
            _ if cited.is_clean
                && self.has_family(family)
                && self.names.iter().take(1).all(|name| !name.contains('.')) =>
            {
                ends.filter(|id| find(id).is_none()).map(|id| inline::bare(id.name()).into()).collect()
            }
            _ => Vec::new(),
        }
    }
}
