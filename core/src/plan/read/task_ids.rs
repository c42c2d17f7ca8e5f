//! The id that a task or a heading opens with: `2.1`, `T012a`, `TASK-3`, `Step 4`, `タスク1`.

use super::inline::{self, split_while};
use super::words;

const MAX_PREFIX_CHARS: usize = 32;

#[derive(Debug, Clone, Copy)]
pub(super) struct Id<'a> {
    /// The letters or words before the number, if any.
    pub prefix: &'a str,
    /// Digits and dots, with perhaps one letter after them.
    pub number: &'a str,
    /// From the start of the prefix to the end of the number.
    pub written: &'a str,
    pub rest: &'a str,
}

/// Ids of one family name the same thing however they are spelt: `U2` and `Unit 2`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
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

    pub fn family(&self) -> Family {
        let known = [
            (words::TASK, Family::Task),
            (words::UNIT, Family::Unit),
            (words::STEP, Family::Step),
            (words::PHASE, Family::Phase),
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
        self.number.split('.').map(plain).collect::<Vec<_>>().join(".")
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
pub(super) struct Cited<'a> {
    pub first: Id<'a>,
    pub last: Option<Id<'a>>,
    /// Whether no other words follow it.
    pub is_clean: bool,
}

/// The items of a list such as `T001, T003-T005 and T009`, without remarks in round brackets.
pub(super) fn list_items(list: &str) -> impl Iterator<Item = &str> {
    let items =
        inline::outside_brackets(list).flat_map(|text| text.split([',', ';', '，', '、', '；', '&', '+', '/', '・']));
    items.flat_map(|text| text.split(" and ")).map(inline::bare).filter(|item| !item.is_empty())
}

pub(super) fn cite(item: &str) -> Option<Cited<'_>> {
    let first = Id::parse(item)?;
    let after = first.rest.trim_start_matches(|c| inline::is_emphasis(c) || c == '`');
    let far_end = after
        .strip_prefix(super::ids::DASHES)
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
        far_end.and_then(Id::parse).filter(|last| is_end(last) && (is_finished(last) || !first.rest.starts_with(' ')));
    Some(Cited { first, last, is_clean: is_finished(last.as_ref().unwrap_or(&first)) })
}
