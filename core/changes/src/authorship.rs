//! Which commits are other people's: those that arrived from a remote, or were on the default branch before the run had them.
//!
//! The run's own commits reach those places too, once they are pushed or merged. So the search for other people's
//! commits stops at each one that was made on a branch of the run's.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::ids::CommitId;
use planrail_base::time::Moment;

use crate::branch::ReflogEntry;
use crate::route::Whereabouts;
use crate::{Origin, Tree};

type Commits = BTreeSet<CommitId>;

/// The commits that the baseline's commit does not have.
#[derive(Default)]
pub struct History {
    /// Each commit with its parents, and before them.
    commits: Vec<(CommitId, Vec<CommitId>)>,
    own: Commits,
    /// The latest of other people's commits that the tree holds. None of them holds another.
    pub arrivals: Vec<CommitId>,
    /// Whether the tree may lack some of the baseline's commits through no fault of the run's.
    pub may_have_new_base: bool,
}

/// A commit that a remote's branch or the default branch has pointed at.
struct SharedTip {
    entry: ReflogEntry,
    name: String,
}

impl History {
    /// The run's commits, each with its parents, the oldest first. Some may since have been rewritten or squashed.
    pub fn own_commits(&self) -> impl Iterator<Item = &(CommitId, Vec<CommitId>)> {
        self.commits.iter().rev().filter(|(commit, _)| self.own.contains(commit))
    }

    /// These commits, and all that are built on them.
    pub fn descendants(&self, mut found: Commits) -> Commits {
        for (commit, parents) in self.commits.iter().rev() {
            if parents.iter().any(|parent| found.contains(parent)) {
                found.insert(commit.clone());
            }
        }
        found
    }

    /// `starts` and their ancestors, as far as they can be reached without passing one of `stops`.
    fn reach(&self, mut starts: Commits, stops: &Commits) -> Commits {
        let mut found = Commits::new();
        for (commit, parents) in &self.commits {
            if starts.contains(commit) && !stops.contains(commit) {
                found.insert(commit.clone());
                starts.extend(parents.iter().cloned());
            }
        }
        found
    }

    fn parents(&self, commit: &CommitId) -> &[CommitId] {
        self.commits.iter().find(|(it, _)| it == commit).map_or(&[], |(_, parents)| parents)
    }
}

