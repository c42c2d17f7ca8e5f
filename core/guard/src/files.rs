//! The file system as a call would find it: what is on the host, under what its earlier commands did.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use planrail_base::paths;

use crate::view::{Entry, EntryKind, View};

/// Stands in a word for text that only running the call would reveal. Unicode keeps this character for such uses.
pub(super) const UNKNOWN: char = '\u{fdd0}';
/// Stands for a few characters that are chosen at run time but hold no slash, such as a date or a process number.
pub(super) const SOME_NAME: char = '\u{fdd1}';

const MAX_LINKS: usize = 40;
const MAX_PATH_BYTES: usize = 4096;
const MAX_FILE_BYTES: usize = 2 * 1024 * 1024;
/// Folders listed and files read for one call, so that no call keeps an agent waiting.
const MAX_LOOKS: usize = 12_000;
const MAX_BYTES_READ: usize = 128 * 1024 * 1024;
/// Enough for a wildcard or two. Anything more would be a walk.
const MAX_LISTINGS_OUTSIDE: usize = 8;
const PATHS_PER_LOOK: usize = 16;
/// Each name on a path is looked up with all the folders above it, so the work grows with the square of its depth.
const WORK_PER_FOLDER: usize = 4;
/// With this much work not yet taken, only paths of a usual depth are still followed.
const MAX_UNTAKEN_WORK: usize = 16 * 1024 * 1024;
const MAX_USUAL_DEPTH: usize = 64;

pub(super) fn home_folder(view: &dyn View) -> Option<String> {
    let home = ["HOME", "USERPROFILE"].iter().find_map(|name| view.env(name).filter(|home| paths::is_absolute(home)));
    home.map(|home| paths::normalise(&home))
}

/// A name within a folder, with no tidying.
pub(super) fn child(folder: &str, name: &str) -> String {
    [folder, if folder.ends_with('/') || folder.is_empty() { "" } else { "/" }, name].concat()
}

/// What a command left at a path.
#[derive(Debug, Clone)]
pub(super) enum Node {
    Gone,
    /// A new folder: nothing on the host lies below it.
    Folder,
    File(Option<Rc<str>>),
    Link(String),
}

impl Node {
    fn kind(&self) -> Option<EntryKind> {
        match self {
            Self::Gone => None,
            Self::Folder => Some(EntryKind::Folder),
            Self::File(_) => Some(EntryKind::File),
            Self::Link(_) => Some(EntryKind::Link),
        }
    }
}

/// Whether a link at the end of a path stands for its target or for itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Last {
    Follow,
    Keep,
}

pub(super) struct Files<'a> {
    pub view: &'a dyn View,
    pub root: &'a str,
    changed: BTreeMap<String, Node>,
    real_root: OnceCell<String>,
    ignores_case: OnceCell<bool>,
    /// Where case is ignored: the names in each folder, by their lower case.
    spellings: RefCell<BTreeMap<String, BTreeMap<String, String>>>,
    has_no_disk: OnceCell<bool>,
    looks: Cell<usize>,
    bytes_read: Cell<usize>,
    listings_outside: Cell<usize>,
    /// The folders outside the project that the call searches, and the guard does not.
    unsearched: RefCell<BTreeSet<String>>,
    work: Cell<usize>,
}

impl<'a> Files<'a> {
    pub fn new(view: &'a dyn View, root: &'a str) -> Self {
        let (real_root, ignores_case) = (OnceCell::new(), OnceCell::new());
        Self {
            view,
            root,
            changed: BTreeMap::new(),
            real_root,
            ignores_case,
            spellings: RefCell::default(),
            has_no_disk: OnceCell::new(),
            looks: Cell::new(0),
            bytes_read: Cell::new(0),
            listings_outside: Cell::new(0),
            unsearched: RefCell::default(),
            work: Cell::new(0),
        }
    }

    pub fn on_windows(&self) -> bool {
        !self.root.starts_with('/')
    }

    pub fn ignores_case(&self) -> bool {
        *self.ignores_case.get_or_init(|| {
            let upper = self.root.to_ascii_uppercase();
            let other = if upper == self.root { upper.to_ascii_lowercase() } else { upper };
            self.on_windows() || (other != self.root && self.view.entry(&other).is_some())
        })
    }

