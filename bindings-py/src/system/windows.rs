use std::env;
use std::ffi::c_int;
use std::fs::{self, Metadata, OpenOptions};
use std::io;
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

use super::{Force, git_shell};

pub const INTERRUPTS: [c_int; 2] = [libc::SIGINT, libc::SIGTERM];

pub fn shell() -> Command {
    let path: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let for_user = env::var_os("LOCALAPPDATA").map(|folder| PathBuf::from(folder).join("Programs"));
    let installs: Vec<PathBuf> = env::var_os("ProgramFiles").map(PathBuf::from).into_iter().chain(for_user).collect();
    Command::new(git_shell::find(&path, &installs).unwrap_or_else(|| "sh".into()))
}

/// The standard library does not give the time of a change to metadata, so both are the content's.
pub fn times(metadata: &Metadata) -> (i64, i64) {
    let since_epoch = metadata.modified().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    let modified = i64::try_from(since_epoch.unwrap_or_default().as_micros()).unwrap_or(i64::MAX);
    (modified, modified)
}

/// A program can set both times back, so they must not be relied on.
pub fn inode(_: &Metadata) -> Option<String> {
    None
}

pub fn mode(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o444 } else { 0o666 }
}

pub fn set_mode(path: &str, mode: u32) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(mode & 0o200 == 0);
    fs::set_permissions(path, permissions)
}

/// Windows flushes only what is open for writing, which a folder or a read-only file cannot be.
pub fn sync(path: &str) -> io::Result<()> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() || metadata.permissions().readonly() {
        return Ok(());
    }
    OpenOptions::new().write(true).open(path)?.sync_all()
}

pub fn host_name() -> String {
    env::var("COMPUTERNAME").unwrap_or_default()
}

/// In doubt, a process runs: its lock is then waited for, not taken.
pub fn is_running(pid: u32) -> bool {
    let listing = Command::new("tasklist").args(["/NH", "/FO", "CSV", "/FI", &format!("PID eq {pid}")]).output();
    listing.map_or(true, |listing| String::from_utf8_lossy(&listing.stdout).contains(&format!("\"{pid}\"")))
}

pub fn lead_a_group(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn lead_a_session(command: &mut Command) {
    lead_a_group(command);
}

/// On Windows, Node's children end with it.
pub fn has_outlived(_parent: u32) -> bool {
    false
}

/// A console program cannot be asked to end.
pub fn end_group(leader: u32, _force: Force) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &leader.to_string()]).output();
}
