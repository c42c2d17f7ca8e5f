//! A host with no disk: for browsers, tests and plans given as text.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{
    FileKind, FileStat, FolderEntry, GitOutput, Host, HostError, HostErrorKind, HostResult, ProcessId, WriteMode, files,
};
use crate::limits::MAX_DEPTH;
use crate::paths::{self, HostPath};
use crate::time::Moment;

/// Files, folders and links in memory, with a clock that moves only when told to. It has no git.
///
/// Its own methods also take paths relative to the current folder, which is [`MemoryHost::ROOT`].
#[derive(Debug)]
pub struct MemoryHost(Mutex<Memory>);

#[derive(Debug, Clone)]
struct Memory {
    nodes: BTreeMap<String, Node>,
    env: BTreeMap<String, String>,
    now: Moment,
    /// The last file time handed out. No two changes share one.
    stamp: i64,
}

#[derive(Debug, Clone)]
struct Node {
    content: Content,
    mode: u32,
    modified: i64,
    changed: i64,
}

#[derive(Debug, Clone)]
enum Content {
    File(Vec<u8>),
    Folder,
    Link(String),
}

const PID: u32 = 1;
/// 2026-01-01T00:00:00Z
const START: Moment = Moment(1_767_225_600_000);

impl Default for MemoryHost {
    fn default() -> Self {
        let mut memory = Memory { nodes: BTreeMap::new(), env: BTreeMap::new(), now: START, stamp: 0 };
        for folder in paths::ancestors(Self::ROOT) {
            memory.insert(folder, Content::Folder, 0o755);
        }
        Self(Mutex::new(memory))
    }
}

impl Clone for MemoryHost {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.memory().clone()))
    }
}

impl MemoryHost {
    pub const ROOT: &str = "/project";

    pub fn root() -> HostPath {
        HostPath::new(Self::ROOT)
    }

    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_files<P: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, B)>) -> HostResult<Self> {
        let host = Self::new();
        files.into_iter().try_for_each(|(path, bytes)| host.put(path.as_ref(), bytes.as_ref()))?;
        Ok(host)
    }

    /// Writes a file, and makes its folders.
    pub fn put(&self, path: &str, bytes: &[u8]) -> HostResult<()> {
        self.write(&self.with_folder(path)?, bytes, WriteMode::Replace)
    }

    /// Makes a symbolic link, and its folders.
    pub fn link(&self, path: &str, target: &str) -> HostResult<()> {
        let path = self.with_folder(path)?;
        let mut memory = self.memory();
        let place = memory.locate(&path, false)?;
        if memory.nodes.contains_key(&place) {
            return Err(failure("EEXIST", &path));
        }
        memory.insert(&place, Content::Link(target.into()), 0o777);
        Ok(())
    }

    /// Every file's bytes, by its absolute path.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let file = |(path, node): (&String, &Node)| match &node.content {
            Content::File(bytes) => Some((path.clone(), bytes.clone())),
            _ => None,
        };
        self.memory().nodes.iter().filter_map(file).collect()
    }

    pub fn set_env(&self, name: &str, value: &str) {
        self.memory().env.insert(name.into(), value.into());
    }

    pub fn set_time(&self, now: Moment) {
        self.memory().now = now;
    }

    fn with_folder(&self, path: &str) -> HostResult<HostPath> {
        let path = Self::root().join(path);
        self.make_folder(&path.folder())?;
        Ok(path)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn failure(name: &str, path: &str) -> HostError {
    HostError::posix(name, path, "")
}

impl Node {
    fn kind(&self) -> FileKind {
        match self.content {
            Content::File(_) => FileKind::File,
            Content::Folder => FileKind::Folder,
            Content::Link(_) => FileKind::Link,
        }
    }
}

fn prefix_of(folder: &str) -> String {
    format!("{}/", folder.trim_end_matches('/'))
}

impl Memory {
    fn tick(&mut self) -> i64 {
        self.stamp = self.stamp.saturating_add(1).max(self.now.0.saturating_mul(1000));
        self.stamp
    }

    fn insert(&mut self, place: &str, content: Content, mode: u32) {
        let time = self.tick();
        self.nodes.insert(place.into(), Node { content, mode, modified: time, changed: time });
        self.touch_folder_of(place);
    }

    fn touch_folder_of(&mut self, place: &str) {
        let time = self.tick();
        if let Some(folder) = paths::parent(place).and_then(|folder| self.nodes.get_mut(folder)) {
            (folder.modified, folder.changed) = (time, time);
        }
    }

    fn is_folder(&self, place: &str) -> bool {
        paths::parent(place).is_none() || self.nodes.get(place).is_some_and(|node| node.kind() == FileKind::Folder)
    }

    /// Where a path leads once its links are followed. Its folder must exist; its last name need not.
    fn locate(&self, path: &str, follow_last: bool) -> HostResult<String> {
        let mut place = String::from("/");
        let mut ahead: Vec<&str> = path.rsplit('/').filter(|name| !name.is_empty()).collect();
        if let (false, Some(drive)) = (path.starts_with('/'), ahead.last().filter(|_| paths::is_absolute(path))) {
            place = paths::normalise(&prefix_of(drive));
            ahead.pop();
        }
        let mut links = 0;
        while let Some(name) = ahead.pop() {
            if !self.is_folder(&place) {
                return Err(failure("ENOENT", path));
            }
            let next = paths::join(&place, name);
            match self.nodes.get(&next).map(|node| &node.content) {
                Some(Content::Link(_)) if links == MAX_DEPTH => return Err(failure("ELOOP", path)),
                Some(Content::Link(target)) if follow_last || !ahead.is_empty() => {
                    links += 1;
                    ahead.extend(target.rsplit('/').filter(|name| !name.is_empty()));
                    if target.starts_with('/') {
                        place = "/".into();
                    }
                }
                _ => place = next,
            }
        }
        Ok(place)
    }

    fn find(&mut self, path: &str, follow_last: bool) -> HostResult<(String, &mut Node)> {
        let place = self.locate(path, follow_last)?;
        let node = self.nodes.get_mut(&place).ok_or_else(|| failure("ENOENT", path))?;
        Ok((place, node))
    }

    /// Everything below a folder, by its path from there.
    fn below(&self, place: &str) -> impl Iterator<Item = (&str, &Node)> + use<'_> {
        let prefix = prefix_of(place);
        let rest = self.nodes.range(prefix.clone()..);
        rest.map_while(move |(path, node)| Some((path.strip_prefix(&prefix)?, node)))
            .filter(|(name, _)| !name.is_empty())
    }
}

