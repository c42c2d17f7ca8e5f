//! One agent in one place: which files it has there, and what belongs in each.

use serde_json::Value;

use super::marks::{self, Fence};
use super::program::{Program, follow_links};
use super::settings::{self, HookSettings};
use super::{InstallError, InstallScope};
use crate::agents::{Agent, SkillText, skills};
use crate::error::Result;
use crate::host::Host;
use crate::paths;
use crate::workspace::Workspace;

/// Whose files an installation goes into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::agents) enum Reach {
    /// The project's, to be committed.
    Shared,
    /// The project's, hidden from git.
    Local,
    User,
}

impl Reach {
    pub const ALL: [Self; 3] = [Self::Shared, Self::Local, Self::User];

    pub fn scope(self) -> InstallScope {
        if self == Self::User { InstallScope::User } else { InstallScope::Workspace }
    }
}

/// What an adapter needs to name its files.
pub(in crate::agents) struct Place<'a> {
    pub host: &'a dyn Host,
    pub reach: Reach,
    /// The project's root, or the user's home.
    pub base: String,
    pub program: Program,
}

impl<'a> Place<'a> {
    pub fn new(workspace: &Workspace<'a>, reach: Reach) -> Result<Self> {
        let host = workspace.host;
        let base = match reach {
            Reach::User => home(host)?.ok_or(InstallError::NoHome)?,
            Reach::Shared | Reach::Local => workspace.root.clone(),
        };
        Ok(Self { host, reach, base, program: Program::find(workspace, reach != Reach::User, reach == Reach::Shared)? })
    }

    pub fn path(&self, relative: &str) -> String {
        paths::join(&self.base, relative)
    }

    pub fn has(&self, path: &str) -> bool {
        self.host.exists(path).unwrap_or(false)
    }

    /// A project's instructions are at its root, and a user's in the agent's own folder.
    pub fn instructions_folder<'s>(&'s self, own_folder: &'s str) -> &'s str {
        if self.reach == Reach::User { own_folder } else { &self.base }
    }

    /// A folder that the user may have moved with an environment variable.
    pub fn movable(&self, variable: &str, usual: &str) -> String {
        let moved = self.host.env(variable).ok().flatten().filter(|path| paths::is_absolute(path));
        self.path(moved.as_deref().filter(|_| self.reach == Reach::User).unwrap_or(usual))
    }
}

pub(in crate::agents) fn home(host: &dyn Host) -> Result<Option<String>> {
    let named = [host.env("HOME")?, host.env("USERPROFILE")?];
    Ok(named.into_iter().flatten().find(|path| paths::is_absolute(path)).map(|path| paths::normalise(&path)))
}

/// Where an agent keeps things, as host paths.
pub(in crate::agents) struct Layout {
    pub hooks_file: String,
    pub hooks: Content,
    /// The agent reads the first of these that exists.
    pub instructions: Vec<String>,
    pub skills: String,
    pub commands: Commands,
    /// The files that list MCP servers.
    pub mcp: Vec<String>,
    /// What the person must still do before hooks fire.
    pub trust: &'static str,
}

/// How an agent takes slash commands.
pub(in crate::agents) enum Commands {
    Skills,
    MarkdownIn(String),
    TomlIn(String),
}

/// planrail's share of one file.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::agents) enum Content {
    Hooks(HookSettings),
    Block(Fence, String),
    Whole(String),
}

impl Content {
    pub(super) fn added_to(&self, text: Option<&str>, name: &str) -> Result<String> {
        match self {
            Self::Hooks(wanted) => settings::add(text, name, wanted),
            Self::Block(fence, body) => Ok(fence.add(text, name, body)?),
            Self::Whole(body) => match (text, marks::seal(name, body)) {
                (Some(text), sealed) if text.replace("\r\n", "\n") == sealed => Ok(text.into()),
                (Some(text), _) if !marks::is_untouched(name, text) => Err(InstallError::Edited(name.into()).into()),
                (_, sealed) => Ok(sealed),
            },
        }
    }

    /// None if nothing else is in the file.
    pub(super) fn removed_from(&self, text: &str, name: &str) -> Result<Option<String>> {
        match self {
            _ if !self.is_in(text) => Ok(Some(text.into())),
            Self::Hooks(_) => settings::remove(text, name),
            Self::Block(fence, _) => Ok(fence.remove(text, name)?),
            Self::Whole(_) if marks::is_untouched(name, text) => Ok(None),
            Self::Whole(_) => Err(InstallError::Edited(name.into()).into()),
        }
    }

