//! What becomes of the files that git ignores. A check needs its dependencies, and must not write to the project's.

use planrail_base::host::{FileKind, Host, HostResult};
use planrail_base::paths::{self, HostPath, RepoPath};
use serde::{Deserialize, Serialize};

use super::caches::is_cache_name;

/// Ignored files are copied up to this much in all.
const MAX_COPIED_FILES: usize = 10_000;
const MAX_COPIED_BYTES: u64 = 256 * 1024 * 1024;

/// Built from the final code, so a trial of the earlier code may run it by mistake.
const BUILT: &[&str] = &["dist", "build", "out", "lib", "bin", "esm", "cjs"];
/// Marks a folder that is an environment of installed packages.
const ENVIRONMENT_MARKS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ignored {
    /// The project's folders and files that the copy leads back to.
    pub shared: Vec<RepoPath>,
    /// The first thing that was too large to copy.
    pub left_out: Option<RepoPath>,
    /// The first build output that was copied.
    pub built: Option<RepoPath>,
}

/// The work of setting them up in a copy.
#[derive(Default)]
pub(super) struct Layout {
    pub ignored: Ignored,
    pub copied: Vec<RepoPath>,
    /// Each of these is linked to the project's own, under its own name.
    pub linked: Vec<RepoPath>,
    /// Links into the project by an absolute path, each with the place that it must lead to in the copy.
    pub redirected: Vec<(RepoPath, RepoPath)>,
    files: usize,
    bytes: u64,
}

impl Layout {
    pub fn of(host: &dyn Host, root: &HostPath, entries: impl Iterator<Item = RepoPath>) -> HostResult<Self> {
        let mut layout = Self::default();
        for path in entries {
            layout.add(host, root, path)?;
        }
        Ok(layout)
    }

    fn add(&mut self, host: &dyn Host, root: &HostPath, path: RepoPath) -> HostResult<()> {
        let (place, name) = (root.child(&path), paths::file_name(&path));
        let Some(stat) = host.stat(&place)? else { return Ok(()) };
        let has =
            |folder: &HostPath, names: &[&str]| names.iter().any(|name| host.exists(&folder.child(name)) == Ok(true));
        let is_compilers_own = (name == "target" && has(&place.folder(), &["Cargo.toml", "pom.xml"]))
            || (name == "build"
                && has(
                    &place.folder(),
                    &["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"],
                ));
        match stat.kind {
            _ if is_cache_name(name) || is_compilers_own => {}
            FileKind::Link if name == "node_modules" => self.share_packages(host, root, path)?,
            FileKind::Link => {
                self.ignored.shared.push(path.clone());
                self.add_link(host, root, path)?;
            }
            FileKind::Folder if has(&place, &[".git"]) => {}
            FileKind::Folder if name == "node_modules" => self.share_packages(host, root, path)?,
            FileKind::Folder if has(&place, &ENVIRONMENT_MARKS) => self.share(path),
            FileKind::File if paths::is_secret_file(&path) => self.share(path),
            FileKind::Folder | FileKind::File if self.fits(host, &place) => {
                if BUILT.contains(&name)
                    || name.ends_with(".so")
                    || (stat.kind == FileKind::File && stat.mode & 0o100 != 0)
                {
                    self.ignored.built.get_or_insert_with(|| path.clone());
                }
                self.copied.push(path);
            }
            FileKind::Folder | FileKind::File => drop(self.ignored.left_out.get_or_insert(path)),
            FileKind::Other => {}
        }
        Ok(())
    }

    fn share(&mut self, path: RepoPath) {
        self.ignored.shared.push(path.clone());
        self.linked.push(path);
    }

    /// The folder itself is new, so that tools keep their caches in the copy, and a workspace's links lead to the
    /// copy's packages.
    fn share_packages(&mut self, host: &dyn Host, root: &HostPath, folder: RepoPath) -> HostResult<()> {
        self.ignored.shared.push(folder.clone());
        let mut pending = vec![folder];
        while let Some(folder) = pending.pop() {
            for entry in host.entries(&root.child(&folder))? {
                let path = folder.child(&entry.name);
                match entry.kind {
                    _ if is_cache_name(&entry.name) => {}
                    FileKind::Folder if entry.name.starts_with('@') || entry.name == ".bin" => pending.push(path),
                    FileKind::Link => self.add_link(host, root, path)?,
                    FileKind::File => self.copied.push(path),
                    FileKind::Folder | FileKind::Other => self.linked.push(path),
                }
            }
        }
        Ok(())
    }

    fn add_link(&mut self, host: &dyn Host, root: &HostPath, path: RepoPath) -> HostResult<()> {
        let place = root.child(&path);
        let target = host.read_link(&place)?;
        match place.folder().join(&target).relative_to(root) {
            Some(inside) if paths::is_absolute(&target) => self.redirected.push((path, inside)),
            Some(_) => self.copied.push(path),
            None => self.linked.push(path),
        }
        Ok(())
    }

    /// Counts it against what may be copied, unless it would go past that or holds a secret file.
    fn fits(&mut self, host: &dyn Host, place: &HostPath) -> bool {
        let (mut files, mut bytes, mut pending) = (self.files, self.bytes, vec![place.clone()]);
        while let Some(place) = pending.pop() {
            let Ok(Some(stat)) = host.stat(&place) else { return false };
            (files, bytes) = (files + 1, bytes.saturating_add(stat.size));
            if files > MAX_COPIED_FILES
                || bytes > MAX_COPIED_BYTES
                || stat.kind == FileKind::Other
                || paths::is_secret_file(&place)
            {
                return false;
            }
            if stat.kind == FileKind::Folder {
                let Ok(entries) = host.entries(&place) else { return false };
                pending.extend(entries.iter().map(|entry| place.child(&entry.name)));
            }
        }
        (self.files, self.bytes) = (files, bytes);
        true
    }
}
