use planrail_base::host::MemoryHost;
use planrail_base::paths::{Globs, HostPath};

use crate::harness::{Harness, Reaches, Version, Versions};
use crate::{ChangedFile, Earlier};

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
fn a_file_is_harness_only_for_a_check_that_judges_by_it() {
    let cases = [
        ("pytest", "tests/test_a.py", "then"),
        ("pytest", "sitecustomize.py", "then"),
        ("go test ./...", "mocks/db.go", "then"),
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
