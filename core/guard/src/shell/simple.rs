//! One command: its words, its assignments and its redirections.

use brush_parser::ast;
use brush_parser::ast::{CommandPrefixOrSuffixItem as Item, IoFileRedirectKind, IoFileRedirectTarget, IoRedirect};
use planrail_base::paths;

use super::state::{LAST_WORD, declares_locals};
use super::syntax::EXTENDED_TEST;
use super::{Input, MAX_TEXT, Ran, Shell, Status, WORK_PER_COMMAND, is_known, unknown};
use crate::files::{Last, Node};
use crate::simulation::shown;

const MAX_COMMANDS_KEPT: usize = 1_000;

/// Where redirections send standard output.
enum Sink {
    Unchanged,
    Elsewhere,
    File { path: String, earlier: String },
}

impl Shell<'_, '_> {
    pub(super) fn simple(&mut self, command: &ast::SimpleCommand) -> Ran {
        if self.spend(WORK_PER_COMMAND).is_none() {
            return Ran::undecided();
        }
        let prefix = command.prefix.as_ref().map_or(&[][..], |prefix| &prefix.0);
        let suffix = command.suffix.as_ref().map_or(&[][..], |suffix| &suffix.0);
        let name = command.word_or_name.as_ref().map_or("", |word| word.value.as_str());
        let redirects: Vec<&IoRedirect> = (prefix.iter().chain(suffix))
            .filter_map(|item| if let Item::IoRedirect(redirect) = item { Some(redirect) } else { None })
            .collect();
        self.substituted = Status::Success;
        let mut words = self.words(name, suffix);
        let assignments: Vec<&ast::Assignment> = (prefix.iter())
            .filter_map(|item| if let Item::AssignmentWord(assignment, _) = item { Some(assignment) } else { None })
            .collect();
        let ran = self.redirected(&redirects, &mut |shell| {
            if words.is_empty() {
                for assignment in &assignments {
                    shell.assign(assignment);
                }
                Ran::silent(shell.substituted)
            } else {
                shell.run_with(&assignments, &words)
            }
        });
        self.state.set(LAST_WORD, words.pop().unwrap_or_default());
        ran
    }

    fn words(&mut self, name: &str, suffix: &[Item]) -> Vec<String> {
        let declares = matches!(name, "export" | "local" | "declare" | "typeset" | "readonly");
        let mut words = self.expand(name);
        for item in suffix {
            match item {
                Item::AssignmentWord(assignment, _) if declares => {
                    let variable = assigned_name(assignment);
                    let is_new = declares_locals(name, &words) && self.state.make_local(variable);
                    let values = self.assigned(assignment, is_new);
                    self.state.set_list(variable, values);
                    words.push(variable.into());
                }
                Item::Word(word) | Item::AssignmentWord(_, word) if name == EXTENDED_TEST => {
                    let is_pattern = words.last().is_some_and(|last| matches!(last.as_str(), "==" | "=" | "!="));
                    words.push(if is_pattern {
                        self.expand_pattern(&word.value)
                    } else {
                        self.expand_one(&word.value)
                    });
                }
                Item::Word(word) | Item::AssignmentWord(_, word) => words.extend(self.expand(&word.value)),
                Item::ProcessSubstitution(..) => self.simulation.opaque("the command is not valid bash"),
                Item::IoRedirect(_) => {}
            }
        }
        words
    }

    fn assign(&mut self, assignment: &ast::Assignment) {
        let values = self.assigned(assignment, false);
        self.state.set_list(assigned_name(assignment), values);
    }

    /// All the variable's items after the assignment. A new local variable keeps none of the caller's.
    fn assigned(&mut self, assignment: &ast::Assignment, is_new: bool) -> Vec<String> {
        let mut values = if is_new { Vec::new() } else { self.paid_values(assigned_name(assignment)) };
        match &assignment.value {
            ast::AssignmentValue::Array(items) => {
                values.truncate(if assignment.append { usize::MAX } else { 0 });
                items.iter().for_each(|(_, word)| values.extend(self.expand(&word.value)));
            }
            ast::AssignmentValue::Scalar(word) => {
                let text = self.expand_one(&word.value);
                let place = match &assignment.name {
                    ast::AssignmentName::VariableName(_) => Some(0),
                    ast::AssignmentName::ArrayElementName(_, index) => {
                        self.place(index, &values).filter(|_| values.iter().all(|value| is_known(value)))
                    }
                };
                values.extend((place == Some(values.len())).then(String::new));
                match place.and_then(|place| values.get_mut(place)) {
                    Some(item) if assignment.append => *item += &text,
                    Some(item) => *item = text,
                    None => values = vec![unknown()],
                }
            }
        }
        values
    }

    /// Assignments before a command last only as long as it does.
    fn run_with(&mut self, assignments: &[&ast::Assignment], words: &[String]) -> Ran {
        let mut shadowed = Vec::new();
        for assignment in assignments {
            let name = assigned_name(assignment);
            shadowed.push((name, self.state.variables.get(name).cloned(), self.state.exported.insert(name.into())));
            self.assign(assignment);
        }
        let function = words.split_first().and_then(|(name, rest)| Some((self.functions.get(name)?.clone(), rest)));
        let ran = match function {
            Some((body, arguments)) => self.call_function(&body, arguments),
            None => self.run(words),
        };
        for (name, value, was_private) in shadowed.into_iter().rev() {
            self.state.put_back(name.into(), value);
            if was_private {
                self.state.exported.remove(name);
            }
        }
        ran
    }

