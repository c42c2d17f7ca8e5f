use planrail_base::host::{CheckEnding, CheckResult};
use planrail_plan::Expectation;

use crate::{CheckOutcome, Judged, RunBy, judge};

const FILES: &[(&str, &str)] = &[
    ("package.json", r#"{"scripts": {"test": "npm run unit", "unit": "NODE_ENV=test mocha"}}"#),
    ("Makefile", "test: lint\n\t@python -m pytest -q\nlint:\n\truff check .\nquiet:\n\tpytest > log\n"),
    ("a.test.js", "require('node:test')"),
    ("plain.test.js", "require('assert')(true)"),
];

fn run(command: &str, expect: Expectation, code: i32, output: &str) -> Judged {
    let (ending, exit_code, output) = (CheckEnding::Exited, Some(code), output.into());
    let result = CheckResult { ending, exit_code, output, omitted_bytes: 0, duration_ms: 0 };
    let read = |path: &str| FILES.iter().find(|(name, _)| *name == path).map(|(_, text)| (*text).to_owned());
    judge(command, &expect, &result, RunBy::Planrail, &read)
}

#[test]
fn each_runners_summary_is_counted_and_its_failed_test_named() {
    let cases = [
        ("FAILED t.py::two - assert 1\n=== 1 failed, 2 passed, 1 skipped, 3 warnings in 0.05s ===", "t.py::two"),
        ("FAILED t.py::two\n1 failed, 2 passed, 1 xfailed, 4 deselected in 65.2s (0:01:05)", "t.py::two"),
        ("FAIL: two (t.T.two)\nRan 4 tests in 0.001s\n\nFAILED (failures=1, skipped=1)", "two"),
        (
            "TAP version 13\nnot ok 2 - two\n1..4\n# tests 4\n# suites 0\n# pass 2\n# fail 1\n# skipped 1\n# todo 0",
            "two",
        ),
        ("✖ two (0.37ms)\nℹ tests 4\nℹ pass 2\nℹ fail 1\nℹ cancelled 0\nℹ skipped 1", "two"),
        ("1..4\nok 1 one\nnot ok 2 two\nok 3 three # skip later\nok 4 four", "two"),
        (
            " RUN  v3.2.7 /p\n FAIL  a.js > two\n Test Files  1 failed (1)\n      Tests  1 failed | 2 passed | 1 skipped (4)",
            "a.js > two",
        ),
        ("  ● two\nTest Suites: 1 failed, 1 total\nTests:       1 failed, 1 skipped, 2 passed, 4 total", "two"),
        ("  maths\n    1) two\n  2 passing (12ms)\n  1 pending\n  1 failing\n  1) maths", "two"),
        (
            "running 4 tests\n---- two stdout ----\ntest result: FAILED. 2 passed; 1 failed; 1 ignored; 0 measured; 7 filtered out\n\
             running 0 tests\ntest result: ok. 0 passed; 0 failed; 0 ignored",
            "two",
        ),
        (
            "        FAIL [   0.004s] shop two\n     Summary [   0.005s] 3 tests run: 2 passed, 1 failed, 1 skipped",
            "shop two",
        ),
        (
            "=== RUN   A\n--- PASS: A (0s)\n--- PASS: B (0s)\n--- FAIL: Two (0s)\n--- SKIP: C (0s)\nFAIL\tshop\t0.002s",
            "Two",
        ),
        (
            "[ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 1, Time elapsed: 0.1 s <<< FAILURE! -- in T\n\
             [ERROR] T.two -- Time elapsed: 0.01 s <<< FAILURE!\n[ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 1",
            "T.two",
        ),
        ("> Task :test FAILED\nT > two() FAILED\n4 tests completed, 1 failed, 1 skipped", "T > two()"),
    ];
    for (output, name) in cases {
        let judged = run("./ci", Expectation::Exits(0), 0, output);
        let counted = judged.tests.map(|tests| (tests.in_words(), tests.failed_tests));
        assert_eq!(counted, Some(("2 passed, 1 failed, 1 skipped".into(), vec![name.into()])), "{output}");
        assert_eq!(judged.outcome, CheckOutcome::Unmet, "{output}");
    }
}

#[test]
fn exit_0_is_no_proof_without_a_test_or_a_summary() {
    const NO_TEST: &str = "exit 0: no test ran";
    const EARLY: &str = "exit 0: the tests ended before their summary";
    let cases = [
        ("pytest", "=== 3 skipped in 0.01s ===", NO_TEST),
        ("python -m unittest", "Ran 0 tests in 0.000s\n\nOK", NO_TEST),
        ("jest --passWithNoTests", "No tests found, exiting with code 0", NO_TEST),
        ("cargo test nothing", "running 0 tests\ntest result: ok. 0 passed; 0 failed; 0 ignored", NO_TEST),
        ("go test ./...", "?   \tshop/cmd\t[no test files]\nok  \tshop\t0.002s [no tests to run]", NO_TEST),
        ("mvn test", "[INFO] Tests are skipped.\n[INFO] BUILD SUCCESS", NO_TEST),
        ("mvn test", "[INFO] --- surefire:3.2.5:test (default-test) @ shop ---\n[INFO] BUILD SUCCESS", NO_TEST),
        ("mvn test", "[INFO] --- surefire:3.2.5:test (default-test) @ shop ---\n[INFO] Running CartTest", EARLY),
        ("./gradlew test", "> Task :test NO-SOURCE\nBUILD SUCCESSFUL in 1s", NO_TEST),
        ("node --test --test-name-pattern=x", "ok 1 - a.test.js\n# tests 1\n# pass 1", NO_TEST),
        ("node --test", "ok 1 - a.test.js\nok 2 - two\n# tests 2\n# pass 2", EARLY),
        ("make test", "All checks passed!\n..", EARLY),
        ("npm test", "  maths\n    ✔ one", EARLY),
        ("uv run --frozen pytest", "! _pytest.outcomes.Exit: bye !\n1 passed in 0.1s", EARLY),
        ("./ci", "running 1 test\ntest result: ok. 1 passed; 0 failed\nrunning 2 tests\n", EARLY),
        ("./ci", "1..3\nok 1 one", EARLY),
    ];
    for (command, output, detail) in cases {
        let judged = run(command, Expectation::Exits(0), 0, output);
        assert_eq!((judged.outcome, judged.detail.as_str()), (CheckOutcome::Error, detail), "{command}");
    }
}

#[test]
fn a_runner_that_was_told_to_be_quiet_is_judged_by_its_exit_code_and_that_is_said() {
    let cases = [
        ("pytest -q", "..  [100%]"),
        ("make quiet", ""),
        ("mvn -q test", ""),
        ("./gradlew test", "> Task :test\nBUILD SUCCESSFUL in 1s"),
        ("npx vitest run --reporter=junit", "<testsuites/>"),
        ("go test -json ./...", "{}"),
        ("cargo test | head -1", "running 2 tests"),
    ];
    for (command, output) in cases {
        let judged = run(command, Expectation::Exits(0), 0, output);
        assert_eq!((judged.outcome, judged.caveat.is_some()), (CheckOutcome::Met, true), "{command}");
    }
}

#[test]
fn what_is_not_a_test_run_needs_no_summary() {
    let cases = [
        ("pytest --collect-only", "3 tests collected in 0.01s"),
        ("cargo test --no-run", ""),
        ("mvn package -DskipTests", "[INFO] Tests are skipped."),
        ("node --test", "ok 1 - plain.test.js\n# tests 1\n# pass 1"),
        ("./status", "ok\n3 pending"),
    ];
    for (command, output) in cases {
        let judged = run(command, Expectation::Exits(0), 0, output);
        assert_eq!((judged.outcome, judged.caveat), (CheckOutcome::Met, None), "{command}");
    }
}

#[test]
fn prints_needs_the_whole_number_and_a_command_that_did_not_fail() {
    let cases = [
        ("./count", "0", 0, "0 errors.", true),
        ("./count", "0", 0, "errors: 0.", true),
        ("./count", "0", 0, "7 errors in 0.4s", false),
        ("./count", "0", 0, "7 errors in 1.0 s", false),
        ("./count", "0", 0, "10", false),
        ("./suite", "12 passed", 1, "3 failed, 12 passed", false),
        ("./suite", "0 errors", 1, "0 errors, crashed", false),
        ("grep -c old src/app.txt", "0", 1, "0", true),
        ("grep -c old missing.txt", "0", 2, "0", false),
        ("./app --bad", "usage", 2, "usage: app", true),
    ];
    for (command, wanted, code, output, is_met) in cases {
        let judged = run(command, Expectation::Prints(wanted.into()), code, output);
        assert_eq!(judged.outcome == CheckOutcome::Met, is_met, "{command} prints {wanted}: {output}");
    }
}
