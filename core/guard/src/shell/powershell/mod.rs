//! PowerShell: cmdlets, programs, redirects and variables that hold text. Every block is played once, as if it may run.

mod syntax;

use super::{Input, MAX_TEXT, Ran, Shell, WORK_PER_COMMAND, unknown};
use crate::files::child;
use crate::is_listed;
use syntax::{Part, Statement, Word};

const READERS: &str = "get-content gc type get-childitem gci dir ls get-item gi get-location get-date get-command \
    get-process get-filehash test-path resolve-path split-path join-path select-string sls select-object select \
    sort-object sort measure-object measure compare-object format-table ft format-list fl out-string out-null out-host \
    write-output write-host echo convertfrom-json convertto-json start-sleep where-object where ? group-object \
    get-member write-error write-warning get-nettcpconnection cat pwd sleep findstr";

/// Each cmdlet with its aliases, the command that does the same, and how many paths it takes by position.
const WRITERS: [(&str, &[&str], usize); 8] = [
    ("set-content add-content ac clear-content clc out-file tee-object tee export-csv new-item ni", &["tee"], 1),
    ("mkdir md", &["mkdir", "-p"], 1),
    ("remove-item ri rm rmdir rd del erase", &["rm", "-r"], 1),
    ("copy-item cpi copy cp", &["cp", "-r"], 2),
    ("move-item mi move mv", &["mv"], 2),
    (RENAMERS, &["mv"], 2),
    ("set-location sl cd chdir push-location pushd", &["pushd"], 1),
    ("pop-location popd", &["popd"], 0),
];
const RENAMERS: &str = "rename-item rni ren";
const SWITCHES: &str =
    "-force -recurse -append -nonewline -passthru -noclobber -notypeinformation -verbose -confirm -rf";

/// These only hold conditions and blocks, which are played as if they may run.
const KEYWORDS: &str = "if elseif else foreach for while do until switch try catch finally function param exit throw \
    break continue";
/// Methods of strings and the like. Any other may write.
const READING_METHODS: &str = "trim trimend trimstart split substring tostring tolower toupper contains startswith \
    endswith indexof padleft padright readalltext readalllines round min max";

/// The text that a word begins with, if that is not quoted.
fn bare_start(word: &Word) -> Option<String> {
    if let Some(Part::Bare(text)) = word.first() { Some(text.to_lowercase()) } else { None }
}

/// The name under which a variable is kept. Those of the environment are shared with the programs that it starts.
fn variable_key(name: &str) -> String {
    match name.strip_prefix("env:") {
        Some(name) => name.to_uppercase(),
        None if is_listed("home pwd", name) => name.to_uppercase(),
        None => format!("${name}"),
    }
}

/// A parameter may be cut short, as `-Rec` is.
fn is_parameter(names: &str, word: &str) -> bool {
    word.len() > 1 && names.split(' ').any(|name| name.starts_with(word))
}

impl Shell<'_, '_> {
    pub(super) fn powershell(&mut self, text: &str) -> Ran {
        let is_affordable = text.len() <= MAX_TEXT && self.spend(text.len()).is_some();
        match is_affordable.then(|| syntax::parse(text)).flatten() {
            Some(statements) => drop(self.statements(&statements)),
            None => self.simulation.opaque("it is more PowerShell than planrail reads"),
        }
        Ran::undecided()
    }

    /// Gives their value, if that is one known text.
    fn statements(&mut self, statements: &[Statement]) -> String {
        let mut value = unknown();
        for statement in statements {
            if self.spend(WORK_PER_COMMAND).is_none() {
                return unknown();
            }
            for output in &statement.outputs {
                let path = self.word_value(output).replace('\\', "/");
                self.write(&path);
            }
            self.input = Input::new(unknown());
            value = self.statement(statement);
        }
        if statements.len() == 1 { value } else { unknown() }
    }

    fn statement(&mut self, statement: &Statement) -> String {
        let words = statement.words.as_slice();
        let is_sign = |word: &Word| matches!(word.as_slice(), [Part::Bare(sign)] if is_listed("= += in", sign));
        let (variable, sign, value) = match words {
            [first, sign, rest @ ..] if is_sign(sign) && matches!(first.first(), Some(Part::Variable(_))) => {
                (first, sign, rest)
            }
            [first, rest @ ..] if bare_start(first).as_deref() == Some("return") => {
                return self.command_value(rest, false);
            }
            _ => return self.command_value(words, statement.is_called),
        };
        let value = self.command_value(value, statement.is_called);
        if let Some(Part::Variable(name)) = variable.first() {
            let is_plain = variable.len() == 1 && bare_start(sign).as_deref() == Some("=") && !statement.is_piped;
            self.state.set(&variable_key(name), if is_plain { value } else { unknown() });
        }
        unknown()
    }

