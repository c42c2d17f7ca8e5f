//! Proposing, saving and retiring rules, and recording lessons.

use planrail_base::error::Result;
use planrail_base::paths::ProjectPath;
use planrail_base::person_only::PersonOnly;
use planrail_base::{json, paths};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::LessonCommand;

use super::events::Deviation;
use super::memory::{self, NEW_MEMORY_FILE};
use super::rule_book::{LearnedRule, NEW_RULES_FILE, RuleBook, RuleCategory, highest_rule_mentioned, rule_id};
use crate::document::{Document, ProjectError};
use crate::run::Command;
use crate::sprints;
use crate::store::Lock;
use crate::workspace::{Workspace, clean, clean_all, clean_optional, exact_words, in_state, required};

pub const PROPOSALS: &str = "local/rule-proposals.json";

/// Which rules to list.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RulesRequest {
    /// Retired rules too.
    pub all: bool,
    pub category: Option<RuleCategory>,
}

/// The project's rules.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct RulesReport {
    /// The repository path of their file.
    pub path: ProjectPath,
    pub rules: Vec<LearnedRule>,
    /// Those that wait for a person.
    pub proposals: Vec<LearnedRule>,
    /// Near the limit of 50, what to consolidate.
    pub advice: Option<String>,
    /// What in the file is not understood, each with its place.
    pub problems: Vec<String>,
}

/// How a rule was noticed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RuleOrigin {
    /// The person corrected the agent.
    #[default]
    Correction,
    /// The agent saw something recur.
    Pattern,
}

/// A rule worth remembering.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProposeRuleRequest {
    /// One line that says what to do.
    pub text: String,
    /// If left out, that of the rule it replaces, or else `process`.
    pub category: Option<RuleCategory>,
    /// Why the rule exists.
    pub context: Option<String>,
    #[serde(default)]
    pub origin: RuleOrigin,
    /// The guard asks before a write to one of these globs.
    #[serde(default)]
    pub paths: Vec<String>,
    /// The guard asks before a command that has these words.
    #[serde(default)]
    pub commands: Vec<String>,
    /// The rules that it takes the place of: one evolves, and several are consolidated.
    #[serde(default)]
    pub replaces: Vec<String>,
    /// Save it at once. That needs a person.
    #[serde(default)]
    pub save: bool,
}

/// A person's yes to a proposed rule, perhaps with an edit.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SaveRuleRequest {
    /// The proposal, such as `P1`. It may be left out if only one waits.
    pub id: Option<String>,
    pub text: Option<String>,
    pub category: Option<RuleCategory>,
}

/// A proposed rule to drop.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DiscardRuleRequest {
    /// It may be left out if only one waits.
    pub id: Option<String>,
}

/// A rule, and why it is retired or not followed.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleReasonRequest {
    pub id: String,
    pub reason: String,
}

/// What became of a rule.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct RuleChange {
    pub rule: LearnedRule,
    /// What happened, in words.
    pub message: String,
    /// Near the limit of 50, what to consolidate.
    pub advice: Option<String>,
}

/// Lessons for later briefs. With none, it only reads.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MemoryRequest {
    pub add: Vec<String>,
}

/// What `memory.md` holds.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct MemoryReport {
    /// Oldest first.
    pub lessons: Vec<String>,
}

/// This checkout's proposals. They are not committed.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Proposals {
    /// Each with the rules that it replaces.
    waiting: Vec<(LearnedRule, Vec<String>)>,
    last_proposal: u32,
    /// Outlives a rule that someone deletes by hand.
    last_rule: u32,
}

impl Proposals {
    fn take(&mut self, id: Option<&str>) -> Result<(LearnedRule, Vec<String>), ProjectError> {
        let is_wanted = |own: &str| id.is_none_or(|id| own.eq_ignore_ascii_case(id) || own.get(1..) == Some(id));
        match (self.waiting.iter().position(|(rule, _)| is_wanted(&rule.id)), id) {
            (Some(index), _) if id.is_some() || self.waiting.len() == 1 => Ok(self.waiting.remove(index)),
            (_, Some(id)) => Err(ProjectError::Unknown { kind: "proposal", name: id.into(), listed_by: "rules" }),
            (Some(_), None) => Err(ProjectError::Missing {
                what: "the proposal's id",
                help: "several wait; `planrail rules` lists them",
            }),
            (None, None) => Err(ProjectError::Missing {
                what: "the list of proposals",
                help: "make one with `planrail rules propose TEXT`",
            }),
        }
    }
}

fn repository_globs(globs: &[String]) -> Result<Vec<String>, ProjectError> {
    let checked = |glob: String| match paths::normalise(&glob) {
        path if paths::is_absolute(&path) || paths::below("..", &path).is_some() => Err(ProjectError::Unusable {
            value: glob,
            what: "a rule's path",
            help: "give it from the repository's root",
        }),
        _ => Ok(glob),
    };
    clean_all(globs).into_iter().map(checked).collect()
}

