//! What a format is shown when it is asked whether a file or a folder is one of its plans.

use planrail_base::paths;
use planrail_markdown::inline;

use super::layout::Layout;
use super::layouts;
use crate::read::markdown::Document;
use crate::read::task_list::TaskList;
use crate::read::{PlanFile, parse};
use crate::source::Source;

/// Why a format takes something for its own, from the weakest reason to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Only a name suggests it. A folder of plans holds notes too.
    Hint,
    /// It is written in the format's way.
    Wording,
    /// It is where the format's tool keeps plans.
    Place,
    /// It has what no other format has.
    Signature,
}

pub struct FileCandidate<'a> {
    pub path: &'a str,
    /// The names of the folders above it, as far up as the search began.
    pub folders: &'a [&'a str],
    /// Whether the user named it, and so means it as a plan.
    pub is_named: bool,
    /// A search reads the file only if some format asks. Empty if it cannot be read.
    pub text: &'a dyn Fn() -> &'a str,
}

impl<'a> FileCandidate<'a> {
    /// In lower case.
    pub fn name(&self) -> String {
        paths::file_name(self.path).to_lowercase()
    }

    pub fn name_has_word(&self, word: &str) -> bool {
        let name = self.name();
        name.rsplit_once('.').is_some_and(|(stem, _)| stem.split(['-', '_', '.', ' ']).any(|part| part == word))
    }

    /// Its text, if it may be Markdown.
    pub(super) fn markdown(&self) -> Option<&'a str> {
        let name = self.name();
        (self.is_named || name.ends_with(".md") || name.ends_with(".markdown")).then(self.text)
    }

    /// Parsing is slow, so it is done only for a text that holds one of the marks.
    pub(super) fn parsed_if_marked(&self, marks: &[&str]) -> Option<(Source, Document)> {
        let text = self.markdown()?;
        let lower_case = text.to_ascii_lowercase();
        marks.iter().find(|mark| lower_case.contains(*mark))?;
        parse(0, &PlanFile { name: self.path.into(), text: text.into() }).ok()
    }

    pub(super) fn headings_if_marked(&self, marks: &[&str]) -> Option<Headings> {
        let (_, document) = self.parsed_if_marked(marks)?;
        let headings = document.lines().into_iter().filter(|line| line.level().is_some());
        Some(Headings(headings.map(|line| inline::letters(line.text)).collect()))
    }
}

/// The letters of each heading in a file, in lower case.
pub(super) struct Headings(Vec<String>);

impl Headings {
    pub fn has(&self, opening: &str) -> bool {
        self.0.iter().any(|heading| heading.starts_with(opening))
    }
}

pub struct FolderCandidate<'a> {
    pub path: &'a str,
    pub names: &'a [&'a str],
    /// Whether the user named it, and so means it as a plan.
    pub is_named: bool,
    /// The text of the file of that name.
    pub read: &'a dyn Fn(&str) -> Option<String>,
}

impl FolderCandidate<'_> {
    pub(super) fn above(&self) -> &str {
        paths::parent(self.path).unwrap_or_default()
    }

    pub(super) fn has(&self, wanted: &[&str]) -> bool {
        self.names.iter().any(|name| wanted.iter().any(|wanted| name.eq_ignore_ascii_case(wanted)))
    }

    /// Whether it says what is wanted in this layout's file, and in no other format's.
    pub(super) fn has_only_purpose_of(&self, layout: &Layout) -> bool {
        let mut foreign = layouts().flat_map(|other| other.purpose).filter(|name| !layout.purpose.contains(name));
        self.has(layout.purpose) && !foreign.any(|name| self.has(&[name]))
    }

    /// Whether the user means it as a plan that lacks its tasks. Other tools keep their steps in a `plan.md`.
    pub(super) fn is_named_draft(&self) -> bool {
        self.is_named && !self.has(&["plan.md"])
    }

    pub(super) fn tasks_pass(&self, layout: &Layout, test: fn(&TaskList) -> bool) -> bool {
        let file = (self.read)(layout.tasks).map(|text| PlanFile { name: layout.tasks.into(), text });
        let parsed = file.and_then(|file| parse(0, &file).ok());
        parsed.is_some_and(|(source, document)| TaskList::new(&document, &source.name).is_ok_and(|list| test(&list)))
    }
}
