//! The little that the guard may ask about the world.

/// What a path is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    Link,
    Other,
}

/// Facts about one path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub kind: EntryKind,
    pub size: u64,
    pub mode: u32,
    /// In microseconds since the Unix epoch.
    pub modified: i64,
}

/// Read-only access to files, git and the environment. Paths are host paths. None means that there is no answer.
pub trait View {
    /// Describes a link itself, not its target.
    fn entry(&self, path: &str) -> Option<Entry>;
    /// Sorted by name.
    fn list(&self, folder: &str) -> Option<Vec<(String, EntryKind)>>;
    fn read_link(&self, path: &str) -> Option<String>;
    /// Up to `length` bytes from `offset`.
    fn read(&self, path: &str, offset: u64, length: usize) -> Option<Vec<u8>>;
    /// The output of a git query that succeeded. The guard words every query itself.
    fn git(&self, folder: &str, arguments: &[&str]) -> Option<String>;
    fn env(&self, name: &str) -> Option<String>;
    /// In the unit of [`Entry::modified`].
    fn now(&self) -> Option<i64>;
}
