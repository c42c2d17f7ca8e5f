//! Where one plan is, and which files make it up.

use super::discover::files_below;
use crate::error::Result;
use crate::host::{FileKind, FolderEntry, Host};
use crate::plan::{self, PlanFile, PlanFiles, PlanFolder, PlanFormat, PlanReport};
use crate::{paths, text};

pub(super) const TASKS: &str = "tasks.md";
/// The files that Kiro, Spec Kit and OpenSpec keep in a plan's folder.
pub(super) const MEMBERS: [&str; 12] = [
    TASKS,
    "requirements.md",
    "bugfix.md",
    "design.md",
    "spec.json",
    "spec.md",
    "plan.md",
    "research.md",
    "data-model.md",
    "quickstart.md",
    "proposal.md",
    ".openspec.yaml",
];

#[derive(Debug, Clone)]
pub(super) struct Site {
    /// A host path.
    pub path: String,
    /// The path as the user would write it.
    pub name: String,
    /// None for a single file.
    pub format: Option<PlanFormat>,
    /// Whether only its name suggests that it is a plan.
    pub is_guess: bool,
}

/// A folder's entries, found whatever their case.
pub(super) struct Listing<'a> {
    pub folder: &'a str,
    pub entries: Vec<FolderEntry>,
}

impl<'a> Listing<'a> {
    pub fn new(host: &dyn Host, folder: &'a str) -> Result<Self> {
        Ok(Self { folder, entries: host.entries(folder)? })
    }

    fn name_of(&self, names: &[&str]) -> Option<&str> {
        let named = |name: &&str| self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        names.iter().find_map(named).map(|entry| entry.name.as_str())
    }

    fn has(&self, names: &[&str]) -> bool {
        self.name_of(names).is_some()
    }

    /// The format whose folder this is. Without tasks it must be where its tool keeps plans, or be named by the user.
    pub fn format(&self, host: &dyn Host, is_named: bool) -> Option<PlanFormat> {
        let above = paths::parent(self.folder).unwrap_or_default();
        let in_openspec = above.ends_with("/changes") || above.ends_with("/changes/archive");
        let in_kiro = above.contains("/.kiro/specs");
        let in_speckit =
            above.ends_with("/specs") && paths::file_name(self.folder).starts_with(|c: char| c.is_ascii_digit());
        let (proposal, requirements, spec) = (
            self.has(&["proposal.md", ".openspec.yaml"]),
            self.has(&["requirements.md", "bugfix.md"]),
            self.has(&["spec.md"]),
        );
        let text = |name| self.name_of(&[name]).and_then(|name| host.read_text(&paths::join(self.folder, name)).ok());
        if self.has(&[TASKS]) {
            let by_content = || plan::task_list_format(&PlanFile { name: TASKS.into(), text: text(TASKS)? });
            return match (proposal, requirements, spec) {
                (true, false, false) => Some(PlanFormat::Openspec),
                (false, true, false) => Some(PlanFormat::Kiro),
                (false, false, true) => Some(PlanFormat::Speckit),
                _ if in_kiro => Some(PlanFormat::Kiro),
                _ if self.folder.contains("/openspec/changes/") => Some(PlanFormat::Openspec),
                (false, false, false) => by_content(),
                _ => by_content().or(Some(if proposal { PlanFormat::Openspec } else { PlanFormat::Kiro })),
            };
        }
        // Other tools keep their steps in a `plan.md` beside a `spec.md` or a `requirements.md`.
        let is_speckit_spec =
            || text("spec.md").is_some_and(|spec| spec.contains("Feature Branch") || spec.contains("(Priority: P"));
        let is_named = is_named && !self.has(&["plan.md"]);
        if proposal && (in_openspec || is_named) {
            Some(PlanFormat::Openspec)
        } else if requirements && (in_kiro || is_named) {
            Some(PlanFormat::Kiro)
        } else {
            (spec
                && !self.folder.contains("/openspec/")
                && (is_named || ((in_speckit || self.has(&["plan.md"])) && is_speckit_spec())))
            .then_some(PlanFormat::Speckit)
        }
    }
}

impl Site {
    /// A folder of plans holds design notes too.
    pub fn is_only_a_note(&self, report: &PlanReport) -> bool {
        self.is_guess && report.steps.is_empty()
    }

    pub fn folder(&self) -> &str {
        if self.format.is_some() { &self.path } else { paths::parent(&self.path).unwrap_or(&self.path) }
    }

    pub fn read(&self, host: &dyn Host) -> Result<PlanFiles> {
        let file = |path: &str, name: String| -> Result<PlanFile> {
            Ok(PlanFile { text: text::decode(&host.read_bytes(path)?, &name)?, name })
        };
        let Some(format) = self.format else { return Ok(PlanFiles::Single(file(&self.path, self.name.clone())?)) };
        let listing = Listing::new(host, &self.path)?;
        let member = |name: &str| file(&paths::join(&self.path, name), paths::join(&self.name, name));
        let (purpose, others): (&[&str], Vec<String>) = match format {
            PlanFormat::Openspec => (&["proposal.md"], self.delta_specs(host)?),
            PlanFormat::Speckit => {
                (&["spec.md"], listing.name_of(&["plan.md"]).map(String::from).into_iter().collect())
            }
            _ => (&["requirements.md", "bugfix.md"], Vec::new()),
        };
        let folder = PlanFolder {
            format,
            name: paths::file_name(&self.path).into(),
            tasks: listing.name_of(&[TASKS]).map(member).transpose()?,
            purpose: listing
                .name_of(purpose)
                .or_else(|| listing.name_of(&[".openspec.yaml"]))
                .map(member)
                .transpose()?,
            others: others.iter().map(|name| member(name)).collect::<Result<_>>()?,
        };
        Ok(PlanFiles::Folder(folder))
    }

    /// The plan's own files, as host paths, with those that no rule reads.
    pub fn files(&self, host: &dyn Host) -> Result<Vec<String>> {
        let Some(format) = self.format else { return Ok(vec![self.path.clone()]) };
        let entries = host.entries(&self.path)?.into_iter().filter(|entry| entry.kind != FileKind::Folder);
        let members = entries.map(|entry| entry.name).filter(|name| MEMBERS.contains(&name.to_lowercase().as_str()));
        let specs = if format == PlanFormat::Openspec { self.delta_specs(host)? } else { Vec::new() };
        Ok(members.chain(specs).map(|name| paths::join(&self.path, &name)).collect())
    }

    fn delta_specs(&self, host: &dyn Host) -> Result<Vec<String>> {
        let found = files_below(host, &paths::join(&self.path, "specs"))?;
        Ok(found
            .into_iter()
            .filter(|path| paths::file_name(path) == "spec.md")
            .map(|path| format!("specs/{path}"))
            .collect())
    }
}
