//! Whole-file reads and writes, built from a host's primitives.

use super::{FileKind, FolderEntry, Host, HostErrorKind, HostResult, WriteMode};
use crate::error::{ErrorCode, Problem, Result};
use crate::limits::{MAX_BYTES, MAX_DEPTH};
use crate::paths::HostPath;
use crate::text;

#[derive(Debug, thiserror::Error)]
#[error("{0} is larger than the limit of 16 MiB")]
pub struct TooLarge(pub String);

impl Problem for TooLarge {
    fn code(&self) -> ErrorCode {
        ErrorCode::LimitExceeded
    }

    fn help(&self) -> String {
        "split it, or leave it out".into()
    }
}

/// Turns "not found" into none.
pub fn optional<T>(result: HostResult<T>) -> HostResult<Option<T>> {
    match result {
        Err(error) if error.kind == HostErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn within_limit(path: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    if bytes.len() > MAX_BYTES { Err(TooLarge(path.into()).into()) } else { Ok(bytes) }
}

impl dyn Host + '_ {
    pub fn read_bytes(&self, path: &HostPath) -> Result<Vec<u8>> {
        within_limit(path, self.read(path, 0, MAX_BYTES + 1)?)
    }

    pub fn read_text(&self, path: &HostPath) -> Result<String> {
        Ok(text::decode(&self.read_bytes(path)?, path)?)
    }

    pub fn read_optional_bytes(&self, path: &HostPath) -> Result<Option<Vec<u8>>> {
        optional(self.read(path, 0, MAX_BYTES + 1))?.map(|bytes| within_limit(path, bytes)).transpose()
    }

    pub fn read_optional_text(&self, path: &HostPath) -> Result<Option<String>> {
        Ok(self.read_optional_bytes(path)?.map(|bytes| text::decode(&bytes, path)).transpose()?)
    }

    pub fn exists(&self, path: &HostPath) -> HostResult<bool> {
        Ok(self.stat(path)?.is_some())
    }

    /// Sorted by name; empty for a folder that does not exist.
    pub fn entries(&self, path: &HostPath) -> HostResult<Vec<FolderEntry>> {
        let mut entries = optional(self.list(path))?.unwrap_or_default();
        entries.sort_unstable_by(|left, right| left.name.cmp(&right.name));
        Ok(entries)
    }

    /// `path` as the user meant it: relative to the current folder.
    pub fn absolute(&self, path: &str) -> HostResult<HostPath> {
        HostPath::parse(path).map_or_else(|| Ok(self.current_folder()?.join(path)), Ok)
    }

    pub fn home(&self) -> HostResult<Option<HostPath>> {
        let named = [self.env("HOME")?, self.env("USERPROFILE")?];
        Ok(named.into_iter().flatten().find_map(|path| HostPath::parse(&path)))
    }

    /// A crash leaves the old file or the new one. The file keeps its mode, and a link to it stays a link.
    pub fn replace_file(&self, path: &HostPath, bytes: &[u8]) -> HostResult<()> {
        let mut path = path.to_owned();
        let mut existing = self.stat(&path)?;
        for _ in 0..MAX_DEPTH {
            if existing.as_ref().is_none_or(|stat| stat.kind != FileKind::Link) {
                break;
            }
            path = path.folder().join(&self.read_link(&path)?);
            existing = self.stat(&path)?;
        }
        let folder = path.folder();
        self.make_folder(&folder)?;
        let draft = path.with_suffix(&format!(".{}.tmp", self.process()?.pid));
        let publish = || {
            self.write(&draft, bytes, WriteMode::Replace)?;
            if let Some(stat) = &existing {
                self.set_mode(&draft, stat.mode)?;
            }
            self.sync(&draft)?;
            self.rename(&draft, &path)
        };
        publish().inspect_err(|_| drop(self.remove(&draft)))?;
        self.sync(&folder)
    }

    /// Removes a path and everything below it, without following links.
    pub fn remove_tree(&self, path: &HostPath) -> HostResult<()> {
        let Some(stat) = self.stat(path)? else { return Ok(()) };
        let mut pending = vec![(path.to_owned(), stat.kind == FileKind::Folder)];
        while let Some((path, has_entries)) = pending.pop() {
            if has_entries {
                pending.push((path.clone(), false));
                let entries = self.entries(&path)?.into_iter();
                pending.extend(entries.map(|entry| (path.child(&entry.name), entry.kind == FileKind::Folder)));
            } else {
                optional(self.remove(&path))?;
            }
        }
        Ok(())
    }
}
