//! Moving commands from the folder in which their author had the project to the root.
//!
//! That folder is told from the plan's own text. The repository's files are not looked at: they change as the work
//! goes on, and the plan must read the same throughout.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::{paths, text};

use super::shell_line::{Joiner, Part, ShellLine, unquoted};
use super::vocabulary::is_listed;

/// No project lives in these.
const SYSTEM_FOLDERS: &str = "dev etc usr bin proc sys";
/// Deeper folders of a path say nothing more about where the root is.
const MAX_DEPTH: usize = 12;

/// The folders that stand for the root in a plan's commands.
pub(super) struct AuthorsRoots(Vec<String>);

impl AuthorsRoots {
    pub fn find<'a>(commands: &[&str], texts: impl Iterator<Item = &'a str>, root: Option<&str>) -> Self {
        let lines =
            commands.iter().filter(|command| command.contains('/')).filter_map(|command| ShellLine::parse(command));
        let lines: Vec<ShellLine> =
            lines.filter(|line| line.words().any(|word| authors_path(word).is_some())).collect();
        if lines.is_empty() {
            return Self(Vec::new());
        }
        let named = relative_paths(texts);
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        for line in &lines {
            let entered: Vec<String> = line
                .parts
                .iter()
                .filter(|part| part.program() == "cd")
                .filter_map(|part| authors_path(part.words.get(1)?))
                .collect();
            for path in line.words().filter_map(authors_path) {
                let is_scratch = path.starts_with("/tmp/") || path.contains("/.");
                let is_entered = entered.contains(&path) && !is_scratch;
                // Any other path may be a route or a pattern, such as `/api/users`.
                let by_names = || by_named_paths(&path, line, &named).filter(|_| is_entered || is_in_a_home(&path));
                let by_root = || {
                    by_real_root(&path, root?).filter(|start| Some(*start) == root || is_entered || is_in_a_home(&path))
                };
                let guess = by_worktree(&path).or_else(by_root).or_else(by_names).or(is_entered.then_some(&path));
                guess.into_iter().for_each(|guess| *uses.entry(guess.into()).or_default() += 1);
            }
        }
        // A guess that lies inside another is a subfolder of the project. Of the rest, all but one are other projects.
        let mut outermost: BTreeMap<&str, usize> = BTreeMap::new();
        for (guess, count) in &uses {
            *outermost
                .entry(paths::ancestors(guess).filter(|it| uses.contains_key(*it)).last().unwrap_or(guess))
                .or_default() += count;
        }
        let is_ours = |guess: &str| root.is_some_and(|root| by_real_root(guess, root).is_some());
        let main = outermost.into_iter().max_by_key(|(guess, count)| (is_ours(guess), *count)).map(|(guess, _)| guess);
        let worktrees = uses.keys().map(String::as_str).filter(|guess| by_worktree(guess).is_some()).take(MAX_DEPTH);
        Self(worktrees.chain(main).map(String::from).collect())
    }

    /// None if the command would work outside the project.
    pub fn rebase(&self, line: &ShellLine) -> Option<String> {
        let mut folder = String::new();
        let mut rebased: Vec<(Joiner, Vec<String>)> = Vec::new();
        for part in &line.parts {
            let words = part.words.iter().map(|word| self.rebase_word(word, &folder)).collect::<Option<Vec<_>>>()?;
            let entered = words.get(1).filter(|_| part.program() == "cd").map(|word| unquoted(word));
            let stays = entered.as_deref() == Some(".") && part.words.first() == Some(&"cd");
            if let Some(entered) = entered {
                folder = inside(&folder, &entered)?;
            }
            if part.words.last().is_some_and(|word| word.ends_with(')') && !word.contains('(')) {
                folder.clear();
            }
            rebased.extend((!stays).then_some((part.joiner, words)));
        }
        let parts = rebased
            .iter()
            .map(|(joiner, words)| Part { joiner: *joiner, words: words.iter().map(String::as_str).collect() });
        Some(ShellLine { parts: parts.collect(), comment: "" }.to_string())
    }

    /// `folder` is where the shell stands, from the root.
    fn rebase_word(&self, word: &str, folder: &str) -> Option<String> {
        let up = "../".repeat(folder.split('/').filter(|name| !name.is_empty()).count());
        if let Some(path) = authors_path(word) {
            return match self.0.iter().find_map(|root| paths::below(root, &path)) {
                Some(rest) => {
                    let relative = paths::below(folder, rest)
                        .filter(|_| !folder.is_empty())
                        .map_or(format!("{up}{rest}"), String::from);
                    let relative = if relative.is_empty() { "." } else { &relative };
                    Some(if word.contains(['"', '\'', '\\']) {
                        text::shell_word(relative).into()
                    } else {
                        relative.into()
                    })
                }
                None => (!is_in_a_home(&path)).then(|| word.into()),
            };
        }
        // Within a word, as in `--config=/the/path/x` or in a quoted program.
        let here = if up.is_empty() { "." } else { up.trim_end_matches('/') };
        Some(self.0.iter().fold(word.into(), |word: String, root| {
            let word = word.replace(&format!("{root}/"), &format!("{here}/"));
            word.strip_suffix(&format!("={root}")).map_or(word.clone(), |name| format!("{name}={here}"))
        }))
    }
}

