//! The git commands that change the working tree. Git is asked which files they would change.

use std::collections::BTreeSet;

use planrail_base::paths;

use super::git::{ask, loses, top_level};
use super::{builds, copy, editors, within};
use crate::effect::{EffectKind, Weight};
use crate::files::{Last, Node, child};
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::{Shell, is_known, unknown};
use crate::view::EntryKind;

const NAMES: [&str; 6] = ["--name-status", "--no-renames", "--no-relative", "--no-ext-diff", "--no-textconv", "-z"];
const VALUED: &str = "-b -B -c -C --create --force-create --orphan --source -m --message --mainline -X --strategy-option \
    --strategy --onto -F --file --conflict --pathspec-from-file";

/// A path from the top of the repository, and what happens to it.
type Change = (EffectKind, String);

pub(super) fn change(shell: &mut Shell, verb: &str, words: &[String]) -> Option<()> {
    let valued = match verb {
        "restore" => "-s --source --conflict --pathspec-from-file",
        "checkout" | "switch" => "-b -B -c -C --create --force-create --orphan --conflict --pathspec-from-file",
        "apply" | "am" => "-p -C --directory --exclude --include --whitespace",
        _ => VALUED,
    };
    let arguments = Arguments::new(words, valued);
    if arguments.has("--pathspec-from-file") {
        shell.simulation.opaque("git reads its paths from a file");
    }
    match verb {
        "merge" | "rebase" | "cherry-pick" | "revert" | "am" if arguments.has("--abort --continue --skip --quit") => {
            shell.simulation.opaque(&format!("`git {verb}` goes on from where it stopped"));
        }
        "reset" if arguments.has("--hard") => loses(shell, "`git reset --hard` discards uncommitted changes"),
        "reset" if arguments.has("--merge --keep") => visit(shell, arguments.operands.first()?),
        "reset" => {}
        "checkout" | "switch" => checkout(shell, verb, &arguments),
        "restore" if arguments.has("-S --staged") && !arguments.has("-W --worktree") => {}
        "restore" => restore(shell, arguments.value("-s --source"), &arguments.operands),
        "stash" => stash(shell, &arguments),
        "merge" | "rebase" if !arguments.operands.is_empty() && !arguments.has("-i --interactive -x --exec --onto") => {
            let changes = made_on(shell, arguments.operand(0));
            let weight = weight_of(shell, arguments.operand(0));
            record(shell, changes, weight);
        }
        "cherry-pick" | "revert" => {
            let query: &[&str] = if verb == "revert" { &["show", "--format=", "-R"] } else { &["show", "--format="] };
            let changes = changes(shell, &[query, &["--diff-merges=first-parent"]].concat(), &arguments.operands, &[]);
            record(shell, changes, if verb == "revert" { Weight::Undo } else { Weight::Full });
        }
        "apply" | "am" => apply(shell, &arguments),
        "rm" | "mv" if arguments.has("-n --dry-run --cached") => {}
        "rm" => remove(shell, &arguments),
        "mv" => drop(copy::relocate(shell, verb, words)),
        _ if builds::run(shell, &format!("git-{verb}"), words) => {}
        _ => shell.simulation.opaque(&format!("planrail cannot tell what `git {verb}` changes")),
    }
    Some(())
}

fn changes(shell: &mut Shell, query: &[&str], revisions: &[&str], paths: &[&str]) -> Option<Vec<Change>> {
    let output = ask(shell, &[query, &NAMES].concat(), revisions, paths)?;
    let fields: Vec<&str> = output.split_terminator('\0').collect();
    let kind = |status: &str| match status.trim() {
        "A" => EffectKind::Create,
        "D" => EffectKind::Delete,
        _ => EffectKind::Change,
    };
    Some(fields.as_chunks::<2>().0.iter().map(|[status, path]| (kind(status), (*path).to_owned())).collect())
}

fn listed(shell: &mut Shell, options: &[&str], paths: &[&str], kind: EffectKind) -> Option<Vec<Change>> {
    let output = ask(shell, &[&["ls-files", "-z", "--full-name"], options].concat(), &[], paths)?;
    Some(output.split_terminator('\0').map(|path| (kind, path.to_owned())).collect())
}

fn record(shell: &mut Shell, changes: Option<Vec<Change>>, weight: Weight) {
    let (Some(changes), Some(top)) = (changes, top_level(shell)) else {
        return shell.simulation.unknown("git cannot say in advance which files would change");
    };
    for (kind, path) in changes {
        let path = child(&top, &path);
        shell.simulation.record(kind, &path, false, weight);
        shell.simulation.files.set(&path, if kind == EffectKind::Delete { Node::Gone } else { Node::File(None) });
    }
}

