//! The basic commands that make, change and remove files.

use planrail_base::paths;

use super::{Handlers, within};
use crate::effect::{EffectKind, Weight};
use crate::files::{Last, Node, SOME_NAME};
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell, Status, is_known};

pub(super) const HANDLERS: Handlers = &[
    ("rm unlink rimraf trash trash-put", remove),
    ("mkdir mkdirp", make_folder),
    ("touch truncate", touch),
    ("tee sponge", tee),
    ("chmod chown chgrp", change_mode),
    ("rmdir", remove_folder),
    ("shred", shred),
    ("dd", dd),
    ("mktemp", make_temporary),
    ("split csplit", split),
];

pub(super) fn quiet() -> Option<Ran> {
    Some(Ran::silent(Status::Likely))
}

/// A command that cannot well fail needs no thought about what would run without it.
fn sure_if(is_sure: bool) -> Status {
    if is_sure { Status::Success } else { Status::Likely }
}

fn remove(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    let is_thorough = !matches!(name, "rm" | "unlink");
    let takes_folders = is_thorough || arguments.has("-r -R --recursive");
    for word in &arguments.operands {
        let Some(path) = shell.existing(word, Last::Keep) else { continue };
        let files = &shell.simulation.files;
        let is_empty = || arguments.has("-d --dir") && files.list(&path).is_some_and(|entries| entries.is_empty());
        let is_missing = files.kind(&path).is_none() && files.in_root(&path).is_some();
        if is_missing && (is_thorough || arguments.has("-f --force")) {
            shell.simulation.record(EffectKind::Delete, &path, false, Weight::Faint);
        } else if takes_folders || !files.is_folder(&path) || is_empty() {
            shell.simulation.sweep(EffectKind::Delete, &path);
        }
    }
    let is_forced = takes_folders && arguments.has("-f --force");
    Some(Ran::silent(sure_if(is_forced && arguments.operands.iter().all(|word| shell.is_scratch(word)))))
}

fn remove_folder(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    for word in &arguments.operands {
        let folders = paths::ancestors(word.trim_end_matches('/')).filter(|folder| !folder.is_empty());
        for (folder, level) in folders.zip(0..if arguments.has("-p --parents") { 64 } else { 1 }) {
            let Some(path) = shell.existing(folder, Last::Keep) else { break };
            // It removes no file, but a blocked folder is better refused than tried.
            if shell.simulation.files.list(&path).is_some_and(|entries| entries.is_empty()) && shell.is_folder(folder) {
                shell.simulation.sweep(EffectKind::Delete, &path);
            } else if level == 0 {
                shell.simulation.record(EffectKind::Delete, &path, true, Weight::Faint);
            }
        }
    }
    quiet()
}

fn make_folder(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-m --mode");
    let mut is_sure = !arguments.operands.is_empty();
    for word in &arguments.operands {
        is_sure = is_sure && can_make_folder(shell, word, arguments.has("-p --parents"));
        shell.make_folders(word);
    }
    Some(Ran::silent(sure_if(is_sure)))
}

fn can_make_folder(shell: &Shell, word: &str, with_parents: bool) -> bool {
    let files = &shell.simulation.files;
    let Some(path) = shell.locate(word, Last::Keep) else { return false };
    let existing = paths::ancestors(&path).find(|path| files.kind(path).is_some());
    let is_ours = files.in_root(&path).is_some() && (with_parents || !shell.simulation.is_blurred);
    let has_room =
        existing.is_some_and(|found| files.is_folder(found) && (with_parents || paths::parent(&path) == Some(found)));
    has_room && (is_ours || shell.is_scratch(word))
}

fn touch(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-d --date -r --reference -t --time -s --size");
    let last = if arguments.has("-h --no-dereference") { Last::Keep } else { Last::Follow };
    for word in &arguments.operands {
        let Some(path) = shell.target(word, last) else { continue };
        if shell.simulation.files.kind(&path).is_some() && name == "touch" {
            shell.simulation.record(EffectKind::Change, &path, shell.simulation.files.is_folder(&path), Weight::Full);
        } else if shell.simulation.files.kind(&path).is_some() || !arguments.has("-c --no-create") {
            shell.simulation.put(&path, Node::File((name == "touch").then(|| "".into())));
        }
    }
    quiet()
}

fn tee(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    let text = shell.take_input();
    let content = (!arguments.has("-a --append")).then(|| text.as_str().into());
    for word in &arguments.operands {
        if let Some(path) = shell.target(word, Last::Follow) {
            shell.simulation.put(&path, Node::File(content.clone()));
        }
    }
    Some(Ran::printing(text))
}

fn change_mode(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "--reference --from");
    // A mode such as `-x` reads as an option.
    let has_no_mode = arguments.has("--reference") || (name == "chmod" && arguments.has("-r -w -x -X -s -t"));
    let last = if arguments.has("-h --no-dereference") { Last::Keep } else { Last::Follow };
    for word in arguments.operands_from(usize::from(!has_no_mode)) {
        let Some(path) = shell.existing(word, last) else { continue };
        if arguments.has("-R --recursive") {
            shell.simulation.sweep(EffectKind::Change, &path);
        } else {
            shell.simulation.record(EffectKind::Change, &path, shell.simulation.files.is_folder(&path), Weight::Full);
        }
    }
    quiet()
}

fn shred(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-n --iterations -s --size --random-source");
    for word in &arguments.operands {
        shell.write(word);
        if arguments.has("-u --remove") {
            shell.simulation.delete(&shell.state.cwd, word);
        }
    }
    quiet()
}

fn dd(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    if words.iter().any(|word| !is_known(word) && !word.contains('=')) {
        shell.simulation.unknown("an operand of `dd` is only known when it runs");
    }
    shell.write(words.iter().rev().find_map(|word| word.strip_prefix("of="))?);
    None
}

fn make_temporary(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-p --suffix");
    let template = arguments.operands.first().copied();
    let in_temp = template.is_none() || arguments.has("-t --tmpdir");
    let temp = if in_temp { shell.values("TMPDIR").concat() } else { String::new() };
    let template = template.unwrap_or("tmp.XXX");
    let (start, end) = template.rsplit_once("XXX").unwrap_or((template, ""));
    // The number keeps apart the names that one call makes.
    let unique = format!("{SOME_NAME}{}", SOME_NAME.to_string().repeat(shell.simulation.effect_count() % 32));
    let name = [start.trim_end_matches('X'), &unique, end, arguments.value("--suffix").unwrap_or_default()].concat();
    let word = within(arguments.value("-p --tmpdir").unwrap_or(&temp), &name);
    match (arguments.has("-u --dry-run"), arguments.has("-d --directory")) {
        (true, _) => {}
        (_, true) => shell.make_folders(&word),
        _ => shell.simulation.write_text(&shell.state.cwd, &word, Some("".into())),
    }
    Some(Ran { status: sure_if(in_temp), ..Ran::lines([word], '\n') })
}

fn split(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let valued = "-a -b -C -l -n -t -f --prefix --bytes --lines --number --suffix-length --additional-suffix --filter";
    let arguments = Arguments::new(words, valued);
    if arguments.has("--filter") {
        return shell.opaque("`split --filter` runs a command on each part");
    }
    let prefix = if name == "split" { arguments.operands.get(1).copied() } else { arguments.value("-f --prefix") };
    let suffix = arguments.value("--additional-suffix").unwrap_or_default();
    shell.write(&format!("{}{SOME_NAME}{suffix}", prefix.unwrap_or("x")));
    None
}
