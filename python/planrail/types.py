# Generated from the core by `make generate`. Do not edit.
"""The shapes of requests and answers."""

from __future__ import annotations

import collections.abc as _abc
import typing as _t

__all__ = [
    "Actor",
    "ActorKind",
    "Candidate",
    "CandidateStanding",
    "Channel",
    "CheckEnding",
    "CheckRequest",
    "CheckResult",
    "Checkpoint",
    "Choice",
    "ChoiceOutcome",
    "CodingAgent",
    "Comparison",
    "ConstraintSource",
    "DoctorCheck",
    "DoctorReport",
    "ErrorKind",
    "ErrorReport",
    "FileKind",
    "FileStat",
    "Finding",
    "FolderEntry",
    "Guardrails",
    "GuardrailsInput",
    "HardConstraint",
    "Health",
    "InstallAction",
    "InstallChange",
    "InstallReport",
    "InstallRequest",
    "InstallScope",
    "InstalledRequest",
    "Location",
    "ModelMethod",
    "NoArguments",
    "OpenRequest",
    "OpenedWorkspace",
    "PairJudgement",
    "Preference",
    "Priority",
    "PriorityWeight",
    "ProcessId",
    "RankedCandidate",
    "Ruling",
    "Sensitivity",
    "Severity",
    "SkillText",
    "Skills",
    "ToolCall",
    "Transition",
    "TreeQuestion",
    "Verdict",
    "WorkspaceOptions",
    "WriteMode",
]


class _ActorRequired(_t.TypedDict):
    kind: ActorKind


class Actor(_ActorRequired, total=False):
    """Who is calling."""

    name: str | None
    via: Channel


class _CandidateRequired(_t.TypedDict):
    id: str


class Candidate(_CandidateRequired, total=False):
    """One option."""

    summary: str
    violates: _abc.Sequence[str]
    """The ids of the hard constraints that it breaks."""
    ratings: _abc.Mapping[str, _t.Any]
    """By priority: a label from its scale, true or false, or a measurement."""


class CheckRequest(_t.TypedDict):
    """A command for the host to run."""

    command: str
    """A command line for the POSIX shell. It gets no input."""
    cwd: str
    timeout_ms: int
    """After this long, end its whole process group."""
    max_output_bytes: int
    """Of longer output, keep the first half of this many bytes and the last half."""
    subjects: list[str]
    """The criteria and steps that it is for."""


class _CheckResultRequired(_t.TypedDict):
    ending: CheckEnding


class CheckResult(_CheckResultRequired, total=False):
    """What happened when the host ran a command."""

    exit_code: int | None
    output: str
    """Standard output and standard error together."""
    omitted_bytes: int
    """How many bytes were dropped from the middle of `output`."""
    duration_ms: int


class Choice(_t.TypedDict):
    """A computed choice, with its reasons."""

    method: ModelMethod
    outcome: ChoiceOutcome
    winners: list[str]
    """The winner, or the candidates that are tied, shortlisted or still open."""
    candidates: list[RankedCandidate]
    binding: list[str]
    """The hard constraints that rule out a candidate which would otherwise have led, or which was not rated."""
    sensitivity: Sensitivity | None
    """The smallest single change that alters `winners`. Null if there is none."""
    next_question: str | None
    """The question whose answer would help most."""
    weights: list[PriorityWeight]
    """The priorities' weights, as given or as derived from pairwise judgements."""
    consistency_ratio: float | None
    """For `pairwise_ahp`: the largest ratio among its matrices."""


