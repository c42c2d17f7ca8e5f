//! `find`: its expression is worked out against the files, and its actions are played on each match.

use regex_lite::Regex;

use planrail_base::paths::Wildcard;

use super::{Handlers, base_name};
use crate::effect::EffectKind;
use crate::files::{Last, child};
use crate::is_listed;
use crate::shell::expand::unescape;
use crate::shell::pattern::{self, Dialect};
use crate::shell::{MAX_TEXT, Ran, Shell, Status, is_exact, is_known, unknown};
use crate::view::{Entry, EntryKind};

pub(super) const HANDLERS: Handlers = &[("find", find)];

const MAX_NESTING: usize = 16;
const SWITCHES: &str = "-true -depth -d -mount -xdev -daystart -noleaf -nowarn -warn -ignore_readdir_race";
const UNDECIDED_SWITCHES: &str = "-readable -writable -nouser -nogroup -follow";

enum Expression<'w> {
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    Fixed(Option<bool>),
    Name {
        wildcard: Wildcard,
        of_whole_path: bool,
        ignores_case: bool,
    },
    Regex(Regex),
    /// A test of what is on the disk, with its argument.
    Fact(&'w str, &'w str),
    Prune,
    Quit,
    Print(Option<String>),
    Delete,
    Run {
        words: &'w [String],
        in_its_folder: bool,
    },
}

struct Parser<'w, 'p, 's, 'a> {
    shell: &'p mut Shell<'s, 'a>,
    rest: &'w [String],
    dialect: Dialect,
    depths: (usize, usize),
    has_action: bool,
    runs_or_deletes: bool,
}

impl<'w> Parser<'w, '_, '_, '_> {
    fn next(&mut self) -> Option<&'w str> {
        let word;
        (word, self.rest) = self.rest.split_first()?;
        Some(word)
    }

    fn skip(&mut self, names: &str) -> bool {
        self.rest.first().is_some_and(|word| is_listed(names, word)) && self.next().is_some()
    }

    fn any(&mut self, depth: usize) -> Option<Expression<'w>> {
        let mut choices = Vec::new();
        loop {
            let mut parts = Vec::new();
            while self.rest.first().is_some_and(|word| !is_listed("-o -or )", word)) {
                self.skip("-a -and");
                parts.push(self.primary(depth)?);
            }
            choices.push(Expression::All(parts));
            if !self.skip("-o -or") {
                return Some(Expression::Any(choices));
            }
        }
    }

    fn primary(&mut self, depth: usize) -> Option<Expression<'w>> {
        let word = self.next().filter(|_| depth < MAX_NESTING)?;
        let is_effect = is_listed("-delete -exec -execdir -ok -okdir", word);
        self.runs_or_deletes |= is_effect;
        self.has_action |= is_effect || word.contains("print") || word.ends_with("ls");
        Some(match word {
            "!" | "-not" => Expression::Not(Box::new(self.primary(depth + 1)?)),
            "(" => self.any(depth + 1).filter(|_| self.skip(")"))?,
            "-false" => Expression::Fixed(Some(false)),
            "-prune" => Expression::Prune,
            "-quit" => Expression::Quit,
            "-delete" => Expression::Delete,
            "-print" => Expression::Print(Some("%p\n".into())),
            "-print0" => Expression::Print(Some("%p\0".into())),
            "-ls" => Expression::Print(None),
            "-empty" | "-executable" => Expression::Fact(word, ""),
            "-exec" | "-execdir" | "-ok" | "-okdir" => {
                let is_end =
                    |pair: &[String]| matches!(pair, [last, end] if end == ";" || (end == "+" && last == "{}"));
                let words;
                (words, self.rest) = self.rest.split_at_checked(self.rest.windows(2).position(is_end)? + 1)?;
                self.next();
                Expression::Run { words, in_its_folder: word.ends_with("dir") }
            }
            _ if is_listed(SWITCHES, word) => Expression::Fixed(Some(true)),
            _ if is_listed(UNDECIDED_SWITCHES, word) || !word.starts_with('-') => Expression::Fixed(None),
            _ => self.next().and_then(|value| self.with_value(word, value))?,
        })
    }

    fn with_value(&mut self, word: &'w str, value: &'w str) -> Option<Expression<'w>> {
        let ignores_case = word.starts_with("-i");
        match word {
            "-fprint" | "-fprint0" | "-fls" => self.shell.write(value),
            "-fprintf" => self.next().map(|_| self.shell.write(value))?,
            "-printf" => return Some(Expression::Print(Some(unescape(value)))),
            _ if !is_exact(value) => return Some(Expression::Fixed(None)),
            "-mindepth" => self.depths.0 = value.parse().ok()?,
            "-maxdepth" => self.depths.1 = value.parse().ok()?,
            "-regextype" if value.contains("extended") || value.contains("egrep") => self.dialect = Dialect::Extended,
            "-regextype" => {}
            "-name" | "-iname" | "-path" | "-ipath" | "-wholename" | "-iwholename" => {
                let wildcard = Wildcard::new(&if ignores_case { value.to_lowercase() } else { value.into() });
                return Some(Expression::Name {
                    wildcard,
                    of_whole_path: !matches!(word, "-name" | "-iname"),
                    ignores_case,
                });
            }
            "-regex" | "-iregex" => {
                // Its default dialect is the basic one, but for `+` and `?`.
                let value = if self.dialect == Dialect::Basic {
                    value.replace('+', "\\+").replace('?', "\\?")
                } else {
                    value.into()
                };
                let whole = format!("^(?:{})$", pattern::translate(&value, self.dialect));
                return Some(self.shell.regex(&whole, ignores_case).map_or(Expression::Fixed(None), Expression::Regex));
            }
            _ => return Some(Expression::Fact(word, value)),
        }
        Some(Expression::Fixed(Some(true)))
    }
}

