//! git: what only reads, what is ordinary bookkeeping, and what loses work. `git_tree` has what changes files.

use planrail_base::paths;

use super::text::some_name;
use super::{Handlers, base_name, git_tree, within};
use crate::files::{Last, Node, SOME_NAME, child};
use crate::is_listed;
use crate::places::is_scratch;
use crate::shell::arguments::Arguments;
use crate::shell::{self, Ran, Shell, is_exact, is_known};

pub(super) const HANDLERS: Handlers = &[("git", git)];

/// These read, or change only git's own records in ways that lose nothing.
const HARMLESS: &str = "status add stage commit fetch tag notes blame annotate shortlog describe show-ref show-branch \
    for-each-ref ls-tree ls-remote cat-file rev-list name-rev merge-base merge-tree diff-tree diff-index diff-files \
    range-diff cherry whatchanged count-objects fsck check-ignore check-attr check-ref-format verify-commit verify-tag \
    help version var hash-object write-tree commit-tree update-index symbolic-ref repack pack-refs maintenance \
    interpret-trailers patch-id stripspace";

fn git(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let (global, rest) = Arguments::leading(words, "-C -c --git-dir --work-tree --namespace --config-env");
    let (verb, rest) = rest.split_first()?;
    if is_listed(HARMLESS, verb) || matches!(rest, [only] if only == "--help" || only == "-h") {
        return None;
    }
    let is_set = |name| shell.state.variables.contains_key(name);
    let is_elsewhere = global.has("--git-dir --work-tree") || is_set("GIT_DIR") || is_set("GIT_WORK_TREE");
    Some(shell.subshell(|shell| {
        global.values("-C").into_iter().for_each(|folder| shell.enter(folder));
        if is_elsewhere {
            shell.state.cwd = shell::unknown();
        }
        subcommand(shell, verb, rest, &global).unwrap_or_default()
    }))
}

fn subcommand(shell: &mut Shell, verb: &str, words: &[String], global: &Arguments) -> Option<Ran> {
    let arguments = Arguments::new(words, "--output -e");
    let first = arguments.operand(0);
    match verb {
        "diff" | "log" | "show" | "ls-files" | "grep" => {
            arguments.values("--output").into_iter().for_each(|file| shell.write(file));
            return listing(shell, verb, &arguments, global).or(Some(Ran::undecided()));
        }
        "rev-parse" if arguments.has("--show-toplevel") => return Some(Ran::lines([top_level(shell)?], '\n')),
        "rev-parse" if arguments.has_only("--short") && arguments.operands.len() == 1 => return some_name(),
        "rev-parse" => return Some(Ran::undecided()),
        "push" => push(shell, words),
        "branch" if arguments.has("-D") || (arguments.has("-d --delete") && arguments.has("-f --force")) => {
            loses(shell, "`git branch -D` deletes a branch whose commits may be nowhere else");
        }
        "branch" if arguments.has("-f --force") => loses(shell, "`git branch --force` drops a branch's commits"),
        "clean" if !arguments.has("-n --dry-run") => {
            loses(shell, "`git clean` deletes files that git cannot bring back")
        }
        "reflog" if is_listed("expire delete drop", first) => loses(shell, "`git reflog` is told to forget commits"),
        "gc" if arguments.has("--prune") => loses(shell, "`git gc --prune` deletes commits that no branch holds"),
        "prune" if !arguments.has("-n --dry-run") => loses(shell, "`git prune` deletes commits that no branch holds"),
        "update-ref" => loses(shell, "`git update-ref` moves or deletes a branch with no check"),
        "filter-branch" | "filter-repo" => loses(shell, &format!("`git {verb}` rewrites history")),
        "remote" if is_listed("add remove rm rename set-url set-branches", first) => write_config(shell),
        "branch" | "clean" | "reflog" | "gc" | "prune" | "remote" => {}
        "config" => config(shell, words),
        "init" | "clone" | "worktree" | "submodule" => make_repository(shell, verb, words),
        "archive" | "format-patch" | "bundle" => export(shell, verb, words),
        _ if !is_known(verb) => return shell.give_up("the verb of `git` is only known when it runs"),
        "stash" => git_tree::change(shell, verb, words)?,
        _ => return shell.unless_it_refuses(|shell| git_tree::change(shell, verb, words).and(None)),
    }
    None
}

