//! Giving a project its first config file.

mod detect;

pub use detect::checks;

use planrail_base::config::CONFIG_FILE;
use planrail_base::error::Result;
use planrail_base::paths::STATE_FOLDER;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::workspace::{EmptyRequest, Workspace};
use detect::checks as detected_checks;

/// What `init` found and wrote.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct InitReport {
    /// The config file's repository path.
    pub config: String,
    /// False if the file was already there. It is then left as it is.
    pub created: bool,
    /// The checks that the config now names.
    pub checks: Vec<String>,
    /// The checks that the project's own files suggest.
    pub detected: Vec<String>,
}

const OTHER_SETTINGS: &str = "
# Other settings, at their defaults. A file overrides only the keys that it sets.
# mode: approve            # or plan-only, auto, review-only
# require_plan: false      # block an agent's writes while no run is active
# check_timeout_seconds: 600
# approvals:
#   plan: true
#   review: true
#   each_file: false
# auto_fix:
#   enabled: true
#   min_severity: high
#   max_iterations: 3
# guard:
#   blocked: []            # blocked in every run, such as \"migrations/**\"
";

pub fn init(workspace: &Workspace, _: EmptyRequest) -> Result<InitReport> {
    let (path, detected) = (workspace.state_path(CONFIG_FILE), detected_checks(workspace)?);
    let created = !workspace.host.exists(&path)?;
    let checks = if created { detected.clone() } else { workspace.config()?.checks };
    workspace.prepare()?;
    if created {
        workspace.host.replace_file(&path, first_config(&checks).as_bytes())?;
    }
    Ok(InitReport { config: format!("{STATE_FOLDER}/{CONFIG_FILE}"), created, checks, detected })
}

pub fn first_config(checks: &[String]) -> String {
    checks_setting(checks) + OTHER_SETTINGS
}

pub fn checks_setting(checks: &[String]) -> String {
    // A JSON string is a YAML string too.
    let items: String = checks.iter().map(|check| format!("  - {}\n", Value::from(check.as_str()))).collect();
    let list = if items.is_empty() { "# checks:\n#   - make test\n".into() } else { format!("checks:\n{items}") };
    format!("# These must pass before a run is done, beside its plan's own checks.\n{list}")
}

/// Commands for a terminal, each on a line of its own.
pub fn listed(commands: &[String]) -> String {
    commands.iter().map(|command| format!("\n  {command}")).collect()
}

impl InitReport {
    pub fn text(&self) -> String {
        let Self { config, created, checks, detected } = self;
        let file = if *created { format!("Wrote {config}.") } else { format!("{config} is already there.") };
        let checks = match (checks.is_empty(), detected.is_empty()) {
            (false, _) => format!("Every run must pass:{}", listed(checks)),
            (true, false) => format!("It names no checks. These would suit its `checks` key:{}", listed(detected)),
            (true, true) => "No test command was found. If there is one, add it under `checks`.".into(),
        };
        format!("{file} {checks}\nNext: `planrail install` holds your coding agent to approved plans.")
    }
}
