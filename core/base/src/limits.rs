//! Input past these sizes is refused, with the limit named.

/// Bytes in one file or payload.
pub const MAX_BYTES: usize = 16 * 1024 * 1024;
/// Steps in one plan.
pub const MAX_STEPS: usize = 50_000;
/// Line ends and marks of Markdown in one file. Each costs the parser about a hundred bytes.
pub const MAX_MARKS: usize = 2_000_000;
/// Globs in one set of guardrails.
pub const MAX_GLOBS: usize = 10_000;
/// Levels of nesting in JSON, YAML, Markdown or a shell command.
pub const MAX_DEPTH: usize = 64;
/// Candidates in one comparison.
pub const MAX_CANDIDATES: usize = 32;
/// Priorities in one comparison, and items in one pairwise matrix.
pub const MAX_PRIORITIES: usize = 15;
/// Constraints in one comparison, nodes in a decision tree, and modules in a coupling map.
pub const MAX_CONSTRAINTS: usize = 256;
/// Transitions between states, branches of a decision tree, and couplings in a map.
pub const MAX_TRANSITIONS: usize = 1000;
/// Files that are copied for one tool call, so that it cannot lose them. One of them may have `MAX_BYTES`.
pub const MAX_KEPT_FILES: usize = 2000;
/// Bytes that are copied for one tool call.
pub const MAX_KEPT_BYTES: u64 = 64 * 1024 * 1024;
