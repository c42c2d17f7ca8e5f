//! The agents' tools, by their own names and input keys.

mod declared;
mod model_apis;

use std::borrow::Cow;

use planrail_base::tool_call::ToolCall;
use planrail_base::{json, paths, text};
use serde_json::Value;

use crate::files::{Last, UNKNOWN, home_folder};
use crate::policy::Policy;
use crate::simulation::Simulation;
use crate::view::EntryKind;
use crate::{is_listed, patch, shell};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Tool {
    Write,
    /// Gemini's edit, which searches the project for a relative path that does not exist.
    Replace,
    Delete,
    Move,
    MakeFolder,
    Patch,
    Shell,
    PowerShell,
    Harmless,
}

/// Names are in lower case with no `_` or `-`, since agents differ in little else.
const TOOLS: [(Tool, &str); 9] = [
    (Tool::Write, "write edit multiedit notebookedit editnotebook writefile editfile strreplace searchreplace"),
    (Tool::Replace, "replace"),
    (Tool::Delete, "delete deletefile"),
    (Tool::Move, "movefile"),
    (Tool::MakeFolder, "createdirectory"),
    (Tool::Patch, "applypatch patch"),
    (Tool::Shell, "bash shell monitor runshellcommand execcommand shellcommand localshell runterminalcmd"),
    (Tool::PowerShell, "powershell"),
    (
        Tool::Harmless,
        "read readfile readmanyfiles notebookread viewimage readlints glob grep grepsearch searchfilecontent find ls \
         list listdir listdirectory codebasesearch codesearch semanticsearch filesearch globfilesearch lsp webfetch \
         websearch googlewebsearch todowrite todoread writetodos updateplan task agent subagent spawnagent waitagent \
         closeagent sendmessage taskcreate taskupdate taskget tasklist taskoutput taskstop bashoutput killshell \
         killbash askuserquestion askuser askquestion question requestuserinput enterplanmode exitplanmode planenter \
         planexit skill activateskill toolsearch listmcpresources listmcpresourcestool readmcpresource \
         readmcpresourcetool",
    ),
];

/// The tools of the standard MCP filesystem server.
const FILESYSTEM_TOOLS: [(Tool, &str); 4] = [
    (Tool::Write, "write_file edit_file"),
    (Tool::Move, "move_file"),
    (Tool::MakeFolder, "create_directory"),
    (
        Tool::Harmless,
        "read_file read_text_file read_media_file read_multiple_files list_directory list_directory_with_sizes \
         directory_tree search_files get_file_info list_allowed_directories",
    ),
];

/// The shell tools of Gemini CLI and Codex.
const POWERSHELL_ON_WINDOWS: &str = "run_shell_command shell_command exec_command";

const PATH_KEYS: [&str; 6] = ["file_path", "filePath", "path", "notebook_path", "target_file", "target_notebook"];
const FOLDER_KEYS: [&str; 6] = ["dir_path", "workdir", "working_directory", "workingDirectory", "directory", "cwd"];

fn plain_name(name: &str) -> String {
    name.to_ascii_lowercase().replace(['_', '-'], "")
}

fn own_tool(name: &str) -> Option<Tool> {
    let plain = plain_name(name);
    TOOLS.iter().find(|(_, names)| is_listed(names, &plain)).map(|(tool, _)| *tool)
}

/// Each agent puts its own prefix, and the server's name, before an MCP tool.
fn filesystem_tool(name: &str) -> Option<Tool> {
    let ends_with = |known| name.strip_suffix(known).is_some_and(|rest| rest.is_empty() || rest.ends_with(['_', ':']));
    FILESYSTEM_TOOLS.iter().find(|(_, names)| names.split(' ').any(ends_with)).map(|(tool, _)| *tool)
}

fn field<'v>(input: &'v Value, keys: &[&str]) -> Option<&'v str> {
    keys.iter().find_map(|key| input.get(key)?.as_str().filter(|text| !text.is_empty()))
}

/// Whether it is one of an agent's own tools that write, and its input names no path, patch or command.
pub fn is_malformed(call: &ToolCall) -> bool {
    let input = input_of(call);
    if model_apis::recognise(&plain_name(&call.tool), &input).is_some() {
        return false;
    }
    match own_tool(&call.tool) {
        Some(Tool::Write | Tool::Replace | Tool::Delete) => field(&input, &PATH_KEYS).is_none(),
        Some(Tool::Patch) => patch_text(&input).is_none(),
        // A monitor may watch something other than a command.
        Some(Tool::Shell | Tool::PowerShell) => call.tool != "Monitor" && command_line(&input).is_none(),
        _ => false,
    }
}

/// Cursor sends the input of an MCP tool as JSON in a string.
fn input_of(call: &ToolCall) -> Cow<'_, Value> {
    let nested = call.input.as_str().and_then(|text| json::parse(text, "the input").ok());
    nested.filter(Value::is_object).map_or(Cow::Borrowed(&call.input), Cow::Owned)
}

fn patch_text(input: &Value) -> Option<&str> {
    field(input, &["command", "patchText", "patch", "input"]).or(input.as_str())
}

