//! What a tool call would do.

use planrail_base::paths::{self, STATE_FOLDER};
use schemars::JsonSchema;
use serde::Serialize;

/// The kinds of thing that a tool call can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EffectKind {
    Create,
    /// New content, mode or timestamp.
    Change,
    Delete,
    Move,
    /// Loses work, or cannot be taken back.
    Destructive,
    /// A planrail verb that is a person's to run.
    Decision,
    /// Writes that cannot be read in advance.
    Opaque,
    /// A test runner, a build or a task that planrail has read. The project's code that it runs may write more.
    Runs,
}

impl EffectKind {
    /// Whether only a look at the files after the call can tell all that it wrote.
    pub fn is_open_ended(self) -> bool {
        matches!(self, Self::Opaque | Self::Runs)
    }
}

/// How much a write counts for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Full,
    /// The write may be undone within the call, as with a temporary file. It is held only against the blocked paths.
    Faint,
    /// It happens only if an earlier command fails, and the rest goes on without what that one was to set up. A person
    /// is asked before it reaches a blocked path, or removes something outside the project.
    AfterFailure,
    /// A change of branch, a merge or a rebase brings it in. A run does not count that as drift. With no run to keep
    /// track, a person may let it through wherever it lands.
    History,
    /// The same, from a local topic branch's own commits. Even a run asks before they reach a blocked path.
    Topic,
    /// The write comes from `git stash`. A person may allow it, even on a blocked path.
    Stashed,
    /// Git puts back an earlier version. It counts in full, unless the path has drifted.
    Undo,
}

/// One thing that a tool call would do.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Effect {
    pub kind: EffectKind,
    /// For a write, the path: from the root, or absolute outside it, with `/` after a folder, and `*` or `**` for a part
    /// that is only chosen when the call runs. Otherwise the action or the cause, in words.
    pub subject: String,
    /// Where a move ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    #[serde(skip)]
    pub(super) weight: Weight,
}

/// What a write does to the content that a file has now, the mildest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// It stays in the project, under another name.
    Moved,
    Overwritten,
    /// The file is removed, moved out of the project, or put back to an earlier version.
    Discarded,
}

impl Effect {
    /// Whether the call itself writes it. Git moves only what it holds, when it follows history or stashes.
    pub fn is_own_write(&self) -> bool {
        self.kind <= EffectKind::Move && matches!(self.weight, Weight::Full | Weight::Undo)
    }

    /// The paths whose present content it may destroy.
    pub fn losses(&self) -> impl Iterator<Item = (&str, Loss)> {
        let leaves_project = |to: &String| paths::is_absolute(to) || paths::below(STATE_FOLDER, to).is_some();
        let loss = match self.kind {
            EffectKind::Move if !self.to.as_ref().is_some_and(leaves_project) => Loss::Moved,
            EffectKind::Create | EffectKind::Change if self.weight != Weight::Undo => Loss::Overwritten,
            _ => Loss::Discarded,
        };
        let replaced = self.to.as_deref().map(|to| (to, Loss::Discarded));
        let may_lose = self.is_own_write() || self.weight == Weight::AfterFailure;
        [(self.subject.as_str(), loss)].into_iter().chain(replaced).filter(move |_| may_lose)
    }

    /// Whether it takes something away from a place outside the project.
    pub(super) fn removes_outside(&self) -> bool {
        matches!(self.kind, EffectKind::Delete | EffectKind::Move) && paths::is_absolute(&self.subject)
    }

    /// The paths that it writes.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let is_write = self.kind <= EffectKind::Move;
        is_write.then_some(self.subject.as_str()).into_iter().chain(self.to.as_deref())
    }
}

impl std::fmt::Display for Effect {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let label = match self.kind {
            EffectKind::Create => "create",
            EffectKind::Change => "change",
            EffectKind::Delete => "delete",
            EffectKind::Move => "move",
            EffectKind::Destructive => "destructive:",
            EffectKind::Decision => "decision: planrail",
            EffectKind::Opaque => "opaque:",
            EffectKind::Runs => "runs",
        };
        write!(formatter, "{label} {}", self.subject)?;
        self.to.iter().try_for_each(|to| write!(formatter, " to {to}"))
    }
}

/// All that was read from a tool call.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CallEffects {
    pub effects: Vec<Effect>,
    /// The words of each simple command, both with and without its wrappers. `*` stands for a part that is not known.
    pub commands: Vec<Vec<String>>,
}
