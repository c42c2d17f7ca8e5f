//! Playing out a shell command, without running it.
//!
//! Words, variables and output are plain text in which [`UNKNOWN`] stands for what cannot be worked out. Most commands
//! never need the files that a wildcard matches or the output of `find`, so the first pass leaves those unknown. Only
//! if a write then hangs on one is there a second pass, which looks.

mod arguments;
mod commands;
mod control;
mod expand;
mod failures;
mod fields;
mod parameter;
mod pathnames;
mod pattern;
mod powershell;
mod simple;
mod state;
mod syntax;

pub use expand::unescape;

use std::collections::BTreeMap;
use std::rc::Rc;

use brush_parser::ast;
use regex_lite::Regex;

use crate::effect::EffectKind;
use crate::files::{Last, SOME_NAME, UNKNOWN};
use crate::policy::Policy;
use crate::simulation::Simulation;
use crate::view::EntryKind;
use failures::Failures;
use state::State;

/// The most text that a command, a word or an output may hold.
const MAX_TEXT: usize = 1024 * 1024;
const MAX_DEPTH: usize = 48;
/// The work that one pass may do, counted roughly in bytes handled.
const MAX_WORK: usize = 8 * MAX_TEXT;
const WORK_PER_COMMAND: usize = 200;
const MAX_GUESSES: usize = 256;

pub(super) fn play(simulation: &mut Simulation, policy: &Policy, cwd: &str, command: &str) {
    in_passes(simulation, policy, cwd, &|shell| shell.script(command));
}

pub(super) fn play_powershell(simulation: &mut Simulation, policy: &Policy, cwd: &str, command: &str) {
    in_passes(simulation, policy, cwd, &|shell| shell.powershell(command));
}

/// A unified diff, whose names may or may not start with git's `a/` and `b/`.
pub(super) fn play_diff(simulation: &mut Simulation, policy: &Policy, cwd: &str, diff: &str) {
    let starts = |name: &Option<String>, prefix| name.as_ref().is_none_or(|name| name.starts_with(prefix));
    let has_prefixes = crate::patch::unified(diff)
        .iter()
        .all(|file| starts(&file.old, "a/") && (starts(&file.new, "b/") || starts(&file.new, "a/")));
    let mut shell = Shell::new(simulation, policy, cwd, false);
    commands::apply_diff(&mut shell, diff, "", Some(usize::from(has_prefixes)), false);
}

fn in_passes(simulation: &mut Simulation, policy: &Policy, cwd: &str, run: &dyn Fn(&mut Shell) -> Ran) {
    let pass = |simulation: &mut Simulation, may_look| {
        let mut shell = Shell::new(simulation, policy, cwd, may_look);
        shell.pass(run);
        (shell.has_skipped, shell.failures)
    };
    let (has_skipped, mut failures) = pass(simulation, false);
    let must_look = has_skipped && simulation.missed_a_value && simulation.effect_count() > 0;
    if must_look {
        *simulation = Simulation::new(simulation.files.view, simulation.files.root);
        (_, failures) = pass(simulation, true);
    }
    failures::replay(simulation, policy, cwd, must_look, failures, run);
}

fn unknown() -> String {
    UNKNOWN.into()
}

fn is_known(text: &str) -> bool {
    !text.contains(UNKNOWN)
}

/// Known to the letter, as a comparison needs it.
fn is_exact(text: &str) -> bool {
    !text.contains([UNKNOWN, SOME_NAME])
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Success,
    Failure,
    /// It is there to do something, not to ask something.
    Likely,
    Unknown,
}

impl From<Option<bool>> for Status {
    fn from(answer: Option<bool>) -> Self {
        answer.map_or(Self::Unknown, |yes| if yes { Self::Success } else { Self::Failure })
    }
}

impl Status {
    fn answer(self) -> Option<bool> {
        matches!(self, Self::Success | Self::Failure).then_some(self == Self::Success)
    }
}

/// How a command ended, and what it printed.
#[derive(Debug, Clone)]
struct Ran {
    status: Status,
    output: String,
}

impl Default for Ran {
    fn default() -> Self {
        Self::printing(unknown())
    }
}

impl Ran {
    fn printing(output: String) -> Self {
        Self { status: Status::Likely, output }
    }

    fn lines<T: AsRef<str>>(lines: impl IntoIterator<Item = T>, end: char) -> Self {
        Self::printing(lines.into_iter().map(|line| format!("{}{end}", line.as_ref())).collect())
    }

    fn silent(status: Status) -> Self {
        Self { status, output: String::new() }
    }

    /// The answer to a question that could not be worked out.
    fn undecided() -> Self {
        Self { status: Status::Unknown, output: unknown() }
    }

    fn then(&mut self, next: Self) {
        self.status = next.status;
        if self.output.len() <= MAX_TEXT {
            self.output += &next.output;
        } else if !self.output.ends_with(UNKNOWN) {
            self.output.push(UNKNOWN);
        }
    }
}

/// A jump that is under way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Jump {
    Break(usize),
    Continue(usize),
    Return,
    Exit,
}

/// Standard input, and how much of it was read.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Input {
    text: Rc<str>,
    position: usize,
}

impl Input {
    fn new(text: impl Into<Rc<str>>) -> Self {
        Self { text: text.into(), position: 0 }
    }

    fn rest(&self) -> &str {
        self.text.get(self.position..).unwrap_or_default()
    }
}

