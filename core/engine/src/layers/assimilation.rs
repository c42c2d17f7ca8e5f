//! Taking in an earlier plan as an untrusted scaffold. Only what the repository bears out becomes a fact.

use std::collections::BTreeSet;

use planrail_base::error::Result;
use planrail_base::json::wire_name;
use planrail_base::page::Page;
use planrail_base::paths;
use planrail_markdown::{Passage, PassageKind, passages};
use schemars::JsonSchema;
use serde::Serialize;

use super::discovery::{Confidence, Discovery, ObservedFact};
use super::mentions::{self, Mention};
use super::sources::Sources;
use crate::shaping::subject_words;

const QUESTIONS: [&str; 5] = [
    "Which of the plan's claims have been verified?",
    "Which are still only assumed?",
    "Which constraints or decision variables does it overlook?",
    "Is there a smaller or safer plan that is still feasible?",
    "What proof would certify the plan that you select?",
];

/// An earlier plan's claims, sorted and checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Assimilation {
    pub claims: Vec<PlanClaim>,
    /// Questions to answer before building on the plan.
    pub questions: Vec<String>,
}

/// A sentence of the plan, or something that one takes for granted about the repository.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct PlanClaim {
    pub text: String,
    /// Where its paragraph, item or row starts.
    pub line: usize,
    pub class: ClaimClass,
    pub status: ClaimStatus,
    /// What the repository shows instead, or why it could not say.
    pub detail: String,
}

/// What kind of claim it is. A sentence is sorted by its heading and its English wording, which is only a first pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ClaimClass {
    ExplicitUserInput,
    PlanAssumption,
    DiscoverableFact,
    CandidateDecision,
    CandidateConstraint,
    CandidateValidation,
    UnknownOrAmbiguous,
}

/// What the repository says of a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ClaimStatus {
    Verified,
    Refuted,
    /// It stays an assumption or a candidate.
    Unchecked,
}

/// `request` is the person's own words, if they are known.
pub fn assimilate(plan: &str, request: &str, sources: &dyn Sources) -> Result<Assimilation> {
    let requested = subject_words(request);
    let passages = passages_by_section(plan);
    let sentences =
        passages.iter().flat_map(|passage| sentences(&passage.0.text).map(move |sentence| (passage, sentence)));
    let sentences: Vec<_> =
        sentences.map(|(passage, sentence)| (passage, sentence, mentions::find(sentence))).collect();
    // A file that the plan makes may be named anywhere in it without existing yet.
    let mut seen = BTreeSet::new();
    for mention in sentences.iter().flat_map(|(.., mentions)| mentions) {
        if let Mention::NewPath(path) = mention {
            seen.extend([path, paths::file_name(path)].map(|name| Mention::Path(name.into()).claim()));
        }
    }
    let mut claims = Vec::new();
    for ((passage, section), sentence, mentions) in sentences {
        let line = passage.line;
        if passage.kind != PassageKind::Heading {
            let class = classify(sentence, passage, *section, &requested);
            claims.push(PlanClaim {
                text: sentence.into(),
                line,
                class,
                status: ClaimStatus::Unchecked,
                detail: String::new(),
            });
        }
        for mention in mentions.iter().filter(|mention| seen.insert(mention.claim())) {
            if let Some((status, detail)) = mention.check(sources)? {
                claims.push(PlanClaim {
                    text: mention.claim(),
                    line,
                    class: ClaimClass::DiscoverableFact,
                    status,
                    detail,
                });
            }
        }
    }
    Ok(Assimilation { claims, questions: QUESTIONS.map(String::from).into() })
}

/// Each passage, with the class that the heading above it suggests.
fn passages_by_section(plan: &str) -> Vec<(Passage, Option<ClaimClass>)> {
    let mut section = None;
    let with_section = |passage: Passage| {
        if passage.kind == PassageKind::Heading {
            section = first_cue(&passage.text, &HEADING_CUES);
        }
        (passage, section)
    };
    passages(plan).into_iter().map(with_section).collect()
}

/// A full stop inside a code span ends nothing.
fn sentences(passage: &str) -> impl Iterator<Item = &str> {
    let (mut in_code, mut previous) = (false, ' ');
    let ends_one = move |c: char| {
        in_code ^= c == '`';
        matches!(std::mem::replace(&mut previous, c), '.' | '?' | '!') && c == ' ' && !in_code
    };
    passage.split(ends_one).filter(|sentence| sentence.contains(char::is_alphabetic))
}

