//! The track: what the work delivers, what done means, and what would make it wrong.
//!
//! The agent's model reads these from the request. This module only sets the task and checks the record.

use planrail_base::error::{ErrorCode, ErrorKind, Problem};
use planrail_base::{json, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What the work is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Track {
    /// What will exist when the work is finished.
    pub deliverable: String,
    /// The concrete, checkable condition that counts as done.
    pub done: String,
    /// The failure that this work must not have.
    pub wrong: String,
    /// A free name for the kind of work. Several make a mix.
    #[serde(default)]
    pub labels: Vec<String>,
    /// The words of the request that this was read from, copied exactly.
    #[serde(default)]
    pub quotes: Vec<String>,
    /// Only if the request leaves the outcome open: one question about that outcome.
    #[serde(default)]
    pub question: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TrackFault {
    #[error("`{0}` is empty")]
    Empty(&'static str),
    #[error("`{0}` is a placeholder, not an answer")]
    Placeholder(&'static str),
    #[error("`{0}` is a question; state your reading, and the person will correct it")]
    AnswerIsQuestion(&'static str),
    #[error("the request does not contain the words \"{0}\"")]
    QuoteNotFound(String),
    #[error("the question asks which kind of work this is; decide that, and ask only about the outcome")]
    AsksForCategory,
    #[error("{0}")]
    Unreadable(String),
}

#[derive(Debug, thiserror::Error)]
#[error("the track was not recorded: {}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))]
pub struct InvalidTrack(pub Vec<TrackFault>);

impl Problem for InvalidTrack {
    fn code(&self) -> ErrorCode {
        ErrorCode::InvalidTrack
    }

    fn help(&self) -> String {
        "answer all three from the request: `planrail track --deliverable TEXT --done TEXT --wrong TEXT`".into()
    }

    fn kind(&self) -> ErrorKind {
        ErrorKind::Refused
    }
}

pub const QUESTIONS: &str = "\
Read the request, and answer from it:
1. deliverable: what will exist when the work is finished?
2. done: which concrete, checkable condition shows that it is finished?
3. wrong: which failure must this work not have?
Name the kind of work in your own words, with several labels for a mix, and quote the words that you read it from.
Never ask the person which kind of work it is. Ask only if two readings lead to different outcomes, and ask about the outcome.";

impl Track {
    /// Every fault at once, so that one retry can mend them all.
    pub fn check(&self, request: &str) -> Result<(), InvalidTrack> {
        let answers = [("deliverable", &self.deliverable), ("done", &self.done), ("wrong", &self.wrong)];
        let labels = self.labels.iter().map(|label| ("labels", label));
        let mut faults: Vec<_> = answers.into_iter().chain(labels).filter_map(answer_fault).collect();
        let request = comparable(request);
        for quote in &self.quotes {
            if quote.trim().is_empty() {
                faults.push(TrackFault::Empty("quotes"));
            } else if !request.contains(&comparable(quote)) {
                faults.push(TrackFault::QuoteNotFound(text::clip(quote, 80)));
            }
        }
        match self.question.as_deref() {
            Some(question) if is_placeholder(question) => faults.push(TrackFault::Placeholder("question")),
            Some(question) if asks_for_category(question) => faults.push(TrackFault::AsksForCategory),
            _ => {}
        }
        if faults.is_empty() { Ok(()) } else { Err(InvalidTrack(faults)) }
    }

    /// A model's reply: the record itself, or text with the record in it. A model must show its quotes.
    pub fn from_reply(reply: Value, request: &str) -> Result<Self, InvalidTrack> {
        let unreadable = |error: json::JsonError| InvalidTrack(vec![TrackFault::Unreadable(error.to_string())]);
        let record = match reply {
            Value::String(reply) => {
                let object = reply.find('{').zip(reply.rfind('}')).and_then(|(start, end)| reply.get(start..=end));
                json::parse(object.unwrap_or(&reply), "the reply").map_err(unreadable)?
            }
            record => record,
        };
        let mut track: Self = json::decode(record, "the reply").map_err(unreadable)?;
        track.question.take_if(|question| question.trim().is_empty());
        let mut faults = track.check(request).err().map(|invalid| invalid.0).unwrap_or_default();
        if track.quotes.is_empty() {
            faults.push(TrackFault::Empty("quotes"));
        }
        if faults.is_empty() { Ok(track) } else { Err(InvalidTrack(faults)) }
    }

    pub fn schema() -> Value {
        schemars::schema_for!(Track).to_value()
    }

    /// The reading, stated back so that a person can nod or correct it.
    pub fn sentence(&self) -> String {
        let clause = |answer: &str| text::one_line(answer).trim_end_matches(['.', '。']).to_owned();
        let opening = match self.labels.as_slice() {
            [] => "The deliverable is".into(),
            [label] => format!("This is {}: the deliverable is", clause(label)),
            labels => format!("This is a mix of {}: the deliverable is", clause(&labels.join(" and "))),
        };
        let (deliverable, done, wrong) = (clause(&self.deliverable), clause(&self.done), clause(&self.wrong));
        format!("{opening} \"{deliverable}\"; done means \"{done}\"; wrong means \"{wrong}\".")
    }
}

fn answer_fault((field, answer): (&'static str, &String)) -> Option<TrackFault> {
    let answer = answer.trim();
    if answer.is_empty() {
        Some(TrackFault::Empty(field))
    } else if is_placeholder(answer) {
        Some(TrackFault::Placeholder(field))
    } else {
        answer.ends_with(['?', '？']).then_some(TrackFault::AnswerIsQuestion(field))
    }
}

fn comparable(text: &str) -> String {
    text::one_line(text).to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}

/// The words in lower case, with a space on each side of each.
fn spaced_words(text: &str) -> String {
    format!(" {} ", text::one_line(&text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " ")))
}

fn is_placeholder(answer: &str) -> bool {
    const FILLERS: &str = "tbd|tba|tbc|todo|to do|fixme|n a|na|none|null|unknown|unclear|not sure|not applicable|\
        placeholder|text|xxx|lorem ipsum|to be determined|to be decided|to be defined|see above|see request";
    let answer = answer.trim();
    let is_slot = [('<', '>'), ('[', ']'), ('{', '}')].into_iter().any(|(open, close)| {
        let inside = answer.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        inside.is_some_and(|inside| !inside.trim_end_matches(close).contains(close))
    });
    let words = spaced_words(answer);
    is_slot || words.trim().is_empty() || FILLERS.split('|').any(|filler| filler == words.trim())
}

fn asks_for_category(question: &str) -> bool {
    const SORTS: [&str; 4] = ["kind", "type", "sort", "category"];
    const WORK: [&str; 5] = ["work", "task", "project", "request", "job"];
    const OPENINGS: [&str; 7] =
        ["is this", "is it", "is the work", "is the task", "is the request", "treat this as", "this count as"];
    let words = spaced_words(question);
    let says = |phrase: &str| words.contains(&format!(" {phrase} "));
    let names_a_sort = SORTS.iter().any(|sort| {
        WORK.iter().any(|work| says(&format!("{sort} of {work}")) || says(&format!("{work} {sort}")))
            || ["is this", "does this", "is it", "fits this"].iter().any(|rest| says(&format!("{sort} {rest}")))
    });
    let offers_sorts = says("or") && OPENINGS.iter().any(|opening| says(opening)) && {
        let sorts = "software code coding programming engineering writing documentation docs marketing research \
            operations ops analysis feature bugfix refactor";
        sorts.split(' ').filter(|sort| says(sort)).count() >= 2
    };
    let asks_to_sort = ["classify this", "categorize this", "categorise this", "which track", "what track"];
    names_a_sort || offers_sorts || asks_to_sort.iter().any(|phrase| says(phrase))
}