pub(super) fn rules_path(workspace: &Workspace) -> Result<String> {
    Ok(paths::normalise(&workspace.usable_config()?.needing("rules")?.rules.path.replace('\\', "/")))
}

pub fn rule_book(workspace: &Workspace) -> Result<RuleBook> {
    RuleBook::read(workspace.document_or(rules_path(workspace)?, NEW_RULES_FILE)?)
}

fn proposals(workspace: &Workspace) -> Result<Proposals> {
    let text = workspace.host.read_optional_text(&workspace.state_path(PROPOSALS))?;
    Ok(text.map(|text| json::from_text(&text, &in_state(PROPOSALS))).transpose()?.unwrap_or_default())
}

fn save_proposals(workspace: &Workspace, proposals: &Proposals) -> Result<()> {
    Ok(workspace.host.replace_file(&workspace.state_path(PROPOSALS), json::pretty(proposals).as_bytes())?)
}

pub fn rules(workspace: &Workspace, request: RulesRequest) -> Result<RulesReport> {
    let book = rule_book(workspace)?;
    let is_wanted =
        |rule: &LearnedRule| (request.all || rule.is_active()) && request.category.is_none_or(|it| it == rule.category);
    Ok(RulesReport {
        path: book.document.name.clone(),
        rules: book.rules().filter(|rule| is_wanted(rule)).cloned().collect(),
        proposals: proposals(workspace)?.waiting.into_iter().map(|(rule, _)| rule).filter(is_wanted).collect(),
        advice: book.consolidation_advice(),
        problems: book.problems,
    })
}

pub fn propose_rule(workspace: &Workspace, request: ProposeRuleRequest) -> Result<RuleChange> {
    let text = required(&request.text, "the rule", "say in one line what to do")?;
    let needs_approval = workspace.config()?.rules.require_approval;
    if request.save && needs_approval {
        workspace.actor.require_person(PersonOnly::SaveRule).map_err(|it| it.after("rules propose TEXT"))?;
    }
    let sprint = sprints::current_sprint(workspace);
    let lock = workspace.lock_project()?;
    let (book, mut proposals) = (rule_book(workspace)?, proposals(workspace)?);
    let mut old = request.replaces.iter().map(|id| book.find_active(id)).collect::<Result<Vec<_>, _>>()?;
    old.sort_by_key(|rule| &rule.id);
    old.dedup();
    let replaces: Vec<String> = old.iter().map(|rule| rule.id.clone()).collect();
    book.check_new(&text, &replaces)?;
    // A reworded rule goes on guarding what the old one did.
    let or_inherited = |given: Vec<String>, part: fn(&LearnedRule) -> &Vec<String>| {
        let inherited: std::collections::BTreeSet<_> = old.iter().flat_map(|rule| part(rule)).cloned().collect();
        if given.is_empty() { inherited.into_iter().collect() } else { given }
    };
    let origin = if request.origin == RuleOrigin::Pattern { "pattern" } else { "correction" };
    let during =
        sprint.as_ref().map(|link| format!(" in sprint {} of {}", link.number, link.scope)).unwrap_or_default();
    let rule = LearnedRule {
        category: request.category.or(old.first().map(|rule| rule.category)).unwrap_or_default(),
        context: clean_optional(request.context.as_deref()),
        source: format!("{}, project: {}, from a {origin}{during}", workspace.today()?, workspace.root.file_name()),
        paths: or_inherited(repository_globs(&request.paths)?, |rule| &rule.paths),
        commands: or_inherited(exact_words(&request.commands)?, |rule| &rule.commands),
        text,
        ..LearnedRule::default()
    };
    let earlier = proposals.waiting.extract_if(.., |(waiting, _)| waiting.text == rule.text).next();
    if request.save || !needs_approval {
        return write_rule(workspace, lock, book, proposals, rule, &replaces);
    }
    proposals.last_proposal = proposals.last_proposal.saturating_add(u32::from(earlier.is_none()));
    let id = earlier.map_or_else(|| format!("P{}", proposals.last_proposal), |(earlier, _)| earlier.id);
    let rule = LearnedRule { id, ..rule };
    proposals.waiting.push((rule.clone(), replaces));
    save_proposals(workspace, &proposals)?;
    let id = &rule.id;
    let message = format!(
        "Save this rule? A person answers with `planrail rules save {id}`, `planrail rules save {id} --text TEXT` or `planrail rules discard {id}`."
    );
    Ok(RuleChange { rule, message, advice: book.consolidation_advice() })
}

pub fn save_rule(workspace: &Workspace, request: SaveRuleRequest) -> Result<RuleChange> {
    let id = request.id.as_deref();
    workspace.actor.require_person(PersonOnly::SaveRule).map_err(|it| it.with_arguments(id))?;
    let lock = workspace.lock_project()?;
    let (book, mut proposals) = (rule_book(workspace)?, proposals(workspace)?);
    let (rule, replaces) = proposals.take(id)?;
    let text = request.text.as_deref().map_or(rule.text, clean);
    let rule = LearnedRule { text, category: request.category.unwrap_or(rule.category), ..rule };
    write_rule(workspace, lock, book, proposals, rule, &replaces)
}

