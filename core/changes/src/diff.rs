//! The work's changes as a patch, for a reviewer to read.

use std::collections::BTreeMap;
use std::fmt::Write;

use planrail_base::error::Result;
use planrail_base::ids::CommitId;
use planrail_base::paths::RepoPath;
use planrail_base::{paths, redact, text};

use crate::changes::Deviation;
use crate::content::{self, EXECUTABLE, LINK, PLAIN, if_readable};
use crate::{Baseline, ChangeKind, Tree};

const MAX_FILE_BYTES: usize = 48 * 1024;
const MAX_TOTAL_BYTES: usize = 256 * 1024;
const MAX_FILES: usize = 400;
/// Few enough for one command line on any system.
const PATHS_PER_CALL: usize = 64;

impl Tree<'_> {
    /// A unified diff from the baseline, with new files and without secrets. What does not fit is named at the end.
    pub fn diff(&self, baseline: &Baseline) -> Result<String> {
        self.diff_of(baseline, &|_| true)
    }

    /// The same, for some of the files.
    pub fn diff_of(&self, baseline: &Baseline, is_wanted: &dyn Fn(&RepoPath) -> bool) -> Result<String> {
        self.patch(self.deviations(baseline, None)?, baseline.picture.head.as_ref(), is_wanted)
    }

    /// The same, from a commit.
    pub fn diff_from(&self, commit: &CommitId, is_wanted: &dyn Fn(&RepoPath) -> bool) -> Result<String> {
        self.patch(self.deviations_from(commit)?, Some(commit), is_wanted)
    }

    /// `head` is the commit to compare a file with if no commit holds its earlier text.
    fn patch(
        &self,
        mut deviations: Vec<Deviation>,
        head: Option<&CommitId>,
        is_wanted: &dyn Fn(&RepoPath) -> bool,
    ) -> Result<String> {
        deviations.retain(|deviation| is_wanted(&deviation.full_path()));
        let (mut patch, mut shown) = (String::new(), 0);
        for group in deviations.chunks(PATHS_PER_CALL) {
            if patch.len() >= MAX_TOTAL_BYTES || shown >= MAX_FILES {
                break;
            }
            let mut sections = self.sections_from_git(group, head)?;
            for deviation in group {
                if patch.len() < MAX_TOTAL_BYTES {
                    let section = sections.remove(&deviation.full_path());
                    patch += &shorten(section.map_or_else(|| self.whole_file(deviation), Ok)?);
                    shown += 1;
                }
            }
        }
        if let Some(rest) = deviations.get(shown..).filter(|rest| !rest.is_empty()) {
            let names = text::list(rest.iter().map(Deviation::full_path));
            let _ = writeln!(patch, "# Left out for length, to be read in the tree: {names}");
        }
        Ok(redact::secrets_in_diff(&patch))
    }

    /// By full path, for the files that git can compare with a commit.
    fn sections_from_git(
        &self,
        deviations: &[Deviation],
        head: Option<&CommitId>,
    ) -> Result<BTreeMap<RepoPath, String>> {
        let mut groups: BTreeMap<(&str, &str), Vec<&Deviation>> = BTreeMap::new();
        for deviation in deviations.iter().filter(|deviation| deviation.is_tracked && !is_private(deviation)) {
            let fallback = head.filter(|_| deviation.repository.is_empty());
            if let Some(commit) = deviation.source.as_ref().or(fallback).filter(|_| deviation.before.is_present()) {
                groups.entry((&deviation.repository, commit)).or_default().push(deviation);
            }
        }
        let mut sections = BTreeMap::new();
        for ((repository, commit), group) in groups {
            let (old, new) = (format!("--src-prefix=a/{repository}"), format!("--dst-prefix=b/{repository}"));
            let mut arguments =
                vec!["diff-index", "--patch", "--no-renames", "--no-ext-diff", &old, &new, commit, "--"];
            arguments.extend(group.iter().map(|deviation| deviation.path.as_str()));
            let output = Tree::new(self.host, &self.root.join(repository), Vec::new()).git(&arguments, b"")?;
            let output = format!("\n{}", String::from_utf8_lossy(&output));
            for deviation in group {
                let path = deviation.full_path();
                let header = format!("a/{path} b/{path}\n");
                let parts = output.split("\ndiff --git ").filter(|part| part.starts_with(&header));
                let section: String =
                    parts.map(|part| format!("diff --git {}\n", part.trim_end_matches('\n'))).collect();
                let note = "# The next file had uncommitted changes before approval, and they are shown too.\n";
                if !section.is_empty() {
                    sections.insert(path, format!("{}{section}", if deviation.source.is_none() { note } else { "" }));
                }
            }
        }
        Ok(sections)
    }

    /// For a new file, and for one whose earlier text nothing kept.
    fn whole_file(&self, deviation: &Deviation) -> Result<String> {
        let (full_path, kind) = (deviation.full_path(), deviation.kind());
        let (path, mode) = (text::one_line(&full_path), content::mode(&deviation.after).unwrap_or_default());
        let mut section = format!("diff --git a/{path} b/{path}\n");
        let bytes = match (kind, mode) {
            (ChangeKind::Deleted, _) => return Ok(section + "deleted file\n"),
            (ChangeKind::ModeChanged, _) => return Ok(section + &format!("new mode {mode}\n")),
            _ if is_private(deviation) => return Ok(section + "# It may hold secrets, so it is not shown.\n"),
            (_, LINK) => Some(self.host.read_link(&self.path(&full_path))?.into_bytes()),
            (_, PLAIN | EXECUTABLE) => if_readable(self.host.read(&self.path(&full_path), 0, MAX_FILE_BYTES + 1))?,
            _ => return Ok(section + "# It is a repository of its own.\n"),
        };
        let Some(bytes) = bytes.filter(|bytes| !bytes.contains(&0)) else {
            return Ok(section + "# It is binary, or cannot be read.\n");
        };
        let _ = match kind {
            ChangeKind::Created => writeln!(section, "new file mode {mode}"),
            _ => writeln!(section, "# No commit holds its earlier text, so all of it is shown."),
        };
        let content = String::from_utf8_lossy(&bytes);
        if !content.is_empty() {
            let _ = writeln!(section, "--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{} @@", content.lines().count());
            section.extend(content.lines().flat_map(|line| ["+", line, "\n"]));
        }
        Ok(section)
    }
}

fn is_private(deviation: &Deviation) -> bool {
    paths::is_secret_file(&deviation.path)
}

fn shorten(section: String) -> String {
    if section.len() <= MAX_FILE_BYTES {
        return section;
    }
    let end = section.bytes().take(MAX_FILE_BYTES).rposition(|byte| byte == b'\n').map_or(0, |end| end + 1);
    format!("{}# The rest of this file is left out for length.\n", section.get(..end).unwrap_or_default())
}
