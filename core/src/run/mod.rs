//! The state machine of one run: [`decide`] turns a command into events, [`Run::evolve`] folds them, and
//! [`Standing`] says where the run stands and what comes next.

mod actor;
mod amendment;
mod brief;
mod certificate;
mod checkpoint;
mod command;
mod contract;
mod decide;
mod deep;
mod event;
mod evolve;
mod facts;
mod history;
mod next;
mod project;
mod proof;
mod refusal;
mod report;
mod review;
mod settings;
mod standing;
mod state;
mod stop;
pub mod words;

pub use actor::*;
pub use amendment::*;
pub use brief::quoted;
pub use certificate::*;
pub use command::*;
pub use contract::*;
pub use decide::{Decision, catch_up, decide};
pub use deep::*;
pub use event::*;
pub use facts::*;
pub use history::*;
pub use next::*;
pub use project::*;
pub use proof::*;
pub use refusal::*;
pub use report::*;
pub use review::*;
pub use settings::*;
pub use standing::*;
pub use state::*;
pub use stop::*;
