//! The reasons to stop a call, each with its words and its way out.

use planrail_base::text;

use crate::effect::Effect;
use crate::judge::Ask;
use crate::policy::BlockSource;

/// The most paths or effects that a verdict lists.
pub(super) const MAX_EVIDENCE: usize = 20;

/// Why an effect may not go ahead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule<'p> {
    Damaged {
        way_out: &'p str,
    },
    State,
    Blocked {
        pattern: &'p str,
        source: BlockSource,
    },
    HookSettings,
    /// One of planrail's default blocks.
    Precaution {
        pattern: &'p str,
    },
    /// With no disk to look at, a wildcard or a folder might hold a blocked path.
    MayReach {
        pattern: &'p str,
    },
    GitHistory,
    NoPlan,
    Unbounded,
    NotOwned,
    Decision,
    Destructive,
    NotApproved,
    History,
    AfterFailure,
    Outside,
    Unlisted,
    EachFile,
}

impl Rule<'_> {
    /// The gravest is the lowest.
    pub fn rank(self) -> u8 {
        match self {
            Self::Damaged { .. } | Self::State | Self::Blocked { .. } => 0,
            Self::NoPlan | Self::Unbounded | Self::NotOwned => 1,
            Self::Decision | Self::Destructive | Self::GitHistory => 2,
            Self::HookSettings | Self::Precaution { .. } | Self::MayReach { .. } => 3,
            Self::NotApproved | Self::History | Self::Outside | Self::Unlisted => 4,
            Self::EachFile | Self::AfterFailure => 5,
        }
    }

    /// Whether it guards a place, and so holds even against a write that may be undone.
    pub fn is_block(self) -> bool {
        self.rank() == 0 || self.rank() == Self::HookSettings.rank() || self == Self::GitHistory
    }

    /// The reason, and what to do next.
    pub fn words(self, subjects: &[&str]) -> (String, String) {
        let named = text::list(subjects.iter().map(|subject| format!("`{subject}`")));
        let is = if subjects.len() == 1 { "is" } else { "are" };
        let paths = subjects.iter().take(MAX_EVIDENCE).map(|path| text::shell_word(path.trim_end_matches('/')));
        let accepting = format!("`planrail accept {}`", paths.collect::<Vec<_>>().join(" "));
        let accept = || format!("ask the person to run {accepting}");
        let (reason, repair) = match self {
            Self::Damaged { way_out } => {
                (format!("one of planrail's files is damaged, so {named} cannot be written"), way_out)
            }
            Self::State => (
                format!("{named} {is} planrail's own state, which an agent may not write"),
                "use planrail's verbs (see `planrail next`), and keep drafts in .planrail/drafts/",
            ),
            Self::HookSettings => {
                let reason = format!("{named} {is} part of an agent's hook settings, which can turn planrail off");
                return (reason, format!("leave it alone, or {}", accept()));
            }
            Self::Precaution { pattern } => {
                let reason = format!("{named} {is} blocked by `{pattern}` until a person allows it");
                return (reason, format!("leave it alone, or {}", accept()));
            }
            Self::Blocked { pattern, source } => {
                let repair = format!("leave it alone; if the work needs it, {}", way_out(pattern, source, &accepting));
                return (format!("{named} {is} blocked by `{pattern}`"), repair);
            }
            Self::MayReach { pattern } => (
                format!("{named} could reach a path that is blocked by `{pattern}`, and there is no disk to look at"),
                "name each file, or ask the person to run or allow this command",
            ),
            Self::GitHistory => (
                format!("{named} holds git's history, which cannot be brought back"),
                "leave it alone, or ask the person to run or allow this command",
            ),
            Self::NoPlan => (
                format!("this project requires a plan before {named} can be written"),
                "begin a run with `planrail start REQUEST`",
            ),
            Self::Unbounded => (
                format!("{named} cannot be written while the guardrails lack allowed paths or constraints"),
                "ask the person to give the guardrails both an allowed path and a constraint",
            ),
            Self::NotOwned => (
                format!("{named} {is} not among the files of this worker's task"),
                "leave it, and ask in the task's report for it to be added to the task's files with `planrail plan`",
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
            Self::AfterFailure => (
                format!("if one of its commands fails, the rest still run, and would then write {named}"),
                "join the commands with `&&`, or ask the person to run or allow this command",
            ),
            Self::Outside => {
                return (format!("{named} {is} outside the project"), format!("use a temp folder, or {}", accept()));
            }
            Self::Unlisted => {
                let repair = format!(
                    "add it to the plan with `planrail plan`, or {}; scratch files go in a temp folder",
                    accept()
                );
                return (format!("{named} {is} outside the allowed paths"), repair);
            }
            Self::EachFile => return (format!("this run asks before each file, and {named} {is} new to it"), accept()),
        };
        (reason, repair.into())
    }
}

fn way_out(pattern: &str, source: BlockSource, accepting: &str) -> String {
    let approve = "and ask the person to run `planrail approve`";
    match source {
        BlockSource::Given => format!("ask the person to take `{pattern}` out of the guardrails"),
        BlockSource::NonGoal => format!("take it out of the plan's non-goals, run `planrail plan`, {approve}"),
        BlockSource::Added => {
            format!("run `planrail guardrails set --remove {}`, {approve}", text::shell_word(pattern))
        }
        BlockSource::Config => {
            format!("ask the person to make this change and run {accepting}: `guard.blocked` holds for the whole run")
        }
    }
}

pub(super) struct Objection<'a> {
    pub rule: Rule<'a>,
    pub subject: &'a str,
    pub effect: &'a Effect,
}

impl Objection<'_> {
    pub fn ask(&self) -> Option<Ask> {
        match self.rule {
            Rule::NotApproved => Some(Ask::Approval),
            Rule::Decision => Some(Ask::Verb(self.subject.into())),
            Rule::Destructive => Some(Ask::Action(self.subject.into())),
            Rule::History => Some(Ask::Action("git brings in changes from another commit".into())),
            Rule::GitHistory | Rule::MayReach { .. } | Rule::AfterFailure => Some(Ask::Action(self.effect.to_string())),
            Rule::HookSettings | Rule::Precaution { .. } | Rule::Outside | Rule::Unlisted | Rule::EachFile => {
                Some(Ask::Path(self.subject.trim_end_matches('/').into()))
            }
            _ => None,
        }
    }
}
