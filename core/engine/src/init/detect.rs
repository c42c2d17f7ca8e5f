//! Working out how a project is tested from the files at its root. Nothing is run.

use std::collections::BTreeSet;

use planrail_base::error::Result;
use planrail_base::json;
use serde_json::Value;

use crate::workspace::Workspace;

/// For each toolchain, the first row whose file exists: that file, text that it must hold, and the command.
const TOOLCHAINS: &[&[(&str, &str, &str)]] = &[
    &[("Cargo.toml", "[workspace]", "cargo test --workspace"), ("Cargo.toml", "", "cargo test")],
    &[("go.mod", "", "go test ./...")],
    &[("mvnw", "", "./mvnw test"), ("pom.xml", "", "mvn test")],
    &[("gradlew", "", "./gradlew test"), ("build.gradle", "", "gradle test"), ("build.gradle.kts", "", "gradle test")],
    &[
        ("Gemfile", "rspec", "bundle exec rspec"),
        ("Gemfile", "rails", "bin/rails test"),
        ("Rakefile", "test", "rake test"),
    ],
    &[("mix.exs", "", "mix test")],
    &[("composer.json", "\"test\"", "composer test"), ("composer.json", "phpunit", "vendor/bin/phpunit")],
    &[("Package.swift", "", "swift test")],
    &[("deno.json", "", "deno test"), ("deno.jsonc", "", "deno test")],
];

const PYTHON_SETTINGS: [&str; 5] =
    ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];

pub fn checks(workspace: &Workspace) -> Result<Vec<String>> {
    let root =
        Root { workspace, names: workspace.host.entries(&workspace.root)?.into_iter().map(|it| it.name).collect() };
    let mut checks = root.node();
    checks.extend(root.python());
    for rows in TOOLCHAINS {
        let row = rows.iter().find(|(file, mark, _)| root.has(file) && root.text(file).contains(mark));
        checks.extend(row.map(|(.., command)| (*command).into()));
    }
    if root.names.iter().any(|name| [".sln", ".slnx", ".csproj", ".fsproj"].iter().any(|end| name.ends_with(end))) {
        checks.push("dotnet test".into());
    }
    // A task runner mostly wraps the commands above, so it would run the tests twice.
    if checks.is_empty() {
        checks.extend(root.task_runner());
    }
    Ok(checks)
}

struct Root<'a> {
    workspace: &'a Workspace<'a>,
    names: BTreeSet<String>,
}

impl Root<'_> {
    fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// A file that cannot be read suggests nothing.
    fn text(&self, path: &str) -> String {
        self.workspace.host.read_text(&self.workspace.path(path)).unwrap_or_default()
    }

    fn node(&self) -> Vec<String> {
        let manifest = json::parse(&self.text("package.json"), "").unwrap_or_default();
        let declared = manifest.get("packageManager").and_then(Value::as_str).unwrap_or_default();
        let locks = [("pnpm", "pnpm-lock.yaml"), ("yarn", "yarn.lock"), ("bun", "bun.lock"), ("bun", "bun.lockb")];
        let manager =
            locks.iter().find(|(name, lock)| declared.starts_with(name) || (declared.is_empty() && self.has(lock)));
        let manager = manager.map_or("npm", |(name, _)| name);
        // npm's placeholder always fails, a watcher never ends, and a fixer changes the tree.
        let is_unfit = |script: &str| {
            script.trim().is_empty()
                || script.contains("no test specified")
                || script.split(' ').any(|word| ["--watch", "--watchAll", "--fix", "--write"].contains(&word))
        };
        let check = |name: &str| {
            manifest.get("scripts")?.get(name)?.as_str().filter(|script| !is_unfit(script))?;
            // `bun test` is bun's own test runner, not the script.
            Some(if name == "test" && manager != "bun" {
                format!("{manager} test")
            } else {
                format!("{manager} run {name}")
            })
        };
        ["test", "typecheck", "type-check", "lint"].into_iter().filter_map(check).collect()
    }

    fn python(&self) -> Option<String> {
        let runners = [
            ("uv.lock", "uv run "),
            ("poetry.lock", "poetry run "),
            ("pdm.lock", "pdm run "),
            ("Pipfile", "pipenv run "),
        ];
        let python = match runners.iter().find(|(file, _)| self.has(file)) {
            Some((_, runner)) => format!("{runner}python"),
            None if self.workspace.host.exists(&self.workspace.path(".venv/bin/python")) == Ok(true) => {
                ".venv/bin/python".into()
            }
            None => "python3".into(),
        };
        let is_configured = self.has("pytest.ini")
            || self.has("conftest.py")
            || PYTHON_SETTINGS.iter().any(|file| self.has(file) && self.text(file).contains("pytest"));
        let arguments = match self.first_python_test() {
            _ if is_configured => "-m pytest".into(),
            _ if self.has("manage.py") => "manage.py test".into(),
            Some((folder, text))
                if text.contains("unittest") && text.contains("TestCase") && !text.contains("pytest") =>
            {
                format!("-m unittest discover -s {folder}")
            }
            Some(_) => "-m pytest".into(),
            None => return None,
        };
        Some(format!("{python} {arguments}"))
    }

    /// Its folder and its text.
    fn first_python_test(&self) -> Option<(&'static str, String)> {
        ["tests", "test", "."].into_iter().find_map(|folder| {
            let entries = self.workspace.host.entries(&self.workspace.path(folder)).ok()?;
            let test = entries.iter().find(|entry| entry.name.starts_with("test_") && entry.name.ends_with(".py"))?;
            Some((folder, self.text(&format!("{folder}/{}", test.name))))
        })
    }

    fn task_runner(&self) -> Option<String> {
        let runners = [
            ("GNUmakefile", "make"),
            ("makefile", "make"),
            ("Makefile", "make"),
            ("justfile", "just"),
            ("Justfile", "just"),
        ];
        runners.iter().filter(|(file, _)| self.has(file)).find_map(|(file, runner)| {
            let text = self.text(file);
            let defines = |target: &&str| {
                let rules = text
                    .lines()
                    .filter(|line| !line.starts_with([' ', '\t', '#']))
                    .filter_map(|line| line.split_once(':'));
                rules
                    .filter(|(_, rest)| !rest.starts_with('='))
                    .any(|(names, _)| names.split(' ').any(|name| name == *target))
            };
            ["test", "check"].into_iter().find(defines).map(|target| format!("{runner} {target}"))
        })
    }
}
