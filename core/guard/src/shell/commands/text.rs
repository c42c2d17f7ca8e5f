//! Commands that write no file, but whose output often names the files that another one writes.

use super::{Handlers, base_name};
use crate::files::{Last, SOME_NAME};
use crate::shell::arguments::Arguments;
use crate::shell::expand::unescape;
use crate::shell::{self, MAX_TEXT, Ran, Shell, Status, is_known};

pub(super) const HANDLERS: Handlers = &[
    ("echo", echo),
    ("cat", cat),
    ("ls", list),
    ("head tail", take_lines),
    ("printf", printf),
    ("sort", sort),
    ("uniq", uniq),
    ("tr", translate),
    ("cut", cut),
    ("seq", sequence),
    ("basename dirname", path_part),
    ("realpath readlink", real_path),
    ("pwd", |shell, _, _| Some(Ran::lines([&shell.state.cwd], '\n'))),
    ("date", date),
    ("uuidgen whoami nproc", |_, _, _| some_name()),
];

pub(super) fn some_name() -> Option<Ran> {
    Some(Ran::lines([SOME_NAME.to_string()], '\n'))
}

/// The text that a filter is given, if it is all known and anything depends on it.
pub(super) fn filtered(shell: &mut Shell, files: &[&str]) -> Option<String> {
    joined(shell, files).filter(|text| is_known(text))
}

fn joined(shell: &mut Shell, files: &[&str]) -> Option<String> {
    shell.is_heard.then_some(())?;
    let mut text = String::new();
    for file in if files.is_empty() { &["-"] } else { files } {
        text += &shell.read(file).filter(|more| text.len() + more.len() <= MAX_TEXT)?;
    }
    shell.spend(text.len()).map(|()| text)
}

fn echo(_: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let is_option = |word: &&String| {
        word.len() > 1 && word.strip_prefix('-').is_some_and(|rest| rest.chars().all(|c| "neE".contains(c)))
    };
    let (options, rest) = words.split_at_checked(words.iter().take_while(is_option).count())?;
    let has = |letter| options.iter().any(|option| option.contains(letter));
    let text = if has('e') { unescape(&rest.join(" ")) } else { rest.join(" ") };
    Some(Ran { status: Status::Success, output: text + if has('n') { "" } else { "\n" } })
}

fn printf(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let (options, rest) = Arguments::leading(words, "-v");
    let text = rest.split_first().and_then(|(format, values)| formatted(format, values));
    let Some(name) = options.value("-v") else { return text.map(Ran::printing) };
    shell.state.set(name, text.unwrap_or_else(shell::unknown));
    Some(Ran::silent(Status::Success))
}

/// Follows `%s`, `%b` and `%d`. The format is used again while values are left.
fn formatted(format: &str, values: &[String]) -> Option<String> {
    let (mut text, mut values) = (String::new(), values.iter());
    while text.len() <= MAX_TEXT {
        let left = values.len();
        let mut rest = format;
        while let Some((before, after)) = rest.split_once('%') {
            text += &unescape(before);
            let conversion;
            (conversion, rest) = after.trim_start_matches(|c: char| c.is_ascii_digit()).split_at_checked(1)?;
            let is_padded = after.len() > rest.len() + 1;
            let mut value = || values.next().cloned().unwrap_or_default();
            match (conversion, is_padded) {
                ("%", _) => text.push('%'),
                ("s" | "d", false) => text += &value(),
                ("b", false) => text += &unescape(&value()),
                ("d", true) => text.push(values.next().map_or('0', |_| SOME_NAME)),
                _ => return None,
            }
        }
        text += &unescape(rest);
        if values.len() == 0 || values.len() == left {
            return Some(text);
        }
    }
    None
}

fn cat(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    arguments.has_only("").then(|| joined(shell, &arguments.operands))?.map(Ran::printing)
}

fn list(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    let listing = |shell: &mut Shell| {
        shell.listen().filter(|()| arguments.has_only("-1 -d -A") && !shell.simulation.is_blurred)?;
        let operands = if arguments.operands.is_empty() { &["."] } else { arguments.operands.as_slice() };
        operands.iter().all(|word| shell.kind(word, Last::Keep).is_some()).then_some(())?;
        if arguments.has("-d") || !operands.iter().any(|word| shell.is_folder(word)) {
            return Some(Ran::lines(operands, '\n'));
        }
        let [folder] = operands else { return None };
        let names =
            shell.simulation.files.list(&shell.locate(folder, Last::Follow)?)?.into_iter().map(|(name, _)| name);
        Some(Ran::lines(names.filter(|name| arguments.has("-A") || !name.starts_with('.')), '\n'))
    };
    listing(shell).or(Some(Ran::undecided()))
}

