//! Shaping a request, and archiving documents.

use planrail_base::error::Result;
use planrail_engine::archive::{self, SaveRequest};
use planrail_engine::run::{Next, ShowPart};
use planrail_engine::shaping::{self, ChosenOption, FeedbackRequest, ShapeAnswer};
use planrail_engine::workspace::EmptyRequest;

use crate::Outcome;
use crate::console::Console;
use crate::input::{Input, Text};
use crate::runs::{advise, print_reply, show};

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Think a request or feedback through, before or after `start`
    Shape(Shape),
    /// Record the person's reaction to the work, as new scope
    Feedback(Text),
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
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    Ok(match verb {
        Verb::Shape(shape) => shape.run(console)?,
        Verb::Feedback(text) => print_reply(
            console,
            &shaping::feedback(&workspace, FeedbackRequest { text: text.read(console)?.unwrap_or_default() })?,
        ),
        Verb::Save { input, name, specification } => {
            let request = if specification {
                SaveRequest { specification: Some(console.read_json(&input.path())?), ..SaveRequest::default() }
            } else {
                let (path, text) = input.path_or_text(console)?;
                SaveRequest { path, text, name, specification: None }
            };
            console.answer(&archive::archive(&workspace, request)?, |saved| {
                format!("Saved {} as {}", saved.name, saved.path)
            })
        }
    })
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

impl Shape {
    fn run(self, console: &Console) -> Result<Outcome> {
        let workspace = console.workspace()?;
        let chosen = self.choose.zip(self.quote).map(|(option, quote)| ChosenOption { option, quote });
        let reply = match self.path.or(self.file) {
            Some(path) => shaping::shape(&workspace, console.read_json(&path)?)?,
            None if self.discard => {
                return Ok(console.answer(&shaping::discard_shape(&workspace, EmptyRequest {})?, Next::line));
            }
            None if chosen.is_none() && self.answers.is_empty() => return show(console, ShowPart::Shape),
            None => shaping::answer_shape(&workspace, ShapeAnswer { chosen, answers: self.answers })?,
        };
        console.answer(&reply, |reply| reply.document.clone());
        Ok(advise(console, std::iter::empty(), &reply.next))
    }
}
