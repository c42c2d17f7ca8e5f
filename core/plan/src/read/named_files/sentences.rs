//! Which of the paths and names in a line are written, and which are only read.

use super::fenced;
use super::sections::Stance;
use crate::read::keywords;
use crate::read::path_words::{action_of, clean_path, is_among};
use crate::read::tokens::{Token, tokens};
use crate::reading::FileAction;
use crate::scope::Mentions;

/// How many words on each side of a path are looked at.
const REACH: usize = 6;
const MAX_PATH_BYTES: usize = 512;

/// Words that speak of a change, beside the verbs that say what kind it is.
const CHANGES: &str = "adds added adding creates created creating updates updated updating modifies modifying changes edits \
    extends extended extending gains gets introduce introduces implements replaces removes moves moved renamed extract \
    split convert migrate expose expand bump set put make install switch swap drop wrap thread pass inject rework";
/// A clause that opens with one of these only reads or runs what it names.
const READS: &str = "verify run rerun re-run review read check confirm inspect audit execute search analyze analyse study \
    examine see use reuse follow reference refer mirror copy compare leave preserve";
/// A path soon after one of these is an example, or is to be left alone.
const POINTS_AWAY: &str = "see like unlike mirror mirrors mirroring following follows similar same per pattern patterns \
    reuse reuses reusing cf not never don't without already";
/// `from` after one of these names a file that loses something.
const TAKES_OUT: &str = "remove delete drop move extract strip export re-export split thread pass";
/// `of` after one of these names a place in a file.
const PARTS: &str = "top end bottom start body section rest out contents";

pub(super) fn read(line: &str, stance: Stance, mentions: &mut Mentions) {
    if stance <= Stance::Background {
        return;
    }
    // `<files>a, b</files>`
    let line = line.strip_prefix("<files>").unwrap_or(line);
    let mut tokens = tokens(line.strip_suffix("</files>").unwrap_or(line));
    tokens.iter().filter(|token| token.is_code).for_each(|code| fenced::read_command(code.text, mentions));
    tokens.retain(|token| token.ends_clause || (!token.word.is_empty() && !is_among("the a an", &token.word)));
    mentions.adds_dependency |= stance >= Stance::Work && adds_dependency(&tokens);
    if !tokens.iter().any(is_named) {
        return;
    }
    let mut clause = Clause::new(&tokens, stance);
    let mut may_list = stance == Stance::FileList;
    for (at, token) in tokens.iter().enumerate() {
        let (before, from_here) = tokens.split_at(at);
        let after = from_here.get(1..).unwrap_or_default();
        if is_named(token) {
            let before = before.get(at - clause.length.min(REACH)..).unwrap_or_default();
            let is_source = clause.continues_list.unwrap_or_else(|| clause.reads || is_source(before, &clause));
            clause.continues_list = Some(is_source);
            if clause.speaks_of_change && !is_source && !is_said_to_stay(after) {
                note(token, before, may_list && !clause.has_prose, mentions);
            }
        } else {
            clause.take_word(token, before.last());
        }
        clause.length += 1;
        if token.ends_clause {
            clause = Clause::new(after, stance);
            may_list &= line.starts_with('|');
        }
    }
}

/// What has been read of a clause so far.
#[derive(Default)]
struct Clause {
    length: usize,
    speaks_of_change: bool,
    /// Whether its latest verb only reads.
    reads: bool,
    /// Whether it has a verb such as "remove".
    takes_out: bool,
    /// Whether it has more than a verb and a list of paths.
    has_prose: bool,
    /// Just after a path: whether that was only read. The next in the list shares its fate.
    continues_list: Option<bool>,
}

impl Clause {
    fn new(from_start: &[Token], stance: Stance) -> Self {
        let mut clause = from_start.split_inclusive(|token| token.ends_clause).next().unwrap_or_default().iter();
        Self { speaks_of_change: stance >= Stance::Work || clause.any(is_change), ..Self::default() }
    }

    fn take_word(&mut self, token: &Token, previous: Option<&Token>) {
        if keywords::AND.include(&token.word) || token.word == "or" {
            return;
        }
        self.continues_list = None;
        let follows_joiner = previous.is_some_and(|word| is_among("and then", &word.word));
        if !self.has_prose || follows_joiner {
            self.reads = is_among(READS, &token.word) || (self.reads && !is_change(token));
        }
        self.takes_out |= is_among(TAKES_OUT, &token.word);
        let is_label = || is_tag(token) || is_change(token) || is_among("file files test", &token.word);
        self.has_prose = self.has_prose || !is_label();
    }
}

