//! Lists, pipes, conditions and loops. A branch that may or may not be taken is played out as if it were.

use std::rc::Rc;

use brush_parser::ast;
use brush_parser::ast::{AndOr, CompoundCommand, CompoundList};

use planrail_base::paths::Wildcard;

use super::state::{ARGUMENTS, Hidden, State};
use super::{Input, Jump, Ran, Shell, Status, WORK_PER_COMMAND, is_exact, unknown};

/// How often a loop of unknown length is played, if its variables do not settle sooner.
const MAX_DOUBTFUL_ROUNDS: usize = 3;
const MAX_ROUNDS: usize = 5_000;

/// How things stood before a branch that may not be taken.
pub(super) struct Fork {
    pub state: State,
    pub effects: usize,
}

impl Shell<'_, '_> {
    pub(super) fn program(&mut self, program: &ast::Program) -> Ran {
        let mut ran = Ran::silent(Status::Success);
        program.complete_commands.iter().for_each(|list| ran.then(self.list(list)));
        ran
    }

    fn saved_state(&mut self) -> State {
        let State { variables, exported, pushed_folders, .. } = &self.state;
        self.spend(WORK_PER_COMMAND / 8 * (variables.len() + exported.len() + pushed_folders.len()));
        self.state.clone()
    }

    /// Runs something whose variables, folder and `exit` stay its own.
    pub(super) fn subshell(&mut self, run: impl FnOnce(&mut Self) -> Ran) -> Ran {
        let outer = (self.saved_state(), std::mem::take(&mut self.traps), self.jump.take());
        let ran = run(self);
        for trap in std::mem::take(&mut self.traps) {
            self.jump = None;
            self.script(&trap);
        }
        (self.state, self.traps, self.jump) = outer;
        ran
    }

    pub(super) fn heard(&mut self, run: impl FnOnce(&mut Self) -> Ran) -> Ran {
        let was_heard = std::mem::replace(&mut self.is_heard, true);
        let ran = run(self);
        self.is_heard = was_heard;
        ran
    }

    pub(super) fn fork(&mut self) -> Fork {
        Fork { state: self.saved_state(), effects: self.simulation.effect_count() }
    }

    pub(super) fn join(&mut self, fork: Fork, ran: &mut Ran) {
        let has_written = self.simulation.effect_count() > fork.effects;
        self.simulation.is_blurred |= has_written;
        self.simulation.doubt_effects(fork.effects);
        self.simulation.missed_a_value |= has_written || self.jump.is_some();
        // What follows a branch that jumps away only runs if the branch was not taken.
        match self.jump.take() {
            Some(_) => self.state = fork.state,
            None => self.state.merge(&fork.state),
        }
        if !ran.output.is_empty() {
            ran.output = unknown();
        }
    }

    pub(super) fn perhaps(&mut self, run: impl FnOnce(&mut Self) -> Ran) -> Ran {
        let fork = self.fork();
        let mut ran = run(self);
        self.join(fork, &mut ran);
        Ran { status: Status::Likely, ..ran }
    }

    fn list(&mut self, list: &CompoundList) -> Ran {
        let mut ran = Ran::silent(Status::Success);
        for ast::CompoundListItem(chain, separator) in &list.0 {
            if self.jump.is_some() {
                break;
            }
            ran.then(match separator {
                ast::SeparatorOperator::Async => self.subshell(|shell| shell.chain(chain)),
                ast::SeparatorOperator::Sequence => self.chain(chain),
            });
        }
        ran
    }

