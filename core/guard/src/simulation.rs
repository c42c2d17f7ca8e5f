//! Where a call is played out. Each action changes the pretended files and is recorded as an effect.

use std::collections::BTreeSet;
use std::rc::Rc;

use planrail_base::{paths, redact, text};

use crate::effect::{CallEffects, Effect, EffectKind, Weight};
use crate::files::{Files, Last, Node, SOME_NAME, UNKNOWN, child, is_device};
use crate::guardrails::{Bounds, PathAccess};
use crate::ignore::Repository;
use crate::view::{EntryKind, View};

const MAX_EFFECTS: usize = 50_000;
const MAX_NOTE_CHARS: usize = 160;
/// Installed packages ship files that look like secrets, and there are very many of them.
const PACKAGE_FOLDERS: [&str; 5] = ["node_modules", ".venv", "venv", "target", ".tox"];

pub(super) struct Simulation<'a> {
    pub files: Files<'a>,
    pub repository: Repository<'a>,
    pub commands: Vec<Vec<String>>,
    /// Whether the pretended files may differ from the real ones by now.
    pub is_blurred: bool,
    /// Whether something that matters hung on a value that was not known.
    pub missed_a_value: bool,
    /// Whether a path that is gone from the pretended files may really still be there.
    has_doubtful_removal: bool,
    effects: Vec<Effect>,
    /// The located paths at which something new was put.
    arrivals: Vec<(String, bool)>,
}

/// A word with `*` for each part that is not known.
pub(super) fn shown(word: &str) -> String {
    let mut shown = String::with_capacity(word.len());
    for c in word.chars() {
        match c {
            UNKNOWN | SOME_NAME if shown.ends_with('*') => {}
            UNKNOWN | SOME_NAME => shown.push('*'),
            c => shown.push(c),
        }
    }
    shown
}

impl<'a> Simulation<'a> {
    pub fn new(view: &'a dyn View, root: &'a str) -> Self {
        let (files, repository) = (Files::new(view, root), Repository::new(view, root));
        Self {
            is_blurred: files.has_no_disk(),
            files,
            repository,
            commands: Vec::new(),
            missed_a_value: false,
            has_doubtful_removal: false,
            effects: Vec::new(),
            arrivals: Vec::new(),
        }
    }

    pub fn effect_count(&self) -> usize {
        self.effects.len()
    }

    /// The effects after the first `certain` may not happen.
    pub fn doubt_effects(&mut self, certain: usize) {
        self.has_doubtful_removal |= self.has_removed_since(certain);
    }

    /// Whether any effect after the first `earlier` takes a path away.
    pub fn has_removed_since(&self, earlier: usize) -> bool {
        self.effects.iter().skip(earlier).any(|effect| matches!(effect.kind, EffectKind::Delete | EffectKind::Move))
    }

    fn push(&mut self, kind: EffectKind, subject: String, to: Option<String>, weight: Weight) {
        if self.effects.len() == MAX_EFFECTS {
            let subject = "it writes too many paths to list".into();
            self.effects.push(Effect { kind: EffectKind::Opaque, subject, to: None, weight: Weight::Full });
        }
        if self.effects.len() < MAX_EFFECTS || kind > EffectKind::Move {
            self.effects.push(Effect { kind, subject, to, weight });
        }
    }

    /// Records something other than a write.
    pub fn note(&mut self, kind: EffectKind, words: &str) {
        // A secret that is cut short could no longer be recognised.
        let words = redact::secrets(&text::clip(&shown(words), MAX_NOTE_CHARS * 8));
        self.push(kind, text::clip(&words, MAX_NOTE_CHARS), None, Weight::Full);
    }

    pub fn opaque(&mut self, cause: &str) {
        self.is_blurred = true;
        self.note(EffectKind::Opaque, cause);
    }

    /// The command was read, but runs code of the project's.
    pub fn runs(&mut self, command: &str) {
        self.is_blurred = true;
        self.note(EffectKind::Runs, &format!("`{command}`"));
    }

    /// The effects after the first `earlier` are those of a project's own task. Its ignored files are its build's
    /// business, and it often rewrites a file as it was, so the check after the call is the better judge of those.
    pub fn credit_to_task(&mut self, earlier: usize, bounds: &Bounds) {
        let mut doubtful = None;
        for mut effect in self.effects.split_off(earlier.min(self.effects.len())) {
            let is_plain_write = effect.weight <= Weight::Faint && effect.kind < EffectKind::Move;
            if is_plain_write && !paths::is_absolute(&effect.subject) {
                let path = effect.subject.trim_end_matches("**").trim_end_matches('/');
                if self.repository.ignores(path, path != effect.subject) && !paths::is_secret_file(path) {
                    continue;
                }
                if !self.deletes_real_path(&effect) {
                    let is_unlisted = effect.weight == Weight::Full && bounds.access(path) == PathAccess::Unlisted;
                    doubtful = doubtful.or_else(|| is_unlisted.then(|| effect.subject.clone()));
                    effect.weight = Weight::Faint;
                }
            }
            self.effects.push(effect);
        }
        if let Some(path) = doubtful {
            self.opaque(&format!("a task may or may not leave `{path}` as it is"));
        }
    }