fn find(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let (flags, words) =
        words.split_at_checked(words.iter().take_while(|word| is_listed("-H -L -P -E -s -x", word)).count())?;
    let is_start = |word: &&String| !word.starts_with('-') && !is_listed("( !", word);
    let (starts, rest) = words.split_at_checked(words.iter().take_while(is_start).count())?;
    let has = |flag: &str| flags.iter().any(|word| word == flag);
    let dialect = if has("-E") { Dialect::Extended } else { Dialect::Basic };
    let mut parser =
        Parser { shell, rest, dialect, depths: (0, usize::MAX), has_action: false, runs_or_deletes: false };
    let expression = parser.any(0).filter(|_| parser.rest.is_empty());
    let Parser { depths, has_action, runs_or_deletes, .. } = parser;
    let Some(mut expression) = expression else {
        let may_write = rest.iter().any(|word| is_listed("-delete -exec -execdir -ok -okdir", word));
        return may_write.then(|| shell.opaque("the expression of `find` cannot be read"))?;
    };
    if !has_action {
        expression = Expression::All(vec![expression, Expression::Print(Some("%p\n".into()))]);
    }
    let may_walk = if runs_or_deletes { shell.look() } else { shell.listen() }.is_some();
    let last = if has("-L") { Last::Follow } else { Last::Keep };
    let mut search =
        Search { shell, last, output: String::new(), deleted: Vec::new(), is_pruned: false, has_quit: false };
    let here = [".".to_owned()];
    for start in if starts.is_empty() { &here } else { starts } {
        if !may_walk || search.walk(start, &expression, depths, rest.len()).is_none() {
            search.holds(&expression, &unknown(), true);
        }
    }
    Some(search.finish())
}

struct Search<'p, 's, 'a> {
    shell: &'p mut Shell<'s, 'a>,
    last: Last,
    output: String,
    deleted: Vec<String>,
    is_pruned: bool,
    has_quit: bool,
}

