//! The shape of a request: what it is for, what it lacks, and the ways to meet it.

use planrail_base::error::{ErrorCode, ErrorKind, Problem, Result};
use planrail_base::ids::StepId;
use planrail_base::json::wire_name;
use planrail_base::page::Page;
use planrail_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::question::{Ambiguity, Question, check_questions, read_questions, write_questions};

/// A request or a piece of feedback, thought through.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Shape {
    /// The request in your own words, with what it is for.
    pub understanding: String,
    /// What is missing for it to work.
    pub gaps: Vec<String>,
    /// Where it works against its own goal, and why.
    pub pushback: Vec<String>,
    /// What would make it clearly better.
    pub additions: Vec<String>,
    /// Two to four approaches that really differ.
    pub options: Vec<ShapeOption>,
    /// The id of the option that you would choose.
    pub recommendation: String,
    /// In place of options: why the request has only one sensible reading.
    #[serde(alias = "clearCut")]
    pub clear_cut: String,
    /// Principles that the person could use again.
    pub mentor: Vec<String>,
    /// Only what blocks the choice.
    #[serde(deserialize_with = "read_questions")]
    pub questions: Vec<Question>,
    pub ambiguity: Ambiguity,
    /// For feedback: the tasks that it reshapes.
    pub affects: Vec<StepId>,
    /// If left out, it follows from the options and questions.
    pub route: Option<ShapeRoute>,
    pub chosen: Option<ChosenOption>,
}

/// One approach.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShapeOption {
    pub id: String,
    pub summary: String,
    pub gains: String,
    pub costs: String,
}

/// The person's answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChosenOption {
    /// The option's id.
    pub option: String,
    /// Their own words.
    pub quote: String,
}

/// What closes the gap between the request and a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShapeRoute {
    /// Nothing is missing.
    Proceed,
    /// Facts are missing.
    Research,
    /// The person's answers are missing.
    Grill,
    /// There is a real design choice.
    Brainstorm,
}

/// Something that the person has settled. Workers, reviewers and later runs inherit it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Requirement {
    pub question: String,
    pub decision: String,
    /// The person's words.
    pub quote: String,
}

