//! Secrets that are known by their own shape.

use std::ops::Range;

use super::starts_word;
use super::values::{is_base64_byte, is_token_byte, is_unlike_words, run};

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

/// No key has a shorter first line.
const KEY_LINE: usize = 32;

/// The token or private key that `text` starts with.
pub(super) fn known_token(before: &[u8], text: &str) -> Option<Range<usize>> {
    match text.as_bytes().first()? {
        b'-' => private_key(text),
        first if first.is_ascii_alphabetic() && starts_word(before) => {
            provider_token(text).or_else(|| web_token(before, text))
        }
        _ => None,
    }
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

/// A PEM block. One that was cut short is taken as far as its lines look like a key's.
fn private_key(text: &str) -> Option<Range<usize>> {
    let label = run(text.strip_prefix("-----BEGIN ")?, |byte| byte.is_ascii_uppercase() || byte == b' ');
    label.contains("PRIVATE KEY").then_some(())?;
    let body = text.get("-----BEGIN ".len() + label.len()..)?.strip_prefix("-----")?;
    let (start, footer) = (text.len() - body.len(), format!("END {label}-----"));
    let inside = body.split("-----").next().unwrap_or(body);
    // Code that reads keys names their first and last lines, with no key between them.
    let is_key_character = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '/';
    inside.split(|c| !is_key_character(c)).any(|line| line.len() >= KEY_LINE).then_some(())?;
    // A diff puts one more dash before a line that it removes.
    if let Some(rest) = body.get(inside.len()..)?.trim_start_matches('-').strip_prefix(&footer) {
        return Some(0..text.len() - rest.len());
    }
    let is_key = |line: &&str| line.trim().bytes().all(|byte| is_base64_byte(byte) || byte == b'\\');
    let length: usize = inside.split_inclusive('\n').take_while(is_key).map(str::len).sum();
    let key = inside.get(..length)?.trim_end();
    let key = if key.is_empty() { run(inside, |byte| is_base64_byte(byte) || byte == b'\\') } else { key };
    (!key.is_empty()).then_some(0..start + key.len())
}
