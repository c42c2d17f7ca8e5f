//! Formatters, and linters that fix.
//!
//! Given a folder, one changes few of its files, and its own settings leave others out. In a run, the check after the
//! call says which changed. With no such check, each file that it would take is counted as written.

use planrail_base::git::IgnoreFile;

use super::{base_name, extension};
use crate::effect::{EffectKind, Weight};
use crate::files::{Last, child};
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::{Shell, is_known, pattern};
use crate::view::EntryKind;

const WEB: &str = "js jsx mjs cjs ts tsx mts cts json jsonc css scss less html vue md mdx yaml yml graphql";
const SCRIPTS: &str = "js jsx mjs cjs ts tsx mts cts vue svelte";
const BIOME: &str = "js jsx mjs cjs ts tsx mts cts json jsonc css";
const PYTHON: &str = "py pyi";
const C: &str = "c h cc cpp cxx hpp hh m mm proto";

const PATTERN_SIGNS: [char; 4] = ['*', '?', '{', '['];

/// Options that take a value in any formatter that has them.
const VALUED: &str = "--config --config-path --ignore-path --ignore-pattern --plugin --parser --ext --rule --rulesdir \
    --format --output-format --output-file --max-warnings --cache-location --log-level --loglevel --stdin-filepath \
    --stdin-filename --print-width --tab-width --trailing-comma --end-of-line --line-length --target-version --exclude \
    --extend-exclude --include --select --extend-select --ignore --profile --settings-path --skip --edition --style \
    --max-line-length --manifest-path --package --dialect --only --except --fix-type";

struct Formatter {
    /// With its verb, if it has one.
    command: &'static str,
    extensions: &'static str,
    /// It writes only with one of these options; always, if there are none.
    when: &'static str,
    /// It only reports with one of these.
    unless: &'static str,
    /// Its own short options that take a value.
    valued: &'static str,
    ignore_file: &'static str,
    /// With no operand it takes the current folder, and not standard input.
    starts_here: bool,
}

const fn tool(command: &'static str, extensions: &'static str) -> Formatter {
    Formatter {
        command,
        extensions,
        when: "",
        unless: "--check --diff",
        valued: "",
        ignore_file: "",
        starts_here: false,
    }
}

impl Formatter {
    const fn when(self, when: &'static str) -> Self {
        Self { when, unless: "--diff", ..self }
    }

    const fn unless(self, unless: &'static str) -> Self {
        Self { unless, ..self }
    }

    const fn valued(self, valued: &'static str) -> Self {
        Self { valued, ..self }
    }

    const fn ignoring(self, ignore_file: &'static str) -> Self {
        Self { ignore_file, ..self }
    }

    const fn here(self) -> Self {
        Self { starts_here: true, ..self }
    }
}

