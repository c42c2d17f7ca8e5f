//! Listing a project's files, with git or without it.

use std::collections::BTreeSet;
use std::rc::Rc;

use planrail_base::error::Result;
use planrail_base::git::IgnoreFile;
use planrail_base::host::FileKind;
use planrail_base::limits::MAX_BYTES;
use planrail_base::paths::RepoPath;
use planrail_guard::is_by_product;

use crate::Tree;
use crate::content::if_readable;
use crate::git::{path_of, records};

/// A `.gitignore`, and what the paths in its folder begin with.
struct FolderRules {
    prefix: String,
    file: IgnoreFile,
}

impl Tree<'_> {
    /// Every file that is not ignored, tracked or not.
    pub fn files(&self) -> Result<Vec<String>> {
        let listed = self.try_git(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"], b"");
        match listed.ok().filter(|output| output.exit_code == 0) {
            Some(output) => Ok(records(&output.stdout).map(path_of).filter(|path| !self.is_exempt(path)).collect()),
            None => self.walk(&mut BTreeSet::new()),
        }
    }

    /// Every file and link, bar those that a `.gitignore` or [`is_by_product`] rules out. Those go into `ignored`.
    pub(super) fn walk(&self, ignored: &mut BTreeSet<RepoPath>) -> Result<Vec<String>> {
        let mut files = Vec::new();
        let mut pending: Vec<(String, Vec<Rc<FolderRules>>)> = vec![(String::new(), Vec::new())];
        while let Some((folder, mut rules)) = pending.pop() {
            let entries = if_readable(self.host.list(&self.root.join(&folder)))?.unwrap_or_default();
            let prefix = if folder.is_empty() { folder } else { folder + "/" };
            if entries.iter().any(|entry| entry.name == ".gitignore" && entry.kind == FileKind::File) {
                let bytes = if_readable(self.host.read(&self.path(&format!("{prefix}.gitignore")), 0, MAX_BYTES))?;
                let file = IgnoreFile::new(&String::from_utf8_lossy(&bytes.unwrap_or_default()));
                rules.push(Rc::new(FolderRules { prefix: prefix.clone(), file }));
            }
            for entry in entries {
                let (path, is_folder) = (format!("{prefix}{}", entry.name), entry.kind == FileKind::Folder);
                if self.is_exempt(&path) || [".git", ".hg", ".jj", ".svn"].contains(&entry.name.as_str()) {
                    continue;
                }
                let ruling =
                    rules.iter().rev().find_map(|it| it.file.ignores(path.strip_prefix(&it.prefix)?, is_folder));
                if ruling.unwrap_or_else(|| is_by_product(&entry.name)) {
                    ignored.insert(path.into());
                } else if is_folder {
                    pending.push((path, rules.clone()));
                } else if entry.kind != FileKind::Other {
                    files.push(path);
                }
            }
        }
        Ok(files)
    }
}
