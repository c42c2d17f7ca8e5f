//! Kinds of argument that several verbs take.

use planrail_base::error::Result;

use crate::console::Console;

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

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(super) struct Input {
    /// A file, or - for standard input
    path: Option<String>,
    /// The same as PATH
    #[arg(long, value_name = "FILE")]
    file: Option<String>,
}

impl Input {
    pub(crate) fn path(self) -> String {
        self.path.or(self.file).unwrap_or_default()
    }

    /// The file's path, or else the text of standard input.
    pub(crate) fn path_or_text(self, console: &Console) -> Result<(Option<String>, Option<String>)> {
        let path = self.path();
        Ok(if path == "-" { (None, Some(console.read_text(&path)?)) } else { (Some(path), None) })
    }
}
