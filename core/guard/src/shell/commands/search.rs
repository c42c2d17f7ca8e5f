//! `grep`, `rg` and `fd`, whose matches often feed a command that writes.

use planrail_base::paths::{PathWildcard, Wildcard};

use super::{Handlers, base_name, extension, owned};
use crate::files::{Last, child};
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::pattern::{self, Dialect};
use crate::shell::{Ran, Shell, Status, is_known, unknown};
use crate::view::EntryKind;

pub(super) const HANDLERS: Handlers = &[("grep egrep fgrep", grep), ("rg", ripgrep), ("fd fdfind", fd)];

/// The options, common to grep and ripgrep, whose effect on the output is followed.
const FOLLOWED: &str = "-e --regexp -i --ignore-case -v --invert-match -w --word-regexp -x --line-regexp -F \
    --fixed-strings -P -l --files-with-matches --files-without-match -q --quiet -n --line-number -H --with-filename \
    --null -s --color --no-messages";

/// The extensions of ripgrep's commonest types, and of ast-grep's languages.
pub(super) fn extensions_of(language: &str) -> Option<&'static str> {
    Some(match language.to_ascii_lowercase().as_str() {
        "js" | "javascript" | "jsx" => "js jsx mjs cjs",
        "ts" | "typescript" | "tsx" => "ts tsx mts cts",
        "py" | "python" => "py pyi",
        "rs" | "rust" => "rs",
        "md" | "markdown" => "md mdx markdown",
        "yml" | "yaml" => "yml yaml",
        "sh" | "bash" => "sh bash",
        "rb" | "ruby" => "rb",
        "c" => "c h",
        "cpp" => "cpp cc cxx hpp hh h",
        "go" => "go",
        "java" => "java",
        "json" => "json",
        "sql" => "sql",
        "css" => "css scss",
        "html" => "html htm",
        _ => return None,
    })
}

fn grep(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-e --regexp -f -m -A -B -C --include --exclude --exclude-dir");
    let search = |shell: &mut Shell| {
        let own = "-r --recursive -E --extended-regexp -L -Z -I -h --include --exclude --exclude-dir";
        shell.listen().filter(|()| arguments.has_only(&format!("{FOLLOWED} {own} -R")))?;
        let is_named =
            |options, name: &str| arguments.values(options).iter().any(|glob| Wildcard::new(glob).matches(name));
        let keeps = |path: &str, kind| match (kind, base_name(path)) {
            (EntryKind::Folder, name) => !is_named("--exclude-dir", name),
            (_, name) => !is_named("--exclude", name) && (!arguments.has("--include") || is_named("--include", name)),
        };
        let (recurses, paths) = (arguments.has("-r -R --recursive"), searched_paths(&arguments));
        let files = if recurses { shell.files_in(paths, &|_, path, kind| keeps(path, kind)) } else { owned(paths) };
        let dialect = match name {
            "fgrep" => Dialect::Fixed,
            _ if name == "egrep" || arguments.has("-E --extended-regexp -P") => Dialect::Extended,
            _ => Dialect::Basic,
        };
        let labels = !arguments.has("-h") && (recurses || files.len() > 1);
        report(shell, &arguments, dialect, if recurses || !files.is_empty() { files } else { owned(&["-"]) }, labels)
    };
    search(shell).or(Some(Ran::undecided()))
}

fn searched_paths<'a, 'w>(arguments: &'a Arguments<'w>) -> &'a [&'w str] {
    arguments.operands_from(usize::from(!arguments.has("-e --regexp --files")))
}

fn ripgrep(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-e --regexp -g --glob -t --type --color --pre");
    if arguments.has("--pre") {
        return shell.opaque("`rg --pre` runs a program on each file");
    }
    let search = |shell: &mut Shell| {
        let own = "--files -0 --hidden -. --no-ignore -g --glob -t --type --no-heading";
        shell.listen().filter(|()| arguments.has_only(&format!("{FOLLOWED} {own}")))?;
        let paths = searched_paths(&arguments);
        if paths.is_empty() && is_known(shell.input.rest()) && !shell.input.rest().is_empty() {
            return report(shell, &arguments, Dialect::Perl, owned(&["-"]), false);
        }
        let types = arguments.values("-t --type").into_iter().map(extensions_of).collect::<Option<Vec<_>>>()?;
        let filter = Filter::new(&arguments.values("-g --glob"), &types.join(" "))?;
        let filter = Filter {
            takes_hidden: arguments.has("--hidden -."),
            takes_ignored: arguments.has("--no-ignore"),
            ..filter
        };
        let files = shell.files_in(paths, &|folder, path, kind| filter.keeps(shell, &child(folder, path), kind));
        if arguments.has("--files") {
            return Some(Ran::lines(files, if arguments.has("-0 --null") { '\0' } else { '\n' }));
        }
        let labels = !matches!(paths, [only] if !shell.is_folder(only));
        report(shell, &arguments, Dialect::Perl, files, labels)
    };
    search(shell).or(Some(Ran::undecided()))
}

