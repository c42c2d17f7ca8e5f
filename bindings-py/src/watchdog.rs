//! A process that ends a check if this one is killed.

use std::io::Write;
use std::process::{Child, Stdio};

use planrail_core::host::WATCHDOG;

use crate::system;

/// Dropping it ends all that is left of the check. Windows has none, and a check runs without one that cannot start.
pub struct Watchdog(Option<Child>);

impl Watchdog {
    pub fn start() -> Self {
        let spawn = || {
            let mut shell = system::shell();
            shell.args(["-c", WATCHDOG]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            // Whoever kills this process's whole group must miss it.
            system::lead_a_group(&mut shell);
            shell.spawn().ok()
        };
        Self(cfg!(unix).then(spawn).flatten())
    }

    pub fn watch(&mut self, check: &Child) {
        self.send(&format!("{}\n", check.id()));
    }

    /// The check has ended by itself.
    pub fn dismiss(mut self) {
        self.send("\n");
    }

    fn send(&mut self, line: &str) {
        if let Some(input) = self.0.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            let _ = input.write_all(line.as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.as_mut().map(Child::wait);
    }
}
