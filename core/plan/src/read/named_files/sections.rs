//! What the headings, labels and tags above a line say about the paths in it.

use planrail_markdown::{Line, LineKind, inline};

use crate::read::checkbox::HasCheckbox;
use crate::read::keywords;
use crate::read::path_words::is_among;
use crate::read::progress_sections::is_progress_heading;
use crate::read::tokens::tokens;

/// How a path in some part of a plan is taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stance {
    /// A record of progress, or a non-goal. Nothing below it counts.
    Closed,
    /// Background and references. Only a list of files to change counts.
    Background,
    /// A path counts if its sentence speaks of a change.
    #[default]
    Discussion,
    /// A path counts unless its sentence only reads it.
    Work,
    /// A picture of the project, in which a folder is only a place.
    Layout,
    /// A list of the files to write.
    FileList,
}

/// A longer heading or label is a sentence, whatever words it has.
const MAX_TOPIC_WORDS: usize = 7;

/// Greek letters stand in English prose too.
const FIRST_AFTER_GREEK: char = '\u{400}';

/// A heading that has one of these phrases is about what the work leaves alone.
const LEFT_ALONE: &str = "nongoal outofscope notinscope notchang nottochang nottouch nottotouch notmodif nottomodif \
    nochange notdoing unchanged untouched futurework futureenhancement futureconsideration 対象外 非目标";
/// A heading is background if it has one of these words, and no others but `HEADING_FILLERS`.
const BACKGROUND: &str = "context orientation background reference references referenced read reading reuse \
    reused sources source motivation why problem current existing prior previous related alternatives alternative \
    rejected risks risk intelligence learnings research verification verify validation automated expected run \
    conventions patterns pattern deferred questions inputs input prerequisites consumes leverage interfaces 背景 参考 参照";
const HEADING_FILLERS: &str = "and to for of the from key file files code state behavior behaviour story work art \
    considered first only follow docs documents documentation material execution git open path statement manual \
    utilities functions helpers mitigations trade offs acceptance steps commands required";
/// The same, for a list of files.
const FILE_LIST: &str = "file files paths impact affected touchpoints";
const LAYOUT: &str = "structure layout tree";
const FILE_LIST_FILLERS: &str = "file files and or to be the of by this that will in key critical new modified modify create created \
    change changes changed touch touched edit edited update updated delete deleted remove removed add added existing \
    summary map list code source project directory folder repository root notes requirements test target expected likely \
    areas modules components involved planned primary main overview inventory proposed locations";
/// The section in which an ExecPlan describes its files as they will be.
const PRESCRIBED_INTERFACES: &str = "interfacesanddependencies";
/// Labels of the notes that are put under a task once it is done.
const PROGRESS_LABELS: &str =
    "done completed result results status evidence outcome commit progress implemented verified";

/// Where a reader has got to in a document.
#[derive(Default)]
pub(super) struct Place {
    /// The open headings, each with its level.
    headings: Vec<(u8, Stance)>,
    /// A tag such as `<context>` that is not closed yet.
    tag: Option<(String, Stance)>,
    /// The lines that introduce the current one, such as a task or `**Files:**`.
    lead_ins: Vec<LeadIn>,
    /// Set by the header of the table that the reader is in.
    table: Option<Stance>,
}

struct LeadIn {
    indent: usize,
    is_item: bool,
    stance: Stance,
}

impl Place {
    pub fn stance(&self) -> Stance {
        self.lead_ins.last().map_or_else(|| self.section_stance(), |lead_in| lead_in.stance)
    }

    fn section_stance(&self) -> Stance {
        let of_tag = self.tag.as_ref().map(|(_, stance)| *stance);
        of_tag.or(self.headings.last().map(|(_, stance)| *stance)).unwrap_or_default()
    }

    /// Moves on to a line, and says how to take the paths in it.
    pub fn enter(&mut self, line: &Line) -> Stance {
        if let Some(level) = line.level() {
            return self.enter_heading(level, line.text);
        }
        if let Some(stance) = self.enter_tag(line.whole) {
            return stance;
        }
        let is_below = |above: &LeadIn| {
            line.indent > above.indent || (!above.is_item && (line.kind == LineKind::Item || !line.follows_blank))
        };
        while self.lead_ins.pop_if(|above| !is_below(above)).is_some() {}
        let label = label_of(super::without_box(line));
        if label.is_some() && line.kind == LineKind::Text {
            self.lead_ins.pop_if(|above| !above.is_item);
        }
        let around = self.stance();
        if line.whole.starts_with('|') {
            return *self.table.get_or_insert_with(|| table_stance(line.whole, around));
        }
        self.table = None;
        let stance = match label.and_then(label_stance) {
            _ if around == Stance::Closed => around,
            Some(stance) => stance,
            None if around == Stance::Discussion && needs_no_verb(line) => Stance::Work,
            None => around,
        };
        let is_item = line.kind == LineKind::Item;
        let introduces = is_item || line.text.trim_end_matches('*').ends_with(':') || line.text.ends_with("**");
        self.lead_ins.extend((introduces && stance != around).then_some(LeadIn {
            indent: line.indent,
            is_item,
            stance,
        }));
        stance
    }

