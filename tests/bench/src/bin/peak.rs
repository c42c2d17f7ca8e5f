//! Runs a command, and prints its peak memory in bytes. A child of Python's would report Python's own peak.

use std::process::{Command, Stdio};

fn main() -> std::io::Result<()> {
    let mut words = std::env::args_os().skip(1);
    Command::new(words.next().unwrap_or_default()).args(words).stdout(Stdio::null()).status()?;
    // SAFETY: the struct holds only numbers, and the call only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    println!("{}", usage.ru_maxrss * if cfg!(target_os = "macos") { 1 } else { 1024 });
    Ok(())
}
