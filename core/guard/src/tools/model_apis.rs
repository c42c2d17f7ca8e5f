//! The built-in tools of the Anthropic and OpenAI APIs, and of LangChain.

use planrail_base::text::shell_word;
use serde_json::Value;

use super::{
    FOLDER_KEYS, Tool, as_agents_read, field, folder_from, in_separate_shells, one_or_many, play_known, texts,
};
use crate::policy::Policy;
use crate::simulation::Simulation;
use crate::{patch, shell};

#[derive(Debug, Clone, Copy)]
pub(super) enum ApiTool {
    /// Anthropic's, whose `command` says whether it views or edits.
    TextEditor,
    /// OpenAI's `apply_patch`, which names each file beside its diff.
    FileOperations,
    /// OpenAI's, which gives each command a shell of its own.
    Shell,
    /// LangChain's, which gives all of its commands to one shell.
    Terminal,
    /// LangChain's copy and move, which treat a folder as this program does.
    Transfer(&'static str),
    SameAs(Tool),
}

/// Some share their name with an agent's own tool, and only the input tells them apart.
pub(super) fn recognise(plain_name: &str, input: &Value) -> Option<ApiTool> {
    let has = |key| input.get(key).is_some_and(|value| !value.is_null());
    Some(match plain_name {
        "strreplacebasededittool" | "strreplaceeditor" => ApiTool::TextEditor,
        "applypatch" | "applypatchcall" if has("path") || has("operation") || has("operations") => {
            ApiTool::FileOperations
        }
        "bash" | "shell" if has("restart") && !has("command") => ApiTool::SameAs(Tool::Harmless),
        "shell" | "localshell" if has("action") || has("commands") => ApiTool::Shell,
        "shellcall" | "localshellcall" | "execute" => ApiTool::Shell,
        "terminal" => ApiTool::Terminal,
        "copyfile" if has("source_path") => ApiTool::Transfer("cp"),
        "movefile" if has("source_path") => ApiTool::Transfer("mv"),
        "filedelete" => ApiTool::SameAs(Tool::Delete),
        "globsearch" | "toolsearchtoolbm25" | "toolsearchtoolregex" => ApiTool::SameAs(Tool::Harmless),
        _ => return None,
    })
}

/// None if the input lacks what the tool needs.
pub(super) fn play(
    simulation: &mut Simulation,
    tool: ApiTool,
    input: &Value,
    cwd: &str,
    policy: &Policy,
) -> Option<()> {
    match tool {
        ApiTool::SameAs(tool) => play_known(simulation, tool, input, cwd, policy)?,
        ApiTool::TextEditor if field(input, &["command"]) == Some("view") => {}
        ApiTool::TextEditor => simulation.write(cwd, &as_agents_read(simulation, cwd, field(input, &["path"])?)),
        ApiTool::FileOperations => {
            let given = ["operation", "operations"].iter().find_map(|key| input.get(key).filter(|it| !it.is_null()));
            let operations = one_or_many(given.unwrap_or(input));
            let played = operations.iter().filter_map(|operation| file_operation(simulation, operation, cwd)).count();
            (played == operations.len()).then_some(())?;
        }
        ApiTool::Shell | ApiTool::Terminal => {
            let action = input.get("action").filter(|action| action.is_object()).unwrap_or(input);
            let Some(commands) = action.get("commands").and_then(texts) else {
                return play_known(simulation, Tool::Shell, action, cwd, policy);
            };
            let cwd = folder_from(simulation, cwd, field(action, &FOLDER_KEYS));
            let is_one_shell = matches!(tool, ApiTool::Terminal);
            let script = if is_one_shell { commands.join("\n") } else { in_separate_shells(&commands) };
            shell::play(simulation, policy, &cwd, &script);
        }
        ApiTool::Transfer(program) => {
            let (from, to) = (field(input, &["source_path"])?, field(input, &["destination_path"])?);
            shell::play(simulation, policy, cwd, &format!("{program} -- {} {}", shell_word(from), shell_word(to)));
        }
    }
    Some(())
}

fn file_operation(simulation: &mut Simulation, operation: &Value, cwd: &str) -> Option<()> {
    let path = as_agents_read(simulation, cwd, field(operation, &["path"])?);
    match (field(operation, &["type"]), field(operation, &["move_to", "moveTo"])) {
        (Some("delete_file"), _) => simulation.delete(cwd, &path),
        (_, Some(to)) => patch::move_file(simulation, cwd, &path, &as_agents_read(simulation, cwd, to)),
        _ => simulation.write(cwd, &path),
    }
    Some(())
}