class Comparison(_t.TypedDict, total=False):
    """A choice to be computed."""

    constraints: _abc.Sequence[HardConstraint]
    """The hard constraints. Soft ones are priorities."""
    candidates: _abc.Sequence[Candidate]
    """The options. `shortest_path` finds its own: they are routes."""
    priorities: _abc.Sequence[Priority]
    """What the candidates are rated on, most important first. If left out: `request`, `correctness`,
    `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
    """
    judgements: _abc.Sequence[PairJudgement]
    """For `pairwise_ahp`."""
    concordance: float | None
    """For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds,
    if left out.
    """
    tree: _abc.Sequence[TreeQuestion]
    """For `decision_tree`. The first question is the root."""
    start: str
    """For `shortest_path`: the state that the system is in."""
    goal: str
    """For `shortest_path`: the state to reach."""
    transitions: _abc.Sequence[Transition]
    """For `shortest_path`."""


class _DoctorCheckRequired(_t.TypedDict):
    check: str
    """A stable name, such as `hook-fired`."""
    status: Health
    message: str


class DoctorCheck(_DoctorCheckRequired, total=False):
    """One thing that `doctor` looked at."""

    agent: CodingAgent | None
    help: str | None
    """What to do about it."""


class DoctorReport(_t.TypedDict):
    """What `doctor` found."""

    healthy: bool
    """Whether no check is an error."""
    checks: list[DoctorCheck]


class _ErrorReportRequired(_t.TypedDict):
    code: str
    """A stable name for the cause."""
    message: str
    help: str
    """What to do about it."""
    kind: ErrorKind


class ErrorReport(_ErrorReportRequired, total=False):
    """Why a call failed or was refused."""

    findings: list[Finding]
    """The findings behind the refusal of a plan."""


class FileStat(_t.TypedDict):
    """Facts about one path."""

    kind: FileKind
    size: int
    mode: int
    """Permission bits, as in `0o644`."""
    modified: int
    """When the content last changed, in whole microseconds since the Unix epoch."""
    changed: int
    """When the content or metadata last changed, in the same unit."""


class _FindingRequired(_t.TypedDict):
    code: str
    """The rule's name, for `planrail explain`."""
    severity: Severity
    subject: str
    """The id or path that the finding is about."""
    message: str
    help: str
    """A way to mend it."""
    location: Location


class Finding(_FindingRequired, total=False):
    """One thing that is wrong with a plan, or worth knowing about it."""

    source_line: str | None
    """The source line at `location`."""


class FolderEntry(_t.TypedDict):
    """One name in a folder."""

    name: str
    kind: FileKind


class _GuardrailsRequired(_t.TypedDict):
    allowed_paths: list[str]
    """With none, the run is unscoped and only blocks apply."""
    blocked_paths: list[str]
    """Blocked beats allowed."""
    required_commands: list[str]
    constraints: list[str]
    """The hard constraints, in words."""


class Guardrails(_GuardrailsRequired, total=False):
    """Where the work may write, and what must pass before it is done."""

    block_env_example: bool
    """Whether the default block on env files covers `.env.example` too."""


class GuardrailsInput(_t.TypedDict, total=False):
    """Where the work may write, and what must pass before it is done."""

    allowed_paths: _abc.Sequence[str]
    """With none, the run is unscoped and only blocks apply."""
    blocked_paths: _abc.Sequence[str]
    """Blocked beats allowed."""
    required_commands: _abc.Sequence[str]
    constraints: _abc.Sequence[str]
    """The hard constraints, in words."""
    block_env_example: bool
    """Whether the default block on env files covers `.env.example` too."""


class _HardConstraintRequired(_t.TypedDict):
    id: str


class HardConstraint(_HardConstraintRequired, total=False):
    """Something that no chosen plan may violate."""

    text: str
    source: ConstraintSource | None
    """A run's model must give it."""
    forbids: _abc.Sequence[str]
    """For `shortest_path`: the states that it forbids."""


class _InstallChangeRequired(_t.TypedDict):
    path: str
    """A repository path, or a host path outside the project."""
    action: InstallAction


class InstallChange(_InstallChangeRequired, total=False):
    """One file of an installation."""

    reason: str | None
    """Why it was left alone."""


