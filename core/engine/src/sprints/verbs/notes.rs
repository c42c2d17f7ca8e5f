//! What a sprint writes down beside its tasks: dispositions, estimates, the retro and the handoff.

use planrail_base::error::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::debt::record_debt;
use super::scopes::{self, ScopeChange};
use super::sprints;
use crate::document::ProjectError;
use crate::lessons;
use crate::sprints::scope::{DispositionAction, HandoffNotes};
use crate::workspace::{Workspace, clean, clean_all, required};

/// What this sprint does about a recommendation of the last one.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DisposeRequest {
    pub scope: Option<String>,
    /// The recommendation's number.
    pub number: u32,
    pub action: DispositionAction,
    /// The phase, task or later sprint that takes it up.
    #[serde(default)]
    pub place: String,
    pub reason: String,
}

/// An estimate that a rule adjusted.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AdjustEstimateRequest {
    pub scope: Option<String>,
    pub task: String,
    pub rule: String,
    /// The estimate without the rule, in any unit.
    pub before: String,
    pub after: String,
}

/// A sprint's retrospective. A second one adds to the first.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RetroRequest {
    pub scope: Option<String>,
    pub went_well: Vec<String>,
    pub went_badly: Vec<String>,
    pub surprises: Vec<String>,
    /// Each becomes a row of the debt table.
    pub debt: Vec<String>,
    /// The next sprint must dispose of each.
    pub recommendations: Vec<String>,
}

/// What only the agent knows. A list that is given replaces the last handoff's.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HandoffRequest {
    pub scope: Option<String>,
    pub hypotheses: Option<Vec<String>>,
    /// Decisions still to be made.
    pub decisions: Option<Vec<String>>,
    /// What the person corrected.
    pub corrections: Option<Vec<String>>,
}

pub fn dispose_recommendation(workspace: &Workspace, request: DisposeRequest) -> Result<ScopeChange> {
    let reason = required(&request.reason, "the reason", "justify it with `--reason TEXT`")?;
    let number = request.number;
    scopes::edit_scope(workspace, request.scope.as_deref(), &mut |scope| {
        let recommendations = scope.recommendations_for(scope.newest_number());
        let sprint = scope.open_sprint_mut()?;
        let unknown =
            || ProjectError::Unknown { kind: "recommendation", name: number.to_string(), listed_by: "scope status" };
        let (_, text) = (1..).zip(recommendations).find(|(own, _)| *own == number).ok_or_else(unknown)?;
        if let Some(missing) = tasks_named(&request.place).find(|id| sprint.task(id).is_err()) {
            return Err(ProjectError::NoSuchTask(missing.into()).into());
        }
        sprint.dispose(number, &text, request.action, &clean(&request.place), &reason)?;
        Ok(format!("Recommendation {number}: {}.", request.action.title()))
    })
}

/// Ids such as `T2.1` and `TE.1`. Those of another sprint cannot be checked yet.
fn tasks_named(place: &str) -> impl Iterator<Item = &str> {
    let is_elsewhere = place.to_ascii_lowercase().contains("sprint");
    let is_id = |word: &&str| {
        let numbers = word.strip_prefix(['T', 't']).unwrap_or_default().trim_start_matches(['E', 'e']);
        numbers.ends_with(|c: char| c.is_ascii_digit()) && numbers.chars().all(|c| c.is_ascii_digit() || c == '.')
    };
    let words = place.split(|c: char| !c.is_alphanumeric() && c != '.').map(|word| word.trim_end_matches('.'));
    words.filter(is_id).filter(move |_| !is_elsewhere)
}

pub fn adjust_estimate(workspace: &Workspace, request: AdjustEstimateRequest) -> Result<ScopeChange> {
    const HELP: &str = "give both, as in `--before 2h --after 3h`";
    let (before, after) =
        (required(&request.before, "the estimate", HELP)?, required(&request.after, "the estimate", HELP)?);
    let rule = lessons::rule_book(workspace)?.find_active(&request.rule)?.id.clone();
    scopes::edit_scope(workspace, request.scope.as_deref(), &mut |scope| {
        let sprint = scope.open_sprint_mut()?;
        let note =
            format!("{rule} adjusted the estimate of {} from {before} to {after}", sprint.task(&request.task)?.id);
        sprint.learn(&note)?;
        Ok(format!("{note}."))
    })
}

pub fn retro(workspace: &Workspace, request: RetroRequest) -> Result<ScopeChange> {
    let [well, badly, surprises, debt, recommendations] =
        [&request.went_well, &request.went_badly, &request.surprises, &request.debt, &request.recommendations]
            .map(|it| clean_all(it));
    let advice = lessons::rule_book(workspace).ok().and_then(|book| book.consolidation_advice());
    scopes::edit_scope(workspace, request.scope.as_deref(), &mut |scope| {
        let number = scope.open_sprint_mut()?.number;
        sprints::check_built(workspace, scope)?;
        let mut cited = Vec::new();
        for item in &debt {
            let known = scope.debt().into_iter().find(|known| known.item == *item).map(|known| Ok(known.number));
            let row =
                known.unwrap_or_else(|| record_debt(scope, item.clone(), format!("Sprint {number} retro"), None))?;
            cited.push(format!("D{row}: {item}"));
        }
        let sprint = scope.open_sprint_mut()?;
        sprint.write_retro([&well, &badly, &surprises, &cited], &recommendations)?;
        if !sprint.has_retro() {
            let help = "say what happened with `--well TEXT`, `--badly TEXT` or `--surprise TEXT`";
            return Err(ProjectError::Missing { what: "the retro", help }.into());
        }
        Ok(format!("Wrote the retro of sprint {number}. {}", advice.as_deref().unwrap_or_default()).trim_end().into())
    })
}

pub fn handoff(workspace: &Workspace, request: HandoffRequest) -> Result<ScopeChange> {
    let [hypotheses, decisions, corrections] =
        [request.hypotheses, request.decisions, request.corrections].map(|notes| notes.as_deref().map(clean_all));
    let notes = HandoffNotes { hypotheses, decisions, corrections };
    let change = scopes::change_scope(workspace, request.scope.as_deref(), &notes, &mut |_| Ok(String::new()))?;
    let message = match scopes::latest_handoff(workspace, &scopes::scope_named(workspace, &change.scope)?)? {
        Some(handoff) => {
            format!("The re-entry prompts are in {}, and the handoff is in {}.", change.reentry, handoff.name)
        }
        None => format!("The re-entry prompts are in {}.", change.reentry),
    };
    Ok(ScopeChange { message, ..change })
}

/// Adds a line under "Learned" in the current sprint's file, if there is one. Failures are ignored: the fact is stored
/// elsewhere too.
pub(crate) fn note_in_sprint(workspace: &Workspace, text: &str) {
    if let Some(link) = sprints::current_sprint(workspace) {
        let _ = scopes::edit_scope(workspace, Some(&link.scope), &mut |scope| {
            Ok(scope.sprint_mut(link.number)?.learn(text).map(|()| String::new())?)
        });
    }
}
