use planrail_base::diagnostic::RuleCode;

use super::engine::{Basis, Context, Findings, Grade, Rule};
use crate::types::PlanFormat;

pub(super) const RULE: Rule = Rule {
    code: RuleCode::NoSteps,
    grade: Grade::Fatal,
    basis: Basis::Structure,
    summary: "No step could be read.",
    why:
        "A plan with no step cannot be held to anything, so it is never sound. Steps are the rows of a goal file's Plan
table, checkboxes, numbered headings such as `### Task 1`, or one numbered list under a heading such as `## Steps`.
Text in code fences and comments does not count.",
    fix: "write the work as checkboxes (`- [ ] 1. Do this`) or as numbered headings (`### Step 1: Do this`)",
    check,
};

fn check(context: &Context, findings: &mut Findings) {
    let reading = context.reading;
    if !reading.steps.is_empty() || reading.lacks_task_list {
        return;
    }
    let mut finding = findings.add(reading.steps_span, "steps", "the plan has no recognisable step".into());
    match reading.format() {
        PlanFormat::Goal => {
            finding.help("add rows under `## Plan`, below `| step | change | files | serves | check |`")
        }
        PlanFormat::Json => finding.help("list the work under `steps`"),
        _ => {}
    }
}
