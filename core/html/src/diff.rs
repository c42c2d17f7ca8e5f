//! A unified diff, file by file.

use std::collections::BTreeMap;

use maud::{Markup, html};
use planrail_base::text::one_line;

use crate::parts::{aside, scrolling};

/// The notes of `Tree::diff` that are not about the file above them.
const ABOUT_THE_NEXT_FILE: &str = "The next file";
const ABOUT_THE_REST: &str = "Left out for length";

#[derive(Default)]
pub struct Patch<'a> {
    /// By what follows `diff --git`.
    files: BTreeMap<&'a str, FileDiff<'a>>,
    /// Whether there were more files than it had room for.
    pub is_cut: bool,
}

#[derive(Default)]
pub struct FileDiff<'a> {
    notes: Vec<String>,
    /// Hunk headers, and lines with their signs.
    pub lines: Vec<&'a str>,
}

impl<'a> Patch<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut patch = Self::default();
        let (mut header, mut is_in_hunk, mut notes_ahead) = ("", false, Vec::new());
        for line in text.split_terminator('\n') {
            if let Some(names) = line.strip_prefix("diff --git ") {
                (header, is_in_hunk) = (names, false);
                patch.files.entry(header).or_default().notes.append(&mut notes_ahead);
                continue;
            }
            is_in_hunk |= line.starts_with("@@");
            let file = patch.files.entry(header).or_default();
            match line.strip_prefix("# ") {
                Some(note) if note.starts_with(ABOUT_THE_REST) => patch.is_cut = true,
                Some(note) if note.starts_with(ABOUT_THE_NEXT_FILE) => {
                    notes_ahead.push(note.replace(ABOUT_THE_NEXT_FILE, "It"));
                }
                Some(note) => file.notes.push(note.into()),
                None if is_in_hunk => file.lines.push(line),
                None if line.starts_with("Binary files ") => file.notes.push("It is binary.".into()),
                None => {
                    file.notes.extend(line.strip_prefix("new mode ").map(|mode| format!("Its mode is now {mode}.")))
                }
            }
        }
        patch
    }

    pub fn file(&self, path: &str) -> Option<&FileDiff<'a>> {
        [path, &one_line(path)].iter().find_map(|path| self.files.get(format!("a/{path} b/{path}").as_str()))
    }
}

impl FileDiff<'_> {
    pub fn draw(&self, path: &str) -> Markup {
        html! {
            @for note in &self.notes { (aside(note)) }
            @if !self.lines.is_empty() { (scrolling(&format!("The diff of {path}"), self.numbered_lines())) }
            @else if self.notes.is_empty() { (aside("It has no text to show.")) }
        }
    }

    /// A removed line has its earlier number, and any other its present one.
    fn numbered_lines(&self) -> Markup {
        let mut content = self.lines.iter().filter(|line| line.starts_with([' ', '+', '-']));
        // Carriage returns are worth showing only where some lines have one and others do not.
        let hidden_ending = if content.all(|line| line.ends_with('\r')) { "\r" } else { "" };
        let (mut old, mut new) = (1_u64.., 1_u64..);
        let lines = self.lines.iter().map(|line| {
            let line = line.strip_suffix(hidden_ending).unwrap_or(line);
            match line.chars().next() {
                Some('+') => html! { ins.good data-line=[new.next()] { (line) } },
                Some('-') => html! { del.bad data-line=[old.next()] { (line) } },
                Some('@') => {
                    (old, new) = (first_number(line, '-').., first_number(line, '+')..);
                    // A file that is new or deleted is shown whole, so its header says nothing.
                    html! { @if old.start > 0 && new.start > 0 { span.hunk { (line) } } }
                }
                Some('\\') => html! { span.hunk { (line) } },
                _ => {
                    old.next();
                    html! { span data-line=[new.next()] { (line) } }
                }
            }
        });
        html! { div.diff { @for line in lines { (line) } } }
    }
}

/// Where one side of `@@ -3,7 +3,8 @@` begins.
fn first_number(hunk_header: &str, sign: char) -> u64 {
    let range = hunk_header.split(' ').find_map(|word| word.strip_prefix(sign));
    range.and_then(|range| range.split(',').next()?.parse::<u32>().ok()).map_or(1, u64::from)
}
