//! The front matter that other tools write. Each key is parsed alone, since a model's YAML is often invalid somewhere.

use std::ops::Range;

use planrail_base::config::yaml;
use serde_json::Value;

use crate::{inline, range_in};

/// Front matter may have a title or a banner above it, of up to this many lines.
const MAX_LINES_ABOVE: usize = 6;

/// From the first `---` to the end of the second, above any section or task.
/// Lower in the file, two rules may hold anything, so there the text between them must open with a key.
pub fn find_near_top(text: &str, is_task: impl Fn(&str) -> bool) -> Option<Range<usize>> {
    let is_body = |line: &str| line.starts_with("## ") || is_task(line);
    let mut lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).take_while(|line| !is_body(line));
    let (above, opening) = lines.by_ref().take(MAX_LINES_ABOVE + 1).enumerate().find(|(_, line)| *line == "---")?;
    let after_key = inline::split_while(lines.next()?, |c| c.is_ascii_lowercase() || "_-.".contains(c)).1;
    let closing =
        lines.find(|line| matches!(*line, "---" | "...")).filter(|_| above == 0 || after_key.starts_with(':'))?;
    Some(range_in(text, opening).start..range_in(text, closing).end)
}

/// Only front matter that opens the file and has a key. Anything else between two rules is content.
pub fn find_at_top(text: &str) -> Option<Range<usize>> {
    let is_key = |line: &str| line.starts_with(char::is_alphabetic) && line.contains(':');
    let has_key = |range: &Range<usize>| text.get(range.clone()).is_some_and(|block| block.lines().any(is_key));
    find_near_top(text, |_| false).filter(|range| range.start == 0 && has_key(range))
}

#[derive(Clone, Copy)]
pub struct FrontMatter<'a>(&'a str);

impl<'a> FrontMatter<'a> {
    pub fn new(block: &'a str) -> Self {
        Self(block)
    }

    /// The line of a top-level key, with the lines that continue it.
    pub fn block(self, key: &str) -> Option<&'a str> {
        let start = self.0.find(&format!("\n{key}:"))? + 1;
        let from_key = self.0.get(start..)?;
        let continues = |line: &str| line.starts_with([' ', '\t', '\n']) || line.starts_with("- ");
        let lines = from_key.split_inclusive('\n').enumerate().take_while(|(at, line)| *at == 0 || continues(line));
        from_key.get(..lines.map(|(_, line)| line.len()).sum())
    }

    /// Null if the key is missing, or cannot be read.
    pub fn value(self, key: &str) -> Value {
        let parse = |text: &str| yaml::parse(text, key).ok();
        let parsed = self.block(key).and_then(|block| parse(block).or_else(|| parse(&with_quotes(block))));
        parsed.and_then(|mut parsed| parsed.get_mut(key).map(Value::take)).unwrap_or_default()
    }

    pub fn text(self, key: &str) -> String {
        scalar(&self.value(key)).unwrap_or_default()
    }
}

/// Text, or a number as text.
pub fn scalar(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or_else(|| value.as_number().map(ToString::to_string))
}

/// The sentences in a list. YAML takes an unquoted one with a colon in it for a map.
pub fn sentences(list: &Value) -> Vec<String> {
    let rejoined = |item: &Value| {
        let parts = item.as_object()?.iter().filter_map(|(key, value)| Some(format!("{key}: {}", scalar(value)?)));
        Some(parts.collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
    };
    list.as_array().into_iter().flatten().filter_map(|item| scalar(item).or_else(|| rejoined(item))).collect()
}

/// The texts and numbers in a list.
pub fn scalars(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(scalar).collect()
}

/// Mends the usual faults: a value that holds `: ` or opens with a backtick, and tabs for indentation.
fn with_quotes(block: &str) -> String {
    let quoted = |line: &str| match line.split_once(": ") {
        Some((key, value)) if value.contains(": ") || value.starts_with(['`', '*', '@']) => {
            let is_quoted = value.starts_with(['"', '\'']) && value.trim_end().ends_with(['"', '\'']);
            if is_quoted { format!("{line}\n") } else { format!("{key}: {}\n", Value::from(value)) }
        }
        _ => format!("{line}\n"),
    };
    block.replace('\t', "  ").lines().map(quoted).collect()
}
