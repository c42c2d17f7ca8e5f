//! Rules, backlog, sprints, debt and imports.

mod backlog;
mod import;
mod rules;
mod scope;
mod sprint;

use planrail_base::error::Result;

use crate::Outcome;
use crate::console::Console;

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// List the project's learned rules, or change them
    Rules(rules::Arguments),
    /// List the lessons that briefs carry, or add some
    Memory(rules::MemoryArguments),
    /// List what runs left for later, or change an item
    Backlog(backlog::Arguments),
    /// Remove the oldest finished runs, keeping their open backlog
    Prune {
        /// Only say what would go
        #[arg(long)]
        dry_run: bool,
    },
    /// Set up work that takes several sprints, or see where it stands
    Scope(scope::Arguments),
    /// Start a scope's next sprint, and keep its file
    Sprint(sprint::Arguments),
    /// List a scope's technical debt, or change it
    Debt(scope::DebtArguments),
    /// Bring over the state of kkt, kaizen, zetetic goals, amaleh and kyro
    Import {
        /// Only say what would come over
        #[arg(long)]
        dry_run: bool,
    },
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    match verb {
        Verb::Rules(arguments) => rules::run(arguments, console),
        Verb::Memory(arguments) => rules::memory(arguments, console),
        Verb::Backlog(arguments) => backlog::run(arguments, console),
        Verb::Prune { dry_run } => backlog::prune(dry_run, console),
        Verb::Scope(arguments) => scope::run(arguments, console),
        Verb::Sprint(arguments) => sprint::run(arguments, console),
        Verb::Debt(arguments) => scope::debt(arguments, console),
        Verb::Import { dry_run } => import::run(dry_run, console),
    }
}

fn warn(console: &Console, problems: &[String]) {
    for problem in problems.iter().filter(|_| !console.json) {
        console.chatter(&format!("warning: {problem}"));
    }
}
