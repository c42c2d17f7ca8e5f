//! A line as words and code spans, and which of them are paths.

use planrail_base::file_names::{has_extension, has_known_extension, has_standard_name, is_product_name};
use planrail_markdown::inline::{self, Piece};

use super::markdown::Document;
use super::path_words::clean_path;
use crate::reading::{FileAction, NamedFile};

pub(super) struct Token<'a> {
    pub text: &'a str,
    /// In lower case, and empty for punctuation.
    pub word: String,
    pub is_code: bool,
    pub in_brackets: bool,
    /// Whether a full stop, a semicolon, a dash or the edge of a table's cell comes after it.
    pub ends_clause: bool,
}

impl Token<'_> {
    pub fn is_path(&self) -> bool {
        let text = self.text.split([':', '#']).next().unwrap_or_default();
        let name = text.rsplit(['/', '\\']).next().unwrap_or_default();
        if self.text.contains([' ', '=', '"', '\'', '$', '|'])
            || self.text.contains("://")
            || self.text.starts_with(['-', '@'])
        {
            false
        } else if has_standard_name(name) {
            true
        } else if text.contains('/') {
            let is_folder = (name.is_empty() || name.starts_with('*'))
                && !text.starts_with('/')
                && text.contains(char::is_alphabetic);
            (has_extension(name) || is_folder) && !text.split('/').next().is_some_and(is_product_name)
        } else {
            has_known_extension(name) && (self.is_code || !is_product_name(name))
        }
    }

    pub fn file(&self, action: FileAction, document: &Document) -> NamedFile {
        NamedFile { path: clean_path(self.text), span: document.span(self.text), action }
    }
}

/// Words and code spans. A link stands for its target. In text with no spaces between words, a path ends where the ASCII does.
pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut depth) = (Vec::new(), 0usize);
    for piece in inline::pieces(text) {
        let prose = match piece {
            Piece::Code(text) => {
                tokens.push(Token {
                    text: without_markup(text),
                    word: "`".into(),
                    is_code: true,
                    in_brackets: depth > 0,
                    ends_clause: false,
                });
                continue;
            }
            Piece::Text(prose) => prose,
        };
        for mut rest in prose.split_whitespace() {
            while let Some(first) = rest.chars().next() {
                let is_wide = |c: char| c >= '\u{2000}' && c != '…';
                let (run, after) = inline::split_while(rest, |c| is_wide(c) == is_wide(first));
                let (opened, closed) = (run.matches(['(', '（']).count(), run.matches([')', '）']).count());
                let text = unwrapped(run);
                let word = text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
                let ends_clause =
                    run.trim_end_matches(['*', ')']).ends_with(['.', ';', '|', '—', '–', '。']) || run == "-";
                let in_brackets = depth > 0 || run.starts_with('(');
                tokens.push(Token { text, word, is_code: false, in_brackets, ends_clause });
                depth = (depth + opened).saturating_sub(closed);
                rest = after;
            }
        }
    }
    tokens
}

/// Cursor saves some links and bold text inside backticks.
fn without_markup(code: &str) -> &str {
    let link = code.strip_prefix('[').and_then(|rest| rest.strip_suffix(')')?.split_once("]("));
    let bold = code.strip_prefix("**").filter(|rest| rest.starts_with(char::is_alphanumeric));
    link.map(|(_, target)| target).or(bold.map(|rest| rest.trim_end_matches('*'))).unwrap_or(code)
}

/// A word without the punctuation and emphasis around it.
fn unwrapped(word: &str) -> &str {
    let word = word.split_once("](").map_or(word, |(_, target)| target);
    let is_closing = |c| matches!(c, ')' | ',' | '.' | ';' | ':' | '"' | '\'');
    let word = word.trim_start_matches(['(', '"', '\'']).trim_end_matches(is_closing);
    // The stars of `**/*.ts` and `src/**` are not emphasis.
    let word = word.strip_prefix("**").filter(|rest| !rest.starts_with('/')).unwrap_or(word);
    let word = word.strip_suffix("**").filter(|rest| !rest.ends_with('/')).unwrap_or(word);
    word.trim_end_matches(is_closing)
}
