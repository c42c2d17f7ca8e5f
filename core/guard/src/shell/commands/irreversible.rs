//! Commands whose work lies beyond the project's files, where no later check can see it or undo it.

use super::base_name;
use super::verb_table::{Row, row};
use crate::is_listed;
use crate::shell::Shell;
use crate::shell::arguments::Arguments;

const INFRASTRUCTURE: &str = "changes live infrastructure";
const DEPLOYS: &str = "changes what is deployed";
const DATABASE: &str = "erases data in a database";
const VOLUMES: &str = "removes volumes, with the data in them";
const PUBLISHES: &str = "changes what is published";
const REMOTE: &str = "deletes from a remote service";

/// Options that may come before the verb, and take a value.
const VALUED: &str = "-n --namespace --context --kube-context --kubeconfig -f --file -p --project --project-name \
    --project-directory --env-file --profile --region -R --repo -a --app -c --config -C --cwd -e --env -h --host -H \
    -s --stack -u -X --method --schema --settings --filter --prefix";
/// With one of these, a command only says what it would do.
const REHEARSALS: &str =
    "--help --dry-run --dryrun --dry --check --syntax-check --preview-only --pretend --sql --snapshot --noop";

/// Each with its harm.
const ROWS: &[Row] = &[
    row(
        "terraform tofu terragrunt",
        "apply,destroy,run-all apply,run-all destroy,state rm,state push,workspace delete",
        INFRASTRUCTURE,
    ),
    row("pulumi", "up,update,destroy,down,stack rm", INFRASTRUCTURE),
    row("cdk cdktf aws-cdk", "deploy,destroy", INFRASTRUCTURE),
    row("ansible-playbook", "?*", INFRASTRUCTURE),
    row("kubectl oc", "delete,drain", INFRASTRUCTURE),
    row("kubectl oc", "apply,replace,patch,scale,set image,rollout restart,rollout undo", DEPLOYS),
    row("helm helmfile", "install,upgrade,uninstall,delete,rollback,apply,sync,destroy", DEPLOYS),
    row("aws", "s3 rm,s3 rb,* delete-*,* terminate-*,* purge-*", REMOTE),
    row("aws", "s3 sync", REMOTE).when("--delete"),
    row("aws", "cloudformation deploy,lambda update-function-code,ecs update-service", DEPLOYS),
    row("gcloud az doctl eksctl", "delete,* delete,storage rm", REMOTE),
    row("gcloud az azd", "deploy,* deploy,up,down", DEPLOYS),
    row("gsutil", "rm,rb", REMOTE),
    row("gh", "pr merge", "merges past the branch's protections").when("--admin"),
    row("vercel netlify", "*", DEPLOYS).when("--prod"),
    row(
        "vercel netlify fly flyctl wrangler firebase firebase-tools serverless sls sst sam kamal eb railway supabase",
        "deploy,pages deploy,functions deploy,publish,promote,rollback,up",
        DEPLOYS,
    ),
    row("serverless sls sst vercel", "remove", DEPLOYS),
    row("fly flyctl wrangler sam heroku", "destroy,delete,* destroy,* delete,*:destroy,pg:reset", REMOTE),
    row("cap", "* deploy", DEPLOYS),
    row("mkdocs docusaurus", "gh-deploy,deploy", DEPLOYS),
    row("gh-pages ghp-import", "*", DEPLOYS).when("-d --dist -p --push"),
    row("wrangler", "d1 migrations apply", "changes a deployed database").when("--remote"),
    row("changeset changesets lerna jsr deno ovsx maturin rye semantic-release", "publish,upload", PUBLISHES),
    row("goreleaser nx jreleaser", "release,full-release", PUBLISHES),
    row("cargo", "release", PUBLISHES).when("-x --execute"),
    row("cargo", "workspaces publish,ws publish", PUBLISHES),
    row("dart flutter mix pod eas", "pub publish,hex.publish,trunk push,submit", PUBLISHES),
    row("turso neonctl pscale", "db destroy,* delete", REMOTE),
    row("git", "push heroku", DEPLOYS),
    row("npm pnpm yarn bun", "run deploy,run deploy?prod*,deploy?prod*", DEPLOYS),
    row("yarn bun make just task", "deploy,deploy?prod*", DEPLOYS),
    row("docker podman", "volume rm,volume remove,volume prune", VOLUMES),
    row("docker podman", "system prune", VOLUMES).when("--volumes"),
    row("docker podman", "compose down,compose rm", VOLUMES).when("-v --volumes"),
    row("docker-compose podman-compose", "down,rm", VOLUMES).when("-v --volumes"),
    row("dropdb", "?*", DATABASE),
    row("mysqladmin", "drop,* drop", DATABASE),
    row("pg_restore", "*", DATABASE).when("--clean"),
    row("mongorestore", "*", DATABASE).when("--drop"),
    row("redis-cli valkey-cli", "flushall,flushdb", DATABASE),
    row("prisma", "migrate reset", DATABASE),
    row("prisma", "db push", DATABASE).when("--force-reset --accept-data-loss"),
    row("prisma", "migrate deploy", "changes a deployed database"),
    row("supabase", "db reset", DATABASE),
    row("rails rake", "db:drop*,db:reset,db:purge,db:migrate:reset,db:schema:load,db:truncate_all", DATABASE),
    row("manage.py django-admin django", "flush,reset_db,migrate * zero", DATABASE),
    row("alembic", "downgrade base", DATABASE),
    row("artisan", "migrate:fresh,migrate:reset,migrate:refresh,db:wipe", DATABASE),
    row("mix", "ecto.drop,ecto.reset", DATABASE),
    row("sequelize typeorm", "db:drop,db:migrate:undo:all,schema:drop", DATABASE),
    row("knex", "migrate:rollback", DATABASE).when("--all"),
    row("diesel sqlx", "database reset,database drop,db reset,db drop", DATABASE),
    row("cargo", "sqlx database reset,sqlx database drop,sqlx db reset,sqlx db drop", DATABASE),
    row("dotnet", "ef database drop", DATABASE),
    row("goose migrate dbmate", "reset,drop,* reset,* drop", DATABASE),
    row("flyway liquibase", "clean,drop-all,dropall", DATABASE),
    row("mvn mvnw gradle gradlew", "*flyway:clean,*flywayclean,*liquibase:dropall", DATABASE),
];

