//! Hashes kept between calls, so that a large file that has not changed is read once.
//!
//! A stale hash would let old proof pass for new. So an entry counts only while the file's size, times and inode are
//! the same, and git would convert its bytes in the same way. Whatever goes wrong with the cache only costs time.

use std::collections::BTreeMap;

use planrail_base::error::Result;
use planrail_base::host::{FileStat, WriteMode};
use planrail_base::paths::{self, HostPath};
use planrail_base::text;

use crate::Tree;
use crate::content::{self, Unhashed};
use crate::conversions::Conversions;

/// Reading less than this is about as quick as keeping the cache.
const WORTHWHILE_BYTES: u64 = 1024 * 1024;
/// Opening a file takes about as long as hashing this much.
const BYTES_PER_FILE: u64 = 8 * 1024;
/// A disk whose times are multiples of this, such as a FAT one, may not know when a file really changed.
const COARSE_TICK_MICROSECONDS: i64 = 10_000;

/// Where hashes are kept, and which.
#[derive(Clone)]
pub struct CacheSettings {
    pub folder: HostPath,
    pub keeps_small_files: bool,
}

struct Entry {
    stamp: String,
    conversion: String,
    hash: String,
}

struct HashCache<'t> {
    tree: &'t Tree<'t>,
    settings: &'t CacheSettings,
    conversions: Conversions<'t>,
    /// By path.
    entries: BTreeMap<String, Entry>,
}

impl Tree<'_> {
    /// [`Self::read_hashes`], through the cache if there is one.
    pub(super) fn hashes(&self, files: &[&Unhashed], in_git: bool) -> Result<Vec<Option<String>>> {
        let Some(settings) = self.cache.as_ref().filter(|_| files.iter().any(|file| cacheable(file).is_some())) else {
            return self.read_hashes(files, in_git);
        };
        let mut cache = HashCache::open(self, settings, in_git);
        let known: Vec<Option<String>> = files.iter().map(|file| cache.find(file)).collect();
        let unknown = files.iter().zip(&known).filter(|(_, hash)| hash.is_none());
        let unknown: Vec<&Unhashed> = unknown.map(|(file, _)| *file).collect();
        let mut fresh = cache.read_and_keep(&unknown, in_git)?.into_iter();
        Ok(known.into_iter().map(|hash| hash.or_else(|| fresh.next().flatten())).collect())
    }
}

/// The file's stat, if it may have an entry. The hash of a short secret would give it away.
fn cacheable(file: &Unhashed) -> Option<&FileStat> {
    let may_be_named = || !file.path.contains(['\n', '\r']) && !paths::is_secret_file(&file.path);
    file.stat.as_ref().filter(|stat| stat.inode.is_some() && may_be_named())
}

impl<'t> HashCache<'t> {
    fn open(tree: &'t Tree<'t>, settings: &'t CacheSettings, in_git: bool) -> Self {
        let mut cache = Self { tree, settings, conversions: Conversions::new(tree, in_git), entries: BTreeMap::new() };
        let stored = tree.host.read(&cache.file(), 0, u32::MAX as usize).unwrap_or_default();
        cache.entries = parse(&String::from_utf8_lossy(&stored)).unwrap_or_default();
        cache
    }

    /// Worktrees and submodules share the folder.
    fn file(&self) -> HostPath {
        self.settings.folder.child(&text::sha256(self.tree.root.as_str()))
    }

    fn find(&mut self, file: &Unhashed) -> Option<String> {
        let stamp = content::stamp(cacheable(file)?);
        let entry = self.entries.get(file.path.as_str()).filter(|entry| entry.stamp == stamp)?;
        (self.conversions.of(&file.path)? == entry.conversion).then(|| entry.hash.clone())
    }

    /// A file may be written again within one tick of the disk's clock, and keep its times. So the clock is read
    /// before the files are, and only those that last changed well before then are kept.
    fn read_and_keep(mut self, files: &[&Unhashed], in_git: bool) -> Result<Vec<Option<String>>> {
        let now = self.tree.host.now()?.0.saturating_mul(1000);
        let Some(disk_time) = self.is_worth_keeping(files, now).then(|| self.disk_time()).flatten() else {
            return self.tree.read_hashes(files, in_git);
        };
        let mut label = |file: &&Unhashed| {
            Some((content::settled(cacheable(file)?, now.min(disk_time))?, self.conversions.of(&file.path)?))
        };
        let labels: Vec<Option<(String, String)>> = files.iter().map(&mut label).collect();
        let hashes = self.tree.read_hashes(files, in_git)?;
        self.drop_outdated();
        for ((file, label), hash) in files.iter().zip(labels).zip(&hashes) {
            if let Some(((stamp, conversion), hash)) = label.zip(hash.clone()) {
                self.entries.insert(file.path.to_string(), Entry { stamp, conversion, hash });
            }
        }
        // A reader that finds it half written sees that from its first line.
        let _ = self.tree.host.write(&self.file(), print(&self.entries).as_bytes(), WriteMode::Replace);
        Ok(hashes)
    }

    fn is_worth_keeping(&self, files: &[&Unhashed], now: i64) -> bool {
        let settled = files.iter().filter_map(|file| cacheable(file)).filter(|it| content::settled(it, now).is_some());
        let cost = settled.fold(0, |cost: u64, stat| cost.saturating_add(stat.size).saturating_add(BYTES_PER_FILE));
        cost >= WORTHWHILE_BYTES || (cost > 0 && self.settings.keeps_small_files)
    }

    /// The time that the disk gives a file that is written now. A file server's clock need not agree with the host's.
    fn disk_time(&self) -> Option<i64> {
        let (host, folder) = (self.tree.host, &self.settings.folder);
        host.stat(&folder.folder()).ok()??;
        host.make_folder(folder).ok()?;
        let clock = folder.child("clock");
        host.write(&clock, b"\n", WriteMode::Replace).ok()?;
        Some(host.stat(&clock).ok()??.changed).filter(|time| time % COARSE_TICK_MICROSECONDS != 0)
    }

    fn drop_outdated(&mut self) {
        let stamp_now = |path: &str| Some(content::stamp(&self.tree.host.stat(&self.tree.path(path)).ok()??));
        self.entries.retain(|path, entry| stamp_now(path).as_ref() == Some(&entry.stamp));
    }
}

/// A line for each entry, below one with the hash of them all.
fn print(entries: &BTreeMap<String, Entry>) -> String {
    let line =
        |(path, entry): (&String, &Entry)| format!("{}\t{}\t{}\t{path}\n", entry.stamp, entry.conversion, entry.hash);
    let lines: String = entries.iter().map(line).collect();
    format!("{}\n{lines}", text::sha256(&lines))
}

/// None if the text is damaged.
fn parse(stored: &str) -> Option<BTreeMap<String, Entry>> {
    let (_, lines) = stored.split_once('\n').filter(|(seal, lines)| *seal == text::sha256(lines))?;
    let entry = |line: &str| {
        let mut fields = line.splitn(4, '\t').map(String::from);
        let entry = Entry { stamp: fields.next()?, conversion: fields.next()?, hash: fields.next()? };
        Some((fields.next()?, entry))
    };
    lines.lines().map(entry).collect()
}
