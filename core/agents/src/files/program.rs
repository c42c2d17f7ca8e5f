//! Finding the `planrail` command that a hook should call.

use planrail_base::error::Result;
use planrail_base::host::{FileKind, Host};
use planrail_base::limits::MAX_DEPTH;
use planrail_base::paths::{self, HostPath};

/// The npm package's second command. It runs a hook with the native executable, without starting Node.
pub const LAUNCHER: &str = "planrail-launcher";
const NPM_LAUNCHER: &str = "node_modules/planrail/npm/dist/bin/planrail";
const NPM_LAUNCHER_ON_WINDOWS: &str = "node_modules/planrail/npm/dist/bin/planrail.cmd";
const NPM_COMMAND: &str = "node_modules/.bin/planrail";

/// A package that is installed in the project. Paths are from the root.
#[derive(Debug, PartialEq)]
pub struct Package {
    /// The file that shows it to be installed.
    pub installed: &'static str,
    /// What a hook calls if its line cannot try several files.
    pub on_this_machine: &'static str,
    /// What people and plugins call. This and the rest are the same on every platform, since they are committed.
    pub command: &'static str,
    /// What a hook tries, in order.
    pub for_sh: [&'static str; 2],
    pub for_powershell: [&'static str; 2],
}

const fn in_environment(installed: &'static str, [posix, windows]: [&'static str; 2]) -> Package {
    Package {
        installed,
        on_this_machine: installed,
        command: posix,
        for_sh: [posix, windows],
        for_powershell: [windows, posix],
    }
}

const DOT_VENV: [&str; 2] = [".venv/bin/planrail", ".venv/Scripts/planrail.exe"];
const VENV: [&str; 2] = ["venv/bin/planrail", "venv/Scripts/planrail.exe"];

pub static PACKAGES: [Package; 5] = [
    in_environment(DOT_VENV[0], DOT_VENV),
    in_environment(DOT_VENV[1], DOT_VENV),
    in_environment(VENV[0], VENV),
    in_environment(VENV[1], VENV),
    Package {
        installed: NPM_COMMAND,
        on_this_machine: NPM_LAUNCHER,
        command: NPM_COMMAND,
        for_sh: [NPM_LAUNCHER, NPM_COMMAND],
        for_powershell: [NPM_LAUNCHER_ON_WINDOWS, NPM_COMMAND],
    },
];

pub const HOW_TO_GET: &str =
    "Install the npm or the Python package, globally or in this project, then run `planrail sync`.";

/// Where a hook finds planrail.
#[derive(Debug, Clone, PartialEq)]
pub enum Program {
    OnPath,
    InProject(&'static Package),
    /// For settings that stay on this machine.
    Here(HostPath),
    /// Nowhere lasting, as when it runs through npx. Hooks look on the PATH.
    Missing,
}

impl Program {
    /// The project's own package comes first: it is the one that everybody who shares the settings has.
    pub(super) fn find(host: &dyn Host, root: &HostPath, for_project: bool, is_shared: bool) -> Result<Self> {
        let is_installed = |package: &&Package| for_project && is_runnable(host, &root.join(package.installed));
        if let Some(package) = PACKAGES.iter().find(is_installed) {
            return Ok(Self::InProject(package));
        }
        let lasting = |path: &HostPath| !path.contains("/_npx/") && !path.contains("/node_modules/.bin/");
        let mut on_path = on_path(host, "planrail")?.into_iter().filter(lasting);
        if is_shared {
            return Ok(on_path.next().map_or(Self::Missing, |_| Self::OnPath));
        }
        // Shells name the running command in `_`.
        let running = host.env("_")?.filter(|path| paths::is_absolute(path) && path.ends_with("/planrail"));
        let running = running.map(HostPath::new).filter(|path| lasting(path) && is_runnable(host, path));
        Ok(on_path.next().or(running).map_or(Self::Missing, |command| Self::Here(quickest(host, command))))
    }

    /// As a plugin looks for it: a bare name, or a path from the project's folder.
    pub fn path(&self) -> &str {
        match self {
            Self::OnPath | Self::Missing => "planrail",
            Self::InProject(package) => package.command,
            Self::Here(path) => path,
        }
    }
}

/// Every program of that name on the PATH, in order.
pub fn on_path(host: &dyn Host, name: &str) -> Result<Vec<HostPath>> {
    let search = host.env("PATH")?.unwrap_or_default();
    let on_windows = search.contains(';');
    let suffixes: &[&str] = if on_windows { &[".exe", ".cmd"] } else { &[""] };
    let folders = search.split(if on_windows { ';' } else { ':' }).filter_map(HostPath::parse);
    let files = folders.flat_map(|folder| suffixes.iter().map(move |end| folder.join(&format!("{name}{end}"))));
    Ok(files.filter(|path| is_runnable(host, path)).collect())
}

pub fn is_runnable(host: &dyn Host, path: &HostPath) -> bool {
    let stat = host.stat(&follow_links(host, path)).ok().flatten();
    stat.is_some_and(|stat| stat.kind == FileKind::File && (stat.mode & 0o111 != 0 || !path.starts_with('/')))
}

/// The launcher that came with the npm package's command, or else the command itself.
fn quickest(host: &dyn Host, command: HostPath) -> HostPath {
    let is_script = command.ends_with(".cmd") || host.read(&command, 0, 2).is_ok_and(|start| start == b"#!");
    let launcher = command.folder().join(if command.ends_with(".cmd") { NPM_LAUNCHER_ON_WINDOWS } else { LAUNCHER });
    if is_script && is_runnable(host, &launcher) { launcher } else { command }
}

/// Where a file that may be a link really is.
pub fn follow_links(host: &dyn Host, path: &HostPath) -> HostPath {
    let follow = |path: &HostPath| {
        host.stat(path).ok().flatten().filter(|stat| stat.kind == FileKind::Link)?;
        Some(path.parent()?.join(&host.read_link(path).ok()?))
    };
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_DEPTH).last().unwrap_or_else(|| path.clone())
}
