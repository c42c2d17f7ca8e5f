//! `{a,b}` in a pattern.

use std::borrow::Cow;

/// Past this many alternatives, the braces are read as part of a name.
const MAX_ALTERNATIVES: usize = 256;

/// Braces without a comma, as in `{id}`, are part of a name.
pub(super) fn expand(text: &str) -> Vec<Cow<'_, str>> {
    expand_groups(text, 2)
}

/// `{ts}` is a group too, with one choice.
pub(super) fn expand_every_group(text: &str) -> Vec<Cow<'_, str>> {
    expand_groups(text, 1)
}

fn expand_groups(text: &str, fewest_choices: usize) -> Vec<Cow<'_, str>> {
    if !text.contains('{') {
        return vec![text.into()];
    }
    let (mut expanded, mut pending) = (Vec::new(), vec![text.to_owned()]);
    while let Some(next) = pending.pop() {
        let Some((before, choices, after)) = outer_group(&next, fewest_choices) else {
            expanded.push(next.into());
            continue;
        };
        if expanded.len() + pending.len() + choices.len() > MAX_ALTERNATIVES {
            return vec![text.into()];
        }
        pending.extend(choices.iter().rev().map(|choice| format!("{before}{choice}{after}")));
    }
    expanded
}

/// A group of choices that no other group holds, and the text on each side of it.
fn outer_group(text: &str, fewest_choices: usize) -> Option<(&str, Vec<&str>, &str)> {
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut last_closed = None;
    for (at, mark) in text.match_indices(['{', ',', '}']) {
        match (mark, open.last_mut()) {
            ("{", _) => open.push(vec![at]),
            (",", Some(marks)) => marks.push(at),
            ("}", Some(marks)) => {
                marks.push(at);
                last_closed = open.pop().filter(|marks| marks.len() > fewest_choices).or(last_closed);
            }
            _ => {}
        }
    }
    let marks = last_closed?;
    let choices = marks.iter().zip(marks.iter().skip(1)).filter_map(|(start, end)| text.get(start + 1..*end));
    Some((text.get(..*marks.first()?)?, choices.collect(), text.get(marks.last()? + 1..)?))
}
