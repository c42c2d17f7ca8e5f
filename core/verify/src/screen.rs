//! Reading a plan with the guard at hand, so that no destructive command becomes a check.

use planrail_base::error::Result;
use planrail_base::host::MemoryHost;
use planrail_base::tool_call::ToolCall;
use planrail_guard::{EffectKind, Guardrails, HostView, Policy, Situation};
use planrail_plan::{ParsedPlan, PlanFiles};
use serde_json::json;

/// `root` is the project's folder, where it is known. The reading holds no token, so nothing made from it does.
pub(super) fn read_screened(files: &PlanFiles, root: Option<&str>) -> Result<ParsedPlan> {
    let as_written = read_with_guard(files, root)?;
    let Some(clean) = files.without_tokens() else { return Ok(as_written) };
    as_written.plan().refuse_tokens_in_checks()?;
    read_with_guard(&clean, root)
}

fn read_with_guard(files: &PlanFiles, root: Option<&str>) -> Result<ParsedPlan> {
    let mut reading = planrail_plan::read(files)?;
    // The guard is shown an empty project. With the real one, its answer would change as the work went on.
    let empty = MemoryHost::new();
    let policy = Policy::new(&MemoryHost::root(), &Guardrails::default(), Situation::Approved);
    reading.screen_commands(root, &|command| {
        let call = ToolCall { tool: "Bash".into(), input: json!({ "command": command }), ..ToolCall::default() };
        let effects = planrail_guard::effects(&call, &policy, &HostView::new(&empty)).effects;
        effects.iter().any(|effect| matches!(effect.kind, EffectKind::Destructive | EffectKind::Delete))
    });
    Ok(reading)
}