/// What a search prints and answers.
fn report(shell: &mut Shell, arguments: &Arguments, dialect: Dialect, files: Vec<String>, labels: bool) -> Option<Ran> {
    let dialect = if arguments.has("-F --fixed-strings") { Dialect::Fixed } else { dialect };
    let patterns =
        if arguments.has("-e --regexp") { arguments.values("-e --regexp") } else { vec![arguments.operand(0)] };
    let choices: Vec<_> =
        patterns.iter().flat_map(|text| text.split('\n')).map(|text| pattern::translate(text, dialect)).collect();
    let (before, after) = match (arguments.has("-x --line-regexp"), arguments.has("-w --word-regexp")) {
        (true, _) => ("^", "$"),
        (_, true) => ("(?:^|\\W)", "(?:\\W|$)"),
        _ => ("", ""),
    };
    let regex = shell.regex(&format!("{before}(?:{}){after}", choices.join("|")), arguments.has("-i --ignore-case"))?;
    // Most searches are for a plain word, and most lines can be ruled out far quicker than the regex would.
    let is_plain = |choice: &String| !choice.contains(|c| "\\.+*?()|[]{}^$".contains(c));
    let are_plain = choices.iter().all(is_plain) && !arguments.has("-i --ignore-case");
    let may_match = |line: &str| !are_plain || choices.iter().any(|choice| line.contains(choice));
    let (inverts, numbers) = (arguments.has("-v --invert-match"), arguments.has("-n --line-number"));
    let labels = labels || arguments.has("-H --with-filename");
    let wants_unmatched = arguments.has("-L --files-without-match");
    let wants_names = wants_unmatched || arguments.has("-l --files-with-matches");
    let end = if wants_names && arguments.has("-Z -0 --null") { '\0' } else { '\n' };
    let (mut lines, mut status) = (Vec::new(), Status::Failure);
    for file in files {
        let Some(text) = shell.read(&file).filter(|text| is_known(text) || text.contains('\0')) else {
            lines.push(unknown());
            status = if status == Status::Success { status } else { Status::Unknown };
            continue;
        };
        shell.spend(text.len() / 16)?;
        let mut found =
            text.lines().zip(1..).filter(|(line, _)| (may_match(line) && regex.is_match(line)) != inverts).peekable();
        status = if found.peek().is_some() { Status::Success } else { status };
        let label = if labels { format!("{file}:") } else { String::new() };
        if wants_names {
            lines.extend((found.peek().is_some() != wants_unmatched).then_some(file));
        } else if !arguments.has("-q --quiet") {
            shell.spend(text.len() / 2)?;
            lines.extend(
                found.map(|(line, at)| if numbers { format!("{label}{at}:{line}") } else { format!("{label}{line}") }),
            );
        }
    }
    Some(Ran { status, ..Ran::lines(lines, end) })
}

fn fd(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let split = words.iter().position(|word| is_listed("-x --exec -X --exec-batch", word));
    let (own, action) = words.split_at_checked(split.unwrap_or(words.len()))?;
    let arguments = Arguments::new(own, "-e --extension -t --type -E --exclude");
    let is_needed = shell.is_heard || split.is_some();
    let found = is_needed.then(|| found_by_fd(shell, &arguments)).flatten().unwrap_or_else(|| vec![unknown()]);
    let Some((_, command)) = action.split_first() else {
        return Some(Ran::lines(found, if arguments.has("-0 --print0") { '\0' } else { '\n' }));
    };
    for path in found {
        let stem = path.strip_suffix(extension(&path)).and_then(|rest| rest.strip_suffix('.')).unwrap_or(&path);
        let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let places = [
            ("{}", path.as_str()),
            ("{/}", base_name(&path)),
            ("{//}", folder),
            ("{.}", stem),
            ("{/.}", base_name(stem)),
        ];
        let fill = |word: &String| places.iter().fold(word.clone(), |word, (place, text)| word.replace(place, text));
        let mut filled: Vec<String> = command.iter().take_while(|word| *word != ";").map(fill).collect();
        if !command.iter().any(|word| places.iter().any(|(place, _)| word.contains(place))) {
            filled.push(path.clone());
        }
        shell.run(&filled);
    }
    None
}

