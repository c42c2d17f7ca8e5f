//! Which branch a run is on, as `HEAD` moves about. This starts no git process where git keeps its logs in files.

use planrail_base::error::Result;
use planrail_base::text;
use planrail_base::time::Moment;
use serde::{Deserialize, Serialize};

use crate::Tree;
use crate::branch::ReflogEntry;

/// About a hundred entries of a reflog.
const RECENT_BYTES: usize = 16 * 1024;

/// A place in the log of a worktree's `HEAD`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    entries: usize,
    /// The last entry's hash finds the place again after git has pruned older ones.
    #[serde(with = "planrail_base::ids::none_as_empty")]
    last: Option<String>,
}

/// Every move of a worktree's `HEAD`, the oldest first.
pub struct HeadLog(pub(crate) Vec<ReflogEntry>);

/// Where a run is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Whereabouts {
    /// Empty outside git and on a detached `HEAD`, where the run goes wherever the worktree does.
    pub branches: Vec<String>,
    /// The branches that it has let go of.
    pub left: Vec<String>,
    /// Branches that were there before the run, where a reflog, which counts whole seconds, cannot show that.
    pub older: Vec<String>,
    /// Whether work was committed or stashed on its branch. Until then the work is in the files, and travels with them.
    pub has_stored_work: bool,
}

pub struct Route<'l> {
    pub whereabouts: Whereabouts,
    /// The moves that were made on one of the run's branches.
    pub(crate) own_moves: Vec<&'l ReflogEntry>,
}

impl HeadLog {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { entries: self.0.len(), last: self.0.last().map(digest) }
    }

    /// The entries after the bookmark, or where that is not found, those from `time` on.
    pub(crate) fn since(&self, bookmark: Option<&Bookmark>, time: Moment) -> &[ReflogEntry] {
        let log = self.0.as_slice();
        let marked = bookmark.and_then(|Bookmark { entries, last }| match last {
            None => Some(0),
            Some(last) => Some(log.get(..*entries).unwrap_or(log).iter().rposition(|it| digest(it) == *last)? + 1),
        });
        let by_time = || log.iter().take_while(|entry| entry.time < time.0.div_euclid(1000)).count();
        log.get(marked.unwrap_or_else(by_time)..).unwrap_or_default()
    }
}

fn digest(entry: &ReflogEntry) -> String {
    text::sha256(format!("{} {} {}", entry.commit, entry.time, entry.subject))
}

impl Whereabouts {
    pub fn holds(&self, branch: Option<&str>) -> bool {
        self.branches.is_empty() || self.branches.iter().any(|held| Some(held.as_str()) == branch)
    }

    pub fn has_left(&self, branch: &str) -> bool {
        self.left.iter().any(|left| left == branch)
    }

    pub fn take_up(&mut self, branch: &str) {
        self.left.retain(|left| left != branch);
        self.branches.retain(|held| held != branch);
        self.branches.push(branch.into());
    }

    fn let_go(&mut self, branch: &str) {
        self.branches.retain(|held| held != branch);
        self.left.push(branch.into());
    }

    fn is_merged_by(&self, entry: &ReflogEntry) -> bool {
        let is_named = |held: &String| {
            entry.merged_name() == Some(held)
                || entry.subject.starts_with(&format!("commit (merge): Merge branch '{held}'"))
        };
        self.branches.iter().any(is_named)
    }
}

