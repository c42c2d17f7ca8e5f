//! Commands that take sources and a destination: copying, moving and linking.

use planrail_base::git::IgnoreFile;
use planrail_base::paths;

use super::coreutils::quiet;
use super::{Handlers, base_name};
use crate::effect::{EffectKind, Weight};
use crate::files::{Last, Node, child};
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell, is_known, unknown};
use crate::view::EntryKind;

pub(super) const HANDLERS: Handlers =
    &[("cp", copy), ("mv", relocate), ("ln link", link), ("install", install), ("rsync scp", synchronise)];

const VALUED: &str = "-t --target-directory -S --suffix";
const BACKUP: &str = "-b --backup -S --suffix";

/// Each source, with the path that it gets.
pub(super) fn pairs<'w>(shell: &Shell, arguments: &Arguments<'w>) -> Vec<(&'w str, String)> {
    let (sources, destination, is_folder) =
        match (arguments.value("-t --target-directory"), arguments.operands.split_last()) {
            (Some(folder), _) => (arguments.operands.as_slice(), folder, true),
            (None, Some((last, sources))) => {
                let is_link = || shell.kind(last, Last::Keep) == Some(EntryKind::Link);
                let is_entered =
                    !(arguments.has("-T --no-target-directory") || (arguments.has("--no-dereference") && is_link()));
                let names_folder = last.ends_with('/') && !matches!(sources, [only] if shell.is_folder(only));
                (sources, *last, sources.len() > 1 || (is_entered && (shell.is_folder(last) || names_folder)))
            }
            (None, None) => return Vec::new(),
        };
    let name = |source: &str| match source {
        _ if arguments.has("--parents") => source.trim_start_matches('/').to_owned(),
        _ if is_known(base_name(source)) => base_name(source).to_owned(),
        _ => unknown(),
    };
    let place = |source| {
        if is_folder { child(destination, &name(source)) } else { destination.trim_end_matches('/').to_owned() }
    };
    let is_unmatched =
        |source: &str| source.contains('*') && !shell.simulation.is_blurred && shell.kind(source, Last::Keep).is_none();
    sources.iter().filter(|source| !is_unmatched(source)).map(|source| (*source, place(source))).collect()
}

/// Makes the backup that `-b` asks for, and says whether the destination may be written.
fn may_replace(shell: &mut Shell, arguments: &Arguments, destination: &str, keeps: &str) -> bool {
    let is_taken = shell.kind(destination, Last::Keep).is_some_and(|kind| kind != EntryKind::Folder);
    if is_taken && arguments.has(BACKUP) {
        shell.write(&format!("{destination}{}", arguments.value("-S --suffix").unwrap_or("~")));
    }
    !(is_taken && arguments.has(keeps))
}

/// Copies a file, or a folder with all that `takes` accepts of it.
fn copy_tree(
    shell: &mut Shell,
    source: &str,
    destination: &str,
    links: (Last, Last),
    takes: &dyn Fn(&Shell, &str, &str) -> bool,
) {
    let (from, to) = links;
    let Some(folder) = shell.locate(source, from).filter(|path| shell.simulation.files.is_folder(path)) else {
        let node = shell
            .locate(source, from)
            .and_then(|path| Some(shell.simulation.files.copy_of(&path, shell.simulation.files.kind(&path)?)));
        let to = if matches!(node, Some(Node::Link(_))) { Last::Keep } else { to };
        if let Some(path) = shell.target(destination, to) {
            shell.simulation.put(&path, node.unwrap_or(Node::File(None)));
        }
        return;
    };
    let contents = shell.simulation.contents(&folder);
    shell.make_folders(destination);
    // A folder that is copied into itself also takes along some of what was just copied.
    let is_into_itself =
        shell.locate(destination, Last::Follow).is_some_and(|path| paths::below(&folder, &path).is_some());
    if is_into_itself || shell.simulation.files.is_foreign_folder(&folder) {
        shell.write_inside(destination);
    }
    for (inner, kind) in contents {
        let word = child(destination, &inner);
        let Some(path) = takes(shell, &inner, &word)
            .then(|| shell.target(&word, if kind == EntryKind::Link { Last::Keep } else { to }))
            .flatten()
        else {
            continue;
        };
        match kind {
            EntryKind::Folder => shell.simulation.make_folders(&path),
            _ => shell.simulation.put(&path, shell.simulation.files.copy_of(&child(&folder, &inner), kind)),
        }
    }
}

