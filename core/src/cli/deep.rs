//! Shaping a request, modelling a choice and delegating work.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::input::Text;
use super::runs::{print_reply, show};
use super::{Console, Outcome};
use crate::error::Result;
use crate::frame::ChosenOption;
use crate::json;
use crate::model::{Assimilation, Choice, DiscoveryMethod, IntentMethod, ModelMethod, compare};
use crate::run::{Diagnosis, Next, TaskGraph, words};
use crate::workspace::deep::{
    AskRequest, AssimilateRequest, DelegateRequest, FeedbackRequest, InvalidateRequest, LayerReply, ReleaseRequest,
    SaveRequest, ShapeAnswer,
};
use crate::workspace::runs::{EmptyRequest, ShowPart};

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Think a request or feedback through, before or after `start`
    Shape(Shape),
    /// Record the person's reaction to the work, as new scope
    Feedback(Text),
    /// Record what the person means
    Intent {
        #[arg(long, value_enum)]
        method: Option<IntentMethod>,
        #[command(flatten)]
        layer: Layer,
    },
    /// Record what the repository shows
    Discovery {
        #[arg(long, value_enum)]
        method: Option<DiscoveryMethod>,
        #[command(flatten)]
        layer: Layer,
    },
    /// Record the candidates, and compute the choice
    Model {
        #[arg(long, value_enum)]
        method: Option<ModelMethod>,
        #[command(flatten)]
        layer: Layer,
    },
    /// Compute a choice among candidates, with no run
    Compare {
        #[command(flatten)]
        input: Input,
        #[arg(long, value_enum, default_value_t)]
        method: ModelMethod,
    },
    /// Sort an earlier plan's claims, and check them against the repository
    Assimilate {
        #[command(flatten)]
        input: Input,
        /// The person's own words, if there is no run
        #[arg(long, value_name = "TEXT")]
        request: Option<String>,
    },
    /// Show the ready tasks, the parallel waves and who owns what
    Graph,
    /// Claim a task for a worker, and print its brief
    Delegate {
        /// The first that is ready, by default
        #[arg(value_name = "TASK")]
        id: Option<String>,
        /// A name for the worker
        #[arg(long, value_name = "NAME")]
        worker: Option<String>,
        /// Why no command can detect this task's outcome
        #[arg(long, value_name = "REASON")]
        no_probe: Option<String>,
        /// Take the task back from a worker that is gone
        #[arg(long, requires = "id", conflicts_with_all = ["worker", "no_probe"])]
        release: bool,
    },
    /// Pause a worker's task with a question about its contract
    Ask(Text),
    /// Reopen a task, and what was built on it
    Invalidate(Invalidate),
    /// Archive a document with the run
    Save {
        #[command(flatten)]
        input: Input,
        /// The file's own name, by default
        #[arg(long)]
        name: Option<String>,
        /// It is the run's specification, as JSON
        #[arg(long, conflicts_with = "name")]
        specification: bool,
    },
    /// List the run's exceptions and stalls
    Diagnose,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(super) struct Input {
    /// A file, or - for standard input
    path: Option<String>,
    /// The same as PATH
    #[arg(long, value_name = "FILE")]
    file: Option<String>,
}

impl Input {
    fn path(self) -> String {
        self.path.or(self.file).unwrap_or_default()
    }

    /// The file's path, or else the text of standard input.
    fn path_or_text(self, console: &Console) -> Result<(Option<String>, Option<String>)> {
        let path = self.path();
        Ok(if path == "-" { (None, Some(console.read_text(&path)?)) } else { (Some(path), None) })
    }
}

#[derive(clap::Args)]
pub(super) struct Shape {
    /// The shape as JSON, or - for standard input. With nothing given, the run's shape is shown
    #[arg(group = "source")]
    path: Option<String>,
    /// The same as PATH
    #[arg(long, value_name = "FILE", group = "source")]
    file: Option<String>,
    /// The option that the person chose
    #[arg(long, value_name = "OPTION", requires = "quote", conflicts_with = "source")]
    choose: Option<String>,
    /// Their own words in choosing it
    #[arg(long, value_name = "WORDS", requires = "choose")]
    quote: Option<String>,
    /// Their answer to the next open question; may be repeated
    #[arg(long = "answer", value_name = "WORDS", conflicts_with = "source")]
    answers: Vec<String>,
    /// Drop a shape that still waits for `start`
    #[arg(long, group = "source")]
    discard: bool,
}