    /// A host with no environment and no repository, as in a browser, holds only the few files that it was handed.
    pub fn has_no_disk(&self) -> bool {
        *self.has_no_disk.get_or_init(|| {
            ["HOME", "USERPROFILE", "PATH"].iter().all(|name| self.view.env(name).is_none())
                && self.view.entry(&child(self.root, ".git")).is_none()
        })
    }

    /// How many folders were listed and files read.
    pub fn looks(&self) -> usize {
        self.looks.get()
    }

    pub fn has_searched_in_vain(&self) -> bool {
        self.looks.get() > 0 && self.has_no_disk()
    }

    /// The repository path of a located path.
    pub fn in_root<'p>(&self, path: &'p str) -> Option<&'p str> {
        paths::below(self.root, path)
    }

    /// The host path that `word` leads to from `cwd`, with every link on the way followed. None if it is not known.
    pub fn locate(&self, cwd: &str, word: &str, last: Last) -> Option<String> {
        let word = self.spelling(word);
        let path = if paths::is_absolute(&word) { word.into_owned() } else { child(&self.spelling(cwd), &word) };
        if path.contains(UNKNOWN) || path.len() > MAX_PATH_BYTES {
            return None;
        }
        let found = self.follow(&path, last, true)?;
        if self.in_root(&found).is_some() {
            return Some(found);
        }
        Some(paths::below(self.real_root(), &found).map_or(found.clone(), |rest| paths::join(self.root, rest)))
    }

    /// The root may itself be reached through a link.
    pub fn real_root(&self) -> &str {
        self.real_root.get_or_init(|| self.follow(self.root, Last::Follow, false).unwrap_or_else(|| self.root.into()))
    }

    fn follow(&self, path: &str, last: Last, trust_root: bool) -> Option<String> {
        let restart = |path: &str| match self.in_root(path).filter(|_| trust_root) {
            Some(rest) => (self.root.to_owned(), rest.to_owned()),
            None => {
                let (anchor, rest) = path.split_once('/').unwrap_or(("", path));
                (format!("{}/", anchor.to_ascii_uppercase()), rest.to_owned())
            }
        };
        let (mut current, mut pending) = restart(path);
        'links: for _ in 0..MAX_LINKS {
            let mut rest = Some(pending.as_str());
            while let Some(names) = rest {
                let name;
                (name, rest) = names.split_once('/').map_or((names, None), |(name, rest)| (name, Some(rest)));
                match name {
                    "" | "." => continue,
                    ".." => {
                        let from = if trust_root && current == self.root { self.real_root() } else { &current };
                        current = paths::parent(from).unwrap_or(from).to_owned();
                        continue;
                    }
                    _ => {}
                }
                self.descend_from(&current)?;
                let next = child(&current, &self.true_name(&current, name));
                let target = (rest.is_some() || last == Last::Follow).then(|| self.link_target(&next)).flatten();
                let Some(target) = target else {
                    current = if trust_root && self.real_root.get() == Some(&next) { self.root.into() } else { next };
                    continue;
                };
                let target = self.spelling(&target);
                let onward = rest.map_or(target.to_string(), |rest| child(&target, rest));
                (current, pending) = if paths::is_absolute(&onward) { restart(&onward) } else { (current, onward) };
                continue 'links;
            }
            return Some(current);
        }
        None
    }

    fn descend_from(&self, folder: &str) -> Option<()> {
        let depth = folder.bytes().filter(|byte| *byte == b'/').count();
        self.work.set(self.work.get().saturating_add(depth * WORK_PER_FOLDER));
        (depth <= MAX_USUAL_DEPTH || self.work.get() <= MAX_UNTAKEN_WORK).then_some(())
    }

    /// The work of following paths since this was last asked.
    pub fn take_work(&self) -> usize {
        self.work.take()
    }

    /// Links under `/dev` and `/proc` describe the process that asks, which is not the agent's.
    fn link_target(&self, path: &str) -> Option<String> {
        match self.node(path) {
            Some(Node::Link(target)) => Some(target.clone()),
            None if !is_device(path) && self.view.entry(path)?.kind == EntryKind::Link => self.view.read_link(path),
            _ => None,
        }
    }

    /// Windows has many ways to write one path.
    fn spelling<'p>(&self, path: &'p str) -> Cow<'p, str> {
        if !self.on_windows() {
            return path.into();
        }
        let path = path.replace('\\', "/");
        let rooted = ["//?/", "//./", "/cygdrive/", "/"].iter().find_map(|prefix| path.strip_prefix(prefix));
        let (first, rest) = rooted.map(|rest| rest.split_once('/').unwrap_or((rest, ""))).unwrap_or_default();
        match first.as_bytes() {
            [drive] | [drive, b':'] if drive.is_ascii_alphabetic() => format!("{}:/{rest}", char::from(*drive)).into(),
            _ => path.into(),
        }
    }

    /// A name as its folder spells it.
    fn true_name<'n>(&self, folder: &str, name: &'n str) -> Cow<'n, str> {
        if !self.ignores_case() {
            return name.into();
        }
        // Windows drops a stream's name, and dots and spaces at the end.
        let bare = name.split(':').next().unwrap_or(name).trim_end_matches(['.', ' ']);
        let name = if self.on_windows() && !bare.is_empty() { bare } else { name };
        let mut spellings = self.spellings.borrow_mut();
        let known = spellings.entry(folder.into()).or_insert_with(|| {
            let names = match paths::below(folder, self.root).and_then(|rest| rest.split('/').next()) {
                Some(towards_root) if !towards_root.is_empty() => vec![towards_root.to_owned()],
                _ => self.view.list(folder).unwrap_or_default().into_iter().map(|(name, _)| name).collect(),
            };
            names.into_iter().map(|name| (name.to_lowercase(), name)).collect()
        });
        known.get(&name.to_lowercase()).map_or(name.into(), |spelled| spelled.clone().into())
    }

    /// None where the host's answer still holds.
    fn node(&self, path: &str) -> Option<&Node> {
        if self.changed.is_empty() {
            return None;
        }
        let above = || paths::ancestors(path).any(|folder| self.changed.contains_key(folder));
        self.changed.get(path).or_else(|| above().then_some(&Node::Gone))
    }

    pub fn is_untouched(&self, path: &str) -> bool {
        self.node(path).is_none()
    }

    pub fn set(&mut self, path: &str, node: Node) {
        let prefix = child(path, "");
        let below = self.changed.range(prefix.clone()..).map(|(path, _)| path);
        for path in below.take_while(|path| path.starts_with(&prefix)).cloned().collect::<Vec<_>>() {
            self.changed.remove(&path);
        }
        self.changed.insert(path.into(), node);
    }

    pub fn kind(&self, path: &str) -> Option<EntryKind> {
        match self.node(path) {
            Some(node) => node.kind(),
            None if path == self.root => Some(EntryKind::Folder),
            None => self.view.entry(path).map(|entry| entry.kind),
        }
    }

    /// The size, mode and time of a path that no earlier command wrote.
    pub fn entry(&self, path: &str) -> Option<Entry> {
        self.is_untouched(path).then(|| self.view.entry(path)).flatten()
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.kind(path) == Some(EntryKind::Folder)
    }

    /// A copy of what is at a path, for another path to hold.
    pub fn copy_of(&self, path: &str, kind: EntryKind) -> Node {
        match (kind, self.node(path)) {
            (_, Some(node @ (Node::File(_) | Node::Link(_)))) => node.clone(),
            (EntryKind::Folder, _) => Node::Folder,
            (EntryKind::Link, _) => self.link_target(path).map_or(Node::File(None), Node::Link),
            _ => Node::File(None),
        }
    }

    fn look(&self) -> Option<()> {
        self.looks.set(self.looks.get() + 1);
        (self.looks.get() <= MAX_LOOKS).then_some(())
    }

    /// Whether a located path is a folder of the host's that lies outside the project.
    pub fn is_foreign_folder(&self, path: &str) -> bool {
        self.in_root(path).is_none() && self.is_untouched(path) && self.is_folder(path)
    }

    /// A search never goes down into a folder outside the project: that could be the whole machine.
    pub fn may_search(&self, folder: &str) -> bool {
        let is_foreign = self.is_foreign_folder(folder);
        self.unsearched.borrow_mut().extend(is_foreign.then(|| folder.to_owned()));
        !is_foreign
    }

    pub fn unsearched(&self) -> BTreeSet<String> {
        self.unsearched.borrow().clone()
    }

    /// Sorted by name; empty for what is not a folder. None once the call has looked at too much.
    pub fn list(&self, folder: &str) -> Option<Vec<(String, EntryKind)>> {
        self.look()?;
        if self.is_foreign_folder(folder) {
            self.listings_outside.set(self.listings_outside.get() + 1);
            (self.listings_outside.get() <= MAX_LISTINGS_OUTSIDE).then_some(())?;
        }
        let on_host = self.is_untouched(folder).then(|| self.view.list(folder)).flatten().unwrap_or_default();
        let prefix = child(folder, "");
        let below = self.changed.range(prefix.clone()..);
        let mut changes = below.map_while(|(path, node)| Some((path.strip_prefix(&prefix)?, node))).peekable();
        if changes.peek().is_none() {
            return Some(on_host);
        }
        let mut entries: BTreeMap<String, EntryKind> = on_host.into_iter().collect();
        // A call can make a folder grow without end, so a full one counts as many looks.
        self.looks.set(self.looks.get() + changes.clone().count() / PATHS_PER_LOOK);
        for (name, node) in changes.filter(|(name, _)| !name.contains('/')) {
            match node.kind() {
                Some(kind) => entries.insert(name.into(), kind),
                None => entries.remove(name),
            };
        }
        Some(entries.into_iter().collect())
    }

    /// Offers each path below a folder, from that folder, to `visit`, which says whether to enter it. Links are not
    /// followed. Returns whether it saw everything.
    pub fn walk(&self, folder: &str, visit: &mut dyn FnMut(&str, EntryKind) -> bool) -> bool {
        if !self.may_search(folder) {
            return false;
        }
        let mut pending = std::collections::VecDeque::from([String::new()]);
        for _ in 0..MAX_LOOKS / 4 {
            let Some(inner) = pending.pop_front() else { break };
            let Some(entries) = self.list(&paths::join(folder, &inner)) else { return false };
            for (name, kind) in entries {
                let path = child(&inner, &name);
                if visit(&path, kind) && kind == EntryKind::Folder {
                    pending.push_back(path);
                }
            }
        }
        pending.is_empty()
    }

    /// Part of a regular file that no earlier command wrote. Anything else might never end, or never answer.
    pub fn bytes(&self, path: &str, offset: u64, length: usize) -> Option<Vec<u8>> {
        self.look()?;
        let is_plain = self.is_untouched(path) && !is_made_by_kernel(path) && self.kind(path)? == EntryKind::File;
        (is_plain && self.bytes_read.get() <= MAX_BYTES_READ).then_some(())?;
        let bytes = self.view.read(path, offset, length)?;
        self.bytes_read.set(self.bytes_read.get().saturating_add(bytes.len()));
        Some(bytes)
    }

    pub fn text(&self, path: &str) -> Option<Rc<str>> {
        if let Some(Node::File(text)) = self.node(path) {
            return text.clone();
        }
        let bytes = self.bytes(path, 0, MAX_FILE_BYTES + 1).filter(|bytes| bytes.len() <= MAX_FILE_BYTES)?;
        Some(String::from_utf8_lossy(&bytes).into())
    }
}

/// These may claim to be regular files, and still keep a reader waiting for ever.
fn is_made_by_kernel(path: &str) -> bool {
    let is_in = |folder: &&str| paths::below(folder, path).is_some();
    ["/proc", "/sys", "/dev"].iter().any(is_in) && !is_in(&"/dev/shm")
}

/// Streams and terminals, which keep nothing that is written to them.
pub(super) fn is_device(path: &str) -> bool {
    const DEVICES: [&str; 13] =
        ["null", "zero", "full", "stdin", "stdout", "stderr", "tty", "fd", "pts", "tcp", "udp", "random", "urandom"];
    let name = path.strip_prefix("/dev/").and_then(|rest| rest.split('/').next());
    name.is_some_and(|name| DEVICES.contains(&name)) || path == "/proc/self" || path.starts_with("/proc/self/")
}
