//! What lies outside the project: what may be written there, and how little of it the guard looks at.

use std::cell::RefCell;

use planrail_guard::{Bounds, Entry, EntryKind, Guardrails, HostView, Policy, View};

use crate::policies::{check, project};
use crate::{approved, assert_labels, bash, write};

/// Notes each folder that is listed and each file that is read.
struct Watched<'h> {
    view: HostView<'h>,
    opened: RefCell<Vec<String>>,
}

impl View for Watched<'_> {
    fn entry(&self, path: &str) -> Option<Entry> {
        self.view.entry(path)
    }

    fn list(&self, folder: &str) -> Option<Vec<(String, EntryKind)>> {
        self.opened.borrow_mut().push(folder.into());
        self.view.list(folder)
    }

    fn read_link(&self, path: &str) -> Option<String> {
        self.view.read_link(path)
    }

    fn read(&self, path: &str, offset: u64, length: usize) -> Option<Vec<u8>> {
        self.opened.borrow_mut().push(path.into());
        self.view.read(path, offset, length)
    }

    fn git(&self, _folder: &str, _arguments: &[&str]) -> Option<String> {
        None
    }

    fn env(&self, name: &str) -> Option<String> {
        self.view.env(name)
    }

    fn now(&self) -> Option<i64> {
        self.view.now()
    }
}

#[test]
fn a_search_outside_the_project_is_not_followed_and_asks_before_it_deletes() {
    let host = project();
    for path in ["/home/dev/papers/old/a.log", "/proc/kmsg", "/tmp/work/a.log"] {
        host.put(path, b"x\n").unwrap();
    }
    let view = Watched { view: HostView::new(&host), opened: RefCell::default() };
    let cases = [
        ("ask", bash("find / -type f | xargs grep -l x | xargs rm")),
        ("ask", bash("find ~/papers -name '*.log' -delete")),
        ("ask", bash("find ~/papers -type f | sort | while read f; do rm \"$f\"; done")),
        ("ask", bash("rm $(grep -rl x ~/papers)")),
        ("ask", bash("fd -e log . ~/papers -x rm")),
        ("ask", bash("cd ~/papers && rm \"$(python3 oldest.py)\"")),
        ("ask", bash("rsync -a --delete src/ ~/papers/")),
        ("ask", bash("rm -rf ~/papers")),
        ("stop", bash("cp -r /tmp/work/. migrations")),
        ("opaque", bash("find /tmp/work -name '*.log' -delete")),
        ("opaque", bash("find ~/papers -name '*.log' -exec cp {} src/ \\;")),
        ("opaque", bash("grep -l x /proc/kmsg | xargs rm")),
        ("pass", bash("find / -name '*.log' | head > src/found.txt")),
    ];
    let blocks = Guardrails { blocked_paths: vec!["migrations".into()], ..Guardrails::default() };
    assert_labels(&approved("/project"), &view, &cases);
    assert_labels(&Policy { bounds: Bounds::new(&blocks), ..approved("/project") }, &view, &cases);
    let outside: Vec<_> = view.opened.take().into_iter().filter(|path| !path.starts_with("/project")).collect();
    assert_eq!(outside, [""; 0]);

    let verdict = planrail_guard::judge(&bash("find /tmp/work -delete"), &approved("/project"), &view).verdict;
    assert!(verdict.reason.ends_with("nothing checks what it removes outside the project"), "{}", verdict.reason);
}

#[test]
fn caches_and_a_temporary_worktree_are_the_agents_own() {
    let cases = [
        ("pass", bash("rm -rf ~/.cache/pip ~/.npm/_npx ~/.m2/repository/com/shop ~/go/pkg/mod/cache")),
        ("opaque", bash("git worktree add /tmp/old HEAD~1 && git worktree remove --force /tmp/old")),
        ("ask", bash("git worktree remove --force ../topic")),
        ("ask", write("/home/dev/.m2/settings.xml")),
        ("ask", write("/home/dev/.npmrc")),
    ];
    check(|_| {}, &cases);
}

#[test]
fn an_agents_settings_are_known_where_a_variable_moved_them() {
    let moves = [
        ("CLAUDE_CONFIG_DIR", "settings.json"),
        ("CODEX_HOME", "hooks.json"),
        ("PI_CODING_AGENT_DIR", "extensions/planrail.js"),
        ("GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("XDG_CONFIG_HOME", "opencode/plugins/planrail.js"),
    ];
    for (variable, file) in moves {
        let host = project();
        host.set_env(variable, "/tmp/moved/");
        let cases = [("ask", write(&format!("/tmp/moved/{file}"))), ("pass", write("/tmp/moved/notes.md"))];
        assert_labels(&approved("/project"), &HostView::new(&host), &cases);
    }
}
