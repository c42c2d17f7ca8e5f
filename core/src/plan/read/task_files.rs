//! The files that a task writes: those under a `Files:` label, or else those that its wording says it writes.

use super::fields::FieldKind;
use super::inline::{self, Piece};
use super::markdown::Document;
use super::path_words::{action_of, clean_path};
use super::task_list::TaskList;
use super::{PlanError, words};
use crate::paths;
use crate::plan::reading::{FileAction, NamedFile};
use crate::plan::rules::leaves_repository;

/// Enough to tell `main.rs` from `user.name`. A path with a folder in it may have any ending.
const EXTENSIONS: &str = "md mdx json jsonc yaml yml toml ini cfg xml txt lock sql prisma proto graphql tf sh ps1 html css scss \
    js jsx mjs cjs ts tsx vue svelte py rb go rs java kt kts swift dart cs csproj php c h cpp hpp ex exs gradle mod";

/// Returns whether the files can be trusted as all that the plan writes.
pub(super) fn read(list: &mut TaskList, trusts_wording: bool) -> Result<bool, PlanError> {
    let mut all_accounted = true;
    for (position, fields) in list.fields(|field| matches!(field.kind, FieldKind::Files(_)))?.into_iter().enumerate() {
        let (Some(task), Some(entry)) = (list.outline.tasks.get(position), list.entries.get_mut(position)) else {
            continue;
        };
        let mut files = Vec::new();
        for field in &fields {
            let FieldKind::Files(usual) = field.kind else { continue };
            let labelled = labelled_files(field.value, usual, list.document);
            all_accounted &= labelled.is_some();
            files.extend(labelled.unwrap_or_default());
        }
        if fields.is_empty() {
            let title = entry.id.map_or(task.text, |id| id.rest);
            files = written_files(title, list.document);
            let is_placed = |file: &NamedFile| {
                file.path.contains('/') || file.path.starts_with(char::is_uppercase) && file.path.ends_with(".md")
            };
            let details =
                task.body.iter().filter(|line| opening_word(line.text).is_some_and(|verb| action_of(&verb).is_some()));
            entry.read.says_more =
                task.body.iter().any(|line| line.indent > task.line.indent || task.line.level().is_some());
            files.extend(details.flat_map(|line| written_files(line.text, list.document)));
            all_accounted &= only_reads(title) || (trusts_wording && !files.is_empty() && files.iter().all(is_placed));
        }
        all_accounted &= !files
            .iter()
            .any(|file| leaves_repository(&file.path) || file.path.contains(['<', '…']) || file.path.contains("..."));
        list.links.add(files.len())?;
        entry.read.files = files;
    }
    Ok(all_accounted && list.entries.iter().any(|entry| !entry.read.files.is_empty()))
}

/// One line under a `Files:` label. None if it seems to name files in words.
fn labelled_files(value: &str, usual: FileAction, document: &Document) -> Option<Vec<NamedFile>> {
    if inline::says_none(inline::outside_brackets(value).next().unwrap_or_default().trim_matches([' ', '.']))
        || only_reads(value)
    {
        return Some(Vec::new());
    }
    let (label, rest) = inline::label(value).filter(|(label, _)| !label.contains(['/', '.'])).unwrap_or(("", value));
    let tokens = tokens(rest);
    let is_new = tokens.iter().any(|token| token.in_brackets && token.word == "new");
    let said = label
        .split([' ', '/'])
        .filter_map(action_of)
        .reduce(|one, other| if one == other { one } else { FileAction::Write });
    let action =
        said.or_else(|| action_of(&opening_word(rest)?)).or(is_new.then_some(FileAction::Create)).unwrap_or(usual);
    let is_file = |token: &&Token| {
        token.is_path() || (token.is_code && !token.text.contains([' ', '(']) && token.text.contains(['/', '.', '*']))
    };
    let from_first: Vec<&Token> =
        tokens.iter().filter(|token| !token.in_brackets).skip_while(|token| !is_file(token)).collect();
    let listed =
        from_first.into_iter().take_while(|token| is_file(token) || matches!(token.word.as_str(), "" | "and" | "to"));
    let files: Vec<NamedFile> = listed.filter(is_file).map(|token| token.file(action, document)).collect();
    // After a move, the second path is the new one.
    let created = |(position, file): (usize, NamedFile)| match position > 0 && rest.contains(['→', '>']) {
        true => NamedFile { action: FileAction::Create, ..file },
        false => file,
    };
    Some(files.into_iter().enumerate().map(created).collect::<Vec<_>>()).filter(|files| !files.is_empty())
}

/// The first word after any tags and adverbs, in lower case.
fn opening_word(text: &str) -> Option<String> {
    let words =
        text.split([' ', '\t', '|']).filter(|word| !word.starts_with(['[', '(']) && !word.ends_with([']', ')']));
    let mut words = words
        .map(|word| word.trim_matches(|c: char| !c.is_alphabetic()))
        .filter(|word| !word.is_empty() && (word.len() < 8 || !word.ends_with("ly")));
    words.next().map(str::to_lowercase)
}