impl Tree<'_> {
    pub fn head_log(&self) -> Result<HeadLog> {
        self.reflog(None).map(HeadLog)
    }

    /// Enough of the log to follow a run from the bookmark. The whole log of an old checkout is long.
    pub fn head_log_back_to(&self, bookmark: Option<&Bookmark>) -> Result<HeadLog> {
        let (Some(last), Some(file)) = (bookmark.and_then(|it| it.last.as_ref()), self.reflog_file(None)?) else {
            return self.head_log();
        };
        let end = self.end_of_reflog(&file, RECENT_BYTES)?;
        let marked = end.iter().rfind(|entry| digest(entry) == *last);
        // Entries of one second can be alike, and then only their place in the whole log tells which was marked.
        let is_certain = marked.zip(end.first()).is_some_and(|(marked, first)| {
            first.time < marked.time && end.iter().filter(|entry| *entry == marked).count() == 1
        });
        if is_certain { Ok(HeadLog(end)) } else { self.head_log() }
    }

    /// For a run that is on no branch yet.
    pub fn new_whereabouts(&self) -> Result<Whereabouts> {
        let second = self.host.now()?.0.div_euclid(1000);
        let mut older = Vec::new();
        for branch in self.branches()? {
            older.extend(
                self.reflog(Some(&branch))?.first().is_some_and(|first| first.time >= second).then_some(branch),
            );
        }
        Ok(Whereabouts { older, ..Whereabouts::default() })
    }

    /// Follows a run from `start`, where it was at the bookmark. `since` is when it came to this worktree.
    pub fn route<'l>(
        &self,
        log: &'l HeadLog,
        start: &Whereabouts,
        bookmark: Option<&Bookmark>,
        since: Moment,
    ) -> Result<Route<'l>> {
        let moves = log.since(bookmark, since);
        let mut route = Route { whereabouts: start.clone(), own_moves: Vec::new() };
        let first_departure = moves.iter().find_map(|entry| entry.checkout().or_else(|| entry.rename()));
        let mut at = match first_departure {
            Some((from, _)) => Some(from.to_owned()),
            None if moves.is_empty() => return Ok(route),
            None => self.branch()?,
        };
        let mut visited: Vec<&str> = start.older.iter().map(String::as_str).collect();
        for (index, entry) in moves.iter().enumerate() {
            let run = &mut route.whereabouts;
            if let Some((old, new)) = entry.rename() {
                run.branches.iter_mut().chain(&mut run.left).filter(|it| *it == old).for_each(|it| *it = new.into());
                at = Some(new.into());
            } else if let Some((from, to)) = entry.checkout() {
                if run.has_left(to) && !run.has_stored_work {
                    run.take_up(to);
                } else if !run.holds(Some(to)) && !run.has_left(to) && !visited.contains(&to) {
                    // The branch may have been renamed since, and its log with it.
                    let renames = moves.iter().skip(index).filter_map(ReflogEntry::rename);
                    let name_now = renames.fold(to, |name, (old, new)| if name == old { new } else { name });
                    if let Some(source) = self.source_if_made_since(name_now, since)?.filter(|_| !entry.is_detaching())
                    {
                        self.carry(run, from, to, &source)?;
                    }
                }
                visited.extend([from, to]);
                at = Some(to.into());
            } else {
                if entry.starts_rebase() {
                    at = moves.iter().skip(index).find_map(ReflogEntry::rebased_branch).map(String::from).or(at);
                }
                if let Some(branch) = at.as_ref().filter(|_| run.is_merged_by(entry)) {
                    run.take_up(branch);
                }
                if run.holds(at.as_deref()) {
                    run.has_stored_work |= entry.makes_commit()
                        || entry.is_stash()
                        || entry.merged_name().is_some_and(|it| !it.starts_with("origin/"));
                    route.own_moves.push(entry);
                }
            }
        }
        Ok(route)
    }

    /// `HEAD` went from one branch to a new one, which was cut from `source`.
    fn carry(&self, run: &mut Whereabouts, from: &str, to: &str, source: &str) -> Result<()> {
        let parent = if source == "HEAD" { from } else { source };
        if run.holds(Some(parent)) {
            run.take_up(to);
            run.let_go(parent);
        } else if run.holds(Some(from)) && !run.has_stored_work && !run.has_left(parent) {
            run.take_up(to);
            // This may yet prove to be someone's hotfix, so the run keeps a branch of its own.
            if self.is_default_branch(from)? {
                run.let_go(from);
            }
        }
        Ok(())
    }

    /// Whether the run's work has come to the branch that is checked out, though no merge here named it: a pull request
    /// was merged, or the run's branch is no more.
    pub fn has_received(&self, run: &Whereabouts, log: &HeadLog) -> Result<bool> {
        let Some(branch) = self.branch()? else { return Ok(false) };
        let has_never_switched = log.0.iter().all(|entry| entry.checkout().is_none());
        if !has_never_switched && !run.has_left(&branch) && !self.is_default_branch(&branch)? {
            return Ok(false);
        }
        let has_pulled = log.0.iter().rev().take_while(|entry| entry.checkout().is_none()).any(|it| !it.makes_commit());
        let mut are_all_gone = true;
        for held in &run.branches {
            if self.has_branch(held)? {
                are_all_gone = false;
                if has_pulled && run.has_stored_work && self.has_merged(held)? {
                    return Ok(true);
                }
            }
        }
        Ok(are_all_gone)
    }

    fn has_merged(&self, branch: &str) -> Result<bool> {
        let has_commits = self.reflog(Some(branch))?.len() > 1;
        Ok(has_commits && self.ask(&["rev-list", "--count", &format!("HEAD..refs/heads/{branch}")])? == "0")
    }

    /// Whether this worktree was made for a run that is kept in another. `run` is where it is in that one.
    pub fn was_made_for(&self, run: &Whereabouts, since: Moment) -> Result<bool> {
        let branch = self.branch()?;
        if branch.as_ref().is_some_and(|branch| run.branches.contains(branch)) {
            return Ok(true);
        }
        if self.made_at()?.is_none_or(|made| made < since) {
            return Ok(false);
        }
        let Some(branch) = branch else { return Ok(true) };
        let source = self.source_if_made_since(&branch, since)?.filter(|_| !run.older.contains(&branch));
        let Some(source) = source else { return Ok(false) };
        let leaves_work_behind = run.has_stored_work && !run.holds(Some(&source)) && self.is_default_branch(&source)?;
        Ok(!run.has_left(&branch) && !run.has_left(&source) && !leaves_work_behind)
    }
}

