//! Showing plans and runs in a browser.

use planrail_base::error::Result;
use planrail_base::host::{FileKind, Host, optional};
use planrail_base::json;
use planrail_base::paths::HostPath;
use planrail_html::{HtmlRequest, PageKind, ViewError, is_document};
use serde_json::json;

use crate::Outcome;
use crate::arguments::BadCall;
use crate::console::Console;

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Write a plan, a run or the project as one page that opens offline
    Html {
        #[command(flatten)]
        subject: Subject,
        /// The file to write, or - for standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<String>,
    },
    /// Serve a plan, a run or the project as a live page (npm package only)
    View {
        #[command(flatten)]
        subject: Subject,
        /// The port on 127.0.0.1. Any free one, if left out
        #[arg(long, default_value_t = 0, hide_default_value = true)]
        port: u16,
    },
}

#[derive(clap::Args)]
pub(super) struct Subject {
    /// A run's id, or a plan's file or folder. The current run, if left out
    #[arg(value_name = "RUN|PLAN")]
    target: Option<String>,
    /// Show the run's specification
    #[arg(long, visible_alias = "spec")]
    specification: bool,
    /// Show the project's runs, sprints, backlog and debt
    #[arg(long, conflicts_with_all = ["target", "specification"])]
    project: bool,
}

impl From<Subject> for HtmlRequest {
    fn from(Subject { target, specification, project }: Subject) -> Self {
        let kind = specification.then_some(PageKind::Specification).or(project.then_some(PageKind::Project));
        Self { target, kind, fragment: false }
    }
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    match verb {
        Verb::Html { subject, output } => html(subject.into(), output, console),
        Verb::View { subject, port } => view(subject.into(), port, console),
    }
}

fn html(request: HtmlRequest, output: Option<String>, console: &Console) -> Result<Outcome> {
    if output.is_none() && !console.json && console.terminal.is_interactive() {
        let help = "name a file with `-o FILE`, or print the page with `-o -`".into();
        return Err(BadCall { message: "the page has nowhere to go".into(), help }.into());
    }
    let page = planrail_html::html(&console.workspace()?, request)?;
    match output.filter(|name| name != "-") {
        Some(name) => {
            let path = console.resolve(&name)?;
            if !may_replace(console.host, &path)? {
                return Err(ViewError::NotAPage(name).into());
            }
            console.host.replace_file(&path, page.html.as_bytes())?;
            if page.error.is_none() {
                let written = json!({ "path": path, "kind": json::encode(&page.kind), "title": page.title });
                console.answer(&written, |_| format!("wrote {name}"));
            }
        }
        None if console.json && page.error.is_some() => {}
        None => _ = console.answer(&page, |page| page.html.clone()),
    }
    page.error.map_or(Ok(Outcome::YES), Err)
}

/// A slip such as `html -o plan.md` must not cost the plan.
fn may_replace(host: &dyn Host, path: &HostPath) -> Result<bool> {
    let Some(stat) = host.stat(path)? else { return Ok(true) };
    if !matches!(stat.kind, FileKind::File | FileKind::Link) {
        return Ok(false);
    }
    let is_named_a_page = [".html", ".htm"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending));
    if is_named_a_page || stat.kind == FileKind::Link {
        return Ok(is_named_a_page);
    }
    Ok(optional(host.read(path, 0, 256))?.is_none_or(|start| start.is_empty() || is_document(&start)))
}

fn view(request: HtmlRequest, port: u16, console: &Console) -> Result<Outcome> {
    // A target that does not exist is an error now, and not a page that says so.
    let kind = planrail_html::html(&console.workspace()?, request.clone())?.kind;
    let order = json!({
        "workspace": json::encode(&console.options),
        "request": json::encode(&request),
        "shows_runs": kind != PageKind::Plan,
        "port": port,
        "json": console.json,
    });
    if console.terminal.serve(&order.to_string()) { Ok(Outcome::YES) } else { Err(ViewError::CannotServe.into()) }
}
