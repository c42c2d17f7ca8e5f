//! Finding the plans that a path stands for: a file, a plan's folder, or a tree to search.

use super::site::{Listing, MEMBERS, Site, TASKS};
use super::{SkippedPath, VerifyError};
use crate::error::Result;
use crate::host::{FileKind, Host, HostError, HostErrorKind};
use crate::paths::{self, STATE_FOLDER};
use crate::plan::{self, PlanFile, PlanFormat, Repository};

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
const PLAN_FOLDERS: [&str; 5] = ["plans", "plan", "goals", "exec-plans", ".plans"];
const NEVER_PLANS: [&str; 5] = ["readme", "index", "agents", "claude", "template"];
/// Spec Kit's and OpenSpec's folders within a plan's.
const SUBFOLDERS: [&str; 3] = ["specs", "contracts", "checklists"];

#[derive(Default)]
pub(super) struct Found {
    pub sites: Vec<Site>,
    pub skipped: Vec<SkippedPath>,
}

struct Finder<'a> {
    host: &'a dyn Host,
    /// The folder that names are relative to. None for absolute names.
    base: Option<&'a str>,
}

/// At least one plan.
pub(super) fn find(host: &dyn Host, path: &str, base: Option<&str>) -> Result<Found> {
    let finder = Finder { host, base };
    let is_folder = match host.stat(path)?.map(|stat| stat.kind) {
        None => return Err(HostError::new(HostErrorKind::NotFound, &finder.name(path), "").into()),
        Some(FileKind::Link) => host.list(path).is_ok(),
        Some(kind) => kind == FileKind::Folder,
    };
    if !is_folder {
        return Ok(Found { sites: vec![finder.of_file(path)?], ..Found::default() });
    }
    let mut found = finder.search(path)?;
    if found.sites.is_empty() {
        found.sites.push(finder.of_named_folder(path)?.ok_or_else(|| VerifyError::NoPlan(finder.name(path)))?);
    }
    Ok(found)
}

