//! Archivers and compressors. A plain tar or a zip file is read for the names that it holds.

use planrail_base::paths::{self, Wildcard};

use super::{Handlers, within};
use crate::effect::{EffectKind, Weight};
use crate::files::{Last, Node, child};
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell};
use crate::view::EntryKind;
use crate::{archive, is_listed};

pub(super) const HANDLERS: Handlers = &[
    ("tar bsdtar", tar),
    ("zip", zip),
    ("unzip", unzip),
    ("7z 7za 7zz", seven_zip),
    ("gzip gunzip pigz unpigz bzip2 bunzip2 xz unxz zstd unzstd lz4 brotli", compress),
];

/// Each compressor's names, the name that unpacks, and its ending.
const COMPRESSORS: [(&str, &str); 6] = [
    ("gzip gunzip pigz unpigz", ".gz"),
    ("bzip2 bunzip2", ".bz2"),
    ("xz unxz", ".xz"),
    ("zstd unzstd", ".zst"),
    ("lz4", ".lz4"),
    ("brotli", ".br"),
];

fn tar(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let valued = "-f --file -C --directory -T --files-from -X --exclude-from --exclude --strip-components -b -I \
                  --use-compress-program --transform --xform -g --listed-incremental --owner --group --mode --mtime";
    let words = with_dashes(words);
    let arguments = Arguments::new(&words, valued);
    let folder =
        arguments.values("-C --directory").into_iter().fold(".".into(), |outer: String, inner| within(&outer, inner));
    let file = arguments.value("-f --file").filter(|file| *file != "-");
    if arguments.has("--to-command --checkpoint-action -F --info-script") {
        shell.simulation.opaque("`tar` is told to run a command");
    }
    if arguments.has("-c --create -r --append -u --update -A --concatenate --delete") {
        file.into_iter().chain(arguments.value("-g --listed-incremental")).for_each(|file| shell.write(file));
        for source in arguments.operands.iter().filter(|_| arguments.has("--remove-files")) {
            shell.simulation.delete(&shell.state.cwd, &within(&folder, source));
        }
    } else if arguments.has("-x --extract --get") && !arguments.has("-O --to-stdout") {
        let renames = arguments.has("--transform --xform --one-top-level -P --absolute-names -T --files-from -X");
        let names = file.filter(|_| !renames).and_then(|file| members(shell, file, archive::tar_members));
        let strip = arguments.value("--strip-components").and_then(|count| count.parse().ok()).unwrap_or(0);
        let chosen = Selection { wanted: &arguments.operands, unwanted: &arguments.values("--exclude") };
        let place = |name: &str| name.splitn(usize::saturating_add(strip, 1), '/').nth(strip).map(String::from);
        extract(shell, names, &chosen, &folder, &place);
    }
    None
}

/// Turns the old form, `tar xzf a.tgz`, into the usual one.
fn with_dashes(words: &[String]) -> Vec<String> {
    let Some((letters, rest)) = words.split_first().filter(|(first, _)| !first.starts_with('-') && first.len() < 16)
    else {
        return words.to_vec();
    };
    let mut rest = rest.iter().cloned();
    let mut usual = Vec::new();
    for letter in letters.chars() {
        usual.push(format!("-{letter}"));
        usual.extend("fCTXbIg".contains(letter).then(|| rest.next()).flatten());
    }
    usual.into_iter().chain(rest).collect()
}

fn members(shell: &mut Shell, file: &str, read: archive::Reader) -> Option<Vec<String>> {
    shell.look()?;
    read(&shell.simulation.files, &shell.locate(file, Last::Follow)?)
}

struct Selection<'s> {
    wanted: &'s [&'s str],
    unwanted: &'s [&'s str],
}

impl Selection<'_> {
    fn takes(&self, name: &str) -> bool {
        let places = || paths::ancestors(name.trim_end_matches('/'));
        let is_named =
            |pattern: &&str| places().any(|place| Wildcard::new(pattern.trim_end_matches('/')).matches(place));
        let has_part = |pattern: &&str| name.split('/').any(|part| Wildcard::new(pattern).matches(part));
        (self.wanted.is_empty() || self.wanted.iter().any(is_named))
            && !self.unwanted.iter().any(|pattern| is_named(pattern) || has_part(pattern))
    }
}

