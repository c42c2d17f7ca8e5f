//! The encodings that a text file may have, told apart by its byte order mark (BOM).

const BOM: char = '\u{feff}';

/// How a file's text is stored. A file that planrail edits is written back in the encoding that it had.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Little,
    Utf16Big,
}

/// Bytes that are not valid in their encoding.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("line {line} has bytes that are not UTF-8")]
    Utf8 { line: usize },
    #[error("broken UTF-16")]
    Utf16,
}

impl Encoding {
    /// The first three bytes are enough.
    pub fn of(bytes: &[u8]) -> Self {
        let marked = [Self::Utf8WithBom, Self::Utf16Little, Self::Utf16Big];
        marked.into_iter().find(|encoding| bytes.starts_with(encoding.bom())).unwrap_or(Self::Utf8)
    }

    /// The text's bytes, behind this encoding's BOM.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = self.bom().to_vec();
        match self {
            Self::Utf8 | Self::Utf8WithBom => bytes.extend(text.as_bytes()),
            Self::Utf16Little => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Self::Utf16Big => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        }
        bytes
    }

    fn bom(self) -> &'static [u8] {
        match self {
            Self::Utf8 => &[],
            Self::Utf8WithBom => &[0xef, 0xbb, 0xbf],
            Self::Utf16Little => &[0xff, 0xfe],
            Self::Utf16Big => &[0xfe, 0xff],
        }
    }
}

/// The text without its BOM. Line ends stay as they are.
pub fn decode(bytes: &[u8]) -> Result<String, Malformed> {
    let encoding = Encoding::of(bytes);
    let body = bytes.strip_prefix(encoding.bom()).unwrap_or(bytes);
    match encoding {
        Encoding::Utf16Little => decode_utf16(body, u16::from_le_bytes),
        Encoding::Utf16Big => decode_utf16(body, u16::from_be_bytes),
        Encoding::Utf8 | Encoding::Utf8WithBom => str::from_utf8(body).map(String::from).map_err(|error| {
            let line = 1 + body.iter().take(error.valid_up_to()).filter(|&&byte| byte == b'\n').count();
            Malformed::Utf8 { line }
        }),
    }
}

/// For bytes that must be read whatever they hold. What is malformed becomes U+FFFD.
pub fn decode_lossy(bytes: &[u8]) -> String {
    decode(bytes).unwrap_or_else(|_| without_bom(&String::from_utf8_lossy(bytes)).into())
}

/// For text that did not pass through [`decode`]: a caller's string, or a file that is edited byte for byte.
pub fn without_bom(text: &str) -> &str {
    text.trim_start_matches(BOM)
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Malformed> {
    let (pairs, []) = bytes.as_chunks::<2>() else { return Err(Malformed::Utf16) };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().map_err(|_| Malformed::Utf16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_written_back_as_it_came() {
        let files: [&[u8]; 4] =
            [b"\xc3\xa9\r\n", b"\xef\xbb\xbf\xc3\xa9\r\n", b"\xff\xfe\xe9\0\r\0\n\0", b"\xfe\xff\0\xe9\0\r\0\n"];
        for bytes in files {
            assert_eq!(decode(bytes).as_deref(), Ok("é\r\n"));
            assert_eq!(Encoding::of(bytes).encode("é\r\n"), bytes);
        }
    }

    #[test]
    fn malformed_bytes_are_named() {
        assert_eq!(decode(b"one\ntw\xff"), Err(Malformed::Utf8 { line: 2 }));
        assert_eq!(decode(b"\xff\xfea"), Err(Malformed::Utf16));
        assert_eq!(decode(b"\xff\xfe\x00\xd8"), Err(Malformed::Utf16));
        assert_eq!(decode_lossy(b"\xef\xbb\xbfa\xff"), "a\u{fffd}");
    }
}
