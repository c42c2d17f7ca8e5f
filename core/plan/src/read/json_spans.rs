//! Where each value lies in JSON text that is already known to be valid.

/// The text of one value.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Node<'a>(pub &'a str);

impl<'a> Node<'a> {
    /// The value under the first of these keys that the object has, or else the object itself.
    pub fn field(self, keys: &[&str]) -> Self {
        let parts = if self.0.starts_with('{') { self.parts() } else { Vec::new() };
        let mut pairs = parts.as_chunks::<2>().0.iter();
        pairs.rfind(|[key, _]| keys.contains(&key.0.trim_matches('"'))).map_or(self, |[_, value]| *value)
    }

    /// An array's items, and then the value itself without end.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let items = if self.0.starts_with('[') { self.parts() } else { Vec::new() };
        items.into_iter().chain(std::iter::repeat(self))
    }

    /// What to underline: a string without its quotes, or the bracket that opens anything larger.
    pub fn text(self) -> &'a str {
        if self.0.starts_with(['{', '[']) { self.0.get(..1).unwrap_or_default() } else { self.0.trim_matches('"') }
    }

    /// The items of an array, or the keys and values of an object in turn.
    fn parts(self) -> Vec<Self> {
        let inner = self.0.get(1..self.0.len().saturating_sub(1)).unwrap_or_default();
        let (mut depth, mut in_string, mut is_escaped) = (0usize, false, false);
        let ends_part = |c| {
            match c {
                _ if is_escaped => is_escaped = false,
                '\\' => is_escaped = true,
                '"' => in_string = !in_string,
                _ if in_string => {}
                '{' | '[' => depth += 1,
                '}' | ']' => depth = depth.saturating_sub(1),
                ',' | ':' => return depth == 0,
                _ => {}
            }
            false
        };
        inner.split(ends_part).map(str::trim).filter(|part| !part.is_empty()).map(Self).collect()
    }
}
