//! Comparing the tree with an earlier picture of it.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::ids::{CommitId, Content};
use planrail_base::paths::{Globs, RepoPath};
use planrail_base::text::shell_word;
use planrail_guard::{Bounds, PathAccess};

use crate::content::{self, EXECUTABLE, PLAIN, Seen};
use crate::expected::Expected;
use crate::status::{Scope, Survey};
use crate::{Baseline, Change, ChangeKind, HOOKS_PATH, Origin, Picture, Snapshot, Tree};

/// A path that does not hold what it should.
pub struct Deviation {
    /// The repository that it lies in: empty, or a nested one's path and a slash.
    pub repository: String,
    /// Its path in that repository.
    pub path: RepoPath,
    pub before: Content,
    pub after: Content,
    /// A commit that holds `before`.
    pub source: Option<CommitId>,
    pub is_tracked: bool,
    pub is_ignored: bool,
    /// Whether that repository's present commit holds `after`.
    pub is_committed: bool,
}

impl Tree<'_> {
    /// All that the work changed, committed or not, in or out of bounds. Ignored files count only if blocked.
    pub fn changes(&self, baseline: &Baseline, bounds: &Bounds) -> Result<Vec<Change>> {
        Ok(self.deviations(baseline, Some(bounds))?.into_iter().map(Deviation::into_change).collect())
    }

    /// [`Self::changes`] and [`Self::snapshot`], from one look at the tree.
    pub fn changes_and_snapshot(&self, baseline: &Baseline, bounds: &Bounds) -> Result<(Vec<Change>, Snapshot)> {
        // Proof must not rest on the baseline's stamps, since not every host gives times that can be trusted.
        let tree = self.watching_as(baseline);
        let mut survey = tree.survey(Scope { bounds: Some(bounds), lists_index: true, ..Scope::default() })?;
        let snapshot = self.snapshot_of(&survey)?;
        if survey.in_git != baseline.picture.in_git {
            return Ok((self.changes(baseline, bounds)?, snapshot));
        }
        survey.keep_ids_of(&baseline.picture);
        let deviations = tree.deviations_in(survey, baseline, Some(bounds))?;
        Ok((deviations.into_iter().map(Deviation::into_change).collect(), snapshot))
    }

    /// The paths that differ from an earlier snapshot, whoever changed them.
    pub fn changed_since(&self, snapshot: &Snapshot) -> Result<Vec<RepoPath>> {
        let survey = self.survey(Scope { earlier: Some(&snapshot.picture), ..Scope::default() })?;
        Ok(self.compare(&snapshot.picture, survey, None, None)?.iter().map(Deviation::full_path).collect())
    }

    pub(super) fn deviations(&self, baseline: &Baseline, bounds: Option<&Bounds>) -> Result<Vec<Deviation>> {
        let (tree, plain_index) = (self.watching_as(baseline), baseline.origin.plain_index.as_deref());
        let survey =
            tree.survey(Scope { bounds, earlier: Some(&baseline.picture), plain_index, lists_index: false })?;
        tree.deviations_in(survey, baseline, bounds)
    }

    /// The config is watched only if the baseline has a record of it.
    fn watching_as(&self, baseline: &Baseline) -> Self {
        if baseline.origin.checkout.is_some() { self.watching_config() } else { self.clone() }
    }

    fn deviations_in(
        &self,
        mut survey: Survey,
        baseline: &Baseline,
        bounds: Option<&Bounds>,
    ) -> Result<Vec<Deviation>> {
        let Baseline { picture, origin } = baseline;
        self.drop_newly_blocked(&mut survey, baseline)?;
        if !self.is_elsewhere(origin)? {
            return self.compare(picture, survey, Some(origin), bounds);
        }
        // What was uncommitted at approval may or may not have been brought to this worktree.
        let committed = Picture { in_git: true, head: picture.head.clone(), ..Picture::default() };
        let mut deviations = self.compare(&committed, survey, Some(origin), bounds)?;
        deviations.retain(|it| picture.files.get(&it.full_path()).is_none_or(|seen| seen.content != it.after));
        Ok(deviations)
    }

    /// The baseline knows nothing of an ignored file that was not blocked then. If it is older, it has not changed.
    fn drop_newly_blocked(&self, survey: &mut Survey, Baseline { picture, origin }: &Baseline) -> Result<()> {
        let unknown = survey.files.iter().filter(|(path, seen)| seen.ignored && !picture.files.contains_key(*path));
        let unknown: Vec<RepoPath> = unknown.map(|(path, _)| path.clone()).collect();
        let blocked = Globs::new(origin.blocked.iter().filter(|_| !unknown.is_empty()));
        let may_have_missed = |path: &str| origin.checkout.is_none() && path.starts_with(HOOKS_PATH);
        for path in unknown.iter().filter(|path| !blocked.matches(path) || may_have_missed(path)) {
            if self.host.stat(&self.path(path))?.is_some_and(|stat| stat.changed / 1000 < origin.time) {
                survey.files.remove(path);
            }
        }
        Ok(())
    }

    pub(super) fn compare(
        &self,
        picture: &Picture,
        mut survey: Survey,
        origin: Option<&Origin>,
        bounds: Option<&Bounds>,
    ) -> Result<Vec<Deviation>> {
        let mut expectations = self.expected(picture, survey.head.as_ref(), origin)?;

        let is_blocked =
            |path: &RepoPath| bounds.is_some_and(|bounds| matches!(bounds.access(path), PathAccess::Blocked(_)));
        let earlier = picture.files.iter().filter(|(path, seen)| {
            is_blocked(path)
                || self.planned.contains(path)
                || survey.committed.contains_key(*path)
                || !(seen.ignored || survey.is_ignored(path))
        });
        let candidates = earlier.map(|(path, _)| path).chain(survey.files.keys()).chain(expectations.keys());
        let candidates: BTreeSet<RepoPath> = candidates.filter(|path| !self.is_exempt(path)).cloned().collect();
        self.look_again(picture, &candidates, &expectations, &mut survey)?;

        let mut deviations = Vec::new();
        for path in candidates {
            let known = expectations.remove(&path);
            let committed = known.as_ref().and_then(|known| known.committed.as_ref()).or(survey.committed.get(&path));
            let committed = committed.cloned().unwrap_or_default();
            let expected = known.unwrap_or_else(|| Expected::at(picture, &path, &committed));
            let actual = survey.files.remove(&path).map_or_else(|| committed.clone(), |seen| seen.content);
            if actual != expected.content && self.is_explained(&path, &expected, &actual)? {
                continue;
            }
            let inner = self.compare_nested(&path, picture, &expected, &actual, survey.nested.remove(&path))?;
            // A pull moves a submodule's commit without updating its files.
            let lags = content::is_repository(&actual) && expected.former.contains(&actual);
            if inner.is_empty() && actual != expected.content && !lags {
                let is_tracked = committed.is_present() || survey.committed.contains_key(&path);
                let Expected { content: before, source, .. } = expected;
                deviations.push(Deviation {
                    is_ignored: !is_tracked && survey.is_ignored(&path),
                    is_committed: actual == committed,
                    repository: String::new(),
                    path,
                    before,
                    after: actual,
                    source,
                    is_tracked,
                });
            }
            deviations.extend(inner);
        }
        Ok(deviations)
    }

    /// A path that differed from its commit then, and that git does not list now, may be restored, gone or ignored.
    fn look_again(
        &self,
        picture: &Picture,
        candidates: &BTreeSet<RepoPath>,
        expectations: &BTreeMap<RepoPath, Expected>,
        survey: &mut Survey,
    ) -> Result<()> {
        let mut wanted = Vec::new();
        for (path, Seen { content, .. }) in picture.files.iter().filter(|(path, _)| candidates.contains(*path)) {
            let is_committed =
                expectations.get(path).and_then(|known| known.committed.as_ref()).is_some_and(Content::is_present);
            if survey.files.get(path).is_some_and(|seen| seen.content.is_present()) || is_committed {
                continue;
            }
            if content::is_repository(content) && self.nested(path)?.is_some() {
                self.add_repository(path, Scope { earlier: Some(picture), ..Scope::default() }, survey)?;
            } else {
                wanted.push((path.clone(), None));
            }
        }
        survey.files.extend(self.inspect(wanted, survey.in_git, &picture.files)?);
        Ok(())
    }

    /// The files that differ inside a repository that was at `path` then and still is.
    fn compare_nested(
        &self,
        path: &str,
        outer: &Picture,
        expected: &Expected,
        actual: &Content,
        survey: Option<Survey>,
    ) -> Result<Vec<Deviation>> {
        if !content::is_repository(&expected.content) || !content::is_repository(actual) {
            return Ok(Vec::new());
        }
        let Some(tree) = self.nested(path)? else { return Ok(Vec::new()) };
        let mut picture = outer.nested.get(path).cloned().unwrap_or(Picture { in_git: true, ..Picture::default() });
        picture.head = content::commit_of(if expected.former.contains(actual) { actual } else { &expected.content });
        if let Some(head) = &picture.head
            && picture.head != content::commit_of(actual)
            && tree.ask(&["cat-file", "-t", head])?.is_empty()
        {
            return Ok(Vec::new());
        }
        let survey = survey.map_or_else(|| tree.survey(Scope { earlier: Some(&picture), ..Scope::default() }), Ok)?;
        let lift = |inner: Deviation| Deviation { repository: format!("{path}/{}", inner.repository), ..inner };
        Ok(tree.compare(&picture, survey, None, None)?.into_iter().map(lift).collect())
    }
}

