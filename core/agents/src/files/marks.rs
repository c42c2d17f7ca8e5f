//! Marking what is planrail's: a block in someone else's file, or a whole file of its own.

use std::ops::Range;

use planrail_base::encoding::without_bom;
use planrail_base::text;

use super::error::InstallError;

/// The lines between which a block stands.
#[derive(Debug, Clone, PartialEq)]
pub struct Fence {
    begin: String,
    end: String,
}

impl Fence {
    pub fn markdown() -> Self {
        Self { begin: "<!-- planrail:begin -->".into(), end: "<!-- planrail:end -->".into() }
    }

    pub fn ignore_file(label: &str) -> Self {
        Self { begin: format!("# planrail:begin {label}"), end: format!("# planrail:end {label}") }
    }

    pub fn is_in(&self, text: &str) -> bool {
        text.contains(&self.begin)
    }

    /// The text with the block replaced, or else added at its end.
    pub(super) fn add(&self, text: Option<&str>, name: &str, body: &str) -> Result<String, InstallError> {
        let mut text = text.unwrap_or_default().to_owned();
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let block = format!("{}\n{body}{}\n", self.begin, self.end).replace('\n', newline);
        match self.find(&text, name)? {
            Some(span) => text.replace_range(span, &block),
            None if text.is_empty() => text = block,
            None => text = format!("{text}{newline}{block}"),
        }
        Ok(text)
    }

    /// None if nothing else was in the file.
    pub(super) fn remove(&self, text: &str, name: &str) -> Result<Option<String>, InstallError> {
        let Some(span) = self.find(text, name)? else { return Ok(Some(text.into())) };
        let (before, after) = (text.get(..span.start).unwrap_or_default(), text.get(span.end..).unwrap_or_default());
        let unspaced = before.strip_suffix("\r\n").or(before.strip_suffix('\n')).unwrap_or(before);
        let after = if before.is_empty() { after.trim_start_matches(['\r', '\n']) } else { after };
        let before = if after.is_empty() || unspaced.ends_with('\n') { unspaced } else { before };
        Ok(Some(format!("{before}{after}")).filter(|rest| !rest.is_empty()))
    }

    fn find(&self, text: &str, name: &str) -> Result<Option<Range<usize>>, InstallError> {
        let (mut begins, mut ends, mut at) = (Vec::new(), Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            let unmarked = without_bom(line);
            at += line.len();
            begins.extend((unmarked.trim() == self.begin).then_some(at - unmarked.len()));
            ends.extend((unmarked.trim() == self.end).then_some(at));
        }
        match (begins.as_slice(), ends.as_slice()) {
            ([], []) => Ok(None),
            ([begin], [end]) if begin < end => Ok(Some(*begin..*end)),
            _ => {
                let cause = format!("it should have one `{}` line and then one `{}` line", self.begin, self.end);
                Err(InstallError::Unusable { path: name.into(), cause })
            }
        }
    }
}

const SEAL: &str = "Managed by `planrail sync` until edited: ";

/// Ends a file with a comment that holds the hash of the rest, so that a person's edit can be told from an old version.
pub(super) fn seal(path: &str, body: &str) -> String {
    let (open, close) = match path.rsplit('.').next() {
        Some("js") => ("//", ""),
        Some("toml") => ("#", ""),
        _ => ("<!--", " -->"),
    };
    format!("{body}\n{open} {SEAL}{}{close}\n", text::sha256(body).get(..12).unwrap_or_default())
}

pub(crate) fn has_seal(text: &str) -> bool {
    text.contains(SEAL)
}

/// Whether the file is as some version of planrail wrote it, whatever git did to its line ends.
pub(super) fn is_untouched(path: &str, text: &str) -> bool {
    let text = text.replace("\r\n", "\n");
    text.trim_end().rsplit_once('\n').is_some_and(|(body, _)| seal(path, body) == text)
}
