//! Auto mode passes a run's gates, so an agent that asks for it needs the person's yes.

use planrail_agents::HookReply;
use planrail_base::actor::Channel;
use planrail_base::config::Mode;
use planrail_base::error::Result;
use planrail_base::tool_call::ToolCall;
use planrail_engine::guarding::read_call;
use planrail_engine::workspace::local;
use planrail_guard::{Ask, Judgement, Ruling};

use crate::Hook;
use crate::commands::{option_values, planrail_arguments};
use crate::tickets;

/// The slash command, as each agent has the person type it.
const COMMANDS: [&str; 4] = ["/planrail-auto", "/planrail:auto", "$planrail-auto", "/skill:planrail-auto"];
/// Some agents hand the hook the command's text in place of its name. These are its start, and a part of the rest.
const COMMAND_TEXT: (&str, &str) = ("Request:", "start a run that passes its own plan and review gates");

const QUESTION: &str = "the agent asks for auto mode, in which it passes the plan and the result without you";

fn chooses_auto_mode(prompt: &str) -> bool {
    let (start, part) = COMMAND_TEXT;
    prompt.split_whitespace().next().is_some_and(|word| COMMANDS.contains(&word))
        || (prompt.trim_start().starts_with(start) && prompt.contains(part))
}

fn starts_in_auto_mode(words: &[String]) -> bool {
    planrail_arguments(words).is_some_and(|arguments| {
        arguments.iter().any(|word| word == "start" || word == "from-model")
            && option_values(arguments, "--mode").any(|mode| mode.trim() == "auto")
    })
}

impl Hook<'_> {
    /// The choice lasts until the person's next prompt.
    pub(super) fn note_choice_of_mode(&self, prompt: &str) -> Result<()> {
        let name = self.auto_mode_note();
        if chooses_auto_mode(prompt) {
            local::write(self.workspace, &name, "")
        } else {
            local::take(self.workspace, &name).map(drop)
        }
    }

    fn auto_mode_note(&self) -> String {
        format!("auto-mode/{}", self.chat_name())
    }

    /// The question or block for a call that starts a run in auto mode, unless the person has chosen that.
    pub(super) fn ask_about_auto_mode(&self, call: &ToolCall, judgement: &Judgement) -> Result<Option<HookReply>> {
        let is_refused = judgement.verdict.verdict == Ruling::Block && !judgement.verdict.approvable;
        if is_refused || !self.mentions(call, &["planrail", "--mode", "auto"]) {
            return Ok(None);
        }
        let mut starts = read_call(self.workspace, call).commands;
        starts.retain(|words| starts_in_auto_mode(words));
        if starts.is_empty() || self.workspace.usable_config()?.config.mode == Mode::Auto {
            return Ok(None);
        }
        if local::read(self.workspace, &self.auto_mode_note()).is_some() {
            tickets::open(self.workspace, &self.ticket_for(call, Channel::Prompt), &starts)?;
            return Ok(None);
        }
        let mut judgement = judgement.clone();
        // The yes covers no other command of the call, unless the guard asks about that too.
        if !judgement.asks.iter().any(|ask| matches!(ask, Ask::Verb(_))) {
            judgement.commands = starts;
        }
        if judgement.asks.is_empty() {
            judgement.verdict.reason = QUESTION.into();
            judgement.verdict.repair = vec!["leave out `--mode auto`, unless the person wants it".into()];
        }
        judgement.verdict.evidence.push(QUESTION.into());
        judgement.asks.push(Ask::Verb("start --mode auto".into()));
        self.seek_permission(call, &judgement).map(Some)
    }
}
