//! Recording the layers, and modelling a choice.

use planrail_base::error::Result;
use planrail_base::json;
use planrail_decision::{Choice, ModelMethod, compare};
use planrail_engine::layers::{self, AssimilateRequest, Assimilation, DiscoveryMethod, IntentMethod, LayerReply};
use planrail_engine::run::{ShowPart, render};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Outcome;
use crate::choice::choice;
use crate::console::Console;
use crate::input::{Input, Text};
use crate::runs::{advise, show};

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Record what the person means
    Intent {
        #[arg(long, value_parser = choice::<IntentMethod>())]
        method: Option<IntentMethod>,
        #[command(flatten)]
        layer: Layer,
    },
    /// Record what the repository shows
    Discovery {
        #[arg(long, value_parser = choice::<DiscoveryMethod>())]
        method: Option<DiscoveryMethod>,
        #[command(flatten)]
        layer: Layer,
    },
    /// Record the candidates, and compute the choice
    Model {
        #[arg(long, value_parser = choice::<ModelMethod>())]
        method: Option<ModelMethod>,
        #[command(flatten)]
        layer: Layer,
    },
    /// Compute a choice among candidates, with no run
    Compare {
        #[command(flatten)]
        input: Input,
        #[arg(long, default_value = "lexicographic", value_parser = choice::<ModelMethod>())]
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
}

pub(super) fn run(verb: Verb, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    Ok(match verb {
        Verb::Intent { method, layer } => {
            layer.run(console, json!(method), ShowPart::Intent, |it| layers::intent(&workspace, it))?
        }
        Verb::Discovery { method, layer } => {
            layer.run(console, json!(method), ShowPart::Discovery, |it| layers::discovery(&workspace, it))?
        }
        Verb::Model { method, layer } => {
            layer.run(console, json!(method), ShowPart::Model, |it| layers::model(&workspace, it))?
        }
        Verb::Compare { input, method } => {
            console.answer(&compare(method, &console.read_json(&input.path())?)?, Choice::to_markdown)
        }
        Verb::Assimilate { input, request } => {
            let (path, text) = input.path_or_text(console)?;
            console.answer(
                &layers::assimilate(&workspace, AssimilateRequest { path, text, request })?,
                Assimilation::to_markdown,
            )
        }
    })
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
    let withdrawn = render::section("Withdrawn", reply.withdrawn.iter().cloned());
    advise(console, warnings.chain(withdrawn.lines().map(String::from)), &reply.next)
}
