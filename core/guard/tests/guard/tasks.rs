//! Package scripts, task runners, builds, wrappers and inline programs.

use planrail_base::host::MemoryHost;
use planrail_guard::{EffectKind, HostView};

use crate::{approved, assert_labels, bash};

const PACKAGE: &str = r#"{"name": "shop", "workspaces": ["src/packages/*", "!src/packages/old"], "scripts": {
    "test": "vitest run", "build": "rimraf build && tsc --outDir build && cp README.md build/ && echo 1 > VERSION",
    "release": "npm run build && npm publish", "preship": "git push --force", "ship": "echo done",
    "docs": "touch migrations/a.md",
    "wipe": "rm -r", "clean": "rm README.md", "schema": "echo x > migrations/2.sql", "setup": "echo A=1 > .env",
    "client": "rm -r src/generated/cache && tsc", "again": "npm run again", "own": "node tools/own.js",
    "check:types": "tsc --noEmit", "check:all": "npm run schema", "checks": "run-p check:*", "home": "touch ~/.shop"}}"#;

const MAKEFILE: &str = "\
DATA := migrations
TARGET ?= build
RUN = $(TOOL) test
TOOL = go
ifdef CI
WHERE = migrations
else
WHERE = build
endif
.PHONY: test reset src
test: lint
\t@$(RUN) ./... $(ARGS)
lint vet:
\tgo vet ./...
reset: test
\t-rm -r \\
\t  $(DATA)
clean:
\t$(RM) -r ${TARGET}
either:
\trm -r $(WHERE)
guarded:
\techo start
ifdef FORCE
\trm -r migrations
endif
lines:
\tcd migrations
\tfor f in a b; do touch src/$$f; done
src:
\t$(MAKE) reset
README.md:
\trm -r migrations
";

const JUSTFILE: &str = "\
data := \"migrations\"
alias t := test

test *args:
    cargo test {{args}}

[group('data')]
drop folder=\"build\": test
    @rm -r {{ folder }}

reset: test && release
    echo {{data}}

release:
    cargo publish

script:
    #!/usr/bin/env python3
    rm = 1

[working-directory: 'build']
elsewhere:
    rm -r migrations
";

const MISE: &str = r#"
[tasks]
test = "pytest"
ship = { depends = ["test"], run = ["echo go", "npm publish"], alias = "s" }

[tasks."db:drop"]
dir = "migrations"
run = """
rm 1.sql
"""

[tasks.all]
depends = ["db:*"]

[tasks.templated]
run = "rm {{arg(name='file')}}"
"#;

