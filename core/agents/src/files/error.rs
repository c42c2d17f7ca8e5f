//! Why an agent's files could not be changed.

use planrail_base::error::{ErrorCode, ErrorKind, Problem};

use super::layout::InstallScope;
use crate::Agent;

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("no agent was named")]
    NoAgent { seen: Vec<Agent> },
    #[error("`--local` is for one project, so it cannot go with `--scope user`")]
    LocalForUser,
    #[error("neither HOME nor USERPROFILE names your home folder")]
    NoHome,
    #[error("planrail is not installed for that agent and scope")]
    NotInstalled(InstallScope),
    #[error("{path} cannot be edited: {cause}")]
    Unusable { path: String, cause: String },
    #[error("{0} has text that planrail did not write")]
    Edited(String),
    #[error("{0} is tracked by git, so hooks in it would not be local")]
    Tracked(String),
}

impl Problem for InstallError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::NoAgent { .. } | Self::LocalForUser => ErrorCode::BadCall,
            Self::NoHome => ErrorCode::NoHome,
            Self::NotInstalled(_) => ErrorCode::NotInstalled,
            Self::Unusable { .. } => ErrorCode::UnusableFile,
            Self::Edited(_) => ErrorCode::EditedFile,
            Self::Tracked(_) => ErrorCode::TrackedFile,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::NoAgent { seen } => {
                let likely = seen.first().unwrap_or(&Agent::Claude).name();
                format!(
                    "run `planrail install --agent {likely}`; the agents are {}",
                    Agent::ALL.map(Agent::name).join(", ")
                )
            }
            Self::LocalForUser => "leave one of them out".into(),
            Self::NoHome => "set HOME, or install with `--scope workspace`".into(),
            Self::NotInstalled(InstallScope::Workspace) => {
                "run `planrail install --agent NAME`, or `planrail sync --scope user` for your user's hooks".into()
            }
            Self::NotInstalled(InstallScope::User) => "run `planrail install --agent NAME --scope user`".into(),
            Self::Unusable { .. } => "mend the file, then run the command again".into(),
            Self::Edited(_) => "move the file away, then run `planrail install` again".into(),
            Self::Tracked(_) => "run `planrail install` without `--local`, or with `--scope user`".into(),
        }
    }

    fn kind(&self) -> ErrorKind {
        match self {
            Self::NotInstalled(_) | Self::Edited(_) | Self::Tracked(_) => ErrorKind::Refused,
            _ => ErrorKind::Invalid,
        }
    }
}
