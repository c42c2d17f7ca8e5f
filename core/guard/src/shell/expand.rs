//! From a word as it was written to the words that a command receives.

use planrail_agents::Agent;

use super::fields::{Field, Fields, Quoting};
use super::parameter::Parameter;
use super::syntax::{split_arithmetic, split_construct};
use super::{Input, MAX_TEXT, Ran, Shell, Status, pathnames, unknown};
use crate::files::{SOME_NAME, home_folder};

impl Shell<'_, '_> {
    /// Every expansion, in the shell's order.
    pub(super) fn expand(&mut self, raw: &str) -> Vec<String> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./=:,+%@".contains(&byte);
        if raw == "[" || (!raw.is_empty() && raw.bytes().all(is_plain)) {
            return vec![raw.into()];
        }
        let mut words = Vec::new();
        for raw in pathnames::expand_braces(raw).unwrap_or_else(|| vec![unknown()]) {
            let mut fields = Fields::split_at(self.separators());
            self.expand_into(&raw, Quoting::Bare, &mut fields);
            for field in fields.finish() {
                if field.is_wild && !self.state.noglob {
                    words.extend(self.matching_paths(&field.pattern, field.text));
                } else {
                    words.push(field.text);
                }
            }
        }
        words
    }

    pub(super) fn separators(&self) -> String {
        self.state.variables.get("IFS").and_then(|values| values.first()).map_or(" \t\n", String::as_str).into()
    }

    fn whole(&mut self, raw: &str, quoting: Quoting) -> Field {
        let mut fields = Fields::default();
        self.expand_into(raw, quoting, &mut fields);
        fields.finish().next().unwrap_or_default()
    }

    /// With no splitting and no wildcards, as in an assignment.
    pub(super) fn expand_one(&mut self, raw: &str) -> String {
        self.whole(raw, Quoting::Bare).text
    }

    pub(super) fn expand_pattern(&mut self, raw: &str) -> String {
        self.whole(raw, Quoting::Bare).pattern
    }

    pub(super) fn expand_document(&mut self, raw: &str) -> String {
        self.whole(raw, Quoting::Document).text
    }

    fn expand_into(&mut self, raw: &str, quoting: Quoting, fields: &mut Fields) {
        let mut is_read = false;
        self.nested(&mut |shell| {
            is_read = shell.spend(raw.len()).and_then(|()| shell.read_word(raw, quoting, fields)).is_some();
            Ran::silent(Status::Success)
        });
        if !is_read {
            self.simulation.opaque("a word of the command cannot be read");
            fields.quoted(&unknown());
        }
    }

    fn read_word(&mut self, raw: &str, quoting: Quoting, fields: &mut Fields) -> Option<()> {
        let mut rest = if quoting == Quoting::Bare { self.tilde(raw, fields) } else { raw };
        let is_special = |c| {
            matches!(c, '\\' | '$' | '`') || (quoting == Quoting::Bare && matches!(c, '\'' | '"' | '<' | '>' | '('))
        };
        while !rest.is_empty() {
            let text;
            (text, rest) = rest.split_at_checked(rest.find(is_special).unwrap_or(rest.len()))?;
            fields.written(text, quoting);
            rest = match rest.as_bytes() {
                [] => rest,
                [b'\\', ..] => escape(rest.get(1..)?, quoting, fields),
                [b'$', b'\'', ..] if quoting == Quoting::Bare => self.construct(rest, quoting, fields)?,
                [b'$', b'"', ..] if quoting == Quoting::Bare => rest.get(1..)?,
                [b'$', b'(' | b'{', ..] | [b'<' | b'>', b'(', ..] => self.construct(rest, quoting, fields)?,
                [b'\'' | b'"' | b'`', ..] => self.construct(rest, quoting, fields)?,
                [b'$', ..] => self.variable(rest.get(1..)?, quoting, fields)?,
                // An extended pattern, such as `!(a|b)`.
                _ => {
                    fields.quoted(&unknown());
                    rest.get(1..)?
                }
            };
        }
        Some(())
    }

    fn tilde<'r>(&mut self, raw: &'r str, fields: &mut Fields) -> &'r str {
        let (prefix, rest) = raw.split_at_checked(raw.find('/').unwrap_or(raw.len())).unwrap_or(("", raw));
        let value = match prefix {
            "~" => self.values("HOME").concat(),
            "~+" => self.state.cwd.clone(),
            _ if prefix.starts_with('~') && !prefix.contains(['\'', '"', '\\', '$', '`']) => unknown(),
            _ => return raw,
        };
        fields.quoted(&value);
        rest
    }

    /// Expands what is between a pair of quotes or brackets, and gives back the text after it.
    fn construct<'r>(&mut self, text: &'r str, quoting: Quoting, fields: &mut Fields) -> Option<&'r str> {
        let (whole, after) = split_construct(text)?;
        let inside = whole.get(if whole.starts_with(['$', '<', '>']) { 2 } else { 1 }..whole.len().checked_sub(1)?)?;
        match whole.as_bytes() {
            [b'\'', ..] => fields.quoted(inside),
            [b'$', b'\'', ..] => fields.quoted(&unescape(inside)),
            [b'"', ..] => fields.in_double_quotes(|fields| self.expand_into(inside, Quoting::Double, fields)),
            [b'$', b'{', ..] => self.add_parameter(inside, quoting, fields)?,
            [b'<' | b'>', ..] => {
                let outer = std::mem::replace(&mut self.input, Input::new(unknown()));
                self.subshell(|shell| shell.script(inside));
                self.input = outer;
                fields.quoted("/dev/fd/63");
            }
            [b'`', ..] => {
                let command = inside.replace("\\`", "`").replace("\\$", "$").replace("\\\\", "\\");
                fields.value(self.output_of(&command).trim_end_matches('\n'), quoting);
            }
            _ => match whole.get(1..).and_then(split_arithmetic) {
                Some((expression, "")) => fields.quoted(&self.arithmetic(expression)),
                _ => fields.value(self.output_of(inside).trim_end_matches('\n'), quoting),
            },
        }
        Some(after)
    }

    pub(super) fn output_of(&mut self, command: &str) -> String {
        let ran = self.heard(|shell| shell.subshell(|shell| shell.script(command)));
        self.substituted = ran.status;
        // `$(<file)` prints the file.
        if command.trim_start().starts_with('<') || ran.output.len() > MAX_TEXT { unknown() } else { ran.output }
    }

    /// No sum is worked out: a number is some name, and so is each variable that the expression may set.
    pub(super) fn arithmetic(&mut self, expression: &str) -> String {
        let expression = self.expand_document(expression);
        if expression.contains('=') || expression.contains("++") || expression.contains("--") {
            let names = expression.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            names
                .filter(|name| name.starts_with(char::is_alphabetic))
                .for_each(|name| self.state.set(name, SOME_NAME.into()));
        }
        SOME_NAME.into()
    }

    /// Expands the name after a `$`, and gives back the text after it.
    fn variable<'r>(&mut self, text: &'r str, quoting: Quoting, fields: &mut Fields) -> Option<&'r str> {
        let (name, rest) = split_name(text, false);
        if name.is_empty() {
            fields.quoted("$");
        } else {
            self.add_parameter(name, quoting, fields)?;
        }
        Some(rest)
    }

    fn add_parameter(&mut self, text: &str, quoting: Quoting, fields: &mut Fields) -> Option<()> {
        match self.parameter(text) {
            Parameter::Single(value) => {
                self.spend(value.len())?;
                fields.value(&value, quoting);
            }
            Parameter::List(items) => {
                self.spend(items.iter().map(String::len).sum())?;
                fields.list(&items, quoting);
            }
            Parameter::Operand(raw) => {
                fields.in_operand(quoting, |fields| self.expand_into(raw, Quoting::Bare, fields))
            }
        }
        Some(())
    }

    /// All the items of a variable. The agent's shell is not this process, so little is taken from the environment.
    pub(super) fn values(&self, name: &str) -> Vec<String> {
        if let Some(values) = self.state.variables.get(name) {
            return values.to_vec();
        }
        let view = self.simulation.files.view;
        let value = match name {
            "PWD" => Some(self.state.cwd.clone()),
            "HOME" => home_folder(view),
            "TMPDIR" => view.env(name).or(Some("/tmp".into())),
            "TMP" | "TEMP" | "USERPROFILE" | "XDG_CONFIG_HOME" | "XDG_CACHE_HOME" | "XDG_DATA_HOME" => view.env(name),
            _ if Agent::project_variables().any(|variable| variable == name) => view.env(name),
            "$" | "!" | "?" | "RANDOM" | "SECONDS" | "BASHPID" | "PPID" | "UID" | "USER" => Some(SOME_NAME.into()),
            _ => None,
        };
        vec![value.unwrap_or_else(unknown)]
    }
}

