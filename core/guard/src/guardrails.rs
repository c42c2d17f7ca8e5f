//! The bounds of a run.

use std::borrow::Cow;

use planrail_base::paths::{self, Glob, Globs, LazyGlobs};
use planrail_base::redact::{self, TokenRefusal};
use planrail_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::places::{Place, place_inside};

/// Where the work may write, and what must pass before it is done.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Guardrails {
    /// With none, the run is unscoped and only blocks apply.
    pub allowed_paths: Vec<String>,
    /// Blocked beats allowed, but a default block gives way to an allowed path that names the file.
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
    allowed: Option<LazyGlobs>,
    near: LazyGlobs,
    blocked: Globs,
    /// The default blocks that the plan has as non-goals too. Nothing lifts those.
    promised: Vec<String>,
    accepted: Globs,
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
        let allowed = (!guardrails.allowed_paths.is_empty()).then(|| LazyGlobs::new(guardrails.allowed_paths.clone()));
        let blocked = guardrails.blocked_paths.iter().map(|pattern| Glob::of_block(pattern)).collect();
        let (near, accepted) = Default::default();
        Self { allowed, near, blocked, promised: Vec::new(), accepted, spares_example: !guardrails.block_env_example }
    }

    pub fn with_non_goals<'a>(self, patterns: impl Iterator<Item = &'a String>) -> Self {
        Self { promised: patterns.filter(|pattern| paths::is_default_block(pattern)).cloned().collect(), ..self }
    }

    /// What a person let through. A file that is named there is no longer under a default block.
    pub fn with_accepted<'a>(self, patterns: impl Iterator<Item = &'a String>) -> Self {
        Self { accepted: Globs::new(patterns), ..self }
    }

    pub fn with_near<'a>(self, patterns: impl Iterator<Item = &'a String>) -> Self {
        Self { near: LazyGlobs::new(patterns.cloned().collect()), ..self }
    }

    /// Whether any allowed paths were given.
    pub fn is_scoped(&self) -> bool {
        self.allowed.is_some()
    }

    /// Whether an allowed path can lie below a folder.
    pub fn leads_inside(&self, folder: &str) -> bool {
        self.allowed.as_ref().is_none_or(|allowed| allowed.may_match_below(folder))
    }

    /// Whether a path in the near ring can lie below a folder.
    pub fn leads_near(&self, folder: &str) -> bool {
        self.near.may_match_below(folder)
    }

    pub fn blocked(&self) -> &Globs {
        &self.blocked
    }

    /// Whether a block is only planrail's own precaution, which a person may lift for one file.
    pub fn is_precaution(&self, block: &Glob) -> bool {
        paths::is_default_block(block.as_str()) && !self.promised.iter().any(|pattern| pattern == block.as_str())
    }

    /// The allowed patterns that match a path.
    pub(super) fn allowing<'b>(&'b self, path: &'b str) -> impl Iterator<Item = Cow<'b, Glob>> {
        self.allowed.iter().flat_map(move |allowed| allowed.matching(path))
    }

    pub fn access(&self, path: &str) -> PathAccess<'_> {
        let is_spared = |glob: &Glob| self.spares_example && paths::is_spared_by_default(glob.as_str(), path);
        let blocks = self.blocked.matching(path).filter(|glob| !is_spared(glob));
        match blocks.min_by_key(|block| self.is_precaution(block)) {
            Some(block) => {
                // `src/.env` names the file. `src/**` only happens to hold it.
                let lifts = |pattern: &Glob| self.is_precaution(block) && block.matches(pattern.as_str());
                if self.allowing(path).any(|pattern| lifts(&pattern)) {
                    PathAccess::Allowed
                } else if self.accepted.matching(path).any(lifts) {
                    PathAccess::Unlisted
                } else {
                    PathAccess::Blocked(block)
                }
            }
            None if self.allowed.as_ref().is_none_or(|allowed| allowed.matches(path)) => PathAccess::Allowed,
            None if self.near.matches(path) => PathAccess::Near,
            None => PathAccess::Unlisted,
        }
    }
}

impl Guardrails {
    /// Whether an allowed path names an env file, one of git's or an agent's hook settings, which lifts that block.
    pub fn lifts_a_default_block(&self) -> bool {
        let lifts =
            |path: &String| paths::is_blocked_by_default(path) || place_inside(path) == Some(Place::HookSettings);
        self.allowed_paths.iter().any(lifts)
    }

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
