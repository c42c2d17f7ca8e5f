//! The id that a task or a heading opens with: `2.1`, `T012a`, `1-2`, `TASK-3`, `Step 4`, `タスク1`.

use planrail_markdown::inline::{self, split_while};

use super::ids::DASHES;
use super::keywords;

pub(crate) const PART_MARKS: [char; 2] = ['.', '-'];
const MAX_PREFIX_CHARS: usize = 32;
const MAX_PARTS: usize = 6;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Id<'a> {
    /// The letters or words before the number, if any.
    pub prefix: &'a str,
    /// Digits and dots, with perhaps one letter after them. In a whole id, also the parts after hyphens.
    pub number: &'a str,
    /// From the start of the prefix to the end of the number.
    pub written: &'a str,
    pub rest: &'a str,
}

/// Ids of one family name the same thing however they are spelt: `U2` and `Unit 2`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Task,
    Unit,
    Step,
    Phase,
    Other(String),
    Bare,
}

impl Family {
    pub fn is_known(&self) -> bool {
        *self <= Self::Phase
    }
}

impl<'a> Id<'a> {
    /// Emphasis and pictures before the id are passed over.
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim_start_matches(|c: char| {
            !c.is_alphanumeric() && !matches!(c, '(' | '"' | '<' | '>' | '$' | '/' | '.')
        });
        let in_prefix = |c: char| c.is_alphabetic() || matches!(c, ' ' | '-' | '#' | '_');
        let (at, _) = text.char_indices().take(MAX_PREFIX_CHARS).find(|(_, c)| !in_prefix(*c))?;
        let (prefix, from_number) = text.split_at_checked(at)?;
        let digits =
            split_while(from_number, |c| c.is_ascii_digit() || c == '.').0.split("..").next()?.trim_end_matches('.');
        if !digits.starts_with(|c: char| c.is_ascii_digit()) || digits.len() > MAX_PREFIX_CHARS {
            return None;
        }
        let suffix = split_while(from_number.get(digits.len()..)?, |c| c.is_ascii_alphanumeric()).0;
        if !matches!(suffix.as_bytes(), [] | [b'a'..=b'h' | b'A'..=b'H']) {
            return None;
        }
        let (written, rest) = text.split_at_checked(at + digits.len() + suffix.len())?;
        Some(Self { prefix: prefix.trim_end_matches([' ', '-', '#', '_']), number: written.get(at..)?, written, rest })
    }

    /// With the parts that hyphens add, as in `1-2` or `T001-A`. In a list, the same text may be a range.
    pub fn parse_whole(text: &'a str) -> Option<Self> {
        let id = Self::parse(text)?;
        let is_year = id.prefix.is_empty() && id.number.len() == 4;
        let parts = std::iter::successors(Some(id.rest), |rest| id.after_part(rest).filter(|_| !is_year));
        let rest = parts.take(MAX_PARTS).last()?;
        let through_parts = text.get(..text.len() - rest.len())?;
        let widened = |part: &str| through_parts.get(text.len() - id.rest.len() - part.len()..);
        Some(Self { number: widened(id.number)?, written: widened(id.written)?, rest, ..id })
    }

    /// What follows a `-2`, `-2a`, `-B1`, or the `.4` of `2b.4`. The id's own letter would open the end of a range: `T1-T3`.
    fn after_part(&self, text: &'a str) -> Option<&'a str> {
        let dotted = text.strip_prefix('.').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let (part, rest) = split_while(text.strip_prefix('-').or(dotted)?, |c| c.is_ascii_alphanumeric());
        let letters = part.trim_matches(|c: char| c.is_ascii_digit());
        let is_range_end = !letters.is_empty() && letters.eq_ignore_ascii_case(self.prefix);
        ((1..=4).contains(&part.len()) && letters.len() <= 1 && !is_range_end).then_some(rest)
    }

    /// Whether it has a dot or a hyphen in its number, and so says whose part it is.
    pub fn has_parts(&self) -> bool {
        self.number.contains(PART_MARKS)
    }

    /// Whether it is an id beyond doubt, with no look at the tasks around it.
    pub fn is_evident(&self) -> bool {
        match self.family() {
            Family::Bare => self.is_set_off() || self.number.contains('.'),
            family => family.is_known(),
        }
    }

    pub fn family(&self) -> Family {
        let known = [
            (keywords::TASK, Family::Task),
            (keywords::UNIT, Family::Unit),
            (keywords::STEP, Family::Step),
            (keywords::PHASE, Family::Phase),
        ];
        if self.prefix.is_empty() {
            return Family::Bare;
        }
        let family = known.into_iter().find(|(words, _)| words.include(self.prefix));
        family.map_or_else(|| Family::Other(inline::letters(self.prefix)), |(_, family)| family)
    }

    /// Whether the prefix is a code that belongs to the id, as in `T-001`, and not a word, as in `Task 1`.
    pub fn is_coded(&self) -> bool {
        let is_code = self.prefix.len() == 1 || self.prefix.chars().all(|c| c.is_ascii_uppercase() || c == '-');
        !self.prefix.is_empty() && !self.written.contains(' ') && is_code
    }

    /// What planrail calls it.
    pub fn name(&self) -> String {
        let code = self.written.strip_suffix(self.number).filter(|_| self.is_coded()).unwrap_or_default();
        code.to_ascii_uppercase() + &self.number.to_ascii_lowercase()
    }

    /// The number without leading zeros, so that `T1` finds `T001`.
    pub fn plain_number(&self) -> String {
        let plain = |part: &'a str| match part.trim_start_matches('0') {
            rest if rest.starts_with(|c: char| c.is_ascii_digit()) => rest.to_lowercase(),
            rest => format!("0{}", rest.to_lowercase()),
        };
        self.number.split_inclusive(PART_MARKS).map(plain).collect()
    }

    /// Whether a mark sets it off from the words after it, as in `3. Title` or `**R1** text`.
    pub fn is_set_off(&self) -> bool {
        let after_space = self.rest.trim_start();
        self.rest.starts_with(['.', ':', '：', ')', '*', ']', '`', '、', '．'])
            || after_space.starts_with(['—', '|', ':'])
            || self.rest.starts_with(" - ")
            || self.rest.starts_with(" –")
    }

    pub fn title(&self) -> &'a str {
        self.rest.trim_start_matches([' ', '\t', '.', ':', '：', ')', ']', '*', '—', '–', '-', '|', '、', '．'])
    }
}