impl Host for MemoryHost {
    fn read(&self, path: &HostPath, offset: u64, length: usize) -> HostResult<Vec<u8>> {
        let mut memory = self.memory();
        let Content::File(bytes) = &memory.find(path, true)?.1.content else { return Err(failure("EISDIR", path)) };
        let rest = usize::try_from(offset).ok().and_then(|offset| bytes.get(offset..)).unwrap_or_default();
        Ok(rest.get(..length).unwrap_or(rest).to_vec())
    }

    fn stat(&self, path: &HostPath) -> HostResult<Option<FileStat>> {
        let mut memory = self.memory();
        Ok(files::optional(memory.find(path, false))?.map(|(_, node)| {
            let size = match &node.content {
                Content::File(bytes) => bytes.len(),
                Content::Link(target) => target.len(),
                Content::Folder => 0,
            };
            let Node { mode, modified, changed, .. } = *node;
            FileStat { kind: node.kind(), size: size as u64, mode, modified, changed, inode: None }
        }))
    }

    fn list(&self, path: &HostPath) -> HostResult<Vec<FolderEntry>> {
        let memory = self.memory();
        let place = memory.locate(path, true)?;
        if !memory.is_folder(&place) {
            return Err(failure("ENOENT", path));
        }
        let children = memory.below(&place).filter(|(name, _)| !name.contains('/'));
        Ok(children.map(|(name, node)| FolderEntry { name: name.into(), kind: node.kind() }).collect())
    }

    fn read_link(&self, path: &HostPath) -> HostResult<String> {
        match &self.memory().find(path, false)?.1.content {
            Content::Link(target) => Ok(target.clone()),
            _ => Err(HostError::new(HostErrorKind::Other, path, "it is not a link")),
        }
    }

    fn write(&self, path: &HostPath, bytes: &[u8], mode: WriteMode) -> HostResult<()> {
        let mut memory = self.memory();
        let place = memory.locate(path, mode != WriteMode::CreateNew)?;
        let time = memory.tick();
        let Some(node) = memory.nodes.get_mut(&place) else {
            memory.insert(&place, Content::File(bytes.to_vec()), 0o644);
            return Ok(());
        };
        match (&mut node.content, mode) {
            (_, WriteMode::CreateNew) => return Err(failure("EEXIST", path)),
            (Content::File(_), _) if node.mode & 0o200 == 0 => return Err(failure("EACCES", path)),
            (Content::File(held), WriteMode::Replace) => *held = bytes.to_vec(),
            (Content::File(held), WriteMode::Append) => held.extend_from_slice(bytes),
            _ => return Err(failure("EISDIR", path)),
        }
        (node.modified, node.changed) = (time, time);
        Ok(())
    }

