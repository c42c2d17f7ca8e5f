//! The tree against its baseline, in real repositories.

use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use planrail_base::host::MemoryHost;
use planrail_base::json;
use planrail_base::paths::DEFAULT_BLOCKED;
use planrail_changes::{Baseline, Change, LineCounts, Tree};
use planrail_guard::{Bounds, Guardrails};
use planrail_native::NativeHost;
use planrail_tests::Scratch;

use crate::faulty::Faulty;

/// Runs a script at the root, with no settings of the user's.
pub fn sh(scratch: &Scratch, script: &str) {
    let mut shell = Command::new("sh");
    shell.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    shell.envs([("GIT_CONFIG_NOSYSTEM", "1"), ("GIT_EDITOR", "true"), ("GIT_ALLOW_PROTOCOL", "file")]);
    for role in ["AUTHOR", "COMMITTER"] {
        shell.env(format!("GIT_{role}_NAME"), "Test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
    }
    let script = format!("save() {{ git add -A; git commit -qm \"${{1:-Change}}\"; }}\n{script}");
    let output = shell.args(["-ec", &script]).current_dir(&scratch.root).output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
}

const FILES: &str = "mkdir -p src db config; seq 1 20 > src/app.js; seq 1 20 > db/a.sql; echo b > db/b.sql
    echo readme > README.md; echo plan > plan.md; printf 'build/\\n.env.local\\n*.log\\nnode_modules/\\n__pycache__/\\n' > .gitignore
    echo PORT=1 > config/.env.local";

/// On `main`. Branch `team`, which a remote has too, changes the end of `db/a.sql` and adds `db/c.sql`.
fn project() -> Scratch {
    let scratch = Scratch::repository();
    sh(&scratch, FILES);
    sh(
        &scratch,
        "save; git checkout -qb team; echo 21 >> db/a.sql; echo c > db/c.sql; save Team; git checkout -q main",
    );
    sh(&scratch, "git update-ref refs/remotes/origin/team team");
    scratch
}

fn bounds_blocking(more: &[&str]) -> Bounds {
    let blocked_paths = DEFAULT_BLOCKED.iter().chain(&["db/**"]).chain(more).map(|&glob| glob.into()).collect();
    Bounds::new(&Guardrails { allowed_paths: vec!["src/**".into()], blocked_paths, ..Guardrails::default() })
}

fn bounds() -> Bounds {
    bounds_blocking(&[])
}

fn tree(scratch: &Scratch) -> Tree<'static> {
    Tree::new(&NativeHost, &scratch.root, vec!["plan.md".into()])
}

/// Through JSON, as a run keeps it.
fn baseline(scratch: &Scratch) -> Baseline {
    json::decode(json::encode(&tree(scratch).baseline(&bounds()).unwrap()), "baseline").unwrap()
}

/// One look for both the changes and the snapshot must give what a look for each does.
fn changes(scratch: &Scratch, baseline: &Baseline) -> Vec<Change> {
    let (changes, snapshot) = tree(scratch).changes_and_snapshot(baseline, &bounds()).unwrap();
    assert_eq!(changes, tree(scratch).changes(baseline, &bounds()).unwrap());
    let alone = tree(scratch).snapshot().unwrap();
    assert_eq!(snapshot.fingerprint, alone.fingerprint);
    assert!(snapshot.uncommitted().eq(alone.uncommitted()));
    changes
}

fn summary(changes: &[Change]) -> String {
    changes.iter().map(|change| format!("{:?} {}", change.kind, change.path)).collect::<Vec<_>>().join(", ")
}

