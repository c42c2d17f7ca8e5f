//! From text to brush-parser's syntax tree.
//!
//! The grammar is brush-parser's. Its tokenizer and word parser are not used: on some input they panic, recurse without
//! bound or take exponential time, and wasm can recover from none of these. This lexer makes one pass, bounds the
//! nesting, and hands the grammar only tokens that it parses in linear time.

use std::sync::Arc;

use brush_parser::{ParserOptions, SourcePosition, SourceSpan, Token, ast};

const MAX_NESTING: usize = 24;
/// The grammar may parse the last branch of each `case` twice.
const MAX_NESTED_CASES: usize = 4;
const MAX_TOKENS: usize = 20_000;

/// The command that `[[ … ]]` is turned into.
pub(super) const EXTENDED_TEST: &str = "'[['";

/// Longest first.
const OPERATORS: [&str; 24] = [
    "<<<", "<<-", "&>>", ";;&", "&&", "||", ";;", ";&", "|&", "&>", "<<", ">>", "<&", ">&", "<>", ">|", "&", "|", ";",
    "<", ">", "(", ")", "\n",
];

pub(super) fn parse(text: &str) -> Option<ast::Program> {
    let mut lexer = Lexer::new(text, 0);
    lexer.run(false)?;
    let position = |index| Arc::new(SourcePosition { index, line: 1, column: 1 });
    let (start, apart) = (position(0), position(1));
    // The grammar reads digits as a descriptor if they end where the next token starts.
    let span = |touches: bool| SourceSpan { start: start.clone(), end: if touches { &start } else { &apart }.clone() };
    let tokens = lexer.tokens.into_iter().map(|(kind, text)| match kind {
        Kind::Operator => Token::Operator(text, span(false)),
        Kind::Word | Kind::Descriptor => Token::Word(text, span(kind == Kind::Descriptor)),
    });
    brush_parser::parse_tokens(&tokens.collect::<Vec<_>>(), &ParserOptions::default()).ok()
}

/// Splits off the quoted string, substitution or expansion that `text` starts with.
pub(super) fn split_construct(text: &str) -> Option<(&str, &str)> {
    text.split_at_checked(text.len() - after_construct(text, 0)?.len())
}

/// The inside of the `((…))` that `text` starts with, and the text after it.
pub(super) fn split_arithmetic(text: &str) -> Option<(&str, &str)> {
    let body = text.strip_prefix("((")?;
    let (inside, after) = split_at_closing(body)?;
    Some((inside, after.strip_prefix(')')?))
}

fn split_at_closing(text: &str) -> Option<(&str, &str)> {
    const MAX_BYTES: usize = 2048;
    let mut open = 1;
    let end = text.bytes().take(MAX_BYTES).position(|byte| {
        open += i32::from(byte == b'(') - i32::from(byte == b')');
        open == 0
    })?;
    Some((text.get(..end)?, text.get(end + 1..)?))
}

fn after_char(text: &str) -> &str {
    let mut rest = text.chars();
    rest.next();
    rest.as_str()
}

/// Skips one character if nothing special starts here.
fn after_construct(text: &str, depth: usize) -> Option<&str> {
    if depth > MAX_NESTING {
        return None;
    }
    match text.as_bytes() {
        [b'\\', ..] => Some(after_char(after_char(text))),
        [b'\'', ..] => Some(text.get(1..)?.split_once('\'')?.1),
        [b'$', b'\'', ..] => after_closer(text.get(2..)?, b'\'', b"\\", depth),
        [b'`', ..] => after_closer(text.get(1..)?, b'`', b"\\", depth),
        [b'"', ..] => after_closer(text.get(1..)?, b'"', b"\\$`", depth),
        [b'$', b'{', ..] => after_closer(text.get(2..)?, b'}', b"\\$`\"'", depth),
        [b'$' | b'<' | b'>', b'(', ..] => {
            if let Some((_, after)) = text.strip_prefix('$').and_then(split_arithmetic) {
                return Some(after);
            }
            let mut lexer = Lexer::new(text.get(2..)?, depth + 1);
            lexer.run(true).map(|()| lexer.rest)
        }
        _ => Some(after_char(text)),
    }
}

fn after_closer<'t>(mut text: &'t str, closer: u8, active: &[u8], depth: usize) -> Option<&'t str> {
    loop {
        text = text.get(text.bytes().position(|byte| byte == closer || active.contains(&byte))?..)?;
        text = match text.as_bytes() {
            [first, ..] if *first == closer => return text.get(1..),
            [b'$', b'\'', ..] if closer == b'"' => after_char(text),
            _ => after_construct(text, depth + 1)?,
        };
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Word,
    Descriptor,
    Operator,
}

