//! What is too large for an event, such as a baseline or a check's output. The event holds its hash.

use planrail_base::error::Result;
use planrail_base::ids::BlobId;
use planrail_base::paths::HostPath;
use planrail_base::text;

use super::{Log, LogError};

impl<S> Log<'_, S> {
    /// Returns the hash once the bytes are on disk. It needs no lock.
    pub fn put_blob(&self, bytes: &[u8]) -> Result<BlobId> {
        let hash = BlobId::from(text::sha256(bytes));
        if self.blob(&hash).is_ok() {
            return Ok(hash);
        }
        match self.host.replace_file(&self.blob_path(&hash), bytes).and_then(|()| self.host.sync(&self.folder)) {
            // Threads of one process use the same temporary name, so another thread may already have renamed this file
            // into place.
            Err(error) if self.blob(&hash).is_err() => Err(error.into()),
            _ => Ok(hash),
        }
    }

    pub fn blob(&self, hash: &BlobId) -> Result<Vec<u8>> {
        let bytes = self.read_file(&blob_name(hash))?.filter(|bytes| text::sha256(bytes) == hash.as_str());
        Ok(bytes.ok_or_else(|| LogError::LostBlob(self.blob_path(hash)))?)
    }

    pub fn blob_path(&self, hash: &BlobId) -> HostPath {
        self.path(&blob_name(hash))
    }
}

fn blob_name(hash: &BlobId) -> String {
    format!("blobs/{}", hash.chars().filter(char::is_ascii_hexdigit).collect::<String>())
}
