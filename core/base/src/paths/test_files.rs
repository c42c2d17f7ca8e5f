//! The files that are tests, or their helpers, data and snapshots, known by their paths.

use super::file_name;

/// No plan's own folder has one of these names.
#[rustfmt::skip]
const FOLDERS: &[&str] = &[
    "test", "tests", "__tests__", "testdata", "test_data", "test-data", "testFixtures", "fixtures", "__fixtures__",
    "__mocks__", "__snapshots__", "testutil", "testutils", "test_utils", "test-utils", "testhelpers", "test_helpers",
    "test-helpers",
];
/// These may also hold a specification, or be named for a feature.
const DOUBTFUL_FOLDERS: &[&str] = &["spec", "e2e", "cypress", "mocks", "snapshots", "golden", "goldens", "expected"];
/// As in `androidTest/`, or `CartTests.swift`.
const CLASS_ENDINGS: &[&str] = &["Test", "Tests"];
const CLASS_LANGUAGES: &[&str] = &["java", "kt", "scala", "swift", "cs", "php"];
/// As in `cart.test.ts`, `cart.snap` or `total.expected.txt`.
const MARKS: &[&str] =
    &["test", "tests", "spec", "test-d", "cy", "snap", "golden", "expected", "approved", "bats", "ambr"];
/// File names, up to the first dot.
#[rustfmt::skip]
const STEMS: &[&str] = &[
    "test", "tests", "conftest", "setupTests", "setup-tests", "testSetup", "testutil", "testutils", "testUtils",
    "TestUtils", "testhelpers", "testHelper", "testHelpers", "TestHelper",
];
const STEM_STARTS: &[&str] = &["test_", "test-"];
const STEM_ENDINGS: &[&str] = &["_test", "_tests", "-test", "_spec"];

pub fn is_test_file(path: &str) -> bool {
    let name = file_name(path);
    let (stem, endings) = name.split_once('.').unwrap_or((name, ""));
    let has_mark = endings.split('.').any(|ending| MARKS.contains(&ending));
    // Maven and Gradle keep the work under `src/main`, where a package may well be called `test`.
    if path.starts_with("src/main/")
        || path.contains("/src/main/") && !folders(path).any(|it| it == "__tests__") && endings == "java"
    {
        return has_mark;
    }
    let is_test_class = |name: &str| CLASS_ENDINGS.iter().any(|ending| name.ends_with(ending));
    let letters = |name: &str| name.to_ascii_lowercase().replace(['_', '-'], "");
    has_mark
        || is_in_test_folder(path)
        || folders(path).any(|folder| DOUBTFUL_FOLDERS.contains(&folder) || is_test_class(folder))
        || (is_test_class(stem) && CLASS_LANGUAGES.contains(&endings))
        || STEMS.iter().any(|known| letters(known) == letters(stem))
        || STEM_STARTS.iter().any(|start| stem.starts_with(start))
        || STEM_ENDINGS.iter().any(|ending| stem.ends_with(ending))
}

/// Whatever lies there, even a plan, is a test's data.
pub fn is_in_test_folder(path: &str) -> bool {
    folders(path).any(|folder| FOLDERS.contains(&folder))
}

/// The same files as globs, for guardrails.
pub fn test_file_globs() -> Vec<String> {
    let any = |words: &[&str]| format!("{{{}}}", words.join(","));
    vec![
        format!("**/{}", any(&[FOLDERS, DOUBTFUL_FOLDERS].concat())),
        format!("**/*{}/**", any(CLASS_ENDINGS)),
        format!("**/*{}.{}", any(CLASS_ENDINGS), any(CLASS_LANGUAGES)),
        format!("**/*.{}{{,.*}}", any(MARKS)),
        format!("**/{}.*", any(STEMS)),
        format!("**/{}*.*", any(STEM_STARTS)),
        format!("**/*{}.*", any(STEM_ENDINGS)),
    ]
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').rev().skip(1)
}

#[cfg(test)]
mod tests {
    use super::{is_test_file, test_file_globs};
    use crate::paths::Globs;

    #[test]
    fn the_function_and_the_globs_know_the_same_tests() {
        let tests = "tests/a.py a_test.go src/a.spec.ts src/__snapshots__/a.snap conftest.py pkg/testdata/in.json \
            src/test/java/A.java src/setupTests.ts src/cart/tests.rs app/src/androidTest/A.kt test.js mocks/db.go \
            Shop/CartTests.cs cypress/cart.js shop/fixtures/cart.json out/total.golden src/test-utils.ts a.cy.ts";
        let work = "src/contest.py src/latest.rs specs/001/tasks.md src/attest/mod.rs src/abTest.ts test-site/app.js";
        let globs = Globs::new(test_file_globs());
        for (paths, is_test) in [(tests, true), (work, false)] {
            for path in paths.split_whitespace() {
                assert_eq!((is_test_file(path), globs.matches(path)), (is_test, is_test), "{path}");
            }
        }
        assert!(!is_test_file("src/main/java/test/A.java"));
    }
}
