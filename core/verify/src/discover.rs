//! Finding the plans that a path stands for: a file, a plan's folder, or a tree to search.

use std::cell::LazyCell;

use planrail_base::error::{ErrorCode, Result};
use planrail_base::host::{FileKind, Host, HostError, HostErrorKind};
use planrail_base::paths::{self, HostPath, STATE_FOLDER};
use planrail_plan::formats::{self, Evidence, FileCandidate};
use planrail_plan::{PlanFormat, Repository};

use crate::location::{Listing, PlanLocation};
use crate::{SkippedPath, VerifyError};

/// Dependencies and build output, which are large and hold no plan of this project's.
const FOREIGN: [&str; 12] = [
    ".git",
    "node_modules",
    "target",
    "vendor",
    "dist",
    ".venv",
    "venv",
    "__pycache__",
    ".next",
    ".tox",
    ".gradle",
    "site-packages",
];
/// What is in these is a pattern for plans, or a prompt that asks for one.
const TEMPLATES: [&str; 3] = ["templates", ".specify", "ISSUE_TEMPLATE"];
const PROMPTS: [&str; 7] = ["commands", "command", "skills", "agents", "prompts", "workflows", "steering"];
const ARCHIVED: &str = "these plans are archived";
const NEVER_PLANS: [&str; 5] = ["readme", "index", "agents", "claude", "template"];

#[derive(Default)]
pub(super) struct Found {
    pub sites: Vec<PlanLocation>,
    pub skipped: Vec<SkippedPath>,
}

struct Finder<'a> {
    host: &'a dyn Host,
    /// The folder that names are relative to. None for absolute names.
    base: Option<&'a HostPath>,
}

/// At least one plan.
pub(super) fn find(host: &dyn Host, path: &HostPath, base: Option<&HostPath>) -> Result<Found> {
    let finder = Finder { host, base };
    let is_folder = match host.stat(path)?.map(|stat| stat.kind) {
        None => return Ok(Found { sites: vec![finder.of_part(path)?], ..Found::default() }),
        Some(FileKind::Link) => host.list(path).is_ok(),
        Some(kind) => kind == FileKind::Folder,
    };
    let mut found =
        if is_folder { finder.search(path)? } else { Found { sites: vec![finder.of_file(path)?], ..Found::default() } };
    if found.sites.is_empty() {
        let archives = found.skipped.iter().filter(|it| it.reason == ARCHIVED).map(|it| it.path.clone()).collect();
        let no_plan = VerifyError::NoPlan { path: finder.name(path), archives };
        found.sites.push(finder.of_named_folder(path)?.ok_or(no_plan)?);
    }
    found.sites.iter_mut().for_each(|site| site.is_named = site.path == *path);
    Ok(found)
}

