//! The one list of what only a person may do. The verbs refuse an agent these acts, and the guard looks for them in
//! the agent's shell commands.

use crate::actor::Actor;
use crate::error::{ErrorCode, ErrorKind, Problem};
use crate::text::shell_word;

/// How an act shows in a `planrail` command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CommandSign {
    Verb(&'static str),
    /// A verb, and one of these actions after it.
    Action(&'static str, &'static [&'static str]),
    /// A verb, unless it is given `--dry-run`.
    UnlessDryRun(&'static str),
    /// `--another`, which pauses the active run to start a new one.
    AnotherRun,
}

/// Writes the enum and its lookups from one table, so that no act can be left out of any of them.
macro_rules! acts {
    ($($(#[$doc:meta])* $act:ident: $words:literal, $command:literal, [$($sign:expr),*];)*) => {
        /// What an agent cannot do for itself.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
        pub enum PersonOnly {
            $($(#[$doc])* #[error($words)] $act,)*
        }

        impl PersonOnly {
            /// The signs of every act.
            pub const SIGNS: &[CommandSign] = {
                use CommandSign::{Action, AnotherRun, UnlessDryRun, Verb};
                &[$($($sign,)*)*]
            };

            /// What the person types after `planrail`.
            fn command(self) -> &'static str {
                match self {
                    $(Self::$act => $command,)*
                }
            }
        }
    };
}

// Each row: what completes "only a person can", the person's command, and how the guard knows the act.
acts! {
    Approve: "approve", "approve", [Verb("approve")];
    Accept: "accept a change outside the guardrails", "accept", [Verb("accept")];
    RaiseLimit: "raise a limit", "limit", [Verb("limit")];
    Abort: "abandon a run", "abort", [Verb("abort")];
    Switch: "switch runs", "switch", [Verb("switch")];
    Repair: "repair a damaged run", "repair", [Verb("repair")];
    /// An agent may clear other stops, and the command does not show which kind it clears. So only the run refuses this.
    Unblock: "allow another repair cycle", "unblock", [];
    SaveRule: "save a rule", "rules save", [Action("rules", &["save", "add", "evolve", "consolidate"])];
    RetireRule: "retire a rule", "rules deprecate", [Action("rules", &["deprecate"])];
    LiftRule: "lift a rule that the guard holds to", "rules deviate", [Action("rules", &["deviate"])];
    Import: "import settings, rules and runs", "import", [UnlessDryRun("import")];
    Uninstall: "take the hooks out during a run", "uninstall", [Verb("uninstall")];
    /// A payload can carry a person's approval, and the verb cannot tell who sent it. So only the guard refuses this.
    CallHook: "call a hook by hand", "hook", [Verb("hook")];
    /// Config may have chosen it already, and there is no run yet for the guard to read calls for. So the hook asks.
    ChooseAuto: "choose auto mode", "start REQUEST --mode auto", [];
    /// Its request says who is calling.
    CallOperation: "call the library's operations from a shell", "call", [Verb("call")];
    Pause: "pause a run", "pause", [Verb("pause"), AnotherRun];
}

/// The refusal of an act to an agent.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("only a person can {act}")]
pub struct NeedsPerson {
    act: PersonOnly,
    arguments: Vec<String>,
    first: Option<&'static str>,
}

impl NeedsPerson {
    pub fn new(act: PersonOnly) -> Self {
        Self { act, arguments: Vec::new(), first: None }
    }

    /// Adds words to the command that the person is asked to run.
    pub fn with_arguments<'a>(self, words: impl IntoIterator<Item = &'a str>) -> Self {
        Self { arguments: words.into_iter().map(|word| shell_word(word).into_owned()).collect(), ..self }
    }

    /// Names a `planrail` command that the agent must run before it asks.
    pub fn after(self, command: &'static str) -> Self {
        Self { first: Some(command), ..self }
    }
}

impl Problem for NeedsPerson {
    fn code(&self) -> ErrorCode {
        ErrorCode::NeedsPerson
    }

    fn help(&self) -> String {
        let arguments: String = self.arguments.iter().map(|word| format!(" {word}")).collect();
        let first = self.first.map(|first| format!(", after you have run `planrail {first}`")).unwrap_or_default();
        format!("ask the person to run `planrail {}{arguments}` in their own terminal{first}", self.act.command())
    }

    fn kind(&self) -> ErrorKind {
        ErrorKind::Refused
    }
}

impl Actor {
    pub fn require_person(&self, act: PersonOnly) -> Result<(), NeedsPerson> {
        if self.is_person() { Ok(()) } else { Err(NeedsPerson::new(act)) }
    }
}
