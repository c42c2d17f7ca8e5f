//! Secrets in URLs, connection strings, headers and cookies.

use std::ops::Range;

use super::settings::Name;
use super::values::{is_base64_byte, is_placeholder, is_random, is_unlike_words, looks_chosen, run};
use super::{Kind, span};

/// `text` starts at a URL's `://`. A token may stand where the user's name goes.
pub(super) fn url_credential(text: &str, kind: Kind) -> Option<Range<usize>> {
    let authority = text.get(3..)?.split(|c: char| c.is_whitespace() || "/\"'<>`".contains(c)).next()?;
    let credential = authority.rsplit_once('@')?.0;
    let (user, password) = credential.split_once(':').unwrap_or((credential, ""));
    if is_random(user) {
        return Some(span(3, credential.len()));
    }
    is_password(password, kind).then(|| span(3 + user.len() + 1, password.len()))
}

/// `user:hunter2@tcp(host)/orders`, from the colon.
pub(super) fn driver_password(text: &str, kind: Kind) -> Option<Range<usize>> {
    let (password, _) = run(text.strip_prefix(':')?, |byte| byte > b' ' && byte != b':').split_once("@tcp(")?;
    is_password(password, kind).then(|| span(1, password.len()))
}

/// In a file, `postgres://user:password@localhost` is an example.
fn is_password(text: &str, kind: Kind) -> bool {
    !is_placeholder(text) && (kind == Kind::Text || looks_chosen(text))
}

/// `text` starts at the space after the scheme.
pub(super) fn bearer_token(before: &[u8], text: &str) -> Option<Range<usize>> {
    let scheme = before.get(before.len().checked_sub("bearer".len())?..)?;
    scheme.eq_ignore_ascii_case(b"bearer").then_some(())?;
    let token = run(text.get(1..)?, is_base64_byte).trim_end_matches('.');
    (token.len() >= 12 && is_unlike_words(token) && looks_chosen(token)).then(|| span(1, token.len()))
}

/// `text` starts at the `:` or `=` that may follow the name of a header.
pub(super) fn header_value(before: &[u8], text: &str) -> Option<Range<usize>> {
    let name = Name::ending(before).text.to_ascii_lowercase();
    let start = 1 + run(text.get(1..)?, |byte| b" \t>\\\"'[".contains(&byte)).len();
    let value = text.get(start..)?;
    let secret = if name.ends_with(b"authorization") {
        credential(value)?
    } else if name.ends_with(b"cookie") {
        cookies(value)?
    } else {
        return None;
    };
    Some(span(start + secret.start, secret.len()))
}

fn credential(text: &str) -> Option<Range<usize>> {
    const SCHEMES: &[&str] = &["basic", "bearer", "token", "bot", "apikey", "key", "negotiate", "ntlm"];
    let scheme = run(text, |byte| byte.is_ascii_alphabetic());
    let has_scheme = SCHEMES.iter().any(|known| scheme.eq_ignore_ascii_case(known));
    let start = if has_scheme && text.get(scheme.len()..)?.starts_with(' ') { scheme.len() + 1 } else { 0 };
    let secret = run(text.get(start..)?, is_base64_byte).trim_end_matches('.');
    let is_word = secret.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let is_secret = if start > 0 { secret.len() >= 6 && !is_word } else { is_random(secret) };
    (is_secret && !is_placeholder(secret)).then(|| span(start, secret.len()))
}

/// From the first value that could be a session's to the last.
fn cookies(text: &str) -> Option<Range<usize>> {
    let (mut found, mut at) = (None::<Range<usize>>, 0);
    let pair_at = |at| {
        let rest: &str = text.get(at..)?;
        let name = run(rest, |byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
        let value = rest.get(name.len()..)?.strip_prefix('=')?;
        Some((name, value.split(|c: char| c.is_whitespace() || ";\"'`\\".contains(c)).next()?))
    };
    while let Some((name, value)) = pair_at(at) {
        let start = at + name.len() + 1;
        at = start + value.len();
        let is_attribute = ["domain", "path", "expires"].iter().any(|it| name.eq_ignore_ascii_case(it));
        if !is_attribute && !is_placeholder(value) && looks_chosen(value) {
            found = Some(found.map_or(start, |found| found.start)..at);
        }
        at += run(text.get(at..)?, |byte| matches!(byte, b';' | b' ')).len();
    }
    found
}