/// Where a `cd` leads, from the root. None if that is outside the project.
fn inside(folder: &str, entered: &str) -> Option<String> {
    let reached = paths::normalise(&format!("/root/{folder}/{entered}"));
    paths::below("/root", &reached)
        .filter(|_| !paths::is_absolute(entered) && !entered.starts_with('~'))
        .map(String::from)
}

/// The word as a path, if it is one on its author's machine.
fn authors_path(word: &str) -> Option<String> {
    let is_windows = word.trim_start_matches('"').get(1..3).is_some_and(|start| start == ":\\" || start == ":/");
    let path = unquoted(&if is_windows { word.replace('\\', "/") } else { word.into() });
    let top = path.strip_prefix('/').and_then(|rest| rest.split('/').next());
    let is_unix = top.is_some_and(|top| top.starts_with(char::is_alphabetic) && !is_listed(SYSTEM_FOLDERS, top));
    (is_windows || is_unix || path.starts_with("~/") || path.starts_with("$HOME/"))
        .then(|| path.trim_end_matches('/').into())
}

fn is_in_a_home(path: &str) -> bool {
    ["/Users/", "/home/"].iter().any(|homes| path.starts_with(homes))
}

/// Each way to cut a path in two, with the shortest start first.
fn cuts(path: &str) -> impl Iterator<Item = (&str, &str)> {
    let shortest_root = if is_in_a_home(path) { 3 } else { 1 };
    path.match_indices('/')
        .skip(shortest_root)
        .filter_map(|(at, _)| Some((path.get(..at)?, path.get(at + 1..)?)))
        .chain([(path, "")])
}

fn by_worktree(path: &str) -> Option<&str> {
    let is_worktree =
        |start: &&str| start.rsplit('/').nth(1).is_some_and(|name| name.trim_start_matches('.') == "worktrees");
    cuts(path).map(|(start, _)| start).find(is_worktree)
}

/// The root itself, or a folder of the same name.
fn by_real_root<'a>(path: &'a str, root: &str) -> Option<&'a str> {
    let starts = || cuts(path).map(|(start, _)| start);
    starts()
        .find(|start| *start == root)
        .or_else(|| starts().find(|start| paths::file_name(start) == paths::file_name(root)))
}

/// `/home/ann/shop/web` ends in a subfolder if the plan names `web/app.ts`.
fn by_named_paths<'a>(path: &'a str, line: &ShellLine, named: &BTreeSet<&str>) -> Option<&'a str> {
    // A package is often named after its project. The command's own paths then fit the plan's without the subfolder.
    let fits_without = |subfolder: &str| {
        let arguments = line.words().filter(|word| word.contains('/')).map(|word| word.trim_end_matches('/'));
        arguments
            .into_iter()
            .any(|argument| named.contains(argument) && !named.contains(format!("{subfolder}/{argument}").as_str()))
    };
    cuts(path).find(|(_, rest)| named.contains(rest) && !fits_without(rest)).map(|(start, _)| start)
}

/// The relative paths in the plan, and their folders. Those beside a `cd` may start anywhere, and are passed over.
fn relative_paths<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let lines = texts.flat_map(str::lines).filter(|line| !line.contains("cd "));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"-_./~@".contains(c)));
    let relative = words
        .map(|word| word.trim_start_matches("./"))
        .filter(|word| word.contains('/') && !word.starts_with(['/', '~']));
    relative
        .flat_map(|path| path.match_indices('/').take(MAX_DEPTH).filter_map(|(at, _)| path.get(..at)).chain([path]))
        .collect()
}
