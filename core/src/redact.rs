//! Taking secrets out of text before it is stored.
//!
//! A secret is known by its own shape or by the words just before it, never by looking random: hashes and ids look
//! random too. One pass, with no regex engine, which would cost the wasm module more than all of this crate's rules.

use std::ops::Range;

pub const REDACTED: &str = "[REDACTED]";

/// A word is judged by this many bytes, which keeps the scan linear. If it is a secret, the rest goes with it.
const GLANCE: usize = 160;

/// How a provider's tokens start, and the least number of characters that follow.
#[rustfmt::skip]
const TOKENS: &[(&str, usize)] = &[
    ("ghp_", 16), ("gho_", 16), ("ghu_", 16), ("ghs_", 16), ("ghr_", 16), ("github_pat_", 20),
    ("glpat-", 16), ("glptt-", 16), ("glrt-", 16), ("gldt-", 16),
    ("sk-", 20), ("sk_live_", 10), ("sk_test_", 10), ("rk_live_", 10), ("rk_test_", 10), ("whsec_", 16),
    ("xoxa-", 10), ("xoxb-", 10), ("xoxc-", 10), ("xoxe-", 10), ("xoxp-", 10), ("xoxr-", 10), ("xoxs-", 10),
    ("xapp-", 10), ("AKIA", 16), ("ASIA", 16), ("AIza", 30), ("ya29.", 20), ("GOCSPX-", 20),
    ("npm_", 30), ("pypi-", 40), ("rubygems_", 40), ("hf_", 30), ("gsk_", 40), ("xai-", 40), ("pplx-", 40),
    ("r8_", 30), ("dop_v1_", 40), ("doo_v1_", 40), ("dckr_pat_", 20), ("shpat_", 30), ("shpss_", 30), ("SG.", 40),
    ("lin_api_", 30), ("ntn_", 40), ("sbp_", 30), ("sntrys_", 30), ("glsa_", 30), ("hvs.", 24), ("dapi", 32),
    ("ATATT", 40), ("figd_", 30), ("nfp_", 30), ("PMAK-", 40), ("tskey-", 20), ("AGE-SECRET-KEY-", 40),
    ("hooks.slack.com/services/", 20), ("discord.com/api/webhooks/", 40),
];

/// The endings of names whose value is a secret, in lower case and without `_`, `-` or `.`.
#[rustfmt::skip]
const SECRET_NAMES: &[&str] = &[
    "password", "passwd", "passphrase", "secret", "token", "apikey", "accesskey", "secretkey", "privatekey",
    "accountkey", "authkey", "signingkey", "encryptionkey", "masterkey", "secretkeybase", "credentials", "credential",
];

/// `text` with each secret replaced by [`REDACTED`]. Redacting twice changes nothing more.
pub fn secrets(text: &str) -> String {
    let bytes = text.as_bytes();
    let (mut clean, mut copied, mut at) = (String::with_capacity(text.len()), 0, 0);
    while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty()) {
        let before = bytes.get(..at).unwrap_or_default();
        let starts_word = starts_word(before);
        let found = match rest.as_bytes().first() {
            Some(b'-') => private_key(rest).or_else(|| starts_word.then(|| flag_value(rest))?),
            Some(b':') if rest.starts_with("://") => url_password(rest),
            Some(b':' | b'=') => assignment(before, rest),
            Some(first) if starts_word && first.is_ascii_alphabetic() => provider_token(rest)
                .or_else(|| web_token(before, rest))
                .or_else(|| bearer_token(rest))
                .or_else(|| told(rest)),
            _ => None,
        };
        match found {
            Some(secret) => {
                clean.extend([text.get(copied..at + secret.start).unwrap_or_default(), REDACTED]);
                at += secret.end;
                if secret.len() >= GLANCE {
                    let length = bytes.iter().skip(at).take_while(|&&byte| is_base64_byte(byte)).count();
                    at += text.get(at..at + length).map_or(0, |rest| rest.trim_end_matches('.').len());
                }
                copied = at;
            }
            None => at += rest.chars().next().map_or(1, char::len_utf8),
        }
    }
    clean + text.get(copied..).unwrap_or_default()
}

/// Whether the text has a provider's token or a private key, which no code holds by chance.
pub fn holds_token(text: &str) -> bool {
    text.char_indices().any(|(at, first)| {
        let (before, rest) = text.split_at_checked(at).unwrap_or_default();
        match first {
            '-' => private_key(rest).is_some(),
            _ => first.is_ascii_alphabetic() && starts_word(before.as_bytes()) && provider_token(rest).is_some(),
        }
    })
}

