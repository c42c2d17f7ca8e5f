//! Finding the `planrail` command that a hook should call.

use planrail_base::error::Result;
use planrail_base::host::{FileKind, Host};
use planrail_base::limits::MAX_DEPTH;
use planrail_base::paths::HostPath;
use planrail_base::{paths, text};

const IN_PROJECT: [&str; 4] =
    [".venv/bin/planrail", "venv/bin/planrail", ".venv/Scripts/planrail.exe", "node_modules/.bin/planrail"];

pub const HOW_TO_GET: &str =
    "Install the npm or the Python package, globally or in this project, then run `planrail sync`.";

/// Where a hook finds planrail.
#[derive(Debug, Clone, PartialEq)]
pub enum Program {
    OnPath,
    /// From the root.
    InProject(&'static str),
    /// For settings that stay on this machine.
    Here(HostPath),
    /// Nowhere lasting, as when it runs through npx. Hooks look on the PATH.
    Missing,
}

impl Program {
    /// A native executable comes first, since a hook starts once for every tool call.
    pub(super) fn find(host: &dyn Host, root: &HostPath, for_project: bool, is_shared: bool) -> Result<Self> {
        let in_project = IN_PROJECT.into_iter().filter(|_| for_project);
        let mut found: Vec<_> = in_project.map(|path| (Self::InProject(path), root.join(path))).collect();
        let lasting = |path: &HostPath| !path.contains("/_npx/") && !path.contains("/node_modules/.bin/");
        let on_path = on_path(host, "planrail")?.into_iter().filter(lasting);
        if is_shared {
            found.extend(on_path.take(1).map(|path| (Self::OnPath, path)));
        } else {
            // Shells name the running command in `_`.
            let running = host
                .env("_")?
                .filter(|path| paths::is_absolute(path) && path.ends_with("/planrail"))
                .map(HostPath::new);
            found.extend(on_path.chain(running.filter(lasting)).map(|path| (Self::Here(path.clone()), path)));
        }
        found.retain(|(_, path)| is_runnable(host, path));
        let native = found.iter().find(|(_, path)| is_native(host, path));
        Ok(native.or(found.first()).map_or(Self::Missing, |(program, _)| program.clone()))
    }

    /// As one word of a shell command. `root` is how that shell spells the project's folder.
    pub fn word(&self, root: &str) -> String {
        match self {
            Self::OnPath | Self::Missing => "planrail".into(),
            Self::InProject(path) => format!("\"{root}/{path}\""),
            Self::Here(path) => text::shell_word(path).into(),
        }
    }

    /// As PowerShell starts it, where a command cannot begin with a quoted word. `root` is an expression for the
    /// project's folder. None if the word for any other shell will do, or the program is not one for Windows.
    pub fn powershell_call(&self, base: &HostPath, root: &str) -> Option<String> {
        let on_windows = !base.starts_with('/');
        match self {
            Self::InProject(path) if path.ends_with(".exe") => Some(format!("& ({root} + '/{path}')")),
            // npm also leaves a PowerShell script there, which Windows by default refuses to run.
            Self::InProject(path) if on_windows => Some(format!("& ({root} + '/{path}.cmd')")),
            Self::Here(path) if on_windows => Some(format!("& '{}'", path.replace('\'', "''"))),
            _ => None,
        }
    }

    /// As a plugin looks for it: a bare name, or a path from the project's folder.
    pub fn path(&self) -> &str {
        match self {
            Self::OnPath | Self::Missing => "planrail",
            Self::InProject(path) => path,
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

fn is_native(host: &dyn Host, path: &HostPath) -> bool {
    !path.ends_with(".cmd") && host.read(path, 0, 2).is_ok_and(|start| start != b"#!")
}

/// Where a file that may be a link really is.
pub fn follow_links(host: &dyn Host, path: &HostPath) -> HostPath {
    let follow = |path: &HostPath| {
        host.stat(path).ok().flatten().filter(|stat| stat.kind == FileKind::Link)?;
        Some(path.parent()?.join(&host.read_link(path).ok()?))
    };
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_DEPTH).last().unwrap_or_else(|| path.clone())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::files::settings::hook_program;

    #[test]
    fn a_call_for_powershell_is_written_only_for_windows_and_is_known_again() {
        let call = |program: &Program, base| program.powershell_call(&HostPath::new(base), "$GEMINI_PROJECT_DIR");
        let npm = Program::InProject("node_modules/.bin/planrail");
        let here = Program::Here(HostPath::new("C:/Users/O'Neil x/planrail.exe"));
        assert_eq!(call(&npm, "/shop"), None);
        for (program, word) in [(npm, "'/node_modules/.bin/planrail.cmd'"), (here, "'C:/Users/O''Neil x/planrail.exe'")]
        {
            let command = call(&program, "C:/shop").map(|call| format!("{call} hook stop --agent gemini"));
            assert_eq!(hook_program(&json!({ "command": command })), Some(word));
        }
    }
}
