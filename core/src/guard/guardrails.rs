//! The bounds of a run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::{Glob, Globs};

/// Blocked in every run.
pub const DEFAULT_BLOCKED: [&str; 2] = [".git/**", ENV_FILES];
pub(super) const ENV_FILES: &str = "**/.env*";

/// Where the work may write, and what must pass before it is done.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Guardrails {
    /// With none, the run is unscoped and only blocks apply.
    pub allowed_paths: Vec<String>,
    /// Blocked beats allowed.
    pub blocked_paths: Vec<String>,
    pub required_commands: Vec<String>,
    /// The hard constraints, in words.
    pub constraints: Vec<String>,
    /// Whether the default block on env files covers `.env.example` too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub block_env_example: bool,
}

/// The guardrails' paths, ready to match.
#[derive(Debug, Clone)]
pub struct Bounds {
    allowed: Option<Globs>,
    blocked: Globs,
    spares_example: bool,
}

/// Where a repository path stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing<'a> {
    Allowed,
    Unlisted,
    Blocked(&'a Glob),
}

impl Bounds {
    pub fn new(guardrails: &Guardrails) -> Self {
        let allowed = (!guardrails.allowed_paths.is_empty()).then(|| Globs::new(&guardrails.allowed_paths));
        Self { allowed, blocked: Globs::new(&guardrails.blocked_paths), spares_example: !guardrails.block_env_example }
    }

    /// Whether any allowed paths were given.
    pub fn is_scoped(&self) -> bool {
        self.allowed.is_some()
    }

    /// Whether an allowed path can lie below a folder.
    pub fn leads_inside(&self, folder: &str) -> bool {
        let leads_inside = |glob: &Glob| {
            let mut wanted = glob.as_str().split('/').filter(|name| !matches!(*name, "" | "."));
            for name in folder.split('/') {
                match wanted.next() {
                    Some("**") => return true,
                    Some(pattern) if Glob::new(pattern).matches(name) => {}
                    _ => return false,
                }
            }
            wanted.next().is_some()
        };
        self.allowed.as_ref().is_none_or(|allowed| allowed.iter().any(leads_inside))
    }

    pub fn blocked(&self) -> &Globs {
        &self.blocked
    }

    pub fn standing(&self, path: &str) -> Standing<'_> {
        // An example holds no secrets, so the default block spares it.
        let is_example = self.spares_example && crate::paths::file_name(path) == ".env.example";
        match self.blocked.iter().find(|glob| !(is_example && glob.as_str() == ENV_FILES) && glob.matches(path)) {
            Some(glob) => Standing::Blocked(glob),
            None if self.allowed.as_ref().is_none_or(|allowed| allowed.matches(path)) => Standing::Allowed,
            None => Standing::Unlisted,
        }
    }
}
