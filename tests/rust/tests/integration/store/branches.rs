//! Which branch the tree is on, and which branches carry a run along.

use planrail_base::host::Host;
use planrail_changes::{Tree, Whereabouts};
use planrail_native::NativeHost;
use planrail_tests::Scratch;

use super::tree::sh;

#[test]
fn names_the_branch() {
    let scratch = Scratch::repository();
    let tree = Tree::new(&NativeHost, &scratch.root, Vec::new());
    for (script, branch) in [
        ("", Some("main")),
        ("git checkout -q --detach", None),
        ("git checkout -qb fix/año; echo 1 > a; save", Some("fix/año")),
        ("git checkout -q main; echo 2 > a; save; git checkout -q -; ! git rebase main", Some("fix/año")),
    ] {
        sh(&scratch, script);
        assert_eq!(tree.branch().unwrap().as_deref(), branch, "{script}");
    }
}

#[test]
fn a_run_goes_where_its_work_goes() {
    let born = "git commit -q --allow-empty -m First; git branch old";
    for (before, after, is_carried) in [
        (born, "git checkout -qb x", true),
        (born, "git switch -qc x; echo 1 > a; save", true),
        (born, "git branch x; git checkout -q x", true),
        (born, "git checkout -q old; git checkout -qb x main", true),
        (born, "git checkout -qb between; git checkout -qb x", true),
        (born, "git checkout -qb first; git branch -m x", true),
        (born, "git branch -m x", true),
        (born, "git checkout -qb x old", true),
        (born, "git checkout -qb work; echo 1 > a; save; git checkout -qb x old", false),
        (born, "git checkout -qb work; git checkout -qb x main", false),
        (born, "git checkout -qb work; echo 1 > a; save; git checkout -q main; git checkout -qb x", false),
        (
            born,
            "git checkout -qb work; echo 1 > a; git add a; git stash -q; git checkout -q main; git checkout -qb x",
            false,
        ),
        (born, "git checkout -qb work; git checkout -q main; git checkout -qb x", true),
        (born, "git checkout -qb work; echo 1 > a; save; git checkout -qb x old; git merge -q work", true),
        (born, "git checkout -q old; git checkout -qb x", false),
        (born, "git checkout -q --orphan x", false),
        (born, "git checkout -q --orphan x; echo 1 > a; save", false),
        ("git commit -q --allow-empty -m First; git branch x", "git checkout -q x", false),
        ("", "git checkout -qb x", true),
        ("", "git checkout -qb x; echo 1 > a; save", true),
    ] {
        let scratch = Scratch::folder();
        sh(&scratch, &format!("git init -qb main\n{before}\nsleep 0.01"));
        let since = NativeHost.now().unwrap();
        let tree = Tree::new(&NativeHost, &scratch.root, Vec::new());
        let bookmark = tree.head_log().unwrap().bookmark();
        sh(&scratch, &format!("sleep 0.01; {after}"));
        let (log, start) =
            (tree.head_log().unwrap(), Whereabouts { branches: vec!["main".into()], ..Default::default() });
        let run = tree.route(&log, &start, Some(&bookmark), since).unwrap().whereabouts;
        assert_eq!(run.holds(Some("x")) || tree.has_received(&run, &log).unwrap(), is_carried, "{before} | {after}");
    }
}
