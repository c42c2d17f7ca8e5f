//! Justfiles whose recipes are lines of shell, with literal variables and parameters.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::recipes::{Recipe, paragraphs};

use super::{commands_of, without_marks};
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell, WORK_PER_COMMAND, unknown};

const MAX_NESTING: usize = 16;
/// The attributes that change neither where nor how a recipe runs.
const PLAIN_ATTRIBUTES: [&str; 5] = ["[private", "[group", "[doc", "[confirm", "[no-exit-message"];

type Values<'t> = BTreeMap<&'t str, String>;

#[derive(Default)]
struct Justfile<'t> {
    variables: Values<'t>,
    aliases: BTreeMap<&'t str, &'t str>,
    /// Each with whether it can be followed.
    recipes: Vec<(Recipe<'t>, bool)>,
}

pub(super) fn just(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let (options, rest) = Arguments::leading(words, "");
    if options.has("-l --list --summary -s --show -n --dry-run --dump --variables") {
        return None;
    }
    let found = shell.nearest_task_file(&["justfile", "Justfile", ".justfile"]);
    let Some((folder, text)) = found.filter(|_| options.has_only("-q --quiet -v --verbose --yes")) else {
        return shell.run_from_tables(name, words);
    };
    shell.run_task(&folder, format!("just {}", rest.join(" ")).trim_end(), |shell| {
        let mut file = Justfile::parse(&text)?;
        let settings = rest.iter().map_while(|word| word.split_once('='));
        let mut rest = rest.get(settings.clone().count()..)?;
        file.variables.extend(settings.map(|(name, value)| (name, value.into())));
        let mut done = BTreeSet::new();
        if rest.is_empty() {
            file.run(shell, file.recipes.first()?.0.name, &[], &mut done, 0)?;
        }
        while let Some((name, arguments)) = rest.split_first() {
            rest = file.run(shell, name, arguments, &mut done, 0)?;
        }
        Some(())
    })
}

/// The text between quotes. Any other expression is not known.
fn literal(expression: &str) -> String {
    let inner = |quote| expression.strip_prefix(quote)?.strip_suffix(quote).filter(|text| !text.contains(quote));
    inner('"').or_else(|| inner('\'')).map_or_else(unknown, String::from)
}

impl<'t> Justfile<'t> {
    /// None if a setting changes the folder or the language of all its recipes.
    fn parse(text: &'t str) -> Option<Self> {
        let (mut file, mut is_plain) = (Self::default(), true);
        for paragraph in paragraphs(text) {
            let mut lines = paragraph.lines().map(str::trim);
            let header = lines.next().unwrap_or_default();
            if header.starts_with('[') {
                is_plain &= PLAIN_ATTRIBUTES.iter().any(|attribute| header.starts_with(attribute));
            } else if let Some((left, value)) = header.split_once(":=") {
                let is_posix = value.contains("sh\"") && !value.contains("pwsh") && !value.contains("fish");
                match left.split_whitespace().collect::<Vec<_>>().as_slice() {
                    ["set", "working-directory"] => return None,
                    ["set", "shell"] if !is_posix => return None,
                    ["alias", name] => drop(file.aliases.insert(name, value.trim())),
                    [name] | ["export", name] => drop(file.variables.insert(name, literal(value.trim()))),
                    _ => {}
                }
            } else if let Some(recipe) = Recipe::parse(paragraph) {
                let is_script = lines.next().is_some_and(|line| line.starts_with("#!"));
                file.recipes.push((recipe, std::mem::replace(&mut is_plain, true) && !is_script));
            }
        }
        Some(file)
    }

    /// Plays a recipe, and gives back the words that its parameters did not take.
    fn run<'w>(
        &self,
        shell: &mut Shell,
        name: &str,
        mut words: &'w [String],
        done: &mut BTreeSet<&'t str>,
        depth: usize,
    ) -> Option<&'w [String]> {
        shell.spend(WORK_PER_COMMAND + self.recipes.len() + self.variables.len()).filter(|()| depth < MAX_NESTING)?;
        let name = self.aliases.get(name).copied().unwrap_or(name);
        let (recipe, _) =
            self.recipes.iter().find(|(recipe, _)| recipe.name == name).filter(|(_, is_plain)| *is_plain)?;
        let mut values = Values::new();
        for parameter in &recipe.parameters {
            let (name, default) = parameter.split_once('=').unwrap_or((parameter, "''"));
            let taken;
            (taken, words) =
                words.split_at_checked(if name.starts_with(['*', '+']) { words.len() } else { words.len().min(1) })?;
            let value = if taken.is_empty() { literal(default) } else { taken.join(" ") };
            values.insert(name.trim_start_matches(['*', '+', '$']), value);
        }
        if !done.insert(recipe.name) && values.is_empty() {
            return Some(words);
        }
        let mut needs = recipe.needs.split(|word| *word == "&&");
        for need in needs.next().unwrap_or_default() {
            self.run(shell, need, &[], done, depth + 1)?;
        }
        for command in commands_of(&recipe.lines) {
            let command = self.filled(shell, without_marks(&command), &values)?;
            shell.task_line(&command, &[]);
        }
        for need in needs.flatten() {
            self.run(shell, need, &[], done, depth + 1)?;
        }
        Some(words)
    }

    fn filled(&self, shell: &mut Shell, command: &str, parameters: &Values) -> Option<String> {
        let mut pieces = command.split("{{");
        let mut filled = pieces.next()?.to_owned();
        for piece in pieces {
            let (name, after) = piece.split_once("}}")?;
            let value =
                parameters.get(name.trim()).or(self.variables.get(name.trim())).cloned().unwrap_or_else(unknown);
            shell.spend(value.len())?;
            filled.extend([&value, after]);
        }
        Some(filled)
    }
}
