//! `rules` and `memory`.

use planrail_base::error::Result;
use planrail_engine::lessons::{
    self, DiscardRuleRequest, LearnedRule, MemoryRequest, ProposeRuleRequest, RuleCategory, RuleChange, RuleOrigin,
    RuleReasonRequest, RulesReport, RulesRequest, SaveRuleRequest,
};
use planrail_engine::run::render::section;

use super::warn;
use crate::Outcome;
use crate::choice::choice;
use crate::console::Console;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Arguments {
    /// Retired rules too
    #[arg(long)]
    all: bool,
    /// Only this category
    #[arg(long, ignore_case = true, value_parser = choice::<RuleCategory>())]
    category: Option<RuleCategory>,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Propose a rule, for a person to save, edit or discard
    Propose {
        text: String,
        /// A rule that it takes the place of
        #[arg(long, value_name = "ID")]
        replaces: Vec<String>,
        #[command(flatten)]
        details: Details,
    },
    /// Save a proposed rule (a person)
    Save {
        /// The proposal, if several wait
        id: Option<String>,
        /// Save it in these words instead
        #[arg(long)]
        text: Option<String>,
        /// Save it under this category instead
        #[arg(long, ignore_case = true, value_parser = choice::<RuleCategory>())]
        category: Option<RuleCategory>,
    },
    /// Drop a proposed rule
    Discard {
        /// The proposal, if several wait
        id: Option<String>,
    },
    /// Write a rule and save it at once (a person)
    Add {
        text: String,
        #[command(flatten)]
        details: Details,
    },
    /// Replace a rule with a better wording (a person)
    Evolve {
        id: String,
        text: String,
        #[command(flatten)]
        details: Details,
    },
    /// Replace several rules with one (a person)
    Consolidate {
        #[arg(num_args = 2.., required = true, value_name = "ID")]
        ids: Vec<String>,
        /// The new rule
        #[arg(long, value_name = "TEXT")]
        into: String,
        #[command(flatten)]
        details: Details,
    },
    /// Retire a rule (a person)
    Deprecate(Reasoned),
    /// Record why this run departs from a rule
    Deviate(Reasoned),
}

#[derive(clap::Args)]
struct Details {
    /// Which stages' briefs carry it
    #[arg(long, ignore_case = true, value_parser = choice::<RuleCategory>())]
    category: Option<RuleCategory>,
    /// Why the rule exists
    #[arg(long, value_name = "TEXT")]
    context: Option<String>,
    /// How it was noticed
    #[arg(long, default_value = "correction", value_parser = choice::<RuleOrigin>())]
    origin: RuleOrigin,
    /// Ask before a write to this path
    #[arg(long = "path", value_name = "GLOB")]
    paths: Vec<String>,
    /// Ask before a command with these words
    #[arg(long = "command", value_name = "WORDS")]
    commands: Vec<String>,
}

#[derive(clap::Args)]
struct Reasoned {
    id: String,
    /// Why
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

pub(super) fn run(Arguments { all, category, action }: Arguments, console: &Console) -> Result<Outcome> {
    let workspace = console.workspace()?;
    let propose = |text, Details { category, context, origin, paths, commands }, replaces, save| {
        lessons::propose_rule(
            &workspace,
            ProposeRuleRequest { text, category, context, origin, paths, commands, replaces, save },
        )
    };
    let change = match action {
        None => {
            let report = lessons::rules(&workspace, RulesRequest { all, category })?;
            warn(console, &report.problems);
            return Ok(console.answer(&report, report_text));
        }
        Some(Action::Propose { text, replaces, details }) => propose(text, details, replaces, false),
        Some(Action::Add { text, details }) => propose(text, details, Vec::new(), true),
        Some(Action::Evolve { id, text, details }) => propose(text, details, vec![id], true),
        Some(Action::Consolidate { ids, into, details }) => propose(into, details, ids, true),
        Some(Action::Save { id, text, category }) => {
            lessons::save_rule(&workspace, SaveRuleRequest { id, text, category })
        }
        Some(Action::Discard { id }) => lessons::discard_rule(&workspace, DiscardRuleRequest { id }),
        Some(Action::Deprecate(Reasoned { id, reason })) => {
            lessons::deprecate_rule(&workspace, RuleReasonRequest { id, reason })
        }
        Some(Action::Deviate(Reasoned { id, reason })) => {
            lessons::deviate_from_rule(&workspace, RuleReasonRequest { id, reason })
        }
    };
    Ok(console.answer(&change?, change_text))
}

fn change_text(RuleChange { rule, message, advice }: &RuleChange) -> String {
    format!("{}{message}\n{}", in_full(rule), advice.as_deref().unwrap_or_default())
}

fn in_full(rule: &LearnedRule) -> String {
    let details = [
        ("Context", rule.context.clone().unwrap_or_default()),
        ("Source", rule.source.clone()),
        ("Paths", rule.paths.join(", ")),
        ("Commands", rule.commands.join(", ")),
    ];
    let details =
        details.iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| format!("  {label}: {value}\n"));
    format!("[{}] {}: {}\n{}", rule.id, rule.category.title(), rule.text, details.collect::<String>())
}

fn report_text(report: &RulesReport) -> String {
    let mut text = String::new();
    for category in RuleCategory::ALL {
        text += &section(
            category.title(),
            report.rules.iter().filter(|rule| rule.category == category).map(LearnedRule::line),
        );
    }
    if report.rules.is_empty() {
        text += "No rules. Propose one with `planrail rules propose TEXT`.\n";
    }
    let proposals: String = report.proposals.iter().map(in_full).collect();
    text += &section("Proposed, and waiting for `planrail rules save ID`", proposals.lines().map(Into::into));
    text + report.advice.as_deref().unwrap_or_default()
}

#[derive(clap::Args)]
pub(crate) struct MemoryArguments {
    #[command(subcommand)]
    action: Option<MemoryAction>,
}

#[derive(clap::Subcommand)]
enum MemoryAction {
    /// Add lessons to memory.md
    Add {
        #[arg(required = true, value_name = "TEXT")]
        lessons: Vec<String>,
    },
}

pub(super) fn memory(arguments: MemoryArguments, console: &Console) -> Result<Outcome> {
    let add = arguments.action.map(|MemoryAction::Add { lessons }| lessons).unwrap_or_default();
    Ok(console.answer(&lessons::memory(&console.workspace()?, MemoryRequest { add })?, |report| {
        match report.lessons.as_slice() {
            [] => "No lessons yet.".into(),
            lessons => lessons.iter().map(|lesson| format!("- {lesson}\n")).collect(),
        }
    }))
}
