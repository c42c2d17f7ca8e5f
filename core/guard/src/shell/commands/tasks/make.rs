//! Makefiles with plain rules and variables. What hangs on a condition, a function or a file's age is not followed.

use std::collections::{BTreeMap, BTreeSet};

use planrail_base::recipes::{Recipe, paragraphs};

use super::{commands_of, without_marks};
use crate::files::Last;
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell, WORK_PER_COMMAND, unknown};

const MAX_NESTING: usize = 16;

#[derive(Default)]
struct Makefile<'t> {
    variables: BTreeMap<&'t str, String>,
    rules: Vec<Recipe<'t>>,
    /// The targets whose rule depends on a condition.
    conditional: BTreeSet<&'t str>,
    has_one_shell: bool,
}

pub(super) fn make(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-C --directory -f --file --makefile -j? -l? -I -o -W");
    if arguments.has("-n --dry-run --just-print -q --question -v") {
        return None;
    }
    let is_job_count = |word: &&str| word.parse::<usize>().is_ok();
    let (settings, goals): (Vec<&str>, Vec<&str>) =
        arguments.operands.iter().copied().filter(|word| !is_job_count(word)).partition(|word| word.contains('='));
    let folder = shell.locate(arguments.value("-C --directory").unwrap_or("."), Last::Follow).unwrap_or_else(unknown);
    let names =
        arguments.value("-f --file --makefile").map_or(vec!["GNUmakefile", "makefile", "Makefile"], |it| vec![it]);
    shell.run_task(&folder, format!("make {}", goals.join(" ")).trim_end(), |shell| {
        let text = names.iter().find_map(|name| shell.task_file("", name))?;
        let mut file = Makefile::parse(&text);
        file.variables.extend([("MAKE", "make".into()), ("CURDIR", folder.clone()), ("PWD", folder.clone())]);
        for (name, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
            shell.state.export(name, value.into());
            file.variables.insert(name, value.into());
        }
        let goals = if goals.is_empty() { vec![file.default_goal()?] } else { goals.clone() };
        let mut made = BTreeSet::new();
        let unfollowed = goals.iter().filter(|goal| file.make(shell, goal, &mut made, 0).is_none()).count();
        (unfollowed == 0).then_some(())
    })
}

/// The name, the sign before `=` and the value.
fn assignment(paragraph: &str) -> Option<(&str, &str, String)> {
    let (left, value) = paragraph.split_once('=')?;
    let name = left.trim_end_matches([':', '?', '+', '!']);
    let sign = left.strip_prefix(name)?;
    let name = name.trim().trim_start_matches("export ").trim_start_matches("override ");
    name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c)).then_some(())?;
    let value = value.replace("\\\n", " ");
    Some((name, sign, value.lines().next().unwrap_or_default().split('#').next()?.trim().into()))
}

impl<'t> Makefile<'t> {
    fn parse(text: &'t str) -> Self {
        let mut file = Self::default();
        let mut open_blocks = 0_usize;
        for paragraph in paragraphs(text) {
            let directive = paragraph.split([' ', '(', '\n', '\r']).next().unwrap_or_default();
            if is_listed("ifeq ifneq ifdef ifndef define else endif endef", directive) {
                open_blocks += usize::from(!directive.starts_with('e'));
                open_blocks = open_blocks.saturating_sub(usize::from(directive.starts_with("end")));
                file.read_conditional(paragraph);
            } else if let Some((name, sign, value)) = assignment(paragraph) {
                file.assign(name, sign, if open_blocks > 0 || sign == "!" { unknown() } else { value });
            } else if let Some(rule) = Recipe::parse(paragraph) {
                file.conditional.extend((open_blocks > 0).then_some(rule.name));
                file.has_one_shell |= rule.name == ".ONESHELL";
                file.rules.push(rule);
            }
        }
        file
    }

    /// The indented lines below a condition set variables, or go on with the rule above it.
    fn read_conditional(&mut self, paragraph: &'t str) {
        for line in paragraph.lines().skip(1) {
            self.variables.extend(assignment(line).map(|(name, ..)| (name, unknown())));
            if line.starts_with('\t') && !paragraph.starts_with("define") {
                self.conditional.extend(self.rules.last().map(|rule| rule.name));
            }
        }
    }

