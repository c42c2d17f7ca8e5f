//! The project's settings, and the folder that holds them.

use super::Workspace;
use crate::config::{CONFIG_FILE, Config};
use crate::error::Result;
use crate::paths::STATE_FOLDER;

/// It ignores itself, so a project that only runs plans has nothing new in `git status`.
const GITIGNORE: &str = "\
# These belong to this checkout alone. Commit the rest.
/.gitignore
/runs/
/drafts/
/local/
*.lock/
*.tmp
";

impl Workspace<'_> {
    pub fn config(&self) -> Result<Config> {
        self.config_for(&[""])
    }

    /// For a caller that reads only these keys. A file that sets none of them is not parsed, which spares a hook
    /// the cost of loading the YAML reader.
    pub fn config_for(&self, keys: &[&str]) -> Result<Config> {
        let text = self.host.read_optional_text(&self.state_path(CONFIG_FILE))?.unwrap_or_default();
        let mut settings =
            text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        if settings.any(|line| keys.iter().any(|key| line.contains(key))) {
            Config::parse(&text, &format!("{STATE_FOLDER}/{CONFIG_FILE}"))
        } else {
            Ok(Config::default())
        }
    }

    /// Makes `.planrail/` ready to be written to. What is already there stays as it is.
    pub fn prepare(&self) -> Result<()> {
        let gitignore = self.state_path(".gitignore");
        if !self.host.exists(&gitignore)? {
            match self.host.replace_file(&gitignore, GITIGNORE.as_bytes()) {
                // Threads of one process share a draft's name, so a rival may have published this one's.
                Err(error) if !self.host.exists(&gitignore)? => return Err(error.into()),
                _ => {}
            }
        }
        Ok(self.host.make_folder(&self.state_path("drafts"))?)
    }
}
