//! Reviewers' lessons: `memory.md`, a list that later briefs carry.

use std::collections::BTreeSet;

use planrail_base::text;

use crate::document::{Document, inline, is_nothing};

pub const NEW_MEMORY_FILE: &str = "# Memory\n";

/// Every list item and every line of prose, oldest first.
pub fn lessons(memory: &Document) -> Vec<String> {
    let sections = memory.sections();
    let preamble = 0..sections.first().map_or(memory.all().end, |first| first.line);
    let mut lessons = Vec::new();
    for lines in [preamble].into_iter().chain(sections.into_iter().map(|section| section.own)) {
        let mut from = lines.start;
        let paragraphs = |prose: String| prose.split("\n\n").map(text::one_line).collect::<Vec<_>>();
        for item in memory.items(lines.clone()) {
            lessons.extend(paragraphs(memory.prose(from..item.line())));
            from = item.lines.end;
            lessons.push(item.text);
        }
        lessons.extend(paragraphs(memory.prose(from..lines.end)));
    }
    lessons.retain(|lesson| !is_nothing(lesson));
    lessons
}

/// Appends the lessons that the file does not have yet, and says how many those were.
pub fn add_lessons(memory: &mut Document, new: &[String]) -> usize {
    let key = |lesson: &String| text::one_line(lesson).to_lowercase();
    let mut known: BTreeSet<String> = lessons(memory).iter().map(key).collect();
    let new = new.iter().filter(|lesson| !is_nothing(lesson) && known.insert(key(lesson)));
    let new: Vec<String> = new.map(|lesson| inline(lesson)).collect();
    let last = memory.sections().pop().map_or(memory.all(), |section| section.own);
    memory.append_items(last, &new, false);
    new.len()
}
