//! The checks that are read from a plan with no fixed place for them.

use planrail_plan::{Check, CheckRole, Expectation, LeftOutReason, Plan};
use planrail_verify::{LoadOptions, load_plan_text};

fn read(text: &str) -> Plan {
    load_plan_text("plan.md", text, &LoadOptions::default()).unwrap().plan
}

fn worded(checks: &[Check]) -> Vec<String> {
    let word = |check: &Check| {
        let expect = match &check.expect {
            Expectation::Exits(0) => String::new(),
            Expectation::Exits(code) => format!(" => {code}"),
            Expectation::Prints(text) => format!(" => prints {text}"),
        };
        let role = if check.role == Some(CheckRole::Probe) { " (probe)" } else { "" };
        format!("{}{expect}{role}", check.command.as_deref().unwrap())
    };
    checks.iter().map(word).collect()
}

fn verified_by(section: &str) -> Plan {
    read(&format!(
        "# Cart\n\n### Task 1: Round\n\n**Files:**\n- Modify: `web/src/cart.ts`\n\n## Verification\n\n{section}\n"
    ))
}

/// The checks of a plan's one task.
fn of_task(body: &str) -> Vec<String> {
    let plan = read(&format!("# Cart\n\n### Task 1: Round\n\n{body}\n"));
    assert_eq!(plan.integration_checks, [], "{body}");
    plan.steps.iter().flat_map(|step| worded(&step.checks)).collect()
}

