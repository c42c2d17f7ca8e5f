//! Whether an agent's hooks are in place, can run, and have run.

use planrail_agents::OffSwitch;
use planrail_agents::files::settings::{events, handlers, hook_program};
use planrail_agents::files::{Document, HOW_TO_GET, LAUNCHER, PACKAGES, Reach, follow_links, is_runnable, on_path};
use planrail_base::error::Result;
use planrail_base::paths::HostPath;
use planrail_base::{VERSION, json, text};
use planrail_engine::workspace::{Workspace, local};
use serde_json::Value;

use super::{DoctorCheck, read, shown};
use crate::changes::Changes;
use crate::target::InstallTarget;
use crate::types::InstallAction;
use crate::{outstanding, subfolders};

pub(super) fn check(workspace: &Workspace, site: &InstallTarget) -> Result<Vec<DoctorCheck>> {
    let mut checks = files(workspace, site);
    checks.extend(subfolder_file(workspace, site));
    checks.extend(command(workspace, site)?);
    checks.extend(off_switch(workspace, site));
    checks.push(fired(workspace, site));
    Ok(checks)
}

fn sync_help(site: &InstallTarget) -> &'static str {
    if site.place.reach == Reach::User { "run `planrail sync --scope user`" } else { "run `planrail sync`" }
}

fn files(workspace: &Workspace, site: &InstallTarget) -> Vec<DoctorCheck> {
    let changes = match outstanding(workspace, site) {
        Ok(changes) => changes,
        Err(error) => return vec![DoctorCheck::error("files", error.message, &error.help)],
    };
    let having = |action| changes.iter().filter(move |change| change.action == action);
    let mut checks = Vec::new();
    for (action, state) in [(InstallAction::Created, "missing"), (InstallAction::Updated, "out of date")] {
        let list = text::list(having(action).map(|change| &change.path));
        checks.extend(
            (!list.is_empty()).then(|| DoctorCheck::error("files", format!("{state}: {list}"), sync_help(site))),
        );
    }
    let reasons = having(InstallAction::LeftAlone).filter_map(|change| change.reason.clone());
    let help = "keep it as your own, or delete it and run `planrail sync`";
    checks.extend(reasons.map(|reason| DoctorCheck::warning("files", reason, help)));
    if checks.is_empty() {
        let hooks = shown(workspace, &site.layout.hooks_file);
        checks.push(DoctorCheck::ok("files", format!("{hooks} and {} other files are up to date", changes.len() - 1)));
    }
    checks
}

/// Only a warning, since a fresh clone never has that file.
fn subfolder_file(workspace: &Workspace, site: &InstallTarget) -> Option<DoctorCheck> {
    let mut changes = Changes::new(workspace, &site.place);
    subfolders::put_in(workspace, site, &mut changes);
    let is_due = changes.report().iter().any(|change| change.action != InstallAction::Unchanged);
    let message = "the file that lets it work from a subfolder is missing or out of date";
    is_due.then(|| DoctorCheck::warning("subfolders", message.into(), sync_help(site)))
}

fn settings(workspace: &Workspace, path: &HostPath) -> Value {
    Document::parse(read(workspace, path), path).map(|document| document.value).unwrap_or_default()
}

/// The program as the installed file names it, which may not be what `install` would write today.
fn named_program(workspace: &Workspace, file: &HostPath) -> Option<String> {
    let source = read(workspace, file);
    if let Some(quoted) = source.lines().find_map(|line| line.strip_prefix("const PROGRAM = ")) {
        return json::parse(quoted.trim_end_matches(';'), "").ok()?.as_str().map(Into::into);
    }
    let settings = settings(workspace, file);
    let word = events(&settings).flat_map(|(_, entries)| entries).flat_map(handlers).find_map(hook_program)?;
    Some(match word.strip_prefix('\'') {
        Some(quoted) => quoted.trim_end_matches('\'').replace(r"'\''", "'"),
        None => {
            let word = word.trim_matches('"');
            let below_root = word.split_once(")/").or(word.split_once("_PROJECT_DIR/"));
            below_root.map_or(word, |(_, path)| path).into()
        }
    })
}

fn command(workspace: &Workspace, site: &InstallTarget) -> Result<Vec<DoctorCheck>> {
    let host = workspace.host;
    let Some(program) = named_program(workspace, &site.layout.hooks_file) else { return Ok(Vec::new()) };
    let candidates = match PACKAGES.iter().find(|package| package.for_sh.first() == Some(&program.as_str())) {
        Some(package) => package.for_sh.map(|path| workspace.root.join(path)).into(),
        None if program.contains('/') => vec![workspace.root.join(&program)],
        None if read(workspace, &site.layout.hooks_file).contains(LAUNCHER) => {
            [on_path(host, LAUNCHER)?, on_path(host, &program)?].concat()
        }
        None => on_path(host, &program)?,
    };
    let Some(found) = candidates.iter().find(|path| is_runnable(host, path)) else {
        return Ok(vec![DoctorCheck::error(
            "hook-command",
            format!("the hooks call `{program}`, which is not there"),
            HOW_TO_GET,
        )]);
    };
    let mut checks = vec![DoctorCheck::ok("hook-command", format!("the hooks call {}", shown(workspace, found)))];
    let real = follow_links(host, found);
    let package = real.ancestors().find(|folder| folder.ends_with("/node_modules/planrail"));
    let manifest = package.map(|folder| settings(workspace, &folder.child("package.json"))).unwrap_or_default();
    checks.extend(manifest.get("version").and_then(Value::as_str).and_then(other_version));
    Ok(checks)
}

fn other_version(version: &str) -> Option<DoctorCheck> {
    let message = format!("the hooks use planrail {version}, but this is {VERSION}");
    (version != VERSION)
        .then(|| DoctorCheck::warning("version", message, "install one version, then run `planrail sync`"))
}

fn off_switch(workspace: &Workspace, site: &InstallTarget) -> Option<DoctorCheck> {
    let sites = Reach::ALL.into_iter().filter_map(|reach| InstallTarget::new(workspace, site.agent, reach).ok());
    sites.map(|site| site.layout.hooks_file).find_map(|file| {
        let OffSwitch { file, setting } = site.agent.adapter().off_switch(workspace.host, &file)?;
        let message = format!("`{setting}` in {} turns hooks off", shown(workspace, &file));
        Some(DoctorCheck::error("hooks-enabled", message, "remove that setting"))
    })
}

fn fired(workspace: &Workspace, site: &InstallTarget) -> DoctorCheck {
    let note = local::read(workspace, &local::heartbeat(site.agent)).unwrap_or_default();
    match note.trim().split_once(' ') {
        Some((version, time)) => {
            other_version(version).unwrap_or_else(|| DoctorCheck::ok("hook-fired", format!("a hook fired at {time}")))
        }
        None if !site.place.has(&workspace.state_path("")) => {
            let message = "no hook is known to have fired: this project has no .planrail folder to note it in";
            DoctorCheck::warning("hook-fired", message.into(), "run `planrail init`, then start the agent here")
        }
        None => {
            let help = format!("start {} here and look again. {}", site.agent.title(), site.layout.trust);
            DoctorCheck::warning("hook-fired", "no hook has fired yet, so nothing is guarded".into(), &help)
        }
    }
}
