//! What each path would hold had the work not touched it: the baseline, plus other people's commits.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::git::GitFiles;
use planrail_base::ids::{CommitId, Content};
use planrail_base::paths::RepoPath;

use crate::authorship::History;
use crate::git::{Differences, Span};
use crate::lines::Lines;
use crate::{Origin, Picture, Tree, content};

pub type Expectations = BTreeMap<RepoPath, Expected>;

#[derive(Debug, Clone, Default)]
pub struct Expected {
    pub content: Content,
    /// A commit that holds it; none for what was never committed.
    pub source: Option<CommitId>,
    /// What was expected before other people's commits arrived.
    pub former: BTreeSet<Content>,
    /// What the present commit holds, if that is known.
    pub committed: Option<Content>,
    /// Set where the baseline and other people, or several of them, changed the same file.
    mix: Option<Mix>,
    /// What the file holds while a rebase has yet to replay the baseline's commits.
    before_replay: Option<Content>,
}

/// A version, and the changes that were merged into it: each a version before and after.
#[derive(Debug, Clone)]
struct Mix {
    start: Content,
    changes: Vec<(Content, Content)>,
}

/// What one of the run's commits did to one path.
struct Edit<'h> {
    commit: &'h CommitId,
    parents: Vec<Content>,
    after: Content,
}

type Edits<'h> = BTreeMap<RepoPath, Vec<Edit<'h>>>;

impl Expected {
    /// For a path that `picture`'s commit holds as `committed`.
    pub fn at(picture: &Picture, path: &str, committed: &Content) -> Self {
        match picture.files.get(path) {
            Some(seen) if seen.content != *committed => Self { content: seen.content.clone(), ..Self::default() },
            _ => Self { content: committed.clone(), source: picture.head.clone(), ..Self::default() },
        }
    }

    /// Other people took this path from `before` to `after`, which `source` holds.
    fn take_in(&mut self, before: &Content, after: &Content, source: &CommitId) {
        if self.mix.is_some() || (self.content != *before && self.content != *after) {
            let mix = self.mix.get_or_insert_with(|| Mix { start: self.content.clone(), changes: Vec::new() });
            mix.changes.push((before.clone(), after.clone()));
        }
        self.former.insert(std::mem::replace(&mut self.content, after.clone()));
        self.source = Some(source.clone());
    }
}

/// The entry for a path that the present commit holds as the baseline's did, unless it is there already.
fn entry<'e>(all: &'e mut Expectations, picture: &Picture, path: &RepoPath, at_base: &Content) -> &'e mut Expected {
    let unchanged = || Expected { committed: Some(at_base.clone()), ..Expected::at(picture, path, at_base) };
    all.entry(path.clone()).or_insert_with(unchanged)
}

