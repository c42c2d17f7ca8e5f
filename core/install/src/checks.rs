//! Putting the project's own checks into its config, so that no run finishes without them.

use planrail_agents::files::Reach;
use planrail_base::config::{CONFIG_FILE, Config};
use planrail_base::encoding::without_bom;
use planrail_base::error::Result;
use planrail_engine::init::{checks as detected_checks, checks_setting, first_config, listed};
use planrail_engine::workspace::Workspace;

use crate::changes::Changes;
use crate::tracked;

/// Adds the detected checks to a config that says nothing of checks, and tells the person how things stand.
pub(super) fn put_in(workspace: &Workspace, reach: Reach, changes: &mut Changes) -> Result<String> {
    if reach == Reach::User {
        return Ok("`planrail init`, in each project, finds the checks that its runs must pass.".into());
    }
    let path = workspace.state_path(CONFIG_FILE);
    let name = changes.shown(&path);
    let configured = match workspace.config() {
        Ok(config) => config.checks,
        Err(error) => return Ok(format!("No checks were added: {}.", error.message)),
    };
    if !configured.is_empty() {
        return Ok(format!("Every run must pass the checks in {name}:{}", listed(&configured)));
    }
    let detected = detected_checks(workspace)?;
    if detected.is_empty() {
        return Ok(format!("No test command was found. If there is one, add it under `checks` in {name}."));
    }
    let config = match changes.text(&path) {
        Ok(None) => Some(first_config(&detected)),
        Ok(Some(_)) if reach == Reach::Local && !tracked(workspace, [&path]).is_empty() => None,
        Ok(Some(text)) => with_checks(&text, &detected),
        Err(_) => None,
    };
    let Some(config) = config else {
        return Ok(format!("{name} names no checks. These would suit its `checks` key:{}", listed(&detected)));
    };
    changes.seed(&path, config)?;
    Ok(format!("Found these checks, which every run must pass. Change them in {name}:{}", listed(&detected)))
}

/// A config that the person has edited, or that runs have used, is theirs and stays.
pub(super) fn take_out(workspace: &Workspace, changes: &mut Changes) -> Result<()> {
    if !workspace.host.exists(&workspace.state_path("runs"))? {
        changes.unseed(&workspace.state_path(CONFIG_FILE));
    }
    Ok(())
}

/// None if the text sets `checks` to nothing on purpose, or is laid out so that no key can follow it.
fn with_checks(text: &str, checks: &[String]) -> Option<String> {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
    let longer = format!("{text}{gap}{}", checks_setting(checks).replace('\n', newline));
    let has_key = without_bom(text).lines().any(|line| line.starts_with("checks:"));
    (!has_key && Config::parse(&longer, CONFIG_FILE).is_ok_and(|config| config.checks == checks)).then_some(longer)
}
