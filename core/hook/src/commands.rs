//! Reading the `planrail` commands in a tool call.

use planrail_base::tool_call::ToolCall;

use crate::Hook;

pub(super) fn names_planrail(word: &str) -> bool {
    word.rsplit(['/', '\\']).next().and_then(|name| name.split(['.', '@']).next()) == Some("planrail")
}

/// The words after `planrail`, if the command has that word.
pub(super) fn planrail_arguments(words: &[String]) -> Option<&[String]> {
    words.get(words.iter().position(|word| names_planrail(word))? + 1..)
}

/// Each value given as `--name VALUE` or `--name=VALUE`.
pub(super) fn option_values<'w>(words: &'w [String], name: &'w str) -> impl Iterator<Item = &'w str> {
    let separate = words.iter().zip(words.iter().skip(1)).filter(move |(option, _)| *option == name);
    let joined = words.iter().filter_map(move |word| word.strip_prefix(name)?.strip_prefix('='));
    separate.map(|(_, value)| value.as_str()).chain(joined)
}

impl Hook<'_> {
    /// Whether the call's shell command holds all of these words. That costs less than reading it.
    pub(super) fn mentions(&self, call: &ToolCall, words: &[&str]) -> bool {
        let command = call.input.get("command").map(ToString::to_string).unwrap_or_default();
        words.iter().all(|word| command.contains(word))
    }
}