#[derive(clap::Args)]
pub(super) struct Layer {
    #[command(flatten)]
    content: Text,
    /// Why this method was chosen
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// The new evidence that reopens this layer
    #[arg(long, value_name = "TEXT")]
    evidence: Option<String>,
    /// Why what follows cannot begin
    #[arg(long, value_name = "TEXT")]
    blocker: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct Invalidate {
    #[arg(value_name = "TASK")]
    id: String,
    #[command(flatten)]
    defect: Text,
    /// The same as TEXT: what is wrong
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["words", "file"])]
    reason: Option<String>,
    /// A command that fails because of the defect
    #[arg(long, value_name = "COMMAND")]
    probe: Option<String>,
    /// Why no command can detect it; accepted once for each task
    #[arg(long, value_name = "REASON", conflicts_with = "probe")]
    no_probe: Option<String>,
    /// Reopen it for feedback, at no repair cost
    #[arg(long)]
    feedback: bool,
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    Ok(match verb {
        Verb::Shape(shape) => shape.run(console)?,
        Verb::Feedback(text) => print_reply(
            console,
            &workspace.feedback(FeedbackRequest { text: text.read(console)?.unwrap_or_default() })?,
        ),
        Verb::Intent { method, layer } => {
            layer.run(console, json!(method), ShowPart::Intent, |it| workspace.intent(it))?
        }
        Verb::Discovery { method, layer } => {
            layer.run(console, json!(method), ShowPart::Discovery, |it| workspace.discovery(it))?
        }
        Verb::Model { method, layer } => {
            layer.run(console, json!(method), ShowPart::Model, |it| workspace.model(it))?
        }
        Verb::Compare { input, method } => {
            console.answer(&compare(method, &console.read_json(&input.path())?)?, Choice::to_markdown)
        }
        Verb::Assimilate { input, request } => {
            let (path, text) = input.path_or_text(console)?;
            console.answer(&workspace.assimilate(AssimilateRequest { path, text, request })?, Assimilation::to_markdown)
        }
        Verb::Graph => console.answer(&workspace.graph(EmptyRequest {})?, TaskGraph::text),
        Verb::Delegate { id: Some(task), release: true, .. } => {
            print_reply(console, &workspace.release_task(ReleaseRequest { task })?)
        }
        Verb::Delegate { id, worker, no_probe, .. } => {
            console.answer(&workspace.delegate(DelegateRequest { task: id, worker, no_probe })?, |it| it.brief.clone())
        }
        Verb::Ask(text) => {
            let question = text.read(console)?.unwrap_or_default();
            print_reply(console, &workspace.ask(AskRequest { question, task: None })?)
        }
        Verb::Invalidate(Invalidate { id, defect, reason, probe, no_probe, feedback }) => {
            let reason = reason.or(defect.read(console)?);
            print_reply(
                console,
                &workspace.invalidate(InvalidateRequest { task: id, reason, probe, no_probe, feedback })?,
            )
        }
        Verb::Save { input, name, specification } => {
            let request = if specification {
                SaveRequest { specification: Some(console.read_json(&input.path())?), ..SaveRequest::default() }
            } else {
                let (path, text) = input.path_or_text(console)?;
                SaveRequest { path, text, name, specification: None }
            };
            console.answer(&workspace.archive(request)?, |saved| format!("Saved {} as {}", saved.name, saved.path))
        }
        Verb::Diagnose => console.answer(&workspace.diagnose(EmptyRequest {})?, Diagnosis::text),
    })
}

fn advise(console: &Console, notices: impl Iterator<Item = String>, next: &Next) -> Outcome {
    if !console.json {
        console.chatter(&(notices.map(|notice| notice + "\n").collect::<String>() + &next.line()));
    }
    Outcome::YES
}

impl Shape {
    fn run(self, console: &Console) -> Result<Outcome> {
        let workspace = console.workspace()?;
        let chosen = self.choose.zip(self.quote).map(|(option, quote)| ChosenOption { option, quote });
        let reply = match self.path.or(self.file) {
            Some(path) => workspace.shape(console.read_json(&path)?)?,
            None if self.discard => return Ok(console.answer(&workspace.discard_shape(EmptyRequest {})?, Next::line)),
            None if chosen.is_none() && self.answers.is_empty() => return show(console, ShowPart::Shape),
            None => workspace.answer_shape(ShapeAnswer { chosen, answers: self.answers })?,
        };
        console.answer(&reply, |reply| reply.document.clone());
        Ok(advise(console, std::iter::empty(), &reply.next))
    }
}

impl Layer {
    /// A JSON object is the record, and any other text is prose. With nothing given, the layer is shown.
    fn run<T: DeserializeOwned>(
        self,
        console: &Console,
        method: Value,
        part: ShowPart,
        record: impl FnOnce(T) -> Result<LayerReply>,
    ) -> Result<Outcome> {
        let name = self.content.file.clone().unwrap_or("the record".into());
        let Some(fields) = self.fields(console, method, &name)? else { return show(console, part) };
        Ok(print_layer(console, &record(json::decode(fields, &name)?)?))
    }

    fn fields(self, console: &Console, method: Value, name: &str) -> Result<Option<Value>> {
        let flags = [
            ("method", method),
            ("reason", json!(self.reason)),
            ("evidence", json!(self.evidence)),
            ("blocker", json!(self.blocker)),
        ];
        let mut fields = match self.content.read(console)? {
            Some(text) if text.trim_start().starts_with('{') || name.ends_with(".json") => json::parse(&text, name)?,
            None if flags.iter().all(|(_, value)| value.is_null()) => return Ok(None),
            text => json!({ "text": text.unwrap_or_default() }),
        };
        if let Some(fields) = fields.as_object_mut() {
            fields.extend(
                flags.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value)),
            );
        }
        Ok(Some(fields))
    }
}

fn print_layer(console: &Console, reply: &LayerReply) -> Outcome {
    console.answer(reply, |reply| reply.report.document.clone());
    let warnings = reply.report.warnings.iter().map(|warning| format!("warning: {warning}"));
    let withdrawn = words::section("Withdrawn", reply.withdrawn.iter().cloned());
    advise(console, warnings.chain(withdrawn.lines().map(String::from)), &reply.next)
}
