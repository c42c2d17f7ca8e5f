//! Inline Python and JavaScript. The program stays opaque, but a write to a path that it spells out is judged.

mod tokens;

pub(super) use tokens::Language;

use std::collections::BTreeMap;

use super::within;
use crate::files::Last;
use crate::is_listed;
use crate::shell::{Ran, Shell};
use tokens::Token::{self, Mark, Name, Text};

const MAX_NESTING: usize = 8;
const MAX_PATH_BYTES: usize = 4096;

/// Functions whose first argument is the path.
const WRITING: &str = "writeFile writeFileSync appendFile appendFileSync createWriteStream truncateSync Bun.write \
    writeTextFile writeTextFileSync to_csv savefig";
const DELETING: &str = "os.remove os.unlink rmtree unlinkSync rmSync fs.unlink fs.rm";
/// Functions that take a source and a destination.
const MOVING: &str = "os.rename os.replace shutil.move renameSync fs.rename";
const COPYING: &str = "shutil.copy shutil.copy2 shutil.copyfile copyFileSync copyFile";
/// Functions that join their arguments into a path.
const JOINING: &str = "Path pathlib.Path os.path.join path.join path.resolve join resolve str";

pub(super) fn run_input(shell: &mut Shell, language: Language) -> Option<Ran> {
    let program = shell.take_input();
    run(shell, language, &program)
}

pub(super) fn run(shell: &mut Shell, language: Language, program: &str) -> Option<Ran> {
    let tokens = tokens::split(program, language);
    let mut reader = Reader { shell, variables: BTreeMap::new() };
    let mut previous = &Mark('\n');
    for (index, token) in tokens.iter().enumerate() {
        // After this, relative paths lead somewhere else.
        if *token == Name("chdir") || reader.shell.spend(MAX_NESTING).is_none() {
            break;
        }
        reader.read(previous, tokens.get(index..).unwrap_or_default());
        previous = token;
    }
    shell.opaque(&format!("it runs a {language:?} program"))
}

