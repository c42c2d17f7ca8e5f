//! What a check's result is worth. [`judge`] reads one run of it. [`Trials`] runs it again in a scratch copy: with the
//! approved tests, to see whether it passed by changing them, and with the approved code, to see whether it tests the
//! work. The last gate and `audit` share both.

#![forbid(unsafe_code)]

mod command;
mod comparison;
mod harness;
mod judge;
mod scratch;
mod summary;
mod trials;

pub use command::{starts_test_runner, unmasked};
pub use comparison::{Comparison, WithApprovedCode, WithApprovedTests};
pub use harness::{ChangedFile, Earlier, is_test_file};
pub use judge::{CheckOutcome, Judged, RunBy, expects_failure, judge};
pub use summary::{TestCounts, TestRunner};
pub use trials::{Subject, Trial, TrialKind, Trials};

#[cfg(test)]
mod tests;
