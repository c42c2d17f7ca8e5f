//! Kiro's `requirements.md`: item M under requirement N is criterion `N.M`, which the file never spells out.

use std::collections::{BTreeMap, BTreeSet};

use planrail_markdown::{Line, LineKind, inline};

use crate::read::checkbox::Checkbox;
use crate::read::keywords;
use crate::read::markdown::Document;
use crate::read::task_ids::Id;
use crate::reading::ReadCriterion;
use crate::source::Span;
use crate::types::Criterion;

#[derive(Default)]
pub(super) struct Requirements {
    pub criteria: Vec<ReadCriterion>,
    pub positions: BTreeMap<String, usize>,
    /// The requirements in which no numbered criterion was found.
    pub unnumbered: BTreeSet<String>,
    /// What a bugfix says is wrong today, with the numbers that hold it. A task may cite it, but it is nothing to meet.
    pub defects: BTreeSet<String>,
    /// The letters before the number in a requirement's heading.
    pub prefix: String,
}

/// A criterion's id, the text that numbers it, and its position among a requirement's lines.
type Numbered<'a> = (String, &'a str, usize);

impl Requirements {
    pub fn read(document: &Document) -> Self {
        let lines = document.lines();
        let mut requirements = Self { prefix: usual_prefix(&lines), ..Self::default() };
        if let Some(defects) = defects(&lines) {
            let wanted = spelt_out(&lines, None).into_iter().filter(|(id, ..)| !defects.contains(id)).collect();
            requirements.add_all(wanted, &lines, document);
            return Self { defects, ..requirements };
        }
        let numbers = requirement_numbers(&lines, &requirements.prefix, document);
        let number = |line: &Line| numbers.get(&document.span(line.whole)).cloned();
        let mut rest = lines.as_slice();
        while let Some((heading, below)) = rest.split_first() {
            rest = below;
            let Some(own) = number(heading) else { continue };
            let outranks = |level| level <= heading.level().unwrap_or(3);
            let ends = |line: &Line| {
                number(line).is_some()
                    || (line.level().is_some_and(outranks) && !keywords::ACCEPTANCE.occur_in(line.text))
            };
            let (body, after) =
                below.split_at_checked(below.iter().position(ends).unwrap_or(below.len())).unwrap_or_default();
            rest = after;
            let spelt = spelt_out(body, Some(&own));
            let found = if spelt.is_empty() { counted(body, &own) } else { spelt };
            let has_parts = after.first().and_then(number).is_some_and(|next| next.starts_with(&format!("{own}.")));
            if found.is_empty() && own.contains('.') && !has_parts {
                requirements.add(own, heading.text, heading_id(heading).map_or("", |id| id.title()).into(), document);
            } else if found.is_empty() && !has_parts {
                requirements.unnumbered.insert(own);
            } else {
                requirements.add_all(found, body, document);
            }
        }
        if requirements.criteria.is_empty() {
            requirements.add_all(spelt_out(&lines, None), &lines, document);
        }
        requirements
    }

    fn add_all(&mut self, found: Vec<Numbered>, lines: &[Line], document: &Document) {
        for (id, numbering, at) in found {
            let mut own = lines.iter().skip(at);
            let first = own.next().map_or("", |line| criterion_id(line).map_or(line.text, |id| id.title()));
            let wrapped = own
                .take_while(|line| line.kind == LineKind::Text && !line.follows_blank && criterion_id(line).is_none());
            let text = wrapped.fold(first.to_owned(), |text, line| text + " " + line.text);
            self.add(id, numbering, text, document);
        }
    }

    fn add(&mut self, id: String, place: &str, text: String, document: &Document) {
        self.positions.entry(id.clone()).or_insert(self.criteria.len());
        let criterion = Criterion { id: id.into(), text: inline::wording(&text), check: None };
        self.criteria.push(ReadCriterion { criterion, span: document.span(place) });
    }
}

/// None unless the file sets numbered defects against what is expected, as `bugfix.md` does.
fn defects(lines: &[Line]) -> Option<BTreeSet<String>> {
    let (mut defects, mut defects_level, mut has_expected) = (BTreeSet::new(), None, false);
    for line in lines {
        if let Some(level) = line.level() {
            let is_expected = keywords::EXPECTED_BEHAVIOUR.occur_in(line.text);
            let opened = keywords::CURRENT_BEHAVIOUR.occur_in(line.text).then_some(level);
            defects_level = defects_level.filter(|above| *above < level).or(opened).filter(|_| !is_expected);
            has_expected |= is_expected;
        }
        let Some(id) = defects_level.and_then(|_| criterion_id(line)).map(|id| id.plain_number()) else { continue };
        defects.extend(id.rsplit_once('.').into_iter().flat_map(|(holder, _)| [holder.to_owned(), id.clone()]));
    }
    (has_expected && !defects.is_empty()).then_some(defects)
}

