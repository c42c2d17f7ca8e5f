//! What is refused, and the way out that each refusal names.

use insta::assert_snapshot;

use crate::session::{PLAN, PLAN_PATH, START, Session};

#[test]
fn with_no_run() {
    let session = Session::new();
    session.refused("approve");
    session.refused("done");
    session.refused("--json done");
    session.refused("verify missing.md");
    assert_snapshot!(session.transcript());
}

#[test]
fn an_unsound_plan() {
    let session = Session::new();
    session.ok(START);
    session.transcript();
    session.write(PLAN_PATH, &PLAN.replace("| C1 | `sh", "| C2 | `sh"));
    session.run(&format!("plan {PLAN_PATH}"));
    session.refused("approve");
    assert_snapshot!(session.transcript());
}

#[test]
fn before_approval() {
    let session = Session::planned();
    session.refused("judge --explain 'touch src/app.txt'");
    session.refused("validate --run");
    session.refused("done");
    session.refused(START);
    assert_snapshot!(session.transcript());
}

#[test]
fn an_agent_that_approves_its_own_plan() {
    let session = Session::planned();
    session.host.set_env("CLAUDECODE", "1");
    session.refused("approve");
    assert_snapshot!(session.transcript());
}

#[test]
fn writes_outside_the_plan() {
    let session = Session::approved();
    session.ok("judge --explain 'touch src/app.txt'");
    session.refused("judge --explain 'touch README.md'");
    session.refused("judge --explain 'rm migrations/1.sql'");
    session.write("src/app.txt", "new\n");
    session.write("migrations/1.sql", "drop\n");
    session.run("validate --run");
    session.refused("done");
    assert_snapshot!(session.transcript());
}

#[test]
fn finishing_without_proof() {
    let session = Session::approved();
    session.refused("done");
    session.run("validate --run");
    session.refused("done");
    session.write("src/app.txt", "new\n");
    session.ok("validate --run");
    session.refused("done");
    session.write("src/app.txt", "newer\n");
    session.refused("done");
    assert_snapshot!(session.transcript());
}
