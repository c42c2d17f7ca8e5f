//! `audit`: one call for each check, until there is a report.

use planrail_audit::{AuditRequest, AuditStep, audit};
use planrail_base::diagnostic::{self, AUDIT_RULES, RuleSummary};
use planrail_base::error::Result;
use planrail_base::host::WriteMode;
use planrail_base::json;

use crate::Outcome;
use crate::console::Console;
use crate::runs::validate::progress;

#[derive(clap::Args)]
pub(crate) struct Audit {
    /// What the branch is to be merged into [default: the pull request's target, or the default branch]
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    /// The plan to hold it against [default: the records that it adds, or a plan that it adds or ticks]
    #[arg(long, value_name = "PATH")]
    plan: Option<String>,
    /// A command that must pass; may be repeated
    #[arg(long, value_name = "CMD")]
    require: Vec<String>,
    /// Run the checks, and try them with the earlier tests and the earlier code
    #[arg(long = "run", id = "run_checks")]
    run: bool,
    /// Count warnings as errors
    #[arg(long)]
    strict: bool,
    /// The time limit for each command
    #[arg(long, value_name = "SECONDS", requires = "run_checks")]
    timeout: Option<u64>,
    /// How to print the answer
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also append the answer to this file, as Markdown
    #[arg(long, value_name = "FILE")]
    summary: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Github,
    Markdown,
    Html,
}

impl Audit {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let request = AuditRequest {
            cwd: console.options.root.clone(),
            base: self.base,
            plan: self.plan,
            require: self.require,
            run: self.run,
            strict: self.strict,
            timeout_seconds: self.timeout,
            own_runner: false,
            finished: console.finished.clone(),
        };
        let AuditStep { pending, report } = audit(console.host, request)?;
        let Some(report) = report else {
            pending.iter().for_each(|pending| console.chatter(&progress(&pending.check)));
            return Ok(pending.map_or(Outcome::BAD_CALL, Outcome::Check));
        };
        match if console.json { Format::Json } else { self.format } {
            Format::Text => console.print(&report.text()),
            Format::Json => console.terminal.write_out(&json::pretty(&report)),
            Format::Sarif => {
                let rules = AUDIT_RULES.map(|it| RuleSummary { code: it.code, summary: it.summary, page: it.page() });
                let failures = Vec::from_iter(report.cancelled.then(|| report.verdict()));
                console.terminal.write_out(&json::pretty(&diagnostic::render_sarif(
                    &report.findings,
                    &rules,
                    &failures,
                )));
            }
            Format::Github => console.print(&report.github()),
            Format::Markdown => console.print(&report.markdown()),
            Format::Html => {
                console.print(&planrail_html::audit_html(console.host, console.options.root.as_deref(), &report)?);
            }
        }
        if let Some(file) = &self.summary {
            console.host.write(&console.resolve(file)?, report.markdown().as_bytes(), WriteMode::Append)?;
        }
        Ok(Outcome::yes_if(report.ok))
    }
}
