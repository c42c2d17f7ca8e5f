//! Every file that a document says the work writes, wherever it says so.
//!
//! This reading is generous, and feeds only a run's scope. Findings rest on the stricter one in `task_files`.

mod fenced;
mod sections;
mod sentences;

use planrail_markdown::{Line, inline};

use super::checkbox::HasCheckbox;
use super::markdown::Document;
use super::path_words;
use crate::scope::Mentions;
use crate::source::Source;
use sections::{Place, Stance};

/// The keys of front matter that list a plan's files before the work starts.
const FILE_KEYS: [&str; 5] = ["files", "filesmodified", "filestomodify", "filestocreate", "filestochange"];

pub(crate) fn read_document(source: &Source, document: &Document, mentions: &mut Mentions) {
    let text_of = |range: &std::ops::Range<usize>| source.text.get(range.clone()).unwrap_or_default();
    read_front_matter(document.front_matter.as_ref().map_or("", text_of), mentions);
    // Conductor's parallel tasks list their files in comments.
    for files in source.text.lines().filter_map(|line| line.trim().strip_prefix("<!-- files:")?.strip_suffix("-->")) {
        sentences::read(files, Stance::FileList, mentions);
    }
    let mut fences: Vec<_> = document.fences.iter().collect();
    fences.sort_by_key(|fence| fence.start);
    let mut fences = fences.into_iter().peekable();
    let mut place = Place::default();
    for line in document.lines() {
        while let Some(fence) = fences.next_if(|fence| fence.start < document.span(line.whole).start) {
            fenced::read(text_of(fence), place.stance(), mentions);
        }
        let stance = place.enter(&line);
        sentences::read(without_box(&line), stance, mentions);
    }
    fences.for_each(|fence| fenced::read(text_of(fence), place.stance(), mentions));
}

/// For a task's own words, in whatever field its format keeps them.
pub(crate) fn read_prose(text: &str, mentions: &mut Mentions) {
    text.lines().for_each(|line| sentences::read(line, Stance::Work, mentions));
}

fn without_box<'a>(line: &Line<'a>) -> &'a str {
    line.checkbox().map_or(line.text, |(_, text)| text)
}

fn read_front_matter(text: &str, mentions: &mut Mentions) {
    let mut lists_files = false;
    for line in text.lines() {
        let values = match (line.trim_start().strip_prefix("- "), line.split_once(':')) {
            (Some(item), _) => item,
            (None, Some((key, values))) => {
                lists_files = FILE_KEYS.contains(&inline::letters(key).as_str());
                values.trim().trim_start_matches('[').trim_end_matches(']')
            }
            (None, None) => continue,
        };
        let values = values.split(", ").map(|value| value.trim().trim_matches(['"', '\'']));
        let paths = values.filter(|value| lists_files && value.contains(['/', '.']));
        mentions.listed.extend(paths.map(path_words::clean_path));
    }
}
