//! Finding plans on a host, reading them and judging them.

mod load;

pub use load::*;
