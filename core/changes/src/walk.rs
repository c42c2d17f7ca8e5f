//! Listing a project's files, with git or without it.

use std::collections::BTreeSet;
use std::rc::Rc;

use planrail_base::error::Result;
use planrail_base::host::FileKind;
use planrail_base::limits::MAX_BYTES;

use crate::Tree;
use crate::content::if_readable;
use crate::git::{path_of, records};
use crate::ignored::is_by_product;

impl Tree<'_> {
    /// Every file that is not ignored, tracked or not.
    pub fn files(&self) -> Result<Vec<String>> {
        let listed = self.try_git(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"], b"");
        match listed.ok().filter(|output| output.exit_code == 0) {
            Some(output) => Ok(records(&output.stdout).map(path_of).filter(|path| !self.is_exempt(path)).collect()),
            None => self.walk(&mut BTreeSet::new()),
        }
    }

    /// Every file and link, bar those that a `.gitignore` or [`is_by_product`] rules out. Those go into `ignored`.
    pub(super) fn walk(&self, ignored: &mut BTreeSet<String>) -> Result<Vec<String>> {
        let mut files = Vec::new();
        let mut pending: Vec<(String, Vec<Rc<IgnoreFile>>)> = vec![(String::new(), Vec::new())];
        while let Some((folder, mut rules)) = pending.pop() {
            let entries = if_readable(self.host.list(&self.root.join(&folder)))?.unwrap_or_default();
            let prefix = if folder.is_empty() { folder } else { folder + "/" };
            if entries.iter().any(|entry| entry.name == ".gitignore" && entry.kind == FileKind::File) {
                let bytes = if_readable(self.host.read(&self.path(&format!("{prefix}.gitignore")), 0, MAX_BYTES))?;
                rules.push(Rc::new(IgnoreFile::new(&prefix, &String::from_utf8_lossy(&bytes.unwrap_or_default()))));
            }
            for entry in entries {
                let (path, is_folder) = (format!("{prefix}{}", entry.name), entry.kind == FileKind::Folder);
                if self.is_exempt(&path) || [".git", ".hg", ".jj", ".svn"].contains(&entry.name.as_str()) {
                    continue;
                }
                let ruling = rules.iter().rev().find_map(|file| file.ignores(&path, is_folder));
                if ruling.unwrap_or_else(|| is_by_product(&entry.name)) {
                    ignored.insert(path);
                } else if is_folder {
                    pending.push((path, rules.clone()));
                } else if entry.kind != FileKind::Other {
                    files.push(path);
                }
            }
        }
        Ok(files)
    }
}

struct IgnoreFile {
    prefix: String,
    rules: Vec<Rule>,
}

struct Rule {
    /// One for each name in the path, or `**`.
    segments: Vec<Vec<char>>,
    is_exception: bool,
    folders_only: bool,
}

impl IgnoreFile {
    fn new(prefix: &str, text: &str) -> Self {
        let rule = |line: &str| {
            let (is_exception, line) = line.strip_prefix('!').map_or((false, line), |rest| (true, rest));
            let (folders_only, line) = line.strip_suffix('/').map_or((false, line), |rest| (true, rest));
            let mut pattern = if line.contains('/') { line.into() } else { format!("**/{line}") };
            if pattern.ends_with("/**") {
                pattern.push_str("/*");
            }
            let segments = pattern.split('/').filter(|name| !name.is_empty()).map(|name| name.chars().collect());
            Rule { segments: segments.collect(), is_exception, folders_only }
        };
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_end);
        Self {
            prefix: prefix.into(),
            rules: lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(rule).collect(),
        }
    }

    /// None if no rule speaks of the path.
    fn ignores(&self, path: &str, is_folder: bool) -> Option<bool> {
        let names: Vec<Vec<char>> =
            path.strip_prefix(&self.prefix)?.split('/').map(|name| name.chars().collect()).collect();
        let matches = |rule: &&Rule| {
            wildcard(
                &rule.segments,
                &names,
                |segment| *segment == ['*', '*'],
                |segments, name| {
                    wildcard(segments.first()?, name, |&c| c == '*', |pattern, &c| take_character(pattern, c))
                        .then_some(1)
                },
            )
        };
        self.rules
            .iter()
            .rev()
            .filter(|rule| is_folder || !rule.folders_only)
            .find(matches)
            .map(|rule| !rule.is_exception)
    }
}

/// `take` says how much of the pattern one item uses up, if it fits. Only the latest star ever needs to take more.
fn wildcard<P, T>(
    mut pattern: &[P],
    mut items: &[T],
    is_star: impl Fn(&P) -> bool,
    take: impl Fn(&[P], &T) -> Option<usize>,
) -> bool {
    let mut retry = None;
    loop {
        if let Some((_, rest)) = pattern.split_first().filter(|(first, _)| is_star(first)) {
            (pattern, retry) = (rest, Some((rest, items)));
            continue;
        }
        let Some((item, later)) = items.split_first() else { return pattern.is_empty() };
        if let Some(rest) = take(pattern, item).and_then(|used| pattern.get(used..)) {
            (pattern, items) = (rest, later);
        } else if let Some((after_star, [_, later @ ..])) = retry {
            (pattern, items, retry) = (after_star, later, Some((after_star, later)));
        } else {
            return false;
        }
    }
}

/// Git's patterns, unlike a guardrail's, have classes and escapes, and no braces.
fn take_character(pattern: &[char], c: char) -> Option<usize> {
    match pattern {
        ['?', ..] => Some(1),
        ['\\', escaped, ..] => (*escaped == c).then_some(2),
        ['[', class @ ..] => {
            let start = usize::from(matches!(class.first(), Some('!' | '^')));
            let end = start + 1 + class.iter().skip(start + 1).position(|&member| member == ']')?;
            let members = class.get(start..end)?;
            let in_range =
                members.windows(3).any(|range| matches!(*range, [low, '-', high] if (low..=high).contains(&c)));
            let is_edge = |edge: Option<&char>| edge == Some(&c);
            let is_listed =
                if c == '-' { is_edge(members.first()) || is_edge(members.last()) } else { members.contains(&c) };
            ((in_range || is_listed) == (start == 0)).then_some(end + 2)
        }
        [literal, ..] => (*literal == c).then_some(1),
        [] => None,
    }
}
