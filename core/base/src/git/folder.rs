//! Finding a checkout's git folder, its common folder and its worktrees.

use crate::host::{FileKind, Host, HostResult, optional};
use crate::paths::HostPath;

const MAX_LINE_BYTES: usize = 8192;

/// The reads that finding a git folder needs. A `Host` has them, and so has the guard's narrower view.
pub trait GitFiles {
    /// Describes a link itself, not its target.
    fn kind(&self, path: &HostPath) -> HostResult<Option<FileKind>>;

    /// Up to `length` bytes. None if there is no such file.
    fn first_bytes(&self, path: &HostPath, length: usize) -> HostResult<Option<Vec<u8>>>;

    /// The text of one of git's one-line files.
    fn git_line(&self, path: &HostPath) -> HostResult<Option<String>> {
        Ok(self.first_bytes(path, MAX_LINE_BYTES)?.map(|bytes| String::from_utf8_lossy(&bytes).trim().into()))
    }
}

impl GitFiles for dyn Host + '_ {
    fn kind(&self, path: &HostPath) -> HostResult<Option<FileKind>> {
        Ok(self.stat(path)?.map(|stat| stat.kind))
    }

    fn first_bytes(&self, path: &HostPath, length: usize) -> HostResult<Option<Vec<u8>>> {
        optional(self.read(path, 0, length))
    }
}

/// The folder that holds one checkout's `HEAD` and index.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GitFolder {
    path: HostPath,
    /// Whether `.git` is a file that names the folder, as in a submodule or a linked worktree.
    pub is_elsewhere: bool,
}

impl GitFolder {
    /// The folder that `root/.git` is, or names. A named folder may be gone.
    pub fn find(files: &(impl GitFiles + ?Sized), root: &HostPath) -> HostResult<Option<Self>> {
        let dot_git = root.join(".git");
        let line = match files.kind(&dot_git)? {
            None => return Ok(None),
            Some(FileKind::File) => files.git_line(&dot_git)?,
            // The read fails if the link leads to a folder.
            Some(FileKind::Link) => files.git_line(&dot_git).unwrap_or_default(),
            Some(_) => None,
        };
        let Some(line) = line else { return Ok(Some(Self { path: dot_git, is_elsewhere: false })) };
        Ok(line.strip_prefix("gitdir:").map(|named| Self { path: root.join(named.trim()), is_elsewhere: true }))
    }

    /// The host path of one of this checkout's own files, such as `HEAD`.
    pub fn file(&self, name: &str) -> HostPath {
        self.path.child(name)
    }

    /// The folder with the branches and settings that all worktrees share.
    pub fn common_folder(&self, files: &(impl GitFiles + ?Sized)) -> HostResult<HostPath> {
        Ok(self.path.join(&files.git_line(&self.file("commondir"))?.unwrap_or_default()))
    }

    /// Whether `git worktree add` made this checkout.
    pub fn is_linked_worktree(&self, host: &dyn Host) -> HostResult<bool> {
        if host.exists(&self.file("HEAD"))? {
            return host.exists(&self.file("commondir"));
        }
        // With the repository out of reach, as it may be in a container, only the folder's name tells.
        Ok(self.is_elsewhere && self.path.folder().file_name() == "worktrees")
    }

    /// The roots of the repository's worktrees, the main one first. Empty if this is no worktree, but a submodule.
    pub fn worktrees(&self, host: &dyn Host) -> HostResult<Vec<HostPath>> {
        let common = self.common_folder(host)?;
        if self.is_elsewhere && common == self.path {
            return Ok(Vec::new());
        }
        let linked = common.child("worktrees");
        let mut dot_gits = vec![common];
        for entry in host.entries(&linked)?.iter().filter(|entry| entry.kind == FileKind::Folder) {
            let folder = linked.child(&entry.name);
            dot_gits.extend(host.git_line(&folder.child("gitdir"))?.map(|path| folder.join(&path)));
        }
        Ok(dot_gits.iter().filter_map(HostPath::parent).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::MemoryHost;

    const FILES: [(&str, &str); 8] = [
        ("/main/.git/HEAD", "ref: refs/heads/main\n"),
        ("/main/.git/worktrees/side/HEAD", "ref: refs/heads/side\n"),
        ("/main/.git/worktrees/side/commondir", "../..\n"),
        ("/main/.git/worktrees/side/gitdir", "/side/.git\n"),
        ("/main/.git/modules/worktrees/lib/HEAD", "ref: refs/heads/main\n"),
        ("/main/worktrees/lib/.git", "gitdir: ../../.git/modules/worktrees/lib\n"),
        ("/side/.git", "gitdir: /main/.git/worktrees/side\r\n"),
        ("/stranded/.git", "gitdir: /gone/.git/worktrees/stranded\n"),
    ];

    #[test]
    fn each_kind_of_checkout_is_told_apart() -> HostResult<()> {
        let host: &dyn Host = &MemoryHost::with_files(FILES)?;
        let cases = [
            ("/main", "/main/.git", false, "/main /side"),
            ("/side", "/main/.git", true, "/main /side"),
            ("/main/worktrees/lib", "/main/.git/modules/worktrees/lib", false, ""),
            ("/stranded", "/gone/.git/worktrees/stranded", true, ""),
        ];
        for (root, common, is_linked, worktrees) in cases {
            let describe = |git: GitFolder| -> HostResult<_> {
                Ok((git.common_folder(host)?, git.is_linked_worktree(host)?, git.worktrees(host)?))
            };
            let found = GitFolder::find(host, &HostPath::new(root))?.map(describe).transpose()?;
            assert_eq!(
                found,
                Some((HostPath::new(common), is_linked, worktrees.split_whitespace().map(HostPath::new).collect())),
                "{root}"
            );
        }
        assert_eq!(GitFolder::find(host, &HostPath::new("/main/worktrees"))?, None);
        Ok(())
    }
}