    fn sync(&self, path: &HostPath) -> HostResult<()> {
        self.memory().find(path, true).map(drop)
    }

    fn rename(&self, from: &HostPath, to: &HostPath) -> HostResult<()> {
        let mut memory = self.memory();
        let (source, moves_folder) =
            memory.find(from, false).map(|(at, node)| (at, node.kind() == FileKind::Folder))?;
        let target = memory.locate(to, false).map_err(|error| HostError { subject: from.to_string(), ..error })?;
        match (moves_folder, memory.nodes.get(&target).map(Node::kind)) {
            _ if source == target => return Ok(()),
            (true, _) if paths::below(&source, &target).is_some() => {
                return Err(HostError::new(HostErrorKind::Other, from, "a folder cannot move into itself"));
            }
            (true, Some(FileKind::Folder)) if memory.below(&target).next().is_some() => {
                return Err(failure("ENOTEMPTY", from));
            }
            (true, Some(FileKind::File | FileKind::Link)) => return Err(failure("ENOTDIR", from)),
            (false, Some(FileKind::Folder)) => return Err(failure("EISDIR", from)),
            _ => {}
        }
        let names: Vec<String> = memory.below(&source).map(|(name, _)| format!("/{name}")).collect();
        for name in names {
            if let Some(node) = memory.nodes.remove(&format!("{source}{name}")) {
                memory.nodes.insert(format!("{target}{name}"), node);
            }
        }
        let changed = memory.tick();
        if let Some(node) = memory.nodes.remove(&source) {
            memory.nodes.insert(target.clone(), Node { changed, ..node });
        }
        memory.touch_folder_of(&source);
        memory.touch_folder_of(&target);
        Ok(())
    }

    fn remove(&self, path: &HostPath) -> HostResult<()> {
        let mut memory = self.memory();
        let (place, _) = memory.find(path, false)?;
        if memory.below(&place).next().is_some() {
            return Err(failure("ENOTEMPTY", path));
        }
        memory.nodes.remove(&place);
        memory.touch_folder_of(&place);
        Ok(())
    }

    fn make_folder(&self, path: &HostPath) -> HostResult<()> {
        let mut memory = self.memory();
        for folder in paths::ancestors(path).collect::<Vec<_>>().into_iter().rev() {
            let place = memory.locate(folder, true)?;
            match memory.nodes.get(&place).map(Node::kind) {
                None => memory.insert(&place, Content::Folder, 0o755),
                Some(FileKind::Folder) => {}
                Some(_) => return Err(HostError::file_in_the_way(path)),
            }
        }
        Ok(())
    }

    fn set_mode(&self, path: &HostPath, mode: u32) -> HostResult<()> {
        let mut memory = self.memory();
        let time = memory.tick();
        let (_, node) = memory.find(path, true)?;
        (node.mode, node.changed) = (mode & 0o7777, time);
        Ok(())
    }

    fn git(&self, _folder: &HostPath, _arguments: &[&str], _input: &[u8]) -> HostResult<GitOutput> {
        Err(HostError::no_git())
    }

    fn now(&self) -> HostResult<Moment> {
        Ok(self.memory().now)
    }

    fn sleep(&self, milliseconds: u32) -> HostResult<()> {
        let mut memory = self.memory();
        memory.now.0 = memory.now.0.saturating_add(milliseconds.into());
        Ok(())
    }

    fn env(&self, name: &str) -> HostResult<Option<String>> {
        Ok(self.memory().env.get(name).cloned())
    }

    fn env_names(&self) -> HostResult<Vec<String>> {
        Ok(self.memory().env.keys().cloned().collect())
    }

    fn current_folder(&self) -> HostResult<HostPath> {
        Ok(Self::root())
    }

    fn process(&self) -> HostResult<ProcessId> {
        Ok(ProcessId { pid: PID, machine: "memory".into() })
    }

    fn is_running(&self, pid: u32) -> HostResult<bool> {
        Ok(pid == PID)
    }
}
