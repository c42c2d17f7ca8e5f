//! What differs between operating systems.

#[cfg(windows)]
mod git_shell;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::ffi::c_int;
use std::sync::atomic::{AtomicU8, Ordering};

pub use platform::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Force {
    Ask,
    Kill,
}

static RECEIVED: AtomicU8 = AtomicU8::new(0);

extern "C" fn remember(signal: c_int) {
    RECEIVED.store(signal as u8, Ordering::Relaxed);
}

/// While this lives, Ctrl-C and its kin are noted and do not end the process. A check is in a process group of
/// its own, where the terminal's signals do not reach it, so somebody has to stay and end it.
pub struct Interrupts(Vec<(c_int, libc::sighandler_t)>);

impl Interrupts {
    pub fn catch() -> Self {
        RECEIVED.store(0, Ordering::Relaxed);
        let catch = |signal| {
            let previous = handle(signal, remember as *const () as libc::sighandler_t);
            // `nohup` must keep its meaning.
            if previous == libc::SIG_IGN {
                handle(signal, previous);
            }
            (signal, previous)
        };
        Self(INTERRUPTS.into_iter().map(catch).collect())
    }

    pub fn received(&self) -> Option<u8> {
        Some(RECEIVED.load(Ordering::Relaxed)).filter(|&signal| signal != 0)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        for &(signal, previous) in &self.0 {
            handle(signal, previous);
        }
    }
}

fn handle(signal: c_int, handler: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: the handler is one that was installed before, or `remember`, which only stores to an atomic.
    unsafe { libc::signal(signal, handler) }
}
