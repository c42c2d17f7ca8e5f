//! The expansions that turn one word into many names: braces and wildcards.

use planrail_base::paths::{self, Wildcard};

use super::syntax::split_construct;
use super::{MAX_TEXT, Shell, is_exact, unknown};
use crate::files::{Last, child};
use crate::view::EntryKind;

const MAX_BRACE_WORDS: usize = 4096;

/// None if there would be too many words.
pub(super) fn expand_braces(raw: &str) -> Option<Vec<String>> {
    let (mut pending, mut words, mut bytes) = (vec![raw.to_owned()], Vec::new(), 0);
    while let Some(word) = pending.pop() {
        match first_braces(&word) {
            Some((before, choices, after)) => {
                bytes += word.len().saturating_mul(choices.len());
                (bytes <= MAX_TEXT && choices.len() + pending.len() + words.len() <= MAX_BRACE_WORDS).then_some(())?;
                pending.extend(choices.iter().rev().map(|choice| [before, choice, after].concat()));
            }
            None => words.push(word),
        }
    }
    Some(words)
}

/// The text before the first unquoted `{a,b}` or `{1..3}`, its choices, and the text after it.
fn first_braces(word: &str) -> Option<(&str, Vec<String>, &str)> {
    // For each open brace, where it stands and where its commas do.
    let mut open: Vec<(usize, Vec<usize>)> = Vec::new();
    let mut first: Option<(usize, Vec<String>, usize)> = None;
    let mut rest = word.contains('{').then_some(word)?;
    while !rest.is_empty() && (first.is_none() || !open.is_empty()) {
        let (at, piece);
        (at, (piece, rest)) = (word.len() - rest.len(), split_construct(rest)?);
        match (piece, open.last_mut()) {
            ("{", _) => open.push((at, Vec::new())),
            (",", Some((_, commas))) => commas.push(at),
            ("}", Some(_)) => {
                let (start, commas) = open.pop()?;
                if first.as_ref().is_some_and(|(earlier, ..)| *earlier < start) || open.len() > 32 {
                    continue;
                }
                let starts = std::iter::once(&start).chain(&commas);
                let choices = starts.zip(commas.iter().chain([&at])).map(|(from, to)| word.get(from + 1..*to));
                let choices: Vec<String> = choices.flatten().map(String::from).collect();
                let choices = if commas.is_empty() { sequence(choices.first()?) } else { Some(choices) };
                first = choices.map(|choices| (start, choices, at + 1)).or(first);
            }
            _ => {}
        }
    }
    let (start, choices, end) = first?;
    Some((word.get(..start)?, choices, word.get(end..)?))
}

fn sequence(text: &str) -> Option<Vec<String>> {
    let (first, rest) = text.split_once("..")?;
    let (last, step) = rest.split_once("..").unwrap_or((rest, "1"));
    let step = usize::try_from(step.parse::<i32>().ok()?.unsigned_abs().max(1)).ok()?;
    let range = |from: i32, to: i32| -> Vec<i32> {
        if from <= to {
            (from..=to).step_by(step).take(MAX_BRACE_WORDS + 1).collect()
        } else {
            (to..=from).rev().step_by(step).take(MAX_BRACE_WORDS + 1).collect()
        }
    };
    if let ([from], [to]) = (first.as_bytes(), last.as_bytes())
        && from.is_ascii_alphabetic()
        && to.is_ascii_alphabetic()
    {
        return Some(range((*from).into(), (*to).into()).iter().map(|code| char::from(*code as u8).into()).collect());
    }
    let is_padded = [first, last].iter().any(|end| end.len() > 1 && end.starts_with('0'));
    let width = if is_padded { first.len().max(last.len()).min(32) } else { 0 };
    Some(range(first.parse().ok()?, last.parse().ok()?).iter().map(|number| format!("{number:0width$}")).collect())
}

impl Shell<'_, '_> {
    /// The paths that a pattern matches, or the word itself if there are none.
    pub(super) fn matching_paths(&mut self, pattern: &str, word: String) -> Vec<String> {
        if Wildcard::new(pattern).literal().is_some() {
            return vec![word];
        }
        let found = is_exact(pattern).then(|| self.look().and_then(|()| self.glob(pattern))).flatten();
        match found {
            Some(paths) if !paths.is_empty() => paths,
            // A program that ran earlier may have made some.
            Some(_) if !self.simulation.is_blurred && self.state.nullglob => Vec::new(),
            Some(_) => vec![word],
            None => vec![word.split(['*', '?', '[']).next().unwrap_or_default().to_owned() + &unknown()],
        }
    }

    fn glob(&mut self, pattern: &str) -> Option<Vec<String>> {
        let mut found = vec![if pattern.starts_with('/') { "/".to_owned() } else { String::new() }];
        let mut names = pattern.split('/').filter(|name| !name.is_empty()).peekable();
        while let Some(name) = names.next() {
            let wildcard = Wildcard::new(name);
            let wants_folders = names.peek().is_some() || pattern.ends_with('/');
            let mut next = Vec::new();
            for folder in &found {
                let paths = match wildcard.literal() {
                    Some(name) => Vec::from_iter(self.kind(&child(folder, &name), Last::Keep).map(|_| name)),
                    None if name == "**" && self.state.globstar => self.everything_below(folder, wants_folders)?,
                    None => {
                        let shows_hidden = self.state.dotglob || name.starts_with('.');
                        let entries = self.simulation.files.list(&self.locate(folder, Last::Follow)?)?;
                        self.spend(entries.len() * 8)?;
                        let names = entries.into_iter().map(|(name, _)| name);
                        names
                            .filter(|name| (shows_hidden || !name.starts_with('.')) && wildcard.matches(name))
                            .collect()
                    }
                };
                next.extend(paths.iter().map(|name| child(folder, name)));
            }
            next.retain(|path| !wants_folders || path.is_empty() || self.is_folder(path));
            self.spend(next.len() * 32)?;
            found = next;
        }
        found.retain(|path| !path.is_empty());
        found.sort_unstable();
        Some(if pattern.ends_with('/') { found.iter().map(|folder| child(folder, "")).collect() } else { found })
    }

    fn everything_below(&self, folder: &str, only_folders: bool) -> Option<Vec<String>> {
        let mut found = vec![String::new()];
        let is_whole = self.simulation.files.walk(&self.locate(folder, Last::Follow)?, &mut |path, kind| {
            let is_shown = self.state.dotglob || !paths::file_name(path).starts_with('.');
            found.extend((is_shown && (!only_folders || kind == EntryKind::Folder)).then(|| path.to_owned()));
            is_shown
        });
        is_whole.then_some(found)
    }
}
