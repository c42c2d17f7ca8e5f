# Generated from the core by `make generate`. Do not edit.
"""The shapes of requests and answers."""

from __future__ import annotations

import collections.abc as _abc
import typing as _t

__all__ = [
    "AbortRequest",
    "AcceptRequest",
    "Action",
    "Actor",
    "ActorInput",
    "ActorKind",
    "AddBacklogRequest",
    "AddCriterionRequest",
    "AddDebtRequest",
    "AddFindingRequest",
    "AddRoadmapSprintRequest",
    "AddSprintTaskRequest",
    "AddTaskRequest",
    "AdjustEstimateRequest",
    "AfterToolRequest",
    "Ambiguity",
    "AnsweredQuestion",
    "Approval",
    "ApproveRequest",
    "AskRequest",
    "AssimilateRequest",
    "Assimilation",
    "AuditBase",
    "AuditReport",
    "AuditRequest",
    "AuditStep",
    "AuditedPlan",
    "Awaiting",
    "BacklogItem",
    "BacklogReport",
    "BacklogRequest",
    "BacklogStatus",
    "BeforeToolRequest",
    "BlockRequest",
    "Brief",
    "BriefRequest",
    "BriefRole",
    "Candidate",
    "CandidateInput",
    "CandidateStanding",
    "CarryTasksRequest",
    "Certificate",
    "CertifiedCriterion",
    "ChangeKind",
    "Channel",
    "Check",
    "CheckComparison",
    "CheckEnding",
    "CheckOutcome",
    "CheckReport",
    "CheckRequest",
    "CheckResult",
    "CheckRole",
    "Checkpoint",
    "Choice",
    "ChoiceOutcome",
    "ChosenOption",
    "ClaimClass",
    "ClaimStatus",
    "CodingAgent",
    "Comparison",
    "ComparisonInput",
    "Confidence",
    "ConstraintSource",
    "ContractChange",
    "ContractPart",
    "Coupling",
    "CouplingInput",
    "CreateScopeRequest",
    "Criterion",
    "CriterionReport",
    "DebtItem",
    "DebtStatus",
    "DecisionModel",
    "DecisionModelInput",
    "DecisionVariable",
    "DeclaredTool",
    "DeepReport",
    "DelegateRequest",
    "Delegation",
    "Diagnosis",
    "DiscardRuleRequest",
    "Discovery",
    "DiscoveryInput",
    "DiscoveryMethod",
    "DisposeRequest",
    "DispositionAction",
    "DoctorCheck",
    "DoctorReport",
    "DrawnPlan",
    "Drift",
    "Effect",
    "EffectKind",
    "EmptyRequest",
    "ErrorCode",
    "ErrorKind",
    "ErrorReport",
    "Escalation",
    "EvidenceRequest",
    "Expectation",
    "ExpectationExits",
    "ExpectationPrints",
    "ExplainCallRequest",
    "ExplainRequest",
    "ExplainedCall",
    "Explanation",
    "FailedCheck",
    "FeedbackRequest",
    "FileKind",
    "FileStat",
    "Finding",
    "FinishTasksRequest",
    "FinishedCheck",
    "FolderEntry",
    "FromModelRequest",
    "Gate",
    "GoalBudget",
    "Guardrails",
    "GuardrailsFinding",
    "GuardrailsInput",
    "GuardrailsReport",
    "HandoffRequest",
    "HardConstraint",
    "HardConstraintInput",
    "Health",
    "HistoryEntry",
    "HookAnswer",
    "HookEvent",
    "HookRequest",
    "HtmlPage",
    "HtmlRequest",
    "ImportReport",
    "ImportRequest",
    "ImportedRun",
    "ImportedSource",
    "InferTrackRequest",
    "InferTrackStep",
    "InitReport",
    "InstallAction",
    "InstallChange",
    "InstallReport",
    "InstallRequest",
    "InstallScope",
    "InstalledRequest",
    "Intent",
    "IntentInput",
    "IntentMethod",
    "InvalidateRequest",
    "JsonCheck",
    "JsonCriterion",
    "JsonNonGoal",
    "JsonPlan",
    "JsonStep",
    "JudgeRequest",
    "Layer",
    "LayerReply",
    "Layers",
    "LearnedRule",
    "LeftOut",
    "LeftOutReason",
    "LimitRequest",
    "Limits",
    "LineCounts",
    "Lineage",
    "Location",
    "MarkBacklogRequest",
    "MemoryReport",
    "MemoryRequest",
    "Mode",
    "ModelMethod",
    "NearKind",
    "NearPaths",
    "Next",
    "NoteRequest",
    "ObservedFact",
    "ObservedFactInput",
    "OpenRequest",
    "OpenedWorkspace",
    "PageKind",
    "PairJudgement",
    "PairJudgementInput",
    "PendingCheck",
    "Phase",
    "PhaseStatus",
    "PlanAspect",
    "PlanClaim",
    "PlanFormat",
    "PlanOrigin",
    "PlanReport",
    "PlanRequest",
    "PlanVerdict",
    "Preference",
    "Priority",
    "PriorityInput",
    "PriorityWeight",
    "ProcessId",
    "Proof",
    "ProofStatus",
    "ProposeRuleRequest",
    "PruneReport",
    "PruneRequest",
    "Question",
    "QuestionClass",
    "QuestionInput",
    "RankedCandidate",
    "RecordedApproval",
    "RecordedCheck",
    "RecordedContract",
    "RejectRequest",
    "ReleaseRequest",
    "RepairReport",
    "RepairRequest",
    "RepairedRun",
    "ReplayReport",
    "ReplayRequest",
    "Reply",
    "Requirement",
    "RetroRequest",
    "Review",
    "ReviewFinding",
    "ReviewFindingInput",
    "ReviewRequest",
    "ReviewSeverity",
    "ReviewVerdict",
    "Ring",
    "RuleCategory",
    "RuleChange",
    "RuleOrigin",
    "RulePage",
    "RuleReasonRequest",
    "RulesReport",
    "RulesRequest",
    "Ruling",
    "RunReport",
    "RunSummary",
    "SaveRequest",
    "SaveRuleRequest",
    "Saved",
    "SavedDocument",
    "ScopeChange",
    "ScopeFinding",
    "ScopeList",
    "ScopeReport",
    "ScopeRequest",
    "Sensitivity",
    "SetDebtRequest",
    "SetGuardrailsRequest",
    "Severity",
    "Shape",
    "ShapeAnswer",
    "ShapeInput",
    "ShapeOption",
    "ShapeReply",
    "ShapeRoute",
    "ShowPart",
    "ShowRequest",
    "Shown",
    "SkillText",
    "Skills",
    "SkipTasksRequest",
    "SkippedPath",
    "Specification",
    "SpecificationInput",
    "Spent",
    "SprintReport",
    "SprintStatus",
    "SprintTask",
    "SprintType",
    "Stage",
    "StartRequest",
    "StartSprintRequest",
    "StartTaskRequest",
    "Status",
    "StepBasis",
    "StepKind",
    "StepReport",
    "StepShape",
    "StepStatus",
    "Stop",
    "StopKind",
    "SwitchRequest",
    "Symptom",
    "TaskGraph",
    "TaskHistory",
    "TaskMark",
    "TaskNode",
    "TestCounts",
    "TestRunner",
    "Tier",
    "ToolCall",
    "ToolNotes",
    "ToolStep",
    "ToolStepAsk",
    "ToolStepRefuse",
    "ToolStepRun",
    "Topic",
    "TraceRow",
    "TraceRowInput",
    "Track",
    "TrackPrompt",
    "TrackRequest",
    "Transition",
    "TransitionInput",
    "TreeQuestion",
    "TreeQuestionInput",
    "UnblockRequest",
    "Unchecked",
    "UnmappedItem",
    "UnreadablePlan",
    "UsageRequest",
    "ValidateGuardrailsRequest",
    "ValidateRequest",
    "ValidateStep",
    "ValidationReport",
    "Verdict",
    "VerifiedCriterion",
    "VerifiedStep",
    "VerifyReport",
    "VerifyRequest",
    "VerifySummary",
    "WithApprovedCode",
    "WithApprovedTests",
    "WorkCheck",
    "WorkFile",
    "WorkSummary",
    "Workflow",
    "WorkspaceOptions",
    "WorktreeReport",
    "WriteMode",
]


class AbortRequest(_t.TypedDict, total=False):
    """Abandons the run. No file of the project is touched."""

    reason: str | None


class AcceptRequest(_t.TypedDict, total=False):
    """Lets changes outside the guardrails stand."""

    paths: _abc.Sequence[str]
    """With none, all of the drift. An unlisted file or folder stays open for the rest of the run; a blocked one only as it is now."""


class _ActorRequired(_t.TypedDict):
    kind: ActorKind
    via: Channel


class Actor(_ActorRequired, total=False):
    """Who is calling."""

    name: str | None


class _ActorInputRequired(_t.TypedDict):
    kind: ActorKind


class ActorInput(_ActorInputRequired, total=False):
    """Who is calling."""

    name: str | None
    via: Channel


class AddBacklogRequest(_t.TypedDict):
    """Work to leave for later."""

    text: str


class _AddCriterionRequestRequired(_t.TypedDict):
    text: str


class AddCriterionRequest(_AddCriterionRequestRequired, total=False):
    """A criterion to add to the plan."""

    id: str | None
    """The next of C1, C2 and so on, if left out."""
    check: str | None
    """A command that must exit 0, or a check as a goal file words it: `` `grep -c x f` prints 0 ``."""


class _AddDebtRequestRequired(_t.TypedDict):
    item: str


class AddDebtRequest(_AddDebtRequestRequired, total=False):
    """A shortcut or a flaw that stays for now."""

    scope: str | None
    origin: str | None
    """Where it was found. The current sprint and phase, if left out."""
    target: int | None
    """The sprint that should deal with it."""


class _AddFindingRequestRequired(_t.TypedDict):
    title: str
    severity: ReviewSeverity


class AddFindingRequest(_AddFindingRequestRequired, total=False):
    """Something that the analysis found."""

    scope: str | None
    summary: str | None
    """The title, if left out."""
    details: str
    files: _abc.Sequence[str]
    """The files that it affects."""
    recommendations: _abc.Sequence[str]


class _AddRoadmapSprintRequestRequired(_t.TypedDict):
    title: str


class AddRoadmapSprintRequest(_AddRoadmapSprintRequestRequired, total=False):
    """A sprint to add at the end of the roadmap."""

    scope: str | None
    focus: str | None
    """What it is to achieve. The title, if left out."""
    kind: SprintType
    findings: _abc.Sequence[int]
    """The numbers of the findings that it answers."""
    version: str
    """The version that it aims at."""
    after: _abc.Sequence[int]
    """The numbers of the sprints that it depends on."""
    phases: _abc.Sequence[str]
    """Suggested phases, each a name, perhaps followed by ` — ` and an objective."""


class _AddSprintTaskRequestRequired(_t.TypedDict):
    title: str


class AddSprintTaskRequest(_AddSprintTaskRequestRequired, total=False):
    """A task for the open sprint. Once its plan is approved, the task is emergent work and an amendment."""

    scope: str | None
    phase: str | None
    """The phase's name or number. A new name makes a new phase. The last phase, if left out."""
    files: _abc.Sequence[str]
    """The paths and globs that it writes."""
    checks: _abc.Sequence[str]
    """Commands that must exit 0, or checks as a goal file words them."""
    verify: str | None
    """A check in words, which needs evidence."""
    after: _abc.Sequence[str]
    """The tasks that must finish first."""
    reason: str | None
    """Why emergent work is needed."""


class _AddTaskRequestRequired(_t.TypedDict):
    title: str


class AddTaskRequest(_AddTaskRequestRequired, total=False):
    """A step to add to the plan."""

    id: str | None
    """The next of S1, S2 and so on, if left out."""
    files: _abc.Sequence[str]
    serves: _abc.Sequence[str]
    after: _abc.Sequence[str]
    check: str | None
    """Worded as a criterion's check is."""
    probe: str | None
    """A check that must be seen failing first."""


class _AdjustEstimateRequestRequired(_t.TypedDict):
    task: str
    rule: str
    before: str
    """The estimate without the rule, in any unit."""
    after: str


class AdjustEstimateRequest(_AdjustEstimateRequestRequired, total=False):
    """An estimate that a rule adjusted."""

    scope: str | None


class _AfterToolRequestRequired(_t.TypedDict):
    call: ToolCall


class AfterToolRequest(_AfterToolRequestRequired, total=False):
    """A call that a wrapped tool has made."""

    failed: bool


class AnsweredQuestion(_t.TypedDict):
    """What the person said about a call."""

    question: str
    allowed: bool


class Approval(_t.TypedDict):
    """Who passed a gate, and for what."""

    gate: Gate
    by: Actor | None
    """Null where the run's mode or settings passed the gate."""
    time: str
    contract: str | None
    """The contract's hash."""
    tree: str | None
    """The tree's fingerprint."""
    note: str | None


class ApproveRequest(_t.TypedDict, total=False):
    """Approves whatever the run waits on."""

    hash: str | None
    """The hash of the contract that the person saw, or its start. Any other contract is refused."""
    note: str | None
    waive_probes: bool
    """At the last gate: let probes count that were never seen failing."""
    waive: _abc.Sequence[str]
    """Checks that need not pass, each named by its command, or by the id of its criterion or step."""
    accept: _abc.Sequence[str]
    """Paths whose drift stands, as for `accept`."""


