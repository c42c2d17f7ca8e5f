//! `judge` and `guardrails`.

use planrail_base::diagnostic::Severity;
use planrail_base::error::Result;
use planrail_base::host::TooLarge;
use planrail_base::limits::MAX_BYTES;
use planrail_base::tool_call::ToolCall;
use planrail_base::{json, paths, text};
use planrail_engine::guarding::{
    self, ExplainCallRequest, ExplainedCall, JudgeRequest, SetGuardrailsRequest, ValidateGuardrailsRequest,
};
use planrail_engine::workspace::{RunError, Workspace, WorkspaceOptions};
use planrail_guard::{Checkpoint, Guard, GuardrailsFile, GuardrailsReport, Ruling, Verdict};
use serde_json::{Value, json};

use crate::Outcome;
use crate::arguments::BadCall;
use crate::choice::choice;
use crate::console::Console;
use crate::input::Text;
use crate::runs::print_reply;

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Ask whether the run, or a tool call, may go on
    Judge(JudgeArguments),
    /// Show, change or check where the work may write
    #[command(subcommand)]
    Guardrails(GuardrailsVerb),
}

#[derive(clap::Args)]
pub(super) struct JudgeArguments {
    /// model-ready, pre-mutation, continuation, finalize, post-tool, pre-compact, post-compact, or pre-tool, which
    /// reads one {"tool", "input", "cwd"} a line from standard input
    #[arg(long, value_name = "NAME", value_parser = choice::<Checkpoint>(), required_unless_present_any = ["explain", "guardrails"])]
    checkpoint: Option<Checkpoint>,
    /// Judge tool calls against this file, as if it were approved. No run is needed
    #[arg(long, value_name = "FILE")]
    guardrails: Option<String>,
    /// Show what a shell command would write, without running it
    #[arg(long, value_name = "COMMAND", allow_hyphen_values = true)]
    explain: Option<String>,
}

#[derive(clap::Subcommand)]
pub(super) enum GuardrailsVerb {
    /// Print the guardrails in force, as guardrails.json
    Show,
    /// Add to the plan's own guardrails. JSON replaces all that was added before
    Set {
        #[command(flatten)]
        json: Text,
        /// A pattern that the work may write
        #[arg(long, value_name = "GLOB")]
        allow: Vec<String>,
        /// A pattern that it may not
        #[arg(long, value_name = "GLOB")]
        block: Vec<String>,
        /// A command that must pass
        #[arg(long, value_name = "COMMAND")]
        require: Vec<String>,
        /// A hard constraint, in words
        #[arg(long, value_name = "TEXT")]
        constraint: Vec<String>,
        /// Take out something that was added earlier
        #[arg(long, value_name = "ENTRY")]
        remove: Vec<String>,
    },
    /// Find empty, shadowed and unmatched patterns
    Validate {
        /// Check this file, in place of the run's guardrails
        #[arg(value_name = "FILE")]
        path: Option<String>,
        #[arg(long, alias = "guardrails", hide = true, conflicts_with = "path")]
        file: Option<String>,
    },
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    match verb {
        Verb::Judge(arguments) => judge(console, &workspace, arguments),
        Verb::Guardrails(GuardrailsVerb::Show) => {
            let missing = RunError::bad("the run has no guardrails yet", "hand in a plan with `planrail plan`");
            let view = workspace.current()?.and_then(|current| current.run).ok_or(RunError::NoRun)?.guardrails_view();
            Ok(console.answer(&view.ok_or(missing)?, json::pretty))
        }
        Verb::Guardrails(GuardrailsVerb::Set { json, allow, block, require, constraint, remove }) => {
            let name = json.file.clone().unwrap_or_else(|| "the guardrails".into());
            let guardrails = json.read(console)?.map(|text| json::parse(&text, &name)).transpose()?;
            let request = SetGuardrailsRequest { guardrails, allow, block, require, constraints: constraint, remove };
            Ok(print_reply(console, &guarding::change_guardrails(&workspace, request)?))
        }
        Verb::Guardrails(GuardrailsVerb::Validate { path, file }) => {
            let guardrails = path.or(file).map(|path| console.read_json::<Value>(&path)).transpose()?;
            let report = guarding::validate_guardrails(&workspace, ValidateGuardrailsRequest { guardrails })?;
            console.answer(&report, report_words);
            Ok(Outcome::yes_if(report.valid))
        }
    }
}

fn judge(console: &Console, workspace: &Workspace, arguments: JudgeArguments) -> Result<Outcome> {
    let checkpoint = arguments.checkpoint.unwrap_or(Checkpoint::PreTool);
    if checkpoint != Checkpoint::PreTool && (arguments.guardrails.is_some() || arguments.explain.is_some()) {
        let message = "--guardrails and --explain judge tool calls, not a run".into();
        return Err(BadCall { message, help: "use them with `--checkpoint pre-tool`".into() }.into());
    }
    let file = arguments.guardrails.map(|path| GuardrailsFile::read(console.read_json(&path)?, &path)).transpose()?;
    let mut standalone = file.map(|file| Standalone::new(console, workspace, file)).transpose()?;
    if let Some(command) = arguments.explain {
        let call = ToolCall {
            tool: "Bash".into(),
            input: json!({ "command": command }),
            cwd: Some(workspace.folder.to_string()),
            declared: None,
        };
        let explained = match standalone {
            Some(Standalone { guard, .. }) => ExplainedCall::new(console.host, guard.policy(), &call)?,
            None => guarding::explain_call(workspace, ExplainCallRequest { call })?,
        };
        console.answer(&explained, explanation_words);
        return Ok(Outcome::yes_if(explained.verdict.verdict != Ruling::Block));
    }
    if checkpoint != Checkpoint::PreTool {
        let verdict = guarding::judge(workspace, JudgeRequest { checkpoint, call: None })?;
        console.answer(&verdict, |verdict| verdict_words(verdict, &verdict.evidence));
        return Ok(Outcome::yes_if(verdict.verdict != Ruling::Block));
    }
    judge_each(console, &mut |call| match &mut standalone {
        Some(standalone) => standalone.judge(console, &call),
        None => guarding::judge(workspace, JudgeRequest { checkpoint, call: Some(call) }),
    })
}

