//! The rules of a Makefile and the recipes of a justfile, which are laid out alike.

/// A line at the margin, with the indented lines below it.
pub fn paragraphs(text: &str) -> Vec<&str> {
    let mut starts = vec![0];
    let (mut offset, mut is_continued) = (0, false);
    for line in text.split_inclusive('\n') {
        if offset > 0 && !is_continued && !line.starts_with(char::is_whitespace) && !line.starts_with('#') {
            starts.push(offset);
        }
        (offset, is_continued) = (offset + line.len(), line.trim_end().ends_with('\\'));
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    starts.iter().zip(ends).filter_map(|(start, end)| text.get(*start..end)).collect()
}

pub struct Recipe<'a> {
    pub name: &'a str,
    /// What follows the name: a justfile's parameters, or a Makefile's other targets.
    pub parameters: Vec<&'a str>,
    pub needs: Vec<&'a str>,
    pub lines: Vec<&'a str>,
}

impl<'a> Recipe<'a> {
    /// None for a variable, a comment or a directive.
    pub fn parse(paragraph: &'a str) -> Option<Self> {
        let mut lines = paragraph.lines();
        let header = lines.next()?.split('#').next()?;
        let (targets, rest) = header.split_once(':').filter(|(_, rest)| !rest.starts_with('='))?;
        let name = targets.split_whitespace().next().filter(|_| !targets.contains(" = ") && !targets.contains("?="))?;
        let (needs, inline) = rest.split_once(';').unwrap_or((rest, ""));
        let lines =
            [inline].into_iter().chain(lines).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        Some(Self {
            name: name.trim_start_matches('@'),
            parameters: targets.split_whitespace().skip(1).collect(),
            needs: needs.split_whitespace().collect(),
            lines: lines.collect(),
        })
    }
}

pub fn recipes(text: &str) -> Vec<Recipe<'_>> {
    paragraphs(text).into_iter().filter_map(Recipe::parse).collect()
}
