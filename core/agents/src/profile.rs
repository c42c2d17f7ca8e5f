//! The facts about an agent that the rest of planrail derives its lists from.

use crate::Agent;

/// What planrail knows of one agent, apart from its protocol. No field has a default, so that none is forgotten.
///
/// Paths are relative, and count both below the project's root and below the home folder.
#[derive(Debug)]
pub struct Profile {
    /// As `--agent` takes it.
    pub name: &'static str,
    pub title: &'static str,
    /// The command that starts it.
    pub program: &'static str,
    /// The variable in which it names the project's folder.
    pub project_variable: Option<&'static str>,
    /// Variables that it sets in the shells where it runs commands.
    pub shell_markers: &'static [&'static str],
    /// Those of them that its editor extension also sets in the person's own terminal.
    pub editor_markers: &'static [&'static str],
    /// The files and folders that decide whether its hooks run. The guard protects them.
    pub hook_settings: &'static [&'static str],
    /// Where it writes its own plans. The guard lets those writes through.
    pub plan_folders: &'static [&'static str],
    /// Patterns for the notes that it keeps, below the home folder only. The guard lets those writes through too.
    pub home_notes: &'static [&'static str],
    /// Each variable that moves one of those folders, and the folder's usual path: `""` for the home folder.
    pub moved_folders: &'static [(&'static str, &'static str)],
    /// Where it looks for skills, beside the shared `.agents/skills`.
    pub skill_folders: &'static [&'static str],
    /// Whether it replaces `$ARGUMENTS` in a skill with what the person typed.
    pub fills_skill_arguments: bool,
}

impl Agent {
    /// As `--agent` takes it.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    pub fn title(self) -> &'static str {
        self.profile().title
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|agent| agent.name() == name)
    }

    pub fn profiles() -> impl Iterator<Item = &'static Profile> {
        Self::ALL.into_iter().map(Self::profile)
    }

    /// Every variable in which some agent names the project's folder.
    pub fn project_variables() -> impl Iterator<Item = &'static str> {
        Self::profiles().filter_map(|profile| profile.project_variable)
    }
}

#[cfg(test)]
mod tests {
    use planrail_base::host::MemoryHost;
    use planrail_base::paths::{self, HostPath};

    use super::*;
    use crate::files::{Place, Program, Reach};

    #[test]
    fn an_agent_has_the_same_name_in_json_and_on_the_command_line() {
        for agent in Agent::ALL {
            assert_eq!(serde_json::json!(agent), agent.name());
        }
    }

    #[test]
    fn every_file_that_holds_hooks_is_protected() {
        let host = MemoryHost::new();
        for (agent, reach) in Agent::ALL.into_iter().flat_map(|agent| Reach::ALL.map(|reach| (agent, reach))) {
            let place = Place { host: &host, reach, base: HostPath::new("/base"), program: Program::Missing };
            let file = agent.adapter().layout(&place).hooks_file;
            let holds_file = |listed: &&str| paths::below(&place.path(listed), &file).is_some();
            assert!(agent.profile().hook_settings.iter().any(holds_file), "{file}");
        }
    }
}
