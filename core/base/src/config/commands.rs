//! Commands that a project teaches the guard.

use serde::{Deserialize, Serialize};

/// What one of the project's own commands does. With nothing set, it only reads.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeclaredCommand {
    /// The repository paths that it writes. `$1` to `$9` stand for one operand, `$@` for each of them, and `$--out`
    /// for the value of that option.
    pub writes: Vec<String>,
    /// Whether a person must confirm it.
    pub destructive: bool,
}