class _AskRequestRequired(_t.TypedDict):
    question: str


class AskRequest(_AskRequestRequired, total=False):
    """A worker's question about its task's contract."""

    task: str | None
    """The caller's own task, if left out."""


class AssimilateRequest(_t.TypedDict, total=False):
    """An earlier plan, in any form: one of `path` and `text`."""

    path: str | None
    text: str | None
    request: str | None
    """The person's own words. The active run's request, if left out."""


class Assimilation(_t.TypedDict):
    """An earlier plan's claims, sorted and checked."""

    claims: list[PlanClaim]
    questions: list[str]
    """Questions to answer before building on the plan."""


class AuditBase(_t.TypedDict):
    """What the tree was compared with."""

    name: str
    commit: str
    """The settings are taken from this commit."""
    merge_base: str
    """The changes are measured from this one."""


class AuditReport(_t.TypedDict):
    """What a branch changed against its plan, and what its checks showed."""

    ok: bool
    """Whether there is no error. It does not say that any check was run."""
    cancelled: bool
    base: AuditBase
    plans: list[AuditedPlan]
    """With none, only the checks and the base's blocks were audited."""
    work: WorkSummary
    """The changed files and the checks. Its `attention` has what is worth knowing and is no finding."""
    findings: list[Finding]
    """Errors first. Their paths start at the repository's root."""
    failed_checks: list[FailedCheck]


class AuditRequest(_t.TypedDict, total=False):
    """What to audit, and how strictly."""

    cwd: str | None
    """Any folder of the repository. The current one, if left out."""
    base: str | None
    """The branch or commit that the work is to be merged into. If left out, the pull request's target in CI, and
    otherwise the default branch.
    """
    plan: str | None
    """A plan's file or folder, in place of the records and plans that the branch adds."""
    require: _abc.Sequence[str]
    """Commands that must pass, beside the plan's and the project's."""
    run: bool
    """Run the checks. Without this no command is run, and nothing is proven."""
    strict: bool
    """Count a warning as an error."""
    timeout_seconds: int | None
    """For each command. The base's `check_timeout_seconds`, if left out."""
    own_runner: bool
    """The caller runs the checks in its own way, perhaps elsewhere, so they are not tried in a scratch copy."""
    finished: FinishedCheck | None


class AuditStep(_t.TypedDict):
    """Either a check to run, or the report."""

    pending: PendingCheck | None
    report: AuditReport | None


class AuditedPlan(_t.TypedDict):
    """A plan that the branch was held against."""

    origin: PlanOrigin
    path: str
    """The record, or the plan's file or folder."""
    contract: RecordedContract
    approvals: list[RecordedApproval]
    """The author's claim, which nothing can confirm. So are `accepted` and `waived`."""
    accepted: list[str]
    waived: list[str]


class BacklogItem(_t.TypedDict):
    """Something that a run deliberately did not do."""

    id: str
    """The run and a number, such as `2026-09-10-round-totals:3` or `orphan:1`."""
    run: str | None
    """Null for an orphan."""
    status: BacklogStatus
    text: str
    reason: str | None


class BacklogReport(_t.TypedDict):
    """The backlog of every run."""

    open: int
    items: list[BacklogItem]
    """Run by run, the oldest first and the orphans last."""
    problems: list[str]
    """What is inconsistent, each with its place. Reading mends nothing."""


class BacklogRequest(_t.TypedDict, total=False):
    """Which backlog items to list."""

    all: bool
    """Done and rejected items too."""


class _BeforeToolRequestRequired(_t.TypedDict):
    call: ToolCall


class BeforeToolRequest(_BeforeToolRequestRequired, total=False):
    """A call that a wrapped tool is about to make."""

    can_ask: bool
    """Whether there is a person to ask."""
    answered: AnsweredQuestion | None


class _BlockRequestRequired(_t.TypedDict):
    reason: str


class BlockRequest(_BlockRequestRequired, total=False):
    """Raises a stop condition."""

    kind: StopKind
    unblock: str | None
    """The smallest thing that would lift it. Each kind has a default."""
    step: str | None
    """Stop only this step."""
    criterion: str | None
    """The criterion that cannot be met."""


class Brief(_t.TypedDict):
    """Text to hand to an agent."""

    text: str
    run: RunSummary | None
    next: Next


class BriefRequest(_t.TypedDict, total=False):
    """Asks for a brief."""

    role: BriefRole | None
    """Follows from the run's stage, if left out."""


class Candidate(_t.TypedDict):
    """One option."""

    id: str
    summary: str
    violates: list[str]
    """The ids of the hard constraints that it breaks."""
    ratings: dict[str, _t.Any]
    """By priority: a label from its scale, true or false, or a measurement."""


class _CandidateInputRequired(_t.TypedDict):
    id: str


class CandidateInput(_CandidateInputRequired, total=False):
    """One option."""

    summary: str
    violates: _abc.Sequence[str]
    """The ids of the hard constraints that it breaks."""
    ratings: _abc.Mapping[str, _t.Any]
    """By priority: a label from its scale, true or false, or a measurement."""


class _CarryTasksRequestRequired(_t.TypedDict):
    tasks: _abc.Sequence[str]
    reason: str


class CarryTasksRequest(_CarryTasksRequestRequired, total=False):
    """Tasks that the next sprint takes up."""

    scope: str | None


class _CertificateRequired(_t.TypedDict):
    run: str
    contract: str | None
    """The hash of the contract. Null for a review-only run."""
    tree: str
    """The fingerprint of the final tree."""
    objective: str
    hard_constraints: list[str]
    binding_constraints: list[str]
    validation_evidence: list[CertifiedCriterion]
    residual_risk: list[str]


class Certificate(_CertificateRequired, total=False):
    """What a finished run showed, and what it did not."""

    near_changes: list[str]
    """The changed files that the plan did not name, and that lie in its near ring."""
    waived: list[str]
    """The commands that a person decided need not pass."""
    work: WorkSummary | None
    """The work as the last gate showed it."""


class CertifiedCriterion(_t.TypedDict):
    """A criterion or required check, and what it rests on."""

    id: str | None
    """Null for a required check."""
    text: str
    status: ProofStatus
    """`proven`, `attested` or `waived`."""
    evidence: str


class Check(_t.TypedDict):
    """How to tell that something holds. Without a command, it needs recorded evidence."""

    text: str
    """The check as the plan words it."""
    command: str | None
    """A command line for the POSIX shell, run at the root."""
    expect: Expectation
    role: CheckRole | None


class CheckComparison(_t.TypedDict):
    """A check that passes now, tried against what there was at approval."""

    with_approved_tests: WithApprovedTests
    with_approved_code: WithApprovedCode
    harness: list[str]
    """The changed files that decide this check's verdict: tests, their data, settings and scripts."""
    approved_tests: TestCounts | None
    """What the approved tests counted on the final code."""
    not_compared: str | None
    """Why a trial was not made, or showed nothing."""


class CheckReport(_t.TypedDict):
    """A check, and its latest run."""

    check: Check
    status: ProofStatus
    proof: Proof | None


class _CheckRequestRequired(_t.TypedDict):
    command: str
    """A command line for the POSIX shell. It gets no input."""
    cwd: str
    timeout_ms: int
    """After this long, end its whole process group."""
    max_output_bytes: int
    """Of longer output, keep the first half of this many bytes and the last half."""
    subjects: list[str]
    """The criteria and steps that it is for."""


class CheckRequest(_CheckRequestRequired, total=False):
    """A command for the host to run."""

    label: str | None
    """What to show a person in place of `command`, where that is not the plan's own text."""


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


class ChosenOption(_t.TypedDict):
    """The person's answer."""

    option: str
    """The option's id."""
    quote: str
    """Their own words."""


class Comparison(_t.TypedDict):
    """A choice to be computed."""

    constraints: list[HardConstraint]
    """The hard constraints. Soft ones are priorities."""
    candidates: list[Candidate]
    """The options. `shortest_path` finds its own: they are routes."""
    priorities: list[Priority]
    """What the candidates are rated on, most important first. If left out: `request`, `correctness`,
    `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
    """
    judgements: list[PairJudgement]
    """For `pairwise_ahp`."""
    concordance: float | None
    """For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds,
    if left out.
    """
    tree: list[TreeQuestion]
    """For `decision_tree`. The first question is the root."""
    start: str
    """For `shortest_path`: the state that the system is in."""
    goal: str
    """For `shortest_path`: the state to reach."""
    transitions: list[Transition]
    """For `shortest_path`."""


class ComparisonInput(_t.TypedDict, total=False):
    """A choice to be computed."""

    constraints: _abc.Sequence[HardConstraintInput | HardConstraint]
    """The hard constraints. Soft ones are priorities."""
    candidates: _abc.Sequence[CandidateInput | Candidate]
    """The options. `shortest_path` finds its own: they are routes."""
    priorities: _abc.Sequence[PriorityInput | Priority]
    """What the candidates are rated on, most important first. If left out: `request`, `correctness`,
    `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
    """
    judgements: _abc.Sequence[PairJudgementInput | PairJudgement]
    """For `pairwise_ahp`."""
    concordance: float | None
    """For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds,
    if left out.
    """
    tree: _abc.Sequence[TreeQuestionInput | TreeQuestion]
    """For `decision_tree`. The first question is the root."""
    start: str
    """For `shortest_path`: the state that the system is in."""
    goal: str
    """For `shortest_path`: the state to reach."""
    transitions: _abc.Sequence[TransitionInput | Transition]
    """For `shortest_path`."""


class ContractChange(_t.TypedDict):
    """One thing that an amendment adds, removes or rewords."""

    part: ContractPart
    id: str | None
    """A criterion's or step's id."""
    before: str | None
    """Null if it is new."""
    after: str | None
    """Null if it is removed."""
    widens: bool
    """Whether it lets the work do more, or prove less. Such a change always needs a person."""


_CouplingFromKey = _t.TypedDict("_CouplingFromKey", {"from": "str"}, total=True)


class Coupling(_CouplingFromKey):
    """One module's dependence on another."""

    to: str
    through: str
    """How: a call, shared state, a side effect, a contract."""


_CouplingInputFromKey = _t.TypedDict("_CouplingInputFromKey", {"from": "str"}, total=True)


class _CouplingInputRequired(_t.TypedDict):
    to: str


class CouplingInput(_CouplingInputFromKey, _CouplingInputRequired, total=False):
    """One module's dependence on another."""

    through: str
    """How: a call, shared state, a side effect, a contract."""


class _CreateScopeRequestRequired(_t.TypedDict):
    name: str
    """Its folder's name: letters, digits, `-`, `_` and `.`."""


class CreateScopeRequest(_CreateScopeRequestRequired, total=False):
    """A new scope."""

    about: str
    """What the work is about."""


class Criterion(_t.TypedDict):
    """A condition that the finished work must meet."""

    id: str
    text: str
    check: Check | None


class CriterionReport(_t.TypedDict):
    """A criterion, and how it stands."""

    id: str
    text: str
    status: ProofStatus
    checks: list[CheckReport]
    evidence: str | None
    """The latest evidence recorded for it."""


class DebtItem(_t.TypedDict):
    """One row of a scope's debt table."""

    number: int
    """Cited as `D3`. Never used twice in a scope."""
    item: str
    origin: str
    target: str | None
    """The sprint that should deal with it."""
    status: DebtStatus
    reason: str | None
    """Why it has that status."""
    resolved_in: str | None
    aged: bool
    """Whether it has stayed open for too many sprints."""


class DecisionModel(_t.TypedDict):
    """The decision model. Give `text` alone to record prose. Write `none` for a part that does not apply."""

    method: ModelMethod
    reason: str
    """Why this method suits the choice."""
    text: str
    blocker: str
    """Why the work cannot begin, with the smallest change that would let it."""
    evidence: str
    """The new evidence that reopens this layer."""
    objective: str
    """What the best plan does best."""
    variables: list[DecisionVariable]
    comparison: Comparison | None
    selected: str
    """A candidate's id. The winner, if left out."""
    why: str
    """Why that one. Needed when it is not the sole winner."""
    files: list[str]
    """The paths and patterns that the work will write. They become the guardrails' allowed paths."""
    surfaces: list[str]
    """What else it changes: interfaces, data, operations."""
    blocked_paths: list[str]
    """They become the guardrails' blocked paths."""
    commands: list[str]
    """They become the guardrails' required commands."""
    validation: list[str]
    """The proof needed, beyond those commands."""
    implications: list[str]
    """What the choice means for how the work is done."""
    risks: list[str]
    """What validation will not prove."""