pub(super) fn play(simulation: &mut Simulation, call: &ToolCall, policy: &Policy) {
    let (cwd, input) = (folder_from(simulation, &policy.root, call.cwd.as_deref()), input_of(call));
    let played = if let Some(tool) = &call.declared {
        declared::play(simulation, tool, &input, &cwd, policy)
    } else if let Some(tool) = model_apis::recognise(&plain_name(&call.tool), &input) {
        model_apis::play(simulation, tool, &input, &cwd, policy)
    } else if let Some(tool) = own_tool(&call.tool).or_else(|| filesystem_tool(&call.tool)) {
        let is_line = field(&input, &["command", "cmd"]).is_some();
        let runs_powershell = is_line && simulation.files.on_windows() && is_listed(POWERSHELL_ON_WINDOWS, &call.tool);
        play_known(simulation, if runs_powershell { Tool::PowerShell } else { tool }, &input, &cwd, policy)
    } else {
        return simulation.opaque(&format!("`{}` is not a tool that planrail knows", call.tool));
    };
    if played.is_none() {
        simulation.opaque(&format!("the input of `{}` does not say what it writes", call.tool));
    }
}

/// One script in which each command starts afresh, so that a `cd` or a syntax error in one does not reach the next.
fn in_separate_shells(commands: &[&str]) -> String {
    match commands {
        [only] => (*only).into(),
        _ => commands.iter().map(|command| format!("bash -c {}\n", text::shell_word(command))).collect(),
    }
}

/// One text, or a list of nothing but texts.
fn texts(value: &Value) -> Option<Vec<&str>> {
    one_or_many(value).iter().map(Value::as_str).collect()
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn folder_from(simulation: &Simulation, base: &str, folder: Option<&str>) -> String {
    match folder.filter(|folder| !folder.is_empty() && *folder != base) {
        Some(folder) => simulation.files.locate(base, folder, Last::Follow).unwrap_or_else(|| UNKNOWN.into()),
        None => base.into(),
    }
}

fn play_known(simulation: &mut Simulation, tool: Tool, input: &Value, cwd: &str, policy: &Policy) -> Option<()> {
    // A tool of the same name that works on a remote repository writes nothing here.
    let is_remote = input.get("owner").is_some() && input.get("repo").is_some();
    let path = |simulation: &Simulation, keys: &[&str]| {
        Some(as_agents_read(simulation, cwd, field(input, keys).filter(|_| !is_remote)?))
    };
    match tool {
        Tool::Harmless => {}
        Tool::Write if input.get("dryRun") == Some(&Value::Bool(true)) => {}
        Tool::Write => simulation.write(cwd, &path(simulation, &PATH_KEYS)?),
        Tool::Replace => {
            replace(simulation, cwd, &path(simulation, &PATH_KEYS)?, field(input, &["old_string"]).is_some())
        }
        Tool::Delete => simulation.delete(cwd, &path(simulation, &PATH_KEYS)?),
        Tool::Move => {
            patch::move_file(simulation, cwd, &path(simulation, &["source"])?, &path(simulation, &["destination"])?)
        }
        Tool::MakeFolder => {
            let folder = simulation.target(cwd, &path(simulation, &PATH_KEYS)?, Last::Follow)?;
            simulation.make_folders(&folder);
        }
        Tool::Patch => patch::apply_patch(simulation, cwd, patch_text(input)?),
        Tool::Shell | Tool::PowerShell => {
            let cwd = folder_from(simulation, cwd, field(input, &FOLDER_KEYS));
            let command = command_line(input)?;
            match tool {
                Tool::Shell => shell::play(simulation, policy, &cwd, &command),
                _ => shell::play_powershell(simulation, policy, &cwd, &command),
            }
        }
    }
    Some(())
}

/// A command comes as one line, or as a program and its arguments.
fn command_line(input: &Value) -> Option<Cow<'_, str>> {
    match input.get("command").or(input.get("cmd")).unwrap_or(input) {
        Value::String(line) => Some(line.into()),
        Value::Array(words) => {
            let words: Option<Vec<_>> = words.iter().map(|word| word.as_str().map(text::shell_word)).collect();
            Some(words?.join(" ").into())
        }
        _ => None,
    }
}

/// Agents tidy what the model wrote before they use it as a path.
fn as_agents_read(simulation: &Simulation, cwd: &str, written: &str) -> String {
    let exists =
        |path: &str| simulation.files.locate(cwd, path, Last::Keep).and_then(|path| simulation.files.kind(&path));
    let mut path = written.replace('\0', "");
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    if path.contains(is_odd_space) && exists(&path).is_none() {
        path = path.replace(is_odd_space, " ");
    }
    // A folder may really be named `@types`.
    if path.starts_with('@') && exists(path.split('/').next().unwrap_or_default()).is_none() {
        path.remove(0);
    }
    if let Some(url) = path.strip_prefix("file://") {
        return percent_decoded(url.strip_prefix("localhost").unwrap_or(url));
    }
    match path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(['/', '\\'])) {
        Some(rest) => home_folder(simulation.files.view).unwrap_or_else(|| "/~".into()) + rest,
        None => path,
    }
}

fn percent_decoded(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        match part.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest))) {
            Some((byte, rest)) => bytes.extend([byte].iter().chain(rest.as_bytes())),
            None => bytes.extend(b"%".iter().chain(part.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn replace(simulation: &mut Simulation, cwd: &str, path: &str, needs_file: bool) {
    let is_there =
        simulation.files.locate(cwd, path, Last::Follow).is_some_and(|path| simulation.files.kind(&path).is_some());
    if is_there || !needs_file || paths::is_absolute(path) {
        return simulation.write(cwd, path);
    }
    let (root, ending) = (simulation.files.root, format!("/{path}"));
    let mut found = simulation.contents(root);
    found.retain(|(candidate, kind)| *kind == EntryKind::File && format!("/{candidate}").ends_with(&ending));
    match found.as_slice() {
        [(only, _)] => simulation.write(root, only),
        _ => simulation.write(cwd, path),
    }
}