fn found_by_fd(shell: &mut Shell, arguments: &Arguments) -> Option<Vec<String>> {
    let followed = "-e --extension -t --type -E --exclude -H --hidden -I --no-ignore -g --glob -0 --print0";
    shell.look().filter(|()| arguments.has_only(followed))?;
    let excluded: Vec<String> = arguments.values("-E --exclude").iter().map(|glob| format!("!{glob}")).collect();
    let filter = Filter::new(&excluded.iter().map(String::as_str).collect::<Vec<_>>(), "")?;
    let filter =
        Filter { takes_hidden: arguments.has("-H --hidden"), takes_ignored: arguments.has("-I --no-ignore"), ..filter };
    let (wanted, extensions) = (arguments.operand(0), arguments.values("-e --extension"));
    let regex = if arguments.has("-g --glob") {
        None
    } else {
        Some(shell.regex(wanted, !wanted.contains(char::is_uppercase))?)
    };
    let wanted_kind = match arguments.value("-t --type") {
        Some("f" | "file") => Some(EntryKind::File),
        Some("d" | "dir" | "directory") => Some(EntryKind::Folder),
        Some(_) => return None,
        None => None,
    };
    let is_wanted = |(path, kind): &(String, EntryKind)| {
        let name = base_name(path);
        regex.as_ref().map_or_else(|| Wildcard::new(wanted).matches(name), |regex| regex.is_match(name))
            && wanted_kind.is_none_or(|wanted| wanted == *kind)
            && (extensions.is_empty() || extensions.contains(&extension(name)))
    };
    let folders = Some(arguments.operands_from(1)).filter(|folders| !folders.is_empty()).unwrap_or(&[""]);
    let below =
        |folder: &&str| shell.paths_below(folder, &|path, kind| filter.keeps(shell, &child(folder, path), kind));
    Some(
        folders
            .iter()
            .flat_map(below)
            .filter(|entry| !is_known(&entry.0) || is_wanted(entry))
            .map(|(path, _)| path)
            .collect(),
    )
}

/// Which files a tool that honours git's ignore rules takes from a folder.
pub(super) struct Filter {
    wanted: Vec<PathWildcard>,
    unwanted: Vec<PathWildcard>,
    /// Any, if empty.
    extensions: String,
    takes_hidden: bool,
    takes_ignored: bool,
}

impl Filter {
    /// A glob with no slash matches at any depth, and one that starts with `!` leaves its matches out.
    pub fn new(globs: &[&str], extensions: &str) -> Option<Self> {
        let (mut wanted, mut unwanted) = (Vec::new(), Vec::new());
        (globs.len() <= 32).then_some(())?;
        for glob in globs {
            let (list, glob) = glob.strip_prefix('!').map_or((&mut wanted, *glob), |glob| (&mut unwanted, glob));
            let glob = glob.trim_end_matches('/');
            let anywhere = if glob.contains('/') { "" } else { "**/" };
            list.push(pattern::path_pattern(&format!("{anywhere}{}", glob.trim_start_matches("./")))?);
        }
        Some(Self { wanted, unwanted, extensions: extensions.into(), takes_hidden: false, takes_ignored: false })
    }

    pub fn keeps(&self, shell: &Shell, path: &str, kind: EntryKind) -> bool {
        let path = path.trim_start_matches("./");
        let is_wanted = kind == EntryKind::Folder
            || ((self.wanted.is_empty() || self.wanted.iter().any(|glob| glob.matches(path)))
                && (self.extensions.is_empty() || is_listed(&self.extensions, extension(path))));
        is_wanted
            && (self.takes_hidden || !base_name(path).starts_with('.'))
            && base_name(path) != "node_modules"
            && !self.unwanted.iter().any(|glob| glob.matches(path))
            && (self.takes_ignored || !shell.is_ignored(path, kind))
    }
}

impl Shell<'_, '_> {
    /// The files that operands name, or hold, or that the current folder holds if there are none. `keeps` is given
    /// the operand and the path from there.
    pub(super) fn files_in(&self, operands: &[&str], keeps: &dyn Fn(&str, &str, EntryKind) -> bool) -> Vec<String> {
        let mut files = Vec::new();
        for operand in if operands.is_empty() { &[""] } else { operands } {
            if operand.is_empty() || self.is_folder(operand) {
                let below = self.paths_below(operand, &|path, kind| keeps(operand, path, kind));
                files.extend(below.into_iter().filter(|(_, kind)| *kind == EntryKind::File).map(|(path, _)| path));
            } else if !is_known(operand) || self.kind(operand, Last::Follow).is_some() {
                files.push((*operand).to_owned());
            }
        }
        files
    }
}
