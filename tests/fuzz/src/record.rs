//! The record of a run, which `audit` reads from a branch that anyone may have written.

use planrail_audit::AuditRequest;
use planrail_core::host::{FileStat, FolderEntry, GitOutput, Host, HostResult, MemoryHost, ProcessId, WriteMode};
use planrail_core::paths::HostPath;
use planrail_core::time::Moment;

use crate::projects::{FILES, small_project};

const RECORD: &str = ".planrail/records/run.json";
const COMMIT: &str = "9427509f9427509f9427509f9427509f9427509f";

pub fn audit(input: &[u8]) -> String {
    let host = NewBranch(small_project());
    host.0.put(".git/HEAD", b"ref: refs/heads/work\n").unwrap();
    host.0.put(RECORD, input).unwrap();
    let request = AuditRequest { base: Some("main".into()), ..AuditRequest::default() };
    let _ = planrail_audit::audit(&host, AuditRequest { run: true, ..request.clone() });
    let report = match planrail_audit::audit(&host, request) {
        Ok(step) => step.report.expect("no check was to be run"),
        Err(error) => return error.message,
    };
    let _ = (report.github(), report.markdown(), planrail_html::audit_html(&host, None, &report));
    format!("{} plan, {} files", report.plans.len(), report.work.files.len())
}

/// A repository whose one commit is empty, so that every file is new.
struct NewBranch(MemoryHost);

macro_rules! as_in_memory {
    ($($method:ident($($name:ident: $kind:ty),*) -> $answer:ty;)*) => {
        $(fn $method(&self, $($name: $kind),*) -> HostResult<$answer> { self.0.$method($($name),*) })*
    };
}

impl Host for NewBranch {
    fn git(&self, _: &HostPath, arguments: &[&str], input: &[u8]) -> HostResult<GitOutput> {
        let has = |word| arguments.contains(&word);
        let stdout = if has("rev-parse") || has("merge-base") {
            COMMIT.into()
        } else if has("status") {
            format!("# branch.oid {COMMIT}\0{}", FILES.map(|path| format!("? {path}\0")).concat())
        } else if has("ls-files") && has("--others") {
            format!("{RECORD}\0")
        } else if has("hash-object") {
            format!("{COMMIT}\n").repeat(String::from_utf8_lossy(input).lines().count())
        } else {
            String::new()
        };
        Ok(GitOutput { exit_code: has("cat-file").into(), stdout: stdout.into(), stderr: String::new() })
    }

    as_in_memory! {
        read(path: &HostPath, offset: u64, length: usize) -> Vec<u8>;
        stat(path: &HostPath) -> Option<FileStat>;
        list(path: &HostPath) -> Vec<FolderEntry>;
        read_link(path: &HostPath) -> String;
        write(path: &HostPath, bytes: &[u8], mode: WriteMode) -> ();
        sync(path: &HostPath) -> ();
        rename(from: &HostPath, to: &HostPath) -> ();
        remove(path: &HostPath) -> ();
        make_folder(path: &HostPath) -> ();
        set_mode(path: &HostPath, mode: u32) -> ();
        now() -> Moment;
        sleep(milliseconds: u32) -> ();
        env(name: &str) -> Option<String>;
        current_folder() -> HostPath;
        process() -> ProcessId;
        is_running(pid: u32) -> bool;
    }
}
