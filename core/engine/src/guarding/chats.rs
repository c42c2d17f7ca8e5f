//! The chats whose hooks are firing: a note for each, from its first tool call to the end of its turn.

use planrail_base::actor::Channel;
use planrail_base::error::Result;

use crate::workspace::{Workspace, local};

const FOLDER: &str = "chats";
const BUILDING: &str = "building";
/// An interrupted turn sends no last event, so its note stops counting after this long.
const NOTE_LIFE_MICROSECONDS: i64 = 8 * 60 * 60 * 1_000_000;

/// What an agent is told while [`is_unguarded`] holds.
pub const UNGUARDED: &str = "No hook has fired for this chat, so nothing is guarded. Tell the person to run \
    `planrail doctor`, and to start the agent at the project's root.\n";

fn note_name(chat: &str) -> String {
    format!("{FOLDER}/{chat}")
}

fn is_younger(workspace: &Workspace, modified: i64, microseconds: i64) -> bool {
    workspace.host.now().is_ok_and(|now| now.0.saturating_mul(1000).saturating_sub(modified) < microseconds)
}

/// The usual call costs one stat.
pub fn note_chat(workspace: &Workspace, chat: &str, is_building: bool) -> Result<()> {
    let note = workspace.host.stat(&local::path(workspace, &note_name(chat)))?;
    let was_building = note.as_ref().is_some_and(|note| note.size > 0);
    let is_fresh = note.is_some_and(|note| is_younger(workspace, note.modified, NOTE_LIFE_MICROSECONDS / 8));
    if is_fresh && (was_building || !is_building) {
        return Ok(());
    }
    for ended in noted_chats(workspace).filter(|other| !is_live(workspace, other)) {
        end_turn(workspace, &ended)?;
    }
    local::write(workspace, &note_name(chat), if is_building || was_building { BUILDING } else { "" })
}

/// Whether the chat worked on the run in the turn that has now ended.
pub fn end_turn(workspace: &Workspace, chat: &str) -> Result<bool> {
    let was_building = local::read(workspace, &note_name(chat)).is_some_and(|note| note == BUILDING);
    local::take(workspace, &note_name(chat))?;
    Ok(was_building)
}

/// Whether this command comes from an agent's shell while no chat's hooks are firing.
pub fn is_unguarded(workspace: &Workspace) -> bool {
    let is_agents_command = !workspace.actor.is_person() && workspace.actor.via == Channel::CommandLine;
    is_agents_command && !noted_chats(workspace).any(|chat| is_live(workspace, &chat))
}

fn noted_chats(workspace: &Workspace) -> impl Iterator<Item = String> {
    workspace.host.entries(&local::path(workspace, FOLDER)).unwrap_or_default().into_iter().map(|entry| entry.name)
}

fn is_live(workspace: &Workspace, chat: &str) -> bool {
    let note = workspace.host.stat(&local::path(workspace, &note_name(chat))).ok().flatten();
    note.is_some_and(|note| is_younger(workspace, note.modified, NOTE_LIFE_MICROSECONDS))
}
