//! Before a call replaces or removes files: copy those that git does not hold, or have the person asked.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use planrail_base::error::Result;
use planrail_base::host::FileKind;
use planrail_base::paths::{self, HostPath, RepoPath, STATE_FOLDER};
use planrail_base::text::{self, one_line};
use planrail_changes::Tree;
use planrail_guard::{Ask, Judgement, Loss, Ruling};

use super::authors::{self, Author};
use super::store::{self, Allowance, KeptCopy};
use crate::document::Document;
use crate::run::PolicyView;
use crate::workspace::Workspace;

/// More copies than this are not named one by one.
const NAMED_COPIES: usize = 3;

/// A file that a call would take something from.
struct AtRisk {
    loss: Loss,
    author: Option<Author>,
}

/// `checkout` is the root that the call's paths start from.
pub(crate) fn keep_what_a_call_would_lose(
    workspace: &Workspace,
    run: &PolicyView,
    checkout: &HostPath,
    judgement: &mut Judgement,
) {
    let earlier_work = LazyCell::new(|| unplanned_earlier_work(workspace));
    let (mut copies, mut unkept, mut discarded) = (Vec::new(), Vec::new(), Vec::new());
    let mut allowance = Allowance::default();
    for (path, AtRisk { loss, author }) in files_at_risk(workspace, checkout, judgement) {
        let is_agents =
            author == Some(Author::Agent) || author == Some(Author::Script) && run.agents_drift.contains_key(&path);
        match store::keep(workspace, &checkout.join(&path), None, &mut allowance) {
            Err(cause) if loss != Loss::Moved && author != Some(Author::Agent) => unkept.push((path, cause)),
            _ if loss == Loss::Moved || is_agents => {}
            _ if loss == Loss::Overwritten && author == Some(Author::Script) => {}
            kept => {
                copies.extend(kept.ok().flatten());
                if loss == Loss::Discarded && author.is_none() && earlier_work.contains(&path) {
                    discarded.push(path);
                }
            }
        }
    }
    judgement.verdict.repair.extend(notice(&copies));
    if let Some((_, cause)) = unkept.first() {
        let files = listed(unkept.iter().map(|(path, _)| path));
        ask(format!("this loses the only copy of {files}, and planrail keeps none because {cause}"), judgement);
    } else if !discarded.is_empty() {
        ask(format!("this discards uncommitted work from before the run: {}", listed(&discarded)), judgement);
    }
}

/// The files that were uncommitted at approval, bar those that the plan names one by one.
fn unplanned_earlier_work(workspace: &Workspace) -> BTreeSet<RepoPath> {
    let Ok(Some(run)) = &workspace.current_recorded_run() else { return BTreeSet::new() };
    let (Some(contract), Ok(Some(baseline))) = (&run.approved, workspace.baseline(run)) else { return BTreeSet::new() };
    let uncommitted = baseline.uncommitted().map(|(path, _)| path.clone());
    uncommitted
        .filter(|path| !contract.guardrails.allowed_paths.iter().any(|allowed| allowed == path.as_str()))
        .collect()
}

/// For a file that planrail writes whole. A person may have typed into it since, so that version is kept.
pub(crate) fn regenerate(workspace: &Workspace, document: &Document) -> Result<()> {
    let file = workspace.locate(&document.name);
    if authors::author_of(workspace, &file).is_none()
        && Tree::new(workspace.host, &workspace.root, Vec::new()).committed(document.name.inside()).is_empty()
    {
        let _ = store::keep(workspace, &file, None, &mut Allowance::default());
    }
    workspace.save(document)?;
    authors::note_author(workspace, &file, Author::Script);
    Ok(())
}

/// Git is asked only about versions that were not seen before, so editing a file again starts no process.
fn files_at_risk(workspace: &Workspace, checkout: &HostPath, judgement: &Judgement) -> BTreeMap<RepoPath, AtRisk> {
    let mut at_risk: BTreeMap<RepoPath, AtRisk> = BTreeMap::new();
    for (path, loss) in judgement.effects.iter().flat_map(|effect| effect.losses()) {
        let is_ours =
            !paths::is_absolute(path) && [STATE_FOLDER, ".git"].iter().all(|it| paths::below(it, path).is_none());
        let file = checkout.join(path);
        if !is_ours || !workspace.host.stat(&file).is_ok_and(|stat| stat.is_some_and(|it| it.kind == FileKind::File)) {
            continue;
        }
        match authors::author_of(workspace, &file) {
            Some(Author::Commit) => {}
            Some(Author::Agent) if loss != Loss::Discarded => {}
            author => {
                let known = at_risk.entry(path.into()).or_insert(AtRisk { loss, author });
                known.loss = known.loss.max(loss);
            }
        }
    }
    let tree = Tree::new(workspace.host, checkout, Vec::new());
    for path in tree.rebuildable(at_risk.keys()) {
        at_risk.remove(&path);
    }
    for path in tree.committed(at_risk.keys()) {
        if at_risk.remove(&path).is_some_and(|risk| risk.loss == Loss::Overwritten) {
            authors::note_author(workspace, &checkout.join(&path), Author::Commit);
        }
    }
    at_risk
}

pub(super) fn notice(copies: &[KeptCopy]) -> Vec<String> {
    if copies.len() > NAMED_COPIES {
        let count = copies.len();
        return vec![format!(
            "git does not hold {count} of these files, so planrail kept copies: `planrail show kept`"
        )];
    }
    let line = |kept: &KeptCopy| {
        let (path, command) = (one_line(&kept.path), kept.restore_command());
        format!("git does not hold that version of `{path}`, so planrail kept a copy. To get it back: {command}")
    };
    copies.iter().map(line).collect()
}

pub(super) fn listed<'a>(files: impl IntoIterator<Item = &'a RepoPath>) -> String {
    text::list(files.into_iter().map(|path| format!("`{}`", one_line(path))))
}

fn ask(loss: String, judgement: &mut Judgement) {
    let verdict = &mut judgement.verdict;
    verdict.reason =
        if verdict.verdict == Ruling::Block { format!("{}; {loss}", verdict.reason) } else { loss.clone() };
    verdict.repair.push("leave it, or ask the person to run or allow this".into());
    verdict.evidence.push(loss.clone());
    (verdict.verdict, verdict.approvable) = (Ruling::Block, true);
    judgement.asks.push(Ask::Action(loss));
}
