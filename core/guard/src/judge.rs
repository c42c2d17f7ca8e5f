//! From effects to a verdict.

use std::collections::BTreeSet;

use planrail_base::paths::{self, Globs, STATE_FOLDER};
use planrail_base::text;
use planrail_base::tool_call::ToolCall;

use crate::effect::{CallEffects, Effect, EffectKind, Weight};
use crate::files::Files;
use crate::guardrails::PathAccess;
use crate::ignore::Repository;
use crate::policy::{Place, Policy, Situation, place_inside, place_outside};
use crate::simulation::Simulation;
use crate::tools;
use crate::verdict::{Checkpoint, Ruling, Verdict};
use crate::view::View;

const MAX_EVIDENCE: usize = 20;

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
    simulation.finish()
}

/// With no run and no plan required, the call is not even read.
pub fn judge(call: &ToolCall, policy: &Policy, view: &dyn View) -> Judgement {
    if policy.situation == (Situation::NoRun { require_plan: false }) {
        let verdict = Verdict::new(Ruling::Allow, Checkpoint::PreTool, "no run is active");
        return Judgement { verdict, effects: Vec::new(), commands: Vec::new(), asks: Vec::new() };
    }
    let CallEffects { effects, commands } = effects(call, policy, view);
    let mut objections = Bench::new(policy, view).objections(&effects);
    objections.sort_by_key(|objection| objection.rule.rank());
    let opaque = effects.iter().find(|effect| effect.kind == EffectKind::Opaque);
    let asks: Option<BTreeSet<Ask>> = objections.iter().map(Objection::ask).collect();
    let asks: Vec<Ask> = asks.into_iter().flatten().collect();
    let mut verdict = match (objections.first(), opaque) {
        (Some(first), _) => blocked(first, &objections),
        (None, Some(opaque)) => allowed(format!("{}, so its writes are checked afterwards", opaque.subject)),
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

/// Why an effect may not go ahead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Rule<'p> {
    Damaged { way_out: &'p str },
    State,
    HookSettings,
    Blocked { pattern: &'p str },
    NoPlan,
    Unbounded,
    NotOwned,
    Decision,
    Destructive,
    NotApproved,
    History,
    Outside,
    Unlisted,
    EachFile,
}

impl Rule<'_> {
    fn rank(self) -> u8 {
        match self {
            Self::Damaged { .. } | Self::State | Self::HookSettings | Self::Blocked { .. } => 0,
            Self::NoPlan | Self::Unbounded | Self::NotOwned => 1,
            Self::Decision | Self::Destructive => 2,
            Self::NotApproved | Self::History | Self::Outside | Self::Unlisted => 3,
            Self::EachFile => 4,
        }
    }

    /// The reason, and what to do next.
    fn words(self, subjects: &[&str]) -> (String, String) {
        let named = text::list(subjects.iter().map(|subject| format!("`{subject}`")));
        let is = if subjects.len() == 1 { "is" } else { "are" };
        let accept = || {
            let paths = subjects.iter().take(MAX_EVIDENCE).map(|path| text::shell_word(path.trim_end_matches('/')));
            format!("ask the person to run `planrail accept {}`", paths.collect::<Vec<_>>().join(" "))
        };
        let (reason, repair) = match self {
            Self::Damaged { way_out } => (format!("the run's log is damaged, so {named} cannot be written"), way_out),
            Self::State => (
                format!("{named} {is} planrail's own state, which an agent may not write"),
                "use planrail's verbs (see `planrail next`), and keep drafts in .planrail/drafts/",
            ),
            Self::HookSettings => (
                format!("{named} {is} part of an agent's hook settings, which are locked during a run"),
                "ask the person to make that change, or to run `planrail pause` first",
            ),
            Self::Blocked { pattern } => (
                format!("{named} {is} blocked by `{pattern}`"),
                "leave it alone; if the work needs it, lift the block with `planrail plan` or `planrail guardrails set --remove`, and ask the person to approve",
            ),
            Self::NoPlan => (
                format!("this project requires a plan before {named} can be written"),
                "begin a run with `planrail start`",
            ),
            Self::Unbounded => (
                format!("{named} cannot be written while the guardrails lack allowed paths or constraints"),
                "add them with `planrail guardrails set`",
            ),
            Self::NotOwned => (
                format!("{named} {is} not among the files of this worker's task"),
                "leave it, and say in the task's report what it needs",
            ),
            Self::Decision => {
                let verb = subjects.first().copied().unwrap_or_default();
                let repair = format!("ask the person to run `planrail {verb}` themselves");
                return (format!("`planrail {verb}` is a person's decision"), repair);
            }
            Self::Destructive => {
                (subjects.join("; "), "find a way that loses nothing, or ask the person to run or allow this command")
            }
            Self::NotApproved => (
                format!("the plan is not approved yet, so {named} cannot be written"),
                "draft it in .planrail/drafts/, submit it with `planrail plan`, and ask the person to run `planrail approve`",
            ),
            Self::History => (
                format!("git would bring in other versions of {named}, which the guardrails do not allow"),
                "read them with `git show`, or ask the person to run or allow this command",
            ),
            Self::Outside => {
                return (format!("{named} {is} outside the project"), format!("use a temp folder, or {}", accept()));
            }
            Self::Unlisted => {
                let repair = format!("add it to the plan with `planrail plan`, or {}", accept());
                return (format!("{named} {is} outside the allowed paths"), repair);
            }
            Self::EachFile => return (format!("this run asks before each file, and {named} {is} new to it"), accept()),
        };
        (reason, repair.into())
    }
}

struct Objection<'a> {
    rule: Rule<'a>,
    subject: &'a str,
    effect: &'a Effect,
}

impl Objection<'_> {
    fn ask(&self) -> Option<Ask> {
        match self.rule {
            Rule::NotApproved => Some(Ask::Approval),
            Rule::Decision => Some(Ask::Verb(self.subject.into())),
            Rule::Destructive => Some(Ask::Action(self.subject.into())),
            Rule::History => Some(Ask::Action("git brings in changes from another commit".into())),
            Rule::Outside | Rule::Unlisted | Rule::EachFile => {
                Some(Ask::Path(self.subject.trim_end_matches('/').into()))
            }
            _ => None,
        }
    }
}

