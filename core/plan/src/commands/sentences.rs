//! The commands in a stretch of prose, each with what is said of it.

use planrail_base::{paths, text};
use planrail_markdown::inline::{self, Piece};

use super::headings::setting_under;
use super::outcome::Said;
use super::programs::Purpose;
use super::shell_line::{ShellLine, outside_quotes};
use super::vocabulary::{any_listed, any_within, is_listed, plain_words};

/// Only this many characters on each side of a command are read as being about it.
const MAX_CONTEXT_CHARS: usize = 300;
const RUNNING_VERBS: &str = "run rerun execute verify validate confirm ensure check ejecutar executar rodar verificar \
    validar confirmar eseguire verificare exécuter lancer vérifier ausführen prüfen запустить проверить";
const RUNNING_VERBS_UNSPACED: &str = "実行 確認 运行 执行 验证 실행 확인";
/// No command has one of these as a word of its own.
const PROSE_WORDS: &str = "passes pass succeeds should must and or to when with is are the then for that which exits \
    returns prints shows in on from after before if still sure clean green successfully without fails - — – → -> --";

/// How firmly the place of a command says that it is a check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Setting {
    /// For a person to do by hand.
    Manual,
    /// In the description of some work, where only "run this" or "this passes" makes a check.
    Work,
    /// Under a heading or a label such as `Verification`.
    Verification,
    /// In a field that holds nothing but a command that must pass.
    Declared,
}

/// A command that the plan spells out.
#[derive(Debug, Clone)]
pub(super) struct Spelled {
    pub command: String,
    pub said: Said,
    pub setting: Setting,
}

pub(super) fn commands_in(prose: &str, setting: Setting) -> Vec<Spelled> {
    let quoted = quote_bare_commands(prose, setting);
    let mut found = Vec::new();
    for sentence in sentences(&quoted) {
        if sentence.commands.is_empty() {
            // "Run `grep x`. It should find nothing."
            let continues =
                plain_words(&sentence.tail).iter().take(2).any(|word| is_listed("should must expect expected", word));
            if let Some(Spelled { said, .. }) = found.last_mut().filter(|_| continues) {
                said.expected = near(&sentence.tail).into();
            }
        }
        found.extend(sentence.spelled(setting));
    }
    found
}

#[derive(Default)]
struct Sentence<'a> {
    /// Each with the words between it and the command before.
    commands: Vec<(String, &'a str)>,
    tail: String,
}

fn sentences(prose: &str) -> Vec<Sentence<'_>> {
    let (mut all, mut open) = (Vec::new(), Sentence::default());
    for piece in inline::pieces(prose) {
        match piece {
            Piece::Code(code) if is_command(code, near_end(&open.tail), !open.commands.is_empty()) => {
                open.commands.push((std::mem::take(&mut open.tail), code))
            }
            Piece::Code(code) => open.tail.extend(["`", code, "`"]),
            Piece::Text(text) => {
                for stretch in text.split_inclusive(' ') {
                    open.tail += stretch;
                    let is_abbreviation = stretch.ends_with("e.g. ") || stretch.ends_with("i.e. ");
                    if (stretch.ends_with(". ") && !is_abbreviation)
                        || stretch.ends_with("; ") && !open.commands.is_empty()
                    {
                        all.push(std::mem::take(&mut open));
                    }
                }
            }
        }
    }
    all.push(open);
    all
}

/// A span after "prints" is output. One that names no known program counts only where a command is called for.
fn is_command(code: &str, before: &str, has_command: bool) -> bool {
    let Some(line) = ShellLine::parse(code.trim_start_matches("$ ")) else { return false };
    let last_word = before.split_whitespace().next_back().map(inline::letters).unwrap_or_default();
    match line.purpose() {
        _ if is_listed("prints outputs shows", &last_word) => false,
        Purpose::Unknown => {
            let is_called_for =
                is_listed("run verify verification", &last_word) || (!has_command && last_word.is_empty());
            is_called_for && line.is_shaped_like_a_command()
        }
        Purpose::Neutral => line.parts.iter().any(|part| part.folder_entered().is_some()),
        _ => true,
    }
}

