//! Each agent's tools, and each situation that a run can be in.

use planrail_base::config::DeclaredCommand;
use planrail_base::host::MemoryHost;
use planrail_base::paths;
use planrail_base::tool_call::ToolCall;
use planrail_guard::{Ask, Bounds, Guardrails, GuardrailsFile, GuardrailsSource, HostView, Policy, Situation};
use serde_json::json;

use crate::{approved, assert_labels, bash, call, write};

pub fn project() -> MemoryHost {
    let host = MemoryHost::new();
    let files =
        ["src/app.js", "src/generated/client.js", "migrations/1.sql", "README.md", "@types/a.d.ts", "tools/gen"];
    files.iter().for_each(|path| host.put(path, b"text\n").unwrap());
    host.put(".gitignore", b"build/\n").unwrap();
    host.set_env("HOME", "/home/dev");
    host
}

#[track_caller]
pub fn check(change: impl FnOnce(&mut Policy), cases: &[(&str, ToolCall)]) {
    let mut policy = approved("/project");
    change(&mut policy);
    assert_labels(&policy, &HostView::new(&project()), cases);
}

fn patch(body: &str) -> ToolCall {
    call("apply_patch", json!({ "command": format!("*** Begin Patch\n{body}\n*** End Patch\n") }))
}

#[test]
fn each_agents_tools_are_known_by_their_own_names_and_keys() {
    check(
        |_| {},
        &[
            ("stop", call("write_file", json!({ "file_path": "@migrations/2.sql" }))),
            ("ask", call("write_file", json!({ "file_path": "@types/src/a.js" }))),
            ("stop", call("replace", json!({ "file_path": "client.js", "old_string": "a" }))),
            ("pass", call("replace", json!({ "file_path": "app.js", "old_string": "a" }))),
            ("stop", call("run_shell_command", json!({ "command": "touch a", "dir_path": "src/generated" }))),
            ("stop", call("Delete", json!({ "file_path": "src" }))),
            ("pass", call("Shell", json!({ "command": "touch a", "working_directory": "/project/src" }))),
            ("stop", call("edit", json!({ "filePath": ".env" }))),
            ("stop", call("patch", json!({ "patchText": "*** Delete File: .env" }))),
            ("stop", call("bash", json!({ "command": "touch a", "workdir": "migrations" }))),
            ("stop", call("shell", json!({ "command": ["bash", "-lc", "rm .env"] }))),
            ("stop", call("Monitor", json!({ "command": "tail -f a | tee .env" }))),
            ("ask", call("write", json!({ "path": "~/src/a.js" }))),
            ("stop", call("write", json!({ "path": "file:///project/%2Eenv" }))),
            ("ask", call("write", json!({ "path": "src/.e\0nv" }))),
            ("stop", call("mcp__filesystem__write_file", json!({ "path": "/project/.env" }))),
            ("stop", call("MCP:edit_file", json!(r#"{"path": ".env"}"#))),
            ("pass", call("mcp_fs_edit_file", json!({ "path": ".env", "dryRun": true }))),
            ("stop", call("fs_move_file", json!({ "source": "migrations/1.sql", "destination": "src/1.sql" }))),
            ("ask", call("mcp__fs__create_directory", json!({ "path": "vendor" }))),
            ("pass", call("mcp__fs__read_text_file", json!({ "path": ".env" }))),
            ("opaque", call("mcp__github__create_or_update_file", json!({ "path": ".env" }))),
            ("opaque", call("Write", json!({ "file_path": 7 }))),
            ("pass", call("TodoWrite", json!({}))),
        ],
    );
    let malformed =
        [call("Write", json!({})), call("Bash", json!(null)), call("mcp__a__write_file", json!({})), bash("ls")];
    assert_eq!(malformed.map(|call| planrail_guard::is_malformed(&call)), [true, true, false, false]);
}

#[test]
fn a_patch_is_read_as_leniently_as_the_agents_read_it() {
    check(
        |_| {},
        &[
            ("pass", patch("*** Update File: src/app.js\n@@\n *** Delete File: .env\n+*** Add File: .env")),
            ("stop", patch("*** Add File: src/a.js\n+1\n  *** Add File: migrations/2.sql \n+2")),
            ("stop", patch("*** Add File: src/a.js\r\n+1\r\n*** Delete File: .env\r")),
            ("stop", patch("*** Update File: migrations/1.sql\n*** Move to: src/1.sql")),
            ("pass", patch("*** Environment ID: a\n*** Update File: src/app.js\n*** Move to: src/my app.js")),
            ("opaque", patch("nothing")),
        ],
    );
}

#[test]
fn each_situation_has_its_own_rule_for_writes_and_reads_are_free() {
    let damaged = Situation::Damaged { way_out: "run `planrail repair`".into() };
    // An allowed path, an ignored one, the agent's hook settings, a destructive command, and a person's verb.
    let situations = [
        (Situation::NoRun { require_plan: false }, ["pass", "pass", "pass", "pass", "pass"]),
        (Situation::NoRun { require_plan: true }, ["stop", "stop", "stop", "ask", "pass"]),
        (Situation::BeforeApproval, ["ask", "ask", "ask", "ask", "ask"]),
        (Situation::Approved, ["pass", "pass", "ask", "ask", "ask"]),
        (Situation::Unbounded, ["stop", "stop", "stop", "ask", "ask"]),
        (damaged, ["stop", "stop", "stop", "ask", "ask"]),
    ];
    for (situation, labels) in situations {
        let calls = [
            write("src/a.js"),
            write("build/a.js"),
            write(".claude/settings.json"),
            bash("git clean -f"),
            bash("planrail repair"),
        ];
        let always = [
            bash("cat .env; planrail status"),
            bash("mkdir -p .planrail/drafts && echo x > .planrail/drafts/plan.md"),
            write("/tmp/notes.md"),
            write("/home/dev/.claude/plans/plan.md"),
            write("specs/one/tasks.md"),
        ];
        let cases: Vec<_> = labels.into_iter().zip(calls).chain(always.map(|call| ("pass", call))).collect();
        check(|policy| (policy.situation, policy.plan_files) = (situation, vec!["specs/one".into()]), &cases);
    }
}

#[test]
fn what_a_person_accepted_passes_but_lifts_no_block() {
    let accepted = ["README.md", "vendor", "/etc/hosts", "migrations/1.sql"].map(String::from);
    let cases = [
        ("pass", bash("touch README.md vendor/a /etc/hosts")),
        ("ask", write("etc/hosts")),
        ("ask", write("/vendor/a")),
        ("stop", write("migrations/1.sql")),
    ];
    check(|policy| policy.accepted_paths = accepted.into(), &cases);
}

#[test]
fn drift_may_be_undone_but_not_added_to() {
    let cases = [
        ("pass", bash("rm migrations/1.sql")),
        ("pass", bash("git restore migrations/1.sql")),
        ("stop", bash("echo x >> migrations/1.sql")),
        ("stop", bash("git restore src/generated/client.js")),
    ];
    check(|policy| policy.drifted_paths = vec!["migrations/1.sql".into()], &cases);
}

#[test]
fn a_worker_keeps_to_its_files_and_an_unscoped_run_has_only_blocks() {
    let cases = [("pass", write("src/app.js")), ("stop", write("src/other.js")), ("pass", write("build/out.js"))];
    check(|policy| policy.worker_files = Some(vec!["src/app.js".into()]), &cases);
    let blocks = Guardrails { blocked_paths: paths::DEFAULT_BLOCKED.map(String::from).into(), ..Guardrails::default() };
    let cases = [
        ("pass", bash("touch README.md .env.example")),
        ("ask", write(".env")),
        ("stop", write(".planrail/config.yml")),
    ];
    check(|policy| policy.bounds = Bounds::new(&blocks), &cases);
}

#[test]
fn a_block_says_what_a_yes_would_lift() {
    let host = project();
    let judge = |command, each_file| {
        planrail_guard::judge(&bash(command), &Policy { each_file, ..approved("/project") }, &HostView::new(&host))
    };
    let asks = judge("touch README.md src/a.js; planrail rules save R1", false).asks;
    assert_eq!(asks, [Ask::Path("README.md".into()), Ask::Verb("rules save".into())]);
    assert_eq!(judge("touch src/a.js build/a.js", true).asks, [Ask::Path("src/a.js".into())]);

    let mixed = judge("sudo touch README.md .env", false);
    assert_eq!((mixed.asks, mixed.verdict.reason.as_str()), (vec![], "`.env` is blocked by `.env`"));
    assert_eq!(mixed.commands, [&["sudo", "touch", "README.md", ".env"][..], &["touch", "README.md", ".env"]]);
}

#[test]
fn a_project_describes_its_own_commands() {
    let writes = |paths: &[&str]| DeclaredCommand {
        writes: paths.iter().map(|&path| path.into()).collect(),
        destructive: false,
    };
    let declared = [
        ("make", writes(&[])),
        ("make codegen", writes(&["src/generated/**"])),
        ("make wipe", DeclaredCommand { writes: Vec::new(), destructive: true }),
        ("tidy", writes(&["$@"])),
        ("tools/gen", writes(&["$--out", "src/$1.js"])),
    ];
    let cases = [
        ("pass", bash("make test")),
        ("stop", bash("cd src && timeout 5 make codegen")),
        ("ask", bash("make wipe")),
        ("pass", bash("tidy --fast src/app.js")),
        ("stop", bash("tidy src")),
        ("pass", bash("./tools/gen --out tests/a.js model")),
        ("stop", bash("cd src && ../tools/gen generated/model")),
        ("ask", bash("tools/gen model --out=README.md")),
    ];
    check(|policy| policy.commands = declared.map(|(start, command)| (start.to_owned(), command)).into(), &cases);
}

#[test]
fn guardrails_read_back_the_same_from_kkts_shape() {
    for block_env_example in [false, true] {
        let list = |items: &[&str]| items.iter().map(|&item| item.to_owned()).collect();
        let guardrails = Guardrails {
            allowed_paths: list(&["src/**"]),
            blocked_paths: list(&paths::DEFAULT_BLOCKED),
            required_commands: list(&["make test"]),
            constraints: list(&["No new packages", "Keep the API"]),
            block_env_example,
        };
        let file = guardrails.to_kkt(GuardrailsSource { tier: "loop", workspace: "", request: "", criteria: &[] });
        assert_eq!(GuardrailsFile::read(file, "it").unwrap(), GuardrailsFile { guardrails, needs_bounds: true });
    }
}

#[test]
fn the_built_in_tools_of_the_model_apis_are_read() {
    let editor = |command, path| call("str_replace_based_edit_tool", json!({ "command": command, "path": path }));
    let operation = |kind, path| json!({ "type": kind, "path": path, "diff": "@@\n-a\n+b\n" });
    let transfer = |tool, from, to| call(tool, json!({ "source_path": from, "destination_path": to }));
    let in_folder = json!({ "type": "exec", "command": ["touch", "a"], "working_directory": "migrations" });
    check(
        |_| {},
        &[
            ("pass", editor("view", ".env")),
            ("pass", editor("create", "/project/src/new.js")),
            ("stop", editor("insert", ".env")),
            ("stop", call("str_replace_editor", json!({ "command": "undo_edit", "path": ".env" }))),
            ("opaque", call("str_replace_editor", json!({ "command": "create" }))),
            ("pass", call("bash", json!({ "restart": true }))),
            ("stop", call("bash", json!({ "restart": false, "command": "rm .env" }))),
            ("pass", call("apply_patch", json!({ "operation": operation("create_file", "src/new.js") }))),
            ("stop", call("apply_patch_call", json!({ "operation": operation("delete_file", "migrations") }))),
            ("stop", call("apply_patch", operation("update_file", ".env"))),
            ("stop", call("apply_patch", json!({ "operations": [{}, operation("update_file", ".env")] }))),
            ("stop", call("apply_patch", json!({ "type": "update_file", "path": "src/app.js", "move_to": ".env" }))),
            ("stop", call("shell", json!({ "commands": ["ls", "rm .env"] }))),
            ("stop", call("shell_call", json!({ "action": { "commands": ["cd src", "touch migrations/2.sql"] } }))),
            ("stop", call("shell", json!({ "commands": ["echo 'open", "rm .env"] }))),
            ("stop", call("local_shell", json!({ "action": in_folder }))),
            ("pass", call("terminal", json!({ "commands": ["cd src", "touch a.js"] }))),
            ("stop", call("terminal", json!({ "commands": "rm .env" }))),
            ("stop", call("execute", json!({ "command": "rm .env" }))),
            ("stop", call("file_delete", json!({ "file_path": ".env" }))),
            ("pass", transfer("copy_file", "migrations/1.sql", "src")),
            ("stop", transfer("copy_file", "src/app.js", "migrations")),
            ("stop", transfer("move_file", "migrations/1.sql", "src")),
        ],
    );
}

#[test]
fn a_declared_tool_is_read_by_the_keys_that_its_caller_names() {
    let own = |tool, input| ToolCall { declared: Some(serde_json::from_value(tool).unwrap()), ..call("write", input) };
    let patched = |text: &str| own(json!({ "patch": "diff" }), json!({ "diff": text }));
    check(
        |_| {},
        &[
            ("pass", own(json!({ "writes": ["to"] }), json!({ "to": "src/a.js", "path": ".env" }))),
            ("stop", own(json!({ "writes": ["to"] }), json!({ "to": ["src/a.js", 7, ".env"] }))),
            ("stop", own(json!({ "writes": ["edits.file"] }), json!({ "edits": [{}, { "file": ".env" }] }))),
            ("pass", own(json!({ "writes": ["to", "log"] }), json!({ "to": "src/a.js", "log": null }))),
            ("opaque", own(json!({ "writes": ["misspelt"] }), json!({ "to": ".env" }))),
            ("opaque", own(json!({ "writes": ["to"] }), json!({ "to": { "path": ".env" } }))),
            ("opaque", own(json!({}), json!({ "to": ".env" }))),
            ("stop", own(json!({ "deletes": ["folder"] }), json!({ "folder": "src" }))),
            ("pass", own(json!({ "read_only": true }), json!({ "path": ".env" }))),
            ("stop", own(json!({ "read_only": true, "writes": ["out"] }), json!({ "out": ".env" }))),
            ("stop", own(json!({ "command": "run", "cwd": "in" }), json!({ "run": "touch a", "in": "migrations" }))),
            ("stop", own(json!({ "argv": "words" }), json!({ "words": ["rm", ".env"] }))),
            ("stop", patched("*** Begin Patch\n*** Delete File: .env\n*** End Patch")),
            ("pass", patched("--- a/src/app.js\n+++ b/src/app.js\n@@ -1 +1 @@\n-a\n+b\n")),
            ("stop", patched("--- migrations/1.sql\n+++ migrations/1.sql\n@@ -1 +1 @@\n-a\n+b\n")),
            ("opaque", patched("make it better")),
        ],
    );
}
