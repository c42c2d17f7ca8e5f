//! The project's settings, and the folder that holds them.

use planrail_base::config::{Config, UsableConfig};
use planrail_base::error::Result;
use planrail_base::project_folder::ProjectFolder;

use super::open::Workspace;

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
        self.project_folder().config()
    }

    pub fn usable_config(&self) -> Result<UsableConfig> {
        self.project_folder().usable_config()
    }

    fn project_folder(&self) -> ProjectFolder<'_> {
        ProjectFolder { host: self.host, root: self.home_root().clone(), folder: self.folder.clone() }
    }

    /// Makes `.planrail/` ready to be written to. What is already there stays as it is.
    pub fn prepare(&self) -> Result<()> {
        let gitignore = self.state_path(".gitignore");
        if !self.host.exists(&gitignore)? {
            match self.host.replace_file(&gitignore, GITIGNORE.as_bytes()) {
                // Threads of one process use the same temporary name, so another thread may already have renamed this
                // file into place.
                Err(error) if !self.host.exists(&gitignore)? => return Err(error.into()),
                _ => {}
            }
        }
        Ok(self.host.make_folder(&self.state_path("drafts"))?)
    }
}
