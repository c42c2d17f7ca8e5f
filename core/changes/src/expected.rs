//! What each path would hold had the work not touched it: the baseline, plus what pulls, merges and rebases brought.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::ids::{CommitId, Content};
use planrail_base::paths::RepoPath;

use crate::git::{Differences, Span};
use crate::history::{Cause, Move};
use crate::{Picture, Tree};

#[derive(Debug, Clone, Default)]
pub struct Expected {
    pub content: Content,
    /// A commit that holds it; none for what was never committed.
    pub source: Option<CommitId>,
    /// What was expected earlier on, with its source.
    pub former: BTreeMap<Content, Option<CommitId>>,
    /// The versions that the work committed. They stay its own when a merge brings them back.
    pub own: BTreeSet<Content>,
    /// What the present commit holds, if that has changed.
    pub committed: Option<Content>,
}

impl Expected {
    /// For a path that `picture`'s commit holds as `committed`.
    pub fn at(picture: &Picture, path: &str, committed: &Content) -> Self {
        match picture.files.get(path) {
            Some(seen) if seen.content != *committed => Self { content: seen.content.clone(), ..Self::default() },
            _ => Self { content: committed.clone(), source: picture.head.clone(), ..Self::default() },
        }
    }

    fn adopt(&mut self, content: &Content, source: Option<&CommitId>) {
        let former = std::mem::replace(&mut self.content, content.clone());
        self.former.insert(former, std::mem::replace(&mut self.source, source.cloned()));
    }

    /// `step` took this path from `before` to `after`. The other side, if there is one, held `theirs`.
    fn follow(&mut self, step: &Move, before: &Content, after: &Content, theirs: &Content) {
        let is_foreign = theirs != before && !self.own.contains(theirs) && !self.own.contains(after);
        match &step.cause {
            Cause::Reset => {
                if let Some(source) = self.former.get(after).cloned() {
                    self.adopt(after, source.as_ref());
                }
            }
            Cause::FastForward | Cause::Joined(_) if is_foreign && *before == self.content => {
                self.adopt(after, step.to.as_ref());
            }
            // Both sides changed it. Going back to their version now undoes the work's part.
            Cause::Joined(commit) if is_foreign => self.adopt(theirs, Some(commit)),
            _ => {}
        }
        if *after != self.content {
            self.own.insert(after.clone());
        }
        self.committed = Some(after.clone());
    }
}

impl Tree<'_> {
    /// For every path that any of `moves` changed.
    pub(super) fn expected(&self, picture: &Picture, moves: &[Move]) -> Result<BTreeMap<RepoPath, Expected>> {
        let mut spans: Vec<Span> = Vec::new();
        for step in moves {
            spans.push((step.from.as_ref(), step.to.as_ref()));
            spans.push(match &step.cause {
                Cause::Joined(theirs) if step.to.as_ref() != Some(theirs) => (step.from.as_ref(), Some(theirs)),
                _ => (None, None),
            });
        }
        let differences = self.differences(&spans)?;
        let mut expected = BTreeMap::new();
        for ((step, [result, other_side]), [_, span]) in
            moves.iter().zip(differences.as_chunks().0).zip(spans.as_chunks().0)
        {
            for (path, (before, after)) in result {
                let theirs = if span.1.is_none() { after } else { other_side.get(path).map_or(before, |(_, id)| id) };
                let entry = expected.entry(path.clone()).or_insert_with(|| Expected::at(picture, path, before));
                entry.follow(step, before, after, theirs);
            }
        }
        Ok(expected)
    }

    /// What a merge or rebase that has stopped halfway is bringing in.
    pub(super) fn incoming(&self) -> Result<Differences> {
        let Some(folder) = self.git_folder()? else { return Ok(Differences::new()) };
        let has = |name: &str| self.host.exists(&folder.file(name));
        let range = if has("MERGE_HEAD")? {
            "HEAD...MERGE_HEAD"
        } else if has("rebase-merge")? || has("rebase-apply")? {
            "REBASE_HEAD^..REBASE_HEAD"
        } else {
            return Ok(Differences::new());
        };
        // There may be no common ancestor, or no commit being replayed. Then nothing is excused.
        Ok(self.difference("diff", &[range]).unwrap_or_default())
    }
}