class InstallReport(_t.TypedDict):
    """What `install`, `sync` or `uninstall` did, or would do."""

    agents: list[CodingAgent]
    dry_run: bool
    files: list[InstallChange]
    notes: list[str]
    """What the person still has to do."""


class InstallRequest(_t.TypedDict, total=False):
    """Which agents to put on the rails."""

    agents: _abc.Sequence[CodingAgent]
    scope: InstallScope
    local: bool
    """Leave nothing to commit."""
    dry_run: bool
    """Report the changes without making them."""


class InstalledRequest(_t.TypedDict, total=False):
    """Which installations to refresh or remove."""

    agents: _abc.Sequence[CodingAgent]
    """Every installed agent, if left out."""
    scope: InstallScope
    dry_run: bool
    """Report the changes without making them."""


class Location(_t.TypedDict):
    """A stretch of a file. Lines and columns count from 1, columns in Unicode characters; the end is exclusive."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int


class NoArguments(_t.TypedDict):
    """This call takes no arguments."""


class OpenRequest(_t.TypedDict):
    """Opening needs only the workspace's options."""


class OpenedWorkspace(_t.TypedDict):
    """Where a workspace is. A package keeps this, so that a later change of folder does not move it."""

    root: str
    """The folder that holds `.planrail/`, or will."""
    folder: str
    """Where relative paths in requests start."""


class _PairJudgementRequired(_t.TypedDict):
    prefer: str
    over: str
    times: float
    """From 1 (equal) to 9 (extremely)."""


class PairJudgement(_PairJudgementRequired, total=False):
    """The answer to one pairwise question."""

    on: str | None
    """The priority on which two candidates are compared. Left out, two priorities are compared."""


class _PriorityRequired(_t.TypedDict):
    id: str


class Priority(_PriorityRequired, total=False):
    """One respect in which candidates differ."""

    scale: _abc.Sequence[str]
    """Its labels, worst first. If left out: `poor`, `fair`, `good`, `excellent`."""
    prefer: Preference | None
    """Which end is better, when the ratings are measurements."""
    weight: float | None
    """Only a weight that the person gave. Give every priority one, or none."""
    veto: float | None
    """For `outranking`: a candidate that trails by this many labels or units cannot outrank."""


class PriorityWeight(_t.TypedDict):
    """How much one priority counts."""

    id: str
    weight: float


class ProcessId(_t.TypedDict):
    """A process, and the machine on which its number has meaning."""

    pid: int
    machine: str


class RankedCandidate(_t.TypedDict):
    """Where one candidate ended, and why."""

    id: str
    standing: CandidateStanding
    reason: str
    value: float | None
    """A route's cost, an AHP priority, or contests won less contests lost. Other methods have no number."""


class Sensitivity(_t.TypedDict):
    """A change that alters the result."""

    change: str
    """In words."""
    subject: str
    """The priority, question or transition to change."""
    threshold: float
    """The weight or cost at which the result turns, the priority's new place, or how many answers must differ."""
    winners: list[str]
    """Who leads after the change."""


class SkillText(_t.TypedDict):
    """A skill or a slash command."""

    name: str
    description: str
    """When to use it."""
    body: str
    """Markdown. `$ARGUMENTS` stands for what the person typed after a command."""


class Skills(_t.TypedDict):
    """The texts that `install` gives to an agent."""

    instructions: str
    """The block that is always loaded, as in `AGENTS.md`."""
    skill: SkillText
    commands: list[SkillText]


class _ToolCallRequired(_t.TypedDict):
    tool: str


class ToolCall(_ToolCallRequired, total=False):
    """A tool call that an agent is about to make."""

    input: _t.Any
    cwd: str | None
    """Where the call runs. The root, if left out."""


_TransitionFromKey = _t.TypedDict("_TransitionFromKey", {"from": "str"}, total=True)


class _TransitionRequired(_t.TypedDict):
    to: str
    cost: float
    """A real cost, in one unit throughout."""