    fn chain(&mut self, chain: &ast::AndOrList) -> Ran {
        if chain.additional.is_empty() {
            return self.pipeline(&chain.first);
        }
        let mut ran = self.heard(|shell| shell.pipeline(&chain.first));
        let (mut doubt, mut risks) = (None, Vec::new());
        // `ran` has the status of all the links so far. This is about the last one alone.
        let mut may_have_failed = true;
        for (index, link) in chain.additional.iter().enumerate() {
            let (AndOr::And(pipeline) | AndOr::Or(pipeline)) = link;
            let (before, needs_success) = (ran.status, matches!(link, AndOr::And(_)));
            if !needs_success {
                self.settle(risks.drain(..));
            }
            if self.jump.is_some() || before.answer() == Some(!needs_success) {
                continue;
            }
            let is_last = index + 1 == chain.additional.len();
            let run = |shell: &mut Self| {
                if is_last { shell.pipeline(pipeline) } else { shell.heard(|shell| shell.pipeline(pipeline)) }
            };
            if before.answer().is_some() {
                ran.then(run(self));
                may_have_failed = true;
            } else if needs_success {
                if may_have_failed && self.fails_here() {
                    ran.status = Status::Failure;
                    continue;
                }
                risks.extend(may_have_failed.then(|| self.risk()).flatten());
                if before == Status::Unknown && doubt.is_none() {
                    doubt = Some(self.fork());
                }
                ran.then(run(self));
                may_have_failed = ran.status != Status::Success;
                self.jump = self.jump.filter(|_| doubt.is_some());
                if matches!(ran.status, Status::Success | Status::Likely) {
                    ran.status = before;
                }
            } else {
                doubt.take().into_iter().for_each(|fork| self.join(fork, &mut ran));
                ran.then(self.perhaps(run));
                may_have_failed = true;
            }
        }
        self.settle(risks);
        doubt.into_iter().for_each(|fork| self.join(fork, &mut ran));
        ran
    }

    fn pipeline(&mut self, pipeline: &ast::Pipeline) -> Ran {
        let mut ran = match pipeline.seq.split_last() {
            None => Ran::silent(Status::Success),
            Some((only, [])) => self.command(only),
            Some((last, stages)) => {
                let outer = self.input.clone();
                for stage in stages {
                    self.input = Input::new(self.heard(|shell| shell.subshell(|shell| shell.command(stage))).output);
                }
                let ran = self.subshell(|shell| shell.command(last));
                self.input = outer;
                ran
            }
        };
        if pipeline.bang {
            ran.status = ran.status.answer().map(|yes| !yes).into();
        }
        ran
    }

    fn command(&mut self, command: &ast::Command) -> Ran {
        self.failures.commands_begun += 1;
        match command {
            ast::Command::Simple(simple) => self.simple(simple),
            ast::Command::Compound(compound, redirects) => self.redirected_compound(compound, redirects.as_ref()),
            ast::Command::Function(ast::FunctionDefinition { fname, body }) => {
                self.spend(WORK_PER_COMMAND * 100);
                self.functions.insert(fname.value.clone(), Rc::new(body.clone()));
                Ran::silent(Status::Success)
            }
            ast::Command::ExtendedTest(..) => self.unread(),
        }
    }

    fn unread(&mut self) -> Ran {
        self.simulation.opaque("the command uses syntax that planrail does not read");
        Ran::undecided()
    }

    fn redirected_compound(&mut self, compound: &CompoundCommand, redirects: Option<&ast::RedirectList>) -> Ran {
        let redirects: Vec<_> = redirects.iter().flat_map(|list| &list.0).collect();
        self.redirected(&redirects, &mut |shell| shell.nested(&mut |shell| shell.compound(compound)))
    }

    pub(super) fn call_function(&mut self, body: &ast::FunctionBody, arguments: &[String]) -> Ran {
        let callers = self.state.hidden.replace(Hidden::new());
        self.state.make_local(ARGUMENTS);
        self.state.set_list(ARGUMENTS, arguments.into());
        let ran = self.redirected_compound(&body.0, body.1.as_ref());
        for (name, values) in std::mem::replace(&mut self.state.hidden, callers).unwrap_or_default() {
            self.state.put_back(name, values);
        }
        self.jump = self.jump.filter(|jump| *jump == Jump::Exit);
        ran
    }

    fn compound(&mut self, compound: &CompoundCommand) -> Ran {
        match compound {
            CompoundCommand::BraceGroup(group) => self.list(&group.list),
            CompoundCommand::Subshell(subshell) => self.subshell(|shell| shell.list(&subshell.list)),
            CompoundCommand::IfClause(clause) => self.if_clause(clause),
            CompoundCommand::CaseClause(clause) => self.case_clause(clause),
            CompoundCommand::ForClause(clause) => self.for_clause(clause),
            CompoundCommand::WhileClause(clause) => self.repeat(&clause.0, true, &clause.1.list),
            CompoundCommand::UntilClause(clause) => self.repeat(&clause.0, false, &clause.1.list),
            _ => self.unread(),
        }
    }

