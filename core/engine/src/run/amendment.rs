//! The difference between two contracts: all that a person is shown of an amendment.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::json;
use planrail_base::paths::{Glob, Globs};
use planrail_plan::{Criterion, Step};
use schemars::JsonSchema;
use serde::Serialize;

use super::contract::Contract;
use super::render;

/// The parts of a contract.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ContractPart {
    Track,
    Plan,
    Criterion,
    Step,
    AllowedPath,
    BlockedPath,
    RequiredCheck,
    Constraint,
}

/// One thing that an amendment adds, removes or rewords.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ContractChange {
    pub part: ContractPart,
    /// A criterion's or step's id.
    pub id: Option<String>,
    /// Null if it is new.
    pub before: Option<String>,
    /// Null if it is removed.
    pub after: Option<String>,
    /// Whether it lets the work do more, or prove less. Such a change always needs a person.
    pub widens: bool,
}

fn change(part: ContractPart, before: Option<String>, after: Option<String>, widens: bool) -> ContractChange {
    ContractChange { part, id: None, before, after, widens }
}

pub fn changes(old: &Contract, new: &Contract) -> Vec<ContractChange> {
    let mut found = Vec::new();
    if old.track != new.track {
        found.push(change(ContractPart::Track, Some(old.track.sentence()), Some(new.track.sentence()), true));
    }
    if old.plan.title != new.plan.title {
        found.push(change(ContractPart::Plan, Some(old.plan.title.clone()), Some(new.plan.title.clone()), false));
    }
    found.extend(item_changes(&old.plan.criteria, &new.plan.criteria));
    found.extend(item_changes(&old.plan.steps, &new.plan.steps));
    found.extend(scope_changes(&old.guardrails.allowed_paths, &new.guardrails.allowed_paths));
    let required = |contract: &Contract| contract.required.iter().map(render::check).collect::<Vec<_>>();
    found.extend(bound_changes(
        ContractPart::BlockedPath,
        &old.guardrails.blocked_paths,
        &new.guardrails.blocked_paths,
    ));
    found.extend(bound_changes(ContractPart::RequiredCheck, &required(old), &required(new)));
    found.extend(bound_changes(ContractPart::Constraint, &old.guardrails.constraints, &new.guardrails.constraints));
    let example = |it: &Contract| Vec::from_iter(it.guardrails.block_env_example.then(|| "**/.env.example".to_owned()));
    found.extend(bound_changes(ContractPart::BlockedPath, &example(old), &example(new)));
    if found.is_empty() && old.hash != new.hash {
        found.push(change(ContractPart::Plan, None, Some("the same parts, arranged another way".into()), false));
    }
    found
}

trait Item: PartialEq + Serialize {
    const PART: ContractPart;
    fn id(&self) -> &str;
    fn line(&self) -> String;
    fn is_weakened_by(&self, new: &Self) -> bool;
}

impl Item for Criterion {
    const PART: ContractPart = ContractPart::Criterion;

    fn id(&self) -> &str {
        &self.id
    }

    fn line(&self) -> String {
        render::criterion(self)
    }

    /// No program can tell whether other words ask for less.
    fn is_weakened_by(&self, _: &Self) -> bool {
        true
    }
}

impl Item for Step {
    const PART: ContractPart = ContractPart::Step;

    fn id(&self) -> &str {
        &self.id
    }

    fn line(&self) -> String {
        render::step(self)
    }

    /// A new parent may be an optional one.
    fn is_weakened_by(&self, new: &Self) -> bool {
        let may_be_left = new.optional || (new.parent.is_some() && new.parent != self.parent);
        (may_be_left && !self.optional) || self.checks.iter().any(|check| !new.checks.contains(check))
    }
}

fn item_changes<T: Item>(old: &[T], new: &[T]) -> Vec<ContractChange> {
    let mut remaining: BTreeMap<&str, &T> = old.iter().map(|item| (item.id(), item)).collect();
    let about = |item: &T, before, after, widens| ContractChange {
        id: Some(item.id().into()),
        ..change(T::PART, before, after, widens)
    };
    let mut found = Vec::new();
    for item in new {
        match remaining.remove(item.id()) {
            None => found.push(about(item, None, Some(item.line()), false)),
            Some(earlier) if earlier != item => {
                let show = |shown: &T, other: &T| {
                    if earlier.line() == item.line() { differing_fields(shown, other) } else { shown.line() }
                };
                found.push(about(
                    item,
                    Some(show(earlier, item)),
                    Some(show(item, earlier)),
                    earlier.is_weakened_by(item),
                ));
            }
            Some(_) => {}
        }
    }
    found.extend(remaining.into_values().map(|item| about(item, Some(item.line()), None, true)));
    found
}

/// For a change in a field that the item's line leaves out.
fn differing_fields<T: Serialize>(shown: &T, other: &T) -> String {
    let (shown, other) = (json::encode(shown), json::encode(other));
    let fields = shown.as_object().into_iter().flatten().filter(|(name, value)| other.get(name) != Some(value));
    fields.map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join("; ")
}

fn missing_from<'a>(items: &'a [String], others: &'a [String]) -> impl Iterator<Item = String> + 'a {
    let others: BTreeSet<_> = others.iter().collect();
    items.iter().filter(move |item| !others.contains(item)).cloned()
}

/// For a list in which every entry narrows the work.
fn bound_changes(part: ContractPart, old: &[String], new: &[String]) -> Vec<ContractChange> {
    let added = missing_from(new, old).map(|entry| change(part, None, Some(entry), false));
    added.chain(missing_from(old, new).map(|entry| change(part, Some(entry), None, true))).collect()
}

fn scope_changes(old: &[String], new: &[String]) -> Vec<ContractChange> {
    let part = ContractPart::AllowedPath;
    let allowed = Globs::new(old);
    let is_wider = |path: &str| {
        let glob = Glob::new(path);
        !old.is_empty() && allowed.containing(&glob).next().is_none()
    };
    let added = missing_from(new, old).map(|path| change(part, None, Some(path.clone()), is_wider(&path)));
    let removed = missing_from(old, new).map(|path| change(part, Some(path), None, false));
    let unscoped =
        (new.is_empty() && !old.is_empty()).then(|| change(part, None, Some("any path (unscoped)".into()), true));
    added.chain(removed).chain(unscoped).collect()
}
