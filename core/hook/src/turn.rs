//! What a chat does in one turn: whether it works on the run, and whether it commits finished work.

use planrail_base::error::Result;
use planrail_base::paths;
use planrail_base::tool_call::ToolCall;
use planrail_engine::guarding;
use planrail_engine::run::{self, Action, Stage};
use planrail_guard::{CallEffects, Effect, Judgement};

use crate::Hook;
use crate::commands::planrail_arguments;

/// A chat that runs one of these has taken the run up. One that only asks how it stands has not.
const WORKING_VERBS: [&str; 9] =
    ["plan", "amend", "approve", "run", "validate", "task", "evidence", "delegate", "unblock"];

fn is_building(judgement: &Judgement) -> bool {
    let writes = judgement.effects.iter().filter(|effect| effect.is_own_write());
    let mut arguments = judgement.commands.iter().filter_map(|words| planrail_arguments(words)).flatten();
    writes.flat_map(Effect::paths).any(|path| !paths::is_absolute(path))
        || arguments.any(|word| WORKING_VERBS.contains(&word.as_str()))
}

fn commits(words: &[String]) -> bool {
    words.first().is_some_and(|program| program == "git") && words.iter().any(|word| word == "commit")
}

impl Hook<'_> {
    /// A project that does not use planrail gets no note, unless the call may start its first run.
    pub(super) fn note_call(&self, call: &ToolCall, judgement: &Judgement) {
        let is_in_use = self.workspace.host.exists(&self.workspace.state_path("")).unwrap_or(false);
        if is_in_use || self.mentions(call, &["planrail", "start"]) {
            self.note_chat(is_building(judgement));
        }
    }

    pub(super) fn note_building(&self) {
        self.note_chat(true);
    }

    fn note_chat(&self, is_building: bool) {
        // The note only decides what is said later, so a failure to write it stops no call.
        let _ = guarding::note_chat(self.workspace, &self.chat_name(), is_building);
    }

    /// A commit of proven work looks like the end of it, and the run would be left open.
    pub(super) fn last_gate_after_commit(&self, reading: &CallEffects) -> Result<Option<String>> {
        if !reading.commands.iter().any(|words| commits(words)) {
            return Ok(None);
        }
        let (Some(current), Some(observed), next) = run::outlook(self.workspace)? else { return Ok(None) };
        let is_due = current.is_active()
            && self.workspace.task.is_none()
            && observed.status().stage() == Stage::Review
            && matches!(next.action, Action::Approve | Action::Review | Action::Done);
        Ok(is_due.then(|| {
            format!(
                "planrail: the work of run {} is proven, and the run is still open. Finish it now.\n{}",
                current.id,
                next.line()
            )
        }))
    }
}