    fn enter_heading(&mut self, level: u8, text: &str) -> Stance {
        self.lead_ins.clear();
        self.table = None;
        let is_title = level == 1 && self.headings.is_empty();
        self.headings.retain(|(above, _)| *above < level);
        let around = self.section_stance();
        let is_work = || {
            keywords::WORK_HEADING.occur_in(text)
                || inline::start_of(text, 12).contains(char::is_numeric)
                || inline::letters(text) == PRESCRIBED_INTERFACES
        };
        let stance = match topic_stance(text) {
            _ if is_title || around == Stance::Closed => around,
            _ if is_progress_heading(text) => Stance::Closed,
            Some(stance) => stance,
            None if around == Stance::Discussion && is_work() => Stance::Work,
            None => around,
        };
        self.headings.push((level, stance));
        // A path in a heading is what its section is about.
        if stance == Stance::Discussion { Stance::Work } else { stance }
    }

    /// For a line that opens or closes a tag whose name is a known topic.
    fn enter_tag(&mut self, line: &str) -> Option<Stance> {
        if let Some((_, stance)) = self.tag.take_if(|(closing, _)| line.contains(closing.as_str())) {
            return Some(stance);
        }
        let (name, _) = line.strip_prefix('<').filter(|rest| !rest.starts_with('/'))?.split_once('>')?;
        let stance = topic_stance(name).filter(|_| self.tag.is_none() && self.section_stance() != Stance::Closed)?;
        let closing = format!("</{name}>");
        self.lead_ins.clear();
        self.tag = (!line.contains(&closing)).then_some((closing, stance));
        Some(stance)
    }
}

/// A task, an item such as "`cart.ts`: rounds the total", a link to code, or a line in a script whose verbs are not
/// all known.
fn needs_no_verb(line: &Line) -> bool {
    let describes_a_file = || match tokens(inline::start_of(line.text, 600)).as_slice() {
        [first, next, ..] => first.is_path() && next.word.is_empty(),
        _ => false,
    };
    let is_in_other_script =
        || inline::prose(line.text).flat_map(str::chars).any(|c| c.is_alphabetic() && c >= FIRST_AFTER_GREEK);
    let mut links = line.text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
    let links_to_code = links.any(|target| target.contains('.') && !target.contains("://") && !target.ends_with(".md"));
    links_to_code
        || line.checkbox().is_some()
        || (line.kind == LineKind::Item && describes_a_file())
        || is_in_other_script()
}

/// The words before a colon, or those of a line that is all bold.
fn label_of(text: &str) -> Option<&str> {
    inline::label(text).map(|(label, _)| label).or_else(|| text.strip_prefix("**")?.strip_suffix("**"))
}

fn label_stance(label: &str) -> Option<Stance> {
    let letters = inline::letters(label);
    if is_progress_heading(label) || is_among(PROGRESS_LABELS, &letters) {
        Some(Stance::Closed)
    } else if letters == "verification" {
        // A task's own verification may have it write a script.
        Some(Stance::Discussion)
    } else {
        topic_stance(label)
    }
}

/// What a heading, a label or a tag says of the text under it, if it is one of the usual ones.
fn topic_stance(text: &str) -> Option<Stance> {
    let text = inline::start_of(text, 120).to_lowercase();
    let topic = inline::outside_brackets(&text).next().unwrap_or_default();
    let said: Vec<&str> = topic.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    if said.len() > MAX_TOPIC_WORDS || topic.contains('`') {
        return None;
    }
    let is_about = |keywords, fillers| {
        said.iter().any(|word| is_among(keywords, word))
            && said.iter().all(|word| is_among(keywords, word) || is_among(fillers, word))
    };
    let letters = inline::letters(&text);
    let has_goals_too = letters.starts_with("goals");
    if letters.contains("file") && (letters.contains("forreference") || letters.contains("readonly")) {
        Some(Stance::Background)
    } else if !has_goals_too && LEFT_ALONE.split_whitespace().any(|phrase| letters.contains(phrase)) {
        Some(Stance::Closed)
    } else if said == ["source", "code"] || is_about(LAYOUT, FILE_LIST_FILLERS) {
        Some(Stance::Layout)
    } else if is_about(BACKGROUND, HEADING_FILLERS) {
        Some(Stance::Background)
    } else if is_about(FILE_LIST, FILE_LIST_FILLERS) || keywords::FILES.include(topic) {
        Some(Stance::FileList)
    } else {
        None
    }
}

/// A table that has a column of files and a column of changes lists files, under any heading.
fn table_stance(header: &str, around: Stance) -> Stance {
    let has_files = header.split('|').any(|name| keywords::FILES.include(name));
    let letters = inline::letters(header);
    let has_changes = ["change", "action", "modif"].iter().any(|word| letters.contains(word));
    if around != Stance::Closed && has_files && has_changes { Stance::FileList } else { around }
}
