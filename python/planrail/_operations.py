# Generated from the core by `make generate`. Do not edit.

from __future__ import annotations

import collections.abc as _abc
import os as _os
import typing as _t

from . import _engine
from . import types as _types
from ._host import Host

__all__ = [
    "explain",
    "lexicographic",
    "decision_tree",
    "shortest_path",
    "ordinal_mcda",
    "pairwise_ahp",
    "outranking",
    "hook",
    "skills",
]


def explain(
    *,
    code: str | None = None,
    host: Host | None = None,
) -> _types.Explanation:
    """Says what one of verify's or audit's rules finds, and how to mend it.

    Args:
        code: A finding's code. Every rule, if left out.
    """
    _answer: _types.Explanation = _engine.call(host, "explain", {**_engine.given({"code": code})})
    return _answer


def lexicographic(
    comparison: _types.ComparisonInput | _types.Comparison | None = None,
    /,
    *,
    constraints: _abc.Sequence[_types.HardConstraintInput | _types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.CandidateInput | _types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.PriorityInput | _types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgementInput | _types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestionInput | _types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.TransitionInput | _types.Transition] | None = None,
    host: Host | None = None,
) -> _types.Choice:
    """Ranks the feasible candidates by priorities in strict order.

    Args:
        constraints: The hard constraints. Soft ones are priorities.
        candidates: The options. `shortest_path` finds its own: they are routes.
        priorities: What the candidates are rated on, most important first. If left out: `request`, `correctness`, `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
        judgements: For `pairwise_ahp`.
        concordance: For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds, if left out.
        tree: For `decision_tree`. The first question is the root.
        start: For `shortest_path`: the state that the system is in.
        goal: For `shortest_path`: the state to reach.
        transitions: For `shortest_path`.
    """
    _answer: _types.Choice = _engine.call(host, "lexicographic", {**(comparison or {}), **_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def decision_tree(
    comparison: _types.ComparisonInput | _types.Comparison | None = None,
    /,
    *,
    constraints: _abc.Sequence[_types.HardConstraintInput | _types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.CandidateInput | _types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.PriorityInput | _types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgementInput | _types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestionInput | _types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.TransitionInput | _types.Transition] | None = None,
    host: Host | None = None,
) -> _types.Choice:
    """Follows known answers to the candidates still in reach.

    Args:
        constraints: The hard constraints. Soft ones are priorities.
        candidates: The options. `shortest_path` finds its own: they are routes.
        priorities: What the candidates are rated on, most important first. If left out: `request`, `correctness`, `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
        judgements: For `pairwise_ahp`.
        concordance: For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds, if left out.
        tree: For `decision_tree`. The first question is the root.
        start: For `shortest_path`: the state that the system is in.
        goal: For `shortest_path`: the state to reach.
        transitions: For `shortest_path`.
    """
    _answer: _types.Choice = _engine.call(host, "decision_tree", {**(comparison or {}), **_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def shortest_path(
    comparison: _types.ComparisonInput | _types.Comparison | None = None,
    /,
    *,
    constraints: _abc.Sequence[_types.HardConstraintInput | _types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.CandidateInput | _types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.PriorityInput | _types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgementInput | _types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestionInput | _types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.TransitionInput | _types.Transition] | None = None,
    host: Host | None = None,
) -> _types.Choice:
    """Finds the cheapest route that enters no forbidden state.

    Args:
        constraints: The hard constraints. Soft ones are priorities.
        candidates: The options. `shortest_path` finds its own: they are routes.
        priorities: What the candidates are rated on, most important first. If left out: `request`, `correctness`, `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
        judgements: For `pairwise_ahp`.
        concordance: For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds, if left out.
        tree: For `decision_tree`. The first question is the root.
        start: For `shortest_path`: the state that the system is in.
        goal: For `shortest_path`: the state to reach.
        transitions: For `shortest_path`.
    """
    _answer: _types.Choice = _engine.call(host, "shortest_path", {**(comparison or {}), **_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def ordinal_mcda(
    comparison: _types.ComparisonInput | _types.Comparison | None = None,
    /,
    *,
    constraints: _abc.Sequence[_types.HardConstraintInput | _types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.CandidateInput | _types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.PriorityInput | _types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgementInput | _types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestionInput | _types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.TransitionInput | _types.Transition] | None = None,
    host: Host | None = None,
) -> _types.Choice:
    """Compares the feasible candidates head to head on labels.

    Args:
        constraints: The hard constraints. Soft ones are priorities.
        candidates: The options. `shortest_path` finds its own: they are routes.
        priorities: What the candidates are rated on, most important first. If left out: `request`, `correctness`, `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
        judgements: For `pairwise_ahp`.
        concordance: For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds, if left out.
        tree: For `decision_tree`. The first question is the root.
        start: For `shortest_path`: the state that the system is in.
        goal: For `shortest_path`: the state to reach.
        transitions: For `shortest_path`.
    """
    _answer: _types.Choice = _engine.call(host, "ordinal_mcda", {**(comparison or {}), **_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def pairwise_ahp(
    comparison: _types.ComparisonInput | _types.Comparison | None = None,
    /,
    *,
    constraints: _abc.Sequence[_types.HardConstraintInput | _types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.CandidateInput | _types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.PriorityInput | _types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgementInput | _types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestionInput | _types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.TransitionInput | _types.Transition] | None = None,
    host: Host | None = None,
) -> _types.Choice:
    """Derives weights from pairwise judgements, and ranks by them.

    Args:
        constraints: The hard constraints. Soft ones are priorities.
        candidates: The options. `shortest_path` finds its own: they are routes.
        priorities: What the candidates are rated on, most important first. If left out: `request`, `correctness`, `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
        judgements: For `pairwise_ahp`.
        concordance: For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds, if left out.
        tree: For `decision_tree`. The first question is the root.
        start: For `shortest_path`: the state that the system is in.
        goal: For `shortest_path`: the state to reach.
        transitions: For `shortest_path`.
    """
    _answer: _types.Choice = _engine.call(host, "pairwise_ahp", {**(comparison or {}), **_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def outranking(
    comparison: _types.ComparisonInput | _types.Comparison | None = None,
    /,
    *,
    constraints: _abc.Sequence[_types.HardConstraintInput | _types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.CandidateInput | _types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.PriorityInput | _types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgementInput | _types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestionInput | _types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.TransitionInput | _types.Transition] | None = None,
    host: Host | None = None,
) -> _types.Choice:
    """Shortlists the feasible candidates that nothing outranks.

    Args:
        constraints: The hard constraints. Soft ones are priorities.
        candidates: The options. `shortest_path` finds its own: they are routes.
        priorities: What the candidates are rated on, most important first. If left out: `request`, `correctness`, `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
        judgements: For `pairwise_ahp`.
        concordance: For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds, if left out.
        tree: For `decision_tree`. The first question is the root.
        start: For `shortest_path`: the state that the system is in.
        goal: For `shortest_path`: the state to reach.
        transitions: For `shortest_path`.
    """
    _answer: _types.Choice = _engine.call(host, "outranking", {**(comparison or {}), **_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def hook(
    *,
    agent: _types.CodingAgent,
    event: _types.HookEvent,
    payload: _t.Any = None,
    root: str | _os.PathLike[str] | None = None,
    host: Host | None = None,
) -> _types.HookAnswer:
    """Answers one of an agent's hook events, in that agent's protocol.

    Args:
        payload: What the agent sent: the object, or its JSON text.
        root: A folder of the project, for a payload that names none. The current folder, if left out.
    """
    _answer: _types.HookAnswer = _engine.call(host, "hook", {"agent": agent, "event": event, **_engine.given({"payload": payload, "root": root})})
    return _answer


def skills(
    *,
    host: Host | None = None,
) -> _types.Skills:
    """The instructions, skill and slash commands that agents are given."""
    _answer: _types.Skills = _engine.call(host, "skills", {})
    return _answer


class WorkspaceMethods:
    def _call(self, operation: str, request: object) -> _t.Any:
        raise NotImplementedError

    def set_guardrails(
        self,
        *,
        guardrails: _t.Any = None,
        allow: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        block: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        require: _abc.Sequence[str] | None = None,
        constraints: _abc.Sequence[str] | None = None,
        remove: _abc.Sequence[str] | None = None,
    ) -> _types.Reply:
        """Changes the guardrails beyond what the plan says.

        Args:
            guardrails: kkt's `guardrails.json` or planrail's flat form, in place of all that was added so far.
            allow: Patterns to allow.
            block: Patterns to block.
            require: Commands that must pass.
            constraints: Hard constraints, in words.
            remove: Patterns, commands or constraints that were added earlier, to take out.
        """
        _answer: _types.Reply = self._call("set_guardrails", {**_engine.given({"guardrails": guardrails, "allow": allow, "block": block, "require": require, "constraints": constraints, "remove": remove})})
        return _answer

    def validate_guardrails(
        self,
        *,
        guardrails: _t.Any = None,
    ) -> _types.GuardrailsReport:
        """Finds mistakes in the run's guardrails, or in given ones.

        Args:
            guardrails: kkt's `guardrails.json` or planrail's flat form. The current run's latest, if left out.
        """
        _answer: _types.GuardrailsReport = self._call("validate_guardrails", {**_engine.given({"guardrails": guardrails})})
        return _answer

    def explain_call(
        self,
        *,
        call: _types.ToolCall,
    ) -> _types.ExplainedCall:
        """Judges a tool call, and lists the effects that were found."""
        _answer: _types.ExplainedCall = self._call("explain_call", {"call": call})
        return _answer

    def judge(
        self,
        *,
        checkpoint: _types.Checkpoint,
        call: _types.ToolCall | None = None,
    ) -> _types.Verdict:
        """Judges the run, or a tool call, at a checkpoint.

        Args:
            call: The tool call: about to run for `pre-tool`, or just ended for `post-tool`.
        """
        _answer: _types.Verdict = self._call("judge", {"checkpoint": checkpoint, **_engine.given({"call": call})})
        return _answer

    def start(
        self,
        *,
        request: str,
        tier: _types.Tier | None = None,
        mode: _types.Mode | None = None,
        deliverable: str | None = None,
        done: str | None = None,
        wrong: str | None = None,
        labels: _abc.Sequence[str] | None = None,
        quotes: _abc.Sequence[str] | None = None,
        path: str | _os.PathLike[str] | None = None,
        diff: str | None = None,
        another: bool | None = None,
        continues: str | None = None,
        unrelated: str | None = None,
        follow_up: bool | None = None,
    ) -> _types.Reply:
        """Begins a run from a request.

        Args:
            request: The person's request, word for word.
            mode: Config's `mode`, if left out. Only a person may choose `auto` where config does not.
            quotes: The words of the request that the track was read from.
            path: For review-only: the file or folder to review.
            diff: For review-only: the revision or range to compare with. `HEAD`, if neither this nor `path` is given.
            another: Begin it although another run is active. Only a person may.
            continues: An earlier run, whose criteria and requirement decisions this one inherits.
            unrelated: Why the request's likeness to an earlier run is chance.
            follow_up: A small change to the run that has just finished. It keeps that run's track and plan, and their approval.
        """
        _answer: _types.Reply = self._call("start", {"request": request, **_engine.given({"tier": tier, "mode": mode, "deliverable": deliverable, "done": done, "wrong": wrong, "labels": labels, "quotes": quotes, "path": path, "diff": diff, "another": another, "continues": continues, "unrelated": unrelated, "follow_up": follow_up})})
        return _answer

    def track(
        self,
        *,
        deliverable: str | None = None,
        done: str | None = None,
        wrong: str | None = None,
        labels: _abc.Sequence[str] | None = None,
        quotes: _abc.Sequence[str] | None = None,
        question: str | None = None,
    ) -> _types.Reply:
        """Records or corrects what the work is.

        Args:
            deliverable: What will exist when the work is finished.
            done: The condition that counts as done.
            wrong: The failure that this work must not have.
            labels: A free name for the kind of work. Several make a mix.
            quotes: The words of the request that this was read from.
            question: One question about the outcome, if the request leaves it open.
        """
        _answer: _types.Reply = self._call("track", {**_engine.given({"deliverable": deliverable, "done": done, "wrong": wrong, "labels": labels, "quotes": quotes, "question": question})})
        return _answer

    def plan(
        self,
        *,
        path: str | _os.PathLike[str] | None = None,
        text: str | None = None,
        plan: _types.JsonPlan | None = None,
        allow: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        block: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        require: _abc.Sequence[str] | None = None,
        reason: str | None = None,
    ) -> _types.Reply:
        """Verifies a plan, and proposes it as the contract.

        Args:
            path: A file or a plan's folder, in any format that `verify` reads.
            text: The text of a plan that is one file.
            plan: A plan in planrail's JSON.
            allow: Globs to allow, beyond the steps' files.
            block: Globs to block, beyond the non-goals.
            require: Commands that must pass, beyond the criteria's checks.
            reason: Why the plan changed. It is kept as a note.
        """
        _answer: _types.Reply = self._call("plan", {**_engine.given({"path": path, "text": text, "plan": plan, "allow": allow, "block": block, "require": require, "reason": reason})})
        return _answer

    def amend(
        self,
        *,
        path: str | _os.PathLike[str] | None = None,
        text: str | None = None,
        plan: _types.JsonPlan | None = None,
        allow: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        block: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        require: _abc.Sequence[str] | None = None,
        reason: str | None = None,
    ) -> _types.Reply:
        """Proposes a change to the plan, and says only what differs.

        Args:
            path: A file or a plan's folder, in any format that `verify` reads.
            text: The text of a plan that is one file.
            plan: A plan in planrail's JSON.
            allow: Globs to allow, beyond the steps' files.
            block: Globs to block, beyond the non-goals.
            require: Commands that must pass, beyond the criteria's checks.
            reason: Why the plan changed. It is kept as a note.
        """
        _answer: _types.Reply = self._call("amend", {**_engine.given({"path": path, "text": text, "plan": plan, "allow": allow, "block": block, "require": require, "reason": reason})})
        return _answer

    def add_criterion(
        self,
        *,
        text: str,
        id: str | None = None,
        check: str | None = None,
    ) -> _types.Reply:
        """Adds a criterion to the plan.

        Args:
            id: The next of C1, C2 and so on, if left out.
            check: A command that must exit 0, or a check as a goal file words it: `` `grep -c x f` prints 0 ``.
        """
        _answer: _types.Reply = self._call("add_criterion", {"text": text, **_engine.given({"id": id, "check": check})})
        return _answer

    def add_task(
        self,
        *,
        title: str,
        id: str | None = None,
        files: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        serves: _abc.Sequence[str] | None = None,
        after: _abc.Sequence[str] | None = None,
        check: str | None = None,
        probe: str | None = None,
    ) -> _types.Reply:
        """Adds a step to the plan.

        Args:
            id: The next of S1, S2 and so on, if left out.
            check: Worded as a criterion's check is.
            probe: A check that must be seen failing first.
        """
        _answer: _types.Reply = self._call("add_task", {"title": title, **_engine.given({"id": id, "files": files, "serves": serves, "after": after, "check": check, "probe": probe})})
        return _answer

    def approve(
        self,
        *,
        hash: str | None = None,
        note: str | None = None,
        waive_probes: bool | None = None,
        waive: _abc.Sequence[str] | None = None,
        accept: _abc.Sequence[str | _os.PathLike[str]] | None = None,
    ) -> _types.Reply:
        """Approves whatever the run waits on. Needs a person.

        Args:
            hash: The hash of the contract that the person saw, or its start. Any other contract is refused.
            waive_probes: At the last gate: let probes count that were never seen failing.
            waive: Checks that need not pass, each named by its command, or by the id of its criterion or step.
            accept: Paths whose drift stands, as for `accept`.
        """
        _answer: _types.Reply = self._call("approve", {**_engine.given({"hash": hash, "note": note, "waive_probes": waive_probes, "waive": waive, "accept": accept})})
        return _answer

    def reject(
        self,
        *,
        reason: str,
        kill: bool | None = None,
    ) -> _types.Reply:
        """Sends back whatever the run waits on, or kills the run.

        Args:
            kill: Abandon the run, instead of sending it back to be revised.
        """
        _answer: _types.Reply = self._call("reject", {"reason": reason, **_engine.given({"kill": kill})})
        return _answer

    def run(
        self,
    ) -> _types.Reply:
        """Takes a plan-only run on to building."""
        _answer: _types.Reply = self._call("run", {})
        return _answer

    def accept(
        self,
        *,
        paths: _abc.Sequence[str | _os.PathLike[str]] | None = None,
    ) -> _types.Reply:
        """Lets changes outside the guardrails stand. Needs a person.

        Args:
            paths: With none, all of the drift. An unlisted file or folder stays open for the rest of the run; a blocked one only as it is now.
        """
        _answer: _types.Reply = self._call("accept", {**_engine.given({"paths": paths})})
        return _answer

    def start_task(
        self,
        *,
        id: str,
    ) -> _types.Reply:
        """Starts a step whose dependencies are settled."""
        _answer: _types.Reply = self._call("start_task", {"id": id})
        return _answer

    def finish_tasks(
        self,
        *,
        ids: _abc.Sequence[str],
    ) -> _types.Reply:
        """Finishes steps whose checks are met, or that have none."""
        _answer: _types.Reply = self._call("finish_tasks", {"ids": ids})
        return _answer

    def skip_tasks(
        self,
        *,
        ids: _abc.Sequence[str],
        reason: str,
    ) -> _types.Reply:
        """Leaves steps out, with a reason."""
        _answer: _types.Reply = self._call("skip_tasks", {"ids": ids, "reason": reason})
        return _answer

    def evidence(
        self,
        *,
        text: str,
        criteria: _abc.Sequence[str] | None = None,
        steps: _abc.Sequence[str] | None = None,
        all: bool | None = None,
        command: str | None = None,
    ) -> _types.Reply:
        """Attests to criteria or steps that have no command.

        Args:
            criteria: The criteria that it is for. An id that is no criterion's may be a step's.
            all: For every criterion that has no command.
            command: A command that the evidence came from. It is recorded, not run.
        """
        _answer: _types.Reply = self._call("evidence", {"text": text, **_engine.given({"criteria": criteria, "steps": steps, "all": all, "command": command})})
        return _answer

    def progress(
        self,
        *,
        text: str,
    ) -> _types.Reply:
        """Records how the work is going."""
        _answer: _types.Reply = self._call("progress", {"text": text})
        return _answer

    def notes(
        self,
        *,
        text: str,
    ) -> _types.Reply:
        """Records an observation or an assumption."""
        _answer: _types.Reply = self._call("notes", {"text": text})
        return _answer

    def block(
        self,
        *,
        reason: str,
        kind: _types.StopKind | None = None,
        unblock: str | None = None,
        step: str | None = None,
        criterion: str | None = None,
    ) -> _types.Reply:
        """Raises a stop condition.

        Args:
            unblock: The smallest thing that would lift it. Each kind has a default.
            step: Stop only this step.
            criterion: The criterion that cannot be met.
        """
        _answer: _types.Reply = self._call("block", {"reason": reason, **_engine.given({"kind": kind, "unblock": unblock, "step": step, "criterion": criterion})})
        return _answer

    def unblock(
        self,
        *,
        number: int | None = None,
        note: str | None = None,
    ) -> _types.Reply:
        """Clears stop conditions.

        Args:
            number: Every open stop, if left out.
            note: What lifted it.
        """
        _answer: _types.Reply = self._call("unblock", {**_engine.given({"number": number, "note": note})})
        return _answer

    def usage(
        self,
        *,
        tokens: int,
        total: bool | None = None,
    ) -> _types.Reply:
        """Reports token usage.

        Args:
            tokens: Used since the last report.
            total: Whether `tokens` is instead all that the run has used.
        """
        _answer: _types.Reply = self._call("usage", {"tokens": tokens, **_engine.given({"total": total})})
        return _answer

    def limit(
        self,
        *,
        iterations: int | None = None,
        tokens: int | None = None,
        fix_rounds: int | None = None,
    ) -> _types.Reply:
        """Changes the run's limits. Needs a person."""
        _answer: _types.Reply = self._call("limit", {**_engine.given({"iterations": iterations, "tokens": tokens, "fix_rounds": fix_rounds})})
        return _answer

    def review(
        self,
        *,
        verdict: _types.ReviewVerdict | None = None,
        findings: _abc.Sequence[_types.ReviewFindingInput | _types.ReviewFinding] | None = None,
        summary: str | None = None,
        reviewer: str | None = None,
        self_review: bool | None = None,
        lessons: _abc.Sequence[str] | None = None,
        text: str | None = None,
    ) -> _types.Reply:
        """Records a review and its findings.

        Args:
            verdict: Follows from the findings, if left out.
            findings: All that are open. An earlier finding that is not repeated counts as fixed.
            reviewer: Who reviewed. An agent's review that names nobody is recorded as a self-review, and any other name than its own as its claim.
            lessons: What later work should know. They go to `memory.md`, and into later briefs.
            text: A reviewer's answer as it came: the review or its findings as JSON, in a code fence or not. The other keys override it.
        """
        _answer: _types.Reply = self._call("review", {**_engine.given({"verdict": verdict, "findings": findings, "summary": summary, "reviewer": reviewer, "self_review": self_review, "lessons": lessons, "text": text})})
        return _answer

    def done(
        self,
    ) -> _types.Reply:
        """Closes the run on fresh proof, and gives its certificate."""
        _answer: _types.Reply = self._call("done", {})
        return _answer

    def abort(
        self,
        *,
        reason: str | None = None,
    ) -> _types.Reply:
        """Abandons the run. Needs a person."""
        _answer: _types.Reply = self._call("abort", {**_engine.given({"reason": reason})})
        return _answer

    def pause(
        self,
    ) -> _types.Status:
        """Sets the current run aside. Needs a person."""
        _answer: _types.Status = self._call("pause", {})
        return _answer

    def switch(
        self,
        *,
        id: str,
    ) -> _types.Reply:
        """Makes a run the current one here. Needs a person."""
        _answer: _types.Reply = self._call("switch", {"id": id})
        return _answer

    def status(
        self,
    ) -> _types.Status:
        """Says where every run stands."""
        _answer: _types.Status = self._call("status", {})
        return _answer

    def next(
        self,
    ) -> _types.Next:
        """Says what to do now."""
        _answer: _types.Next = self._call("next", {})
        return _answer

    def show(
        self,
        *,
        part: _types.ShowPart | None = None,
    ) -> _types.Shown:
        """Shows the run, or one part of it."""
        _answer: _types.Shown = self._call("show", {**_engine.given({"part": part})})
        return _answer

    def resume(
        self,
    ) -> _types.Brief:
        """Gives a fresh agent what it needs to go on."""
        _answer: _types.Brief = self._call("resume", {})
        return _answer

    def brief(
        self,
        *,
        role: _types.BriefRole | None = None,
    ) -> _types.Brief:
        """Gives the brief for a planner, a builder or a reviewer.

        Args:
            role: Follows from the run's stage, if left out.
        """
        _answer: _types.Brief = self._call("brief", {**_engine.given({"role": role})})
        return _answer

    def shape(
        self,
        *,
        understanding: str | None = None,
        gaps: _abc.Sequence[str] | None = None,
        pushback: _abc.Sequence[str] | None = None,
        additions: _abc.Sequence[str] | None = None,
        options: _abc.Sequence[_types.ShapeOption] | None = None,
        recommendation: str | None = None,
        clear_cut: str | None = None,
        mentor: _abc.Sequence[str] | None = None,
        questions: _abc.Sequence[_types.QuestionInput | _types.Question] | None = None,
        ambiguity: _types.Ambiguity | None = None,
        affects: _abc.Sequence[str] | None = None,
        route: _types.ShapeRoute | None = None,
        chosen: _types.ChosenOption | None = None,
    ) -> _types.ShapeReply:
        """Records a request or feedback, thought through.

        Args:
            understanding: The request in your own words, with what it is for.
            gaps: What is missing for it to work.
            pushback: Where it works against its own goal, and why.
            additions: What would make it clearly better.
            options: Two to four approaches that really differ.
            recommendation: The id of the option that you would choose.
            clear_cut: In place of options: why the request has only one sensible reading.
            mentor: Principles that the person could use again.
            questions: Only what blocks the choice.
            affects: For feedback: the tasks that it reshapes.
            route: If left out, it follows from the options and questions.
        """
        _answer: _types.ShapeReply = self._call("shape", {**_engine.given({"understanding": understanding, "gaps": gaps, "pushback": pushback, "additions": additions, "options": options, "recommendation": recommendation, "clear_cut": clear_cut, "mentor": mentor, "questions": questions, "ambiguity": ambiguity, "affects": affects, "route": route, "chosen": chosen})})
        return _answer

    def answer_shape(
        self,
        *,
        chosen: _types.ChosenOption | None = None,
        answers: _abc.Sequence[str] | None = None,
    ) -> _types.ShapeReply:
        """Records the person's reply to an open shape.

        Args:
            answers: Their words on each open question, in order.
        """
        _answer: _types.ShapeReply = self._call("answer_shape", {**_engine.given({"chosen": chosen, "answers": answers})})
        return _answer

    def discard_shape(
        self,
    ) -> _types.Next:
        """Drops a shape that still waits for its run."""
        _answer: _types.Next = self._call("discard_shape", {})
        return _answer

    def feedback(
        self,
        *,
        text: str,
    ) -> _types.Reply:
        """Records the person's reaction to the work.

        Args:
            text: Word for word.
        """
        _answer: _types.Reply = self._call("feedback", {"text": text})
        return _answer

    def run_from_model(
        self,
        *,
        id: str | None = None,
        as_loop: bool | None = None,
        mode: _types.Mode | None = None,
    ) -> _types.Reply:
        """Begins a run that executes a model.

        Args:
            id: The run that holds the model. The latest of the model tier, if left out.
            as_loop: Begin in the loop tier, not the run tier.
        """
        _answer: _types.Reply = self._call("run_from_model", {**_engine.given({"id": id, "as_loop": as_loop, "mode": mode})})
        return _answer

    def intent(
        self,
        *,
        method: _types.IntentMethod | None = None,
        reason: str | None = None,
        text: str | None = None,
        blocker: str | None = None,
        evidence: str | None = None,
        goal: str | None = None,
        behaviour: str | None = None,
        success: _abc.Sequence[str] | None = None,
        scope: str | None = None,
        anti_goals: _abc.Sequence[str] | None = None,
        whys: _abc.Sequence[str] | None = None,
        obstacles: _abc.Sequence[str] | None = None,
        examples: _abc.Sequence[str] | None = None,
        counterexamples: _abc.Sequence[str] | None = None,
        priorities: _abc.Sequence[str] | None = None,
        constraints: _abc.Sequence[str] | None = None,
        questions: _abc.Sequence[_types.QuestionInput | _types.Question] | None = None,
        ambiguity: _types.Ambiguity | None = None,
    ) -> _types.LayerReply:
        """Records what the person means.

        Args:
            reason: Why this method suits the request.
            blocker: Why discovery cannot begin, with the smallest change that would let it.
            evidence: The new evidence that reopens this layer.
            behaviour: What should happen.
            success: What the person will see when it works.
            scope: Where the work ends.
            whys: Each answers \"why?\" of the one before, starting from the goal.
            priorities: Most important first.
            constraints: Only those that the person stated.
        """
        _answer: _types.LayerReply = self._call("intent", {**_engine.given({"method": method, "reason": reason, "text": text, "blocker": blocker, "evidence": evidence, "goal": goal, "behaviour": behaviour, "success": success, "scope": scope, "anti_goals": anti_goals, "whys": whys, "obstacles": obstacles, "examples": examples, "counterexamples": counterexamples, "priorities": priorities, "constraints": constraints, "questions": questions, "ambiguity": ambiguity})})
        return _answer

    def discovery(
        self,
        *,
        method: _types.DiscoveryMethod | None = None,
        reason: str | None = None,
        text: str | None = None,
        blocker: str | None = None,
        evidence: str | None = None,
        facts: _abc.Sequence[_types.ObservedFactInput | _types.ObservedFact] | None = None,
        inferences: _abc.Sequence[str] | None = None,
        assumptions: _abc.Sequence[str] | None = None,
        unknowns: _abc.Sequence[str] | None = None,
        missing_tools: _abc.Sequence[str] | None = None,
        negative_searches: _abc.Sequence[str] | None = None,
        validation_paths: _abc.Sequence[str] | None = None,
        trace: _abc.Sequence[_types.TraceRowInput | _types.TraceRow] | None = None,
        couplings: _abc.Sequence[_types.CouplingInput | _types.Coupling] | None = None,
        prior_plan: str | None = None,
    ) -> _types.LayerReply:
        """Records what the repository shows.

        Args:
            reason: Why this method suits the request.
            blocker: Why modelling cannot begin, with the smallest change that would let it.
            evidence: The new evidence that reopens this layer.
            facts: Only what was observed.
            missing_tools: Tools that were wanted and not available.
            negative_searches: What was looked for and not found.
            validation_paths: The commands and tests that could prove the work.
            prior_plan: The path of an earlier plan. Its verified claims join the facts, and the rest the assumptions.
        """
        _answer: _types.LayerReply = self._call("discovery", {**_engine.given({"method": method, "reason": reason, "text": text, "blocker": blocker, "evidence": evidence, "facts": facts, "inferences": inferences, "assumptions": assumptions, "unknowns": unknowns, "missing_tools": missing_tools, "negative_searches": negative_searches, "validation_paths": validation_paths, "trace": trace, "couplings": couplings, "prior_plan": prior_plan})})
        return _answer

    def model(
        self,
        *,
        method: _types.ModelMethod | None = None,
        reason: str | None = None,
        text: str | None = None,
        blocker: str | None = None,
        evidence: str | None = None,
        objective: str | None = None,
        variables: _abc.Sequence[_types.DecisionVariable] | None = None,
        comparison: _types.ComparisonInput | _types.Comparison | None = None,
        selected: str | None = None,
        why: str | None = None,
        files: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        surfaces: _abc.Sequence[str] | None = None,
        blocked_paths: _abc.Sequence[str] | None = None,
        commands: _abc.Sequence[str] | None = None,
        validation: _abc.Sequence[str] | None = None,
        implications: _abc.Sequence[str] | None = None,
        risks: _abc.Sequence[str] | None = None,
    ) -> _types.LayerReply:
        """Records the candidates, and computes the choice.

        Args:
            reason: Why this method suits the choice.
            blocker: Why the work cannot begin, with the smallest change that would let it.
            evidence: The new evidence that reopens this layer.
            objective: What the best plan does best.
            selected: A candidate's id. The winner, if left out.
            why: Why that one. Needed when it is not the sole winner.
            files: The paths and patterns that the work will write. They become the guardrails' allowed paths.
            surfaces: What else it changes: interfaces, data, operations.
            blocked_paths: They become the guardrails' blocked paths.
            commands: They become the guardrails' required commands.
            validation: The proof needed, beyond those commands.
            implications: What the choice means for how the work is done.
            risks: What validation will not prove.
        """
        _answer: _types.LayerReply = self._call("model", {**_engine.given({"method": method, "reason": reason, "text": text, "blocker": blocker, "evidence": evidence, "objective": objective, "variables": variables, "comparison": comparison, "selected": selected, "why": why, "files": files, "surfaces": surfaces, "blocked_paths": blocked_paths, "commands": commands, "validation": validation, "implications": implications, "risks": risks})})
        return _answer

    def assimilate(
        self,
        *,
        path: str | _os.PathLike[str] | None = None,
        text: str | None = None,
        request: str | None = None,
    ) -> _types.Assimilation:
        """Sorts an earlier plan's claims, and checks them.

        Args:
            request: The person's own words. The active run's request, if left out.
        """
        _answer: _types.Assimilation = self._call("assimilate", {**_engine.given({"path": path, "text": text, "request": request})})
        return _answer

    def graph(
        self,
    ) -> _types.TaskGraph:
        """Gives the ready tasks, the waves and who owns what."""
        _answer: _types.TaskGraph = self._call("graph", {})
        return _answer

    def delegate(
        self,
        *,
        task: str | None = None,
        worker: str | None = None,
        no_probe: str | None = None,
    ) -> _types.Delegation:
        """Claims a task for a worker, and gives its brief.

        Args:
            task: The first that is ready, if left out.
            worker: A name for the worker, for the record.
            no_probe: Why no command can detect the named task's outcome.
        """
        _answer: _types.Delegation = self._call("delegate", {**_engine.given({"task": task, "worker": worker, "no_probe": no_probe})})
        return _answer

    def release_task(
        self,
        *,
        task: str,
    ) -> _types.Reply:
        """Takes a task back from a worker that is gone."""
        _answer: _types.Reply = self._call("release_task", {"task": task})
        return _answer

    def ask(
        self,
        *,
        question: str,
        task: str | None = None,
    ) -> _types.Reply:
        """Pauses a task with a question about its contract.

        Args:
            task: The caller's own task, if left out.
        """
        _answer: _types.Reply = self._call("ask", {"question": question, **_engine.given({"task": task})})
        return _answer

    def invalidate(
        self,
        *,
        task: str,
        reason: str | None = None,
        probe: str | None = None,
        no_probe: str | None = None,
        feedback: bool | None = None,
    ) -> _types.Reply:
        """Reopens a task, and what was built on it.

        Args:
            reason: The defect.
            probe: A check that fails because of the defect. Adding it is an amendment.
            no_probe: Why no command can detect the defect. Accepted once for each task.
            feedback: Reopen it for the feedback whose shape names it, at no repair cost.
        """
        _answer: _types.Reply = self._call("invalidate", {"task": task, **_engine.given({"reason": reason, "probe": probe, "no_probe": no_probe, "feedback": feedback})})
        return _answer

    def diagnose(
        self,
    ) -> _types.Diagnosis:
        """Lists the run's exceptions and stalls."""
        _answer: _types.Diagnosis = self._call("diagnose", {})
        return _answer

    def save(
        self,
        *,
        path: str | _os.PathLike[str] | None = None,
        text: str | None = None,
        specification: _types.SpecificationInput | _types.Specification | None = None,
        name: str | None = None,
    ) -> _types.Saved:
        """Archives a document with the run.

        Args:
            specification: The run's specification, which its page shows.
            name: The file's own name, if left out. Saving under a name again replaces the document; the log keeps both.
        """
        _answer: _types.Saved = self._call("save", {**_engine.given({"path": path, "text": text, "specification": specification, "name": name})})
        return _answer

    def rules(
        self,
        *,
        all: bool | None = None,
        category: _types.RuleCategory | None = None,
    ) -> _types.RulesReport:
        """Lists the learned rules, and those that wait for a person.

        Args:
            all: Retired rules too.
        """
        _answer: _types.RulesReport = self._call("rules", {**_engine.given({"all": all, "category": category})})
        return _answer

    def propose_rule(
        self,
        *,
        text: str,
        category: _types.RuleCategory | None = None,
        context: str | None = None,
        origin: _types.RuleOrigin | None = None,
        paths: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        commands: _abc.Sequence[str] | None = None,
        replaces: _abc.Sequence[str] | None = None,
        save: bool | None = None,
    ) -> _types.RuleChange:
        """Proposes a rule, or one that replaces others.

        Args:
            text: One line that says what to do.
            category: If left out, that of the rule it replaces, or else `process`.
            context: Why the rule exists.
            paths: The guard asks before a write to one of these globs.
            commands: The guard asks before a command that has these words.
            replaces: The rules that it takes the place of: one evolves, and several are consolidated.
            save: Save it at once. That needs a person.
        """
        _answer: _types.RuleChange = self._call("propose_rule", {"text": text, **_engine.given({"category": category, "context": context, "origin": origin, "paths": paths, "commands": commands, "replaces": replaces, "save": save})})
        return _answer

    def save_rule(
        self,
        *,
        id: str | None = None,
        text: str | None = None,
        category: _types.RuleCategory | None = None,
    ) -> _types.RuleChange:
        """Saves a proposed rule. It needs a person.

        Args:
            id: The proposal, such as `P1`. It may be left out if only one waits.
        """
        _answer: _types.RuleChange = self._call("save_rule", {**_engine.given({"id": id, "text": text, "category": category})})
        return _answer

    def discard_rule(
        self,
        *,
        id: str | None = None,
    ) -> _types.RuleChange:
        """Drops a proposed rule.

        Args:
            id: It may be left out if only one waits.
        """
        _answer: _types.RuleChange = self._call("discard_rule", {**_engine.given({"id": id})})
        return _answer

    def deprecate_rule(
        self,
        *,
        id: str,
        reason: str,
    ) -> _types.RuleChange:
        """Retires a rule. It needs a person."""
        _answer: _types.RuleChange = self._call("deprecate_rule", {"id": id, "reason": reason})
        return _answer

    def deviate_from_rule(
        self,
        *,
        id: str,
        reason: str,
    ) -> _types.RuleChange:
        """Records why this run departs from a rule."""
        _answer: _types.RuleChange = self._call("deviate_from_rule", {"id": id, "reason": reason})
        return _answer

    def memory(
        self,
        *,
        add: _abc.Sequence[str] | None = None,
    ) -> _types.MemoryReport:
        """Lists the lessons that briefs carry, after adding any given."""
        _answer: _types.MemoryReport = self._call("memory", {**_engine.given({"add": add})})
        return _answer

    def backlog(
        self,
        *,
        all: bool | None = None,
    ) -> _types.BacklogReport:
        """Lists what runs left for later.

        Args:
            all: Done and rejected items too.
        """
        _answer: _types.BacklogReport = self._call("backlog", {**_engine.given({"all": all})})
        return _answer

    def add_to_backlog(
        self,
        *,
        text: str,
    ) -> _types.BacklogItem:
        """Leaves something for later."""
        _answer: _types.BacklogItem = self._call("add_to_backlog", {"text": text})
        return _answer

    def mark_backlog(
        self,
        *,
        id: str,
        status: _types.BacklogStatus,
        reason: str | None = None,
    ) -> _types.BacklogItem:
        """Marks a backlog item done, rejected or open.

        Args:
            reason: Needed for `rejected`.
        """
        _answer: _types.BacklogItem = self._call("mark_backlog", {"id": id, "status": status, **_engine.given({"reason": reason})})
        return _answer

    def prune(
        self,
        *,
        dry_run: bool | None = None,
    ) -> _types.PruneReport:
        """Removes the oldest finished runs, keeping their open backlog.

        Args:
            dry_run: Only say what would go.
        """
        _answer: _types.PruneReport = self._call("prune", {**_engine.given({"dry_run": dry_run})})
        return _answer

    def scopes(
        self,
        *,
        scope: str | None = None,
    ) -> _types.ScopeList:
        """Reports each scope's sprints, tasks and debt.

        Args:
            scope: If left out, that of the current sprint, or the only one that has work left.
        """
        _answer: _types.ScopeList = self._call("scopes", {**_engine.given({"scope": scope})})
        return _answer

    def scope_next(
        self,
        *,
        scope: str | None = None,
    ) -> _types.Next:
        """Says what to do now in a scope.

        Args:
            scope: If left out, that of the current sprint, or the only one that has work left.
        """
        _answer: _types.Next = self._call("scope_next", {**_engine.given({"scope": scope})})
        return _answer

    def create_scope(
        self,
        *,
        name: str,
        about: str | None = None,
    ) -> _types.ScopeChange:
        """Makes a scope's folder.

        Args:
            name: Its folder's name: letters, digits, `-`, `_` and `.`.
            about: What the work is about.
        """
        _answer: _types.ScopeChange = self._call("create_scope", {"name": name, **_engine.given({"about": about})})
        return _answer

    def add_finding(
        self,
        *,
        scope: str | None = None,
        title: str,
        severity: _types.ReviewSeverity,
        summary: str | None = None,
        details: str | None = None,
        files: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        recommendations: _abc.Sequence[str] | None = None,
    ) -> _types.ScopeChange:
        """Records something that a scope's analysis found.

        Args:
            summary: The title, if left out.
            files: The files that it affects.
        """
        _answer: _types.ScopeChange = self._call("add_finding", {"title": title, "severity": severity, **_engine.given({"scope": scope, "summary": summary, "details": details, "files": files, "recommendations": recommendations})})
        return _answer

    def add_roadmap_sprint(
        self,
        *,
        scope: str | None = None,
        title: str,
        focus: str | None = None,
        kind: _types.SprintType | None = None,
        findings: _abc.Sequence[int] | None = None,
        version: str | None = None,
        after: _abc.Sequence[int] | None = None,
        phases: _abc.Sequence[str] | None = None,
    ) -> _types.ScopeChange:
        """Adds a sprint to a scope's roadmap.

        Args:
            focus: What it is to achieve. The title, if left out.
            findings: The numbers of the findings that it answers.
            version: The version that it aims at.
            after: The numbers of the sprints that it depends on.
            phases: Suggested phases, each a name, perhaps followed by ` — ` and an objective.
        """
        _answer: _types.ScopeChange = self._call("add_roadmap_sprint", {"title": title, **_engine.given({"scope": scope, "focus": focus, "kind": kind, "findings": findings, "version": version, "after": after, "phases": phases})})
        return _answer

    def start_sprint(
        self,
        *,
        scope: str | None = None,
        deliverable: str | None = None,
        done: str | None = None,
        wrong: str | None = None,
        another: bool | None = None,
    ) -> _types.ScopeChange:
        """Starts the next sprint as a run, or picks up the open one.

        Args:
            another: Start although another run is active. Only a person may.
        """
        _answer: _types.ScopeChange = self._call("start_sprint", {**_engine.given({"scope": scope, "deliverable": deliverable, "done": done, "wrong": wrong, "another": another})})
        return _answer

    def add_sprint_task(
        self,
        *,
        scope: str | None = None,
        title: str,
        phase: str | None = None,
        files: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        checks: _abc.Sequence[str] | None = None,
        verify: str | None = None,
        after: _abc.Sequence[str] | None = None,
        reason: str | None = None,
    ) -> _types.ScopeChange:
        """Adds a task to the open sprint.

        Args:
            phase: The phase's name or number. A new name makes a new phase. The last phase, if left out.
            files: The paths and globs that it writes.
            checks: Commands that must exit 0, or checks as a goal file words them.
            verify: A check in words, which needs evidence.
            after: The tasks that must finish first.
            reason: Why emergent work is needed.
        """
        _answer: _types.ScopeChange = self._call("add_sprint_task", {"title": title, **_engine.given({"scope": scope, "phase": phase, "files": files, "checks": checks, "verify": verify, "after": after, "reason": reason})})
        return _answer

    def carry_tasks(
        self,
        *,
        scope: str | None = None,
        tasks: _abc.Sequence[str],
        reason: str,
    ) -> _types.ScopeChange:
        """Carries tasks over to the next sprint."""
        _answer: _types.ScopeChange = self._call("carry_tasks", {"tasks": tasks, "reason": reason, **_engine.given({"scope": scope})})
        return _answer

    def dispose_recommendation(
        self,
        *,
        scope: str | None = None,
        number: int,
        action: _types.DispositionAction,
        place: str | None = None,
        reason: str,
    ) -> _types.ScopeChange:
        """Answers a recommendation of the last sprint.

        Args:
            number: The recommendation's number.
            place: The phase, task or later sprint that takes it up.
        """
        _answer: _types.ScopeChange = self._call("dispose_recommendation", {"number": number, "action": action, "reason": reason, **_engine.given({"scope": scope, "place": place})})
        return _answer

    def adjust_estimate(
        self,
        *,
        scope: str | None = None,
        task: str,
        rule: str,
        before: str,
        after: str,
    ) -> _types.ScopeChange:
        """Notes that a rule adjusted a task's estimate.

        Args:
            before: The estimate without the rule, in any unit.
        """
        _answer: _types.ScopeChange = self._call("adjust_estimate", {"task": task, "rule": rule, "before": before, "after": after, **_engine.given({"scope": scope})})
        return _answer

    def retro(
        self,
        *,
        scope: str | None = None,
        went_well: _abc.Sequence[str] | None = None,
        went_badly: _abc.Sequence[str] | None = None,
        surprises: _abc.Sequence[str] | None = None,
        debt: _abc.Sequence[str] | None = None,
        recommendations: _abc.Sequence[str] | None = None,
    ) -> _types.ScopeChange:
        """Writes the open sprint's retro.

        Args:
            debt: Each becomes a row of the debt table.
            recommendations: The next sprint must dispose of each.
        """
        _answer: _types.ScopeChange = self._call("retro", {**_engine.given({"scope": scope, "went_well": went_well, "went_badly": went_badly, "surprises": surprises, "debt": debt, "recommendations": recommendations})})
        return _answer

    def handoff(
        self,
        *,
        scope: str | None = None,
        hypotheses: _abc.Sequence[str] | None = None,
        decisions: _abc.Sequence[str] | None = None,
        corrections: _abc.Sequence[str] | None = None,
    ) -> _types.ScopeChange:
        """Refreshes a scope's handoff and re-entry prompts.

        Args:
            decisions: Decisions still to be made.
            corrections: What the person corrected.
        """
        _answer: _types.ScopeChange = self._call("handoff", {**_engine.given({"scope": scope, "hypotheses": hypotheses, "decisions": decisions, "corrections": corrections})})
        return _answer

    def add_debt(
        self,
        *,
        scope: str | None = None,
        item: str,
        origin: str | None = None,
        target: int | None = None,
    ) -> _types.ScopeChange:
        """Records technical debt.

        Args:
            origin: Where it was found. The current sprint and phase, if left out.
            target: The sprint that should deal with it.
        """
        _answer: _types.ScopeChange = self._call("add_debt", {"item": item, **_engine.given({"scope": scope, "origin": origin, "target": target})})
        return _answer

    def set_debt(
        self,
        *,
        scope: str | None = None,
        number: int,
        status: _types.DebtStatus,
        reason: str | None = None,
        target: int | None = None,
    ) -> _types.ScopeChange:
        """Changes the status of technical debt.

        Args:
            reason: Needed for `deferred`.
            target: The sprint that should deal with it. Needed for `deferred`.
        """
        _answer: _types.ScopeChange = self._call("set_debt", {"number": number, "status": status, **_engine.given({"scope": scope, "reason": reason, "target": target})})
        return _answer

    def import_workflows(
        self,
        *,
        dry_run: bool | None = None,
    ) -> _types.ImportReport:
        """Brings over the state of kkt, kaizen, zetetic goals, amaleh and kyro.

        Args:
            dry_run: Only say what would come over.
        """
        _answer: _types.ImportReport = self._call("import_workflows", {**_engine.given({"dry_run": dry_run})})
        return _answer

    def install(
        self,
        *,
        agents: _abc.Sequence[_types.CodingAgent] | None = None,
        scope: _types.InstallScope | None = None,
        local: bool | None = None,
        dry_run: bool | None = None,
    ) -> _types.InstallReport:
        """Adds planrail's hooks, instructions and skills to agents' settings.

        Args:
            local: Leave nothing to commit.
            dry_run: Report the changes without making them.
        """
        _answer: _types.InstallReport = self._call("install", {**_engine.given({"agents": agents, "scope": scope, "local": local, "dry_run": dry_run})})
        return _answer

    def sync(
        self,
        *,
        agents: _abc.Sequence[_types.CodingAgent] | None = None,
        scope: _types.InstallScope | None = None,
        dry_run: bool | None = None,
    ) -> _types.InstallReport:
        """Brings the installed files up to date with this version.

        Args:
            agents: Every installed agent, if left out.
            dry_run: Report the changes without making them.
        """
        _answer: _types.InstallReport = self._call("sync", {**_engine.given({"agents": agents, "scope": scope, "dry_run": dry_run})})
        return _answer

    def uninstall(
        self,
        *,
        agents: _abc.Sequence[_types.CodingAgent] | None = None,
        scope: _types.InstallScope | None = None,
        dry_run: bool | None = None,
    ) -> _types.InstallReport:
        """Takes out what `install` added.

        Args:
            agents: Every installed agent, if left out.
            dry_run: Report the changes without making them.
        """
        _answer: _types.InstallReport = self._call("uninstall", {**_engine.given({"agents": agents, "scope": scope, "dry_run": dry_run})})
        return _answer

    def doctor(
        self,
    ) -> _types.DoctorReport:
        """Checks the installation, the workspace and the context budgets."""
        _answer: _types.DoctorReport = self._call("doctor", {})
        return _answer

    def html(
        self,
        *,
        target: str | None = None,
        kind: _types.PageKind | None = None,
        fragment: bool | None = None,
    ) -> _types.HtmlPage:
        """Draws a plan, a run or the project as one page.

        Args:
            target: A run's id, or a plan's file or folder. If left out, the current run, or the project if there is none.
            kind: Told from `target`, if left out.
            fragment: Give only the page's content, without its style and script, as `<planrail-viewer>` takes it.
        """
        _answer: _types.HtmlPage = self._call("html", {**_engine.given({"target": target, "kind": kind, "fragment": fragment})})
        return _answer

    def init(
        self,
    ) -> _types.InitReport:
        """Writes a first config file, with the checks that the project suggests."""
        _answer: _types.InitReport = self._call("init", {})
        return _answer

    def replay(
        self,
        *,
        check: bool | None = None,
    ) -> _types.ReplayReport:
        """Verifies the run's whole log, and rebuilds its views.

        Args:
            check: Only compare, and write nothing.
        """
        _answer: _types.ReplayReport = self._call("replay", {**_engine.given({"check": check})})
        return _answer

    def repair(
        self,
        *,
        dry_run: bool | None = None,
    ) -> _types.RepairReport:
        """Saves the intact part of a damaged log, and keeps the damaged copy.

        Args:
            dry_run: Say what would be saved, and write nothing.
        """
        _answer: _types.RepairReport = self._call("repair", {**_engine.given({"dry_run": dry_run})})
        return _answer


class AsyncWorkspaceMethods:
    async def _call(self, operation: str, request: object) -> _t.Any:
        raise NotImplementedError

    async def set_guardrails(
        self,
        *,
        guardrails: _t.Any = None,
        allow: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        block: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        require: _abc.Sequence[str] | None = None,
        constraints: _abc.Sequence[str] | None = None,
        remove: _abc.Sequence[str] | None = None,
    ) -> _types.Reply:
        """Changes the guardrails beyond what the plan says.

        Args:
            guardrails: kkt's `guardrails.json` or planrail's flat form, in place of all that was added so far.
            allow: Patterns to allow.
            block: Patterns to block.
            require: Commands that must pass.
            constraints: Hard constraints, in words.
            remove: Patterns, commands or constraints that were added earlier, to take out.
        """
        _answer: _types.Reply = await self._call("set_guardrails", {**_engine.given({"guardrails": guardrails, "allow": allow, "block": block, "require": require, "constraints": constraints, "remove": remove})})
        return _answer

    async def validate_guardrails(
        self,
        *,
        guardrails: _t.Any = None,
    ) -> _types.GuardrailsReport:
        """Finds mistakes in the run's guardrails, or in given ones.

        Args:
            guardrails: kkt's `guardrails.json` or planrail's flat form. The current run's latest, if left out.
        """
        _answer: _types.GuardrailsReport = await self._call("validate_guardrails", {**_engine.given({"guardrails": guardrails})})
        return _answer

    async def explain_call(
        self,
        *,
        call: _types.ToolCall,
    ) -> _types.ExplainedCall:
        """Judges a tool call, and lists the effects that were found."""
        _answer: _types.ExplainedCall = await self._call("explain_call", {"call": call})
        return _answer

    async def judge(
        self,
        *,
        checkpoint: _types.Checkpoint,
        call: _types.ToolCall | None = None,
    ) -> _types.Verdict:
        """Judges the run, or a tool call, at a checkpoint.

        Args:
            call: The tool call: about to run for `pre-tool`, or just ended for `post-tool`.
        """
        _answer: _types.Verdict = await self._call("judge", {"checkpoint": checkpoint, **_engine.given({"call": call})})
        return _answer

    async def start(
        self,
        *,
        request: str,
        tier: _types.Tier | None = None,
        mode: _types.Mode | None = None,
        deliverable: str | None = None,
        done: str | None = None,
        wrong: str | None = None,
        labels: _abc.Sequence[str] | None = None,
        quotes: _abc.Sequence[str] | None = None,
        path: str | _os.PathLike[str] | None = None,
        diff: str | None = None,
        another: bool | None = None,
        continues: str | None = None,
        unrelated: str | None = None,
        follow_up: bool | None = None,
    ) -> _types.Reply:
        """Begins a run from a request.

        Args:
            request: The person's request, word for word.
            mode: Config's `mode`, if left out. Only a person may choose `auto` where config does not.
            quotes: The words of the request that the track was read from.
            path: For review-only: the file or folder to review.
            diff: For review-only: the revision or range to compare with. `HEAD`, if neither this nor `path` is given.
            another: Begin it although another run is active. Only a person may.
            continues: An earlier run, whose criteria and requirement decisions this one inherits.
            unrelated: Why the request's likeness to an earlier run is chance.
            follow_up: A small change to the run that has just finished. It keeps that run's track and plan, and their approval.
        """
        _answer: _types.Reply = await self._call("start", {"request": request, **_engine.given({"tier": tier, "mode": mode, "deliverable": deliverable, "done": done, "wrong": wrong, "labels": labels, "quotes": quotes, "path": path, "diff": diff, "another": another, "continues": continues, "unrelated": unrelated, "follow_up": follow_up})})
        return _answer

    async def track(
        self,
        *,
        deliverable: str | None = None,
        done: str | None = None,
        wrong: str | None = None,
        labels: _abc.Sequence[str] | None = None,
        quotes: _abc.Sequence[str] | None = None,
        question: str | None = None,
    ) -> _types.Reply:
        """Records or corrects what the work is.

        Args:
            deliverable: What will exist when the work is finished.
            done: The condition that counts as done.
            wrong: The failure that this work must not have.
            labels: A free name for the kind of work. Several make a mix.
            quotes: The words of the request that this was read from.
            question: One question about the outcome, if the request leaves it open.
        """
        _answer: _types.Reply = await self._call("track", {**_engine.given({"deliverable": deliverable, "done": done, "wrong": wrong, "labels": labels, "quotes": quotes, "question": question})})
        return _answer

    async def plan(
        self,
        *,
        path: str | _os.PathLike[str] | None = None,
        text: str | None = None,
        plan: _types.JsonPlan | None = None,
        allow: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        block: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        require: _abc.Sequence[str] | None = None,
        reason: str | None = None,
    ) -> _types.Reply:
        """Verifies a plan, and proposes it as the contract.

        Args:
            path: A file or a plan's folder, in any format that `verify` reads.
            text: The text of a plan that is one file.
            plan: A plan in planrail's JSON.
            allow: Globs to allow, beyond the steps' files.
            block: Globs to block, beyond the non-goals.
            require: Commands that must pass, beyond the criteria's checks.
            reason: Why the plan changed. It is kept as a note.
        """
        _answer: _types.Reply = await self._call("plan", {**_engine.given({"path": path, "text": text, "plan": plan, "allow": allow, "block": block, "require": require, "reason": reason})})
        return _answer

    async def amend(
        self,
        *,
        path: str | _os.PathLike[str] | None = None,
        text: str | None = None,
        plan: _types.JsonPlan | None = None,
        allow: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        block: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        require: _abc.Sequence[str] | None = None,
        reason: str | None = None,
    ) -> _types.Reply:
        """Proposes a change to the plan, and says only what differs.

        Args:
            path: A file or a plan's folder, in any format that `verify` reads.
            text: The text of a plan that is one file.
            plan: A plan in planrail's JSON.
            allow: Globs to allow, beyond the steps' files.
            block: Globs to block, beyond the non-goals.
            require: Commands that must pass, beyond the criteria's checks.
            reason: Why the plan changed. It is kept as a note.
        """
        _answer: _types.Reply = await self._call("amend", {**_engine.given({"path": path, "text": text, "plan": plan, "allow": allow, "block": block, "require": require, "reason": reason})})
        return _answer

    async def add_criterion(
        self,
        *,
        text: str,
        id: str | None = None,
        check: str | None = None,
    ) -> _types.Reply:
        """Adds a criterion to the plan.

        Args:
            id: The next of C1, C2 and so on, if left out.
            check: A command that must exit 0, or a check as a goal file words it: `` `grep -c x f` prints 0 ``.
        """
        _answer: _types.Reply = await self._call("add_criterion", {"text": text, **_engine.given({"id": id, "check": check})})
        return _answer

    async def add_task(
        self,
        *,
        title: str,
        id: str | None = None,
        files: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        serves: _abc.Sequence[str] | None = None,
        after: _abc.Sequence[str] | None = None,
        check: str | None = None,
        probe: str | None = None,
    ) -> _types.Reply:
        """Adds a step to the plan.

        Args:
            id: The next of S1, S2 and so on, if left out.
            check: Worded as a criterion's check is.
            probe: A check that must be seen failing first.
        """
        _answer: _types.Reply = await self._call("add_task", {"title": title, **_engine.given({"id": id, "files": files, "serves": serves, "after": after, "check": check, "probe": probe})})
        return _answer

    async def approve(
        self,
        *,
        hash: str | None = None,
        note: str | None = None,
        waive_probes: bool | None = None,
        waive: _abc.Sequence[str] | None = None,
        accept: _abc.Sequence[str | _os.PathLike[str]] | None = None,
    ) -> _types.Reply:
        """Approves whatever the run waits on. Needs a person.

        Args:
            hash: The hash of the contract that the person saw, or its start. Any other contract is refused.
            waive_probes: At the last gate: let probes count that were never seen failing.
            waive: Checks that need not pass, each named by its command, or by the id of its criterion or step.
            accept: Paths whose drift stands, as for `accept`.
        """
        _answer: _types.Reply = await self._call("approve", {**_engine.given({"hash": hash, "note": note, "waive_probes": waive_probes, "waive": waive, "accept": accept})})
        return _answer

    async def reject(
        self,
        *,
        reason: str,
        kill: bool | None = None,
    ) -> _types.Reply:
        """Sends back whatever the run waits on, or kills the run.

        Args:
            kill: Abandon the run, instead of sending it back to be revised.
        """
        _answer: _types.Reply = await self._call("reject", {"reason": reason, **_engine.given({"kill": kill})})
        return _answer

    async def run(
        self,
    ) -> _types.Reply:
        """Takes a plan-only run on to building."""
        _answer: _types.Reply = await self._call("run", {})
        return _answer

    async def accept(
        self,
        *,
        paths: _abc.Sequence[str | _os.PathLike[str]] | None = None,
    ) -> _types.Reply:
        """Lets changes outside the guardrails stand. Needs a person.

        Args:
            paths: With none, all of the drift. An unlisted file or folder stays open for the rest of the run; a blocked one only as it is now.
        """
        _answer: _types.Reply = await self._call("accept", {**_engine.given({"paths": paths})})
        return _answer

    async def start_task(
        self,
        *,
        id: str,
    ) -> _types.Reply:
        """Starts a step whose dependencies are settled."""
        _answer: _types.Reply = await self._call("start_task", {"id": id})
        return _answer

    async def finish_tasks(
        self,
        *,
        ids: _abc.Sequence[str],
    ) -> _types.Reply:
        """Finishes steps whose checks are met, or that have none."""
        _answer: _types.Reply = await self._call("finish_tasks", {"ids": ids})
        return _answer

    async def skip_tasks(
        self,
        *,
        ids: _abc.Sequence[str],
        reason: str,
    ) -> _types.Reply:
        """Leaves steps out, with a reason."""
        _answer: _types.Reply = await self._call("skip_tasks", {"ids": ids, "reason": reason})
        return _answer

    async def evidence(
        self,
        *,
        text: str,
        criteria: _abc.Sequence[str] | None = None,
        steps: _abc.Sequence[str] | None = None,
        all: bool | None = None,
        command: str | None = None,
    ) -> _types.Reply:
        """Attests to criteria or steps that have no command.

        Args:
            criteria: The criteria that it is for. An id that is no criterion's may be a step's.
            all: For every criterion that has no command.
            command: A command that the evidence came from. It is recorded, not run.
        """
        _answer: _types.Reply = await self._call("evidence", {"text": text, **_engine.given({"criteria": criteria, "steps": steps, "all": all, "command": command})})
        return _answer

    async def progress(
        self,
        *,
        text: str,
    ) -> _types.Reply:
        """Records how the work is going."""
        _answer: _types.Reply = await self._call("progress", {"text": text})
        return _answer

    async def notes(
        self,
        *,
        text: str,
    ) -> _types.Reply:
        """Records an observation or an assumption."""
        _answer: _types.Reply = await self._call("notes", {"text": text})
        return _answer

    async def block(
        self,
        *,
        reason: str,
        kind: _types.StopKind | None = None,
        unblock: str | None = None,
        step: str | None = None,
        criterion: str | None = None,
    ) -> _types.Reply:
        """Raises a stop condition.

        Args:
            unblock: The smallest thing that would lift it. Each kind has a default.
            step: Stop only this step.
            criterion: The criterion that cannot be met.
        """
        _answer: _types.Reply = await self._call("block", {"reason": reason, **_engine.given({"kind": kind, "unblock": unblock, "step": step, "criterion": criterion})})
        return _answer

    async def unblock(
        self,
        *,
        number: int | None = None,
        note: str | None = None,
    ) -> _types.Reply:
        """Clears stop conditions.

        Args:
            number: Every open stop, if left out.
            note: What lifted it.
        """
        _answer: _types.Reply = await self._call("unblock", {**_engine.given({"number": number, "note": note})})
        return _answer

    async def usage(
        self,
        *,
        tokens: int,
        total: bool | None = None,
    ) -> _types.Reply:
        """Reports token usage.

        Args:
            tokens: Used since the last report.
            total: Whether `tokens` is instead all that the run has used.
        """
        _answer: _types.Reply = await self._call("usage", {"tokens": tokens, **_engine.given({"total": total})})
        return _answer

    async def limit(
        self,
        *,
        iterations: int | None = None,
        tokens: int | None = None,
        fix_rounds: int | None = None,
    ) -> _types.Reply:
        """Changes the run's limits. Needs a person."""
        _answer: _types.Reply = await self._call("limit", {**_engine.given({"iterations": iterations, "tokens": tokens, "fix_rounds": fix_rounds})})
        return _answer

    async def review(
        self,
        *,
        verdict: _types.ReviewVerdict | None = None,
        findings: _abc.Sequence[_types.ReviewFindingInput | _types.ReviewFinding] | None = None,
        summary: str | None = None,
        reviewer: str | None = None,
        self_review: bool | None = None,
        lessons: _abc.Sequence[str] | None = None,
        text: str | None = None,
    ) -> _types.Reply:
        """Records a review and its findings.

        Args:
            verdict: Follows from the findings, if left out.
            findings: All that are open. An earlier finding that is not repeated counts as fixed.
            reviewer: Who reviewed. An agent's review that names nobody is recorded as a self-review, and any other name than its own as its claim.
            lessons: What later work should know. They go to `memory.md`, and into later briefs.
            text: A reviewer's answer as it came: the review or its findings as JSON, in a code fence or not. The other keys override it.
        """
        _answer: _types.Reply = await self._call("review", {**_engine.given({"verdict": verdict, "findings": findings, "summary": summary, "reviewer": reviewer, "self_review": self_review, "lessons": lessons, "text": text})})
        return _answer

    async def done(
        self,
    ) -> _types.Reply:
        """Closes the run on fresh proof, and gives its certificate."""
        _answer: _types.Reply = await self._call("done", {})
        return _answer

    async def abort(
        self,
        *,
        reason: str | None = None,
    ) -> _types.Reply:
        """Abandons the run. Needs a person."""
        _answer: _types.Reply = await self._call("abort", {**_engine.given({"reason": reason})})
        return _answer

    async def pause(
        self,
    ) -> _types.Status:
        """Sets the current run aside. Needs a person."""
        _answer: _types.Status = await self._call("pause", {})
        return _answer

    async def switch(
        self,
        *,
        id: str,
    ) -> _types.Reply:
        """Makes a run the current one here. Needs a person."""
        _answer: _types.Reply = await self._call("switch", {"id": id})
        return _answer

    async def status(
        self,
    ) -> _types.Status:
        """Says where every run stands."""
        _answer: _types.Status = await self._call("status", {})
        return _answer

    async def next(
        self,
    ) -> _types.Next:
        """Says what to do now."""
        _answer: _types.Next = await self._call("next", {})
        return _answer

    async def show(
        self,
        *,
        part: _types.ShowPart | None = None,
    ) -> _types.Shown:
        """Shows the run, or one part of it."""
        _answer: _types.Shown = await self._call("show", {**_engine.given({"part": part})})
        return _answer

    async def resume(
        self,
    ) -> _types.Brief:
        """Gives a fresh agent what it needs to go on."""
        _answer: _types.Brief = await self._call("resume", {})
        return _answer

    async def brief(
        self,
        *,
        role: _types.BriefRole | None = None,
    ) -> _types.Brief:
        """Gives the brief for a planner, a builder or a reviewer.

        Args:
            role: Follows from the run's stage, if left out.
        """
        _answer: _types.Brief = await self._call("brief", {**_engine.given({"role": role})})
        return _answer

    async def shape(
        self,
        *,
        understanding: str | None = None,
        gaps: _abc.Sequence[str] | None = None,
        pushback: _abc.Sequence[str] | None = None,
        additions: _abc.Sequence[str] | None = None,
        options: _abc.Sequence[_types.ShapeOption] | None = None,
        recommendation: str | None = None,
        clear_cut: str | None = None,
        mentor: _abc.Sequence[str] | None = None,
        questions: _abc.Sequence[_types.QuestionInput | _types.Question] | None = None,
        ambiguity: _types.Ambiguity | None = None,
        affects: _abc.Sequence[str] | None = None,
        route: _types.ShapeRoute | None = None,
        chosen: _types.ChosenOption | None = None,
    ) -> _types.ShapeReply:
        """Records a request or feedback, thought through.

        Args:
            understanding: The request in your own words, with what it is for.
            gaps: What is missing for it to work.
            pushback: Where it works against its own goal, and why.
            additions: What would make it clearly better.
            options: Two to four approaches that really differ.
            recommendation: The id of the option that you would choose.
            clear_cut: In place of options: why the request has only one sensible reading.
            mentor: Principles that the person could use again.
            questions: Only what blocks the choice.
            affects: For feedback: the tasks that it reshapes.
            route: If left out, it follows from the options and questions.
        """
        _answer: _types.ShapeReply = await self._call("shape", {**_engine.given({"understanding": understanding, "gaps": gaps, "pushback": pushback, "additions": additions, "options": options, "recommendation": recommendation, "clear_cut": clear_cut, "mentor": mentor, "questions": questions, "ambiguity": ambiguity, "affects": affects, "route": route, "chosen": chosen})})
        return _answer

    async def answer_shape(
        self,
        *,
        chosen: _types.ChosenOption | None = None,
        answers: _abc.Sequence[str] | None = None,
    ) -> _types.ShapeReply:
        """Records the person's reply to an open shape.

        Args:
            answers: Their words on each open question, in order.
        """
        _answer: _types.ShapeReply = await self._call("answer_shape", {**_engine.given({"chosen": chosen, "answers": answers})})
        return _answer

    async def discard_shape(
        self,
    ) -> _types.Next:
        """Drops a shape that still waits for its run."""
        _answer: _types.Next = await self._call("discard_shape", {})
        return _answer

    async def feedback(
        self,
        *,
        text: str,
    ) -> _types.Reply:
        """Records the person's reaction to the work.

        Args:
            text: Word for word.
        """
        _answer: _types.Reply = await self._call("feedback", {"text": text})
        return _answer

    async def run_from_model(
        self,
        *,
        id: str | None = None,
        as_loop: bool | None = None,
        mode: _types.Mode | None = None,
    ) -> _types.Reply:
        """Begins a run that executes a model.

        Args:
            id: The run that holds the model. The latest of the model tier, if left out.
            as_loop: Begin in the loop tier, not the run tier.
        """
        _answer: _types.Reply = await self._call("run_from_model", {**_engine.given({"id": id, "as_loop": as_loop, "mode": mode})})
        return _answer

    async def intent(
        self,
        *,
        method: _types.IntentMethod | None = None,
        reason: str | None = None,
        text: str | None = None,
        blocker: str | None = None,
        evidence: str | None = None,
        goal: str | None = None,
        behaviour: str | None = None,
        success: _abc.Sequence[str] | None = None,
        scope: str | None = None,
        anti_goals: _abc.Sequence[str] | None = None,
        whys: _abc.Sequence[str] | None = None,
        obstacles: _abc.Sequence[str] | None = None,
        examples: _abc.Sequence[str] | None = None,
        counterexamples: _abc.Sequence[str] | None = None,
        priorities: _abc.Sequence[str] | None = None,
        constraints: _abc.Sequence[str] | None = None,
        questions: _abc.Sequence[_types.QuestionInput | _types.Question] | None = None,
        ambiguity: _types.Ambiguity | None = None,
    ) -> _types.LayerReply:
        """Records what the person means.

        Args:
            reason: Why this method suits the request.
            blocker: Why discovery cannot begin, with the smallest change that would let it.
            evidence: The new evidence that reopens this layer.
            behaviour: What should happen.
            success: What the person will see when it works.
            scope: Where the work ends.
            whys: Each answers \"why?\" of the one before, starting from the goal.
            priorities: Most important first.
            constraints: Only those that the person stated.
        """
        _answer: _types.LayerReply = await self._call("intent", {**_engine.given({"method": method, "reason": reason, "text": text, "blocker": blocker, "evidence": evidence, "goal": goal, "behaviour": behaviour, "success": success, "scope": scope, "anti_goals": anti_goals, "whys": whys, "obstacles": obstacles, "examples": examples, "counterexamples": counterexamples, "priorities": priorities, "constraints": constraints, "questions": questions, "ambiguity": ambiguity})})
        return _answer

    async def discovery(
        self,
        *,
        method: _types.DiscoveryMethod | None = None,
        reason: str | None = None,
        text: str | None = None,
        blocker: str | None = None,
        evidence: str | None = None,
        facts: _abc.Sequence[_types.ObservedFactInput | _types.ObservedFact] | None = None,
        inferences: _abc.Sequence[str] | None = None,
        assumptions: _abc.Sequence[str] | None = None,
        unknowns: _abc.Sequence[str] | None = None,
        missing_tools: _abc.Sequence[str] | None = None,
        negative_searches: _abc.Sequence[str] | None = None,
        validation_paths: _abc.Sequence[str] | None = None,
        trace: _abc.Sequence[_types.TraceRowInput | _types.TraceRow] | None = None,
        couplings: _abc.Sequence[_types.CouplingInput | _types.Coupling] | None = None,
        prior_plan: str | None = None,
    ) -> _types.LayerReply:
        """Records what the repository shows.

        Args:
            reason: Why this method suits the request.
            blocker: Why modelling cannot begin, with the smallest change that would let it.
            evidence: The new evidence that reopens this layer.
            facts: Only what was observed.
            missing_tools: Tools that were wanted and not available.
            negative_searches: What was looked for and not found.
            validation_paths: The commands and tests that could prove the work.
            prior_plan: The path of an earlier plan. Its verified claims join the facts, and the rest the assumptions.
        """
        _answer: _types.LayerReply = await self._call("discovery", {**_engine.given({"method": method, "reason": reason, "text": text, "blocker": blocker, "evidence": evidence, "facts": facts, "inferences": inferences, "assumptions": assumptions, "unknowns": unknowns, "missing_tools": missing_tools, "negative_searches": negative_searches, "validation_paths": validation_paths, "trace": trace, "couplings": couplings, "prior_plan": prior_plan})})
        return _answer

    async def model(
        self,
        *,
        method: _types.ModelMethod | None = None,
        reason: str | None = None,
        text: str | None = None,
        blocker: str | None = None,
        evidence: str | None = None,
        objective: str | None = None,
        variables: _abc.Sequence[_types.DecisionVariable] | None = None,
        comparison: _types.ComparisonInput | _types.Comparison | None = None,
        selected: str | None = None,
        why: str | None = None,
        files: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        surfaces: _abc.Sequence[str] | None = None,
        blocked_paths: _abc.Sequence[str] | None = None,
        commands: _abc.Sequence[str] | None = None,
        validation: _abc.Sequence[str] | None = None,
        implications: _abc.Sequence[str] | None = None,
        risks: _abc.Sequence[str] | None = None,
    ) -> _types.LayerReply:
        """Records the candidates, and computes the choice.

        Args:
            reason: Why this method suits the choice.
            blocker: Why the work cannot begin, with the smallest change that would let it.
            evidence: The new evidence that reopens this layer.
            objective: What the best plan does best.
            selected: A candidate's id. The winner, if left out.
            why: Why that one. Needed when it is not the sole winner.
            files: The paths and patterns that the work will write. They become the guardrails' allowed paths.
            surfaces: What else it changes: interfaces, data, operations.
            blocked_paths: They become the guardrails' blocked paths.
            commands: They become the guardrails' required commands.
            validation: The proof needed, beyond those commands.
            implications: What the choice means for how the work is done.
            risks: What validation will not prove.
        """
        _answer: _types.LayerReply = await self._call("model", {**_engine.given({"method": method, "reason": reason, "text": text, "blocker": blocker, "evidence": evidence, "objective": objective, "variables": variables, "comparison": comparison, "selected": selected, "why": why, "files": files, "surfaces": surfaces, "blocked_paths": blocked_paths, "commands": commands, "validation": validation, "implications": implications, "risks": risks})})
        return _answer

    async def assimilate(
        self,
        *,
        path: str | _os.PathLike[str] | None = None,
        text: str | None = None,
        request: str | None = None,
    ) -> _types.Assimilation:
        """Sorts an earlier plan's claims, and checks them.

        Args:
            request: The person's own words. The active run's request, if left out.
        """
        _answer: _types.Assimilation = await self._call("assimilate", {**_engine.given({"path": path, "text": text, "request": request})})
        return _answer

    async def graph(
        self,
    ) -> _types.TaskGraph:
        """Gives the ready tasks, the waves and who owns what."""
        _answer: _types.TaskGraph = await self._call("graph", {})
        return _answer

    async def delegate(
        self,
        *,
        task: str | None = None,
        worker: str | None = None,
        no_probe: str | None = None,
    ) -> _types.Delegation:
        """Claims a task for a worker, and gives its brief.

        Args:
            task: The first that is ready, if left out.
            worker: A name for the worker, for the record.
            no_probe: Why no command can detect the named task's outcome.
        """
        _answer: _types.Delegation = await self._call("delegate", {**_engine.given({"task": task, "worker": worker, "no_probe": no_probe})})
        return _answer

    async def release_task(
        self,
        *,
        task: str,
    ) -> _types.Reply:
        """Takes a task back from a worker that is gone."""
        _answer: _types.Reply = await self._call("release_task", {"task": task})
        return _answer

    async def ask(
        self,
        *,
        question: str,
        task: str | None = None,
    ) -> _types.Reply:
        """Pauses a task with a question about its contract.

        Args:
            task: The caller's own task, if left out.
        """
        _answer: _types.Reply = await self._call("ask", {"question": question, **_engine.given({"task": task})})
        return _answer

    async def invalidate(
        self,
        *,
        task: str,
        reason: str | None = None,
        probe: str | None = None,
        no_probe: str | None = None,
        feedback: bool | None = None,
    ) -> _types.Reply:
        """Reopens a task, and what was built on it.

        Args:
            reason: The defect.
            probe: A check that fails because of the defect. Adding it is an amendment.
            no_probe: Why no command can detect the defect. Accepted once for each task.
            feedback: Reopen it for the feedback whose shape names it, at no repair cost.
        """
        _answer: _types.Reply = await self._call("invalidate", {"task": task, **_engine.given({"reason": reason, "probe": probe, "no_probe": no_probe, "feedback": feedback})})
        return _answer

    async def diagnose(
        self,
    ) -> _types.Diagnosis:
        """Lists the run's exceptions and stalls."""
        _answer: _types.Diagnosis = await self._call("diagnose", {})
        return _answer

    async def save(
        self,
        *,
        path: str | _os.PathLike[str] | None = None,
        text: str | None = None,
        specification: _types.SpecificationInput | _types.Specification | None = None,
        name: str | None = None,
    ) -> _types.Saved:
        """Archives a document with the run.

        Args:
            specification: The run's specification, which its page shows.
            name: The file's own name, if left out. Saving under a name again replaces the document; the log keeps both.
        """
        _answer: _types.Saved = await self._call("save", {**_engine.given({"path": path, "text": text, "specification": specification, "name": name})})
        return _answer

    async def rules(
        self,
        *,
        all: bool | None = None,
        category: _types.RuleCategory | None = None,
    ) -> _types.RulesReport:
        """Lists the learned rules, and those that wait for a person.

        Args:
            all: Retired rules too.
        """
        _answer: _types.RulesReport = await self._call("rules", {**_engine.given({"all": all, "category": category})})
        return _answer

    async def propose_rule(
        self,
        *,
        text: str,
        category: _types.RuleCategory | None = None,
        context: str | None = None,
        origin: _types.RuleOrigin | None = None,
        paths: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        commands: _abc.Sequence[str] | None = None,
        replaces: _abc.Sequence[str] | None = None,
        save: bool | None = None,
    ) -> _types.RuleChange:
        """Proposes a rule, or one that replaces others.

        Args:
            text: One line that says what to do.
            category: If left out, that of the rule it replaces, or else `process`.
            context: Why the rule exists.
            paths: The guard asks before a write to one of these globs.
            commands: The guard asks before a command that has these words.
            replaces: The rules that it takes the place of: one evolves, and several are consolidated.
            save: Save it at once. That needs a person.
        """
        _answer: _types.RuleChange = await self._call("propose_rule", {"text": text, **_engine.given({"category": category, "context": context, "origin": origin, "paths": paths, "commands": commands, "replaces": replaces, "save": save})})
        return _answer

    async def save_rule(
        self,
        *,
        id: str | None = None,
        text: str | None = None,
        category: _types.RuleCategory | None = None,
    ) -> _types.RuleChange:
        """Saves a proposed rule. It needs a person.

        Args:
            id: The proposal, such as `P1`. It may be left out if only one waits.
        """
        _answer: _types.RuleChange = await self._call("save_rule", {**_engine.given({"id": id, "text": text, "category": category})})
        return _answer

    async def discard_rule(
        self,
        *,
        id: str | None = None,
    ) -> _types.RuleChange:
        """Drops a proposed rule.

        Args:
            id: It may be left out if only one waits.
        """
        _answer: _types.RuleChange = await self._call("discard_rule", {**_engine.given({"id": id})})
        return _answer

    async def deprecate_rule(
        self,
        *,
        id: str,
        reason: str,
    ) -> _types.RuleChange:
        """Retires a rule. It needs a person."""
        _answer: _types.RuleChange = await self._call("deprecate_rule", {"id": id, "reason": reason})
        return _answer

    async def deviate_from_rule(
        self,
        *,
        id: str,
        reason: str,
    ) -> _types.RuleChange:
        """Records why this run departs from a rule."""
        _answer: _types.RuleChange = await self._call("deviate_from_rule", {"id": id, "reason": reason})
        return _answer

    async def memory(
        self,
        *,
        add: _abc.Sequence[str] | None = None,
    ) -> _types.MemoryReport:
        """Lists the lessons that briefs carry, after adding any given."""
        _answer: _types.MemoryReport = await self._call("memory", {**_engine.given({"add": add})})
        return _answer

    async def backlog(
        self,
        *,
        all: bool | None = None,
    ) -> _types.BacklogReport:
        """Lists what runs left for later.

        Args:
            all: Done and rejected items too.
        """
        _answer: _types.BacklogReport = await self._call("backlog", {**_engine.given({"all": all})})
        return _answer

    async def add_to_backlog(
        self,
        *,
        text: str,
    ) -> _types.BacklogItem:
        """Leaves something for later."""
        _answer: _types.BacklogItem = await self._call("add_to_backlog", {"text": text})
        return _answer

    async def mark_backlog(
        self,
        *,
        id: str,
        status: _types.BacklogStatus,
        reason: str | None = None,
    ) -> _types.BacklogItem:
        """Marks a backlog item done, rejected or open.

        Args:
            reason: Needed for `rejected`.
        """
        _answer: _types.BacklogItem = await self._call("mark_backlog", {"id": id, "status": status, **_engine.given({"reason": reason})})
        return _answer

    async def prune(
        self,
        *,
        dry_run: bool | None = None,
    ) -> _types.PruneReport:
        """Removes the oldest finished runs, keeping their open backlog.

        Args:
            dry_run: Only say what would go.
        """
        _answer: _types.PruneReport = await self._call("prune", {**_engine.given({"dry_run": dry_run})})
        return _answer

    async def scopes(
        self,
        *,
        scope: str | None = None,
    ) -> _types.ScopeList:
        """Reports each scope's sprints, tasks and debt.

        Args:
            scope: If left out, that of the current sprint, or the only one that has work left.
        """
        _answer: _types.ScopeList = await self._call("scopes", {**_engine.given({"scope": scope})})
        return _answer

    async def scope_next(
        self,
        *,
        scope: str | None = None,
    ) -> _types.Next:
        """Says what to do now in a scope.

        Args:
            scope: If left out, that of the current sprint, or the only one that has work left.
        """
        _answer: _types.Next = await self._call("scope_next", {**_engine.given({"scope": scope})})
        return _answer

    async def create_scope(
        self,
        *,
        name: str,
        about: str | None = None,
    ) -> _types.ScopeChange:
        """Makes a scope's folder.

        Args:
            name: Its folder's name: letters, digits, `-`, `_` and `.`.
            about: What the work is about.
        """
        _answer: _types.ScopeChange = await self._call("create_scope", {"name": name, **_engine.given({"about": about})})
        return _answer

    async def add_finding(
        self,
        *,
        scope: str | None = None,
        title: str,
        severity: _types.ReviewSeverity,
        summary: str | None = None,
        details: str | None = None,
        files: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        recommendations: _abc.Sequence[str] | None = None,
    ) -> _types.ScopeChange:
        """Records something that a scope's analysis found.

        Args:
            summary: The title, if left out.
            files: The files that it affects.
        """
        _answer: _types.ScopeChange = await self._call("add_finding", {"title": title, "severity": severity, **_engine.given({"scope": scope, "summary": summary, "details": details, "files": files, "recommendations": recommendations})})
        return _answer

    async def add_roadmap_sprint(
        self,
        *,
        scope: str | None = None,
        title: str,
        focus: str | None = None,
        kind: _types.SprintType | None = None,
        findings: _abc.Sequence[int] | None = None,
        version: str | None = None,
        after: _abc.Sequence[int] | None = None,
        phases: _abc.Sequence[str] | None = None,
    ) -> _types.ScopeChange:
        """Adds a sprint to a scope's roadmap.

        Args:
            focus: What it is to achieve. The title, if left out.
            findings: The numbers of the findings that it answers.
            version: The version that it aims at.
            after: The numbers of the sprints that it depends on.
            phases: Suggested phases, each a name, perhaps followed by ` — ` and an objective.
        """
        _answer: _types.ScopeChange = await self._call("add_roadmap_sprint", {"title": title, **_engine.given({"scope": scope, "focus": focus, "kind": kind, "findings": findings, "version": version, "after": after, "phases": phases})})
        return _answer

    async def start_sprint(
        self,
        *,
        scope: str | None = None,
        deliverable: str | None = None,
        done: str | None = None,
        wrong: str | None = None,
        another: bool | None = None,
    ) -> _types.ScopeChange:
        """Starts the next sprint as a run, or picks up the open one.

        Args:
            another: Start although another run is active. Only a person may.
        """
        _answer: _types.ScopeChange = await self._call("start_sprint", {**_engine.given({"scope": scope, "deliverable": deliverable, "done": done, "wrong": wrong, "another": another})})
        return _answer

    async def add_sprint_task(
        self,
        *,
        scope: str | None = None,
        title: str,
        phase: str | None = None,
        files: _abc.Sequence[str | _os.PathLike[str]] | None = None,
        checks: _abc.Sequence[str] | None = None,
        verify: str | None = None,
        after: _abc.Sequence[str] | None = None,
        reason: str | None = None,
    ) -> _types.ScopeChange:
        """Adds a task to the open sprint.

        Args:
            phase: The phase's name or number. A new name makes a new phase. The last phase, if left out.
            files: The paths and globs that it writes.
            checks: Commands that must exit 0, or checks as a goal file words them.
            verify: A check in words, which needs evidence.
            after: The tasks that must finish first.
            reason: Why emergent work is needed.
        """
        _answer: _types.ScopeChange = await self._call("add_sprint_task", {"title": title, **_engine.given({"scope": scope, "phase": phase, "files": files, "checks": checks, "verify": verify, "after": after, "reason": reason})})
        return _answer

    async def carry_tasks(
        self,
        *,
        scope: str | None = None,
        tasks: _abc.Sequence[str],
        reason: str,
    ) -> _types.ScopeChange:
        """Carries tasks over to the next sprint."""
        _answer: _types.ScopeChange = await self._call("carry_tasks", {"tasks": tasks, "reason": reason, **_engine.given({"scope": scope})})
        return _answer

    async def dispose_recommendation(
        self,
        *,
        scope: str | None = None,
        number: int,
        action: _types.DispositionAction,
        place: str | None = None,
        reason: str,
    ) -> _types.ScopeChange:
        """Answers a recommendation of the last sprint.

        Args:
            number: The recommendation's number.
            place: The phase, task or later sprint that takes it up.
        """
        _answer: _types.ScopeChange = await self._call("dispose_recommendation", {"number": number, "action": action, "reason": reason, **_engine.given({"scope": scope, "place": place})})
        return _answer

    async def adjust_estimate(
        self,
        *,
        scope: str | None = None,
        task: str,
        rule: str,
        before: str,
        after: str,
    ) -> _types.ScopeChange:
        """Notes that a rule adjusted a task's estimate.

        Args:
            before: The estimate without the rule, in any unit.
        """
        _answer: _types.ScopeChange = await self._call("adjust_estimate", {"task": task, "rule": rule, "before": before, "after": after, **_engine.given({"scope": scope})})
        return _answer

    async def retro(
        self,
        *,
        scope: str | None = None,
        went_well: _abc.Sequence[str] | None = None,
        went_badly: _abc.Sequence[str] | None = None,
        surprises: _abc.Sequence[str] | None = None,
        debt: _abc.Sequence[str] | None = None,
        recommendations: _abc.Sequence[str] | None = None,
    ) -> _types.ScopeChange:
        """Writes the open sprint's retro.

        Args:
            debt: Each becomes a row of the debt table.
            recommendations: The next sprint must dispose of each.
        """
        _answer: _types.ScopeChange = await self._call("retro", {**_engine.given({"scope": scope, "went_well": went_well, "went_badly": went_badly, "surprises": surprises, "debt": debt, "recommendations": recommendations})})
        return _answer

    async def handoff(
        self,
        *,
        scope: str | None = None,
        hypotheses: _abc.Sequence[str] | None = None,
        decisions: _abc.Sequence[str] | None = None,
        corrections: _abc.Sequence[str] | None = None,
    ) -> _types.ScopeChange:
        """Refreshes a scope's handoff and re-entry prompts.

        Args:
            decisions: Decisions still to be made.
            corrections: What the person corrected.
        """
        _answer: _types.ScopeChange = await self._call("handoff", {**_engine.given({"scope": scope, "hypotheses": hypotheses, "decisions": decisions, "corrections": corrections})})
        return _answer

    async def add_debt(
        self,
        *,
        scope: str | None = None,
        item: str,
        origin: str | None = None,
        target: int | None = None,
    ) -> _types.ScopeChange:
        """Records technical debt.

        Args:
            origin: Where it was found. The current sprint and phase, if left out.
            target: The sprint that should deal with it.
        """
        _answer: _types.ScopeChange = await self._call("add_debt", {"item": item, **_engine.given({"scope": scope, "origin": origin, "target": target})})
        return _answer

    async def set_debt(
        self,
        *,
        scope: str | None = None,
        number: int,
        status: _types.DebtStatus,
        reason: str | None = None,
        target: int | None = None,
    ) -> _types.ScopeChange:
        """Changes the status of technical debt.

        Args:
            reason: Needed for `deferred`.
            target: The sprint that should deal with it. Needed for `deferred`.
        """
        _answer: _types.ScopeChange = await self._call("set_debt", {"number": number, "status": status, **_engine.given({"scope": scope, "reason": reason, "target": target})})
        return _answer

    async def import_workflows(
        self,
        *,
        dry_run: bool | None = None,
    ) -> _types.ImportReport:
        """Brings over the state of kkt, kaizen, zetetic goals, amaleh and kyro.

        Args:
            dry_run: Only say what would come over.
        """
        _answer: _types.ImportReport = await self._call("import_workflows", {**_engine.given({"dry_run": dry_run})})
        return _answer

    async def install(
        self,
        *,
        agents: _abc.Sequence[_types.CodingAgent] | None = None,
        scope: _types.InstallScope | None = None,
        local: bool | None = None,
        dry_run: bool | None = None,
    ) -> _types.InstallReport:
        """Adds planrail's hooks, instructions and skills to agents' settings.

        Args:
            local: Leave nothing to commit.
            dry_run: Report the changes without making them.
        """
        _answer: _types.InstallReport = await self._call("install", {**_engine.given({"agents": agents, "scope": scope, "local": local, "dry_run": dry_run})})
        return _answer

    async def sync(
        self,
        *,
        agents: _abc.Sequence[_types.CodingAgent] | None = None,
        scope: _types.InstallScope | None = None,
        dry_run: bool | None = None,
    ) -> _types.InstallReport:
        """Brings the installed files up to date with this version.

        Args:
            agents: Every installed agent, if left out.
            dry_run: Report the changes without making them.
        """
        _answer: _types.InstallReport = await self._call("sync", {**_engine.given({"agents": agents, "scope": scope, "dry_run": dry_run})})
        return _answer

    async def uninstall(
        self,
        *,
        agents: _abc.Sequence[_types.CodingAgent] | None = None,
        scope: _types.InstallScope | None = None,
        dry_run: bool | None = None,
    ) -> _types.InstallReport:
        """Takes out what `install` added.

        Args:
            agents: Every installed agent, if left out.
            dry_run: Report the changes without making them.
        """
        _answer: _types.InstallReport = await self._call("uninstall", {**_engine.given({"agents": agents, "scope": scope, "dry_run": dry_run})})
        return _answer

    async def doctor(
        self,
    ) -> _types.DoctorReport:
        """Checks the installation, the workspace and the context budgets."""
        _answer: _types.DoctorReport = await self._call("doctor", {})
        return _answer

    async def html(
        self,
        *,
        target: str | None = None,
        kind: _types.PageKind | None = None,
        fragment: bool | None = None,
    ) -> _types.HtmlPage:
        """Draws a plan, a run or the project as one page.

        Args:
            target: A run's id, or a plan's file or folder. If left out, the current run, or the project if there is none.
            kind: Told from `target`, if left out.
            fragment: Give only the page's content, without its style and script, as `<planrail-viewer>` takes it.
        """
        _answer: _types.HtmlPage = await self._call("html", {**_engine.given({"target": target, "kind": kind, "fragment": fragment})})
        return _answer

    async def init(
        self,
    ) -> _types.InitReport:
        """Writes a first config file, with the checks that the project suggests."""
        _answer: _types.InitReport = await self._call("init", {})
        return _answer

    async def replay(
        self,
        *,
        check: bool | None = None,
    ) -> _types.ReplayReport:
        """Verifies the run's whole log, and rebuilds its views.

        Args:
            check: Only compare, and write nothing.
        """
        _answer: _types.ReplayReport = await self._call("replay", {**_engine.given({"check": check})})
        return _answer

    async def repair(
        self,
        *,
        dry_run: bool | None = None,
    ) -> _types.RepairReport:
        """Saves the intact part of a damaged log, and keeps the damaged copy.

        Args:
            dry_run: Say what would be saved, and write nothing.
        """
        _answer: _types.RepairReport = await self._call("repair", {**_engine.given({"dry_run": dry_run})})
        return _answer
