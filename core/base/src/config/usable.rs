//! Settings for callers that must go on when the file is broken, as a hook must.

use std::collections::BTreeMap;

use super::Config;
use crate::error::{Error, Result};

/// As much of the config file as can be used.
#[derive(Debug, Clone)]
pub struct UsableConfig {
    /// Has the default for each top-level key that could not be read.
    pub config: Config,
    /// What is wrong with the file. Someone must be told.
    pub fault: Option<Error>,
    skipped_keys: Vec<String>,
}

impl UsableConfig {
    /// A mistake under one top-level key leaves the other keys in force.
    pub fn parse(text: &str, name: &str) -> Self {
        let fault = match Config::parse(text, name) {
            Ok(config) => return Self { config, fault: None, skipped_keys: Vec::new() },
            Err(fault) => Some(fault),
        };
        let (mut readable, mut skipped_keys) = (BTreeMap::new(), Vec::new());
        for entry in top_level_entries(text.trim_start_matches('\u{feff}')) {
            let key = entry.split(':').next().unwrap_or_default().trim().to_owned();
            match Config::parse(&entry, name) {
                Ok(_) => drop(readable.entry(key).or_insert(entry)),
                Err(_) => skipped_keys.push(key),
            }
        }
        let config = Config::parse(&readable.into_values().collect::<String>(), name).unwrap_or_default();
        Self { config, fault, skipped_keys }
    }

    /// For a caller that would do harm with this section's defaults in place of its settings.
    pub fn needing(self, section: &str) -> Result<Config> {
        let is_skipped = self.skipped_keys.iter().any(|key| key.split('.').next() == Some(section));
        self.fault.filter(|_| is_skipped).map_or(Ok(self.config), Err)
    }
}

/// Each unindented line, with the indented lines and list items that follow it.
fn top_level_entries(text: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in setting_lines(text) {
        match entries.last_mut().filter(|_| line.starts_with([' ', '\t', '-'])) {
            Some(entry) => *entry += &format!("{line}\n"),
            None => entries.push(format!("{line}\n")),
        }
    }
    entries
}

/// The lines that are neither blank nor comments.
pub(super) fn setting_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
}
