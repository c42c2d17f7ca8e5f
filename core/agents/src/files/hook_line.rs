//! A hook's command line: it calls planrail, and copes when that is not there, as in a fresh worktree or a clone.

use planrail_base::text;

use super::program::{LAUNCHER, Program};
use crate::{Agent, HookEvent};

/// Follows the first call of planrail. It also marks the rest of the line as planrail's own.
const FALLBACK: &str = " || { : planrail did not run; ";
/// `sh` takes the backticks for an empty command. PowerShell takes `<#` for the start of a comment.
const ONLY_FOR_SH: &str = "echo `# <#` >/dev/null; ";
/// Ends PowerShell's comment, and starts one for `sh`.
const ONLY_FOR_POWERSHELL: &str = " #> >$null; ";

const FIND_MAIN_CHECKOUT: &str = r#"main_checkout="$(dirname "$(git rev-parse --git-common-dir 2>/dev/null)")"; "#;
const HAS_UNFINISHED_RUN: &str = r#"grep -qs '"ending":null' "$main_checkout"/.planrail/runs/*/state.json "$(git rev-parse --show-toplevel 2>/dev/null)"/.planrail/runs/*/state.json"#;

// These paths are relative, since PowerShell may garble a folder's name in what git prints.
pub const POWERSHELL_CHECKOUT: &str = "'./' + (git rev-parse --show-cdup 2>$null) + '.'";
const POWERSHELL_MAIN_CHECKOUT: &str = "'./' + (git rev-parse --path-format=relative --git-common-dir 2>$null) + '/..'";
/// npm also leaves a PowerShell script on the PATH, which Windows by default refuses to run.
const POWERSHELL_ON_PATH: &str = "Get-Command planrail -CommandType Application -TotalCount 1 -ErrorAction Ignore";

const BLOCK: &str =
    "planrail cannot be started, and a run is unfinished. The person must install it again, or remove its hooks.";
const NOTICE: &str = "planrail is not installed here, so nothing is guarded. Install its npm or Python package.";

pub struct HookLine<'a> {
    pub program: &'a Program,
    pub agent: Agent,
    pub event: HookEvent,
    /// What to print for "no opinion", if the agent would misread silence.
    pub no_opinion: Option<&'static str>,
}

/// How a POSIX shell's line names the project's folder.
#[derive(Clone, Copy)]
pub enum Root<'a> {
    /// A variable or a command's output, which needs quotes.
    Expanded(&'a str),
    /// A placeholder that the agent replaces with the folder in quotes.
    Quoted(&'a str),
}

impl Root<'_> {
    fn word(self, path: &str) -> String {
        match self {
            Self::Expanded(root) => format!("\"{root}/{path}\""),
            Self::Quoted(root) => format!("{root}/{path}"),
        }
    }
}

