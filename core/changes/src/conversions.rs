//! What decides how git converts a file before it hashes it: line ends, encodings and clean filters.
//!
//! Each source of such rules is only hashed, not understood, so any edit to one counts as a change.

use std::collections::BTreeMap;

use planrail_base::limits::MAX_BYTES;
use planrail_base::paths::HostPath;
use planrail_base::text;

use crate::Tree;

const SETTINGS: &str = r"^(core\.(autocrlf|eol|attributesfile)|filter\..*|attr\.tree|extensions\.objectformat)$";
const SYSTEM_ATTRIBUTES: &str = "/etc/gitattributes";

pub struct Conversions<'t> {
    tree: &'t Tree<'t>,
    in_git: bool,
    by_folder: BTreeMap<String, Option<String>>,
}

impl<'t> Conversions<'t> {
    pub fn new(tree: &'t Tree<'t>, in_git: bool) -> Self {
        Self { tree, in_git, by_folder: BTreeMap::new() }
    }

    /// A digest of the rules for one file. None if they cannot all be found.
    pub fn of(&mut self, path: &str) -> Option<String> {
        if !self.in_git {
            return Some("none".into());
        }
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        if let Some(known) = self.by_folder.get(folder) {
            return known.clone();
        }
        let outer = if folder.is_empty() { self.of_repository() } else { self.of(folder) };
        let digest = outer.map(|outer| self.with_file(&outer, &self.tree.root.join(folder).child(".gitattributes")));
        self.by_folder.insert(folder.into(), digest.clone());
        digest
    }

    fn of_repository(&self) -> Option<String> {
        // Git exits with 1 if none of them is set.
        let output = self.tree.try_git(&["config", "-z", "--get-regexp", SETTINGS], b"").ok()?;
        let settings = String::from_utf8(output.stdout).ok().filter(|_| matches!(output.exit_code, 0 | 1))?;
        let setting = |name: &str| settings.rsplit('\0').find_map(|it| it.strip_prefix(name)?.strip_prefix('\n'));
        // With either of these, the attributes come from a commit.
        if setting("attr.tree").is_some() || self.variable("GIT_ATTR_SOURCE").is_some() {
            return None;
        }
        let files = [
            Some(HostPath::new(SYSTEM_ATTRIBUTES)),
            match setting("core.attributesfile") {
                Some(named) => Some(self.locate(named)?),
                None => self.users_folder().map(|folder| folder.child("git/attributes")),
            },
            Some(self.tree.git_folder().ok()??.common_folder(self.tree.host).ok()?.child("info/attributes")),
        ];
        Some(files.iter().flatten().fold(text::sha256(&settings), |digest, file| self.with_file(&digest, file)))
    }

    /// None for a form that only git can expand, such as `~name/`.
    fn locate(&self, named: &str) -> Option<HostPath> {
        match named.strip_prefix("~/") {
            Some(rest) => Some(self.folder_in("HOME")?.join(rest)),
            None => (!named.starts_with(['~', '%'])).then(|| self.tree.root.join(named)),
        }
    }

    fn users_folder(&self) -> Option<HostPath> {
        self.folder_in("XDG_CONFIG_HOME").or_else(|| Some(self.folder_in("HOME")?.child(".config")))
    }

    fn folder_in(&self, variable: &str) -> Option<HostPath> {
        HostPath::parse(&self.variable(variable)?)
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.tree.host.env(name).ok()?.filter(|value| !value.is_empty())
    }

    /// Git, too, takes a file that it cannot read for an empty one.
    fn with_file(&self, digest: &str, file: &HostPath) -> String {
        let rules = self.tree.host.read(file, 0, MAX_BYTES).unwrap_or_default();
        text::sha256([digest.as_bytes(), &rules].concat())
    }
}