struct Shell<'s, 'a> {
    simulation: &'s mut Simulation<'a>,
    policy: &'s Policy,
    state: State,
    input: Input,
    functions: BTreeMap<String, Rc<ast::FunctionBody>>,
    /// What `trap` left to run when this shell ends.
    traps: Vec<String>,
    jump: Option<Jump>,
    failures: Failures,
    /// The status of the last substitution, which an assignment takes as its own.
    substituted: Status,
    /// How many entries this call has put on git's stash.
    stashed: usize,
    /// Whether anything depends on what the present command prints or answers.
    is_heard: bool,
    /// A loop most often compiles the same pattern each time.
    last_regex: Option<((String, bool), Regex)>,
    /// The package scripts and other tasks that are under way, the outermost first.
    tasks: Vec<String>,
    /// How many more words may be tried as the start of a command behind an unknown program.
    guesses_left: usize,
    may_look: bool,
    has_skipped: bool,
    depth: usize,
    work: usize,
}

impl<'s, 'a> Shell<'s, 'a> {
    fn new(simulation: &'s mut Simulation<'a>, policy: &'s Policy, cwd: &str, may_look: bool) -> Self {
        Self {
            simulation,
            policy,
            state: State::new(cwd),
            input: Input::new(unknown()),
            functions: BTreeMap::new(),
            traps: Vec::new(),
            jump: None,
            failures: Failures::default(),
            substituted: Status::Success,
            stashed: 0,
            is_heard: false,
            last_regex: None,
            tasks: Vec::new(),
            guesses_left: MAX_GUESSES,
            may_look,
            has_skipped: false,
            depth: 0,
            work: 0,
        }
    }

    fn pass(&mut self, run: &dyn Fn(&mut Shell) -> Ran) {
        self.subshell(run);
        // The last command may have run out of work while following a path.
        self.spend(0);
    }

    fn script(&mut self, text: &str) -> Ran {
        if text.len() > MAX_TEXT {
            self.simulation.opaque("the command is too long to read");
        } else if self.spend(text.len()).is_some() {
            match syntax::parse(text) {
                Some(program) => return self.nested(&mut |shell| shell.program(&program)),
                None if is_known(text) => {
                    self.simulation.opaque("the command is too tangled to read, or is not valid bash")
                }
                None => self.simulation.unknown("part of the command is only known when it runs"),
            }
        }
        Ran::undecided()
    }

    /// None once the command has taken too much work.
    fn spend(&mut self, work: usize) -> Option<()> {
        let had_some = self.work <= MAX_WORK;
        self.work = self.work.saturating_add(work).saturating_add(self.simulation.files.take_work());
        if had_some && self.work > MAX_WORK {
            self.simulation.opaque("the command does too much to follow");
        }
        (self.work <= MAX_WORK).then_some(())
    }

    fn spend_on_path(&mut self, word: &str) -> Option<()> {
        self.spend(WORK_PER_COMMAND + word.len())
    }

    /// Every recursion passes through here.
    fn nested(&mut self, run: &mut dyn FnMut(&mut Self) -> Ran) -> Ran {
        if self.spend(if self.depth < MAX_DEPTH { WORK_PER_COMMAND / 4 } else { MAX_WORK }).is_none() {
            return Ran::undecided();
        }
        self.depth += 1;
        let ran = run(self);
        self.depth -= 1;
        ran
    }

    /// Whether this pass may search the disk or ask git.
    fn look(&mut self) -> Option<()> {
        self.has_skipped |= !self.may_look;
        self.may_look.then_some(())
    }

    /// The same, for a command that only prints or answers.
    fn listen(&mut self) -> Option<()> {
        self.is_heard.then(|| self.look()).flatten()
    }

    /// The same, for a command whose writes cannot be named without it.
    fn must_look(&mut self) -> Option<()> {
        self.look().or_else(|| self.give_up("its files are not known yet"))
    }

    /// Marks the call opaque for want of a value.
    fn give_up<T>(&mut self, cause: &str) -> Option<T> {
        self.simulation.unknown(cause);
        None
    }

    fn opaque(&mut self, cause: &str) -> Option<Ran> {
        self.simulation.opaque(cause);
        None
    }

    fn destructive(&mut self, action: &str) {
        self.simulation.note(EffectKind::Destructive, action);
    }

    fn take_input(&mut self) -> String {
        let rest = self.input.rest().to_owned();
        self.input.position = self.input.text.len();
        self.spend(rest.len()).map_or_else(unknown, |()| rest)
    }

    fn locate(&self, word: &str, last: Last) -> Option<String> {
        self.simulation.files.locate(&self.state.cwd, word, last)
    }

    fn kind(&self, word: &str, last: Last) -> Option<EntryKind> {
        self.simulation.files.kind(&self.locate(word, last).filter(|_| !word.is_empty())?)
    }

    fn is_folder(&self, word: &str) -> bool {
        self.kind(word, Last::Follow) == Some(EntryKind::Folder)
    }

    /// The text of a file, or of standard input for `-`.
    fn read(&mut self, word: &str) -> Option<Rc<str>> {
        match word {
            "-" | "/dev/stdin" => Some(self.take_input().into()),
            "/dev/null" => Some("".into()),
            _ => {
                self.look()?;
                self.simulation.files.text(&self.locate(word, Last::Follow)?)
            }
        }
    }

    fn target(&mut self, word: &str, last: Last) -> Option<String> {
        self.spend_on_path(word)?;
        self.simulation.target(&self.state.cwd, word, last)
    }

    fn write(&mut self, word: &str) {
        if self.spend_on_path(word).is_some() {
            self.simulation.write(&self.state.cwd, word);
        }
    }
}
