//! Which blocks a person may lift, how deep a blocked pattern reaches, and what a run leaves to the check after a call.

use planrail_base::error::Problem;
use planrail_base::host::MemoryHost;
use planrail_guard::{Bounds, Guard, Guardrails, GuardrailsFile, HostView, Policy, Situation};
use serde_json::json;

use crate::policies::{check, project};
use crate::{approved, assert_labels, bash, write};

fn list(items: &[&str]) -> Vec<String> {
    items.iter().map(|&item| item.into()).collect()
}

fn bounds(allowed: &[&str], blocked: &[&str]) -> Bounds {
    Bounds::new(&Guardrails { allowed_paths: list(allowed), blocked_paths: list(blocked), ..Guardrails::default() })
}

#[test]
fn a_default_block_asks_however_it_is_spelled_and_a_template_is_an_ordinary_file() {
    let cases = [
        ("ask", write(".env")),
        ("ask", write("src/.env.local")),
        ("ask", bash("git config pull.rebase true")),
        ("ask", bash("git remote add upstream ../upstream.git")),
        ("ask", bash("rm -f .git/index.lock")),
        ("ask", write(".claude/settings.local.json")),
        ("pass", bash("touch .env.example src/.env.dist .env.sample.local")),
        ("stop", write(".planrail/config.yml")),
    ];
    for env_files in ["**/.env*", ".env*"] {
        let file = json!({ "change_bounds": { "allowed_paths": ["**"], "blocked_paths": [".git/**", env_files] } });
        let guardrails = GuardrailsFile::read(file, "it").unwrap().guardrails;
        check(|policy| policy.bounds = Bounds::new(&guardrails), &cases);
    }
}

#[test]
fn naming_the_file_lifts_a_default_block_and_naming_its_folder_does_not() {
    let names = ["src", "src/.env.local", ".git/config", ".claude", ".codex/hooks.json", "migrations/.env"];
    let blocked = [".git/**", "**/.env*", "migrations"];
    let cases = [
        ("pass", write("src/.env.local")),
        ("pass", bash("git config pull.rebase true")),
        ("pass", write(".codex/hooks.json")),
        ("ask", write("src/.env")),
        ("ask", write(".git/hooks/pre-commit")),
        ("ask", write(".claude/settings.json")),
        ("stop", write("migrations/.env")),
    ];
    check(|policy| policy.bounds = bounds(&names, &blocked), &cases);
    check(|policy| (policy.bounds, policy.accepted_paths) = (bounds(&["docs"], &blocked), list(&names)), &cases);
}

#[test]
fn a_non_goal_stays_refused_even_if_it_spells_a_default_block() {
    let promised = bounds(&[".env"], &["**/.env*"]).with_non_goals(list(&["**/.env*"]).iter());
    check(|policy| policy.bounds = promised, &[("stop", write(".env"))]);
}

#[test]
fn removing_gits_history_asks_each_time() {
    let host = project();
    host.put(".git/HEAD", b"").unwrap();
    let policy = Policy { accepted_paths: list(&[".git"]), ..approved("/project") };
    assert_labels(&policy, &HostView::new(&host), &[("ask", bash("rm -rf .git")), ("pass", write(".git/config"))]);
}

#[test]
fn a_lone_wildcard_blocks_at_any_depth_and_a_plain_name_at_the_root() {
    let cases = [
        ("stop", write("a.sql")),
        ("stop", write("migrations/deep/a.sql")),
        ("stop", write("src/cart.egg-info/a")),
        ("stop", write("a.lock")),
        ("pass", write("src/a.lock")),
        ("pass", write("src/tools/a")),
    ];
    check(|policy| policy.bounds = bounds(&[], &["*.sql", "*.egg-info/", "./*.lock", "tools"]), &cases);
}

#[test]
fn a_name_that_exists_only_deeper_is_refused_with_the_pattern_that_would_block_it() {
    let host = project();
    let view = HostView::new(&host);
    let mut patterns = list(&["migrations", "unbuilt", "./generated", "*.js", "generated/"]);
    let error = planrail_guard::check_depths(&patterns, "/project", &view).unwrap_err();
    assert_eq!(error.help(), "write `**/generated/` for any depth, or `./generated/` for the root alone");
    planrail_guard::deepen(&mut patterns, "/project", &view);
    assert_eq!(patterns, ["migrations", "unbuilt", "./generated", "*.js", "**/generated/"]);

    let class = Guardrails { blocked_paths: list(&["app/[id]/*", "*.py[co]"]), ..Guardrails::default() };
    assert!(planrail_guard::check_patterns(&class).unwrap_err().to_string().contains("`*.py[co]` has brackets"));
}

#[test]
fn a_guard_with_no_run_blocks_such_a_name_at_any_depth() {
    let host = project();
    let guard = |blocked| Guard::new(&host, json!({ "blocked_paths": blocked }), Some("/project"));
    let cases = [
        ("stop", write("src/generated/a.js")),
        ("stop", write("config/prod/secrets.json")),
        ("stop", bash("rm -rf src")),
        ("pass", write("tests/migrations/a.js")),
        ("pass", write("src/a.lock")),
    ];
    let names = guard(json!(["generated/", "secrets.json", "migrations", "./a.lock"])).unwrap();
    assert_labels(names.policy(), &HostView::new(&host), &cases);
    assert!(guard(json!(["*.py[co]"])).unwrap_err().message.contains("has brackets"));
}

#[test]
fn only_an_approved_run_leaves_a_formatter_to_the_check_after_it() {
    let whole =
        ["prettier --write .", "eslint --fix", "npx prettier -w 'src/**/*.js'", "cd src && biome check --write"];
    let labelled = |label| whole.map(|command| (label, bash(command)));
    check(|_| {}, &labelled("stop"));
    check(|policy| policy.follows_history = true, &labelled("opaque"));
    check(|policy| (policy.follows_history, policy.situation) = (true, Situation::BeforeApproval), &labelled("stop"));
    let aimed = [("stop", bash("prettier -w src/generated")), ("ask", bash("prettier -w README.md"))];
    check(|policy| policy.follows_history = true, &aimed);
}

#[test]
fn with_no_disk_a_pattern_that_could_reach_a_block_is_not_harmless() {
    let host = MemoryHost::with_files([("plan.md", "")]).unwrap();
    let cases = [
        ("stop", bash("cd migrations && rm *.sql")),
        ("stop", bash("sed -i s/a/b/ migrations/*.sql")),
        ("stop", bash("for f in migrations/*; do rm $f; done")),
        ("ask", bash("rm -rf src/*")),
        ("ask", bash("rm -rf src")),
        ("ask", bash("rm src/*/client.js")),
        ("ask", bash("rm src/.e*")),
        ("opaque", bash("find . -name '*.sql' -delete")),
        ("opaque", bash("grep -rl old . | xargs sed -i s/old/new/")),
        ("pass", bash("rm src/*.js src/lib/a.js")),
        ("pass", bash("cd migrations && cat *.sql")),
    ];
    assert_labels(&approved("/project"), &HostView::new(&host), &cases);
}