    fn deletes_real_path(&self, effect: &Effect) -> bool {
        effect.kind == EffectKind::Delete
            && self.files.view.entry(&paths::join(self.files.root, &effect.subject)).is_some()
    }

    /// Takes over what would do harm from a command that may or may not be part of the call.
    pub fn adopt_harm(&mut self, guess: Simulation, has_same_files: bool) {
        for effect in guess.effects {
            if effect.kind == EffectKind::Destructive || (has_same_files && self.deletes_real_path(&effect)) {
                self.push(effect.kind, effect.subject, effect.to, effect.weight);
            }
        }
    }

    /// Takes over what the call does only if one of its commands fails.
    pub fn adopt_after_failure(&mut self, other: Simulation) {
        let gist = |effect: &Effect| match effect.kind {
            EffectKind::Opaque => (EffectKind::Opaque, String::new(), None),
            EffectKind::Create => (EffectKind::Change, effect.subject.clone(), None),
            kind => (kind, effect.subject.clone(), effect.to.clone()),
        };
        let mut known: BTreeSet<_> = self.effects.iter().map(gist).collect();
        for effect in other.effects.into_iter().filter(|effect| known.insert(gist(effect))) {
            let is_own = effect.is_own_write() || effect.weight == Weight::Faint;
            self.push(
                effect.kind,
                effect.subject,
                effect.to,
                if is_own { Weight::AfterFailure } else { effect.weight },
            );
        }
    }

    /// Whether any effect after the first `earlier` is a write.
    pub fn has_written_since(&self, earlier: usize) -> bool {
        self.effects.get(earlier..).unwrap_or_default().iter().any(|effect| effect.kind <= EffectKind::Move)
    }

    /// Opaque for want of a value, which a closer look might find.
    pub fn unknown(&mut self, cause: &str) {
        self.missed_a_value = true;
        self.opaque(cause);
    }

    fn label(&self, path: &str, is_folder: bool) -> String {
        let path = match self.files.in_root(path) {
            Some("") => ".",
            inside => inside.unwrap_or(path),
        };
        shown(path) + if is_folder && !path.ends_with('/') { "/" } else { "" }
    }

    /// Records a write to a located path.
    pub fn record(&mut self, kind: EffectKind, path: &str, is_folder: bool, weight: Weight) {
        self.arrivals.extend((kind == EffectKind::Create).then(|| (path.to_owned(), is_folder)));
        self.push(kind, self.label(path, is_folder), None, weight);
    }

    /// Locates a path that is about to be written. None if there is nothing more to record.
    pub fn target(&mut self, cwd: &str, word: &str, last: Last) -> Option<String> {
        if word.is_empty() || (self.files.on_windows() && word.eq_ignore_ascii_case("nul")) {
            return None;
        }
        if std::mem::take(&mut self.has_doubtful_removal) {
            self.opaque("it goes on writing after a removal that may not happen");
        }
        let found = self.files.locate(cwd, word, last);
        if found.is_none() {
            self.unknown(&format!("the path `{word}` is only known when it runs"));
            for folder in self.folders_that_may_hold(cwd, word, last) {
                // A command that takes a link as it is, and not its target, removes or replaces what it names.
                let removes_outside = last == Last::Keep && self.files.in_root(&folder).is_none();
                let kind = if removes_outside { EffectKind::Delete } else { EffectKind::Change };
                self.record(kind, &child(&folder, "**"), false, Weight::Full);
            }
        }
        found.filter(|path| !is_device(path))
    }

    /// Whatever the rest of a path turns out to be, the folder that it starts with can be judged. With no such
    /// folder, it may have come from a search outside the project, where no later check would see the write.
    fn folders_that_may_hold(&self, cwd: &str, word: &str, last: Last) -> BTreeSet<String> {
        let locate = |folder| self.files.locate(cwd, folder, Last::Follow);
        if let Some((folder, _)) = word.split(UNKNOWN).next().and_then(|start| start.rsplit_once('/')) {
            return locate(if folder.is_empty() { "/" } else { folder }).into_iter().collect();
        }
        let mut folders = self.files.unsearched();
        folders.extend(locate(".").filter(|here| last == Last::Keep && self.files.in_root(here).is_none()));
        folders
    }

    /// Leaves a file or a link at a located path.
    pub fn put(&mut self, path: &str, node: Node) {
        let kind = match self.files.kind(path) {
            Some(EntryKind::Folder) => return,
            Some(_) => EffectKind::Change,
            None => EffectKind::Create,
        };
        self.record(kind, path, false, Weight::Full);
        self.files.set(path, node);
    }

    /// Opens a file for writing, as most programs do.
    pub fn write(&mut self, cwd: &str, word: &str) {
        self.write_text(cwd, word, None);
    }

    pub fn write_text(&mut self, cwd: &str, word: &str, text: Option<Rc<str>>) {
        if let Some(path) = self.target(cwd, word, Last::Follow) {
            self.put(&path, Node::File(text));
        }
    }

