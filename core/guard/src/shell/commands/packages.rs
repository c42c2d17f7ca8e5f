//! Package managers: the manifests and lock files that they change, the programs that they run, and publishing.

use super::{Handlers, builds, formatters, owned, tasks, unknown_program, wrappers};
use crate::effect::{EffectKind, Weight};
use crate::files::{Last, SOME_NAME, child};
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell, is_known};

pub(super) const HANDLERS: Handlers = &[
    ("npm pnpm yarn", node_packages),
    ("npx pnpx bunx uvx", run_package),
    ("pip", pip),
    ("pip-compile", pip_compile),
    ("cargo uv poetry pdm pipenv pipx hatch flit twine go bundle gem composer dotnet helm vsce", manager),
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

/// Writes the nearest file of that name, or a new one beside the manifest.
fn write_nearest(shell: &mut Shell, file: &str, manifest: &str) {
    let folder = shell.folder_with(file).or_else(|| shell.folder_with(manifest));
    shell.write(&child(&folder.unwrap_or_default(), file));
}

/// Where installed programs go depends on the machine, but it is not in the project.
fn install_globally(shell: &mut Shell, place: &str) {
    // A project's task fetches its tools only where they are missing.
    if shell.tasks.is_empty() {
        shell.simulation.record(EffectKind::Change, &format!("/{SOME_NAME}/{place}"), true, Weight::Full);
    }
    shell.simulation.opaque("installing a package may run its scripts");
}

/// A program goes where the command says, or else among the machine's own.
fn install_program(shell: &mut Shell, manager: &str, arguments: &Arguments) {
    let variable = match manager {
        "go" => "GOBIN",
        "cargo" => "CARGO_INSTALL_ROOT",
        _ => "PIPX_HOME",
    };
    let folder = arguments.value("--root").map_or_else(|| shell.values(variable).concat(), String::from);
    if is_known(&folder) && !folder.is_empty() { shell.write_inside(&folder) } else { install_globally(shell, "bin") }
}

const NODE_READERS: &str = "ls list ll la view v info show outdated why explain search help help-search doctor ping \
    whoami root bin prefix fund docs repo bugs query diff licenses cache store";
const NODE_INSTALLS: &str = "install i in add a ci clean-install uninstall remove rm un r unlink update up upgrade dedupe \
    prune install-test it";

/// The verbs that a manager answers itself, even if the package has a script of that name.
const NODE_VERBS: &str = "publish unpublish deprecate audit pkg config c get set set-script version init create pack \
    link global rebuild import patch patch-commit approve-builds setup env deploy login logout pm workspaces npm";
const NODE_VALUED: &str = "--prefix -C --dir --cwd --workspace --filter -F --registry --tag --cache --omit --include \
    --loglevel --pack-destination -m --message --preid --location --access --otp --reporter --workspace-concurrency";

/// One call of npm, pnpm, Yarn or Bun.
struct NodeCall<'w> {
    manager: &'w str,
    verb: &'w str,
    /// The words after the verb.
    rest: &'w [String],
    /// The manager's own options, without those that it passes on to a script.
    arguments: Arguments<'w>,
    /// The script or program that it is to run, and the words for that.
    script: Option<(&'w str, Vec<String>)>,
}

impl<'w> NodeCall<'w> {
    fn new(manager: &'w str, words: &'w [String]) -> Self {
        let valued = format!("{NODE_VALUED} {}", if manager == "npm" { "-w" } else { "" });
        let from_verb = Arguments::leading(words, &valued).1;
        let (verb, rest) = from_verb.split_first().map_or(("", from_verb), |(verb, rest)| (verb.as_str(), rest));
        let is_own = [NODE_VERBS, NODE_READERS, NODE_INSTALLS].iter().any(|verbs| is_listed(verbs, verb));
        let from_script = match verb {
            "run" | "run-script" | "exec" | "x" | "dlx" => Arguments::leading(rest, &valued).1,
            "test" | "t" | "start" | "stop" => from_verb,
            "deploy" if manager != "npm" && manager != "pnpm" => from_verb,
            _ if manager == "npm" || is_own => &[],
            _ => from_verb,
        };
        // npm takes every option before `--` for itself. The others stop at the script's name.
        let own_words = if manager == "npm" { words.len() } else { words.len() - from_script.len() };
        let arguments = Arguments::new(words.get(..own_words).unwrap_or_default(), &valued);
        let script = from_script.split_first().map(|(name, after)| {
            let passed_on = match manager {
                "npm" => owned(&Arguments::new(after, &valued).operands),
                _ => after.strip_prefix(&["--".to_owned()]).unwrap_or(after).to_vec(),
            };
            (if name == "t" { "test" } else { name.as_str() }, passed_on)
        });
        let is_bare_yarn = verb.is_empty() && manager == "yarn" && arguments.has_only("--frozen-lockfile --immutable");
        Self { manager, verb: if is_bare_yarn { "install" } else { verb }, rest, arguments, script }
    }
}

pub(super) fn node_packages(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    if let ("yarn", [verb, package, rest @ ..]) = (name, words)
        && verb == "workspace"
    {
        let call = [&[name.to_owned()], rest].concat();
        tasks::in_packages(shell, &[package], &|shell| drop(shell.run(&call)));
        return None;
    }
    let call = NodeCall::new(name, words);
    let selection = call.arguments.values("--workspace -w --filter -F");
    let is_everywhere = call.arguments.has("--workspaces -r --recursive") || words.iter().any(|word| word == "-ws");
    let names_packages = is_listed(NODE_INSTALLS, call.verb) && call.arguments.operands.len() > 1;
    Some(shell.subshell(|shell| {
        shell.enter(call.arguments.value("--prefix -C --dir --cwd").unwrap_or_default());
        if selection.is_empty() && !is_everywhere {
            return in_package(shell, &call, false).unwrap_or_default();
        } else if call.script.is_some() || names_packages {
            tasks::in_packages(shell, &selection, &|shell| drop(in_package(shell, &call, selection.len() != 1)));
        } else if !publishes_or_reads(shell, &call) {
            shell.simulation.opaque(&format!("`{name}` works in other packages of the workspace"));
        }
        Ran::default()
    }))
}

/// `is_one_of_many` lets a package lack the script.
fn in_package(shell: &mut Shell, call: &NodeCall, is_one_of_many: bool) -> Option<Ran> {
    let NodeCall { manager, verb, rest, arguments, .. } = call;
    match (*verb, &call.script) {
        ("exec" | "x" | "dlx", _) => {
            let is_picker =
                |word: &String| is_listed("-w --workspace --workspaces", word.split('=').next().unwrap_or(word));
            let bare = call.script.as_ref().filter(|_| *manager == "npm" && rest.iter().any(is_picker));
            let bare = bare.map(|(program, words)| [&[(*program).to_owned()], words.as_slice()].concat());
            return run_package(shell, manager, bare.as_deref().unwrap_or(rest));
        }
        // npm hands the option to every npm that the script starts.
        (_, Some(_)) if arguments.has("--dry-run") => shell.simulation.opaque("it runs a script of the package"),
        (_, Some((script, words))) if tasks::run_script(shell, script, words) => {}
        (_, Some(_)) if is_one_of_many => shell.simulation.runs(&format!("{manager} {verb}")),
        (_, Some((program, words))) if *manager != "npm" && !is_listed("test start stop", program) => {
            // It may still be a script, of a package that could not be read.
            shell.simulation.runs(&format!("{manager} {program}"));
            return Some(shell.run(&[&[(*program).to_owned()], words.as_slice()].concat()));
        }
        (_, Some((script, _))) => shell.simulation.opaque(&format!("planrail cannot find the script `{script}`")),
        // Yarn and Bun lack some of npm's verbs, such as `docs`.
        _ if is_listed("yarn bun", manager)
            && is_listed(NODE_READERS, verb)
            && tasks::run_script(shell, verb, rest) => {}
        _ if publishes_or_reads(shell, call) => {}
        ("audit", _) => change_packages(shell, manager, "update", arguments),
        _ if is_listed(NODE_INSTALLS, verb) => change_packages(shell, manager, verb, arguments),
        _ => {
            unknown_program::run(shell, manager, rest);
            change_package(shell, manager, verb, arguments);
        }
    }
    None
}

/// Whether it is one of the verbs that write none of the package's files.
fn publishes_or_reads(shell: &mut Shell, call: &NodeCall) -> bool {
    let NodeCall { manager, verb, arguments, .. } = call;
    match (*verb, arguments.operand(1)) {
        _ if arguments.has("--dry-run --help") => true,
        ("publish" | "unpublish" | "deprecate", _) | ("npm", "publish") => {
            shell.destructive(&format!("`{manager} {verb}` changes what is published"));
            true
        }
        ("audit", "fix") => false,
        ("pkg" | "config" | "c", "get" | "list" | "ls") | ("audit" | "get" | "run" | "run-script" | "", _) => true,
        ("version", "") => *manager != "yarn",
        _ => is_listed(NODE_READERS, verb),
    }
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
            || shell.folder_with(lock_file(name)).is_none())
    {
        write_nearest(shell, lock_file(name), "package.json");
    }
    let folder = child(&shell.folder_with("package.json").unwrap_or_default(), "node_modules");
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
            (name == "npm" && shell.folder_with(lock_file(name)).is_some())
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

fn pip_compile(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(
        words,
        "-o --output-file -P --upgrade-package -c --constraint -i --index-url --extra --resolver",
    );
    let beside_source = match arguments.operands.as_slice() {
        [source] => source.strip_suffix(".in").map(|stem| format!("{stem}.txt")),
        _ => None,
    };
    let output = arguments.value("-o --output-file").or(beside_source.as_deref()).unwrap_or("requirements.txt");
    if output != "-" && !arguments.has("-n --dry-run") {
        shell.write(output);
    }
    shell.opaque("`pip-compile` may build the project")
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
        ["get mod_tidy mod_init mod_edit", "", "list doc env version vet help mod_graph mod_why mod_verify"],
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
    if let ("go", [option, folder, rest @ ..]) = (name, words)
        && option == "-C"
    {
        return Some(shell.run_in(folder, &[&[name.to_owned()], rest].concat()));
    }
    let valued =
        "-p --package --manifest-path --project --directory -C -o --output --output-file --color --config --root";
    // Go spells its long options with one dash, as in `-replace`, so they are no rows of letters.
    let is_long_for_go =
        |word: &&String| name == "go" && word.starts_with('-') && word.len() > 2 && !word.starts_with("-o=");
    let own_words: Vec<String> = words.iter().filter(|word| !is_long_for_go(word)).cloned().collect();
    let arguments = Arguments::new(&own_words, valued);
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
        _ if is_verb("publish upload push yank deploy nuget_push") && arguments.has("--help -h") => return None,
        _ if is_verb("publish upload push yank deploy nuget_push") => {
            shell.destructive(&format!("`{name} {verb}` changes what is published"));
        }
        ("cargo", "fmt") if words.iter().any(|word| word == "--check") => return None,
        ("cargo", "fmt") => return formatters::format_project(shell, "rs", "cargo fmt").and(None),
        ("cargo" | "go" | "pipx", "install") => install_program(shell, name, &arguments),
        ("go", "mod") if detail == "vendor" => shell.write_inside("vendor"),
        ("cargo", "vendor") => shell.write_inside(if detail.is_empty() { "vendor" } else { detail }),
        ("cargo", "new") => shell.write_inside(detail),
        ("go", "build") | ("uv" | "poetry" | "pdm", "export") => {
            arguments.value("-o --output --output-file").into_iter().for_each(|file| shell.write(file));
        }
        _ => {}
    }
    if builds::run(shell, name, words) {
        return None;
    }
    // A workspace has one lock file, whichever of its packages is named.
    let picks_package = arguments.has("-p --package") && !row.is_some_and(|row| is_verb(row.locks));
    let is_here = !picks_package && !arguments.has("--manifest-path --project --directory -C") && is_known(verb);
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