type Tokens<'t> = &'t [Token<'t>];

struct Reader<'t, 'r, 's, 'a> {
    shell: &'r mut Shell<'s, 'a>,
    /// The variables whose text is known.
    variables: BTreeMap<&'t str, String>,
}

/// A name with dots in it, and what follows.
fn dotted(mut tokens: Tokens<'_>) -> (String, Tokens<'_>) {
    let mut parts = Vec::new();
    while let [Name(part), rest @ ..] = tokens {
        parts.push(*part);
        match rest {
            [Mark('.'), after @ ..] if parts.len() < MAX_NESTING => tokens = after,
            _ => return (parts.join("."), rest),
        }
    }
    (parts.join("."), tokens)
}

fn ends_argument(tokens: Tokens) -> bool {
    matches!(tokens, [Mark(',' | ')'), ..])
}

/// Whether these arguments of `open` begin with a mode that writes.
fn opens_to_write(arguments: Tokens) -> bool {
    let is_mode = |mode: &str| mode.len() <= 3 && mode.chars().all(|c| "rwaxbt+".contains(c));
    matches!(arguments, [Text(mode), ..] | [Name("mode"), Mark('='), Text(mode), ..]
        if is_mode(mode) && mode.contains(['w', 'a', 'x', '+']))
}

impl<'t> Reader<'t, '_, '_, '_> {
    /// Reads what begins at the first of the tokens.
    fn read(&mut self, previous: &Token, tokens: Tokens<'t>) {
        let begins_statement = matches!(previous, Mark('\n' | ';' | '{' | ':') | Name("const" | "let" | "var"));
        match tokens {
            [Name(name), Mark('='), value @ ..] if begins_statement && !matches!(value, [Mark('='), ..]) => {
                match self.value(value, 0) {
                    Some((text, [] | [Mark('\n' | ';'), ..])) => self.variables.insert(name, text),
                    _ => self.variables.remove(name),
                };
            }
            [Name(name), Mark('+' | '/'), Mark('='), ..] | [Name(name), Mark('='), Mark('>'), ..] => {
                self.variables.remove(name);
            }
            [Name("for" | "def" | "lambda" | "as" | "function"), rest @ ..] => self.forget_bound(rest),
            [Name(_), Mark(','), ..] if begins_statement => self.forget_bound(tokens),
            [Name(_), ..] => drop(self.call(previous, tokens)),
            _ => {}
        }
        let goes_on = matches!(previous, Mark('.' | '/' | '+' | ')' | ']'))
            || (matches!(previous, Name(_)) && matches!(tokens, [Mark('('), ..]));
        if !goes_on {
            self.method_of_path(tokens);
        }
    }

    /// Forgets the names that a loop, a function or an unpacking gives new values.
    fn forget_bound(&mut self, tokens: Tokens<'t>) {
        let is_binding = |token: &&Token| !matches!(token, Name("in" | "of") | Mark(':' | '=' | '{' | '\n'));
        for token in tokens.iter().take(MAX_NESTING * 4).take_while(is_binding) {
            if let Name(name) = token {
                self.variables.remove(name);
            }
        }
    }

    fn call(&mut self, previous: &Token, tokens: Tokens<'t>) -> Option<()> {
        let (function, [Mark('('), arguments @ ..]) = dotted(tokens) else { return None };
        let opens =
            is_listed("open io.open codecs.open openSync", &function) && (*previous != Mark('.') || function != "open");
        let is_any = |names| is_listed(names, &function);
        (opens || [WRITING, DELETING, MOVING, COPYING].into_iter().any(is_any)).then_some(())?;
        let (path, rest) = self.value(arguments, 0).filter(|(_, rest)| ends_argument(rest))?;
        let others = rest.get(1..).filter(|_| rest.first() == Some(&Mark(','))).unwrap_or_default();
        if is_any(WRITING) || (opens && opens_to_write(others)) {
            self.shell.write(&path);
        } else if is_any(DELETING) {
            self.delete(&path);
        } else if !opens {
            let (destination, _) = self.value(others, 0).filter(|(_, rest)| ends_argument(rest))?;
            self.shell.run(&[if is_any(MOVING) { "mv" } else { "cp" }.into(), "--".into(), path, destination]);
        }
        Some(())
    }

    /// The methods of Python's `Path`.
    fn method_of_path(&mut self, tokens: Tokens<'t>) -> Option<()> {
        let (path, [Mark('.'), Name(method), Mark('('), arguments @ ..]) = self.term(tokens, 0)? else { return None };
        match *method {
            "write_text" | "write_bytes" | "touch" => self.shell.write(&path),
            "open" if opens_to_write(arguments) => self.shell.write(&path),
            "unlink" => self.delete(&path),
            _ => {}
        }
        Some(())
    }

    fn delete(&mut self, path: &str) {
        if self.shell.kind(path, Last::Keep).is_some() {
            self.shell.run(&["rm".into(), "-r".into(), "--".into(), path.into()]);
        }
    }

    /// The text of an expression that joins known terms with `+` or `/`, and what follows it.
    fn value(&mut self, tokens: Tokens<'t>, depth: usize) -> Option<(String, Tokens<'t>)> {
        let (mut text, mut rest) = self.term(tokens, depth)?;
        while let [Mark(sign @ ('+' | '/')), after @ ..] = rest {
            let next;
            (next, rest) = self.term(after, depth).filter(|_| text.len() <= MAX_PATH_BYTES)?;
            text = if *sign == '+' { text + &next } else { within(&text, &next) };
        }
        Some((text, rest))
    }

    fn term(&mut self, tokens: Tokens<'t>, depth: usize) -> Option<(String, Tokens<'t>)> {
        (depth < MAX_NESTING).then_some(())?;
        let (text, rest) = match (tokens, dotted(tokens)) {
            ([Text(text), rest @ ..], _) => (Some(text).filter(|text| text.len() <= MAX_PATH_BYTES)?.clone(), rest),
            ([Name(name), rest @ ..], _) if self.variables.contains_key(name) => {
                (self.variables.get(name)?.clone(), rest)
            }
            (_, (function, [Mark('('), Mark(')'), rest @ ..]))
                if is_listed("Path.home pathlib.Path.home os.homedir", &function) =>
            {
                (self.shell.values("HOME").concat(), rest)
            }
            (_, (function, [Mark('('), arguments @ ..])) if function.is_empty() || is_listed(JOINING, &function) => {
                self.joined(arguments, depth)?
            }
            (_, (function, [Mark('('), arguments @ ..])) if function == "os.path.expanduser" => {
                let (path, rest) = self.joined(arguments, depth)?;
                (path.strip_prefix('~').map_or(path.clone(), |below| self.shell.values("HOME").concat() + below), rest)
            }
            _ => return None,
        };
        self.shell.spend(text.len() / 8).filter(|()| text.len() <= MAX_PATH_BYTES)?;
        Some((text, rest))
    }

    /// The arguments up to the closing bracket, as one path.
    fn joined(&mut self, mut arguments: Tokens<'t>, depth: usize) -> Option<(String, Tokens<'t>)> {
        let mut path = String::new();
        while path.len() <= MAX_PATH_BYTES {
            let (name, rest) = self.value(arguments, depth + 1)?;
            path = within(&path, &name);
            match rest {
                [Mark(','), after @ ..] => arguments = after,
                [Mark(')'), after @ ..] => return Some((path, after)),
                _ => return None,
            }
        }
        None
    }
}