    /// Plays a command or an expression.
    fn command_value(&mut self, words: &[Word], is_called: bool) -> String {
        let values: Vec<String> = words.iter().map(|word| self.word_value(word)).collect();
        let Some((program, arguments)) = values.split_first() else { return unknown() };
        let start = words.first().and_then(bare_start).unwrap_or_default();
        let is_command =
            start.starts_with(|c: char| c.is_alphabetic() || "./\\%?~".contains(c)) && !is_listed(KEYWORDS, &start);
        let has_block = words.iter().flatten().any(|part| matches!(part, Part::Block(_)));
        if !is_command && !is_called {
            // A cast may stand before an assignment, whose right side is then not played.
            if start.starts_with('[') && values.iter().any(|value| value.contains('=')) {
                self.simulation.opaque("it is more PowerShell than planrail reads");
            }
            return if arguments.is_empty() && start.is_empty() { program.clone() } else { unknown() };
        }
        let name = program.to_lowercase();
        match (WRITERS.iter().find(|(names, ..)| is_listed(names, &name)), arguments) {
            (Some((_, command, paths)), _) => self.cmdlet(&name, command, *paths, arguments),
            (_, [folder, file]) if name == "join-path" && !folder.starts_with('-') => return child(folder, file),
            _ if is_listed(READERS, &name) || (has_block && is_listed("foreach-object %", &name)) => {}
            _ => drop(self.run(&[&[program.replace('\\', "/")], arguments].concat())),
        }
        unknown()
    }

    fn word_value(&mut self, word: &Word) -> String {
        let mut value = String::new();
        let mut previous = None;
        for part in word {
            let is_member = |text: &str| text.starts_with(['.', '[']);
            let text = match (previous, part) {
                (Some(&Part::Variable(_) | &Part::Value(_)), Part::Bare(text)) if is_member(text) => {
                    value.clear();
                    unknown()
                }
                // It stands for parameters that are kept in a variable.
                (None, Part::Bare(text)) if text.starts_with('@') && !text.contains('/') => unknown(),
                (_, Part::Bare(text) | Part::Quoted(text)) => text.clone(),
                (_, Part::Variable(name)) if name == "null" => "/dev/null".into(),
                (_, Part::Variable(name)) => self.values(&variable_key(name)).concat(),
                (_, Part::Value(statements)) => {
                    self.note_method(previous);
                    self.nested(&mut |shell| Ran::printing(shell.statements(statements))).output
                }
                (_, Part::Block(statements)) => {
                    self.perhaps(|shell| shell.nested(&mut |shell| Ran::printing(shell.statements(statements))));
                    unknown()
                }
            };
            value += &self.spend(text.len()).map_or_else(unknown, |()| text);
            previous = Some(part);
        }
        value
    }

    /// Brackets straight after `.Name` or `::Name` call a method.
    fn note_method(&mut self, before: Option<&Part>) {
        if let Some(Part::Bare(text)) = before
            && let Some((_, method)) = text.rsplit_once(['.', ':'])
            && !is_listed(READING_METHODS, &method.to_lowercase())
        {
            self.simulation.opaque(&format!("planrail does not know what the method `{method}` writes"));
        }
    }

    fn cmdlet(&mut self, name: &str, mut command: &[&str], path_count: usize, arguments: &[String]) {
        let (mut path, mut destination, mut by_position) = (None, None, Vec::new());
        let mut rest = arguments.iter().map(|word| word.replace('\\', "/"));
        while let Some(word) = rest.next() {
            match word.to_lowercase().as_str() {
                "-whatif" => return,
                name if is_parameter("-path -literalpath -filepath", name) && name != "-f" => path = rest.next(),
                name if is_parameter("-destination -newname", name) && name.len() > 2 => destination = rest.next(),
                "-itemtype" | "-type" => {
                    if rest.next().is_some_and(|kind| kind.eq_ignore_ascii_case("directory")) {
                        command = &["mkdir", "-p"];
                    }
                }
                "-name" | "-include" | "-exclude" | "-filter" => {
                    return self.simulation.opaque("a cmdlet picks its own files");
                }
                "-value" | "-v" => drop(rest.next()),
                switch if is_parameter(SWITCHES, switch) || (switch.starts_with('-') && switch.contains(':')) => {}
                option if option.starts_with('-') => drop(rest.next()),
                _ => by_position.push(word),
            }
        }
        let mut by_position = by_position.into_iter();
        let mut path = path.or_else(|| by_position.next()).unwrap_or_else(unknown);
        while path.ends_with(',') {
            path += &by_position.next().unwrap_or_else(unknown);
        }
        let mut words: Vec<String> = command.iter().map(|word| (*word).to_owned()).collect();
        for path in path.split(',').filter(|_| path_count > 0) {
            let home = path.strip_prefix("~/").map(|rest| format!("{}/{rest}", self.values("HOME").concat()));
            words.extend(self.matching_paths(home.as_deref().unwrap_or(path), home.clone().unwrap_or(path.into())));
        }
        if path_count == 2 {
            let to = destination.or_else(|| by_position.next()).unwrap_or_else(|| ".".into());
            let folder = path.rsplit_once('/').filter(|_| is_listed(RENAMERS, name) && !to.contains('/'));
            words.push(folder.map_or(to.clone(), |(folder, _)| format!("{folder}/{to}")));
        }
        self.run(&words);
    }
}
