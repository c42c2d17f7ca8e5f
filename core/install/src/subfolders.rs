//! The file that an agent needs to work from a subfolder. It stays on this machine.

use planrail_agents::files::marks::Fence;
use planrail_agents::files::{Content, InSubfolder, Reach, follow_links};
use planrail_engine::workspace::Workspace;

use crate::changes::Changes;
use crate::target::{InstallTarget, exclude_file};
use crate::tracked;

pub(super) fn fence(site: &InstallTarget) -> Fence {
    Fence::ignore_file(&format!("subfolders-{}", site.agent.name()))
}

/// What the person must know, if the agent will not work from a subfolder.
pub(super) fn put_in(workspace: &Workspace, site: &InstallTarget, changes: &mut Changes) -> Option<&'static str> {
    let (file, content, is_harmless, otherwise) = match site.agent.adapter().in_subfolder(&site.place) {
        InSubfolder::Works => return None,
        InSubfolder::Fails(notice) => return Some(notice),
        InSubfolder::Needs { file, content, is_harmless, otherwise } => (file, content, is_harmless, otherwise),
    };
    let Some(exclude) = exclude_file(workspace) else { return Some(otherwise) };
    let excluded = changes.text(&exclude).ok().flatten().unwrap_or_default();
    let is_a_trials = site.place.reach == Reach::Shared && Fence::ignore_file(site.agent.name()).is_in(&excluded);
    if is_a_trials {
        return None;
    }
    let is_plain = follow_links(workspace.host, &file) == file && tracked(workspace, [&file]).is_empty();
    let hidden = Content::Block(fence(site), format!("/{}\n", changes.shown(&file)));
    let is_added =
        is_harmless && is_plain && changes.add(&file, &content).and_then(|()| changes.add(&exclude, &hidden)).is_ok();
    (!is_added).then_some(otherwise)
}

pub(super) fn take_out(workspace: &Workspace, site: &InstallTarget, changes: &mut Changes) {
    let InSubfolder::Needs { file, content, .. } = site.agent.adapter().in_subfolder(&site.place) else { return };
    let hidden = exclude_file(workspace).map(|exclude| (exclude, Content::Block(fence(site), String::new())));
    for (path, content) in [(file, content)].into_iter().chain(hidden) {
        if let Err(error) = changes.remove(&path, &content) {
            changes.leave_alone(&path, error.message);
        }
    }
}
