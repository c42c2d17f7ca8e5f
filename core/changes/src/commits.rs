//! Comparing the tree with a commit, for a caller that has no baseline.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::ids::{CommitId, Content};
use planrail_base::paths::RepoPath;
use planrail_guard::is_by_product;

use crate::changes::Deviation;
use crate::git::{path_of, records};
use crate::status::Scope;
use crate::{Change, Picture, Tree, content};

/// Few enough for one command line on any system.
const MAX_ARGUMENT_BYTES: usize = 8 * 1024;

impl Tree<'_> {
    /// All that differs from a commit, committed or not.
    pub fn changes_from(&self, commit: &CommitId) -> Result<Vec<Change>> {
        Ok(self.deviations_from(commit)?.into_iter().map(Deviation::into_change).collect())
    }

    pub(super) fn deviations_from(&self, commit: &CommitId) -> Result<Vec<Deviation>> {
        let picture = Picture { in_git: true, head: Some(commit.clone()), ..Picture::default() };
        let survey = self.survey(Scope { earlier: Some(&picture), ..Scope::default() })?;
        let deviations = self.compare(&picture, survey, None, None)?.into_iter();
        Ok(deviations.filter(|deviation| !self.is_litter(deviation)).collect())
    }

    /// An untracked cache, or an empty untracked file such as the one that the caller's output is redirected to.
    fn is_litter(&self, deviation: &Deviation) -> bool {
        let path = deviation.full_path();
        let is_empty = || self.host.stat(&self.path(&path)).is_ok_and(|stat| stat.is_some_and(|it| it.size == 0));
        !deviation.is_tracked && !deviation.before.is_present() && (path.split('/').any(is_by_product) || is_empty())
    }

    /// A commit's files at or below these paths, exempt or not. It may give others too.
    pub fn files_in(&self, commit: &CommitId, paths: &[&str]) -> Result<BTreeMap<RepoPath, Content>> {
        if paths.is_empty() {
            return Ok(BTreeMap::new());
        }
        // A record is read from a branch, so its paths may be such that git refuses them.
        let is_plain = |path: &&str| {
            !path.contains(['\0', '\u{fffd}']) && path.split('/').all(|it| !["", ".", ".."].contains(&it))
        };
        let can_be_named = paths.concat().len() <= MAX_ARGUMENT_BYTES && paths.iter().all(is_plain);
        let named = if can_be_named { paths } else { &[] };
        let listing = self.git(&[&["ls-tree", "-r", "-z", commit, "--"], named].concat(), b"")?;
        let read = |record: &[u8]| {
            let record = path_of(record);
            let (facts, path) = record.split_once('\t')?;
            Some((path.into(), content::new(facts.split(' ').next()?, facts.rsplit(' ').next()?)))
        };
        Ok(records(&listing).filter_map(read).collect())
    }

    /// The unignored files below a folder, exempt or not. One that was deleted since it was staged is listed too.
    pub fn files_below(&self, folder: &str) -> Result<Vec<RepoPath>> {
        let listing = self.git(&["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", folder], b"")?;
        Ok(records(&listing).map(|record| path_of(record).into()).collect())
    }

    /// None if the commit has no such file.
    pub fn read_in(&self, commit: &CommitId, path: &str) -> Result<Option<Vec<u8>>> {
        let output = self.try_git(&["cat-file", "blob", &format!("{commit}:{path}")], b"")?;
        Ok((output.exit_code == 0).then_some(output.stdout))
    }

    /// [`Self::read_in`] for many files, with one call to git. No path may hold a line break.
    pub(super) fn read_each(&self, files: &[(&CommitId, &RepoPath)]) -> Result<Vec<Option<Vec<u8>>>> {
        let names: String = files.iter().map(|(commit, path)| format!("{commit}:{path}\n")).collect();
        let query = ["cat-file", "--batch=%(objecttype) %(objectsize)"];
        let output = if files.is_empty() { Vec::new() } else { self.git(&query, names.as_bytes())? };
        let mut rest = output.as_slice();
        Ok(files.iter().map(|_| take_blob(&mut rest)).collect())
    }

    /// Git's one-line answer, or none if it says no.
    pub fn answer_to(&self, arguments: &[&str]) -> Result<Option<String>> {
        let output = self.try_git(arguments, b"")?;
        match output.exit_code {
            0 => Ok(Some(String::from_utf8_lossy(&output.stdout).trim().into())),
            1 => Ok(None),
            _ => self.git(arguments, b"").map(|_| None),
        }
    }
}

/// Each answer is a line, and for an object that exists its bytes and a line break.
fn take_blob(answers: &mut &[u8]) -> Option<Vec<u8>> {
    let line = answers.split_off(..=answers.iter().position(|&byte| byte == b'\n')?)?;
    let (kind, size) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    let (_, bytes) = answers.split_off(..=size.parse::<usize>().ok()?)?.split_last()?;
    (kind == "blob").then(|| bytes.into())
}
