//! The files in git's index. A large repository has very many, so they are read in place.

use planrail_base::error::Result;

use crate::Tree;
use crate::git::path_of;

pub struct Index(String);

/// One file in the index.
pub struct Indexed<'i> {
    pub path: &'i str,
    pub mode: &'i str,
    pub hash: &'i str,
}

impl Index {
    /// The files whose `git ls-files -v` tag is wanted, in the order of their paths.
    pub fn files(&self, is_wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = Indexed<'_>> {
        self.0.split('\0').filter(move |record| record.bytes().next().is_some_and(&is_wanted)).filter_map(Indexed::read)
    }
}

impl<'i> Indexed<'i> {
    /// From `TAG MODE HASH STAGE`, a tab and the path.
    fn read(record: &'i str) -> Option<Self> {
        let (facts, path) = record.split_once('\t')?;
        Some(Self { path, mode: facts.get(2..8)?, hash: facts.get(9..facts.len().checked_sub(2)?)? })
    }
}

impl Tree<'_> {
    pub(super) fn index(&self) -> Result<Index> {
        let listing = self.git(&["ls-files", "-z", "-v", "--stage"], b"")?;
        Ok(Index(String::from_utf8(listing).unwrap_or_else(|error| path_of(error.as_bytes()))))
    }
}
