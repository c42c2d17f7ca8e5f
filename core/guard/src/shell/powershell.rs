//! Plain PowerShell: cmdlets and programs with literal arguments. Anything with a block or an expression is opaque.

use super::{Input, MAX_TEXT, Ran, Shell, unknown};
use crate::is_listed;

const READERS: &str = "get-content gc type get-childitem gci dir ls get-item gi get-location get-date get-command \
    get-process get-filehash test-path resolve-path split-path join-path select-string sls select-object select \
    sort-object sort measure-object measure compare-object format-table ft format-list fl out-string out-null out-host \
    write-output write-host echo convertfrom-json convertto-json start-sleep";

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
const SWITCHES: &str = "-force -recurse -append -nonewline -passthru -noclobber -notypeinformation -verbose";

#[derive(Debug, PartialEq, Eq)]
enum Token {
    Word(String),
    Redirect,
    End,
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    let (mut word, mut quote): (Option<String>, Option<char>) = (None, None);
    let text = text.replace("2>&1", " ").replace("$null", "/dev/null").replace("`\r\n", " ").replace("`\n", " ");
    let mut rest = text.chars().peekable();
    while let Some(c) = rest.next() {
        match (quote, c) {
            (Some(closer), c) if c == closer => quote = None,
            (None | Some('"'), '`') => word.get_or_insert_default().push(rest.next()?),
            (None | Some('"'), '$') if rest.peek() == Some(&'(') => return None,
            (None | Some('"'), '$') => *word.get_or_insert_default() += &unknown(),
            (Some(_), c) => word.get_or_insert_default().push(c),
            (None, '\'' | '"') => (quote, word) = (Some(c), Some(word.unwrap_or_default())),
            (None, '(' | '{' | '@' | '<') => return None,
            (None, '#') if word.is_none() => while rest.next_if(|c| *c != '\n').is_some() {},
            (None, '>') => {
                rest.next_if_eq(&'>');
                tokens.extend(word.take().filter(|word| word.len() > 1).map(Token::Word));
                tokens.push(Token::Redirect);
            }
            (None, ' ' | '\t' | '\r' | ';' | '|' | '&' | '\n') => {
                tokens.extend(word.take().map(Token::Word));
                tokens.extend((!matches!(c, ' ' | '\t' | '\r')).then_some(Token::End));
            }
            (None, c) => word.get_or_insert_default().push(c),
        }
    }
    tokens.extend(word.map(Token::Word));
    quote.is_none().then_some(tokens)
}

impl Shell<'_, '_> {
    pub(super) fn powershell(&mut self, text: &str) -> Ran {
        let Some(tokens) = (text.len() <= MAX_TEXT).then(|| tokens(text)).flatten() else {
            self.simulation.opaque("it is more PowerShell than planrail reads");
            return Ran::undecided();
        };
        for statement in tokens.split(|token| *token == Token::End) {
            let mut words = Vec::new();
            let mut rest = statement.iter();
            while let Some(token) = rest.next() {
                if let Token::Word(word) = token {
                    words.push(word.clone());
                } else if let Some(Token::Word(path)) = rest.next() {
                    self.write(&path.replace('\\', "/"));
                }
            }
            self.input = Input::new(unknown());
            self.statement(&words);
        }
        Ran::default()
    }

    fn statement(&mut self, words: &[String]) {
        let Some((name, arguments)) = words.split_first() else { return };
        let name = name.to_lowercase();
        match WRITERS.iter().find(|(names, ..)| is_listed(names, &name)) {
            Some((_, command, paths)) => self.cmdlet(&name, command, *paths, arguments),
            None if is_listed(READERS, &name) => {}
            None => drop(self.run(words)),
        }
    }

    fn cmdlet(&mut self, name: &str, mut command: &[&str], path_count: usize, arguments: &[String]) {
        let (mut path, mut destination, mut by_position) = (None, None, Vec::new());
        let mut rest = arguments.iter().map(|word| word.replace('\\', "/"));
        while let Some(word) = rest.next() {
            match word.to_lowercase().as_str() {
                "-whatif" => return,
                "-path" | "-literalpath" | "-filepath" => path = rest.next(),
                "-destination" | "-newname" => destination = rest.next(),
                "-itemtype" | "-type" => {
                    if rest.next().is_some_and(|kind| kind.eq_ignore_ascii_case("directory")) {
                        command = &["mkdir", "-p"];
                    }
                }
                "-name" | "-include" | "-exclude" | "-filter" => {
                    return self.simulation.opaque("a cmdlet picks its own files");
                }
                switch if is_listed(SWITCHES, switch) || (switch.starts_with('-') && switch.contains(':')) => {}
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