impl Finder<'_> {
    fn name(&self, path: &str) -> String {
        let relative = |base| {
            let (ups, rest) = paths::ancestors(base)
                .enumerate()
                .find_map(|(ups, folder)| Some((ups, paths::below(folder, path)?)))?;
            Some(paths::normalise(&("../".repeat(ups) + rest)))
        };
        match self.base.and_then(relative) {
            Some(name) if name.is_empty() => ".".into(),
            name => name.unwrap_or_else(|| path.into()),
        }
    }

    fn site(&self, path: &str, format: Option<PlanFormat>) -> Site {
        Site { path: path.into(), name: self.name(path), format, is_guess: false }
    }

    fn is_goal(&self, path: &str) -> bool {
        let may_be_goal =
            |text: &String| text.contains('|') || text.contains("slug") || text.contains("iterations_used");
        let text = self.host.read_text(path).ok().filter(may_be_goal);
        text.is_some_and(|text| plan::looks_like_goal(&PlanFile { name: path.into(), text }))
    }

    /// A file of a Kiro, Spec Kit or OpenSpec folder means that folder.
    fn of_file(&self, path: &str) -> Result<Site> {
        let name = paths::file_name(path).to_lowercase();
        let holder =
            paths::ancestors(path).skip(1).take(4).find(|folder| SUBFOLDERS.contains(&paths::file_name(folder)));
        let own_folder = paths::parent(path).filter(|_| MEMBERS.contains(&name.as_str()));
        let candidates = [(own_folder, false), (holder.and_then(paths::parent), false), (own_folder, true)];
        for (position, (folder, is_named)) in candidates.into_iter().enumerate() {
            let Some(folder) = folder else { continue };
            let format = Listing::new(self.host, folder)?.format(self.host, is_named);
            // Any project may have `specs/` at its root. Only a change's `spec.md` files belong to the folder above.
            let is_under_specs = position == 1 && holder.is_some_and(|holder| holder.ends_with("specs"));
            let belongs = !is_under_specs || (format == Some(PlanFormat::Openspec) && name == "spec.md");
            if format.is_some() && belongs && !self.is_goal(path) {
                return Ok(self.site(folder, format));
            }
        }
        Ok(self.site(path, None))
    }

    /// A folder in which a search found nothing may still be a plan that lacks its tasks.
    fn of_named_folder(&self, folder: &str) -> Result<Option<Site>> {
        Ok(Listing::new(self.host, folder)?.format(self.host, true).map(|format| self.site(folder, Some(format))))
    }

    /// Links to folders are not followed.
    fn search(&self, top: &str) -> Result<Found> {
        let mut found = Found::default();
        let mut pending = vec![top.to_owned()];
        while let Some(folder) = pending.pop() {
            let listing = match Listing::new(self.host, &folder) {
                Err(error) if folder != top && error.code == "permission-denied" => {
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
                let (name, path) = (entry.name.as_str(), paths::join(&folder, &entry.name));
                match entry.kind {
                    FileKind::Folder if name == "archive" && folder.ends_with("/openspec/changes") => {
                        found
                            .skipped
                            .push(SkippedPath { path: self.name(&path), reason: "these changes are archived" });
                    }
                    FileKind::Folder => {
                        let is_state = paths::file_name(&folder) == STATE_FOLDER && name != "drafts";
                        let is_inner = format == Some(PlanFormat::Openspec) && name == "specs";
                        let is_searched =
                            !FOREIGN.contains(&name) && !TEMPLATES.contains(&name) && !is_state && !is_inner;
                        folders.extend(is_searched.then_some(path));
                    }
                    FileKind::Other => {}
                    _ if format.is_some() && MEMBERS.contains(&name.to_lowercase().as_str()) => {}
                    _ => found.sites.extend(self.loose_plan(top, &path, format.is_some())),
                }
            }
            pending.extend(folders.into_iter().rev());
        }
        Ok(found)
    }

    /// A goal file anywhere, or a file whose name or folder says that it is a plan.
    fn loose_plan(&self, top: &str, path: &str, is_in_plan_folder: bool) -> Option<Site> {
        let name = paths::file_name(path).to_lowercase();
        let (stem, ending) = name.rsplit_once('.')?;
        let has_word = |word| stem.split(['-', '_', '.', ' ']).any(|part| part == word);
        let folders =
            || paths::ancestors(path).skip(1).take_while(|folder| folder.len() >= top.len()).map(paths::file_name);
        if NEVER_PLANS.contains(&stem)
            || has_word("template")
            || folders().take(folders().count().saturating_sub(1)).any(|folder| PROMPTS.contains(&folder))
        {
            return None;
        }
        let is_named = !is_in_plan_folder
            && (has_word("plan") || name == TASKS || folders().any(|folder| PLAN_FOLDERS.contains(&folder)));
        let lists_steps = |text: String| {
            ["\"steps\"", "\"tasks\""].iter().any(|key| text.contains(key))
                && ["\"criteria\"", "\"serves\""].iter().any(|key| text.contains(key))
        };
        match ending {
            "json" if has_word("plan") && self.host.read_text(path).is_ok_and(lists_steps) => {
                Some(self.site(path, None))
            }
            "md" | "markdown" if self.is_goal(path) => Some(self.site(path, None)),
            "md" | "markdown" if is_named => Some(Site { is_guess: stem != "plan", ..self.site(path, None) }),
            _ => None,
        }
    }
}

/// Calls `visit` with the relative path of everything below a folder. It answers whether to look inside.
fn walk(host: &dyn Host, top: &str, visit: &mut dyn FnMut(&str, FileKind) -> bool) -> Result<()> {
    let mut pending = vec![String::new()];
    while let Some(folder) = pending.pop() {
        let entries = match host.entries(&paths::join(top, &folder)) {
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

pub(super) fn files_below(host: &dyn Host, top: &str) -> Result<Vec<String>> {
    let mut files = std::collections::BTreeSet::new();
    walk(host, top, &mut |path, kind| kind == FileKind::Folder || files.insert(path.to_owned()))?;
    Ok(files.into_iter().collect())
}

pub(super) fn list_repository(host: &dyn Host, root: &str) -> Result<Repository> {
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