    /// Judged by the text alone, so that a file which no longer parses is still noticed.
    pub fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Hooks(_) => text.contains("planrail") && text.contains(" hook ") && text.contains(" --agent "),
            Self::Block(fence, _) => fence.is_in(text),
            Self::Whole(_) => marks::has_seal(text),
        }
    }
}

pub(in crate::agents) struct Site<'a> {
    pub agent: Agent,
    pub place: Place<'a>,
    pub layout: Layout,
}

impl<'a> Site<'a> {
    pub fn new(workspace: &Workspace<'a>, agent: Agent, reach: Reach) -> Result<Self> {
        let place = Place::new(workspace, reach)?;
        Ok(Self { agent, layout: agent.adapter().layout(&place), place })
    }

    /// Every installation that applies to this project, found from the files alone, as a fresh clone has them.
    pub fn installed(workspace: &Workspace<'a>) -> Result<Vec<Self>> {
        let host = workspace.host;
        let read = |path: &str| host.read_optional_bytes(path).ok().flatten().unwrap_or_default();
        let text = |path: &str| String::from_utf8_lossy(&read(path)).replace('\0', "");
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
                if (reach != Reach::Local || is_hidden || has_own_file)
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
    pub fn instructions_file(&self) -> Option<&String> {
        let files = &self.layout.instructions;
        files.iter().find(|path| self.place.has(path)).or(files.first())
    }

    pub(super) fn instructions(&self) -> Content {
        let mut body = skills().instructions;
        if let Program::InProject(path) = self.place.program {
            body += &format!("- In this project the command is `{path}`.\n");
        }
        Content::Block(Fence::markdown(), body)
    }

    /// Each file's host path with planrail's share of it. The hooks come first.
    pub(super) fn pieces(&self) -> Vec<(String, Content)> {
        let Layout { hooks_file, hooks, skills: folder, commands, .. } = &self.layout;
        let texts = skills();
        let mut pieces = vec![(hooks_file.clone(), hooks.clone())];
        pieces.extend(self.instructions_file().map(|path| (path.clone(), self.instructions())));
        let SkillText { description, body, .. } = &texts.skill;
        let skill = format!("---\nname: planrail\ndescription: {description}\n---\n\n{body}");
        pieces.push((format!("{folder}/planrail/SKILL.md"), Content::Whole(skill)));
        pieces.extend(texts.commands.iter().map(|command| command_file(command, commands, folder, self.agent)));
        pieces.into_iter().map(|(path, content)| (follow_links(self.place.host, &path), content)).collect()
    }
}

fn command_file(command: &SkillText, commands: &Commands, skills: &str, agent: Agent) -> (String, Content) {
    let SkillText { name, description, body } = command;
    let (path, text) = match commands {
        Commands::Skills => {
            let typed = if agent == Agent::Claude { "$ARGUMENTS" } else { "what the person wrote with this command." };
            let front = format!("name: planrail-{name}\ndescription: {description}\ndisable-model-invocation: true");
            let text = format!("---\n{front}\n---\n\n{}", body.replace("$ARGUMENTS", typed));
            (format!("{skills}/planrail-{name}/SKILL.md"), text)
        }
        Commands::MarkdownIn(folder) => {
            (format!("{folder}/planrail-{name}.md"), format!("---\ndescription: {description}\n---\n\n{body}"))
        }
        Commands::TomlIn(folder) => {
            let (description, prompt) = (Value::from(description.as_str()), body.replace("$ARGUMENTS", "{{args}}"));
            (
                format!("{folder}/planrail-{name}.toml"),
                format!("description = {description}\nprompt = '''\n{prompt}'''\n"),
            )
        }
    };
    (path, Content::Whole(text))
}

/// git's list of files to ignore on this machine only.
pub(super) fn exclude_file(workspace: &Workspace) -> Option<String> {
    let answer = workspace.host.git(&workspace.root, &["rev-parse", "--git-path", "info/exclude"], &[]).ok()?;
    (answer.exit_code == 0).then(|| workspace.path(String::from_utf8_lossy(&answer.stdout).trim_end()))
}
