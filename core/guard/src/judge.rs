//! From effects to a verdict.

use std::borrow::Cow;
use std::collections::BTreeSet;

use planrail_base::paths::{self, Glob, Globs, STATE_FOLDER};
use planrail_base::tool_call::ToolCall;

use crate::effect::{CallEffects, Effect, EffectKind, Weight};
use crate::files::Files;
use crate::guardrails::{Bounds, PathAccess};
use crate::ignore::Repository;
use crate::lint::is_absent_name;
use crate::objection::{MAX_EVIDENCE, Objection, Rule};
use crate::places::{Place, is_by_product, place_inside, place_outside};
use crate::policy::{Policy, Situation};
use crate::simulation::Simulation;
use crate::tools;
use crate::verdict::{Checkpoint, Ruling, Verdict};
use crate::view::View;

/// What a person's yes would lift.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ask {
    /// The plan's approval.
    Approval,
    /// A path to accept for the rest of the run.
    Path(String),
    /// A destructive action or a change of branch, this once.
    Action(String),
    /// One of planrail's own verbs, such as `approve` or `rules save`.
    Verb(String),
    /// A departure from the learned rule with this id, for the rest of the run.
    Rule(String),
}

/// A verdict, and what it rests on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Judgement {
    pub verdict: Verdict,
    pub effects: Vec<Effect>,
    /// See [`Reading::commands`].
    pub commands: Vec<Vec<String>>,
    /// Empty unless the verdict is an approvable block.
    pub asks: Vec<Ask>,
}

/// What a call would do. Nothing is run and nothing is written.
pub fn effects(call: &ToolCall, policy: &Policy, view: &dyn View) -> CallEffects {
    let mut simulation = Simulation::new(view, &policy.root);
    tools::play(&mut simulation, call, policy);
    if simulation.effect_count() == 0 && simulation.files.has_searched_in_vain() {
        simulation.opaque("it searches for the files to write, and there is no disk to search");
    }
    simulation.finish()
}

/// With no run and no plan required, the call is not even read.
pub fn judge(call: &ToolCall, policy: &Policy, view: &dyn View) -> Judgement {
    if policy.situation == (Situation::NoRun { require_plan: false }) {
        let verdict = Verdict::new(Ruling::Allow, Checkpoint::PreTool, "no run is active");
        return Judgement { verdict, effects: Vec::new(), commands: Vec::new(), asks: Vec::new() };
    }
    let CallEffects { effects, commands } = effects(call, policy, view);
    let with_accepted = || Cow::Owned(policy.bounds.clone().with_accepted(policy.accepted_paths.iter()));
    let bounds = if policy.accepted_paths.is_empty() { Cow::Borrowed(&policy.bounds) } else { with_accepted() };
    let mut objections = Bench::new(policy, &bounds, view).objections(&effects);
    objections.sort_by_key(|objection| objection.rule.rank());
    let opaque = effects.iter().find(|effect| effect.kind == EffectKind::Opaque);
    let asks: Option<BTreeSet<Ask>> = objections.iter().map(Objection::ask).collect();
    let asks: Vec<Ask> = asks.into_iter().flatten().collect();
    let mut verdict = match (objections.first(), opaque) {
        (Some(first), _) => blocked(first, &objections).without_secrets(),
        (None, Some(opaque)) if effects.iter().any(Effect::removes_outside) => {
            allowed(format!("{}, and nothing checks what it removes outside the project", opaque.subject))
                .without_secrets()
        }
        (None, Some(opaque)) => {
            allowed(format!("{}, so its writes are checked afterwards", opaque.subject)).without_secrets()
        }
        (None, None) if effects.iter().any(|effect| effect.kind == EffectKind::Runs) => {
            allowed("it runs the project's tests, build or tasks, so its writes are checked afterwards".into())
        }
        (None, None) if effects.is_empty() => allowed("it writes nothing".into()),
        (None, None) => allowed("it writes only where it may".into()),
    };
    (verdict.approvable, verdict.opaque) = (!asks.is_empty(), opaque.is_some());
    Judgement { verdict, effects, commands, asks }
}

fn allowed(reason: String) -> Verdict {
    Verdict::new(Ruling::Allow, Checkpoint::PreTool, reason)
}

/// The gravest rule leads, with every subject that breaks it.
fn blocked(first: &Objection, all: &[Objection]) -> Verdict {
    let mut seen = BTreeSet::new();
    let subjects = all.iter().filter(|other| other.rule == first.rule).map(|objection| objection.subject);
    let subjects: Vec<&str> = subjects.filter(|subject| seen.insert(*subject)).collect();
    let (reason, repair) = first.rule.words(&subjects);
    let mut evidence: Vec<String> = all.iter().take(MAX_EVIDENCE).map(|found| found.effect.to_string()).collect();
    evidence.dedup();
    Verdict { repair: vec![repair], evidence, ..Verdict::new(Ruling::Block, Checkpoint::PreTool, reason) }
}

