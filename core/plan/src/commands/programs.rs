//! What one simple command is for, told from its program and arguments alone.

use planrail_base::paths;

use super::shell_line::{Part, unquoted};
use super::vocabulary::{any_listed, is_listed, plain_words};
use super::wrappers::{PACKAGE_MANAGERS, WRAPPERS};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It only prepares the shell, as `cd` does, or says something, as `echo` does.
    Neutral,
    /// Tests, a linter or a build: its exit code is a verdict on the work.
    Verdict,
    /// A small question with a yes or no, such as `test -f` or `python -c`.
    Assertion,
    /// `grep` and its like, which may be meant to find something or to find nothing.
    Search,
    /// It shows something for a person to judge, and exits 0 whatever it shows.
    Display,
    /// A script or program of the project, whose name does not say what it does.
    Program,
    /// Perhaps a program that planrail does not know, and perhaps no command at all.
    Unknown,
    /// An install, a generator or a formatter. The rest of a line means the same without it.
    SetUp,
    /// It changes files or history, or needs a server, a device or an account.
    Work,
    NeverExits,
}

/// Each row is a list of programs, a list of the verbs that may follow (any, if empty), and what that is for.
/// The first row that fits decides.
const ROWS: &[(&str, &str, Purpose)] = &[
    ("cd export source . set unset echo printf true exit pushd popd", "", Purpose::Neutral),
    (TEST_RUNNERS, "", Purpose::Verdict),
    (LINTERS, "", Purpose::Verdict),
    ("cargo", "test nextest check clippy build doc deny audit llvm-cov tarpaulin machete", Purpose::Verdict),
    ("go dotnet swift zig stack cabal dune lein forge bazel bazelisk meson", "test build vet", Purpose::Verdict),
    ("flutter dart", "test analyze build", Purpose::Verdict),
    ("deno bun", "test check lint", Purpose::Verdict),
    ("mix", "test compile credo dialyzer precommit", Purpose::Verdict),
    ("rails artisan manage.py django-admin playwright sbt hatch", "test test:system check", Purpose::Verdict),
    ("next nuxt nuxi vite astro ng nest mkdocs mdbook uv poetry", "build lint check typecheck test", Purpose::Verdict),
    ("ruff biome buf helm", "check ci lint", Purpose::Verdict),
    ("terraform tofu prisma openspec composer", "validate", Purpose::Verdict),
    ("cypress pre-commit", "run", Purpose::Verdict),
    ("cmake", "--build", Purpose::Verdict),
    (SERVERS, "", Purpose::NeverExits),
    (
        "next nuxt nuxi vite astro ng nest wrangler vercel netlify expo fastapi",
        "dev start serve preview",
        Purpose::NeverExits,
    ),
    ("rails artisan manage.py django-admin hugo jekyll mkdocs mdbook mix", SERVING_VERBS, Purpose::NeverExits),
    ("flask streamlit flutter", "run", Purpose::NeverExits),
    ("cargo dotnet cypress prisma", "watch open studio", Purpose::NeverExits),
    ("test [ ! diff cmp", "", Purpose::Assertion),
    ("grep egrep fgrep rg ag", "", Purpose::Search),
    ("git", "grep", Purpose::Search),
    ("git", "status diff log show ls-files rev-parse check-ignore", Purpose::Display),
    ("ls cat head tail wc find tree jq yq sort uniq cut tr awk stat du which less tee", "", Purpose::Display),
    ("cargo go dotnet swift deno dart", "run", Purpose::Program),
    ("pip pip3 uv poetry pipenv pdm bundle composer gem brew apt apt-get conda playwright", "", Purpose::SetUp),
    ("cargo go dotnet mix flutter dart deno prisma buf protoc sqlc mockgen", "", Purpose::SetUp),
    (WORKERS, "", Purpose::Work),
];

const TEST_RUNNERS: &str = "pytest py.test unittest tox nox jest vitest mocha ava rspec phpunit pest ctest bats \
    gotestsum ginkgo behave busted";
const LINTERS: &str = "tsc vue-tsc tsgo svelte-check eslint oxlint stylelint knip mypy pyright basedpyright flake8 \
    pylint bandit py_compile compileall rubocop standardrb brakeman phpstan psalm phpcs golangci-lint staticcheck \
    govulncheck shellcheck hadolint yamllint actionlint markdownlint markdownlint-cli2 swiftlint ktlint xcodebuild \
    sphinx-build lint-imports";
