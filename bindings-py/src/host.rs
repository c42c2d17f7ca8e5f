//! The disk, git, the clock and the environment of this machine.

use std::fs::{self, File, FileType, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use planrail_core::host::{
    FileKind, FileStat, FolderEntry, GIT_SETTINGS, GIT_WITHHELD, GitOutput, Host, HostError, HostResult, ProcessId,
    WriteMode, optional,
};
use planrail_core::paths::HostPath;
use planrail_core::time::Moment;

use crate::system;

#[derive(Debug, Clone, Copy, Default)]
pub struct NativeHost;

pub(crate) fn failure(subject: &str, error: &io::Error) -> HostError {
    let name = match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => "ENOENT",
        ErrorKind::AlreadyExists => "EEXIST",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "EACCES",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "ENOSPC",
        ErrorKind::IsADirectory => "EISDIR",
        ErrorKind::DirectoryNotEmpty => "ENOTEMPTY",
        ErrorKind::InvalidFilename => "ENAMETOOLONG",
        ErrorKind::FileTooLarge => "EFBIG",
        _ if cfg!(unix) && error.raw_os_error() == Some(libc::ELOOP) => "ELOOP",
        _ => "",
    };
    HostError::posix(name, subject, &error.to_string().to_lowercase())
}

fn at<T>(path: &str, action: impl FnOnce() -> io::Result<T>) -> HostResult<T> {
    action().map_err(|error| failure(path, &error))
}

fn kind_of(file_type: FileType) -> FileKind {
    match file_type {
        file_type if file_type.is_symlink() => FileKind::Link,
        file_type if file_type.is_dir() => FileKind::Folder,
        file_type if file_type.is_file() => FileKind::File,
        _ => FileKind::Other,
    }
}

fn with_forward_slashes(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.trim_start_matches(r"\\?\").replace('\\', "/") } else { text.into_owned() }
}

impl Host for NativeHost {
    fn read(&self, path: &HostPath, offset: u64, length: usize) -> HostResult<Vec<u8>> {
        at(path, || {
            let mut file = File::open(path)?;
            // A pipe, as in `--file <(…)`, cannot seek.
            if offset > 0 {
                file.seek(SeekFrom::Start(offset))?;
            }
            let expected = usize::try_from(file.metadata()?.len().saturating_sub(offset)).unwrap_or(length);
            let mut bytes = Vec::with_capacity(expected.min(length));
            file.take(length as u64).read_to_end(&mut bytes)?;
            Ok(bytes)
        })
    }

    fn stat(&self, path: &HostPath) -> HostResult<Option<FileStat>> {
        Ok(optional(at(path, || fs::symlink_metadata(path)))?.map(|metadata| {
            let (modified, changed) = system::times(&metadata);
            let (kind, mode) = (kind_of(metadata.file_type()), system::mode(&metadata));
            FileStat { kind, size: metadata.len(), mode, modified, changed, inode: system::inode(&metadata) }
        }))
    }

    fn list(&self, path: &HostPath) -> HostResult<Vec<FolderEntry>> {
        let describe = |entry: fs::DirEntry| {
            Ok(FolderEntry {
                name: entry.file_name().to_string_lossy().into_owned(),
                kind: kind_of(entry.file_type()?),
            })
        };
        at(path, || fs::read_dir(path)?.map(|entry| describe(entry?)).collect())
    }

    fn read_link(&self, path: &HostPath) -> HostResult<String> {
        at(path, || fs::read_link(path)).map(|target| with_forward_slashes(&target))
    }

    fn write(&self, path: &HostPath, bytes: &[u8], mode: WriteMode) -> HostResult<()> {
        let mut options = OpenOptions::new();
        match mode {
            WriteMode::Replace => options.write(true).create(true).truncate(true),
            WriteMode::Append => options.append(true).create(true),
            WriteMode::CreateNew => options.write(true).create_new(true),
        };
        at(path, || options.open(path)?.write_all(bytes))
    }

    fn sync(&self, path: &HostPath) -> HostResult<()> {
        at(path, || system::sync(path))
    }

    fn rename(&self, from: &HostPath, to: &HostPath) -> HostResult<()> {
        at(from, || fs::rename(from, to))
    }

    fn remove(&self, path: &HostPath) -> HostResult<()> {
        at(path, || if fs::symlink_metadata(path)?.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) })
    }

    fn make_folder(&self, path: &HostPath) -> HostResult<()> {
        at(path, || fs::create_dir_all(path)).map_err(HostError::in_making_a_folder)
    }

    fn set_mode(&self, path: &HostPath, mode: u32) -> HostResult<()> {
        at(path, || system::set_mode(path, mode))
    }

    fn git(&self, folder: &HostPath, arguments: &[&str], input: &[u8]) -> HostResult<GitOutput> {
        let mut git = Command::new("git");
        git.args(arguments).current_dir(folder).envs(GIT_SETTINGS);
        for name in GIT_WITHHELD {
            git.env_remove(name);
        }
        git.stdin(if input.is_empty() { Stdio::null() } else { Stdio::piped() });
        let mut child =
            git.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(|error| match error.kind() {
                _ if !Path::new(folder.as_str()).is_dir() => HostError::posix("ENOENT", folder, ""),
                ErrorKind::NotFound => HostError::no_git(),
                _ => failure("git", &error),
            })?;
        let output = std::thread::scope(|scope| {
            // Git may answer before it has read everything, so one thread cannot both write and read.
            if let Some(mut stdin) = child.stdin.take() {
                std::thread::Builder::new().spawn_scoped(scope, move || stdin.write_all(input))?;
            }
            child.wait_with_output()
        });
        let output = output.map_err(|error| failure("git", &error))?;
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(GitOutput { exit_code: output.status.code().unwrap_or(-1), stdout: output.stdout, stderr })
    }

    fn now(&self) -> HostResult<Moment> {
        let elapsed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Ok(Moment(i64::try_from(elapsed.as_millis()).unwrap_or(i64::MAX)))
    }

    fn sleep(&self, milliseconds: u32) -> HostResult<()> {
        std::thread::sleep(Duration::from_millis(milliseconds.into()));
        Ok(())
    }

    fn env(&self, name: &str) -> HostResult<Option<String>> {
        Ok(std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
    }

    fn env_names(&self) -> HostResult<Vec<String>> {
        Ok(std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()).collect())
    }

    fn current_folder(&self) -> HostResult<HostPath> {
        at("the current folder", std::env::current_dir).map(|folder| HostPath::new(with_forward_slashes(&folder)))
    }

    fn process(&self) -> HostResult<ProcessId> {
        // A sandbox shares the machine's name, but numbers its processes afresh.
        let machine = match fs::read_link("/proc/self/ns/pid") {
            Ok(namespace) => format!("{} {}", system::host_name(), namespace.display()),
            Err(_) => system::host_name(),
        };
        Ok(ProcessId { pid: std::process::id(), machine })
    }

    fn is_running(&self, pid: u32) -> HostResult<bool> {
        Ok(system::is_running(pid))
    }
}
