//! Why a layer was not recorded.

use planrail_base::error::{ErrorCode, ErrorKind, Problem, Result};

use super::state::Layer;

#[derive(Debug, thiserror::Error)]
pub enum LayerError {
    #[error("the {layer} {fault}")]
    Incomplete { layer: Layer, fault: String, help: String },
    #[error("the {layer} cannot begin: {cause}")]
    Early { layer: Layer, earlier: Layer, cause: String },
    #[error("the {0} is settled, and nothing new is offered against it")]
    NoNewEvidence(Layer),
    #[error("the comparison is unchanged, so choosing `{0}` now is only a preference")]
    Preference(String),
    #[error("the fact \"{fact}\" cites {file}, {fault}")]
    FalseCitation { fact: String, file: String, fault: String },
    #[error("the selected candidate `{id}` is infeasible: {reason}")]
    InfeasibleChoice { id: String, reason: String, feasible: String },
}

impl Problem for LayerError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Incomplete { .. } => ErrorCode::IncompleteLayer,
            Self::Early { .. } => ErrorCode::LayerNotReady,
            Self::NoNewEvidence(_) | Self::Preference(_) => ErrorCode::NoNewEvidence,
            Self::FalseCitation { .. } => ErrorCode::FalseCitation,
            Self::InfeasibleChoice { .. } => ErrorCode::InfeasibleChoice,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::Incomplete { layer, help, .. } => format!("{help}, then run `planrail {layer}` again"),
            Self::Early { earlier, .. } => format!("complete it with `planrail {earlier}`"),
            Self::NoNewEvidence(layer) => {
                format!("if facts, constraints or feasibility changed, say how: `planrail {layer} --evidence TEXT`")
            }
            Self::Preference(_) => {
                "put what was learnt, or what the person ruled, into the comparison as a constraint or a rating, \
                 then run `planrail model --evidence TEXT`"
                    .into()
            }
            Self::FalseCitation { .. } => {
                "mend the citation, or move the claim to `assumptions`, then run `planrail discovery` again".into()
            }
            Self::InfeasibleChoice { feasible, .. } => format!("select {feasible}, then run `planrail model` again"),
        }
    }

    fn kind(&self) -> ErrorKind {
        ErrorKind::Refused
    }
}

impl Layer {
    pub(super) fn need(self, holds: bool, fault: &str, help: &str) -> Result<()> {
        if holds {
            return Ok(());
        }
        Err(LayerError::Incomplete { layer: self, fault: fault.into(), help: help.into() }.into())
    }
}
