//! The program that a simple command really starts, and what it is for.

use planrail_base::paths;
use planrail_plan::{PACKAGE_MANAGERS, Part, WRAPPERS, unquoted};

use crate::harness::is_checking_name;
use crate::summary::TestRunner;

/// These lead up to a command too. The reader of plans has no use for them, or gives them a meaning of their own.
#[rustfmt::skip]
const LEAD_INS: &[&[&str]] = &[
    &["hatch", "run"], &["rye", "run"], &["timeout"], &["c8"], &["nyc"], &["exec"],
    &["!"], &["if"], &["then"], &["else"], &["do"], &["{"],
];

/// They look at files or text, and run nothing of the project's.
#[rustfmt::skip]
const READERS: &[&str] = &[
    "grep", "egrep", "fgrep", "rg", "test", "[", "[[", "cat", "ls", "find", "git", "echo", "printf", "wc", "head", "tail",
    "jq", "yq", "sed", "awk", "sort", "uniq", "cut", "tr", "stat", "file", "yes", "seq", "tee", "true", ":", "false",
    "cd", "exit", "set", "export", "fi", "done", "}", "",
];

/// Tests are what these look at, not what they judge by.
#[rustfmt::skip]
const ANALYSERS: &[&str] = &[
    "ruff", "flake8", "pylint", "mypy", "pyright", "black", "isort", "ty", "eslint", "prettier", "biome", "oxlint",
    "tsc", "vue-tsc", "stylelint", "golangci-lint", "gofmt", "staticcheck", "rustfmt", "shellcheck", "actionlint",
    "markdownlint", "py_compile", "compileall",
];

/// They tidy up or prepare, so their failure says nothing about the work.
const CHORES: &[&str] = &["rm", "rmdir", "mkdir", "cp", "mv", "touch", "kill", "pkill", "killall", "sleep", "chmod"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Reader,
    Chore,
    Analyser,
    Runner(TestRunner),
    Other,
}

/// A simple command, without its variables, wrappers, quotes and redirections.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Invocation {
    /// As written, so a script keeps its folder.
    pub program: String,
    pub arguments: Vec<String>,
    pub redirects_output: bool,
}

impl Invocation {
    pub fn of(part: &Part) -> Self {
        let is_redirection = |word: &&str| word.trim_start_matches(['1', '2', '&']).starts_with(['>', '<']);
        let redirects_output =
            part.words.iter().any(|word| is_redirection(word) && word.contains('>') && *word != "2>&1");
        let words = part.words.iter().copied().take_while(|word| !is_redirection(word));
        let words: Vec<String> = words.map(|word| unquoted(word.trim_matches(['(', ')']))).collect();
        let mut words = without_wrappers(&words).iter().cloned();
        Self { program: words.next().unwrap_or_default(), arguments: words.collect(), redirects_output }
    }

    pub fn name(&self) -> &str {
        paths::file_name(&self.program)
    }

    pub fn has(&self, argument: &str) -> bool {
        self.arguments.iter().any(|it| it == argument)
    }

    /// Whether it has one of these options, with or without `=value`.
    pub fn has_option(&self, options: &[&str]) -> bool {
        self.arguments.iter().any(|it| options.contains(&it.split('=').next().unwrap_or_default()))
    }

    pub fn operands(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().map(String::as_str).filter(|it| !it.starts_with(['-', '+']))
    }

    pub fn is_package_manager(&self) -> bool {
        PACKAGE_MANAGERS.contains(&self.name())
    }

    pub fn role(&self) -> Role {
        let (name, verb) = (self.name(), self.operands().next().unwrap_or_default());
        // `./test` and `scripts/test` are the project's own.
        let is_system = !self.program.contains('/') || paths::is_absolute(&self.program);
        match (name, verb) {
            _ if is_system && READERS.contains(&name) && !self.has("-exec") => Role::Reader,
            _ if is_system && CHORES.contains(&name) => Role::Chore,
            _ if ANALYSERS.contains(&name) => Role::Analyser,
            ("cargo", "clippy" | "fmt" | "check" | "build" | "doc") | ("go", "vet" | "build") => Role::Analyser,
            ("node", _) if self.has("--check") => Role::Analyser,
            _ => TestRunner::started_by(self).map_or(Role::Other, Role::Runner),
        }
    }

    /// A known runner, or a script, task or target that is named for tests.
    pub fn runs_tests(&self) -> bool {
        match self.role() {
            Role::Runner(_) => true,
            Role::Other => is_checking_name(&self.program) || self.operands().take(2).any(is_checking_name),
            Role::Reader | Role::Chore | Role::Analyser => false,
        }
    }

    /// Whether a second run could change something outside the copy, or reach code that is not in it.
    pub fn leaves_the_copy(&self) -> bool {
        let installs =
            || self.operands().take(2).any(|it| ["install", "i", "ci", "add", "sync", "link", "develop"].contains(&it));
        match self.name() {
            "docker" | "docker-compose" | "podman" | "kubectl" | "ssh" | "curl" | "wget" | "psql" | "mysql" => true,
            "pip" | "pip3" | "uv" | "poetry" | "pipenv" | "pdm" | "maturin" | "cargo" | "go" | "mvn" | "mvnw" => {
                installs()
            }
            _ => self.is_package_manager() && installs(),
        }
    }
}

fn without_wrappers(mut words: &[String]) -> &[String] {
    let is_variable = |word: &String| word.split_once('=').is_some_and(|(name, _)| !name.contains(['/', '-']));
    let is_wrappers_own = |word: &String| word.starts_with('-') || word.starts_with(|c: char| c.is_ascii_digit());
    loop {
        words = skip_while(words, is_variable);
        let name = words.first().map_or("", |word| paths::file_name(word));
        let starts_with = |wrapper: &&&[&str]| {
            wrapper.first() == Some(&name)
                && wrapper.get(1).is_none_or(|verb| words.get(1).is_some_and(|it| it == verb))
        };
        let options = words.iter().skip(1).take_while(|word| word.starts_with('-'));
        let module_flag = options.into_iter().position(|word| word == "-m").filter(|_| name.starts_with("python"));
        words = match (WRAPPERS.iter().chain(LEAD_INS).find(starts_with), module_flag) {
            (Some(wrapper), _) => skip_while(words.get(wrapper.len()..).unwrap_or_default(), is_wrappers_own),
            (None, Some(position)) => words.get(position + 2..).unwrap_or_default(),
            (None, None) => return words,
        };
    }
}

fn skip_while(words: &[String], is_skipped: impl Fn(&String) -> bool) -> &[String] {
    words.get(words.iter().take_while(|word| is_skipped(word)).count()..).unwrap_or_default()
}
