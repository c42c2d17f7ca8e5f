//! Criteria that are listed under a heading such as `Acceptance Criteria`, and numbered by that list.

use planrail_markdown::{Line, LineKind, inline};

use super::checkbox::Checkbox;
use super::markdown::Document;
use super::outline::Outline;
use super::task_ids::Id;
use crate::reading::ReadCriterion;
use crate::types::Criterion;

pub(crate) const HEADING: &str = "acceptancecriteria";
pub(crate) const CODE: &str = "AC";

/// The criteria under the first heading that opens with these letters. Each id is `code` and a number.
pub(crate) fn read(document: &Document, heading: &str, code: &str) -> Vec<ReadCriterion> {
    let outline = Outline::without_tasks(&document.lines());
    let sections = outline.under(heading).filter_map(|at| outline.sections.get(at)).enumerate();
    let lines: Vec<Line> = sections
        .flat_map(|(position, section)| section.heading.iter().filter(move |_| position > 0).chain(&section.lines))
        .copied()
        .collect();
    let criterion = |line: &Line, number: &str, text: &str| ReadCriterion {
        criterion: Criterion { id: format!("{code}{number}").into(), text: inline::wording(text), check: None },
        span: document.span(line.whole),
    };
    let labelled = outermost(lines.iter().filter(|line| own_id(line, code).is_some()));
    if !labelled.is_empty() {
        let by_label = |line: &Line| own_id(line, code).map(|id| criterion(line, &id.plain_number(), id.title()));
        return labelled.into_iter().filter_map(by_label).collect();
    }
    let numbered = outermost(lines.iter().filter(|line| line.number.is_some()));
    let numbers: Vec<Option<u32>> = numbered.iter().map(|line| line.number?.parse().ok()).collect();
    let counts_up = numbers.is_sorted_by(|earlier, later| earlier < later);
    let items =
        if numbered.is_empty() { outermost(lines.iter().filter(|line| line.kind == LineKind::Item)) } else { numbered };
    let by_place = |(line, place): (&Line, usize)| {
        criterion(line, line.number.filter(|_| counts_up).unwrap_or(&place.to_string()), unboxed(line))
    };
    items.into_iter().zip(1..).map(by_place).collect()
}

fn unboxed<'a>(line: &Line<'a>) -> &'a str {
    Checkbox::split(line.text).map_or(line.text, |(_, text)| text)
}

/// `AC1`, `AC #1`, `#1`, or a heading's `1.`
fn own_id<'a>(line: &Line<'a>, code: &str) -> Option<Id<'a>> {
    let text = unboxed(line);
    let is_bare_label = text.starts_with('#') || line.level().is_some() || line.whole.starts_with("**");
    Id::parse(text).filter(|id| id.prefix.eq_ignore_ascii_case(code) || (id.prefix.is_empty() && is_bare_label))
}

fn outermost<'l, 'a>(lines: impl Iterator<Item = &'l Line<'a>> + Clone) -> Vec<&'l Line<'a>> {
    let depth = |line: &Line| (line.level().is_none(), line.indent);
    let least = lines.clone().map(depth).min();
    lines.filter(|line| Some(depth(line)) == least).collect()
}
