//! The bounds of a run.

use planrail_base::paths::{self, Glob, Globs};
use planrail_base::redact::{self, TokenRefusal};
use planrail_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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

impl Guardrails {
    /// Constraints lose their secrets. Commands and paths must stay as they are, so one with a token is refused.
    pub fn without_secrets(self) -> Result<Self, TokenRefusal> {
        redact::refuse_tokens("a check", &self.required_commands)?;
        redact::refuse_tokens("a path", self.allowed_paths.iter().chain(&self.blocked_paths))?;
        Ok(Self { constraints: self.constraints.iter().map(|text| redact::secrets(text)).collect(), ..self })
    }
}

/// The guardrails' paths, ready to match.
#[derive(Debug, Clone)]
pub struct Bounds {
    allowed: Option<Globs>,
    near: Globs,
    blocked: Globs,
    spares_example: bool,
}

/// Where a repository path stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathAccess<'a> {
    Allowed,
    /// Not named by the plan, but of a kind that its work ordinarily touches.
    Near,
    Unlisted,
    Blocked(&'a Glob),
}

impl Bounds {
    pub fn new(guardrails: &Guardrails) -> Self {
        let allowed = (!guardrails.allowed_paths.is_empty()).then(|| Globs::new(&guardrails.allowed_paths));
        let blocked = Globs::new(&guardrails.blocked_paths);
        Self { allowed, near: Globs::default(), blocked, spares_example: !guardrails.block_env_example }
    }

    pub fn with_near<'a>(self, patterns: impl Iterator<Item = &'a String>) -> Self {
        Self { near: Globs::new(patterns), ..self }
    }

    /// Whether any allowed paths were given.
    pub fn is_scoped(&self) -> bool {
        self.allowed.is_some()
    }

    /// Whether an allowed path can lie below a folder.
    pub fn leads_inside(&self, folder: &str) -> bool {
        self.allowed.as_ref().is_none_or(|allowed| allowed.iter().any(|glob| glob.may_match_below(folder)))
    }

    /// Whether a path in the near ring can lie below a folder.
    pub fn leads_near(&self, folder: &str) -> bool {
        self.near.iter().any(|glob| glob.may_match_below(folder))
    }

    pub fn blocked(&self) -> &Globs {
        &self.blocked
    }

    pub fn access(&self, path: &str) -> PathAccess<'_> {
        let is_spared = |glob: &Glob| self.spares_example && paths::is_spared_by_default(glob.as_str(), path);
        match self.blocked.matching(path).find(|glob| !is_spared(glob)) {
            Some(glob) => PathAccess::Blocked(glob),
            None if self.allowed.as_ref().is_none_or(|allowed| allowed.matches(path)) => PathAccess::Allowed,
            None if self.near.matches(path) => PathAccess::Near,
            None => PathAccess::Unlisted,
        }
    }
}

impl Guardrails {
    pub fn merged(self, later: Self) -> Self {
        let both = |earlier: Vec<String>, later| text::distinct(earlier.into_iter().chain::<Vec<_>>(later));
        Self {
            allowed_paths: both(self.allowed_paths, later.allowed_paths),
            blocked_paths: both(self.blocked_paths, later.blocked_paths),
            required_commands: both(self.required_commands, later.required_commands),
            constraints: both(self.constraints, later.constraints),
            block_env_example: self.block_env_example || later.block_env_example,
        }
    }
}
