//! A command's options and operands, read as getopt reads them.
//!
//! Lists of names are one string, separated by spaces. `valued` lists the options that take a value; a `?` after a
//! short one means that its value, if any, is attached, as in `-i.bak`.

use crate::is_listed;

#[derive(Debug, Default)]
pub(super) struct Arguments<'w> {
    options: Vec<(String, Option<&'w str>)>,
    pub operands: Vec<&'w str>,
    /// How many operands came before `--`.
    pub separator: Option<usize>,
}

impl<'w> Arguments<'w> {
    /// Options may stand anywhere before `--`.
    pub fn new(words: &'w [String], valued: &str) -> Self {
        let mut arguments = Self::default();
        let mut rest = words;
        while let Some((operand, after)) = arguments.read_options(rest, valued).split_first() {
            arguments.operands.push(operand);
            rest = after;
        }
        arguments
    }

    /// Options end at the first operand. Also gives the words from there on.
    pub fn leading(words: &'w [String], valued: &str) -> (Self, &'w [String]) {
        let mut arguments = Self::default();
        let rest = arguments.read_options(words, valued);
        (arguments, rest)
    }

    fn read_options(&mut self, words: &'w [String], valued: &str) -> &'w [String] {
        let mut rest = words.iter();
        while let Some(word) = rest.as_slice().first().filter(|word| word.len() > 1 && word.starts_with('-')) {
            if self.separator.is_some() {
                break;
            }
            rest.next();
            let (name, attached) =
                word.split_once('=').map_or((word.as_str(), None), |(name, value)| (name, Some(value)));
            if word == "--" {
                self.separator = Some(self.operands.len());
            } else if name.starts_with("--") || (name.len() > 2 && is_listed(valued, name)) {
                let value =
                    attached.or_else(|| is_listed(valued, name).then(|| rest.next()).flatten().map(String::as_str));
                self.options.push((name.into(), value));
            } else {
                self.read_cluster(word, valued, &mut rest);
            }
        }
        rest.as_slice()
    }

    fn read_cluster(&mut self, word: &'w str, valued: &str, rest: &mut std::slice::Iter<'w, String>) {
        const MAX_LETTERS: usize = 64;
        let mut letters = word.chars();
        letters.next();
        for _ in 0..MAX_LETTERS {
            let Some(letter) = letters.next() else { return };
            let name: String = ['-', letter].iter().collect();
            let attached = Some(letters.as_str()).filter(|value| !value.is_empty());
            if is_listed(valued, &name) {
                return self.options.push((name, attached.or_else(|| rest.next().map(String::as_str))));
            } else if valued.contains('?') && is_listed(valued, &format!("{name}?")) {
                return self.options.push((name, attached));
            }
            self.options.push((name, None));
        }
    }

    pub fn has(&self, names: &str) -> bool {
        self.options.iter().any(|(name, _)| is_listed(names, name))
    }

    /// Whether every option is one of these.
    pub fn has_only(&self, names: &str) -> bool {
        self.options.iter().all(|(name, _)| is_listed(names, name))
    }

    pub fn values(&self, names: &str) -> Vec<&'w str> {
        self.options.iter().filter(|(name, _)| is_listed(names, name)).filter_map(|(_, value)| *value).collect()
    }

    /// The last one given.
    pub fn value(&self, names: &str) -> Option<&'w str> {
        self.values(names).pop()
    }

    pub fn options(&self) -> impl Iterator<Item = (&str, Option<&'w str>)> {
        self.options.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// Empty if there are fewer.
    pub fn operand(&self, index: usize) -> &'w str {
        self.operands.get(index).copied().unwrap_or_default()
    }

    pub fn operands_from(&self, index: usize) -> &[&'w str] {
        self.operands.get(index..).unwrap_or_default()
    }
}
