//! What git ignores and tracks, read from its files: starting git would cost a hook more than all its other work.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use planrail_base::git::{GitFiles, GitFolder, IgnoreFile};
use planrail_base::host::{FileKind, HostResult};
use planrail_base::limits::MAX_BYTES;
use planrail_base::paths::{self, HostPath};

use crate::files::{Files, Last, home_folder};
use crate::view::{EntryKind, View};

/// Answers about one repository, read when first asked for. Paths are repository paths.
pub(super) struct Repository<'a> {
    view: &'a dyn View,
    root: &'a str,
    ignore_files: RefCell<BTreeMap<String, IgnoreFile>>,
    excludes: OnceCell<IgnoreFile>,
    tracked: OnceCell<Option<BTreeSet<String>>>,
}

impl<'a> Repository<'a> {
    pub fn new(view: &'a dyn View, root: &'a str) -> Self {
        Self { view, root, ignore_files: RefCell::default(), excludes: OnceCell::new(), tracked: OnceCell::new() }
    }

    /// A tracked file is never ignored, whatever the rules say.
    pub fn ignores(&self, path: &str, is_folder: bool) -> bool {
        self.rules_ignore(path, is_folder) && (is_folder || !self.tracked().is_some_and(|files| files.contains(path)))
    }

    pub fn rules_ignore(&self, path: &str, is_folder: bool) -> bool {
        let mut places = paths::ancestors(path).filter(|place| !place.is_empty());
        places.any(|place| self.excludes_name(place, is_folder || place != path))
    }

    fn excludes_name(&self, path: &str, is_folder: bool) -> bool {
        let mut files = self.ignore_files.borrow_mut();
        let nearest = paths::ancestors(path).skip(1).find_map(|folder| {
            let read = || self.read_ignore_file(folder);
            files.entry(folder.into()).or_insert_with(read).ignores(paths::below(folder, path)?, is_folder)
        });
        nearest.or_else(|| self.excludes.get_or_init(|| self.read_excludes()).ignores(path, is_folder)).unwrap_or(false)
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.bytes(path).unwrap_or_default()).into_owned()
    }

    /// Git's settings are often links, and may name a device or a pipe.
    fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        let files = Files::new(self.view, self.root);
        match self.view.entry(path)?.kind {
            EntryKind::Link => files.bytes(&files.locate(self.root, path, Last::Follow)?, 0, MAX_BYTES),
            _ => files.bytes(path, 0, MAX_BYTES),
        }
    }

    /// Git does not follow a `.gitignore` that is a link.
    fn read_ignore_file(&self, folder: &str) -> IgnoreFile {
        let path = paths::join(&paths::join(self.root, folder), ".gitignore");
        let is_file = self.view.entry(&path).is_some_and(|entry| entry.kind == EntryKind::File);
        if is_file { IgnoreFile::new(&self.text(&path)) } else { IgnoreFile::default() }
    }

    fn git_folder(&self) -> Option<GitFolder> {
        GitFolder::find(self.view, &HostPath::new(self.root)).ok()?
    }

    /// The user's own ignore file, then `info/exclude`. Outside git neither counts, as in the drift check.
    fn read_excludes(&self) -> IgnoreFile {
        let Some(common) = self.git_folder().and_then(|folder| folder.common_folder(self.view).ok()) else {
            return IgnoreFile::default();
        };
        let home = home_folder(self.view).unwrap_or_default();
        let settings = self.view.env("XDG_CONFIG_HOME").unwrap_or_else(|| format!("{home}/.config"));
        let global = match self.view.env("GIT_CONFIG_GLOBAL") {
            Some(path) => self.text(&path),
            None => self.text(&format!("{settings}/git/config")) + "\n" + &self.text(&format!("{home}/.gitconfig")),
        };
        let config = global + "\n" + &self.text(&format!("{common}/config"));
        let named = if config.contains("[include") {
            self.view.git(self.root, &["config", "--get", "core.excludesFile"])
        } else {
            let mut settings = config.lines().rev().filter_map(|line| line.split_once('='));
            settings.find(|(key, _)| key.trim().eq_ignore_ascii_case("excludesfile")).map(|(_, value)| value.into())
        };
        let file = match named.as_deref().map(|path| path.trim().trim_matches('"')) {
            Some(path) => path.strip_prefix("~/").map_or(paths::join(self.root, path), |rest| format!("{home}/{rest}")),
            None => format!("{settings}/git/ignore"),
        };
        IgnoreFile::new(&(self.text(&file) + "\n" + &self.text(&format!("{common}/info/exclude"))))
    }

    /// The files in git's index. None where there is no index.
    pub fn tracked(&self) -> Option<&BTreeSet<String>> {
        let read = || {
            let index = self.bytes(&self.git_folder()?.file("index"))?;
            plain_index(&index).or_else(|| {
                let listing = self.view.git(self.root, &["ls-files", "-z"])?;
                Some(listing.split_terminator('\0').map(String::from).collect())
            })
        };
        self.tracked.get_or_init(read).as_ref()
    }
}

impl GitFiles for dyn View + '_ {
    fn kind(&self, path: &HostPath) -> HostResult<Option<FileKind>> {
        Ok(self.entry(path).map(|entry| match entry.kind {
            EntryKind::File => FileKind::File,
            EntryKind::Folder => FileKind::Folder,
            EntryKind::Link => FileKind::Link,
            EntryKind::Other => FileKind::Other,
        }))
    }

    fn first_bytes(&self, path: &HostPath, length: usize) -> HostResult<Option<Vec<u8>>> {
        Ok(self.read(path, 0, length))
    }
}

/// Reads index versions 2 and 3 with SHA-1 names. Any other, and a split index, is left to git.
fn plain_index(bytes: &[u8]) -> Option<BTreeSet<String>> {
    const FLAGS_AT: usize = 60;
    let ([b'D', b'I', b'R', b'C', 0, 0, 0, 2 | 3, count @ ..], mut rest) = bytes.split_first_chunk::<12>()? else {
        return None;
    };
    let mut files = Vec::new();
    for _ in 0..u32::from_be_bytes(*count) {
        let flags = u16::from_be_bytes(*rest.get(FLAGS_AT..)?.first_chunk()?);
        let start = FLAGS_AT + if flags & 0x4000 == 0 { 2 } else { 4 };
        let end = start + usize::from(flags & 0x0fff);
        if start == end || *rest.get(end)? != 0 {
            return None;
        }
        files.push(String::from_utf8_lossy(rest.get(start..end)?).into_owned());
        rest = rest.get((end + 8) & !7..)?;
    }
    (!rest.starts_with(b"link")).then(|| files.into_iter().collect())
}