fn removes_history(path: &str, effect: &Effect) -> bool {
    let is_removed = matches!(effect.kind, EffectKind::Delete | EffectKind::Move);
    is_removed
        && matches!(effect.weight, Weight::Full | Weight::AfterFailure)
        && matches!(path, ".git" | ".git/objects" | ".git/objects/pack" | ".git/refs" | ".git/refs/heads")
}

/// A policy, ready to hear effects.
struct Bench<'a> {
    policy: &'a Policy,
    /// The policy's, less the default blocks that a person lifted.
    bounds: &'a Bounds,
    files: Files<'a>,
    repository: Repository<'a>,
    accepted: Globs,
    owned: Option<Globs>,
}

impl<'a> Bench<'a> {
    fn new(policy: &'a Policy, bounds: &'a Bounds, view: &'a dyn View) -> Self {
        Self {
            policy,
            bounds,
            files: Files::new(view, &policy.root),
            repository: Repository::new(view, &policy.root),
            accepted: Globs::new(&policy.accepted_paths),
            owned: policy.worker_files.as_ref().map(Globs::new),
        }
    }

    fn objections(&self, effects: &'a [Effect]) -> Vec<Objection<'a>> {
        let has_run = !matches!(self.policy.situation, Situation::NoRun { .. });
        let mut objections = Vec::new();
        for effect in effects {
            let rule = match effect.kind {
                EffectKind::Destructive => Some(Rule::Destructive),
                EffectKind::Decision if has_run => Some(Rule::Decision),
                _ => None,
            };
            objections.extend(rule.map(|rule| Objection { rule, subject: &effect.subject, effect }));
            for subject in effect.paths().map(|path| self.policy.in_its_worktree(path)) {
                let rule = self.rule_against(subject, effect).filter(|rule| match effect.weight {
                    Weight::Full | Weight::Undo => true,
                    Weight::Faint => rule.is_block(),
                    Weight::AfterFailure => {
                        rule.is_block() || (*rule == Rule::Outside && self.removes_real_path(effect))
                    }
                    Weight::History if self.policy.follows_history => false,
                    Weight::Topic if self.policy.follows_history => {
                        matches!(rule, Rule::Blocked { .. } | Rule::Precaution { .. })
                    }
                    Weight::History | Weight::Topic | Weight::Stashed => !matches!(rule, Rule::EachFile | Rule::NoPlan),
                });
                let rule = rule.map(|rule| match effect.weight {
                    Weight::History | Weight::Topic | Weight::Stashed => Rule::History,
                    Weight::AfterFailure => Rule::AfterFailure,
                    Weight::Full | Weight::Undo | Weight::Faint => rule,
                });
                objections.extend(rule.map(|rule| Objection { rule, subject, effect }));
            }
        }
        objections
    }

    fn removes_real_path(&self, effect: &Effect) -> bool {
        effect.removes_outside() && self.files.kind(&paths::normalise(&effect.subject)).is_some()
    }

    fn rule_against(&self, subject: &str, effect: &Effect) -> Option<Rule<'a>> {
        let (is_folder, path) = match subject.strip_suffix('/') {
            Some(folder) if !folder.is_empty() => (true, folder),
            _ => (false, subject),
        };
        let is_outside = paths::is_absolute(subject);
        let is_plan = self.policy.plan_files.iter().any(|file| !file.is_empty() && paths::below(file, path).is_some());
        let place = if is_outside {
            place_outside(&self.files, path)
        } else {
            place_inside(path).or_else(|| place_inside(&self.folded(path)?))
        };
        let makes_room_for_drafts = path == STATE_FOLDER && effect.kind == EffectKind::Create;
        let may_undo = effect.kind == EffectKind::Delete || effect.weight == Weight::Undo;
        let undoes_drift =
            may_undo && place.is_none() && self.policy.drifted_paths.iter().any(|drifted| *drifted == path);
        if is_plan || place == Some(Place::Scratch) || makes_room_for_drafts || undoes_drift || path == "**" {
            return None;
        }
        let standing = if is_outside { PathAccess::Unlisted } else { self.access(path) };
        let standing = match standing {
            PathAccess::Blocked(block) if self.is_tools_litter(path, is_folder, block) => PathAccess::Unlisted,
            standing => standing,
        };
        match (&self.policy.situation, place, standing) {
            (Situation::NoRun { .. }, ..) => (!is_outside).then_some(Rule::NoPlan),
            (Situation::Damaged { way_out }, ..) => Some(Rule::Damaged { way_out }),
            (_, Some(Place::State), _) => Some(Rule::State),
            (.., PathAccess::Blocked(block)) if !self.bounds.is_precaution(block) => {
                let source = self.policy.block_sources.get(block.as_str()).copied().unwrap_or_default();
                Some(Rule::Blocked { pattern: block.as_str(), source })
            }
            (Situation::Unbounded, ..) => Some(Rule::Unbounded),
            _ if removes_history(path, effect) => Some(Rule::GitHistory),
            (Situation::BeforeApproval, ..) => Some(Rule::NotApproved),
            (_, Some(Place::HookSettings), _) if !self.names_settings(path) => Some(Rule::HookSettings),
            (.., PathAccess::Blocked(block)) => Some(Rule::Precaution { pattern: block.as_str() }),
            _ if self.is_accepted(path) => None,
            _ if is_outside => {
                // No copy is kept of a file outside the project, so even an unscoped run asks before one is lost.
                let may_replace = self.policy.keeps_copies && effect.kind != EffectKind::Create;
                let may_lose = effect.subject == subject && (may_replace || effect.removes_outside());
                (self.bounds.is_scoped() || may_lose).then_some(Rule::Outside)
            }
            _ => self.block_in_reach(path, effect).or_else(|| {
                self.scope_rule(path, is_folder, standing, effect).filter(|_| !self.repository.ignores(path, is_folder))
            }),
        }
    }

