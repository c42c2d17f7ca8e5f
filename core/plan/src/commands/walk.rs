//! Walking through one document, to find each command and the step that it belongs to.

use std::collections::BTreeMap;

use planrail_markdown::inline;

use super::blocks;
use super::headings::{is_only_about_tests, setting_under, untagged};
use super::outcome::Said;
use super::passages::{Passage, PassageKind};
use super::sentences::{self, Setting, Spelled, is_bare_command, near_end, tells_to_run};
use super::vocabulary::{is_listed, plain_words};
use crate::read::progress_sections::is_progress_heading;
use crate::read::tags;

/// Whose check a command is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Plan,
    /// By its position among the steps.
    Step(usize),
    /// A step that is itself a line of the plan's closing checklist.
    StepAndPlan(usize),
    /// The last step under the heading that starts at this byte, as for the checkpoint of a phase.
    Phase(usize),
}

/// What a document is to its plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    HoldsSteps,
    /// A spec, a proposal or a design.
    Companion,
}

struct OpenHeading {
    level: u8,
    start: usize,
    setting: Option<Setting>,
    is_progress: bool,
    is_numbered: bool,
    step: Option<usize>,
}

/// A label such as `**Verify:**` with nothing after it, which covers what is listed below.
struct OpenLabel {
    setting: Setting,
    indent: usize,
    is_item: bool,
    covers_something: bool,
}

pub(super) struct Walk<'a> {
    role: Role,
    /// The position of each step, by the byte at which it is written.
    steps: &'a BTreeMap<usize, usize>,
    headings: Vec<OpenHeading>,
    /// The steps that are list items and are still open, each with its indent.
    items: Vec<(usize, usize)>,
    /// The step whose `<task>` is open.
    tagged_task: Option<usize>,
    is_in_task_tag: bool,
    is_in_check_tag: bool,
    label: Option<OpenLabel>,
    /// The prose just above, which introduces a block.
    lead: String,
    /// Where the commands start that an `Expected:` would be about.
    awaiting_result: usize,
    last_step_under: BTreeMap<usize, usize>,
    found: Vec<(Owner, Spelled)>,
}

impl<'a> Walk<'a> {
    /// No command that it returns is a phase's: each of those has gone to a step or to the plan.
    pub fn through(passages: &[Passage], steps: &'a BTreeMap<usize, usize>, role: Role) -> Vec<(Owner, Spelled)> {
        let mut walk = Self {
            role,
            steps,
            headings: Vec::new(),
            items: Vec::new(),
            tagged_task: None,
            is_in_task_tag: false,
            is_in_check_tag: false,
            label: None,
            lead: String::new(),
            awaiting_result: 0,
            last_step_under: BTreeMap::new(),
            found: Vec::new(),
        };
        passages.iter().for_each(|passage| walk.visit(passage));
        for (owner, _) in &mut walk.found {
            if let Owner::Phase(heading) = owner {
                *owner = walk.last_step_under.get(heading).map_or(Owner::Plan, |step| Owner::Step(*step));
            }
        }
        walk.found
    }

    fn visit(&mut self, passage: &Passage) {
        self.is_in_task_tag |= passage.text.starts_with("<task ") || passage.text.starts_with("<task>");
        self.follow_structure(passage);
        let (text, opens_tag, closes_tag) = untagged(&passage.text);
        self.is_in_check_tag |= opens_tag;
        if !self.headings.iter().any(|heading| heading.is_progress) {
            self.read(passage, text);
        }
        self.is_in_check_tag &= !closes_tag;
        if passage.text.ends_with("</task>") {
            (self.tagged_task, self.is_in_task_tag, self.is_in_check_tag) = (None, false, false);
        }
    }

