//! Tools that add a migration. They choose the file's name, so what counts is the folder that it goes in.

use super::base_name;
use super::verb_table::matching_verb;
use crate::files::child;
use crate::is_listed;
use crate::shell::Shell;
use crate::shell::arguments::Arguments;

/// Each tool's names, its verbs with commas between them, and its usual folders. The first that exists is meant.
const TOOLS: &[(&str, &str, &str)] = &[
    ("alembic", "revision,merge", "alembic/versions migrations/versions"),
    ("flask", "db migrate,db revision", "migrations/versions"),
    ("migrate goose", "create", ""),
    ("dbmate", "new", "db/migrations"),
    ("atlas", "migrate new,migrate diff", "migrations"),
    ("knex", "migrate:make", "migrations"),
    ("sequelize", "migration:generate,migration:create", "migrations"),
    ("drizzle-kit", "generate", "drizzle"),
    ("supabase", "migration new", "supabase/migrations"),
    ("artisan", "make:migration", "database/migrations"),
    ("mix", "ecto.gen.migration", "priv/repo/migrations"),
];
const FOLDER_OPTIONS: &str = "-dir --dir --migrations-dir --migrations-directory --migrations-path --version-path";
const OTHER_VALUED: &str = "-ext -m --message -n --name -d --dataSource --changelog-file --settings";
/// With one of these, it writes nothing, or takes its folder from a file.
const EXCEPTIONS: &str = "--help --dry-run --check --config --out";

/// The command is read as usual afterwards, since it may write more.
pub(super) fn record(shell: &mut Shell, name: &str, words: &[String]) {
    let (name, words) = match words.split_first() {
        Some((script, rest)) if is_listed("python php", name) => (base_name(script), rest),
        _ => (name, words),
    };
    let is_typeorm = name.starts_with("typeorm");
    let tool = TOOLS.iter().find(|(names, ..)| is_listed(names, name));
    if tool.is_none() && !is_typeorm && !is_listed("manage.py django-admin liquibase", name) {
        return;
    }
    let arguments = Arguments::new(words, &format!("{FOLDER_OPTIONS} {OTHER_VALUED}"));
    match (arguments.operand(0), tool) {
        _ if arguments.has(EXCEPTIONS) => {}
        (_, Some((_, verbs, usual))) => {
            let named = arguments.value(FOLDER_OPTIONS).map(|folder| folder.trim_start_matches("file://"));
            let folder = named.or_else(|| usual.split_whitespace().find(|folder| shell.is_folder(folder)));
            if matching_verb(verbs, &arguments.operands).is_some() {
                folder.into_iter().for_each(|folder| shell.write_inside(folder));
            }
        }
        ("makemigrations", _) => {
            for folder in arguments.operands_from(1).iter().map(|app| child(app, "migrations")) {
                if shell.is_folder(&folder) {
                    shell.write_inside(&folder);
                }
            }
        }
        ("migration:generate" | "migration:create", _) if is_typeorm => {
            arguments.operand(1).rsplit_once('/').into_iter().for_each(|(folder, _)| shell.write_inside(folder));
        }
        ("generate-changelog" | "diff-changelog", _) => {
            arguments.value("--changelog-file").into_iter().for_each(|file| shell.write(file));
        }
        _ => {}
    }
}
