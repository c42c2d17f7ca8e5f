//! The projects that targets work in.

use std::sync::LazyLock;

use planrail_core::host::MemoryHost;
use planrail_core::operations;
use serde_json::{Value, json};

const PLAN: &str = "# Goal: Rename\n## Non-goals\n- `migrations/`\n## Acceptance criteria\n| id | criterion | check |\n\
    |-|-|-|\n| C1 | It works | `true` |\n## Plan\n| step | change | files | serves | check |\n|-|-|-|-|-|\n\
    | S1 | Rename | src/** | C1 | `true` |\n";

pub const FILES: [&str; 6] =
    ["src/app.js", "src/lib/math.js", "migrations/001_init.sql", ".env", "README.md", "dist/app.js"];

/// The small project, with an approved run.
pub static APPROVED: LazyLock<MemoryHost> = LazyLock::new(|| {
    let host = small_project();
    host.put("plan.md", PLAN.as_bytes()).unwrap();
    let start = json!({ "request": "Rename", "deliverable": "A change", "done": "It works", "wrong": "It breaks" });
    for (operation, request) in [("start", start), ("plan", json!({ "path": "plan.md" })), ("approve", Value::Null)] {
        call(&host, operation, request).expect(operation);
    }
    host
});

pub fn small_project() -> MemoryHost {
    let host = MemoryHost::with_files(FILES.map(|path| (path, "oldName\nsrc/app.js\n"))).unwrap();
    host.put(".gitignore", b"dist/\n*.log\n").unwrap();
    host.link("src/link", "../migrations").unwrap();
    host
}

pub fn call(host: &MemoryHost, operation: &str, request: Value) -> Option<Value> {
    operations::call(host, operation, request, Value::Null).ok()
}

/// The first line, and what follows it.
pub fn split_line(input: &[u8]) -> (String, &[u8]) {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    (String::from_utf8_lossy(parts.next().unwrap_or_default()).into(), parts.next().unwrap_or_default())
}

/// Several files in one input: each is its path, a newline and its content, and a zero byte and `F` come between them.
pub fn files(input: &[u8]) -> Vec<(String, &[u8])> {
    let (mut files, mut rest) = (Vec::new(), input);
    while !rest.is_empty() {
        let end = rest.windows(2).position(|pair| pair == b"\0F").unwrap_or(rest.len());
        files.push(split_line(&rest[..end]));
        rest = rest.get(end + 2..).unwrap_or_default();
    }
    files
}

/// Adds the input's [`files`] to a host.
pub fn unpack(host: MemoryHost, input: &[u8]) -> MemoryHost {
    for (path, content) in files(input) {
        let _ = host.put(&path, content);
    }
    host
}
