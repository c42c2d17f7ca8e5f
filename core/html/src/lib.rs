//! Plans, runs and projects as HTML. The file, the served page and the custom element all show what is drawn here.

#![forbid(unsafe_code)]

mod audit;
mod board;
mod commands;
mod coverage;
mod decision;
mod diff;
mod document;
mod findings;
mod gather;
mod layout;
mod markdown;
mod order;
mod parts;
mod past;
mod plan;
mod plans;
mod project;
mod proof;
mod record;
mod run;
mod scope;
mod specification;
mod standing;
mod steps;
mod work;

pub use audit::audit_html;
pub use document::is_document;

use maud::{Markup, html};
use planrail_base::diagnostic::Finding;
use planrail_base::error::{Error, ErrorCode, Problem, Result};
use planrail_base::text;
use planrail_engine::workspace::{RunError, Workspace};
use planrail_guard::Guardrails;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use document::Delivery;

/// What a page shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PageKind {
    Plan,
    Run,
    /// A run's specification.
    Specification,
    /// The runs, sprints, backlog and debt.
    Project,
}

/// Asks for a page.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HtmlRequest {
    /// A run's id, or a plan's file or folder. If left out, the current run, or the project if there is none.
    pub target: Option<String>,
    /// Told from `target`, if left out.
    pub kind: Option<PageKind>,
    /// Give only the page's content, without its style and script, as `<planrail-viewer>` takes it.
    pub fragment: bool,
}

/// A page. Its markup is for people, and may change.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct HtmlPage {
    pub kind: PageKind,
    pub title: String,
    pub html: String,
    /// The plans on a plan's page.
    pub plans: Vec<DrawnPlan>,
    /// Why the plan or run could not be read. The page then shows this.
    pub error: Option<Error>,
}

/// One plan on a page.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct DrawnPlan {
    /// Its file or folder.
    pub path: String,
    pub findings: Vec<Finding>,
    /// What a run of it would be held to.
    pub guardrails: Guardrails,
}

#[derive(Debug, thiserror::Error)]
pub enum ViewError {
    #[error("there is no run or plan named `{0}`")]
    UnknownTarget(String, String),
    #[error("the project's page takes no run or plan")]
    TargetOfProject,
    #[error("{0} is not a page, and would be overwritten")]
    NotAPage(String),
    #[error("`planrail view` is only in the npm package")]
    CannotServe,
}

impl Problem for ViewError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::UnknownTarget(..) => ErrorCode::NotFound,
            Self::TargetOfProject | Self::NotAPage(_) => ErrorCode::BadCall,
            Self::CannotServe => ErrorCode::Unsupported,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::UnknownTarget(_, hint) => format!("give the path of a plan's file or folder, or a run's id; {hint}"),
            Self::TargetOfProject => "leave out one of the two".into(),
            Self::NotAPage(_) => "give a name that ends in .html".into(),
            Self::CannotServe => "run `npx planrail view`, or write the page with `planrail html -o FILE`".into(),
        }
    }
}

/// A page before it is wrapped.
struct Drawing {
    title: String,
    body: Markup,
    plans: Vec<DrawnPlan>,
}

/// The query of a run's served page.
fn address(run: &str) -> String {
    let escape = |byte: u8| match byte {
        b'-' | b'0'..=b'9' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("?run={}", run.bytes().map(escape).collect::<String>())
}

pub fn html(workspace: &Workspace, request: HtmlRequest) -> Result<HtmlPage> {
    page(workspace, &request, Delivery::File)
}

/// The page that `planrail view` serves. It is always a page, since whatever is missing may yet appear.
pub fn served_html(workspace: &Workspace, request: HtmlRequest) -> Result<HtmlPage> {
    page(workspace, &request, Delivery::Served).or_else(|error| {
        let subject = request.target.as_deref().unwrap_or("planrail");
        Ok(finish(request.kind.unwrap_or(PageKind::Plan), subject, Err(error), &request, Delivery::Served))
    })
}

fn page(workspace: &Workspace, request: &HtmlRequest, delivery: Delivery) -> Result<HtmlPage> {
    let (kind, subject) = subject(workspace, request)?;
    let of_run = || Workspace { run: Some(subject.clone()), ..workspace.clone() };
    let mut drawing = match kind {
        PageKind::Plan => gather::draw_plans(workspace, &subject),
        PageKind::Run => gather::draw_run(&of_run()),
        PageKind::Specification => gather::draw_specification(&of_run()),
        PageKind::Project => gather::draw_project(workspace, &subject, delivery),
    };
    if let (Ok(drawing), Delivery::Served, PageKind::Run | PageKind::Specification) = (&mut drawing, delivery, kind) {
        drawing.body = html! { (navigation(kind, &subject)) (drawing.body) };
    }
    Ok(finish(kind, &subject, drawing, request, delivery))
}

/// The kind of page, and the path, run id or project name that it is about. A path wins over a run's id.
fn subject(workspace: &Workspace, request: &HtmlRequest) -> Result<(PageKind, String)> {
    let project = || (PageKind::Project, workspace.root.file_name().to_owned());
    let run_kind = request.kind.unwrap_or(PageKind::Run);
    match (request.kind, &request.target) {
        (Some(PageKind::Project), Some(_)) => Err(ViewError::TargetOfProject.into()),
        (Some(PageKind::Project), None) => Ok(project()),
        (Some(PageKind::Plan), target) => Ok((PageKind::Plan, target.as_deref().unwrap_or(".").into())),
        (None, Some(path)) if workspace.host.exists(&workspace.resolve(path))? => Ok((PageKind::Plan, path.clone())),
        (None, Some(id)) => match workspace.known_run(id) {
            Ok(id) => Ok((PageKind::Run, id.into())),
            Err(error) => Err(ViewError::UnknownTarget(id.clone(), error.help).into()),
        },
        (Some(_), Some(id)) => Ok((run_kind, workspace.known_run(id)?.into())),
        (kind, None) => match workspace.selection()? {
            Some(selection) => Ok((run_kind, selection.id.into())),
            None if kind.is_none() => Ok(project()),
            None => Err(RunError::NoRun.into()),
        },
    }
}

fn navigation(kind: PageKind, run: &str) -> Markup {
    let here = |page: PageKind| (page == kind).then_some("page");
    html! {
        nav {
            a href="?kind=project" { "Project" }
            a href=(address(run)) aria-current=[here(PageKind::Run)] { "Run" }
            a href={ (address(run)) "&kind=specification" } aria-current=[here(PageKind::Specification)] { "Specification" }
        }
    }
}

fn finish(
    kind: PageKind,
    subject: &str,
    drawing: Result<Drawing>,
    request: &HtmlRequest,
    delivery: Delivery,
) -> HtmlPage {
    let error = drawing.as_ref().err().cloned();
    let Drawing { title, body, plans } = drawing.unwrap_or_else(|error| Drawing {
        title: subject.into(),
        body: document::failure(subject, &error),
        plans: Vec::new(),
    });
    // Direction overrides could make a path or a command read as another.
    let body = text::printable(&body.0);
    let html = if request.fragment { body.into_owned() } else { document::document(&title, &body, delivery) };
    HtmlPage { kind, title, html, plans, error }
}
