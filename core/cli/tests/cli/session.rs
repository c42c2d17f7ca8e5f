//! A small project, and a record of the commands that were run in it.

use std::cell::RefCell;

use planrail_base::host::{FinishedCheck, HostResult, MemoryHost};
use planrail_base::json;
use planrail_cli::{Outcome, Terminal};
use serde_json::json;

pub const PLAN_PATH: &str = ".planrail/drafts/plan.md";
pub const PLAN: &str = "\
# Goal: Rename old
## Non-goals
- `migrations/` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | The tests pass | `sh tests/check.sh` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Rename it | src/**, tests/** | C1 | `sh tests/check.sh` exits 0 |
";
pub const START: &str =
    "start 'Rename old to new' --deliverable 'A change here' --done 'Tests pass' --wrong 'A caller keeps the old name'";

/// Standard error is marked, so that a transcript shows which stream each line went to.
#[derive(Default)]
struct Screen(RefCell<String>);

impl Terminal for Screen {
    fn read(&self) -> HostResult<Vec<u8>> {
        Ok(Vec::new())
    }

    fn write_out(&self, text: &str) {
        self.0.borrow_mut().push_str(text);
    }

    fn write_err(&self, text: &str) {
        self.0.borrow_mut().extend(text.lines().map(|line| format!("{}\n", format!("! {line}").trim_end())));
    }

    fn is_interactive(&self) -> bool {
        false
    }
}

pub struct Session {
    pub host: MemoryHost,
    screen: Screen,
}

impl Session {
    pub fn new() -> Self {
        let files = [
            ("src/app.txt", "old\n"),
            ("tests/check.sh", "grep -q new src/app.txt\n"),
            ("migrations/1.sql", "create\n"),
        ];
        Self { host: MemoryHost::with_files(files).unwrap(), screen: Screen::default() }
    }

    /// A run whose plan waits for a person. The transcript starts after that.
    pub fn planned() -> Self {
        let session = Self::new();
        session.ok(START);
        session.write(PLAN_PATH, PLAN);
        session.ok(&format!("plan {PLAN_PATH}"));
        session.transcript();
        session
    }

    pub fn approved() -> Self {
        let session = Self::planned();
        session.ok("approve");
        session.transcript();
        session
    }

    pub fn write(&self, path: &str, text: &str) {
        self.host.put(path, text.as_bytes()).unwrap();
        self.screen.write_out(&format!("# {path} is written\n\n"));
    }

    #[track_caller]
    pub fn ok(&self, line: &str) {
        assert_eq!(self.run(line), 0, "{}", self.transcript());
    }

    /// The command must fail, and leave every file as it was.
    #[track_caller]
    pub fn refused(&self, line: &str) {
        let before = self.host.files();
        assert_ne!(self.run(line), 0, "{}", self.transcript());
        assert!(self.host.files() == before, "`{line}` changed a file");
    }

    /// Returns the exit code. Single quotes keep words together.
    pub fn run(&self, line: &str) -> u8 {
        self.screen.write_out(&format!("$ planrail {line}\n"));
        let mut arguments: Vec<String> = Vec::new();
        for (index, piece) in line.split('\'').enumerate() {
            let is_quoted = index % 2 == 1;
            if is_quoted {
                arguments.push(piece.into());
            } else {
                arguments.extend(piece.split_whitespace().map(String::from));
            }
        }
        let mut finished = None;
        loop {
            match planrail_cli::run(
                &self.host,
                &self.screen,
                |_, _, request, _| Ok(request),
                &arguments,
                finished.take(),
            ) {
                Outcome::Check(pending) => {
                    assert_eq!(pending.check.command, "sh tests/check.sh");
                    finished = Some(self.check(&pending.check.cwd, &pending.session));
                }
                Outcome::Exit(code) => {
                    self.screen.write_out(&format!("[exit {code}]\n\n"));
                    return code;
                }
            }
        }
    }

    /// What `tests/check.sh` would answer in this folder.
    fn check(&self, folder: &str, session: &str) -> FinishedCheck {
        let passes = self.host.files()[&format!("{folder}/src/app.txt")].starts_with(b"new");
        let result = json!({ "ending": "exited", "exit_code": i32::from(!passes) });
        json::decode(json!({ "session": session, "result": result }), "the check").unwrap()
    }

    /// All that was shown since this was last called.
    pub fn transcript(&self) -> String {
        self.screen.0.take()
    }
}