impl Sentence<'_> {
    fn spelled(&self, setting: Setting) -> Vec<Spelled> {
        let Some((opening, _)) = self.commands.first() else { return Vec::new() };
        let opening = near_end(opening);
        let mut folder = folder_before(opening);
        let (mut found, mut is_told, mut is_aside) = (Vec::new(), false, false);
        for (position, ((before, code), after)) in self.commands.iter().zip(self.results()).enumerate() {
            let (before, code) = (near_end(before), code.trim_start_matches("$ "));
            let Some(line) = ShellLine::parse(code) else { continue };
            if let [only] = line.parts.as_slice()
                && let Some(entered) = only.folder_entered()
            {
                folder = Some(entered);
                continue;
            }
            is_told |= tells_to_run(before);
            is_aside |= sets_aside(before);
            let is_alternative = position > 0 && plain_words(before).iter().rev().take(3).any(|word| word == "or");
            let lead = if position == 0 || is_only_a_joiner(before) {
                opening
            } else {
                before.rsplit([',', ';']).next().unwrap_or_default()
            };
            let said = Said { before: lead.into(), after: after.into(), expected: line.comment.into() };
            let mention =
                Mention { line: &line, said: &said, before, opening, is_told, follows_check: !found.is_empty() };
            if is_alternative || !mention.is_a_call(setting) {
                continue;
            }
            let setting = if is_aside || is_conditional(after) { Setting::Manual } else { setting };
            let command = in_folder(code, folder_after(after).or(folder.clone()).as_deref());
            found.push(Spelled { command, said, setting });
        }
        found
    }

    /// What follows each command. In "`a`, `b` and `c` pass", all three share the last words.
    fn results(&self) -> Vec<&str> {
        let following = self.commands.iter().skip(1).map(|(before, _)| before).chain([&self.tail]);
        let mut results: Vec<&str> = following.map(|text| near(text)).collect();
        let mut shared = "";
        for result in results.iter_mut().rev() {
            if is_only_a_joiner(result) {
                *result = shared;
            }
            shared = result;
        }
        results
    }
}

/// A command where it stands in a sentence.
struct Mention<'a> {
    line: &'a ShellLine<'a>,
    said: &'a Said,
    /// The words since the command before it.
    before: &'a str,
    /// The words before the sentence's first command.
    opening: &'a str,
    /// Whether the sentence has said to run something.
    is_told: bool,
    follows_check: bool,
}

impl Mention<'_> {
    /// Whether the plan means it to be run, and does not only speak of it.
    fn is_a_call(&self, setting: Setting) -> bool {
        let opens_line =
            self.opening.split_whitespace().all(|word| !word.contains(char::is_alphabetic) || is_task_code(word));
        let follows_label = self.opening.trim_end_matches(['*', ' ']).ends_with(['|', ':', '(', '-', '—', '–', '→']);
        let is_listed_alone =
            (opens_line || follows_label) && (self.before == self.opening || is_only_a_joiner(self.before));
        let is_whole_line =
            opens_line && inline::outside_brackets(&self.said.after).all(|text| plain_words(text).is_empty());
        if claims_success(self.said) {
            return true;
        }
        // A lone word, or `go vet` with no packages, is as often the name of a tool as a call of it.
        if let [word] | [word @ "go", _] = self.line.words().collect::<Vec<_>>().as_slice() {
            let is_a_file = word.contains('/') && !word.starts_with("./");
            return (self.is_told && is_near_verb(self.before))
                || (setting != Setting::Work && is_listed_alone && !is_a_file);
        }
        let is_introduced = is_listed_alone
            || self.follows_check
            || ends_in(self.before, "with via using running by then start pass passes");
        let is_ordered = self.is_told && !ends_in(self.before, "before after of to into as like");
        is_ordered || is_whole_line || (setting != Setting::Work && is_introduced)
    }
}

/// `T012` or `[P]`.
fn is_task_code(word: &str) -> bool {
    word.starts_with('[') || (word.len() <= 8 && word.contains(|c: char| c.is_ascii_digit()))
}

fn near(text: &str) -> &str {
    inline::start_of(text, MAX_CONTEXT_CHARS)
}

pub(super) fn near_end(text: &str) -> &str {
    text.char_indices().nth_back(MAX_CONTEXT_CHARS).and_then(|(start, _)| text.get(start..)).unwrap_or(text)
}

fn is_only_a_joiner(text: &str) -> bool {
    plain_words(text).iter().all(|word| is_listed("and then と 和", word))
}

