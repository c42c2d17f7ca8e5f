//! The question filter: only an owner's decision or a blocking unknown reaches the person.

use planrail_base::error::{ErrorCode, ErrorKind, Problem};
use planrail_base::json::{self, wire_name};
use planrail_base::page::Page;
use planrail_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::shape::Requirement;

/// Something that is not known yet.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub text: String,
    #[serde(default)]
    pub class: QuestionClass,
    /// The answer that you would give. An owner's decision and a reversible default need one.
    #[serde(default)]
    pub recommended: String,
    /// What the person said, or what inspection found.
    #[serde(default)]
    pub answer: String,
}

/// Who or what can settle a question.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum QuestionClass {
    /// The repository can: inspect it.
    DiscoverableFact,
    /// A cautious default can, as a labelled assumption.
    ReversibleDefault,
    /// The person must, since it changes behaviour, scope, risk or cost.
    #[default]
    OwnerDecision,
    /// No default keeps the hard constraints, so work stops.
    BlockingUnknown,
}

/// How unclear a request is, which sets how many questions one round may ask: 1, 3 or 7.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ambiguity {
    Clear,
    #[default]
    Medium,
    High,
}

#[derive(Debug, thiserror::Error)]
pub enum QuestionError {
    #[error("one of the questions has no text")]
    Empty,
    #[error("the question \"{0}\" has no recommended answer")]
    Unrecommended(String),
    #[error("{asked} questions are for the person, and the budget is {budget}")]
    OverBudget { asked: usize, budget: usize },
}

impl Problem for QuestionError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Empty | Self::Unrecommended(_) => ErrorCode::IncompleteQuestion,
            Self::OverBudget { .. } => ErrorCode::QuestionBudget,
        }
    }

    fn help(&self) -> String {
        match self {
            Self::Empty => "give it `text`, or remove it",
            Self::Unrecommended(_) => "give it `recommended`: the answer that you would choose",
            Self::OverBudget { .. } => {
                "class as `discoverable_fact` what the repository can tell, and as `reversible_default` what is safe \
                 to assume; for large or risky work, set `ambiguity` to `high`"
            }
        }
        .into()
    }

    fn kind(&self) -> ErrorKind {
        ErrorKind::Refused
    }
}

impl Question {
    pub fn is_answered(&self) -> bool {
        !self.answer.trim().is_empty()
    }

    pub fn awaits_person(&self) -> bool {
        !self.is_answered() && self.is_for_person()
    }

    fn is_for_person(&self) -> bool {
        matches!(self.class, QuestionClass::OwnerDecision | QuestionClass::BlockingUnknown)
    }

    /// The question as it is put to the person, while it is open.
    pub fn ask(&self) -> Option<String> {
        self.awaits_person().then(|| match self.recommended.trim() {
            "" => self.text.clone(),
            recommended => format!("{} (recommended: {recommended})", self.text),
        })
    }

    pub fn requirement(&self) -> Option<Requirement> {
        let (question, answer) = (self.text.clone(), self.answer.clone());
        let is_decided = self.is_for_person() && self.is_answered();
        is_decided.then(|| Requirement { question, decision: answer.clone(), quote: answer })
    }

    fn outcome(&self) -> String {
        match self.class {
            _ if self.is_answered() => self.answer.clone(),
            QuestionClass::DiscoverableFact => "inspect the repository".into(),
            QuestionClass::ReversibleDefault => format!("assumed: {}", self.recommended),
            QuestionClass::OwnerDecision => format!("ask the person; recommended: {}", self.recommended),
            QuestionClass::BlockingUnknown => "stop until the person answers".into(),
        }
    }
}

pub(crate) fn check_questions(questions: &[Question], ambiguity: Ambiguity) -> Result<(), QuestionError> {
    for question in questions {
        if question.text.trim().is_empty() {
            return Err(QuestionError::Empty);
        }
        let needs_one = matches!(question.class, QuestionClass::OwnerDecision | QuestionClass::ReversibleDefault);
        if needs_one && !question.is_answered() && question.recommended.trim().is_empty() {
            return Err(QuestionError::Unrecommended(text::clip(&question.text, 80)));
        }
    }
    let budget = match ambiguity {
        Ambiguity::Clear => 1,
        Ambiguity::Medium => 3,
        Ambiguity::High => 7,
    };
    match questions.iter().filter(|question| question.awaits_person()).count() {
        asked if asked > budget => Err(QuestionError::OverBudget { asked, budget }),
        _ => Ok(()),
    }
}

pub(crate) fn write_questions(page: &mut Page, questions: &[Question]) {
    let row = |question: &Question| vec![question.text.clone(), wire_name(&question.class), question.outcome()];
    page.table("Questions", &["Question", "Class", "Answer"], &questions.iter().map(row).collect::<Vec<_>>());
}

/// Also reads a question written as one string, with its recommended answer after the question mark.
pub(crate) fn read_questions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Question>, D::Error> {
    let read = |item: Value| match item {
        Value::String(whole) => {
            let mut parts = whole.split_inclusive(['?', '？']);
            let text = parts.next().unwrap_or_default().into();
            Ok(Question { text, recommended: parts.collect::<String>().trim().into(), ..Question::default() })
        }
        other => json::decode(other, "a question").map_err(serde::de::Error::custom),
    };
    Vec::<Value>::deserialize(deserializer)?.into_iter().map(read).collect()
}
