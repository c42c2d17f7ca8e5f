//! Enough of Python's and JavaScript's words to tell code from strings and comments.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::shell::commands) enum Language {
    Python,
    JavaScript,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token<'t> {
    Name(&'t str),
    /// A string whose text is known.
    Text(String),
    /// A string with a part that is worked out, or a regular expression.
    Computed,
    /// A line's end is one too, except between brackets.
    Mark(char),
}

/// It stops at a string that never ends.
pub(super) fn split(program: &str, language: Language) -> Vec<Token<'_>> {
    let is_python = language == Language::Python;
    let (mut tokens, mut rest, mut open_brackets) = (Vec::new(), program, 0_usize);
    while let Some(c) = rest.chars().next() {
        let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let (name, after_name) =
            rest.split_at_checked(rest.find(|c| !is_name(c)).unwrap_or(rest.len())).unwrap_or_default();
        let is_prefix =
            name.is_empty() || (is_python && name.len() <= 2 && name.chars().all(|c| "rbfuRBFU".contains(c)));
        let expects_value = matches!(tokens.last(), Some(Token::Mark('(' | ',' | '=' | ':' | '[' | '!' | '&' | '|')));
        if rest.starts_with(if is_python { "#" } else { "//" }) {
            rest = rest.trim_start_matches(|c| c != '\n');
        } else if !is_python && rest.starts_with("/*") {
            rest = rest.split_once("*/").unwrap_or_default().1;
        } else if (is_prefix && after_name.starts_with(['"', '\'', '`'])) || (!is_python && c == '/' && expects_value) {
            let Some((token, after)) = string(name, after_name, language) else { break };
            tokens.push(token);
            rest = after;
        } else if name.is_empty() {
            open_brackets = (open_brackets + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
            let follows_bracket = matches!(tokens.last(), Some(Token::Mark('(' | ',')));
            let ends_line = c == '\n' && !follows_bracket && (open_brackets == 0 || !is_python);
            tokens.extend((ends_line || !c.is_whitespace()).then_some(Token::Mark(c)));
            rest = rest.get(c.len_utf8()..).unwrap_or_default();
        } else {
            tokens.push(Token::Name(name));
            rest = after_name;
        }
    }
    tokens
}

/// The string that `text` begins with, and what follows it.
fn string<'t>(prefix: &str, text: &'t str, language: Language) -> Option<(Token<'t>, &'t str)> {
    let is_tripled = language == Language::Python && (text.starts_with("\"\"\"") || text.starts_with("'''"));
    let (quote, mut rest) = text.split_at_checked(if is_tripled { 3 } else { 1 })?;
    let (mut content, mut has_escapes) = (String::new(), false);
    while !rest.starts_with(quote) {
        let mut letters = rest.chars();
        match letters.next()? {
            '\\' if prefix.contains(['r', 'R']) => content.extend(['\\', letters.next()?]),
            '\\' => {
                let escaped = letters.next()?;
                has_escapes |= escaped.is_alphanumeric();
                content.push(escaped);
            }
            c => content.push(c),
        }
        rest = letters.as_str();
    }
    let has_holes = (prefix.contains(['f', 'F']) && content.contains('{')) || (quote == "`" && content.contains("${"));
    let token = if has_holes || has_escapes || quote == "/" { Token::Computed } else { Token::Text(content) };
    Some((token, rest.strip_prefix(quote)?))
}
