//! planrail on a real machine: its host, its check runner and its command.

mod check;
mod command;
mod host;
#[cfg(feature = "python")]
mod python;
mod system;
mod terminal;
mod watchdog;

pub use check::run_check;
pub use command::run_command;
pub use host::NativeHost;