    /// Runs a program or a builtin with words that are already expanded.
    pub(super) fn run(&mut self, words: &[String]) -> Ran {
        let Some((program, arguments)) = words.split_first() else { return Ran::silent(Status::Success) };
        // Each operand may be held against each option.
        let options = words.iter().filter(|word| word.starts_with('-')).map(|word| word.len().min(64)).sum::<usize>();
        let work = words.iter().map(String::len).sum::<usize>().saturating_add(options.saturating_mul(words.len()) / 8);
        if self.spend(work).is_some() && self.simulation.commands.len() < MAX_COMMANDS_KEPT {
            self.simulation.commands.push(words.iter().map(|word| shown(word)).collect());
        }
        let mut ran = self.nested(&mut |shell| shell.dispatch(program, arguments).unwrap_or_default());
        if ran.output.len() > MAX_TEXT || self.spend(ran.output.len()).is_none() {
            ran.output = unknown();
        }
        ran
    }

    pub(super) fn redirected(&mut self, redirects: &[&IoRedirect], run: &mut dyn FnMut(&mut Self) -> Ran) -> Ran {
        let (mut input, mut sink) = (None, Sink::Unchanged);
        redirects.iter().for_each(|redirect| self.redirect(redirect, &mut input, &mut sink));
        let outer = input.map(|input| std::mem::replace(&mut self.input, input));
        let mut ran = if matches!(sink, Sink::File { .. }) { self.heard(run) } else { run(self) };
        outer.into_iter().for_each(|outer| self.input = outer);
        match sink {
            Sink::Unchanged => {}
            Sink::Elsewhere => ran.output.clear(),
            Sink::File { path, earlier } => {
                let can_open = paths::parent(&path).is_some_and(|folder| self.simulation.files.is_folder(folder));
                if ran.status == Status::Success && !can_open {
                    ran.status = Status::Likely;
                }
                let text = earlier + &std::mem::take(&mut ran.output);
                if self.spend(text.len()).is_some() && self.simulation.files.kind(&path).is_some() {
                    self.simulation.files.set(&path, Node::File(Some(text.into())));
                }
            }
        }
        ran
    }

    fn redirect(&mut self, redirect: &IoRedirect, input: &mut Option<Input>, sink: &mut Sink) {
        let mut feed = |descriptor: &Option<i32>, text: Input| {
            if descriptor.unwrap_or(0) == 0 {
                *input = Some(text);
            }
        };
        let (descriptor, word, appends) = match redirect {
            IoRedirect::HereDocument(descriptor, ast::IoHereDocument { requires_expansion, doc, .. }) => {
                let text = if *requires_expansion { self.expand_document(&doc.value) } else { doc.value.clone() };
                return feed(descriptor, Input::new(text));
            }
            IoRedirect::HereString(descriptor, word) => {
                return feed(descriptor, Input::new(self.expand_one(&word.value) + "\n"));
            }
            IoRedirect::OutputAndError(word, appends) => (1, word, *appends),
            IoRedirect::File(descriptor, kind, IoFileRedirectTarget::Filename(word)) => match kind {
                IoFileRedirectKind::Read => return feed(descriptor, self.input_from(&word.value)),
                IoFileRedirectKind::ReadAndWrite => (descriptor.unwrap_or(0), word, true),
                _ => (descriptor.unwrap_or(1), word, matches!(kind, IoFileRedirectKind::Append)),
            },
            IoRedirect::File(
                descriptor,
                IoFileRedirectKind::DuplicateOutput,
                IoFileRedirectTarget::Duplicate(word),
            ) => {
                let is_descriptor = word.value.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
                if is_descriptor && descriptor.unwrap_or(1) == 1 {
                    *sink = Sink::Elsewhere;
                }
                if is_descriptor || descriptor.is_some_and(|descriptor| descriptor != 1) {
                    return;
                }
                (1, word, false)
            }
            IoRedirect::File(descriptor, IoFileRedirectKind::DuplicateInput, _) => {
                return feed(descriptor, Input::new(unknown()));
            }
            IoRedirect::File(_, _, IoFileRedirectTarget::Fd(_)) => return,
            IoRedirect::File(..) => return self.simulation.opaque("the command is not valid bash"),
        };
        let opened = self.open_for_writing(&word.value, appends);
        if descriptor == 1 {
            *sink = opened;
        }
    }

    fn input_from(&mut self, raw: &str) -> Input {
        if let Some(command) = raw.strip_prefix("<(").and_then(|rest| rest.strip_suffix(')')) {
            return Input::new(self.output_of(command));
        }
        let word = self.expand(raw).concat();
        Input::new(self.read(&word).unwrap_or_else(|| unknown().into()))
    }

    fn open_for_writing(&mut self, raw: &str, appends: bool) -> Sink {
        let mut sink = Sink::Elsewhere;
        for word in self.expand(raw) {
            let Some(path) = self.target(&word, Last::Follow) else { continue };
            let files = &self.simulation.files;
            if files.is_folder(&path) {
                continue;
            }
            let earlier = match files.kind(&path).filter(|_| appends) {
                Some(_) if files.is_untouched(&path) => unknown(),
                Some(_) => files.text(&path).map_or_else(unknown, |text| text.to_string()),
                None => String::new(),
            };
            self.simulation.put(&path, Node::File(None));
            sink = Sink::File { path, earlier };
        }
        sink
    }
}

fn assigned_name(assignment: &ast::Assignment) -> &str {
    let (ast::AssignmentName::VariableName(name) | ast::AssignmentName::ArrayElementName(name, _)) = &assignment.name;
    name
}