const SERVERS: &str = "uvicorn gunicorn hypercorn daphne http.server http-server live-server serve nodemon air watch \
    watchexec ptw webpack-dev-server storybook jupyter ngrok foreman overmind celery redis-server";
const SERVING_VERBS: &str = "s server serve runserver phx.server console shell tinker";
const WORKERS: &str = "git gh rm rmdir mv cp mkdir touch ln chmod chown sed tar unzip sudo kill pkill killall sleep \
    open xdg-open code vim curl wget http grpcurl nc ssh scp rsync psql mysql sqlite3 redis-cli mongosh docker \
    docker-compose podman kubectl helm terraform tofu pulumi cdk sam aws gcloud az firebase supabase vercel netlify \
    wrangler fly heroku alembic rails artisan manage.py django-admin drizzle-kit adb xcrun planrail twine dropdb";
/// These rewrite files unless they are told only to check.
const FORMATTERS: &str = "prettier black isort rustfmt gofmt goimports gofumpt clang-format shfmt pint swiftformat";
const ONLY_CHECKS: &str = "--check --check-only --check-formatted --verify-no-changes --set-exit-if-changed --test";
const REWRITES: &str =
    "--fix --write --apply --autocorrect --update-snapshots --updateSnapshot --snapshot-update -update";
const WATCHES: &str = "--watch --watchAll --watch=true --ui --reload --looponfail --continuous --inspect-brk --pdb";

/// Options of wrappers and task runners that are followed by a value.
const VALUED_OPTIONS: &str = "--filter -F --prefix --workspace --cwd --dir --directory --project --package --python \
    --extra --group --with --from -C -p -f -pl -x --tests --manifest-path --configuration";
const TASK_RUNNERS: &str = "make just task rake mise turbo nx gradle gradlew mvn mvnw mage";
const INTERPRETERS: &str = "python python3 py node tsx ts-node bun sh bash zsh ruby php perl lua Rscript pwsh";

// The words that scripts and targets are named with.
const CHECKING_NAMES: &str = "test tests spec specs check checks lint linter typecheck types tsc verify validate \
    validation ci e2e smoke coverage cov vet clippy analyze detekt ktlint eslint mypy pytest vitest jest qa selftest";
const BUILDING_NAMES: &str = "build compile assemble package all";
const WORKING_NAMES: &str = "install i add remove uninstall update upgrade init create new setup bootstrap generate gen \
    codegen regen migrate migration migrations seed db deploy release publish push sync format fmt prettier fix write \
    apply clean reset bump version link docs up down stop connected archive";
const SERVING_NAMES: &str = "dev start serve server preview storybook run runserver bootrun studio";

pub(super) fn purpose(part: &Part) -> Purpose {
    let words: Vec<String> = part.words.iter().map(|word| unquoted(word.trim_matches(['(', ')']))).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_in_background = part.words.iter().any(|word| word.ends_with('&'));
    match of_words(unwrapped(&words)) {
        Purpose::Unknown => Purpose::Unknown,
        _ if is_in_background => Purpose::NeverExits,
        _ if writes_a_file(&part.words) => Purpose::Work,
        purpose => purpose,
    }
}

fn writes_a_file(words: &[&str]) -> bool {
    let is_kept = |target: &str| !target.starts_with("/dev/") && !target.starts_with("/tmp/");
    words.windows(2).any(|pair| matches!(pair, [">" | ">>", target] if is_kept(target)))
}

/// Without the variables and the wrappers in front.
fn unwrapped<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    let is_variable = |name: &str| !name.is_empty() && name.chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9' | '_'));
    loop {
        words = match (words, WRAPPERS.iter().find_map(|wrapper| words.strip_prefix(*wrapper))) {
            (_, Some(rest)) | (["xargs", rest @ ..], _) => after_options(rest),
            ([first, rest @ ..], _) if first.split_once('=').is_some_and(|(name, _)| is_variable(name)) => rest,
            (["timeout", _, rest @ ..], _) => rest,
            ([first, "-m", rest @ ..], _) if first.contains("python") && is_known(rest) => rest,
            (["php" | "python" | "python3", rest @ ..], _) if is_known(rest) => rest,
            _ => return words,
        };
    }
}

fn is_known(words: &[&str]) -> bool {
    let name = words.first().map_or("", |word| program_name(word));
    is_listed(FORMATTERS, name) || ROWS.iter().any(|(programs, ..)| is_listed(programs, name))
}

/// `./node_modules/.bin/jest` and `jest@29` are both `jest`. A path to anything but an executable keeps its folders.
fn program_name(word: &str) -> &str {
    let is_executable = word.contains("bin/") || word.starts_with("./") || word.ends_with("manage.py");
    let name = if is_executable { paths::file_name(word) } else { word };
    name.split_once('@').map_or(name, |(name, _)| name)
}

