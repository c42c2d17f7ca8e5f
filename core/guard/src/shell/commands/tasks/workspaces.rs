//! The packages of an npm, pnpm, Yarn or Bun workspace, and which of them a command picks.

use planrail_base::config::yaml;
use planrail_base::paths::{self, Glob, PathWildcard, Wildcard};
use serde_json::Value;

use super::package_scripts::{MANIFEST, manifest_in};
use crate::files::child;
use crate::shell::{Ran, Shell, is_known};
use crate::view::EntryKind;

const PNPM_WORKSPACE: &str = "pnpm-workspace.yaml";

struct Package {
    name: String,
    /// From the workspace's root.
    folder: String,
}

/// Plays something in the folder of each package that the names, folders or patterns pick. None pick them all.
pub(in crate::shell::commands) fn in_packages(shell: &mut Shell, selection: &[&str], play: &dyn Fn(&mut Shell)) {
    let (root, mut packages) = workspace(shell).unwrap_or_default();
    let (left_out, wanted): (Vec<&str>, Vec<&str>) = selection.iter().partition(|filter| filter.starts_with('!'));
    packages.retain(|package| {
        let picks = |filter: &&str| package.is_picked_by(filter.trim_start_matches('!'));
        (wanted.is_empty() || wanted.iter().any(picks)) && !left_out.iter().any(picks)
    });
    // These pick by what depends on what, or by what changed.
    let is_relative = |filter: &&str| filter.contains("...") || filter.contains('[') || !is_known(filter);
    if packages.is_empty() || selection.iter().any(is_relative) {
        shell.simulation.unknown("planrail cannot tell which packages of the workspace it works in");
    }
    for package in packages {
        shell.subshell(|shell| {
            shell.enter(&child(&root, &package.folder));
            play(shell);
            Ran::default()
        });
    }
}

impl Package {
    fn is_picked_by(&self, filter: &str) -> bool {
        let filter = filter.trim_start_matches("...").trim_end_matches("...").trim_matches(['{', '}']);
        let (name, folder) = (Wildcard::new(filter), filter.trim_start_matches("./").trim_end_matches('/'));
        let without_scope = paths::file_name(&self.name);
        name.matches(&self.name) || name.matches(without_scope) || PathWildcard::git(folder).matches(&self.folder)
    }
}

/// The root of the nearest workspace, and its packages.
fn workspace(shell: &mut Shell) -> Option<(String, Vec<Package>)> {
    let (root, patterns) =
        shell.folders_above().into_iter().find_map(|folder| Some((folder.clone(), patterns_in(shell, &folder)?)))?;
    let manifests_of = |pattern: &str| Glob::new(&child(pattern.trim_start_matches("./"), MANIFEST));
    let left_out: Vec<Glob> = patterns.iter().filter_map(|it| it.strip_prefix('!')).map(manifests_of).collect();
    let wanted: Vec<Glob> = patterns.iter().filter(|it| !it.starts_with('!')).map(|it| manifests_of(it)).collect();
    let found = shell.paths_below(&root, &|path, kind| match kind {
        EntryKind::Folder => {
            let name = paths::file_name(path);
            name != "node_modules" && !name.starts_with('.') && wanted.iter().any(|glob| glob.may_match_below(path))
        }
        _ => wanted.iter().any(|glob| glob.matches(path)) && !left_out.iter().any(|glob| glob.matches(path)),
    });
    let mut packages = Vec::new();
    for (path, _) in found.iter().filter(|(_, kind)| *kind != EntryKind::Folder) {
        let folder = paths::parent(path)?;
        let manifest = manifest_in(shell, folder).unwrap_or_default();
        let name = manifest.get("name").and_then(Value::as_str).unwrap_or_default().into();
        packages.push(Package { name, folder: paths::below(&root, folder)?.into() });
    }
    Some((root, packages))
}

fn patterns_in(shell: &mut Shell, folder: &str) -> Option<Vec<String>> {
    let settings = match shell.task_file(folder, PNPM_WORKSPACE) {
        Some(text) => yaml::parse(&text, PNPM_WORKSPACE).ok()?,
        None => manifest_in(shell, folder)?.get("workspaces")?.clone(),
    };
    let patterns = settings.get("packages").unwrap_or(&settings).as_array()?;
    Some(patterns.iter().filter_map(Value::as_str).map(String::from).collect())
}
