//! The commands that a project describes in its config.

use planrail_base::config::DeclaredCommand;
use planrail_base::paths;

use crate::effect::{EffectKind, Weight};
use crate::files::{Last, SOME_NAME};
use crate::shell::Shell;
use crate::shell::arguments::Arguments;
use crate::view::EntryKind;

impl Shell<'_, '_> {
    /// Whether the config describes it. Of several descriptions, the one with the most words counts.
    pub(super) fn run_declared(&mut self, program: &str, words: &[String]) -> bool {
        let policy = self.policy;
        let described = policy.commands.iter().filter_map(|(start, declared)| {
            let mut wanted = start.split_whitespace();
            let mut rest = words;
            self.is_same_word(wanted.next()?, program).then_some(())?;
            for wanted in wanted {
                rest = rest.split_first().filter(|(word, _)| self.is_same_word(wanted, word))?.1;
            }
            Some((start, declared, rest))
        });
        let Some((start, declared, rest)) = described.min_by_key(|(.., rest)| rest.len()) else { return false };
        if declared.destructive {
            self.destructive(&format!("the project marks `{start}` as destructive"));
        }
        self.write_declared(declared, rest);
        true
    }

    /// A script is named from the root, and is the same from any folder.
    fn is_same_word(&self, wanted: &str, word: &str) -> bool {
        let from_root = || self.simulation.files.locate(self.simulation.files.root, wanted, Last::Keep);
        if wanted.contains('/') {
            self.locate(word, Last::Keep).is_some_and(|path| Some(path) == from_root())
        } else {
            wanted == word
        }
    }

    fn write_declared(&mut self, declared: &DeclaredCommand, words: &[String]) {
        let options =
            declared.writes.iter().filter_map(|entry| entry.strip_prefix('$')).filter(|name| name.starts_with('-'));
        let arguments = Arguments::new(words, &options.collect::<Vec<_>>().join(" "));
        for entry in &declared.writes {
            let given = match entry.strip_prefix('$') {
                Some("@") => arguments.operands.clone(),
                Some(option) if option.starts_with('-') => arguments.values(option),
                Some(number) if number.len() == 1 => Vec::from_iter(
                    number
                        .parse::<usize>()
                        .ok()
                        .and_then(|number| arguments.operands.get(number.checked_sub(1)?))
                        .copied(),
                ),
                _ => {
                    let filled = (1..=9)
                        .fold(entry.clone(), |path, at| path.replace(&format!("${at}"), arguments.operand(at - 1)));
                    let path = paths::join(
                        self.simulation.files.root,
                        &filled.replace("**", "*").replace('*', &SOME_NAME.to_string()),
                    );
                    self.write_all(&path);
                    continue;
                }
            };
            given.into_iter().for_each(|word| self.write_all(word));
        }
    }

    /// A folder stands for all that it holds.
    fn write_all(&mut self, word: &str) {
        match self.locate(word, Last::Follow).filter(|path| self.simulation.files.is_folder(path)) {
            Some(folder) => {
                self.simulation.record(EffectKind::Change, &folder, true, Weight::Faint);
                for (inner, kind) in self.simulation.contents(&folder) {
                    (kind == EntryKind::File).then(|| self.write(&paths::join(&folder, &inner)));
                }
            }
            None => self.write(word),
        }
    }
}
