//! `guardrails.json`, in kkt's shape or in planrail's flat one.

use std::collections::BTreeSet;

use planrail_base::error::{ErrorCode, Problem, Result};
use planrail_base::json;
use planrail_base::limits::MAX_GLOBS;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::guardrails::Guardrails;

/// The keys that only kkt's shape has.
const KKT_KEYS: [&str; 6] = ["schema_version", "source", "change_bounds", "workflow", "validation", "drift_policy"];

#[derive(Debug, thiserror::Error)]
pub enum GuardrailsError {
    #[error("{0} has more path patterns than the limit of 10,000")]
    TooManyPatterns(String),
    #[error("{name} has schema version {version}, and only version 1 is known")]
    UnknownVersion { name: String, version: u64 },
    #[error("{0} is not a JSON object")]
    NotAnObject(String),
    #[error("the pattern `{pattern}` {fault}")]
    BadPattern { pattern: String, fault: &'static str },
    #[error("`{pattern}` would block nothing: a plain name counts from the project's root, and only `{found}` exists")]
    OnlyDeeper { pattern: String, found: String },
    #[error("`{0}` is a default block, which is lifted one file at a time")]
    DefaultBlock(String),
    #[error("`{0}` is not among the guardrails that were added to the plan's own")]
    NotAdded(String),
}

impl Problem for GuardrailsError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::TooManyPatterns(_) => ErrorCode::LimitExceeded,
            Self::BadPattern { .. } | Self::OnlyDeeper { .. } => ErrorCode::InvalidPattern,
            Self::UnknownVersion { .. } | Self::NotAnObject(_) | Self::NotAdded(_) | Self::DefaultBlock(_) => {
                ErrorCode::InvalidInput
            }
        }
    }

    fn help(&self) -> String {
        match self {
            Self::TooManyPatterns(_) => "name folders, or use wider patterns",
            Self::UnknownVersion { .. } => "update planrail",
            Self::BadPattern { .. } => "write it from the project's root; to leave something out, block it",
            Self::OnlyDeeper { pattern, .. } => {
                return format!("write `**/{pattern}` for any depth, or `./{pattern}` for the root alone");
            }
            Self::DefaultBlock(_) => "name the file, as in `planrail guardrails set --allow .env.local`",
            Self::NotAdded(_) => "if it comes from the plan, change the plan and run `planrail plan`",
            Self::NotAnObject(_) => r#"write it as {"allowed_paths": ["src/**"], "blocked_paths": []}"#,
        }
        .into()
    }
}

/// Go writes an empty list as null.
type List = Option<Vec<String>>;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct KktFile {
    schema_version: Option<u64>,
    constraints: Option<Vec<Section>>,
    change_bounds: Option<Section>,
    workflow: Option<Section>,
    validation: Option<Section>,
}

/// The keys that matter in any part of the file.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Section {
    statement: Option<String>,
    allowed_paths: List,
    allowed_paths_or_surfaces: List,
    blocked_paths: List,
    blocked_paths_or_surfaces: List,
    /// planrail's addition, so that a file that it wrote reads back the same.
    spare_env_example: Option<bool>,
    execution_mode: Option<String>,
    required_commands: List,
}

/// Guardrails as read from a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GuardrailsFile {
    pub guardrails: Guardrails,
    /// Whether the file is for tier run or loop, in which allowed paths and constraints may not be empty.
    pub needs_bounds: bool,
}

fn distinct(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    items.map(|item| item.trim().to_owned()).filter(|item| !item.is_empty() && seen.insert(item.clone())).collect()
}

impl GuardrailsFile {
    /// `name` is a path, or words such as "the guardrails".
    pub fn read(value: Value, name: &str) -> Result<Self> {
        if !value.is_object() {
            return Err(GuardrailsError::NotAnObject(name.into()).into());
        }
        let has_statements = value.pointer("/constraints/0").is_some_and(Value::is_object);
        let file = if has_statements || KKT_KEYS.iter().any(|key| value.get(key).is_some()) {
            Self::from_kkt(json::decode(value, name)?, name)?
        } else {
            Self { guardrails: json::decode(value, name)?, needs_bounds: false }
        };
        if file.guardrails.allowed_paths.len() + file.guardrails.blocked_paths.len() > MAX_GLOBS {
            return Err(GuardrailsError::TooManyPatterns(name.into()).into());
        }
        Ok(file)
    }

    fn from_kkt(file: KktFile, name: &str) -> Result<Self> {
        if let Some(version @ 2..) = file.schema_version {
            return Err(GuardrailsError::UnknownVersion { name: name.into(), version }.into());
        }
        let sections = || file.change_bounds.iter().chain(file.constraints.iter().flatten());
        let union =
            |lists: fn(&Section) -> [&List; 2]| distinct(sections().flat_map(lists).flatten().flatten().cloned());
        let blocked_paths = union(|section| [&section.blocked_paths, &section.blocked_paths_or_surfaces]);
        let guardrails = Guardrails {
            allowed_paths: union(|section| [&section.allowed_paths, &section.allowed_paths_or_surfaces]),
            block_env_example: sections().any(|section| section.spare_env_example == Some(false)),
            blocked_paths,
            constraints: distinct(sections().filter_map(|section| section.statement.clone())),
            required_commands: distinct(file.validation.and_then(|part| part.required_commands).into_iter().flatten()),
        };
        let mode = file.workflow.and_then(|workflow| workflow.execution_mode);
        Ok(Self { guardrails, needs_bounds: matches!(mode.as_deref(), Some("run" | "loop")) })
    }
}

/// What kkt's file says about the run, beside its guardrails.
#[derive(Debug, Clone, Copy)]
pub struct GuardrailsSource<'a> {
    /// `plan`, `model`, `run` or `loop`.
    pub tier: &'a str,
    /// The run's folder.
    pub workspace: &'a str,
    pub request: &'a str,
    pub criteria: &'a [String],
}

impl Guardrails {
    /// Whether both allowed paths and constraints are given, as tiers run and loop require.
    pub fn is_bounded(&self) -> bool {
        !self.allowed_paths.is_empty() && !self.constraints.is_empty()
    }

    pub fn to_kkt(&self, source: GuardrailsSource) -> Value {
        let constraint = |(statement, number): (&String, usize)| json!({ "id": format!("constraint-{number}"), "kind": "scope", "severity": "block", "statement": statement });
        json!({
            "schema_version": 1,
            "source": { "workspace_type": source.tier, "workspace": source.workspace, "request": source.request },
            "constraints": self.constraints.iter().zip(1..).map(constraint).collect::<Value>(),
            "change_bounds": {
                "allowed_paths": self.allowed_paths,
                "blocked_paths": self.blocked_paths,
                "spare_env_example": !self.block_env_example,
                "require_explicit_approval_outside_allowed": true,
            },
            "workflow": {
                "execution_mode": source.tier,
                "requires_approval_before_mutation": true,
                "requires_validation_before_done": true,
            },
            "validation": {
                "acceptance_criteria": source.criteria,
                "required_commands": self.required_commands,
                "evidence_required": [],
            },
            "drift_policy": { "block_on": ["missing_approval", "changed_blocked_path", "validation_failed"] },
        })
    }
}