impl Deviation {
    pub fn into_change(self) -> Change {
        let (path, kind, undo) = (self.full_path(), self.kind(), self.undo());
        let is_uncommitted = self.source.is_none() && matches!(kind, ChangeKind::Modified | ChangeKind::Deleted);
        let uncommitted_before = self.before.id().filter(|_| is_uncommitted).cloned();
        let earlier_commit = self.source.filter(|_| self.repository.is_empty());
        Change {
            path,
            kind,
            undo,
            content: self.after,
            uncommitted_before,
            earlier_commit,
            is_ignored: self.is_ignored,
            is_committed: self.is_committed,
        }
    }

    pub fn full_path(&self) -> RepoPath {
        format!("{}{}", self.repository, self.path).into()
    }

    pub fn kind(&self) -> ChangeKind {
        match (content::mode_and_hash(&self.before), content::mode_and_hash(&self.after)) {
            (None, _) => ChangeKind::Created,
            (_, None) => ChangeKind::Deleted,
            (Some((PLAIN | EXECUTABLE, old)), Some((PLAIN | EXECUTABLE, new))) if old == new => ChangeKind::ModeChanged,
            _ => ChangeKind::Modified,
        }
    }

    fn undo(&self) -> String {
        let full_path = self.full_path();
        let (path, full_path) = (shell_word(&self.path), shell_word(&full_path));
        let mut git = String::from("git");
        if !self.repository.is_empty() {
            git = format!("git -C {}", shell_word(self.repository.trim_end_matches('/')));
        }
        if self.path.contains(['*', '?', '[', '\\']) || self.path.starts_with(':') {
            git.push_str(" --literal-pathspecs");
        }
        match (self.kind(), &content::commit_of(&self.before), &self.source) {
            (ChangeKind::Created, ..) if content::is_repository(&self.after) => {
                format!("move the repository at {full_path} out of the project")
            }
            (ChangeKind::Created, ..) if self.is_tracked => format!("{git} rm -f -- {path}"),
            (ChangeKind::Created, ..) => format!("rm -- {full_path}"),
            (ChangeKind::ModeChanged, ..) => {
                format!(
                    "chmod {}x -- {full_path}",
                    if content::mode(&self.before) == Some(EXECUTABLE) { '+' } else { '-' }
                )
            }
            (ChangeKind::Modified, Some(commit), _) => {
                format!("git -C {full_path} checkout {}", short(commit))
            }
            (_, _, Some(commit)) => format!("{git} restore --source={} --staged --worktree -- {path}", short(commit)),
            _ => "put it back by hand: no commit holds what it had at approval".into(),
        }
    }
}

fn short(commit: &CommitId) -> &str {
    commit.get(..12).unwrap_or(commit)
}
