//! Putting a coding agent on the rails.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Registry;
use crate::agents;

/// This call takes no arguments.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NoArguments {}

pub(super) fn register(registry: &mut impl Registry) {
    registry.function(
        "skills",
        "The instructions, skill and slash commands that agents are given.",
        |_, NoArguments {}| Ok(agents::skills()),
    );
    registry.method("install", "Adds planrail's hooks, instructions and skills to agents' settings.", agents::install);
    registry.method("sync", "Brings the installed files up to date with this version.", agents::sync);
    registry.method("uninstall", "Takes out what `install` added.", agents::uninstall);
    registry.method(
        "doctor",
        "Checks the installation, the workspace and the context budgets.",
        |workspace, NoArguments {}| agents::doctor(workspace),
    );
}