#[cfg(test)]
mod tests {
    use planrail_base::host::MemoryHost;
    use planrail_base::paths::HostPath;

    use super::*;

    fn reflog(times: impl Iterator<Item = i64>) -> String {
        let commit = "a".repeat(40);
        times.map(|time| format!("{commit} {commit} A <a@example.com> {time} +0000\treset: moving to HEAD\n")).collect()
    }

    /// How many entries are read, and how many of those come after the bookmark.
    fn read_back(before: &str, after: &str) -> Result<(usize, usize)> {
        let host = MemoryHost::with_files([("/p/.git/HEAD", "ref: refs/heads/main\n"), ("/p/.git/logs/HEAD", before)])?;
        let tree = Tree::new(&host, &HostPath::new("/p"), Vec::new());
        let bookmark = tree.head_log()?.bookmark();
        host.put("/p/.git/logs/HEAD", format!("{before}{after}").as_bytes())?;
        let log = tree.head_log_back_to(Some(&bookmark))?;
        Ok((log.0.len(), log.since(Some(&bookmark), Moment(0)).len()))
    }

    #[test]
    fn a_long_log_is_read_only_as_far_back_as_the_bookmark_needs() -> Result<()> {
        let before = reflog(0..5000);
        let (read, moves) = read_back(&before, &reflog(5000..5003))?;
        assert!(read < 200 && moves == 3, "{read} {moves}");
        assert_eq!(read_back(&before, &reflog(5000..6000))?, (6000, 1000));
        // A later entry that is just like the marked one.
        assert_eq!(read_back(&before, &reflog(4999..5001))?, (5002, 2));
        Ok(())
    }
}
