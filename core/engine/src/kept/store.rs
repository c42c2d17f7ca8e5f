//! `.planrail/kept/`: the copies and their index. It belongs to no run, so nothing that ends a run removes it.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::host::{FileKind, Host, WriteMode};
use planrail_base::ids::{Content, ContentId};
use planrail_base::limits::{MAX_BYTES, MAX_KEPT_BYTES, MAX_KEPT_FILES};
use planrail_base::paths::{self, HostPath, KEPT_FOLDER, ProjectPath, RepoPath};
use planrail_base::text::{self, shell_word};
use planrail_base::{json, redact};
use serde::{Deserialize, Serialize};

use super::around_script::shelved_copies;
use crate::workspace::Workspace;

pub(super) const INDEX: &str = "index.jsonl";
const NAME_CHARACTERS: usize = 16;

/// An earlier version of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptCopy {
    /// The file that it is a copy of.
    pub path: ProjectPath,
    /// Where the copy is.
    pub copy: ProjectPath,
    pub time: String,
    /// The tree's id for this content, where that was known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<ContentId>,
}

/// Why a file was not copied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum NotKept {
    #[error("it may hold secrets")]
    Secret,
    #[error("it is too large")]
    TooLarge,
    #[error("the copy could not be written")]
    Failed,
}

/// What may still be copied for one call.
pub(super) struct Allowance {
    files: usize,
    bytes: u64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { files: MAX_KEPT_FILES, bytes: MAX_KEPT_BYTES }
    }
}

impl Allowance {
    pub fn spend(&mut self, size: u64) -> Option<()> {
        (size <= MAX_BYTES as u64).then_some(())?;
        *self = Self { files: self.files.checked_sub(1)?, bytes: self.bytes.checked_sub(size)? };
        Some(())
    }
}

impl KeptCopy {
    /// To run at the root.
    pub fn restore_command(&self) -> String {
        format!("cp -- {} {}", shell_word(&self.copy), shell_word(&self.path))
    }

    pub(super) fn is_of_same_file_and_day(&self, other: &Self) -> bool {
        self.path == other.path && self.time.split('T').next() == other.time.split('T').next()
    }
}

/// None if there is nothing to lose: no regular file, or an empty one.
pub(super) fn keep(
    workspace: &Workspace,
    file: &HostPath,
    content: Option<&ContentId>,
    allowance: &mut Allowance,
) -> Result<Option<KeptCopy>, NotKept> {
    let stat = workspace.host.stat(file).map_err(|_| NotKept::Failed)?;
    let Some(stat) = stat.filter(|stat| stat.kind == FileKind::File && stat.size > 0) else { return Ok(None) };
    if paths::is_secret_file(file) {
        return Err(NotKept::Secret);
    }
    if allowance.spend(stat.size).is_none() {
        return Err(NotKept::TooLarge);
    }
    let bytes = workspace.host.read_bytes(file).map_err(|_| NotKept::Failed)?;
    if str::from_utf8(&bytes).is_ok_and(redact::holds_token) {
        return Err(NotKept::Secret);
    }
    store_copy(workspace, workspace.relative(file), &bytes, stat.mode, content).map(Some).map_err(|_| NotKept::Failed)
}

fn store_copy(
    workspace: &Workspace,
    path: ProjectPath,
    bytes: &[u8],
    mode: u32,
    content: Option<&ContentId>,
) -> Result<KeptCopy> {
    let (host, folder) = (workspace.host, workspace.path(KEPT_FOLDER));
    let copy = RepoPath::from(KEPT_FOLDER).child(&copy_name(&path, &text::sha256(bytes)));
    let (file, ignore) = (workspace.path(&copy), folder.child(".gitignore"));
    let kept =
        KeptCopy { path, copy: ProjectPath::Inside(copy), time: host.now()?.rfc3339(), content: content.cloned() };
    let is_new = !host.exists(&file)?;
    if !host.exists(&ignore)? {
        host.replace_file(&ignore, b"*\n")?;
        host.set_mode(&folder, 0o700)?;
    }
    // The index goes first, so that a crash never leaves a copy that nothing names.
    if is_new || content.is_some() {
        add_to_index(host, &folder, &kept)?;
    }
    if is_new {
        write_copy(host, &file, bytes, mode)?;
    }
    Ok(kept)
}

/// With no extension, no test runner or compiler takes the copy for a source file.
pub(super) fn copy_name(path: &str, version: &str) -> String {
    text::sha256(format!("{path}\0{version}")).chars().take(NAME_CHARACTERS).collect()
}

pub(super) fn write_copy(host: &dyn Host, file: &HostPath, bytes: &[u8], mode: u32) -> Result<()> {
    let draft = file.with_suffix(&format!(".{}.tmp", host.process()?.pid));
    host.write(&draft, bytes, WriteMode::Replace)?;
    host.set_mode(&draft, mode)?;
    Ok(host.rename(&draft, file)?)
}

pub(super) fn add_to_index(host: &dyn Host, folder: &HostPath, kept: &KeptCopy) -> Result<()> {
    Ok(host.write(&folder.child(INDEX), format!("{}\n", json::encode(kept)).as_bytes(), WriteMode::Append)?)
}

/// Oldest first. A copy may be listed twice, or have been removed since.
pub(super) fn read_index(host: &dyn Host, folder: &HostPath) -> Vec<KeptCopy> {
    let index = host.read(&folder.child(INDEX), 0, u32::MAX as usize).unwrap_or_default();
    index.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
}

fn kept_index(workspace: &Workspace) -> Vec<KeptCopy> {
    read_index(workspace.host, &workspace.path(KEPT_FOLDER))
}

/// Every copy that is still there, the newest first.
pub fn kept_text(workspace: &Workspace) -> Result<String> {
    let (mut copies, mut listed) = (Vec::new(), BTreeSet::new());
    for kept in kept_index(workspace).into_iter().chain(shelved_copies(workspace)) {
        if listed.insert(kept.copy.clone()) && workspace.host.exists(&workspace.locate(&kept.copy))? {
            copies.push(kept);
        }
    }
    copies.sort_by(|left, right| left.time.cmp(&right.time));
    Ok(copies.iter().rev().map(|kept| format!("{}  {}\n", kept.time, kept.restore_command())).collect())
}

/// Copies those of these versions that no copy holds yet. Each is a path and what it holds.
pub(crate) fn keep_versions<'a>(workspace: &Workspace, versions: impl Iterator<Item = (&'a RepoPath, &'a Content)>) {
    let (find_copy, mut allowance) = (copy_finder(workspace), Allowance::default());
    for (path, content) in versions.filter_map(|(path, content)| Some((path, content.id()?))) {
        if find_copy(path, content).is_none() {
            // These copies are only a precaution, so a file that cannot be copied does not stop the call.
            let _ = keep(workspace, &workspace.path(path), Some(content), &mut allowance);
        }
    }
}

/// Looks up a copy by its path and its content's id. The index is read once, at the first look-up.
pub(crate) fn copy_finder(workspace: &Workspace) -> impl Fn(&str, &ContentId) -> Option<KeptCopy> {
    let index = LazyCell::new(|| {
        let by_version = |kept: KeptCopy| Some(((kept.path.to_string(), kept.content.clone()?), kept));
        kept_index(workspace).into_iter().filter_map(by_version).collect::<BTreeMap<_, _>>()
    });
    move |path, content| {
        let kept = index.get(&(path.to_owned(), content.to_owned()))?;
        (workspace.host.exists(&workspace.locate(&kept.copy)) == Ok(true)).then(|| kept.clone())
    }
}
