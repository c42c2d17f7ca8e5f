//! Free-form plans have no template, so only what a plan itself declares is read: its ids, and its labels.

use std::collections::{BTreeMap, BTreeSet};

use super::fields::FieldKind;
use super::markdown::{Document, Line, LineKind};
use super::task_ids::{self, Cited, Id};
use super::task_list::TaskList;
use super::{PlanError, ids, inline, kiro, path_words, words};
use crate::plan::reading::{Mention, ReadCriterion, Reading};
use crate::plan::{Criterion, NonGoal};

pub(super) fn read(mut list: TaskList, reading: &mut Reading) -> Result<(), PlanError> {
    let document = list.document;
    let fields = list.fields(|field| field.kind == FieldKind::Requirements)?;
    let mut citations: Vec<Vec<Cited>> = Vec::new();
    for fields in &fields {
        reading.claims_all |= fields.iter().any(|field| kiro::claims_all(field.value));
        let cited = fields.iter().flat_map(|field| task_ids::list_items(field.value)).filter_map(task_ids::cite);
        citations.push(cited.filter(|cited| cited.first.is_coded()).collect());
        list.links.add(citations.last().map_or(0, Vec::len))?;
    }
    // Steps cite decisions and examples too. The criteria are the kind of id that they cite most.
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    citations.iter().flatten().for_each(|cited| *uses.entry(cited.first.prefix).or_default() += 1);
    if let Some((prefix, _)) =
        uses.into_iter().max_by_key(|(prefix, uses)| (words::REQUIREMENT_SHORT.include(prefix), *uses))
    {
        reading.criteria = criteria(&list, prefix);
        let defined: BTreeSet<&str> = reading.criteria.iter().map(|read| read.criterion.id.as_str()).collect();
        for (cited, entry) in citations.iter().zip(&mut list.entries).filter(|_| !defined.is_empty()) {
            for cited in cited.iter().filter(|cited| cited.first.prefix == prefix) {
                let named = names(cited);
                list.links.add(named.len())?;
                let whole = |id: String| match id.trim_end_matches(char::is_lowercase) {
                    whole if !defined.contains(id.as_str()) && defined.contains(whole) => whole.to_owned(),
                    _ => id,
                };
                entry
                    .read
                    .serves
                    .extend(named.into_iter().map(|id| Mention::new(whole(id), document.span(cited.first.written))));
            }
        }
    }
    let sections = list.outline.sections.iter().filter(|section| words::NON_GOAL_HEADING.include(section.title()));
    reading.head.non_goals =
        sections.flat_map(|section| &section.lines).filter(|line| line.kind == LineKind::Item).map(non_goal).collect();
    list.finish(reading)
}

fn names(cited: &Cited) -> Vec<String> {
    let range = cited.last.and_then(|last| ids::range(cited.first.written, last.written));
    range.unwrap_or_else(|| vec![cited.first.written.into()])
}

/// The first line that opens with each id, outside the steps.
fn criteria(list: &TaskList, prefix: &str) -> Vec<ReadCriterion> {
    let document: &Document = list.document;
    let in_steps: BTreeSet<_> =
        list.outline.tasks.iter().flat_map(|task| &task.body).map(|line| document.span(line.whole)).collect();
    let mut seen = BTreeSet::new();
    let mut criteria = Vec::new();
    for line in document.lines().iter().filter(|line| !in_steps.contains(&document.span(line.whole))) {
        let text = line.checkbox().map_or(line.text, |(_, text)| text);
        let Some(cited) = task_ids::cite(text).filter(|cited| cited.first.prefix == prefix) else { continue };
        let end: Id = cited.last.unwrap_or(cited.first);
        if end.is_set_off()
            || end.rest.starts_with(" (")
            || (line.kind != LineKind::Text && cited.last.is_none() && end.rest.starts_with(' '))
        {
            let text = inline::wording(end.title().split(" | ").next().unwrap_or_default());
            let criterion = |id| ReadCriterion {
                criterion: Criterion { id, text: crate::text::clip(&text, 2000), check: None },
                span: document.span(cited.first.written),
            };
            criteria.extend(names(&cited).into_iter().filter(|id| seen.insert(id.clone())).map(criterion));
        }
    }
    criteria
}

/// "No new flags in `cli.ts`" does not put `cli.ts` out of bounds. A path counts only if the item says no more than to leave it alone.
fn non_goal(line: &Line) -> NonGoal {
    const LEAVE_ALONE: &str = "do not dont no never touch touching modify modifying edit editing change changes changing to any anything in \
        under the and or stay stays remain remains as it is they are unchanged untouched will be modified touched must leave alone folder directory";
    let prose = inline::pieces(line.text)
        .filter_map(|piece| if let inline::Piece::Text(text) = piece { Some(text) } else { None });
    let mut words = prose.flat_map(str::split_whitespace).map(inline::letters).filter(|word| !word.is_empty());
    let says_only_that = words.all(|word| LEAVE_ALONE.split_whitespace().any(|known| known == word));
    let mut non_goal = path_words::non_goal(line.text);
    non_goal.paths.retain(|path| says_only_that && path.contains(['/', '.']));
    non_goal
}
