//! Commands that edit files in place.

use super::scripts::{self, Reach};
use super::search::{Filter, extensions_of};
use super::text::filtered;
use super::{Handlers, base_name, within};
use crate::effect::{EffectKind, Weight};
use crate::files::{Last, Node, child};
use crate::is_listed;
use crate::patch::{self, FilePatch};
use crate::shell::arguments::Arguments;
use crate::shell::pattern::{Dialect, Substitution};
use crate::shell::{Input, Ran, Shell, is_known, unknown};

pub(super) const HANDLERS: Handlers = &[
    ("sed", sed),
    ("awk mawk nawk", awk),
    ("perl ruby", perl),
    ("patch", patch),
    ("apply_patch applypatch", apply_patch),
    ("ed ex vi vim nvim nano emacs", editor),
    ("sd", sd),
    ("yq", yq),
    ("rename prename", rename),
    ("ast-grep sg", ast_grep),
];

/// Replaces each file, and keeps the old one under a suffix if there is one.
fn edit_in_place(shell: &mut Shell, files: &[&str], backup: Option<&str>, last: Last) {
    for word in files {
        let Some(path) = shell.existing(word, last).filter(|_| !shell.is_folder(word)) else { continue };
        shell.simulation.put(&path, Node::File(None));
        match backup.filter(|suffix| !suffix.is_empty()) {
            Some(pattern) if pattern.contains('*') => shell.write(&pattern.replace('*', word)),
            Some(suffix) => shell.write(&format!("{path}{suffix}")),
            None => {}
        }
    }
}

fn follow_reach(shell: &mut Shell, name: &str, reach: Option<Reach>) {
    let Reach { files, is_open_ended } = reach.unwrap_or(Reach { files: Vec::new(), is_open_ended: true });
    files.iter().for_each(|file| shell.write(file));
    if is_open_ended {
        shell.simulation.unknown(&format!("the `{name}` program may write files or run commands"));
    }
}

/// A program that is given in parts or in files, or else as the first operand; and the operands that are left.
fn program<'a, 'w>(shell: &mut Shell, arguments: &'a Arguments<'w>, inline: &str) -> (String, &'a [&'w str]) {
    let mut parts: Vec<String> = arguments.values(inline).into_iter().map(String::from).collect();
    for file in arguments.values("-f --file") {
        match shell.read(file) {
            Some(text) => parts.push(text.to_string()),
            None => return (unknown(), &arguments.operands),
        }
    }
    if parts.is_empty() {
        (arguments.operand(0).into(), arguments.operands_from(1))
    } else {
        (parts.join("\n"), &arguments.operands)
    }
}

fn sed(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    // On macOS the suffix is a word of its own.
    let is_suffix = |word: &str| word.is_empty() || (word.starts_with('.') && !word.contains('/') && word.len() <= 8);
    let suffix_at = words.windows(3).position(|three| matches!(three, [option, word, _] if option.starts_with('-') && option.ends_with('i') && is_suffix(word)));
    let suffix_at = suffix_at
        .map(|at| at + 1)
        .filter(|at| words.get(*at).is_some_and(|word| shell.kind(word, Last::Keep).is_none()));
    let kept: Vec<String> =
        words.iter().zip(0..).filter(|(_, at)| Some(*at) != suffix_at).map(|(word, _)| word.clone()).collect();
    let arguments = Arguments::new(&kept, "-e --expression -f --file -l --line-length -i?");
    let (script, files) = program(shell, &arguments, "-e --expression");
    follow_reach(shell, name, scripts::sed(&script));
    if let Some((_, attached)) = arguments.options().find(|(option, _)| *option == "-i" || option.starts_with("--i")) {
        let suffix = attached.or(suffix_at.and_then(|at| words.get(at)).map(String::as_str));
        edit_in_place(shell, files, suffix, if arguments.has("--follow-symlinks") { Last::Follow } else { Last::Keep });
        return None;
    }
    let text = arguments.has_only("-e -E -r").then(|| filtered(shell, files))??;
    let substitution =
        Substitution::new(shell, &script, if arguments.has("-E -r") { Dialect::Extended } else { Dialect::Basic })?;
    let lines = text.lines().map(|line| substitution.apply(line).filter(|line| shell.spend(line.len()).is_some()));
    Some(Ran::lines(lines.collect::<Option<Vec<_>>>()?, '\n'))
}

