//! Asking the person without leaving the chat, and recognising their yes.

use std::collections::{BTreeMap, BTreeSet};

use planrail_agents::{Agent, HookReply, text};
use planrail_base::actor::{Actor, ActorKind, Channel};
use planrail_base::error::Result;
use planrail_base::ids::Content;
use planrail_base::paths::{self, RepoPath};
use planrail_base::text::{list, sha256};
use planrail_base::tool_call::ToolCall;
use planrail_engine::guarding::read_call;
use planrail_engine::lessons::{self, RuleReasonRequest};
use planrail_engine::run::{self, AcceptRequest, ApproveRequest, Gate, render, short_hash};
use planrail_engine::workspace::Workspace;
use planrail_guard::{Ask, EffectKind, Judgement};
use serde_json::Value;

use crate::commands::{option_values, planrail_arguments};
use crate::tickets::{self, Ticket, TicketState};
use crate::{Hook, explain};

/// The actor of this `planrail` command. In an agent's shell that is the agent, unless the person approved this very
/// command in a dialog. `has_screen` says whether its output goes to a terminal.
pub fn command_line_actor(workspace: &Workspace, arguments: &[String], has_screen: bool) -> Result<Actor> {
    let tickets = TicketState::Open.take(workspace, &|_, ticket| ticket.covers(arguments))?;
    // The hook knows the current run, where the command may name another.
    let is_valid = |ticket: &&Ticket| {
        ticket.terms == terms(workspace) || ticket.terms == terms(&Workspace { run: None, ..workspace.clone() })
    };
    if let Some(ticket) = tickets.iter().find(is_valid) {
        let actor = Actor { kind: ActorKind::Person, name: None, via: ticket.via };
        accept_shown_drift(
            &Workspace { actor: actor.clone(), folder: workspace.root.clone(), ..workspace.clone() },
            ticket,
        )?;
        return Ok(actor);
    }
    let is_set = |name: &&str| workspace.host.env(name).is_ok_and(|value| value.is_some_and(|value| !value.is_empty()));
    let is_in_agents_shell = Agent::profiles().any(|agent| {
        agent.shell_markers.iter().filter(|name| !(has_screen && agent.editor_markers.contains(name))).any(is_set)
    });
    let kind = if is_in_agents_shell { ActorKind::Agent } else { ActorKind::Person };
    Ok(Actor { kind, name: None, via: Channel::CommandLine })
}

/// A file that has changed again since the question is not covered by the yes.
fn accept_shown_drift(person: &Workspace, ticket: &Ticket) -> Result<()> {
    if ticket.drift.is_empty() {
        return Ok(());
    }
    let drift = run::observed(person)?.facts.drift.into_iter();
    let paths: Vec<_> =
        drift.filter(|it| ticket.drift.get(&it.path) == Some(&it.content)).map(|it| it.path.into()).collect();
    if paths.is_empty() { Ok(()) } else { run::accept(person, AcceptRequest { paths }).map(drop) }
}

/// The current run and its newest contract.
fn terms(workspace: &Workspace) -> String {
    let Ok(Some(current)) = workspace.current() else { return String::new() };
    let contract = current.run.as_ref().and_then(|run| run.latest_contract());
    format!("{} {}", current.id, contract.map_or("", |contract| &contract.hash))
}

/// The code in a prompt that is `approve` and a code, and nothing else.
fn approved_code(prompt: &str) -> Option<String> {
    let mut words = prompt.trim().trim_matches(['"', '`']).split_whitespace();
    let (verb, code) = (words.next()?, words.next()?);
    let is_code = code.len() >= short_hash(&sha256("")).len() && code.bytes().all(|byte| byte.is_ascii_hexdigit());
    (verb.eq_ignore_ascii_case("approve") && is_code && words.next().is_none()).then(|| code.to_ascii_lowercase())
}

/// A folder that is only made on the way to a file is left out, since accepting it would accept all below it.
pub(super) fn paths_asked(asks: &[Ask]) -> Vec<String> {
    let all = || asks.iter().filter_map(|ask| if let Ask::Path(path) = ask { Some(path.as_str()) } else { None });
    let parents: BTreeSet<_> = all().flat_map(|path| paths::ancestors(path).skip(1)).collect();
    all().filter(|path| !parents.contains(path)).map(Into::into).collect()
}