    fn assign(&mut self, name: &'t str, sign: &str, value: String) {
        match (sign, self.variables.get_mut(name)) {
            ("?", Some(_)) => {}
            ("+", Some(earlier)) => earlier.extend([" ", &value]),
            _ => drop(self.variables.insert(name, value)),
        }
    }

    fn default_goal(&self) -> Option<&str> {
        let first = || self.rules.iter().map(|rule| rule.name).find(|name| !name.starts_with(['.', '%']));
        self.variables.get(".DEFAULT_GOAL").map(String::as_str).or_else(first)
    }

    fn rules_for<'f>(&'f self, target: &'f str) -> impl Iterator<Item = &'f Recipe<'t>> {
        self.rules.iter().filter(move |rule| rule.name == target || rule.parameters.contains(&target))
    }

    /// Plays as much as it can. None if some of it could not be followed.
    fn make(&self, shell: &mut Shell, target: &str, made: &mut BTreeSet<String>, depth: usize) -> Option<()> {
        shell.spend(WORK_PER_COMMAND + self.rules.len()).filter(|()| depth < MAX_NESTING)?;
        if !made.insert(target.into()) {
            return Some(());
        }
        let rules: Vec<&Recipe> = self.rules_for(target).collect();
        let is_phony = self.rules_for(".PHONY").any(|rule| rule.needs.contains(&target));
        if !is_phony && shell.kind(target, Last::Follow).is_some() {
            return rules.is_empty().then_some(());
        }
        // A rule may set a variable for itself, or go on in the next line.
        let is_plain = |rule: &&Recipe| !rule.needs.iter().any(|word| word.contains(['=', '\\']));
        let is_conditional = rules.iter().any(|rule| self.conditional.contains(rule.name));
        (!rules.is_empty() && rules.iter().all(is_plain) && !is_conditional).then_some(())?;
        let needs: Vec<&str> = rules.iter().flat_map(|rule| &rule.needs).copied().filter(|word| *word != "|").collect();
        let needs = self.expand(shell, &needs.join(" "), target, 0)?;
        let unfollowed =
            needs.split_whitespace().filter(|need| self.make(shell, need, made, depth + 1).is_none()).count();
        let mut commands = Vec::new();
        for command in
            rules.iter().rfind(|rule| !rule.lines.is_empty()).map_or(Vec::new(), |rule| commands_of(&rule.lines))
        {
            commands.push(without_marks(&self.expand(shell, &command, target, 0)?).to_owned());
        }
        for command in if self.has_one_shell { vec![commands.join("\n")] } else { commands } {
            shell.task_line(&command, &[]);
        }
        (unfollowed == 0).then_some(())
    }

    /// A function's result is not known, nor is a variable that the file leaves to the environment.
    fn expand(&self, shell: &mut Shell, text: &str, target: &str, depth: usize) -> Option<String> {
        shell.spend(WORK_PER_COMMAND / 8 + text.len())?;
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, reference)) = rest.split_once('$') {
            let name;
            (name, rest) = split_reference(reference)?;
            expanded += before;
            expanded += &match (name, self.variables.get(name).filter(|_| depth < MAX_NESTING / 2)) {
                ("$", _) => "$".into(),
                ("@", _) => target.into(),
                (_, Some(value)) => self.expand(shell, value, target, depth + 1)?,
                ("RM", None) => "rm -f".into(),
                ("HOME", None) => shell.values(name).concat(),
                (_, None) => unknown(),
            };
        }
        Some(expanded + rest)
    }
}

/// What a `$` refers to, and the text after that.
fn split_reference(text: &str) -> Option<(&str, &str)> {
    let Some(inner) = text.strip_prefix(['(', '{']) else {
        return text.split_at_checked(text.chars().next().map_or(0, char::len_utf8));
    };
    let mut open = 1;
    let end = inner.find(|c| {
        open += i32::from(matches!(c, '(' | '{')) - i32::from(matches!(c, ')' | '}'));
        open == 0
    })?;
    Some((inner.get(..end)?, inner.get(end + 1..)?))
}