class DecisionModelInput(_t.TypedDict, total=False):
    """The decision model. Give `text` alone to record prose. Write `none` for a part that does not apply."""

    method: ModelMethod
    reason: str
    """Why this method suits the choice."""
    text: str
    blocker: str
    """Why the work cannot begin, with the smallest change that would let it."""
    evidence: str
    """The new evidence that reopens this layer."""
    objective: str
    """What the best plan does best."""
    variables: _abc.Sequence[DecisionVariable]
    comparison: ComparisonInput | Comparison | None
    selected: str
    """A candidate's id. The winner, if left out."""
    why: str
    """Why that one. Needed when it is not the sole winner."""
    files: _abc.Sequence[str]
    """The paths and patterns that the work will write. They become the guardrails' allowed paths."""
    surfaces: _abc.Sequence[str]
    """What else it changes: interfaces, data, operations."""
    blocked_paths: _abc.Sequence[str]
    """They become the guardrails' blocked paths."""
    commands: _abc.Sequence[str]
    """They become the guardrails' required commands."""
    validation: _abc.Sequence[str]
    """The proof needed, beyond those commands."""
    implications: _abc.Sequence[str]
    """What the choice means for how the work is done."""
    risks: _abc.Sequence[str]
    """What validation will not prove."""


class DecisionVariable(_t.TypedDict):
    """One thing that the implementer may choose."""

    name: str
    domain: list[str]
    """The values allowed."""
    chosen: str


class DeclaredTool(_t.TypedDict, total=False):
    """What a tool does, by the keys of its input. A key such as `edits.path` leads into objects, and through lists."""

    writes: _abc.Sequence[str]
    """The keys that hold files which it creates or changes."""
    deletes: _abc.Sequence[str]
    """The keys that hold files or folders which it deletes."""
    patch: str | None
    """The key that holds a unified diff, or a patch in the `*** Begin Patch` format."""
    command: str | None
    """The key that holds a command line, or a list of them."""
    argv: str | None
    """The key that holds a program and its arguments, as a list."""
    cwd: str | None
    """The key that holds the folder in which it works."""
    read_only: bool
    """Whether it writes nothing, unless its input has one of the keys above."""


class DeepReport(_t.TypedDict):
    """What was thought through before the plan. All of it is optional in the default tier."""

    shape: Shape | None
    feedback: str | None
    """The latest feedback."""
    requirements: list[Requirement]
    lineage: Lineage
    layers: Layers
    choice: Choice | None
    """The model's comparison, computed."""
    specification: Specification | None
    documents: list[SavedDocument]


class DelegateRequest(_t.TypedDict, total=False):
    """Claims a task for a worker."""

    task: str | None
    """The first that is ready, if left out."""
    worker: str | None
    """A name for the worker, for the record."""
    no_probe: str | None
    """Why no command can detect the named task's outcome."""


class Delegation(_t.TypedDict):
    """A claimed task."""

    run: str
    task: str
    """Give it to the worker as `PLANRAIL_TASK`, or as its workspace's `task`."""
    files: list[str]
    """The patterns that no other task may own until this one ends."""
    repair_cycles: int
    escalation: Escalation
    brief: str
    """All that the worker needs, with its skills and references inlined."""


class Diagnosis(_t.TypedDict):
    """What deserves a second look in a run."""

    exceptions: list[Symptom]
    """Each place where a rule was set aside, with the reason given."""
    stalls: list[Symptom]
    """Each thing that will not move by itself."""


class DiscardRuleRequest(_t.TypedDict, total=False):
    """A proposed rule to drop."""

    id: str | None
    """It may be left out if only one waits."""


class Discovery(_t.TypedDict):
    """What was found. Give `text` alone to record prose."""

    method: DiscoveryMethod
    reason: str
    """Why this method suits the request."""
    text: str
    blocker: str
    """Why modelling cannot begin, with the smallest change that would let it."""
    evidence: str
    """The new evidence that reopens this layer."""
    facts: list[ObservedFact]
    """Only what was observed."""
    inferences: list[str]
    assumptions: list[str]
    unknowns: list[str]
    missing_tools: list[str]
    """Tools that were wanted and not available."""
    negative_searches: list[str]
    """What was looked for and not found."""
    validation_paths: list[str]
    """The commands and tests that could prove the work."""
    trace: list[TraceRow]
    couplings: list[Coupling]
    prior_plan: str
    """The path of an earlier plan. Its verified claims join the facts, and the rest the assumptions."""


class DiscoveryInput(_t.TypedDict, total=False):
    """What was found. Give `text` alone to record prose."""

    method: DiscoveryMethod
    reason: str
    """Why this method suits the request."""
    text: str
    blocker: str
    """Why modelling cannot begin, with the smallest change that would let it."""
    evidence: str
    """The new evidence that reopens this layer."""
    facts: _abc.Sequence[ObservedFactInput | ObservedFact]
    """Only what was observed."""
    inferences: _abc.Sequence[str]
    assumptions: _abc.Sequence[str]
    unknowns: _abc.Sequence[str]
    missing_tools: _abc.Sequence[str]
    """Tools that were wanted and not available."""
    negative_searches: _abc.Sequence[str]
    """What was looked for and not found."""
    validation_paths: _abc.Sequence[str]
    """The commands and tests that could prove the work."""
    trace: _abc.Sequence[TraceRowInput | TraceRow]
    couplings: _abc.Sequence[CouplingInput | Coupling]
    prior_plan: str
    """The path of an earlier plan. Its verified claims join the facts, and the rest the assumptions."""


class _DisposeRequestRequired(_t.TypedDict):
    number: int
    """The recommendation's number."""
    action: DispositionAction
    reason: str


class DisposeRequest(_DisposeRequestRequired, total=False):
    """What this sprint does about a recommendation of the last one."""

    scope: str | None
    place: str
    """The phase, task or later sprint that takes it up."""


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


class DrawnPlan(_t.TypedDict):
    """One plan on a page."""

    path: str
    """Its file or folder."""
    findings: list[Finding]
    guardrails: Guardrails
    """What a run of it would be held to."""


class Drift(_t.TypedDict):
    """A change outside the guardrails that nobody has accepted."""

    path: str
    blocked_by: str | None
    """The pattern that blocks it. Null if it is only unlisted."""
    by_agent: bool
    """Whether it changed during one of the agent's own calls, and at no other time. Otherwise it may be the person's."""
    undo: str
    """How to take the agent's change back."""


class _EffectRequired(_t.TypedDict):
    kind: EffectKind
    subject: str
    """For a write, the path: from the root, or absolute outside it, with `/` after a folder, and `*` or `**` for a part
    that is only chosen when the call runs. Otherwise the action or the cause, in words.
    """


class Effect(_EffectRequired, total=False):
    """One thing that a tool call would do."""

    to: str | None
    """Where a move ends."""


class EmptyRequest(_t.TypedDict):
    """For an operation that takes nothing."""


class _ErrorReportRequired(_t.TypedDict):
    code: ErrorCode
    """A stable name for the cause."""
    message: str
    help: str
    """What to do about it."""
    kind: ErrorKind


class ErrorReport(_ErrorReportRequired, total=False):
    """Why a call failed or was refused."""

    findings: list[Finding]
    """The findings behind the refusal of a plan."""


class _EvidenceRequestRequired(_t.TypedDict):
    text: str


class EvidenceRequest(_EvidenceRequestRequired, total=False):
    """What was seen, on the tree as it is now. It never stands in for a command."""

    criteria: _abc.Sequence[str]
    """The criteria that it is for. An id that is no criterion's may be a step's."""
    steps: _abc.Sequence[str]
    all: bool
    """For every criterion that has no command."""
    command: str | None
    """A command that the evidence came from. It is recorded, not run."""


class ExpectationExits(_t.TypedDict):
    exits: int


class ExpectationPrints(_t.TypedDict):
    """The output holds this text, and the command did not fail."""

    prints: str


class ExplainCallRequest(_t.TypedDict):
    """A tool call to explain."""

    call: ToolCall


class ExplainRequest(_t.TypedDict, total=False):
    """Which rule to explain."""

    code: str | None
    """A finding's code. Every rule, if left out."""


class ExplainedCall(_t.TypedDict):
    """A verdict, with the effects that it rests on."""

    verdict: Ruling
    checkpoint: Checkpoint
    reason: str
    repair: list[str]
    """What to do next."""
    evidence: list[str]
    approvable: bool
    """Whether a person may lift this block."""
    opaque: bool
    """Whether part of the call could not be read. A known test runner or build counts as read, though the project's
    code that it runs may write.
    """
    effects: list[Effect]


class Explanation(_t.TypedDict):
    """The rules that were asked for."""

    rules: list[RulePage]


class FailedCheck(_t.TypedDict):
    """A check that did not pass."""

    command: str
    output: str
    """The last lines of its output."""


class FeedbackRequest(_t.TypedDict):
    """A person's reaction to the work."""

    text: str
    """Word for word."""


class _FileStatRequired(_t.TypedDict):
    kind: FileKind
    size: int
    mode: int
    """Permission bits, as in `0o644`."""
    modified: int
    """When the content last changed, in whole microseconds since the Unix epoch."""
    changed: int
    """When the content or metadata last changed, in the same unit."""


class FileStat(_FileStatRequired, total=False):
    """Facts about one path."""

    inode: str | None
    """The file's number on its disk. Give it only if every write moves `changed`, and no program can set that back.
    Without it, no hash is cached.
    """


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


class FinishTasksRequest(_t.TypedDict):
    """Names steps, in the order in which to finish them."""

    ids: _abc.Sequence[str]


class FinishedCheck(_t.TypedDict):
    """The answer to a `PendingCheck`."""

    session: str
    result: CheckResult


class FolderEntry(_t.TypedDict):
    """One name in a folder."""

    name: str
    kind: FileKind


class FromModelRequest(_t.TypedDict, total=False):
    """Begins a run that executes a model."""

    id: str | None
    """The run that holds the model. The latest of the model tier, if left out."""
    as_loop: bool
    """Begin in the loop tier, not the run tier."""
    mode: Mode | None


class GoalBudget(_t.TypedDict):
    """A goal file's limits, and how much of them it says is used. Null is no limit, or no count."""

    iterations: int | None
    iterations_used: int
    tokens: int | None
    tokens_used: int | None


class _GuardrailsRequired(_t.TypedDict):
    allowed_paths: list[str]
    """With none, the run is unscoped and only blocks apply."""
    blocked_paths: list[str]
    """Blocked beats allowed, but a default block gives way to an allowed path that names the file."""
    required_commands: list[str]
    constraints: list[str]
    """The hard constraints, in words."""


class Guardrails(_GuardrailsRequired, total=False):
    """Where the work may write, and what must pass before it is done."""

    block_env_example: bool
    """Whether the default block on env files covers `.env.example` too."""


class GuardrailsFinding(_t.TypedDict):
    """One thing that is wrong with the guardrails."""

    code: str
    """`empty-allowed-paths`, `empty-constraints`, `invalid-pattern`, `shadowed-pattern` or `unmatched-pattern`."""
    severity: Severity
    subject: str
    """The pattern or the key that the finding is about."""
    message: str
    help: str


class GuardrailsInput(_t.TypedDict, total=False):
    """Where the work may write, and what must pass before it is done."""

    allowed_paths: _abc.Sequence[str]
    """With none, the run is unscoped and only blocks apply."""
    blocked_paths: _abc.Sequence[str]
    """Blocked beats allowed, but a default block gives way to an allowed path that names the file."""
    required_commands: _abc.Sequence[str]
    constraints: _abc.Sequence[str]
    """The hard constraints, in words."""
    block_env_example: bool
    """Whether the default block on env files covers `.env.example` too."""


class GuardrailsReport(_t.TypedDict):
    """What `guardrails validate` found."""

    valid: bool
    """Whether no finding is an error."""
    findings: list[GuardrailsFinding]


class HandoffRequest(_t.TypedDict, total=False):
    """What only the agent knows. A list that is given replaces the last handoff's."""

    scope: str | None
    hypotheses: _abc.Sequence[str] | None
    decisions: _abc.Sequence[str] | None
    """Decisions still to be made."""
    corrections: _abc.Sequence[str] | None
    """What the person corrected."""


class HardConstraint(_t.TypedDict):
    """Something that no chosen plan may violate."""

    id: str
    text: str
    source: ConstraintSource | None
    """A run's model must give it."""
    forbids: list[str]
    """For `shortest_path`: the states that it forbids."""


class _HardConstraintInputRequired(_t.TypedDict):
    id: str


class HardConstraintInput(_HardConstraintInputRequired, total=False):
    """Something that no chosen plan may violate."""

    text: str
    source: ConstraintSource | None
    """A run's model must give it."""
    forbids: _abc.Sequence[str]
    """For `shortest_path`: the states that it forbids."""


class HistoryEntry(_t.TypedDict):
    """One event of a run, in words."""

    number: int
    """Its place in the log, from 1."""
    time: str
    """RFC 3339, in UTC."""
    actor: Actor
    topic: Topic
    text: str


class HookAnswer(_t.TypedDict):
    """A hook's answer, in the agent's own protocol."""

    output: _t.Any
    """The JSON to print or return. Null means no opinion: print nothing."""


class _HookRequestRequired(_t.TypedDict):
    agent: CodingAgent
    event: HookEvent


class HookRequest(_HookRequestRequired, total=False):
    """One event from an agent."""

    payload: _t.Any
    """What the agent sent: the object, or its JSON text."""
    root: str | None
    """A folder of the project, for a payload that names none. The current folder, if left out."""


class HtmlPage(_t.TypedDict):
    """A page. Its markup is for people, and may change."""

    kind: PageKind
    title: str
    html: str
    plans: list[DrawnPlan]
    """The plans on a plan's page."""
    error: ErrorReport | None
    """Why the plan or run could not be read. The page then shows this."""


