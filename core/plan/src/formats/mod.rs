//! The formats, one to a folder. Each says how its plans are recognised and how they are read.

mod backlog;
mod bmad;
mod conductor;
mod cursor;
mod detect;
mod execplan;
mod freeform;
mod goal;
mod gsd;
mod json;
mod kiro;
mod layout;
mod openspec;
mod speckit;
mod superpowers;
mod taskmaster;

pub use detect::{Evidence, FileCandidate, FolderCandidate};
pub use goal::looks_like_goal;
pub use json::JsonPlan;
pub use layout::Layout;

use planrail_base::error::Result;

use crate::read::{PlanError, PlanFile, PlanFiles};
use crate::reading::ParsedPlan;
use crate::types::PlanFormat;

/// Of two formats with equal evidence, the earlier wins.
const FORMATS: &[&dyn Format] = &[
    &taskmaster::Taskmaster,
    &json::Json,
    &goal::Goal,
    &openspec::Openspec,
    &kiro::Kiro,
    &speckit::Speckit,
    &conductor::Conductor,
    &gsd::Gsd,
    &cursor::Cursor,
    &backlog::Backlog,
    &bmad::Bmad,
    &execplan::Execplan,
    &superpowers::Superpowers,
    &freeform::Freeform,
];

/// One way of writing plans. A plan is either one file, or a folder with a [`Layout`].
pub trait Format {
    fn kind(&self) -> PlanFormat;

    fn detect_file(&self, _file: &FileCandidate) -> Option<Evidence> {
        None
    }

    fn detect_folder(&self, _folder: &FolderCandidate) -> Option<Evidence> {
        None
    }

    fn read(&self, files: &PlanFiles) -> Result<ParsedPlan>;

    /// Reads what `FILE#PART` names, in a format whose files hold more than one plan's worth of work.
    fn read_part(&self, file: &PlanFile, part: &str) -> Result<ParsedPlan> {
        Err(PlanError::HasNoParts { name: file.name.clone(), part: part.into() }.into())
    }

    fn layout(&self) -> Option<&'static Layout> {
        None
    }

    /// How the paths end of the folders that finished plans are moved to.
    fn archives(&self) -> &'static [&'static str] {
        &[]
    }

    /// Patterns, from the repository's root, for what its workflow writes while the work goes on.
    fn records(&self) -> &'static [&'static str] {
        &[]
    }
}

pub fn detect_file(file: &FileCandidate) -> Option<(PlanFormat, Evidence)> {
    strongest(|format| format.detect_file(file))
}

pub fn detect_folder(folder: &FolderCandidate) -> Option<PlanFormat> {
    strongest(|format| format.detect_folder(folder)).map(|(kind, _)| kind)
}

fn strongest(detect: impl Fn(&dyn Format) -> Option<Evidence>) -> Option<(PlanFormat, Evidence)> {
    let claims = FORMATS.iter().filter_map(|format| Some((format.kind(), detect(*format)?)));
    claims.rev().max_by_key(|(_, evidence)| *evidence)
}

pub fn is_archive(folder: &str) -> bool {
    FORMATS.iter().flat_map(|format| format.archives()).any(|ending| folder.ends_with(ending))
}

/// Whether some format keeps a file of this name in a plan's folder.
pub fn is_member(name: &str) -> bool {
    layouts().flat_map(Layout::members).any(|member| member.eq_ignore_ascii_case(name))
}

/// Whether some format keeps a folder of this name in a plan's folder.
pub fn is_subfolder(name: &str) -> bool {
    layouts().any(|layout| layout.subfolders.contains(&name) || layout.nests(name))
}

fn layouts() -> impl Iterator<Item = &'static Layout> {
    FORMATS.iter().filter_map(|format| format.layout())
}

impl PlanFormat {
    fn reader(self) -> &'static dyn Format {
        FORMATS.iter().copied().find(|format| format.kind() == self).unwrap_or(&freeform::Freeform)
    }

    /// None if a plan is one file.
    pub fn layout(self) -> Option<&'static Layout> {
        self.reader().layout()
    }
}

pub(super) fn read(files: &PlanFiles) -> Result<ParsedPlan> {
    let kind = match files {
        PlanFiles::Folder(folder) => folder.format,
        PlanFiles::Single(file) | PlanFiles::Part(file, _) => {
            let candidate = FileCandidate { path: &file.name, folders: &[], is_named: true, text: &|| &file.text };
            detect_file(&candidate).map_or(PlanFormat::Freeform, |(kind, _)| kind)
        }
    };
    let mut reading = match files {
        PlanFiles::Part(file, part) => kind.reader().read_part(file, part)?,
        _ => kind.reader().read(files)?,
    };
    reading.head.records.extend(kind.reader().records().iter().map(|pattern| (*pattern).into()));
    Ok(reading)
}
