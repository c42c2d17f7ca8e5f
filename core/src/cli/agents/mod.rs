//! Putting a coding agent on the rails.

mod hook;
mod overview;
mod words;

pub(super) use hook::shortcut;
pub(super) use overview::{bare, status_line};

use clap::builder::PossibleValue;

use super::arguments::BadCall;
use super::{Console, Outcome};
use crate::agents::{
    self, Agent, HookEvent, InstallAction, InstallReport, InstallRequest, InstallScope, InstalledRequest,
};
use crate::error::Result;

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
        event: HookEvent,
        #[arg(long, value_name = "NAME")]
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
    #[arg(long = "agent", value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    agents: Vec<Agent>,
    /// This project, or all of yours
    #[arg(long, default_value = "workspace")]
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

impl clap::ValueEnum for Agent {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl clap::ValueEnum for HookEvent {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl clap::ValueEnum for InstallScope {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Workspace, Self::User]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(if *self == Self::User { "user" } else { "workspace" }))
    }
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    match verb {
        Verb::Install { target: Target { agents, scope, dry_run }, local } => {
            let report = agents::install(&console.workspace()?, InstallRequest { agents, scope, local, dry_run })?;
            Ok(report_changes(console, &report, "Installed"))
        }
        Verb::Sync(target) => {
            Ok(report_changes(console, &agents::sync(&console.workspace()?, target.into())?, "Synced"))
        }
        Verb::Uninstall(target) => {
            Ok(report_changes(console, &agents::uninstall(&console.workspace()?, target.into())?, "Uninstalled"))
        }
        Verb::Doctor => {
            let report = agents::doctor(&console.workspace()?)?;
            console.answer(&report, words::doctor);
            Ok(Outcome::yes_if(report.healthy))
        }
        Verb::Hook { event, agent } => Ok(hook::answer(console, event, agent)),
        Verb::Skills { name } => skills(console, name.as_deref()),
    }
}

fn report_changes(console: &Console, report: &InstallReport, done: &str) -> Outcome {
    console.answer(report, |report| words::changes(report, done));
    Outcome::yes_if(report.files.iter().all(|file| file.action != InstallAction::LeftAlone))
}

fn skills(console: &Console, name: Option<&str>) -> Result<Outcome> {
    let all = agents::skills();
    let Some(name) = name else { return Ok(console.answer(&all, words::skills)) };
    let description = "The block that is always loaded".into();
    let instructions = agents::SkillText { name: "instructions".into(), description, body: all.instructions };
    match [instructions, all.skill].into_iter().chain(all.commands).find(|text| text.name == name) {
        Some(text) => Ok(console.answer(&text, |text| text.body.clone())),
        None => {
            let (message, help) = (format!("there is no text named `{name}`"), "`planrail skills` lists them".into());
            Err(BadCall { message, help }.into())
        }
    }
}