class Transition(_TransitionFromKey, _TransitionRequired, total=False):
    """One move between states."""

    violates: _abc.Sequence[str]
    """The ids of the hard constraints that it breaks."""


class _TreeQuestionRequired(_t.TypedDict):
    id: str
    text: str
    branches: _abc.Mapping[str, str]
    """For each answer, the id of the next question or of a candidate."""


class TreeQuestion(_TreeQuestionRequired, total=False):
    """A fork in a decision tree."""

    answer: str | None
    """What discovery found. Left out, every branch stays open."""


class Verdict(_t.TypedDict):
    """The judge's answer."""

    verdict: Ruling
    checkpoint: Checkpoint
    reason: str
    repair: list[str]
    """What to do next."""
    evidence: list[str]
    approvable: bool
    """Whether a person may lift this block."""
    opaque: bool
    """Whether the call has writes that cannot be read in advance."""


class WorkspaceOptions(_t.TypedDict, total=False):
    """Which project to work in, and as whom."""

    root: str | None
    """Any folder of the project; relative paths in requests start here. The current folder, if left out."""
    run: str | None
    """A run's id, in place of the current run."""
    task: str | None
    """The task that this caller was delegated."""
    actor: Actor | None
    """A person, if left out."""


ActorKind: _t.TypeAlias = _t.Literal["person", "agent"]
"""Only a person approves, accepts or raises a limit."""

CandidateStanding: _t.TypeAlias = _t.Literal["leads", "lost", "infeasible"]
"""Whether a candidate can be chosen."""

Channel: _t.TypeAlias = _t.Literal["library", "command_line", "hook", "dialog", "prompt", "plan_mode"]
"""How a call arrived."""

CheckEnding: _t.TypeAlias = _t.Literal["exited", "timed_out", "cancelled", "killed", "not_started"]
"""How a command ended."""

Checkpoint: _t.TypeAlias = _t.Literal["model-ready", "pre-mutation", "continuation", "finalize", "pre-tool", "post-tool", "pre-compact", "post-compact"]
"""The moments at which a run can be judged."""

ChoiceOutcome: _t.TypeAlias = _t.Literal["winner", "tie", "shortlist", "open"]
"""How far a method could decide."""

CodingAgent: _t.TypeAlias = _t.Literal["claude", "codex", "gemini", "cursor", "opencode", "pi"]
"""A coding agent."""

ConstraintSource: _t.TypeAlias = _t.Literal["explicit", "discovered", "inferred", "assumed"]
"""How a constraint came to be known."""

ErrorKind: _t.TypeAlias = _t.Literal["refused", "invalid"]
"""Whether planrail understood the call."""

FileKind: _t.TypeAlias = _t.Literal["file", "folder", "link", "other"]
"""What a path is."""

Health: _t.TypeAlias = _t.Literal["ok", "warning", "error"]
"""How one check came out."""

InstallAction: _t.TypeAlias = _t.Literal["created", "updated", "removed", "unchanged", "left_alone"]
"""What happened to a file."""

InstallScope: _t.TypeAlias = _t.Literal["workspace", "user"]
"""Whether an installation serves one project or all of a user's."""

ModelMethod: _t.TypeAlias = _t.Literal["lexicographic", "decision_tree", "shortest_path", "ordinal_mcda", "pairwise_ahp", "outranking"]
"""A way to choose among feasible candidates."""

Preference: _t.TypeAlias = _t.Literal["higher", "lower"]
"""The better end of a measurement."""

Ruling: _t.TypeAlias = _t.Literal["allow", "warn", "block"]
"""Go on, go on with care, or stop."""

Severity: _t.TypeAlias = _t.Literal["note", "warning", "error"]
"""How much a finding matters. Any error makes a plan unsound."""

WriteMode: _t.TypeAlias = _t.Literal["replace", "append", "create_new"]
"""How a write treats an existing file."""
