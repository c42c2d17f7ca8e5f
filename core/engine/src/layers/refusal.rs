//! Why a run says no over its layers.

use planrail_base::error::{Error, ErrorCode};

use super::state::Layer;
use crate::run::Refusal;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LayerRefusal {
    #[error("{}", .gaps.join("; "))]
    LayerNotReady { layer: Layer, gaps: Vec<String> },
    #[error("no run has a model to execute")]
    NoModel,
}

impl From<LayerRefusal> for Refusal {
    fn from(refusal: LayerRefusal) -> Self {
        Self::Layer(refusal)
    }
}

impl From<LayerRefusal> for Error {
    fn from(refusal: LayerRefusal) -> Self {
        Refusal::from(refusal).into()
    }
}

impl LayerRefusal {
    pub(crate) fn code(&self) -> ErrorCode {
        match self {
            Self::LayerNotReady { .. } => ErrorCode::LayerNotReady,
            Self::NoModel => ErrorCode::NoModel,
        }
    }

    pub(crate) fn help(&self) -> String {
        match self {
            Self::LayerNotReady { layer, .. } => format!("record it with `planrail {layer} --file FILE`"),
            Self::NoModel => "build one first: `planrail start model REQUEST`".into(),
        }
    }
}
