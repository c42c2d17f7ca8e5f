//! The runners whose summaries are read: how each is started, and what silences it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Lines, Tally, compiled, javascript, python, tap};
use crate::command::Invocation;

/// A program that runs tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TestRunner {
    Pytest,
    Unittest,
    /// node:test, or anything else that prints TAP.
    Tap,
    Vitest,
    Jest,
    Mocha,
    Cargo,
    Go,
    Maven,
    Gradle,
}

impl TestRunner {
    pub(crate) const ALL: [Self; 10] = [
        Self::Pytest,
        Self::Unittest,
        Self::Tap,
        Self::Vitest,
        Self::Jest,
        Self::Mocha,
        Self::Cargo,
        Self::Go,
        Self::Maven,
        Self::Gradle,
    ];

    pub(crate) fn read(self, lines: &Lines) -> Tally {
        match self {
            Self::Pytest => python::pytest(lines),
            Self::Unittest => python::unittest(lines),
            Self::Tap => tap::read(lines),
            Self::Vitest => javascript::vitest(lines),
            Self::Jest => javascript::jest(lines),
            Self::Mocha => javascript::mocha(lines),
            Self::Cargo => compiled::cargo(lines),
            Self::Go => compiled::go(lines),
            Self::Maven => compiled::maven(lines),
            Self::Gradle => compiled::gradle(lines),
        }
    }

    /// None also where a runner is asked for something other than running tests.
    pub(crate) fn started_by(invocation: &Invocation) -> Option<Self> {
        #[rustfmt::skip]
        const RUNS_NOTHING: &[&str] = &[
            "--help", "-h", "--version", "--collect-only", "--co", "--fixtures", "--markers", "--no-run", "--list",
            "-list", "--listTests", "--showConfig", "--dry-run", "-bench", "-fuzz", "-DskipTests", "-Dmaven.test.skip",
        ];
        let verb = invocation.operands().next().unwrap_or_default();
        let has_goal =
            |goals: &[&str]| invocation.operands().any(|it| goals.contains(&it.rsplit(':').next().unwrap_or(it)));
        let runner = match (invocation.name(), verb) {
            ("pytest" | "py.test", _) => Self::Pytest,
            ("unittest", _) => Self::Unittest,
            ("node" | "tsx", _) if invocation.has("--test") => Self::Tap,
            ("vitest", verb) if !["list", "bench"].contains(&verb) => Self::Vitest,
            ("jest", _) | ("react-scripts", "test") => Self::Jest,
            ("mocha" | "_mocha", _) => Self::Mocha,
            ("cargo", "test" | "t" | "nextest") => Self::Cargo,
            ("go", "test") if !invocation.has("-c") && !invocation.arguments.iter().any(|it| it.ends_with("^$")) => {
                Self::Go
            }
            ("mvn" | "mvnw", _) if has_goal(&["test", "verify"]) => Self::Maven,
            ("gradle" | "gradlew", _) if has_goal(&["test", "check"]) && !invocation.has("-x") => Self::Gradle,
            _ => return None,
        };
        (!invocation.has_option(RUNS_NOTHING)).then_some(runner)
    }

    pub(crate) fn is_told_to_be_quiet(self, invocation: &Invocation) -> bool {
        invocation.has_option(match self {
            Self::Pytest => &["-qq", "-qqq", "--no-summary", "-p"],
            Self::Unittest | Self::Cargo => &["--format", "--message-format"],
            Self::Tap => &["--test-reporter"],
            Self::Vitest | Self::Jest | Self::Mocha => &["--reporter", "--reporters", "-R", "--json"],
            Self::Go => &["-json"],
            Self::Maven | Self::Gradle => &["-q", "--quiet", "-l", "--log-file", "-w", "--warn"],
        })
    }

    /// The files at the root in which a project can choose a reporter that prints no summary.
    pub(crate) fn reporter_settings(self) -> &'static [&'static str] {
        match self {
            Self::Jest => &[
                "package.json",
                "jest.config.js",
                "jest.config.ts",
                "jest.config.cjs",
                "jest.config.mjs",
                "jest.config.json",
            ],
            Self::Mocha => &[
                "package.json",
                ".mocharc.js",
                ".mocharc.cjs",
                ".mocharc.json",
                ".mocharc.jsonc",
                ".mocharc.yml",
                ".mocharc.yaml",
            ],
            Self::Vitest => &[
                "vitest.config.ts",
                "vitest.config.js",
                "vitest.config.mts",
                "vitest.config.mjs",
                "vite.config.ts",
                "vite.config.js",
            ],
            _ => &[],
        }
    }
}
