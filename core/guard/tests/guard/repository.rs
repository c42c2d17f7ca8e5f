//! The repository that `fixture.sh` builds, held in memory without its history.

use std::cell::Cell;
use std::collections::BTreeMap;

use planrail_base::host::{Host, MemoryHost};
use planrail_base::paths::HostPath;
use planrail_guard::{Entry, EntryKind, HostView, View};
use serde::Deserialize;

/// It lies in the home folder, so that the folder above it does not count as temporary.
pub const ROOT: &str = "/home/dev/code/demo";

/// An end-to-end test holds `repository.json` to what `fixture.sh` builds.
#[derive(Deserialize)]
struct Listing {
    files: BTreeMap<String, String>,
    links: BTreeMap<String, String>,
    executable: Vec<String>,
    untracked: Vec<String>,
}

pub struct Repository {
    pub host: MemoryHost,
    /// What `git ls-files -z` prints.
    tracked: String,
}

impl Repository {
    pub fn new() -> Self {
        let listing: Listing = serde_json::from_str(include_str!("../fixtures/repository.json")).unwrap();
        let place = |path: &str| format!("{ROOT}/{path}");
        let host = MemoryHost::with_files(listing.files.iter().map(|(path, text)| (place(path), text))).unwrap();
        for (path, target) in &listing.links {
            host.link(&place(path), target).unwrap();
        }
        for path in &listing.executable {
            host.set_mode(&HostPath::new(place(path)), 0o755).unwrap();
        }
        for folder in [&place(".git/hooks"), &place(".git/info"), "/tmp", "/etc"] {
            host.make_folder(&HostPath::new(folder)).unwrap();
        }
        host.put(&place(".git/HEAD"), b"ref: refs/heads/main\n").unwrap();
        host.put(&place(".git/config"), b"[core]\n").unwrap();
        // The guard cannot read this index, so it asks git for the tracked files.
        host.put(&place(".git/index"), b"").unwrap();
        host.set_env("HOME", "/home/dev");
        host.set_env("TMPDIR", "/tmp");
        host.sleep(1000).unwrap();

        let paths = listing.files.keys().chain(listing.links.keys());
        let tracked = paths.filter(|path| !listing.untracked.contains(path)).map(|path| format!("{path}\0")).collect();
        Self { host, tracked }
    }

    pub fn view(&self) -> RepositoryView<'_> {
        RepositoryView { files: HostView::new(&self.host), tracked: &self.tracked, needs_real_one: Cell::new(false) }
    }
}

pub struct RepositoryView<'r> {
    files: HostView<'r>,
    tracked: &'r str,
    /// Set once the guard has asked for what only the real repository has: its history, or an archive's bytes.
    pub needs_real_one: Cell<bool>,
}

impl View for RepositoryView<'_> {
    fn entry(&self, path: &str) -> Option<Entry> {
        self.files.entry(path)
    }

    fn list(&self, folder: &str) -> Option<Vec<(String, EntryKind)>> {
        self.files.list(folder)
    }

    fn read_link(&self, path: &str) -> Option<String> {
        self.files.read_link(path)
    }

    fn read(&self, path: &str, offset: u64, length: usize) -> Option<Vec<u8>> {
        if path.ends_with("/sample.tar") {
            self.needs_real_one.set(true);
        }
        self.files.read(path, offset, length)
    }

    fn git(&self, _folder: &str, arguments: &[&str]) -> Option<String> {
        if arguments == ["ls-files", "-z"] {
            return Some(self.tracked.into());
        }
        self.needs_real_one.set(true);
        None
    }

    fn env(&self, name: &str) -> Option<String> {
        self.files.env(name)
    }

    fn now(&self) -> Option<i64> {
        self.files.now()
    }
}
