//! Who wrote the version that a file holds now. It saves copying, and asking about, what cannot be the person's.

use planrail_base::host::{FileKind, WriteMode};
use planrail_base::paths::HostPath;
use planrail_base::{json, paths, text};
use serde::{Deserialize, Serialize};

use crate::workspace::Workspace;

/// A larger file is known by its size and times alone.
const MAX_HASHED_BYTES: usize = 1024 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Author {
    /// A commit holds this version.
    Commit,
    /// One of the agent's calls named the file, and wrote it.
    Agent,
    /// It changed while the agent's script ran. The person may have saved it at that moment.
    Script,
}

#[derive(Serialize, Deserialize)]
struct Note {
    author: Author,
    version: String,
}

/// None for a version that nothing is known of, which may be the person's.
pub(super) fn author_of(workspace: &Workspace, file: &HostPath) -> Option<Author> {
    let note: Note = serde_json::from_slice(&workspace.host.read_bytes(&author_note(workspace, file)).ok()?).ok()?;
    (Some(note.version) == version_of(workspace, file)).then_some(note.author)
}

/// A note that is lost only costs a needless copy, so a failure is not reported.
pub(crate) fn note_author(workspace: &Workspace, file: &HostPath, author: Author) {
    let Some(version) = version_of(workspace, file) else { return };
    let note = json::encode(&Note { author, version }).to_string();
    let _ = workspace.host.make_folder(&workspace.state_path("local/authors"));
    let _ = workspace.host.write(&author_note(workspace, file), note.as_bytes(), WriteMode::Replace);
}

fn author_note(workspace: &Workspace, file: &HostPath) -> HostPath {
    workspace.state_path(&format!("local/authors/{}", text::sha256(file.as_str())))
}

fn version_of(workspace: &Workspace, file: &HostPath) -> Option<String> {
    let stat = workspace.host.stat(file).ok()?.filter(|stat| stat.kind == FileKind::File)?;
    // The hash of a short secret would give it away.
    if stat.size > MAX_HASHED_BYTES as u64 || paths::is_secret_file(file) {
        return Some(format!("{} {} {}", stat.size, stat.modified, stat.changed));
    }
    Some(text::sha256(workspace.host.read(file, 0, MAX_HASHED_BYTES).ok()?))
}
