//! What a check's command line does: which programs it starts, and whether it hides their failure.

mod program;
mod reach;
mod unmask;

pub(crate) use program::{Invocation, Role};
pub(crate) use reach::{Reach, Read, within};
pub use unmask::unmasked;

use planrail_plan::ShellLine;

/// Whether the line itself starts a test runner, or a script that is named for tests.
pub(crate) fn runs_tests(command: &str) -> bool {
    ShellLine::parse(command).is_some_and(|line| line.parts.iter().any(|part| Invocation::of(part).runs_tests()))
}

/// Whether the line starts a known runner, or a task such as `npm test` or `make test`.
pub fn starts_test_runner(command: &str) -> bool {
    let is_runner = |invocation: Invocation| {
        let runs_tasks = invocation.is_package_manager() || ["make", "just"].contains(&invocation.name());
        matches!(invocation.role(), Role::Runner(_))
            || (runs_tasks && invocation.operands().any(|it| it.starts_with("test")))
    };
    ShellLine::parse(command).is_some_and(|line| line.parts.iter().map(Invocation::of).any(is_runner))
}
