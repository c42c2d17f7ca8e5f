//! Asking git, and reading its answers.

use std::collections::BTreeMap;
use std::fmt::Write;

use planrail_base::error::Result;
use planrail_base::git::GitFolder;
use planrail_base::host::{GitOutput, HostResult};
use planrail_base::ids::{CommitId, Content};
use planrail_base::paths::RepoPath;
use planrail_base::text;

use crate::{GitFailed, Tree, content};

/// By path, the content before and after.
pub type Differences = BTreeMap<RepoPath, (Content, Content)>;

/// Two commits to compare. None is the state before the first commit.
pub type Span<'a> = (Option<&'a CommitId>, Option<&'a CommitId>);

const RAW_DIFF: [&str; 6] = ["-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none"];

impl Tree<'_> {
    /// Where this worktree's `HEAD` is kept; none outside git.
    pub(super) fn git_folder(&self) -> Result<Option<GitFolder>> {
        let Some(folder) = GitFolder::find(self.host, &self.root)? else { return Ok(None) };
        Ok(self.host.exists(&folder.file("HEAD"))?.then_some(folder))
    }

    pub(super) fn try_git(&self, arguments: &[&str], input: &[u8]) -> HostResult<GitOutput> {
        const ALWAYS: [&str; 4] = ["--no-optional-locks", "--literal-pathspecs", "-c", "core.quotePath=false"];
        self.host.git(&self.root, &[&ALWAYS, arguments].concat(), input)
    }

    pub(super) fn git(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        let output = self.try_git(arguments, input)?;
        if output.exit_code == 0 {
            return Ok(output.stdout);
        }
        let verb = arguments.first().copied().unwrap_or_default().into();
        Err(GitFailed { verb, folder: self.root.clone(), cause: text::clip(&output.stderr, 300) }.into())
    }

    /// What differs across each span, mostly with one call to git.
    pub(super) fn differences(&self, spans: &[Span]) -> Result<Vec<Differences>> {
        let mut input = String::new();
        for span in spans {
            if let (Some(from), Some(to)) = span {
                // Git reads this as a commit and its parent.
                let _ = writeln!(input, "{to} {from}");
            }
        }
        let batch = [&["diff-tree", "--stdin", "--always"], RAW_DIFF.as_slice()].concat();
        let output = if input.is_empty() { Vec::new() } else { self.git(&batch, input.as_bytes())? };
        let mut batched = read_differences(&output).into_iter().skip(1);
        let lost =
            || GitFailed { verb: "diff-tree".into(), folder: self.root.clone(), cause: "a commit is gone".into() };
        let one = |span: &Span| match *span {
            (Some(_), Some(_)) => batched.next().ok_or_else(|| lost().into()),
            (None, Some(to)) => self.difference("diff-tree", &[empty_tree(to), to]),
            (Some(from), None) => self.difference("diff-tree", &[from, empty_tree(from)]),
            (None, None) => Ok(Differences::new()),
        };
        spans.iter().map(one).collect()
    }

    pub(super) fn difference(&self, verb: &str, revisions: &[&str]) -> Result<Differences> {
        let output = self.git(&[&[verb], RAW_DIFF.as_slice(), revisions, &["--"]].concat(), b"")?;
        Ok(read_differences(&output).into_iter().flatten().collect())
    }
}

/// Each commit id in the output begins a new group.
fn read_differences(output: &[u8]) -> Vec<Differences> {
    let (mut groups, mut group) = (Vec::new(), Differences::new());
    let mut fields = records(output);
    while let Some(field) = fields.next() {
        let Some(entry) = field.strip_prefix(b":") else {
            groups.push(std::mem::take(&mut group));
            continue;
        };
        let entry = String::from_utf8_lossy(entry);
        if let ([old_mode, new_mode, old, new, ..], Some(path)) =
            (&*entry.split(' ').collect::<Vec<_>>(), fields.next())
        {
            group.insert(path_of(path).into(), (content::new(old_mode, old), content::new(new_mode, new)));
        }
    }
    groups.push(group);
    groups
}

pub fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|record| !record.is_empty())
}

/// Every repository knows the empty tree, in the kind of hash that `commit` is.
fn empty_tree(commit: &CommitId) -> &'static str {
    match commit.len() {
        40 => "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
        _ => "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
    }
}

/// A byte that is not UTF-8 becomes U+FFFD and three octal digits, so that two such names stay apart.
pub fn path_of(bytes: &[u8]) -> String {
    let mut path = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        path.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(path, "\u{fffd}{byte:03o}");
        }
    }
    path
}

/// A path as git reads it from a line of input, with the bytes that [`path_of`] spelled out put back.
pub fn quoted(path: &str) -> String {
    let escaped = path.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r");
    format!("\"{}\"\n", escaped.replace("\u{fffd}2", "\\2").replace("\u{fffd}3", "\\3"))
}
