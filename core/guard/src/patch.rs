//! The files that a patch names.

use crate::files::Last;
use crate::shell;
use crate::simulation::Simulation;

/// Plays out a patch in the `*** Begin Patch` format, as leniently as the agents read it.
pub(super) fn apply_patch(simulation: &mut Simulation, cwd: &str, text: &str) {
    let before = simulation.effect_count();
    let mut updating: Option<&str> = None;
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        // Within an update, a leading space marks context.
        let header = if updating.is_some() { line.trim_end() } else { line.trim() };
        let Some((action, path)) = header.strip_prefix("*** ").and_then(|rest| rest.split_once(':')) else { continue };
        let path = path.trim();
        match action {
            "Add File" => simulation.write(cwd, path),
            "Delete File" => simulation.delete(cwd, path),
            "Update File" => match lines.peek().and_then(|next| next.trim().strip_prefix("*** Move to:")) {
                Some(to) => move_file(simulation, cwd, path, to.trim()),
                None => simulation.write(cwd, path),
            },
            _ => continue,
        }
        updating = (action == "Update File").then_some(path);
    }
    if simulation.effect_count() == before {
        simulation.unknown("the patch names no file");
    }
}

pub(super) fn move_file(simulation: &mut Simulation, cwd: &str, from: &str, to: &str) {
    match (simulation.target(cwd, from, Last::Keep), simulation.target(cwd, to, Last::Follow)) {
        (Some(same), Some(path)) if same == path => simulation.write(cwd, to),
        (Some(from), Some(to)) => simulation.rename(&from, &to),
        _ => {}
    }
}

/// One file of a unified diff, by the names in its headers. None stands for `/dev/null`.
#[derive(Debug, Default)]
pub(super) struct FilePatch {
    pub old: Option<String>,
    pub new: Option<String>,
    pub is_rename: bool,
}

/// The files of a unified diff, git's own kind included. Hunks are counted off, so no content is taken for a header.
pub(super) fn unified(diff: &str) -> Vec<FilePatch> {
    let mut patches: Vec<FilePatch> = Vec::new();
    let mut in_git_header = false;
    let mut lines = diff.lines().peekable();
    while let Some(line) = lines.next() {
        let (key, rest) = line.split_once(' ').unwrap_or_default();
        let open = patches.last_mut().filter(|_| in_git_header);
        match (key, rest.split_once(' ').unwrap_or_default(), open) {
            ("diff", ("--git", names), _) => {
                let (old, new) = names.split_at_checked(names.len() / 2).unwrap_or_default();
                patches.push(FilePatch { old: header_name(old), new: header_name(new), is_rename: false });
                in_git_header = true;
            }
            ("rename", ("from", name), Some(open)) => (open.old, open.is_rename) = (git_name(name), true),
            ("rename", ("to", name), Some(open)) => open.new = git_name(name),
            ("copy", ("to", name), Some(open)) => (open.old, open.new) = (None, git_name(name)),
            ("new", ("file", _), Some(open)) => open.old = None,
            ("deleted", ("file", _), Some(open)) => open.new = None,
            ("---", _, open) => {
                let Some(new) = lines.next_if(|next| next.starts_with("+++ ")).and_then(|next| next.get(4..)) else {
                    continue;
                };
                let (old, new) = (header_name(rest), header_name(new));
                match open {
                    Some(open) => (open.old, open.new) = (open.old.take().and(old), new),
                    None => patches.push(FilePatch { old, new, is_rename: false }),
                }
                in_git_header = false;
            }
            ("@@", (old, new), _) => skip_hunk(&mut lines, line_count(old), line_count(new)),
            _ => {}
        }
    }
    patches
}

fn line_count(range: &str) -> usize {
    let count = range.split(' ').next().and_then(|range| range.split_once(','));
    count.and_then(|(_, count)| count.parse().ok()).unwrap_or(1)
}

fn skip_hunk(lines: &mut std::iter::Peekable<std::str::Lines>, mut old: usize, mut new: usize) {
    while old > 0 || new > 0 {
        let Some(line) = lines.next_if(|line| line.is_empty() || line.starts_with([' ', '+', '-', '\\'])) else {
            return;
        };
        old = old.saturating_sub(usize::from(!line.starts_with(['+', '\\'])));
        new = new.saturating_sub(usize::from(!line.starts_with(['-', '\\'])));
    }
}

fn header_name(text: &str) -> Option<String> {
    let name = text.split('\t').next().unwrap_or_default().trim();
    let quoted = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
    (name != "/dev/null").then(|| quoted.map_or(name.into(), shell::unescape))
}

/// Git's own headers leave out the first folder, which the others have.
fn git_name(text: &str) -> Option<String> {
    header_name(text).map(|name| format!("a/{name}"))
}
