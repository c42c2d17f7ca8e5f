//! Why a choice could not be computed.

use planrail_base::error::{ErrorCode, ErrorKind, Problem};
use planrail_base::text;

#[derive(Debug, thiserror::Error)]
pub enum ChoiceError {
    #[error("{message}")]
    Malformed { message: String, help: String },
    #[error("there are more {what} than the limit of {limit}")]
    TooMany { what: &'static str, limit: usize },
    #[error("no candidate is feasible: {cause}")]
    NoneFeasible { cause: String, closest: String, violated: String },
    #[error("the judgements of {matrix} contradict each other: their consistency ratio is {ratio:.2}, above 0.10")]
    Inconsistent { matrix: String, ratio: f64, given: String, implied: String },
    #[error("the decision tree loops: {cycle}")]
    Cyclic { cycle: String },
}

impl ChoiceError {
    pub(super) fn malformed(message: String, help: impl Into<String>) -> Self {
        Self::Malformed { message, help: help.into() }
    }

    /// `user` names `name`, which is not one of the `known` things of its `kind`.
    pub(super) fn unknown(user: &str, kind: &str, name: &str, known: &[&str]) -> Self {
        let help = match text::nearest(name, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None if known.is_empty() => format!("define that {kind}"),
            None => format!("define it, or use one of {}", crate::quoted(known)),
        };
        Self::malformed(format!("{user} names the {kind} `{name}`, which is not defined"), help)
    }
}

impl Problem for ChoiceError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Malformed { .. } => ErrorCode::InvalidComparison,
            Self::TooMany { .. } => ErrorCode::LimitExceeded,
            Self::NoneFeasible { .. } => ErrorCode::NoFeasibleCandidate,
            Self::Inconsistent { .. } => ErrorCode::InconsistentJudgements,
            Self::Cyclic { .. } => ErrorCode::CyclicTree,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::Malformed { help, .. } => help.clone(),
            Self::TooMany { what, .. } => format!("keep the {what} that could change the result"),
            Self::NoneFeasible { closest, violated, .. } => format!(
                "add a candidate that meets every hard constraint, or ask the person to relax {violated}, \
                 which is all that stops `{closest}`"
            ),
            Self::Inconsistent { given, implied, .. } => {
                format!("ask again about {given}: the other judgements imply {implied}")
            }
            Self::Cyclic { .. } => "point one of those branches at a candidate or a later question".into(),
        }
    }

    fn kind(&self) -> ErrorKind {
        match self {
            Self::NoneFeasible { .. } | Self::Inconsistent { .. } => ErrorKind::Refused,
            _ => ErrorKind::Invalid,
        }
    }
}
