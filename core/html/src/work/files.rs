//! The changed files, by ring and by step, each with its diff.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use planrail_base::paths::{Globs, RepoPath};
use planrail_base::text::count;
use planrail_changes::{ChangeKind, LineCounts};
use planrail_engine::proof::{Ring, WorkFile};
use planrail_plan::Step;

use super::{FILES, Work};
use crate::diff::Patch;
use crate::parts::{Tone, Width, aside, badge, prose, section, step_chip};

/// A longer diff starts closed, and so do all that follow once this many lines are open.
const MAX_OPEN_LINES_OF_FILE: usize = 120;
const MAX_OPEN_LINES: usize = 600;
/// Of each group. The rest are counted.
const MAX_LISTED_FILES: usize = 500;

/// In the order in which they are shown.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Unplanned(Ring),
    /// The positions of the steps that name the file.
    Steps(Vec<usize>),
    NoStep,
    Near,
}

pub fn files(work: &Work) -> Markup {
    let files = &work.summary.files;
    if files.is_empty() {
        return html! {};
    }
    let patterns: Vec<Globs> = work.steps.iter().map(|step| Globs::new(&step.files)).collect();
    let mut groups: BTreeMap<Group, Vec<&WorkFile>> = BTreeMap::new();
    for file in files {
        groups.entry(group_of(file, work.steps, &patterns)).or_default().push(file);
    }
    let (patch, mut room) = (work.diff.ok().map(Patch::new), MAX_OPEN_LINES);
    let in_doubt = work.summary.checks.iter().flat_map(|check| &check.comparison).filter(|it| it.needs_person());
    let changed_tests: BTreeSet<&RepoPath> = in_doubt.flat_map(|comparison| &comparison.harness).collect();
    let body = html! {
        @if let Err(reason) = work.diff { (aside(reason)) }
        @for (group, files) in &groups {
            @let (name, heading) = heading(group, work.steps);
            div.files data-name=(name) {
                h3 { (heading) }
                @for file in files.iter().take(MAX_LISTED_FILES) {
                    (row(file, changed_tests.contains(&file.path), patch.as_ref(), &mut room))
                }
                @if files.len() > MAX_LISTED_FILES { (aside(&format!("And {} more.", files.len() - MAX_LISTED_FILES))) }
            }
        }
    };
    let total = files.iter().filter_map(|file| file.lines).reduce(LineCounts::plus).map(LineCounts::in_words);
    let total = total.filter(|it| !it.is_empty()).map(|it| format!(", {it}")).unwrap_or_default();
    section(FILES, &(count(files.len(), "file", "files") + &total), Width::Full, body)
}

/// A step that names the very file wins over one whose pattern covers it.
fn group_of(file: &WorkFile, steps: &[Step], patterns: &[Globs]) -> Group {
    match file.ring {
        Ring::Planned => {}
        Ring::Near => return Group::Near,
        ring => return Group::Unplanned(ring),
    }
    // A plan may give only the end of a path.
    let is_its_name =
        |name: &String| file.path.strip_suffix(name.as_str()).is_some_and(|it| it.is_empty() || it.ends_with('/'));
    let naming = steps.iter().zip(0..).filter(|(step, _)| step.files.iter().any(is_its_name));
    let mut positions: Vec<usize> = naming.map(|(_, position)| position).collect();
    if positions.is_empty() {
        positions.extend(
            patterns.iter().zip(0_usize..).filter(|(it, _)| it.matches(&file.path)).map(|(_, position)| position),
        );
    }
    if positions.is_empty() { Group::NoStep } else { Group::Steps(positions) }
}

/// The group's name, and its heading.
fn heading(group: &Group, steps: &[Step]) -> (String, Markup) {
    let (tone, words) = match group {
        Group::Unplanned(Ring::Blocked) => (Tone::Bad, "blocked"),
        Group::Unplanned(Ring::Accepted) => (Tone::Said, "accepted by a person"),
        Group::Unplanned(_) => (Tone::Bad, "outside the plan"),
        Group::NoStep if steps.is_empty() => (Tone::Quiet, "in scope"),
        Group::NoStep => (Tone::Quiet, "in scope, under no step"),
        Group::Near => (Tone::Info, "near the plan"),
        Group::Steps(positions) => {
            let steps: Vec<&Step> = positions.iter().filter_map(|position| steps.get(*position)).collect();
            let heading = html! {
                @for step in &steps { (step_chip(&step.id)) " " }
                @if let [step] = steps.as_slice() { (prose(&step.title)) } @else { "Shared by these steps" }
            };
            return (steps.iter().map(|step| step.id.as_str()).collect::<Vec<_>>().join(" "), heading);
        }
    };
    (words.into(), badge(tone, words))
}

/// `room` is how many more lines may start open.
fn row(file: &WorkFile, needs_reading: bool, patch: Option<&Patch>, room: &mut usize) -> Markup {
    let line = html! {
        code { (file.path) } " "
        @match file.kind {
            ChangeKind::Created => (badge(Tone::Info, "new")),
            ChangeKind::Deleted => (badge(Tone::Caution, "deleted")),
            ChangeKind::ModeChanged => (badge(Tone::Quiet, "mode changed")),
            ChangeKind::Modified => {}
        }
        @if needs_reading { " " (badge(Tone::Caution, "changed test: read it")) }
        @if file.is_ignored { " " (badge(Tone::Caution, "ignored by git")) }
        @if let Some(lines) = file.lines { " " span.size { (lines.in_words()) } }
    };
    let Some(patch) = patch else { return html! { p.file data-name=(file.path) { (line) } } };
    let diff = patch.file(&file.path);
    let length = diff.map_or(0, |diff| diff.lines.len());
    let is_open = diff.is_some() && (needs_reading || length <= MAX_OPEN_LINES_OF_FILE.min(*room));
    *room = room.saturating_sub(if is_open { length } else { 0 });
    html! {
        details.file data-name=(file.path) open[is_open] {
            summary { (line) }
            @match diff {
                Some(diff) => (diff.draw(&file.path)),
                None if patch.is_cut => (aside("Its diff is left out for length.")),
                None => (aside("Its text is not shown.")),
            }
        }
    }
}
