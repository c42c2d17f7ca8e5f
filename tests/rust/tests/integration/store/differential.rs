//! Random edits and git commands, with the tree's answers checked against a plain reading of every file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use planrail_changes::Tree;
use planrail_guard::{Bounds, Guardrails};
use planrail_native::NativeHost;
use planrail_tests::Scratch;

use super::tree::sh;

const PATHS: [&str; 5] = ["a", "b", "d/a", "d/b", "e"];
/// None of these brings in other people's work, so every difference is the work's.
const ACTIONS: [&str; 20] = [
    "mkdir -p d; rm -f @; echo 1 > @",
    "mkdir -p d; rm -f @; echo 2 > @",
    "mkdir -p d; rm -f @; echo 3 > @",
    "rm -f @",
    "test -L @ || chmod +x @",
    "rm -f @; ln -s nowhere @",
    "mv @ e",
    "git add -A",
    "git add -N @",
    "git rm -q --cached @",
    "git commit -qm Staged",
    "save",
    "save",
    "git commit -q --amend -am Amended",
    "git reset -q --soft HEAD~1",
    "git reset -q HEAD~1",
    "git reset -q --hard HEAD~1",
    "git stash -qu",
    "git stash pop -q",
    "git update-index --assume-unchanged @",
];

fn files(scratch: &Scratch) -> BTreeMap<&'static str, (u32, Vec<u8>)> {
    let read = |path: &'static str| {
        let file = Path::new(scratch.root.as_str()).join(path);
        let mode = fs::symlink_metadata(&file).ok()?.permissions().mode() & 0o170_100;
        Some((path, (mode, fs::read(file).unwrap_or_default())))
    };
    PATHS.into_iter().filter_map(read).collect()
}

#[test]
fn the_changes_are_exactly_the_files_that_differ() {
    let seeds = std::env::var("PLANRAIL_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let (scratch, mut random, mut story) = (Scratch::repository(), fastrand::Rng::with_seed(seed), Vec::new());
        let mut act = |count| {
            let mut action = || random.choice(ACTIONS).unwrap().replace('@', random.choice(PATHS).unwrap());
            let script: String = (0..count).map(|_| format!("({}) || true\n", action())).collect();
            sh(&scratch, &script);
            story.push(script);
            story.join("--\n")
        };
        act(14);
        let (tree, bounds) = (Tree::new(&NativeHost, &scratch.root, Vec::new()), Bounds::new(&Guardrails::default()));
        let (baseline, snapshot, before) = (tree.baseline(&bounds).unwrap(), tree.snapshot().unwrap(), files(&scratch));
        for _ in 0..8 {
            let (story, now) = (act(2), files(&scratch));
            let differing: BTreeSet<_> = PATHS.into_iter().filter(|path| before.get(path) != now.get(path)).collect();
            let differing: Vec<_> = differing.into_iter().collect();
            let changed: Vec<_> =
                tree.changes(&baseline, &bounds).unwrap().into_iter().map(|it| it.path.to_string()).collect();
            assert_eq!(changed, differing, "seed {seed}:\n{story}");
            assert_eq!(tree.changed_since(&snapshot).unwrap(), differing, "seed {seed}:\n{story}");
            let is_same = tree.snapshot().unwrap().fingerprint == snapshot.fingerprint;
            assert_eq!(is_same, differing.is_empty(), "seed {seed}:\n{story}");
        }
    }
}
