//! kyro: `.agents/kyro/`. A scope's files are planrail's own format, so they come over as they are.

use planrail_base::error::Result;
use planrail_base::host::FileKind;
use planrail_base::paths::{self, RepoPath};
use planrail_engine::sprints;
use serde_json::Value;

use crate::imported::{Fields, Finder, FoundRun, Outcome};

pub(super) const FOLDER: &str = ".agents/kyro";

pub(super) fn find(finder: &mut Finder) -> Result<()> {
    let mut read = |file: &str| {
        let name = format!("{FOLDER}/{file}");
        let value = finder.json(&name);
        (finder.attempt(&name, value).flatten().unwrap_or_default(), name)
    };
    let ((install, _), (mut config, config_name)) = (read("kyro.json"), read("config.json"));
    let inside = |path: String| {
        Some(paths::normalise(&path)).filter(|it| !it.is_empty() && !paths::is_absolute(it) && !it.starts_with(".."))
    };
    let root = inside(install.text("artifactRoot")).unwrap_or_else(|| format!("{FOLDER}/scopes"));
    let rules = inside(config.text("rules.path")).unwrap_or_else(|| format!("{root}/rules.md"));
    if let Some(fields) = config.as_object_mut()
        && let Some(Value::Object(gates)) = fields.remove("quality_gates")
    {
        fields.insert(
            "checks".into(),
            gates.into_values().filter(|command| command.as_str().is_some_and(|it| !it.is_empty())).collect(),
        );
    }
    finder.settings(&config_name, config);
    // The rules are copied, so that planrail never writes to kyro's file.
    finder.settings.retain(|setting| setting.key != "rules.path");
    let document = finder.workspace.document(&rules);
    finder.rules = finder.attempt(&rules, document).flatten();

    for folder in finder.list(&root, FileKind::Folder)? {
        let scope = sprints::read_scope(finder.workspace, &RepoPath::from(&folder));
        let Some(scope) = finder.attempt(&folder, scope) else { continue };
        let newer = format!("{folder}/sprint.json");
        if finder.workspace.host.exists(&finder.workspace.path(&newer))? {
            finder.unmapped(&newer, "this file of kyro 4 is copied but not read; only the Markdown files count", "");
        }
        for problem in scope.problems() {
            finder.unmapped(&folder, problem, "");
        }
        let newest = scope.newest_number();
        finder.runs.extend(scope.sprints.iter().map(|sprint| FoundRun {
            origin: sprint.document.name.to_string(),
            started: sprint.document.front_matter("date").unwrap_or_default(),
            name: scope.run_name(sprint.number),
            files: vec![sprint.document.name.to_string()],
            outcome: if sprint.is_closed() || sprint.number < newest { Outcome::Done } else { Outcome::InFlight },
            sprint: Some((scope.name.clone(), sprint.number)),
            is_current: install.text("activeScope") == scope.name,
            ..FoundRun::default()
        }));
        finder.scopes.push(folder);
    }
    Ok(())
}
