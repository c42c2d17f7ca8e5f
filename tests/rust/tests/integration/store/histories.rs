//! Random git histories, in which every line says who wrote it. The work's changes are the files with a line of the run's.

use planrail_changes::Tree;
use planrail_guard::{Bounds, Guardrails};
use planrail_native::NativeHost;
use planrail_tests::Scratch;

use super::tree::sh;

const FILES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// A conflict is settled by keeping the lines of both sides, each once.
const TOOLS: &str = r#"
top() { { echo "$2"; cat "$1"; } > new; mv new "$1"; }
end() { echo "$2" >> "$1"; }
keep() { git diff --quiet HEAD || save; }
settle() {
    for file in $(git diff --name-only --diff-filter=U); do
        grep -v '^[<=>]\{7\}' "$file" | awk '!seen[$0]++' > new; mv new "$file"; git add "$file"
    done
}
join() { git merge -q "$@" || { settle; git commit -q --no-edit; }; }
squash() { git merge -q --squash "$1" || settle; keep; }
replay() { git rebase -q "$1" || while [ -d .git/rebase-merge ]; do settle; git rebase --continue || true; done; }
team() { (cd ../team; git fetch -q; git reset -q --hard origin/main; "$@"; keep; git push -q origin main); }
worker() { keep; git worktree add -q -b w$1 ../w$1 $2; (cd ../w$1; end $3 run-$1; save); git worktree remove ../w$1; }
offer() { keep; git push -qf origin HEAD:offered; }
"#;

/// `@` stands for a file, and `%` for the action's number.
const ACTIONS: [&str; 22] = [
    "end @ run-%",
    "end @ run-%; save",
    "top @ run-%; save",
    "team end @ team-%",
    "team top @ team-%",
    "team end @ team-%; keep; git fetch -q; join origin/main",
    "team end @ team-%; keep; git fetch -q; replay origin/main",
    "team top @ team-%; keep; git pull -q --no-rebase origin main || { settle; git commit -q --no-edit; }",
    "team end @ team-%; git fetch -q",
    "git switch -qc b%",
    "keep; git fetch -q; old=$(git branch --show-current); git switch -qc b% origin/main; join $old",
    "worker % HEAD @; join w%; git branch -qD w%",
    "worker % HEAD @; join --no-ff w%",
    "worker % HEAD @; squash w%; git branch -qD w%",
    "git fetch -q; worker % origin/main @; join w%; git branch -qD w%",
    "end @ run-%; save; end @ run-%-more; git commit -qa --amend -m Amended",
    "offer",
    "offer; team join --no-ff origin/offered; git fetch -q; join origin/main",
    "offer; team join origin/offered; team end @ team-%; git fetch -q; join origin/main",
    "offer; team squash origin/offered; git fetch -q; join origin/main",
    "offer; team join --no-ff origin/offered; git switch -q main; git fetch -q; join origin/main",
    "keep; old=$(git branch --show-current); git switch -q main; join $old",
];

#[test]
fn no_change_of_the_runs_is_missed_and_nothing_pulled_is_called_one() {
    let seeds = std::env::var("PLANRAIL_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    let mut failures = Vec::new();
    for seed in 0..seeds {
        let (scratch, mut random) = (Scratch::folder(), fastrand::Rng::with_seed(seed));
        let play = |script: &str| sh(&scratch, &format!("{TOOLS}\ncd work\n{script}"));
        sh(&scratch, "git init -qb main work; git init -q --bare -b main origin.git");
        play(&format!("for file in {}; do seq 1 9 > $file; done; save", FILES.join(" ")));
        play("git remote add origin ../origin.git; git push -q origin main; git clone -q ../origin.git ../team");
        let mut story = random.choice(["", "git switch -qc feature", "end a early; save"]).unwrap().to_owned();
        play(&story);
        let tree = Tree::new(&NativeHost, &scratch.root.child("work"), Vec::new());
        let bounds = Bounds::new(&Guardrails::default());
        let baseline = tree.baseline(&bounds).unwrap();
        for number in 0..8 {
            let action = random.choice(ACTIONS).unwrap().replace('@', random.choice(FILES).unwrap());
            let action = action.replace('%', &number.to_string());
            story += &format!("\n{action}");
            play(&action);
            let is_the_runs = |file: &&str| scratch.read(&format!("work/{file}")).contains("run-");
            let wanted: Vec<&str> = FILES.into_iter().filter(is_the_runs).collect();
            let found: Vec<String> =
                tree.changes(&baseline, &bounds).unwrap().into_iter().map(|it| it.path.into()).collect();
            if found != wanted {
                failures.push(format!("seed {seed} found {found:?}, not {wanted:?}:\n{story}"));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
