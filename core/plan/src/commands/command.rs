//! A whole command line: what it is for, and the part of it that is the check.

use super::programs::{Purpose, purpose};
use super::shell_line::{Joiner, Part, ShellLine, outside_quotes, unquoted};
use super::vocabulary::{any_listed, is_listed, plain_words};

/// Variables that a plan may use without setting them.
const ALWAYS_SET: &str = "HOME PWD PATH USER TMPDIR PYTHONPATH OLDPWD";

impl ShellLine<'_> {
    /// Without the set-up that is chained to the check, and without what would hide the check's exit code.
    pub fn trimmed(mut self) -> Self {
        while let [.., before, last] = self.parts.as_slice()
            && hides_exit_code(before, last)
        {
            self.parts.pop();
        }
        // On lines of their own, or after `;`, all but the last check would count for nothing.
        if self
            .parts
            .iter()
            .all(|part| part.joiner != Joiner::Or && (purpose(part) != Purpose::Neutral || part.program() == "cd"))
        {
            self.parts.iter_mut().filter(|part| part.joiner == Joiner::Then).for_each(|part| part.joiner = Joiner::And);
        }
        let is_plain_chain = self.parts.iter().all(|part| part.joiner == Joiner::And && !is_bracketed(part));
        let is_check = |part: &Part| !matches!(purpose(part), Purpose::SetUp | Purpose::Neutral);
        if is_plain_chain && self.parts.iter().any(is_check) {
            self.parts.retain(|part| purpose(part) != Purpose::SetUp);
        }
        if let Some(last) = self.parts.last_mut() {
            last.words.pop_if(|word| *word == "2>&1");
        }
        // Checks run in the POSIX shell, which has no `source`.
        let programs = self.parts.iter_mut().filter_map(|part| part.words.first_mut());
        programs.filter(|word| **word == "source").for_each(|word| *word = ".");
        self
    }

    pub fn purpose(&self) -> Purpose {
        let all: Vec<Purpose> = self.parts.iter().map(purpose).collect();
        let deciding: Vec<Purpose> = self.pipeline_ends().map(purpose).collect();
        let first_of = |wanted: &[Purpose], among: &[Purpose]| wanted.iter().copied().find(|it| among.contains(it));
        first_of(&[Purpose::NeverExits, Purpose::Work, Purpose::SetUp, Purpose::Unknown], &all)
            .or(self.always_succeeds().then_some(Purpose::Display))
            .or(first_of(&[Purpose::Program], &all))
            .or(first_of(&[Purpose::Search, Purpose::Verdict, Purpose::Assertion, Purpose::Display], &deciding))
            .unwrap_or(Purpose::Neutral)
    }

    /// As `make || true` does.
    pub fn always_succeeds(&self) -> bool {
        self.parts
            .last()
            .is_some_and(|last| last.joiner != Joiner::And && is_listed("echo printf true", last.program()))
    }

    /// Whether more than one command has a say in its exit code.
    pub fn is_chain(&self) -> bool {
        self.pipeline_ends().filter(|part| purpose(part) != Purpose::Neutral).count() > 1
    }

    pub fn searches(&self) -> usize {
        self.parts.iter().filter(|part| purpose(part) == Purpose::Search).count()
    }

    /// Whether its last search has this one-letter option, as `-rq` has `q`.
    pub fn searches_with(&self, option: char) -> bool {
        let search = self.parts.iter().rfind(|part| purpose(part) == Purpose::Search);
        let is_option = |word: &&str| word.starts_with('-') && !word.starts_with("--") && word.contains(option);
        search.is_some_and(|search| search.words.iter().any(is_option))
    }

    /// Whether it is shaped like a call of some program, and not like code, a path or a sentence.
    pub fn is_shaped_like_a_command(&self) -> bool {
        let is_name = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_lowercase() || "./".contains(c))
                && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c))
        };
        let is_code = |word: &str| is_listed("= == === => -> := != { }", word) || word.ends_with([',', '(']);
        let is_call = |part: &Part| {
            purpose(part) != Purpose::Unknown
                || (is_name(part.program()) && part.words.len() > 1 && !part.words.iter().any(|word| is_code(word)))
        };
        self.parts.iter().all(is_call)
    }

    /// Whether the POSIX shell would not understand it, or it is only a piece of a longer construct.
    pub fn needs_more_than_sh(&self) -> bool {
        self.words().any(|word| word == "[[" || word.starts_with("<(") || word.starts_with("<<"))
    }

    /// Whether its author left something to be filled in.
    pub fn has_placeholder(&self) -> bool {
        let has_gap = |part: &Part| {
            let bare: Vec<&str> = part.words.iter().flat_map(|word| outside_quotes(word, &['"', '\''])).collect();
            // A search may well look for `<div>`.
            let is_quoted_gap = |word: &&str| purpose(part) != Purpose::Search && is_wholly_a_gap(&unquoted(word));
            has_angle_gap(&bare.join(" "))
                || bare.iter().any(|word| is_gap(word))
                || part.words.iter().any(is_quoted_gap)
        };
        self.parts.iter().any(has_gap) || self.uses_unset_variable()
    }

    fn uses_unset_variable(&self) -> bool {
        let is_set = |name: &str| {
            is_listed(ALWAYS_SET, name) || self.words().any(|word| word.split_once('=').is_some_and(|it| it.0 == name))
        };
        let expanded = self.words().flat_map(|word| outside_quotes(word, &['\'']));
        expanded.flat_map(|text| text.split('$').skip(1)).any(|after| {
            let name = after.trim_start_matches('{').split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
            let has_default = after.contains(":-");
            name.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_uppercase()) && !has_default && !is_set(name))
        })
    }
}