/// The highest rule number that this project is known to have used.
pub fn last_rule_number(workspace: &Workspace, book: &RuleBook) -> Result<u32> {
    let scopes = sprints::readable_scopes(workspace)?;
    let documents = scopes.iter().flat_map(|scope| scope.documents()).chain([&book.document]);
    Ok(documents
        .map(|document| highest_rule_mentioned(&document.text()))
        .fold(proposals(workspace)?.last_rule, u32::max))
}

fn write_rule(
    workspace: &Workspace,
    lock: Lock,
    mut book: RuleBook,
    mut proposals: Proposals,
    rule: LearnedRule,
    replaces: &[String],
) -> Result<RuleChange> {
    proposals.last_rule = last_rule_number(workspace, &book)?.saturating_add(1);
    let rule = book.add(LearnedRule { id: rule_id(proposals.last_rule), ..rule }, replaces)?;
    workspace.save(&book.document)?;
    save_proposals(workspace, &proposals)?;
    drop(lock);
    sprints::note_in_sprint(workspace, &format!("{} ({})", rule.headline(), rule.category.title()));
    let message = format!("Saved {} in {}.", rule.id, book.document.name);
    Ok(RuleChange { rule, message, advice: book.consolidation_advice() })
}

pub fn discard_rule(workspace: &Workspace, request: DiscardRuleRequest) -> Result<RuleChange> {
    let _lock = workspace.lock_project()?;
    let mut proposals = self::proposals(workspace)?;
    let (rule, _) = proposals.take(request.id.as_deref())?;
    save_proposals(workspace, &proposals)?;
    Ok(RuleChange { message: format!("Discarded {}.", rule.id), rule, advice: None })
}

pub fn deprecate_rule(workspace: &Workspace, request: RuleReasonRequest) -> Result<RuleChange> {
    let reason = required(&request.reason, "the reason", "say why with `--reason TEXT`")?;
    workspace
        .actor
        .require_person(PersonOnly::RetireRule)
        .map_err(|it| it.with_arguments([request.id.as_str(), "--reason", &reason]))?;
    let _lock = workspace.lock_project()?;
    let mut book = rule_book(workspace)?;
    let rule = book.retire(&request.id, &format!("DEPRECATED: {reason}"))?;
    workspace.save(&book.document)?;
    Ok(RuleChange { message: format!("Deprecated {}.", rule.id), rule, advice: book.consolidation_advice() })
}

/// An agent may explain why it departs from a rule. Only a person's word lifts one that the guard holds to.
pub fn deviate_from_rule(workspace: &Workspace, request: RuleReasonRequest) -> Result<RuleChange> {
    let reason = required(&request.reason, "the reason", "say why with `--reason TEXT`")?;
    let rule = rule_book(workspace)?.find_active(&request.id)?.clone();
    let is_guarded = !rule.paths.is_empty() || !rule.commands.is_empty();
    if is_guarded {
        workspace
            .actor
            .require_person(PersonOnly::LiftRule)
            .map_err(|it| it.with_arguments([rule.id.as_str(), "--reason", &reason]))?;
    }
    workspace.execute(Command::Lesson(LessonCommand::Deviate(Deviation { rule: rule.id.clone(), reason })))?;
    let effect = if is_guarded { " The guard no longer asks about it in this run." } else { "" };
    Ok(RuleChange { message: format!("Recorded a deviation from {}.{effect}", rule.id), rule, advice: None })
}

pub fn memory_file(workspace: &Workspace) -> Result<Document> {
    workspace.document_or(in_state("memory.md"), NEW_MEMORY_FILE)
}

pub fn memory(workspace: &Workspace, request: MemoryRequest) -> Result<MemoryReport> {
    if request.add.is_empty() {
        return Ok(MemoryReport { lessons: memory::lessons(&memory_file(workspace)?) });
    }
    let lessons = request.add.iter().map(|lesson| required(lesson, "the lesson", "say what later work should know"));
    let lessons = lessons.collect::<Result<Vec<_>, _>>()?;
    let _lock = workspace.lock_project()?;
    let mut file = memory_file(workspace)?;
    memory::add_lessons(&mut file, &lessons);
    workspace.save(&file)?;
    Ok(MemoryReport { lessons: memory::lessons(&file) })
}

/// Reads the memory file before the review is recorded, so that a merge conflict in it refuses the review and loses no
/// lesson.
pub(crate) fn learn_from_review<T>(
    workspace: &Workspace,
    lessons: &[String],
    record: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let lessons = clean_all(lessons);
    if lessons.is_empty() || !workspace.config()?.review.write_memory {
        return record();
    }
    memory_file(workspace)?;
    let recorded = record()?;
    let _lock = workspace.lock_project()?;
    let mut file = memory_file(workspace)?;
    memory::add_lessons(&mut file, &lessons);
    workspace.save(&file).map(|()| recorded)
}
