//! Where one plan is, and which files make it up.

use planrail_base::error::Result;
use planrail_base::host::{FileKind, FolderEntry, Host};
use planrail_base::paths::HostPath;
use planrail_base::{paths, text};
use planrail_plan::formats::{self, FolderCandidate, Layout};
use planrail_plan::{PlanFile, PlanFiles, PlanFolder, PlanFormat, PlanReport};

use crate::discover::files_below;

#[derive(Debug, Clone)]
pub(super) struct PlanLocation {
    pub path: HostPath,
    /// The path as the user would write it.
    pub name: String,
    /// None for a single file.
    pub format: Option<PlanFormat>,
    /// Whether only its name suggests that it is a plan.
    pub is_guess: bool,
    /// Whether the user gave this very path, and not a tree above it or a file within it.
    pub is_named: bool,
    /// What follows `#` in the path that the user gave.
    pub part: Option<String>,
}

/// A folder's entries, found whatever their case.
pub(super) struct Listing<'a> {
    pub folder: &'a HostPath,
    pub entries: Vec<FolderEntry>,
}

impl<'a> Listing<'a> {
    pub fn new(host: &dyn Host, folder: &'a HostPath) -> Result<Self> {
        Ok(Self { folder, entries: host.entries(folder)? })
    }

    fn name_of(&self, names: &[&str]) -> Option<&str> {
        let named = |name: &&str| self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        names.iter().find_map(named).map(|entry| entry.name.as_str())
    }

    /// The format whose folder this is. Without tasks it must be where its tool keeps plans, or be named by the user.
    pub fn format(&self, host: &dyn Host, is_named: bool) -> Option<PlanFormat> {
        let names: Vec<&str> = self.entries.iter().map(|entry| entry.name.as_str()).collect();
        let read = |name: &str| host.read_text(&self.folder.join(self.name_of(&[name])?)).ok();
        formats::detect_folder(&FolderCandidate { path: self.folder, names: &names, is_named, read: &read })
    }
}

impl PlanLocation {
    /// A folder of plans holds design notes too.
    pub fn is_only_a_note(&self, report: &PlanReport) -> bool {
        self.is_guess && report.steps.is_empty()
    }

    /// Tasks are written after the spec, so a folder without them is at fault only when it is asked about.
    pub fn is_only_a_draft(&self, files: &PlanFiles) -> bool {
        !self.is_named && files.tasks().is_none()
    }

    pub fn folder(&self) -> HostPath {
        if self.format.is_some() { self.path.clone() } else { self.path.folder() }
    }

    pub fn read(&self, host: &dyn Host) -> Result<PlanFiles> {
        let file = |path: &HostPath, name: String| -> Result<PlanFile> {
            Ok(PlanFile { text: text::decode(&host.read_bytes(path)?, &name)?, name })
        };
        let Some((format, layout)) = self.format.zip(self.layout()) else {
            let file = file(&self.path, self.name.clone())?;
            return Ok(match &self.part {
                Some(part) => PlanFiles::Part(file, part.clone()),
                None => PlanFiles::Single(file),
            });
        };
        let listing = Listing::new(host, &self.path)?;
        let member = |name: &str| file(&self.path.join(name), paths::join(&self.name, name));
        let present = |names: &'static [&str]| names.iter().filter_map(|name| listing.name_of(&[name]));
        let nested = self.nested_files(host, layout)?;
        Ok(PlanFiles::Folder(PlanFolder {
            format,
            name: self.path.file_name().into(),
            tasks: listing.name_of(&[layout.tasks]).map(member).transpose()?,
            purpose: listing.name_of(layout.purpose).map(member).transpose()?,
            others: present(layout.others)
                .chain(nested.iter().map(String::as_str))
                .map(member)
                .collect::<Result<_>>()?,
            background: present(layout.background).filter_map(|name| member(name).ok()).collect(),
        }))
    }

    /// The plan's own files, with those that no rule reads.
    pub fn files(&self, host: &dyn Host) -> Result<Vec<HostPath>> {
        let Some(layout) = self.layout() else { return Ok(vec![self.path.clone()]) };
        let entries = host.entries(&self.path)?.into_iter().filter(|entry| entry.kind != FileKind::Folder);
        let members = entries.map(|entry| entry.name).filter(|name| formats::is_member(name));
        Ok(members.chain(self.nested_files(host, layout)?).map(|name| self.path.join(&name)).collect())
    }

    fn layout(&self) -> Option<&'static Layout> {
        self.format?.layout()
    }

    fn nested_files(&self, host: &dyn Host, layout: &Layout) -> Result<Vec<String>> {
        let Some((folder, name)) = layout.nested else { return Ok(Vec::new()) };
        let found = files_below(host, &self.path.join(folder))?;
        Ok(found.iter().filter(|path| paths::file_name(path) == name).map(|path| paths::join(folder, path)).collect())
    }
}