    /// Opens and closes the headings, steps and labels that the passage is under.
    fn follow_structure(&mut self, passage: &Passage) {
        let step = self.steps.range(passage.start..=passage.end).next().map(|(_, step)| *step);
        self.label = self
            .label
            .take()
            .filter(|label| label.covers(passage))
            .map(|label| OpenLabel { covers_something: true, ..label });
        match passage.kind {
            _ if self.is_in_task_tag => self.tagged_task = self.tagged_task.or(step),
            PassageKind::Heading(level) => {
                self.open_heading(level, passage, step);
                self.items.clear();
            }
            _ if step.is_some() => {
                self.items.retain(|(indent, _)| *indent < passage.indent);
                self.items.extend(step.map(|step| (passage.indent, step)));
            }
            // What is not indented stays with the outermost step, unless it is a label for the whole list.
            _ => {
                let is_for_all = passage.indent == 0 && self.phase().is_none() && opens_section(&passage.text);
                let deeper = self.items.iter().filter(|(indent, _)| *indent < passage.indent).count();
                self.items.truncate(if is_for_all { 0 } else { deeper.max(1) });
            }
        }
        if let Some(step) = step {
            self.last_step_under.extend(self.headings.iter().map(|heading| (heading.start, step)));
            self.awaiting_result = self.found.len();
        }
    }

    fn open_heading(&mut self, level: u8, passage: &Passage, step: Option<usize>) {
        let title = passage.text.as_str();
        let is_title = level == 1 && self.headings.is_empty();
        let is_ignored = is_title || (self.role == Role::Companion && is_only_about_tests(title));
        self.headings.retain(|heading| heading.level < level);
        let is_in_checks = self.headings.iter().any(|heading| heading.setting.is_some());
        let setting = setting_under(title).filter(|setting| !is_ignored || *setting == Setting::Manual && !is_title);
        let has_number = plain_words(title).iter().take(2).any(|word| word.contains(|c: char| c.is_ascii_digit()));
        self.headings.push(OpenHeading {
            level,
            start: passage.start,
            setting,
            is_progress: !is_title && step.is_none() && is_progress_heading(title),
            is_numbered: has_number && !is_title && !is_in_checks && setting.is_none(),
            // A plan that is all one step keeps its checks for the final tree.
            step: step.filter(|_| !is_title || self.steps.len() > 1),
        });
        self.awaiting_result = self.found.len();
    }

    fn phase(&self) -> Option<&OpenHeading> {
        self.headings.iter().rfind(|heading| heading.is_numbered)
    }

    fn owner(&self) -> Owner {
        let by_heading = || self.headings.iter().rev().find_map(|heading| heading.step);
        let step = self.tagged_task.or(self.items.last().map(|(_, step)| *step)).or_else(by_heading);
        let first_with_say = self
            .headings
            .iter()
            .find(|heading| heading.setting.is_some() || heading.is_numbered || heading.step.is_some());
        let is_closing = first_with_say.is_some_and(|heading| heading.setting.is_some());
        match (step, self.phase()) {
            (Some(step), _) if is_closing => Owner::StepAndPlan(step),
            (Some(step), _) => Owner::Step(step),
            (None, Some(phase)) => Owner::Phase(phase.start),
            (None, None) => Owner::Plan,
        }
    }

    /// None where the plan only describes things.
    fn setting(&self, own_label: Option<Setting>) -> Option<Setting> {
        let of_headings = self.headings.iter().rev().find_map(|heading| heading.setting);
        if self.role == Role::Companion {
            return of_headings.map(|setting| setting.min(Setting::Work));
        }
        let of_label = self.label.as_ref().map(|label| label.setting);
        let declared = [own_label, of_label, self.is_in_check_tag.then_some(Setting::Verification), of_headings];
        let is_in_step = matches!(self.owner(), Owner::Step(_)) && self.tagged_task.is_none();
        declared.into_iter().flatten().min().or(is_in_step.then_some(Setting::Work))
    }

    fn read(&mut self, passage: &Passage, text: &str) {
        let commands = match passage.kind {
            PassageKind::Automated => automated(text).into_iter().collect(),
            PassageKind::Shell => self.block(text),
            _ if self.take_result(text) => {
                self.lead = near_end(text).into();
                return;
            }
            _ => self.prose(passage, text),
        };
        let is_prose = !matches!(passage.kind, PassageKind::Shell | PassageKind::Automated);
        self.lead = if is_prose { near_end(text).into() } else { String::new() };
        if !commands.is_empty() || passage.kind == PassageKind::Item {
            self.awaiting_result = self.found.len();
        }
        let owner = self.owner();
        self.found.extend(commands.into_iter().map(|command| (owner, command)));
    }

