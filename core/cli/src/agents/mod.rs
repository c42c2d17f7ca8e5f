//! Putting a coding agent on the rails.

mod hook;
mod overview;
mod render;

pub(crate) use hook::shortcut;
pub(crate) use overview::{bare, status_line};

use planrail_agents::files::InstallScope;
use planrail_agents::{Agent, HookEvent};
use planrail_base::error::Result;
use planrail_install::{InstallAction, InstallReport, InstallRequest, InstalledRequest};

use crate::Outcome;
use crate::arguments::BadCall;
use crate::choice::choice;
use crate::console::Console;

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Put a coding agent on the rails: hooks, instructions, skills and slash commands
    Install {
        #[command(flatten)]
        target: Target,
        /// Try it with nothing to commit
        #[arg(long)]
        local: bool,
    },
    /// Bring the installed files up to date with this version
    Sync(Target),
    /// Check the installation, the workspace and the agent's context budgets
    Doctor,
    /// Take out what `install` added
    Uninstall(Target),
    /// Answer an agent's hook: its payload on standard input, the answer in its protocol
    Hook {
        #[arg(value_parser = choice::<HookEvent>())]
        event: HookEvent,
        #[arg(long, value_name = "NAME", value_parser = choice::<Agent>())]
        agent: Agent,
    },
    /// Print a text that agents are given
    Skills {
        /// `instructions`, `planrail` or a slash command. Left out, lists them
        name: Option<String>,
    },
}

#[derive(clap::Args)]
pub(super) struct Target {
    /// The agent; repeat it, or use commas, for several
    #[arg(long = "agent", value_name = "NAME", value_delimiter = ',', ignore_case = true, value_parser = choice::<Agent>())]
    agents: Vec<Agent>,
    /// This project, or all of yours
    #[arg(long, default_value = "workspace", value_parser = choice::<InstallScope>())]
    scope: InstallScope,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl From<Target> for InstalledRequest {
    fn from(Target { agents, scope, dry_run }: Target) -> Self {
        Self { agents, scope, dry_run }
    }
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    match verb {
        Verb::Install { target: Target { agents, scope, dry_run }, local } => {
            let report =
                planrail_install::install(&console.workspace()?, InstallRequest { agents, scope, local, dry_run })?;
            Ok(report_changes(console, &report, "Installed"))
        }
        Verb::Sync(target) => {
            Ok(report_changes(console, &planrail_install::sync(&console.workspace()?, target.into())?, "Synced"))
        }
        Verb::Uninstall(target) => Ok(report_changes(
            console,
            &planrail_install::uninstall(&console.workspace()?, target.into())?,
            "Uninstalled",
        )),
        Verb::Doctor => {
            let report = planrail_install::doctor(&console.workspace()?)?;
            console.answer(&report, render::doctor);
            Ok(Outcome::yes_if(report.healthy))
        }
        Verb::Hook { event, agent } => Ok(hook::answer(console, event, agent)),
        Verb::Skills { name } => skills(console, name.as_deref()),
    }
}

fn report_changes(console: &Console, report: &InstallReport, done: &str) -> Outcome {
    console.answer(report, |report| render::changes(report, done));
    Outcome::yes_if(report.files.iter().all(|file| file.action != InstallAction::LeftAlone))
}

fn skills(console: &Console, name: Option<&str>) -> Result<Outcome> {
    let all = planrail_install::skills();
    let Some(name) = name else { return Ok(console.answer(&all, render::skills)) };
    let description = "The block that is always loaded".into();
    let instructions = planrail_install::SkillText { name: "instructions".into(), description, body: all.instructions };
    match [instructions, all.skill].into_iter().chain(all.commands).find(|text| text.name == name) {
        Some(text) => Ok(console.answer(&text, |text| text.body.clone())),
        None => {
            let (message, help) = (format!("there is no text named `{name}`"), "`planrail skills` lists them".into());
            Err(BadCall { message, help }.into())
        }
    }
}
