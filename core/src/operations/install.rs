//! Putting a coding agent on the rails.

use planrail_engine::workspace::EmptyRequest;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.function(
        "skills",
        "The instructions, skill and slash commands that agents are given.",
        |_, EmptyRequest {}| Ok(planrail_install::skills()),
    );
    registry.method(
        "install",
        "Adds planrail's hooks, instructions and skills to agents' settings.",
        planrail_install::install,
    );
    registry.method("sync", "Brings the installed files up to date with this version.", planrail_install::sync);
    registry.method("uninstall", "Takes out what `install` added.", planrail_install::uninstall);
    registry.method(
        "doctor",
        "Checks the installation, the workspace and the context budgets.",
        |workspace, EmptyRequest {}| planrail_install::doctor(workspace),
    );
}
