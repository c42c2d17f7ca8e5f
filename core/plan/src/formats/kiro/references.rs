//! Which criteria a Kiro task's reference line names: `1.1-1.4`, `Requirement 3`, `Req 2 AC 1`.

use std::collections::BTreeMap;

use planrail_markdown::inline;

use super::criteria::Requirements;
use crate::read::task_ids::{self, Cited, Id};
use crate::read::{ids, keywords};
use crate::source::Span;

/// Among other words, ids are looked for this far into an item.
const MAX_WORDS: usize = 24;
/// From a requirement's number to the first number of its criteria.
const MAX_LABEL_CHARS: usize = 40;

/// Criteria, and the text that names them.
type Named<'a> = (&'a str, Vec<String>);

/// A criterion, or the two ends of a range of them.
struct Reference<'a> {
    written: &'a str,
    first: String,
    last: Option<String>,
}

impl<'a> From<&Cited<'a>> for Reference<'a> {
    fn from(cited: &Cited<'a>) -> Self {
        let dotted = |id: Id| id.plain_number().replace('-', ".");
        Self { written: cited.first.written, first: dotted(cited.first), last: cited.last.map(dotted) }
    }
}

/// What stands between a requirement's number and a criterion's, throughout one plan.
#[derive(Clone, Copy)]
pub(super) enum Separator {
    Dot,
    Hyphen,
}

impl Separator {
    /// `1-3` is a range, unless no id has a dot and some pair, such as `2-1`, cannot be one.
    pub fn used_in<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut separator = Self::Dot;
        for id in lines.flat_map(task_ids::list_items).filter_map(Id::parse_whole) {
            if id.number.contains('.') && id.prefix.is_empty() {
                return Self::Dot;
            }
            let pair = id.number.split_once('-').filter(|(_, last)| !last.starts_with('0'));
            if pair.and_then(|(first, last)| Some(first.parse::<u32>().ok()? >= last.parse().ok()?)) == Some(true) {
                separator = Self::Hyphen;
            }
        }
        separator
    }

    fn cite(self, item: &str) -> Option<Cited<'_>> {
        match self {
            Self::Dot => task_ids::cite(item),
            Self::Hyphen => task_ids::cite_whole(item),
        }
    }
}