fn adds_dependency(line: &[Token]) -> bool {
    let mut from_verb = line.iter().skip_while(|token| !is_among("add install", &token.word)).take(2 * REACH);
    let first_word = line.iter().find(|token| !is_tag(token));
    first_word.is_some_and(|token| token.word == "install")
        || from_verb.any(|token| is_among("dependency dependencies devdependencies", &token.word))
}

/// `[P]`, `T012` or `Task`, before what a task says.
fn is_tag(token: &Token) -> bool {
    token.text.starts_with('[') || token.text.contains(char::is_numeric) || token.word == "task"
}

fn is_change(token: &Token) -> bool {
    !token.is_code && (is_among(CHANGES, &token.word) || action_of(&token.word).is_some())
}

/// Whether the words before a path make it an example or an input.
fn is_source(before: &[Token], clause: &Clause) -> bool {
    let mut said = before.iter().rev().map(|token| token.word.as_str()).filter(|word| !keywords::FILLERS.include(word));
    let (last, second_last) = (said.next().unwrap_or_default(), said.next().unwrap_or_default());
    let since_verb = before.iter().rev().take_while(|token| !is_change(token)).count();
    // One word more, for the "not" of "do not change".
    let points_away = before.iter().rev().take(since_verb + 2).any(|token| is_among(POINTS_AWAY, &token.word));
    points_away
        || match last {
            "from" => !clause.takes_out,
            "of" => !is_among(PARTS, second_last),
            _ if keywords::BEFORE_TARGET.include(last) => {
                keywords::POINTING.include(second_last) || second_last == "no"
            }
            _ => keywords::BEFORE_SOURCE.include(last),
        }
}

/// `a.ts (unchanged)`, or `a.ts: no changes needed`.
fn is_said_to_stay(after: &[Token]) -> bool {
    let said: Vec<&str> =
        after.iter().take(REACH).take_while(|token| !token.is_code).map(|token| token.word.as_str()).collect();
    let verb = said.iter().position(|word| action_of(word).is_some()).map_or(said.len(), |at| at + 1);
    says_unchanged(&said.get(..verb).unwrap_or_default().join(" "))
}

pub(super) fn says_unchanged(remark: &str) -> bool {
    const PHRASES: [&str; 11] = [
        "unchanged",
        "untouched",
        "no change",
        "no code change",
        "not change",
        "not modif",
        "not touch",
        "not edit",
        "read-only",
        "reference only",
        "for reference",
    ];
    PHRASES.iter().any(|phrase| remark.contains(phrase))
}

fn is_named(token: &Token) -> bool {
    token.text.len() <= MAX_PATH_BYTES && (token.is_path() || is_name(token))
}

/// Something that may be a class, a module or a file with an unusual name. Only the repository can tell.
fn is_name(token: &Token) -> bool {
    let name = name_in(token);
    let is_identifier = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-./:".contains(c));
    is_identifier && name.len() > 2 && !name.starts_with(['-', '/']) && (token.is_code || is_class_name(name))
}

/// Without a call's arguments.
fn name_in<'a>(token: &Token<'a>) -> &'a str {
    token.text.split('(').next().unwrap_or_default()
}

/// `CartStore`, and not `Cart` or `JSON`.
fn is_class_name(name: &str) -> bool {
    let mut pairs = name.chars().zip(name.chars().skip(1));
    name.starts_with(char::is_uppercase) && pairs.any(|(one, next)| one.is_lowercase() && next.is_uppercase())
}

fn note(token: &Token, before: &[Token], is_listed: bool, mentions: &mut Mentions) {
    if token.is_path() {
        let found = if is_listed { &mut mentions.listed } else { &mut mentions.in_passing };
        found.insert(clean_path(token.text));
        return;
    }
    let name = name_in(token);
    let creates = |word: &Token| action_of(&word.word) == Some(FileAction::Create) || word.word == "implement";
    let is_class = token.is_code && is_class_name(name) && name.chars().all(char::is_alphanumeric);
    if is_class && before.last().is_some_and(creates) {
        mentions.new_classes.insert(name.into());
    }
    mentions.names.insert(name.into());
}
