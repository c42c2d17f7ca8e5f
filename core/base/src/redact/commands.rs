//! Secrets on a command line. One that is only shown is taken out; a command that is to run is never rewritten.

use std::ops::Range;

use super::names::{Secrecy, secrecy};
use super::settings::is_secret;
use super::values::{GLANCE, Value, is_token_byte, run, run_back};
use super::{Kind, holds_token, tokens};
use crate::error::{ErrorCode, ErrorKind, Problem};
use crate::text;

/// Programs that take a password after a short flag, which means something else to others.
#[rustfmt::skip]
const SHORT_FLAGS: &[(&str, &str)] = &[
    ("mysql", "-p"), ("mariadb", "-p"), ("mongo", "-p"), ("sshpass", "-p"), (" login", "-p"), ("redis-cli", "-a"),
    ("sqlcmd", "-P"), ("ldap", "-w"),
];

/// `--password hunter2`, mysql's `-phunter2` and curl's `-u name:hunter2`.
pub(super) fn flag_value(before: &[u8], text: &str, kind: Kind) -> Option<Range<usize>> {
    matches!(before.last(), None | Some(b' ' | b'\t' | b'\n' | b'`' | b'"' | b'\'')).then_some(())?;
    let flag = run(text, is_token_byte);
    let is_spaced = text.get(flag.len()..)?.starts_with(' ');
    let (value, secrecy) = if takes_password(before, text) {
        (Value::at(text, if flag.len() == 2 && is_spaced { 3 } else { 2 }), Secrecy::Password)
    } else if matches!(flag, "-u" | "--user" | "--proxy-user") && is_spaced {
        let both = Value::at(text, flag.len() + 1);
        let (user, password) = both.text.split_once(':').filter(|(_, password)| !password.contains('/'))?;
        (Value { start: both.start + user.len() + 1, text: password, is_quoted: false }, Secrecy::Password)
    } else {
        (Value::at(text, flag.len() + 1), secrecy(flag.as_bytes()).filter(|_| is_spaced)?)
    };
    (!value.text.starts_with('-') && is_secret(&value, secrecy, kind)).then(|| value.range())
}

fn takes_password(before: &[u8], text: &str) -> bool {
    SHORT_FLAGS.iter().filter(|(_, flag)| text.starts_with(flag)).any(|(program, _)| {
        let (_, command) = run_back(before, GLANCE, |byte| !b"\n;|&".contains(&byte));
        String::from_utf8_lossy(command).contains(program)
    })
}

/// Text that must be kept word for word holds a token.
#[derive(Debug, thiserror::Error)]
#[error("{what} holds a token or a key, and would have to be stored with it: {shown}")]
pub struct TokenRefusal {
    what: &'static str,
    shown: String,
}

impl Problem for TokenRefusal {
    fn code(&self) -> ErrorCode {
        ErrorCode::HoldsSecret
    }

    fn help(&self) -> String {
        "take it out; a command can read it from the environment, as in `$API_TOKEN`, or search for its prefix alone"
            .into()
    }

    fn kind(&self) -> ErrorKind {
        ErrorKind::Refused
    }
}

/// For commands, paths and ids, which would mean something else if they were redacted.
pub fn refuse_tokens<T: AsRef<str>>(
    what: &'static str,
    texts: impl IntoIterator<Item = T>,
) -> Result<(), TokenRefusal> {
    match texts.into_iter().find(|text| holds_token(text.as_ref())) {
        Some(found) => Err(TokenRefusal { what, shown: text::clip(&super::secrets(&tokens(found.as_ref())), 200) }),
        None => Ok(()),
    }
}