/// Each case is what happens before approval, what happens after, and the changes.
fn check(make: fn() -> Scratch, cases: &[(&str, &str, &str)]) {
    let failures: Vec<String> = cases
        .iter()
        .filter_map(|(before, after, expected)| {
            let scratch = make();
            sh(&scratch, before);
            let baseline = baseline(&scratch);
            assert_eq!(summary(&changes(&scratch, &baseline)), "", "nothing has happened since: {before}");
            sh(&scratch, after);
            let found = summary(&changes(&scratch, &baseline));
            (found != *expected).then(|| format!("{before} | {after}\n  found: {found}\n  expected: {expected}"))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

const EDITS: &[(&str, &str, &str)] = &[
    ("", "echo x >> db/a.sql; echo y >> src/app.js", "Modified db/a.sql, Modified src/app.js"),
    ("", "rm README.md; mkdir -p a/b; echo n > 'a/b/año nuevo.txt'", "Deleted README.md, Created a/b/año nuevo.txt"),
    ("", "mv db/b.sql src/b.sql", "Deleted db/b.sql, Created src/b.sql"),
    ("", "chmod +x db/b.sql", "ModeChanged db/b.sql"),
    ("", "rm db/b.sql; ln -s a.sql db/b.sql; ln -s nowhere link", "Modified db/b.sql, Created link"),
    ("", "rm README.md; mkdir README.md; echo x > README.md/x", "Deleted README.md, Created README.md/x"),
    ("", "echo x > '\"a\nb\\'", "Created \"a\nb\\"),
    ("", "touch db/a.sql; cp db/b.sql copy; mv copy db/b.sql; mkfifo pipe", ""),
    ("", "echo x >> plan.md; mkdir .planrail; echo x > .planrail/rules.md", ""),
    ("", "mkdir .planrail; echo x > .planrail/config.yml", "Created .planrail/config.yml"),
    ("", "echo x >> config/.env.local; echo x > .env.local", "Created .env.local, Modified config/.env.local"),
    ("", "rm config/.env.local", "Deleted config/.env.local"),
    ("", "mkdir build; echo x > build/out.js; echo x > debug.log", ""),
    ("", "mkdir build; echo x > build/.env; echo x > db/dump.log", "Created build/.env, Created db/dump.log"),
    (
        "",
        "mkdir -p node_modules/a db/__pycache__; touch node_modules/.env node_modules/a/.env db/__pycache__/a.pyc",
        "",
    ),
    ("echo x >> db/a.sql; echo n > notes; rm README.md", "echo y >> src/app.js", "Modified src/app.js"),
    ("echo x >> db/a.sql; echo n > notes", "echo y >> db/a.sql; rm notes", "Modified db/a.sql, Deleted notes"),
    ("rm README.md", "echo readme > README.md", "Created README.md"),
    ("echo x > out.tmp", "echo out.tmp >> .gitignore; echo y > out.tmp", "Modified .gitignore"),
];

#[test]
fn sees_every_kind_of_edit() {
    check(project, EDITS);
}

#[test]
fn sees_the_same_edits_outside_git_and_before_the_first_commit() {
    fn plain() -> Scratch {
        let scratch = Scratch::folder();
        sh(&scratch, FILES);
        scratch
    }
    fn unborn() -> Scratch {
        let scratch = plain();
        sh(&scratch, "git init -q --template= -b main");
        scratch
    }
    check(plain, EDITS);
    check(unborn, EDITS);
    check(plain, &[("", "git init -q; save; echo x >> db/b.sql", "Modified db/b.sql")]);
    check(unborn, &[("", "save", ""), ("git add db", "echo x >> db/b.sql; save", "Modified db/b.sql")]);
}

#[test]
fn git_cannot_hide_a_change() {
    check(
        project,
        &[
            ("", "echo x >> db/a.sql; save; echo y >> src/app.js; save", "Modified db/a.sql, Modified src/app.js"),
            ("", "git mv db/b.sql db/d.sql; git commit -q --amend -m Other", "Deleted db/b.sql, Created db/d.sql"),
            ("", "git update-index --assume-unchanged db/a.sql; echo x >> db/a.sql", "Modified db/a.sql"),
            ("git update-index --skip-worktree db/a.sql", "rm db/a.sql", "Deleted db/a.sql"),
            ("", "git rm -q --cached db/b.sql", ""),
            ("git add -f config/.env.local; save", "git rm -q --cached config/.env.local", ""),
            ("mkdir build; echo x > build/.env; git add -f build; save", "echo y > build/.env", "Modified build/.env"),
            ("printf 'a\\r\\n' > dos.txt; sleep 0.1", "git config core.autocrlf true", ""),
            ("", "git cherry-pick team", "Modified db/a.sql, Created db/c.sql"),
            ("", "git checkout team -- db/c.sql", "Created db/c.sql"),
            (
                "git checkout -qb own; echo x >> db/b.sql; save; git checkout -q main",
                "git reset -q --hard own",
                "Modified db/b.sql",
            ),
            ("echo x >> db/b.sql; save", "git reset -q --hard HEAD~1", "Modified db/b.sql"),
            ("echo x >> db/b.sql", "git stash -q", "Modified db/b.sql"),
            ("", "git checkout -qb mine; echo x >> db/b.sql; save", "Modified db/b.sql"),
            (
                "",
                "git checkout -qb mine; echo x >> db/b.sql; save; git checkout -q main; git merge -q mine; git branch -qd mine",
                "Modified db/b.sql",
            ),
            (
                "",
                "git checkout -qb mine; echo x >> db/b.sql; save; git checkout -q main; git merge -q --no-ff mine",
                "Modified db/b.sql",
            ),
            ("", "git merge -q --no-ff --no-commit team; echo x >> db/b.sql; save", "Modified db/b.sql"),
            ("", "echo x >> db/b.sql; save; rm -r .git/logs", "Modified db/b.sql"),
            ("", "mkdir .git/hooks; echo x > .git/hooks/pre-commit", "Created .git/hooks/pre-commit"),
            ("echo x >> db/a.sql; echo n > notes; rm README.md", "save", ""),
            ("", "echo x >> db/a.sql; save; git revert --no-edit HEAD", ""),
            ("git config core.autocrlf true; printf 'a\\r\\n' > dos.txt", "save", ""),
            ("git config core.fileMode false; echo x > tool; chmod +x tool", "save", ""),
        ],
    );
}

const WORK: &str = "Modified src/app.js";

#[test]
fn what_others_brought_in_is_not_the_work() {
    const CLASH: &str = "echo mine >> db/a.sql; save";
    check(
        project,
        &[
            ("", "git merge -q origin/team", ""),
            ("", "git pull -q . team; echo x >> db/c.sql", "Modified db/c.sql"),
            ("", "echo x >> src/app.js; save; git pull -q --no-rebase . team", WORK),
            ("", "echo x >> src/app.js; save; git pull -q --rebase . team", WORK),
            ("echo x >> README.md; save", "echo x >> src/app.js; save; git rebase -q team", WORK),
            ("echo x >> README.md", "echo x >> src/app.js; git rebase -q --autostash team", WORK),
            ("sed -i.log 1d db/a.sql; save", "git merge -q origin/team", ""),
            ("", "sed -i.log 1d db/a.sql; rm db/*.log; save; git merge -q team", "Modified db/a.sql"),
            ("", "sed -i.log 1d db/a.sql; rm db/*.log; save; git rebase -q team", "Modified db/a.sql"),
            ("", "sed -i.log 1d db/a.sql; rm db/*.log; save; git rebase -q team; git revert --no-edit HEAD", ""),
            ("", "git merge -q origin/team; git reset -q --hard ORIG_HEAD", ""),
            ("", "git merge -q origin/team; git checkout HEAD~1 -- db/a.sql", "Modified db/a.sql"),
            ("git update-ref refs/remotes/origin/main team", "git reset -q --hard origin/main", ""),
            ("", "git merge -q --no-ff --no-commit team", ""),
            (CLASH, "! git merge -q team", ""),
            (CLASH, "! git merge -q team; { seq 1 21; echo mine; } > db/a.sql; save", ""),
            (CLASH, "! git merge -q team; { echo mine; seq 1 21; } > db/a.sql; save", ""),
            (CLASH, "! git merge -q team; { seq 21 -1 1; echo mine; } > db/a.sql; save", "Modified db/a.sql"),
            (CLASH, "! git merge -q team; seq 1 30 > db/a.sql", "Modified db/a.sql"),
            (CLASH, "! git merge -q team; seq 1 30 > db/a.sql; save", "Modified db/a.sql"),
            (CLASH, "! git merge -q team; seq 2 21 > db/a.sql; save", "Modified db/a.sql"),
            (CLASH, "! git merge -q team; save", "Modified db/a.sql"),
            (CLASH, "git checkout -qb work origin/team", ""),
            (CLASH, "! git rebase -q team", ""),
            (CLASH, "! git rebase -q team; git rebase --abort", ""),
            (CLASH, "! git rebase -q team; seq 1 21 > db/a.sql; git add db; git rebase --continue", ""),
            ("", "git checkout -q team", ""),
            ("", "git checkout -q --detach team", ""),
            ("", "echo x >> src/app.js; save; git checkout -q team; echo x >> db/b.sql; save; git checkout -q -", WORK),
            (
                "git branch side",
                "git checkout -q side; echo x >> db/b.sql; save; git checkout -q -; git merge -q side",
                "Modified db/b.sql",
            ),
            ("", "git branch -m trunk; git merge -q origin/team; echo x >> src/app.js; save; git gc -q", WORK),
        ],
    );
}

#[test]
fn works_in_a_linked_worktree_and_leaves_one_inside_the_tree_alone() {
    check(project, &[("", "git worktree add -q workers/one team; echo x >> workers/one/db/a.sql", "")]);

    let (main, linked) = (project(), Scratch::folder());
    main.git(&["worktree", "add", "--quiet", "-b", "task", linked.root.as_str()]);
    let baseline = baseline(&linked);
    sh(&main, "echo x >> README.md; save");
    sh(&linked, "echo x >> db/b.sql; save; git merge -q main");
    assert_eq!(summary(&changes(&linked, &baseline)), "Modified db/b.sql");
    main.write(".git/hooks/pre-commit", "x");
    assert_eq!(summary(&changes(&linked, &baseline)), "Created .git/hooks/pre-commit, Modified db/b.sql");
}

fn with_submodule() -> Scratch {
    let scratch = project();
    let library = "git init -q -b main build/lib; (cd build/lib; echo 1 > lib.c; save; echo 2 > lib.c; save)";
    sh(&scratch, &format!("{library}; git submodule -q add ./build/lib vendor; save"));
    scratch
}

#[test]
fn looks_inside_submodules() {
    const BUMP: &str =
        "git checkout -qb bump; git -C vendor checkout -q HEAD~1; save; git checkout -q main; git submodule -q update
        git update-ref refs/remotes/origin/bump bump";
    check(
        with_submodule,
        &[
            ("", "echo x >> vendor/lib.c; echo x > vendor/new.c", "Modified vendor/lib.c, Created vendor/new.c"),
            ("", "(cd vendor; echo x >> lib.c; save); save", "Modified vendor/lib.c"),
            ("", "git -C vendor commit -q --allow-empty -m Empty", "Modified vendor"),
            ("echo x >> vendor/lib.c", "(cd vendor; echo y >> lib.c)", "Modified vendor/lib.c"),
            ("echo x >> vendor/lib.c", "git -C vendor checkout -q lib.c", "Modified vendor/lib.c"),
            (BUMP, "git merge -q origin/bump", ""),
            (BUMP, "git merge -q origin/bump; git submodule -q update", ""),
            ("git submodule -q deinit vendor", "git submodule -q update --init", ""),
            ("", "git init -q inner; echo x > inner/x", "Created inner"),
            ("git init -q inner; echo x > inner/x", "echo y > inner/x", "Modified inner/x"),
        ],
    );
}

#[test]
fn works_with_sha256_and_reference_tables() {
    for option in ["--object-format=sha256", "--ref-format=reftable"] {
        let scratch = Scratch::folder();
        let mut init = Command::new("git");
        if !init.args(["init", "-qb", "main", option, scratch.root.as_str()]).output().unwrap().status.success() {
            continue;
        }
        sh(&scratch, FILES);
        let unborn = baseline(&scratch);
        sh(&scratch, "save; git checkout -qb team; echo c > db/c.sql; save; git checkout -q main");
        sh(&scratch, "git update-ref refs/remotes/origin/team team");
        assert_eq!(summary(&changes(&scratch, &unborn)), "");
        let baseline = baseline(&scratch);
        sh(&scratch, "echo x >> src/app.js; save; git merge -q team");
        assert_eq!(summary(&changes(&scratch, &baseline)), WORK, "{option}");
        assert_eq!(tree(&scratch).branch().unwrap().as_deref(), Some("main"));
    }
}

#[test]
fn a_name_that_is_not_utf8_is_still_watched() {
    let scratch = project();
    let path = std::path::Path::new(scratch.root.as_str()).join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    if std::fs::write(&path, "one").is_err() {
        return;
    }
    let baseline = baseline(&scratch);
    scratch.commit();
    assert_eq!(summary(&changes(&scratch, &baseline)), "");
    std::fs::write(&path, "two").unwrap();
    assert_eq!(summary(&changes(&scratch, &baseline)), "Modified caf\u{fffd}351");
}

#[test]
fn blocking_an_ignored_folder_later_does_not_blame_its_old_files() {
    let scratch = project();
    sh(&scratch, "mkdir -p build/a; echo x > build/a/old.js; sleep 0.02");
    let baseline = baseline(&scratch);
    sh(&scratch, "sleep 0.02; echo x > build/a/new.js");
    let changes = tree(&scratch).changes(&baseline, &bounds_blocking(&["build/**"])).unwrap();
    assert_eq!(summary(&changes), "Created build/a/new.js");
}

#[test]
fn each_undo_command_undoes_its_change() {
    for commit in ["", "save"] {
        let scratch = with_submodule();
        sh(&scratch, "echo x > '[id].js'; echo x > i.js; save");
        let baseline = baseline(&scratch);
        sh(
            &scratch,
            "git merge -q origin/team; echo x >> db/a.sql; rm README.md; echo x > \"-it's\"; chmod +x db/b.sql",
        );
        sh(&scratch, &format!("echo y > '[id].js'; echo x >> vendor/lib.c; {commit}"));
        let mut left = changes(&scratch, &baseline);
        assert_eq!(left.len(), 6);
        while let Some(change) = left.pop() {
            sh(&scratch, &change.undo);
            assert_eq!(summary(&changes(&scratch, &baseline)), summary(&left), "{}", change.undo);
        }
    }
}

#[test]
fn a_change_keeps_its_id_until_the_file_changes_again() {
    let scratch = project();
    let baseline = baseline(&scratch);
    let id_after = |script| {
        sh(&scratch, script);
        changes(&scratch, &baseline)[0].content.clone()
    };
    let first = id_after("echo x >> README.md");
    assert_eq!(id_after("save"), first);
    assert_ne!(id_after("echo y >> README.md"), first);
}

#[test]
fn the_fingerprint_follows_the_files_and_not_the_commits() {
    let scratch = with_submodule();
    sh(&scratch, "echo x >> src/app.js; echo n > new; ln -s new link; rm README.md; echo x >> vendor/lib.c");
    let first = tree(&scratch).snapshot().unwrap();
    for same in ["git add -A", "save", "(cd vendor; save); save", "git reset -q HEAD~2", "echo x | tee plan.md a.log"] {
        sh(&scratch, same);
        assert_eq!(tree(&scratch).snapshot().unwrap().fingerprint, first.fingerprint, "{same}");
    }
    for (script, paths) in [
        ("echo x >> db/b.sql; save", "db/b.sql"),
        ("chmod +x new", "new"),
        ("mv new newer", "new newer"),
        ("ln -sf newer link", "link"),
        ("echo y >> vendor/lib.c", "vendor/lib.c"),
        ("git update-index --assume-unchanged db/b.sql; echo y >> db/b.sql", "db/b.sql"),
    ] {
        let before = tree(&scratch).snapshot().unwrap();
        sh(&scratch, script);
        assert_ne!(tree(&scratch).snapshot().unwrap().fingerprint, before.fingerprint, "{script}");
        assert_eq!(tree(&scratch).changed_since(&before).unwrap().join(" "), paths);
    }
}

#[test]
fn the_walk_ignores_what_git_ignores() {
    let scratch = Scratch::folder();
    let rules = "*.py[cod]\n/top\nout/\n!keep.pyc\ndocs/**/draft?\nlogs/**\n\\#note\n[!a-c]x\n{a,b}\n# all\n";
    let baseline = baseline(&scratch);
    scratch.write(".gitignore", rules);
    scratch.write("sub/.gitignore", "!*.pyo\n/local\n");
    let names = "a.pyc a.py keep.pyc top sub/top out/a sub/out docs/draft1 docs/a/b/draft2 docs/draft logs/a/b #note \
                 ax dx {a,b} a sub/a.pyo a.pyo sub/local local";
    names.split_whitespace().for_each(|name| scratch.write(name, "x"));
    let walked: Vec<String> = changes(&scratch, &baseline).into_iter().map(|change| change.path.into()).collect();
    scratch.git(&["init", "--quiet", "--template="]);
    assert_eq!(walked.join("\n"), scratch.git(&["ls-files", "--others", "--exclude-standard"]));
}

#[test]
fn line_counts_and_edit_sums_each_cost_one_call_of_git() {
    let scratch = project();
    sh(&scratch, "for n in $(seq 1 9); do seq 1 5 > src/$n; done; save");
    let baseline = baseline(&scratch);
    let mut sums = Vec::new();
    for (script, files, lines) in [
        ("sed -i.log 1d src/1; echo x >> src/1", 1, "+1 -1"),
        ("save", 1, "+1 -1"),
        ("for n in $(seq 2 9); do echo x >> src/$n; done", 9, "+9 -1"),
        ("save", 9, "+9 -1"),
    ] {
        sh(&scratch, script);
        let (changes, host) = (changes(&scratch, &baseline), Faulty::new(&NativeHost));
        let tree = Tree::new(&host, &scratch.root, Vec::new());
        assert_eq!(tree.sizes(&changes).unwrap().into_values().reduce(LineCounts::plus).unwrap().in_words(), lines);
        sums = tree.edit_sums(&changes).unwrap().into_values().collect();
        assert_eq!((sums.len(), host.git_calls.get()), (files, 2), "{script}");
    }
    assert!(sums[0] != sums[1] && sums[1..].iter().all(|sum| *sum == sums[1]), "{sums:?}");
}

#[test]
fn works_in_memory() {
    let host = MemoryHost::new();
    host.put("/project/src/a.js", b"one").unwrap();
    let tree = Tree::new(&host, &MemoryHost::root(), Vec::new());
    let (baseline, snapshot) = (tree.baseline(&bounds()).unwrap(), tree.snapshot().unwrap());
    host.put("/project/src/a.js", b"two").unwrap();
    assert_eq!(summary(&tree.changes(&baseline, &bounds()).unwrap()), "Modified src/a.js");
    assert_ne!(tree.snapshot().unwrap().fingerprint, snapshot.fingerprint);
    assert!(tree.diff(&baseline).unwrap().contains("+two"));
    assert_eq!(tree.branch().unwrap(), None);
}

#[test]
fn the_diff_shows_the_work_alone_and_is_bounded() {
    let scratch = project();
    let baseline = baseline(&scratch);
    sh(&scratch, "echo committed >> src/app.js; save; git merge -q origin/team; echo fresh > src/new.js; rm README.md");
    sh(&scratch, "echo SECRET_THING=1 > .env; printf 'a\\0b' > image; echo later >> db/c.sql");
    let diff = tree(&scratch).diff(&baseline).unwrap();
    for shown in ["+committed", "+++ b/src/new.js\n@@ -0,0 +1,1 @@\n+fresh", "-readme", " c\n+later", "binary"] {
        assert!(diff.contains(shown), "{shown} is not in {diff}");
    }
    assert!(!diff.contains("a.sql") && !diff.contains("SECRET_THING"), "{diff}");

    sh(&scratch, "for n in $(seq 1 20); do seq 1 100000 > src/big$n; done");
    let diff = tree(&scratch).diff(&baseline).unwrap();
    assert!(diff.len() < 320 * 1024 && diff.contains("Left out for length"), "{}", diff.len());
}

#[test]
fn looking_writes_nothing_and_mostly_costs_one_git_status() {
    let scratch = project();
    sh(&scratch, "touch src/app.js; sleep 0.1; cp -a .git build");
    let host = Faulty::new(&NativeHost);
    let tree = Tree::new(&host, &scratch.root, Vec::new());
    let baseline = tree.baseline(&bounds()).unwrap();
    let before = host.git_calls.get();
    tree.changes(&baseline, &bounds()).unwrap();
    tree.branch().unwrap();
    assert_eq!(host.git_calls.get() - before, 1);
    scratch.write("src/app.js", "changed");
    tree.snapshot().unwrap();
    tree.diff(&baseline).unwrap();
    assert_eq!(host.writes.get(), 0);
    sh(&scratch, "diff -r .git build");
}
