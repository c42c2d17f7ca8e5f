//! Which files can be had again without a copy: from a commit, or by building.

use crate::Tree;
use crate::git::{path_of, records};
use planrail_base::paths::RepoPath;
use planrail_guard::is_by_product;

/// Where builds put their output. Only an ignored file there counts, since some projects keep sources in these.
#[rustfmt::skip]
const OUTPUT_FOLDERS: &[&str] = &[
    "dist", "build", "out", "target", "bin", "obj", "coverage", "htmlcov", "venv", "vendor", "_build", "_site", "tmp",
    ".next", ".nuxt", ".svelte-kit", ".turbo", ".cache", ".parcel-cache", ".vite", ".output", ".dart_tool",
    "test-results", "playwright-report", "storybook-static", "DerivedData",
];
const OUTPUT_ENDINGS: &[&str] = &[".log", ".pyc", ".o", ".class", ".tsbuildinfo", ".egg-info", ".coverage"];

pub(crate) fn is_output(name: &str) -> bool {
    OUTPUT_FOLDERS.contains(&name) || OUTPUT_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

impl Tree<'_> {
    /// Those of the files that tools and builds leave behind.
    pub fn rebuildable<'a>(&self, files: impl Iterator<Item = &'a RepoPath>) -> Vec<RepoPath> {
        let (mut found, mut outputs) = (Vec::new(), String::new());
        for file in files {
            if file.split('/').any(is_by_product) {
                found.push(file.clone());
            } else if file.split('/').any(is_output) {
                outputs.extend([file.as_str(), "\0"]);
            }
        }
        // `check-ignore` refuses the literal pathspecs that every other call asks for.
        let query = ["--no-optional-locks", "check-ignore", "--stdin", "-z"];
        if !outputs.is_empty()
            && let Ok(ignored) = self.host.git(&self.root, &query, outputs.as_bytes())
        {
            found.extend(records(&ignored.stdout).map(path_of).map(RepoPath::from));
        }
        found
    }

    /// Those of the files that hold what the present commit does. With no git, or no answer from it, none.
    pub fn committed<'a>(&self, files: impl IntoIterator<Item = &'a RepoPath>) -> Vec<RepoPath> {
        // Git reads one name from each line.
        let files: Vec<&str> =
            files.into_iter().map(RepoPath::as_str).filter(|file| !file.contains(['\n', '\r'])).collect();
        if files.is_empty() || !self.git_folder().is_ok_and(|folder| folder.is_some()) {
            return Vec::new();
        }
        let names: String = files.iter().map(|file| format!("HEAD:{file}\n")).collect();
        let listing = self.git(&["cat-file", "--batch-check=%(objectname)"], names.as_bytes()).unwrap_or_default();
        let listing = String::from_utf8_lossy(&listing);
        let in_commit = files.into_iter().zip(listing.lines()).filter(|(_, answer)| !answer.ends_with(" missing"));
        let (files, committed): (Vec<&str>, Vec<&str>) = in_commit.unzip();
        let present = self.hash_with_git(&files).unwrap_or_default();
        let versions = files.into_iter().zip(committed).zip(present);
        let unchanged = versions.filter(|((_, committed), present)| present.as_deref() == Some(committed));
        unchanged.map(|((file, _), _)| file.into()).collect()
    }
}