/// Whether a verb such as "run" is an order here. In "update CI to run" and "users can run" it is not.
pub(super) fn tells_to_run(text: &str) -> bool {
    let prose = inline::prose(text).collect::<Vec<_>>().join(" ");
    let opens_with_verb = |clause: &str| {
        let words = plain_words(clause);
        let is_tag = |word: &&String| {
            word.contains(|c: char| c.is_ascii_digit()) || is_listed("p x step task re also finally now first", word)
        };
        let follows_joiner = |pair: &[String]| matches!(pair, [joiner, verb] if is_listed("and then", joiner) && is_listed(RUNNING_VERBS, verb));
        words.iter().find(|word| !is_tag(word)).is_some_and(|word| is_listed(RUNNING_VERBS, word))
            || words.windows(2).any(follows_joiner)
    };
    prose.split([',', ':', ';', '(', '—', '–']).flat_map(|clause| clause.split(" - ")).any(opens_with_verb)
        || any_within(RUNNING_VERBS_UNSPACED, &prose)
}

/// Whether the last word of the text is one of these.
fn ends_in(text: &str, words: &str) -> bool {
    !text.trim_end().ends_with([':', '(']) && plain_words(text).last().is_some_and(|word| is_listed(words, word))
}

fn is_near_verb(before: &str) -> bool {
    before.trim_end().ends_with([':', '(']) || is_only_a_joiner(before) || ends_in(before, "run rerun execute")
}

/// "`make test` still passes", or "All tests pass (`make test`)".
fn claims_success(said: &Said) -> bool {
    let is_claim = |word: &String| is_listed("pass passes succeed succeeds green clean exits compiles", word);
    let is_example = said.before.trim_end().ends_with([':', '(']);
    plain_words(&said.after).iter().take(3).any(is_claim)
        || (is_example && plain_words(&said.before).iter().rev().take(2).any(is_claim))
        || any_within(RUNNING_VERBS_UNSPACED, inline::start_of(&said.after, 12))
        || (!said.after.is_ascii() && said.after.starts_with(char::is_alphabetic) && said.says_it_passes())
}

/// Whether the words before a command make it an example, a thing not to do, or a person's job.
pub(super) fn sets_aside(before: &str) -> bool {
    let words = plain_words(&inline::prose(before).collect::<Vec<_>>().join(" "));
    let has_pair = |first: &str, second: &str| {
        words.windows(2).any(|pair| matches!(pair, [a, b] if is_listed(first, a) && is_listed(second, b)))
    };
    any_listed("manual manually optional optionally dont never skip avoid instead cannot if baseline", &words)
        || has_pair("do must should", "not")
        || has_pair("not", "run use")
        || has_pair("no", "need")
        || has_pair("e", "g")
        || has_pair("such for", "as example")
        || before.matches("~~").count() % 2 == 1
        || any_within("手動 手动 수동", before)
}

/// "(if it is installed)", but not "if it fails, mend it".
fn is_conditional(after: &str) -> bool {
    let words = plain_words(after);
    let is_condition =
        any_listed("if when", &words) && any_listed("available configured installed applicable present needed", &words);
    is_condition || words.iter().take(2).any(|word| is_listed("optional manually", word))
}

/// "From `web/`, run…"
pub(super) fn folder_before(text: &str) -> Option<String> {
    let pieces: Vec<Piece> = inline::pieces(text).collect();
    pieces.windows(2).find_map(|pair| match pair {
        [Piece::Text(lead), Piece::Code(folder)] if is_folder(folder) => {
            let clause = plain_words(lead.rsplit([':', '(', ']']).next()?);
            let words: Vec<&str> = clause.iter().map(String::as_str).filter(|word| *word != "the").collect();
            matches!(words.as_slice(), ["in" | "inside" | "from"] | [.., "run", "from"] | ["working", "directory"])
                .then(|| (*folder).into())
        }
        _ => None,
    })
}

/// "…in `web/`"
fn folder_after(text: &str) -> Option<String> {
    let (lead, rest) = text.split_once('`')?;
    let (folder, _) = rest.split_once('`')?;
    let words = plain_words(lead);
    let is_place = any_listed("in from inside", &words)
        && words.iter().all(|word| is_listed("in from inside the run passes succeeds", word));
    (is_place && is_folder(folder)).then(|| folder.into())
}

fn is_folder(text: &str) -> bool {
    let has_extension = !text.ends_with('/') && paths::file_name(text).contains('.');
    !has_extension
        && text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c))
        && !is_listed("main master / ./", text)
}

