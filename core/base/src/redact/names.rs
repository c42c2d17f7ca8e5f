//! Which names of settings and variables stand for secrets.

/// What a name says of its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Secrecy {
    /// A person may have chosen it, so it can look like anything.
    Password,
    /// A token or a key.
    Secret,
    /// A name such as `PAYMENT_KEY` or `sig`, which harmless values have too.
    Possible,
}

/// Endings, in lower case and without `_` or `-`.
const PASSWORDS: &[&str] = &["password", "passwd", "passphrase", "requirepass", "sshpass", "storepass", "keypass"];
#[rustfmt::skip]
const SECRETS: &[&str] = &[
    "secret", "token", "apikey", "accesskey", "secretkey", "privatekey", "accountkey", "authkey", "signingkey",
    "encryptionkey", "masterkey", "secretkeybase", "credentials", "credential",
];
/// Last words.
#[rustfmt::skip]
const POSSIBLE: &[&str] = &[
    "key", "keys", "sig", "signature", "salt", "pepper", "pat", "psk", "jwt", "bearer", "auth", "pass", "pw", "cookie",
    "session", "sessionid", "phpsessid", "jsessionid", "sid", "creds", "secrets", "tokens", "dsn", "webhook",
];
/// Last words that only say which copy of a setting this is.
#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "prod", "production", "dev", "development", "staging", "stage", "test", "live", "local", "ci", "qa", "old", "new",
    "b64", "base64", "hex", "data", "value",
];
/// Words for a key that is no secret, and for something that only goes with one.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "public", "pub", "publishable", "cache", "primary", "foreign", "sort", "partition", "idempotency", "object", "row",
    "host", "id", "ids", "name", "file", "path", "dir", "url", "uri", "sock", "hash", "sha", "commit", "type",
];

pub(super) fn secrecy(name: &[u8]) -> Option<Secrecy> {
    let spelt = spelt_in_words(name);
    let mut words: Vec<&str> = spelt.split('_').filter(|word| !word.is_empty()).collect();
    let is_qualifier = |word: &&str| QUALIFIERS.contains(word) || word.trim_start_matches('v').parse::<u32>().is_ok();
    let is_qualified = words.last().is_some_and(is_qualifier);
    while words.last().is_some_and(is_qualifier) {
        words.pop();
    }
    let (letters, last) = (words.concat(), *words.last()?);
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| letters.ends_with(ending));
    let is_compound = words.len() > 1 || name.starts_with(b"_");
    let has_secret_word = words.iter().any(|word| PASSWORDS.contains(word) || SECRETS.contains(word));
    if ends_in(PASSWORDS) || last == "pwd" || (is_compound && ["pass", "pw"].contains(&last)) {
        Some(Secrecy::Password)
    } else if ends_in(SECRETS) || (is_compound && last == "auth") {
        // `TOKEN_2` is a secret's name, but `test_token_1` and `token_data` may be anything's.
        let is_constant = !name.iter().any(u8::is_ascii_lowercase);
        Some(if is_qualified && !is_constant { Secrecy::Possible } else { Secrecy::Secret })
    } else if letters.ends_with("sessionid") || letters.ends_with("webhookurl") {
        Some(Secrecy::Possible)
    } else {
        let is_harmless =
            words.iter().any(|word| HARMLESS.contains(word) && (*word == last || last.starts_with("key")));
        ((has_secret_word || POSSIBLE.contains(&last)) && !is_harmless).then_some(Secrecy::Possible)
    }
}

/// `apiKey`, `API_KEY` and `api-key` are all `api_key`.
fn spelt_in_words(name: &[u8]) -> String {
    let (mut spelt, mut previous) = (String::new(), b'_');
    for &byte in name {
        if byte.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            spelt.push('_');
        }
        spelt.push(if byte == b'-' { '_' } else { byte.to_ascii_lowercase().into() });
        previous = byte;
    }
    spelt
}
