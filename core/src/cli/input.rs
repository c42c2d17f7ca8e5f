//! Kinds of argument that several verbs take.

use serde::de::DeserializeOwned;

use super::Console;
use crate::error::Result;

/// Parses a word as the wire spells it, so that a flag and its JSON key take the same values.
pub(super) fn choice<T: DeserializeOwned>(word: &str) -> Result<T, String> {
    crate::json::read(&word.into())
        .map_err(|error| error.to_string().replace(&format!("unknown variant `{word}`, "), ""))
}

/// Text that may be long.
#[derive(clap::Args)]
pub(super) struct Text {
    /// The text, or - for standard input
    #[arg(value_name = "TEXT")]
    pub words: Option<String>,
    /// Read the text from this file
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    pub file: Option<String>,
}

impl Text {
    pub fn read(self, console: &Console) -> Result<Option<String>> {
        match (self.words, self.file) {
            (Some(words), _) if words != "-" => Ok(Some(words)),
            (dash, file) => dash.or(file).map(|path| console.read_text(&path)).transpose(),
        }
    }
}