/// The root of the repository that the current folder is in.
pub(super) fn top_level(shell: &Shell) -> Option<String> {
    let (here, files) = (shell.locate(".", Last::Follow)?, &shell.simulation.files);
    let top =
        paths::ancestors(&here).find(|folder| *folder == files.root || files.kind(&child(folder, ".git")).is_some());
    Some(top.unwrap_or(&here).into())
}

/// A repository in a temp folder has nothing to lose.
pub(super) fn loses(shell: &mut Shell, action: &str) {
    if !top_level(shell).is_some_and(|top| is_scratch(&shell.simulation.files, &top)) {
        shell.destructive(action);
    }
}

/// Asks git in the current folder. The agent's words go in only where they cannot be read as options.
pub(super) fn ask(shell: &mut Shell, fixed: &[&str], revisions: &[&str], paths: &[&str]) -> Option<String> {
    const WORK_PER_QUERY: usize = 256 * 1024;
    shell.look()?;
    let is_safe = revisions.iter().all(|word| is_exact(word) && !word.starts_with('-'))
        && paths.iter().all(|word| is_exact(word));
    let folder = shell.locate(".", Last::Follow).filter(|_| is_safe)?;
    shell.spend(WORK_PER_QUERY)?;
    shell.simulation.files.view.git(&folder, &[fixed, revisions, &["--"], paths].concat())
}

/// The output of the queries that list files.
fn listing(shell: &mut Shell, verb: &str, arguments: &Arguments, global: &Arguments) -> Option<Ran> {
    let (followed, needed) = match verb {
        "ls-files" => ("-z -m --modified -o --others --exclude-standard -c --cached -d --deleted -i --ignored", ""),
        "diff" => ("-z --name-only --cached --staged --diff-filter --relative", "--name-only"),
        "grep" => ("-z -l --name-only --files-with-matches -i -w -F -E -I -e", "-l --name-only --files-with-matches"),
        _ => return None,
    };
    shell.listen().filter(|()| arguments.has_only(followed) && (needed.is_empty() || arguments.has(needed)))?;
    let mut fixed = vec![verb.to_owned()];
    for (option, value) in arguments.options() {
        fixed.push(
            [option, if value.is_some() && option.starts_with("--") { "=" } else { "" }, value.unwrap_or_default()]
                .concat(),
        );
    }
    let split = if verb == "ls-files" { 0 } else { arguments.separator.unwrap_or(arguments.operands.len()) };
    let (before, after) = arguments.operands.split_at_checked(split)?;
    // Before `--`, a word that names a file is a path. A pattern comes first of all.
    let skipped = usize::from(verb == "grep" && !arguments.has("-e"));
    let names = before
        .iter()
        .skip(skipped)
        .take_while(|word| !word.contains('*') && shell.kind(word, Last::Keep).is_none())
        .count();
    let (revisions, paths) = before.split_at_checked(skipped + names)?;
    // Names are quoted as they will be for the command. No other setting is passed on, since one may name a program.
    let quoting =
        global.values("-c").into_iter().filter(|setting| setting.to_lowercase().starts_with("core.quotepath="));
    let fixed: Vec<&str> =
        quoting.flat_map(|setting| ["-c", setting]).chain(fixed.iter().map(String::as_str)).collect();
    let output =
        fixed.iter().all(|word| is_exact(word)).then(|| ask(shell, &fixed, revisions, &[paths, after].concat()))??;
    // What this call wrote earlier, git has not seen.
    Some(Ran::printing(if shell.simulation.effect_count() > 0 { output + &shell::unknown() } else { output }))
}

