//! Test runners, linters, compilers and bundlers. Left to themselves they write caches and build folders, so only the
//! outputs that their options name are judged in advance. The project's code that they run is judged afterwards.

use super::Handlers;
use crate::effect::Weight;
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell};

pub(super) const HANDLERS: Handlers =
    &[("mvn", maven), ("gradle", gradle), ("protoc grpc_tools.protoc", protoc), ("keytool", keytool)];

/// With one of these, a tool rewrites sources or snapshots of its own choosing.
const REWRITING: &str = "--fix --write --update --updateSnapshot --update-snapshots --test-update-snapshots \
    --snapshot-update --bless --init -update -fix";

struct Tool {
    names: &'static str,
    /// Empty if it does not matter. `_` joins the words of one.
    verbs: &'static str,
    /// The options whose value is a file or a folder to write.
    outputs: &'static str,
    /// Its own options that are like those in [`REWRITING`].
    rewriting: &'static str,
}

const fn tool(names: &'static str, verbs: &'static str) -> Tool {
    Tool { names, verbs, outputs: "", rewriting: "" }
}

impl Tool {
    const fn outputs(self, outputs: &'static str) -> Self {
        Self { outputs, ..self }
    }

    const fn rewriting(self, rewriting: &'static str) -> Self {
        Self { rewriting, ..self }
    }
}

const TOOLS: &[Tool] = &[
    tool("pytest py.test unittest doctest py_compile compileall mypy pylint bandit basedpyright", ""),
    tool("ty pyrefly", "check"),
    tool("coverage", "report"),
    tool("jest vitest ava", "").rewriting("-u"),
    tool("mocha jasmine svelte-check publint commitlint", ""),
    tool("playwright bun", "test").rewriting("-u"),
    tool("cypress", "run"),
    tool("deno", "test check bench"),
    tool("tsc tsgo vue-tsc", "").outputs("--outDir --outdir --outFile --declarationDir"),
    tool("esbuild", "").outputs("--outfile --outdir"),
    tool("bun", "build").outputs("--outfile --outdir"),
    tool("babel swc", "").outputs("-o --out-file -d --out-dir"),
    tool("tsup tsdown", "").outputs("-d --out-dir"),
    tool("rollup", "").outputs("-o --file -d --dir"),
    tool("webpack", "").outputs("-o --output-path"),
    tool("tailwindcss postcss", "").outputs("-o --output"),
    tool("vite astro vitepress", "build check").outputs("--outDir"),
    tool("next nuxt nuxi nest ng react-scripts react-router remix docusaurus", "build lint test typecheck"),
    tool("cargo", "test t build b check c clippy doc bench nextest clean llvm-cov audit deny"),
    tool("go", "test build clean tool_cover"),
    tool("golangci-lint", "run version"),
    tool("staticcheck govulncheck gotestsum", ""),
    tool("dotnet", "test build clean").outputs("-o --output"),
    tool("swift", "test build"),
    tool("mix", "test compile"),
    tool("flutter dart", "test analyze"),
    tool("zig", "test"),
    tool("mkdocs", "build").outputs("-d --site-dir"),
    tool("javac", "").outputs("-d"),
    tool("rspec phpunit phpstan ctest bats", ""),
];

/// Generators of source code, each with the options that name its output. Its settings may name more.
const GENERATORS: &[(&str, &str)] = &[
    ("openapi-typescript openapi-ts openapi-generator openapi-generator-cli swagger-codegen", "-o --output"),
    ("json2ts datamodel-codegen oapi-codegen swag", "-o --output"),
    ("quicktype", "-o --out"),
    ("mockgen", "-destination --destination"),
    ("drizzle-kit typedoc", "--out"),
    ("git-cliff", "-o --output -p --prepend"),
    ("bindgen cbindgen stringer", "-o --output -output"),
    ("moq", "-out"),
];

