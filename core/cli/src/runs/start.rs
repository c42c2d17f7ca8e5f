//! The arguments of `start` and `track`.

use planrail_base::config::Mode;
use planrail_base::error::Result;
use planrail_base::json;
use planrail_engine::run::{StartRequest, Tier, TrackRequest};

use crate::arguments::BadCall;
use crate::choice::choice;
use crate::console::Console;
use crate::input::Text;

#[derive(clap::Args)]
pub(crate) struct Answers {
    /// What will exist when the work is finished
    #[arg(long, value_name = "TEXT")]
    deliverable: Option<String>,
    /// The condition that counts as done
    #[arg(long, value_name = "TEXT")]
    done: Option<String>,
    /// The failure that this work must not have
    #[arg(long, value_name = "TEXT")]
    wrong: Option<String>,
    /// A name for the kind of work; repeat it for a mix
    #[arg(long = "label", value_name = "TEXT")]
    labels: Vec<String>,
    /// Words of the request that this was read from; may be repeated
    #[arg(long = "quote", value_name = "WORDS")]
    quotes: Vec<String>,
}

#[derive(clap::Args)]
pub(crate) struct Start {
    /// The request word for word, or - for standard input. A tier may come first: plan, model, run or loop
    #[arg(value_name = "REQUEST", num_args = 0..=2)]
    words: Vec<String>,
    /// Read the request from this file
    #[arg(long, value_name = "FILE")]
    file: Option<String>,
    #[command(flatten)]
    answers: Answers,
    /// Where the run stops: plan-only, approve, auto or review-only
    #[arg(long, value_parser = choice::<Mode>())]
    mode: Option<Mode>,
    /// For review-only: the file or folder to review
    #[arg(long)]
    path: Option<String>,
    /// For review-only: the revision or range to compare with
    #[arg(long, value_name = "REVISION")]
    diff: Option<String>,
    /// Begin although another run is active
    #[arg(long)]
    another: bool,
    /// Inherit this run's criteria and requirement decisions
    #[arg(long, value_name = "ID")]
    continues: Option<String>,
    /// Why its likeness to an earlier run is chance
    #[arg(long, value_name = "REASON", conflicts_with = "continues")]
    unrelated: Option<String>,
    /// Make a small change under the track and plan of the run that has just finished
    #[arg(long)]
    follow_up: bool,
}

fn mode_named(word: &str) -> Option<Mode> {
    if word == "review" { Some(Mode::ReviewOnly) } else { json::read(&word.into()).ok() }
}

impl Start {
    pub fn request(self, console: &Console) -> Result<StartRequest> {
        let mut words = self.words.into_iter().peekable();
        let has_more = words.len() > 1 || self.file.is_some();
        if let Some(mode) = words.peek().filter(|_| has_more).and_then(|word| mode_named(word)) {
            let mode = json::wire_name(&mode);
            let help = format!("run `planrail start REQUEST --mode {mode}`");
            return Err(BadCall { message: format!("`{mode}` is a mode, and not a tier"), help }.into());
        }
        let tier = words.peek().and_then(|word| json::read::<Tier>(&word.as_str().into()).ok());
        let mut words = words.skip(tier.iter().len());
        let text = Text { words: words.next(), file: self.file };
        if words.next().is_some() || (text.words.is_some() && text.file.is_some()) {
            let message = "`start` takes one request, after an optional tier: plan, model, run or loop".into();
            return Err(BadCall { message, help: "put the whole request in quotes".into() }.into());
        }
        let Answers { deliverable, done, wrong, labels, quotes } = self.answers;
        let Self { mode, path, diff, another, continues, unrelated, follow_up, .. } = self;
        let (request, tier) = (text.read(console)?.unwrap_or_default(), tier.unwrap_or_default());
        Ok(StartRequest {
            request,
            tier,
            mode,
            deliverable,
            done,
            wrong,
            labels,
            quotes,
            path,
            diff,
            another,
            continues,
            unrelated,
            follow_up,
        })
    }
}

#[derive(clap::Args)]
pub(crate) struct Track {
    #[command(flatten)]
    answers: Answers,
    /// One question about the outcome, if the request leaves it open
    #[arg(long, value_name = "TEXT")]
    question: Option<String>,
    /// Read the record as JSON from this file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["deliverable", "done", "wrong", "labels", "quotes", "question"])]
    file: Option<String>,
}

impl Track {
    /// None if nothing was given.
    pub fn request(self, console: &Console) -> Result<Option<TrackRequest>> {
        if let Some(file) = self.file {
            return console.read_json(&file).map(Some);
        }
        let Answers { deliverable, done, wrong, labels, quotes } = self.answers;
        let given = |words: Vec<String>| Some(words).filter(|words| !words.is_empty());
        let request = TrackRequest {
            deliverable,
            done,
            wrong,
            labels: given(labels),
            quotes: given(quotes),
            question: self.question,
        };
        Ok(Some(request).filter(|request| *request != TrackRequest::default()))
    }
}
