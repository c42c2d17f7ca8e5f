//! Proposing, saving and retiring rules, and recording lessons.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{clean, clean_all, clean_optional, exact_words, in_state, required};
use crate::error::Result;
use crate::project::memory::{self, NEW_MEMORY_FILE};
use crate::project::rules::{LearnedRule, NEW_RULES_FILE, RuleBook, RuleCategory, highest_rule_mentioned, rule_id};
use crate::project::{Document, ProjectError};
use crate::run::{Command, Deviation};
use crate::text::shell_word;
use crate::workspace::Workspace;
use crate::{json, paths};

pub(crate) const PROPOSALS: &str = "local/rule-proposals.json";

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
    pub path: String,
    pub rules: Vec<LearnedRule>,
    /// Those that wait for a person.
    pub proposals: Vec<LearnedRule>,
    /// Near the limit of 50, what to consolidate.
    pub advice: Option<String>,
    /// What in the file is not understood, each with its place.
    pub problems: Vec<String>,
}

/// How a rule was noticed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema, clap::ValueEnum)]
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

impl Workspace<'_> {
    pub(super) fn rules_path(&self) -> Result<String> {
        Ok(paths::normalise(&self.config_for(&["rules"])?.rules.path.replace('\\', "/")))
    }

    pub(in crate::workspace) fn rule_book(&self) -> Result<RuleBook> {
        RuleBook::read(self.document_or(&self.rules_path()?, NEW_RULES_FILE)?)
    }

    fn proposals(&self) -> Result<Proposals> {
        let text = self.host.read_optional_text(&self.state_path(PROPOSALS))?;
        Ok(text.map(|text| json::from_text(&text, &in_state(PROPOSALS))).transpose()?.unwrap_or_default())
    }

    fn save_proposals(&self, proposals: &Proposals) -> Result<()> {
        Ok(self.host.replace_file(&self.state_path(PROPOSALS), json::pretty(proposals).as_bytes())?)
    }

    pub fn rules(&self, request: RulesRequest) -> Result<RulesReport> {
        let book = self.rule_book()?;
        let is_wanted = |rule: &LearnedRule| {
            (request.all || rule.is_active()) && request.category.is_none_or(|it| it == rule.category)
        };
        Ok(RulesReport {
            path: book.document.name.clone(),
            rules: book.rules().filter(|rule| is_wanted(rule)).cloned().collect(),
            proposals: self.proposals()?.waiting.into_iter().map(|(rule, _)| rule).filter(is_wanted).collect(),
            advice: book.consolidation_advice(),
            problems: book.problems,
        })
    }

    pub fn propose_rule(&self, request: ProposeRuleRequest) -> Result<RuleChange> {
        let text = required(&request.text, "the rule", "say in one line what to do")?;
        let needs_approval = self.config()?.rules.require_approval;
        if request.save && needs_approval {
            self.need_person("save a rule", "rules save`, after you have run `planrail rules propose TEXT".into())?;
        }
        let sprint = self.current_sprint();
        let lock = self.lock_project()?;
        let (book, mut proposals) = (self.rule_book()?, self.proposals()?);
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
            source: format!("{}, project: {}, from a {origin}{during}", self.today()?, paths::file_name(&self.root)),
            paths: or_inherited(repository_globs(&request.paths)?, |rule| &rule.paths),
            commands: or_inherited(exact_words(&request.commands)?, |rule| &rule.commands),
            text,
            ..LearnedRule::default()
        };
        let earlier = proposals.waiting.extract_if(.., |(waiting, _)| waiting.text == rule.text).next();
        if request.save || !needs_approval {
            return self.write_rule(lock, book, proposals, rule, &replaces);
        }
        proposals.last_proposal = proposals.last_proposal.saturating_add(u32::from(earlier.is_none()));
        let id = earlier.map_or_else(|| format!("P{}", proposals.last_proposal), |(earlier, _)| earlier.id);
        let rule = LearnedRule { id, ..rule };
        proposals.waiting.push((rule.clone(), replaces));
        self.save_proposals(&proposals)?;
        let id = &rule.id;
        let message = format!(
            "Save this rule? A person answers with `planrail rules save {id}`, `planrail rules save {id} --text TEXT` or `planrail rules discard {id}`."
        );
        Ok(RuleChange { rule, message, advice: book.consolidation_advice() })
    }

    pub fn save_rule(&self, request: SaveRuleRequest) -> Result<RuleChange> {
        let id = request.id.as_deref();
        self.need_person(
            "save a rule",
            format!("rules save {}", id.map(shell_word).unwrap_or_default()).trim_end().into(),
        )?;
        let lock = self.lock_project()?;
        let (book, mut proposals) = (self.rule_book()?, self.proposals()?);
        let (rule, replaces) = proposals.take(id)?;
        let text = request.text.as_deref().map_or(rule.text, clean);
        let rule = LearnedRule { text, category: request.category.unwrap_or(rule.category), ..rule };
        self.write_rule(lock, book, proposals, rule, &replaces)
    }

    /// The highest rule number that this project is known to have used.
    pub(in crate::workspace) fn last_rule_number(&self, book: &RuleBook) -> Result<u32> {
        let scopes = self.readable_scopes()?;
        let documents = scopes.iter().flat_map(|scope| scope.documents()).chain([&book.document]);
        Ok(documents
            .map(|document| highest_rule_mentioned(&document.text()))
            .fold(self.proposals()?.last_rule, u32::max))
    }

    fn write_rule(
        &self,
        lock: super::Lock,
        mut book: RuleBook,
        mut proposals: Proposals,
        rule: LearnedRule,
        replaces: &[String],
    ) -> Result<RuleChange> {
        proposals.last_rule = self.last_rule_number(&book)?.saturating_add(1);
        let rule = book.add(LearnedRule { id: rule_id(proposals.last_rule), ..rule }, replaces)?;
        self.save(&book.document)?;
        self.save_proposals(&proposals)?;
        drop(lock);
        self.note_in_sprint(&format!("{} ({})", rule.headline(), rule.category.title()));
        let message = format!("Saved {} in {}.", rule.id, book.document.name);
        Ok(RuleChange { rule, message, advice: book.consolidation_advice() })
    }

    pub fn discard_rule(&self, request: DiscardRuleRequest) -> Result<RuleChange> {
        let _lock = self.lock_project()?;
        let mut proposals = self.proposals()?;
        let (rule, _) = proposals.take(request.id.as_deref())?;
        self.save_proposals(&proposals)?;
        Ok(RuleChange { message: format!("Discarded {}.", rule.id), rule, advice: None })
    }

    pub fn deprecate_rule(&self, request: RuleReasonRequest) -> Result<RuleChange> {
        let reason = required(&request.reason, "the reason", "say why with `--reason TEXT`")?;
        self.need_person(
            "retire a rule",
            format!("rules deprecate {} --reason {}", shell_word(&request.id), shell_word(&reason)),
        )?;
        let _lock = self.lock_project()?;
        let mut book = self.rule_book()?;
        let rule = book.retire(&request.id, &format!("DEPRECATED: {reason}"))?;
        self.save(&book.document)?;
        Ok(RuleChange { message: format!("Deprecated {}.", rule.id), rule, advice: book.consolidation_advice() })
    }

    /// An agent may explain why it departs from a rule. Only a person's word lifts one that the guard holds to.
    pub fn deviate_from_rule(&self, request: RuleReasonRequest) -> Result<RuleChange> {
        let reason = required(&request.reason, "the reason", "say why with `--reason TEXT`")?;
        let rule = self.rule_book()?.find_active(&request.id)?.clone();
        let is_guarded = !rule.paths.is_empty() || !rule.commands.is_empty();
        if is_guarded {
            self.need_person(
                "lift a rule that the guard holds to",
                format!("rules deviate {} --reason {}", rule.id, shell_word(&reason)),
            )?;
        }
        self.execute(Command::Deviate(Deviation { rule: rule.id.clone(), reason }))?;
        let effect = if is_guarded { " The guard no longer asks about it in this run." } else { "" };
        Ok(RuleChange { message: format!("Recorded a deviation from {}.{effect}", rule.id), rule, advice: None })
    }

    pub(in crate::workspace) fn memory_file(&self) -> Result<Document> {
        self.document_or(&in_state("memory.md"), NEW_MEMORY_FILE)
    }

    pub fn memory(&self, request: MemoryRequest) -> Result<MemoryReport> {
        if request.add.is_empty() {
            return Ok(MemoryReport { lessons: memory::lessons(&self.memory_file()?) });
        }
        let lessons =
            request.add.iter().map(|lesson| required(lesson, "the lesson", "say what later work should know"));
        let lessons = lessons.collect::<Result<Vec<_>, _>>()?;
        let _lock = self.lock_project()?;
        let mut file = self.memory_file()?;
        memory::add_lessons(&mut file, &lessons);
        self.save(&file)?;
        Ok(MemoryReport { lessons: memory::lessons(&file) })
    }
}
