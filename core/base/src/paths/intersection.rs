//! Finding a path that two patterns both match.
//!
//! A name is a row of characters with `*` as its star, and a path is a row of names with `**` as its star,
//! so one method serves both.

use super::glob::Segment;

/// Stands where a wildcard leaves the choice free.
const FILLER: char = 'x';

pub(super) fn example(left: &[Segment], right: &[Segment]) -> Option<String> {
    let [left, right] = [left, right].map(|pattern| pattern.iter().map(Segment::name).collect::<Vec<_>>());
    let names = common_row(&left, &right, &|left, right| common_name(left, right), "*", false)?;
    Some(if names.is_empty() { FILLER.into() } else { names.join("/") })
}

fn common_name(left: &str, right: &str) -> Option<String> {
    let row = |name: &str| name.chars().map(|c| (c != '*').then_some(c)).collect::<Vec<_>>();
    let common = |left, right| match (left, right) {
        ('?', '?') => Some(FILLER),
        ('?', c) | (c, '?') => Some(c),
        _ => (left == right).then_some(left),
    };
    common_row(&row(left), &row(right), &common, '?', true).map(String::from_iter)
}

/// In a row, none is the star. `any` is the item that agrees with every other, and `pad` puts one where two stars meet.
fn common_row<T: Copy, R>(
    left: &[Option<T>],
    right: &[Option<T>],
    common: &dyn Fn(T, T) -> Option<R>,
    any: T,
    pad: bool,
) -> Option<Vec<R>> {
    let (left, right) = (pieces(left), pieces(right));
    let pairs = match (left.as_slice(), right.as_slice()) {
        ([left], [right]) if left.len() == right.len() => left.iter().copied().zip(right.iter().copied()).collect(),
        ([fixed], [head, middle @ .., tail]) | ([head, middle @ .., tail], [fixed]) => {
            fit(fixed, (head, middle, tail), &|left, right| common(left, right).is_some(), any)?
        }
        // With a star on each side only the ends can disagree: each middle fits inside the other side's star.
        ([left_head, left_middle @ .., left_tail], [right_head, right_middle @ .., right_tail]) => {
            let mut pairs = side_by_side(left_head.iter(), right_head.iter(), any);
            pairs.extend(pad.then_some((any, any)));
            pairs.extend(left_middle.iter().chain(right_middle).flatten().map(|item| (*item, any)));
            pairs.extend(side_by_side(left_tail.iter().rev(), right_tail.iter().rev(), any).into_iter().rev());
            pairs
        }
        _ => return None,
    };
    pairs.into_iter().map(|(left, right)| common(left, right)).collect()
}

/// The stretches between the stars.
fn pieces<T: Copy>(row: &[Option<T>]) -> Vec<Vec<T>> {
    row.split(Option::is_none).map(|piece| piece.iter().flatten().copied().collect()).collect()
}

fn side_by_side<'a, T: Copy + 'a, I: Iterator<Item = &'a T>>(mut left: I, mut right: I, any: T) -> Vec<(T, T)> {
    let next = || match (left.next(), right.next()) {
        (None, None) => None,
        (left, right) => Some((left.copied().unwrap_or(any), right.copied().unwrap_or(any))),
    };
    std::iter::from_fn(next).collect()
}

/// Lays a starred row's pieces over a fixed row, each as early as it agrees.
fn fit<T: Copy>(
    fixed: &[T],
    (head, middle, tail): (&[T], &[Vec<T>], &[T]),
    agree: &dyn Fn(T, T) -> bool,
    any: T,
) -> Option<Vec<(T, T)>> {
    let room = fixed.get(..fixed.len().checked_sub(tail.len())?)?;
    let mut laid = head.to_vec();
    for piece in middle.iter().filter(|piece| !piece.is_empty()) {
        let agrees = |window: &[T]| window.iter().zip(piece).all(|(left, right)| agree(*left, *right));
        let gap = room.get(laid.len()..)?.windows(piece.len()).position(agrees)?;
        laid.extend(std::iter::repeat_n(any, gap).chain(piece.iter().copied()));
    }
    laid.extend(std::iter::repeat_n(any, room.len().checked_sub(laid.len())?).chain(tail.iter().copied()));
    Some(fixed.iter().copied().zip(laid).collect())
}