impl Search<'_, '_, '_> {
    /// None if it could not see everything.
    fn walk(&mut self, start: &str, expression: &Expression, (least, most): (usize, usize), work: usize) -> Option<()> {
        const MAX_PATHS: usize = 50_000;
        self.shell.locate(start, self.last)?;
        let Some(kind) = self.shell.kind(start, self.last) else {
            return (!self.shell.simulation.is_blurred).then_some(());
        };
        // Nearest first, so that a huge folder of packages cannot hide the project's own files.
        let mut pending = std::collections::VecDeque::from([(start.to_owned(), kind, 0)]);
        for _ in 0..MAX_PATHS {
            let Some((path, kind, depth)) = pending.pop_front().filter(|_| !self.has_quit) else { return Some(()) };
            self.shell.spend(work)?;
            self.is_pruned = false;
            if depth >= least {
                self.holds(expression, &path, true);
            }
            let may_hold_more = kind == EntryKind::Folder || (kind == EntryKind::Link && self.last == Last::Follow);
            if may_hold_more && !self.is_pruned && depth < most.min(64) {
                let files = &self.shell.simulation.files;
                let folder = self.shell.locate(&path, Last::Follow).filter(|folder| files.may_search(folder))?;
                let entries = files.list(&folder)?;
                pending.extend(entries.into_iter().map(|(name, kind)| (child(&path, &name), kind, depth + 1)));
            }
        }
        None
    }

    /// `is_reached` is false after a test that could not be decided: an action then runs on a path that is not known.
    fn holds(&mut self, expression: &Expression, path: &str, is_reached: bool) -> Option<bool> {
        let acted_on = || if is_reached { path.to_owned() } else { unknown() };
        match expression {
            Expression::Any(parts) => return self.settle(parts, true, path, is_reached),
            Expression::All(parts) => return self.settle(parts, false, path, is_reached),
            Expression::Not(inner) => return self.holds(inner, path, is_reached).map(|answer| !answer),
            Expression::Fixed(answer) => return *answer,
            Expression::Name { .. } | Expression::Regex(_) | Expression::Fact(..) if !is_known(path) => return None,
            Expression::Name { wildcard, of_whole_path, ignores_case } => {
                let text = if *of_whole_path { path } else { base_name(path) };
                return Some(if *ignores_case {
                    wildcard.matches(&text.to_lowercase())
                } else {
                    wildcard.matches(text)
                });
            }
            Expression::Regex(regex) => return Some(regex.is_match(path)),
            Expression::Fact(test, value) => return self.fact(test, value, path),
            Expression::Run { words, in_its_folder } => return self.run(words, *in_its_folder, &acted_on()),
            Expression::Prune => self.is_pruned |= is_reached,
            Expression::Quit => self.has_quit |= is_reached,
            Expression::Delete => self.deleted.push(acted_on()),
            Expression::Print(format) => self.print(format.as_deref(), &acted_on()),
        }
        Some(true)
    }

    fn settle(&mut self, parts: &[Expression], decisive: bool, path: &str, is_reached: bool) -> Option<bool> {
        let mut is_decided = true;
        for part in parts {
            match self.holds(part, path, is_reached && is_decided) {
                Some(answer) if answer == decisive => return Some(decisive),
                answer => is_decided &= answer.is_some(),
            }
        }
        is_decided.then_some(!decisive)
    }

    fn print(&mut self, format: Option<&str>, path: &str) {
        let folder = path.rsplit_once('/').map_or(path, |(folder, _)| folder);
        let is_followed = |format: &&str| {
            format.len() < 64 && format.split('%').skip(1).all(|rest| rest.starts_with(['p', 'f', 'h']))
        };
        if self.output.len() <= MAX_TEXT {
            let fill = |format: &str| format.replace("%f", base_name(path)).replace("%h", folder).replace("%p", path);
            self.output += &format.filter(is_followed).map_or_else(unknown, fill);
        }
    }

    /// `{} +` is played a path at a time too, which writes the same paths.
    fn run(&mut self, words: &[String], in_its_folder: bool, path: &str) -> Option<bool> {
        let (folder, name) = match path.rsplit_once('/') {
            Some((folder, name)) if in_its_folder => (folder.to_owned(), format!("./{name}")),
            _ => (if in_its_folder && !is_known(path) { unknown() } else { String::new() }, path.to_owned()),
        };
        self.shell.spend(words.iter().map(|word| word.len() + word.matches("{}").count() * name.len()).sum())?;
        let words: Vec<String> = words.iter().map(|word| word.replace("{}", &name)).collect();
        let ran = self.shell.heard(|shell| shell.run_in(&folder, &words));
        if self.output.len() <= MAX_TEXT {
            self.output += &ran.output;
        }
        ran.status.answer().or((ran.status == Status::Likely).then_some(true))
    }

    fn fact(&self, test: &str, value: &str, word: &str) -> Option<bool> {
        let files = &self.shell.simulation.files;
        let path = self.shell.locate(word, self.last)?;
        let Some(kind) = files.kind(&path) else { return Some(false) };
        let entry = || files.entry(&path);
        let age = |entry: Entry| Some(files.view.now()?.saturating_sub(entry.modified) / 1_000_000);
        Some(match (test, kind) {
            ("-type", EntryKind::File) => value.contains('f'),
            ("-type", EntryKind::Folder) => value.contains('d'),
            ("-type", EntryKind::Link) => value.contains('l'),
            ("-empty", EntryKind::Folder) => files.list(&path)?.is_empty(),
            ("-empty", _) => entry()?.size == 0,
            ("-executable", _) => entry()?.mode & 0o111 != 0,
            ("-newer", _) => entry()?.modified > files.entry(&self.shell.locate(value, Last::Follow)?)?.modified,
            ("-mtime", _) => compare(age(entry()?)? / 86_400, value)?,
            ("-mmin", _) if value.starts_with('-') => compare(age(entry()?)? / 60, value)?,
            ("-mmin", _) => compare(age(entry()?)? / 60 + 1, value)?,
            ("-size", _) => {
                let units = [('c', 1), ('k', 1 << 10), ('M', 1 << 20), ('G', 1 << 30)];
                let unit = units.iter().find_map(|(letter, bytes)| Some((value.strip_suffix(*letter)?, *bytes)));
                let (count, bytes) = unit.unwrap_or((value, 512));
                compare(entry()?.size.div_ceil(bytes).try_into().ok()?, count)?
            }
            ("-perm", _) => entry()?.mode & 0o7777 == u32::from_str_radix(value, 8).ok()?,
            _ => return None,
        })
    }

    /// Deletes from the inside out: a folder goes only once it is empty.
    fn finish(self) -> Ran {
        let Self { shell, deleted, output, .. } = self;
        for word in deleted.iter().rev().filter(|word| *word != ".") {
            let Some(path) = shell.target(word, Last::Keep) else { continue };
            if !shell.simulation.files.is_folder(&path)
                || shell.simulation.files.list(&path).is_none_or(|rest| rest.is_empty())
            {
                shell.simulation.sweep(EffectKind::Delete, &path);
            }
        }
        Ran::printing(output)
    }
}

/// `+N` is more than N, and `-N` is less.
fn compare(actual: i64, wanted: &str) -> Option<bool> {
    let order = actual.cmp(&wanted.trim_start_matches(['+', '-']).parse().ok()?);
    Some(match wanted.as_bytes() {
        [b'+', ..] => order.is_gt(),
        [b'-', ..] => order.is_lt(),
        _ => order.is_eq(),
    })
}
