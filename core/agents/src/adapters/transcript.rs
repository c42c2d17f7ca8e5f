//! A session's transcript, one JSON entry a line, for what an agent's payloads leave out.

use planrail_base::host::Host;
use planrail_base::paths::HostPath;
use serde_json::Value;

use super::text;

/// Transcripts grow without limit, so only this much of one is read.
const WINDOW_BYTES: usize = 2 << 20;

/// Part of a transcript. One that cannot be read is empty.
pub(super) struct Transcript(String);

impl Transcript {
    pub fn start(host: &dyn Host, payload: &Value) -> Self {
        Self::read(host, payload, |_| 0)
    }

    pub fn end(host: &dyn Host, payload: &Value) -> Self {
        Self::read(host, payload, |size| size.saturating_sub(WINDOW_BYTES as u64))
    }

    fn read(host: &dyn Host, payload: &Value, offset_for_size: fn(u64) -> u64) -> Self {
        let bytes = text(payload, "/transcript_path").map(HostPath::new).and_then(|path| {
            let size = host.stat(&path).ok()??.size;
            host.read(&path, offset_for_size(size), WINDOW_BYTES).ok()
        });
        Self(String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned())
    }

    /// The whole entries whose text holds `mark`. The rest are not parsed.
    pub fn entries_with<'t>(&'t self, mark: &'t str) -> impl DoubleEndedIterator<Item = Value> + 't {
        self.0.lines().filter(move |line| line.contains(mark)).filter_map(|line| serde_json::from_str(line).ok())
    }
}
