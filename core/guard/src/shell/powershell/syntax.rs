//! PowerShell's statements, words, strings and brackets.

use std::iter::Peekable;
use std::str::Chars;

const MAX_NESTING: usize = 16;

/// One stage of a pipeline.
#[derive(Debug, Default)]
pub(super) struct Statement {
    pub words: Vec<Word>,
    /// The files that it is redirected to.
    pub outputs: Vec<Word>,
    /// It follows `&`, so even a string or a variable names a program.
    pub is_called: bool,
    /// What it gives goes on to another stage.
    pub is_piped: bool,
}

pub(super) type Word = Vec<Part>;

#[derive(Debug)]
pub(super) enum Part {
    Bare(String),
    Quoted(String),
    /// In lower case.
    Variable(String),
    /// In round brackets.
    Value(Vec<Statement>),
    /// In braces.
    Block(Vec<Statement>),
}

/// None if it is not valid, or nests too deep.
pub(super) fn parse(text: &str) -> Option<Vec<Statement>> {
    Parser { rest: text.chars().peekable(), depth: 0 }.statements(None)
}

fn is_equals_sign(word: &Word) -> bool {
    matches!(word.as_slice(), [Part::Bare(sign)] if sign == "=")
}

struct Parser<'t> {
    rest: Peekable<Chars<'t>>,
    depth: usize,
}

impl Parser<'_> {
    fn takes(&mut self, c: char) -> bool {
        self.rest.next_if_eq(&c).is_some()
    }

    fn takes_text(&mut self, text: &str) -> bool {
        let is_next = self.rest.clone().take(text.len()).eq(text.chars());
        is_next && text.chars().all(|c| self.takes(c))
    }

    fn skip_blanks(&mut self) {
        while self.takes_text("`\n")
            || self.takes_text("`\r\n")
            || self.rest.next_if(|c| " \t\r".contains(*c)).is_some()
        {}
    }

    fn statements(&mut self, closer: Option<char>) -> Option<Vec<Statement>> {
        self.depth = Some(self.depth + 1).filter(|depth| *depth <= MAX_NESTING)?;
        let (mut statements, mut current) = (Vec::new(), Statement::default());
        loop {
            self.skip_blanks();
            let next = self.rest.peek().copied();
            if next == closer {
                self.rest.next();
                self.depth -= 1;
                statements.push(current);
                statements.retain(|statement| !statement.words.is_empty() || !statement.outputs.is_empty());
                return Some(statements);
            }
            match next? {
                '#' => while self.rest.next_if(|c| *c != '\n').is_some() {},
                '<' if self.takes_text("<#") => drop(self.text_until("#>")?),
                '&' | '|' if self.takes_text("&&") || self.takes_text("||") => {
                    statements.push(std::mem::take(&mut current))
                }
                '&' if current.words.last().is_none_or(is_equals_sign) => current.is_called = self.takes('&'),
                c @ (';' | '\n' | '|' | '&') => {
                    self.rest.next();
                    statements.push(Statement { is_piped: c == '|', ..std::mem::take(&mut current) });
                }
                _ if self.takes_redirect() => {
                    if !self.takes_text("&1") {
                        self.skip_blanks();
                        current.outputs.push(self.word(false)?);
                    }
                }
                '=' if !current.words.is_empty() && self.takes('=') => current.words.push(vec![Part::Bare("=".into())]),
                c => current.words.push(self.word(c == '$' && current.words.is_empty())?),
            }
        }
    }

    fn takes_redirect(&mut self) -> bool {
        let is_redirect = [">", "1>", "2>", "3>", "4>", "5>", "6>", "*>"].iter().any(|sign| self.takes_text(sign));
        if is_redirect {
            self.takes('>');
        }
        is_redirect
    }

    /// Never empty. One that `may_be_assigned` ends before `=`.
    fn word(&mut self, may_be_assigned: bool) -> Option<Word> {
        let mut parts = Vec::new();
        while let Some(c) = self.rest.next_if(|c| !(" \t\r\n;|&)}<>".contains(*c) || may_be_assigned && *c == '=')) {
            match c {
                '\'' => parts.push(Part::Quoted(self.single_quoted()?)),
                '"' => self.expandable("\"", &mut parts)?,
                '@' if self.takes('\'') => parts.push(Part::Quoted(self.text_until("\n'@")?.trim_start().into())),
                '@' if self.takes('"') => self.expandable("\n\"@", &mut parts)?,
                '@' if matches!(self.rest.peek(), Some('(' | '{')) => {}
                '$' => parts.push(self.after_dollar()?),
                '(' => parts.push(Part::Value(self.statements(Some(')'))?)),
                '{' => parts.push(Part::Block(self.statements(Some('}'))?)),
                '`' => parts.push(Part::Quoted(self.rest.next()?.into())),
                c => match parts.last_mut() {
                    Some(Part::Bare(text)) => text.push(c),
                    _ => parts.push(Part::Bare(c.into())),
                },
            }
        }
        (!parts.is_empty()).then_some(parts)
    }

    fn text_until(&mut self, closer: &str) -> Option<String> {
        let mut text = String::new();
        while !self.takes_text(closer) {
            text.push(self.rest.next()?);
        }
        Some(text)
    }

    fn single_quoted(&mut self) -> Option<String> {
        let mut text = self.text_until("'")?;
        while self.takes('\'') {
            text.extend(["'", &self.text_until("'")?]);
        }
        Some(text)
    }

    fn expandable(&mut self, closer: &str, parts: &mut Word) -> Option<()> {
        let mut text = String::new();
        loop {
            if closer == "\"" && self.takes_text("\"\"") {
                text.push('"');
            } else if self.takes_text(closer) {
                parts.push(Part::Quoted(text));
                return Some(());
            } else if self.takes('$') {
                parts.extend([Part::Quoted(std::mem::take(&mut text)), self.after_dollar()?]);
            } else {
                self.takes('`');
                text.push(self.rest.next()?);
            }
        }
    }

    fn after_dollar(&mut self) -> Option<Part> {
        if self.takes('(') {
            return Some(Part::Value(self.statements(Some(')'))?));
        }
        let name = match self.takes('{') {
            true => self.text_until("}")?,
            false => std::iter::from_fn(|| self.rest.next_if(|c| c.is_alphanumeric() || "_:?".contains(*c))).collect(),
        };
        Some(if name.is_empty() { Part::Quoted("$".into()) } else { Part::Variable(name.to_lowercase()) })
    }
}
