//! Free-form plans have no template, so only what a plan itself declares is read: its ids, and its labels.

use super::{Evidence, FileCandidate, Format};
use crate::error::Result;
use crate::plan::NonGoal;
use crate::plan::read::markdown::{Line, LineKind};
use crate::plan::read::read_markdown;
use crate::plan::read::task_list::TaskList;
use crate::plan::read::{PlanError, declared_ids, inline, path_words, words};
use crate::plan::reading::Reading;
use crate::plan::{PlanFiles, PlanFormat};

const PLAN_FOLDERS: [&str; 5] = ["plans", "plan", "goals", "exec-plans", ".plans"];

pub(super) struct Freeform;

impl Format for Freeform {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Freeform
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let is_called_a_plan = file.name_has_word("plan")
            || file.name() == "tasks.md"
            || file.folders.iter().any(|folder| PLAN_FOLDERS.contains(folder));
        (is_called_a_plan && file.markdown().is_some()).then_some(Evidence::Hint)
    }

    fn read(&self, files: &PlanFiles) -> Result<Reading> {
        read_markdown(files, |plan| {
            let mut reading = Reading::new(self.kind());
            read(plan.task_list()?, &mut reading)?;
            Ok(reading)
        })
    }
}

fn read(mut list: TaskList, reading: &mut Reading) -> Result<(), PlanError> {
    let document = list.document;
    reading.criteria = declared_ids::read(&mut list, document)?;
    let sections = list.outline.sections.iter().filter(|section| words::NON_GOAL_HEADING.include(section.title()));
    let items = sections.flat_map(|section| &section.lines).filter(|line| line.kind == LineKind::Item);
    reading.head.non_goals = items.map(non_goal).collect();
    list.finish(reading)
}

/// "No new flags in `cli.ts`" does not put `cli.ts` out of bounds. A path counts only where the item says no more
/// than to leave it alone.
fn non_goal(line: &Line) -> NonGoal {
    let mut said =
        inline::prose(line.text).flat_map(str::split_whitespace).filter(|word| word.contains(char::is_alphabetic));
    let says_only_that = said.all(|word| words::LEAVE_ALONE.include(word));
    let mut non_goal = path_words::non_goal(line.text);
    non_goal.paths.retain(|path| says_only_that && path.contains(['/', '.']));
    non_goal
}