/// An id in a list, or the two ends of a range.
pub(crate) struct Cited<'a> {
    pub first: Id<'a>,
    pub last: Option<Id<'a>>,
    /// Whether no other words follow it.
    pub is_clean: bool,
}

/// The items of a list such as `T001, T003-T005 and T009`, without remarks in round brackets.
pub(crate) fn list_items(list: &str) -> impl Iterator<Item = &str> {
    let items =
        inline::outside_brackets(list).flat_map(|text| text.split([',', ';', '，', '、', '；', '&', '+', '/', '・']));
    items.flat_map(|text| text.split(" and ")).map(inline::bare).filter(|item| !item.is_empty())
}

pub(crate) fn cite(item: &str) -> Option<Cited<'_>> {
    cite_with(item, Id::parse)
}

/// Takes `1-2` for one id.
pub(crate) fn cite_whole(item: &str) -> Option<Cited<'_>> {
    cite_with(item, Id::parse_whole)
}

fn cite_with<'a>(item: &'a str, parse: fn(&'a str) -> Option<Id<'a>>) -> Option<Cited<'a>> {
    let first = parse(item)?;
    let after = first.rest.trim_start_matches(|c| inline::is_emphasis(c) || c == '`');
    let far_end = after
        .strip_prefix(DASHES)
        .or_else(|| ["..", "to ", "through ", "thru "].iter().find_map(|word| after.strip_prefix(word)));
    let is_end = |last: &Id| last.prefix.is_empty() || last.family() == first.family();
    let is_finished = |id: &Id| {
        !inline::outside_brackets(id.rest)
            .next()
            .unwrap_or_default()
            .replace("[P]", "")
            .contains(|c: char| c.is_alphanumeric() || c == '%')
    };
    // In `1.1 - 3 retries` the dash opens a remark.
    let last =
        far_end.and_then(parse).filter(|last| is_end(last) && (is_finished(last) || !first.rest.starts_with(' ')));
    Some(Cited { first, last, is_clean: is_finished(last.as_ref().unwrap_or(&first)) })
}
