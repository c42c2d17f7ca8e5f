//! How `HEAD` got from the baseline's commit to the present one, told from its reflog.

use std::collections::BTreeSet;

use planrail_base::error::Result;
use planrail_base::ids::CommitId;
use planrail_base::text;
use serde::{Deserialize, Serialize};

use crate::branch::ReflogEntry;
use crate::{Origin, Tree};

/// A place in the reflog.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    entries: usize,
    /// The last entry's hash finds the place again after git has pruned older ones.
    #[serde(with = "planrail_base::ids::none_as_empty")]
    last: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Move {
    pub from: Option<CommitId>,
    pub to: Option<CommitId>,
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    /// A commit, an amendment, a cherry-pick, a revert, or anything unexplained.
    Work,
    Reset,
    /// A pull or merge that made no commit of its own.
    FastForward,
    /// A merge or rebase with this commit of other people's, or a change of branch to it.
    Joined(CommitId),
}

fn digest(entry: &ReflogEntry) -> String {
    text::sha256(format!("{} {} {}", entry.commit, entry.time, entry.subject))
}

impl Tree<'_> {
    pub(super) fn bookmark(&self) -> Result<Bookmark> {
        let log = self.reflog(None)?;
        Ok(Bookmark { entries: log.len(), last: log.last().map(digest) })
    }

    /// The moves of `HEAD`, in order. With no origin to go by, every move counts as the run's own work.
    pub(super) fn moves(
        &self,
        from: Option<&CommitId>,
        to: Option<&CommitId>,
        origin: Option<&Origin>,
    ) -> Result<Vec<Move>> {
        let mut route = Route { at: from.cloned(), moves: Vec::new() };
        if let Some(origin) = origin.filter(|_| from != to) {
            let log = self.reflog(None)?;
            self.follow(entries_since(&log, origin), origin, &mut route)?;
        }
        route.go(to, Cause::Work);
        Ok(route.moves)
    }

    fn follow(&self, log: &[ReflogEntry], origin: &Origin, route: &mut Route) -> Result<()> {
        let mut ours: BTreeSet<String> = origin.branch.clone().into_iter().chain(self.branch()?).collect();
        let mut theirs = origin.branches.clone();
        let (mut is_away, mut rebasing_onto, mut at) = (false, None, route.at.clone());
        for entry in log {
            let (commit, before) = (&entry.commit, at.replace(entry.commit.clone()));
            let (action, detail) = entry.subject.split_once(": ").unwrap_or((&entry.subject, ""));
            if let Some((old, new)) = entry.rename() {
                if ours.contains(old) {
                    ours.insert(new.into())
                } else {
                    theirs.insert(new.into())
                };
            } else if let Some((_, target)) = entry.checkout() {
                // A new branch carries the run along if it starts where the run stands.
                let is_carried = !is_away && before.as_ref() == Some(commit) && !theirs.contains(target);
                is_away = !is_carried && !ours.contains(target);
                if is_away {
                    theirs.insert(target.into())
                } else {
                    ours.insert(target.into())
                };
                if !is_away {
                    route.go(Some(commit), Cause::Joined(commit.clone()));
                }
            } else if is_away {
            } else if action.ends_with("(start)") {
                rebasing_onto = Some(commit);
            } else if let Some(onto) = rebasing_onto {
                if action.ends_with("(finish)") || action.ends_with("(abort)") {
                    route.go(Some(commit), Cause::Joined(onto.clone()));
                    rebasing_onto = None;
                }
            } else {
                let cause = self.cause(action, detail, commit, origin)?;
                route.go(Some(commit), cause);
            }
        }
        // On a detached `HEAD`, or in the middle of a rebase.
        if let Some(other) = rebasing_onto.or(at.as_ref().filter(|_| is_away)) {
            route.go(at.as_ref(), Cause::Joined(other.clone()));
        }
        Ok(())
    }

    fn cause(&self, action: &str, detail: &str, commit: &CommitId, origin: &Origin) -> Result<Cause> {
        let is_import = matches!(action.split(' ').next(), Some("pull" | "merge" | "rebase" | "initial" | "clone"));
        if action == "commit (merge)" || (is_import && detail.starts_with("Merge made")) {
            let parents = self.ask(&["rev-parse", &format!("{commit}^@")])?;
            return Ok(match *parents.lines().collect::<Vec<_>>() {
                [_, theirs] => Cause::Joined(theirs.into()),
                _ => Cause::FastForward,
            });
        }
        Ok(match detail.strip_prefix("moving to ").filter(|_| action == "reset") {
            Some(target) if names_upstream(target, origin) => Cause::Joined(commit.clone()),
            Some(_) => Cause::Reset,
            None if is_import => Cause::FastForward,
            None => Cause::Work,
        })
    }
}

/// Resetting to a remote's branch is how people pull one that was force-pushed.
fn names_upstream(target: &str, origin: &Origin) -> bool {
    let is_remote = target.contains('/') && !target.contains(['~', '^']) && !origin.branches.contains(target);
    is_remote || target == "FETCH_HEAD" || target.ends_with("@{u}") || target.ends_with("@{upstream}")
}

fn entries_since<'a>(log: &'a [ReflogEntry], origin: &Origin) -> &'a [ReflogEntry] {
    let Bookmark { entries, last } = &origin.reflog;
    let marked = log.get(..*entries).unwrap_or(log).iter().rposition(|entry| Some(digest(entry)) == *last);
    let start = match marked {
        Some(index) => index + 1,
        None if *entries == 0 => 0,
        None => log.iter().take_while(|entry| entry.time < origin.time.div_euclid(1000)).count(),
    };
    log.get(start..).unwrap_or_default()
}

struct Route {
    at: Option<CommitId>,
    moves: Vec<Move>,
}

impl Route {
    fn go(&mut self, to: Option<&CommitId>, cause: Cause) {
        if self.at.as_ref() != to {
            let to = to.cloned();
            self.moves.push(Move { from: std::mem::replace(&mut self.at, to.clone()), to, cause });
        }
    }
}
