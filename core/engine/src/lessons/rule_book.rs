//! Learned rules: `rules.md`, one line a rule under a heading for its category.

use planrail_base::error::Result;
use planrail_base::paths::{self, Glob};
use planrail_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::document::{
    self, Document, Item, ProjectError, check_unique, code_list, detail, inline, listed, nested, required, words,
};

pub const MAX_ACTIVE_RULES: usize = 50;
/// From here on, consolidation is suggested.
const CROWDED: usize = 45;

pub const NEW_RULES_FILE: &str = "# Learned rules\n";

/// What a rule is about, which decides the stages whose briefs carry it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RuleCategory {
    Estimation,
    Quality,
    Architecture,
    Testing,
    #[default]
    Process,
}

impl RuleCategory {
    pub const ALL: [Self; 5] = [Self::Estimation, Self::Quality, Self::Architecture, Self::Testing, Self::Process];

    pub fn title(self) -> &'static str {
        match self {
            Self::Estimation => "Estimation",
            Self::Quality => "Quality",
            Self::Architecture => "Architecture",
            Self::Testing => "Testing",
            Self::Process => "Process",
        }
    }
}

/// One rule of `rules.md`, or one that waits to be saved.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LearnedRule {
    /// `RULE-007`, or `P1` for a proposal.
    pub id: String,
    pub category: RuleCategory,
    pub text: String,
    /// Why the rule exists.
    pub context: Option<String>,
    /// When and where it was learned.
    pub source: String,
    /// The guard asks before a write to one of these.
    pub paths: Vec<String>,
    /// The guard asks before a command that has these words.
    pub commands: Vec<String>,
    /// Why it no longer applies, such as `EVOLVED -> RULE-015`. Null for an active rule.
    pub retired: Option<String>,
}

impl LearnedRule {
    pub fn is_active(&self) -> bool {
        self.retired.is_none()
    }

    /// `[RULE-007] The rule`
    pub fn headline(&self) -> String {
        format!("[{}] {}", self.id, self.text)
    }

    /// The headline, with what the guard holds to or why it is retired.
    pub fn line(&self) -> String {
        let guarded = [self.paths.as_slice(), &self.commands].concat().join(", ");
        match &self.retired {
            Some(why) => format!("{} [{why}]", self.headline()),
            None if guarded.is_empty() => self.headline(),
            None => format!("{} (the guard asks about {guarded})", self.headline()),
        }
    }

    pub fn covers_path(&self, path: &str) -> bool {
        self.paths.iter().any(|pattern| Glob::new(pattern).matches(path))
    }

    /// Whether a simple command runs a named program with the named words, in order, among its arguments.
    pub fn covers_command(&self, command: &[String]) -> bool {
        let Some((program, arguments)) = command.split_first() else { return false };
        self.commands.iter().any(|named| {
            let mut wanted = named.split_whitespace();
            let mut arguments = arguments.iter();
            wanted.next().map(paths::file_name) == Some(paths::file_name(program))
                && wanted.all(|word| arguments.any(|argument| argument == word))
        })
    }

    fn markdown(&self) -> String {
        let details = [
            ("Context", self.context.as_deref().map(inline).unwrap_or_default()),
            ("Paths", code_list(&self.paths)),
            ("Commands", code_list(&self.commands)),
        ];
        let details = details.iter().filter(|(_, value)| !value.is_empty());
        let details: String = details.map(|(label, value)| format!("\n  - {label}: {value}")).collect();
        let source = if self.source.is_empty() { String::new() } else { format!(" ({})", inline(&self.source)) };
        format!("[{}] {}{source}{details}", self.id, inline(&self.text))
    }
}

pub fn rule_id(number: u32) -> String {
    format!("RULE-{number:03}")
}

/// The number in `RULE-007`, `rule-7` or `7`.
fn rule_number(id: &str) -> Option<u32> {
    let id = id.trim().to_ascii_uppercase();
    id.strip_prefix("RULE").map_or(id.as_str(), |rest| rest.trim_start_matches(['-', ' '])).parse().ok()
}

/// The highest rule number that a text mentions.
pub fn highest_rule_mentioned(text: &str) -> u32 {
    let text = text.to_ascii_uppercase();
    let digits = text.split("RULE-").skip(1).filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
    digits.filter_map(|digits| digits.parse().ok()).max().unwrap_or(0)
}

/// A quick look, for a hook: false means that no rule in the file names a path or a command.
pub fn may_guard(bytes: &[u8]) -> bool {
    let has = |word: &[u8]| bytes.windows(word.len()).any(|window| window.eq_ignore_ascii_case(word));
    bytes.contains(&0) || has(b"path") || has(b"command")
}

#[derive(Debug, Clone)]
pub struct RuleBook {
    pub document: Document,
    entries: Vec<(LearnedRule, Item)>,
    /// What in the file is not understood, each with its place.
    pub problems: Vec<String>,
}

