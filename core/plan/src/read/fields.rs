//! The labelled lines of a task: `_Requirements: 1.1_`, `**Dependencies:** U1`, `**Files:**` above a list.

use planrail_markdown::{Line, LineKind, inline};

use super::task_ids::{self, Id};
use super::{keywords, path_words};
use crate::reading::FileAction;

/// Labels after the start of a line are looked for in this many places.
const MAX_OPENINGS: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FieldKind {
    Requirements,
    Story,
    Depends,
    Files(FileAction),
    /// An emphasised label that is not known, over a list of ids such as `1.1, 2.3`.
    UnknownIds,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Field<'a> {
    pub kind: FieldKind,
    pub label: &'a str,
    pub value: &'a str,
}

impl Field<'_> {
    /// `Requirements: All`
    pub fn claims_all(&self) -> bool {
        let opens_with_all = |item: &str| {
            let word = item.split(' ').next().unwrap_or_default();
            keywords::ALL.include(word) || (!word.is_ascii() && keywords::ALL.occur_in(word))
        };
        task_ids::list_items(self.value)
            .any(|item| opens_with_all(item) && !item.contains(|c: char| c.is_ascii_digit()))
    }
}

/// A label with nothing after it gives one field for each item below it.
pub(super) fn fields<'a>(lines: &[Line<'a>]) -> Vec<Field<'a>> {
    let mut found = Vec::new();
    let mut open: Option<(Field, Line)> = None;
    for line in lines {
        let is_below = |(field, above): &(Field, Line)| match line.kind {
            LineKind::Item if field.value.is_empty() => {
                line.indent > above.indent || (line.indent == above.indent && above.kind != LineKind::Item)
            }
            LineKind::Text => !line.follows_blank && field.value.ends_with(','),
            _ => false,
        };
        if let Some((field, above)) = open.take().filter(is_below) {
            let item = Field { value: line.text, ..field };
            found.push(item);
            open = Some(if line.kind == LineKind::Text { (item, *line) } else { (field, above) });
            continue;
        }
        let leading = leading_field(line);
        open = leading.map(|field| (field, *line));
        found.extend(leading.filter(|field| !field.value.is_empty()));
        found.extend(trailing_fields(line.text));
    }
    found
}

fn leading_field<'a>(line: &Line<'a>) -> Option<Field<'a>> {
    let is_title = line.level().is_some() || (line.text.starts_with("**") && line.text.ends_with("**"));
    field(line.text).or_else(|| {
        let kind = kind_of(line.text, "", true).filter(|_| is_title && line.text.len() < 40)?;
        Some(Field { kind, label: line.text, value: "" })
    })
}

/// Those that follow other words on a line: `Round totals _Requirements: 1.1_`, `(Req 2.3)`.
pub(super) fn trailing_fields(text: &str) -> impl Iterator<Item = Field<'_>> {
    let openings = text.match_indices(['_', '*', '(', '（', '|']).filter(|(at, mark)| {
        *at > 0 && (!matches!(*mark, "_" | "*") || text.get(..*at).is_some_and(|before| before.ends_with(' ')))
    });
    openings.take(MAX_OPENINGS).filter_map(|(at, mark)| {
        let stretch = match mark {
            "_" | "*" => text.get(at..)?,
            _ => text.get(at + mark.len()..)?.split([')', '）', '|']).next()?.trim(),
        };
        field(stretch).filter(|field| matches!(field.kind, FieldKind::Requirements | FieldKind::Depends))
    })
}

fn field(text: &str) -> Option<Field<'_>> {
    let text = text.split(" · ").next()?.split(" | ").next()?;
    let is_emphasised = text.starts_with(['_', '*']);
    let (label, value) = inline::label(text).or_else(|| {
        // Without a colon, only `Requirements 1.1, 1.2` is plain enough.
        let id = task_ids::cite(task_ids::list_items(text).next()?).filter(|cited| cited.is_clean)?.first;
        let names_requirement = keywords::REQUIREMENT.occur_in(id.prefix)
            || (keywords::REQUIREMENT_SHORT.include(id.prefix) && id.prefix.len() > 1);
        let is_label = keywords::VALIDATES.occur_in(id.prefix) || !id.prefix.contains(' ');
        (names_requirement && is_label).then_some((id.prefix, inline::bare(text)))
    })?;
    Some(Field { kind: kind_of(label, value, is_emphasised)?, label, value })
}

pub(super) fn kind_of(label: &str, value: &str, is_emphasised: bool) -> Option<FieldKind> {
    let name = inline::outside_brackets(label).next().unwrap_or_default().trim();
    let first = task_ids::list_items(value).next().and_then(task_ids::cite).filter(|cited| cited.is_clean);
    let is_id = |id: &Id| id.number.contains('.') || id.is_coded() || keywords::REQUIREMENT.occur_in(id.prefix);
    let opens_with_id = first.as_ref().is_some_and(|cited| is_id(&cited.first));
    let is_one_word = !name.contains(' ');
    if keywords::DEPENDS.include(name) || keywords::MAY_DEPEND.include(name) {
        Some(FieldKind::Depends)
    } else if name.starts_with("依存") {
        // The requirements that a task depends on are neither steps nor served by it.
        None
    } else if keywords::REQUIREMENT.occur_in(name) || keywords::REQUIREMENT_SHORT.include(name) {
        (is_one_word || opens_with_id || (is_emphasised && first.is_some())).then_some(FieldKind::Requirements)
    } else if keywords::VALIDATES.include(name)
        && (opens_with_id || keywords::REQUIREMENT.occur_in(value.split(' ').take(2).last()?))
    {
        Some(FieldKind::Requirements)
    } else if keywords::STORY.occur_in(name) && name.split(' ').count() <= 2 {
        Some(FieldKind::Story)
    } else if keywords::FILES.include(name) {
        Some(FieldKind::Files(name.split(' ').find_map(path_words::action_of).unwrap_or(FileAction::Write)))
    } else if let Some(action) =
        path_words::action_of(name).filter(|action| *action != FileAction::Write && value.starts_with('`'))
    {
        Some(FieldKind::Files(action))
    } else {
        let is_bare_list = first.is_some_and(|cited| cited.first.number.contains('.') && !cited.first.is_coded());
        (is_emphasised && is_bare_list && !name.contains(|c: char| c.is_ascii_digit())).then_some(FieldKind::UnknownIds)
    }
}
