//! `<!-- planrail-ignore CODE -->`, which silences a rule on its line, or on the next if it stands alone.

use std::collections::BTreeSet;

use planrail_base::diagnostic::RuleCode;

use crate::source::Source;

const MARKER: &str = "planrail-ignore";

/// Each silenced rule, with its source and line.
pub(super) struct Silences(BTreeSet<(usize, usize, RuleCode)>);

impl Silences {
    pub fn new(sources: &[Source]) -> Self {
        let mut silenced = BTreeSet::new();
        for (file, source) in sources.iter().enumerate().filter(|(_, source)| source.text.contains(MARKER)) {
            for (index, line) in source.text.lines().enumerate() {
                let stands_alone = line.trim_start().starts_with("<!--") && line.trim_end().ends_with("-->");
                let target = index + usize::from(stands_alone);
                silenced.extend(codes(line).map(|code| (file, target, code)));
            }
        }
        Self(silenced)
    }

    pub fn covers(&self, file: usize, line: usize, code: RuleCode) -> bool {
        self.0.contains(&(file, line, code))
    }
}

/// Other words in the comment, such as a reason, match no rule and do no harm.
fn codes(line: &str) -> impl Iterator<Item = RuleCode> {
    let comments = line.split("<!--").skip(1).filter_map(|rest| rest.split("-->").next());
    let lists = comments.filter_map(|comment| comment.trim_start().strip_prefix(MARKER));
    lists.flat_map(|list| list.split(|c: char| !c.is_alphanumeric() && c != '-')).filter_map(RuleCode::named)
}
