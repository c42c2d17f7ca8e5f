//! Why an audit cannot be made.

use planrail_base::error::{ErrorCode, Problem};
use planrail_base::paths::{HostPath, RepoPath};

#[derive(Debug, thiserror::Error)]
pub(crate) enum AuditError {
    #[error("{0} is not in a git repository that has a commit")]
    NoRepository(HostPath),
    #[error("no base was given, and there is no default branch to compare with")]
    NoBase,
    #[error("the base `{0}` names no branch or commit in this repository")]
    UnknownBase(String),
    #[error("the base `{0}` shares no history with this branch")]
    Unrelated(String),
    #[error("this clone is shallow, and does not reach back to where the branch left {0}")]
    Shallow(String),
    #[error("the record {path} is damaged: {cause}")]
    DamagedRecord { path: RepoPath, cause: String },
    #[error("the record {path} has format {format}, which a newer planrail wrote")]
    NewerRecord { path: RepoPath, format: u64 },
    #[error("a required command is empty")]
    EmptyCommand,
    #[error("the time limit is 0 seconds")]
    NoTime,
}

impl Problem for AuditError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::NoRepository(_) => ErrorCode::GitFailed,
            Self::NoBase | Self::UnknownBase(_) | Self::Unrelated(_) => ErrorCode::UnknownBase,
            Self::Shallow(_) => ErrorCode::ShallowClone,
            Self::DamagedRecord { .. } => ErrorCode::DamagedRecord,
            Self::NewerRecord { .. } => ErrorCode::NewerFormat,
            Self::EmptyCommand | Self::NoTime => ErrorCode::InvalidInput,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::NoRepository(_) => {
                "run it in a clone of the branch; an audit compares the tree with an earlier commit"
            }
            Self::NoBase | Self::Unrelated(_) => "name the branch that this one is to be merged into: `--base REF`",
            Self::UnknownBase(_) => {
                "check its spelling, or fetch it first: `git fetch origin BRANCH:refs/remotes/origin/BRANCH`"
            }
            Self::Shallow(_) => {
                "fetch the history: `fetch-depth: 0` for actions/checkout, `GIT_DEPTH: 0` in GitLab, \
                 or `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`"
            }
            Self::DamagedRecord { .. } => {
                "restore it from the commit that added it; or delete it, or give `--plan PATH`, to audit without it"
            }
            Self::NewerRecord { .. } => "upgrade planrail",
            Self::EmptyCommand => "give the command that must pass, or leave `--require` out",
            Self::NoTime => "give a limit of 1 or more",
        }
        .into()
    }
}
