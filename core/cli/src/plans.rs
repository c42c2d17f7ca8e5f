//! Verifying plans.

use planrail_base::diagnostic::{self, Finding, RuleSummary};
use planrail_base::error::Result;
use planrail_base::project_folder::ProjectFolder;
use planrail_base::{json, text};
use planrail_plan::{PlanReport, RULES};
use planrail_verify::{ExplainRequest, Explanation, VerifyReport, VerifyRequest, explain, verify};

use crate::Outcome;
use crate::arguments::BadCall;
use crate::audit::Audit;
use crate::console::Console;

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Find what is wrong with a plan: a goal file, JSON, Kiro, Spec Kit, OpenSpec or free-form
    Verify(VerifyArguments),
    /// Say whether a branch kept to its plan, and whether its tests prove it
    Audit(Audit),
    /// Say what a finding means, or list the rules
    Explain {
        /// A finding's code, such as uncovered-criterion
        code: Option<String>,
    },
}

#[derive(clap::Args)]
pub(super) struct VerifyArguments {
    /// A plan's file, a plan's folder, a tree to search, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// Count warnings as errors
    #[arg(long)]
    strict: bool,
    /// Also compare the files that steps name with those in the repository
    #[arg(long)]
    repo: bool,
    /// A pattern that no step may write
    #[arg(long, value_name = "GLOB")]
    block: Vec<String>,
    /// Record the verdict in the goal file, which uses one of its iterations
    #[arg(long)]
    write: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Github,
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    match verb {
        Verb::Verify(arguments) => run_verify(arguments, console),
        Verb::Audit(audit) => audit.run(console),
        Verb::Explain { code } => Ok(console.answer(&explain(ExplainRequest { code })?, explanation_in_words)),
    }
}

fn run_verify(arguments: VerifyArguments, console: &Console) -> Result<Outcome> {
    let VerifyArguments { paths, strict, repo, block, write, format } = arguments;
    let mut request =
        VerifyRequest { paths, files: None, cwd: console.options.root.clone(), strict, repo, blocked: block, write };
    if request.paths == ["-"] {
        if repo || write {
            let message = "`--repo` and `--write` need a plan on disk, not standard input".into();
            return Err(BadCall { message, help: "give the plan's path".into() }.into());
        }
        request.paths = vec![STANDARD_INPUT.into()];
        request.files = Some([(STANDARD_INPUT.into(), console.read_text("-")?)].into());
    }
    let is_on_disk = request.files.is_none();
    let report = verify(console.host, request)?;
    let findings = || {
        let findings = report.plans.iter().flat_map(|plan| &plan.findings).cloned().collect();
        if is_on_disk { from_the_root(findings, console) } else { Ok(findings) }
    };
    let failures: Vec<String> = report.unreadable.iter().map(|plan| plan.error.message.clone()).collect();
    match if console.json { Format::Json } else { format } {
        Format::Text => console.print(&report_in_words(&report)),
        Format::Json => console.terminal.write_out(&json::pretty(&report)),
        Format::Sarif => {
            let rules =
                RULES.iter().map(|rule| RuleSummary { code: rule.code, summary: rule.summary, page: rule.page() });
            let log = diagnostic::render_sarif(&findings()?, &rules.collect::<Vec<_>>(), &failures);
            console.terminal.write_out(&json::pretty(&log));
        }
        Format::Github => console.print(&(diagnostic::render_github(&findings()?) + &summary(&report))),
    }
    for plan in report.unreadable.iter().filter(|_| !console.json) {
        console.fail(&plan.error);
    }
    Ok(if failures.is_empty() { Outcome::yes_if(report.ok) } else { Outcome::BAD_CALL })
}

/// GitHub looks for an annotation's file, and a SARIF result's, from the repository's root.
fn from_the_root(mut findings: Vec<Finding>, console: &Console) -> Result<Vec<Finding>> {
    let project = ProjectFolder::find(console.host, console.options.root.as_deref())?;
    for file in findings.iter_mut().map(|finding| &mut finding.location.file).filter(|file| !file.is_empty()) {
        if let Some(path) = project.resolve(file).relative_to(&project.root) {
            *file = path.to_string();
        }
    }
    Ok(findings)
}

const STANDARD_INPUT: &str = "stdin";

fn report_in_words(report: &VerifyReport) -> String {
    let mut words: String = report.plans.iter().map(|plan| diagnostic::render_text(&plan.findings)).collect();
    for plan in &report.plans {
        words += &verdict_line(plan);
        for left_out in plan.left_out.iter().filter(|_| report.plans.len() == 1) {
            words += &format!("  left out: `{}`, as {}\n", text::one_line(&left_out.text), left_out.reason.in_words());
        }
        for unchecked in plan.unchecked.iter().filter(|_| report.plans.len() == 1) {
            words += &format!("  not checked: {}, as {}\n", unchecked.aspect.in_words(), unchecked.reason);
        }
    }
    for skipped in &report.skipped {
        words += &format!("{}: skipped, as {}\n", text::one_line(&skipped.path), skipped.reason);
    }
    if let Some(path) = &report.written {
        words += &format!("recorded in {}\n", text::one_line(path));
    }
    words + &summary(report)
}

fn verdict_line(plan: &PlanReport) -> String {
    let done = plan.steps.iter().filter(|step| step.done).count();
    let mut facts = vec![
        json::encode(&plan.format).as_str().unwrap_or_default().to_owned(),
        format!("{}{}", text::count(plan.steps.len(), "step", "steps"), plan.shape.in_words()),
    ];
    facts.extend((done > 0).then(|| format!("{done} ticked")));
    facts.extend((!plan.criteria.is_empty()).then(|| text::count(plan.criteria.len(), "criterion", "criteria")));
    let checks = plan.commands().len();
    facts.extend((checks > 0 && !plan.format.is_exact()).then(|| text::count(checks, "check", "checks")));
    let left_out = plan.left_out.len();
    facts.extend((left_out > 0).then(|| format!("{} left out", text::count(left_out, "command", "commands"))));
    facts
        .extend((plan.silenced > 0).then(|| format!("{} silenced", text::count(plan.silenced, "finding", "findings"))));
    format!("{}: {} ({})\n", text::one_line(&plan.path), plan.verdict.name(), facts.join(", "))
}

fn summary(report: &VerifyReport) -> String {
    let counts = &report.summary;
    let verdicts = [
        (counts.sound, "sound"),
        (counts.unsound, "unsound"),
        (counts.refused, "refused"),
        (report.unreadable.len(), "unreadable"),
    ];
    let verdicts = verdicts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
    let findings =
        [(counts.errors, "error", "errors"), (counts.warnings, "warning", "warnings"), (counts.notes, "note", "notes")];
    let findings = text::list(
        findings.iter().filter(|(count, ..)| *count > 0).map(|(count, one, many)| text::count(*count, one, many)),
    );
    let plans = text::count(report.plans.len() + report.unreadable.len(), "plan", "plans");
    if report.plans.is_empty() && report.unreadable.is_empty() {
        return "no plan to verify yet\n".into();
    }
    format!("{plans}: {}; {}\n", text::list(verdicts), if findings.is_empty() { "no findings" } else { &findings })
}

fn explanation_in_words(explanation: &Explanation) -> String {
    match explanation.rules.as_slice() {
        [rule] => format!("# {}\n\n{}", rule.code, rule.page),
        rules => rules.iter().map(|rule| format!("{:<22}{}\n", rule.code, rule.summary)).collect(),
    }
}
