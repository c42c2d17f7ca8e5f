//! `${name}`, and the operators that may follow the name.

use std::ops::Range;

use planrail_base::paths::Wildcard;

use super::expand::split_name;
use super::state::ARGUMENTS;
use super::{MAX_TEXT, Shell, is_exact, is_known, unknown};
use crate::files::SOME_NAME;

/// Longest first.
const OPERATORS: [&str; 20] =
    [":-", ":=", ":+", ":?", "##", "%%", "//", "/#", "/%", "^^", ",,", "-", "=", "+", "?", "#", "%", "/", ":", ""];

/// What a parameter stands for.
pub(super) enum Parameter<'t> {
    Single(String),
    List(Vec<String>),
    /// The word after `:-` or `:+`, which is expanded in the parameter's place.
    Operand(&'t str),
}

impl Shell<'_, '_> {
    /// The words that a name, with its index if it has one, stands for.
    fn lookup(&mut self, name: &str, index: Option<&str>) -> Vec<String> {
        let (name, index) = match (name, name.parse::<usize>()) {
            ("@" | "*", _) => (ARGUMENTS, name.to_owned()),
            ("#", _) => return vec![self.count(ARGUMENTS)],
            (_, Ok(position @ 1..)) => (ARGUMENTS, (position - 1).to_string()),
            _ => (name, index.unwrap_or("0").into()),
        };
        let values = self.paid_values(name);
        if matches!(index.as_str(), "@" | "*") {
            return values;
        }
        match self.place(&index, &values) {
            Some(place) => values.into_iter().skip(place).take(1).collect(),
            None => vec![unknown()],
        }
    }

    /// A variable's items, with the work of copying them counted, since little of them may be used.
    pub(super) fn paid_values(&mut self, name: &str) -> Vec<String> {
        let values = self.values(name);
        self.spend(values.iter().map(|value| 8 + value.len() / 16).sum());
        values
    }

    /// The number that an index or an offset is, or that the variable which it names holds.
    fn number(&mut self, raw: &str) -> Option<isize> {
        let text = if raw.contains(['$', '`', '"', '\'']) { self.expand_one(raw) } else { raw.into() };
        let text = text.trim();
        let held = self.state.variables.get(text).and_then(|values| values.first());
        // A leading zero means octal.
        let digits = held.filter(|_| text.starts_with(char::is_alphabetic)).map_or(text, String::as_str);
        digits.parse().ok().filter(|number: &isize| number.to_string() == digits)
    }

    /// Which of the items an index means. One unknown item may stand for many, so none may be counted over.
    pub(super) fn place(&mut self, index: &str, items: &[String]) -> Option<usize> {
        let number = self.number(index)?;
        let counted = if number < 0 { items.len() } else { number.unsigned_abs() };
        items.iter().take(counted).all(|item| is_known(item)).then(|| from_either_end(number, items.len()))?
    }

    /// The part of so many items or characters that `offset` or `offset:length` takes.
    fn slice(&mut self, operand: &str, count: usize) -> Option<Range<usize>> {
        let (offset, length) =
            operand.split_once(':').map_or((operand, None), |(offset, length)| (offset, Some(length)));
        let start = from_either_end(self.number(offset)?, count)?.min(count);
        let end = match length.map_or(Some(isize::MAX), |length| self.number(length))? {
            length @ ..0 => from_either_end(length, count)?,
            length => start.saturating_add(length.unsigned_abs()).min(count),
        };
        Some(start..end)
    }

    fn sublist(&mut self, name: &str, items: Vec<String>, operand: &str) -> Option<Vec<String>> {
        let is_countable = items.iter().all(|item| is_known(item));
        // The arguments are counted from `$0`.
        let items: Vec<String> = matches!(name, "@" | "*").then(unknown).into_iter().chain(items).collect();
        Some(items.get(self.slice(operand, items.len()).filter(|_| is_countable)?)?.to_vec())
    }

    fn substring(&mut self, value: &str, operand: &str) -> Option<String> {
        let part = self.slice(operand, value.chars().count()).filter(|_| is_exact(value))?;
        Some(value.chars().take(part.end).skip(part.start).collect())
    }

    fn count(&self, name: &str) -> String {
        let values = self.values(name);
        if values.iter().all(|value| is_known(value)) { values.len().to_string() } else { SOME_NAME.into() }
    }

