//! The box that a task opens with. People and agents put all kinds of marks in it, and none may hide the task.

use planrail_markdown::{Line, LineKind, inline};

use super::keywords;
use super::task_ids::Id;

const MAX_MARK_CHARS: usize = 16;
const TICKS: [char; 7] = ['x', 'X', '✓', '✔', '✅', '☑', '√'];
const EMOJI_STYLE: char = '\u{fe0f}';

/// `[ ]`, `[x]` or another mark, with a `*` after it for an optional task.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Checkbox {
    pub done: bool,
    /// Whether the box holds anything at all.
    pub is_marked: bool,
    pub optional: bool,
    /// Whether a note could open the same way, as with `[?]` or `[TODO]`.
    pub is_doubtful: bool,
}

impl Checkbox {
    /// The box that the text opens with, and the rest.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let opened = text.strip_prefix('\\').unwrap_or(text).strip_prefix('[')?;
        let end = inline::start_of(opened, MAX_MARK_CHARS).find(']')?;
        let (inside, rest) = (opened.get(..end)?.trim_end_matches('\\'), opened.get(end + 1..)?);
        let starred = ["*", "\\*", " *", " \\*"].iter().filter_map(|star| rest.strip_prefix(star));
        let after_star = starred.into_iter().find(|rest| rest.is_empty() || rest.starts_with([' ', '\t']));
        let after = after_star.unwrap_or(rest);
        let mark = inside.trim_matches([' ', EMOJI_STYLE]);
        let is_box = match inside {
            " " | "x" | "X" | "-" | "~" => !rest.starts_with('(') || rest.starts_with("(P)"),
            _ => after.starts_with([' ', '\t']) && is_status(mark, after),
        };
        let checkbox = Self {
            done: mark.strip_prefix(TICKS) == Some("") || keywords::DONE.include(mark),
            is_marked: !mark.is_empty(),
            optional: after_star.is_some(),
            is_doubtful: !matches!(mark, "" | "x" | "X" | "-" | "~"),
        };
        is_box.then_some((checkbox, after.trim_start()))
    }
}

pub(crate) trait HasCheckbox<'a> {
    /// The box that an item opens with, and the text after it.
    fn checkbox(&self) -> Option<(Checkbox, &'a str)>;
}

impl<'a> HasCheckbox<'a> for Line<'a> {
    fn checkbox(&self) -> Option<(Checkbox, &'a str)> {
        Checkbox::split(self.text).filter(|_| self.kind == LineKind::Item)
    }
}

/// `[P]` means parallel, `[1]` cites a source, and `[A]` may name an option.
fn is_status(mark: &str, task: &str) -> bool {
    let mut chars = mark.chars();
    match (chars.next(), chars.next()) {
        (None, _) => true,
        (Some(mark), None) if TICKS.contains(&mark) || !mark.is_ascii_alphanumeric() => true,
        (Some(letter), None) => {
            letter.is_ascii_alphabetic() && letter != 'P' && Id::parse_whole(task).is_some_and(|id| id.is_evident())
        }
        _ => {
            !mark.contains(|c: char| c.is_ascii_digit())
                && (keywords::DONE.include(mark) || keywords::OPEN.include(mark))
        }
    }
}
