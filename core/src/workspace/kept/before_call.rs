//! Before a call replaces or removes files: copy those that git does not hold, or have the person asked.

use std::collections::BTreeMap;

use super::Author;
use super::store::{Allowance, KeptCopy, NotKept};
use crate::guard::{Ask, Judgement, Loss, Ruling};
use crate::host::FileKind;
use crate::paths::{self, STATE_FOLDER};
use crate::text::{self, one_line};
use crate::workspace::Workspace;
use crate::workspace::tree::Tree;

/// More copies than this are not named one by one.
const NAMED_COPIES: usize = 3;

/// A file that a call would take something from.
struct AtRisk {
    loss: Loss,
    author: Option<Author>,
}

impl Workspace<'_> {
    /// `checkout` is the root that the call's paths start from.
    pub(in crate::workspace) fn keep_what_a_call_would_lose(&self, checkout: &str, judgement: &mut Judgement) {
        let at_risk = self.files_at_risk(checkout, judgement);
        let (mut copies, mut unkept, mut allowance) = (Vec::new(), Vec::new(), Allowance::default());
        for (path, AtRisk { loss, author }) in at_risk {
            let is_agents = author == Some(Author::Agent);
            match self.keep(&paths::join(checkout, &path), None, &mut allowance) {
                _ if loss == Loss::Moved || is_agents => {}
                Ok(_) if loss == Loss::Overwritten && author == Some(Author::Script) => {}
                Ok(copy) => copies.extend(copy),
                Err(cause) => unkept.push((path, cause)),
            }
        }
        judgement.verdict.repair.extend(notice(&copies));
        ask_about(&unkept, judgement);
    }

    /// Git is asked only about versions that were not seen before, so editing a file again starts no process.
    fn files_at_risk(&self, checkout: &str, judgement: &Judgement) -> BTreeMap<String, AtRisk> {
        let mut at_risk: BTreeMap<String, AtRisk> = BTreeMap::new();
        for (path, loss) in judgement.effects.iter().flat_map(|effect| effect.losses()) {
            let is_ours =
                !paths::is_absolute(path) && [STATE_FOLDER, ".git"].iter().all(|it| paths::below(it, path).is_none());
            let file = paths::join(checkout, path);
            if !is_ours || !self.host.stat(&file).is_ok_and(|stat| stat.is_some_and(|it| it.kind == FileKind::File)) {
                continue;
            }
            match self.author_of(&file) {
                Some(Author::Commit) => {}
                Some(Author::Agent) if loss != Loss::Discarded => {}
                author => {
                    let known = at_risk.entry(path.into()).or_insert(AtRisk { loss, author });
                    known.loss = known.loss.max(loss);
                }
            }
        }
        let tree = Tree::new(self.host, checkout, Vec::new());
        for path in tree.rebuildable(at_risk.keys()) {
            at_risk.remove(&path);
        }
        for path in tree.committed(at_risk.keys()) {
            if at_risk.remove(&path).is_some_and(|risk| risk.loss == Loss::Overwritten) {
                self.note_author(&paths::join(checkout, &path), Author::Commit);
            }
        }
        at_risk
    }
}

fn notice(copies: &[KeptCopy]) -> Vec<String> {
    if copies.len() > NAMED_COPIES {
        let count = copies.len();
        return vec![format!(
            "git does not hold {count} of these files, so planrail kept copies: `planrail show kept`"
        )];
    }
    let line = |kept: &KeptCopy| {
        let (path, command) = (one_line(&kept.path), kept.restore_command());
        format!("git does not hold `{path}` as it is now, so planrail kept a copy. To get it back: {command}")
    };
    copies.iter().map(line).collect()
}

fn ask_about(unkept: &[(String, NotKept)], judgement: &mut Judgement) {
    let Some((_, cause)) = unkept.first() else { return };
    let files = text::list(unkept.iter().map(|(path, _)| format!("`{}`", one_line(path))));
    let loss = format!("this loses the only copy of {files}, and planrail keeps none because {cause}");
    let verdict = &mut judgement.verdict;
    verdict.reason =
        if verdict.verdict == Ruling::Block { format!("{}; {loss}", verdict.reason) } else { loss.clone() };
    verdict.repair.push("leave it, or ask the person to run or allow this".into());
    verdict.evidence.push(loss.clone());
    (verdict.verdict, verdict.approvable) = (Ruling::Block, true);
    judgement.asks.push(Ask::Action(loss));
}
