//! Codex ExecPlans: the steps are the boxes under `Progress`.

use planrail_base::error::Result;

use super::detect::{Evidence, FileCandidate};
use super::{Format, freeform};
use crate::read::{PlanFiles, read_markdown};
use crate::reading::{ParsedPlan, StepShape};
use crate::types::PlanFormat;

const PROGRESS: &str = "progress";
/// A plan has at least two of these, beside its progress.
const OTHER_HEADINGS: [&str; 5] =
    ["decisionlog", "surprises", "planofwork", "concretesteps", "validationandacceptance"];

pub(super) struct Execplan;

impl Format for Execplan {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Execplan
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let is_rule_book = file.name() == "plans.md" && !file.is_named;
        let headings =
            file.headings_if_marked(&["decision log", "plan of work", "concrete steps"]).filter(|_| !is_rule_book)?;
        let others = OTHER_HEADINGS.iter().filter(|heading| headings.has(heading)).count();
        (headings.has(PROGRESS) && others >= 2).then_some(Evidence::Wording)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            let list = plan.chosen_tasks(StepShape::Checkboxes, |outline| outline.boxes_in(outline.under(PROGRESS)))?;
            freeform::read(list, reading)
        })
    }

    fn archives(&self) -> &'static [&'static str] {
        &["/exec-plans/completed"]
    }

    fn records(&self) -> &'static [&'static str] {
        &[".agent/plans/**", ".agent/execplans/**", "docs/exec-plans/**"]
    }
}
