//! Changing and checking a run's guardrails, and showing what the guard makes of a call.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Workspace;
use super::judge::{HostView, judge_call};
use super::runs::{Reply, RunError};
use crate::error::Result;
use crate::guard::{self, Effect, Guardrails, GuardrailsFile, GuardrailsReport, Policy, ToolCall, Verdict};
use crate::host::Host;
use crate::run::Tier;

const GIVEN: &str = "the guardrails";

/// Changes what was added to the plan's own guardrails. After approval this is an amendment.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SetGuardrailsRequest {
    /// kkt's `guardrails.json` or planrail's flat form, in place of all that was added so far.
    pub guardrails: Option<Value>,
    /// Patterns to allow.
    pub allow: Vec<String>,
    /// Patterns to block.
    pub block: Vec<String>,
    /// Commands that must pass.
    pub require: Vec<String>,
    /// Hard constraints, in words.
    pub constraints: Vec<String>,
    /// Patterns, commands or constraints that were added earlier, to take out.
    pub remove: Vec<String>,
}

/// Which guardrails to check.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ValidateGuardrailsRequest {
    /// kkt's `guardrails.json` or planrail's flat form. The current run's latest, if left out.
    pub guardrails: Option<Value>,
}

/// A tool call to explain.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExplainCallRequest {
    pub call: ToolCall,
}

/// A verdict, with the effects that it rests on.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ExplainedCall {
    #[serde(flatten)]
    pub verdict: Verdict,
    pub effects: Vec<Effect>,
}

impl ExplainedCall {
    pub fn new(host: &dyn Host, policy: &Policy, call: &ToolCall) -> Result<Self> {
        // With no run the judge does not read the call.
        let effects = guard::effects(call, policy, &HostView::new(host)).effects;
        Ok(Self { verdict: judge_call(host, policy, call)?.verdict, effects })
    }
}

impl Workspace<'_> {
    pub fn change_guardrails(&self, request: SetGuardrailsRequest) -> Result<Reply> {
        let SetGuardrailsRequest { guardrails, allow, block, require, constraints, remove } = request;
        if guardrails.is_none() && [&allow, &block, &require, &constraints, &remove].iter().all(|list| list.is_empty())
        {
            return Err(RunError::bad(
                "there is nothing to set",
                "give --allow, --block, --require, --constraint or --file",
            )
            .into());
        }
        let mut kept = match guardrails {
            Some(value) => GuardrailsFile::read(value, GIVEN)?.guardrails,
            None => self.active_run()?.latest_draft().additions.guardrails,
        };
        for entry in remove {
            let Guardrails { allowed_paths, blocked_paths, required_commands, constraints, .. } = &mut kept;
            let lists = [allowed_paths, blocked_paths, required_commands, constraints];
            if !lists.iter().any(|list| list.contains(&entry)) {
                return Err(guard::GuardrailsError::NotAdded(entry).into());
            }
            lists.into_iter().for_each(|list| list.retain(|added| *added != entry));
        }
        let added = Guardrails {
            allowed_paths: allow,
            blocked_paths: block,
            required_commands: require,
            constraints,
            block_env_example: false,
        };
        let guardrails = kept.merged(added);
        guard::check_patterns(&guardrails)?;
        self.set_guardrails(guardrails)
    }

    pub fn validate_guardrails(&self, request: ValidateGuardrailsRequest) -> Result<GuardrailsReport> {
        let file = match request.guardrails {
            Some(value) => GuardrailsFile::read(value, GIVEN)?,
            None => {
                let run = self.active_run()?;
                let latest = run.latest_contract().map(|contract| contract.guardrails.clone());
                let guardrails = latest.unwrap_or_else(|| run.latest_draft().additions.guardrails);
                GuardrailsFile { guardrails, needs_bounds: matches!(run.opening.tier, Tier::Run | Tier::Loop) }
            }
        };
        Ok(guard::lint(&file.guardrails, file.needs_bounds, &self.root, &HostView::new(self.host)))
    }

    pub fn explain_call(&self, request: ExplainCallRequest) -> Result<ExplainedCall> {
        let mut policy = self.policy(&self.current())?;
        if let Ok(config) = self.config() {
            policy.commands = config.guard.commands;
        }
        ExplainedCall::new(self.host, &policy, &request.call)
    }
}