fn only_reads(text: &str) -> bool {
    !text.starts_with('`') && opening_word(text).is_some_and(|word| words::READING_VERBS.include(&word))
}

struct Token<'a> {
    text: &'a str,
    /// In lower case, and empty for punctuation.
    word: String,
    is_code: bool,
    in_brackets: bool,
}

impl Token<'_> {
    fn is_path(&self) -> bool {
        let text = self.text.split([':', '#']).next().unwrap_or_default();
        let name = text.rsplit(['/', '\\']).next().unwrap_or_default();
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        let is_product = |name: &str| name.ends_with(".js") && name.starts_with(char::is_uppercase);
        if self.text.contains([' ', '=', '"', '\'', '$', '|'])
            || self.text.contains("://")
            || self.text.starts_with(['-', '@'])
        {
            false
        } else if matches!(name, "Makefile" | "Dockerfile" | ".gitignore" | ".env") || name.starts_with(".env.") {
            true
        } else if text.contains('/') {
            let has_ending = ending.starts_with(|c: char| c.is_ascii_alphabetic())
                && ending.chars().all(|c| c.is_ascii_alphanumeric());
            let is_folder = (name.is_empty() || name.starts_with('*'))
                && !text.starts_with('/')
                && text.contains(char::is_alphabetic);
            (has_ending || is_folder) && !text.split('/').next().is_some_and(is_product)
        } else {
            EXTENSIONS.split(' ').any(|known| known == ending)
                && name.len() > ending.len() + 1
                && (self.is_code || !is_product(name))
        }
    }

    fn file(&self, action: FileAction, document: &Document) -> NamedFile {
        NamedFile { path: clean_path(self.text), span: document.span(self.text), action }
    }
}

/// Words and code spans. In text with no spaces between words, a path ends where the ASCII does.
fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut depth) = (Vec::new(), 0usize);
    for piece in inline::pieces(text) {
        let prose = match piece {
            Piece::Code(text) => {
                tokens.push(Token { text, word: "`".into(), is_code: true, in_brackets: depth > 0 });
                continue;
            }
            Piece::Text(prose) => prose,
        };
        for mut rest in prose.split_whitespace() {
            while let Some(first) = rest.chars().next() {
                let is_wide = |c: char| c >= '\u{2000}';
                let (run, after) = inline::split_while(rest, |c| is_wide(c) == is_wide(first));
                let (opened, closed) = (run.matches(['(', '（']).count(), run.matches([')', '）']).count());
                let text =
                    run.trim_start_matches(['(', '"', '\'']).trim_end_matches([')', ',', '.', ';', ':', '"', '\'']);
                let text = text.strip_prefix("**").and_then(|text| text.strip_suffix("**")).unwrap_or(text);
                let word = text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
                tokens.push(Token { text, word, is_code: false, in_brackets: depth > 0 || run.starts_with('(') });
                depth = (depth + opened).saturating_sub(closed);
                rest = after;
            }
        }
    }
    tokens
}

/// The first path that is not named as a source, and any later one that is listed with it or has a verb of its own.
fn written_files(text: &str, document: &Document) -> Vec<NamedFile> {
    if only_reads(text) {
        return Vec::new();
    }
    let mut tokens = tokens(text);
    // Adding `.env` to `.gitignore` writes only the second.
    let ignores = tokens.iter().any(|token| token.text.ends_with(".gitignore"));
    tokens.retain(|token| match token.is_path() {
        _ if token.in_brackets => false,
        true => !(ignores && paths::file_name(token.text).starts_with(".env")),
        false => token.is_code || !words::FILLERS.include(&token.word),
    });
    let has_folders = tokens.iter().any(|token| token.is_path() && token.text.contains('/'));
    let verb = opening_word(text).and_then(|word| action_of(&word));
    let mut files: Vec<NamedFile> = Vec::new();
    let (mut before, mut two_before, mut listed_action) = ("", "", None);
    for token in tokens.iter().filter(|token| !token.word.is_empty()) {
        if token.is_path() {
            let is_target = words::BEFORE_TARGET.include(before) && !words::POINTING.include(two_before);
            let is_source = words::BEFORE_SOURCE.include(before)
                || (words::BEFORE_TARGET.include(before) && !is_target)
                || two_before == "not";
            let action = match (listed_action, action_of(before), verb) {
                (Some(listed), _, _) => listed,
                _ if is_source || (has_folders && !token.text.contains('/')) => None,
                (_, Some(own), _) => Some(own),
                _ if !files.is_empty() => None,
                (_, _, Some(FileAction::Remove)) => {
                    Some(if is_target { FileAction::Write } else { FileAction::Remove })
                }
                _ if is_target || token.text.contains('/') => Some(verb.unwrap_or(FileAction::Write)),
                _ => None,
            };
            files.extend(action.map(|action| token.file(action, document)));
            listed_action = Some(action).filter(|_| is_source || action.is_some());
        } else if !words::AND.include(&token.word) {
            listed_action = None;
        }
        (two_before, before) = (before, &token.word);
    }
    files
}