fn push(shell: &mut Shell, words: &[String]) {
    let arguments = Arguments::new(words, "-o --push-option --repo --receive-pack");
    let has_refspec = |mark| arguments.operands_from(1).iter().any(|refspec| refspec.starts_with(mark));
    if arguments.has("-n --dry-run") {
    } else if arguments.has("-f --force --force-with-lease --mirror") || has_refspec('+') {
        shell.destructive("a forced `git push` overwrites the remote's history");
    } else if arguments.has("-d --delete --prune") || has_refspec(':') {
        shell.destructive("this `git push` deletes from the remote");
    }
}

fn write_config(shell: &mut Shell) {
    let top = top_level(shell).unwrap_or_else(shell::unknown);
    shell.write(&child(&top, ".git/config"));
}

fn config(shell: &mut Shell, words: &[String]) {
    let arguments = Arguments::new(words, "-f --file --blob -t --type --default --comment --value");
    let changes = "--add --unset --unset-all --replace-all --rename-section --remove-section -e --edit";
    let asks = arguments.has("--get --get-all --get-regexp --get-urlmatch --get-color --get-colorbool -l --list");
    let sets = arguments.operands.len() > 1 && !asks && !is_listed("get list", arguments.operand(0));
    match arguments.value("-f --file") {
        _ if !(sets || arguments.has(changes) || arguments.operand(0) == "edit") => {}
        Some(file) => shell.write(file),
        None if arguments.has("--global") => shell.write(&child(&shell.values("HOME").concat(), ".gitconfig")),
        None if arguments.has("--system") => shell.write("/etc/gitconfig"),
        None => write_config(shell),
    }
}

fn make_repository(shell: &mut Shell, verb: &str, words: &[String]) {
    let valued =
        "-b -B --branch --initial-branch --depth -o --origin -c --config --filter --reference --template --name -j";
    let arguments = Arguments::new(words, valued);
    let cloned_to = |at| match arguments.operand(at + 1) {
        "" => base_name(arguments.operand(at)).trim_end_matches(".git"),
        folder => folder,
    };
    let folder = match (verb, arguments.operand(0)) {
        ("init", folder) => return make_git_folder(shell, folder),
        ("clone", _) => cloned_to(0),
        ("worktree", "add") => arguments.operand(1),
        ("worktree", "remove") if shell.is_scratch(arguments.operand(1)) => return,
        ("worktree", "remove") if arguments.has("-f --force") => {
            return loses(shell, "`git worktree remove --force` discards that worktree's changes");
        }
        ("submodule", "add") => {
            shell.write(&child(&top_level(shell).unwrap_or_else(shell::unknown), ".gitmodules"));
            cloned_to(1)
        }
        (_, "" | "list" | "status" | "summary" | "prune" | "lock" | "unlock") => return,
        _ => return shell.simulation.opaque(&format!("`git {verb}` changes another working tree")),
    };
    shell.make_folders(folder);
    shell.write_inside(folder);
    make_git_folder(shell, folder);
}

fn make_git_folder(shell: &mut Shell, folder: &str) {
    let word = child(folder, ".git");
    if let Some(path) = shell.target(&word, Last::Follow).filter(|path| shell.simulation.files.kind(path).is_none()) {
        shell.simulation.make_folders(&path);
        shell.simulation.files.set(&path, Node::Folder);
    }
}

fn export(shell: &mut Shell, verb: &str, words: &[String]) {
    let arguments = Arguments::new(words, "-o --output --output-directory --format --prefix");
    let output = arguments.value("-o --output --output-directory");
    match verb {
        "bundle" if arguments.operand(0) == "create" && arguments.operand(1) != "-" => {
            shell.write(arguments.operand(1))
        }
        "format-patch" if !arguments.has("--stdout --output") => {
            shell.write(&within(output.unwrap_or_default(), &format!("{SOME_NAME}.patch")));
        }
        _ => output.into_iter().for_each(|file| shell.write(file)),
    }
}
