//! Lists of ids, as in `C1, C3` and `R1–R4`.

use std::collections::BTreeMap;

use planrail_markdown::inline;

use super::markdown::Document;
use super::{MAX_LINKS, PlanError};
use crate::reading::Mention;

pub(crate) const DASHES: [char; 7] = ['-', '–', '—', '~', '〜', '～', '…'];
/// A wider range is more likely two unrelated numbers.
pub(crate) const MAX_RANGE: u64 = 200;

/// An id's last number, and all that comes before it: `T012` is `T` and `012`.
pub(crate) fn split_number(id: &str) -> Option<(&str, &str)> {
    let prefix = id.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((prefix, id.get(prefix.len()..)?)).filter(|(_, digits)| (1..10).contains(&digits.len()))
}

/// Every id from `first` to `last`, which may leave out the prefix: `T008` to `T010`, or `1.1` to `3`.
pub(crate) fn range(first: &str, last: &str) -> Option<Vec<String>> {
    let ((prefix, from), (last_prefix, to)) = (split_number(first)?, split_number(last)?);
    let (width, from, to): (_, u64, u64) = (from.len(), from.parse().ok()?, to.parse().ok()?);
    let is_range =
        (last_prefix.is_empty() || last_prefix.eq_ignore_ascii_case(prefix)) && from < to && to - from <= MAX_RANGE;
    is_range.then(|| (from..=to).map(|number| format!("{prefix}{number:0width$}")).collect())
}

/// The ids that a plan defines, found whatever their case.
pub(crate) struct KnownIds<'a> {
    ids: Vec<&'a str>,
    by_exact: BTreeMap<&'a str, &'a str>,
    by_lowercase: BTreeMap<String, &'a str>,
}

impl<'a> KnownIds<'a> {
    pub fn new(ids: impl Iterator<Item = &'a str>) -> Self {
        let ids: Vec<&str> = ids.filter(|id| !id.is_empty()).collect();
        let by_lowercase = ids.iter().map(|id| (id.to_lowercase(), *id)).collect();
        Self { by_exact: ids.iter().map(|id| (*id, *id)).collect(), by_lowercase, ids }
    }

    pub fn find(&self, id: &str) -> Option<&'a str> {
        self.by_exact.get(id).or_else(|| self.by_lowercase.get(&id.to_lowercase())).copied()
    }

    /// The ids in a table's cell. One that is not known stays as it is written.
    pub fn in_cell(&self, cell: &str, document: &Document, links: &mut LinkCount) -> Result<Vec<Mention>, PlanError> {
        if inline::says_none(cell) {
            return Ok(Vec::new());
        }
        let stretches = inline::outside_brackets(cell).flat_map(|text| text.split("<br>"));
        let mut mentions = Vec::new();
        for item in stretches.flat_map(|text| text.split([',', ';', '，', '、', '&', '+', '/'])).map(inline::bare) {
            let words = if self.expand(item).is_some() {
                vec![item]
            } else {
                item.split_whitespace().map(inline::bare).collect()
            };
            for word in words.into_iter().filter(|word| !matches!(*word, "" | "and")) {
                let ids = self.expand(word).unwrap_or_else(|| vec![word.trim_end_matches('.').into()]);
                links.add(ids.len())?;
                mentions.extend(ids.into_iter().map(|id| Mention::new(id, document.span(word))));
            }
        }
        Ok(mentions)
    }

    fn expand(&self, text: &str) -> Option<Vec<String>> {
        if let Some(id) = self.find(text).or_else(|| self.find(text.trim_end_matches('.'))) {
            return Some(vec![id.into()]);
        }
        if text.eq_ignore_ascii_case("all") {
            return Some(self.ids.iter().map(|id| (*id).into()).collect());
        }
        let (first, last) =
            text.split_once("..").or_else(|| text.split_once(" to ")).or_else(|| text.split_once(DASHES))?;
        let ids = range(first.trim(), last.trim()).filter(|_| !first.trim().contains(' '))?;
        Some(ids.into_iter().map(|id| self.find(&id).map_or(id, String::from)).collect())
    }
}

/// How many ids a plan's steps have named so far.
pub(crate) struct LinkCount<'a> {
    name: &'a str,
    count: usize,
}

impl<'a> LinkCount<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, count: 0 }
    }

    pub fn add(&mut self, more: usize) -> Result<(), PlanError> {
        self.count += more;
        if self.count > MAX_LINKS { Err(PlanError::TooManyLinks(self.name.into())) } else { Ok(()) }
    }
}
