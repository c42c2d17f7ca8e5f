//! Tables that know a command by its program, its verb and perhaps an option.

use planrail_base::paths::Wildcard;

use crate::shell::arguments::Arguments;

const MAX_VERB_WORDS: usize = 6;

pub(super) struct Row {
    pub programs: &'static str,
    /// How its operands start, with commas between the choices. `*` is any text.
    verbs: &'static str,
    /// It counts only with one of these options; always, if there are none.
    pub when: &'static str,
    /// What the table says of the command.
    pub outcome: &'static str,
}

pub(super) const fn row(programs: &'static str, verbs: &'static str, outcome: &'static str) -> Row {
    Row { programs, verbs, when: "", outcome }
}

impl Row {
    pub const fn when(self, when: &'static str) -> Self {
        Self { when, ..self }
    }

    /// The verb as the command spells it, if the row applies.
    pub fn verb_in(&self, arguments: &Arguments) -> Option<String> {
        (self.when.is_empty() || arguments.has(self.when)).then(|| matching_verb(self.verbs, &arguments.operands))?
    }
}

/// The fewest leading operands that spell one of the verbs, which have commas between them.
pub(super) fn matching_verb(verbs: &str, operands: &[&str]) -> Option<String> {
    verbs.split(',').map(Wildcard::new).find_map(|wanted| {
        let mut starts = (0..=MAX_VERB_WORDS).map_while(|count| Some(operands.get(..count)?.join(" ")));
        starts.find(|start| wanted.matches(&start.to_lowercase()))
    })
}
