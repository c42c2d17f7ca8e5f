//! Finding the ignored files that a run blocks, such as `.env.local`, without reading through every ignored folder.

use std::collections::BTreeSet;

use planrail_base::error::Result;
use planrail_base::host::FileKind;
use planrail_base::limits::MAX_DEPTH;
use planrail_base::paths::{Glob, RepoPath};
use planrail_guard::{Bounds, PathAccess, is_by_product};

use crate::content::if_readable;
use crate::{HOOKS_PATH, Tree};

impl Tree<'_> {
    /// An ignored folder is searched in depth only for a pattern that leads into it. For one that could match
    /// anywhere, such as `**/.env*`, its own files are looked at, and no more.
    pub(super) fn blocked_among_ignored(
        &self,
        ignored: &BTreeSet<RepoPath>,
        bounds: &Bounds,
    ) -> Result<BTreeSet<RepoPath>> {
        let mut found = BTreeSet::new();
        let mut pending: Vec<(RepoPath, Option<FileKind>)> = ignored.iter().map(|path| (path.clone(), None)).collect();
        // Hooks are the part of `.git` that git itself leaves alone.
        pending.push((HOOKS_PATH.into(), None));
        while let Some((path, kind)) = pending.pop() {
            let name = path.file_name();
            let is_named = || bounds.blocked().iter().any(|glob| glob.as_str().contains(name));
            if self.is_exempt(&path) || (is_by_product(name) && !is_named()) || is_sample_hook(&path) {
                continue;
            }
            let is_blocked = matches!(bounds.access(&path), PathAccess::Blocked(_));
            let leads_in = |glob: &Glob| {
                glob.matches_all_below(&path)
                    || (glob.may_match_below(&path) && (kind.is_none() || !glob.starts_anywhere()))
            };
            let is_searched = kind.is_none_or(|kind| kind == FileKind::Folder) && bounds.blocked().iter().any(leads_in);
            if !is_blocked && !is_searched {
                continue;
            }
            let kind = if kind.is_some() { kind } else { self.host.stat(&self.path(&path))?.map(|stat| stat.kind) };
            match kind {
                Some(FileKind::File | FileKind::Link) if is_blocked => drop(found.insert(path)),
                Some(FileKind::Folder) if is_searched && path.split('/').count() < MAX_DEPTH => {
                    let entries = if_readable(self.host.list(&self.path(&path)))?.unwrap_or_default();
                    pending.extend(entries.into_iter().map(|entry| (path.child(&entry.name), Some(entry.kind))));
                }
                _ => {}
            }
        }
        Ok(found)
    }
}

fn is_sample_hook(path: &str) -> bool {
    path.starts_with(".git/") && path.ends_with(".sample")
}