/// A parameter's name, and what follows it. Only between braces can a number have several digits.
pub(super) fn split_name(text: &str, in_braces: bool) -> (&str, &str) {
    let length = match text.as_bytes() {
        [b'@' | b'*' | b'#' | b'?' | b'$' | b'!' | b'-', ..] => 1,
        [b'0'..=b'9', ..] if !in_braces => 1,
        bytes => bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count(),
    };
    text.split_at_checked(length).unwrap_or(("", text))
}

/// Adds what follows a backslash, and gives back the text after it.
fn escape<'r>(text: &'r str, quoting: Quoting, fields: &mut Fields) -> &'r str {
    let mut rest = text.chars();
    match (rest.next(), quoting) {
        (Some('\n'), _) => {}
        (Some(c), Quoting::Bare) | (Some(c @ '"'), Quoting::Double) | (Some(c @ ('$' | '`' | '\\')), _) => {
            fields.quoted(c.encode_utf8(&mut [0; 4]));
        }
        _ => {
            fields.quoted("\\");
            return text;
        }
    }
    rest.as_str()
}

/// The escapes of `$'…'`, `printf` and `echo -e`.
pub fn unescape(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        bytes.extend(before.bytes());
        let (skipped, radix, most) = match after.as_bytes() {
            [b'x', ..] => (1, 16, 2),
            [b'u', ..] => (1, 16, 4),
            _ => (0, 8, 3),
        };
        let end =
            skipped + after.bytes().skip(skipped).take(most).take_while(|b| char::from(*b).is_digit(radix)).count();
        let code = after.get(skipped..end).and_then(|digits| u32::from_str_radix(digits, radix).ok());
        let letter = after.bytes().next().and_then(|letter| b"ntrabefv\\'\"".iter().position(|known| *known == letter));
        let length = match (code, letter) {
            (Some(code), _) if most == 4 => {
                bytes.extend(char::from_u32(code).unwrap_or('?').to_string().bytes());
                end
            }
            (Some(code), _) => {
                bytes.push(code as u8);
                end
            }
            (None, letter) => {
                bytes.push(letter.and_then(|at| b"\n\t\r\x07\x08\x1b\x0c\x0b\\'\"".get(at).copied()).unwrap_or(b'\\'));
                usize::from(letter.is_some())
            }
        };
        rest = after.get(length..).unwrap_or_default();
    }
    bytes.extend(rest.bytes());
    String::from_utf8_lossy(&bytes).into_owned()
}