class HtmlRequest(_t.TypedDict, total=False):
    """Asks for a page."""

    target: str | None
    """A run's id, or a plan's file or folder. If left out, the current run, or the project if there is none."""
    kind: PageKind | None
    """Told from `target`, if left out."""
    fragment: bool
    """Give only the page's content, without its style and script, as `<planrail-viewer>` takes it."""


class ImportReport(_t.TypedDict):
    """What an import brought over, or would."""

    dry_run: bool
    sources: list[ImportedSource]


class ImportRequest(_t.TypedDict, total=False):
    """Brings over every workflow's state that is found at the root."""

    dry_run: bool
    """Only say what would come over."""


class ImportedRun(_t.TypedDict):
    """One run of another workflow."""

    id: str
    """Its id in planrail."""
    origin: str
    """The repository path of its folder or file."""
    stage: Stage
    is_new: bool
    """False if an earlier import brought it over."""


class ImportedSource(_t.TypedDict):
    """What came from one workflow. The counts are of what is new, so a second import has none."""

    workflow: Workflow
    path: str
    """The repository path of its folder."""
    runs: list[ImportedRun]
    scopes: int
    settings: int
    rules: int
    lessons: int
    backlog: int
    decisions: int
    debt: int
    unmapped: list[UnmappedItem]


class InferTrackRequest(_t.TypedDict, total=False):
    """One turn of inferring a track."""

    request: str | None
    """The person's request. If left out, the current run's is used, and the track is recorded there."""
    reply: _t.Any
    """The model's answer to the last prompt."""
    attempt: int | None
    """How many times the model has answered."""
    max_attempts: int | None


class InferTrackStep(_t.TypedDict):
    """Either a prompt for the model, or the track."""

    prompt: TrackPrompt | None
    track: Track | None


class InitReport(_t.TypedDict):
    """What `init` found and wrote."""

    config: str
    """The config file's repository path."""
    created: bool
    """False if the file was already there. It is then left as it is."""
    checks: list[str]
    """The checks that the config now names."""
    detected: list[str]
    """The checks that the project's own files suggest."""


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


class Intent(_t.TypedDict):
    """What the person means. Give `text` alone to record prose."""

    method: IntentMethod
    reason: str
    """Why this method suits the request."""
    text: str
    blocker: str
    """Why discovery cannot begin, with the smallest change that would let it."""
    evidence: str
    """The new evidence that reopens this layer."""
    goal: str
    behaviour: str
    """What should happen."""
    success: list[str]
    """What the person will see when it works."""
    scope: str
    """Where the work ends."""
    anti_goals: list[str]
    whys: list[str]
    """Each answers \"why?\" of the one before, starting from the goal."""
    obstacles: list[str]
    examples: list[str]
    counterexamples: list[str]
    priorities: list[str]
    """Most important first."""
    constraints: list[str]
    """Only those that the person stated."""
    questions: list[Question]
    ambiguity: Ambiguity


class IntentInput(_t.TypedDict, total=False):
    """What the person means. Give `text` alone to record prose."""

    method: IntentMethod
    reason: str
    """Why this method suits the request."""
    text: str
    blocker: str
    """Why discovery cannot begin, with the smallest change that would let it."""
    evidence: str
    """The new evidence that reopens this layer."""
    goal: str
    behaviour: str
    """What should happen."""
    success: _abc.Sequence[str]
    """What the person will see when it works."""
    scope: str
    """Where the work ends."""
    anti_goals: _abc.Sequence[str]
    whys: _abc.Sequence[str]
    """Each answers \"why?\" of the one before, starting from the goal."""
    obstacles: _abc.Sequence[str]
    examples: _abc.Sequence[str]
    counterexamples: _abc.Sequence[str]
    priorities: _abc.Sequence[str]
    """Most important first."""
    constraints: _abc.Sequence[str]
    """Only those that the person stated."""
    questions: _abc.Sequence[QuestionInput | Question]
    ambiguity: Ambiguity


class _InvalidateRequestRequired(_t.TypedDict):
    task: str


class InvalidateRequest(_InvalidateRequestRequired, total=False):
    """Reopens a task."""

    reason: str | None
    """The defect."""
    probe: str | None
    """A check that fails because of the defect. Adding it is an amendment."""
    no_probe: str | None
    """Why no command can detect the defect. Accepted once for each task."""
    feedback: bool
    """Reopen it for the feedback whose shape names it, at no repair cost."""


class JsonCheck(_t.TypedDict, total=False):
    """A check of a JSON plan. Without a command, it needs recorded evidence."""

    id: str | None
    text: str
    command: str | None
    """A command line for the POSIX shell, run at the root."""
    args: _abc.Sequence[str] | None
    """With these, `command` is a program and not a command line."""
    expect: Expectation
    role: CheckRole | None


class JsonCriterion(_t.TypedDict, total=False):
    """A criterion of a JSON plan."""

    id: str
    """C1, C2 and so on, if left out."""
    text: str
    check: str | JsonCheck | None
    """A command line that must exit 0, or a check in full."""
    criterion: str
    """Another name for `text`."""


class JsonNonGoal(_t.TypedDict, total=False):
    """Something that a JSON plan leaves alone."""

    text: str
    paths: _abc.Sequence[str] | None
    """The paths or globs to block."""


class JsonPlan(_t.TypedDict, total=False):
    """A plan in planrail's JSON."""

    title: str
    """One measurable end state."""
    non_goals: _abc.Sequence[str | JsonNonGoal]
    """What must stay as it is. In a sentence, a path in backticks is blocked."""
    criteria: _abc.Sequence[str | JsonCriterion]
    """What must hold at the end. Some step must serve each."""
    steps: _abc.Sequence[JsonStep]
    """The least certain step comes first."""
    integration_checks: _abc.Sequence[str | JsonCheck]
    """Checks on the whole result that belong to no criterion."""
    single_chunk: str | None
    """Why the work cannot be split into more steps."""
    files_complete: bool | None
    """False if the steps may write more files than they name."""
    goal: str
    """Another name for `title`."""
    nonGoals: _abc.Sequence[str | JsonNonGoal]
    """Another name for `non_goals`."""
    tasks: _abc.Sequence[JsonStep]
    """Another name for `steps`."""
    integrationChecks: _abc.Sequence[str | JsonCheck]
    """Another name for `integration_checks`."""
    singleChunk: str | None
    """Another name for `single_chunk`."""


class JsonStep(_t.TypedDict, total=False):
    """A step of a JSON plan."""

    id: str
    """S1, S2 and so on, if left out."""
    title: str
    """What changes."""
    goal: str | None
    done: bool
    optional: bool
    parallel: bool
    parent: str | None
    phase: str | None
    kind: StepKind
    files: _abc.Sequence[str] | None
    """Every path or glob that it writes, from the project's root. Empty for a step that writes nothing."""
    serves: _abc.Sequence[str]
    """The ids of the criteria that it helps to meet."""
    criteria: _abc.Sequence[str]
    """Its own, which become the plan's."""
    after: _abc.Sequence[str]
    """The ids of the steps that must finish first."""
    check: str | JsonCheck | None
    """A command line that must exit 0, or a check in full."""
    checks: _abc.Sequence[str | JsonCheck]
    no_probe: str | None
    """Why no check of it can be seen failing first."""
    skills: _abc.Sequence[str]
    references: _abc.Sequence[str]
    vendor: bool
    change: str
    """Another name for `title`."""
    resources: _abc.Sequence[str] | None
    """Another name for `files`."""
    deps: _abc.Sequence[str]
    """Another name for `after`."""
    noProbe: str | None
    """Another name for `no_probe`."""


class _JudgeRequestRequired(_t.TypedDict):
    checkpoint: Checkpoint


class JudgeRequest(_JudgeRequestRequired, total=False):
    """Asks the judge."""

    call: ToolCall | None
    """The tool call: about to run for `pre-tool`, or just ended for `post-tool`."""


class LayerReply(_t.TypedDict):
    """A layer that has just been recorded."""

    layer: Layer
    method: str
    computed: bool
    """False for prose, in which nothing is computed or checked."""
    ready: bool
    """Whether what follows this layer can begin."""
    blocker: str | None
    """Why not."""
    warnings: list[str]
    choice: Choice | None
    document: str
    """The layer as Markdown, with its tables drawn."""
    withdrawn: list[str]
    """What rested on the record that this one replaced: later layers, and the approval."""
    next: Next


class Layers(_t.TypedDict):
    """The layers that stand now."""

    intent: Intent | None
    discovery: Discovery | None
    model: DecisionModel | None
    reopened_by: list[str]
    """Each piece of evidence that has reopened a layer."""


class LearnedRule(_t.TypedDict):
    """One rule of `rules.md`, or one that waits to be saved."""

    id: str
    """`RULE-007`, or `P1` for a proposal."""
    category: RuleCategory
    text: str
    context: str | None
    """Why the rule exists."""
    source: str
    """When and where it was learned."""
    paths: list[str]
    """The guard asks before a write to one of these."""
    commands: list[str]
    """The guard asks before a command that has these words."""
    retired: str | None
    """Why it no longer applies, such as `EVOLVED -> RULE-015`. Null for an active rule."""


class LeftOut(_t.TypedDict):
    """A command in a plan that is not taken as a check."""

    text: str
    """The command as the plan words it."""
    reason: LeftOutReason


class LimitRequest(_t.TypedDict, total=False):
    """New limits. What is left out stays as it is."""

    iterations: int | None
    tokens: int | None
    fix_rounds: int | None


class Limits(_t.TypedDict):
    """What a run may spend. Only a person raises a limit."""

    iterations: int | None
    """Plan revisions, unsound ones included. Null for no limit."""
    tokens: int | None
    """Null for no limit."""
    fix_rounds: int
    """Rounds of fixing a review's findings before the person is asked."""


class LineCounts(_t.TypedDict):
    """The size of a change to a text file."""

    added: int
    removed: int


class Lineage(_t.TypedDict):
    """How a run stands to earlier ones."""

    continues: str | None
    """The run that this one continues."""
    criteria: list[Criterion]
    """The criteria that came with it."""
    unrelated: str | None
    """Why its likeness to an earlier run is chance."""


class Location(_t.TypedDict):
    """A stretch of a file. Lines and columns count from 1, columns in Unicode characters; the end is exclusive.
    A plan that has no source has an empty `file` and line 0.
    """

    file: str
    line: int
    column: int
    end_line: int
    end_column: int


class _MarkBacklogRequestRequired(_t.TypedDict):
    id: str
    status: BacklogStatus


class MarkBacklogRequest(_MarkBacklogRequestRequired, total=False):
    """A new status for a backlog item."""

    reason: str | None
    """Needed for `rejected`."""


class MemoryReport(_t.TypedDict):
    """What `memory.md` holds."""

    lessons: list[str]
    """Oldest first."""


class MemoryRequest(_t.TypedDict, total=False):
    """Lessons for later briefs. With none, it only reads."""

    add: _abc.Sequence[str]


class NearPaths(_t.TypedDict):
    """One kind of file in the near ring."""

    kind: NearKind
    patterns: list[str]


class Next(_t.TypedDict):
    """What to do now."""

    action: Action
    needs_person: bool
    """Whether the agent must stop here and leave it to a person."""
    reason: str
    instruction: str
    """How to go about it."""
    command: str | None
    """The command that records it. Words in capitals are to be filled in."""
    step: str | None
    """The step to work on."""
    schema: _t.Any
    """The JSON Schema of the record that is asked for."""


class NoteRequest(_t.TypedDict):
    """Text to keep with the run."""

    text: str


class ObservedFact(_t.TypedDict):
    """Something observed. A citation is checked against the repository."""

    text: str
    confidence: Confidence
    file: str
    """A path, or `path:line`."""
    quote: str
    """Words that the file holds."""
    tool: str
    """The tool that showed it."""


class _ObservedFactInputRequired(_t.TypedDict):
    text: str
    confidence: Confidence


class ObservedFactInput(_ObservedFactInputRequired, total=False):
    """Something observed. A citation is checked against the repository."""

    file: str
    """A path, or `path:line`."""
    quote: str
    """Words that the file holds."""
    tool: str
    """The tool that showed it."""


class OpenRequest(_t.TypedDict):
    """Opening needs only the workspace's options."""


class OpenedWorkspace(_t.TypedDict):
    """Where a workspace is. A package keeps this, so that a later change of folder does not move it."""

    root: str
    """The folder that holds `.planrail/`, or will."""
    folder: str
    """Where relative paths in requests start."""


class PairJudgement(_t.TypedDict):
    """The answer to one pairwise question."""

    prefer: str
    over: str
    times: float
    """From 1 (equal) to 9 (extremely)."""
    on: str | None
    """The priority on which two candidates are compared. Left out, two priorities are compared."""


class _PairJudgementInputRequired(_t.TypedDict):
    prefer: str
    over: str
    times: float
    """From 1 (equal) to 9 (extremely)."""


class PairJudgementInput(_PairJudgementInputRequired, total=False):
    """The answer to one pairwise question."""

    on: str | None
    """The priority on which two candidates are compared. Left out, two priorities are compared."""