fn extract(
    shell: &mut Shell,
    names: Option<Vec<String>>,
    chosen: &Selection,
    folder: &str,
    place: &dyn Fn(&str) -> Option<String>,
) {
    let Some(names) = names else { return shell.write_inside(folder) };
    shell.make_folders(folder);
    for name in names {
        if shell.spend(name.len() * (1 + chosen.wanted.len() + chosen.unwanted.len())).is_none() || !chosen.takes(&name)
        {
            continue;
        }
        let Some(inner) = place(&name) else { continue };
        let word = child(folder, inner.trim_start_matches('/'));
        if word.ends_with('/') {
            shell.make_folders(&word);
        } else if let Some(path) = shell.target(&word, Last::Keep) {
            shell.simulation.put(&path, Node::File(None));
        }
    }
}

fn zip(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let own = words.split(|word| is_listed("-x -i --exclude --include", word)).next()?;
    let arguments = Arguments::new(own, "-b -n -t -P -Z -s -O --out");
    let file = arguments.value("-O --out").or(arguments.operands.first().copied())?;
    if words.iter().any(|word| is_listed("-sf --show-files", word)) || file == "-" {
        return None;
    }
    shell.write(&format!("{file}{}", if super::base_name(file).contains('.') { "" } else { ".zip" }));
    for source in arguments.operands_from(1).iter().filter(|_| arguments.has("-m --move")) {
        shell.simulation.delete(&shell.state.cwd, source);
    }
    None
}

fn unzip(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-d -P");
    if arguments.has("-l -t -p -c -v -z -Z") {
        return None;
    }
    let names = members(shell, arguments.operands.first()?, archive::zip_members);
    let unwanted = Arguments::new(words.split(|word| word == "-x").nth(1).unwrap_or_default(), "-d").operands;
    let wanted: Vec<&str> =
        arguments.operands_from(1).iter().copied().filter(|name| !unwanted.contains(name)).collect();
    let place = |name: &str| Some(if arguments.has("-j") { paths::file_name(name) } else { name }.to_owned());
    extract(
        shell,
        names,
        &Selection { wanted: &wanted, unwanted: &unwanted },
        arguments.value("-d").unwrap_or("."),
        &place,
    );
    None
}

fn seven_zip(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-o? -p? -t? -m? -x? -i? -s?");
    match arguments.operand(0) {
        "a" | "u" | "d" | "rn" => shell.write(arguments.operand(1)),
        "x" | "e" if arguments.value("-s") != Some("o") => shell.write_inside(arguments.value("-o").unwrap_or(".")),
        _ => {}
    }
    None
}

fn compress(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-S --suffix -o --output -T -p");
    if arguments.has("-c --stdout --to-stdout -l --list -t --test") {
        return None;
    }
    let (_, ending) = COMPRESSORS.into_iter().find(|(names, _)| is_listed(names, name))?;
    let ending = arguments.value("-S --suffix").unwrap_or(ending);
    let unpacks = name.contains("un") || arguments.has("-d --decompress --uncompress");
    let keeps = arguments.has("-k --keep") || (is_listed("zstd unzstd lz4 brotli", name) && !arguments.has("--rm"));
    let mut files = super::owned(&arguments.operands);
    if arguments.has("-r --recursive") && !files.is_empty() {
        shell.must_look()?;
        files = shell.files_in(&arguments.operands, &|_, _, _| true);
    }
    for file in files.iter().filter(|file| *file != "-") {
        let unpacked =
            || file.strip_suffix(ending).map(String::from).or(Some(format!("{}.tar", file.strip_suffix(".tgz")?)));
        let packed = || (!file.ends_with(ending) || arguments.has("-f --force")).then(|| format!("{file}{ending}"));
        let Some(source) = shell.existing(file, Last::Keep).filter(|_| !shell.is_folder(file)) else { continue };
        let Some(output) =
            arguments.value("-o --output").map(String::from).or(if unpacks { unpacked() } else { packed() })
        else {
            continue;
        };
        let is_link = shell.kind(file, Last::Keep) == Some(EntryKind::Link);
        let may_refuse = (is_link || shell.kind(&output, Last::Keep).is_some()) && !arguments.has("-f --force");
        shell.write(&output);
        if !keeps && may_refuse {
            shell.simulation.record(EffectKind::Delete, &source, false, Weight::Full);
        } else if !keeps {
            shell.simulation.sweep(EffectKind::Delete, &source);
        }
    }
    None
}