/// A compound command that has not ended yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Open {
    Parenthesis,
    Brace,
    If,
    Loop,
    CaseSubject,
    CasePatterns,
    CaseBranch,
}

struct HereDocument {
    /// The token that will hold its body.
    slot: usize,
    tag: String,
    strips_tabs: bool,
}

struct Lexer<'t> {
    rest: &'t str,
    depth: usize,
    tokens: Vec<(Kind, String)>,
    open: Vec<Open>,
    documents: Vec<HereDocument>,
    at_command: bool,
}

impl<'t> Lexer<'t> {
    fn new(rest: &'t str, depth: usize) -> Self {
        Self { rest, depth, tokens: Vec::new(), open: Vec::new(), documents: Vec::new(), at_command: true }
    }

    fn push(&mut self, kind: Kind, text: &str) {
        self.tokens.push((kind, text.into()));
    }

    /// The text of the token that came `back` places before the last.
    fn earlier(&self, back: usize) -> &str {
        self.tokens.iter().nth_back(back).map_or("", |(_, text)| text)
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        while let Some(rest) = self.rest.strip_prefix("\\\n") {
            self.rest = rest.trim_start_matches([' ', '\t']);
        }
        if self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n');
        }
    }

    /// Reads to the end of the text, or past the `)` that ends a substitution.
    fn run(&mut self, in_substitution: bool) -> Option<()> {
        while self.tokens.len() < MAX_TOKENS && self.depth + self.open.len() <= MAX_NESTING {
            self.skip_blanks();
            if self.rest.is_empty() {
                return (!in_substitution && self.open.is_empty()).then_some(());
            }
            if (self.at_command || self.earlier(0) == "for") && self.arithmetic() {
                continue;
            }
            match self.operator() {
                Some(")") if in_substitution && self.open.is_empty() => return Some(()),
                Some(operator) => self.take_operator(operator, in_substitution)?,
                None => self.take_word()?,
            }
        }
        None
    }

    /// Arithmetic matters only for the variables that it sets and the commands that it holds.
    fn arithmetic(&mut self) -> bool {
        let Some((inside, after)) = split_arithmetic(self.rest) else { return false };
        let expansion = format!("$(({inside}))");
        let words: &[&str] = if self.at_command { &["let", &expansion] } else { &["_", "in", &expansion] };
        words.iter().for_each(|word| self.push(Kind::Word, word));
        if !self.at_command && !after.trim_start_matches([' ', '\t']).starts_with([';', '\n']) {
            self.push(Kind::Operator, ";");
        }
        (self.rest, self.at_command) = (after, !self.at_command);
        true
    }

    fn operator(&mut self) -> Option<&'static str> {
        if !matches!(self.rest.as_bytes(), [b'&' | b'|' | b';' | b'(' | b')' | b'\n' | b'<' | b'>', ..])
            || matches!(self.rest.as_bytes(), [b'<' | b'>', b'(', ..])
        {
            return None;
        }
        let (operator, rest) = OPERATORS.iter().find_map(|known| Some((*known, self.rest.strip_prefix(known)?)))?;
        self.rest = rest;
        Some(operator)
    }

    fn take_operator(&mut self, operator: &str, in_substitution: bool) -> Option<()> {
        let starts_array = operator == "(" && self.earlier(0).ends_with('=');
        match (operator, self.open.last_mut()) {
            ("(", Some(Open::CasePatterns)) => {}
            (")", Some(open @ Open::CasePatterns)) => *open = Open::CaseBranch,
            (";;" | ";&" | ";;&", Some(open @ Open::CaseBranch)) => *open = Open::CasePatterns,
            ("(", _) => {
                // Two subshells are not arithmetic.
                if self.earlier(0) == "(" {
                    self.push(Kind::Operator, "\n");
                }
                self.open.push(Open::Parenthesis);
            }
            (")", _) => self.close(Open::Parenthesis)?,
            ("\n", _) => self.read_documents(in_substitution),
            _ => {}
        }
        self.push(Kind::Operator, operator);
        self.at_command = !operator.contains(['<', '>']) && !starts_array;
        if matches!(operator, "<<" | "<<-") {
            self.skip_blanks();
            let tag = self.word()?;
            let (slot, strips_tabs) = (self.tokens.len() + 1, operator == "<<-");
            self.documents.push(HereDocument { slot, tag: tag.replace(['\'', '"', '\\'], ""), strips_tabs });
            [tag, "", tag].iter().for_each(|text| self.push(Kind::Word, text));
        }
        Some(())
    }

    fn read_documents(&mut self, in_substitution: bool) {
        for HereDocument { slot, tag, strips_tabs } in std::mem::take(&mut self.documents) {
            let mut body = String::new();
            while !self.rest.is_empty() {
                let text = if strips_tabs { self.rest.trim_start_matches('\t') } else { self.rest };
                if let Some(rest) = text.strip_prefix(&tag).filter(|rest| in_substitution && rest.starts_with(')')) {
                    self.rest = rest;
                    break;
                }
                let line;
                (line, self.rest) = text.split_once('\n').unwrap_or((text, ""));
                if line == tag {
                    break;
                }
                body.extend([line, "\n"]);
            }
            if let Some((_, text)) = self.tokens.get_mut(slot) {
                *text = body;
            }
        }
    }

    fn word(&mut self) -> Option<&'t str> {
        let start = self.rest;
        loop {
            self.rest = match self.rest.as_bytes() {
                [b'<' | b'>', b'(', ..] => after_construct(self.rest, self.depth + self.open.len())?,
                [b'!', b'(', ..] if self.at_command && start.len() == self.rest.len() => after_char(self.rest),
                [b'?' | b'*' | b'+' | b'@' | b'!', b'(', ..] => split_at_closing(self.rest.get(2..)?)?.1,
                [] | [b' ' | b'\t' | b'\n' | b'&' | b'|' | b';' | b'(' | b')' | b'<' | b'>', ..] => break,
                [b'\\' | b'\'' | b'"' | b'`' | b'$', ..] => after_construct(self.rest, self.depth + self.open.len())?,
                _ => after_char(self.rest),
            };
        }
        start.get(..start.len() - self.rest.len()).filter(|word| !word.is_empty())
    }

    fn take_word(&mut self) -> Option<()> {
        let word = self.word()?;
        let may_be_keyword = self.at_command || matches!(self.earlier(1), "for" | "function");
        let is_timed = word == "-p" && self.at_command && self.earlier(0) == "time";
        self.at_command = is_timed;
        match (word, self.open.last_mut()) {
            ("in", Some(open @ Open::CaseSubject)) => *open = Open::CasePatterns,
            ("esac", Some(Open::CasePatterns)) => self.at_command = self.open.pop().is_some(),
            (_, Some(Open::CaseSubject | Open::CasePatterns)) => {}
            ("[[", _) if may_be_keyword => return self.extended_test(),
            _ if may_be_keyword => self.keyword(word)?,
            _ => {}
        }
        let is_number = word.len() <= 4 && word.bytes().all(|byte| byte.is_ascii_digit());
        let kind = if is_number && self.rest.starts_with(['<', '>']) { Kind::Descriptor } else { Kind::Word };
        self.tokens.push((kind, defused(word)));
        Some(())
    }

    fn keyword(&mut self, word: &str) -> Option<()> {
        match word {
            "{" => self.open.push(Open::Brace),
            "if" => self.open.push(Open::If),
            "for" | "while" | "until" => self.open.push(Open::Loop),
            "case" if self.open.iter().filter(|open| **open == Open::CaseBranch).count() < MAX_NESTED_CASES => {
                self.open.push(Open::CaseSubject);
            }
            "}" => self.close(Open::Brace)?,
            "fi" => self.close(Open::If)?,
            "done" => self.close(Open::Loop)?,
            "esac" => self.close(Open::CaseBranch)?,
            "then" | "else" | "elif" | "do" | "!" | "time" => {}
            "case" | "coproc" => return None,
            _ => return Some(()),
        }
        self.at_command = !matches!(word, "for" | "case");
        Some(())
    }

    fn close(&mut self, expected: Open) -> Option<()> {
        (self.open.pop()? == expected).then_some(())
    }

    /// Its operators become plain words, so that a long condition is not a deep tree.
    fn extended_test(&mut self) -> Option<()> {
        self.push(Kind::Word, EXTENDED_TEST);
        while self.tokens.len() < MAX_TOKENS {
            self.skip_blanks();
            match self.operator() {
                Some("\n") => {}
                Some(operator) => self.push(Kind::Word, &format!("'{operator}'")),
                None => match self.word()? {
                    "]]" => return Some(()),
                    word => self.push(Kind::Word, &defused(word)),
                },
            }
        }
        None
    }
}

/// The grammar tries each `name[…` as an array element, with its own word parser. Empty quotes stop that.
fn defused(word: &str) -> String {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let index = word.trim_start_matches(is_name).strip_prefix('[').filter(|_| word.starts_with(is_name));
    let is_simple = |index: &str| index.trim_start_matches(|c| is_name(c) || c == '$' || c == '"').starts_with(']');
    if index.is_none_or(is_simple) { word.into() } else { format!("''{word}") }
}
