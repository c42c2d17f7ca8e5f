//! Who wrote the version that a file holds now. It saves copying, and asking about, what cannot be the person's.

use serde::{Deserialize, Serialize};

use crate::host::{FileKind, WriteMode};
use crate::workspace::Workspace;
use crate::{json, text};

/// A larger file is known by its size and times alone.
const MAX_HASHED_BYTES: usize = 1024 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::workspace) enum Author {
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

impl Workspace<'_> {
    /// None for a version that nothing is known of, which may be the person's.
    pub(super) fn author_of(&self, file: &str) -> Option<Author> {
        let note: Note = serde_json::from_slice(&self.host.read_bytes(&self.author_note(file)).ok()?).ok()?;
        (Some(note.version) == self.version_of(file)).then_some(note.author)
    }

    /// A note that is lost only costs a needless copy, so a failure is not reported.
    pub(in crate::workspace) fn note_author(&self, file: &str, author: Author) {
        let Some(version) = self.version_of(file) else { return };
        let note = json::encode(&Note { author, version }).to_string();
        let _ = self.host.make_folder(&self.state_path("local/authors"));
        let _ = self.host.write(&self.author_note(file), note.as_bytes(), WriteMode::Replace);
    }

    fn author_note(&self, file: &str) -> String {
        self.state_path(&format!("local/authors/{}", text::sha256(file)))
    }

    fn version_of(&self, file: &str) -> Option<String> {
        let stat = self.host.stat(file).ok()?.filter(|stat| stat.kind == FileKind::File)?;
        // The hash of a short secret would give it away.
        if stat.size > MAX_HASHED_BYTES as u64 || crate::paths::is_secret_file(file) {
            return Some(format!("{} {} {}", stat.size, stat.modified, stat.changed));
        }
        Some(text::sha256(self.host.read(file, 0, MAX_HASHED_BYTES).ok()?))
    }
}
