//! What the work is: its track, its shape and its open questions.

mod overlap;
mod page;
mod question;
mod shape;
mod track;

pub use overlap::*;
pub(crate) use page::*;
pub use question::*;
pub use shape::*;
pub use track::*;