impl Requirement {
    pub fn in_words(&self) -> String {
        match self.decision == self.quote {
            true => format!("{} \"{}\"", self.question, self.quote),
            false => format!("{} (\"{}\")", self.decision, self.quote),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the shape {fault}")]
pub struct BadShape {
    fault: String,
    help: String,
}

impl Problem for BadShape {
    fn code(&self) -> ErrorCode {
        ErrorCode::IncompleteShape
    }

    fn help(&self) -> String {
        format!("{}, then run `planrail shape` again", self.help)
    }

    fn kind(&self) -> ErrorKind {
        ErrorKind::Refused
    }
}

fn need(holds: bool, fault: &str, help: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(BadShape { fault: fault.into(), help: help.into() }.into()) }
}

pub(crate) fn is_given(text: &str) -> bool {
    !text.trim().is_empty()
}

impl Shape {
    /// `replaced` is the shape that stands now. Options that were put to the person are not dropped unanswered.
    pub fn check(&self, replaced: Option<&Self>) -> Result<()> {
        let drops_options = replaced.is_some_and(Self::awaits_choice) && self.options.is_empty();
        let help = "record their choice; if they want something else, add it as an option and choose that";
        need(!drops_options, "drops options that the person has not answered", help)?;
        need(is_given(&self.understanding), "has no understanding", "say what is asked and what it is for")?;
        if is_given(&self.clear_cut) {
            let has_options = !self.options.is_empty() || is_given(&self.recommendation) || self.chosen.is_some();
            need(!has_options, "is clear-cut and has options too", "keep one of the two")?;
        } else {
            self.check_options()?;
        }
        check_questions(&self.questions, self.ambiguity)?;
        let (holds, fault) = match self.route() {
            ShapeRoute::Proceed => (true, ""),
            ShapeRoute::Research => (!self.gaps.is_empty(), "takes the route `research` with no gap to research"),
            ShapeRoute::Grill => (!self.questions.is_empty(), "takes the route `grill` with no question"),
            ShapeRoute::Brainstorm => (!self.options.is_empty(), "takes the route `brainstorm` with no options"),
        };
        need(holds, fault, "add that, or change the route")
    }

    fn check_options(&self) -> Result<()> {
        let fault = format!("has {}", text::count(self.options.len(), "option", "options"));
        let help = "give two to four, or give `clear_cut` if the request has one sensible reading";
        need((2..=4).contains(&self.options.len()), &fault, help)?;
        for (place, option) in self.options.iter().enumerate() {
            let ShapeOption { id, summary, gains, costs } = option;
            let is_whole = [id, summary, gains, costs].iter().all(|field| is_given(field));
            need(is_whole, &format!("leaves option `{id}` incomplete"), "give its id, summary, gains and costs")?;
            let mut earlier = self.options.iter().take(place);
            let is_new = earlier.all(|other| other.id != *id && !other.summary.eq_ignore_ascii_case(summary));
            need(is_new, &format!("repeats option `{id}`"), "give approaches that differ")?;
        }
        let ids = format!("name one of {}", text::list(self.options.iter().map(|option| format!("`{}`", option.id))));
        need(self.option(&self.recommendation).is_some(), "recommends none of its options", &ids)?;
        let Some(ChosenOption { option, quote }) = &self.chosen else { return Ok(()) };
        need(self.option(option).is_some(), &format!("has no option `{option}` to choose"), &ids)?;
        need(is_given(quote), "has a choice without the person's words", "quote what they said")
    }

    /// The shape with the person's reply. Answers go to the open questions in order.
    pub fn answered(&self, chosen: Option<ChosenOption>, answers: &[String]) -> Result<Self> {
        let mut shape = Self { chosen: chosen.or_else(|| self.chosen.clone()), ..self.clone() };
        let open: Vec<&mut Question> = shape.questions.iter_mut().filter(|question| question.awaits_person()).collect();
        let fault = format!("has {}", text::count(open.len(), "open question", "open questions"));
        need(answers.len() <= open.len(), &fault, "give at most one answer for each")?;
        for (question, answer) in open.into_iter().zip(answers) {
            question.answer.clone_from(answer);
        }
        Ok(shape)
    }

    fn option(&self, id: &str) -> Option<&ShapeOption> {
        self.options.iter().find(|option| option.id == id)
    }

    pub fn offers_the_same(&self, other: &Self) -> bool {
        self.options.iter().all(|option| other.options.iter().any(|theirs| theirs.summary == option.summary))
    }

    pub fn awaits_choice(&self) -> bool {
        !self.options.is_empty() && self.chosen.is_none()
    }

    pub fn is_open(&self) -> bool {
        self.awaits_choice() || self.questions.iter().any(Question::awaits_person)
    }

    pub fn route(&self) -> ShapeRoute {
        self.route.unwrap_or(match () {
            () if !self.options.is_empty() => ShapeRoute::Brainstorm,
            () if !self.questions.is_empty() => ShapeRoute::Grill,
            () => ShapeRoute::Proceed,
        })
    }

    /// The chosen option, and each decision that the person made in answer to a question.
    pub fn requirements(&self) -> Vec<Requirement> {
        let chosen = self.chosen.iter().filter_map(|chosen| {
            let decision = self.option(&chosen.option)?.summary.clone();
            Some(Requirement { question: self.understanding.clone(), decision, quote: chosen.quote.clone() })
        });
        chosen.chain(self.questions.iter().filter_map(Question::requirement)).collect()
    }

    /// The recommended option comes first.
    fn best_first(&self) -> impl Iterator<Item = &ShapeOption> {
        let others = self.options.iter().filter(|option| option.id != self.recommendation);
        self.option(&self.recommendation).into_iter().chain(others)
    }

    /// What to put to the person, in one message.
    pub fn asks(&self) -> Vec<String> {
        let options = self.best_first().filter(|_| self.awaits_choice()).map(|option| {
            let ShapeOption { id, summary, gains, costs } = option;
            let pick = if *id == self.recommendation { " (recommended)" } else { "" };
            format!("Option `{id}`{pick}: {summary}. Gains: {gains}. Costs: {costs}.")
        });
        options.chain(self.questions.iter().filter_map(Question::ask)).collect()
    }

    pub fn to_markdown(&self) -> String {
        let mut page = Page::titled("Shape");
        page.paragraph(&self.understanding);
        page.paragraph(&format!("Route: {}.", wire_name(&self.route())));
        page.section("Clear-cut", &self.clear_cut);
        page.list("Gaps", &self.gaps);
        page.list("Pushback", &self.pushback);
        page.list("Additions", &self.additions);
        let row = |option: &ShapeOption| {
            let pick = if option.id == self.recommendation { " (recommended)" } else { "" };
            vec![format!("{}{pick}", option.id), option.summary.clone(), option.gains.clone(), option.costs.clone()]
        };
        page.table(
            "Options",
            &["Option", "Approach", "Gains", "Costs"],
            &self.best_first().map(row).collect::<Vec<_>>(),
        );
        write_questions(&mut page, &self.questions);
        page.list("Worth knowing", &self.mentor);
        page.list("Affects", &self.affects.iter().map(ToString::to_string).collect::<Vec<_>>());
        page.list("Decided", &self.requirements().iter().map(Requirement::in_words).collect::<Vec<_>>());
        page.finish()
    }
}
