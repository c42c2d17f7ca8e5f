//! Markdown as people and models write it: plans, the project's documents, and agents' instructions.
//!
//! The CommonMark parser says what is code, which [`Prose`] blanks out with comments and front matter. Each [`Line`] is
//! then told by its marker alone, because people indent and bullet items in ways that CommonMark would misread.

#![forbid(unsafe_code)]

mod fences;
pub mod front_matter;
pub mod inline;
mod line;
mod links;
mod outline;
mod passages;
mod prose;
pub mod table;

pub use line::{BULLETS, Line, LineKind};
pub use links::{Link, links};
pub use outline::{Nesting, nest_headings};
pub use passages::{Passage, PassageKind, passages};
pub use prose::{Prose, Unclosed, UnclosedBlock};

/// Where `part`, a slice of `whole`, lies in it. Empty for any other text.
pub fn range_in(whole: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr().checked_sub(whole.as_ptr().addr()).filter(|start| *start <= whole.len());
    start.map_or(0..0, |start| start..start + part.len())
}