impl Finder<'_> {
    fn name(&self, path: &HostPath) -> String {
        let relative = |base: &HostPath| {
            let (ups, rest) = paths::ancestors(base)
                .enumerate()
                .find_map(|(ups, folder)| Some((ups, paths::below(folder, path)?)))?;
            Some(paths::normalise(&("../".repeat(ups) + rest)))
        };
        match self.base.and_then(relative) {
            Some(name) if name.is_empty() => ".".into(),
            name => name.unwrap_or_else(|| path.to_string()),
        }
    }

    fn site(&self, path: &HostPath, format: Option<PlanFormat>) -> PlanLocation {
        PlanLocation { path: path.clone(), name: self.name(path), format, is_guess: false, is_named: false, part: None }
    }

    /// How surely some format takes the file for a plan in itself.
    fn evidence(&self, path: &HostPath, folders: &[&str]) -> Option<Evidence> {
        let text = LazyCell::new(|| self.host.read_text(path).unwrap_or_default());
        let file = FileCandidate { path, folders, is_named: false, text: &|| text.as_str() };
        formats::detect_file(&file).map(|(_, evidence)| evidence)
    }

    /// A file of a plan's folder means that folder.
    fn of_file(&self, path: &HostPath) -> Result<PlanLocation> {
        let name = path.file_name().to_lowercase();
        let own_folder = path.parent().filter(|_| formats::is_member(&name));
        let holder = path.ancestors().skip(1).take(4).find(|folder| formats::is_subfolder(folder.file_name()));
        // Any project may have `specs/` at its root, so a subfolder counts only where the format has one of that name.
        let holds_file = |format: PlanFormat| {
            format.layout().zip(holder.as_ref().map(HostPath::file_name)).is_some_and(|(layout, holder)| {
                layout.subfolders.contains(&holder) || layout.nested == Some((holder, &name))
            })
        };
        let (own_folder, above_holder) = (own_folder.as_ref(), holder.as_ref().and_then(HostPath::parent));
        let candidates = [(own_folder, false), (above_holder.as_ref(), false), (own_folder, true)];
        for (folder, is_named) in candidates {
            let Some(folder) = folder else { continue };
            let format = Listing::new(self.host, folder)?.format(self.host, is_named);
            let belongs = format.is_some_and(|format| Some(folder) == own_folder || holds_file(format));
            if belongs && self.evidence(path, &[]) != Some(Evidence::Signature) {
                return Ok(self.site(folder, format));
            }
        }
        Ok(self.site(path, None))
    }

    /// A path that does not exist may be `FILE#PART`.
    fn of_part(&self, path: &HostPath) -> Result<PlanLocation> {
        match path.rsplit_once('#').map(|(file, part)| (HostPath::new(file), part)) {
            Some((file, part)) if self.host.exists(&file)? => {
                Ok(PlanLocation { part: Some(part.into()), ..self.site(&file, None) })
            }
            _ => Err(HostError::not_found(&self.name(path)).into()),
        }
    }

    /// A folder in which a search found nothing may still be a plan that lacks its tasks.
    fn of_named_folder(&self, folder: &HostPath) -> Result<Option<PlanLocation>> {
        Ok(Listing::new(self.host, folder)?.format(self.host, true).map(|format| self.site(folder, Some(format))))
    }

    /// Links to folders are not followed.
    fn search(&self, top: &HostPath) -> Result<Found> {
        let mut found = Found::default();
        let mut pending = vec![top.to_owned()];
        while let Some(folder) = pending.pop() {
            let listing = match Listing::new(self.host, &folder) {
                Err(error) if folder != *top && error.code == ErrorCode::PermissionDenied => {
                    found
                        .skipped
                        .push(SkippedPath { path: self.name(&folder), reason: "permission to read it is denied" });
                    continue;
                }
                listing => listing?,
            };
            let format = listing.format(self.host, false);
            found.sites.extend(format.map(|format| self.site(&folder, Some(format))));
            let mut folders = Vec::new();
            for entry in &listing.entries {
                let (name, path) = (entry.name.as_str(), folder.join(&entry.name));
                match entry.kind {
                    FileKind::Folder if formats::is_archive(&path) => {
                        found.skipped.push(SkippedPath { path: self.name(&path), reason: ARCHIVED });
                    }
                    FileKind::Folder => {
                        let is_state = folder.file_name() == STATE_FOLDER && name != "drafts";
                        let is_inner = format.and_then(PlanFormat::layout).is_some_and(|layout| layout.nests(name));
                        let is_searched =
                            !FOREIGN.contains(&name) && !TEMPLATES.contains(&name) && !is_state && !is_inner;
                        folders.extend(is_searched.then_some(path));
                    }
                    FileKind::Other => {}
                    _ if format.is_some() && formats::is_member(name) => {}
                    _ => found.sites.extend(self.loose_plan(top, &path, format.is_some())),
                }
            }
            pending.extend(folders.into_iter().rev());
        }
        Ok(found)
    }

    /// A file that is a plan in itself. Within a plan's folder, a name that only suggests one is not enough.
    fn loose_plan(&self, top: &HostPath, path: &HostPath, is_in_plan_folder: bool) -> Option<PlanLocation> {
        let name = path.file_name().to_lowercase();
        let (stem, _) = name.rsplit_once('.')?;
        let above = paths::ancestors(path).skip(1).take_while(|folder| folder.len() >= top.len());
        let folders: Vec<&str> = above.map(paths::file_name).collect();
        let is_prompt = folders.iter().rev().skip(1).any(|folder| PROMPTS.contains(folder));
        if is_prompt || NEVER_PLANS.contains(&stem) || stem.split(['-', '_', '.', ' ']).any(|word| word == "template") {
            return None;
        }
        match self.evidence(path, &folders)? {
            Evidence::Hint if is_in_plan_folder => None,
            evidence => {
                Some(PlanLocation { is_guess: evidence == Evidence::Hint && stem != "plan", ..self.site(path, None) })
            }
        }
    }
}

/// Calls `visit` with the relative path of everything below a folder. It answers whether to look inside.
fn walk(host: &dyn Host, top: &HostPath, visit: &mut dyn FnMut(&str, FileKind) -> bool) -> Result<()> {
    let mut pending = vec![String::new()];
    while let Some(folder) = pending.pop() {
        let entries = match host.entries(&top.join(&folder)) {
            Err(error) if error.kind == HostErrorKind::PermissionDenied => Vec::new(),
            entries => entries?,
        };
        for entry in entries {
            let path = paths::join(&folder, &entry.name);
            pending.extend((visit(&path, entry.kind) && entry.kind == FileKind::Folder).then_some(path));
        }
    }
    Ok(())
}

pub(super) fn files_below(host: &dyn Host, top: &HostPath) -> Result<Vec<String>> {
    let mut files = std::collections::BTreeSet::new();
    walk(host, top, &mut |path, kind| kind == FileKind::Folder || files.insert(path.to_owned()))?;
    Ok(files.into_iter().collect())
}

pub(super) fn list_repository(host: &dyn Host, root: &HostPath) -> Result<Repository> {
    let mut repository = Repository::default();
    walk(host, root, &mut |path, kind| {
        let is_listed = kind != FileKind::Link && !FOREIGN.contains(&paths::file_name(path));
        if is_listed {
            repository.add(path)
        } else {
            repository.add_unlisted(path)
        }
        is_listed
    })?;
    Ok(repository)
}