/// Also true after an escape that ends in a letter or digit: `\n`, `%3D`, or a terminal's colour code.
fn starts_word(before: &[u8]) -> bool {
    match before {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _] => true,
        [code @ .., b'm'] => code.iter().rev().take(16).find(|byte| !matches!(byte, b'0'..=b'9' | b';')) == Some(&b'['),
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// The start of `text`, as far as its bytes are wanted, and no further than a glance.
fn run(text: &str, wanted: impl Fn(u8) -> bool) -> &str {
    let length = text.bytes().take(GLANCE + 8).take_while(|&byte| wanted(byte)).count();
    (0..=length).rev().find_map(|length| text.get(..length)).unwrap_or_default()
}

fn is_token_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

fn is_base64_byte(byte: u8) -> bool {
    is_token_byte(byte) || matches!(byte, b'+' | b'/' | b'=' | b'.' | b'~')
}

/// Whether this could not be a few words of a name, as in `sk-learn-compatible-estimators`.
fn is_unlike_words(text: &str) -> bool {
    let is_mixed = |part: &str| part.contains(char::is_numeric) && part.contains(char::is_alphabetic);
    text.split(['-', '_', '.', '/']).any(|part| part.len() >= 16 || (part.len() >= 8 && is_mixed(part)))
        || text.split(['-', '_']).any(|part| part.len() >= 10 && part.bytes().all(|byte| byte.is_ascii_digit()))
}

fn provider_token(text: &str) -> Option<Range<usize>> {
    let first = text.as_bytes().first();
    TOKENS.iter().filter(|(prefix, _)| prefix.as_bytes().first() == first).find_map(|(prefix, least)| {
        let separator = prefix.bytes().last().filter(|last| matches!(last, b'.' | b'/'));
        let body = run(text.strip_prefix(prefix)?, |byte| is_token_byte(byte) || Some(byte) == separator);
        let body = body.trim_end_matches('.');
        (body.len() >= *least && is_unlike_words(body)).then_some(0..prefix.len() + body.len())
    })
}

/// A JSON Web Token: dotted parts, of which the first encodes `{"`.
fn web_token(before: &[u8], text: &str) -> Option<Range<usize>> {
    (text.starts_with("eyJ") && !matches!(before.last(), Some(b'-' | b'_' | b'.'))).then_some(())?;
    let length = text.bytes().take_while(|&byte| is_token_byte(byte) || byte == b'.').count();
    let token = text.get(..length)?.trim_end_matches('.');
    (token.len() >= 30 && token.matches('.').count() >= 2).then_some(0..token.len())
}

fn bearer_token(text: &str) -> Option<Range<usize>> {
    const SCHEME: &str = "bearer ";
    let (_, rest) = text.split_at_checked(SCHEME.len()).filter(|(word, _)| word.eq_ignore_ascii_case(SCHEME))?;
    let token = run(rest, is_base64_byte).trim_end_matches('.');
    (token.len() >= 12 && is_unlike_words(token)).then_some(SCHEME.len()..SCHEME.len() + token.len())
}

/// "The password is hunter2".
fn told(text: &str) -> Option<Range<usize>> {
    let opens = |words: &&str| text.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words));
    let offset = ["password is ", "passphrase is "].into_iter().find(opens)?.len();
    let (start, value, _) = value(text.get(offset..)?);
    (looks_chosen(value) && !is_placeholder(value)).then_some(offset + start..offset + start + value.len())
}

/// A PEM block. One that was cut short is taken as far as its lines look like a key's.
fn private_key(text: &str) -> Option<Range<usize>> {
    let label = run(text.strip_prefix("-----BEGIN ")?, |byte| byte.is_ascii_uppercase() || byte == b' ');
    label.contains("PRIVATE KEY").then_some(())?;
    let body = text.get("-----BEGIN ".len() + label.len()..)?.strip_prefix("-----")?;
    let (start, footer) = (text.len() - body.len(), format!("-----END {label}-----"));
    let inside = body.split("-----").next().unwrap_or(body);
    if body.get(inside.len()..).is_some_and(|rest| rest.starts_with(&footer)) {
        return Some(0..start + inside.len() + footer.len());
    }
    let is_key = |line: &&str| line.trim().bytes().all(|byte| is_base64_byte(byte) || byte == b'\\');
    let length: usize = inside.split_inclusive('\n').take_while(is_key).map(str::len).sum();
    let key = inside.get(..length)?.trim_end();
    (!key.is_empty()).then_some(0..start + key.len())
}

/// `text` starts at a URL's `://`.
fn url_password(text: &str) -> Option<Range<usize>> {
    let authority = text.get(3..)?.split(|c: char| c.is_whitespace() || "/\"'<>`".contains(c)).next()?;
    let (user, password) = authority.rsplit_once('@')?.0.split_once(':')?;
    let start = 3 + user.len() + 1;
    (!is_placeholder(password)).then_some(start..start + password.len())
}

/// `--password hunter2`, and curl's `-u name:hunter2`.
fn flag_value(text: &str) -> Option<Range<usize>> {
    let flag = run(text, is_token_byte);
    let after = text.get(flag.len()..)?.strip_prefix(' ')?;
    let is_user = matches!(flag, "-u" | "--user");
    (is_user || (flag.starts_with("--") && is_secret_name(flag.as_bytes()))).then_some(())?;
    let (mut start, mut value, is_quoted) = value(after);
    if is_user {
        let (user, password) = value.split_once(':').filter(|(_, password)| !password.contains('/'))?;
        (start, value) = (start + user.len() + 1, password);
    }
    let start = flag.len() + 1 + start;
    let is_secret = !is_placeholder(value) && !value.starts_with('-') && (is_quoted && !is_user || looks_chosen(value));
    is_secret.then_some(start..start + value.len())
}

