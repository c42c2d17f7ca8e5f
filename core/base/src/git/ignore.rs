//! The rules of a `.gitignore`, or of a file in its format.

use crate::encoding::without_bom;
use crate::paths::{self, PathWildcard};

/// The rules of one ignore file. Paths are relative to the folder that holds it.
#[derive(Default)]
pub struct IgnoreFile(Vec<Rule>);

struct Rule {
    pattern: PathWildcard,
    negated: bool,
    folders_only: bool,
}

impl IgnoreFile {
    pub fn new(text: &str) -> Self {
        let lines = without_bom(text).lines();
        Self(lines.filter(|line| !line.trim().is_empty() && !line.starts_with('#')).map(Rule::new).collect())
    }

    /// Whether the last rule that matches this very path ignores it. None if no rule matches.
    pub fn ignores(&self, path: &str, is_folder: bool) -> Option<bool> {
        let applies = |rule: &&Rule| (is_folder || !rule.folders_only) && rule.pattern.matches(path);
        self.0.iter().rev().find(applies).map(|rule| !rule.negated)
    }

    /// Whether it ignores a file, or a folder above it.
    pub fn covers(&self, file: &str) -> bool {
        let mut places = paths::ancestors(file).filter(|path| !path.is_empty());
        places.any(|path| self.ignores(path, path != file) == Some(true))
    }
}

impl Rule {
    fn new(line: &str) -> Self {
        let line = if line.ends_with("\\ ") { line } else { line.trim_end_matches(' ') };
        let (negated, line) = line.strip_prefix('!').map_or((false, line), |rest| (true, rest));
        let (folders_only, line) = line.strip_suffix('/').map_or((false, line), |rest| (true, rest));
        let anywhere = if line.contains('/') { "" } else { "**/" };
        let pattern = PathWildcard::git(&format!("{anywhere}{}", line.trim_start_matches('/')));
        Self { pattern, negated, folders_only }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_read_as_git_reads_them() {
        let cases = [
            ("run[[:digit:]].log", "logs/run1.log", true),
            ("run[[:digit:]].log", "runs.log", false),
            ("run[![:digit:]].log", "runs.log", true),
            ("a[[:blank:]]b", "a b", true),
            ("\u{feff}*.log\r\n", "a.log", true),
            ("*.log\n!keep.log", "keep.log", false),
            ("build/\n!build/keep", "build/keep", true),
            ("build/", "build", false),
            ("build/**", "build", false),
            ("/top", "src/top", false),
            ("\\#a", "#a", true),
            ("a\\ ", "a ", true),
            ("a  ", "a", true),
        ];
        for (rules, file, is_ignored) in cases {
            assert_eq!(IgnoreFile::new(rules).covers(file), is_ignored, "{rules:?} on {file:?}");
        }
    }
}