fn awk(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let (mut arguments, rest) =
        Arguments::leading(words, "-F -v -f --file -e --source -i --include --assign --field-separator");
    arguments.operands = rest.iter().map(String::as_str).collect();
    if arguments.has("-f --file") {
        shell.simulation.opaque("it runs an awk program from a file");
    }
    let (text, operands) = program(shell, &arguments, "-e --source");
    follow_reach(shell, name, scripts::awk(&text));
    let files: Vec<&str> = operands.iter().copied().filter(|operand| !operand.contains('=')).collect();
    if arguments.values("-i --include").iter().any(|library| library.starts_with("inplace")) {
        let suffix = arguments
            .values("-v")
            .into_iter()
            .find_map(|setting| setting.to_lowercase().contains("suffix=").then(|| setting.split_once('='))?);
        edit_in_place(shell, &files, suffix.map(|(_, suffix)| suffix), Last::Keep);
        return None;
    }
    let field =
        text.replace(' ', "").strip_prefix("{print$")?.strip_suffix('}')?.parse::<usize>().ok()?.checked_sub(1)?;
    let input = arguments.has_only("").then(|| filtered(shell, &files))??;
    Some(Ran::lines(input.lines().map(|line| line.split_whitespace().nth(field).unwrap_or_default()), '\n'))
}

fn perl(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let (options, rest) = Arguments::leading(words, "-e -E -I -r -i? -M? -m? -F? -C? -x?");
    let program = options.values("-e -E").join("\n");
    if name != "perl" || !options.has("-e -E") || options.has("-M -m") || !scripts::only_substitutes(&program) {
        shell.simulation.opaque(&format!("it runs a {name} program"));
    }
    let files: Vec<&str> = rest.iter().skip(usize::from(!options.has("-e -E"))).map(String::as_str).collect();
    options.has("-i").then(|| edit_in_place(shell, &files, options.value("-i"), Last::Keep));
    None
}

/// Records what a unified diff does below a folder. `strip` is how many leading names to drop: all, if none.
pub(in crate::shell) fn apply_diff(shell: &mut Shell, diff: &str, folder: &str, strip: Option<usize>, reverses: bool) {
    let patches = patch::unified(diff);
    if !is_known(diff) || (patches.is_empty() && !diff.trim().is_empty()) {
        shell.simulation.unknown("the patch cannot be read in advance");
    }
    let place = |name: String| {
        let kept = strip.map_or(Some(base_name(&name)), |count| name.splitn(count.saturating_add(1), '/').nth(count));
        within(folder, kept.unwrap_or(&name))
    };
    for FilePatch { old, new, is_rename } in patches {
        let (old, new) = if reverses { (new.map(place), old.map(place)) } else { (old.map(place), new.map(place)) };
        match (old, new) {
            (Some(old), Some(new)) if is_rename => patch::move_file(shell.simulation, &shell.state.cwd, &old, &new),
            (Some(old), Some(new))
                if shell.kind(&new, Last::Keep).is_none() && shell.kind(&old, Last::Keep).is_some() =>
            {
                shell.write(&old)
            }
            (_, Some(new)) => shell.write(&new),
            (Some(old), None) => shell.simulation.delete(&shell.state.cwd, &old),
            (None, None) => {}
        }
    }
}

fn patch(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let valued =
        "-p --strip -i --input -d --directory -o --output -r --reject-file -z --suffix -B --prefix -F --fuzz -V -D";
    let arguments = Arguments::new(words, valued);
    if arguments.has("--dry-run -C --check") {
        return None;
    }
    let folder = arguments.value("-d --directory").unwrap_or_default();
    if let Some(file) = arguments.value("-o --output").or(arguments.operands.first().copied()) {
        let suffix = arguments.has("-b --backup").then(|| arguments.value("-z --suffix").unwrap_or(".orig"));
        (file != "-").then(|| edit_in_place(shell, &[&within(folder, file)], suffix, Last::Follow));
        return None;
    }
    if arguments.has("-b --backup") {
        shell.simulation.opaque("`patch` leaves backups beside the files");
    }
    let source =
        arguments.value("-i --input").filter(|file| *file != "-").map_or("-".into(), |file| within(folder, file));
    let diff = shell.read(&source).unwrap_or_else(|| unknown().into());
    let strip = arguments.value("-p --strip").and_then(|count| count.parse().ok());
    apply_diff(shell, &diff, folder, strip, arguments.has("-R --reverse"));
    None
}

fn apply_patch(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let text = words.first().cloned().unwrap_or_else(|| shell.take_input());
    patch::apply_patch(shell.simulation, &shell.state.cwd, &text);
    None
}

