//! A file or a patch without its secrets, and with its ordinary code as it is.

use super::{Kind, find_secrets, replace};
use crate::paths;

const WITHHELD: &str = "# It may hold secrets, so it is not shown.\n";
const HEADER: &str = "diff --";
#[rustfmt::skip]
const SETTINGS_ENDINGS: &[&str] = &[
    ".yml", ".yaml", ".json", ".toml", ".ini", ".cfg", ".cnf", ".conf", ".config", ".properties", ".xml",
];

/// The text of the file at `path`, fit for a brief.
pub fn secrets_in_file(path: &str, text: &str) -> String {
    if paths::is_secret_file(path) { WITHHELD.into() } else { replace(text, find_secrets(text, kind_of(Some(path)))) }
}

/// Takes a patch as git writes it. Of a secret file, only the first line is left.
pub fn secrets_in_diff(patch: &str) -> String {
    let mut sections: Vec<String> = Vec::new();
    for line in patch.split_inclusive('\n') {
        match sections.last_mut().filter(|_| !line.starts_with(HEADER)) {
            Some(section) => section.push_str(line),
            None => sections.push(line.into()),
        }
    }
    sections.iter().map(|section| without_secrets(section)).collect()
}

fn without_secrets(section: &str) -> String {
    let header = section.lines().next().unwrap_or_default();
    let has_text = section.contains("\n@@");
    if has_text && named_files(section).any(paths::is_secret_file) {
        return format!("{header}\n{WITHHELD}");
    }
    replace(section, find_secrets(section, kind_of(named_files(section).find(|path| *path != "/dev/null"))))
}

fn kind_of(path: Option<&str>) -> Kind {
    let is_settings = |path: &str| SETTINGS_ENDINGS.iter().any(|ending| path.ends_with(ending));
    if path.is_some_and(is_settings) { Kind::Settings } else { Kind::Code }
}

/// The file's old and new path. Git quotes an unusual one, and puts a tab after one that has a space.
fn named_files(section: &str) -> impl Iterator<Item = &str> {
    let head = section.lines().take_while(|line| !line.starts_with("@@"));
    let paths = head.filter_map(|line| line.strip_prefix("--- ").or_else(|| line.strip_prefix("+++ ")));
    paths.map(|path| path.trim_matches(['"', '\t']))
}