    /// Plays a branch whose condition has this answer, and says whether the later ones are ruled out.
    fn branch(&mut self, answer: Option<bool>, in_doubt: &mut bool, body: &CompoundList, ran: &mut Ran) -> bool {
        *in_doubt |= answer.is_none();
        if answer != Some(false) {
            ran.then(if *in_doubt { self.perhaps(|shell| shell.list(body)) } else { self.list(body) });
        }
        answer == Some(true)
    }

    fn if_clause(&mut self, clause: &ast::IfClauseCommand) -> Ran {
        let elses = clause.elses.iter().flatten().map(|branch| (branch.condition.as_ref(), &branch.body));
        let (mut ran, mut in_doubt) = (Ran::silent(Status::Success), false);
        for (condition, body) in std::iter::once((Some(&clause.condition), &clause.then)).chain(elses) {
            let answer = condition.map_or(Some(true), |test| self.heard(|shell| shell.list(test)).status.answer());
            if self.branch(answer, &mut in_doubt, body, &mut ran) {
                break;
            }
        }
        ran
    }

    fn case_clause(&mut self, clause: &ast::CaseClauseCommand) -> Ran {
        let subject = self.expand_one(&clause.value.value);
        let (mut ran, mut in_doubt) = (Ran::silent(Status::Success), false);
        let nothing = CompoundList(Vec::new());
        for item in &clause.cases {
            let patterns: Vec<String> = item.patterns.iter().map(|word| self.expand_pattern(&word.value)).collect();
            let work = subject.len().saturating_mul(patterns.iter().map(String::len).sum()) / 16;
            let is_decided = self.spend(work).is_some()
                && !in_doubt
                && is_exact(&subject)
                && patterns.iter().all(|pattern| is_exact(pattern));
            let answer = is_decided.then(|| patterns.iter().any(|pattern| Wildcard::new(pattern).matches(&subject)));
            if self.branch(answer, &mut in_doubt, item.cmd.as_ref().unwrap_or(&nothing), &mut ran) {
                if matches!(item.post_action, ast::CaseItemPostAction::ExitCase) {
                    break;
                }
                in_doubt = true;
            }
        }
        ran
    }

    /// Plays one round of a loop, and says whether the loop goes on.
    fn round(&mut self, body: &CompoundList, ran: &mut Ran) -> bool {
        ran.then(self.list(body));
        let (goes_on, jump) = match self.jump {
            None | Some(Jump::Continue(..=1)) => (true, None),
            Some(Jump::Break(..=1)) => (false, None),
            Some(Jump::Continue(levels)) => (false, Some(Jump::Continue(levels - 1))),
            Some(Jump::Break(levels)) => (false, Some(Jump::Break(levels - 1))),
            other => (false, other),
        };
        self.jump = jump;
        goes_on && self.spend(WORK_PER_COMMAND / 4).is_some()
    }

    fn for_clause(&mut self, clause: &ast::ForClauseCommand) -> Ran {
        let values = match &clause.values {
            Some(words) => words.iter().flat_map(|word| self.expand(&word.value)).collect(),
            None => self.values(ARGUMENTS),
        };
        let mut ran = Ran::silent(Status::Success);
        for value in values {
            self.state.set(&clause.variable_name, value);
            if !self.round(&clause.body.list, &mut ran) {
                break;
            }
        }
        ran
    }

    fn repeat(&mut self, condition: &CompoundList, goes_on_at: bool, body: &CompoundList) -> Ran {
        let mut ran = Ran::silent(Status::Success);
        let mut doubtful_rounds = 0;
        for _ in 0..MAX_ROUNDS {
            let (before, position) = (self.fork(), self.input.position);
            let answer = self.heard(|shell| shell.list(condition)).status.answer();
            if answer == Some(!goes_on_at) || self.jump.is_some() || !self.round(body, &mut ran) {
                return ran;
            }
            let has_settled = self.state == before.state && self.input.position == position;
            if answer.is_none() {
                self.join(before, &mut ran);
                doubtful_rounds += 1;
            }
            if has_settled || doubtful_rounds == MAX_DOUBTFUL_ROUNDS {
                return ran;
            }
        }
        self.simulation.opaque("a loop goes on too long to follow");
        ran
    }
}
