//! What `audit` can find.

use super::{RuleCode, Severity, rule_page};

pub struct AuditRule {
    pub code: RuleCode,
    pub severity: Severity,
    pub summary: &'static str,
    why: &'static str,
    pub fix: &'static str,
}

/// In the manual's order.
pub const AUDIT_RULES: [AuditRule; 8] = [
    AuditRule::BLOCKED_PATH,
    AuditRule::OUTSIDE_CONTRACT,
    AuditRule::CHECK_FAILED,
    AuditRule::TESTS_CHANGED_TO_PASS,
    AuditRule::TESTS_NOT_COMPARED,
    AuditRule::OUTSIDE_PLAN,
    AuditRule::TREE_MOVED_ON,
    AuditRule::SETTINGS_CHANGED,
];

impl AuditRule {
    pub const BLOCKED_PATH: Self = Self {
        code: RuleCode::BlockedPath,
        severity: Severity::Error,
        summary: "The branch changes a blocked path.",
        why: "The base's `guard.blocked` always applies. So do a plan's non-goals and the default blocks, if there is a plan.
A record's claim that a person accepted the change lifts no block.",
        fix: "undo the change, or make it in a pull request of its own",
    };

    pub const OUTSIDE_CONTRACT: Self = Self {
        code: RuleCode::OutsideContract,
        severity: Severity::Error,
        summary: "The branch changes a path that no approved contract covers.",
        why: "The path is neither in nor near the plan of any record that the branch adds, and no person accepted it.",
        fix: "undo the change, or make it in a further run and commit that run's record",
    };

    pub const CHECK_FAILED: Self = Self {
        code: RuleCode::CheckFailed,
        severity: Severity::Error,
        summary: "A check does not pass on the branch.",
        why: "Checks run only with `--run`. One that cannot be judged, because it ran no test or ran out of time, fails too.",
        fix: "run the command at the repository's root, and mend what it reports",
    };

    pub const TESTS_CHANGED_TO_PASS: Self = Self {
        code: RuleCode::TestsChangedToPass,
        severity: Severity::Warning,
        summary: "A check passes with the branch's tests, and fails with the earlier ones.",
        why: "The check was run on the branch's code with the tests, test data and runner settings of the merge base.
That is right when behaviour was meant to change. It is also how a failing test is made to go away.",
        fix: "read how the tests changed, and decide whether behaviour was meant to change",
    };

    pub const TESTS_NOT_COMPARED: Self = Self {
        code: RuleCode::TestsNotCompared,
        severity: Severity::Warning,
        summary: "The branch changes a check's tests, and the earlier ones could not be tried.",
        why: "The earlier tests run in a scratch copy. Where a copy would not behave like the checkout, planrail claims nothing.",
        fix: "read how the tests changed; or install packages before the audit, and keep that out of the check",
    };

    pub const OUTSIDE_PLAN: Self = Self {
        code: RuleCode::OutsidePlan,
        severity: Severity::Warning,
        summary: "The branch changes a path that its plan does not name.",
        why: "The plan was named with `--plan` or found on the branch, so nobody is known to have approved it.",
        fix: "undo the change, or name the file in the plan",
    };

    pub const TREE_MOVED_ON: Self = Self {
        code: RuleCode::TreeMovedOn,
        severity: Severity::Warning,
        summary: "Files are not as the branch's records left them.",
        why: "The person who approved the finished work saw other content. What a rebase or a merge brought in does not count.",
        fix: "review the later changes yourself, or make them in a further run",
    };

    pub const SETTINGS_CHANGED: Self = Self {
        code: RuleCode::SettingsChanged,
        severity: Severity::Warning,
        summary: "The branch changes planrail's own settings.",
        why: "These are `.planrail/config.yml`, and an agent's settings that call planrail's hooks.
The audit goes by the base's settings. Once the branch is merged, its own apply to all later work.",
        fix: "check that the change was meant, and does not loosen a rule",
    };

    pub fn page(&self) -> String {
        rule_page(self.summary, self.why, &self.severity_in_words(), self.fix)
    }

    pub fn severity_in_words(&self) -> String {
        format!("{}, in `audit`", self.severity.name())
    }
}
