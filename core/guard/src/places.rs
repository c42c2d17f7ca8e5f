//! The places that have rules of their own, whatever the guardrails say.

use planrail_agents::Agent;
use planrail_base::paths::{self, Glob, STATE_FOLDER};

use crate::files::{Files, Last, home_folder};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// Drafts, an agent's plans and notes, tools' caches, and temporary files.
    Scratch,
    State,
    HookSettings,
}

const DRAFTS_FOLDER: &str = ".planrail/drafts";

const TEMP_FOLDERS: [&str; 4] = ["/tmp", "/var/tmp", "/var/folders", "/dev/shm"];

/// Below the home folder. A tool fetches or builds these again.
const CACHES: &str = ".cache/*/** Library/Caches/*/** .npm .pnpm-store .local/share/pnpm/store Library/pnpm/store \
    .yarn/berry/cache .bun/install/cache .node-gyp .cargo/{registry,git,.package-cache} go/pkg/mod go/pkg/sumdb .m2/repository \
    .m2/wrapper .gradle/caches .gradle/daemon .gradle/wrapper .ivy2/cache .nuget/packages .composer/cache \
    AppData/Local/{npm-cache,go-build,pip/cache,uv/cache,Yarn/Cache}";
const MOVED_CACHES: (&str, &str) = ("XDG_CACHE_HOME", ".cache");

/// What tools leave behind as they run. Only a pattern that names one of these blocks it.
#[rustfmt::skip]
const BY_PRODUCTS: &[&str] = &[
    "node_modules", "__pycache__", ".venv", ".tox", ".nox", ".pytest_cache", ".mypy_cache", ".ruff_cache",
    ".hypothesis", ".gradle", ".DS_Store", "Thumbs.db",
];

pub fn is_by_product(name: &str) -> bool {
    BY_PRODUCTS.contains(&name)
}

/// The place of a repository path.
pub(super) fn place_inside(path: &str) -> Option<Place> {
    let is_in_any = |places: &[&str]| places.iter().any(|place| paths::below(place, path).is_some());
    if is_in_any(&[DRAFTS_FOLDER]) || Agent::profiles().any(|agent| is_in_any(agent.plan_folders)) {
        Some(Place::Scratch)
    } else if Agent::profiles().any(|agent| is_in_any(agent.hook_settings)) {
        Some(Place::HookSettings)
    } else {
        is_in_any(&[STATE_FOLDER]).then_some(Place::State)
    }
}

fn place_in_home(path: &str) -> Option<Place> {
    let notes = Agent::profiles().flat_map(|agent| agent.home_notes.iter().copied());
    let mut scratch = notes.chain(CACHES.split_ascii_whitespace());
    place_inside(path).or_else(|| scratch.any(|pattern| Glob::new(pattern).matches(path)).then_some(Place::Scratch))
}

/// The place of a host path outside the root.
pub(super) fn place_outside(files: &Files, path: &str) -> Option<Place> {
    if paths::below(path, files.root).is_some() {
        return None;
    }
    let below = |folder: &str| {
        let real = || paths::below(&files.locate(files.root, folder, Last::Follow)?, path);
        paths::is_absolute(folder).then(|| paths::below(folder, path).or_else(real)).flatten()
    };
    let from_env = |name: &str| below(&paths::normalise(&files.view.env(name)?));
    let in_home = home_folder(files.view).and_then(|home| below(&home));
    // One variable's folder may hold another's, so each is tried.
    let moved_folders = Agent::profiles().flat_map(|agent| agent.moved_folders).chain([&MOVED_CACHES]);
    let moved = moved_folders.filter_map(|(name, usual)| Some(paths::join(usual, from_env(name)?)));
    if let Some(place) = moved.chain(in_home.map(String::from)).find_map(|usual| place_in_home(&usual)) {
        return Some(place);
    }
    // A home folder that lies in a temp folder is still a home.
    let is_temp = |rest: &str| in_home.is_none_or(|in_home| rest.len() <= in_home.len());
    let is_in_temp = TEMP_FOLDERS.iter().filter_map(|folder| below(folder)).any(is_temp)
        || ["TMPDIR", "TEMP", "TMP"].iter().filter_map(|name| from_env(name)).any(is_temp);
    is_in_temp.then_some(Place::Scratch)
}

/// Whether a located path lies outside the project, where nothing is meant to last.
pub(super) fn is_scratch(files: &Files, path: &str) -> bool {
    files.in_root(path).is_none() && place_outside(files, path) == Some(Place::Scratch)
}
