//! Recognising an edit after a rebase or a merge has put other changes into the same file.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::paths::RepoPath;
use planrail_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Change, ChangeKind, Tree};

const MAX_FILES: usize = 200;
const MAX_BYTES: usize = 1024 * 1024;

/// The hashes of the lines that an edit adds, less those of the lines that it removes, in hexadecimal.
/// It does not depend on the rest of the file, and the sums of successive edits add up.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct EditSum(String);

impl EditSum {
    fn of(number: u64) -> Self {
        Self(text::hex(&number.to_be_bytes()))
    }

    /// None if one of them is not a sum.
    pub fn total<'a>(sums: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let add = |total: u64, sum: &Self| Some(total.wrapping_add(u64::from_str_radix(&sum.0, 16).ok()?));
        sums.into_iter().try_fold(0, add).map(Self::of)
    }
}

/// Line ends are left out, since a checkout may convert them.
fn sum_of_lines(text: &[u8]) -> u64 {
    let hash = |line: &[u8]| {
        let digest = Sha256::digest(line.strip_suffix(b"\r").unwrap_or(line));
        digest.first_chunk().copied().map_or(0, u64::from_be_bytes)
    };
    text.split(|&byte| byte == b'\n').map(hash).fold(0, u64::wrapping_add)
}

impl Tree<'_> {
    /// For the modified files whose earlier text a commit holds. Large ones are left out.
    pub fn edit_sums<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Result<BTreeMap<RepoPath, EditSum>> {
        let (mut files, mut afters) = (Vec::new(), Vec::new());
        let modified = changes.into_iter().filter(|change| change.kind == ChangeKind::Modified).take(MAX_FILES);
        for change in modified.filter(|change| !change.path.contains(['\n', '\r'])) {
            let after = self.host.read(&self.path(&change.path), 0, MAX_BYTES + 1).ok();
            if let Some((commit, after)) = change.earlier_commit.as_ref().zip(after.filter(|it| it.len() <= MAX_BYTES))
            {
                files.push((commit, &change.path));
                afters.push(sum_of_lines(&after));
            }
        }
        let versions = files.iter().zip(self.read_each(&files)?).zip(afters);
        let sums = versions.filter_map(|((&(_, path), before), after)| {
            Some((path.clone(), EditSum::of(after.wrapping_sub(sum_of_lines(&before?)))))
        });
        Ok(sums.collect())
    }
}
