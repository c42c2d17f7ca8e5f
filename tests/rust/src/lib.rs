//! What the in-process tests share.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::process::Command;

use planrail_base::error::Result;
use planrail_base::host::{FinishedCheck, Host, HostResult};
use planrail_base::paths::HostPath;
use planrail_cli::{Outcome, Terminal};
use planrail_core::operations;
use planrail_engine::workspace::{Workspace, WorkspaceOptions};
use planrail_native::{NativeHost, run_check};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder on the real disk that is removed when the test ends.
pub struct Scratch {
    pub root: HostPath,
    _folder: TempDir,
}

impl Scratch {
    pub fn folder() -> Self {
        let folder = TempDir::new().unwrap();
        Self { root: HostPath::new(folder.path().canonicalize().unwrap().to_str().unwrap()), _folder: folder }
    }

    /// A git repository on `main`, with one empty commit.
    pub fn repository() -> Self {
        let scratch = Self::folder();
        scratch.git(&["init", "--quiet", "--template=", "--initial-branch=main"]);
        scratch.commit();
        scratch
    }

    pub fn path(&self, path: &str) -> String {
        format!("{}/{path}", self.root)
    }

    /// Writes a file, and makes its folders.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Runs git, which must succeed, without the user's own settings.
    pub fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "maintenance.auto=false"]);
        let output = git.args(arguments).current_dir(&self.root).output().unwrap();
        assert!(output.status.success(), "git {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    pub fn commit(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message=Change"]);
    }

    pub fn workspace(&self) -> Workspace<'static> {
        let options = WorkspaceOptions { root: Some(self.root.to_string()), ..WorkspaceOptions::default() };
        Workspace::open(&NativeHost, options).unwrap()
    }

    /// Calls an operation on this folder, as a binding would.
    pub fn call(&self, operation: &str, request: Value) -> Result<Value> {
        operations::call(&NativeHost, operation, request, json!({ "root": self.root }))
    }
}

/// Calls an operation in the host's current folder.
pub fn call(host: &dyn Host, operation: &str, request: Value) -> Result<Value> {
    operations::call(host, operation, request, Value::Null)
}

/// What a command printed, and its exit code.
#[derive(Debug)]
pub struct Transcript {
    pub code: u8,
    pub stdout: String,
    pub stderr: String,
}

impl Transcript {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

#[derive(Default)]
struct Recorder {
    input: RefCell<Vec<u8>>,
    stdout: RefCell<String>,
    stderr: RefCell<String>,
}

impl Terminal for Recorder {
    fn read(&self) -> HostResult<Vec<u8>> {
        Ok(self.input.take())
    }

    fn write_out(&self, text: &str) {
        self.stdout.borrow_mut().push_str(text);
    }

    fn write_err(&self, text: &str) {
        self.stderr.borrow_mut().push_str(text);
    }

    fn is_interactive(&self) -> bool {
        false
    }
}

/// Runs the command line in this process. Its checks really run.
pub fn command(host: &dyn Host, arguments: &[&str], input: &str) -> Transcript {
    let terminal = Recorder { input: RefCell::new(input.into()), ..Recorder::default() };
    let arguments: Vec<String> = arguments.iter().map(|&argument| argument.into()).collect();
    let mut finished = None;
    loop {
        match planrail_cli::run(host, &terminal, planrail_core::operations::call, &arguments, finished.take()) {
            Outcome::Exit(code) => {
                return Transcript { code, stdout: terminal.stdout.take(), stderr: terminal.stderr.take() };
            }
            Outcome::Check(pending) => {
                let result = run_check(&pending.check, &mut |_| {}, &mut || false);
                finished = Some(FinishedCheck { session: pending.session, result });
            }
        }
    }
}