    /// Gives an `Expected:` line to the commands above it.
    fn take_result(&mut self, text: &str) -> bool {
        let Some(result) = result_in(text) else { return false };
        for (_, command) in self.found.iter_mut().skip(self.awaiting_result) {
            command.said.expected = inline::start_of(result, 300).into();
        }
        self.awaiting_result = self.found.len();
        true
    }

    fn prose(&mut self, passage: &Passage, text: &str) -> Vec<Spelled> {
        let is_heading = matches!(passage.kind, PassageKind::Heading(_));
        let (label, value) = inline::label(text).unwrap_or((if is_bold(text) { text } else { "" }, ""));
        let is_run = inline::letters(label) == "run" && self.owner() != Owner::Plan;
        // `Test:` in a list of files names a file, and gives no command.
        let own_label = setting_under(label).or(is_run.then_some(Setting::Verification)).filter(|_| !is_heading);
        if let Some(setting) = own_label.filter(|_| inline::bare(value).is_empty()) {
            let is_item = passage.kind == PassageKind::Item;
            self.label = Some(OpenLabel { setting, indent: passage.indent, is_item, covers_something: false });
        }
        let Some(setting) = self.setting(own_label) else { return Vec::new() };
        let whole = if own_label.is_some() { value } else { text };
        if setting == Setting::Verification && !is_heading && (self.is_in_check_tag || is_run) && is_bare_command(whole)
        {
            return blocks::commands_in(&tags::unescaped(whole), "", setting);
        }
        let mut commands = sentences::commands_in(text, setting);
        // "Step 2: Run the test and see it fail" stands above its `Run:`.
        for command in commands.iter_mut().filter(|_| is_run && tells_to_run(&self.lead)) {
            command.said.before.clone_from(&self.lead);
        }
        commands
    }

    fn block(&self, text: &str) -> Vec<Spelled> {
        let is_output = result_in(&self.lead).is_some();
        let last_sentence = self.lead.rsplit(". ").next().unwrap_or_default();
        match self.setting(None) {
            Some(Setting::Work) if self.role == Role::HoldsSteps && !introduces_checks(last_sentence) => Vec::new(),
            Some(setting) if !is_output => blocks::commands_in(text, last_sentence, setting),
            _ => Vec::new(),
        }
    }
}

impl OpenLabel {
    fn covers(&self, passage: &Passage) -> bool {
        match passage.kind {
            PassageKind::Heading(_) => false,
            _ if passage.indent > self.indent => true,
            PassageKind::Item => !self.is_item && !passage.text.starts_with("**Step"),
            PassageKind::Shell | PassageKind::Automated => true,
            PassageKind::Paragraph => !self.covers_something && !passage.text.starts_with("**"),
        }
    }
}

/// An `<automated>` holds one command, which may run over several lines.
fn automated(text: &str) -> Option<Spelled> {
    let command = tags::unescaped(tags::first(text, "automated")?);
    Some(Spelled { command, said: Said::default(), setting: Setting::Declared })
}

fn is_bold(text: &str) -> bool {
    text.starts_with("**") && text.ends_with("**")
}

/// Whether the text is a label such as `**Verification**`, which does the job of a heading.
fn opens_section(text: &str) -> bool {
    let label = inline::label(text).map(|(label, _)| label).or(is_bold(text).then_some(text));
    label.and_then(setting_under).is_some()
}

/// "Run the tests:", "Step 4: Verify", "Full suite".
fn introduces_checks(lead: &str) -> bool {
    tells_to_run(lead)
        || plain_words(lead).last().is_some_and(|word| is_listed("pass passes green suite verification", word))
}

/// What a line such as `Expected: PASS` or "Should find nothing" says.
fn result_in(text: &str) -> Option<&str> {
    let first = text.split([' ', ':']).next().map(inline::letters)?;
    match inline::label(text) {
        Some((_, value)) if is_listed("expected expect expectation", &first) => Some(value),
        _ => (is_listed("expected should", &first) || text.starts_with('→')).then_some(text),
    }
}
