//! Putting a coding agent on the rails.

use super::Registry;
use crate::agents;
use crate::workspace::runs::EmptyRequest;

pub(super) fn register(registry: &mut impl Registry) {
    registry.function("hook", "Answers one of an agent's hook events, in that agent's protocol.", |host, request| {
        Ok(agents::hook(host, request))
    });
    registry.function(
        "skills",
        "The instructions, skill and slash commands that agents are given.",
        |_, EmptyRequest {}| Ok(agents::skills()),
    );
    registry.method("install", "Adds planrail's hooks, instructions and skills to agents' settings.", agents::install);
    registry.method("sync", "Brings the installed files up to date with this version.", agents::sync);
    registry.method("uninstall", "Takes out what `install` added.", agents::uninstall);
    registry.method(
        "doctor",
        "Checks the installation, the workspace and the context budgets.",
        |workspace, EmptyRequest {}| agents::doctor(workspace),
    );
}
