//! Where a value ends, and whether it looks like a secret.

use super::REDACTED;

/// A word is judged by this many bytes, which keeps the scan linear. If it is a secret, the rest goes with it.
pub(super) const GLANCE: usize = 160;

/// A value as it stands in some text.
pub(super) struct Value<'a> {
    pub start: usize,
    pub text: &'a str,
    pub is_quoted: bool,
}

impl<'a> Value<'a> {
    /// The value that begins `offset` bytes into `text`.
    pub fn at(text: &'a str, offset: usize) -> Self {
        let text = text.get(offset..).unwrap_or_default();
        for quote in ["\"", "'", "\\\"", "`"] {
            let Some(rest) = text.strip_prefix(quote) else { continue };
            let mut values = rest.match_indices(quote).filter_map(|(end, _)| rest.get(..end));
            if let Some(value) = values.find(|value| !value.ends_with('\\')).filter(|value| !value.contains('\n')) {
                return Self { start: offset + quote.len(), text: value, is_quoted: true };
            }
        }
        // A quote that is never closed, as in a line that was cut short.
        let open_quote =
            usize::from(text.starts_with(['"', '\'']) && is_random(word(text.get(1..).unwrap_or_default())));
        Self { start: offset + open_quote, text: word(text.get(open_quote..).unwrap_or_default()), is_quoted: false }
    }

    pub fn range(&self) -> std::ops::Range<usize> {
        super::span(self.start, self.text.len())
    }
}

/// A bare value. A password may hold `&`, `;` or `,`, so these end it only where something else clearly begins.
fn word(text: &str) -> &str {
    let word = run(text, |byte| byte > b' ' && !b"\"'`\\".contains(&byte));
    let ends_value = |at: &usize| {
        let after = text.get(at + 1..).unwrap_or_default();
        let name = run(after, |byte| is_token_byte(byte) || byte == b' ');
        let is_next_setting = !is_random(name) && after.get(name.len()..).is_some_and(|it| it.starts_with(['=', ':']));
        at + 1 == word.len() || after.starts_with('&') || is_next_setting
    };
    let end = word.match_indices(['&', ';', ',']).map(|(at, _)| at).find(ends_value).unwrap_or(word.len());
    let word = word.get(..end).unwrap_or(word);
    word.split("</").next().unwrap_or(word).trim_end_matches(['.', ')', '}'])
}

/// The start of `text`, as far as its bytes are wanted, and no further than a glance.
pub(super) fn run(text: &str, wanted: impl Fn(u8) -> bool) -> &str {
    let length = text.bytes().take(GLANCE + 8).take_while(|&byte| wanted(byte)).count();
    (0..=length).rev().find_map(|length| text.get(..length)).unwrap_or_default()
}

pub(super) fn is_token_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

pub(super) fn is_base64_byte(byte: u8) -> bool {
    is_token_byte(byte) || matches!(byte, b'+' | b'/' | b'=' | b'.' | b'~')
}

/// Whether this could not be a few words of a name, as in `sk-learn-compatible-estimators`.
pub(super) fn is_unlike_words(text: &str) -> bool {
    let is_mixed = |part: &str| part.contains(char::is_numeric) && part.contains(char::is_alphabetic);
    text.split(['-', '_', '.', '/']).any(|part| part.len() >= 16 || (part.len() >= 8 && is_mixed(part)))
        || text.split(['-', '_']).any(|part| part.len() >= 10 && part.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The end of `text`, as far back as its bytes are wanted and no further than `limit`, and what comes before that.
pub(super) fn run_back(text: &[u8], limit: usize, wanted: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    let length = text.iter().rev().take(limit).take_while(|&&byte| wanted(byte)).count();
    text.split_at_checked(text.len() - length).unwrap_or_default()
}

/// Something that stands for a secret, or says where one is kept.
pub(super) fn is_placeholder(value: &str) -> bool {
    let is_variable = value.contains('_') && value.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    let is_version = value.contains('.') && !value.contains(char::is_alphabetic);
    value.len() < 3
        || is_variable
        || is_version
        || value.contains(REDACTED)
        || value.starts_with(['$', '<', '{', '%', '['])
        || is_path(value)
        || value.chars().all(|c| matches!(c, '*' | 'x' | 'X' | '.' | '…'))
        || ["true", "false", "null", "none", "nil", "undefined", "include", "omit", "same-origin"]
            .iter()
            .any(|word| value.eq_ignore_ascii_case(word))
}

pub(super) fn is_path(value: &str) -> bool {
    // Base64 may start with a slash too.
    let looks_encoded = value.len() >= 32 && !value.contains(['.', '-', '_']) && is_random(value);
    let has_drive = value.get(1..3).is_some_and(|it| it == ":\\" || it == ":/");
    has_drive || (["/", "./", "../", "~/"].iter().any(|start| value.starts_with(start)) && !looks_encoded)
}

/// Whether a bare word is more like a password than like a word of prose, a type or a number.
pub(super) fn looks_chosen(value: &str) -> bool {
    let has_letters = value.contains(char::is_alphabetic);
    let has_others = value.contains(|c: char| c.is_ascii_digit() || "!@#%^+=".contains(c));
    (value.len() >= 6 && has_letters && has_others) || value.split(['-', '_', '.', '/']).any(|part| part.len() >= 24)
}

/// Whether a machine made it up:
/// digits, capitals and small letters take turns more often than in a name such as `getAccessToken2`.
pub(super) fn is_random(value: &str) -> bool {
    let pairs = || value.bytes().zip(value.bytes().skip(1));
    let numbers = pairs().filter(|(first, second)| first.is_ascii_digit() && second.is_ascii_alphabetic()).count();
    let humps = pairs().filter(|(first, second)| first.is_ascii_lowercase() && !second.is_ascii_lowercase()).count();
    let others = value.bytes().filter(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()).count();
    let is_jumbled = value.len() >= 16 && humps >= 3 && others * 3 >= value.len() && !value.contains(['_', '.']);
    value.len() >= 12 && !value.contains([' ', '(', '[']) && (numbers >= 3 || is_jumbled)
}

/// `process.env.TOKEN`, `self.token` or `next_token()`.
pub(super) fn is_expression(value: &str) -> bool {
    let is_name = |part: &str| part.len() < 24 && part.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    value.contains(['(', '[', '<']) || (value.contains('.') && value.split('.').all(is_name))
}