fn visit(shell: &mut Shell, revision: &str) {
    let revision = if revision == "-" { "@{-1}" } else { revision };
    // A branch that exists only on the remote is made on the way.
    let mut changes = changes(shell, &["diff"], &["HEAD", revision], &[])
        .or_else(|| changes(shell, &["diff"], &["HEAD", &format!("origin/{revision}")], &[]));
    if let Some(changes) = changes.as_mut().filter(|_| weight_of(shell, revision) == Weight::Topic) {
        let made: BTreeSet<String> = made_on(shell, revision).into_iter().flatten().map(|(_, path)| path).collect();
        let own = changes.extract_if(.., |(_, path)| made.contains(path)).collect();
        record(shell, Some(own), Weight::Topic);
    }
    record(shell, changes, Weight::History);
}

/// What the commits that only this revision has would change.
fn made_on(shell: &mut Shell, revision: &str) -> Option<Vec<Change>> {
    changes(shell, &["diff"], &[&format!("HEAD...{revision}")], &[])
}

fn weight_of(shell: &mut Shell, revision: &str) -> Weight {
    if revision == "FETCH_HEAD" || is_shared(shell, revision) == Some(true) { Weight::History } else { Weight::Topic }
}

/// Whether it names a tag, a remote's branch or a trunk. A bare commit has no name, and so is not known to be shared.
fn is_shared(shell: &mut Shell, revision: &str) -> Option<bool> {
    // A repository with no remote does not say which branch is its trunk.
    const USUAL_TRUNKS: &str = "main master trunk develop";
    let name = ask(shell, &["rev-parse", "--symbolic-full-name"], &[revision], &[])?;
    let name = name.lines().next()?;
    let Some(branch) = name.strip_prefix("refs/heads/") else {
        return Some(name.starts_with("refs/remotes/") || name.starts_with("refs/tags/"));
    };
    let defaults = ["for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/*/HEAD"];
    Some(is_listed(USUAL_TRUNKS, branch) || ask(shell, &defaults, &[], &[])?.lines().any(|trunk| trunk == branch))
}

fn checkout(shell: &mut Shell, verb: &str, arguments: &Arguments) {
    if arguments.has("-f --force --discard-changes") {
        loses(shell, &format!("`git {verb} --force` discards uncommitted changes"));
    }
    let is_path = |word: &str| word.contains(['*', ':']) || shell.kind(word, Last::Keep).is_some();
    let first = arguments.operand(0);
    let starts_branch = arguments.has("-b -B -c -C --create --force-create --orphan");
    let revisions = match arguments.separator {
        _ if verb == "switch" || starts_branch => arguments.operands.len(),
        Some(count) => count,
        // A name that is both a branch and a path means the branch.
        None if is_path(first) || !is_known(first) => usize::from(
            shell.is_folder(first) && first != "." && ask(shell, &["rev-list", "-1"], &[first], &[]).is_some(),
        ),
        None => 1,
    };
    match arguments.operands.split_at_checked(revisions).unwrap_or_default() {
        ([], []) => {}
        ([deleted], [])
            if !starts_branch
                && shell.simulation.repository.tracked().is_some_and(|files| files.contains(*deleted)) =>
        {
            restore(shell, None, &[deleted]);
        }
        ([revision, ..], []) => visit(shell, revision),
        (source, paths) => restore(shell, source.first().copied(), paths),
    }
}

/// Restoring a named file is an ordinary write, unless that discards changes. Restoring a folder is always destructive.
fn restore(shell: &mut Shell, source: Option<&str>, paths: &[&str]) {
    const DISCARDS: &str = "restoring with git discards uncommitted changes";
    let is_wide = |word: &&str| word.contains('*') || word.starts_with(':') || shell.is_folder(word);
    let (wide, named): (Vec<&str>, Vec<&str>) = paths.iter().copied().partition(is_wide);
    for word in named {
        if let Some(path) = shell.target(word, Last::Keep) {
            shell.simulation.record(EffectKind::Change, &path, false, Weight::Undo);
            shell.simulation.files.set(&path, Node::File(None));
        }
    }
    let other = source.filter(|source| *source != "HEAD");
    if !wide.is_empty() && (other.is_none() || wide.iter().any(|word| is_listed(". ./ :/", word))) {
        return loses(shell, DISCARDS);
    }
    if let Some(source) = other.filter(|_| !wide.is_empty()) {
        let changes = changes(shell, &["diff", "-R"], &[source], &wide);
        record(shell, changes, Weight::Undo);
    }
    if shell.policy.keeps_copies && wide.is_empty() && paths.iter().all(|word| is_known(word)) {
        return;
    }
    if shell.look().is_none() {
        shell.simulation.missed_a_value = true;
    }
    let dirty = changes(shell, &["diff", "--diff-filter=d"], &[], paths).unwrap_or_default();
    if dirty.iter().any(|(_, path)| !shell.policy.drifted_paths.contains(&path.into())) {
        loses(shell, DISCARDS);
    }
}

