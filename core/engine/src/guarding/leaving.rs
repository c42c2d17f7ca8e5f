//! An agent that leaves the run's branch leaves its guard behind, so its first write there is put to the person.

use planrail_base::error::Result;
use planrail_base::paths;
use planrail_base::tool_call::ToolCall;
use planrail_guard::{Ask, Checkpoint, Effect, Judgement, Ruling, Verdict};

use super::calls::read_call;
use crate::run::PolicyView;
use crate::workspace::{Current, Pause, Workspace, local};

/// The words of the agent's last call, if that may have changed the branch.
const SWITCH_NOTE: &str = "switching";
/// The key of the call that the person was asked about.
const QUESTION_NOTE: &str = "asked-off-branch";

/// For each call that is admitted while the run is active.
pub(super) fn note_switch(workspace: &Workspace, judgement: &Judgement) -> Result<()> {
    let switches = |words: &&Vec<String>| {
        words.first().is_some_and(|program| matches!(paths::file_name(program), "git" | "gh"))
            && words.iter().any(|word| word == "switch" || word == "checkout")
    };
    let words: Vec<&str> = judgement.commands.iter().filter(switches).flatten().map(String::as_str).collect();
    if words.is_empty() {
        local::take(workspace, SWITCH_NOTE).map(drop)
    } else {
        local::write(workspace, SWITCH_NOTE, &words.join("\n"))
    }
}

pub(super) fn ask_before_writing(
    workspace: &Workspace,
    current: &Current<PolicyView>,
    call: &ToolCall,
    key: &str,
    judgement: &mut Judgement,
) -> Result<()> {
    let Some(Pause::OtherBranch(home)) = &current.pause else { return Ok(()) };
    let Some(switch) = local::read(workspace, SWITCH_NOTE) else { return Ok(()) };
    let branch = workspace.branch()?;
    let leads_here = |word: &str| {
        matches!(word, "-" | "*" | "gh") || branch.as_ref().is_none_or(|branch| word.ends_with(branch.as_str()))
    };
    if judgement.verdict.verdict == Ruling::Block || !switch.lines().any(leads_here) {
        return Ok(());
    }
    let effects = read_call(workspace, call).effects;
    let mut written = effects.iter().filter(|effect| effect.is_own_write()).flat_map(Effect::paths);
    let Some(path) = written.find(|path| !paths::is_absolute(path)) else { return Ok(()) };
    let reason = format!(
        "the agent has left branch {home}, where run {} is, and would write `{path}` with no plan to hold it. If this \
         is other work, `planrail pause` sets the run aside",
        current.id
    );
    let repair = vec![format!("go back to branch {home}, or ask the person to allow this or to run `planrail pause`")];
    judgement.asks.push(Ask::Action(reason.clone()));
    judgement.verdict =
        Verdict { repair, approvable: true, ..Verdict::new(Ruling::Block, Checkpoint::PreTool, reason) };
    local::write(workspace, QUESTION_NOTE, key)
}

/// If the call that the person was asked about has run, they said yes, and are not asked again.
pub fn note_call_ran(workspace: &Workspace, key: &str) -> Result<()> {
    if local::read(workspace, QUESTION_NOTE).is_some_and(|asked| asked == key) {
        local::take(workspace, SWITCH_NOTE)?;
        local::take(workspace, QUESTION_NOTE)?;
    }
    Ok(())
}
