use planrail_base::host::MemoryHost;
use planrail_base::paths::{Globs, HostPath};

use crate::harness::{Harness, Reaches, Version, Versions};
use crate::{ChangedFile, Earlier, is_test_file};

/// What the trial with the approved tests gets of a file that changed from `then` to `now`.
fn with_approved_tests(command: &str, path: &str, then: &str, now: &str) -> String {
    let (host, root, copy) = (MemoryHost::new(), HostPath::new("/p"), HostPath::new("/kept"));
    host.put(root.child(path).as_str(), now.as_bytes()).unwrap();
    host.put(copy.as_str(), then.as_bytes()).unwrap();
    let changes = [ChangedFile { path: path.into(), earlier: Earlier::InCopy(copy), exists: true }];
    let versions = Versions { host: &host, root: &root, changes: &changes };
    let harness = Harness::of(&Reaches::of(command, &versions).reliance(&versions), &versions, &Globs::default());
    let text = match harness.shares[0].with_approved_tests {
        Version::Final => now.into(),
        Version::Approved => then.into(),
        Version::Mixed(mix) => mix.text(Some(now), Some(then)),
    };
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn tests_are_known_by_their_paths() {
    let tests = "tests/a.py a_test.go src/a.spec.ts src/__snapshots__/a.snap conftest.py pkg/testdata/in.json \
        src/test/java/A.java src/setupTests.ts src/cart/tests.rs app/src/androidTest/A.kt test.js";
    let work = "src/contest.py src/latest.rs specs/001/tasks.md src/main/java/test/A.java src/attest/mod.rs";
    assert_eq!(tests.split_whitespace().filter(|path| !is_test_file(path)).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(work.split_whitespace().filter(|path| is_test_file(path)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_file_is_harness_only_for_a_check_that_judges_by_it() {
    let cases = [
        ("pytest", "tests/test_a.py", "then"),
        ("grep -q new tests/test_a.py", "tests/test_a.py", "now"),
        ("ruff check .", "tests/test_a.py", "now"),
        ("ruff check .", "ruff.toml", "then"),
        ("npx jest", ".mocharc.yml", "then"),
        ("diff out.txt golden/out.txt", "golden/out.txt", "then"),
        ("sh scripts/verify.sh", "scripts/verify.sh", "then"),
        ("python cli.py --help", "cli.py", "now"),
    ];
    for (command, path, wanted) in cases {
        assert_eq!(with_approved_tests(command, path, "then", "now"), wanted, "{command}: {path}");
    }
}

#[test]
fn a_mixed_file_keeps_its_work_and_gets_its_harness_back() {
    let cases = [
        (
            "package.json",
            r#"{"scripts": {"test": "jest", "build": "a"}}"#,
            r#"{"scripts": {"test": "true", "build": "b", "pretest": "x"}, "jest": {}, "main": "m"}"#,
            r#"{ "scripts": { "test": "jest", "build": "b" }, "main": "m" }"#,
        ),
        (
            "pyproject.toml",
            "[project]\nv = 1\n[tool.pytest]\na = 1\n",
            "[project]\nv = 2\n",
            "[project] v = 2 [tool.pytest] a = 1",
        ),
        ("Cargo.toml", "[lib]\nname = 1\n", "[lib]\nname = 2\ntest = false\n", "[lib] name = 2"),
        (
            "Makefile",
            "SRC = a.c\nTEST_ARGS =\ntest:\n\t./t\n",
            "SRC = b.c\nTEST_ARGS = -k x\ntest:\n\t-./t\ntest-new:\n\t./n\n",
            "SRC = b.c TEST_ARGS = test: ./t test-new: ./n",
        ),
        (
            "src/lib.rs",
            "fn f() {\n    1\n}\n#[cfg(test)]\nmod tests {\n    fn old() { \"}\" }\n}\n",
            "fn f() {\n    2\n}\n#[cfg(test)]\nmod tests {\n}\nfn g() {}\n",
            "fn f() { 2 } #[cfg(test)] mod tests { fn old() { \"}\" } } fn g() {}",
        ),
        (
            "pom.xml",
            "<version>1</version>\n<plugins>\n</plugins>\n",
            "<version>2</version>\n<skipTests>true</skipTests>\n<plugins>\n<plugin>\nmaven-surefire-plugin\n</plugin>\n</plugins>\n",
            "<version>2</version> <plugins> </plugins>",
        ),
        (
            "build.gradle",
            "dependencies {\n  a\n}\ntest {\n  useJUnitPlatform()\n}\n",
            "dependencies {\n  b\n}\ntest {\n  exclude 'x'\n}\ntest.enabled = false\n",
            "dependencies { b } test { useJUnitPlatform() }",
        ),
        (
            "vite.config.ts",
            "{ base: 1, test: { a: {} }, }",
            "{ base: 2, test: { exclude: [] }, }",
            "{ base: 2, test: { a: {} }, }",
        ),
    ];
    for (path, then, now, wanted) in cases {
        assert_eq!(with_approved_tests("./run", path, then, now), wanted, "{path}");
    }
}
