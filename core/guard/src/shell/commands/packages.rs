//! Package managers: the manifests and lock files that they change, the programs that they run, and publishing.

use planrail_base::paths;

use super::{Handlers, formatters, wrappers};
use crate::effect::{EffectKind, Weight};
use crate::files::{Last, SOME_NAME, child};
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell, is_known};

pub(super) const HANDLERS: Handlers = &[
    ("npm pnpm yarn", node_packages),
    ("npx pnpx bunx uvx", run_package),
    ("pip", pip),
    ("cargo uv poetry pdm pipenv pipx hatch flit twine go bundle gem composer dotnet mvn gradle helm vsce", manager),
];

const RUNNER_VALUED: &str = "-p --package -c --call --from --with --python --spec --project --directory --group --extra \
    --env-file -w --workspace --registry --cache --prefix";

/// `npx TOOL`, and all that works like it.
fn run_package(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let (options, rest) = Arguments::leading(words, RUNNER_VALUED);
    if let Some(line) = options.value("-c --call") {
        return Some(wrappers::run_line(shell, line, &[]));
    }
    let (package, arguments) = rest.split_first()?;
    let unversioned = package.trim_start_matches('@').split(['@', '=']).next()?;
    let program = match unversioned.split_once('/').filter(|_| package.starts_with('@')) {
        Some((scope, "cli")) => scope,
        Some((_, program)) => program,
        None => unversioned.strip_suffix("-cli").unwrap_or(unversioned),
    };
    if options.has("-w --workspace --workspaces -m --module") && program != "planrail" {
        return shell.opaque(&format!("`{name}` decides where `{program}` runs"));
    }
    let arguments = arguments.strip_prefix(&["--".to_owned()]).filter(|_| name == "npm").unwrap_or(arguments);
    Some(shell.run_in(options.value("--directory").unwrap_or_default(), &[&[program.to_owned()], arguments].concat()))
}

/// The nearest folder, from here up to the root, that holds a file.
fn folder_with(shell: &Shell, file: &str) -> Option<String> {
    let here = shell.locate(".", Last::Follow)?;
    let mut folders =
        paths::ancestors(&here).filter(|folder| *folder == here || shell.simulation.files.in_root(folder).is_some());
    folders.find(|folder| shell.simulation.files.kind(&child(folder, file)).is_some()).map(String::from)
}

/// Writes the nearest file of that name, or a new one beside the manifest.
fn write_nearest(shell: &mut Shell, file: &str, manifest: &str) {
    let folder = folder_with(shell, file).or_else(|| folder_with(shell, manifest));
    shell.write(&child(&folder.unwrap_or_default(), file));
}

/// Where installed programs go depends on the machine, but it is not in the project.
fn install_globally(shell: &mut Shell, place: &str) {
    shell.simulation.record(EffectKind::Change, &format!("/{SOME_NAME}/{place}"), true, Weight::Full);
    shell.simulation.opaque("installing a package may run its scripts");
}

const NODE_READERS: &str = "ls list ll la view v info show outdated why explain search help help-search doctor ping \
    whoami root bin prefix fund docs repo bugs query diff licenses cache store";
const NODE_INSTALLS: &str = "install i in add a ci clean-install uninstall remove rm un r unlink update up upgrade dedupe \
    prune install-test it";

pub(super) fn node_packages(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let valued = "--prefix -C --dir --cwd --workspace --filter -F --registry --tag --cache --omit --include --loglevel \
                  --pack-destination -m --message --preid --location --access --otp";
    let valued = format!("{valued} {}", if name == "npm" { "-w" } else { "" });
    let (arguments, (_, rest)) = (Arguments::new(words, &valued), Arguments::leading(words, &valued));
    let (verb, rest) = rest.split_first().map_or(("", rest), |(verb, rest)| (verb.as_str(), rest));
    let verb = if verb.is_empty() && name == "yarn" && arguments.has_only("--frozen-lockfile --immutable") {
        "install"
    } else {
        verb
    };
    let is_scattered =
        arguments.has("--workspace --workspaces --filter -F -r --recursive") || arguments.value("-w").is_some();
    Some(shell.subshell(|shell| {
        shell.enter(arguments.value("--prefix -C --dir --cwd").unwrap_or_default());
        match (verb, arguments.operand(1)) {
            ("exec" | "x" | "dlx", _) if !is_scattered => return run_package(shell, name, rest).unwrap_or_default(),
            (tool, _) if name != "npm" && !is_scattered && (tool == "planrail" || formatters::is_formatter(tool)) => {
                return shell.run(&[&[tool.to_owned()], rest].concat());
            }
            ("run" | "run-script" | "test" | "t" | "start", _) => {
                shell.simulation.opaque("it runs a script of the package")
            }
            _ if arguments.has("--dry-run") => {}
            ("publish" | "unpublish" | "deprecate", _) | ("npm", "publish") => {
                shell.destructive(&format!("`{name} {verb}` changes what is published"));
            }
            ("audit", "fix") => change_packages(shell, name, "update", &arguments),
            ("pkg" | "config" | "c", "get" | "list" | "ls") | ("audit" | "get" | "", _) => {}
            ("version", "") if name != "yarn" => {}
            _ if is_listed(NODE_READERS, verb) => {}
            _ if is_scattered => shell.simulation.opaque(&format!("`{name}` works in other packages of the workspace")),
            _ if is_listed(NODE_INSTALLS, verb) => change_packages(shell, name, verb, &arguments),
            _ => change_package(shell, name, verb, &arguments),
        }
        Ran::default()
    }))
}