const DATABASE_CLIENTS: &str = "psql mysql mariadb sqlite3 duckdb sqlcmd clickhouse-client mongo mongosh \
    pgcli mycli usql cqlsh snowsql cockroach turso bq wrangler prisma";
/// Their first operand is the real program.
const INTERPRETERS: &str = "python python3 py php ruby";
/// They run the end of their line on another machine, or in a container.
const CARRIERS: &str = "docker podman docker-compose kubectl oc ssh heroku fly";
/// How far into a carrier's line the carried command may start.
const MAX_CARRIER_WORDS: usize = 24;

/// Has a person asked if the command is in the table. What it writes in the project is read as usual afterwards.
pub(super) fn ask_first(shell: &mut Shell, program: &str, words: &[String]) {
    let name = base_name(program).trim_end_matches(".exe").trim_end_matches(".cmd");
    let carried = || {
        let is_carrier =
            name == "ssh" || (is_listed(CARRIERS, name) && words.iter().any(|it| is_listed("exec run", it)));
        let mut starts = (0..words.len().min(MAX_CARRIER_WORDS)).filter(|_| is_carrier);
        starts.find_map(|start| {
            let (program, rest) = words.get(start..)?.split_first()?;
            // A whole command may come as one quoted word.
            let quoted: Vec<String> = program.split_whitespace().map(String::from).collect();
            let (program, quoted) = quoted.split_first()?;
            harm_of(shell, base_name(program), if quoted.is_empty() { rest } else { quoted })
        })
    };
    let script = || {
        let (script, rest) =
            is_listed(INTERPRETERS, name).then(|| Arguments::leading(words, "-W -X -d -I -r").1)?.split_first()?;
        harm_of(shell, base_name(script), rest)
    };
    if let Some(harm) = harm_of(shell, name, words).or_else(script).or_else(carried) {
        shell.destructive(&harm);
    }
}

fn harm_of(shell: &Shell, name: &str, words: &[String]) -> Option<String> {
    if let Some(statement) = is_listed(DATABASE_CLIENTS, name).then(|| erasing_statement(shell, name, words)).flatten()
    {
        return Some(format!("`{statement}` {DATABASE}"));
    }
    let mut rows = ROWS.iter().filter(|row| is_listed(row.programs, name)).peekable();
    rows.peek()?;
    let arguments = Arguments::new(words, VALUED);
    if arguments.has(REHEARSALS) && arguments.value("--dry-run") != Some("none") || words.iter().any(|it| it == "-help")
    {
        return None;
    }
    rows.find_map(|row| {
        let verb = row.verb_in(&arguments)?;
        let option = arguments.options().map(|(option, _)| option).find(|option| is_listed(row.when, option));
        let shown: Vec<&str> = [name, &verb].into_iter().chain(option).filter(|word| !word.is_empty()).collect();
        Some(format!("`{}` {}", shown.join(" "), row.outcome))
    })
}

/// The start of a statement that drops or empties a table or a database, in the client's words or its input.
fn erasing_statement(shell: &Shell, client: &str, words: &[String]) -> Option<String> {
    let database = words.iter().find(|word| !word.starts_with('-'));
    if is_listed("sqlite3 duckdb", client) && database.is_none_or(|file| file == ":memory:" || shell.is_scratch(file)) {
        return None;
    }
    let texts =
        words.iter().map(|word| word.split_once('=').filter(|_| word.starts_with("--")).map_or(&**word, |it| it.1));
    texts.chain([shell.input.rest()]).flat_map(|text| text.split(';')).find_map(|statement| {
        let lines = statement.lines().filter(|line| !line.trim_start().starts_with("--"));
        let statement = lines.collect::<Vec<_>>().join(" ").to_uppercase();
        match statement.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["DROP", what @ ("DATABASE" | "SCHEMA" | "TABLE"), ..] => Some(format!("DROP {what}")),
            ["TRUNCATE", _, ..] => Some("TRUNCATE".into()),
            ["DELETE", "FROM", _] => Some("DELETE FROM".into()),
            _ => [".DROPDATABASE(", ".DROP(", ".DELETEMANY({})"]
                .iter()
                .any(|call| statement.contains(call))
                .then(|| client.into()),
        }
    })
}
