//! A private folder outside the project, for the copies that must not lie in it.
//!
//! Inside, a copy of `.env` would reach a container's image or a search that leaves `.env` itself out, and `git clean`
//! would remove it with its file. A sweep removes each copy that neither a call's note nor the index names.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::host::{FileKind, FileStat, Host, WriteMode};
use planrail_base::ids::ContentId;
use planrail_base::json;
use planrail_base::paths::{self, HostPath, ProjectPath, RepoPath};
use serde::{Deserialize, Serialize};

use super::store::{self, Allowance, KeptCopy};
use crate::workspace::Workspace;

const NOTE_PREFIX: &str = "call-";
/// A call that never reports its end may have removed the run too, so a person has this long to find the copies.
const LIFE_MICROSECONDS: i64 = 7 * 24 * 60 * 60 * 1_000_000;

/// One state of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Version {
    /// The name of its copy, from its path, size and times.
    name: String,
    pub size: u64,
}

/// How the files stood when a script began.
#[derive(Serialize, Deserialize)]
pub(super) struct CallNote {
    pub time: String,
    pub files: BTreeMap<RepoPath, Version>,
    /// The tree's ids for those that it knows. A copy in the project is found by these.
    pub contents: BTreeMap<RepoPath, ContentId>,
}

pub(super) struct Shelf<'h> {
    host: &'h dyn Host,
    folder: HostPath,
}

impl Version {
    /// None if there is nothing to lose: no regular file, or an empty one.
    pub fn of(workspace: &Workspace, path: &RepoPath) -> Option<Self> {
        let FileStat { kind, size, modified, changed, .. } = workspace.host.stat(&workspace.path(path)).ok()??;
        let name = store::copy_name(path, &format!("{size} {modified} {changed}"));
        (kind == FileKind::File && size > 0).then_some(Self { name, size })
    }
}

impl CallNote {
    /// The files that are no longer as noted.
    pub fn replaced<'n>(&'n self, workspace: &'n Workspace) -> impl Iterator<Item = (&'n RepoPath, &'n Version)> {
        self.files.iter().filter(|(path, version)| Version::of(workspace, path).as_ref() != Some(version))
    }
}

impl<'h> Shelf<'h> {
    /// None on a host with no home folder.
    pub fn of(workspace: &Workspace<'h>) -> Option<Self> {
        let host = workspace.host;
        let moved = host.env("XDG_STATE_HOME").ok()?.and_then(|folder| HostPath::parse(&folder));
        let state = moved.or_else(|| Some(host.home().ok()??.join(".local/state")))?;
        let project = store::copy_name(&workspace.root, "");
        Some(Self { host, folder: state.join("planrail/kept").child(&project) })
    }

    /// The note goes first, so that another call's sweep spares the copies. Secrets and small files get the allowance.
    pub fn begin_call(&self, workspace: &Workspace, key: &str, note: &CallNote) -> Result<()> {
        self.host.make_folder(&self.folder)?;
        self.host.set_mode(&self.folder, 0o700)?;
        self.host.write(&self.note_path(key), json::encode(note).to_string().as_bytes(), WriteMode::Replace)?;
        let (present, mut allowance) = (self.names()?, Allowance::default());
        let mut files: Vec<_> = note.files.iter().collect();
        files.sort_by_key(|(path, version)| (!paths::is_secret_file(path), version.size));
        for (path, version) in files {
            if allowance.spend(version.size).is_some() && !present.contains(&version.name) {
                // One file that cannot be read must not cost the others their copies.
                let _ = self.copy_in(&workspace.path(path), version);
            }
        }
        self.sweep()
    }

    fn copy_in(&self, file: &HostPath, version: &Version) -> Result<()> {
        let mode = self.host.stat(file)?.map_or(0o600, |stat| stat.mode);
        store::write_copy(self.host, &self.folder.child(&version.name), &self.host.read_bytes(file)?, mode)
    }

    pub fn note(&self, key: &str) -> Option<CallNote> {
        serde_json::from_slice(&self.host.read_bytes(&self.note_path(key)).ok()?).ok()
    }

    /// The notes of the calls that have not ended, by their keys.
    pub fn open_notes(&self) -> BTreeMap<String, CallNote> {
        let names = self.names().unwrap_or_default();
        let keys = names.iter().filter_map(|name| name.strip_prefix(NOTE_PREFIX));
        keys.filter_map(|key| Some((key.to_owned(), self.note(key)?))).collect()
    }

    pub fn end_call(&self, key: &str) {
        let _ = self.host.remove(&self.note_path(key));
    }

    /// None if that version was not copied.
    pub fn copy_of(&self, path: &RepoPath, version: &Version, time: &str) -> Option<KeptCopy> {
        let copy = self.folder.child(&version.name);
        let exists = self.host.exists(&copy) == Ok(true);
        let (path, copy) = (ProjectPath::Inside(path.clone()), ProjectPath::Outside(copy));
        exists.then(|| KeptCopy { path, copy, time: time.into(), content: None })
    }

    pub fn index(&self) -> Vec<KeptCopy> {
        store::read_index(self.host, &self.folder)
    }

    pub fn keep_for_good(&self, kept: &KeptCopy) -> Result<()> {
        store::add_to_index(self.host, &self.folder, kept)
    }

    /// Removes the copies that nothing names. A call moves a copy from its note to the index, so notes are read first.
    pub fn sweep(&self) -> Result<()> {
        let (names, mut needed) = (self.names()?, BTreeSet::new());
        for (key, note) in self.open_notes() {
            if self.has_lapsed(&self.note_path(&key))? {
                self.end_call(&key);
            } else {
                needed.extend(note.files.into_values().map(|version| version.name));
            }
        }
        needed.extend(self.index().iter().map(|kept| kept.copy.file_name().to_owned()));
        for name in names.difference(&needed) {
            let file = self.folder.child(name);
            let is_copy = name.bytes().all(|byte| byte.is_ascii_hexdigit());
            if is_copy || (name != store::INDEX && self.has_lapsed(&file)?) {
                let _ = self.host.remove(&file);
            }
        }
        // This fails unless the folder is empty.
        let _ = self.host.remove(&self.folder);
        Ok(())
    }

    /// A project whose run was never finished, or that is gone, would otherwise leave its secrets here.
    pub fn sweep_idle_neighbours(&self) -> Result<()> {
        for entry in self.host.entries(&self.folder.folder())? {
            let other = Self { host: self.host, folder: self.folder.folder().child(&entry.name) };
            if entry.kind == FileKind::Folder && self.has_lapsed(&other.folder)? {
                other.sweep()?;
            }
        }
        Ok(())
    }

    fn has_lapsed(&self, path: &HostPath) -> Result<bool> {
        let oldest = self.host.now()?.0.saturating_mul(1000) - LIFE_MICROSECONDS;
        Ok(self.host.stat(path)?.is_some_and(|stat| stat.modified < oldest))
    }

    fn names(&self) -> Result<BTreeSet<String>> {
        Ok(self.host.entries(&self.folder)?.into_iter().map(|entry| entry.name).collect())
    }

    fn note_path(&self, key: &str) -> HostPath {
        self.folder.child(&format!("{NOTE_PREFIX}{key}"))
    }
}
