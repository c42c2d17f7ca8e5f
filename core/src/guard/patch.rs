//! The files that a patch names.

use super::files::Last;
use super::scene::Scene;

/// Plays out a patch in the `*** Begin Patch` format, as leniently as the agents read it.
pub(super) fn apply_patch(scene: &mut Scene, cwd: &str, text: &str) {
    let before = scene.effect_count();
    let mut updating: Option<&str> = None;
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        // Within an update, a leading space marks context.
        let header = if updating.is_some() { line.trim_end() } else { line.trim() };
        let Some((action, path)) = header.strip_prefix("*** ").and_then(|rest| rest.split_once(':')) else { continue };
        let path = path.trim();
        match action {
            "Add File" => scene.write(cwd, path),
            "Delete File" => scene.delete(cwd, path),
            "Update File" => match lines.peek().and_then(|next| next.trim().strip_prefix("*** Move to:")) {
                Some(to) => move_file(scene, cwd, path, to.trim()),
                None => scene.write(cwd, path),
            },
            _ => continue,
        }
        updating = (action == "Update File").then_some(path);
    }
    if scene.effect_count() == before {
        scene.unknown("the patch names no file");
    }
}

pub(super) fn move_file(scene: &mut Scene, cwd: &str, from: &str, to: &str) {
    match (scene.target(cwd, from, Last::Keep), scene.target(cwd, to, Last::Follow)) {
        (Some(same), Some(path)) if same == path => scene.write(cwd, to),
        (Some(from), Some(to)) => scene.rename(&from, &to),
        _ => {}
    }
}
