//! The ordinary run.

use insta::assert_snapshot;

use crate::session::{PLAN, PLAN_PATH, START, Session};

#[test]
fn from_request_to_certificate() {
    let session = Session::new();
    session.ok(START);
    session.write(PLAN_PATH, PLAN);
    session.ok(&format!("plan {PLAN_PATH}"));
    session.ok("approve");
    session.ok("status");
    session.write("src/app.txt", "new\n");
    session.ok("validate --run");
    session.ok("review --verdict approved");
    session.ok("approve");
    session.ok("done");
    assert_snapshot!(session.transcript());
}

#[test]
fn verifying_needs_no_run() {
    let session = Session::new();
    session.write("plan.md", PLAN);
    session.ok("verify plan.md");
    session.write("plan.md", &PLAN.replace("| C1 | `sh", "| C2 | `sh"));
    session.refused("verify plan.md");
    assert_snapshot!(session.transcript());
}