class PendingCheck(_t.TypedDict):
    """A check that an operation is waiting for."""

    check: CheckRequest
    session: str
    """Opaque. Hand it back with the result."""


class Phase(_t.TypedDict):
    """The tasks that share a `phase`."""

    name: str
    outcomes: list[str]
    """The criteria that its tasks serve."""
    tasks: list[str]
    status: PhaseStatus


_PlanClaimClassKey = _t.TypedDict("_PlanClaimClassKey", {"class": "ClaimClass"}, total=True)


class PlanClaim(_PlanClaimClassKey):
    """A sentence of the plan, or something that one takes for granted about the repository."""

    text: str
    line: int
    """Where its paragraph, item or row starts."""
    status: ClaimStatus
    detail: str
    """What the repository shows instead, or why it could not say."""


class _PlanReportRequired(_t.TypedDict):
    path: str
    """The plan's file or folder."""
    format: PlanFormat
    title: str
    shape: StepShape
    """How its steps are written."""
    verdict: PlanVerdict
    criteria: list[VerifiedCriterion]
    steps: list[VerifiedStep]
    checks: list[Check]
    """Checks on the whole result, which belong to no one step or criterion."""
    left_out: list[LeftOut]
    """Commands that the plan spells out and planrail will not run."""
    findings: list[Finding]
    """The gravest first, then in the order of the text."""
    silenced: int
    """How many more findings the plan's own comments silence."""
    unchecked: list[Unchecked]
    """What the plan does not say enough about to check."""


class PlanReport(_PlanReportRequired, total=False):
    """What was read in one plan, and what was found."""

    budget: GoalBudget | None
    """A goal file's limits."""


class PlanRequest(_t.TypedDict, total=False):
    """A plan: one of `path`, `text` and `plan`. With none, the file of the run's plan is read again."""

    path: str | None
    """A file or a plan's folder, in any format that `verify` reads."""
    text: str | None
    """The text of a plan that is one file."""
    plan: JsonPlan | None
    """A plan in planrail's JSON."""
    allow: _abc.Sequence[str]
    """Globs to allow, beyond the steps' files."""
    block: _abc.Sequence[str]
    """Globs to block, beyond the non-goals."""
    require: _abc.Sequence[str]
    """Commands that must pass, beyond the criteria's checks."""
    reason: str | None
    """Why the plan changed. It is kept as a note."""


class Priority(_t.TypedDict):
    """One respect in which candidates differ."""

    id: str
    scale: list[str]
    """Its labels, worst first. If left out: `poor`, `fair`, `good`, `excellent`."""
    prefer: Preference | None
    """Which end is better, when the ratings are measurements."""
    weight: float | None
    """Only a weight that the person gave. Give every priority one, or none."""
    veto: float | None
    """For `outranking`: a candidate that trails by this many labels or units cannot outrank."""


class _PriorityInputRequired(_t.TypedDict):
    id: str


class PriorityInput(_PriorityInputRequired, total=False):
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


class _ProofRequired(_t.TypedDict):
    command: str
    expect: Expectation
    outcome: CheckOutcome
    detail: str
    """How it ended, in words."""
    exit_code: int | None
    output: str
    """The last lines of its output."""
    log: str | None
    """The stored output, for `planrail show log`."""
    duration_ms: int
    tree: str
    """The fingerprint of the tree that it ran on."""
    contract: str
    """The hash of the contract that it ran under."""


class Proof(_ProofRequired, total=False):
    """One run of one check."""

    tests: TestCounts | None
    """What its test runners reported."""
    caveat: str | None
    """What a reader should know before relying on it."""
    comparison: CheckComparison | None
    """What it showed with the approved tests, and with the approved code."""
    awaits_comparison: bool
    """Whether those trials are still to be made. They wait until every check passes."""


class _ProposeRuleRequestRequired(_t.TypedDict):
    text: str
    """One line that says what to do."""


class ProposeRuleRequest(_ProposeRuleRequestRequired, total=False):
    """A rule worth remembering."""

    category: RuleCategory | None
    """If left out, that of the rule it replaces, or else `process`."""
    context: str | None
    """Why the rule exists."""
    origin: RuleOrigin
    paths: _abc.Sequence[str]
    """The guard asks before a write to one of these globs."""
    commands: _abc.Sequence[str]
    """The guard asks before a command that has these words."""
    replaces: _abc.Sequence[str]
    """The rules that it takes the place of: one evolves, and several are consolidated."""
    save: bool
    """Save it at once. That needs a person."""


class PruneReport(_t.TypedDict):
    """What pruning did."""

    removed: list[str]
    rescued: int
    """How many open items moved to the orphan file."""
    kept: list[str]
    """Runs past the limit that stay, each with the reason."""


class PruneRequest(_t.TypedDict, total=False):
    """Pruning to `state.keep_runs`."""

    dry_run: bool
    """Only say what would go."""


_QuestionClassKey = _t.TypedDict("_QuestionClassKey", {"class": "QuestionClass"}, total=True)


class Question(_QuestionClassKey):
    """Something that is not known yet."""

    text: str
    recommended: str
    """The answer that you would give. An owner's decision and a reversible default need one."""
    answer: str
    """What the person said, or what inspection found."""


_QuestionInputClassKey = _t.TypedDict("_QuestionInputClassKey", {"class": "QuestionClass"}, total=False)


class _QuestionInputRequired(_t.TypedDict):
    text: str


class QuestionInput(_QuestionInputClassKey, _QuestionInputRequired, total=False):
    """Something that is not known yet."""

    recommended: str
    """The answer that you would give. An owner's decision and a reversible default need one."""
    answer: str
    """What the person said, or what inspection found."""


class RankedCandidate(_t.TypedDict):
    """Where one candidate ended, and why."""

    id: str
    standing: CandidateStanding
    reason: str
    value: float | None
    """A route's cost, an AHP priority, or contests won less contests lost. Other methods have no number."""


class RecordedApproval(_t.TypedDict):
    """Who passed a gate."""

    gate: Gate
    by: Actor | None
    """Null where the run's mode or settings passed the gate."""
    time: str


class RecordedCheck(_t.TypedDict):
    """A command, and what it must do."""

    command: str
    expect: Expectation
    subjects: list[str]
    """The criteria and steps that it is for."""


class RecordedContract(_t.TypedDict):
    """What the work was to do, where it could write, and what had to pass."""

    title: str
    plan_format: PlanFormat
    plan_files: list[str]
    """The plan's own files, where they are in the repository."""
    deliverable: str | None
    """What would exist when the work was finished."""
    done: str | None
    """What counted as done."""
    wrong: str | None
    """The failure that the work must not have."""
    criteria: list[str]
    """Each is an id, a colon and the text."""
    steps: list[str]
    """Each is an id, a colon and the title."""
    constraints: list[str]
    allowed_paths: list[str]
    """With none, the work was unscoped."""
    blocked_paths: list[str]
    block_env_example: bool
    """Whether the default block on env files covers `.env.example` too."""
    workflow_paths: list[str]
    """Patterns for the files that the plan's own workflow keeps."""
    checks: list[RecordedCheck]
    """Each check that must hold on the final tree, once."""


class _RejectRequestRequired(_t.TypedDict):
    reason: str


class RejectRequest(_RejectRequestRequired, total=False):
    """Turns down whatever the run waits on."""

    kill: bool
    """Abandon the run, instead of sending it back to be revised."""


class ReleaseRequest(_t.TypedDict):
    """Names a delegated task."""

    task: str


class RepairReport(_t.TypedDict):
    """What a repair did, or would do."""

    dry_run: bool
    runs: list[RepairedRun]
    """The runs that were damaged."""
    current_was_lost: bool
    """Whether the file that names the current run was unreadable. The latest unfinished run then becomes current."""
    baseline_was_lost: bool
    """Whether the current run's baseline was lost. The tree as it is now becomes the baseline."""


class RepairRequest(_t.TypedDict, total=False):
    """Repairs the named run, or every run."""

    dry_run: bool
    """Say what would be saved, and write nothing."""


class RepairedRun(_t.TypedDict):
    """One damaged log."""

    run: str
    damage: str
    kept: int
    """How many events are saved. With none, the run is gone."""
    lost: int
    """How many came after those."""
    copy: str | None
    """The folder that holds the damaged files."""


class ReplayReport(_t.TypedDict):
    """How a run's files compare with its log."""

    run: str
    ok: bool
    """Whether the run can be trusted as it stands."""
    events: int
    """How many events were recorded."""
    problem: str | None
    """What is wrong, if it is not ok."""
    help: str | None
    """The way out of that problem."""
    stale: list[str]
    """The views that differed from the log. They decide nothing."""
    rebuilt: bool
    """Whether the snapshot and the views were written again."""


class ReplayRequest(_t.TypedDict, total=False):
    """Replays a run's log."""

    check: bool
    """Only compare, and write nothing."""


class Reply(_t.TypedDict):
    """What a verb did, and where that leaves the run."""

    message: str
    """What happened, in words."""
    run: RunSummary
    next: Next
    findings: list[Finding]
    """A sound plan's warnings and notes."""
    changes: list[ContractChange]
    """The amendment that this proposed or approved."""
    certificate: Certificate | None


class Requirement(_t.TypedDict):
    """Something that the person has settled. Workers, reviewers and later runs inherit it."""

    question: str
    decision: str
    quote: str
    """The person's words."""


class RetroRequest(_t.TypedDict, total=False):
    """A sprint's retrospective. A second one adds to the first."""

    scope: str | None
    went_well: _abc.Sequence[str]
    went_badly: _abc.Sequence[str]
    surprises: _abc.Sequence[str]
    debt: _abc.Sequence[str]
    """Each becomes a row of the debt table."""
    recommendations: _abc.Sequence[str]
    """The next sprint must dispose of each."""


class _ReviewRequired(_t.TypedDict):
    verdict: ReviewVerdict
    findings: list[ReviewFinding]
    summary: str | None
    reviewer: str | None
    self_review: bool
    """Whether the builder reviewed its own work."""
    tree: str
    """The fingerprint of the tree that was reviewed."""


class Review(_ReviewRequired, total=False):
    """One review. Its findings replace those of the review before."""

    reviewer_is_claimed: bool
    """Whether the reviewer's name rests only on the word of the agent that recorded the review."""


class ReviewFinding(_t.TypedDict):
    """A problem that a reviewer found."""

    number: int | None
    """Given by planrail, and never reused. A recheck repeats it for a finding that is still open."""
    severity: ReviewSeverity
    problem: str
    location: str | None
    """Where it is, such as `src/cart.py:40`."""
    fix: str | None


class _ReviewFindingInputRequired(_t.TypedDict):
    severity: ReviewSeverity
    problem: str


class ReviewFindingInput(_ReviewFindingInputRequired, total=False):
    """A problem that a reviewer found."""

    number: int | None
    """Given by planrail, and never reused. A recheck repeats it for a finding that is still open."""
    location: str | None
    """Where it is, such as `src/cart.py:40`."""
    fix: str | None


class ReviewRequest(_t.TypedDict, total=False):
    """A review of the work as it is now."""

    verdict: ReviewVerdict | None
    """Follows from the findings, if left out."""
    findings: _abc.Sequence[ReviewFindingInput | ReviewFinding] | None
    """All that are open. An earlier finding that is not repeated counts as fixed."""
    summary: str | None
    reviewer: str | None
    """Who reviewed. An agent's review that names nobody is recorded as a self-review, and any other name
    than its own as its claim.
    """
    self_review: bool
    lessons: _abc.Sequence[str]
    """What later work should know. They go to `memory.md`, and into later briefs."""
    text: str | None
    """A reviewer's answer as it came: the review or its findings as JSON, in a code fence or not. The other keys
    override it.
    """


class RuleChange(_t.TypedDict):
    """What became of a rule."""

    rule: LearnedRule
    message: str
    """What happened, in words."""
    advice: str | None
    """Near the limit of 50, what to consolidate."""


class RulePage(_t.TypedDict):
    """What one rule finds, and why."""

    code: str
    summary: str
    severity: str
    """Its severity in each format, in words."""
    page: str
    """The whole page, in Markdown."""


class RuleReasonRequest(_t.TypedDict):
    """A rule, and why it is retired or not followed."""

    id: str
    reason: str


class RulesReport(_t.TypedDict):
    """The project's rules."""

    path: str
    """The repository path of their file."""
    rules: list[LearnedRule]
    proposals: list[LearnedRule]
    """Those that wait for a person."""
    advice: str | None
    """Near the limit of 50, what to consolidate."""
    problems: list[str]
    """What in the file is not understood, each with its place."""


class RulesRequest(_t.TypedDict, total=False):
    """Which rules to list."""

    all: bool
    """Retired rules too."""
    category: RuleCategory | None