/// A requirement's heading may also be a line in bold.
fn heading_id<'a>(line: &Line<'a>) -> Option<Id<'a>> {
    let id = Id::parse(line.text).filter(|id| id.prefix.split(' ').count() <= 3)?;
    let is_bold =
        line.kind == LineKind::Text && line.text.starts_with("**") && keywords::REQUIREMENT.include(id.prefix);
    (line.level().is_some() || (is_bold && !id.number.contains('.'))).then_some(id)
}

/// Each requirement's number, by its heading's place. `Technical Requirement 9` counts if it carries the numbering on.
fn requirement_numbers(lines: &[Line], prefix: &str, document: &Document) -> BTreeMap<Span, String> {
    let headings = lines.iter().filter_map(|line| Some((document.span(line.whole), heading_id(line)?)));
    let (usual, others): (Vec<_>, Vec<_>) = headings.partition(|(_, id)| inline::letters(id.prefix) == prefix);
    let taken: BTreeSet<String> = usual.iter().map(|(_, id)| id.plain_number()).collect();
    let carries_on = |(_, id): &(Span, Id)| {
        keywords::REQUIREMENT.occur_in(id.prefix) && !id.number.contains('.') && !taken.contains(&id.plain_number())
    };
    usual
        .iter()
        .copied()
        .chain(others.into_iter().filter(carries_on))
        .map(|(place, id)| (place, id.plain_number()))
        .collect()
}

/// What requirements are called here: a word that is known, or else whatever most numbered headings start with.
fn usual_prefix(lines: &[Line]) -> String {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for id in lines.iter().filter_map(heading_id) {
        *uses.entry(inline::letters(id.prefix)).or_default() += 1;
    }
    let rank = |(prefix, uses): &(String, usize)| {
        let is_known = keywords::REQUIREMENT.occur_in(prefix) || keywords::REQUIREMENT_SHORT.include(prefix);
        (is_known && !prefix.starts_with("non") && !prefix.starts_with('非'), *uses)
    };
    uses.into_iter().max_by_key(rank).map(|(prefix, _)| prefix).unwrap_or_default()
}

/// `1.2`, `AC 1.2` or `AC-2` at the start of a line.
fn criterion_id<'a>(line: &Line<'a>) -> Option<Id<'a>> {
    let text = Checkbox::split(line.text).map_or(line.text, |(_, text)| text);
    let id = Id::parse(text).filter(|id| id.is_set_off() || id.rest.starts_with([' ', '\t']))?;
    let is_labelled = id.prefix == "AC" || keywords::REQUIREMENT_SHORT.include(id.prefix);
    let is_dotted = id.number.contains('.');
    ((id.prefix.is_empty() && (is_dotted || id.is_set_off())) || (is_labelled && is_dotted) || id.prefix == "AC")
        .then_some(id)
}

/// The criteria that carry their whole id.
fn spelt_out<'a>(lines: &[Line<'a>], requirement: Option<&str>) -> Vec<Numbered<'a>> {
    let numbered = |(at, line): (usize, &Line<'a>)| {
        let id = criterion_id(line)?.plain_number();
        let (holder, _) = id.rsplit_once('.')?;
        requirement.is_none_or(|requirement| requirement == holder).then(|| (id.clone(), line.whole, at))
    };
    lines.iter().enumerate().filter_map(numbered).collect()
}

/// The numbered list under the label for acceptance criteria, or else the first. Notes may have numbers too.
fn counted<'a>(lines: &[Line<'a>], requirement: &str) -> Vec<Numbered<'a>> {
    let number = |line: &Line<'a>| {
        let written =
            line.number.or_else(|| criterion_id(line).filter(|_| line.level().is_none()).map(|id| id.number))?;
        written.parse::<u32>().ok()
    };
    let is_label = |line: &Line<'a>| {
        number(line).is_none()
            && (line.level().is_some() || (line.kind == LineKind::Text && line.indent == 0 && line.follows_blank))
    };
    let is_title = |line: &Line<'a>| {
        number(line).is_none() && line.text.chars().nth(40).is_none() && keywords::ACCEPTANCE.occur_in(line.text)
    };
    let start = lines.iter().position(is_title).unwrap_or_default();
    let mut found: Vec<(u32, &str, usize)> = Vec::new();
    let (mut indent, mut is_interrupted) = (None, false);
    for (at, line) in lines.iter().enumerate().skip(start) {
        match number(line).filter(|_| line.indent <= *indent.get_or_insert(line.indent) + 1) {
            Some(number) if is_interrupted && found.last().is_some_and(|(last, ..)| number <= *last) => break,
            Some(number) => {
                found.push((number, line.whole, at));
                is_interrupted = false;
            }
            None => is_interrupted |= is_label(line),
        }
    }
    // Markdown lets every item be `1.`, and counts them itself.
    let is_lazy = found.iter().all(|(number, ..)| *number == 1);
    found
        .into_iter()
        .zip(1..)
        .map(|((number, whole, at), position)| {
            (format!("{requirement}.{}", if is_lazy { position } else { number }), whole, at)
        })
        .collect()
}
