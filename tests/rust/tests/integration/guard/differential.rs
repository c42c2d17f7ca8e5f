//! Generated commands are judged, then run in a scratch copy of the fixture, and the two are compared.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};

use globset::GlobBuilder;
use planrail_base::paths;
use planrail_guard::{EffectKind, HostView};
use planrail_native::NativeHost;
use planrail_tests::Scratch;

use super::{approved, bash, build_fixture, generate};

/// Deep enough that every `..` of a generated command, and every link that it moves, stays in the scratch folder.
const PROJECT: &str = "work/a/b/c/d/e/f/project";

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Each path's mode, and for all but a folder its time and content.
fn snapshot(folder: &Path, found: &mut BTreeMap<String, (u32, i64, Vec<u8>)>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|entry| entry.file_name() != ".git") {
        let (path, facts) = (entry.path(), entry.metadata().unwrap());
        let time = if facts.is_dir() { 0 } else { facts.mtime() * 1_000_000_000 + facts.mtime_nsec() };
        let content = if facts.is_file() { fs::read(&path).unwrap() } else { Vec::new() };
        found.insert(path.to_str().unwrap().into(), (facts.mode(), time, content));
        if facts.is_dir() {
            snapshot(&path, found);
        }
    }
}

/// Runs a command, and gives the host paths that it changed.
fn changed_by(command: &str, scratch: &Scratch) -> Vec<String> {
    let (mut before, mut after) = (BTreeMap::new(), BTreeMap::new());
    snapshot(Path::new(&scratch.path("work")), &mut before);
    let mut shell = Command::new("bash");
    shell.args(["-c", command]).current_dir(scratch.path(PROJECT)).stdin(Stdio::null()).env_clear();
    shell.env("PATH", std::env::var_os("PATH").unwrap()).env("LC_ALL", "C.UTF-8");
    shell
        .env("HOME", scratch.path("temp"))
        .env("TMPDIR", scratch.path("temp"))
        .env("GIT_CEILING_DIRECTORIES", scratch.root.as_str());
    shell.output().unwrap();
    snapshot(Path::new(&scratch.path("work")), &mut after);
    before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path)).cloned().collect()
}

/// A folder that comes or goes with a predicted path needs no effect of its own.
fn is_predicted(changed: &str, predicted: &str) -> bool {
    let pattern = globset::escape(predicted).replace("[*]", "*");
    paths::below(changed, predicted).is_some()
        || (predicted.contains('*')
            && GlobBuilder::new(&pattern).literal_separator(true).build().unwrap().compile_matcher().is_match(changed))
}

/// `GUARD_SEED` and `GUARD_COMMANDS` widen the search.
#[test]
#[cfg(target_os = "linux")]
fn a_command_that_is_read_changes_only_what_was_predicted() {
    let scratch = Scratch::folder();
    let (root, pristine) = (scratch.path(PROJECT), scratch.path("pristine"));
    build_fixture(&pristine);
    scratch.write("temp/.keep", "");
    let count = setting("GUARD_COMMANDS", 400);
    let mut random = fastrand::Rng::with_seed(setting("GUARD_SEED", 1));
    let (mut read, mut wrote, mut surprises) = (0, 0, Vec::new());
    for _ in 0..count {
        let _ = fs::remove_dir_all(scratch.path("work"));
        fs::create_dir_all(paths::parent(&root).unwrap()).unwrap();
        let fresh = "cp -a \"$0\" \"$1\" && git -C \"$1\" update-index -q --refresh";
        assert!(Command::new("sh").args(["-c", fresh, &pristine, &root]).status().unwrap().success());

        let command = generate::command(&mut random);
        let effects = planrail_guard::effects(&bash(&command), &approved(&root), &HostView::new(&NativeHost)).effects;
        if effects.iter().any(|effect| effect.kind == EffectKind::Opaque) {
            continue;
        }
        read += 1;
        let predicted: Vec<String> =
            effects.iter().flat_map(|effect| effect.paths()).map(|path| paths::join(&root, path)).collect();
        let changed = changed_by(&command, &scratch);
        wrote += u64::from(!changed.is_empty());
        if let Some(path) = changed.iter().find(|path| !predicted.iter().any(|known| is_predicted(path, known))) {
            surprises.push(format!("{command}\n    changed {}", paths::below(&root, path).unwrap_or(path)));
        }
    }
    println!("of {count} commands, {read} were read, and {wrote} of those changed something");
    assert!(surprises.is_empty(), "{} surprises:\n{}", surprises.len(), surprises.join("\n"));
    assert!(read * 10 >= count * 9, "only {read} of {count} were read");
    assert!(wrote * 2 >= count, "only {wrote} of {count} changed anything");
}
