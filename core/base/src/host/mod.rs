//! What the embedding program supplies: files, git, the clock and the environment.

mod commands;
mod files;
mod memory;

pub use commands::{CheckEnding, CheckRequest, CheckResult, FinishedCheck, PendingCheck};
pub use files::{TooLarge, optional};
pub use memory::MemoryHost;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{ErrorCode, Problem, Result};
use crate::paths::HostPath;
use crate::time::Moment;

pub type HostResult<T> = Result<T, HostError>;

/// Set for every call of git, so that it neither waits for a person nor gets in the way of their own git.
pub const GIT_SETTINGS: [(&str, &str); 3] =
    [("GIT_TERMINAL_PROMPT", "0"), ("GIT_OPTIONAL_LOCKS", "0"), ("LC_ALL", "C")];
/// Withheld from git. Inside a git hook these are set, and would point it at another repository or index.
pub const GIT_WITHHELD: [&str; 6] =
    ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_OBJECT_DIRECTORY"];
/// A script that a host starts beside each check, so that no check outlives it.
pub const WATCHDOG: &str = include_str!("watchdog.sh");

/// Checks are too slow for a synchronous call, so the core hands them out as [`CheckRequest`]s instead.
pub trait Host {
    /// Up to `length` bytes from `offset`, following links. `length` may be far more than the file holds.
    fn read(&self, path: &HostPath, offset: u64, length: usize) -> HostResult<Vec<u8>>;
    /// Describes a link itself, not its target. None if nothing is there.
    fn stat(&self, path: &HostPath) -> HostResult<Option<FileStat>>;
    /// A folder's entries, in any order.
    fn list(&self, path: &HostPath) -> HostResult<Vec<FolderEntry>>;
    fn read_link(&self, path: &HostPath) -> HostResult<String>;

    /// The folder must exist.
    fn write(&self, path: &HostPath, bytes: &[u8], mode: WriteMode) -> HostResult<()>;
    /// Returns once a file's bytes, or a folder's entries, would survive a power cut.
    fn sync(&self, path: &HostPath) -> HostResult<()>;
    /// Replaces a file at `to` in one step.
    fn rename(&self, from: &HostPath, to: &HostPath) -> HostResult<()>;
    /// Removes a file, a link or an empty folder.
    fn remove(&self, path: &HostPath) -> HostResult<()>;
    /// Makes a folder and its parents, unless it exists.
    fn make_folder(&self, path: &HostPath) -> HostResult<()>;
    fn set_mode(&self, path: &HostPath, mode: u32) -> HostResult<()>;

    /// Runs git to its end. Fails with [`HostErrorKind::Unsupported`] where there is no git.
    fn git(&self, folder: &HostPath, arguments: &[&str], input: &[u8]) -> HostResult<GitOutput>;

    fn now(&self) -> HostResult<Moment>;
    fn sleep(&self, milliseconds: u32) -> HostResult<()>;
    fn env(&self, name: &str) -> HostResult<Option<String>>;
    /// The names of all environment variables, so that secrets among them can be kept out of a check's output.
    fn env_names(&self) -> HostResult<Vec<String>> {
        Ok(Vec::new())
    }
    fn current_folder(&self) -> HostResult<HostPath>;
    /// This process, as a lock names its holder.
    fn process(&self) -> HostResult<ProcessId>;
    /// Whether a process on this machine still runs.
    fn is_running(&self, pid: u32) -> HostResult<bool>;
}

/// What a path is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FileKind {
    File,
    Folder,
    Link,
    Other,
}

/// Facts about one path.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FileStat {
    pub kind: FileKind,
    pub size: u64,
    /// Permission bits, as in `0o644`.
    pub mode: u32,
    /// When the content last changed, in whole microseconds since the Unix epoch.
    pub modified: i64,
    /// When the content or metadata last changed, in the same unit.
    pub changed: i64,
    /// The file's number on its disk. Give it only if every write moves `changed`, and no program can set that back.
    /// Without it, no hash is cached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inode: Option<String>,
}

/// One name in a folder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FolderEntry {
    pub name: String,
    pub kind: FileKind,
}

/// How a write treats an existing file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WriteMode {
    Replace,
    Append,
    /// Fails with `already_exists` if the path is taken. Of two rivals, exactly one succeeds.
    CreateNew,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GitOutput {
    pub exit_code: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

/// A process, and the machine on which its number has meaning.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ProcessId {
    pub pid: u32,
    pub machine: String,
}

/// The failures that the core tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HostErrorKind {
    NotFound,
    AlreadyExists,
    PermissionDenied,
    StorageFull,
    Unsupported,
    /// The host threw, returned a promise or a wrong type, or called back in.
    Misbehaved,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: {cause}")]
pub struct HostError {
    pub kind: HostErrorKind,
    /// The path, or the thing asked for.
    pub subject: String,
    pub cause: String,
}