class _RunReportRequired(_t.TypedDict):
    id: str
    stage: Stage
    awaiting: Awaiting | None
    """The decision that a person owes."""
    tier: Tier
    mode: Mode
    title: str
    """The start of the request."""
    hash: str | None
    """The short hash of the newest contract, for `approve`."""
    unscoped: bool
    """Whether the plan names no files, so that only blocks apply."""
    criteria_met: int
    criteria_total: int
    steps_settled: int
    steps_total: int
    started: str
    updated: str
    request: str
    track: Track | None
    track_sentence: str | None
    """The track, stated back."""
    plan_path: str | None
    """The file or folder that the plan was read from."""
    criteria: list[CriterionReport]
    """Of the contract in force, or else of the one that waits. So are the steps and the guardrails."""
    steps: list[StepReport]
    required_checks: list[CheckReport]
    guardrails: Guardrails | None
    near: list[NearPaths]
    """What may be written beside the allowed paths."""
    near_changes: list[str]
    """The changed files that lie there."""
    left_out: list[LeftOut]
    """Commands in the plan that planrail will not run."""
    waived: list[str]
    """The commands that a person decided need not pass."""
    work: WorkSummary
    """The work as the last gate shows it."""
    changes: list[ContractChange]
    """What a pending amendment would change."""
    drift: list[Drift]
    accepted_paths: list[str]
    """Paths that a person let through."""
    stops: list[Stop]
    review: Review | None
    approvals: list[Approval]
    """The latest approval at each gate."""
    limits: Limits
    spent: Spent
    obstacles: list[str]
    """All that is between the run and done."""
    certificate: Certificate | None
    deep: DeepReport


class RunReport(_RunReportRequired, total=False):
    """All about one run, on the tree as it is now."""

    tree_is_certified: bool | None
    """For the current run, once it is done: whether the tree is still the one on its certificate."""
    changed_since_start: list[str]
    """Until the plan is approved: the files that have changed since the run began."""


class _RunSummaryRequired(_t.TypedDict):
    id: str
    stage: Stage
    awaiting: Awaiting | None
    """The decision that a person owes."""
    tier: Tier
    mode: Mode
    title: str
    """The start of the request."""
    hash: str | None
    """The short hash of the newest contract, for `approve`."""
    unscoped: bool
    """Whether the plan names no files, so that only blocks apply."""
    criteria_met: int
    criteria_total: int
    steps_settled: int
    steps_total: int
    started: str
    updated: str


class RunSummary(_RunSummaryRequired, total=False):
    """Where a run stands."""

    tree_is_certified: bool | None
    """For the current run, once it is done: whether the tree is still the one on its certificate."""


class SaveRequest(_t.TypedDict, total=False):
    """A document to archive: one of `path`, `text` and `specification`."""

    path: str | None
    text: str | None
    specification: SpecificationInput | Specification | None
    """The run's specification, which its page shows."""
    name: str | None
    """The file's own name, if left out. Saving under a name again replaces the document; the log keeps both."""


class SaveRuleRequest(_t.TypedDict, total=False):
    """A person's yes to a proposed rule, perhaps with an edit."""

    id: str | None
    """The proposal, such as `P1`. It may be left out if only one waits."""
    text: str | None
    category: RuleCategory | None


class Saved(_t.TypedDict):
    """Where a document was archived."""

    name: str
    path: str
    """The archived copy, relative to the root."""


class SavedDocument(_t.TypedDict):
    """A document archived with the run."""

    name: str
    blob: str
    """The SHA-256 of its text, under which the run keeps it."""
    bytes: int


class ScopeChange(_t.TypedDict):
    """What changed in a scope, and what to do now."""

    scope: str
    message: str
    """What happened, in words."""
    reentry: str
    """The repository path of the scope's re-entry prompts."""
    next: Next


class ScopeFinding(_t.TypedDict):
    """Something that the analysis of a scope found."""

    file: str
    """Its file's name, such as `01-rounding.md`."""
    title: str
    severity: str
    """`critical`, `high`, `medium` or `low`, as the file says."""
    summary: str
    details: str
    files: list[str]
    recommendations: list[str]


class ScopeList(_t.TypedDict):
    """Scopes, by name."""

    scopes: list[ScopeReport]


class ScopeReport(_t.TypedDict):
    """A scope's progress and debt."""

    name: str
    folder: str
    """The repository path of its folder."""
    findings: list[ScopeFinding]
    sprints: list[SprintReport]
    debt: list[DebtItem]
    open_debt: int
    """Debt that is open or in progress."""
    summary: str
    """One line for a status display."""
    problems: list[str]
    """What in its files is inconsistent, each with its place."""


class ScopeRequest(_t.TypedDict, total=False):
    """Which scope."""

    scope: str | None
    """If left out, that of the current sprint, or the only one that has work left."""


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


class _SetDebtRequestRequired(_t.TypedDict):
    number: int
    status: DebtStatus


class SetDebtRequest(_SetDebtRequestRequired, total=False):
    """A new status for a piece of debt."""

    scope: str | None
    reason: str | None
    """Needed for `deferred`."""
    target: int | None
    """The sprint that should deal with it. Needed for `deferred`."""


class SetGuardrailsRequest(_t.TypedDict, total=False):
    """Changes what was added to the plan's own guardrails. After approval this is an amendment."""

    guardrails: _t.Any
    """kkt's `guardrails.json` or planrail's flat form, in place of all that was added so far."""
    allow: _abc.Sequence[str]
    """Patterns to allow."""
    block: _abc.Sequence[str]
    """Patterns to block."""
    require: _abc.Sequence[str]
    """Commands that must pass."""
    constraints: _abc.Sequence[str]
    """Hard constraints, in words."""
    remove: _abc.Sequence[str]
    """Patterns, commands or constraints that were added earlier, to take out."""


class Shape(_t.TypedDict):
    """A request or a piece of feedback, thought through."""

    understanding: str
    """The request in your own words, with what it is for."""
    gaps: list[str]
    """What is missing for it to work."""
    pushback: list[str]
    """Where it works against its own goal, and why."""
    additions: list[str]
    """What would make it clearly better."""
    options: list[ShapeOption]
    """Two to four approaches that really differ."""
    recommendation: str
    """The id of the option that you would choose."""
    clear_cut: str
    """In place of options: why the request has only one sensible reading."""
    mentor: list[str]
    """Principles that the person could use again."""
    questions: list[Question]
    """Only what blocks the choice."""
    ambiguity: Ambiguity
    affects: list[str]
    """For feedback: the tasks that it reshapes."""
    route: ShapeRoute | None
    """If left out, it follows from the options and questions."""
    chosen: ChosenOption | None


class ShapeAnswer(_t.TypedDict, total=False):
    """The person's reply to an open shape."""

    chosen: ChosenOption | None
    answers: _abc.Sequence[str]
    """Their words on each open question, in order."""


class ShapeInput(_t.TypedDict, total=False):
    """A request or a piece of feedback, thought through."""

    understanding: str
    """The request in your own words, with what it is for."""
    gaps: _abc.Sequence[str]
    """What is missing for it to work."""
    pushback: _abc.Sequence[str]
    """Where it works against its own goal, and why."""
    additions: _abc.Sequence[str]
    """What would make it clearly better."""
    options: _abc.Sequence[ShapeOption]
    """Two to four approaches that really differ."""
    recommendation: str
    """The id of the option that you would choose."""
    clear_cut: str
    """In place of options: why the request has only one sensible reading."""
    mentor: _abc.Sequence[str]
    """Principles that the person could use again."""
    questions: _abc.Sequence[QuestionInput | Question]
    """Only what blocks the choice."""
    ambiguity: Ambiguity
    affects: _abc.Sequence[str]
    """For feedback: the tasks that it reshapes."""
    route: ShapeRoute | None
    """If left out, it follows from the options and questions."""
    chosen: ChosenOption | None


class ShapeOption(_t.TypedDict):
    """One approach."""

    id: str
    summary: str
    gains: str
    costs: str


class ShapeReply(_t.TypedDict):
    """A shape, as it stands."""

    open: bool
    """While it is open, nothing is planned, amended, invalidated or delegated."""
    route: ShapeRoute
    asks: list[str]
    """What to put to the person, the recommended option first."""
    requirements: list[Requirement]
    """All that the person has settled so far."""
    document: str
    """The shape as Markdown."""
    run: str | None
    """Null while the shape waits for `start`."""
    next: Next


class ShowRequest(_t.TypedDict, total=False):
    """Asks to see a run."""

    part: ShowPart


class Shown(_t.TypedDict):
    """A run, and the part that was asked for."""

    run: RunReport
    text: str
    """That part, in words."""
    history: list[HistoryEntry]
    """Its events, if it is a part that has a history."""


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


class SkipTasksRequest(_t.TypedDict):
    """Leaves steps out. The reason goes on the certificate."""

    ids: _abc.Sequence[str]
    reason: str


class SkippedPath(_t.TypedDict):
    """A file or folder that a search passed over. Name it to verify it."""

    path: str
    reason: str


class Specification(_t.TypedDict):
    """The specification of larger work."""

    problem: str
    solution: str
    acceptance_criteria: list[str]
    user_stories: list[str]
    interfaces: list[str]
    implementation_decisions: list[str]
    testing: list[str]
    exclusions: list[str]


class SpecificationInput(_t.TypedDict, total=False):
    """The specification of larger work."""

    problem: str
    solution: str
    acceptance_criteria: _abc.Sequence[str]
    user_stories: _abc.Sequence[str]
    interfaces: _abc.Sequence[str]
    implementation_decisions: _abc.Sequence[str]
    testing: _abc.Sequence[str]
    exclusions: _abc.Sequence[str]


class Spent(_t.TypedDict):
    """What a run has spent. Counters never go down."""

    iterations: int
    tokens: int | None
    """Null until usage is first reported."""
    fix_rounds: int


class SprintReport(_t.TypedDict):
    """One sprint of a scope, generated or only foreseen."""

    number: int
    title: str
    status: SprintStatus
    file: str | None
    """The repository path of its file, once it has one."""
    run: str | None
    """The run that last worked on it. That may have been in another clone."""
    tasks: list[SprintTask]
    learned: list[str]
    """The rules that it saved, the estimates that a rule adjusted, and its deviations from rules."""
    recommendations: list[str]
    """For the next sprint."""


class SprintTask(_t.TypedDict):
    """One task of a sprint."""

    id: str
    title: str
    phase: str
    """The heading that it stands under, such as `Phase 2 — Receipts`."""
    mark: TaskMark
    reason: str | None
    """Why it is blocked, skipped or carried over."""
    files: list[str]
    after: list[str]
    """The tasks that must finish first."""
    verification: list[str]
    """How to tell that it is done. A command stands in backticks."""
    evidence: str | None


class _StartRequestRequired(_t.TypedDict):
    request: str
    """The person's request, word for word."""


class StartRequest(_StartRequestRequired, total=False):
    """Begins a run. With `deliverable`, `done` and `wrong`, it records the track too."""

    tier: Tier
    mode: Mode | None
    """Config's `mode`, if left out. Only a person may choose `auto` where config does not."""
    deliverable: str | None
    done: str | None
    wrong: str | None
    labels: _abc.Sequence[str]
    quotes: _abc.Sequence[str]
    """The words of the request that the track was read from."""
    path: str | None
    """For review-only: the file or folder to review."""
    diff: str | None
    """For review-only: the revision or range to compare with. `HEAD`, if neither this nor `path` is given."""
    another: bool
    """Begin it although another run is active. Only a person may."""
    continues: str | None
    """An earlier run, whose criteria and requirement decisions this one inherits."""
    unrelated: str | None
    """Why the request's likeness to an earlier run is chance."""
    follow_up: bool
    """A small change to the run that has just finished. It keeps that run's track and plan, and their approval."""


class StartSprintRequest(_t.TypedDict, total=False):
    """Starts the next sprint of the roadmap, or picks up the open one. The track follows from the roadmap, unless given."""

    scope: str | None
    deliverable: str | None
    done: str | None
    wrong: str | None
    another: bool
    """Start although another run is active. Only a person may."""


class StartTaskRequest(_t.TypedDict):
    """Names a step."""

    id: str


class Status(_t.TypedDict):
    """The current run, and every run by group."""

    run: RunSummary | None
    """The current run. A finished run stays current until another begins."""
    paused: str | None
    """Why the current run is paused."""
    next: Next
    waiting_on_you: list[RunSummary]
    in_flight: list[RunSummary]
    done: list[RunSummary]
    abandoned: list[RunSummary]
    scopes: list[str]
    """Each scope's progress and debt, in a line."""
    backlog_open: int | None
    """How many backlog items are open. Null if a backlog file cannot be read."""
    problems: list[str]
    """What is damaged or unreadable, each with its way out."""


class StepReport(_t.TypedDict):
    """A step, and how far it has come."""

    id: str
    """Unique within a sound plan. A step written without an id is given one."""
    title: str
    goal: str | None
    """What the step is for, beyond its title."""
    done: bool
    """Whether its box is ticked. A tick is only a claim."""
    optional: bool
    """An optional step does not hold up `done`."""
    parallel: bool
    """Whether the plan says that it runs beside its neighbours."""
    parent: str | None
    phase: str | None
    kind: StepKind
    files: list[str]
    """The paths and globs that it writes."""
    serves: list[str]
    """The ids of the criteria that it serves."""
    after: list[str]
    """The ids of the steps that must finish first."""
    checks: list[Check]
    no_probe: str | None
    """Why no command can detect this step's outcome."""
    skills: list[str]
    """Skills to inline in a worker's brief."""
    references: list[str]
    """Files to inline in a worker's brief."""
    vendor: bool
    """Whether it reproduces a vendor's code or set-up, and so needs the vendor's documentation as a reference."""
    status: StepStatus
    basis: StepBasis | None
    reason: str | None
    """Why it was skipped."""
    waits_for: list[str]
    """The unfinished steps that it comes after."""
    proofs: list[Proof]
    """The latest run of each of its commands."""


