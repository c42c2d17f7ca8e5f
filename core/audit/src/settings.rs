//! The settings that an audit goes by, and the branch's changes to them.

use planrail_agents::Agent;
use planrail_base::config::{Config, UsableConfig};
use planrail_base::diagnostic::{AuditRule, Finding};
use planrail_base::error::Result;
use planrail_base::project_folder::config_name;
use planrail_base::{paths, text};

use crate::branch::Branch;
use crate::report::finding;

/// The base's config, and what is wrong with it. A broken file must not stop the branch that mends it.
pub(crate) fn of_base(branch: &Branch) -> Result<(Config, Option<String>)> {
    let bytes = branch.tree.read_in(&branch.base.commit, &config_name())?.unwrap_or_default();
    let name = format!("{}:{}", branch.base.name, config_name());
    let UsableConfig { config, fault, .. } = UsableConfig::parse(&text::decode(&bytes, &name)?, &name);
    Ok((config, fault.map(|fault| text::one_line(&format!("some of the base's settings were not applied: {fault}")))))
}

pub(crate) fn findings(branch: &Branch) -> Result<Vec<Finding>> {
    let mut changed = Vec::new();
    let config = config_name();
    let is_listed = !branch.files_below(&config)?.is_empty();
    let now = if is_listed { branch.host.read_optional_bytes(&branch.root.join(&config))? } else { None };
    let without_returns = |bytes: Option<Vec<u8>>| bytes.unwrap_or_default().into_iter().filter(|&byte| byte != b'\r');
    if !without_returns(now).eq(without_returns(branch.read_earlier(&config)?)) {
        changed.push(config);
    }
    for path in branch.changes.iter().map(|change| &change.path).filter(|path| holds_hooks(path)) {
        let earlier = branch.read_earlier(path)?.unwrap_or_default();
        changed.extend(String::from_utf8_lossy(&earlier).contains("planrail").then(|| path.to_string()));
    }
    let report =
        |path: &String| finding(&AuditRule::SETTINGS_CHANGED, path, path, format!("the branch changes {path}"));
    Ok(changed.iter().map(report).collect())
}

fn holds_hooks(path: &str) -> bool {
    Agent::profiles().flat_map(|agent| agent.hook_settings).any(|place| paths::below(place, path).is_some())
}
