//! GSD: each `<task>` is a step, with its files in a tag. `commands` reads its `<verify>`.

use planrail_base::error::Result;
use planrail_markdown::front_matter::{self, FrontMatter};
use planrail_markdown::{LineKind, inline};

use super::Format;
use super::detect::{Evidence, FileCandidate};
use crate::read::checkbox::HasCheckbox;
use crate::read::markdown::read_line;
use crate::read::path_words::clean_path;
use crate::read::task_ids::Id;
use crate::read::{PlanFiles, read_markdown, tags};
use crate::reading::{FileAction, NamedFile, ParsedPlan, ReadCriterion, ReadStep, StepShape};
use crate::source::Span;
use crate::types::{Criterion, PlanFormat, Step};

pub(super) struct Gsd;

impl Format for Gsd {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Gsd
    }

    fn detect_file(&self, file: &FileCandidate) -> Option<Evidence> {
        if !file.is_named && !file.name_has_word("plan") {
            return None;
        }
        let (source, document) = file.parsed_if_marked(&["</task>", "files_modified:"])?;
        let has_tasks = document.lines().iter().any(|line| line.whole == "<tasks>" || line.whole.starts_with("<task "));
        let front_matter = document.front_matter_in(&source);
        let has_keys = ["files_modified", "wave"].iter().all(|key| front_matter.block(key).is_some());
        (has_tasks || has_keys).then_some(Evidence::Signature)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            let (text, front_matter) = (plan.source.text.as_str(), plan.document.front_matter_in(plan.source));
            let objective = tags::first(text, "objective").and_then(|objective| objective.lines().next());
            reading.head.title = objective.map_or_else(|| plan.document.title(), inline::wording);
            reading.head.files = front_matter::scalars(&front_matter.value("files_modified"));
            reading.criteria = criteria(text, front_matter);
            reading.steps = tags::elements(text, "task")
                .into_iter()
                .zip(1..)
                .map(|(task, number)| step(text, task, number))
                .collect();
            reading.shape = StepShape::Tags;
            if reading.steps.is_empty() {
                // A test-driven plan has one `<feature>` in place of tasks.
                plan.task_list()?.finish(reading)?;
                reading.take_whole_as_step_if_none();
            }
            reading.head.files_complete = !reading.head.files.is_empty();
            Ok(())
        })
    }

    fn archives(&self) -> &'static [&'static str] {
        &["/.planning/milestones"]
    }

    fn records(&self) -> &'static [&'static str] {
        &[".planning/**"]
    }
}

/// The truths that the plan must have, or else its success criteria, which mostly say the same.
fn criteria(text: &str, front_matter: FrontMatter) -> Vec<ReadCriterion> {
    let criterion = |wording: &str, place: &str| ReadCriterion {
        criterion: Criterion { text: inline::wording(wording), ..Criterion::default() },
        span: Span::of(0, text, place),
    };
    let truths = front_matter.value("must_haves").get("truths").map(front_matter::sentences).unwrap_or_default();
    if truths.is_empty() {
        let lines = tags::first(text, "success_criteria").unwrap_or_default().lines();
        let items = lines.map(|line| read_line(line, false)).filter(|line| line.kind == LineKind::Item);
        return items.map(|line| criterion(line.checkbox().map_or(line.text, |(_, text)| text), line.whole)).collect();
    }
    let key = front_matter.block("must_haves").and_then(|block| block.lines().next()).unwrap_or_default();
    truths.iter().map(|truth| criterion(truth, key)).collect()
}

fn step(text: &str, task: &str, number: usize) -> ReadStep {
    // A stop for the person has no name.
    let named = ["name", "what-built", "decision", "action"].iter().find_map(|tag| tags::first(task, tag));
    let name = named.unwrap_or(task).lines().next().unwrap_or_default();
    let title = Id::parse(name).filter(|id| id.family().is_known()).map_or(name, |id| id.title());
    let step = Step {
        id: number.to_string().into(),
        title: inline::wording(&tags::unescaped(title)),
        goal: tags::first(task, "done").map(|done| inline::wording(&tags::unescaped(done))),
        ..Step::default()
    };
    let file = |path| NamedFile { path: clean_path(path), span: Span::of(0, text, path), action: FileAction::Write };
    let files = paths_in(tags::first(task, "files").unwrap_or_default()).map(file).collect();
    ReadStep { step, span: Span::of(0, text, name), files, ..ReadStep::default() }
}

/// Paths are parted by commas or line ends, and a remark may follow each.
fn paths_in(files: &str) -> impl Iterator<Item = &str> {
    let is_path = |word: &&str| {
        let is_name = word.contains(['/', '.']) || word.ends_with("file");
        is_name && !word.starts_with('(') && !word.ends_with([')', '.']) && !inline::says_none(word)
    };
    let items = files.lines().flat_map(|line| line.split(if line.contains('{') { ", " } else { "," }));
    let words = items.filter_map(|item| item.split_whitespace().find(|word| !matches!(*word, "-" | "*")));
    words.map(|word| word.trim_matches(['`', ','])).filter(is_path)
}
