//! Verbs that write a file of a fixed name, which their words do not show.

use super::verb_table::{Row, row};
use crate::files::child;
use crate::is_listed;
use crate::shell::Shell;
use crate::shell::arguments::Arguments;

/// Each with its path, from the current folder or from `~`. A folder to fill ends in `/`.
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
        if row.verb_in(&arguments).is_none() || arguments.has(EXCEPTIONS) {
            continue;
        }
        match (row.outcome.strip_prefix("~/"), row.outcome.strip_suffix('/')) {
            (Some(in_home), _) => shell.write(&child(&shell.values("HOME").concat(), in_home)),
            (_, Some(folder)) => shell.write_inside(folder),
            _ => shell.write(row.outcome),
        }
    }
}