class Stop(_t.TypedDict):
    """An open stop condition. It holds up `done`."""

    number: int
    kind: StopKind
    reason: str
    unblock: str
    """The smallest thing that would lift it."""
    step: str | None
    """The one step that it stops. Other steps may go on."""
    criterion: str | None
    """The criterion that cannot be met."""


class SwitchRequest(_t.TypedDict):
    """Names a run."""

    id: str


class Symptom(_t.TypedDict):
    """One exception or stall."""

    code: str
    """A stable name for its kind."""
    subject: str
    """The task, phase, layer or path, or else the run."""
    detail: str


class TaskGraph(_t.TypedDict):
    """The tasks of the plan in force, or else of the one that waits."""

    ready: list[str]
    """The tasks that could all be started now, beside those that are running."""
    waves: list[list[str]]
    """The unfinished tasks. Those of one wave wait for none of each other, and share no path."""
    phases: list[Phase]
    tasks: list[TaskNode]


class _TaskHistoryRequired(_t.TypedDict):
    worker: str | None
    """Who holds it now."""
    delegated: str | None
    """When it was last delegated."""
    repair_cycles: int
    no_probe: str | None
    """Why it was delegated with no probe, where the plan does not say."""
    unprobed_defect: str | None
    """Why a defect in it could be given no probe. That is accepted once."""
    notes: list[str]
    """Each defect, piece of feedback and answer that its next worker should know of."""
    reopened_on: str | None
    """The fingerprint of the tree on which it was found wanting."""
    ancestors: list[str]
    """The tasks that it replaced in an amendment."""


class TaskHistory(_TaskHistoryRequired, total=False):
    """What has happened to a task, beyond its status."""

    report: WorktreeReport | None
    """Set if its latest worker has a worktree of its own."""


class TaskNode(_t.TypedDict):
    """One task of the graph."""

    id: str
    title: str
    status: StepStatus
    files: list[str]
    """The patterns that it owns while it is active."""
    after: list[str]
    escalation: Escalation
    history: TaskHistory


class _TestCountsRequired(_t.TypedDict):
    runners: list[TestRunner]
    passed: int
    failed: int
    skipped: int


class TestCounts(_TestCountsRequired, total=False):
    """What the test runners reported, added up."""

    failed_tests: list[str]
    """The first of the failed tests, where the runner names them."""
    counts_packages: bool
    """Whether packages were counted, as `go test` without `-v` names no passing test."""


class _ToolCallRequired(_t.TypedDict):
    tool: str


class ToolCall(_ToolCallRequired, total=False):
    """A tool call that an agent is about to make."""

    input: _t.Any
    cwd: str | None
    """Where the call runs. The root, if left out."""
    declared: DeclaredTool | None
    """How to read the input of a tool of your own. It takes the place of what planrail knows by the tool's name."""


class ToolNotes(_t.TypedDict):
    """What the model must hear beside a tool's own output."""

    notes: list[str]


class ToolStepRun(_t.TypedDict):
    """Run the tool, and add the notes to what it says."""

    action: _t.Literal["run"]
    notes: list[str]


class ToolStepAsk(_t.TypedDict):
    """Ask the person, and send the call again with their answer."""

    action: _t.Literal["ask"]
    question: str
    verdict: Verdict


class ToolStepRefuse(_t.TypedDict):
    """Give the model this text instead."""

    action: _t.Literal["refuse"]
    text: str


class TraceRow(_t.TypedDict):
    """One row of a traceability matrix."""

    need: str
    """A line of the intent's `success`, or another need."""
    files: list[str]
    """The existing files or patterns that it touches."""
    tests: list[str]
    """The existing test files that cover it."""


class _TraceRowInputRequired(_t.TypedDict):
    need: str
    """A line of the intent's `success`, or another need."""


class TraceRowInput(_TraceRowInputRequired, total=False):
    """One row of a traceability matrix."""

    files: _abc.Sequence[str]
    """The existing files or patterns that it touches."""
    tests: _abc.Sequence[str]
    """The existing test files that cover it."""


class Track(_t.TypedDict):
    """What the work is."""

    deliverable: str
    """What will exist when the work is finished."""
    done: str
    """The concrete, checkable condition that counts as done."""
    wrong: str
    """The failure that this work must not have."""
    labels: list[str]
    """A free name for the kind of work. Several make a mix."""
    quotes: list[str]
    """The words of the request that this was read from, copied exactly."""
    question: str | None
    """Only if the request leaves the outcome open: one question about that outcome."""


class TrackPrompt(_t.TypedDict):
    """What to ask a model."""

    text: str
    schema: _t.Any
    """The JSON Schema of the answer."""


class TrackRequest(_t.TypedDict, total=False):
    """Records or corrects the track. What is left out stays as it was, except that a question is closed."""

    deliverable: str | None
    """What will exist when the work is finished."""
    done: str | None
    """The condition that counts as done."""
    wrong: str | None
    """The failure that this work must not have."""
    labels: _abc.Sequence[str] | None
    """A free name for the kind of work. Several make a mix."""
    quotes: _abc.Sequence[str] | None
    """The words of the request that this was read from."""
    question: str | None
    """One question about the outcome, if the request leaves it open."""


_TransitionFromKey = _t.TypedDict("_TransitionFromKey", {"from": "str"}, total=True)


class Transition(_TransitionFromKey):
    """One move between states."""

    to: str
    cost: float
    """A real cost, in one unit throughout."""
    violates: list[str]
    """The ids of the hard constraints that it breaks."""


_TransitionInputFromKey = _t.TypedDict("_TransitionInputFromKey", {"from": "str"}, total=True)


class _TransitionInputRequired(_t.TypedDict):
    to: str
    cost: float
    """A real cost, in one unit throughout."""


class TransitionInput(_TransitionInputFromKey, _TransitionInputRequired, total=False):
    """One move between states."""

    violates: _abc.Sequence[str]
    """The ids of the hard constraints that it breaks."""


class TreeQuestion(_t.TypedDict):
    """A fork in a decision tree."""

    id: str
    text: str
    branches: dict[str, str]
    """For each answer, the id of the next question or of a candidate."""
    answer: str | None
    """What discovery found. Left out, every branch stays open."""


class _TreeQuestionInputRequired(_t.TypedDict):
    id: str
    text: str
    branches: _abc.Mapping[str, str]
    """For each answer, the id of the next question or of a candidate."""


class TreeQuestionInput(_TreeQuestionInputRequired, total=False):
    """A fork in a decision tree."""

    answer: str | None
    """What discovery found. Left out, every branch stays open."""


class UnblockRequest(_t.TypedDict, total=False):
    """Clears stop conditions."""

    number: int | None
    """Every open stop, if left out."""
    note: str | None
    """What lifted it."""


class Unchecked(_t.TypedDict):
    """One side of a plan that no rule could look at."""

    aspect: PlanAspect
    reason: str


class UnmappedItem(_t.TypedDict):
    """Something that has no place in planrail, or that came over changed."""

    place: str
    """A repository path, perhaps with a line."""
    problem: str
    text: str | None
    """What it said."""


class UnreadablePlan(_t.TypedDict):
    """A plan that could not be read."""

    path: str
    error: ErrorReport


class _UsageRequestRequired(_t.TypedDict):
    tokens: int
    """Used since the last report."""


class UsageRequest(_UsageRequestRequired, total=False):
    """Token usage."""

    total: bool
    """Whether `tokens` is instead all that the run has used."""


class ValidateGuardrailsRequest(_t.TypedDict, total=False):
    """Which guardrails to check."""

    guardrails: _t.Any
    """kkt's `guardrails.json` or planrail's flat form. The current run's latest, if left out."""


class ValidateRequest(_t.TypedDict, total=False):
    """Reports how the checks stand, and with `run` runs them first."""

    run: bool
    steps: _abc.Sequence[str]
    """Run only these steps' checks."""
    timeout_seconds: int | None
    """For each command. Config's `check_timeout_seconds`, if left out."""
    own_runner: bool
    """The caller runs the checks in its own way, perhaps elsewhere, so they are not tried in a scratch copy."""
    finished: FinishedCheck | None


class ValidateStep(_t.TypedDict):
    """Either a check to run, or the report."""

    pending: PendingCheck | None
    report: ValidationReport | None


class ValidationReport(_t.TypedDict):
    """How the checks stand."""

    ok: bool
    """With `run`, whether every check that was due is met. Without, whether every criterion and required check is."""
    cancelled: bool
    proofs: list[Proof]
    """The checks that this call ran."""
    changed_paths: list[str]
    """Files that a check itself changed."""
    criteria: list[CriterionReport]
    obstacles: list[str]
    """All that is still between the run and done."""
    work: WorkSummary
    """The work as the last gate shows it."""
    run: RunSummary
    next: Next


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
    """Whether part of the call could not be read. A known test runner or build counts as read, though the project's
    code that it runs may write.
    """


class VerifiedCriterion(_t.TypedDict):
    """A criterion, as it was read."""

    id: str
    text: str
    check: Check | None
    location: Location


class VerifiedStep(_t.TypedDict):
    """A step, as it was read."""

    id: str
    title: str
    done: bool
    """Whether its box is ticked."""
    optional: bool
    parallel: bool
    files: list[str]
    serves: list[str]
    after: list[str]
    checks: list[Check]
    location: Location


class VerifyReport(_t.TypedDict):
    """The verdict on every plan that was found."""

    ok: bool
    """Whether every plan could be read, and is sound."""
    plans: list[PlanReport]
    unreadable: list[UnreadablePlan]
    """Among several plans, those that could not be read."""
    skipped: list[SkippedPath]
    """What a search passed over, though it may look like a plan."""
    written: str | None
    """The goal file, if `write` changed it."""
    summary: VerifySummary


class VerifyRequest(_t.TypedDict, total=False):
    """What to verify, and how strictly."""

    paths: _abc.Sequence[str]
    """Each is a plan's file, a plan's folder or a tree to search. The current folder, if left out."""
    files: _abc.Mapping[str, str] | None
    """Texts by relative path, which are read in place of the host's files."""
    cwd: str | None
    """The folder that relative paths start from."""
    strict: bool
    """Count a warning as an error."""
    repo: bool
    """Compare the files that the steps name with those in the repository."""
    blocked: _abc.Sequence[str]
    """Patterns that no step may write, beside those in the project's settings."""
    write: bool
    """Record the verdict in the goal file, which uses one of its iterations."""


class VerifySummary(_t.TypedDict):
    """Plans by verdict, and findings by severity."""

    sound: int
    unsound: int
    refused: int
    errors: int
    warnings: int
    notes: int


class WorkCheck(_t.TypedDict):
    """A check, with what its runs showed."""

    command: str
    expect: Expectation
    subjects: list[str]
    """The criteria and steps that it is for."""
    status: ProofStatus
    tests: TestCounts | None
    caveat: str | None
    comparison: CheckComparison | None


class _WorkFileRequired(_t.TypedDict):
    path: str
    kind: ChangeKind
    ring: Ring
    lines: LineCounts | None
    """Null for a binary file, and until the checks pass."""


class WorkFile(_WorkFileRequired, total=False):
    """A file that differs from the baseline."""

    is_ignored: bool
    """Whether git ignores it, so that no commit will hold it."""


class WorkSummary(_t.TypedDict):
    """The work, as it stands against its plan."""

    attention: list[str]
    """What a person should look at before anything else."""
    files: list[WorkFile]
    checks: list[WorkCheck]
    """Each check that must hold on the final tree, once."""
    skipped: list[str]
    """Skipped steps, each with its reason."""


class WorkspaceOptions(_t.TypedDict, total=False):
    """Which project to work in, and as whom."""

    root: str | None
    """Any folder of the project; relative paths in requests start here. The current folder, if left out."""
    run: str | None
    """A run's id, in place of the current run."""
    task: str | None
    """The task that this caller was delegated."""
    actor: ActorInput | Actor | None
    """A person, if left out."""


class WorktreeReport(_t.TypedDict):
    """How a task stood in its worker's worktree, when that was last looked at."""

    worktree: str
    branch: str | None
    has_passed: bool
    """Whether the task's checks passed there."""
    strays: list[str]
    """The changed files that the task does not own."""


Action: _t.TypeAlias = _t.Literal["start", "switch", "repair", "track", "shape", "intent", "discovery", "model", "invalidate", "ask-user", "plan", "guardrails", "approve", "run", "usage", "build", "validate", "evidence", "revert", "unblock", "review", "fix", "limit", "retro", "done", "analyse", "delegate", "wait", "merge", "none"]
"""The kinds of thing to do next."""

ActorKind: _t.TypeAlias = _t.Literal["person", "agent"]
"""Only a person approves, accepts or raises a limit."""

Ambiguity: _t.TypeAlias = _t.Literal["clear", "medium", "high"]
"""How unclear a request is, which sets how many questions one round may ask: 1, 3 or 7."""

Awaiting: _t.TypeAlias = _t.Literal["analysis", "plan", "amendment", "build", "findings", "review", "question", "stop", "limit"]
"""The decision that a person owes."""