/// Whether there is a row for it.
pub(super) fn run(shell: &mut Shell, name: &str, words: &[String]) -> bool {
    if let Some((_, outputs)) = GENERATORS.iter().find(|(names, _)| is_listed(names, name)) {
        for output in Arguments::new(words, outputs).values(outputs) {
            shell.write_output(output, Weight::Full);
        }
        shell.simulation.opaque(&format!("`{name}` may write more than its options name"));
        return true;
    }
    let leading = Arguments::new(words, "-C --manifest-path --config --color");
    let (verb, detail) = (leading.operand(0), leading.operand(1));
    let has_verb = |verbs| is_listed(verbs, verb) || is_listed(verbs, &format!("{verb}_{detail}"));
    let is_meant = |tool: &&Tool| is_listed(tool.names, name) && (tool.verbs.is_empty() || has_verb(tool.verbs));
    let Some(tool) = TOOLS.iter().find(is_meant) else { return false };
    let arguments = Arguments::new(words, tool.outputs);
    for output in arguments.values(tool.outputs).into_iter().filter(|_| !arguments.has("--noEmit")) {
        shell.write_output(output, Weight::Full);
    }
    let command = if tool.verbs.is_empty() { name.into() } else { format!("{name} {verb}") };
    let mut options = words.iter().filter_map(|word| word.split('=').next());
    match options.find(|option| is_listed(REWRITING, option) || is_listed(tool.rewriting, option)) {
        Some(option) => shell.simulation.opaque(&format!("`{command} {option}` rewrites whichever files need it")),
        None => shell.simulation.runs(&command),
    }
    true
}

fn maven(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    const PHASES: &str = "clean validate compile test-compile test package integration-test verify install \
        dependency:tree checkstyle:check spotless:check";
    let arguments = Arguments::new(words, "-D -P -T -f --file -pl --projects -rf -s --settings -l");
    let publishes = |goal: &str| is_listed("deploy deploy:deploy deploy:deploy-file release:perform", goal);
    run_goals(shell, name, &arguments.operands, publishes, |goal| is_listed(PHASES, goal))
}

fn gradle(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    const BUILDING: &str = "clean build assemble check test compile classes jar bootJar lint detekt tasks dependencies";
    let arguments = Arguments::new(words, "-D -P -p --project-dir -x --exclude-task --tests --console --warning-mode");
    if arguments.has("-m --dry-run") {
        shell.simulation.runs(name);
        return None;
    }
    let tasks: Vec<&str> = arguments.operands.iter().filter_map(|path| path.rsplit(':').next()).collect();
    let publishes =
        |task: &str| is_listed("upload deploy", task) || (task.starts_with("publish") && !task.contains("Local"));
    let builds = |task: &str| {
        BUILDING.split(' ').any(|start| task.starts_with(start)) || task.ends_with("Test") || task.ends_with("Check")
    };
    run_goals(shell, name, &tasks, publishes, builds)
}

fn run_goals(
    shell: &mut Shell,
    name: &str,
    goals: &[&str],
    publishes: fn(&str) -> bool,
    builds: fn(&str) -> bool,
) -> Option<Ran> {
    for goal in goals.iter().filter(|goal| publishes(goal)) {
        shell.destructive(&format!("`{name} {goal}` changes what is published"));
    }
    match goals.iter().find(|goal| !builds(goal)) {
        Some(goal) => shell.simulation.opaque(&format!("planrail does not know what `{name} {goal}` writes")),
        None => shell.simulation.runs(name),
    }
    None
}

/// Each plugin has an option of its own, such as `--go_out=OPTIONS:FOLDER`.
fn protoc(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let options = words.iter().filter_map(|word| word.split('=').next());
    let outputs: Vec<&str> = options.filter(|option| option.starts_with("--") && option.ends_with("_out")).collect();
    let outputs = format!("-o {}", outputs.get(..32).unwrap_or(&outputs).join(" "));
    for value in Arguments::new(words, &outputs).values(&outputs) {
        let after_options = value.rsplit_once(':').filter(|(options, _)| options.len() > 1);
        shell.write_output(after_options.map_or(value, |(_, folder)| folder), Weight::Full);
    }
    shell.opaque(&format!("`{name}` names its own files"))
}

fn keytool(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let has_any = |verbs| words.iter().any(|word| is_listed(verbs, word));
    let output = if has_any("-list -printcert -printcertreq -printcrl -help") {
        return None;
    } else if has_any("-exportcert -export -certreq") {
        "-file"
    } else if has_any("-importkeystore") {
        "-destkeystore"
    } else {
        "-keystore"
    };
    let Some(file) = words.iter().skip_while(|word| *word != output).nth(1) else {
        return shell.opaque("`keytool` may write a store of its own choosing");
    };
    shell.write(file);
    None
}
