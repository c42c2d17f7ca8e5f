//! Changing and checking a run's guardrails, and showing what the guard makes of a call.

use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::paths;
use planrail_base::tool_call::ToolCall;
use planrail_guard::{
    Effect, Guardrails, GuardrailsError, GuardrailsFile, GuardrailsReport, HostView, Policy, Verdict, judge_call,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::judge;
use crate::run::{self, Tier};
use crate::workspace::{Reply, RunError, Workspace};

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
        let effects = planrail_guard::effects(call, policy, &HostView::new(host)).effects;
        Ok(Self { verdict: judge_call(host, policy, call)?.verdict, effects })
    }
}

pub fn change_guardrails(workspace: &Workspace, request: SetGuardrailsRequest) -> Result<Reply> {
    let SetGuardrailsRequest { guardrails, allow, block, require, constraints, remove } = request;
    if guardrails.is_none() && [&allow, &block, &require, &constraints, &remove].iter().all(|list| list.is_empty()) {
        return Err(RunError::bad(
            "there is nothing to set",
            "give --allow, --block, --require, --constraint or --file",
        )
        .into());
    }
    let given = guardrails.map(|value| GuardrailsFile::read(value, GIVEN)).transpose()?.map(|file| file.guardrails);
    for new_blocks in given.iter().map(|given| &given.blocked_paths).chain([&block]) {
        planrail_guard::check_depths(new_blocks, &workspace.root, &HostView::new(workspace.host))?;
    }
    let mut kept = match given {
        Some(given) => given,
        None => workspace.active_run()?.latest_draft().additions.guardrails,
    };
    for entry in remove {
        let Guardrails { allowed_paths, blocked_paths, required_commands, constraints, .. } = &mut kept;
        let lists = [allowed_paths, blocked_paths, required_commands, constraints];
        if !lists.iter().any(|list| list.contains(&entry)) {
            let error =
                if paths::is_default_block(&entry) { GuardrailsError::DefaultBlock } else { GuardrailsError::NotAdded };
            return Err(error(entry).into());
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
    planrail_guard::check_patterns(&guardrails)?;
    run::set_guardrails(workspace, guardrails)
}

pub fn validate_guardrails(workspace: &Workspace, request: ValidateGuardrailsRequest) -> Result<GuardrailsReport> {
    let file = match request.guardrails {
        Some(value) => GuardrailsFile::read(value, GIVEN)?,
        None => {
            let run = workspace.active_run()?;
            let latest = run.latest_contract().map(|contract| contract.guardrails.clone());
            let guardrails = latest.unwrap_or_else(|| run.latest_draft().additions.guardrails);
            GuardrailsFile { guardrails, needs_bounds: matches!(run.opening.tier, Tier::Run | Tier::Loop) }
        }
    };
    Ok(planrail_guard::lint(&file.guardrails, file.needs_bounds, &workspace.root, &HostView::new(workspace.host)))
}

pub fn explain_call(workspace: &Workspace, request: ExplainCallRequest) -> Result<ExplainedCall> {
    let mut policy = judge::policy(workspace)?;
    if let Ok(config) = workspace.config() {
        policy.apply(&config.guard);
    }
    ExplainedCall::new(workspace.host, &policy, &request.call)
}