fn take_lines(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let (count, files) = match words {
        [option, count, files @ ..] if option == "-n" => (count.as_str(), files),
        [option, files @ ..] if option.starts_with('-') => (option.trim_start_matches(['-', 'n']), files),
        files => ("10", files),
    };
    let number: usize = count.parse().ok().filter(|_| files.len() <= 1)?;
    let text = filtered(shell, &Vec::from_iter(files.first().map(String::as_str)))?;
    Some(match (name, count.starts_with('+')) {
        ("head", _) => Ran::lines(text.lines().take(number), '\n'),
        (_, true) => Ran::lines(text.lines().skip(number.saturating_sub(1)), '\n'),
        (_, false) => Ran::lines(text.lines().skip(text.lines().count().saturating_sub(number)), '\n'),
    })
}

fn sort(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let valued = "-o --output -k --key -t --field-separator -T --temporary-directory -S --buffer-size";
    let arguments = Arguments::new(words, valued);
    if let Some(file) = arguments.value("-o --output") {
        shell.write(file);
    }
    let text = arguments.has_only("-u -r -z").then(|| filtered(shell, &arguments.operands))??;
    let end = if arguments.has("-z") { '\0' } else { '\n' };
    let mut lines: Vec<&str> = text.split_terminator(end).collect();
    lines.sort_unstable();
    lines.dedup_by(|line, earlier| line == earlier && arguments.has("-u"));
    Some(if arguments.has("-r") { Ran::lines(lines.iter().rev(), end) } else { Ran::lines(lines, end) })
}

fn uniq(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-f --skip-fields -s --skip-chars -w --check-chars");
    if let [_, output] = arguments.operands.as_slice() {
        shell.write(output);
        return None;
    }
    let text = arguments.has_only("").then(|| filtered(shell, &arguments.operands))??;
    let mut lines: Vec<&str> = text.lines().collect();
    lines.dedup();
    Some(Ran::lines(lines, '\n'))
}

fn translate(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let [from, to] = words else { return None };
    let text = filtered(shell, &[])?;
    let is_one = |set: &str| set.chars().count() == 1;
    Some(Ran::printing(match (unescape(from).as_str(), unescape(to).as_str()) {
        ("A-Z" | "[:upper:]", "a-z" | "[:lower:]") => text.to_ascii_lowercase(),
        ("a-z" | "[:lower:]", "A-Z" | "[:upper:]") => text.to_ascii_uppercase(),
        ("-d", deleted) if is_one(deleted) => text.replace(deleted, ""),
        (from, to) if is_one(from) && is_one(to) => text.replace(from, to),
        _ => return None,
    }))
}

fn cut(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-d -f");
    let index = arguments.value("-f")?.parse::<usize>().ok()?.checked_sub(1).filter(|_| arguments.has_only("-d -f"))?;
    let delimiter = arguments.value("-d").unwrap_or("\t").chars().next()?;
    let text = filtered(shell, &arguments.operands)?;
    let field = |line| if str::contains(line, delimiter) { str::split(line, delimiter).nth(index) } else { Some(line) };
    Some(Ran::lines(text.lines().map(|line| field(line).unwrap_or_default()), '\n'))
}

fn sequence(_: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    const MAX_NUMBERS: u32 = 1000;
    let numbers: Option<Vec<u32>> = words.iter().map(|word| word.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[last]) if last <= MAX_NUMBERS => Some(Ran::lines((1..=last).map(|number| number.to_string()), '\n')),
        Some(&[first, last]) if last <= MAX_NUMBERS => {
            Some(Ran::lines((first..=last).map(|number| number.to_string()), '\n'))
        }
        _ => None,
    }
}

fn path_part(_: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    let path = Some(arguments.operand(0)).filter(|path| is_known(path) && arguments.has_only(""))?;
    let part = match (name, arguments.operands.len()) {
        ("basename", 1 | 2) => base_name(path).strip_suffix(arguments.operand(1)).unwrap_or(base_name(path)),
        ("dirname", 1) => match path.trim_end_matches('/').rsplit_once('/') {
            Some((folder, _)) if !folder.is_empty() => folder,
            _ if path.starts_with('/') => "/",
            _ => ".",
        },
        _ => return None,
    };
    Some(Ran::lines([part], '\n'))
}

fn real_path(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    let resolves =
        shell.is_heard && arguments.has_only("-f -e -m") && (name == "realpath" || arguments.has("-f -e -m"));
    let paths = resolves.then(|| arguments.operands.iter().map(|word| shell.locate(word, Last::Follow)))?;
    Some(Ran::lines(paths.collect::<Option<Vec<_>>>()?, '\n'))
}

fn date(_: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let format = words.iter().find(|word| word.starts_with('+') || word.starts_with("-I"))?;
    let is_one_name =
        is_known(format) && !["/", " ", "%D", "%x", "%c", "%r", "%e"].iter().any(|part| format.contains(part));
    is_one_name.then(some_name)?
}