fn after_options<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    loop {
        words = match words {
            [option, _, rest @ ..] if is_listed(VALUED_OPTIONS, option) => rest,
            [option, rest @ ..] if option.starts_with(['-', '+']) => rest,
            _ => return words,
        };
    }
}

fn of_words(words: &[&str]) -> Purpose {
    let Some((first, arguments)) = words.split_first() else { return Purpose::Unknown };
    let name = program_name(first);
    let purpose = of_program(first, name, arguments);
    let watches = any_listed(WATCHES, arguments)
        || (name == "tsc" && arguments.contains(&"-w"))
        || (name == "vitest" && any_listed("watch dev", arguments))
        || (name == "ng" && arguments.contains(&"test") && !any_listed("--watch=false --no-watch", arguments));
    let rewrites = any_listed(REWRITES, arguments)
        || (is_listed("jest vitest npm pnpm yarn", name) && arguments.contains(&"-u"))
        || (name == "rubocop" && any_listed("-a -A", arguments));
    match purpose {
        Purpose::Display if name == "tail" && any_listed("-f -F", arguments) => Purpose::NeverExits,
        Purpose::Display if any_listed("-delete -exec", arguments) => Purpose::Work,
        Purpose::Verdict | Purpose::Program if watches => Purpose::NeverExits,
        Purpose::Verdict | Purpose::Program if rewrites => Purpose::SetUp,
        Purpose::Program | Purpose::SetUp if arguments.last() == Some(&"--help") => Purpose::Assertion,
        purpose => purpose,
    }
}

fn of_program(path: &str, name: &str, arguments: &[&str]) -> Purpose {
    let operands = after_options(arguments);
    let verb = operands.first().copied().unwrap_or_default();
    let fits = |(programs, verbs, _): &&(&str, &str, Purpose)| {
        let has_verb = is_listed(verbs, verb) || arguments.first().is_some_and(|first| is_listed(verbs, first));
        is_listed(programs, name) && (verbs.is_empty() || has_verb)
    };
    let has_tasks = PACKAGE_MANAGERS.contains(&name) || is_listed(TASK_RUNNERS, name);
    let formats = is_listed(FORMATTERS, name) || (!has_tasks && is_listed("fmt format", verb) && is_known(&[name]));
    if formats {
        return if any_listed(ONLY_CHECKS, arguments) { Purpose::Verdict } else { Purpose::SetUp };
    }
    if is_listed("docker docker-compose podman", name) && stays_attached(arguments) {
        return Purpose::NeverExits;
    }
    match ROWS.iter().find(fits) {
        // Alone, these words are names: `cargo`, `test`, `git`.
        Some((.., purpose))
            if arguments.is_empty()
                && *purpose != Purpose::Verdict
                && !is_listed("true exit tail head cat less", name) =>
        {
            Purpose::Unknown
        }
        Some((.., purpose)) => *purpose,
        None if name == "bun" && verb.contains('.') => of_script(verb),
        None if PACKAGE_MANAGERS.contains(&name) => of_package_manager(operands),
        None if is_listed(TASK_RUNNERS, name) => of_targets(name, operands),
        None if is_listed(INTERPRETERS, name) || name.starts_with("python3.") => of_interpreter(name, arguments),
        None if is_script(path) => of_script(path),
        // `openspec archive`, `kamal deploy`
        None if is_listed(WORKING_NAMES, verb) && name.chars().all(|c| c.is_ascii_lowercase() || c == '-') => {
            Purpose::SetUp
        }
        None => Purpose::Unknown,
    }
}

fn stays_attached(arguments: &[&str]) -> bool {
    (arguments.contains(&"up") && !any_listed("-d --detach", arguments))
        || (arguments.contains(&"logs") && arguments.last() == Some(&"-f"))
}

fn of_package_manager(operands: &[&str]) -> Purpose {
    match operands {
        [] => Purpose::Unknown,
        ["ci", ..] => Purpose::SetUp,
        ["t", ..] => Purpose::Verdict,
        ["run" | "run-script", rest @ ..] | ["workspace", _, rest @ ..] => match after_options(rest) {
            ["run", script, ..] | [script, ..] => of_name(script),
            [] => Purpose::Unknown,
        },
        ["exec", rest @ ..] => of_words(rest),
        [script, ..] if of_name(script) == Purpose::Program && is_known(operands) => of_words(operands),
        [script, ..] => of_name(script),
    }
}

