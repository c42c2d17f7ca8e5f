//! Editing JSON that may have comments, leaving every other byte as it is.
//!
//! Removing a member that was appended gives back the text from before.

use planrail_base::json::{self, Commented, JsonError, Node};
use serde_json::Value;

pub struct Document {
    pub text: String,
    pub value: Value,
    root: Node,
    marks: Commented,
}

/// One step from a container to something in it.
#[derive(Debug, Clone, Copy)]
pub(super) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

impl Document {
    pub fn parse(text: String, name: &str) -> Result<Self, JsonError> {
        let marks = Commented::scan(&text);
        let value = json::parse(&marks.plain, name)?;
        Ok(Self { root: Node::locate(&marks.plain, name)?, text, value, marks })
    }

    /// The text with a member added at the end of the container at `path`, laid out like its neighbours.
    pub(super) fn append(&self, path: &[Step], key: Option<&str>, value: &Value) -> Option<String> {
        let parent = self.find(path)?;
        let (container, members) = (&parent.range, &parent.members);
        let label = key.map(|key| format!("{}: ", Value::from(key))).unwrap_or_default();
        let inside = self.text.get(container.start..container.end - 1)?;
        let end = container.start + inside.trim_end().len();
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let unit = self.indent_unit();
        let on_lines = inside.contains('\n') || (members.is_empty() && (path.is_empty() || self.has_lines()));
        let mut added = if on_lines {
            let outer = self.indent_at(container.start);
            let indent = match members.last().map(|last| self.indent_at(last.start)) {
                Some(indent) if indent != outer => indent.to_owned(),
                _ => format!("{outer}{unit}"),
            };
            let lines = format!("{label}{value:#}");
            let lines = lines.lines().map(|line| {
                let content = line.trim_start_matches(' ');
                format!("{newline}{indent}{}{content}", unit.repeat((line.len() - content.len()) / 2))
            });
            let closing = if inside.contains('\n') { String::new() } else { format!("{newline}{outer}") };
            lines.chain([closing]).collect()
        } else {
            format!("{}{label}{value}", if members.is_empty() { "" } else { " " })
        };
        let mut text = self.text.clone();
        match members.last() {
            Some(last) if self.comma_after(last, parent).is_none() => {
                text.insert_str(end, &added);
                text.insert(last.range.end, ',');
            }
            last => {
                added.extend(last.map(|_| ','));
                text.insert_str(end, &added);
            }
        }
        Some(text)
    }

    /// The text without the member at `path`. Comments around it stay.
    pub(super) fn remove(&self, path: &[Step]) -> Option<String> {
        let (step, above) = path.split_last()?;
        let parent = self.find(above)?;
        let index = position(parent, *step)?;
        let member = parent.members.get(index)?;
        let comma = self.comma_after(member, parent);
        let before = self.text.get(..member.start)?.trim_end().len();
        let after = self.text.get(comma.map_or(member.range.end, |comma| comma + 1)..)?;
        let follows_comment =
            self.marks.line_comments.iter().any(|comment| comment.contains(&before.saturating_sub(1)));
        let ends_line = after.trim_start_matches([' ', '\t', '\r']).starts_with('\n');
        // Joining what follows to a line comment would make it part of the comment.
        let start = if follows_comment && !ends_line { member.start } else { before };
        let is_emptied = before == parent.range.start + 1 && after.trim_start().starts_with(['}', ']']);

        let mut text = self.text.get(..start)?.to_owned();
        text += comma.and_then(|comma| self.text.get(member.range.end..comma)).unwrap_or_default();
        text += if is_emptied { after.trim_start() } else { after };
        if comma.is_none()
            && let Some(comma) =
                index.checked_sub(1).and_then(|index| self.comma_after(parent.members.get(index)?, parent))
        {
            text.remove(comma);
        }
        Some(text)
    }

    /// Whether the container at `path` holds nothing, not even a comment.
    pub(super) fn is_blank(&self, path: &[Step]) -> bool {
        let text = self.find(path).and_then(|node| self.text.get(node.range.clone())).unwrap_or_default();
        matches!(text.split_whitespace().collect::<String>().as_str(), "{}" | "[]")
    }

    fn find(&self, path: &[Step]) -> Option<&Node> {
        path.iter().try_fold(&self.root, |parent, step| parent.members.get(position(parent, *step)?))
    }

    fn comma_after(&self, member: &Node, parent: &Node) -> Option<usize> {
        self.marks.commas.iter().copied().find(|comma| (member.range.end..parent.range.end).contains(comma))
    }

    fn has_lines(&self) -> bool {
        self.text.trim().contains('\n')
    }

    fn indent_at(&self, offset: usize) -> &str {
        leading_space(self.text.get(..offset).and_then(|before| before.rsplit('\n').next()).unwrap_or_default())
    }

    fn indent_unit(&self) -> &str {
        let keys = self.text.lines().filter(|line| line.trim_start().starts_with('"'));
        keys.map(leading_space).find(|indent| !indent.is_empty()).unwrap_or("  ")
    }
}

fn position(parent: &Node, step: Step) -> Option<usize> {
    match step {
        Step::Key(key) => parent.position(&[key]),
        Step::Index(index) => Some(index),
    }
}

fn leading_space(line: &str) -> &str {
    line.strip_suffix(line.trim_start_matches([' ', '\t'])).unwrap_or_default()
}
