//! Putting hooks, instructions, skills and slash commands where each agent looks, and taking them out again.

#![forbid(unsafe_code)]

mod changes;
mod checks;
mod doctor;
mod staging;
mod subfolders;
mod target;
mod texts;
mod types;

pub use doctor::{DoctorCheck, DoctorReport, Health, doctor};
pub use texts::{SkillText, Skills, skills};
pub use types::{InstallAction, InstallChange, InstallReport, InstallRequest, InstalledRequest};

use planrail_agents::Agent;
use planrail_agents::files::marks::Fence;
use planrail_agents::files::{self, Content, InstallError, InstallScope, Place, Program, Reach, follow_links, on_path};
use planrail_base::error::Result;
use planrail_base::paths::{self, HostPath, STATE_FOLDER};
use planrail_base::person_only::PersonOnly;
use planrail_engine::lessons::PROPOSALS;
use planrail_engine::shaping::WAITING_SHAPE;
use planrail_engine::workspace::{Workspace, local};

use changes::Changes;
use target::{InstallTarget, exclude_file};

pub fn install(workspace: &Workspace, request: InstallRequest) -> Result<InstallReport> {
    let reach = match (request.scope, request.local) {
        (InstallScope::User, true) => return Err(InstallError::LocalForUser.into()),
        (InstallScope::User, false) => Reach::User,
        (InstallScope::Workspace, true) => Reach::Local,
        (InstallScope::Workspace, false) => Reach::Shared,
    };
    let mut agents = request.agents;
    agents.sort_unstable();
    agents.dedup();
    if agents.is_empty() {
        return Err(InstallError::NoAgent { seen: agents_in_use(workspace)? }.into());
    }
    let sites = agents.iter().map(|&agent| InstallTarget::new(workspace, agent, reach)).collect::<Result<Vec<_>>>()?;
    let mut changes = Changes::new(workspace, &Place::new(workspace.host, &workspace.root, reach)?);
    if reach == Reach::Shared {
        // Sharing replaces a trial, whose ignore rules would keep the files out of the commit.
        let installed = InstallTarget::installed(workspace)?;
        let trials = installed.iter().filter(|site| site.place.reach == Reach::Local && agents.contains(&site.agent));
        trials.for_each(|trial| take_out(workspace, trial, &[], &mut changes));
    }
    for site in &sites {
        put_in(workspace, site, &mut changes)?;
    }
    let checks = checks::put_in(workspace, reach, &mut changes)?;
    let mut report = finish_putting_in(workspace, &sites, changes, request.dry_run)?;
    report.notes.insert(0, checks);
    Ok(report)
}

pub fn sync(workspace: &Workspace, request: InstalledRequest) -> Result<InstallReport> {
    let (sites, _) = chosen(workspace, &request)?;
    let Some(first) = sites.first() else { return Err(InstallError::NotInstalled(request.scope).into()) };
    let mut changes = Changes::new(workspace, &first.place);
    for site in &sites {
        if let Err(error) = put_in(workspace, site, &mut changes) {
            changes.leave_alone(&site.layout.hooks_file, error.message);
        }
    }
    finish_putting_in(workspace, &sites, changes, request.dry_run)
}

pub fn uninstall(workspace: &Workspace, request: InstalledRequest) -> Result<InstallReport> {
    let is_run_active = workspace.current().map_or(true, |current| current.is_some_and(|it| it.is_active()));
    if is_run_active && !request.dry_run {
        workspace.actor.require_person(PersonOnly::Uninstall)?;
    }
    let (sites, staying) = chosen(workspace, &request)?;
    let reaches: Vec<_> = Reach::ALL.into_iter().filter(|reach| reach.scope() == request.scope).collect();
    let mut changes = Changes::new(
        workspace,
        &Place::new(workspace.host, &workspace.root, reaches.first().copied().unwrap_or(Reach::User))?,
    );
    let needed: Vec<_> = staying.iter().flat_map(InstallTarget::pieces).map(|(path, _)| path).collect();
    // An agent whose hooks were deleted by hand may still have skills here.
    for agent in Agent::ALL.into_iter().filter(|agent| request.agents.is_empty() || request.agents.contains(agent)) {
        for &reach in &reaches {
            take_out(workspace, &InstallTarget::new(workspace, agent, reach)?, &needed, &mut changes);
        }
    }
    if request.scope == InstallScope::Workspace && staying.is_empty() {
        checks::take_out(workspace, &mut changes)?;
    }
    let mut report = InstallReport::new(&sites, changes.report(), request.dry_run);
    if request.scope == InstallScope::Workspace && staying.iter().any(|site| site.place.reach == Reach::User) {
        report.notes.push("Hooks for your user remain; `planrail uninstall --scope user` removes them.".into());
    }
    if !request.dry_run {
        changes.write()?;
        for site in &sites {
            local::take(workspace, &local::heartbeat(site.agent))?;
        }
        if staying.is_empty() && holds_only_bookkeeping(workspace)? {
            workspace.host.remove_tree(&workspace.state_path(""))?;
        }
    }
    Ok(report)
}

/// Whether `.planrail/` can go with the hooks. A shape or a rule that waits for a person is work, though it is local.
fn holds_only_bookkeeping(workspace: &Workspace) -> Result<bool> {
    let is_local = workspace.host.entries(&workspace.state_path(""))?.iter().all(|it| it.name == "local");
    let is_there = |name| workspace.host.exists(&workspace.state_path(name));
    Ok(is_local && !is_there(WAITING_SHAPE)? && !is_there(PROPOSALS)?)
}