/// An editor that is driven by commands writes its files if one of them saves.
fn editor(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-c --cmd -S -u -i -p --eval -l -f");
    let (jumps, files): (Vec<&str>, Vec<&str>) = arguments.operands.iter().partition(|word| word.starts_with('+'));
    let input = std::mem::replace(&mut shell.input, Input::new(""));
    let given = arguments.values("-c --cmd").into_iter().chain(jumps).chain([input.rest()]);
    let mut commands =
        given.flat_map(|text| text.split(['\n', '|'])).map(|command| command.trim_matches([' ', ':', '+', '!']));
    if commands.any(|command| is_listed("w wq x wa wqa xa write update", command)) {
        files.iter().filter(|file| **file != "-").for_each(|file| shell.write(file));
    }
    shell.opaque(&format!("`{name}` can write any file"))
}

fn sd(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-f --flags -n --max-replacements");
    (!arguments.has("-p --preview")).then(|| edit_in_place(shell, arguments.operands_from(2), None, Last::Follow));
    None
}

fn yq(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments =
        Arguments::new(words, "-o --output-format -p --input-format -I --indent --from-file -s --split-exp");
    if arguments.has("-s --split-exp") {
        return shell.opaque("`yq --split-exp` works out the names that it writes");
    }
    let skipped =
        usize::from(is_listed("e eval ea eval-all", arguments.operand(0))) + usize::from(!arguments.has("--from-file"));
    let files = arguments.operands_from(skipped.min(arguments.operands.len().saturating_sub(1)));
    arguments
        .has("-i --inplace --in-place")
        .then(|| edit_in_place(shell, files.get(..1).unwrap_or_default(), None, Last::Follow));
    None
}

/// Perl's takes a substitution, and util-linux's takes two strings.
fn rename(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "");
    if arguments.has("-n --no-act --nono --dry-run") {
        return None;
    }
    shell.must_look()?;
    let first = arguments.operand(0);
    let is_perl = scripts::only_substitutes(first) || first.contains(['/', '$']);
    let substitution = Substitution::new(shell, first, Dialect::Perl);
    let files = arguments.operands_from(if is_perl { 1 } else { 2 });
    if files.is_empty() {
        return shell.opaque("`rename` reads the names to change from its input");
    }
    for file in files {
        let renamed = match &substitution {
            Some(substitution) => substitution.apply(file),
            None => (!is_perl).then(|| file.replacen(first, arguments.operand(1), 1)),
        };
        match renamed {
            Some(renamed) if renamed == *file && is_known(file) => {}
            Some(renamed) => patch::move_file(shell.simulation, &shell.state.cwd, file, &renamed),
            None => shell.write(&unknown()),
        }
    }
    None
}

/// Only a file that holds every plain name of the pattern can match it.
fn ast_grep(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let valued = "-p --pattern -r --rewrite --rule -l --lang -c --config --globs --selector --strictness --inline-rules \
                  --filter -j --threads --color -A -B -C";
    let arguments = Arguments::new(words, valued);
    let verb = Some(arguments.operand(0)).filter(|verb| is_listed("run scan test new lsp completions", verb));
    if verb == Some("new") || (verb == Some("test") && arguments.has("-U --update-all")) {
        return shell.opaque("`ast-grep` writes where its config says");
    }
    arguments.has("-U --update-all -i --interactive").then(|| shell.must_look())??;
    let pattern = arguments.value("-p --pattern");
    let names = pattern.unwrap_or_default().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$');
    let names: Vec<&str> = names.filter(|name| !name.contains('$')).collect();
    let any_code = "js jsx mjs cjs ts tsx py rs go java c h cpp cs rb php kt swift lua css html";
    let extensions = arguments.value("-l --lang").and_then(extensions_of).unwrap_or(any_code);
    let filter =
        Filter::new(&arguments.values("--globs"), extensions).or_else(|| shell.give_up("a glob cannot be read"))?;
    let operands = arguments.operands_from(usize::from(verb.is_some()));
    for file in shell.files_in(operands, &|folder, path, kind| filter.keeps(shell, &child(folder, path), kind)) {
        if pattern.is_none() {
            let path = shell.target(&file, Last::Follow)?;
            shell.simulation.record(EffectKind::Change, &path, false, Weight::Faint);
        } else if shell.read(&file).is_none_or(|text| names.iter().all(|name| text.contains(name))) {
            shell.write(&file);
        }
    }
    pattern.is_none().then(|| shell.opaque("`ast-grep` rewrites what its rules match"))?
}