impl Requirements {
    /// Lazily, since a short line of ranges can name very many.
    pub fn named_in<'a>(&self, line: &'a str, separator: Separator) -> impl Iterator<Item = Named<'a>> {
        let offset = move |part: &str| Span::of(0, line, part).start;
        let (mut is_foreign, mut read_to) = (false, 0);
        let references = task_ids::list_items(line).filter(|_| !self.criteria.is_empty()).flat_map(move |item| {
            if offset(item) < read_to {
                return Vec::new();
            }
            let requirement = Id::parse(item).filter(|id| self.is_own(id) || (id.prefix.is_empty() && !is_foreign));
            match requirement.and_then(|id| self.within(&id, line.get(offset(id.rest)..)?)) {
                Some((references, rest)) => {
                    (is_foreign, read_to) = (false, offset(rest));
                    references.into_iter().map(|reference| (reference, true)).collect()
                }
                None => self.in_item(item, separator, &mut is_foreign),
            }
        });
        references.map(|(reference, keeps_unknown)| (reference.written, self.expand(reference, keeps_unknown)))
    }

    fn is_own(&self, id: &Id) -> bool {
        let last_word = id.prefix.rsplit(' ').next().unwrap_or_default();
        let is_named = keywords::REQUIREMENT.occur_in(last_word)
            || keywords::REQUIREMENT_SHORT.include(last_word)
            || inline::letters(id.prefix) == self.prefix;
        is_named && !id.prefix.to_lowercase().starts_with("non")
    }

    /// The criteria that are listed after a requirement's number, as in `Req 2 AC 1, 3-4`, and the rest of the line.
    fn within<'a>(&self, requirement: &Id, after: &'a str) -> Option<(Vec<Reference<'a>>, &'a str)> {
        let mut criterion = labelled_criterion(after).filter(|_| !requirement.number.contains('.'))?;
        let mut references = Vec::new();
        loop {
            let last = self.range_end(requirement, criterion.rest);
            let rest = last.as_ref().map_or(criterion.rest, |(_, rest)| rest);
            let first = full_id(requirement, &criterion);
            references.push(Reference { written: criterion.written, first, last: last.map(|(id, _)| id) });
            let Some(next) = next_criterion(rest) else { return Some((references, rest)) };
            criterion = next;
        }
    }

    /// The `-3` of `AC1-3`, or the `-R2.AC1` of `R1.AC2-R2.AC1`.
    fn range_end<'a>(&self, requirement: &Id, after: &'a str) -> Option<(String, &'a str)> {
        let after_dash = after.trim_start().strip_prefix(ids::DASHES)?.trim_start();
        let other = Id::parse(after_dash).filter(|id| id.prefix.is_empty() || self.is_own(id));
        match other.and_then(|other| Some((other, labelled_criterion(other.rest)?))) {
            Some((other, last)) => Some((full_id(&other, &last), last.rest)),
            None => criterion_alone(after_dash).map(|last| (full_id(requirement, &last), last.rest)),
        }
    }

    /// What one item names, and whether an id that is not defined is kept. It is only where it stands alone,
    /// since `WCAG 2.1` or the `1.2` of `NFR 1.1, 1.2` is something else.
    fn in_item<'a>(&self, item: &'a str, separator: Separator, is_foreign: &mut bool) -> Vec<(Reference<'a>, bool)> {
        let is_other_code = |prefix: &str| {
            prefix.len() > 1 && prefix != "AC" && prefix.chars().all(|c| c.is_ascii_uppercase() || c == '-')
        };
        match separator.cite(item) {
            Some(cited) if cited.first.prefix.is_empty() || self.is_own(&cited.first) => {
                *is_foreign &= cited.first.prefix.is_empty();
                let rest = cited.last.unwrap_or(cited.first).rest;
                let is_whole = matches!(rest, ".x" | ".X" | ".*" | ".");
                if cited.is_clean || is_whole {
                    return vec![(Reference::from(&cited), !*is_foreign)];
                }
            }
            Some(cited) if is_other_code(cited.first.prefix) || cited.is_clean => *is_foreign = true,
            _ => {}
        }
        let words = || item.split([' ', ':', '：']).take(MAX_WORDS);
        let cited = std::iter::once("")
            .chain(words())
            .zip(words())
            .filter(|(before, _)| !is_other_code(before) || keywords::REQUIREMENT_SHORT.include(before));
        let cited = cited.filter_map(|(before, word)| Some((before, separator.cite(word)?)));
        let is_meant = |(before, cited): &(&str, Cited)| {
            let id = &cited.first;
            (self.is_own(id) || !is_other_code(id.prefix)) && (id.has_parts() || keywords::REQUIREMENT.occur_in(before))
        };
        cited.filter(is_meant).map(|(_, cited)| (Reference::from(&cited), false)).collect()
    }

    fn expand(&self, Reference { first, last, .. }: Reference, keeps_unknown: bool) -> Vec<String> {
        let named = match last {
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
        Some(criteria.iter().map(|read| read.criterion.id.to_string()).collect())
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
        let is_defined = !in_order.is_empty() || is_unnumbered || self.defects.contains(id);
        is_defined.then(|| in_order.into_values().cloned().collect())
    }
}

fn full_id(requirement: &Id, criterion: &Id) -> String {
    let own = criterion.plain_number();
    if own.contains('.') { own } else { format!("{}.{own}", requirement.plain_number()) }
}

/// The number after `AC` or `criteria`. In `R1, AC7` the two are more likely from separate lists.
fn labelled_criterion(text: &str) -> Option<Id<'_>> {
    let (label, from_number) =
        text.split_at_checked(inline::start_of(text, MAX_LABEL_CHARS).find(|c: char| c.is_ascii_digit())?)?;
    let name = label.trim_end_matches([' ', ':', '：', '#', '.', '-', '*']);
    let last_word = name.rsplit(|c: char| !c.is_alphabetic()).next()?;
    let is_short = matches!(last_word, "AC" | "ACs" | "ac") && !label.contains([',', '、']);
    let is_label = (is_short || keywords::ACCEPTANCE.occur_in(last_word)) && !label.contains([';', ')', '）']);
    Id::parse(from_number).filter(|_| is_label)
}

/// The next in a list of criteria, after any remark on the last.
fn next_criterion(after: &str) -> Option<Id<'_>> {
    let after = after.trim_start();
    let remark = after.strip_prefix(['(', '（']).and_then(|remark| remark.split_once([')', '）']));
    let after = remark.map_or(after, |(_, after)| after);
    let unjoined = after.trim_start_matches([',', '，', '、', '&', '+', '/', ' ']);
    let next = unjoined.strip_prefix("and ").unwrap_or(unjoined);
    criterion_alone(next).filter(|_| next.len() < after.len())
}

/// `AC 2`, or a number that is neither the next requirement nor the start of a remark.
fn criterion_alone(text: &str) -> Option<Id<'_>> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return labelled_criterion(text).filter(|_| text.starts_with(char::is_alphabetic));
    }
    let id = Id::parse(text)?;
    let after = id.rest.trim_start();
    let is_finished = after.starts_with("and ") || !after.starts_with(|c: char| c.is_alphanumeric() || c == '%');
    (is_finished && labelled_criterion(id.rest).is_none()).then_some(id)
}
