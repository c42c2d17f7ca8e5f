//! An agent's files, and planrail's share of each.

mod error;
pub mod hook_line;
mod jsonc;
mod layout;
pub mod marks;
mod program;
pub mod settings;
mod toml;

pub use error::InstallError;
pub use jsonc::Document;
pub use layout::{Commands, Content, InSubfolder, InstallScope, Layout, Place, Reach, home};
pub use program::{HOW_TO_GET, LAUNCHER, PACKAGES, Program, follow_links, is_runnable, on_path};
pub use toml::toml_lines;