fn lock_file(manager: &str) -> &'static str {
    match manager {
        "pnpm" => "pnpm-lock.yaml",
        "yarn" => "yarn.lock",
        "bun" => "bun.lock",
        _ => "package-lock.json",
    }
}

fn change_packages(shell: &mut Shell, name: &str, verb: &str, arguments: &Arguments) {
    if arguments.has("-g --global") || arguments.value("--location") == Some("global") {
        return install_globally(shell, "node_modules");
    }
    let is_false = |option| arguments.value(option) == Some("false");
    let saves = !arguments.has("--no-save") && !is_false("--save");
    let is_frozen = verb.ends_with("ci") || verb == "clean-install" || arguments.has("--frozen-lockfile --immutable");
    let locks = saves && !is_frozen && !arguments.has("--no-package-lock --no-lockfile") && !is_false("--package-lock");
    let updates = is_listed("update up upgrade dedupe", verb);
    let names_packages = arguments.operands.len() > 1 && !(updates && name == "npm");
    if names_packages && saves {
        write_nearest(shell, "package.json", "package.json");
    }
    // A bare install leaves alone a lock file that is up to date.
    if locks
        && (names_packages
            || updates
            || arguments.has("--package-lock-only")
            || folder_with(shell, lock_file(name)).is_none())
    {
        write_nearest(shell, lock_file(name), "package.json");
    }
    let folder = child(&folder_with(shell, "package.json").unwrap_or_default(), "node_modules");
    if let Some(path) =
        shell.target(&folder, Last::Follow).filter(|_| !arguments.has("--package-lock-only --lockfile-only"))
    {
        shell.simulation.record(EffectKind::Change, &path, true, Weight::Full);
    }
    if !arguments.has("--ignore-scripts") {
        shell.simulation.opaque("installing a package may run its scripts");
    }
}

fn change_package(shell: &mut Shell, name: &str, verb: &str, arguments: &Arguments) {
    match (verb, arguments.operand(1)) {
        ("pkg" | "set-script", _) => return write_nearest(shell, "package.json", "package.json"),
        ("init", "") => return shell.write("package.json"),
        ("config" | "c" | "set", _) if arguments.value("--location") == Some("project") => {
            return write_nearest(shell, ".npmrc", "package.json");
        }
        ("config" | "c" | "set", _) => return shell.write(&child(&shell.values("HOME").concat(), ".npmrc")),
        ("global", "add" | "remove" | "upgrade") => return install_globally(shell, "node_modules"),
        ("version", _) => {
            write_nearest(shell, "package.json", "package.json");
            (name == "npm" && folder_with(shell, lock_file(name)).is_some())
                .then(|| write_nearest(shell, lock_file(name), ""));
        }
        ("pack", _) => {
            let folder = arguments.value("--pack-destination").unwrap_or_default();
            shell.write(&child(folder, &format!("{SOME_NAME}.tgz")));
        }
        _ => {}
    }
    shell.simulation.opaque(&format!("`{name} {verb}` may run a script of the package"));
}

fn pip(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let valued = "-r --requirement -t --target -d --dest -w --wheel-dir -c -e -i --index-url --prefix --root --python -o --output-file";
    let arguments = Arguments::new(words, valued);
    match (arguments.operand(0), arguments.value("-t --target -d --dest -w --wheel-dir --prefix --root")) {
        (verb, _)
            if arguments.has("--dry-run")
                || is_listed("list show freeze check index help inspect cache tree", verb) => {}
        ("compile", _) => shell.write(arguments.value("-o --output-file")?),
        ("install" | "download" | "wheel", Some(folder)) => shell.write_inside(folder),
        ("download" | "wheel", None) => shell.write(&format!("{SOME_NAME}.whl")),
        ("install", _) if arguments.has("--user") => install_globally(shell, "site-packages"),
        _ => shell.simulation.opaque("`pip` writes to whichever Python environment is active"),
    }
    None
}

