//! The guard reads git's ignore rules and index itself. It must agree with git, and start git only when it must.

use std::cell::Cell;

use planrail_base::paths::HostPath;
use planrail_guard::{Entry, EntryKind, Guardrails, HostView, Policy, Situation, View};
use planrail_native::NativeHost;
use planrail_tests::Scratch;

use super::{approved, assert_labels, bash, build_fixture, label, write};

/// The real disk with no environment, counting what it is asked.
struct Counted<'h> {
    view: HostView<'h>,
    listings: Cell<usize>,
    queries: Cell<usize>,
}

fn counted() -> Counted<'static> {
    Counted { view: HostView::new(&NativeHost), listings: Cell::new(0), queries: Cell::new(0) }
}

impl View for Counted<'_> {
    fn entry(&self, path: &str) -> Option<Entry> {
        self.view.entry(path)
    }

    fn list(&self, folder: &str) -> Option<Vec<(String, EntryKind)>> {
        self.listings.update(|count| count + 1);
        self.view.list(folder)
    }

    fn read_link(&self, path: &str) -> Option<String> {
        self.view.read_link(path)
    }

    fn read(&self, path: &str, offset: u64, length: usize) -> Option<Vec<u8>> {
        self.view.read(path, offset, length)
    }

    fn git(&self, folder: &str, arguments: &[&str]) -> Option<String> {
        self.queries.update(|count| count + 1);
        self.view.git(folder, arguments)
    }

    fn env(&self, _: &str) -> Option<String> {
        None
    }

    fn now(&self) -> Option<i64> {
        self.view.now()
    }
}

/// Only what git ignores can pass.
fn allowing_nothing(root: &str) -> Policy {
    Policy::new(
        &HostPath::new(root),
        &Guardrails { allowed_paths: vec!["none".into()], ..Guardrails::default() },
        Situation::Approved,
    )
}

#[test]
fn random_ignore_rules_mean_what_they_mean_to_git() {
    const RULES: [&str; 16] = [
        "*.log",
        "a",
        "/a",
        "b/",
        "a/b",
        "a/**",
        "**/b",
        "a/**/x.log",
        "a/*",
        "*",
        "*/",
        "x.py[cod]",
        "?.log",
        "[!a]",
        "x.log  ",
        "# x.log",
    ];
    let scratch = Scratch::repository();
    let folders = ["", "a/", "b/", "a/b/", "b/a/", "a/b/a/"];
    let files: Vec<String> =
        folders.iter().flat_map(|folder| ["x.log", "x.pyc", "c"].map(|name| format!("{folder}{name}"))).collect();
    files.iter().for_each(|file| scratch.write(file, ""));
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..120 {
        let mut written = String::new();
        for file in [".gitignore", "a/.gitignore", ".git/info/exclude"] {
            let mut rule =
                || format!("{}{}\n", if random.u8(..3) == 0 { "!" } else { "" }, random.choice(RULES).unwrap());
            let rules = rule() + &rule();
            written += &format!("{file}: {rules:?}\n");
            scratch.write(file, rules);
        }
        let by_git = scratch.git(&["ls-files", "--others", "--ignored", "--exclude-standard"]);
        for file in &files {
            let passes =
                label(&planrail_guard::judge(&write(file), &allowing_nothing(&scratch.root), &counted())) == "pass";
            assert_eq!(passes, by_git.lines().any(|line| line == file), "{file} under\n{written}");
        }
    }
}

#[test]
fn a_tracked_file_is_not_ignored_in_any_kind_of_index_or_worktree() {
    let scratch = Scratch::repository();
    [("dist/kept.js", ""), ("dist/out.js", ""), ("names", "dist/\n")]
        .iter()
        .for_each(|(path, text)| scratch.write(path, text));
    scratch.git(&["config", "core.excludesFile", &scratch.path("names")]);
    scratch.git(&["add", "--force", "dist/kept.js"]);
    scratch.commit();
    scratch.git(&["worktree", "add", "--quiet", "other"]);
    let cases = [("ask", write("dist/kept.js")), ("pass", write("dist/out.js")), ("ask", bash("rm -r dist"))];
    assert_labels(&allowing_nothing(&scratch.path("other")), &counted(), &cases);
    for change in [
        &["status"][..],
        &["update-index", "--skip-worktree", "names"],
        &["update-index", "--split-index"],
        &["update-index", "--no-split-index", "--index-version", "4"],
    ] {
        scratch.git(change);
        assert_labels(&allowing_nothing(&scratch.root), &counted(), &cases);
    }
}

#[test]
fn everyday_calls_start_no_git_and_list_no_folder() {
    let scratch = Scratch::folder();
    build_fixture(&scratch.root);
    let view = counted();
    let cases = [
        ("pass", write("src/new.js")),
        ("pass", write("build/out.js")),
        ("ask", write("README.md")),
        ("stop", bash("sed -i s/a/b/ .env")),
        ("pass", bash("find / -name '*.js' | xargs grep -l x | sort > debug.log")),
        ("pass", bash("git add -A && git commit -m Work && git diff --name-only | head")),
        ("pass", bash("for f in src/*.js; do wc -l $f; done; grep -rn x . || true")),
        ("opaque", bash("ls src/*; npm test 2>&1 | tail")),
    ];
    assert_labels(&approved(&scratch.root), &view, &cases);
    assert_eq!((view.queries.get(), view.listings.get()), (0, 0));
}