fn is_bracketed(part: &Part) -> bool {
    part.words.first().is_some_and(|word| word.starts_with('('))
        || part.words.last().is_some_and(|word| word.ends_with(')'))
}

/// `| tail -20` after a check, or `|| echo FAILED`.
fn hides_exit_code(before: &Part, last: &Part) -> bool {
    match last.joiner {
        _ if is_bracketed(last) => false,
        Joiner::Pipe => is_listed("tail head tee cat less", last.program()) && purpose(before) != Purpose::Display,
        Joiner::Or => {
            last.program() == "echo" && any_listed("fail failed missing error", &plain_words(&last.words.join(" ")))
        }
        Joiner::And | Joiner::Then => false,
    }
}

/// `<name>` or `<test file>`, but not `< input > output`.
fn has_angle_gap(text: &str) -> bool {
    text.split('<')
        .skip(1)
        .filter_map(|after| after.split_once('>'))
        .any(|(inside, _)| inside.starts_with(char::is_alphabetic) && !inside.ends_with(' ') && !inside.ends_with(" 2"))
}

fn is_wholly_a_gap(word: &str) -> bool {
    let is_enclosed = |open, close| word.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
    let inside = is_enclosed('<', '>').or(is_enclosed('[', ']')).or(is_enclosed('{', '}'));
    inside.is_some_and(|inside| inside.starts_with(char::is_alphabetic) && !inside.contains([',', ':', '$', '<']))
}

fn is_gap(word: &str) -> bool {
    let has_braces = word.split_once('{').is_some_and(|(before, after)| {
        !before.ends_with(['$', '%', '@', '^'])
            && after.contains('}')
            && after.trim_start_matches('{').starts_with(char::is_alphabetic)
            && !after.contains(',')
    });
    let opens_brackets = word.strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let lower = word.to_lowercase();
    let is_example =
        ["path/to/", "your_", "your-", "xxx", "/.../", "…", "=..."].iter().any(|mark| lower.contains(mark));
    has_braces || opens_brackets || is_example || word == "..."
}
