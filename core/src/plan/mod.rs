//! One `Plan` type for every format, with its readers and rules.

mod types;

pub use types::*;