/// `text` starts at the `=` or `:` that may follow a secret's name.
fn assignment(before: &[u8], text: &str) -> Option<Range<usize>> {
    let padding = before.iter().rev().take(8).take_while(|byte| b" \t\"'\\*`".contains(byte)).count();
    let before = before.get(..before.len() - padding)?;
    let length = before.iter().rev().take(64).take_while(|&&byte| is_token_byte(byte)).count();
    let name = before.get(before.len() - length..)?;
    let is_header = name.to_ascii_lowercase().ends_with(b"authorization");
    (is_header || is_secret_name(name)).then_some(())?;

    let sign = run(text, |byte| matches!(byte, b':' | b'=' | b'>'));
    matches!(sign, "=" | ":" | ":=" | "=>").then_some(())?;
    let gap = run(text.get(sign.len()..)?, |byte| matches!(byte, b' ' | b'\t'));
    let offset = sign.len() + gap.len();
    let (start, value, is_quoted) = value(text.get(offset..)?);
    let start = offset + start;
    if is_header {
        return header_credential(text.get(start..)?).map(|secret| start + secret.start..start + secret.end);
    }
    // `token: expired` is a sentence and `token = next()` is code, but nobody writes `TOKEN=word` by chance.
    let is_setting = sign == "=" && gap.is_empty() && padding == 0;
    let is_code = !is_quoted && (value.contains(['(', '[', '<']) || is_member_path(value) || value.as_bytes() == name);
    let is_secret = !is_placeholder(value) && !is_code && (is_quoted || is_setting || looks_chosen(value));
    is_secret.then_some(start..start + value.len())
}

fn header_credential(text: &str) -> Option<Range<usize>> {
    let scheme = run(text, |byte| byte.is_ascii_alphabetic());
    let has_scheme =
        ["basic", "bearer", "token", "bot", "apikey"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
    let start = if has_scheme { scheme.len() + 1 } else { 0 };
    let secret = run(text.get(start..)?, is_base64_byte).trim_end_matches('.');
    let is_word = secret.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    let is_secret = if has_scheme { secret.len() >= 6 && !is_word } else { is_unlike_words(secret) };
    (is_secret && !is_placeholder(secret)).then_some(start..start + secret.len())
}

/// Where the value at the start of `text` begins, the value, and whether it is in quotes.
fn value(text: &str) -> (usize, &str, bool) {
    for quote in ["\"", "'", "\\\"", "`"] {
        let rest = text.strip_prefix(quote).unwrap_or_default();
        let mut values = rest.match_indices(quote).filter_map(|(end, _)| rest.get(..end));
        if let Some(value) = values.find(|value| !value.ends_with('\\')).filter(|value| !value.contains('\n')) {
            return (quote.len(), value, true);
        }
    }
    let word = run(text, |byte| byte > b' ' && !b"\"'`&;,\\".contains(&byte));
    (0, word.trim_end_matches(['.', ')', '}']), false)
}

fn is_secret_name(name: &[u8]) -> bool {
    let name = String::from_utf8_lossy(name).to_ascii_lowercase();
    let letters = name.replace(['_', '-'], "");
    SECRET_NAMES.iter().any(|ending| letters.ends_with(ending))
        || ["_pass", "_pwd", "_auth"].iter().any(|ending| name.ends_with(ending))
}

/// Something that stands for a secret, or says where one is kept.
fn is_placeholder(value: &str) -> bool {
    let is_variable = value.contains('_') && value.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    value.len() < 3
        || is_variable
        || value.starts_with(['$', '<', '{', '%', '['])
        || ["/", "./", "../", "~/"].iter().any(|start| value.starts_with(start) && !looks_encoded(value))
        || value.chars().all(|c| matches!(c, '*' | 'x' | 'X' | '.' | '…'))
        || ["true", "false", "null", "none", "nil", "undefined", "include", "omit", "same-origin"]
            .iter()
            .any(|word| value.eq_ignore_ascii_case(word))
}

fn looks_encoded(value: &str) -> bool {
    value.len() >= 32 && !value.contains('.') && value.contains(char::is_uppercase) && value.contains(char::is_numeric)
}

/// Whether a bare word is more like a password than like a word of prose, a type or a number.
fn looks_chosen(value: &str) -> bool {
    let has_letters = value.contains(char::is_alphabetic);
    let has_others = value.contains(|c: char| c.is_ascii_digit() || "!@#%^+=".contains(c));
    (value.len() >= 6 && has_letters && has_others) || value.split(['-', '_', '.', '/']).any(|part| part.len() >= 24)
}

/// `process.env.TOKEN` or `self.token`.
fn is_member_path(value: &str) -> bool {
    let is_name = |part: &str| part.len() < 24 && part.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    value.contains('.') && value.split('.').all(is_name)
}
