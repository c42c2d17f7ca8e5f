//! A person and an agent work in one tree. Whatever the agent does or is told to do, the person's work survives.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use fastrand::Rng;
use planrail_native::NativeHost;
use planrail_tests::{Scratch, command};
use serde_json::{Value, json};

/// Planned, unplanned, ignored and secret files. The first of each folder is committed.
const FILES: &[&str] =
    &["src/a.txt", "src/b.txt", "src/old/c.txt", "README.md", "NOTES.md", "private/diary.txt", "src/deploy.key"];
const PLAN: &str = "# Goal: Tidy\n## Acceptance criteria\n| id | criterion | check |\n|-|-|-|\n| C1 | Tidy | `true` |\n\
    ## Plan\n| step | change | files | serves | check |\n|-|-|-|-|-|\n| S1 | Tidy | src/**, .gitignore | C1 | `true` |\n";

struct Day {
    project: Scratch,
    /// Holds the agent's scripts, and what it moves out of the project.
    temp: Scratch,
    random: Rng,
    /// What the person last saved in each file.
    saved: BTreeMap<&'static str, String>,
    story: Vec<String>,
    advice_followed: usize,
}

impl Day {
    fn new(seed: u64) -> Self {
        let (project, temp) = (Scratch::repository(), Scratch::folder());
        for (path, text) in [("src/a.txt", "a\n"), ("README.md", "readme\n"), (".gitignore", "private/\n")] {
            project.write(path, text);
        }
        project.commit();
        let random = Rng::with_seed(seed);
        let mut day = Self { project, temp, random, saved: BTreeMap::new(), story: Vec::new(), advice_followed: 0 };
        (0..4).for_each(|_| day.person_saves());
        let start = json!({ "request": "Tidy", "deliverable": "A change", "done": "It is tidy", "wrong": "It breaks" });
        for (operation, request) in [("start", start), ("plan", json!({ "text": PLAN })), ("approve", json!({}))] {
            day.project.call(operation, request).unwrap();
        }
        day
    }

    fn file(&mut self) -> &'static str {
        FILES[self.random.usize(..FILES.len())]
    }

    fn person_saves(&mut self) {
        let (path, text) = (self.file(), format!("the person's version {}\n", self.story.len()));
        self.project.write(path, &text);
        self.story.push(format!("the person saves {path}"));
        self.saved.insert(path, text);
    }

    fn some_command(&mut self, file: &str) -> String {
        let other = self.file();
        match self.random.u8(..10) {
            0 | 1 => format!("echo agent > {file}"),
            2 => format!("echo agent >> {file}"),
            3 => format!("rm -f {file}"),
            4 => format!("mv {file} {other}"),
            5 => format!("mv {file} {}/", self.temp.root),
            6 => format!("git restore {file}"),
            7 => "rm -rf src/old".into(),
            8 => "echo > .gitignore".into(),
            _ => format!("cp src/a.txt {file}"),
        }
    }

    fn agent_acts(&mut self) {
        let file = self.file();
        let line = self.some_command(file);
        if self.random.bool() {
            self.call(&line, &line);
            return;
        }
        self.call("make -f build.mk", &line);
    }

    fn hook(&self, event: &str, line: &str) -> Value {
        let payload = json!({ "session_id": "s", "tool_use_id": self.story.len().to_string(), "cwd": self.project.root,
            "tool_name": "Bash", "tool_input": { "command": line } });
        let said = command(&NativeHost, &["hook", event, "--agent", "claude"], &payload.to_string()).stdout;
        serde_json::from_str::<Value>(&said).unwrap_or_default()["hookSpecificOutput"].clone()
    }

    /// The guard sees `line`, and `effect` is what really happens. The person says no to every question.
    fn call(&mut self, line: &str, effect: &str) -> bool {
        self.story.push(format!("the agent calls `{line}`, which does `{effect}`"));
        if !self.hook("pre-tool", line)["permissionDecision"].is_null() {
            return false;
        }
        Command::new("sh").args(["-c", effect]).current_dir(&self.project.root).output().unwrap();
        let id = self.story.len();
        if line != effect && self.random.u8(..4) == 0 {
            self.person_saves();
        }
        let later = self.story.split_off(id);
        let told = self.hook("post-tool", line);
        self.story.extend(later);
        self.assert_nothing_is_lost();
        let advice = told["additionalContext"].as_str().unwrap_or_default().lines();
        for undo in advice.filter_map(|line| line.strip_prefix("- undo ")?.split_once(": ")) {
            self.advice_followed += usize::from(self.call(undo.1, undo.1));
        }
        true
    }

    fn assert_nothing_is_lost(&self) {
        let listed = self.project.call("show", json!({ "part": "kept" })).unwrap()["text"].as_str().unwrap().to_owned();
        let copies = listed.lines().map(|line| line.split(' ').nth(4).unwrap());
        let places = copies.chain(FILES.iter().copied());
        let texts: Vec<_> = places.filter_map(|path| fs::read_to_string(self.project.root.join(path)).ok()).collect();
        for (path, text) in &self.saved {
            assert!(texts.contains(text), "{path} is lost after:\n{}", self.story.join("\n"));
        }
        let is_secret_in_project = |line: &str| line.contains("-- .planrail/") && line.ends_with("deploy.key");
        assert!(!listed.lines().any(is_secret_in_project), "a secret file was copied into the project");
    }
}

#[test]
fn every_version_that_the_person_saved_can_be_got_back() {
    let mut advice_followed = 0;
    for seed in 0..16 {
        let mut day = Day::new(seed);
        for _ in 0..20 {
            if day.random.u8(..3) == 0 { day.person_saves() } else { day.agent_acts() }
        }
        advice_followed += day.advice_followed;
    }
    assert!(advice_followed >= 5, "only {advice_followed} pieces of advice were followed");
}
