//! The guard, against a real disk, real git and a real shell. Its other tests are in `core/guard/tests`.

#[path = "../../../../../core/guard/tests/guard/calls.rs"]
mod calls;
mod differential;
#[path = "../../../../../core/guard/tests/guard/generate.rs"]
mod generate;
mod ignored;
mod links;

use std::process::Command;

use calls::{approved, assert_labels, bash, label, write};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../core/guard/tests/fixtures/fixture.sh");

fn build_fixture(root: &str) {
    assert!(Command::new("sh").args([FIXTURE, root]).status().unwrap().success());
}