/// The agents that have a folder in this project or a command on the PATH.
pub fn agents_in_use(workspace: &Workspace) -> Result<Vec<Agent>> {
    let mut seen = Vec::new();
    for agent in Agent::ALL {
        let has_folder = workspace.host.exists(&workspace.path(format!(".{}", agent.name())))?;
        seen.extend((has_folder || !on_path(workspace.host, agent.name())?.is_empty()).then_some(agent));
    }
    Ok(seen)
}

pub fn is_installed(workspace: &Workspace) -> Result<bool> {
    Ok(!InstallTarget::installed(workspace)?.is_empty())
}

/// What `sync` would do to one installation.
pub(crate) fn outstanding(workspace: &Workspace, site: &InstallTarget) -> Result<Vec<InstallChange>> {
    let mut changes = Changes::new(workspace, &site.place);
    put_in(workspace, site, &mut changes)?;
    Ok(changes.report())
}

/// The installations that the request names, and the rest.
fn chosen<'a>(
    workspace: &Workspace<'a>,
    request: &InstalledRequest,
) -> Result<(Vec<InstallTarget<'a>>, Vec<InstallTarget<'a>>)> {
    Ok(InstallTarget::installed(workspace)?.into_iter().partition(|site| {
        site.place.reach.scope() == request.scope && (request.agents.is_empty() || request.agents.contains(&site.agent))
    }))
}

/// Fails if the hooks cannot go in. Any other file that cannot be edited is left alone and named.
fn put_in(workspace: &Workspace, site: &InstallTarget, changes: &mut Changes) -> Result<()> {
    let pieces = site.pieces();
    let is_local = site.place.reach == Reach::Local;
    let tracked = if is_local { tracked(workspace, pieces.iter().map(|(path, _)| path)) } else { Vec::new() };
    let mut hidden = format!("/{STATE_FOLDER}/\n");
    for (index, (path, content)) in pieces.iter().enumerate() {
        let is_tracked = tracked.contains(path);
        let added = if is_tracked {
            Err(InstallError::Tracked(changes.shown(path)).into())
        } else {
            changes.add(path, content)
        };
        match added {
            Err(error) if index == 0 => return Err(error),
            Err(_) if is_tracked => {}
            Err(error) => changes.leave_alone(path, error.message),
            Ok(()) => hidden.extend(path.relative_to(&workspace.root).map(|path| format!("/{path}\n"))),
        }
    }
    match is_local.then(|| exclude_file(workspace)).flatten() {
        Some(exclude) => changes.add(&exclude, &Content::Block(Fence::ignore_file(site.agent.name()), hidden)),
        None => Ok(()),
    }
}

fn take_out(workspace: &Workspace, site: &InstallTarget, needed: &[HostPath], changes: &mut Changes) {
    subfolders::take_out(workspace, site, changes);
    let mut pieces = site.pieces();
    let instructions = site.layout.instructions.iter();
    pieces.extend(instructions.map(|path| (follow_links(workspace.host, path), site.instructions())));
    if site.place.reach == Reach::Local {
        let block = Content::Block(Fence::ignore_file(site.agent.name()), String::new());
        pieces.extend(exclude_file(workspace).map(|path| (path, block)));
    }
    for (path, content) in pieces.iter().filter(|(path, _)| !needed.contains(path)) {
        if let Err(error) = changes.remove(path, content) {
            changes.leave_alone(path, error.message);
        }
    }
}

fn tracked<'p>(workspace: &Workspace, files: impl IntoIterator<Item = &'p HostPath>) -> Vec<HostPath> {
    let mut arguments = vec!["--literal-pathspecs", "ls-files", "-z", "--"];
    arguments.extend(files.into_iter().filter_map(|path| paths::below(&workspace.root, path)));
    let listed = workspace.host.git(&workspace.root, &arguments, &[]).map(|git| git.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listed).split_terminator('\0').map(|path| workspace.path(path)).collect()
}

fn finish_putting_in(
    workspace: &Workspace,
    sites: &[InstallTarget],
    mut changes: Changes,
    dry_run: bool,
) -> Result<InstallReport> {
    let limits: Vec<_> = sites.iter().filter_map(|site| subfolders::put_in(workspace, site, &mut changes)).collect();
    let mut report = InstallReport::new(sites, changes.report(), dry_run);
    report.notes.extend(limits.into_iter().map(Into::into));
    if sites.iter().any(|site| site.place.program == Program::Missing) {
        report.notes.push(format!("The hooks cannot run yet: `planrail` is not on the PATH. {}", files::HOW_TO_GET));
    }
    let is_rewired = |site: &&InstallTarget| changes.alters(&follow_links(workspace.host, &site.layout.hooks_file));
    let rewired: Vec<_> = sites.iter().filter(is_rewired).collect();
    report.notes.extend(rewired.iter().map(|site| site.layout.trust.into()));
    if dry_run {
        return Ok(report);
    }
    if sites.iter().any(|site| site.place.reach != Reach::User) {
        local::prepare(workspace)?;
    }
    changes.write()?;
    // An agent may stop trusting a hook that has changed, so it has to be seen firing again.
    for site in rewired.iter().filter(|site| site.place.has(&workspace.state_path(""))) {
        local::write(workspace, &local::heartbeat(site.agent), "")?;
    }
    Ok(report)
}