pub(super) fn rules_asked(asks: &[Ask]) -> Vec<String> {
    asks.iter().filter_map(|ask| if let Ask::Rule(id) = ask { Some(id.clone()) } else { None }).collect()
}

/// The call's commands, if one of them is a verb that needs a person.
fn commands_asked(judgement: &Judgement) -> &[Vec<String>] {
    if judgement.asks.iter().any(|ask| matches!(ask, Ask::Verb(_))) { &judgement.commands } else { &[] }
}

fn approves(asks: &[Ask]) -> bool {
    asks.iter().any(|ask| matches!(ask, Ask::Verb(verb) if verb == "approve"))
}

fn is_lasting(asks: &[Ask]) -> bool {
    asks.iter().all(|ask| matches!(ask, Ask::Path(_) | Ask::Rule(_)))
}

/// The names after `--waive`, in the commands of a call.
fn waived_checks(commands: &[Vec<String>]) -> Vec<String> {
    let names: BTreeSet<_> = commands.iter().flat_map(|words| option_values(words, "--waive")).collect();
    names.into_iter().map(String::from).collect()
}

fn waiver_words(names: &[String]) -> String {
    format!("let the run finish without {} passing", render::commands(names))
}

impl Hook<'_> {
    /// Identifies a call in both its pre-tool and post-tool events, even if the person edited its content in the
    /// dialog.
    pub(super) fn call_key(&self, call: &ToolCall) -> String {
        sha256(format!("{} {}", self.adapter().call_id(self.payload).unwrap_or_default(), gist(call)))
    }

    /// The subagent that made the call, or else the session.
    pub(super) fn caller(&self) -> String {
        text(self.payload, "/agent_id").unwrap_or_else(|| self.session()).into()
    }

    fn session(&self) -> &str {
        let fields = ["/session_id", "/conversation_id", "/sessionID", "/input/sessionID"];
        fields.iter().find_map(|field| text(self.payload, field)).unwrap_or_default()
    }

    /// A file name for the session and its subagents together.
    pub(super) fn chat_name(&self) -> String {
        format!("{}-{}", self.agent.name(), short_hash(&sha256(self.session())))
    }

    /// Agents send no event when the person declines. So a dialog's ticket is voided when its caller goes on to a call
    /// that could redeem it unseen. Another caller's may be running beside the one that the person allowed, so it voids
    /// only a ticket whose call is known to be over.
    pub(super) fn void_unused_tickets(&self, call: &ToolCall) -> Result<()> {
        let hides_commands = || {
            self.adapter().starts_subagent(call)
                || read_call(self.workspace, call).effects.iter().any(|effect| effect.kind == EffectKind::Opaque)
        };
        let is_declined = |ticket: &Ticket| {
            let has_failed = |id: &str| self.adapter().has_call_failed(self.workspace.host, self.payload, id);
            ticket.call_id.as_deref().is_some_and(has_failed)
        };
        let is_void = |_: &str, ticket: &Ticket| {
            !ticket.command.is_empty()
                && ticket.via == Channel::Dialog
                && ticket.call != self.call_key(call)
                && hides_commands()
                && (ticket.caller == self.caller() || is_declined(ticket))
        };
        TicketState::Open.take(self.workspace, &is_void).map(drop)
    }

    /// A ticket for the call that allows nothing yet.
    pub(super) fn ticket_for(&self, call: &ToolCall, via: Channel) -> Ticket {
        Ticket {
            terms: terms(self.workspace),
            call: self.call_key(call),
            call_id: self.adapter().call_id(self.payload).map(String::from),
            caller: self.caller(),
            via,
            paths: Vec::new(),
            rules: Vec::new(),
            command: Vec::new(),
            drift: BTreeMap::new(),
            is_lasting: false,
        }
    }

    pub(super) fn void_open_tickets(&self) -> Result<()> {
        TicketState::Open.take(self.workspace, &|_, ticket| ticket.caller == self.caller()).map(drop)
    }

    /// Answers a block that a person may lift.
    pub(super) fn seek_permission(&self, call: &ToolCall, judgement: &Judgement) -> Result<HookReply> {
        let Judgement { verdict, asks, .. } = judgement;
        let workspace = self.workspace;
        let paths = paths_asked(asks);
        let folder = self.folder_to_offer(&paths).filter(|_| self.adapter().can_ask(self.payload));
        let commands = commands_asked(judgement);
        let approves = approves(asks);
        let waived = waived_checks(commands);
        let named_run = commands.iter().find_map(|words| option_values(planrail_arguments(words)?, "--run").next());
        let named_run = named_run.filter(|id| workspace.known_run(id).is_ok());
        let of_run = Workspace { run: named_run.map(String::from).or(workspace.run.clone()), ..workspace.clone() };
        let is_about_a_gate = approves || asks.contains(&Ask::Approval);
        let gate = if is_about_a_gate { pending_gate(&of_run, &waived) } else { None };
        let ticket = Ticket {
            paths: folder.clone().map_or(paths, |folder| vec![folder]),
            rules: rules_asked(asks),
            drift: gate.as_ref().filter(|_| approves).map(|gate| gate.drift.clone()).unwrap_or_default(),
            is_lasting: is_lasting(asks),
            ..self.ticket_for(call, Channel::Dialog)
        };
        let code =
            short_hash(&sha256(format!("{} {} {asks:?} {:?}", ticket.terms, gist(call), ticket.drift))).to_owned();
        if !TicketState::Granted.take(workspace, &|name, _| name == code)?.is_empty() {
            tickets::open(workspace, &Ticket { via: Channel::Prompt, ..ticket }, commands)?;
            return Ok(HookReply::SILENT);
        }

        if !self.adapter().can_ask(self.payload) {
            // A typed hash approves the gate alone, so a call that asks for more gets a code of its own.
            let asks_more = !waived.is_empty()
                || named_run.is_some()
                || !ticket.drift.is_empty()
                || commands.iter().flatten().any(|word| word == "--waive-probes");
            let asked = gate.as_ref().filter(|_| approves).map(|gate| gate.question.clone());
            let way_out = match gate.and_then(|gate| gate.hash).filter(|_| !asks_more) {
                Some(hash) => format!("Show the person what waits. To approve, they reply with only `approve {hash}`."),
                None if asks.contains(&Ask::Approval) => String::new(),
                None => {
                    TicketState::Offered.put(workspace, &code, &ticket)?;
                    let asked =
                        asked.map(|question| format!("Show the person this question.\n{question}")).unwrap_or_default();
                    format!("{asked}The person can also allow this by replying with only `approve {code}`.")
                }
            };
            return Ok(HookReply::Block(format!("{}\n{way_out}", explain(verdict))));
        }
        tickets::open(workspace, &ticket, commands)?;
        Ok(HookReply::Ask(question(judgement, gate.filter(|_| approves), folder)))
    }

    /// Once the person has allowed two files in a folder, one more question covers the rest of it.
    fn folder_to_offer(&self, asked: &[String]) -> Option<String> {
        let folder =
            paths::parent(asked.first()?).filter(|folder| !folder.is_empty() && !paths::is_absolute(folder))?;
        // Allowing a folder lifts no default block.
        let is_in_folder = |path: &String| paths::parent(path) == Some(folder) && !paths::is_blocked_by_default(path);
        let run = self.workspace.active_run().ok().filter(|run| !run.opening.settings.each_file)?;
        let allowed = run.let_through().filter(|path| is_in_folder(path)).count();
        (allowed >= 2 && asked.iter().all(is_in_folder)).then(|| folder.into())
    }

    /// A ticket from before the contract changed records nothing.
    pub(super) fn record_yes(&self, ticket: &Ticket) -> Result<String> {
        if ticket.terms != terms(self.workspace) {
            return Ok(String::new());
        }
        allow_for_the_run(&self.as_person(ticket.via), &ticket.paths, &ticket.rules)
    }

    /// What came of a prompt that approves, if this is one.
    pub(super) fn typed_approval(&self) -> Result<Option<String>> {
        let Some(code) = self.adapter().typed_prompt(self.payload).and_then(approved_code) else { return Ok(None) };
        let (workspace, terms) = (self.workspace, terms(self.workspace));
        TicketState::Offered.take(workspace, &|_, ticket| ticket.terms != terms)?;
        let outcome = match TicketState::Offered.take(workspace, &|name, _| name == code)?.pop() {
            Some(ticket) if ticket.is_lasting => self.record_yes(&Ticket { via: Channel::Prompt, ..ticket }),
            Some(ticket) => TicketState::Granted
                .put(workspace, &code, &ticket)
                .map(|()| "The call that was blocked is allowed once. Make exactly the same call again.".into()),
            None if terms.is_empty() => return Ok(None),
            None => {
                let reply = run::approve(
                    &self.as_person(Channel::Prompt),
                    ApproveRequest { hash: Some(code), ..Default::default() },
                );
                reply.map(|reply| format!("{}\n{}", reply.message.trim_end(), reply.next.line()))
            }
        };
        if outcome.is_ok() {
            self.note_building();
        }
        Ok(Some(match outcome {
            Ok(message) => format!("planrail: {message}"),
            Err(error) => format!("planrail: nothing was approved: {}; {}.", error.message, error.help),
        }))
    }
}