impl RuleBook {
    pub fn read(document: Document) -> Result<Self> {
        let (mut entries, mut problems) = (Vec::new(), Vec::new());
        let sections = document.sections();
        let mut blocks = vec![(None, 0..sections.first().map_or(document.all().end, |first| first.line))];
        let mut current = None;
        for section in sections {
            let named = RuleCategory::ALL.into_iter().find(|category| section.is(category.title()));
            let inherited = current.filter(|&(_, end)| section.line < end);
            current = named.map(|category| (category, section.body.end)).or(inherited);
            blocks.push((current.map(|(category, _)| category), section.own));
        }
        for (category, lines) in blocks {
            let items = document.items(lines);
            for (index, item) in items.iter().enumerate() {
                let mut note = |problem: String| problems.push(format!("{}: {problem}", document.place(item.line())));
                let details = || nested(items.get(index..).unwrap_or_default());
                match parse_rule(&item.text) {
                    Some(rule) => {
                        if category.is_none() && rule.is_active() {
                            note(format!("{} is under none of the five categories, so it counts as Process", rule.id));
                        }
                        let rule = with_details(rule, details());
                        entries.push((LearnedRule { category: category.unwrap_or_default(), ..rule }, item.clone()));
                    }
                    None if category.is_some() && item.indent == 0 && !document::is_nothing(&item.text) => {
                        note("this item has no id such as [RULE-001], so it is not applied".into());
                    }
                    None => {}
                }
            }
        }
        check_unique(&document, entries.iter().map(|(rule, item)| (rule.id.clone(), item.line())))?;
        Ok(Self { document, entries, problems })
    }

    pub fn rules(&self) -> impl Iterator<Item = &LearnedRule> {
        self.entries.iter().map(|(rule, _)| rule)
    }

    pub fn active(&self) -> impl Iterator<Item = &LearnedRule> {
        self.rules().filter(|rule| rule.is_active())
    }

    fn active_entry(&self, id: &str) -> Result<&(LearnedRule, Item), ProjectError> {
        let wanted = rule_number(id).map(rule_id);
        match self.entries.iter().find(|(rule, _)| Some(&rule.id) == wanted.as_ref()) {
            Some(entry) if entry.0.is_active() => Ok(entry),
            Some((rule, _)) => Err(ProjectError::RetiredRule { id: rule.id.clone() }),
            None => Err(ProjectError::Unknown { kind: "rule", name: id.into(), listed_by: "rules" }),
        }
    }

    pub fn find_active(&self, id: &str) -> Result<&LearnedRule, ProjectError> {
        Ok(&self.active_entry(id)?.0)
    }

    /// Refuses a text that an active rule already has, leaving aside the rules that it would replace.
    pub fn check_new(&self, text: &str, replaced: &[String]) -> Result<(), ProjectError> {
        let text = text::one_line(text).to_lowercase();
        match self.active().find(|rule| !replaced.contains(&rule.id) && rule.text.to_lowercase() == text) {
            Some(rule) => Err(ProjectError::RepeatedRule { id: rule.id.clone() }),
            None => Ok(()),
        }
    }

    /// Adds a rule that has its id, and retires those that it replaces: one evolves, several are consolidated.
    pub fn add(&mut self, mut rule: LearnedRule, replaced: &[String]) -> Result<LearnedRule> {
        rule.text = required(&rule.text, "the rule", "say in one line what to do")?;
        self.check_new(&rule.text, replaced)?;
        let active = self.active().count();
        if replaced.is_empty() && active >= MAX_ACTIVE_RULES {
            return Err(ProjectError::TooManyRules(active).into());
        }
        let how = if replaced.len() == 1 { "evolved" } else { "consolidated" };
        if !replaced.is_empty() {
            rule.source = format!("{}, {how} from {}", rule.source, replaced.join(", "));
        }
        for id in replaced {
            self.retire(id, &format!("{} -> {}", how.to_uppercase(), rule.id))?;
        }
        self.append(&rule)?;
        Ok(rule)
    }

    /// Writes a rule as it is given, retired or not.
    pub fn append(&mut self, rule: &LearnedRule) -> Result<()> {
        let title = rule.category.title();
        self.document.ensure_section(2, title);
        let lines = self.document.section(title).map_or(self.document.all(), |section| section.own);
        self.document.append_items(lines, &[rule.markdown()], false);
        *self = Self::read(self.document.clone())?;
        match &rule.retired {
            Some(why) => self.retire(&rule.id, why).map(drop),
            None => Ok(()),
        }
    }

    /// Strikes a rule through. It stays in the file, so its id is never used again.
    pub fn retire(&mut self, id: &str, why: &str) -> Result<LearnedRule> {
        let (rule, item) = self.active_entry(id)?.clone();
        self.document.extend_item(&item, &format!("~~ [{}]", inline(why).replace("~~", "~")));
        self.document.splice(item.line(), item.start..item.start, "~~");
        *self = Self::read(self.document.clone())?;
        Ok(LearnedRule { retired: Some(why.into()), ..rule })
    }