impl HostError {
    /// The common kinds are worded here, so that every host reports them alike.
    pub fn new(kind: HostErrorKind, subject: &str, detail: &str) -> Self {
        let cause = match kind {
            HostErrorKind::NotFound => return Self::not_found(subject),
            HostErrorKind::AlreadyExists => "it already exists",
            HostErrorKind::PermissionDenied => "permission denied, or the file system is read-only",
            HostErrorKind::StorageFull => "the disk is full",
            HostErrorKind::Unsupported | HostErrorKind::Misbehaved | HostErrorKind::Other => detail,
        };
        Self { kind, subject: subject.into(), cause: cause.into() }
    }

    pub fn not_found(subject: &str) -> Self {
        Self { kind: HostErrorKind::NotFound, subject: subject.into(), cause: "no such file or folder".into() }
    }

    /// From the name of a POSIX error, such as `ENOENT`. `detail` words the uncommon ones.
    pub fn posix(name: &str, subject: &str, detail: &str) -> Self {
        let detail = detail.strip_prefix(subject).and_then(|rest| rest.strip_prefix(": ")).unwrap_or(detail);
        let (kind, detail) = match name {
            "ENOENT" | "ENOTDIR" => (HostErrorKind::NotFound, detail),
            "EEXIST" => (HostErrorKind::AlreadyExists, detail),
            "EACCES" | "EPERM" | "EROFS" => (HostErrorKind::PermissionDenied, detail),
            "ENOSPC" | "EDQUOT" => (HostErrorKind::StorageFull, detail),
            "ENOSYS" | "ENOTSUP" | "EOPNOTSUPP" => (HostErrorKind::Unsupported, detail),
            "EISDIR" => (HostErrorKind::Other, "it is a folder"),
            "ENOTEMPTY" => (HostErrorKind::Other, "the folder is not empty"),
            "ELOOP" => (HostErrorKind::Other, "its links go round in a circle"),
            "ENAMETOOLONG" => (HostErrorKind::Other, "the name is too long"),
            "EFBIG" => (HostErrorKind::Other, "the file is larger than the system allows"),
            _ => (HostErrorKind::Other, detail),
        };
        Self::new(kind, subject, detail)
    }

    /// A folder could not be made, because a file has its name or a parent's.
    pub fn file_in_the_way(folder: &str) -> Self {
        Self::new(HostErrorKind::Other, folder, "a file is in the way of this folder")
    }

    /// The nearest POSIX name. With the message, [`HostError::posix`] makes this error again.
    pub fn posix_name(&self) -> &'static str {
        match self.kind {
            HostErrorKind::NotFound => "ENOENT",
            HostErrorKind::AlreadyExists => "EEXIST",
            HostErrorKind::PermissionDenied => "EACCES",
            HostErrorKind::StorageFull => "ENOSPC",
            HostErrorKind::Unsupported => "ENOSYS",
            HostErrorKind::Misbehaved | HostErrorKind::Other => "EIO",
        }
    }

    /// What `ENOTDIR` and `EEXIST` mean when a folder and its parents are being made.
    pub fn in_making_a_folder(self) -> Self {
        match self.kind {
            HostErrorKind::NotFound | HostErrorKind::AlreadyExists => Self::file_in_the_way(&self.subject),
            _ => self,
        }
    }

    pub fn no_git() -> Self {
        Self::new(HostErrorKind::Unsupported, "git", "it is not installed, or the host has none")
    }

    /// A method of a user's own host broke the rules.
    pub fn misbehaved(method: &str, what: &str) -> Self {
        Self::new(HostErrorKind::Misbehaved, &format!("the host's `{method}`"), what)
    }

    pub fn called_back() -> Self {
        Self::new(HostErrorKind::Misbehaved, "the host", "it called planrail while planrail was waiting for it")
    }
}

impl Problem for HostError {
    fn code(&self) -> ErrorCode {
        match self.kind {
            HostErrorKind::NotFound => ErrorCode::NotFound,
            HostErrorKind::PermissionDenied => ErrorCode::PermissionDenied,
            HostErrorKind::StorageFull => ErrorCode::StorageFull,
            HostErrorKind::Unsupported => ErrorCode::Unsupported,
            HostErrorKind::Misbehaved => ErrorCode::HostError,
            HostErrorKind::AlreadyExists | HostErrorKind::Other => ErrorCode::IoError,
        }
    }

    fn help(&self) -> String {
        match self.kind {
            HostErrorKind::NotFound => "check the path",
            HostErrorKind::PermissionDenied => "check its owner and permissions, then try again",
            HostErrorKind::StorageFull => "free some space, then try again",
            HostErrorKind::Unsupported => "install it, or use a host that has it",
            HostErrorKind::Misbehaved => "a host's methods return at once, and do not call planrail",
            HostErrorKind::AlreadyExists | HostErrorKind::Other => "mend that, then try again",
        }
        .into()
    }
}
