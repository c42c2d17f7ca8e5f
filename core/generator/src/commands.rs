//! The command reference: every verb's `--help`.

use crate::NOTICE;

pub fn page() -> String {
    format!("<!-- {NOTICE} -->\n\n# Commands\n{}", planrail_core::cli::reference())
}