fn project() -> MemoryHost {
    let host = MemoryHost::with_files([
        (".gitignore", "build/\n.env\nsrc/generated/cache/\n"),
        ("README.md", ""),
        ("migrations/1.sql", ""),
        ("build/old.js", ""),
        ("src/app.js", ""),
        ("src/generated/cache/a.js", ""),
        ("package.json", PACKAGE),
        ("src/packages/web/package.json", r#"{"name": "@shop/web", "scripts": {"test": "jest", "ship": "echo"}}"#),
        ("src/packages/api/package.json", r#"{"name": "@shop/api", "scripts": {"ship": "npm publish"}}"#),
        ("src/packages/old/package.json", r#"{"name": "old", "scripts": {"test": "npm publish"}}"#),
        ("tests/repo/pnpm-workspace.yaml", "packages:\n  - 'apps/**'\n"),
        ("tests/repo/apps/a/b/package.json", r#"{"name": "deep", "scripts": {"ship": "npm publish"}}"#),
        ("Makefile", MAKEFILE),
        ("justfile", JUSTFILE),
        ("mise.toml", MISE),
    ])
    .unwrap();
    host.set_env("HOME", "/home/dev");
    host
}

/// Each line is a label and a command, in which `\n` stands for a line's end.
#[track_caller]
fn assert_lines(lines: &str) {
    let cases = lines.trim().lines().map(|line| line.trim().split_once(' ').unwrap());
    let cases: Vec<_> = cases.map(|(label, command)| (label, bash(&command.replace("\\n", "\n")))).collect();
    assert_labels(&approved(MemoryHost::ROOT), &HostView::new(&project()), &cases);
}

#[test]
fn package_scripts_are_followed() {
    assert_lines(
        "pass npm test
        pass cd src && yarn test --run
        pass pnpm vitest run
        pass bun test
        pass npm run
        ask npm run release
        ask bun run release
        ask node --run release
        ask yarn ship
        stop npm run wipe -- migrations
        stop pnpm wipe -f migrations
        stop npm run checks
        stop yarn docs
        pass npm docs
        stop npx concurrently -n a,b 'npm:schema' 'npm test'
        opaque npm run release --dry-run
        opaque npm run own
        opaque npm run missing
        opaque npm run again
        stop npm run again; rm migrations/1.sql
        opaque pnpm unknown",
    );
}

#[test]
fn a_task_is_stopped_only_for_what_the_check_afterwards_would_find_too_late() {
    assert_lines(
        "opaque npm run build
        pass npm run client
        ask npm run clean
        ask npm run home
        stop npm run schema",
    );
    let policy = approved(MemoryHost::ROOT);
    let effects = planrail_guard::effects(&bash("npm run setup"), &policy, &HostView::new(&project())).effects;
    assert!(effects.iter().any(|effect| effect.subject == ".env"), "{effects:?}");
}

#[test]
fn workspace_commands_reach_the_packages_that_they_pick() {
    assert_lines(
        "pass pnpm --filter web test
        pass pnpm --filter @shop/web ship
        pass pnpm -r test
        pass pnpm --filter '!api' run ship
        pass pnpm --filter web exec tsc --noEmit
        pass npm exec -w src/packages/web -- tsc --noEmit
        pass npx turbo run test
        ask pnpm --filter '@shop/*' ship
        ask pnpm run -F ./src/packages/api ship
        ask npm run ship -w src/packages/api
        ask npm run ship --workspaces
        ask yarn workspace @shop/api ship
        ask pnpm -r publish
        ask turbo ship --filter=api
        ask cd tests/repo && pnpm --filter deep ship
        opaque pnpm --filter nothing test
        opaque pnpm --filter web... test
        opaque pnpm -r install",
    );
}

#[test]
fn make_just_and_mise_tasks_are_followed() {
    assert_lines(
        "pass make
        pass make -j 4 vet clean lines
        pass make -n reset
        stop make reset
        stop make src
        stop cd src && make -C .. clean TARGET=migrations
        opaque make either
        opaque make guarded
        opaque make README.md
        opaque make missing
        pass just
        pass just t -p shop
        pass just drop
        stop cd src && just drop migrations
        ask just reset
        opaque just script
        opaque just elsewhere
        pass mise run test -- -x
        ask mise s
        stop mise run test ::: all
        opaque mise run templated
        opaque mise run missing",
    );
}

#[test]
fn wrappers_hide_nothing() {
    assert_lines(
        "ask rtk git reset --hard
        ask rtk proxy git clean -fd
        pass rtk git status
        ask mise exec node@22 -- git reset --hard
        stop mise x -c 'rm migrations/1.sql'
        ask dotenv -e .env.test -- npm publish
        ask dotenv -c test -- npm publish
        ask dotenv -f .env.test run npm publish
        pass dotenv -e .env.test -- vitest
        ask direnv exec . git push -f
        ask ./mvnw clean deploy
        ask ./gradlew :lib:publish
        pass ./mvnw -q -pl deploy test
        pass ./gradlew test --tests ShopTest
        opaque ./gradlew publishToMavenLocal
        ask with-secrets --profile dev git push --force
        ask ./tools/retry 3 npm run release
        stop with-secrets -- rm -r migrations
        opaque with-secrets git status
        opaque storage rm -r bucket/old
        opaque ssh box rm -r migrations",
    );
}

#[test]
fn outputs_that_options_name_are_judged() {
    assert_lines(
        "stop npx tsc --outDir migrations
        pass npx tsc --outDir migrations --noEmit
        pass npx tsc --outDir build
        ask npx vite build --outDir site
        stop protoc --go_out=paths=source_relative:migrations shop.proto
        stop protoc --python_out migrations shop.proto
        opaque protoc --go_out=. shop.proto
        stop npx openapi-typescript shop.yaml -o migrations/api.ts
        opaque openapi-generator generate -i shop.yaml -o src/client
        stop new-generator --out-dir migrations
        opaque new-generator --output json -o notes.txt
        opaque npx jest -u
        opaque cargo clippy --fix",
    );
}

#[test]
fn inline_programs_show_the_paths_that_they_spell_out() {
    assert_lines(
        r#"stop python3 -c "open('migrations/1.sql', mode='a').write('x')"
        stop python3 - <<'E'\nfrom pathlib import Path\nbase = Path('migrations')\np = base / '1.sql'\np.write_text('')\nE
        stop python3 -c "import os; os.remove(os.path.join('migrations', '1.sql'))"
        stop python3 -c "import shutil; shutil.copy('README.md', 'migrations')"
        ask python3 -c "(Path.home() / '.zshrc').open('w')"
        stop node -e "require('fs').writeFileSync('migrations/1.sql', '')"
        stop node <<'E'\nconst f = `migrations/1.sql`;\nconst s = t.replace(/'/g, '');\nawait fs.promises.writeFile(f, s)\nE
        opaque python3 -c "print(open('migrations/1.sql').read(), open('README.md', 'rb'))"
        opaque python3 -c "print(\"open('README.md', 'w')\")  # open('README.md', 'w')"
        opaque python3 -c "p = 'README.md'; p = pick(); open(p, 'w')"
        opaque python3 - <<'E'\np = 'README.md'\nfor p in files: open(p, 'w')\nE
        opaque python3 -c "open('README.md' + ending, 'w'); (folder / 'README.md').write_text(''); open(f'{a}.md', 'w')"
        opaque python3 -c "os.chdir('src'); open('README.md', 'w')"
        opaque node -e "fs.writeFileSync(path.join(folder, 'README.md'), '')""#,
    );
}

#[test]
fn task_files_that_explode_are_opaque() {
    let variables: String =
        (0..40).map(|level| format!("V{level} = {}\n", format!("$(V{})", level + 1).repeat(30))).collect();
    let calls = |level: usize| format!("npm run s{};", level + 1).repeat(30);
    let scripts: serde_json::Map<_, _> = (0..20).map(|level| (format!("s{level}"), calls(level).into())).collect();
    let host = MemoryHost::with_files([
        ("Makefile", format!("{variables}all:\n\techo $(V0)\n")),
        ("package.json", serde_json::json!({ "scripts": scripts }).to_string()),
        ("mise.toml", format!("tasks = {}", "[".repeat(100_000))),
    ])
    .unwrap();
    let cases = ["make", "npm run s0", "mise run all"].map(|command| ("opaque", bash(command)));
    assert_labels(&approved(MemoryHost::ROOT), &HostView::new(&host), &cases);
}

#[test]
fn what_runs_the_projects_code_is_left_open_for_the_check_afterwards() {
    let (host, policy) = (project(), approved(MemoryHost::ROOT));
    for command in
        ["pytest -q", "cargo build", "go test ./...", "npm test", "make lint", "./mvnw verify", "node --test"]
    {
        let effects = planrail_guard::effects(&bash(command), &policy, &HostView::new(&host)).effects;
        assert!(!effects.is_empty() && effects.iter().all(|it| it.kind == EffectKind::Runs), "{command}: {effects:?}");
    }
}
