//! Taking the tree's picture: to bind a proof to it, or to measure the work against it.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::ids::{Content, Fingerprint};
use planrail_base::text;
use planrail_guard::Bounds;
use sha2::{Digest, Sha256};

use crate::status::{Scope, Survey};
use crate::{Baseline, Origin, Snapshot, Tree, content};

impl Tree<'_> {
    pub fn snapshot(&self) -> Result<Snapshot> {
        let survey = self.survey(Scope::default())?;
        Ok(Snapshot { fingerprint: self.fingerprint(&survey)?, picture: survey.into_picture() })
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
        Ok(Baseline { picture: survey.into_picture(), origin })
    }

    /// The baseline for a worktree that does one part of the work: the commit at which it parted from `home`.
    pub fn baseline_apart_from(&self, home: &Tree, mut baseline: Baseline) -> Result<Baseline> {
        let theirs = home.ask(&["rev-parse", "--quiet", "--verify", "HEAD"])?;
        if let Some(fork) = self.merge_base(&"HEAD".into(), &[theirs.into()])? {
            baseline.picture.head = Some(fork);
        }
        Ok(baseline)
    }

    fn fingerprint(&self, survey: &Survey) -> Result<Fingerprint> {
        let index = if survey.in_git { self.index(&|_| true)? } else { Vec::new() };
        let mut files: BTreeMap<&str, &Content> =
            index.iter().map(|file| (file.path.as_str(), &file.content)).collect();
        files.extend(survey.files.iter().map(|(path, seen)| (path.as_str(), &seen.content)));
        let mut hasher = Sha256::new();
        for (path, content) in files {
            let Some(id) = content.id() else { continue };
            // A submodule counts by its files too, so that a commit inside it changes nothing.
            let inner = match content::is_repository(content).then(|| self.nested(path)).transpose()?.flatten() {
                None => None,
                Some(tree) => Some(match survey.nested.get(path) {
                    Some(inner) => tree.fingerprint(inner)?,
                    None => tree.snapshot()?.fingerprint,
                }),
            };
            for part in [path, "\0", inner.as_deref().unwrap_or(id), "\0"] {
                hasher.update(part);
            }
        }
        Ok(text::hex(&hasher.finalize()).into())
    }
}