    /// A block on `migrations/` is not about the `__pycache__` in it, which the check after the call passes over too.
    fn is_tools_litter(&self, path: &str, is_folder: bool, block: &Glob) -> bool {
        let is_in_by_product = path.split('/').any(|name| is_by_product(name) && !block.as_str().contains(name));
        is_in_by_product && !self.bounds.is_precaution(block) && self.repository.ignores(path, is_folder)
    }

    /// Whether the plan or a person named an agent's settings, and not only a folder above them.
    fn names_settings(&self, path: &str) -> bool {
        let names = |glob: &Glob| glob.as_str() == path || place_inside(glob.as_str()) == Some(Place::HookSettings);
        let is_inside = !paths::is_absolute(path);
        self.accepted.matching(path).any(names) || is_inside && self.bounds.allowing(path).any(|glob| names(&glob))
    }

    /// A guard with no disk cannot tell what a wildcard matches, nor what a removed folder holds.
    fn block_in_reach(&self, path: &str, effect: &Effect) -> Option<Rule<'a>> {
        if !self.files.has_no_disk() || self.files.kind(&self.policy.root.join(path)).is_some() {
            return None;
        }
        let name = paths::file_name(path);
        let may_be_folder = matches!(effect.kind, EffectKind::Delete | EffectKind::Move) && !name.contains('.');
        let matched = path.contains(['*', '?']).then(|| Glob::of_files(path));
        let held = may_be_folder.then(|| Glob::of_files(&format!("{path}/")));
        // The shell's wildcards pass over a name that starts with a dot, unless they start with one too.
        let blocks =
            self.bounds.blocked().iter().filter(|block| !self.bounds.is_precaution(block) || name.starts_with('.'));
        let mut reached = blocks.filter(|block| {
            let files = if block.starts_anywhere() { (*block).clone() } else { Glob::of_files(block.as_str()) };
            matched.iter().chain(&held).any(|written| files.intersection(written).is_some())
        });
        reached.next().map(|block| Rule::MayReach { pattern: block.as_str() })
    }

    /// The other spelling that a rule may use. A new file has no spelling on the disk yet.
    fn folded(&self, path: &str) -> Option<String> {
        (path.contains(char::is_uppercase) && self.files.ignores_case()).then(|| path.to_lowercase())
    }

    fn access(&self, path: &str) -> PathAccess<'a> {
        let folded = self.folded(path).map(|folded| self.bounds.access(&folded));
        let blocked = self.deeper_block(path).map(PathAccess::Blocked);
        blocked
            .or(folded.filter(|standing| matches!(standing, PathAccess::Blocked(_))))
            .unwrap_or(self.bounds.access(path))
    }

    /// A plain name that would block nothing at the root, and that the path has further down.
    fn deeper_block(&self, path: &str) -> Option<&'a Glob> {
        let names = path.split('/').skip(1).filter(|_| self.policy.deepens_names);
        let mut blocks = names.flat_map(|name| self.bounds.blocked().matching(name));
        blocks.find(|block| is_absent_name(block.as_str(), &self.policy.root, self.files.view))
    }

    fn is_accepted(&self, path: &str) -> bool {
        let same_side = |pattern: &str| paths::is_absolute(pattern) == paths::is_absolute(path);
        self.accepted.iter().any(|glob| same_side(glob.as_str()) && (glob.as_str() == path || glob.matches(path)))
    }

    fn scope_rule(&self, path: &str, is_folder: bool, standing: PathAccess, effect: &Effect) -> Option<Rule<'a>> {
        let is_new_folder = is_folder && effect.kind == EffectKind::Create;
        // `folder/**` is some path below it, which passes if any could.
        let (path, is_folder, is_opened) = match path.strip_suffix("/**") {
            Some(folder) => (folder, true, true),
            None => (path, is_folder, effect.kind != EffectKind::Change),
        };
        let bounds = self.bounds;
        let is_made_for_near_file = is_new_folder && bounds.leads_near(path);
        let is_on_the_way = is_made_for_near_file || (is_folder && is_opened && bounds.leads_inside(path));
        if !is_folder && self.owned.as_ref().is_some_and(|owned| !owned.matches(path)) {
            Some(Rule::NotOwned)
        } else if standing == PathAccess::Unlisted && !is_on_the_way {
            Some(Rule::Unlisted)
        } else {
            (self.policy.each_file && !is_folder).then_some(Rule::EachFile)
        }
    }
}
