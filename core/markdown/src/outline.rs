//! Which heading lies under which.

/// A heading's place in the outline, by position among the headings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Nesting {
    pub parent: Option<usize>,
    /// The next heading of the same level or above, where this one's section ends.
    pub ended_by: Option<usize>,
}

/// `levels` are those of a file's headings, in order.
pub fn nest_headings(levels: impl IntoIterator<Item = u8>) -> Vec<Nesting> {
    let mut headings: Vec<Nesting> = Vec::new();
    let mut open: Vec<(u8, usize)> = Vec::new();
    for (position, level) in levels.into_iter().enumerate() {
        while let Some((_, ended)) = open.pop_if(|(above, _)| *above >= level) {
            headings.get_mut(ended).into_iter().for_each(|heading| heading.ended_by = Some(position));
        }
        headings.push(Nesting { parent: open.last().map(|(_, parent)| *parent), ended_by: None });
        open.push((level, position));
    }
    headings
}
