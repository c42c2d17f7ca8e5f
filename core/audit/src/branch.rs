//! Finding the base, and what the branch changed since it left it.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::ids::{CommitId, Content};
use planrail_base::paths::{HostPath, RepoPath};
use planrail_changes::{Change, Tree};

use crate::error::AuditError;
use crate::report::AuditBase;

/// GitHub and GitLab name a pull request's target in these.
const TARGET_VARIABLES: [&str; 2] = ["GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"];
const USUAL_BASES: [&str; 4] = ["origin/main", "origin/master", "main", "master"];

pub(crate) struct Branch<'h> {
    pub host: &'h dyn Host,
    pub root: HostPath,
    pub tree: Tree<'h>,
    pub base: AuditBase,
    /// Without those in `.planrail/`.
    pub changes: Vec<Change>,
}

impl<'h> Branch<'h> {
    pub fn open(host: &'h dyn Host, root: &HostPath, base: Option<&str>) -> Result<Self> {
        let tree = Tree::new(host, root, Vec::new());
        if !host.exists(&root.child(".git"))? || commit_named(&tree, "HEAD")?.is_none() {
            return Err(AuditError::NoRepository(root.clone()).into());
        }
        let base = find_base(host, &tree, base)?;
        let changes = tree.changes_from(&base.merge_base)?;
        Ok(Self { host, root: root.clone(), tree, base, changes })
    }

    /// What the merge base holds at or below these paths.
    pub fn earlier_files(&self, paths: &[&str]) -> Result<BTreeMap<RepoPath, Content>> {
        self.tree.files_in(&self.base.merge_base, paths)
    }

    /// The unignored files at or below a path. Git is asked only if something is there.
    pub fn files_below(&self, path: &str) -> Result<Vec<RepoPath>> {
        if self.host.exists(&self.root.join(path))? { self.tree.files_below(path) } else { Ok(Vec::new()) }
    }

    /// A file as the merge base has it.
    pub fn read_earlier(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.tree.read_in(&self.base.merge_base, path)
    }

    pub fn has_changed(&self, path: &RepoPath) -> bool {
        self.changes.iter().any(|change| change.path == *path)
    }
}

fn find_base(host: &dyn Host, tree: &Tree, given: Option<&str>) -> Result<AuditBase> {
    let target = TARGET_VARIABLES.iter().find_map(|name| host.env(name).ok()?.filter(|value| !value.is_empty()));
    // A clone in CI has the base only as a remote's branch.
    let candidates = match (given, &target) {
        (Some(name), _) => vec![name.to_owned(), format!("origin/{name}")],
        (None, Some(name)) => vec![format!("origin/{name}"), name.clone()],
        (None, None) => default_branches(tree)?,
    };
    let mut failure = given.map(String::from).or(target).map_or(AuditError::NoBase, AuditError::UnknownBase);
    for name in candidates {
        let Some(commit) = commit_named(tree, &name)? else { continue };
        if let Some(merge_base) = tree.answer_to(&["merge-base", &commit, "HEAD"])? {
            return Ok(AuditBase { name, commit, merge_base: merge_base.into() });
        }
        failure = AuditError::Unrelated(name);
        break;
    }
    let is_shallow = tree.answer_to(&["rev-parse", "--is-shallow-repository"])?.as_deref() == Some("true");
    Err(match failure {
        AuditError::UnknownBase(name) | AuditError::Unrelated(name) if is_shallow => {
            AuditError::Shallow(format!("`{name}`"))
        }
        _ if is_shallow => AuditError::Shallow("its base".into()),
        failure => failure,
    }
    .into())
}

/// A clone of someone's checkout takes their current branch for the default. Comparing that with itself shows nothing.
fn default_branches(tree: &Tree) -> Result<Vec<String>> {
    let target_of = |name| tree.answer_to(&["symbolic-ref", "--quiet", "--short", name]);
    let own = target_of("HEAD")?.map(|branch| format!("origin/{branch}"));
    let of_remote = target_of("refs/remotes/origin/HEAD")?.filter(|name| Some(name) != own.as_ref());
    Ok(of_remote.into_iter().chain(USUAL_BASES.map(String::from)).collect())
}

fn commit_named(tree: &Tree, name: &str) -> Result<Option<CommitId>> {
    if name.starts_with('-') {
        return Ok(None);
    }
    Ok(tree.answer_to(&["rev-parse", "--quiet", "--verify", &format!("{name}^{{commit}}")])?.map(CommitId::from))
}
