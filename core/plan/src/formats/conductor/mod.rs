//! Conductor: a track's `plan.md` has the tasks, and its `spec.md` has criteria that they do not cite.

use planrail_base::error::Result;

use super::Format;
use super::detect::{Evidence, FolderCandidate};
use super::layout::Layout;
use crate::read::{PlanFiles, acceptance, read_markdown};
use crate::reading::ParsedPlan;
use crate::types::PlanFormat;

const LAYOUT: Layout = Layout { tasks: "plan.md", purpose: &["spec.md"], ..Layout::TASKS_ALONE };
const ARCHIVE: &str = "/conductor/archive";

pub(super) struct Conductor;

impl Format for Conductor {
    fn kind(&self) -> PlanFormat {
        PlanFormat::Conductor
    }

    fn detect_folder(&self, folder: &FolderCandidate) -> Option<Evidence> {
        let is_in_place = folder.above().ends_with("/conductor/tracks") || folder.above().ends_with(ARCHIVE);
        let is_track = || (folder.read)("metadata.json").is_some_and(|metadata| metadata.contains("\"track_id\""));
        (folder.has(&[LAYOUT.tasks]) && (is_in_place || is_track())).then_some(Evidence::Place)
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan> {
        read_markdown(files, self.kind(), |plan, reading| {
            let criteria = plan.purpose.map(|spec| acceptance::read(spec, acceptance::HEADING, acceptance::CODE));
            reading.criteria = criteria.unwrap_or_default();
            Ok(plan.task_list()?.finish(reading)?)
        })
    }

    fn layout(&self) -> Option<&'static Layout> {
        Some(&LAYOUT)
    }

    fn archives(&self) -> &'static [&'static str] {
        &[ARCHIVE]
    }

    fn records(&self) -> &'static [&'static str] {
        &["conductor/**/*.md", "conductor/**/metadata.json"]
    }
}
