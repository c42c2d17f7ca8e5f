//! Why a task cannot be delegated, delivered or reopened.

use planrail_base::error::{Error, ErrorCode};
use planrail_base::ids::StepId;
use planrail_base::text::shell_word;

use crate::run::Refusal;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum DelegationRefusal {
    #[error("no task can be delegated now: {0}")]
    NothingReady(String),
    #[error("task {task} is held by {worker}")]
    Claimed { task: StepId, worker: String },
    #[error("task {0} is not delegated to anyone")]
    NotClaimed(StepId),
    #[error("task {task} could write {path}, which task {owner} owns while it runs")]
    Owned { task: StepId, owner: StepId, path: String },
    #[error("task {0} is made of sub-tasks")]
    HasParts(StepId),
    #[error("task {0} changes code, and has no probe")]
    NoProbe(StepId),
    #[error("task {0} reproduces a vendor's code, and has no reference")]
    NoVendorReference(StepId),
    #[error("the {kind} `{name}` of task {task} cannot be read; tried {}", .tried.join(", "))]
    UnreadableGuidance { task: StepId, kind: &'static str, name: String, tried: Vec<String> },
    #[error("this worktree holds only a worker's part of the run")]
    OtherWorktree,
    #[error("task {0} has not been attempted")]
    NotAttempted(StepId),
    #[error("task {task} passed its checks with this defect, so it needs a new one")]
    NeedsNewProbe { task: StepId, may_be_excused: bool },
    #[error("task {0} was reopened, and nothing has changed since")]
    Unchanged(StepId),
}

impl From<DelegationRefusal> for Refusal {
    fn from(refusal: DelegationRefusal) -> Self {
        Self::Delegation(refusal)
    }
}

impl From<DelegationRefusal> for Error {
    fn from(refusal: DelegationRefusal) -> Self {
        Refusal::from(refusal).into()
    }
}

impl DelegationRefusal {
    pub(crate) fn code(&self) -> ErrorCode {
        match self {
            Self::NothingReady(_) => ErrorCode::NothingReady,
            Self::Claimed { .. } => ErrorCode::TaskClaimed,
            Self::NotClaimed(_) => ErrorCode::TaskNotClaimed,
            Self::Owned { .. } => ErrorCode::PathOwned,
            Self::HasParts(_) => ErrorCode::TaskHasParts,
            Self::NoProbe(_) | Self::NeedsNewProbe { .. } => ErrorCode::NeedsProbe,
            Self::NoVendorReference(_) => ErrorCode::NeedsReference,
            Self::UnreadableGuidance { .. } => ErrorCode::UnreadableGuidance,
            Self::OtherWorktree => ErrorCode::OtherWorktree,
            Self::NotAttempted(_) => ErrorCode::NotAttempted,
            Self::Unchanged(_) => ErrorCode::TaskUnchanged,
        }
    }

    pub(crate) fn help(&self) -> String {
        match self {
            Self::NothingReady(_) | Self::HasParts(_) | Self::NotAttempted(_) => {
                "`planrail graph` shows what is ready, and who holds what".into()
            }
            Self::NotClaimed(task) => {
                format!(
                    "`planrail delegate {}` hands it out, and `planrail graph` shows who holds what",
                    shell_word(task)
                )
            }
            Self::Claimed { task, .. } | Self::Owned { owner: task, .. } => {
                format!("wait for it, or if its worker is gone, run `planrail delegate {} --release`", shell_word(task))
            }
            Self::NoProbe(task) => format!(
                "give it a check with the role `probe` and run `planrail amend`, or say why no command can tell: \
                 `planrail delegate {} --no-probe REASON`",
                shell_word(task)
            ),
            Self::NoVendorReference(_) => {
                "save the vendor's page as a file, name it in the task's `references`, then run `planrail amend`".into()
            }
            Self::UnreadableGuidance { .. } => {
                "put it at one of those paths, or mend its name and run `planrail amend`".into()
            }
            Self::OtherWorktree => "merge the work into the run's own worktree, and finish the run there".into(),
            Self::NeedsNewProbe { task, may_be_excused } => {
                let excuse = if *may_be_excused { ", or give `--no-probe REASON`, which is accepted once" } else { "" };
                format!("run `planrail invalidate {} REASON --probe COMMAND`{excuse}", shell_word(task))
            }
            Self::Unchanged(task) => {
                format!("change the work, or say what settles it: `planrail evidence --step {} TEXT`", shell_word(task))
            }
        }
    }
}
