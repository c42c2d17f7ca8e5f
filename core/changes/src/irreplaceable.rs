//! The ignored files that no tool makes again, such as local settings, keys and data.

use std::collections::{BTreeSet, VecDeque};

use planrail_base::error::Result;
use planrail_base::host::FileKind;
use planrail_base::limits::MAX_KEPT_FILES;
use planrail_base::paths::RepoPath;
use planrail_guard::is_by_product;

use crate::Tree;
use crate::content::if_readable;
use crate::git::{path_of, records};
use crate::recoverable::is_output;

/// A folder that holds one of these is a checkout, a virtual environment or a cache.
const MARKS_OF_A_TOOL: [&str; 3] = [".git", "pyvenv.cfg", "CACHEDIR.TAG"];
const PASSING_ENDINGS: [&str; 3] = [".pid", ".swp", ".tmp"];

impl Tree<'_> {
    /// The shallowest come first, so that one huge folder cannot use up the limit before `.env` is reached.
    pub fn irreplaceable_ignored_files(&self) -> Result<Vec<RepoPath>> {
        let mut pending: VecDeque<RepoPath> = self.ignored_paths()?.into_iter().collect();
        let (mut files, mut seen) = (Vec::new(), 0);
        while let Some(path) = pending.pop_front().filter(|_| seen < MAX_KEPT_FILES) {
            if self.is_exempt(&path) || is_made_by_a_tool(path.file_name()) {
                continue;
            }
            seen += 1;
            match if_readable(self.host.stat(&self.path(&path)))?.flatten().map(|stat| stat.kind) {
                Some(FileKind::File) => files.push(path),
                Some(FileKind::Folder) => {
                    let entries = if_readable(self.host.entries(&self.path(&path)))?.unwrap_or_default();
                    if !entries.iter().any(|entry| MARKS_OF_A_TOOL.contains(&entry.name.as_str())) {
                        pending.extend(entries.iter().map(|entry| path.child(&entry.name)));
                    }
                }
                _ => {}
            }
        }
        Ok(files)
    }

    /// What lies below an ignored folder is not listed.
    fn ignored_paths(&self) -> Result<BTreeSet<RepoPath>> {
        let listed =
            self.try_git(&["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"], b"");
        let mut ignored = BTreeSet::new();
        match listed.ok().filter(|output| output.exit_code == 0) {
            Some(output) => ignored.extend(records(&output.stdout).map(|it| path_of(it).trim_end_matches('/').into())),
            None => drop(self.walk(&mut ignored)?),
        }
        Ok(ignored)
    }
}

fn is_made_by_a_tool(name: &str) -> bool {
    is_by_product(name)
        || is_output(name)
        || name.ends_with("cache")
        || PASSING_ENDINGS.iter().any(|it| name.ends_with(it))
}
