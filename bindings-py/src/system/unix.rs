use std::ffi::{CStr, c_int};
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::Force;

pub const INTERRUPTS: [c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

pub fn shell() -> Command {
    Command::new("/bin/sh")
}

/// When the content, and the content or metadata, last changed. Microseconds, rounded down.
pub fn times(metadata: &Metadata) -> (i64, i64) {
    let microseconds =
        |seconds: i64, nanoseconds: i64| seconds.saturating_mul(1_000_000).saturating_add(nanoseconds / 1000);
    (microseconds(metadata.mtime(), metadata.mtime_nsec()), microseconds(metadata.ctime(), metadata.ctime_nsec()))
}

/// A file system that has no such numbers gives 0.
pub fn inode(metadata: &Metadata) -> Option<String> {
    (metadata.ino() != 0).then(|| metadata.ino().to_string())
}

pub fn mode(metadata: &Metadata) -> u32 {
    metadata.mode() & 0o7777
}

pub fn set_mode(path: &str, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}

pub fn sync(path: &str) -> io::Result<()> {
    match File::open(path)?.sync_all() {
        // Some network and container file systems have nothing to flush.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        result => result,
    }
}

pub fn host_name() -> String {
    let mut name = [0u8; 256];
    // SAFETY: it writes no more than the length that it is given.
    unsafe { libc::gethostname(name.as_mut_ptr().cast(), name.len() - 1) };
    CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned()
}

fn send(target: libc::pid_t, signal: c_int) -> io::Result<()> {
    // SAFETY: it takes two numbers and touches no memory.
    if unsafe { libc::kill(target, signal) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

pub fn is_running(pid: u32) -> bool {
    let Ok(pid @ 1..) = libc::pid_t::try_from(pid) else { return false };
    let exists = send(pid, 0).map_or_else(|error| error.kind() == ErrorKind::PermissionDenied, |()| true);
    // In a container with no init, a dead process is never collected.
    let is_zombie = |stat: String| stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with('Z'));
    exists && !fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(is_zombie)
}

pub fn lead_a_group(command: &mut Command) {
    command.process_group(0);
}

/// Its process group has the same id. Unlike a group, a session also holds what the command puts into other groups.
pub fn lead_a_session(command: &mut Command) {
    // SAFETY: `setsid` touches no memory, and may be called between `fork` and `exec`.
    unsafe { command.pre_exec(|| if libc::setsid() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }) };
}

pub fn has_outlived(parent: u32) -> bool {
    std::os::unix::process::parent_id() != parent && !is_running(parent)
}

pub fn end_group(leader: u32, force: Force) {
    if let Ok(group @ 2..) = libc::pid_t::try_from(leader) {
        let _ = send(-group, if force == Force::Ask { libc::SIGTERM } else { libc::SIGKILL });
    }
}