/// What a manager's verbs do. Any verb that is not named here is opaque.
struct Manager {
    name: &'static str,
    manifest: &'static str,
    lock: &'static str,
    /// The verbs that change the manifest and the lock file. `_` joins the words of one.
    edits: &'static str,
    /// The verbs that change only the lock file.
    locks: &'static str,
    reads: &'static str,
}

const fn knows(name: &'static str, files: [&'static str; 2], [edits, locks, reads]: [&'static str; 3]) -> Manager {
    Manager { name, manifest: files[0], lock: files[1], edits, locks, reads }
}

const MANAGERS: &[Manager] = &[
    knows(
        "cargo",
        ["Cargo.toml", "Cargo.lock"],
        ["add remove rm init", "update generate-lockfile", "tree metadata search info version help locate-project"],
    ),
    knows("uv", ["pyproject.toml", "uv.lock"], ["add remove init", "lock", "tree help"]),
    knows(
        "poetry",
        ["pyproject.toml", "poetry.lock"],
        ["add remove init", "lock update", "show check search list env_info"],
    ),
    knows("pdm", ["pyproject.toml", "pdm.lock"], ["add remove init", "lock update", "list show info"]),
    knows("pipenv", ["Pipfile", "Pipfile.lock"], ["uninstall", "lock update", "graph"]),
    knows(
        "go",
        ["go.mod", "go.sum"],
        ["get mod_tidy mod_init mod_edit", "", "list doc version vet help mod_graph mod_why"],
    ),
    knows("bundle", ["Gemfile", "Gemfile.lock"], ["add remove init", "update lock", "list show info outdated check"]),
    knows(
        "composer",
        ["composer.json", "composer.lock"],
        ["require remove init", "update", "show outdated why validate"],
    ),
];

fn manager(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let words = words.get(words.iter().take_while(|word| word.starts_with('+')).count()..)?;
    let arguments = Arguments::new(words, "-p --package --manifest-path --project --directory -C -o --color --config");
    let (verb, detail) = (arguments.operand(0), arguments.operand(1));
    let after = |verb: &str| words.splitn(2, |word| word == verb).nth(1).unwrap_or_default();
    let is_verb = |verbs| is_listed(verbs, verb) || is_listed(verbs, &format!("{verb}_{detail}"));
    let row = MANAGERS.iter().find(|row| row.name == name);
    match (name, verb) {
        ("uv" | "poetry" | "pdm" | "pipenv" | "pipx" | "hatch", "run") | ("bundle", "exec") => {
            return run_package(shell, name, after(verb));
        }
        ("uv", "tool") if detail == "run" => return run_package(shell, name, after(detail)),
        ("uv", "pip") => return pip(shell, name, after(verb)),
        ("go", "fmt") => return shell.run_from_tables(name, words),
        _ if arguments.has("--dry-run --check") || row.is_some_and(|row| is_verb(row.reads)) => return None,
        _ if is_verb("publish upload push yank deploy nuget_push") => {
            shell.destructive(&format!("`{name} {verb}` changes what is published"));
        }
        ("cargo", "fmt") if words.iter().any(|word| word == "--check") => return None,
        ("cargo", "fmt") => return formatters::format_project(shell, "rs", "cargo fmt").and(None),
        ("cargo" | "go" | "pipx", "install") => install_globally(shell, "bin"),
        ("cargo", "new") => shell.write_inside(detail),
        ("go", "build") => arguments.value("-o").into_iter().for_each(|file| shell.write(file)),
        _ => {}
    }
    let is_here = !arguments.has("-p --package --manifest-path --project --directory -C") && is_known(verb);
    match row.filter(|row| is_here && (is_verb(row.edits) || is_verb(row.locks))) {
        Some(row) if verb == "init" || detail == "init" => {
            shell.write(&child(if verb == "init" { detail } else { "" }, row.manifest))
        }
        Some(row) => {
            is_verb(row.edits).then(|| write_nearest(shell, row.manifest, row.manifest));
            write_nearest(shell, row.lock, row.manifest);
        }
        None => {}
    }
    shell.opaque(&format!("`{name} {verb}` may build or run the project's code"))
}
