//! Verbs that write a file of a fixed name, which their words do not show.

use super::irreversible::matching_start;
use crate::files::child;
use crate::is_listed;
use crate::shell::Shell;
use crate::shell::arguments::Arguments;

struct Row {
    programs: &'static str,
    /// How its operands start, with commas between the choices. `*` is any text.
    verbs: &'static str,
    /// It writes only with one of these options; always, if there are none.
    when: &'static str,
    /// From the current folder, or from `~`. A folder to fill ends in `/`.
    path: &'static str,
}

const fn row(programs: &'static str, verbs: &'static str, path: &'static str) -> Row {
    Row { programs, verbs, when: "", path }
}

impl Row {
    const fn when(self, when: &'static str) -> Self {
        Self { when, ..self }
    }
}

const ROWS: &[Row] = &[
    row("pre-commit prek", "autoupdate,auto-update,migrate-config", ".pre-commit-config.yaml"),
    row("poetry uv", "version ?*", "pyproject.toml"),
    row("uv", "python pin ?*", ".python-version"),
    row("pyenv", "local ?*", ".python-version"),
    row("npm-check-updates ncu", "*", "package.json").when("-u --upgrade"),
    row("volta corepack", "pin,use,up", "package.json"),
    row("nodenv", "local ?*", ".node-version"),
    row("rbenv", "local ?*", ".ruby-version"),
    row("asdf", "local ?*,set ?*", ".tool-versions"),
    row("prisma", "migrate dev", "prisma/migrations/").when("-n --name --create-only"),
    row("prisma", "db pull", "prisma/schema.prisma"),
    row("cargo", "upgrade,set-version", "Cargo.toml"),
    row("cargo", "sqlx prepare", ".sqlx/"),
    row("cargo sqlx diesel", "sqlx migrate add,migrate add,migration generate", "migrations/"),
    row("rails", "generate migration,g migration", "db/migrate/"),
    row("go", "env", "~/.config/go/env").when("-w -u"),
    row("go", "work init,work use,work edit", "go.work"),
    row("kustomize", "edit,create", "kustomization.yaml"),
    row("gradle", "wrapper,:wrapper", "gradle/wrapper/gradle-wrapper.properties"),
    row("mvn", "wrapper:wrapper", ".mvn/wrapper/maven-wrapper.properties"),
    row("mvn", "versions:set*,versions:use-*,versions:update-*", "pom.xml"),
];

/// With one of these, it writes nothing, or somewhere else.
const EXCEPTIONS: &str = "--help --dry-run --check --print --global --home -p --package --manifest-path --schema \
    --source --migration-dir --cwd --packageFile -C --directory --project -f --file -c --config";

/// The command is read as usual afterwards, since it may write more.
pub(super) fn record(shell: &mut Shell, name: &str, words: &[String]) {
    for row in ROWS.iter().filter(|row| is_listed(row.programs, name)) {
        // Maven's `-Dname=value` is one option, and not a row of letters.
        let arguments = Arguments::new(words, "-D?");
        let has_verb = row.verbs.split(',').any(|verb| matching_start(verb, &arguments.operands).is_some());
        if !has_verb || arguments.has(EXCEPTIONS) || !(row.when.is_empty() || arguments.has(row.when)) {
            continue;
        }
        match (row.path.strip_prefix("~/"), row.path.strip_suffix('/')) {
            (Some(in_home), _) => shell.write(&child(&shell.values("HOME").concat(), in_home)),
            (_, Some(folder)) => shell.write_inside(folder),
            _ => shell.write(row.path),
        }
    }
}
