//! Input past these sizes is refused, with the limit named.

/// Bytes in one file or payload.
pub const MAX_BYTES: usize = 16 * 1024 * 1024;
/// Steps in one plan.
pub const MAX_STEPS: usize = 50_000;
/// Globs in one set of guardrails.
pub const MAX_GLOBS: usize = 10_000;
/// Levels of nesting in JSON, YAML, Markdown or a shell command.
pub const MAX_DEPTH: usize = 64;
