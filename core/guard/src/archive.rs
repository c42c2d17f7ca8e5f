//! The names in an archive, read from its headers. A folder's name ends in `/`.

use crate::files::{self, Files};

const MAX_MEMBERS: usize = 5_000;

/// None for a file of another format, a compressed one, or one with too many members.
pub(super) type Reader = fn(&Files, &str) -> Option<Vec<String>>;

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next().unwrap_or_default()).into_owned()
}

pub(super) fn tar_members(files: &Files, path: &str) -> Option<Vec<String>> {
    const BLOCK: u64 = 512;
    let (mut names, mut offset, mut long_name) = (Vec::new(), 0, None);
    for _ in 0..MAX_MEMBERS {
        let header = files.bytes(path, offset, BLOCK as usize)?;
        if header.iter().all(|byte| *byte == 0) {
            return Some(names);
        }
        let magic = header.get(257..263).filter(|magic| magic.starts_with(b"ustar"))?;
        let size = u64::from_str_radix(text(header.get(124..136)?).trim(), 8).ok()?;
        let body = || files.bytes(path, offset + BLOCK, size.min(16 * BLOCK) as usize).map(|bytes| text(&bytes));
        match header.get(156)? {
            b'L' => long_name = Some(body()?),
            b'x' => long_name = body()?.lines().find_map(|line| Some(line.split_once(" path=")?.1.to_owned())),
            b'g' | b'K' => {}
            _ => {
                let folder = if magic == b"ustar\0" { text(header.get(345..500)?) } else { String::new() };
                names.push(long_name.take().unwrap_or(files::child(&folder, &text(header.get(..100)?))));
            }
        }
        offset += BLOCK + size.next_multiple_of(BLOCK);
    }
    None
}

fn number(bytes: &[u8], at: usize, length: usize) -> Option<usize> {
    Some(bytes.get(at..at + length)?.iter().rev().fold(0, |sum, byte| sum << 8 | usize::from(*byte)))
}

pub(super) fn zip_members(files: &Files, path: &str) -> Option<Vec<String>> {
    const TAIL: u64 = 1024;
    const ENTRY: usize = 46;
    let tail = files.bytes(path, files.entry(path)?.size.saturating_sub(TAIL), TAIL as usize)?;
    let end = tail.get(tail.windows(4).rposition(|mark| mark == b"PK\x05\x06")?..)?;
    let count = number(end, 10, 2).filter(|count| *count <= MAX_MEMBERS)?;
    let directory = files.bytes(path, number(end, 16, 4)? as u64, number(end, 12, 4)?.min(MAX_MEMBERS * 512))?;
    let (mut names, mut rest) = (Vec::new(), directory.as_slice());
    for _ in 0..count {
        let length = number(rest, 28, 2).filter(|_| rest.starts_with(b"PK\x01\x02"))?;
        names.push(text(rest.get(ENTRY..ENTRY + length)?));
        rest = rest.get(ENTRY + length + number(rest, 30, 2)? + number(rest, 32, 2)?..)?;
    }
    Some(names)
}
