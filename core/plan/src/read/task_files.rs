//! The files that a task writes: those under a `Files:` label, or else those that its wording says it writes.

use planrail_base::paths;
use planrail_markdown::inline;

use super::fields::FieldKind;
use super::markdown::Document;
use super::path_words::action_of;
use super::progress_sections::is_progress_heading;
use super::task_list::TaskList;
use super::tokens::{Token, tokens};
use super::{PlanError, keywords};
use crate::reading::{FileAction, NamedFile};
use crate::rules::leaves_repository;
use crate::scope::is_whole_program;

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
            let planned = task.body.iter().take_while(|line| line.level().is_none() || !is_progress_heading(line.text));
            let details = planned.filter(|line| opening_word(line.text).is_some_and(|verb| action_of(&verb).is_some()));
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
    !text.starts_with('`') && opening_word(text).is_some_and(|word| keywords::READING_VERBS.include(&word))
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
        false => token.is_code || !keywords::FILLERS.include(&token.word),
    });
    let has_folders = tokens.iter().any(|token| token.is_path() && token.text.contains('/'));
    let verb = opening_word(text).and_then(|word| action_of(&word));
    let mut files: Vec<NamedFile> = Vec::new();
    let (mut before, mut two_before, mut listed_action) = ("", "", None);
    // Set by the second verb of "create it in `a` and register it in `b`", until that verb has its file.
    let mut has_new_verb = false;
    for token in tokens.iter().filter(|token| !token.word.is_empty()) {
        if token.is_path() {
            let is_target = keywords::BEFORE_TARGET.include(before) && !keywords::POINTING.include(two_before);
            let is_source = keywords::BEFORE_SOURCE.include(before)
                || (keywords::BEFORE_TARGET.include(before) && !is_target)
                || two_before == "not";
            let action = match (listed_action, action_of(before), verb) {
                (Some(listed), _, _) => listed,
                _ if is_source || (has_folders && !token.text.contains('/')) => None,
                (_, Some(own), _) => Some(own),
                _ if !files.is_empty() => (has_new_verb && is_target).then_some(FileAction::Write),
                (_, _, Some(FileAction::Remove)) => {
                    Some(if is_target { FileAction::Write } else { FileAction::Remove })
                }
                _ if is_target || token.text.contains('/') || (token.is_code && before.is_empty()) => {
                    Some(verb.unwrap_or(FileAction::Write))
                }
                _ => None,
            };
            files.extend(action.map(|action| token.file(action, document)));
            listed_action = Some(action).filter(|_| is_source || action.is_some());
            has_new_verb = false;
        } else if !keywords::AND.include(&token.word) {
            has_new_verb |= (keywords::AND.include(before) || before == "then") && action_of(&token.word).is_some();
            listed_action = None;
        }
        (two_before, before) = (before, &token.word);
    }
    files.retain(|file| !is_whole_program(&file.path));
    files
}