fn copy(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, VALUED);
    let recurses = arguments.has("-r -R --recursive -a --archive");
    let keeps_links = (recurses || arguments.has("-P -d")) && !arguments.has("-L --dereference -H");
    let from = if keeps_links { Last::Keep } else { Last::Follow };
    let replaces_links = arguments.has("--remove-destination -s --symbolic-link -l --link") || arguments.has(BACKUP);
    let to = if replaces_links { Last::Keep } else { Last::Follow };
    let takes = |shell: &Shell, _: &str, word: &str| {
        !arguments.has("-n --no-clobber") || shell.kind(word, Last::Keep).is_none()
    };
    for (source, destination) in pairs(shell, &arguments) {
        if arguments.has("--parents") {
            // Even a folder that the path leaves again by `..` is made.
            for (at, _) in destination.match_indices("/../") {
                shell.make_folders(destination.get(..at).unwrap_or_default());
            }
        }
        if is_kept_copy(shell, source) {
            restore_kept_copy(shell, &destination);
        } else if (recurses || !shell.is_folder(source))
            && may_replace(shell, &arguments, &destination, "-n --no-clobber")
        {
            copy_tree(shell, source, &destination, (from, to), &takes);
        }
    }
    quiet()
}

fn is_kept_copy(shell: &Shell, source: &str) -> bool {
    let path = shell.locate(source, Last::Follow);
    path.as_ref().and_then(|path| paths::parent(shell.simulation.files.in_root(path)?)) == Some(paths::KEPT_FOLDER)
}

/// Like `git restore`, this puts back an earlier version.
fn restore_kept_copy(shell: &mut Shell, destination: &str) {
    if let Some(path) = shell.target(destination, Last::Follow) {
        shell.simulation.record(EffectKind::Change, &path, false, Weight::Undo);
        shell.simulation.files.set(&path, Node::File(None));
    }
}

pub(super) fn relocate(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, VALUED);
    for (source, destination) in pairs(shell, &arguments) {
        if !may_replace(shell, &arguments, &destination, "-n --no-clobber") {
            continue;
        }
        let source = if source.len() > 1 { source.trim_end_matches('/') } else { source };
        match (shell.target(source, Last::Keep), shell.target(&destination, Last::Keep)) {
            (Some(from), Some(to)) if fits(shell, &from, &to) => shell.simulation.rename(&from, &to),
            (Some(from), Some(to)) => {
                shell.unless_it_refuses(|shell| {
                    shell.simulation.rename(&from, &to);
                    None
                });
            }
            (Some(from), None) => shell.simulation.sweep(EffectKind::Delete, &from),
            (None, Some(to)) => shell.simulation.put(&to, Node::File(None)),
            (None, None) => {}
        }
    }
    quiet()
}

/// Whether there is room for one located path at another. Only a file takes the place of a file.
fn fits(shell: &Shell, from: &str, to: &str) -> bool {
    let files = &shell.simulation.files;
    let is_free = files.kind(to).is_none() || !(files.is_folder(from) || files.is_folder(to));
    is_free && paths::parent(to).is_some_and(|folder| files.is_folder(folder))
}