/// `make lint test` is a check only if each of its targets is.
fn of_targets(runner: &str, operands: &[&str]) -> Purpose {
    let (mut purposes, mut rest) = (Vec::new(), operands);
    while let Some((target, after)) = rest.split_first() {
        // A Gradle task is named after its module: `:app:test`.
        let target = if runner.starts_with("gradle") { target.rsplit(':').next().unwrap_or(target) } else { target };
        let is_lead = !after.is_empty() && is_listed("clean run run-many affected", target);
        purposes.extend((!is_lead && !target.contains(['=', '>'])).then(|| of_name(target)));
        rest = after_options(after);
    }
    let gravest = [Purpose::NeverExits, Purpose::SetUp, Purpose::Program, Purpose::Verdict];
    let with_no_target = if runner == "make" { Purpose::Verdict } else { Purpose::Unknown };
    gravest.into_iter().find(|purpose| purposes.contains(purpose)).unwrap_or(with_no_target)
}

fn of_interpreter(name: &str, arguments: &[&str]) -> Purpose {
    let is_shell = name.ends_with("sh");
    let options: Vec<&str> = arguments.iter().copied().take_while(|word| word.starts_with('-')).collect();
    match arguments.get(options.len()) {
        _ if any_listed("--test --check", &options) => Purpose::Verdict,
        None => Purpose::Unknown,
        Some(_) if is_shell && options.contains(&"-n") => Purpose::Verdict,
        Some(_) if is_shell && options.contains(&"-c") => Purpose::Program,
        Some(_) if any_listed("-c -e -p -r -l --eval", &options) => Purpose::Assertion,
        Some(_) if arguments.contains(&"--test") => Purpose::Verdict,
        Some(script) => of_script(script),
    }
}

/// Whether a word, standing first in a command, is a path that is run and not one that is only named.
fn is_script(word: &str) -> bool {
    let has_extension = paths::file_name(word).contains('.');
    let is_in_scripts = ["./", "bin/", "script/", "scripts/"].iter().any(|folder| word.starts_with(folder));
    word.contains('/') && !word.ends_with('/') && (word.ends_with(".sh") || (is_in_scripts && !has_extension))
}

fn of_script(path: &str) -> Purpose {
    let file = paths::file_name(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let words = name_words(stem);
    let is_test = [words.first(), words.last()].into_iter().flatten().any(|word| is_listed("test tests spec", word));
    let is_among_tests = path.split('/').rev().skip(1).any(|folder| is_listed("test tests", folder));
    match of_name(stem) {
        Purpose::SetUp if is_test && !words.first().is_some_and(|word| is_listed("setup generate create", word)) => {
            Purpose::Verdict
        }
        // `build-index.py` makes something, and `run.py` may do anything.
        Purpose::Verdict if words.len() > 1 && !any_listed(CHECKING_NAMES, &words) => Purpose::SetUp,
        Purpose::NeverExits if is_test => Purpose::Verdict,
        Purpose::NeverExits if stem == "run" && is_among_tests => Purpose::Verdict,
        Purpose::NeverExits if stem.starts_with("run") && !stem.contains("serve") => Purpose::Program,
        Purpose::Program if is_among_tests => Purpose::Verdict,
        purpose => purpose,
    }
}

/// What the name of a script or a target says that it does.
fn of_name(name: &str) -> Purpose {
    let words = name_words(name);
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return Purpose::Program };
    let ends_in_check = is_listed("check verify validate test lint", last);
    let is_interactive = is_listed("test:ui test:debug test:e2e:ui e2e:ui cypress:open", name);
    if is_interactive || any_listed("watch", &words) || (is_listed("dev start serve", first) && !ends_in_check) {
        Purpose::NeverExits
    } else if is_listed("fix write update apply format", last) || (is_listed(WORKING_NAMES, first) && !ends_in_check) {
        if is_listed("check lint test", first) && last == "format" { Purpose::Verdict } else { Purpose::SetUp }
    } else if any_listed(CHECKING_NAMES, &words) && first != "connected" {
        Purpose::Verdict
    } else if any_listed(WORKING_NAMES, &words) {
        Purpose::SetUp
    } else if is_listed(BUILDING_NAMES, first) || last == "build" {
        Purpose::Verdict
    } else if any_listed(SERVING_NAMES, &words) {
        Purpose::NeverExits
    } else {
        Purpose::Program
    }
}

/// `ktlintCheck` and `ktlint:check` are both `ktlint` and `check`.
fn name_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    plain_words(&spaced)
}