/// A policy, ready to hear effects.
struct Bench<'a> {
    policy: &'a Policy,
    files: Files<'a>,
    repository: Repository<'a>,
    accepted: Globs,
    owned: Option<Globs>,
}

impl<'a> Bench<'a> {
    fn new(policy: &'a Policy, view: &'a dyn View) -> Self {
        Self {
            policy,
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
            for subject in effect.paths() {
                let rule = self.rule_against(subject, effect).filter(|rule| match effect.weight {
                    Weight::Full | Weight::Undo => true,
                    Weight::Faint => rule.rank() == 0,
                    Weight::History if self.policy.follows_history => false,
                    Weight::Topic if self.policy.follows_history => matches!(rule, Rule::Blocked { .. }),
                    Weight::History | Weight::Topic | Weight::Stashed => !matches!(rule, Rule::EachFile | Rule::NoPlan),
                });
                let is_from_git = matches!(effect.weight, Weight::History | Weight::Topic | Weight::Stashed);
                let rule = rule.map(|rule| if is_from_git { Rule::History } else { rule });
                objections.extend(rule.map(|rule| Objection { rule, subject, effect }));
            }
        }
        objections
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
        match (&self.policy.situation, place, standing) {
            (Situation::NoRun { .. }, ..) => (!is_outside).then_some(Rule::NoPlan),
            (Situation::Damaged { way_out }, ..) => Some(Rule::Damaged { way_out }),
            (_, Some(Place::State), _) => Some(Rule::State),
            (_, Some(Place::HookSettings), _) => Some(Rule::HookSettings),
            (.., PathAccess::Blocked(glob)) => Some(Rule::Blocked { pattern: glob.as_str() }),
            (Situation::BeforeApproval, ..) => Some(Rule::NotApproved),
            (Situation::Unbounded, ..) => Some(Rule::Unbounded),
            _ if self.is_accepted(path) => None,
            _ if is_outside => {
                // No copy is kept of a file outside the project, so even an unscoped run asks before one is lost.
                let may_lose =
                    self.policy.keeps_copies && effect.kind != EffectKind::Create && effect.subject == subject;
                (self.policy.bounds.is_scoped() || may_lose).then_some(Rule::Outside)
            }
            _ => {
                self.scope_rule(path, is_folder, standing, effect).filter(|_| !self.repository.ignores(path, is_folder))
            }
        }
    }

    /// The other spelling that a rule may use. A new file has no spelling on the disk yet.
    fn folded(&self, path: &str) -> Option<String> {
        (path.contains(char::is_uppercase) && self.files.ignores_case()).then(|| path.to_lowercase())
    }

    fn access(&self, path: &str) -> PathAccess<'a> {
        let folded = self.folded(path).map(|folded| self.policy.bounds.access(&folded));
        folded.filter(|standing| matches!(standing, PathAccess::Blocked(_))).unwrap_or(self.policy.bounds.access(path))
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
        let bounds = &self.policy.bounds;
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
