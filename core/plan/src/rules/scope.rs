//! Where the steps' files meet the paths that must be left alone. Three rules report on it.

use planrail_base::paths::{self, DEFAULT_BLOCKED, Glob, Globs};

use crate::reading::{NamedFile, ParsedPlan, ReadStep};

/// Why a pattern must be left alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fence {
    NonGoal,
    Blocked,
    AlwaysBlocked,
}

pub(super) struct Breach<'a> {
    pub step: &'a ReadStep,
    pub file: &'a NamedFile,
    pub fence: Fence,
    /// Whether every path of the step's pattern is inside.
    pub is_whole: bool,
    pattern: String,
    example: String,
}

impl Breach<'_> {
    pub fn id(&self) -> &str {
        &self.step.step.id
    }

    pub fn describe(&self) -> String {
        let Self { pattern, example, file: NamedFile { path, .. }, .. } = self;
        let relation = if self.is_whole { "is inside" } else { "overlaps" };
        let fence = if self.fence == Fence::NonGoal { "non-goal" } else { "blocked pattern" };
        let shown = if example == path { String::new() } else { format!(": both match `{example}`") };
        format!("step {} writes `{path}`, which {relation} the {fence} `{pattern}`{shown}", self.id())
    }
}

pub(crate) fn leaves_repository(path: &str) -> bool {
    paths::is_absolute(path) || matches!(paths::normalise(path).split('/').next(), Some(".." | "~"))
}

/// At most one for each of a step's files: a pattern that holds it, or else one that overlaps it.
pub(super) fn breaches<'a>(reading: &'a ParsedPlan, blocked: &[String]) -> Vec<Breach<'a>> {
    let non_goals =
        reading.non_goals().iter().flat_map(|non_goal| &non_goal.paths).map(|path| (path.as_str(), Fence::NonGoal));
    let blocked = blocked.iter().map(String::as_str).filter(|pattern| !paths::is_default_block(pattern));
    let (globs, fences): (Vec<Glob>, Vec<Fence>) = non_goals
        .chain(blocked.map(|pattern| (pattern, Fence::Blocked)))
        .chain(DEFAULT_BLOCKED.map(|pattern| (pattern, Fence::AlwaysBlocked)))
        .map(|(pattern, fence)| (Glob::of_block(pattern), fence))
        .unzip();
    // `*.md` meets the non-goal `cart.py` only if that is a folder, which its author did not mean.
    let as_files = globs.iter().map(|glob| Glob::of_files(glob.as_str())).collect();
    let globs = Globs::from_iter(globs);
    let files = reading.steps.iter().flat_map(|step| step.files.iter().map(move |file| (step, file)));
    files
        .filter(|(_, file)| !leaves_repository(&file.path))
        .filter_map(|(step, file)| breach(step, file, &globs, &as_files, &fences))
        .collect()
}

fn breach<'a>(
    step: &'a ReadStep,
    file: &'a NamedFile,
    globs: &Globs,
    as_files: &Globs,
    fences: &[Fence],
) -> Option<Breach<'a>> {
    let written = Glob::of_files(&file.path);
    let meeting = |(at, fenced): (usize, &Glob), is_whole: bool| {
        let (fence, example) = (*fences.get(at)?, fenced.intersection(&written)?);
        let is_spared = !is_whole || paths::is_spared_by_default(fenced.as_str(), &file.path);
        let counts = fence != Fence::AlwaysBlocked || !is_spared;
        counts.then(|| Breach { step, file, fence, is_whole, pattern: fenced.as_str().into(), example })
    };
    let whole = globs.containing(&written).find_map(|found| meeting(found, true));
    whole.or_else(|| as_files.candidates(&written).find_map(|found| meeting(found, false)))
}
