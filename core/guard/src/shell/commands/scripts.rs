//! Looking for writes in the small programs that sed, awk and Perl are given.

use crate::files::UNKNOWN;
use crate::shell::pattern::{split_delimited, split_substitution};

/// What a program does besides printing.
#[derive(Debug, Default)]
pub(super) struct Reach {
    pub files: Vec<String>,
    /// It runs commands, or writes files whose names it works out.
    pub is_open_ended: bool,
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

/// None for a script that cannot be read.
pub(super) fn sed(script: &str) -> Option<Reach> {
    let mut reach = Reach::default();
    let mut rest = script;
    loop {
        // A part that is not known is most often a line number.
        rest = rest.trim_start_matches(|c: char| {
            c.is_whitespace() || c.is_ascii_digit() || ";{}!,$~+IM".contains(c) || !c.is_ascii()
        });
        let mut letters = rest.chars();
        let Some(command) = letters.next() else {
            return (!script.trim().chars().all(|c| c == UNKNOWN) || script.is_empty()).then_some(reach);
        };
        rest = letters.as_str();
        match command {
            '/' => rest = split_delimited(rest, '/')?.1,
            '\\' => rest = letters.next().and_then(|delimiter| split_delimited(letters.as_str(), delimiter))?.1,
            's' | 'y' => {
                rest =
                    split_substitution(rest)?.2.trim_start_matches(|c: char| "gpiImM".contains(c) || c.is_ascii_digit())
            }
            'w' | 'W' => {
                let file;
                (file, rest) = split_line(rest);
                reach.files.push(file.trim_start().into());
            }
            'e' => return Some(Reach { is_open_ended: true, ..reach }),
            'a' | 'i' | 'c' => rest = split_delimited(rest, '\n').map_or("", |(_, after)| after),
            '#' | 'r' | 'R' => rest = split_line(rest).1,
            ':' | 'b' | 't' | 'T' => rest = rest.trim_start_matches(|c| c != ';' && c != '\n'),
            _ if "dDgGhHlnNpPqQxzF=".contains(command) => {}
            _ => return None,
        }
    }
}

/// None for a program that cannot be read.
pub(super) fn awk(program: &str) -> Option<Reach> {
    let mut reach = Reach { is_open_ended: program.trim().chars().all(|c| c == UNKNOWN), ..Reach::default() };
    // How deep in brackets the present `print` stands, if there is one.
    let mut printing: Option<usize> = None;
    let (mut rest, mut previous) = (program, '{');
    while let Some(c) = rest.chars().next() {
        let length =
            rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len()).max(c.len_utf8());
        let token;
        (token, rest) = rest.split_at_checked(length)?;
        match (token, &mut printing) {
            ("\"", _) => rest = split_delimited(rest, '"')?.1,
            ("/", _) if "{}(,;~!&|=\n".contains(previous) => rest = split_delimited(rest, '/')?.1,
            ("#", _) => rest = rest.trim_start_matches(|c| c != '\n'),
            ("\\", _) => rest = rest.strip_prefix('\n').unwrap_or(rest),
            ("print" | "printf", _) => printing = Some(0),
            ("(" | "[", Some(depth)) => *depth += 1,
            (")" | "]", Some(depth)) => *depth = depth.saturating_sub(1),
            ("\n", _) if previous == ',' => {}
            (";" | "}" | "\n", _) => printing = None,
            ("|", _) if rest.starts_with('|') => rest = rest.get(1..)?,
            ("|" | "system" | "@", _) => reach.is_open_ended = true,
            (">", Some(0)) => {
                rest = rest.trim_start_matches(['>', ' ']);
                let quoted = rest.strip_prefix('"').and_then(|text| split_delimited(text, '"'));
                let ends =
                    |after: &str| after.trim_start_matches(' ').chars().next().is_none_or(|c| ";}\n".contains(c));
                match quoted.filter(|(_, after)| ends(after)) {
                    Some((file, _)) if file.starts_with("/dev/std") => {}
                    named => {
                        reach.files.extend(named.map(|(file, _)| file.to_owned()));
                        reach.is_open_ended = true;
                    }
                }
            }
            _ => {}
        }
        previous = if c == ' ' || c == '\t' { previous } else { c };
    }
    Some(reach)
}

/// Whether a Perl program is nothing but substitutions that run no code.
pub(super) fn only_substitutes(program: &str) -> bool {
    let mut rest = program.trim();
    while !rest.is_empty() {
        let body = ["s", "tr", "y"].iter().find_map(|operator| rest.strip_prefix(operator));
        let is_delimiter = |c: char| c.is_ascii_punctuation() && !"{([<_".contains(c);
        let Some((.., after)) = body.filter(|body| body.starts_with(is_delimiter)).and_then(split_substitution) else {
            return false;
        };
        let after = after.trim_start_matches(['g', 'i', 'm', 's', 'x', 'u', 'd']);
        if !(after.is_empty() || after.starts_with([';', '\n'])) {
            return false;
        }
        rest = after.trim_start_matches([';', ' ', '\n']);
    }
    !["@{", "(?{", "${\\"].iter().any(|code| program.contains(code))
}