/// The gate that an approval would pass, once it has waived these checks.
fn pending_gate(workspace: &Workspace, waived: &[String]) -> Option<PendingGate> {
    let observed = run::observed(workspace).ok()?.with_waivers(waived);
    let (gate, report) = (observed.status().gate()?, observed.status().report());
    let detail = match gate {
        Gate::Analysis => report.track_text(),
        Gate::Plan => report.plan_text(),
        Gate::Amendment => report.changes_text(),
        Gate::Findings => report.review_text(),
        Gate::Build | Gate::Review => report.last_gate_text(),
    };
    let hash = report.summary.hash;
    let contract = hash.as_ref().map(|hash| format!(" (contract {hash})")).unwrap_or_default();
    let waiver = if waived.is_empty() { String::new() } else { format!("{}, and ", waiver_words(waived)) };
    let drift = report.drift.into_iter().filter(|_| matches!(gate, Gate::Build | Gate::Review));
    let drift: BTreeMap<_, _> = drift.map(|drift| (drift.path, drift.content)).collect();
    let accepting = if drift.is_empty() { "" } else { "accept the changes outside the plan, and " };
    let question = format!("planrail: {waiver}{accepting}approve {}{contract}?\n{detail}", render::gate(gate));
    Some(PendingGate { question, hash, drift })
}

