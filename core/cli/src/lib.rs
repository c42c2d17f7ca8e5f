//! The command line, the same from every package.

#![forbid(unsafe_code)]

mod agents;
mod arguments;
mod audit;
mod call;
mod choice;
mod completions;
mod console;
mod delegation;
mod guard;
mod help;
mod help_groups;
mod html;
mod input;
mod layers;
mod plans;
mod project;
mod runs;
mod shaping;
mod storage;

pub use call::Operations;
pub use console::Terminal;
pub use help::reference;

use planrail_base::host::{FinishedCheck, Host, PendingCheck};

use console::Console;

/// How a command ended, or what it waits for.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Exit(u8),
    /// Run the check, then call [`run`] again with the same arguments and the result.
    Check(PendingCheck),
}

impl Outcome {
    /// Yes, allow or warn.
    pub const YES: Self = Self::Exit(0);
    /// Unsound, blocked or refused.
    pub const NO: Self = Self::Exit(1);
    /// A bad call or unreadable input.
    pub const BAD_CALL: Self = Self::Exit(2);

    fn yes_if(condition: bool) -> Self {
        if condition { Self::YES } else { Self::NO }
    }
}

/// `arguments` leaves out the program's own name. `operations` is what `planrail call` runs.
pub fn run(
    host: &dyn Host,
    terminal: &dyn Terminal,
    operations: Operations,
    arguments: &[String],
    finished: Option<FinishedCheck>,
) -> Outcome {
    let mut console = Console::new(host, terminal, operations, arguments, finished);
    if let Some(outcome) = agents::shortcut(arguments, &console) {
        return outcome;
    }
    arguments::dispatch(arguments, &mut console).unwrap_or_else(|error| console.fail(&error))
}