fn stash(shell: &mut Shell, arguments: &Arguments) {
    let verb = if arguments.separator == Some(0) { "" } else { arguments.operand(0) };
    match verb {
        "list" | "show" | "create" | "store" => {}
        "drop" | "clear" => loses(shell, &format!("`git stash {verb}` throws away stashed changes")),
        "pop" | "apply" if shell.stashed > 0 && arguments.operands.len() == 1 => {
            shell.stashed -= usize::from(verb == "pop")
        }
        "pop" | "apply" | "branch" => {
            let entry = match arguments.operand(if verb == "branch" { 2 } else { 1 }) {
                "" => "stash@{0}".into(),
                number if number.parse::<u32>().is_ok() => format!("stash@{{{number}}}"),
                entry => entry.to_owned(),
            };
            let mut found = changes(shell, &["diff"], &[&format!("{entry}^"), &entry], &[]);
            let untracked = changes(shell, &["show", "--format=", "--root"], &[&format!("{entry}^3")], &[]);
            found.iter_mut().for_each(|found| found.extend(untracked.iter().flatten().cloned()));
            record(shell, found, Weight::Stashed);
        }
        _ => {
            let paths = if verb == "save" { &[][..] } else { arguments.operands_from(usize::from(verb == "push")) };
            let mut taken = changes(shell, &["diff", "-R"], &["HEAD"], paths);
            if arguments.has("-u --include-untracked -a --all") {
                let options: &[&str] = if arguments.has("-a --all") { &["-o"] } else { &["-o", "--exclude-standard"] };
                let untracked = listed(shell, options, paths, EffectKind::Delete);
                taken = taken.zip(untracked).map(|(tracked, untracked)| [tracked, untracked].concat());
            }
            // With nothing to stash, a later `pop` takes an older entry.
            shell.stashed += usize::from(
                taken.as_ref().is_none_or(|taken| !taken.is_empty()) || shell.simulation.effect_count() > 0,
            );
            shell.simulation.is_blurred = true;
            record(shell, taken, Weight::Stashed);
        }
    }
}

fn apply(shell: &mut Shell, arguments: &Arguments) {
    if arguments.has("--cached") || (arguments.has("--check --stat --numstat --summary") && !arguments.has("--apply")) {
        return;
    }
    if arguments.has("--include --exclude") {
        return shell.simulation.opaque("`git apply` picks files from the patch");
    }
    let strip = arguments.value("-p").and_then(|count| count.parse().ok()).unwrap_or(1);
    for file in if arguments.operands.is_empty() { &["-"] } else { arguments.operands.as_slice() } {
        let diff = shell.read(file).unwrap_or_else(|| unknown().into());
        // A diff that git made names its paths from the top.
        let base = if diff.contains("diff --git ") { top_level(shell).unwrap_or_else(unknown) } else { String::new() };
        let folder = within(&base, arguments.value("--directory").unwrap_or_default());
        editors::apply_diff(shell, &diff, &folder, Some(strip), arguments.has("-R --reverse"));
    }
}

fn remove(shell: &mut Shell, arguments: &Arguments) {
    let before = shell.simulation.effect_count();
    let here = shell.locate(".", Last::Follow);
    let is_untracked = |word: &&str| {
        // Git follows no link on the way.
        let path = here.as_ref().map(|here| paths::join(here, word));
        let path = path.filter(|_| shell.kind(word, Last::Keep) != Some(EntryKind::Folder));
        let path = path.as_ref().and_then(|path| shell.simulation.files.in_root(path));
        path.is_some_and(|path| shell.simulation.repository.tracked().is_some_and(|files| !files.contains(path)))
    };
    // One name that git does not track makes it remove nothing.
    let may_fail = arguments.operands.len() > 1 && arguments.operands.iter().any(is_untracked);
    for word in &arguments.operands {
        if word.contains(['*', '?']) || word.starts_with(':') || shell.kind(word, Last::Keep) == Some(EntryKind::Folder)
        {
            let tracked = listed(shell, &[], &[word], EffectKind::Delete);
            record(shell, tracked, Weight::Full);
        } else {
            shell.simulation.delete(&shell.state.cwd, word);
        }
    }
    if may_fail {
        shell.simulation.doubt_effects(before);
    }
}