BacklogStatus: _t.TypeAlias = _t.Literal["open", "done", "rejected"]
"""Where a backlog item stands."""

BriefRole: _t.TypeAlias = _t.Literal["planner", "builder", "reviewer"]
"""Whom a brief is for."""

CandidateStanding: _t.TypeAlias = _t.Literal["leads", "lost", "infeasible"]
"""Whether a candidate can be chosen."""

ChangeKind: _t.TypeAlias = _t.Literal["created", "modified", "deleted", "mode_changed"]
"""How a path differs from the baseline. A rename is a deletion and a creation."""

Channel: _t.TypeAlias = _t.Literal["library", "command_line", "hook", "dialog", "prompt", "plan_mode"]
"""How a call arrived."""

CheckEnding: _t.TypeAlias = _t.Literal["exited", "timed_out", "cancelled", "killed", "not_started"]
"""How a command ended."""

CheckOutcome: _t.TypeAlias = _t.Literal["met", "unmet", "error"]
"""What a run of a check showed."""

CheckRole: _t.TypeAlias = _t.Literal["probe", "guard"]
"""What a step's check is for."""

Checkpoint: _t.TypeAlias = _t.Literal["model-ready", "pre-mutation", "continuation", "finalize", "pre-tool", "post-tool", "pre-compact", "post-compact"]
"""The moments at which a run can be judged."""

ChoiceOutcome: _t.TypeAlias = _t.Literal["winner", "tie", "shortlist", "open"]
"""How far a method could decide."""

ClaimClass: _t.TypeAlias = _t.Literal["explicit_user_input", "plan_assumption", "discoverable_fact", "candidate_decision", "candidate_constraint", "candidate_validation", "unknown_or_ambiguous"]
"""What kind of claim it is. A sentence is sorted by its heading and its English wording, which is only a first pass."""

ClaimStatus: _t.TypeAlias = _t.Literal["verified", "refuted", "unchecked"]
"""What the repository says of a claim."""

CodingAgent: _t.TypeAlias = _t.Literal["claude", "codex", "gemini", "cursor", "opencode", "pi"]
"""A coding agent."""

Confidence: _t.TypeAlias = _t.Literal["low", "medium", "high"]
"""How sure a fact is."""

ConstraintSource: _t.TypeAlias = _t.Literal["explicit", "discovered", "inferred", "assumed"]
"""How a constraint came to be known."""

ContractPart: _t.TypeAlias = _t.Literal["track", "plan", "criterion", "step", "allowed_path", "blocked_path", "required_check", "constraint"]
"""The parts of a contract."""

DebtStatus: _t.TypeAlias = _t.Literal["open", "in_progress", "resolved", "deferred"]
"""Where a piece of debt stands."""

DiscoveryMethod: _t.TypeAlias = _t.Literal["naive", "traceability_matrix", "coupling_map", "dsm_lite", "structural"]
"""A way to inspect the repository."""

DispositionAction: _t.TypeAlias = _t.Literal["incorporated", "deferred", "resolved", "not_applicable", "converted"]
"""What a sprint does about a recommendation of the one before."""

EffectKind: _t.TypeAlias = _t.Literal["create", "delete", "move", "change", "destructive", "decision", "opaque", "runs"]
"""The kinds of thing that a tool call can do."""

ErrorCode: _t.TypeAlias = _t.Literal["bad-call", "invalid-input", "unknown-operation", "needs-person", "limit-exceeded", "holds-secret", "malformed-json", "malformed-yaml", "not-text", "invalid-config", "unknown-config-key", "not-found", "permission-denied", "storage-full", "unsupported", "host-error", "io-error", "git-failed", "cannot-listen", "internal-error", "locked", "state-damaged", "newer-format", "no-plan", "several-plans", "invalid-front-matter", "not-a-goal", "unknown-rule", "unsound-plan", "plan-changed", "plan-file-broken", "invalid-pattern", "empty-guardrails", "no-run", "unknown-run", "run-active", "run-paused", "run-finished", "run-abandoned", "no-track", "invalid-track", "open-question", "review-only", "plan-only", "not-plan-only", "not-approved", "amendment-pending", "nothing-to-decide", "wrong-hash", "sent-back", "exhausted", "tokens-unaccounted", "invalid-budget", "unknown-id", "duplicate-id", "step-waits", "step-finished", "steps-open", "unproven", "not-compared", "needs-evidence", "probe-not-seen-failing", "drift", "no-drift", "blocked-path", "stopped", "not-reviewed", "findings-open", "incomplete-shape", "incomplete-question", "question-budget", "shape-open", "no-shape", "feedback-unshaped", "feedback-open", "not-in-feedback", "repeats-run", "incomplete-layer", "layer-not-ready", "no-model", "no-new-evidence", "false-citation", "infeasible-choice", "invalid-comparison", "no-feasible-candidate", "inconsistent-judgements", "cyclic-tree", "nothing-ready", "task-claimed", "task-not-claimed", "path-owned", "task-has-parts", "needs-probe", "needs-reference", "unreadable-guidance", "other-worktree", "not-attempted", "task-unchanged", "merge-conflict", "too-many-rules", "repeated-rule", "retired-rule", "debt-move", "ambiguous-scope", "scope-exists", "sprint-not-ready", "undisposed-recommendation", "too-many-tasks", "retro-required", "unknown-base", "shallow-clone", "damaged-record", "no-home", "not-installed", "unusable-file", "edited-file", "tracked-file"]
"""The cause of an error. Programs match on it, so a code is never renamed. A later version may add codes."""

ErrorKind: _t.TypeAlias = _t.Literal["refused", "invalid"]
"""Whether planrail understood the call."""

Escalation: _t.TypeAlias = _t.Literal["routine", "stronger", "takeover"]
"""Who should take a task next. Choosing and launching the worker is the caller's job."""

Expectation: _t.TypeAlias = _t.Union["ExpectationExits", "ExpectationPrints"]
"""What a check's command must do."""

FileKind: _t.TypeAlias = _t.Literal["file", "folder", "link", "other"]
"""What a path is."""

Gate: _t.TypeAlias = _t.Literal["plan", "amendment", "analysis", "build", "findings", "review"]
"""A point at which a run waits for approval."""

Health: _t.TypeAlias = _t.Literal["ok", "warning", "error"]
"""How one check came out."""

HookEvent: _t.TypeAlias = _t.Literal["pre-tool", "post-tool", "prompt", "session-start", "pre-compact", "post-compact", "stop"]
"""A moment at which an agent calls its hook."""

InstallAction: _t.TypeAlias = _t.Literal["created", "updated", "removed", "unchanged", "left_alone"]
"""What happened to a file."""

InstallScope: _t.TypeAlias = _t.Literal["workspace", "user"]
"""Whether an installation serves one project or all of a user's."""

IntentMethod: _t.TypeAlias = _t.Literal["goal_anti_goal", "why_how", "obstacle_questions", "example_counterexample", "pairwise_questions", "owner_decision_filter"]
"""A way to draw out what the person means."""

Layer: _t.TypeAlias = _t.Literal["intent", "discovery", "model"]
"""One of the three layers."""

LeftOutReason: _t.TypeAlias = _t.Literal["placeholder", "destructive", "never_exits"]
"""Why a command in a plan is not run."""

Mode: _t.TypeAlias = _t.Literal["plan-only", "approve", "auto", "review-only"]
"""Where a run stops."""

ModelMethod: _t.TypeAlias = _t.Literal["lexicographic", "decision_tree", "shortest_path", "ordinal_mcda", "pairwise_ahp", "outranking"]
"""A way to choose among feasible candidates."""

NearKind: _t.TypeAlias = _t.Literal["lock_files", "snapshots", "tests", "docs", "barrels", "records", "neighbours"]
"""Why a file is near the plan."""

PageKind: _t.TypeAlias = _t.Literal["plan", "run", "specification", "project"]
"""What a page shows."""

PhaseStatus: _t.TypeAlias = _t.Literal["open", "complete", "planned"]
"""How far a phase has come."""

PlanAspect: _t.TypeAlias = _t.Literal["coverage", "scope", "order", "checks"]
"""The sides of a plan that rules look at."""

PlanFormat: _t.TypeAlias = _t.Literal["goal", "json", "kiro", "speckit", "openspec", "gsd", "superpowers", "cursor", "bmad", "backlog", "conductor", "execplan", "taskmaster", "freeform"]
"""The formats that planrail reads."""

PlanOrigin: _t.TypeAlias = _t.Literal["named", "record", "found"]
"""How an audit came by a plan."""

PlanVerdict: _t.TypeAlias = _t.Literal["sound", "unsound", "refused"]
"""Whether a plan may run."""

Preference: _t.TypeAlias = _t.Literal["higher", "lower"]
"""The better end of a measurement."""

ProofStatus: _t.TypeAlias = _t.Literal["unchecked", "failing", "error", "proven", "attested", "waived", "stale"]
"""How a criterion stands on the tree as it is now."""

QuestionClass: _t.TypeAlias = _t.Literal["discoverable_fact", "reversible_default", "owner_decision", "blocking_unknown"]
"""Who or what can settle a question."""

ReviewSeverity: _t.TypeAlias = _t.Literal["low", "medium", "high", "critical"]
"""How much a review finding matters."""

ReviewVerdict: _t.TypeAlias = _t.Literal["approved", "approved-with-notes", "changes-required", "rejected"]
"""A reviewer's conclusion."""

Ring: _t.TypeAlias = _t.Literal["blocked", "outside", "near", "planned", "accepted"]
"""How a changed file stands to the plan."""

RuleCategory: _t.TypeAlias = _t.Literal["estimation", "quality", "architecture", "testing", "process"]
"""What a rule is about, which decides the stages whose briefs carry it."""

RuleOrigin: _t.TypeAlias = _t.Literal["correction", "pattern"]
"""How a rule was noticed."""

Ruling: _t.TypeAlias = _t.Literal["allow", "warn", "block"]
"""Go on, go on with care, or stop."""

Severity: _t.TypeAlias = _t.Literal["note", "warning", "error"]
"""How much a finding matters. Any error makes a plan unsound."""

ShapeRoute: _t.TypeAlias = _t.Literal["proceed", "research", "grill", "brainstorm"]
"""What closes the gap between the request and a plan."""

ShowPart: _t.TypeAlias = _t.Literal["request", "shape", "intent", "discovery", "model", "plan", "criteria", "steps", "guardrails", "progress", "evidence", "notes", "review", "certificate", "state", "track", "documents", "work", "changes", "ledger", "log", "history", "kept"]
"""The parts of a run that can be shown."""

SprintStatus: _t.TypeAlias = _t.Literal["pending", "in_progress", "completed"]
"""How far a sprint has come."""

SprintType: _t.TypeAlias = _t.Literal["audit", "refactor", "feature", "bugfix", "debt"]
"""The kind of work that a sprint does."""

Stage: _t.TypeAlias = _t.Literal["frame", "plan", "build", "review", "done", "abandoned", "exhausted"]
"""How far a run has come."""

StepBasis: _t.TypeAlias = _t.Literal["proven", "attested", "claimed", "parts", "waived", "check_waived", "whole_plan"]
"""What a finished step rests on."""

StepKind: _t.TypeAlias = _t.Literal["code", "research", "plan"]
"""What a step produces."""

StepShape: _t.TypeAlias = _t.Literal["table", "json", "checkboxes", "headings", "numbered_list", "tags", "front_matter", "whole", "none"]
"""How a plan writes its steps."""

StepStatus: _t.TypeAlias = _t.Literal["pending", "active", "done", "skipped", "unconfirmed"]
"""How far a step has come."""

StopKind: _t.TypeAlias = _t.Literal["no-feasible-plan", "destructive-action", "credentials", "external-access", "paid-service", "scope-expansion", "other", "contract-question", "repair-cycles"]
"""Why the work cannot go on."""

TaskMark: _t.TypeAlias = _t.Literal["pending", "in_progress", "done", "blocked", "skipped", "carried_over"]
"""The mark in a task's box."""

TestRunner: _t.TypeAlias = _t.Literal["pytest", "unittest", "vitest", "jest", "mocha", "cargo", "go", "maven", "gradle", "tap"]
"""A program that runs tests."""

Tier: _t.TypeAlias = _t.Literal["plan", "model", "run", "loop"]
"""How deep a run's record must be."""

ToolStep: _t.TypeAlias = _t.Union["ToolStepRun", "ToolStepAsk", "ToolStepRefuse"]
"""What to do with a call."""

Topic: _t.TypeAlias = _t.Literal["run", "track", "plan", "approval", "step", "check", "evidence", "progress", "note", "drift", "stop", "review", "budget"]
"""What an event is about."""

WithApprovedCode: _t.TypeAlias = _t.Literal["not_compared", "fails", "passes", "unchanged"]
"""The final tests, with the code as it was approved."""

WithApprovedTests: _t.TypeAlias = _t.Literal["passes", "not_compared", "unchanged", "fails", "new_check", "only_added"]
"""The final code, with the tests as they were approved."""

Workflow: _t.TypeAlias = _t.Literal["kkt", "kaizen", "zetetic", "amaleh", "kyro"]
"""The workflows whose state planrail reads."""

WriteMode: _t.TypeAlias = _t.Literal["replace", "append", "create_new"]
"""How a write treats an existing file."""