const FORMATTERS: &[Formatter] = &[
    tool("prettier", WEB).when("-w --write").ignoring(".prettierignore"),
    tool("eslint", SCRIPTS).when("--fix").valued("-c -f -o").ignoring(".eslintignore").here(),
    tool("oxlint", SCRIPTS).when("--fix").valued("-c -A -D -W").here(),
    tool("standard", SCRIPTS).when("--fix").here(),
    tool("xo", SCRIPTS).when("--fix").here(),
    tool("biome format", BIOME).when("--write --fix").here(),
    tool("biome check", BIOME).when("--write --fix --apply --apply-unsafe").here(),
    tool("biome lint", BIOME).when("--write --fix --apply --apply-unsafe").here(),
    tool("deno fmt", WEB).valued("-c").here(),
    tool("deno lint", SCRIPTS).when("--fix").here(),
    tool("dprint fmt", WEB).valued("-c").here(),
    tool("stylelint", "css scss less").when("--fix").valued("-c -f -o -i").ignoring(".stylelintignore"),
    tool("markdownlint", "md").when("-f --fix").valued("-c -i -o -p -r").ignoring(".markdownlintignore"),
    tool("markdownlint-cli2", "md").when("--fix"),
    tool("mdformat", "md"),
    tool("black", PYTHON).unless("--check --diff -c --code").valued("-l -t -W -c"),
    tool("ruff format", PYTHON).here(),
    tool("ruff check", PYTHON).when("--fix --fix-only --add-noqa").valued("-o").here(),
    tool("ruff", PYTHON).when("--fix"),
    tool("isort", PYTHON).unless("-c --check --check-only --diff -d --stdout").valued("-l -w -p -s -m"),
    tool("autopep8", PYTHON).when("-i --in-place").valued("-j -p"),
    tool("autoflake", PYTHON).when("-i --in-place"),
    tool("yapf", PYTHON).when("-i --in-place").valued("-l -e"),
    tool("pyupgrade", PYTHON),
    tool("rustfmt", "rs").unless("--check --emit --print-config"),
    tool("gofmt", "go").when("-w").valued("-r"),
    tool("gofumpt", "go").when("-w"),
    tool("goimports", "go").when("-w").valued("-local"),
    tool("go fmt", "go").unless("-n").here(),
    tool("clang-format", C).when("-i").unless("-n --dry-run").valued("-style"),
    tool("shfmt", "sh bash").when("-w --write").valued("-i -ln"),
    tool("rubocop", "rb rake gemspec")
        .when("-a -A -x --autocorrect --autocorrect-all --auto-correct")
        .valued("-c -f -o -r")
        .here(),
    tool("terraform fmt", "tf tfvars").unless("-check").valued("-write").here(),
    tool("taplo fmt", "toml").here(),
    tool("stylua", "lua").unless("-c --check"),
    tool("dart format", "dart").unless("-o --output").valued("-o -l"),
    tool("mix format", "ex exs").unless("--check-formatted --dry-run").here(),
    tool("zig fmt", "zig"),
    tool("swiftformat", "swift").unless("--lint --dryrun"),
    tool("ktlint", "kt kts").when("-F --format").here(),
    tool("google-java-format", "java").when("-i -r --replace"),
    tool("php-cs-fixer fix", "php").unless("--dry-run"),
    tool("sqlfluff fix", "sql").valued("-d -r -e").here(),
    tool("sqlfluff format", "sql").valued("-d").here(),
    tool("sqlfluff lint", "sql").when("--fix"),
    tool("buf format", "proto").when("-w --write").here(),
];

/// Whether there is a row for it.
pub(super) fn run(shell: &mut Shell, name: &str, words: &[String]) -> bool {
    let arguments_of = |formatter: &Formatter| match formatter.command.strip_prefix(name)? {
        "" => Some(words),
        verb => words.split_first().filter(|(first, _)| verb.strip_prefix(' ') == Some(first)).map(|(_, rest)| rest),
    };
    let Some((formatter, words)) = FORMATTERS.iter().find_map(|row| Some((row, arguments_of(row)?))) else {
        return false;
    };
    let mut arguments = Arguments::new(words, &format!("{VALUED} {}", formatter.valued));
    if !is_listed(formatter.unless, "-o") {
        arguments.values("-o --output-file").into_iter().for_each(|file| shell.write(file));
    }
    let is_off = arguments.has(formatter.unless)
        || words.iter().any(|word| is_listed(formatter.unless, word) || word == "-write=false");
    if !is_off && (formatter.when.is_empty() || arguments.has(formatter.when)) {
        if arguments.operands.is_empty() && formatter.starts_here {
            arguments.operands.push(".");
        }
        format(shell, formatter, &arguments);
    }
    true
}