impl Tree<'_> {
    /// `heads` are the present commit, and those of a merge that is under way.
    pub(super) fn history(&self, base: Option<&CommitId>, heads: &Commits, origin: &Origin) -> Result<History> {
        let Some(own_moves) = self.own_moves(origin)? else { return Ok(History::default()) };
        let mut made_here: Commits =
            own_moves.iter().filter(|entry| entry.makes_commit()).map(|entry| entry.commit.clone()).collect();
        let mut history = History { commits: self.commits_beyond(base, heads)?, ..History::default() };
        let only_builds_on_base = history.commits.iter().all(|(commit, _)| made_here.contains(commit))
            && history.commits.iter().any(|(_, parents)| parents.first() == base);
        if only_builds_on_base {
            return Ok(history);
        }

        let default = self.default_branch()?;
        let shared = self.shared_tips(default.as_deref(), origin)?;
        for entry in own_moves.iter().filter(|entry| entry.is_fast_forward()) {
            if self.merges_local_work(entry, &shared, default.as_deref())? {
                made_here.insert(entry.commit.clone());
            }
        }
        let is_default = |tip: &SharedTip| tip.name.rsplit('/').next() == default.as_deref();
        let (pushed, fetched): (Vec<_>, Vec<_>) = shared.iter().partition(|it| it.entry.is_push() && !is_default(it));
        let mut tips: Commits = fetched.iter().map(|tip| tip.entry.commit.clone()).collect();
        // A pull from a URL leaves no branch of a remote behind.
        let pulled = own_moves.iter().filter(|entry| entry.is_pull()).filter_map(|entry| match entry.makes_commit() {
            true => history.parents(&entry.commit).get(1),
            false => (entry.is_fast_forward() || entry.starts_rebase()).then_some(&entry.commit),
        });
        tips.extend(pulled.filter(|commit| pushed.iter().all(|tip| tip.entry.commit != **commit)).cloned());

        history.commits = self.commits_beyond(base, heads.iter().chain(&tips).chain(&made_here))?;
        // What was built here on top of the run's commits is the run's too, on whichever branch.
        let (on_top, log) = (history.descendants(made_here.clone()), self.head_log()?);
        for entry in log.0.iter().filter(|entry| on_top.contains(&entry.commit)) {
            let merges_local_work = || self.merges_local_work(entry, &shared, default.as_deref());
            if entry.makes_commit() || (entry.is_fast_forward() && merges_local_work()?) {
                made_here.insert(entry.commit.clone());
            }
        }
        let nowhere = Commits::new();
        let others = history.reach(tips, &made_here);
        let arrived = &history.reach(heads.clone(), &nowhere) & &others;
        let parents = history.commits.iter().filter(|(commit, _)| arrived.contains(commit)).flat_map(|it| &it.1);
        let earlier = history.reach(parents.cloned().collect(), &nowhere);
        history.arrivals = arrived.difference(&earlier).cloned().collect();
        history.own = &history.reach(heads | &made_here, &nowhere) - &others;

        let is_rewritten = |tip: &SharedTip| {
            tip.entry.subject.ends_with("forced-update") && tip.entry.time >= origin.time.div_euclid(1000)
        };
        history.may_have_new_base =
            shared.iter().any(is_rewritten) || self.is_cut_elsewhere(base, &made_here, origin)?;
        Ok(history)
    }

    /// None if git keeps no log of `HEAD`, so that nothing tells a pushed commit from a pulled one.
    fn own_moves(&self, origin: &Origin) -> Result<Option<Vec<ReflogEntry>>> {
        let (log, branch, since) = (self.head_log()?, self.branch()?, Moment(origin.time));
        if log.0.is_empty() {
            return Ok(None);
        }
        let is_elsewhere = self.is_elsewhere(origin)?;
        let bookmark = Some(&origin.reflog).filter(|_| !is_elsewhere);
        let (branches, older) = (origin.branch.iter().cloned().collect(), origin.branches.iter().cloned().collect());
        let mut start = Whereabouts { branches, older, ..Whereabouts::default() };
        let mut route = self.route(&log, &start, bookmark, since)?;
        if let Some(branch) = &branch
            && !route.whereabouts.holds(Some(branch))
            && !self.is_default_branch(branch)?
        {
            start.take_up(branch);
            route = self.route(&log, &start, bookmark, since)?;
        }
        let mut moves: Vec<ReflogEntry> = route.own_moves.into_iter().cloned().collect();
        // However the run came to be here, it is here. If it left no commit behind, it may have come at any time.
        if !route.whereabouts.holds(branch.as_deref()) {
            let has_own_commit = moves.iter().any(ReflogEntry::makes_commit);
            let latest_first = log.since(bookmark, since).iter().rev();
            moves.extend(latest_first.take_while(|it| !has_own_commit || it.checkout().is_none()).cloned());
        }
        if let Some(first_branch) = origin.branch.as_ref().filter(|_| is_elsewhere) {
            let entries = self.reflog(Some(first_branch))?.into_iter();
            moves.extend(entries.filter(|entry| entry.time >= since.0.div_euclid(1000)));
        }
        Ok(Some(moves))
    }

    fn commits_beyond<'c>(
        &self,
        base: Option<&CommitId>,
        tips: impl IntoIterator<Item = &'c CommitId>,
    ) -> Result<Vec<(CommitId, Vec<CommitId>)>> {
        let input: String =
            tips.into_iter().map(|tip| format!("{tip}\n")).chain(base.map(|base| format!("^{base}\n"))).collect();
        let arguments = ["rev-list", "--parents", "--topo-order", "--ignore-missing", "--stdin"];
        let listing = self.git(&arguments, input.as_bytes())?;
        let read = |line: &str| {
            let mut ids = line.split(' ').map(CommitId::from);
            Some((ids.next()?, ids.collect()))
        };
        Ok(String::from_utf8_lossy(&listing).lines().filter_map(read).collect())
    }

    fn shared_tips(&self, default: Option<&str>, origin: &Origin) -> Result<Vec<SharedTip>> {
        // While the run has never left the default branch, all that is put there from here is its own.
        let log = self.head_log()?;
        let has_stayed = default == origin.branch.as_deref()
            && log.since(Some(&origin.reflog), Moment(origin.time)).iter().all(|entry| entry.checkout().is_none());
        let local = default.filter(|_| !has_stayed).map(|default| format!("refs/heads/{default}"));
        let patterns: Vec<&str> = ["refs/remotes"].into_iter().chain(local.as_deref()).collect();
        let listing = self.ask(&[&["for-each-ref", "--format=%(refname) %(objectname)"], &*patterns].concat())?;
        let mut unlogged: BTreeMap<&str, &str> = listing.lines().filter_map(|line| line.split_once(' ')).collect();
        // `origin/HEAD` only repeats another branch.
        unlogged.retain(|name, _| !name.ends_with("/HEAD"));
        let logged = self.reflogs_from_git(&unlogged.keys().copied().collect::<Vec<_>>())?;
        let mut tips: Vec<SharedTip> = logged.into_iter().map(|(name, entry)| SharedTip { entry, name }).collect();
        tips.iter().for_each(|tip| _ = unlogged.remove(tip.name.as_str()));
        tips.retain(|tip| !(has_stayed && tip.entry.is_push()));
        tips.extend(unlogged.into_iter().map(|(name, commit)| SharedTip {
            entry: ReflogEntry { commit: commit.into(), time: 0, subject: String::new() },
            name: name.into(),
        }));
        Ok(tips)
    }

    /// Whether a fast-forward took in a local branch, such as a worker's, that no remote had supplied.
    fn merges_local_work(&self, entry: &ReflogEntry, shared: &[SharedTip], default: Option<&str>) -> Result<bool> {
        let Some(name) = entry.merged_name() else { return Ok(false) };
        let was_fetched = shared.iter().any(|tip| {
            let is_fetch = tip.name.starts_with("refs/remotes/") && !tip.entry.is_push();
            is_fetch && tip.entry.commit == entry.commit && tip.entry.time < entry.time
        });
        let is_shared = Some(name) == default || shared.iter().any(|it| it.name == format!("refs/remotes/{name}"));
        if was_fetched || is_shared || name.contains(['~', '^', '@']) || name.starts_with("refs/remotes/") {
            return Ok(false);
        }
        let log = self.reflog(Some(name))?;
        Ok(match log.iter().find(|it| it.commit == entry.commit) {
            // A rebase that had nothing to replay ends on the commit that it was made onto.
            Some(first) if first.rebased_branch().is_some() => !first.subject.ends_with(entry.commit.as_str()),
            Some(first) => first.makes_commit(),
            // A branch that has been deleted since names nothing. A tag or a commit's id still does.
            None => self.ask(&["rev-parse", "--quiet", "--verify", "--end-of-options", name])?.is_empty(),
        })
    }

    /// Whether this is another branch than the baseline's, and did not start from the run's own.
    fn is_cut_elsewhere(&self, base: Option<&CommitId>, made_here: &Commits, origin: &Origin) -> Result<bool> {
        let Some(branch) = self.branch()? else { return Ok(origin.branch.is_some()) };
        let start = self.reflog(Some(&branch))?.into_iter().next().map(|entry| entry.commit);
        let starts_from_run = start.is_some_and(|start| Some(&start) == base || made_here.contains(&start));
        Ok(Some(branch) != origin.branch && !starts_from_run)
    }
}
