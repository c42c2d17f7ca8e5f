//! A command line, divided just far enough to tell what each of its commands is for. Nothing is expanded.

use crate::source::Span;

/// A longer line is a program, not a check that a person could read and approve.
pub(super) const MAX_COMMAND_BYTES: usize = 4000;

/// What stands between a command and the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Joiner {
    /// `&&`, or the start of the line.
    And,
    Or,
    Pipe,
    /// `;` or a line end.
    Then,
}

const JOINERS: [(&str, Joiner); 5] =
    [("&&", Joiner::And), ("||", Joiner::Or), ("|", Joiner::Pipe), (";", Joiner::Then), ("\n", Joiner::Then)];

/// One simple command.
#[derive(Debug, Clone)]
pub struct Part<'a> {
    pub joiner: Joiner,
    /// As written, with their quotes.
    pub words: Vec<&'a str>,
}

#[derive(Debug, Clone)]
pub struct ShellLine<'a> {
    pub parts: Vec<Part<'a>>,
    /// What follows a `#`.
    pub comment: &'a str,
}

impl<'a> Part<'a> {
    /// Its first word, without the bracket of a subshell.
    pub fn program(&self) -> &'a str {
        self.words.first().map_or("", |word| word.trim_start_matches('('))
    }

    /// Where it goes, if it is a `cd`.
    pub fn folder_entered(&self) -> Option<String> {
        self.words.get(1).filter(|_| self.program() == "cd").map(|word| unquoted(word))
    }
}

impl<'a> ShellLine<'a> {
    /// None if a quote is left open, or the line is empty or too long.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut line = Self { parts: Vec::new(), comment: "" };
        let mut part = Part { joiner: Joiner::And, words: Vec::new() };
        let mut rest = Some(text.trim()).filter(|text| text.len() <= MAX_COMMAND_BYTES)?;
        while !rest.is_empty() {
            if let Some(comment) = rest.strip_prefix('#') {
                let (comment, after) = comment.split_at_checked(comment.find('\n').unwrap_or(comment.len()))?;
                (line.comment, rest) = (comment.trim(), after);
            } else if let Some(after) = rest.strip_prefix("\\\n") {
                rest = after;
            } else if let Some((mark, joiner)) = JOINERS.iter().find(|(mark, _)| rest.starts_with(mark)) {
                if !part.words.is_empty() {
                    line.parts.push(std::mem::replace(&mut part, Part { joiner: *joiner, words: Vec::new() }));
                }
                rest = rest.get(mark.len()..)?;
            } else {
                let (word, after) = rest.split_at_checked(word_length(rest)?)?;
                part.words.push(word);
                rest = after;
            }
            rest = rest.trim_start_matches([' ', '\t']);
        }
        line.parts.extend((!part.words.is_empty()).then_some(part));
        Some(line).filter(|line| !line.parts.is_empty())
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.parts.iter().flat_map(|part| part.words.iter().copied())
    }

    /// The last command of each pipeline, which gives the pipeline its exit code.
    pub fn pipeline_ends(&self) -> impl Iterator<Item = &Part<'a>> {
        self.parts.chunk_by(|_, next| next.joiner == Joiner::Pipe).filter_map(<[Part]>::last)
    }
}

impl std::fmt::Display for ShellLine<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (position, part) in self.parts.iter().enumerate() {
            let joiner = match part.joiner {
                _ if position == 0 => "",
                Joiner::And => " && ",
                Joiner::Or => " || ",
                Joiner::Pipe => " | ",
                Joiner::Then => "; ",
            };
            write!(formatter, "{joiner}{}", part.words.join(" "))?;
        }
        Ok(())
    }
}

/// In bytes. A quoted string or a `$(…)` stays within its word.
fn word_length(text: &str) -> Option<usize> {
    let (mut quote, mut open_substitutions, mut previous) = (None, 0usize, ' ');
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None | Some('"'), '\\') => drop(chars.next()),
            (Some(_), _) => {}
            (None, '"' | '\'' | '`') => quote = Some(c),
            (None, '(') if previous == '$' || open_substitutions > 0 => open_substitutions += 1,
            (None, ')') if open_substitutions > 0 => open_substitutions -= 1,
            _ if open_substitutions > 0 => {}
            (None, ' ' | '\t' | '\n' | ';' | '|') => return Some(at),
            (None, '&') if text.get(at..)?.starts_with("&&") => return Some(at),
            _ => {}
        }
        previous = c;
    }
    (quote.is_none() && open_substitutions == 0).then_some(text.len())
}

pub fn unquoted(word: &str) -> String {
    word.replace(['"', '\'', '\\'], "")
}

/// The stretches of a word that are outside the given kinds of quote.
pub(super) fn outside_quotes<'a>(word: &'a str, quotes: &[char]) -> Vec<&'a str> {
    let (mut stretches, mut rest) = (Vec::new(), word);
    while let Some((before, after)) = rest.split_once(quotes) {
        stretches.push(before);
        let quote = word.get(Span::of(0, word, before).end..Span::of(0, word, after).start).unwrap_or_default();
        rest = after.split_once(quote).map_or("", |(_, after)| after);
    }
    stretches.push(rest);
    stretches
}