impl HookLine<'_> {
    fn arguments(&self) -> String {
        format!("hook {} --agent {}", self.event.name(), self.agent.name())
    }

    /// Just the call, from the project's folder, for an agent whose shell is not known.
    pub fn bare(&self) -> String {
        let program = match self.program {
            Program::OnPath | Program::Missing => "planrail".into(),
            Program::InProject(package) => Root::Expanded(".").word(package.on_this_machine),
            Program::Here(path) => text::shell_word(path).into(),
        };
        format!("{program} {}", self.arguments())
    }

    pub fn for_sh(&self, root: Root) -> String {
        let arguments = self.arguments();
        let silence = self.no_opinion.map_or("true".into(), |answer| format!("echo {answer}"));
        let last_resort = match self.event {
            HookEvent::PreTool => {
                format!("if {HAS_UNFINISHED_RUN}; then echo '{BLOCK}' >&2; exit 2; else {silence}; fi")
            }
            HookEvent::SessionStart => format!(r#"echo '{{"systemMessage":"{NOTICE}"}}'"#),
            _ => silence,
        };
        let finding = if self.event == HookEvent::PreTool { FIND_MAIN_CHECKOUT } else { "" };
        match self.program {
            Program::InProject(package) => {
                let calls = |root: Root| package.for_sh.map(|path| format!("{} {arguments}", root.word(path)));
                let [first, second] = calls(root);
                let in_main_checkout = calls(Root::Expanded("$main_checkout")).join(" || ");
                format!(
                    "{first}{FALLBACK}{second} && exit; {FIND_MAIN_CHECKOUT}{in_main_checkout} || {last_resort}; }}"
                )
            }
            Program::OnPath | Program::Missing => {
                format!("{}{}{FALLBACK}{finding}{last_resort}; }}", through_launcher(&arguments), self.bare())
            }
            Program::Here(_) => format!("{}{FALLBACK}{finding}{last_resort}; }}", self.bare()),
        }
    }

    /// `root` is an expression for the project's folder. The line has no `||` and no double quote, which Windows
    /// PowerShell 5 would stumble on.
    pub fn for_powershell(&self, root: &str) -> String {
        let programs: Vec<String> = match self.program {
            Program::OnPath | Program::Missing => vec![POWERSHELL_ON_PATH.into()],
            Program::InProject(package) => [root, POWERSHELL_MAIN_CHECKOUT]
                .iter()
                .flat_map(|folder| package.for_powershell.map(|path| format!("{folder} + '/{path}'")))
                .collect(),
            Program::Here(path) => vec![format!("'{}'", path.replace('\'', "''"))],
        };
        let call = format!("& $planrail_path {}; if ($LASTEXITCODE -eq 0) {{ exit 0 }}", self.arguments());
        let mut statements = vec![format!("function Use-Planrail($planrail_path) {{ try {{ {call} }} catch {{}} }}")];
        statements.extend(programs.iter().map(|program| format!("Use-Planrail ({program})")));
        if self.event == HookEvent::PreTool {
            let states = [POWERSHELL_CHECKOUT, POWERSHELL_MAIN_CHECKOUT]
                .map(|folder| format!("({folder} + '/.planrail/runs/*/state.json')"));
            let files = format!("Get-Item {} -Force -ErrorAction Ignore", states.join(", "));
            let block = format!("[Console]::Error.WriteLine('{BLOCK}'); exit 2");
            statements.push(format!(r"if ({files} | Select-String '\x22ending\x22:null') {{ {block} }}"));
        }
        statements.extend(match self.event {
            HookEvent::SessionStart => Some(format!("ConvertTo-Json -Compress @{{ systemMessage = '{NOTICE}' }}")),
            _ => self.no_opinion.map(|answer| format!("'{answer}'")),
        });
        statements.join("; ") + "; exit 0"
    }

    /// One line for an agent that hands it to either shell, depending on the machine.
    pub fn for_both(&self, sh_root: Root, powershell_root: &str) -> String {
        format!("{ONLY_FOR_SH}{}{ONLY_FOR_POWERSHELL}{}", self.for_sh(sh_root), self.for_powershell(powershell_root))
    }
}

/// Goes before a call of the `planrail` on the PATH, which in the npm package would start Node.
fn through_launcher(arguments: &str) -> String {
    format!("command -v {LAUNCHER} >/dev/null && {LAUNCHER} {arguments} || ")
}

/// The program of a line that `install` could have written. A person's own wrapper around it is theirs.
pub fn program_in(line: &str) -> Option<&str> {
    let calls = line.strip_prefix(ONLY_FOR_SH).unwrap_or(line).split(FALLBACK).next()?;
    let (program, words) = calls.rsplit_once(" hook ")?;
    let (event, agent) = words.split_once(" --agent ")?;
    let program = program.strip_prefix(&through_launcher(&format!("hook {words}"))).unwrap_or(program);
    let is_quoted = |quote| {
        let ends = program.replace(r"'\''", "").matches(quote).count();
        program.starts_with(quote) && program.ends_with(quote) && ends == 2
    };
    let is_one_word = !program.contains(' ') || is_quoted('"') || is_quoted('\'');
    let name = program.trim_end_matches(['"', '\'']).trim_end_matches(".exe").trim_end_matches(".cmd");
    let is_planrail = name.ends_with("planrail") || name.ends_with(LAUNCHER);
    (is_one_word && is_planrail && HookEvent::named(event).is_some() && Agent::named(agent).is_some())
        .then_some(program)
}

#[cfg(test)]
mod tests {
    use planrail_base::paths::HostPath;

    use super::*;
    use crate::files::PACKAGES;

    #[test]
    fn every_line_is_known_again_unless_it_is_wrapped() {
        let here = ["C:/Users/O'Neil x/planrail.exe", "/opt/bin/planrail-launcher"];
        let programs = here.map(|path| Program::Here(HostPath::new(path))).into_iter();
        for program in programs.chain(PACKAGES.iter().map(Program::InProject)).chain([Program::OnPath]) {
            let hook =
                HookLine { program: &program, agent: Agent::Gemini, event: HookEvent::PreTool, no_opinion: None };
            for line in [hook.bare(), hook.for_sh(Root::Expanded("$(pwd -P)")), hook.for_both(Root::Quoted("$A"), "$A")]
            {
                assert!(program_in(&line).is_some_and(|word| word.contains("planrail")), "{line}");
                assert_eq!(program_in(&format!("log && {line}")), None);
            }
        }
    }
}