/// What the person is asked about a call. `gate` is the one that the call would approve.
pub(super) fn question(judgement: &Judgement, gate: Option<PendingGate>, folder: Option<String>) -> String {
    let Judgement { verdict, asks, .. } = judgement;
    let waived = waived_checks(commands_asked(judgement));
    match gate {
        Some(gate) if asks.len() == 1 => gate.question,
        Some(gate) => format!("{}\nThe same call also does this: {}", gate.question, list(&verdict.evidence)),
        None if !waived.is_empty() && asks.len() == 1 => format!("planrail: {}?", waiver_words(&waived)),
        None if is_lasting(asks) => {
            let what = folder.map_or("it".into(), |folder| format!("all of `{folder}/`"));
            format!("planrail: {}. Allow {what} for the rest of the run?", verdict.reason)
        }
        None if asks == &[Ask::Approval] => {
            format!("planrail: {}. Allow this one call? That does not approve the plan.", verdict.reason)
        }
        None if asks.len() == 1 => format!("planrail: {}. Allow it this once?", verdict.reason),
        None => format!("planrail: {}. Allow all of this once: {}?", verdict.reason, list(&verdict.evidence)),
    }
}

/// The gate that the call's own `planrail approve` would pass.
pub(super) fn gate_approved(workspace: &Workspace, judgement: &Judgement) -> Option<PendingGate> {
    approves(&judgement.asks).then(|| pending_gate(workspace, &waived_checks(commands_asked(judgement))))?
}

/// Records the paths and rules that the person allowed for the rest of the run, and returns a message for each.
pub(super) fn allow_for_the_run(person: &Workspace, paths: &[String], rules: &[String]) -> Result<String> {
    let mut messages = Vec::new();
    for id in rules {
        let reason = "the person allowed it in the agent's chat".into();
        messages.push(lessons::deviate_from_rule(person, RuleReasonRequest { id: id.clone(), reason })?.message);
    }
    if !paths.is_empty() {
        messages.push(run::accept(person, AcceptRequest { paths: paths.to_vec() })?.message);
    }
    Ok(messages.join(" "))
}

pub(super) struct PendingGate {
    question: String,
    hash: Option<String>,
    pub drift: BTreeMap<RepoPath, Content>,
}

/// What a call is about: its command or its file, or else all of its input.
fn gist(call: &ToolCall) -> String {
    let keys = ["command", "file_path", "filePath", "notebook_path"];
    keys.iter().find_map(|key| call.input.get(key)).map_or_else(|| call.input.to_string(), Value::to_string)
}
