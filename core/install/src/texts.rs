//! What an agent is told. The files under `core/plugin/` are both these texts and the Claude Code plugin.

use schemars::JsonSchema;
use serde::Serialize;

pub(super) const INSTRUCTIONS: &str = include_str!("instructions.md");
const SKILL: &str = include_str!("../../plugin/skills/planrail/SKILL.md");

macro_rules! commands {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../plugin/commands/", $name, ".md")))),*] };
}

const COMMANDS: [(&str, &str); 11] =
    commands!["start", "plan", "auto", "run", "review", "approve", "reject", "abort", "status", "backlog", "help"];

/// A skill or a slash command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct SkillText {
    pub name: String,
    /// When to use it.
    pub description: String,
    /// Markdown. `$ARGUMENTS` stands for what the person typed after a command.
    pub body: String,
}

/// The texts that `install` gives to an agent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Skills {
    /// The block that is always loaded, as in `AGENTS.md`.
    pub instructions: String,
    pub skill: SkillText,
    pub commands: Vec<SkillText>,
}

pub fn skills() -> Skills {
    Skills {
        instructions: INSTRUCTIONS.replace("\r\n", "\n"),
        skill: read("planrail", SKILL),
        commands: COMMANDS.iter().map(|(name, file)| read(name, file)).collect(),
    }
}

fn read(name: &str, file: &str) -> SkillText {
    let file = file.replace("\r\n", "\n");
    let (front_matter, body) = file.split_once("\n---\n\n").unwrap_or_default();
    let description = front_matter.lines().find_map(|line| line.strip_prefix("description: ")).unwrap_or_default();
    SkillText { name: name.into(), description: description.into(), body: body.into() }
}