fn link(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let mut words = words.to_vec();
    let given = Arguments::new(&words, VALUED);
    let (is_alone, replaces_link) =
        (given.operands.len() == 1 && !given.has("-t --target-directory"), given.has("-n -h"));
    words.extend(is_alone.then(|| ".".to_owned()));
    words.splice(..0, replaces_link.then(|| "--no-dereference".to_owned()));
    let arguments = Arguments::new(&words, VALUED);
    for (source, destination) in pairs(shell, &arguments) {
        may_replace(shell, &arguments, &destination, "");
        // A write through a hard link lands in the other file too.
        let is_as_written = arguments.has("-s --symbolic") && !arguments.has("-r --relative");
        let target = if is_as_written { Some(source.to_owned()) } else { shell.locate(source, Last::Follow) };
        let Some(path) = shell.target(&destination, Last::Keep) else { continue };
        let new = target.filter(|target| is_known(target)).map_or(Node::File(None), Node::Link);
        // Unless it is forced, `ln` fails and leaves what is there.
        let kept =
            shell.simulation.files.kind(&path).filter(|_| !arguments.has("-f --force") && !arguments.has(BACKUP));
        shell.simulation.put(&path, kept.map_or(new, |kind| shell.simulation.files.copy_of(&path, kind)));
    }
    quiet()
}

fn install(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-t --target-directory -S --suffix -m --mode -o --owner -g --group");
    if arguments.has("-d --directory") {
        arguments.operands.iter().for_each(|folder| shell.make_folders(folder));
        return quiet();
    }
    for (_, destination) in pairs(shell, &arguments) {
        may_replace(shell, &arguments, &destination, "");
        if let Some(path) = shell.target(&destination, Last::Keep) {
            shell.simulation.put(&path, Node::File(None));
        }
    }
    quiet()
}

fn is_remote(word: &str) -> bool {
    !paths::is_absolute(word) && word.split('/').next().is_some_and(|first| first.contains(':'))
}

fn synchronise(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let rsync =
        "-e --rsh --exclude --include -f --filter --exclude-from --include-from --files-from --log-file --chmod";
    let arguments = Arguments::new(words, if name == "scp" { "-i -o -P -F -J -l -c" } else { rsync });
    let (destination, sources) = arguments.operands.split_last()?;
    if arguments.has("-n --dry-run --list-only") || sources.is_empty() {
        return None;
    }
    if is_remote(destination) {
        return shell.opaque(&format!("`{name}` writes to another machine"));
    }
    let picks_files = arguments.has("--include -f --filter --exclude-from --include-from --files-from -R --relative");
    let excluded = IgnoreFile::new(&arguments.values("--exclude").join("\n"));
    let is_folder = sources.len() > 1 || destination.ends_with('/') || shell.is_folder(destination);
    let recurses = arguments.has("-r --recursive -a --archive");
    for source in sources {
        if picks_files || (is_remote(source) && recurses) {
            shell.write_inside(destination);
            continue;
        }
        let source_name = base_name(source.rsplit(':').next().unwrap_or(source));
        let is_tree = shell.is_folder(source);
        let takes_contents = is_tree && ((source.ends_with('/') && name == "rsync") || source_name == ".");
        let is_inside = !takes_contents && (is_folder || (is_tree && name == "rsync"));
        let place = if is_inside { child(destination, source_name) } else { (*destination).to_owned() };
        let prefix = if takes_contents { "" } else { source_name };
        let takes = |inner: &str| !excluded.covers(&child(prefix, inner));
        if is_tree && !recurses {
            continue;
        }
        if is_tree && arguments.options().any(|(option, _)| option.starts_with("--del")) {
            delete_extras(shell, source, &place, &takes);
        }
        copy_tree(shell, source, &place, (Last::Follow, Last::Keep), &|_, inner, _| takes(inner));
        if arguments.has("--remove-source-files") {
            shell.simulation.delete(&shell.state.cwd, source);
        }
    }
    None
}

fn delete_extras(shell: &mut Shell, source: &str, destination: &str, takes: &dyn Fn(&str) -> bool) {
    let Some(folder) = shell.target(destination, Last::Follow) else { return };
    if shell.simulation.files.is_foreign_folder(&folder) {
        shell.simulation.record(EffectKind::Delete, &child(&folder, "**"), false, Weight::Full);
    }
    for (inner, kind) in shell.simulation.contents(&folder) {
        if takes(&inner) && shell.kind(&child(source, &inner), Last::Keep).is_none() {
            shell.simulation.record(
                EffectKind::Delete,
                &child(&folder, &inner),
                kind == EntryKind::Folder,
                Weight::Full,
            );
        }
    }
}
