//! Where in the repository a path is, however the plan shortened it.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::paths::{self, Glob};

use crate::repository::Repository;

/// A name that fits more files than this, equally well, names none of them.
const MAX_MATCHES: usize = 3;
/// Of the files that share one name, this many are looked at.
const MAX_NAMESAKES: usize = 1000;
const MAX_PATH_BYTES: usize = 1024;

pub(super) struct Places<'a> {
    repository: &'a Repository,
    root: &'a str,
    /// The paths that the plan gives from the root, by their last name.
    whole_paths: BTreeMap<&'a str, Vec<&'a str>>,
    /// Every folder above one of those. They settle which of several namesakes is meant.
    busy_folders: BTreeSet<&'a str>,
    /// What the plan calls the root itself, as the top of a tree does.
    root_names: BTreeSet<&'a str>,
}

impl<'a> Places<'a> {
    pub fn new(repository: &'a Repository, root: &'a str, worded: &[&'a str]) -> Self {
        let mut places = Self {
            repository,
            root,
            whole_paths: BTreeMap::new(),
            busy_folders: BTreeSet::new(),
            root_names: BTreeSet::from([paths::file_name(root)]),
        };
        let mut seen_once = BTreeSet::new();
        for &path in worded.iter().filter(|path| path.len() <= MAX_PATH_BYTES) {
            let Some((top, rest)) = path.split_once('/') else { continue };
            if repository.is_folder(top) && !top.is_empty() {
                places.whole_paths.entry(paths::file_name(path)).or_default().push(path);
                places.busy_folders.extend(paths::ancestors(path).skip(1));
            } else if rest.contains('/') && repository.has(rest) && !seen_once.insert(top) {
                places.root_names.insert(top);
            }
        }
        places
    }

    /// The paths or patterns from the root that a plan's path stands for.
    pub fn find(&self, worded: &str) -> Vec<String> {
        let Some(path) = self.inside_repository(worded).filter(|_| worded.len() <= MAX_PATH_BYTES) else {
            return Vec::new();
        };
        // `cart.py::total` and `cart.md#tax` are places in a file.
        let path = path.split([':', '#']).next().filter(|file| file.contains('.')).unwrap_or(path);
        let (path, ending) = path.strip_suffix('/').map_or((path, ""), |folder| (folder, "/"));
        let pattern = with_wildcards(path);
        let found = if self.repository.has(path) {
            self.with_busy_namesakes(path)
        } else if pattern.contains(['*', '?', '{']) {
            self.matching(&pattern)
        } else {
            self.shortened(path).unwrap_or_else(|| self.new_path(path, !ending.is_empty()))
        };
        found.into_iter().map(|path| path + ending).collect()
    }

    /// Without the author's own folders, or the way up from the plan's. None for a path that is somewhere else.
    fn inside_repository<'p>(&self, path: &'p str) -> Option<&'p str> {
        let (top, rest) = path.split_once('/').unwrap_or((path, ""));
        let inside = if paths::is_absolute(path) || top == "~" {
            let mut tails = path.match_indices('/').filter_map(|(at, _)| path.get(at + 1..));
            let after_root_name = || Some(path.split_once(&format!("/{}/", paths::file_name(self.root)))?.1);
            let is_in_a_home = top == "~" || ["/home/", "/Users/"].iter().any(|home| path.contains(home));
            let is_a_setting = path.starts_with("~/.");
            let fits = |tail: &&str| self.starts_at_root(tail) && (is_in_a_home || tail.contains('/') || *tail == rest);
            paths::below(self.root, path)
                .or_else(|| tails.find(fits))
                .or_else(after_root_name)
                .filter(|_| !is_a_setting)?
        } else if top == ".." {
            Some(path.trim_start_matches("../")).filter(|path| self.starts_at_root(path))?
        } else if self.root_names.contains(top)
            && self.repository.namesakes(top).is_empty()
            && self.starts_at_root(rest)
        {
            rest
        } else {
            path
        };
        Some(inside).filter(|path| path.contains(char::is_alphanumeric))
    }

    fn starts_at_root(&self, path: &str) -> bool {
        path.split('/').next().is_some_and(|top| self.repository.has(top))
    }

    /// A bare `package.json` is the root's, and that of each package that the plan works in.
    pub fn with_busy_namesakes(&self, path: &str) -> Vec<String> {
        let is_in_busy_folder = |found: &&str| paths::parent(found).is_some_and(|it| self.busy_folders.contains(it));
        let others = self.ending_in(path).filter(|_| !path.contains('/') && !self.repository.is_folder(path));
        let at_root = Some(path).filter(|path| self.repository.has(path));
        at_root.into_iter().chain(others.filter(is_in_busy_folder)).map(literal).collect()
    }

    fn ending_in(&self, tail: &str) -> impl Iterator<Item = &'a str> {
        let namesakes = self.repository.namesakes(tail).iter().take(MAX_NAMESAKES).map(String::as_str);
        namesakes.filter(move |path| ends_in(path, tail))
    }

    /// None if nothing, in the plan or the repository, ends in this path.
    fn shortened(&self, tail: &str) -> Option<Vec<String>> {
        let in_plan = self.whole_paths.get(paths::file_name(tail)).into_iter().flatten().take(MAX_NAMESAKES);
        if in_plan.into_iter().any(|path| *path != tail && ends_in(path, tail)) {
            return Some(Vec::new());
        }
        let found: Vec<&str> = self.ending_in(tail).collect();
        let is_new_from_root = paths::parent(tail).is_some_and(|it| !it.is_empty() && self.repository.is_folder(it));
        let also_new = is_new_from_root.then(|| tail.to_owned());
        (!found.is_empty()).then(|| self.likeliest(found).into_iter().map(literal).chain(also_new).collect())
    }

    /// Those nearest to the rest of the work, unless that still leaves many.
    pub fn likeliest<'p>(&self, mut found: Vec<&'p str>) -> Vec<&'p str> {
        let nearness = |path: &str| paths::ancestors(path).filter(|folder| self.busy_folders.contains(folder)).count();
        let best = found.iter().map(|path| nearness(path)).max();
        found.retain(|path| Some(nearness(path)) == best);
        if found.len() > MAX_MATCHES { Vec::new() } else { found }
    }

    /// A path that does not exist yet goes below the longest run of its folders that does.
    fn new_path(&self, path: &str, is_folder: bool) -> Vec<String> {
        if !path.contains('/') && !is_folder {
            return vec![format!("**/{path}")];
        }
        let mut found = vec![path.to_owned()];
        for folder in paths::ancestors(path).skip(1).take_while(|folder| !self.repository.is_folder(folder)) {
            let homes: Vec<&str> = self.ending_in(folder).filter(|home| self.repository.is_folder(home)).collect();
            let rest = paths::below(folder, path).unwrap_or_default();
            if !homes.is_empty() {
                found.extend(self.likeliest(homes).into_iter().map(|home| format!("{}/{rest}", literal(home))));
                break;
            }
        }
        found
    }

    /// A pattern that stands for one file becomes that file. One that names no folder and no file is too vague.
    fn matching(&self, pattern: &str) -> Vec<String> {
        let name = paths::file_name(pattern);
        let stem = name.split('.').next().unwrap_or_default();
        let folders = pattern.strip_suffix(name).unwrap_or_default();
        if !folders.contains(char::is_alphanumeric) && !stem.contains(char::is_alphanumeric) {
            return Vec::new();
        }
        let is_placed = self.starts_at_root(pattern) || pattern.starts_with(['*', '{']) && pattern.contains('/');
        let pattern = if is_placed { pattern.to_owned() } else { format!("**/{pattern}") };
        let glob = Glob::new(&pattern);
        let namesakes = self.repository.namesakes(name).iter().take(MAX_NAMESAKES);
        let found: Vec<String> = namesakes.filter(|path| glob.matches(path)).map(|path| literal(path)).collect();
        if found.len() == 1 { found } else { vec![pattern] }
    }
}

fn ends_in(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}

/// A real path as a pattern. Patterns have no escapes, so `?` stands in for a special character.
pub(super) fn literal(path: &str) -> String {
    if path.contains(',') { path.replace(['*', '{'], "?") } else { path.replace('*', "?") }
}

/// `...` stands for any folders, and a placeholder such as `<name>` or `YYYY` for any text.
fn with_wildcards(path: &str) -> String {
    let names = path.split('/').map(|name| match name {
        "..." | "…" => "**".into(),
        _ => {
            let name = [('<', '>'), ('{', '}')].into_iter().fold(name.to_owned(), without_placeholder);
            ["YYYYMMDDHHMMSS", "YYYY-MM-DD", "YYYYMMDD", "XXXX", "XXX", "NNNN", "NNN"]
                .iter()
                .fold(name, |name, placeholder| name.replace(placeholder, "*"))
        }
    });
    names.collect::<Vec<String>>().join("/")
}

fn without_placeholder(name: String, (opening, closing): (char, char)) -> String {
    match name.split_once(opening).and_then(|(before, rest)| Some((before, rest.rsplit_once(closing)?))) {
        Some((before, (inside, after))) if !inside.contains(',') => format!("{before}*{after}"),
        _ => name,
    }
}