    /// Near the limit, says which rules look most alike.
    pub fn consolidation_advice(&self) -> Option<String> {
        let active: Vec<&LearnedRule> = self.active().collect();
        if active.len() < CROWDED {
            return None;
        }
        let telling_words = |rule: &&LearnedRule| -> std::collections::BTreeSet<String> {
            words(&rule.text).split(' ').filter(|word| word.len() > 3).take(64).map(Into::into).collect()
        };
        let rules: Vec<_> = active.iter().take(2 * MAX_ACTIVE_RULES).map(|rule| (*rule, telling_words(rule))).collect();
        let pairs = rules.iter().enumerate().flat_map(|(index, first)| {
            rules.iter().skip(index + 1).map(move |second| {
                let shared = 100 * first.1.intersection(&second.1).count() / first.1.union(&second.1).count().max(1);
                ((shared, first.0.category == second.0.category), first.0, second.0)
            })
        });
        let (_, first, second) = pairs.max_by_key(|(likeness, ..)| *likeness)?;
        Some(format!(
            "{} of {MAX_ACTIVE_RULES} rules are active. Deprecate those no longer used, or merge the most alike: `planrail rules consolidate {} {} --into TEXT`",
            active.len(),
            first.id,
            second.id
        ))
    }
}

fn with_details(rule: LearnedRule, details: &[Item]) -> LearnedRule {
    let values = |labels: &[&str]| -> Vec<String> {
        let named = (0..details.len()).filter_map(|index| {
            let from = details.get(index..)?;
            let value = detail(from.get(..1)?, labels)?;
            let below = nested(from).iter().flat_map(|item| listed(&item.text));
            Some(listed(value).into_iter().chain(below))
        });
        named.flatten().collect()
    };
    LearnedRule {
        context: detail(details, &["context"]).map(Into::into),
        paths: values(&["paths", "path"]),
        commands: values(&["commands", "command"]),
        ..rule
    }
}

fn parse_rule(text: &str) -> Option<LearnedRule> {
    let opening = text.trim_start_matches(['~', '*', '_', '`', '[', ' ']);
    let is_struck = text.get(..text.len() - opening.len())?.contains("~~");
    let number = opening.get(..4).filter(|word| word.eq_ignore_ascii_case("rule")).and(opening.get(4..))?;
    let number = number.strip_prefix(['-', ' '])?;
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let id = rule_id(number.get(..number.len() - rest.len())?.parse().ok()?);
    // Prose that merely starts with a rule's id does not define it.
    if !rest.starts_with([']', '*', '_', ':', '`']) {
        return None;
    }
    let (rest, retired) = split_retirement(rest.trim_start_matches([']', '*', '_', ':', '`']).trim(), is_struck);
    let (text, source) = split_source(rest);
    Some(LearnedRule { id, text: text.into(), source: source.into(), retired, ..LearnedRule::default() })
}

fn split_retirement(text: &str, is_struck: bool) -> (&str, Option<String>) {
    let note = |note: &str| {
        let note = note.trim();
        let note = note.strip_prefix('[').and_then(|note| note.strip_suffix(']')).unwrap_or(note);
        Some(if note.is_empty() { "DEPRECATED".into() } else { note.into() })
    };
    if is_struck || text.starts_with("~~") {
        let (text, after) = text.rsplit_once("~~").unwrap_or((text, ""));
        // A rule that only opens with struck-out words is still in force.
        if is_struck || after.trim().is_empty() || after.trim_start().starts_with('[') {
            return (text.strip_prefix("~~").filter(|_| !is_struck).unwrap_or(text).trim(), note(after));
        }
    }
    let upper = text.to_ascii_uppercase();
    let marker = ["[DEPRECATED", "[EVOLVED", "[CONSOLIDATED"].iter().filter_map(|marker| upper.rfind(marker)).max();
    match marker.filter(|_| text.ends_with(']')).and_then(|at| text.split_at_checked(at)) {
        Some((text, marker)) => (text.trim(), note(marker)),
        None => (text, None),
    }
}

/// Takes off a closing `(2026-02-20, project: shop)`.
fn split_source(text: &str) -> (&str, &str) {
    let is_source = |inner: &str| {
        matches!(inner.as_bytes(), [b'1' | b'2', _, _, _, b'-', _, _, b'-', ..]) || inner.starts_with("project:")
    };
    let split = text.strip_suffix(')').and_then(|open| {
        let mut groups = open.rmatch_indices('(').filter_map(|(at, _)| Some((open.get(..at)?, open.get(at + 1..)?)));
        groups.find(|(_, inner)| is_source(inner))
    });
    split.map_or((text, ""), |(text, source)| (text.trim_end(), source))
}
