//! Taking the tree's picture: to bind a proof to it, or to measure the work against it.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::ids::Fingerprint;
use planrail_base::paths::RepoPath;
use planrail_base::text;
use planrail_guard::Bounds;

use crate::content::Seen;
use crate::status::{Scope, Survey};
use crate::{Baseline, Origin, Snapshot, Tree, content};

impl Tree<'_> {
    pub fn snapshot(&self) -> Result<Snapshot> {
        self.snapshot_of(&self.survey(Scope { lists_index: true, ..Scope::default() })?)
    }

    /// `survey` has the index, and may hold more files than a snapshot does: the config, and blocked ones.
    pub(super) fn snapshot_of(&self, survey: &Survey) -> Result<Snapshot> {
        let mut picture = survey.picture();
        for path in &survey.only_blocked {
            picture.files.remove(path);
            // To git, a file that was taken out of the index and is now ignored has been deleted.
            picture.files.extend(survey.committed.contains_key(path).then(|| (path.clone(), Seen::default())));
        }
        picture.files.retain(|path, _| !self.is_exempt(path));
        Ok(Snapshot { fingerprint: self.fingerprint(&picture.files, survey)?, picture })
    }

    pub fn baseline(&self, bounds: &Bounds) -> Result<Baseline> {
        let time = self.host.now()?.0;
        let index = self.git_folder()?.map(|folder| self.host.stat(&folder.file("index"))).transpose()?.flatten();
        let survey = self.watching_config().survey(Scope { bounds: Some(bounds), ..Scope::default() })?;
        let origin = Origin {
            time,
            branch: self.branch()?,
            branches: self.branches()?.into_iter().collect(),
            reflog: self.head_log()?.bookmark(),
            checkout: Some(self.checkout_name()?),
            blocked: bounds.blocked().iter().map(|glob| glob.as_str().into()).collect(),
            plain_index: index
                .and_then(|index| content::settled(&index, time.saturating_mul(1000)))
                .filter(|_| !survey.has_overlooked),
        };
        Ok(Baseline { picture: survey.picture(), origin })
    }

    /// The baseline for a worktree that does one part of the work: the commit at which it parted from `home`.
    pub fn baseline_apart_from(&self, home: &Tree, mut baseline: Baseline) -> Result<Baseline> {
        let theirs = home.ask(&["rev-parse", "--quiet", "--verify", "HEAD"])?;
        if let Some(fork) = self.merge_base(&"HEAD".into(), &[theirs.into()])? {
            baseline.picture.head = Some(fork);
        }
        Ok(baseline)
    }

    /// Of the index, with the `uncommitted` files in place of its own.
    fn fingerprint(&self, uncommitted: &BTreeMap<RepoPath, Seen>, survey: &Survey) -> Result<Fingerprint> {
        let indexed = survey.index.iter().flat_map(|index| index.files(|_| true));
        let mut files: Vec<(&str, Option<(&str, &str)>)> =
            indexed.filter(|file| !self.is_exempt(file.path)).map(|it| (it.path, Some((it.mode, it.hash)))).collect();
        files.extend(uncommitted.iter().map(|(path, seen)| (path.as_str(), content::mode_and_hash(&seen.content))));
        // The sort is stable, so the last of a path's versions is the one on disk.
        files.sort_by_key(|(path, _)| *path);
        let mut listing = String::new();
        for &(path, content) in files.chunk_by(|left, right| left.0 == right.0).filter_map(<[_]>::last) {
            let Some((mode, hash)) = content else { continue };
            // A submodule counts by its files too, so that a commit inside it changes nothing.
            match (mode == content::REPOSITORY).then(|| self.nested(path)).transpose()?.flatten() {
                None => listing.extend([path, "\0", mode, ":", hash, "\0"]),
                Some(tree) => {
                    let inner = survey.nested.get(path).map_or_else(|| tree.snapshot(), |it| tree.snapshot_of(it))?;
                    listing.extend([path, "\0", inner.fingerprint.as_str(), "\0"]);
                }
            }
        }
        Ok(text::sha256(listing).into())
    }
}
