//! `test`, `[` and `[[`. An answer of none means that it cannot be told.

use planrail_base::paths::Wildcard;

use super::Handlers;
use crate::files::Last;
use crate::shell::{Ran, Shell, is_exact, is_known};
use crate::view::EntryKind;

pub(super) const HANDLERS: Handlers = &[("test [ [[", test)];

const MAX_WORDS: usize = 64;
const MAX_COMPARED_BYTES: usize = 512;

fn test(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let words = words.strip_suffix(&["]"]).filter(|_| name == "[").unwrap_or(&words);
    let is_followed = words.len() <= MAX_WORDS && !words.contains(&"(");
    let test = Test { shell, is_extended: name == "[[" };
    Some(Ran::silent(is_followed.then(|| test.either(words)).flatten().into()))
}

/// One answer that is `decisive` settles it, whatever the others are.
fn settle(answers: impl Iterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
    let answers: Vec<_> = answers.collect();
    if answers.contains(&Some(decisive)) { Some(decisive) } else { (!answers.contains(&None)).then_some(!decisive) }
}

struct Test<'t, 's, 'a> {
    shell: &'t Shell<'s, 'a>,
    is_extended: bool,
}

impl Test<'_, '_, '_> {
    fn either(&self, words: &[&str]) -> Option<bool> {
        let (or, and) = if self.is_extended { ("||", "&&") } else { ("-o", "-a") };
        let all = |words: &[&str]| settle(words.split(|word| *word == and).map(|words| self.one(words)), false);
        settle(words.split(|word| *word == or).map(all), true)
    }

    fn one(&self, words: &[&str]) -> Option<bool> {
        match *words {
            [left, operator, right] if left != "!" => self.compare(left, operator, right),
            ["!", ref rest @ ..] => self.one(rest).map(|answer| !answer),
            [text] | ["-n", text] => is_known(text).then_some(!text.is_empty()),
            ["-z", text] => is_known(text).then_some(text.is_empty()),
            [operator, word] => self.about_file(operator, word),
            _ => None,
        }
    }

    fn compare(&self, left: &str, operator: &str, right: &str) -> Option<bool> {
        (is_exact(left) && is_exact(right) && right.len() <= MAX_COMPARED_BYTES).then_some(())?;
        let is_same = || if self.is_extended { Wildcard::new(right).matches(left) } else { left == right };
        let order = || Some(left.trim().parse::<i64>().ok()?.cmp(&right.trim().parse().ok()?));
        Some(match operator {
            "=" | "==" => is_same(),
            "!=" => !is_same(),
            "-eq" => order()?.is_eq(),
            "-ne" => order()?.is_ne(),
            "-lt" => order()?.is_lt(),
            "-le" => order()?.is_le(),
            "-gt" => order()?.is_gt(),
            "-ge" => order()?.is_ge(),
            _ => return None,
        })
    }

    fn about_file(&self, operator: &str, word: &str) -> Option<bool> {
        let Self { shell, .. } = self;
        let last = if matches!(operator, "-L" | "-h") { Last::Keep } else { Last::Follow };
        let is_plain = is_exact(word) && !shell.simulation.is_blurred && operator.starts_with('-');
        let path = shell.locate(word, last).filter(|_| is_plain && !matches!(operator, "-t" | "-v" | "-o"))?;
        let Some(kind) = shell.kind(word, last) else { return Some(false) };
        let entry = || shell.simulation.files.entry(&path);
        Some(match operator {
            "-e" => true,
            "-f" => kind == EntryKind::File,
            "-d" => kind == EntryKind::Folder,
            "-L" | "-h" => kind == EntryKind::Link,
            "-s" => entry()?.size > 0,
            "-x" => entry()?.mode & 0o111 != 0,
            _ => return None,
        })
    }
}