    /// Makes a located folder, and those above it that are missing.
    pub fn make_folders(&mut self, path: &str) {
        let missing: Vec<&str> = paths::ancestors(path).take_while(|path| self.files.kind(path).is_none()).collect();
        for folder in missing.into_iter().rev() {
            self.record(EffectKind::Create, folder, true, if folder == path { Weight::Full } else { Weight::Faint });
            self.files.set(folder, Node::Folder);
        }
    }

    /// What lies below a located folder, as far as it can matter to a verdict.
    pub fn contents(&mut self, folder: &str) -> Vec<(String, EntryKind)> {
        let mut found = Vec::new();
        let is_ignored =
            |path: &str| self.files.in_root(path).is_some_and(|path| self.repository.rules_ignore(path, true));
        let is_closed = |path: &str| match paths::file_name(path) {
            ".git" => true,
            name => PACKAGE_FOLDERS.contains(&name) && is_ignored(path),
        };
        let is_whole = is_closed(folder)
            || self.files.walk(folder, &mut |path, kind| {
                found.push((path.to_owned(), kind));
                kind == EntryKind::Folder && !is_closed(&child(folder, path))
            })
            || is_ignored(folder);
        if !is_whole {
            let is_outside = self.files.is_foreign_folder(folder);
            let cause =
                if is_outside { "is outside the project, and is not listed" } else { "holds too many files to list" };
            self.opaque(&format!("`{}` {cause}", self.label(folder, true)));
        }
        found
    }

    /// Changes or deletes a located path, and all of the project that lies below it.
    pub fn sweep(&mut self, kind: EffectKind, path: &str) {
        let is_folder = self.files.is_folder(path);
        let holds_root = paths::below(path, self.files.root).or(paths::below(path, self.files.real_root())).is_some();
        let folder = if holds_root { self.files.root } else { path };
        let is_ours = is_folder && self.files.in_root(folder).is_some();
        let contents = if is_ours { self.contents(folder) } else { Vec::new() };
        // A folder that is deleted with its files is judged by them.
        let weight =
            |is_full_folder| if is_full_folder && kind == EffectKind::Delete { Weight::Faint } else { Weight::Full };
        self.record(kind, path, is_folder, weight(folder == path && !contents.is_empty()));
        for (inner, found) in contents {
            let is_folder = found == EntryKind::Folder;
            self.record(kind, &child(folder, &inner), is_folder, weight(is_folder));
        }
        if kind == EffectKind::Delete {
            self.files.set(path, Node::Gone);
        }
    }

    pub fn delete(&mut self, cwd: &str, word: &str) {
        if let Some(path) = self.target(cwd, word, Last::Keep) {
            self.sweep(EffectKind::Delete, &path);
        }
    }

    /// Moves one located path to another.
    pub fn rename(&mut self, from: &str, to: &str) {
        if paths::below(from, to).is_some() {
            return;
        }
        let kind = self.files.kind(from).unwrap_or(EntryKind::File);
        let contents = if kind == EntryKind::Folder { self.contents(from) } else { Vec::new() };
        let has_contents = !contents.is_empty();
        let inner = contents.into_iter().map(|(path, kind)| (child(from, &path), child(to, &path), kind));
        for (from, to, kind) in std::iter::once((from.to_owned(), to.to_owned(), kind)).chain(inner) {
            let is_folder = kind == EntryKind::Folder;
            let weight = if is_folder && has_contents { Weight::Faint } else { Weight::Full };
            self.push(EffectKind::Move, self.label(&from, is_folder), Some(self.label(&to, is_folder)), weight);
            self.files.set(&to, self.files.copy_of(&from, kind));
            self.arrivals.push((to, is_folder));
        }
        self.files.set(from, Node::Gone);
    }

    /// The effects without duplicates. A path that the call both creates and removes is marked as temporary.
    pub fn finish(self) -> CallEffects {
        let is_gone = |path: &str| !self.files.is_untouched(path) && self.files.kind(path).is_none();
        let gone = self.arrivals.iter().filter(|(path, _)| is_gone(path) && self.files.view.entry(path).is_none());
        let fleeting: BTreeSet<String> = gone.map(|(path, is_folder)| self.label(path, *is_folder)).collect();
        let Self { commands, effects, .. } = self;
        let mut seen = BTreeSet::new();
        let mut kept = Vec::new();
        let mut keep = |effect: Effect| kept.extend(seen.insert(effect.clone()).then_some(effect));
        for effect in effects {
            if !effect.paths().any(|path| fleeting.contains(path)) {
                keep(effect);
                continue;
            }
            let from = if effect.to.is_some() { EffectKind::Delete } else { effect.kind };
            let ends = [(from, Some(effect.subject)), (EffectKind::Change, effect.to)];
            for (kind, subject) in ends.into_iter().filter_map(|(kind, subject)| Some((kind, subject?))) {
                let weight = if fleeting.contains(&subject) { Weight::Faint } else { effect.weight };
                keep(Effect { kind, subject, to: None, weight });
            }
        }
        CallEffects { effects: kept, commands }
    }
}
