//! The commands in a block of shell, each made to stand alone.

use planrail_base::paths;

use super::outcome::Said;
use super::programs::Purpose;
use super::sentences::{Setting, Spelled, folder_before, in_folder, sets_aside};
use super::shell_line::{MAX_COMMAND_BYTES, ShellLine};
use super::vocabulary::{is_listed, plain_words};

const SHELL_LANGUAGES: &str = "sh bash shell zsh console terminal shell-session text txt";
/// A block with one of these is a script, whose lines mean nothing apart.
const SCRIPT_WORDS: &str = "if for while case function";
/// More settings than this before one command make a script too.
const MAX_SETTINGS: usize = 8;

/// What is inside a fence, if that may be shell.
pub(super) fn shell_inside(fence: &str) -> Option<&str> {
    let (opening, body) = fence.split_once('\n')?;
    let language = opening.trim().trim_start_matches(['`', '~']).split_whitespace().next();
    language
        .is_none_or(|language| is_listed(SHELL_LANGUAGES, language))
        .then(|| body.trim_end().trim_end_matches(['`', '~']))
}

/// `lead` is the prose that introduces the block.
pub(super) fn commands_in(block: &str, lead: &str, setting: Setting) -> Vec<Spelled> {
    let lines = whole_lines(block);
    let opens_script = |line: &String| {
        line.contains("<<")
            || line.starts_with("#!")
            || line.split(' ').next().is_some_and(|word| is_listed(SCRIPT_WORDS, word))
    };
    if lines.iter().any(opens_script) {
        return Vec::new();
    }
    let mut shell = Shell { folder: folder_before(lead).unwrap_or_default(), only_for: None, settings: Vec::new() };
    let mut found: Vec<Spelled> = Vec::new();
    let (mut heading, mut follows_command) = (lead, false);
    for text in &lines {
        if let Some(comment) = text.strip_prefix('#') {
            let opens_result =
                plain_words(comment).first().is_some_and(|word| is_listed("expected expect should must", word));
            match found
                .last_mut()
                .filter(|_| follows_command && (opens_result || comment.trim_start().starts_with(['→', '='])))
            {
                Some(last) => last.said.expected = comment.into(),
                None => heading = comment,
            }
            continue;
        }
        follows_command = false;
        let Some(line) = ShellLine::parse(text).filter(ShellLine::is_shaped_like_a_command) else { continue };
        let command = shell.standing_alone(&line);
        if shell.settings.len() > MAX_SETTINGS || command.len() > MAX_COMMAND_BYTES {
            break;
        } else if line.purpose() == Purpose::Neutral {
            continue;
        }
        let is_aside = sets_aside(heading) || sets_aside(line.comment);
        let said = Said { before: heading.into(), after: line.comment.into(), expected: String::new() };
        found.push(Spelled { command, said, setting: if is_aside { Setting::Manual } else { setting } });
        follows_command = true;
    }
    found
}

/// What the earlier lines of a block have done to the shell.
struct Shell {
    folder: String,
    /// After `cd web && npm test`, the folder holds only for more lines of `npm`. Authors forget that they left the root.
    only_for: Option<String>,
    /// Each `export` and `source`.
    settings: Vec<String>,
}

impl Shell {
    fn standing_alone(&mut self, line: &ShellLine) -> String {
        let mut rest = line.clone();
        let opens_with_cd = line.words().next() == Some("cd");
        if let Some(folder) = line.parts.first().and_then(|part| part.folder_entered()).filter(|_| opens_with_cd) {
            // Authors who write `cd web` on line after line mean it from the root each time.
            let base = if folder.starts_with("..") { self.folder.as_str() } else { "" };
            let entered = if base.is_empty() { folder } else { paths::join(base, &folder) };
            self.folder = if is_listed(". -", &entered) { String::new() } else { entered };
            rest.parts.remove(0);
            self.only_for = rest.parts.first().map(|part| part.program().into());
        } else if self.only_for.as_deref().is_some_and(|program| !is_same_tool(program, line)) {
            (self.folder, self.only_for) = (String::new(), None);
        }
        if is_listed("export source .", rest.parts.first().map_or("", |part| part.program())) && rest.parts.len() == 1 {
            self.settings.push(rest.to_string());
        }
        let mut commands: Vec<String> = self.settings.clone();
        commands.push(rest.to_string());
        let command = commands.join(" && ");
        match line.parts.first().and_then(|part| part.words.get(1)).filter(|_| opens_with_cd) {
            Some(written) if !written.starts_with("..") => format!("cd {written} && {command}"),
            _ => in_folder(&command, Some(&self.folder)),
        }
    }
}

fn is_same_tool(program: &str, line: &ShellLine) -> bool {
    line.words()
        .next()
        .is_some_and(|other| other == program || [other, program].iter().all(|it| is_listed("npm npx", it)))
}

/// A command that runs over several lines is joined. Where some lines have a `$` prompt, the others are output.
fn whole_lines(block: &str) -> Vec<String> {
    let has_prompts = block.lines().any(|line| line.trim_start().starts_with("$ "));
    let margin =
        block.lines().filter(|line| !line.trim().is_empty()).map(|line| line.len() - line.trim_start().len()).min();
    let (mut lines, mut open) = (Vec::new(), String::new());
    for line in block.lines() {
        if !open.is_empty() {
            open.extend(["\n", line.get(margin.unwrap_or_default()..).unwrap_or_default()]);
        } else if let Some(command) = line.trim().strip_prefix("$ ").or((!has_prompts).then(|| line.trim())) {
            open = command.into();
        }
        let goes_on = ["\\", "&&", "|"].iter().any(|mark| open.ends_with(mark)) || ShellLine::parse(&open).is_none();
        if open.len() > MAX_COMMAND_BYTES {
            break;
        } else if !open.is_empty() && (open.starts_with('#') || !goes_on) {
            lines.push(std::mem::take(&mut open));
        }
    }
    lines
}
