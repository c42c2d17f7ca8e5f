//! A check's command, as planrail hands it to a real shell.

use std::process::Command;

use planrail_plan::Expectation;
use planrail_trial::unmasked;

fn run(command: &str, expect: &Expectation) -> (i32, String) {
    let script = format!("check() {{ echo one; echo two; return $1; }}; {}", unmasked(command, expect));
    let output = Command::new("sh").args(["-c", &script]).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_failure_shows_through_whatever_follows_it() {
    let endings = [
        "2>&1 | tail -1",
        "| head -1 | cat",
        "| grep -q one",
        "|| true",
        "|| :",
        "|| exit 0",
        "|| echo failed",
        "; true",
        "; exit 0",
        "; echo \"exit $?\"",
        "; ls >/dev/null",
        "| tail -1 || true",
        "|| true && ls >/dev/null",
    ];
    for ending in endings {
        for code in [0, 3] {
            assert_eq!(run(&format!("cd / && check {code} {ending}"), &Expectation::Exits(0)).0, code, "{ending}");
        }
    }
}

#[test]
fn what_is_printed_stays_the_same() {
    let prints = Expectation::Prints("x".into());
    assert_eq!(run("check 3 | tail -1", &prints), (3, "two\n".into()));
    assert_eq!(run("check 0 | grep -c three", &prints), (0, "0\n".into()));
    assert_eq!(run("check 1 | grep -c three", &prints), (1, "0\n".into()));
    assert_eq!(run("yes | head -1", &prints), (0, "y\n".into()));
    assert_eq!(run("check 3 >/dev/null; echo \"exit $?\"", &Expectation::Exits(0)), (3, "exit 3\n".into()));
}

#[test]
fn a_line_that_hides_no_check_is_run_as_written() {
    let commands = [
        "npm test",
        "npm run lint && npm test",
        "rm -f out || true; npm test",
        "grep -r old src | wc -l",
        "./app --bad 2>&1 | grep -q usage",
        "pytest; code=$?; rm -f out; exit $code",
        "for f in a b; do ./check $f || true; done",
    ];
    for command in commands {
        assert_eq!(unmasked(command, &Expectation::Exits(0)), command);
    }
}
