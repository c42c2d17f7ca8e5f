//! The scripts in a package.json.

use planrail_base::json;
use serde_json::Value;

use crate::shell::Shell;

pub(super) const MANIFEST: &str = "package.json";

pub(super) fn manifest_in(shell: &mut Shell, folder: &str) -> Option<Value> {
    json::parse(&shell.task_file(folder, MANIFEST)?, MANIFEST).ok()
}

pub(super) fn script<'m>(manifest: &'m Value, name: &str) -> Option<&'m str> {
    manifest.get("scripts")?.get(name)?.as_str()
}

/// Plays a script of the nearest package, between its `pre` and `post` scripts. False if there is no such script.
pub(in crate::shell::commands) fn run_script(shell: &mut Shell, name: &str, arguments: &[String]) -> bool {
    let Some(folder) = shell.folder_with(MANIFEST) else { return false };
    let manifest = manifest_in(shell, &folder).unwrap_or_default();
    let Some(line) = script(&manifest, name) else { return false };
    shell.run_task(&folder, &format!("npm run {name}"), |shell| {
        let hook = |prefix: &str| script(&manifest, &format!("{prefix}{name}"));
        hook("pre").into_iter().for_each(|line| shell.task_line(line, &[]));
        shell.task_line(line, arguments);
        hook("post").into_iter().for_each(|line| shell.task_line(line, &[]));
        Some(())
    });
    true
}