/// Compares all the rows, so that one run shows every one that is wrong.
fn assert_rows(rows: &[(&str, &[&str])], checks: impl Fn(&str) -> Vec<String>) {
    let wrong = rows
        .iter()
        .map(|(text, expected)| (text, checks(text), expected))
        .filter(|(_, got, expected)| got != *expected);
    let wrong: Vec<String> = wrong.map(|(text, got, _)| format!("{text:?} gave {got:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn assert_verification(rows: &[(&str, &[&str])]) {
    assert_rows(rows, |section| worded(&verified_by(section).integration_checks));
}

#[test]
fn a_verification_section_gives_the_whole_plan_its_checks() {
    assert_verification(&[
        ("1. `cargo test`\n2. Look at the cart", &["cargo test"]),
        ("- `make lint`, `make test` and `pytest` all pass", &["make lint", "make test", "pytest"]),
        ("- All tests pass (`pnpm --filter web test`)", &["pnpm --filter web test"]),
        ("- Run `npm run build` in `web/`", &["cd web && npm run build"]),
        ("- From `web/`, run `npm test`", &["cd web && npm test"]),
        ("- `cd web && npm run typecheck` or `tsc --noEmit`", &["cd web && npm run typecheck"]),
        ("- Run `npm ci && npm test 2>&1 | tail -5`", &["npm test"]),
        ("- `source .venv/bin/activate && pytest -q`", &[". .venv/bin/activate && pytest -q"]),
        ("- `./gradlew :app:testDebugUnitTest`, and fix any failures", &["./gradlew :app:testDebugUnitTest"]),
        ("- `cartcheck --all` passes", &["cartcheck --all"]),
        ("- [ ] #1 bunx tsc --noEmit passes when types change", &["bunx tsc --noEmit"]),
        ("| What | How |\n|---|---|\n| Unit | `go test ./...` |", &["go test ./..."]),
        (
            "```bash\ncd web\nnpm install\nnpm test \\\n  -- --run  # quick\ncd ..\nmake lint\n```",
            &["cd web && npm test -- --run", "make lint"],
        ),
        (
            "```sh\ncd web && npm test\nnpm run lint\nmake test\n```",
            &["cd web && npm test", "cd web && npm run lint", "make test"],
        ),
        ("```console\n$ go vet ./...\nmake test\n```", &["go vet ./..."]),
        ("From the root:\n\n    cargo test\n    cargo clippy", &["cargo test", "cargo clippy"]),
    ]);
}

#[test]
fn names_work_and_manual_steps_are_no_checks() {
    let sections = [
        "- `roundTotal()` returns `0` for `[]`, with `--strict` in `web/src/cart.ts`",
        "- `tests/check.sh` is new, and uses `jest`",
        "- `const total = 3` passes through",
        "- Make sure that tests pass, and go to the cart",
        "- `npm install`, `mkdir out`, `git add -A`, `git commit -m cart`, `git push`",
        "- `npm run db:migrate`, `make generate`, `npm run deploy`, `python scripts/seed_users.py`",
        "- `cargo fmt`, `prettier --write .`, `ruff check --fix`, `npm run lint:fix`, `jest -u`",
        "- `curl -f localhost:3000/cart` succeeds",
        "- `cargo run` opens the cart and quits cleanly",
        "- Manual: run `npm test` on a phone",
        "### Manual testing\n- `npm test`",
        "- Do not run `make test` yet",
        "- `mypy src` (if it is installed)",
        "- `npm test || true`",
        "- `cd /tmp/scratch && npm test`",
        "```python\npytest\n```",
        "```sh\nfor f in a b; do\n  pytest $f\ndone\n```",
        "### Implementation Notes\n- `npm test` passes",
        "- `npm test` passed on the second try",
    ];
    assert_verification(&sections.map(|section| (section, &[][..])));
}

#[test]
fn a_check_expects_what_the_plan_says_or_is_not_taken() {
    assert_verification(&[
        ("- `grep -rn oldName src` should return no matches", &["grep -rn oldName src => 1"]),
        ("- Run `rg oldName`. It should find nothing.", &["rg oldName => 1"]),
        ("- `grep -n newName README.md` shows the title", &["grep -n newName README.md"]),
        ("- `grep -q newName README.md`", &["grep -q newName README.md"]),
        ("- `grep -c newName README.md` prints `2`", &["grep -c newName README.md => prints 2"]),
        ("- `node cart.js 2` prints `2.00`", &["node cart.js 2 => prints 2.00"]),
        ("- `node cart.js -1` exits with code 2", &["node cart.js -1 => 2"]),
        ("- `grep -rn oldName src`", &[]),
        ("- `grep -rn oldName .` finds nothing outside the changelog", &[]),
        ("- `git diff --stat` looks small", &[]),
        ("- `npm test` passes, except for two known failures", &[]),
    ]);
}

#[test]
fn a_task_has_the_commands_that_it_says_to_run() {
    let rows: &[(&str, &[&str])] = &[
        ("Run: `pytest -q`\nExpected: 3 passed, 0 failed", &["pytest -q"]),
        ("**Verify:** `make test` → green", &["make test"]),
        ("**Verification:**\n- `make test`\n\nLater CI uses `make lint` too.", &["make test"]),
        ("- [ ] run `go test ./cart/...` - must pass before task 2", &["go test ./cart/..."]),
        ("- [ ] Run go test ./... and mend what fails", &["go test ./..."]),
        ("Run:\n\n```bash\nnode cart.test.js\n```\n\nExpected:\n\n```\nmake test\n```", &["node cart.test.js"]),
        ("- [ ] Update the workflow to run `npm test`", &[]),
        ("- [ ] `cargo test && cargo clippy`", &["cargo test && cargo clippy"]),
        ("- [ ] `npm test` is slow, so split it", &[]),
        ("- [ ] Document `npm run lint`", &[]),
        ("Add this to the guide:\n\n```bash\nnpm test\n```", &[]),
    ];
    assert_rows(rows, of_task);
}

#[test]
fn a_failure_that_is_later_to_pass_is_a_probe() {
    let rows: &[(&str, &[&str])] = &[
        (
            "Run: `pytest a.py -v`\nExpected: FAIL\n\nWrite it.\n\nRun: `pytest a.py`\nExpected: PASS",
            &["pytest a.py (probe)"],
        ),
        (
            "Run:\n```sh\nmake test\n```\nExpected: ImportError\n\nRun:\n```sh\nmake test\n```\nExpected: all pass",
            &["make test (probe)"],
        ),
        ("- [ ] Run `make test` and see it fail\n- [ ] Run `make test`", &["make test (probe)"]),
        ("**Run the test to see that it fails**\n\nRun: `make test`", &[]),
        ("Run: `pytest a.py`\nExpected: FAIL\n\nRun: `pytest`\nExpected: PASS", &["pytest"]),
        ("Run: `make test`\nExpected: PASS\n\nRun: `make test`\nExpected: 1 passed, 2 failed", &[]),
    ];
    assert_rows(rows, of_task);
}

#[test]
fn the_authors_own_folder_becomes_the_root() {
    assert_verification(&[
        ("- `cd /Users/a/shop && npm test`", &["npm test"]),
        ("- `cd \"/home/a/My Shop\" && pytest \"/home/a/My Shop/tests\"`", &["pytest tests"]),
        ("- `cd /home/a/shop/web && npm test`", &["cd web && npm test"]),
        ("- `cd /srv/shop/api && pytest`\n- `cd /srv/shop && make test`", &["cd api && pytest", "make test"]),
        ("- `cd ~/shop/web && tsc -p ~/shop/tsconfig.json`", &["cd web && tsc -p ../tsconfig.json"]),
        ("- `eslint /home/a/shop/web/src/cart.ts`", &["eslint web/src/cart.ts"]),
        ("- `cd /home/a/shop/.worktrees/cart && make test`", &["make test"]),
        ("```sh\ncd /home/a/shop\nmake test\n```", &["make test"]),
        ("- `grep -q /api/web README.md`", &["grep -q /api/web README.md"]),
        ("- `pytest /home/a/elsewhere/tests`", &[]),
    ]);
}

#[test]
fn what_must_not_run_is_left_out_with_its_reason() {
    use LeftOutReason::{Destructive, NeverExits, Placeholder};
    for (command, reason) in [
        ("npm run dev", NeverExits),
        ("npx jest --watch", NeverExits),
        ("python -m http.server 8000", NeverExits),
        ("python manage.py runserver", NeverExits),
        ("docker compose up", NeverExits),
        ("node index.js &", NeverExits),
        ("pytest <test file>", Placeholder),
        ("cd [folder] && npm test", Placeholder),
        ("pytest path/to/test.py", Placeholder),
        ("pytest $MODULE", Placeholder),
        ("git reset --hard && npm test", Destructive),
        ("git clean -fdx", Destructive),
        ("git push --force", Destructive),
        ("rm -rf data && make test", Destructive),
        ("npm test && npm publish", Destructive),
    ] {
        let plan = verified_by(&format!("- `{command}`\n- `make lint`\n- Run `{command}` again"));
        let left_out: Vec<_> = plan.left_out.iter().map(|it| (it.text.as_str(), it.reason)).collect();
        assert_eq!(left_out, [(command, reason)]);
        assert_eq!(worded(&plan.integration_checks), ["make lint"], "{command}");
    }
}

#[test]
fn progress_and_line_ends_change_no_check() {
    let text =
        "# Cart\n\n- [ ] Round totals\n- [ ] Run `make test`\n\n## Acceptance criteria\n\n- `make lint` is clean\n";
    let checks = |text: &str| {
        let plan = read(text);
        (plan.steps.iter().map(|step| worded(&step.checks)).collect::<Vec<_>>(), worded(&plan.integration_checks))
    };
    assert_eq!(checks(text), (vec![vec![], vec!["make test".to_owned()]], vec!["make lint".to_owned()]));
    let later = text.replace("[ ]", "[x]") + "\n## Decision Log\n\n### Verification\n\n- `make e2e` passes\n";
    assert_eq!(checks(&later.replace('\n', "\r\n")), checks(text));
}

#[test]
fn a_phases_checkpoint_belongs_to_its_last_step() {
    let plan =
        read("# Cart\n\n## Phase 1: Totals\n\n**Independent Test**: `make test` passes\n\n- [ ] Round\n- [ ] Show\n");
    assert_eq!(plan.steps.iter().map(|step| step.checks.len()).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(plan.integration_checks, []);
}

#[test]
fn a_runner_that_is_only_named_is_no_check() {
    assert_verification(&[
        ("- go test passes for the new code", &[]),
        ("- `make check` passes all tests and `go vet`", &["make check"]),
        ("- go test ./... passes", &["go test ./..."]),
        ("- All four files pass `npx biome check .`", &["npx biome check ."]),
    ]);
}

#[test]
fn gsds_commands_are_screened_like_any_other() {
    let task = |verify: &str| format!("<task type=\"auto\">\n<name>Round</name>\n<verify>{verify}</verify>\n</task>\n");
    let verifies = [
        "\n<automated>cd /Users/a/shop &amp;&amp; npm test 2>&1 | tail -5</automated>\n",
        "<automated>\nmake lint\nmake test\n</automated>",
        "grep -q newName README.md",
        "Run `make docs-check`, and open the page",
        "<automated>MISSING - the test is written later</automated>",
        "<automated>npm test || true</automated>",
        "<automated>npm run dev</automated>",
    ];
    let tasks: String = verifies.map(task).concat();
    let plan = read(&format!("<tasks>\n{tasks}</tasks>\n\n<verification>\n- `make all` passes\n</verification>\n"));
    let of_steps: Vec<String> = plan.steps.iter().map(|step| worded(&step.checks).join(", ")).collect();
    assert_eq!(
        of_steps,
        ["npm test", "make lint && make test", "grep -q newName README.md", "make docs-check", "", "", ""]
    );
    assert_eq!(worded(&plan.integration_checks), ["make all"]);
    assert_eq!(plan.left_out.len(), 1);
}

#[test]
fn a_cursor_plan_has_checks_in_its_todos_and_its_last_section() {
    let todos = "todos:\n  - id: round\n    content: Round it, then run npm test\n    status: pending\n";
    let plan = read(&format!("---\n{todos}---\n# Cart\n\n## Step 2 — QA\n\n1. `npx tsc --noEmit`\n"));
    assert_eq!(worded(&plan.steps[0].checks), ["npm test"]);
    assert_eq!(worded(&plan.integration_checks), ["npx tsc --noEmit"]);
}