/// A command that names the folder itself is already meant for the root.
pub(super) fn in_folder(command: &str, folder: Option<&str>) -> String {
    let is_named = |folder: &str| {
        command.split([' ', '=']).any(|word| word.trim_start_matches("./").starts_with(&format!("{folder}/")))
    };
    match folder.map(|folder| folder.trim_end_matches('/')) {
        Some(folder) if !folder.is_empty() && !command.starts_with("cd ") && !is_named(folder) => {
            format!("cd {} && {command}", text::shell_word(folder))
        }
        _ => command.into(),
    }
}

/// Whether a whole line that has no backticks is a command, as in an indented block or a `<verify>`.
pub(super) fn is_bare_command(text: &str) -> bool {
    ShellLine::parse(text).is_some_and(|line| {
        let is_prose = |word: &str| word != "--" && word != "-" && is_listed(PROSE_WORDS, word);
        let has_backticks =
            line.words().flat_map(|word| outside_quotes(word, &['"', '\''])).any(|text| text.contains('`'));
        line.purpose() != Purpose::Unknown && !has_backticks && !line.words().any(is_prose)
    })
}

/// Puts backticks around the runner in "bun test passes" and in "Run go test ./... first".
fn quote_bare_commands(prose: &str, setting: Setting) -> String {
    if prose.contains('`') {
        return prose.into();
    }
    let words: Vec<&str> = prose.split_whitespace().collect();
    let (mut quoted, mut position) = (Vec::new(), 0);
    while let Some(rest @ [word, ..]) = words.get(position..) {
        let previous = position.checked_sub(1).and_then(|at| words.get(at)).copied().unwrap_or_default();
        let opens_clause = previous.ends_with(':') && setting_under(previous).is_some()
            || !previous.contains(char::is_alphabetic) && position <= 1;
        let may_start = is_listed("run rerun execute", &inline::letters(previous))
            || (opens_clause && setting == Setting::Verification);
        match bare_command_length(rest).filter(|_| may_start) {
            Some(length) => {
                let written = rest.get(..length).unwrap_or_default().join(" ");
                let command = without_punctuation(&written);
                quoted.push(format!(
                    "`{}`{}",
                    command.trim_matches('\''),
                    written.get(command.len()..).unwrap_or_default()
                ));
                position += length;
            }
            None => {
                quoted.push((*word).into());
                position += 1;
            }
        }
    }
    quoted.join(" ")
}

/// The dots of `./...` and of a lone `.` are arguments.
fn without_punctuation(text: &str) -> &str {
    if text.ends_with("/...") || text.ends_with(" .") {
        text
    } else {
        text.strip_suffix(['.', ',', ';', ':']).unwrap_or(text)
    }
}

/// How many words make up a runner and its arguments. None if a word might as well be prose.
fn bare_command_length(words: &[&str]) -> Option<usize> {
    const MAX_WORDS: usize = 12;
    if !words.first()?.starts_with(|c: char| c.is_ascii_lowercase() || c == '.') {
        return None;
    }
    let is_prose =
        |word: &str| word.starts_with('(') || (word != "--" && is_listed(PROSE_WORDS, without_punctuation(word)));
    let unbroken = words.iter().take(MAX_WORDS).take_while(|word| !is_prose(word)).count();
    let ends_clause = |word: &&str| *word != "." && without_punctuation(word) != *word;
    let length = words.iter().take(unbroken).position(ends_clause).map_or(unbroken, |at| at + 1);
    let is_runner = |count: &usize| {
        let start = words.get(..*count).unwrap_or_default().join(" ");
        start != "make"
            && ShellLine::parse(without_punctuation(&start)).is_some_and(|line| line.purpose() == Purpose::Verdict)
    };
    // "go test passes" names the tool. Without packages it would fail at most roots.
    if length == 2 && words.first() == Some(&"go") {
        return None;
    }
    let runner = (1..=length).find(is_runner)?;
    let is_argument = |pair: &[&str]| matches!(pair, [before, word] if before.starts_with('-') || word.starts_with(['-', '.']) || without_punctuation(word).contains(['/', '.', '=', ':']) || is_listed("run src", without_punctuation(word)));
    (length < MAX_WORDS && words.get(runner - 1..length)?.windows(2).all(is_argument)).then_some(length)
}
