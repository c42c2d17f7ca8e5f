# Generated from the core by `make generate`. Do not edit.

from __future__ import annotations

import collections.abc as _abc
import typing as _t

from . import _engine
from . import types as _types
from ._host import Host

__all__ = [
    "lexicographic",
    "decision_tree",
    "shortest_path",
    "ordinal_mcda",
    "pairwise_ahp",
    "outranking",
    "skills",
]


def lexicographic(
    *,
    constraints: _abc.Sequence[_types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.Transition] | None = None,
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
    _answer: _types.Choice = _engine.call(host, "lexicographic", {**_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def decision_tree(
    *,
    constraints: _abc.Sequence[_types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.Transition] | None = None,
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
    _answer: _types.Choice = _engine.call(host, "decision_tree", {**_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def shortest_path(
    *,
    constraints: _abc.Sequence[_types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.Transition] | None = None,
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
    _answer: _types.Choice = _engine.call(host, "shortest_path", {**_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def ordinal_mcda(
    *,
    constraints: _abc.Sequence[_types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.Transition] | None = None,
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
    _answer: _types.Choice = _engine.call(host, "ordinal_mcda", {**_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def pairwise_ahp(
    *,
    constraints: _abc.Sequence[_types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.Transition] | None = None,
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
    _answer: _types.Choice = _engine.call(host, "pairwise_ahp", {**_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
    return _answer


def outranking(
    *,
    constraints: _abc.Sequence[_types.HardConstraint] | None = None,
    candidates: _abc.Sequence[_types.Candidate] | None = None,
    priorities: _abc.Sequence[_types.Priority] | None = None,
    judgements: _abc.Sequence[_types.PairJudgement] | None = None,
    concordance: float | None = None,
    tree: _abc.Sequence[_types.TreeQuestion] | None = None,
    start: str | None = None,
    goal: str | None = None,
    transitions: _abc.Sequence[_types.Transition] | None = None,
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
    _answer: _types.Choice = _engine.call(host, "outranking", {**_engine.given({"constraints": constraints, "candidates": candidates, "priorities": priorities, "judgements": judgements, "concordance": concordance, "tree": tree, "start": start, "goal": goal, "transitions": transitions})})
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
