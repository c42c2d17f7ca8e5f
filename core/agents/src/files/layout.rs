//! Where an agent keeps its files, and what planrail puts in them.

use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::paths::{self, HostPath};
use schemars::JsonSchema;
use serde::Deserialize;

use super::error::InstallError;
use super::marks::{self, Fence};
use super::program::Program;
use super::settings::{self, HookSettings};

/// Whether an installation serves one project or all of a user's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum InstallScope {
    #[default]
    Workspace,
    User,
}

/// Whose files an installation goes into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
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
pub struct Place<'a> {
    pub host: &'a dyn Host,
    pub reach: Reach,
    /// The project's root, or the user's home.
    pub base: HostPath,
    pub program: Program,
}

impl<'a> Place<'a> {
    pub fn new(host: &'a dyn Host, root: &HostPath, reach: Reach) -> Result<Self> {
        let base = match reach {
            Reach::User => home(host)?.ok_or(InstallError::NoHome)?,
            Reach::Shared | Reach::Local => root.clone(),
        };
        Ok(Self {
            host,
            reach,
            base,
            program: Program::find(host, root, reach != Reach::User, reach == Reach::Shared)?,
        })
    }

    pub fn path(&self, relative: &str) -> HostPath {
        self.base.join(relative)
    }

    /// Settings that are committed may end up on any platform.
    pub fn may_serve_windows(&self) -> bool {
        self.reach == Reach::Shared || !self.base.starts_with('/')
    }

    pub fn has(&self, path: &HostPath) -> bool {
        self.host.exists(path).unwrap_or(false)
    }

    /// A project's instructions are at its root, and a user's in the agent's own folder.
    pub fn instructions_folder<'s>(&'s self, own_folder: &'s HostPath) -> &'s HostPath {
        if self.reach == Reach::User { own_folder } else { &self.base }
    }

    /// A folder that the user may have moved with an environment variable.
    pub fn movable(&self, variable: &str, usual: &str) -> HostPath {
        let moved = self.host.env(variable).ok().flatten().filter(|path| paths::is_absolute(path));
        self.path(moved.as_deref().filter(|_| self.reach == Reach::User).unwrap_or(usual))
    }
}

pub fn home(host: &dyn Host) -> Result<Option<HostPath>> {
    Ok(host.home()?)
}

/// Where an agent keeps things.
pub struct Layout {
    pub hooks_file: HostPath,
    pub hooks: Content,
    /// The agent reads the first of these that exists.
    pub instructions: Vec<HostPath>,
    pub skills: HostPath,
    pub commands: Commands,
    /// The files that list MCP servers.
    pub mcp: Vec<HostPath>,
    /// What the person must still do before hooks fire.
    pub trust: &'static str,
}

/// How an installation fares when the agent is started below the project's root.
pub enum InSubfolder {
    Works,
    /// It works with a file that stays on this machine.
    Needs {
        file: HostPath,
        content: Content,
        /// Whether the file would leave the person's own settings in force.
        is_harmless: bool,
        /// What the person is told if the file is not written.
        otherwise: &'static str,
    },
    /// What the person is told.
    Fails(&'static str),
}

/// How an agent takes slash commands.
pub enum Commands {
    Skills,
    MarkdownIn(HostPath),
    TomlIn(HostPath),
}

/// planrail's share of one file.
#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Hooks(HookSettings),
    Block(Fence, String),
    Whole(String),
}

impl Content {
    pub fn added_to(&self, text: Option<&str>, name: &str) -> Result<String> {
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
    pub fn removed_from(&self, text: &str, name: &str) -> Result<Option<String>> {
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
