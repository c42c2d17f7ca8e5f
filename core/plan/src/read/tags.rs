//! GSD's tags. They are not XML: `&&` and `<T>` stand in them raw.

/// What is inside each `<name …>` element, in order. One that is never closed runs to the next of its name.
pub(crate) fn elements<'a>(text: &'a str, name: &str) -> Vec<&'a str> {
    let (opening, closing) = (format!("<{name}"), format!("</{name}>"));
    let is_opening = |at: &usize| {
        let after_name = text.get(at + opening.len()..).unwrap_or_default();
        // A tag that follows words or a backtick is only spoken of.
        let before = text.get(..*at).unwrap_or_default().trim_end_matches([' ', '\t']);
        after_name.starts_with(['>', ' ']) && (before.is_empty() || before.ends_with(['\n', '>']))
    };
    let starts: Vec<usize> = text.match_indices(&opening).map(|(at, _)| at).filter(is_opening).collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let inside = |(start, end): (&usize, usize)| {
        let (_, rest) = text.get(*start..end)?.split_once('>')?;
        Some(rest.split_once(&closing).map_or(rest, |(inside, _)| inside).trim())
    };
    starts.iter().zip(ends).filter_map(inside).collect()
}

pub(crate) fn first<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    elements(text, name).into_iter().find(|inside| !inside.is_empty())
}

/// Some authors escape their text as if it were XML.
pub(crate) fn unescaped(text: &str) -> String {
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}
