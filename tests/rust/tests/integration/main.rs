//! Tests that need the whole engine, a real disk or real git. Tests of one crate are in its own `tests` folder.

mod exploration;
mod faulty;
mod git_shell;
mod guard;
mod persons_files;
mod project;
mod store;
mod unmask;
mod validation;
mod workers;
