//! Windows, and file systems that ignore case.

use planrail_base::host::MemoryHost;
use planrail_base::paths;
use planrail_base::tool_call::ToolCall;
use planrail_guard::{Entry, EntryKind, HostView, View};
use serde_json::json;

use crate::{approved, assert_labels, bash, call, write};

/// A few files on a disk that ignores case.
struct Folding {
    root: &'static str,
    temp: &'static str,
}

impl Folding {
    fn files(&self) -> [String; 4] {
        ["src/app.js", "src/generated/client.js", "migrations/1.sql", "README.md"]
            .map(|file| paths::join(self.root, file))
    }
}

impl View for Folding {
    fn entry(&self, path: &str) -> Option<Entry> {
        let is_file = self
            .files()
            .iter()
            .find_map(|file| paths::below(&path.to_lowercase(), &file.to_lowercase()).map(str::is_empty))?;
        Some(Entry {
            kind: if is_file { EntryKind::File } else { EntryKind::Folder },
            size: 0,
            mode: 0o644,
            modified: 0,
        })
    }

    fn list(&self, folder: &str) -> Option<Vec<(String, EntryKind)>> {
        let name = |file: &String| Some(paths::below(folder, file)?.split('/').next()?.to_owned());
        let names: std::collections::BTreeSet<String> = self.files().iter().filter_map(name).collect();
        names.into_iter().map(|name| Some((name.clone(), self.entry(&paths::join(folder, &name))?.kind))).collect()
    }

    fn read_link(&self, _: &str) -> Option<String> {
        None
    }

    fn read(&self, _: &str, _: u64, _: usize) -> Option<Vec<u8>> {
        None
    }

    fn git(&self, _: &str, _: &[&str]) -> Option<String> {
        None
    }

    fn env(&self, name: &str) -> Option<String> {
        (name == "TEMP").then(|| self.temp.into())
    }

    fn now(&self) -> Option<i64> {
        None
    }
}

const WINDOWS: Folding = Folding { root: "C:/Code/App", temp: r"C:\Users\dev\AppData\Local\Temp" };

fn powershell(command: &str) -> ToolCall {
    call("PowerShell", json!({ "command": command }))
}

#[test]
fn every_windows_spelling_leads_to_the_same_file() {
    let cases = [
        ("pass", write(r"C:\Code\App\src\app.js")),
        ("pass", write(r"c:\code\app\SRC\new.js")),
        ("pass", write(r"C:\Users\dev\AppData\Local\Temp\notes.txt")),
        ("pass", bash("echo x > nul; touch /c/Code/App/src/a.js")),
        ("stop", write(r"C:\Code\App\src\..\migrations\2.sql")),
        ("stop", write(r"\\?\C:\Code\App\migrations\2.sql")),
        ("stop", write("/C:/Code/App/migrations/2.sql")),
        ("stop", write("file:///C:/Code/App/src/gener%61ted/a.js")),
        ("stop", write(r"src\Generated.\client.js")),
        ("ask", write(r"src\.ENV::$DATA")),
        ("stop", bash("cd /c/code/app/src && rm generated/client.js")),
        ("stop", ToolCall { cwd: Some(r"C:\Code\App\migrations".into()), ..bash("touch 2.sql") }),
        ("ask", write(r"D:\Code\App\src\app.js")),
        ("ask", write(r"\\server\share\src\app.js")),
    ];
    assert_labels(&approved(r"C:\Code\App"), &WINDOWS, &cases);
}

#[test]
fn plain_powershell_is_read_and_the_rest_is_opaque() {
    let cases = [
        ("pass", powershell(r"Get-Content .env | Select-String 'rm .env' 2>$null")),
        ("pass", powershell(r"Copy-Item migrations\1.sql -Destination src; git status")),
        ("pass", powershell(r"cd src; New-Item -ItemType Directory lib; Rename-Item app.js main.js")),
        ("pass", powershell("Remove-Item -Recurse migrations -WhatIf")),
        ("stop", powershell("Set-Content -Value PORT=1 -Path .env")),
        ("stop", powershell(r"echo x >> .\migrations\1.sql")),
        ("stop", powershell(r"Remove-Item -Force src\app.js, src\generated\*")),
        ("ask", powershell("Get-Date | Out-File README.md")),
        ("ask", powershell("git reset --hard")),
        ("opaque", powershell("Get-ChildItem | ForEach-Object { Remove-Item $_ }")),
        ("opaque", powershell("Get-ChildItem *.sql | Remove-Item")),
        ("opaque", powershell("npm test")),
        ("pass", powershell("Get-ChildItem | Where-Object { $_.Name.Trim() -eq 'rm' } | % { $_.FullName }")),
        ("pass", powershell("@'\nrm .env\n'@ | Set-Content src\\a.js; 'it''s' > \"$env:TEMP\\note\"")),
        ("stop", powershell(r"if (Test-Path migrations) { Remove-Item migrations -Rec -Fo } else { exit 1 }")),
        ("stop", powershell(r"$Dir='migrations'; Set-Content (Join-Path $dir 2.sql) x")),
        ("ask", powershell(r"git add .; if ($?) { $out = & 'git' push --force 2>&1 }")),
        ("ask", powershell(r".\gradlew.bat publish")),
        ("opaque", powershell(r"$f = 'migrations'; foreach ($f in $files) { Remove-Item $f }")),
        ("opaque", powershell(r"[IO.File]::WriteAllText('migrations\1.sql', '')")),
        ("opaque", powershell(r"(Get-Item migrations).Delete()")),
        ("opaque", powershell(&"(".repeat(10_000))),
    ];
    assert_labels(&approved(WINDOWS.root), &WINDOWS, &cases);
}

#[test]
fn on_windows_the_shell_of_gemini_and_codex_is_powershell() {
    let remove = r"Remove-Item -LiteralPath .\migrations -Recurse -Force";
    let cases = [
        ("stop", call("run_shell_command", json!({ "command": remove }))),
        ("stop", call("exec_command", json!({ "cmd": remove }))),
        ("pass", call("run_shell_command", json!({ "command": r"echo x > src\app.js" }))),
        ("stop", call("shell_command", json!({ "command": ["bash", "-lc", "rm -rf migrations"] }))),
    ];
    assert_labels(&approved(WINDOWS.root), &WINDOWS, &cases);
    let elsewhere = [("opaque", call("run_shell_command", json!({ "command": remove })))];
    assert_labels(&approved("/app"), &Folding { root: "/app", temp: "" }, &elsewhere);
}

#[test]
fn case_matters_only_where_the_disk_says_so() {
    let cases = |folds| {
        let label = |folded, exact| if folds { folded } else { exact };
        [
            (label("stop", "pass"), write("src/GENERATED/client.js")),
            (label("ask", "pass"), write("src/.Env")),
            (label("pass", "ask"), write("SRC/app.js")),
            (label("stop", "ask"), write(".Planrail/config.yml")),
        ]
    };
    assert_labels(&approved("/Users/dev/app"), &Folding { root: "/Users/dev/app", temp: "" }, &cases(true));
    let exact = MemoryHost::with_files([("src/generated/client.js", "")]).unwrap();
    assert_labels(&approved(MemoryHost::ROOT), &HostView::new(&exact), &cases(false));
}