/// Guardrails from a file, and the project that they are held against.
struct Standalone {
    file: GuardrailsFile,
    guard: Guard,
    /// Outside any project, the first call that runs in one names it.
    has_project: bool,
}

impl Standalone {
    fn new(console: &Console, workspace: &Workspace, file: GuardrailsFile) -> Result<Self> {
        let is_marked = |marker| console.host.exists(&workspace.path(marker));
        let has_project = console.options.root.is_some() || is_marked(".git")? || is_marked(paths::STATE_FOLDER)?;
        let guard = Guard::from_file(&file, &workspace.root)?.with_settings(&workspace.usable_config()?.config.guard);
        Ok(Self { file, guard, has_project })
    }

    fn judge(&mut self, console: &Console, call: &ToolCall) -> Result<Verdict> {
        let options = || WorkspaceOptions { root: call.cwd.clone(), ..WorkspaceOptions::default() };
        if let Some(Ok(workspace)) = (!self.has_project).then(|| Workspace::open(console.host, options())) {
            let found = Self::new(console, &workspace, self.file.clone())?;
            if found.has_project {
                *self = found;
            }
        }
        self.guard.judge(console.host, call)
    }
}

/// Answers each line as soon as it is whole, so that a caller can keep the process and talk to it.
fn judge_each(console: &Console, judge: &mut dyn FnMut(ToolCall) -> Result<Verdict>) -> Result<Outcome> {
    let (mut pending, mut number, mut exit) = (Vec::new(), 0, None);
    loop {
        let more = console.terminal.read()?;
        for piece in more.split_inclusive(|byte| *byte == b'\n').chain(more.is_empty().then_some(&[][..])) {
            pending.extend(piece);
            if pending.len() > MAX_BYTES {
                return Err(TooLarge("a line of standard input".into()).into());
            }
            // Indented JSON goes on to its closing brace.
            let is_open = (pending.starts_with(b"{\n") || pending.starts_with(b"{\r\n")) && !piece.starts_with(b"}");
            number += usize::from(piece.ends_with(b"\n") || piece.is_empty());
            if !piece.is_empty() && (is_open || !piece.ends_with(b"\n")) {
                continue;
            }
            let (line, name) = (std::mem::take(&mut pending), format!("line {number} of standard input"));
            if !line.trim_ascii().is_empty() {
                exit = exit.max(Some(print_line(console, read_call(&line, &name).and_then(&mut *judge))));
            }
        }
        if more.is_empty() {
            let help = r#"pipe in one a line, such as {"tool": "Bash", "input": {"command": "rm -r docs"}}"#.into();
            return Ok(Outcome::Exit(
                exit.ok_or(BadCall { message: "standard input holds no tool call".into(), help })?,
            ));
        }
    }
}

fn read_call(line: &[u8], name: &str) -> Result<ToolCall> {
    Ok(json::from_text(text::decode(line, name)?.trim_end(), name)?)
}

/// Returns the exit code that this line calls for. A line that cannot be read still gets one answer.
fn print_line(console: &Console, answer: Result<Verdict>) -> u8 {
    match (&answer, console.json) {
        (Ok(verdict), true) => console.terminal.write_out(&format!("{}\n", json::encode(verdict))),
        (Ok(verdict), false) => console.print(&verdict_words(verdict, &[])),
        (Err(error), true) => console.terminal.write_out(&format!("{}\n", json!({ "error": json::encode(error) }))),
        (Err(error), false) => drop(console.fail(error)),
    }
    answer.map_or(2, |verdict| u8::from(verdict.verdict == Ruling::Block))
}

fn verdict_words(verdict: &Verdict, evidence: &[String]) -> String {
    let ruling = match (verdict.verdict, verdict.approvable) {
        (Ruling::Allow, _) => "allow",
        (Ruling::Warn, _) => "warn",
        (Ruling::Block, false) => "block",
        (Ruling::Block, true) => "block, unless a person allows it",
    };
    let details = evidence.iter().map(|line| format!("  {line}\n"));
    let repairs = verdict.repair.iter().map(|line| format!("help: {line}\n"));
    std::iter::once(format!("{ruling}: {}\n", verdict.reason)).chain(details).chain(repairs).collect()
}

fn explanation_words(explained: &ExplainedCall) -> String {
    let effects: Vec<String> = explained.effects.iter().map(ToString::to_string).collect();
    verdict_words(&explained.verdict, &effects)
}

fn report_words(report: &GuardrailsReport) -> String {
    let lines = report.findings.iter().map(|finding| {
        let severity = if finding.severity == Severity::Error { "error" } else { "warning" };
        format!("{severity}[{}]: {}\nhelp: {}\n", json::wire_name(&finding.code), finding.message, finding.help)
    });
    lines.chain([format!("The guardrails are {}.", if report.valid { "valid" } else { "not valid" })]).collect()
}
