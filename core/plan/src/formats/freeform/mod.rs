//! Free-form plans have no template, so only what a plan itself declares is read: its ids, and its labels.

use planrail_base::error::Result;
use planrail_markdown::{Line, LineKind, inline};

use super::Format;
use super::detect::{Evidence, FileCandidate};
use crate::read::keywords::{self, Words};
use crate::read::task_list::TaskList;
use crate::read::{PlanFiles, declared_ids, path_words, read_markdown};
use crate::reading::ParsedPlan;
use crate::types::{NonGoal, PlanFormat};

const PLAN_FOLDERS: [&str; 5] = ["plans", "plan", "goals", "exec-plans", ".plans"];
/// The last word in the name of a file that explains, and asks for no work.
const NOTES: Words = Words("design guide note research summary brainstorm retrospective tutorial instruction");
const GUIDES: Words = Words("setup install installation quickstart gettingstarted");

pub(super) struct Freeform;

impl Format for Freeform {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Freeform
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        let is_called_a_plan = file.name_has_word("plan")
            || file.name() == "tasks.md"
            || file.folders.iter().any(|folder| PLAN_FOLDERS.contains(folder));
        (is_called_a_plan && file.markdown().is_some() && !is_called_a_note(file)).then_some(Evidence::Hint)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| read(plan.task_list()?, reading))
    }

    fn records(&self) -> &'static [&'static str] {
        &["docs/plans/**"]
    }
}

/// `cart-design.md` and `setup.md` have numbered steps too, and stand among plans.
fn is_called_a_note(file: &FileCandidate) -> bool {
    let name = file.name();
    let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
    let ends_as_note = |text: &str| text.rsplit(['-', '_', '.', ' ']).next().is_some_and(|word| NOTES.include(word));
    let title = (file.text)().lines().find(|line| line.starts_with("# "));
    let is_titled_a_guide = title.is_some_and(|title| GUIDES.occur_in(title) && ends_as_note(title.trim_end()));
    ends_as_note(stem) || GUIDES.include(stem) || (is_titled_a_guide && !file.name_has_word("plan"))
}

pub(super) fn read(mut list: TaskList, reading: &mut ParsedPlan) -> Result<()> {
    let document = list.document;
    reading.criteria = declared_ids::read(&mut list, document)?;
    let sections = list.outline.sections.iter().filter(|section| keywords::NON_GOAL_HEADING.include(section.title()));
    let items = sections.flat_map(|section| &section.lines).filter(|line| line.kind == LineKind::Item);
    reading.head.non_goals = items.map(non_goal).collect();
    Ok(list.finish(reading)?)
}

/// "No new flags in `cli.ts`" does not put `cli.ts` out of bounds. A path counts only where the item says no more
/// than to leave it alone.
fn non_goal(line: &Line) -> NonGoal {
    let mut said =
        inline::prose(line.text).flat_map(str::split_whitespace).filter(|word| word.contains(char::is_alphabetic));
    let says_only_that = said.all(|word| keywords::LEAVE_ALONE.include(word));
    let mut non_goal = path_words::non_goal(line.text);
    non_goal.paths.retain(|path| says_only_that && path.contains(['/', '.']));
    non_goal
}
