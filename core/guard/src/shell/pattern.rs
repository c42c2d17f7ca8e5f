//! The patterns that programs read for themselves. A regex is compiled, so only a pass that looks at files uses one.

use planrail_base::paths::PathWildcard;
use regex_lite::{Regex, RegexBuilder};

use super::{Shell, is_exact};

const MAX_PATTERN_BYTES: usize = 1024;
const MAX_COMPILED_BYTES: usize = 256 * 1024;
const WORK_PER_COMPILATION: usize = 32 * 1024;
const MAX_NESTING: u32 = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Fixed,
    Basic,
    Extended,
    /// Also ripgrep's.
    Perl,
}

impl Shell<'_, '_> {
    /// None for a pattern that uses what cannot be followed, such as a back-reference.
    pub(super) fn regex(&mut self, translated: &str, ignore_case: bool) -> Option<Regex> {
        let key = (translated.to_owned(), ignore_case);
        if let Some((_, regex)) = self.last_regex.as_ref().filter(|(last, _)| *last == key) {
            return Some(regex.clone());
        }
        self.look().filter(|()| is_exact(translated) && translated.len() <= MAX_PATTERN_BYTES)?;
        self.spend(WORK_PER_COMPILATION)?;
        let mut builder = RegexBuilder::new(translated);
        builder.multi_line(true).case_insensitive(ignore_case).nest_limit(MAX_NESTING).size_limit(MAX_COMPILED_BYTES);
        let regex = builder.build().ok()?;
        self.last_regex = Some((key, regex.clone()));
        Some(regex)
    }
}

/// The same pattern, as [`Shell::regex`] reads it.
pub(super) fn translate(pattern: &str, dialect: Dialect) -> String {
    let mut translated = String::new();
    let mut rest = pattern.chars();
    while let Some(c) = rest.next() {
        let escaped = if c == '\\' && dialect != Dialect::Fixed { rest.next() } else { None };
        let is_active = match (dialect, escaped.unwrap_or(c)) {
            (Dialect::Fixed, _) => false,
            (Dialect::Basic, '(' | ')' | '{' | '}' | '|' | '+' | '?') => escaped.is_some(),
            _ => escaped.is_none(),
        };
        match escaped.unwrap_or(c) {
            '<' | '>' if escaped.is_some() => translated += "\\b",
            c if escaped.is_some() && c.is_ascii_alphanumeric() => translated.extend(['\\', c]),
            c if !is_active && "\\.+*?()|[]{}^$".contains(c) => translated.extend(['\\', c]),
            c => translated.push(c),
        }
    }
    translated
}

/// A pattern with `**` and `{a,b}`, as formatters and ripgrep read it. None if it is unknown or too large.
pub(super) fn path_pattern(pattern: &str) -> Option<PathWildcard> {
    let is_modest = pattern.len() <= MAX_PATTERN_BYTES / 4 && pattern.matches('{').count() <= 8;
    (is_modest && is_exact(pattern)).then(|| PathWildcard::with_braces(pattern))?
}

/// An `s/pattern/replacement/flags` of sed or Perl.
pub(super) struct Substitution {
    regex: Regex,
    replacement: String,
    is_global: bool,
}

/// Splits at the first `delimiter` that is not escaped.
pub(super) fn split_delimited(text: &str, delimiter: char) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    text.split_once(|c| {
        let is_end = c == delimiter && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    })
}

/// The pattern and replacement after an `s` or a `y`, and the text after them.
pub(super) fn split_substitution(text: &str) -> Option<(&str, &str, &str)> {
    let mut rest = text.chars();
    let delimiter = rest.next()?;
    let (pattern, rest) = split_delimited(rest.as_str(), delimiter)?;
    let (replacement, rest) = split_delimited(rest, delimiter)?;
    Some((pattern, replacement, rest))
}

impl Substitution {
    /// None for any script but one plain substitution.
    pub fn new(shell: &mut Shell, script: &str, dialect: Dialect) -> Option<Self> {
        let (pattern, replacement, flags) = split_substitution(script.trim().strip_prefix('s')?)?;
        let regex = shell.regex(&translate(pattern, dialect), flags.contains(['i', 'I']))?;
        let replacement = match dialect {
            Dialect::Perl => replacement.replace('&', "\\&").replace('$', "\\"),
            _ => replacement.into(),
        };
        let is_plain = flags.chars().all(|flag| "giI;".contains(flag));
        is_plain.then_some(Self { regex, replacement, is_global: flags.contains('g') })
    }

    pub fn apply(&self, line: &str) -> Option<String> {
        (line.len() <= 4096 && self.replacement.len() <= 256).then_some(())?;
        let (mut result, mut done) = (String::new(), 0);
        for captures in self.regex.captures_iter(line).take(if self.is_global { 256 } else { 1 }) {
            let group = |index| captures.get(index).map_or("", |found| found.as_str());
            let whole = captures.get(0)?.range();
            result += line.get(done..whole.start)?;
            done = whole.end;
            let mut rest = self.replacement.chars();
            while let Some(c) = rest.next() {
                match (c, if c == '\\' { rest.next() } else { None }) {
                    ('&', _) => result += group(0),
                    (_, Some(digit @ '0'..='9')) => result += group(digit as usize - '0' as usize),
                    (_, Some('n')) => result.push('\n'),
                    (_, Some(other)) if other.is_alphabetic() || other == '{' => return None,
                    (c, escaped) => result.push(escaped.unwrap_or(c)),
                }
            }
        }
        Some(result + line.get(done..)?).filter(|result| result.len() <= 8192)
    }
}