impl Tree<'_> {
    /// For every path that a commit has changed since the picture. With no origin, every commit counts as the run's.
    pub(super) fn expected(
        &self,
        picture: &Picture,
        head: Option<&CommitId>,
        origin: Option<&Origin>,
    ) -> Result<Expectations> {
        let base = picture.head.as_ref();
        let mut expected = Expectations::new();
        for (path, (before, after)) in self.between(base, head)? {
            entry(&mut expected, picture, &path, &before).committed = Some(after);
        }
        let Some((origin, head)) = origin.zip(head) else { return Ok(expected) };
        let heads: BTreeSet<CommitId> = self.merge_heads()?.into_iter().chain([head.clone()]).collect();
        if heads.iter().all(|head| Some(head) == base) {
            return Ok(expected);
        }
        let history = self.history(base, &heads, origin)?;
        let edits = self.own_edits(&history)?;
        let mut taken_in: Vec<CommitId> = base.into_iter().cloned().collect();

        let is_rebasing = self.is_rebasing()?;
        if (is_rebasing || history.may_have_new_base)
            && let Some(fork) = self.merge_base(head, &taken_in)?
        {
            for (path, (at_base, at_fork)) in self.between(base, Some(&fork))? {
                let known = entry(&mut expected, picture, &path, &at_base);
                if is_rebasing {
                    known.before_replay = Some(at_fork);
                } else if !self.repeats_any(edits.get(&path).into_iter().flatten(), &at_fork, &at_base)? {
                    known.take_in(&at_base, &at_fork, &fork);
                }
            }
        }

        for arrival in &history.arrivals {
            let fork = self.merge_base(arrival, &taken_in)?;
            let (from_base, later) =
                (self.between(base, Some(arrival))?, history.descendants([arrival.clone()].into()));
            for (path, (before, after)) in self.between(fork.as_ref(), Some(arrival))? {
                // The run's own work comes back among other people's once it has been merged or squashed there.
                let earlier_edits = edits.get(&path).into_iter().flatten().filter(|edit| !later.contains(edit.commit));
                if !self.repeats_any(earlier_edits, &before, &after)? {
                    let at_base = from_base.get(&path).map_or(&after, |(at_base, _)| at_base);
                    entry(&mut expected, picture, &path, at_base).take_in(&before, &after, arrival);
                }
            }
            taken_in.push(arrival.clone());
        }

        // A commit that holds just the merged text is the best one to compare with, and to restore from.
        for (path, known) in &mut expected {
            let Some(mix) = known.mix.clone() else { continue };
            for edit in edits.get(path).into_iter().flatten().rev() {
                if self.mix_explains(&mix, &edit.after, self.lines(&edit.after)?, false)? {
                    (known.content, known.source) = (edit.after.clone(), Some(edit.commit.clone()));
                    break;
                }
            }
        }
        Ok(expected)
    }

    /// Whether a merge or a rebase accounts for all that `path` holds.
    pub(super) fn is_explained(&self, path: &str, expected: &Expected, actual: &Content) -> Result<bool> {
        if expected.before_replay.as_ref() == Some(actual) {
            return Ok(true);
        }
        let Some(mix) = &expected.mix else { return Ok(false) };
        let is_unfinished = self.is_rebasing()? || !self.merge_heads()?.is_empty();
        self.mix_explains(mix, actual, self.lines_on_disk(path, actual)?, is_unfinished)
    }

    fn mix_explains(&self, mix: &Mix, version: &Content, lines: Option<Lines>, is_unfinished: bool) -> Result<bool> {
        let sides = || mix.changes.iter().map(|(_, after)| after).chain([&mix.start]);
        if sides().any(|side| side == version) {
            return Ok(true);
        }
        let has_known_mode = sides().any(|side| content::mode(side) == content::mode(version));
        let Some((lines, start)) = lines.filter(|_| has_known_mode).zip(self.lines(&mix.start)?) else {
            return Ok(false);
        };
        let mut changes = Vec::new();
        for (before, after) in &mix.changes {
            let Some(change) = self.lines(before)?.zip(self.lines(after)?) else { return Ok(false) };
            changes.push(change);
        }
        Ok(lines.is_merge_of(&start, &changes, is_unfinished))
    }

    /// Whether the change from `before` to `after` holds one of these edits.
    fn repeats_any<'e>(
        &self,
        edits: impl DoubleEndedIterator<Item = &'e Edit<'e>>,
        before: &Content,
        after: &Content,
    ) -> Result<bool> {
        let mut edits = edits.rev().peekable();
        let texts = if edits.peek().is_some() { self.lines(before)?.zip(self.lines(after)?) } else { None };
        for edit in edits {
            if edit.after == *after {
                return Ok(true);
            }
            let Some((before, after)) = &texts else { continue };
            let parents: Option<Vec<Lines>> = edit.parents.iter().map(|it| self.lines(it)).collect::<Result<_>>()?;
            if self
                .lines(&edit.after)?
                .zip(parents)
                .is_some_and(|(it, parents)| it.is_repeated(&parents, before, after))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves out what a merge only passed on from one parent, and each edit that only put an earlier version back.
    fn own_edits<'h>(&self, history: &'h History) -> Result<Edits<'h>> {
        let to_parents = |(commit, parents): &'h (CommitId, Vec<CommitId>)| {
            parents.iter().map(move |parent| (Some(parent), Some(commit)))
        };
        let spans: Vec<Span> = history.own_commits().flat_map(to_parents).collect();
        let mut differences = self.differences(&spans)?.into_iter();
        let mut edits = Edits::new();
        for (commit, parents) in history.own_commits() {
            let from_parents: Vec<Differences> = differences.by_ref().take(parents.len()).collect();
            for (path, (_, after)) in from_parents.first().into_iter().flatten() {
                let parents: Option<_> = from_parents.iter().map(|it| Some(it.get(path)?.0.clone())).collect();
                let earlier = edits.entry(path.clone()).or_default();
                let is_undo = earlier.iter().any(|edit| edit.parents.contains(after));
                earlier.extend(parents.filter(|_| !is_undo).map(|parents| Edit {
                    commit,
                    parents,
                    after: after.clone(),
                }));
            }
        }
        Ok(edits)
    }

    fn between(&self, from: Option<&CommitId>, to: Option<&CommitId>) -> Result<Differences> {
        Ok(if from == to { Differences::new() } else { self.differences(&[(from, to)])?.pop().unwrap_or_default() })
    }

    /// The latest ancestor that `commit` shares with any of `others`.
    pub(super) fn merge_base(&self, commit: &CommitId, others: &[CommitId]) -> Result<Option<CommitId>> {
        let arguments: Vec<&str> = ["merge-base", commit].into_iter().chain(others.iter().map(|it| &**it)).collect();
        let base = if others.is_empty() { String::new() } else { self.ask(&arguments)? };
        Ok((!base.is_empty()).then(|| base.into()))
    }

    /// What a merge that has stopped halfway is bringing in.
    fn merge_heads(&self) -> Result<Vec<CommitId>> {
        let Some(folder) = self.git_folder()? else { return Ok(Vec::new()) };
        Ok(self.host.git_line(&folder.file("MERGE_HEAD"))?.unwrap_or_default().lines().map(CommitId::from).collect())
    }

    fn is_rebasing(&self) -> Result<bool> {
        let Some(folder) = self.git_folder()? else { return Ok(false) };
        Ok(self.host.exists(&folder.file("rebase-merge"))? || self.host.exists(&folder.file("rebase-apply"))?)
    }
}