    /// `text` is what stands between the braces.
    pub(super) fn parameter<'t>(&mut self, text: &'t str) -> Parameter<'t> {
        if let Some(measured) = text.strip_prefix('#').filter(|name| !name.is_empty()) {
            return Parameter::Single(measured.strip_suffix("[@]").map_or(SOME_NAME.into(), |name| self.count(name)));
        }
        let (name, rest) = split_name(text, true);
        let indexed = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let rest = indexed.map_or(rest, |(_, rest)| rest);
        let index = indexed.map(|(index, _)| index);
        let values = self.lookup(name, index);
        let selector = index.unwrap_or(name);
        let split = OPERATORS.iter().find_map(|operator| Some((*operator, rest.strip_prefix(operator)?)));
        let values = match split.unwrap_or_default() {
            ("", "") | ("?" | ":?", _) => values,
            (":-" | ":=" | ":+" | "-" | "=" | "+", operand) if values.concat() == unknown() => {
                self.expand_one(operand);
                values
            }
            (operator @ (":-" | ":=" | ":+" | "-" | "=" | "+"), _) if !takes_operand(&values, operator) => values,
            (":-" | ":+" | "-" | "+", operand) => return Parameter::Operand(operand),
            (":=" | "=", operand) => {
                let value = self.expand_one(operand);
                self.state.set(name, value.clone());
                vec![value]
            }
            (operator @ ("#" | "##" | "%" | "%%"), operand) => {
                let pattern = self.expand_pattern(operand);
                values.iter().map(|value| self.trim(value, &pattern, operator).unwrap_or_else(unknown)).collect()
            }
            (operator @ ("/" | "//" | "/#" | "/%"), operand) => {
                let (pattern, replacement) = split_replacement(operand);
                let (pattern, replacement) = (self.expand_pattern(pattern), self.expand_one(replacement));
                let mut replace = |value| self.replace(value, &pattern, &replacement, operator).unwrap_or_else(unknown);
                values.iter().map(|value| replace(value)).collect()
            }
            ("^^", "") => values.iter().map(|value| value.to_uppercase()).collect(),
            (",,", "") => values.iter().map(|value| value.to_lowercase()).collect(),
            (":", operand) if matches!(selector, "@" | "*") => {
                self.sublist(name, values, operand).unwrap_or_else(|| vec![unknown()])
            }
            (":", operand) => vec![self.substring(&values.concat(), operand).unwrap_or_else(unknown)],
            (_, operand) => {
                self.expand_one(operand);
                vec![unknown()]
            }
        };
        match selector {
            "@" => Parameter::List(values),
            "*" => Parameter::Single(values.join(&self.separators().chars().take(1).collect::<String>())),
            _ => Parameter::Single(values.concat()),
        }
    }

    fn trim(&mut self, value: &str, pattern: &str, operator: &str) -> Option<String> {
        self.spend(value.len().saturating_mul(value.len() + pattern.len()) / 16)?;
        let wildcard = (is_known(value) && is_exact(pattern)).then(|| Wildcard::new(pattern))?;
        let mut cuts = (0..=value.len()).filter_map(|at| value.split_at_checked(at));
        let from_start = operator.starts_with('#');
        let kept = |(head, tail)| {
            let (removed, kept): (&str, &str) = if from_start { (head, tail) } else { (tail, head) };
            wildcard.matches(removed).then_some(kept)
        };
        let found = if matches!(operator, "#" | "%%") { cuts.find_map(kept) } else { cuts.rev().find_map(kept) };
        Some(found.unwrap_or(value).into())
    }

    fn replace(&mut self, value: &str, pattern: &str, replacement: &str, operator: &str) -> Option<String> {
        let wildcard = (is_known(value) && is_exact(pattern)).then(|| Wildcard::new(pattern))?;
        (value.len().saturating_mul(replacement.len()) <= MAX_TEXT).then_some(())?;
        match (operator, wildcard.literal()) {
            ("/#" | "/%", _) => {
                let kept = self.trim(value, pattern, if operator == "/#" { "##" } else { "%%" })?;
                let added = if kept == value && !pattern.is_empty() { "" } else { replacement };
                Some(if operator == "/#" { format!("{added}{kept}") } else { kept + added })
            }
            (_, Some(text)) if text.is_empty() => Some(value.into()),
            ("//", text) => Some(value.replace(&text?, replacement)),
            (_, text) => Some(value.replacen(&text?, replacement, 1)),
        }
    }
}

/// A negative number counts back from the end.
fn from_either_end(number: isize, count: usize) -> Option<usize> {
    if number < 0 { count.checked_add_signed(number) } else { Some(number.unsigned_abs()) }
}

fn takes_operand(values: &[String], operator: &str) -> bool {
    let is_missing = values.is_empty() || (operator.starts_with(':') && values.iter().all(String::is_empty));
    is_missing != operator.ends_with('+')
}

/// Splits at the first slash that is not escaped.
fn split_replacement(operand: &str) -> (&str, &str) {
    let mut slashes =
        operand.match_indices('/').filter_map(|(at, _)| Some((operand.get(..at)?, operand.get(at + 1..)?)));
    slashes.find(|(before, _)| !before.ends_with('\\')).unwrap_or((operand, ""))
}
