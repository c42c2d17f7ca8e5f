//! One agent in one place: which files it has there, and what belongs in each.

use planrail_agents::Agent;
use planrail_agents::files::marks::Fence;
use planrail_agents::files::{Commands, Content, Layout, Place, Program, Reach, follow_links, home};
use planrail_base::encoding::decode_lossy;
use planrail_base::error::Result;
use planrail_base::paths::HostPath;
use planrail_engine::workspace::Workspace;
use serde_json::Value;

use crate::subfolders;
use crate::texts::{SkillText, skills};

pub(crate) struct InstallTarget<'a> {
    pub agent: Agent,
    pub place: Place<'a>,
    pub layout: Layout,
}

impl<'a> InstallTarget<'a> {
    pub fn new(workspace: &Workspace<'a>, agent: Agent, reach: Reach) -> Result<Self> {
        let place = Place::new(workspace.host, &workspace.root, reach)?;
        Ok(Self { agent, layout: agent.adapter().layout(&place), place })
    }

    /// Every installation that applies to this project, found from the files alone, as a fresh clone has them.
    pub fn installed(workspace: &Workspace<'a>) -> Result<Vec<Self>> {
        let host = workspace.host;
        let read = |path: &HostPath| host.read_optional_bytes(path).ok().flatten().unwrap_or_default();
        let text = |path: &HostPath| decode_lossy(&read(path)).replace('\0', "");
        let excluded = exclude_file(workspace).map(|path| text(&path)).unwrap_or_default();
        let has_home = home(host)?.is_some();
        let mut sites: Vec<Self> = Vec::new();
        for agent in Agent::ALL {
            for reach in [Reach::User, Reach::Local, Reach::Shared] {
                if reach == Reach::User && !has_home {
                    continue;
                }
                let site = Self::new(workspace, agent, reach)?;
                let file = &site.layout.hooks_file;
                let is_hidden = Fence::ignore_file(agent.name()).is_in(&excluded);
                let has_own_file = *file != Self::new(workspace, agent, Reach::Shared)?.layout.hooks_file;
                let is_for_subfolders = subfolders::fence(&site).is_in(&excluded);
                if (reach != Reach::Local || is_hidden || (has_own_file && !is_for_subfolders))
                    && site.layout.hooks.is_in(&text(file))
                    && !sites.iter().any(|found| found.layout.hooks_file == *file)
                {
                    sites.push(site);
                }
            }
        }
        Ok(sites)
    }

    /// The instruction file that the agent reads.
    pub fn instructions_file(&self) -> Option<&HostPath> {
        let files = &self.layout.instructions;
        files.iter().find(|path| self.place.has(path)).or(files.first())
    }

    pub(super) fn instructions(&self) -> Content {
        let mut body = skills().instructions;
        if let Program::InProject(package) = self.place.program {
            let on_windows = package.for_sh.iter().find(|path| path.ends_with(".exe"));
            let aside = on_windows.map(|path| format!(", or on Windows `{path}`")).unwrap_or_default();
            body += &format!("- In this project the command is `{}`{aside}.\n", package.command);
        }
        Content::Block(Fence::markdown(), body)
    }

    /// Each file with planrail's share of it. The hooks come first.
    pub(super) fn pieces(&self) -> Vec<(HostPath, Content)> {
        let Layout { hooks_file, hooks, skills: folder, commands, .. } = &self.layout;
        let texts = skills();
        let mut pieces = vec![(hooks_file.clone(), hooks.clone())];
        pieces.extend(self.instructions_file().map(|path| (path.clone(), self.instructions())));
        let SkillText { description, body, .. } = &texts.skill;
        let skill = format!("---\nname: planrail\ndescription: {description}\n---\n\n{body}");
        pieces.push((folder.child("planrail/SKILL.md"), Content::Whole(skill)));
        pieces.extend(texts.commands.iter().map(|command| command_file(command, commands, folder, self.agent)));
        pieces.into_iter().map(|(path, content)| (follow_links(self.place.host, &path), content)).collect()
    }
}

fn command_file(command: &SkillText, commands: &Commands, skills: &HostPath, agent: Agent) -> (HostPath, Content) {
    let SkillText { name, description, body } = command;
    let (path, text) = match commands {
        Commands::Skills => {
            let typed = if agent.profile().fills_skill_arguments {
                "$ARGUMENTS"
            } else {
                "what the person wrote with this command."
            };
            let front = format!("name: planrail-{name}\ndescription: {description}\ndisable-model-invocation: true");
            let text = format!("---\n{front}\n---\n\n{}", body.replace("$ARGUMENTS", typed));
            (skills.child(&format!("planrail-{name}/SKILL.md")), text)
        }
        Commands::MarkdownIn(folder) => {
            (folder.child(&format!("planrail-{name}.md")), format!("---\ndescription: {description}\n---\n\n{body}"))
        }
        Commands::TomlIn(folder) => {
            let (description, prompt) = (Value::from(description.as_str()), body.replace("$ARGUMENTS", "{{args}}"));
            (
                folder.child(&format!("planrail-{name}.toml")),
                format!("description = {description}\nprompt = '''\n{prompt}'''\n"),
            )
        }
    };
    (path, Content::Whole(text))
}

/// git's list of files to ignore on this machine only.
pub(super) fn exclude_file(workspace: &Workspace) -> Option<HostPath> {
    let answer = workspace.host.git(&workspace.root, &["rev-parse", "--git-path", "info/exclude"], &[]).ok()?;
    (answer.exit_code == 0).then(|| workspace.root.join(String::from_utf8_lossy(&answer.stdout).trim_end()))
}