/// Cues are separated by commas, and match the start of a word.
type Cues<const N: usize> = [(ClaimClass, &'static str); N];

const HEADING_CUES: Cues<5> = [
    (ClaimClass::UnknownOrAmbiguous, "question,risk,unknown"),
    (ClaimClass::CandidateConstraint, "constraint,non goal,out of scope,requirement"),
    (ClaimClass::CandidateValidation, "test,validat,verif,acceptance"),
    (ClaimClass::PlanAssumption, "assum,context,background,current"),
    (ClaimClass::CandidateDecision, "step,task,implement,approach,change,design,phase"),
];

const SENTENCE_CUES: Cues<4> = [
    (ClaimClass::UnknownOrAmbiguous, "tbd ,unclear,unknown ,not sure ,maybe ,to be decided "),
    (ClaimClass::PlanAssumption, "assum,presumably ,probably ,likely "),
    (ClaimClass::CandidateConstraint, "must ,never ,do not ,don t ,shall ,should not "),
    (ClaimClass::CandidateValidation, "verify ,confirm ,make sure ,check that ,run "),
];

const DECISION_VERBS: &str = "add build change create define delete drop edit extract fix implement introduce keep \
    migrate modify move refactor remove rename replace rewrite set split store switch update use wire write";

fn first_cue(text: &str, cues: &[(ClaimClass, &str)]) -> Option<ClaimClass> {
    let words = format!(" {} ", text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "));
    let mut classes = cues.iter().filter(|(_, cues)| cues.split(',').any(|cue| words.contains(&format!(" {cue}"))));
    classes.next().map(|(class, _)| *class)
}

fn classify(
    sentence: &str,
    passage: &Passage,
    section: Option<ClaimClass>,
    requested: &BTreeSet<String>,
) -> ClaimClass {
    if sentence.ends_with(['?', '？']) {
        return ClaimClass::UnknownOrAmbiguous;
    }
    // A sentence that adds any word of its own is the plan's, not the person's.
    let words = subject_words(sentence);
    if words.len() > 1 && words.is_subset(requested) {
        return ClaimClass::ExplicitUserInput;
    }
    let prose: String = sentence.split('`').step_by(2).collect();
    let first = prose.split_whitespace().next().unwrap_or_default().to_lowercase();
    let by_verb = DECISION_VERBS.split(' ').any(|verb| verb == first).then_some(ClaimClass::CandidateDecision);
    let by_form = (passage.kind == PassageKind::Command).then_some(ClaimClass::CandidateValidation);
    first_cue(&prose, &SENTENCE_CUES).or(by_form).or(section).or(by_verb).unwrap_or(ClaimClass::PlanAssumption)
}

impl PlanClaim {
    fn in_words(&self) -> String {
        let detail = if self.detail.is_empty() { String::new() } else { format!(": {}", self.detail) };
        format!("{} (line {}){detail}", self.text, self.line)
    }
}

impl Assimilation {
    /// Files each claim under the part of a discovery where it belongs.
    pub fn add_to(&self, discovery: &mut Discovery) {
        for claim in self.claims.iter().filter(|claim| claim.class != ClaimClass::ExplicitUserInput) {
            let text = format!("Earlier plan: {}", claim.in_words());
            match (claim.status, claim.class) {
                (ClaimStatus::Verified, _) => {
                    let (file, quote, tool) = (String::new(), String::new(), "planrail".into());
                    discovery.facts.push(ObservedFact { text, confidence: Confidence::High, file, quote, tool });
                }
                (ClaimStatus::Refuted, _) => discovery.negative_searches.push(format!("False. {text}")),
                (_, ClaimClass::UnknownOrAmbiguous) => discovery.unknowns.push(text),
                _ => discovery.assumptions.push(text),
            }
        }
    }

    pub fn to_markdown(&self) -> String {
        let mut page = Page::titled("The earlier plan's claims");
        let with = |status| self.claims.iter().filter(move |claim| claim.status == status);
        page.list(
            "Refuted by the repository",
            &with(ClaimStatus::Refuted).map(PlanClaim::in_words).collect::<Vec<_>>(),
        );
        page.list("Verified", &with(ClaimStatus::Verified).map(PlanClaim::in_words).collect::<Vec<_>>());
        let rows = with(ClaimStatus::Unchecked).map(|claim| vec![wire_name(&claim.class), claim.in_words()]);
        page.table("Not verified", &["Class", "Claim"], &rows.collect::<Vec<_>>());
        page.list("Answer these before you build on it", &self.questions);
        page.finish()
    }
}