fn format(shell: &mut Shell, formatter: &Formatter, arguments: &Arguments) -> Option<()> {
    let (left_out, operands): (Vec<&str>, Vec<&str>) =
        arguments.operands.iter().partition(|word| word.starts_with('!'));
    let ignore_file = arguments.value("--ignore-path").unwrap_or(formatter.ignore_file);
    let mut rules = shell
        .locate(ignore_file, Last::Follow)
        .and_then(|path| shell.simulation.files.text(&path))
        .unwrap_or_default()
        .to_string();
    let excluded = arguments.values("--ignore-pattern --exclude --extend-exclude --skip");
    for rule in excluded.iter().flat_map(|list| list.split([',', '|'])).chain(left_out) {
        rules.extend(["\n", rule.trim_start_matches('!').trim_start_matches("./")]);
    }
    let ignored = IgnoreFile::new(&rules);
    for operand in operands.into_iter().filter(|operand| *operand != "-") {
        let operand = operand.strip_suffix("/...").unwrap_or(operand);
        if leave_to_the_check(shell, operand, formatter.command) {
            continue;
        }
        for file in files_named(shell, operand, formatter.extensions)? {
            if !ignored.covers(file.trim_start_matches("./")) {
                shell.write(&file);
            }
        }
    }
    Some(())
}

/// Whether the operand is a part of the tree, whose changes are checked afterwards. Only a block on all of it stops that.
fn leave_to_the_check(shell: &mut Shell, operand: &str, command: &str) -> bool {
    let folder = if is_pattern(shell, operand) { fixed_folder(operand) } else { operand };
    let files = &shell.simulation.files;
    let folder =
        shell.locate(folder, Last::Follow).filter(|path| files.in_root(path).is_some() && files.is_folder(path));
    let Some(folder) = folder.filter(|_| shell.policy.checks_afterwards()) else { return false };
    shell.simulation.record(EffectKind::Change, &child(&folder, "**"), false, Weight::Faint);
    shell.simulation.opaque(&format!("`{command}` rewrites whichever files need it"));
    true
}

fn is_pattern(shell: &Shell, operand: &str) -> bool {
    operand.contains(PATTERN_SIGNS) && shell.kind(operand, Last::Follow).is_none()
}

/// The folder that a pattern starts with.
fn fixed_folder(pattern: &str) -> &str {
    pattern.split(PATTERN_SIGNS).next().and_then(|start| start.rsplit_once('/')).map_or("", |(folder, _)| folder)
}

/// A file, the files of a folder, or those that a quoted pattern matches.
fn files_named(shell: &mut Shell, operand: &str, extensions: &str) -> Option<Vec<String>> {
    let kind = shell.kind(operand, Last::Follow);
    let is_pattern = is_pattern(shell, operand);
    if !is_known(operand) || !(is_pattern || kind == Some(EntryKind::Folder)) {
        // A word that names nothing is the value of some option.
        let is_file = kind.is_some() || !is_known(operand) || is_listed(extensions, extension(operand));
        return Some(Vec::from_iter(is_file.then(|| operand.to_owned())));
    }
    shell.must_look()?;
    let folder = if is_pattern { fixed_folder(operand) } else { operand };
    let glob = if is_pattern {
        Some(pattern::path_pattern(operand).or_else(|| shell.give_up("a pattern cannot be read"))?)
    } else {
        None
    };
    let mut files = source_files(shell, folder, extensions);
    files.retain(|file| !is_known(file) || glob.as_ref().is_none_or(|glob| glob.matches(file)));
    Some(files)
}

fn source_files(shell: &Shell, folder: &str, extensions: &str) -> Vec<String> {
    shell.files_in(&[folder], &|_, path, kind| {
        let is_source = match kind {
            EntryKind::Folder => !is_listed(".git .planrail node_modules .venv venv", base_name(path)),
            _ => is_listed(extensions, extension(path)),
        };
        is_source && !shell.is_ignored(&child(folder, path), kind)
    })
}

/// For a formatter that cannot be given files, and most often leaves them as they are: only a block stops it.
pub(super) fn format_project(shell: &mut Shell, extensions: &str, command: &str) -> Option<()> {
    if leave_to_the_check(shell, ".", command) {
        return Some(());
    }
    shell.must_look()?;
    for file in source_files(shell, ".", extensions) {
        let path = shell.target(&file, Last::Follow)?;
        shell.simulation.record(EffectKind::Change, &path, false, Weight::Faint);
    }
    shell.simulation.opaque(&format!("`{command}` rewrites whichever files need it"));
    Some(())
}
