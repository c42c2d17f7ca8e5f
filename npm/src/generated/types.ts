// Generated from the core by `make generate`. Do not edit.

/** Abandons the run. No file of the project is touched. */
export interface AbortRequest {
  reason?: string | null | undefined;
}

/** Lets changes outside the guardrails stand. */
export interface AcceptRequest {
  /** With none, all of the drift. An unlisted file or folder stays open for the rest of the run; a blocked one only as it is now. */
  paths?: string[] | undefined;
}

/** The kinds of thing to do next. */
export type Action =
  | "start"
  | "switch"
  | "repair"
  | "track"
  | "shape"
  | "intent"
  | "discovery"
  | "model"
  | "invalidate"
  | "ask-user"
  | "plan"
  | "guardrails"
  | "approve"
  | "run"
  | "usage"
  | "build"
  | "validate"
  | "evidence"
  | "revert"
  | "unblock"
  | "review"
  | "fix"
  | "limit"
  | "retro"
  | "done"
  /** Record a scope's findings. */
  | "analyse"
  /** Hand a ready task to a worker. */
  | "delegate"
  /** Workers hold all that can be worked on. */
  | "wait"
  /** Take in a worker's worktree. */
  | "merge"
  /** The run is over, or the worker's task is. */
  | "none";

/** Who is calling. */
export interface Actor {
  kind: ActorKind;
  name?: string | null;
  via: Channel;
}

/** Who is calling. */
export interface ActorInput {
  kind: ActorKind;
  name?: string | null | undefined;
  via?: Channel | undefined;
}

/** Only a person approves, accepts or raises a limit. */
export type ActorKind =
  | "person"
  | "agent";

/** Work to leave for later. */
export interface AddBacklogRequest {
  text: string;
}

/** A criterion to add to the plan. */
export interface AddCriterionRequest {
  text: string;
  /** The next of C1, C2 and so on, if left out. */
  id?: string | null | undefined;
  /** A command that must exit 0, or a check as a goal file words it: `` `grep -c x f` prints 0 ``. */
  check?: string | null | undefined;
}

/** A shortcut or a flaw that stays for now. */
export interface AddDebtRequest {
  scope?: string | null | undefined;
  item: string;
  /** Where it was found. The current sprint and phase, if left out. */
  origin?: string | null | undefined;
  /** The sprint that should deal with it. */
  target?: number | null | undefined;
}

/** Something that the analysis found. */
export interface AddFindingRequest {
  scope?: string | null | undefined;
  title: string;
  severity: ReviewSeverity;
  /** The title, if left out. */
  summary?: string | null | undefined;
  details?: string | undefined;
  /** The files that it affects. */
  files?: string[] | undefined;
  recommendations?: string[] | undefined;
}

/** A sprint to add at the end of the roadmap. */
export interface AddRoadmapSprintRequest {
  scope?: string | null | undefined;
  title: string;
  /** What it is to achieve. The title, if left out. */
  focus?: string | null | undefined;
  kind?: SprintType | undefined;
  /** The numbers of the findings that it answers. */
  findings?: number[] | undefined;
  /** The version that it aims at. */
  version?: string | undefined;
  /** The numbers of the sprints that it depends on. */
  after?: number[] | undefined;
  /** Suggested phases, each a name, perhaps followed by ` — ` and an objective. */
  phases?: string[] | undefined;
}

/** A task for the open sprint. Once its plan is approved, the task is emergent work and an amendment. */
export interface AddSprintTaskRequest {
  scope?: string | null | undefined;
  title: string;
  /** The phase's name or number. A new name makes a new phase. The last phase, if left out. */
  phase?: string | null | undefined;
  /** The paths and globs that it writes. */
  files?: string[] | undefined;
  /** Commands that must exit 0, or checks as a goal file words them. */
  checks?: string[] | undefined;
  /** A check in words, which needs evidence. */
  verify?: string | null | undefined;
  /** The tasks that must finish first. */
  after?: string[] | undefined;
  /** Why emergent work is needed. */
  reason?: string | null | undefined;
}

/** A step to add to the plan. */
export interface AddTaskRequest {
  title: string;
  /** The next of S1, S2 and so on, if left out. */
  id?: string | null | undefined;
  files?: string[] | undefined;
  serves?: string[] | undefined;
  after?: string[] | undefined;
  /** Worded as a criterion's check is. */
  check?: string | null | undefined;
  /** A check that must be seen failing first. */
  probe?: string | null | undefined;
}

/** An estimate that a rule adjusted. */
export interface AdjustEstimateRequest {
  scope?: string | null | undefined;
  task: string;
  rule: string;
  /** The estimate without the rule, in any unit. */
  before: string;
  after: string;
}

/** A call that a wrapped tool has made. */
export interface AfterToolRequest {
  call: ToolCall;
  failed?: boolean | undefined;
}

/** How unclear a request is, which sets how many questions one round may ask: 1, 3 or 7. */
export type Ambiguity =
  | "clear"
  | "medium"
  | "high";

/** What the person said about a call. */
export interface AnsweredQuestion {
  question: string;
  allowed: boolean;
}

/** Who passed a gate, and for what. */
export interface Approval {
  gate: Gate;
  /** Null where the run's mode or settings passed the gate. */
  by: Actor | null;
  time: string;
  /** The contract's hash. */
  contract: string | null;
  /** The tree's fingerprint. */
  tree: string | null;
  note: string | null;
}

/** Approves whatever the run waits on. */
export interface ApproveRequest {
  /** The hash of the contract that the person saw, or its start. Any other contract is refused. */
  hash?: string | null | undefined;
  note?: string | null | undefined;
  /** At the last gate: let probes count that were never seen failing. */
  waive_probes?: boolean | undefined;
  /** Checks that need not pass, each named by its command, or by the id of its criterion or step. */
  waive?: string[] | undefined;
  /** Paths whose drift stands, as for `accept`. */
  accept?: string[] | undefined;
}

/** A worker's question about its task's contract. */
export interface AskRequest {
  question: string;
  /** The caller's own task, if left out. */
  task?: string | null | undefined;
}

/** An earlier plan, in any form: one of `path` and `text`. */
export interface AssimilateRequest {
  path?: string | null | undefined;
  text?: string | null | undefined;
  /** The person's own words. The active run's request, if left out. */
  request?: string | null | undefined;
}

/** An earlier plan's claims, sorted and checked. */
export interface Assimilation {
  claims: PlanClaim[];
  /** Questions to answer before building on the plan. */
  questions: string[];
}

/** What the tree was compared with. */
export interface AuditBase {
  name: string;
  /** The settings are taken from this commit. */
  commit: string;
  /** The changes are measured from this one. */
  merge_base: string;
}

/** What a branch changed against its plan, and what its checks showed. */
export interface AuditReport {
  /** Whether there is no error. It does not say that any check was run. */
  ok: boolean;
  cancelled: boolean;
  base: AuditBase;
  /** With none, only the checks and the base's blocks were audited. */
  plans: AuditedPlan[];
  /** The changed files and the checks. Its `attention` has what is worth knowing and is no finding. */
  work: WorkSummary;
  /** Errors first. Their paths start at the repository's root. */
  findings: Finding[];
  failed_checks: FailedCheck[];
}

/** What to audit, and how strictly. */
export interface AuditRequest {
  /** Any folder of the repository. The current one, if left out. */
  cwd?: string | null | undefined;
  /**
   * The branch or commit that the work is to be merged into. If left out, the pull request's target in CI, and
   * otherwise the default branch.
   */
  base?: string | null | undefined;
  /** A plan's file or folder, in place of the records and plans that the branch adds. */
  plan?: string | null | undefined;
  /** Commands that must pass, beside the plan's and the project's. */
  require?: string[] | undefined;
  /** Run the checks. Without this no command is run, and nothing is proven. */
  run?: boolean | undefined;
  /** Count a warning as an error. */
  strict?: boolean | undefined;
  /** For each command. The base's `check_timeout_seconds`, if left out. */
  timeout_seconds?: number | null | undefined;
  /** The caller runs the checks in its own way, perhaps elsewhere, so they are not tried in a scratch copy. */
  own_runner?: boolean | undefined;
  finished?: FinishedCheck | null | undefined;
}

/** Either a check to run, or the report. */
export interface AuditStep {
  pending: PendingCheck | null;
  report: AuditReport | null;
}

/** A plan that the branch was held against. */
export interface AuditedPlan {
  origin: PlanOrigin;
  /** The record, or the plan's file or folder. */
  path: string;
  contract: RecordedContract;
  /** The author's claim, which nothing can confirm. So are `accepted` and `waived`. */
  approvals: RecordedApproval[];
  accepted: string[];
  waived: string[];
}

/** The decision that a person owes. */
export type Awaiting =
  | "analysis"
  | "plan"
  | "amendment"
  | "build"
  | "findings"
  | "review"
  /** An answer about the outcome. */
  | "question"
  /** Whatever lifts an open stop condition. */
  | "stop"
  /** Whether to raise the limit of an exhausted run. */
  | "limit";

/** Something that a run deliberately did not do. */
export interface BacklogItem {
  /** The run and a number, such as `2026-09-10-round-totals:3` or `orphan:1`. */
  id: string;
  /** Null for an orphan. */
  run: string | null;
  status: BacklogStatus;
  text: string;
  reason: string | null;
}

/** The backlog of every run. */
export interface BacklogReport {
  open: number;
  /** Run by run, the oldest first and the orphans last. */
  items: BacklogItem[];
  /** What is inconsistent, each with its place. Reading mends nothing. */
  problems: string[];
}

/** Which backlog items to list. */
export interface BacklogRequest {
  /** Done and rejected items too. */
  all?: boolean | undefined;
}

/** Where a backlog item stands. */
export type BacklogStatus =
  | "open"
  | "done"
  | "rejected";

/** A call that a wrapped tool is about to make. */
export interface BeforeToolRequest {
  call: ToolCall;
  /** Whether there is a person to ask. */
  can_ask?: boolean | undefined;
  answered?: AnsweredQuestion | null | undefined;
}

/** Raises a stop condition. */
export interface BlockRequest {
  reason: string;
  kind?: StopKind | undefined;
  /** The smallest thing that would lift it. Each kind has a default. */
  unblock?: string | null | undefined;
  /** Stop only this step. */
  step?: string | null | undefined;
  /** The criterion that cannot be met. */
  criterion?: string | null | undefined;
}

/** Text to hand to an agent. */
export interface Brief {
  text: string;
  run: RunSummary | null;
  next: Next;
}

/** Asks for a brief. */
export interface BriefRequest {
  /** Follows from the run's stage, if left out. */
  role?: BriefRole | null | undefined;
}

/** Whom a brief is for. */
export type BriefRole =
  | "planner"
  | "builder"
  | "reviewer";

/** One option. */
export interface Candidate {
  id: string;
  summary: string;
  /** The ids of the hard constraints that it breaks. */
  violates: string[];
  /** By priority: a label from its scale, true or false, or a measurement. */
  ratings: { [key: string]: unknown };
}

/** One option. */
export interface CandidateInput {
  id: string;
  summary?: string | undefined;
  /** The ids of the hard constraints that it breaks. */
  violates?: string[] | undefined;
  /** By priority: a label from its scale, true or false, or a measurement. */
  ratings?: { [key: string]: unknown } | undefined;
}

/** Whether a candidate can be chosen. */
export type CandidateStanding =
  | "leads"
  | "lost"
  | "infeasible";

/** Tasks that the next sprint takes up. */
export interface CarryTasksRequest {
  scope?: string | null | undefined;
  tasks: string[];
  reason: string;
}

/** What a finished run showed, and what it did not. */
export interface Certificate {
  run: string;
  /** The hash of the contract. Null for a review-only run. */
  contract: string | null;
  /** The fingerprint of the final tree. */
  tree: string;
  objective: string;
  hard_constraints: string[];
  binding_constraints: string[];
  validation_evidence: CertifiedCriterion[];
  residual_risk: string[];
  /** The changed files that the plan did not name, and that lie in its near ring. */
  near_changes?: string[];
  /** The commands that a person decided need not pass. */
  waived?: string[];
  /** The work as the last gate showed it. */
  work?: WorkSummary | null;
}

/** A criterion or required check, and what it rests on. */
export interface CertifiedCriterion {
  /** Null for a required check. */
  id: string | null;
  text: string;
  /** `proven`, `attested` or `waived`. */
  status: ProofStatus;
  evidence: string;
}

/** How a path differs from the baseline. A rename is a deletion and a creation. */
export type ChangeKind =
  | "created"
  | "modified"
  | "deleted"
  | "mode_changed";

/** How a call arrived. */
export type Channel =
  | "library"
  | "command_line"
  | "hook"
  /** A yes in the agent's own confirmation dialog. */
  | "dialog"
  /** A prompt that named the contract's hash. */
  | "prompt"
  /** The agent's plan mode. */
  | "plan_mode";

/** How to tell that something holds. Without a command, it needs recorded evidence. */
export interface Check {
  /** The check as the plan words it. */
  text: string;
  /** A command line for the POSIX shell, run at the root. */
  command: string | null;
  expect: Expectation;
  role: CheckRole | null;
}

/** A check that passes now, tried against what there was at approval. */
export interface CheckComparison {
  with_approved_tests: WithApprovedTests;
  with_approved_code: WithApprovedCode;
  /** The changed files that decide this check's verdict: tests, their data, settings and scripts. */
  harness: string[];
  /** What the approved tests counted on the final code. */
  approved_tests: TestCounts | null;
  /** Why a trial was not made, or showed nothing. */
  not_compared: string | null;
}

/** How a command ended. */
export type CheckEnding =
  | "exited"
  | "timed_out"
  | "cancelled"
  /** A signal that the host did not send. */
  | "killed"
  /** `output` says why. */
  | "not_started";

/** What a run of a check showed. */
export type CheckOutcome =
  | "met"
  | "unmet"
  /** It could not be judged: a missing program, a syntax error, a time limit, or a test run with no tests. */
  | "error";

/** A check, and its latest run. */
export interface CheckReport {
  check: Check;
  status: ProofStatus;
  proof: Proof | null;
}

/** A command for the host to run. */
export interface CheckRequest {
  /** A command line for the POSIX shell. It gets no input. */
  command: string;
  cwd: string;
  /** After this long, end its whole process group. */
  timeout_ms: number;
  /** Of longer output, keep the first half of this many bytes and the last half. */
  max_output_bytes: number;
  /** The criteria and steps that it is for. */
  subjects: string[];
  /** What to show a person in place of `command`, where that is not the plan's own text. */
  label?: string | null;
}

/** What happened when the host ran a command. */
export interface CheckResult {
  ending: CheckEnding;
  exit_code?: number | null | undefined;
  /** Standard output and standard error together. */
  output?: string | undefined;
  /** How many bytes were dropped from the middle of `output`. */
  omitted_bytes?: number | undefined;
  duration_ms?: number | undefined;
}

/** What a step's check is for. */
export type CheckRole =
  /** Detects the defect, so it must be seen failing before its passing counts. */
  | "probe"
  /** Protects what already works. */
  | "guard";

/** The moments at which a run can be judged. */
export type Checkpoint =
  | "model-ready"
  | "pre-mutation"
  | "continuation"
  | "finalize"
  | "pre-tool"
  | "post-tool"
  | "pre-compact"
  | "post-compact";

/** A computed choice, with its reasons. */
export interface Choice {
  method: ModelMethod;
  outcome: ChoiceOutcome;
  /** The winner, or the candidates that are tied, shortlisted or still open. */
  winners: string[];
  candidates: RankedCandidate[];
  /** The hard constraints that rule out a candidate which would otherwise have led, or which was not rated. */
  binding: string[];
  /** The smallest single change that alters `winners`. Null if there is none. */
  sensitivity: Sensitivity | null;
  /** The question whose answer would help most. */
  next_question: string | null;
  /** The priorities' weights, as given or as derived from pairwise judgements. */
  weights: PriorityWeight[];
  /** For `pairwise_ahp`: the largest ratio among its matrices. */
  consistency_ratio: number | null;
}

/** How far a method could decide. */
export type ChoiceOutcome =
  | "winner"
  | "tie"
  | "shortlist"
  /** An answer is missing: see `next_question`. */
  | "open";

/** The person's answer. */
export interface ChosenOption {
  /** The option's id. */
  option: string;
  /** Their own words. */
  quote: string;
}

/** What kind of claim it is. A sentence is sorted by its heading and its English wording, which is only a first pass. */
export type ClaimClass =
  | "explicit_user_input"
  | "plan_assumption"
  | "discoverable_fact"
  | "candidate_decision"
  | "candidate_constraint"
  | "candidate_validation"
  | "unknown_or_ambiguous";

/** What the repository says of a claim. */
export type ClaimStatus =
  | "verified"
  | "refuted"
  /** It stays an assumption or a candidate. */
  | "unchecked";

/** A coding agent. */
export type CodingAgent =
  | "claude"
  | "codex"
  | "gemini"
  | "cursor"
  | "opencode"
  | "pi";

/** A choice to be computed. */
export interface Comparison {
  /** The hard constraints. Soft ones are priorities. */
  constraints: HardConstraint[];
  /** The options. `shortest_path` finds its own: they are routes. */
  candidates: Candidate[];
  /**
   * What the candidates are rated on, most important first. If left out: `request`, `correctness`,
   * `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
   */
  priorities: Priority[];
  /** For `pairwise_ahp`. */
  judgements: PairJudgement[];
  /**
   * For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds,
   * if left out.
   */
  concordance: number | null;
  /** For `decision_tree`. The first question is the root. */
  tree: TreeQuestion[];
  /** For `shortest_path`: the state that the system is in. */
  start: string;
  /** For `shortest_path`: the state to reach. */
  goal: string;
  /** For `shortest_path`. */
  transitions: Transition[];
}

/** A choice to be computed. */
export interface ComparisonInput {
  /** The hard constraints. Soft ones are priorities. */
  constraints?: HardConstraintInput[] | undefined;
  /** The options. `shortest_path` finds its own: they are routes. */
  candidates?: CandidateInput[] | undefined;
  /**
   * What the candidates are rated on, most important first. If left out: `request`, `correctness`,
   * `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
   */
  priorities?: PriorityInput[] | undefined;
  /** For `pairwise_ahp`. */
  judgements?: PairJudgementInput[] | undefined;
  /**
   * For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds,
   * if left out.
   */
  concordance?: number | null | undefined;
  /** For `decision_tree`. The first question is the root. */
  tree?: TreeQuestionInput[] | undefined;
  /** For `shortest_path`: the state that the system is in. */
  start?: string | undefined;
  /** For `shortest_path`: the state to reach. */
  goal?: string | undefined;
  /** For `shortest_path`. */
  transitions?: TransitionInput[] | undefined;
}

/** How sure a fact is. */
export type Confidence =
  | "low"
  | "medium"
  | "high";

/** How a constraint came to be known. */
export type ConstraintSource =
  | "explicit"
  | "discovered"
  | "inferred"
  | "assumed";

/** One thing that an amendment adds, removes or rewords. */
export interface ContractChange {
  part: ContractPart;
  /** A criterion's or step's id. */
  id: string | null;
  /** Null if it is new. */
  before: string | null;
  /** Null if it is removed. */
  after: string | null;
  /** Whether it lets the work do more, or prove less. Such a change always needs a person. */
  widens: boolean;
}

/** The parts of a contract. */
export type ContractPart =
  | "track"
  | "plan"
  | "criterion"
  | "step"
  | "allowed_path"
  | "blocked_path"
  | "required_check"
  | "constraint";

/** One module's dependence on another. */
export interface Coupling {
  /** The module that depends. */
  from: string;
  to: string;
  /** How: a call, shared state, a side effect, a contract. */
  through: string;
}

/** One module's dependence on another. */
export interface CouplingInput {
  /** The module that depends. */
  from: string;
  to: string;
  /** How: a call, shared state, a side effect, a contract. */
  through?: string | undefined;
}

/** A new scope. */
export interface CreateScopeRequest {
  /** Its folder's name: letters, digits, `-`, `_` and `.`. */
  name: string;
  /** What the work is about. */
  about?: string | undefined;
}

/** A condition that the finished work must meet. */
export interface Criterion {
  id: string;
  text: string;
  check: Check | null;
}

/** A criterion, and how it stands. */
export interface CriterionReport {
  id: string;
  text: string;
  status: ProofStatus;
  checks: CheckReport[];
  /** The latest evidence recorded for it. */
  evidence: string | null;
}

/** One row of a scope's debt table. */
export interface DebtItem {
  /** Cited as `D3`. Never used twice in a scope. */
  number: number;
  item: string;
  origin: string;
  /** The sprint that should deal with it. */
  target: string | null;
  status: DebtStatus;
  /** Why it has that status. */
  reason: string | null;
  resolved_in: string | null;
  /** Whether it has stayed open for too many sprints. */
  aged: boolean;
}

/** Where a piece of debt stands. */
export type DebtStatus =
  | "open"
  | "in_progress"
  | "resolved"
  | "deferred";

/** The decision model. Give `text` alone to record prose. Write `none` for a part that does not apply. */
export interface DecisionModel {
  method: ModelMethod;
  /** Why this method suits the choice. */
  reason: string;
  text: string;
  /** Why the work cannot begin, with the smallest change that would let it. */
  blocker: string;
  /** The new evidence that reopens this layer. */
  evidence: string;
  /** What the best plan does best. */
  objective: string;
  variables: DecisionVariable[];
  comparison: Comparison | null;
  /** A candidate's id. The winner, if left out. */
  selected: string;
  /** Why that one. Needed when it is not the sole winner. */
  why: string;
  /** The paths and patterns that the work will write. They become the guardrails' allowed paths. */
  files: string[];
  /** What else it changes: interfaces, data, operations. */
  surfaces: string[];
  /** They become the guardrails' blocked paths. */
  blocked_paths: string[];
  /** They become the guardrails' required commands. */
  commands: string[];
  /** The proof needed, beyond those commands. */
  validation: string[];
  /** What the choice means for how the work is done. */
  implications: string[];
  /** What validation will not prove. */
  risks: string[];
}

/** The decision model. Give `text` alone to record prose. Write `none` for a part that does not apply. */
export interface DecisionModelInput {
  method?: ModelMethod | undefined;
  /** Why this method suits the choice. */
  reason?: string | undefined;
  text?: string | undefined;
  /** Why the work cannot begin, with the smallest change that would let it. */
  blocker?: string | undefined;
  /** The new evidence that reopens this layer. */
  evidence?: string | undefined;
  /** What the best plan does best. */
  objective?: string | undefined;
  variables?: DecisionVariable[] | undefined;
  comparison?: ComparisonInput | null | undefined;
  /** A candidate's id. The winner, if left out. */
  selected?: string | undefined;
  /** Why that one. Needed when it is not the sole winner. */
  why?: string | undefined;
  /** The paths and patterns that the work will write. They become the guardrails' allowed paths. */
  files?: string[] | undefined;
  /** What else it changes: interfaces, data, operations. */
  surfaces?: string[] | undefined;
  /** They become the guardrails' blocked paths. */
  blocked_paths?: string[] | undefined;
  /** They become the guardrails' required commands. */
  commands?: string[] | undefined;
  /** The proof needed, beyond those commands. */
  validation?: string[] | undefined;
  /** What the choice means for how the work is done. */
  implications?: string[] | undefined;
  /** What validation will not prove. */
  risks?: string[] | undefined;
}

/** One thing that the implementer may choose. */
export interface DecisionVariable {
  name: string;
  /** The values allowed. */
  domain: string[];
  chosen: string;
}

/** What a tool does, by the keys of its input. A key such as `edits.path` leads into objects, and through lists. */
export interface DeclaredTool {
  /** The keys that hold files which it creates or changes. */
  writes?: string[] | undefined;
  /** The keys that hold files or folders which it deletes. */
  deletes?: string[] | undefined;
  /** The key that holds a unified diff, or a patch in the `*** Begin Patch` format. */
  patch?: string | null | undefined;
  /** The key that holds a command line, or a list of them. */
  command?: string | null | undefined;
  /** The key that holds a program and its arguments, as a list. */
  argv?: string | null | undefined;
  /** The key that holds the folder in which it works. */
  cwd?: string | null | undefined;
  /** Whether it writes nothing, unless its input has one of the keys above. */
  read_only?: boolean | undefined;
}

/** What was thought through before the plan. All of it is optional in the default tier. */
export interface DeepReport {
  shape: Shape | null;
  /** The latest feedback. */
  feedback: string | null;
  requirements: Requirement[];
  lineage: Lineage;
  layers: Layers;
  /** The model's comparison, computed. */
  choice: Choice | null;
  specification: Specification | null;
  documents: SavedDocument[];
}

/** Claims a task for a worker. */
export interface DelegateRequest {
  /** The first that is ready, if left out. */
  task?: string | null | undefined;
  /** A name for the worker, for the record. */
  worker?: string | null | undefined;
  /** Why no command can detect the named task's outcome. */
  no_probe?: string | null | undefined;
}

/** A claimed task. */
export interface Delegation {
  run: string;
  /** Give it to the worker as `PLANRAIL_TASK`, or as its workspace's `task`. */
  task: string;
  /** The patterns that no other task may own until this one ends. */
  files: string[];
  repair_cycles: number;
  escalation: Escalation;
  /** All that the worker needs, with its skills and references inlined. */
  brief: string;
}

/** What deserves a second look in a run. */
export interface Diagnosis {
  /** Each place where a rule was set aside, with the reason given. */
  exceptions: Symptom[];
  /** Each thing that will not move by itself. */
  stalls: Symptom[];
}

/** A proposed rule to drop. */
export interface DiscardRuleRequest {
  /** It may be left out if only one waits. */
  id?: string | null | undefined;
}

/** What was found. Give `text` alone to record prose. */
export interface Discovery {
  method: DiscoveryMethod;
  /** Why this method suits the request. */
  reason: string;
  text: string;
  /** Why modelling cannot begin, with the smallest change that would let it. */
  blocker: string;
  /** The new evidence that reopens this layer. */
  evidence: string;
  /** Only what was observed. */
  facts: ObservedFact[];
  inferences: string[];
  assumptions: string[];
  unknowns: string[];
  /** Tools that were wanted and not available. */
  missing_tools: string[];
  /** What was looked for and not found. */
  negative_searches: string[];
  /** The commands and tests that could prove the work. */
  validation_paths: string[];
  trace: TraceRow[];
  couplings: Coupling[];
  /** The path of an earlier plan. Its verified claims join the facts, and the rest the assumptions. */
  prior_plan: string;
}

/** What was found. Give `text` alone to record prose. */
export interface DiscoveryInput {
  method?: DiscoveryMethod | undefined;
  /** Why this method suits the request. */
  reason?: string | undefined;
  text?: string | undefined;
  /** Why modelling cannot begin, with the smallest change that would let it. */
  blocker?: string | undefined;
  /** The new evidence that reopens this layer. */
  evidence?: string | undefined;
  /** Only what was observed. */
  facts?: ObservedFactInput[] | undefined;
  inferences?: string[] | undefined;
  assumptions?: string[] | undefined;
  unknowns?: string[] | undefined;
  /** Tools that were wanted and not available. */
  missing_tools?: string[] | undefined;
  /** What was looked for and not found. */
  negative_searches?: string[] | undefined;
  /** The commands and tests that could prove the work. */
  validation_paths?: string[] | undefined;
  trace?: TraceRowInput[] | undefined;
  couplings?: CouplingInput[] | undefined;
  /** The path of an earlier plan. Its verified claims join the facts, and the rest the assumptions. */
  prior_plan?: string | undefined;
}

/** A way to inspect the repository. */
export type DiscoveryMethod =
  /** Search and read, where the change is plainly local. Needs `facts`. */
  | "naive"
  /** Map each part of the intent to files and tests. Needs `trace`. */
  | "traceability_matrix"
  /** Find callers, state owners and downstream contracts. Needs `couplings`. */
  | "coupling_map"
  /** A dependency matrix, where the blast radius is unclear. Needs `couplings`. */
  | "dsm_lite"
  /** Search by syntax, where text would mislead. Needs `facts` that name their `tool`. */
  | "structural";

/** What this sprint does about a recommendation of the last one. */
export interface DisposeRequest {
  scope?: string | null | undefined;
  /** The recommendation's number. */
  number: number;
  action: DispositionAction;
  /** The phase, task or later sprint that takes it up. */
  place?: string | undefined;
  reason: string;
}

/** What a sprint does about a recommendation of the one before. */
export type DispositionAction =
  | "incorporated"
  | "deferred"
  | "resolved"
  | "not_applicable"
  /** It became a phase of its own. */
  | "converted";

/** One thing that `doctor` looked at. */
export interface DoctorCheck {
  /** A stable name, such as `hook-fired`. */
  check: string;
  agent?: CodingAgent | null;
  status: Health;
  message: string;
  /** What to do about it. */
  help?: string | null;
}

/** What `doctor` found. */
export interface DoctorReport {
  /** Whether no check is an error. */
  healthy: boolean;
  checks: DoctorCheck[];
}

/** One plan on a page. */
export interface DrawnPlan {
  /** Its file or folder. */
  path: string;
  findings: Finding[];
  /** What a run of it would be held to. */
  guardrails: Guardrails;
}

/** A change outside the guardrails that nobody has accepted. */
export interface Drift {
  path: string;
  /** The pattern that blocks it. Null if it is only unlisted. */
  blocked_by: string | null;
  /** Whether it changed during one of the agent's own calls, and at no other time. Otherwise it may be the person's. */
  by_agent: boolean;
  /** How to take the agent's change back. */
  undo: string;
}

/** One thing that a tool call would do. */
export interface Effect {
  kind: EffectKind;
  /**
   * For a write, the path: from the root, or absolute outside it, with `/` after a folder, and `*` or `**` for a part
   * that is only chosen when the call runs. Otherwise the action or the cause, in words.
   */
  subject: string;
  /** Where a move ends. */
  to?: string | null;
}

/** The kinds of thing that a tool call can do. */
export type EffectKind =
  | "create"
  | "delete"
  | "move"
  /** New content, mode or timestamp. */
  | "change"
  /** Loses work, or cannot be taken back. */
  | "destructive"
  /** A planrail verb that is a person's to run. */
  | "decision"
  /** Writes that cannot be read in advance. */
  | "opaque"
  /** A test runner, a build or a task that planrail has read. The project's code that it runs may write more. */
  | "runs";

/** For an operation that takes nothing. */
export interface EmptyRequest {
  [key: string]: never;
}

/** The cause of an error. Programs match on it, so a code is never renamed. A later version may add codes. */
export type ErrorCode =
  /** The arguments are wrong, or do not go together. */
  | "bad-call"
  /** A request or a payload has the wrong shape, or lacks a value. */
  | "invalid-input"
  /** No operation has that name. */
  | "unknown-operation"
  /** Only a person may do this. */
  | "needs-person"
  /** The input is larger or deeper than planrail reads. */
  | "limit-exceeded"
  /** The input holds a token or a key, and would be stored with it. */
  | "holds-secret"
  /** The text is not JSON. */
  | "malformed-json"
  /** The text is not YAML that planrail reads. */
  | "malformed-yaml"
  /** The file is not text. */
  | "not-text"
  /** A setting has a value that it cannot take. */
  | "invalid-config"
  /** The config file names a setting that does not exist. */
  | "unknown-config-key"
  /** The file, or the item that was named, does not exist. */
  | "not-found"
  /** The file system refused. */
  | "permission-denied"
  /** The disk is full. */
  | "storage-full"
  /** This host cannot do that. */
  | "unsupported"
  /** The host threw, or answered with the wrong type. */
  | "host-error"
  /** Reading or writing failed for another reason. */
  | "io-error"
  /** A git command failed. */
  | "git-failed"
  /** The viewer's server cannot listen at that address. */
  | "cannot-listen"
  /** planrail itself went wrong. */
  | "internal-error"
  /** Another process holds the lock. */
  | "locked"
  /** What planrail stored is damaged or missing. */
  | "state-damaged"
  /** A newer version of planrail wrote the state. */
  | "newer-format"
  /** No plan was found, or the run has none yet. */
  | "no-plan"
  /** Several plans were found where one is needed. */
  | "several-plans"
  /** A plan's front matter cannot be read or updated. */
  | "invalid-front-matter"
  /** The file is not a goal file. */
  | "not-a-goal"
  /** `verify` has no rule with that code. */
  | "unknown-rule"
  /** The plan has errors. */
  | "unsound-plan"
  /** The plan's file has changed since it was read. */
  | "plan-changed"
  /** The plan's file can no longer be read as a sound plan. */
  | "plan-file-broken"
  /** A path pattern is not a valid glob. */
  | "invalid-pattern"
  /** The guardrails lack allowed paths or constraints. */
  | "empty-guardrails"
  /** There is no run. */
  | "no-run"
  /** No run has that id. */
  | "unknown-run"
  /** Another run is active. */
  | "run-active"
  /** The run is paused, or belongs to another branch. */
  | "run-paused"
  /** The run is done, and cannot change. */
  | "run-finished"
  /** The run was abandoned. */
  | "run-abandoned"
  /** The run does not yet say what the work is. */
  | "no-track"
  /** The track is incomplete, or does not fit the request. */
  | "invalid-track"
  /** A question waits for the person's answer. */
  | "open-question"
  /** The run only reviews, and builds nothing. */
  | "review-only"
  /** The run only plans, until the person says to build. */
  | "plan-only"
  /** The run is not plan-only, so there is nothing to take on to building. */
  | "not-plan-only"
  /** The run waits for an approval. */
  | "not-approved"
  /** A change to the plan waits for approval. */
  | "amendment-pending"
  /** The run waits on no decision. */
  | "nothing-to-decide"
  /** The hash is not that of what waits for approval. */
  | "wrong-hash"
  /** The person sent the work back, and it has not changed since. */
  | "sent-back"
  /** The run has spent its plan revisions or its tokens. */
  | "exhausted"
  /** The run has a token budget, and no usage was reported. */
  | "tokens-unaccounted"
  /** A limit is below what was used, or reported usage went down. */
  | "invalid-budget"
  /** The run has no step, criterion or stop with that id. */
  | "unknown-id"
  /** The id is already taken. */
  | "duplicate-id"
  /** The step depends on steps that are still open. */
  | "step-waits"
  /** The step is already finished. */
  | "step-finished"
  /** Some steps are not finished. */
  | "steps-open"
  /** A check has not passed on the files as they are now. */
  | "unproven"
  /** The checks pass, but have not been tried with the earlier tests. */
  | "not-compared"
  /** A step or criterion that has no command lacks evidence. */
  | "needs-evidence"
  /** A probe passes, but was never seen failing. */
  | "probe-not-seen-failing"
  /** Files outside the guardrails have changed. */
  | "drift"
  /** There is no change outside the guardrails to accept. */
  | "no-drift"
  /** The path is blocked, so its change cannot be accepted. */
  | "blocked-path"
  /** A stop condition is raised. */
  | "stopped"
  /** The work needs a review. */
  | "not-reviewed"
  /** The review has findings that must be fixed. */
  | "findings-open"
  /** The shape lacks a required part. */
  | "incomplete-shape"
  /** A question lacks its text or a recommended answer. */
  | "incomplete-question"
  /** There are more questions than the person should be asked. */
  | "question-budget"
  /** A shape waits for the person's reply. */
  | "shape-open"
  /** There is no shape to act on. */
  | "no-shape"
  /** Feedback must be shaped first. */
  | "feedback-unshaped"
  /** Tasks that the feedback affects have not been reopened. */
  | "feedback-open"
  /** The feedback does not affect the task, or has reopened it already. */
  | "not-in-feedback"
  /** The request repeats that of an earlier run. */
  | "repeats-run"
  /** The layer lacks something that its method needs. */
  | "incomplete-layer"
  /** An earlier layer must be recorded first. */
  | "layer-not-ready"
  /** No model has been recorded. */
  | "no-model"
  /** A settled layer reopens only on new evidence. */
  | "no-new-evidence"
  /** The repository does not bear out a citation. */
  | "false-citation"
  /** The chosen candidate breaks a hard constraint. */
  | "infeasible-choice"
  /** The comparison is malformed. */
  | "invalid-comparison"
  /** Every candidate breaks a hard constraint. */
  | "no-feasible-candidate"
  /** The pairwise judgements contradict each other. */
  | "inconsistent-judgements"
  /** The decision tree has a cycle. */
  | "cyclic-tree"
  /** No task is ready for a worker. */
  | "nothing-ready"
  /** Another worker holds the task. */
  | "task-claimed"
  /** No worker holds the task. */
  | "task-not-claimed"
  /** Another task in progress owns one of the paths. */
  | "path-owned"
  /** The task was split, so its parts are delegated instead. */
  | "task-has-parts"
  /** The task needs a probe, or a reason for having none. */
  | "needs-probe"
  /** The task needs a reference to the vendor's documentation. */
  | "needs-reference"
  /** A file that the task's brief must carry cannot be read. */
  | "unreadable-guidance"
  /** The work belongs to another worktree. */
  | "other-worktree"
  /** No attempt at the task has been made. */
  | "not-attempted"
  /** The task must change before it is tried again. */
  | "task-unchanged"
  /** A project file holds conflict markers. */
  | "merge-conflict"
  /** The project has as many active rules as it allows. */
  | "too-many-rules"
  /** An existing rule says the same. */
  | "repeated-rule"
  /** The rule was retired. */
  | "retired-rule"
  /** The debt cannot move to that status. */
  | "debt-move"
  /** It is not clear which scope is meant. */
  | "ambiguous-scope"
  /** A scope has that name already. */
  | "scope-exists"
  /** The sprint cannot start or go on yet. */
  | "sprint-not-ready"
  /** A recommendation of the last sprint has no answer. */
  | "undisposed-recommendation"
  /** The sprint has more tasks than the settings allow. */
  | "too-many-tasks"
  /** The sprint needs its retro. */
  | "retro-required"
  /** The base names no commit, or one that shares no history with the branch. */
  | "unknown-base"
  /** The clone lacks the history that leads to the base. */
  | "shallow-clone"
  /** A run's record cannot be read. */
  | "damaged-record"
  /** The user's home folder is not known. */
  | "no-home"
  /** planrail is not installed for that agent. */
  | "not-installed"
  /** An agent's settings file cannot be edited safely. */
  | "unusable-file"
  /** A file that planrail wrote has been edited since. */
  | "edited-file"
  /** Git tracks a file that a local installation would change. */
  | "tracked-file";

/** Whether planrail understood the call. */
export type ErrorKind =
  /** The call was understood, and the answer is no. The command exits 1. */
  | "refused"
  /** A bad call, unreadable input or a failing host. The command exits 2. */
  | "invalid";

/** Why a call failed or was refused. */
export interface ErrorReport {
  /** A stable name for the cause. */
  code: ErrorCode;
  message: string;
  /** What to do about it. */
  help: string;
  kind: ErrorKind;
  /** The findings behind the refusal of a plan. */
  findings?: Finding[];
}

/** Who should take a task next. Choosing and launching the worker is the caller's job. */
export type Escalation =
  /** Any worker. */
  | "routine"
  /** A more capable worker. */
  | "stronger"
  /** The coordinator itself, once the person agrees. */
  | "takeover";

/** What was seen, on the tree as it is now. It never stands in for a command. */
export interface EvidenceRequest {
  text: string;
  /** The criteria that it is for. An id that is no criterion's may be a step's. */
  criteria?: string[] | undefined;
  steps?: string[] | undefined;
  /** For every criterion that has no command. */
  all?: boolean | undefined;
  /** A command that the evidence came from. It is recorded, not run. */
  command?: string | null | undefined;
}

/** What a check's command must do. */
export type Expectation =
  | {
      exits: number;
    }
  /** The output holds this text, and the command did not fail. */
  | {
      prints: string;
    };

/** A tool call to explain. */
export interface ExplainCallRequest {
  call: ToolCall;
}

/** Which rule to explain. */
export interface ExplainRequest {
  /** A finding's code. Every rule, if left out. */
  code?: string | null | undefined;
}

/** A verdict, with the effects that it rests on. */
export interface ExplainedCall {
  verdict: Ruling;
  checkpoint: Checkpoint;
  reason: string;
  /** What to do next. */
  repair: string[];
  evidence: string[];
  /** Whether a person may lift this block. */
  approvable: boolean;
  /**
   * Whether part of the call could not be read. A known test runner or build counts as read, though the project's
   * code that it runs may write.
   */
  opaque: boolean;
  effects: Effect[];
}

/** The rules that were asked for. */
export interface Explanation {
  rules: RulePage[];
}

/** A check that did not pass. */
export interface FailedCheck {
  command: string;
  /** The last lines of its output. */
  output: string;
}

/** A person's reaction to the work. */
export interface FeedbackRequest {
  /** Word for word. */
  text: string;
}

/** What a path is. */
export type FileKind =
  | "file"
  | "folder"
  | "link"
  | "other";

/** Facts about one path. */
export interface FileStat {
  kind: FileKind;
  size: number;
  /** Permission bits, as in `0o644`. */
  mode: number;
  /** When the content last changed, in whole microseconds since the Unix epoch. */
  modified: number;
  /** When the content or metadata last changed, in the same unit. */
  changed: number;
  /**
   * The file's number on its disk. Give it only if every write moves `changed`, and no program can set that back.
   * Without it, no hash is cached.
   */
  inode?: string | null;
}

/** One thing that is wrong with a plan, or worth knowing about it. */
export interface Finding {
  /** The rule's name, for `planrail explain`. */
  code: string;
  severity: Severity;
  /** The id or path that the finding is about. */
  subject: string;
  message: string;
  /** A way to mend it. */
  help: string;
  location: Location;
  /** The source line at `location`. */
  source_line?: string | null;
}

/** Names steps, in the order in which to finish them. */
export interface FinishTasksRequest {
  ids: string[];
}

/** The answer to a `PendingCheck`. */
export interface FinishedCheck {
  session: string;
  result: CheckResult;
}

/** One name in a folder. */
export interface FolderEntry {
  name: string;
  kind: FileKind;
}

/** Begins a run that executes a model. */
export interface FromModelRequest {
  /** The run that holds the model. The latest of the model tier, if left out. */
  id?: string | null | undefined;
  /** Begin in the loop tier, not the run tier. */
  as_loop?: boolean | undefined;
  mode?: Mode | null | undefined;
}

/** A point at which a run waits for approval. */
export type Gate =
  | "plan"
  | "amendment"
  /** A sprint's first gate. */
  | "analysis"
  /** A sprint's last gate: after building, before review. */
  | "build"
  /** Findings that the fix loop did not clear. */
  | "findings"
  /** The last gate. */
  | "review";

/** A goal file's limits, and how much of them it says is used. Null is no limit, or no count. */
export interface GoalBudget {
  iterations: number | null;
  iterations_used: number;
  tokens: number | null;
  tokens_used: number | null;
}

/** Where the work may write, and what must pass before it is done. */
export interface Guardrails {
  /** With none, the run is unscoped and only blocks apply. */
  allowed_paths: string[];
  /** Blocked beats allowed, but a default block gives way to an allowed path that names the file. */
  blocked_paths: string[];
  required_commands: string[];
  /** The hard constraints, in words. */
  constraints: string[];
  /** Whether the default block on env files covers `.env.example` too. */
  block_env_example?: boolean;
}

/** One thing that is wrong with the guardrails. */
export interface GuardrailsFinding {
  /** `empty-allowed-paths`, `empty-constraints`, `invalid-pattern`, `shadowed-pattern` or `unmatched-pattern`. */
  code: string;
  severity: Severity;
  /** The pattern or the key that the finding is about. */
  subject: string;
  message: string;
  help: string;
}

/** Where the work may write, and what must pass before it is done. */
export interface GuardrailsInput {
  /** With none, the run is unscoped and only blocks apply. */
  allowed_paths?: string[] | undefined;
  /** Blocked beats allowed, but a default block gives way to an allowed path that names the file. */
  blocked_paths?: string[] | undefined;
  required_commands?: string[] | undefined;
  /** The hard constraints, in words. */
  constraints?: string[] | undefined;
  /** Whether the default block on env files covers `.env.example` too. */
  block_env_example?: boolean | undefined;
}

/** What `guardrails validate` found. */
export interface GuardrailsReport {
  /** Whether no finding is an error. */
  valid: boolean;
  findings: GuardrailsFinding[];
}

/** What only the agent knows. A list that is given replaces the last handoff's. */
export interface HandoffRequest {
  scope?: string | null | undefined;
  hypotheses?: string[] | null | undefined;
  /** Decisions still to be made. */
  decisions?: string[] | null | undefined;
  /** What the person corrected. */
  corrections?: string[] | null | undefined;
}

/** Something that no chosen plan may violate. */
export interface HardConstraint {
  id: string;
  text: string;
  /** A run's model must give it. */
  source: ConstraintSource | null;
  /** For `shortest_path`: the states that it forbids. */
  forbids: string[];
}

/** Something that no chosen plan may violate. */
export interface HardConstraintInput {
  id: string;
  text?: string | undefined;
  /** A run's model must give it. */
  source?: ConstraintSource | null | undefined;
  /** For `shortest_path`: the states that it forbids. */
  forbids?: string[] | undefined;
}

/** How one check came out. */
export type Health =
  | "ok"
  | "warning"
  | "error";

/** One event of a run, in words. */
export interface HistoryEntry {
  /** Its place in the log, from 1. */
  number: number;
  /** RFC 3339, in UTC. */
  time: string;
  actor: Actor;
  topic: Topic;
  text: string;
}

/** A hook's answer, in the agent's own protocol. */
export interface HookAnswer {
  /** The JSON to print or return. Null means no opinion: print nothing. */
  output: unknown;
}

/** A moment at which an agent calls its hook. */
export type HookEvent =
  | "pre-tool"
  | "post-tool"
  | "prompt"
  | "session-start"
  | "pre-compact"
  | "post-compact"
  | "stop";

/** One event from an agent. */
export interface HookRequest {
  agent: CodingAgent;
  event: HookEvent;
  /** What the agent sent: the object, or its JSON text. */
  payload?: unknown;
  /** A folder of the project, for a payload that names none. The current folder, if left out. */
  root?: string | null | undefined;
}

/** A page. Its markup is for people, and may change. */
export interface HtmlPage {
  kind: PageKind;
  title: string;
  html: string;
  /** The plans on a plan's page. */
  plans: DrawnPlan[];
  /** Why the plan or run could not be read. The page then shows this. */
  error: ErrorReport | null;
}

/** Asks for a page. */
export interface HtmlRequest {
  /** A run's id, or a plan's file or folder. If left out, the current run, or the project if there is none. */
  target?: string | null | undefined;
  /** Told from `target`, if left out. */
  kind?: PageKind | null | undefined;
  /** Give only the page's content, without its style and script, as `<planrail-viewer>` takes it. */
  fragment?: boolean | undefined;
}

/** What an import brought over, or would. */
export interface ImportReport {
  dry_run: boolean;
  sources: ImportedSource[];
}

/** Brings over every workflow's state that is found at the root. */
export interface ImportRequest {
  /** Only say what would come over. */
  dry_run?: boolean | undefined;
}

/** One run of another workflow. */
export interface ImportedRun {
  /** Its id in planrail. */
  id: string;
  /** The repository path of its folder or file. */
  origin: string;
  stage: Stage;
  /** False if an earlier import brought it over. */
  is_new: boolean;
}

/** What came from one workflow. The counts are of what is new, so a second import has none. */
export interface ImportedSource {
  workflow: Workflow;
  /** The repository path of its folder. */
  path: string;
  runs: ImportedRun[];
  scopes: number;
  settings: number;
  rules: number;
  lessons: number;
  backlog: number;
  decisions: number;
  debt: number;
  unmapped: UnmappedItem[];
}

/** One turn of inferring a track. */
export interface InferTrackRequest {
  /** The person's request. If left out, the current run's is used, and the track is recorded there. */
  request?: string | null | undefined;
  /** The model's answer to the last prompt. */
  reply?: unknown;
  /** How many times the model has answered. */
  attempt?: number | null | undefined;
  max_attempts?: number | null | undefined;
}

/** Either a prompt for the model, or the track. */
export interface InferTrackStep {
  prompt: TrackPrompt | null;
  track: Track | null;
}

/** What `init` found and wrote. */
export interface InitReport {
  /** The config file's repository path. */
  config: string;
  /** False if the file was already there. It is then left as it is. */
  created: boolean;
  /** The checks that the config now names. */
  checks: string[];
  /** The checks that the project's own files suggest. */
  detected: string[];
}

/** What happened to a file. */
export type InstallAction =
  | "created"
  | "updated"
  | "removed"
  | "unchanged"
  /** It needed a change that could not be made safely. */
  | "left_alone";

/** One file of an installation. */
export interface InstallChange {
  /** A repository path, or a host path outside the project. */
  path: string;
  action: InstallAction;
  /** Why it was left alone. */
  reason?: string | null;
}

/** What `install`, `sync` or `uninstall` did, or would do. */
export interface InstallReport {
  agents: CodingAgent[];
  dry_run: boolean;
  files: InstallChange[];
  /** What the person still has to do. */
  notes: string[];
}

/** Which agents to put on the rails. */
export interface InstallRequest {
  agents?: CodingAgent[] | undefined;
  scope?: InstallScope | undefined;
  /** Leave nothing to commit. */
  local?: boolean | undefined;
  /** Report the changes without making them. */
  dry_run?: boolean | undefined;
}

/** Whether an installation serves one project or all of a user's. */
export type InstallScope =
  | "workspace"
  | "user";

/** Which installations to refresh or remove. */
export interface InstalledRequest {
  /** Every installed agent, if left out. */
  agents?: CodingAgent[] | undefined;
  scope?: InstallScope | undefined;
  /** Report the changes without making them. */
  dry_run?: boolean | undefined;
}

/** What the person means. Give `text` alone to record prose. */
export interface Intent {
  method: IntentMethod;
  /** Why this method suits the request. */
  reason: string;
  text: string;
  /** Why discovery cannot begin, with the smallest change that would let it. */
  blocker: string;
  /** The new evidence that reopens this layer. */
  evidence: string;
  goal: string;
  /** What should happen. */
  behaviour: string;
  /** What the person will see when it works. */
  success: string[];
  /** Where the work ends. */
  scope: string;
  anti_goals: string[];
  /** Each answers "why?" of the one before, starting from the goal. */
  whys: string[];
  obstacles: string[];
  examples: string[];
  counterexamples: string[];
  /** Most important first. */
  priorities: string[];
  /** Only those that the person stated. */
  constraints: string[];
  questions: Question[];
  ambiguity: Ambiguity;
}

/** What the person means. Give `text` alone to record prose. */
export interface IntentInput {
  method?: IntentMethod | undefined;
  /** Why this method suits the request. */
  reason?: string | undefined;
  text?: string | undefined;
  /** Why discovery cannot begin, with the smallest change that would let it. */
  blocker?: string | undefined;
  /** The new evidence that reopens this layer. */
  evidence?: string | undefined;
  goal?: string | undefined;
  /** What should happen. */
  behaviour?: string | undefined;
  /** What the person will see when it works. */
  success?: string[] | undefined;
  /** Where the work ends. */
  scope?: string | undefined;
  anti_goals?: string[] | undefined;
  /** Each answers "why?" of the one before, starting from the goal. */
  whys?: string[] | undefined;
  obstacles?: string[] | undefined;
  examples?: string[] | undefined;
  counterexamples?: string[] | undefined;
  /** Most important first. */
  priorities?: string[] | undefined;
  /** Only those that the person stated. */
  constraints?: string[] | undefined;
  questions?: QuestionInput[] | undefined;
  ambiguity?: Ambiguity | undefined;
}

/** A way to draw out what the person means. */
export type IntentMethod =
  /** The outcome wanted, and what is not wanted. Needs `anti_goals`. */
  | "goal_anti_goal"
  /** Ask why until the real objective shows. Needs `whys`. */
  | "why_how"
  /** Name the readings that would be unacceptable. Needs `obstacles`. */
  | "obstacle_questions"
  /** Rule out a wrong reading by example. Needs `examples` and `counterexamples`. */
  | "example_counterexample"
  /** Settle priorities that compete. Needs two `priorities`. */
  | "pairwise_questions"
  /** Sort the unknowns by who can settle them. Needs `questions`. */
  | "owner_decision_filter";

/** Reopens a task. */
export interface InvalidateRequest {
  task: string;
  /** The defect. */
  reason?: string | null | undefined;
  /** A check that fails because of the defect. Adding it is an amendment. */
  probe?: string | null | undefined;
  /** Why no command can detect the defect. Accepted once for each task. */
  no_probe?: string | null | undefined;
  /** Reopen it for the feedback whose shape names it, at no repair cost. */
  feedback?: boolean | undefined;
}

/** A check of a JSON plan. Without a command, it needs recorded evidence. */
export interface JsonCheck {
  id?: string | null | undefined;
  text?: string | undefined;
  /** A command line for the POSIX shell, run at the root. */
  command?: string | null | undefined;
  /** With these, `command` is a program and not a command line. */
  args?: string[] | null | undefined;
  expect?: Expectation | undefined;
  role?: CheckRole | null | undefined;
}

/** A criterion of a JSON plan. */
export interface JsonCriterion {
  /** C1, C2 and so on, if left out. */
  id?: string | undefined;
  text?: string | undefined;
  /** A command line that must exit 0, or a check in full. */
  check?: string | JsonCheck | null | undefined;
  /** Another name for `text`. */
  criterion?: string | undefined;
}

/** Something that a JSON plan leaves alone. */
export interface JsonNonGoal {
  text?: string | undefined;
  /** The paths or globs to block. */
  paths?: string[] | null | undefined;
}

/** A plan in planrail's JSON. */
export interface JsonPlan {
  /** One measurable end state. */
  title?: string | undefined;
  /** What must stay as it is. In a sentence, a path in backticks is blocked. */
  non_goals?: (string | JsonNonGoal)[] | undefined;
  /** What must hold at the end. Some step must serve each. */
  criteria?: (string | JsonCriterion)[] | undefined;
  /** The least certain step comes first. */
  steps?: JsonStep[] | undefined;
  /** Checks on the whole result that belong to no criterion. */
  integration_checks?: (string | JsonCheck)[] | undefined;
  /** Why the work cannot be split into more steps. */
  single_chunk?: string | null | undefined;
  /** False if the steps may write more files than they name. */
  files_complete?: boolean | null | undefined;
  /** Another name for `title`. */
  goal?: string | undefined;
  /** Another name for `non_goals`. */
  nonGoals?: (string | JsonNonGoal)[] | undefined;
  /** Another name for `steps`. */
  tasks?: JsonStep[] | undefined;
  /** Another name for `integration_checks`. */
  integrationChecks?: (string | JsonCheck)[] | undefined;
  /** Another name for `single_chunk`. */
  singleChunk?: string | null | undefined;
}

/** A step of a JSON plan. */
export interface JsonStep {
  /** S1, S2 and so on, if left out. */
  id?: string | undefined;
  /** What changes. */
  title?: string | undefined;
  goal?: string | null | undefined;
  done?: boolean | undefined;
  optional?: boolean | undefined;
  parallel?: boolean | undefined;
  parent?: string | null | undefined;
  phase?: string | null | undefined;
  kind?: StepKind | undefined;
  /** Every path or glob that it writes, from the project's root. Empty for a step that writes nothing. */
  files?: string[] | null | undefined;
  /** The ids of the criteria that it helps to meet. */
  serves?: string[] | undefined;
  /** Its own, which become the plan's. */
  criteria?: string[] | undefined;
  /** The ids of the steps that must finish first. */
  after?: string[] | undefined;
  /** A command line that must exit 0, or a check in full. */
  check?: string | JsonCheck | null | undefined;
  checks?: (string | JsonCheck)[] | undefined;
  /** Why no check of it can be seen failing first. */
  no_probe?: string | null | undefined;
  skills?: string[] | undefined;
  references?: string[] | undefined;
  vendor?: boolean | undefined;
  /** Another name for `title`. */
  change?: string | undefined;
  /** Another name for `files`. */
  resources?: string[] | null | undefined;
  /** Another name for `after`. */
  deps?: string[] | undefined;
  /** Another name for `no_probe`. */
  noProbe?: string | null | undefined;
}

/** Asks the judge. */
export interface JudgeRequest {
  checkpoint: Checkpoint;
  /** The tool call: about to run for `pre-tool`, or just ended for `post-tool`. */
  call?: ToolCall | null | undefined;
}

/** One of the three layers. */
export type Layer =
  | "intent"
  | "discovery"
  | "model";

/** A layer that has just been recorded. */
export interface LayerReply {
  layer: Layer;
  method: string;
  /** False for prose, in which nothing is computed or checked. */
  computed: boolean;
  /** Whether what follows this layer can begin. */
  ready: boolean;
  /** Why not. */
  blocker: string | null;
  warnings: string[];
  choice: Choice | null;
  /** The layer as Markdown, with its tables drawn. */
  document: string;
  /** What rested on the record that this one replaced: later layers, and the approval. */
  withdrawn: string[];
  next: Next;
}

/** The layers that stand now. */
export interface Layers {
  intent: Intent | null;
  discovery: Discovery | null;
  model: DecisionModel | null;
  /** Each piece of evidence that has reopened a layer. */
  reopened_by: string[];
}

/** One rule of `rules.md`, or one that waits to be saved. */
export interface LearnedRule {
  /** `RULE-007`, or `P1` for a proposal. */
  id: string;
  category: RuleCategory;
  text: string;
  /** Why the rule exists. */
  context: string | null;
  /** When and where it was learned. */
  source: string;
  /** The guard asks before a write to one of these. */
  paths: string[];
  /** The guard asks before a command that has these words. */
  commands: string[];
  /** Why it no longer applies, such as `EVOLVED -> RULE-015`. Null for an active rule. */
  retired: string | null;
}

/** A command in a plan that is not taken as a check. */
export interface LeftOut {
  /** The command as the plan words it. */
  text: string;
  reason: LeftOutReason;
}

/** Why a command in a plan is not run. */
export type LeftOutReason =
  | "placeholder"
  | "destructive"
  /** A server or a watcher. */
  | "never_exits";

/** New limits. What is left out stays as it is. */
export interface LimitRequest {
  iterations?: number | null | undefined;
  tokens?: number | null | undefined;
  fix_rounds?: number | null | undefined;
}

/** What a run may spend. Only a person raises a limit. */
export interface Limits {
  /** Plan revisions, unsound ones included. Null for no limit. */
  iterations: number | null;
  /** Null for no limit. */
  tokens: number | null;
  /** Rounds of fixing a review's findings before the person is asked. */
  fix_rounds: number;
}

/** The size of a change to a text file. */
export interface LineCounts {
  added: number;
  removed: number;
}

/** How a run stands to earlier ones. */
export interface Lineage {
  /** The run that this one continues. */
  continues: string | null;
  /** The criteria that came with it. */
  criteria: Criterion[];
  /** Why its likeness to an earlier run is chance. */
  unrelated: string | null;
}

/**
 * A stretch of a file. Lines and columns count from 1, columns in Unicode characters; the end is exclusive.
 * A plan that has no source has an empty `file` and line 0.
 */
export interface Location {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** A new status for a backlog item. */
export interface MarkBacklogRequest {
  id: string;
  status: BacklogStatus;
  /** Needed for `rejected`. */
  reason?: string | null | undefined;
}

/** What `memory.md` holds. */
export interface MemoryReport {
  /** Oldest first. */
  lessons: string[];
}

/** Lessons for later briefs. With none, it only reads. */
export interface MemoryRequest {
  add?: string[] | undefined;
}

/** Where a run stops. */
export type Mode =
  /** After the plan. */
  | "plan-only"
  /** At each gate that is switched on. */
  | "approve"
  /** Only where the contract widens or an action is destructive. */
  | "auto"
  /** There is no plan and no build, only a review. */
  | "review-only";

/** A way to choose among feasible candidates. */
export type ModelMethod =
  /** The priorities are clear, and a higher one always outranks a lower. */
  | "lexicographic"
  /** Facts about the repository rule paths out. */
  | "decision_tree"
  /** A staged change, with states, costs and forbidden states. */
  | "shortest_path"
  /** Comparable options that differ in several ways. */
  | "ordinal_mcda"
  /** The priorities are unclear, and the person can compare them two at a time. */
  | "pairwise_ahp"
  /** No option dominates, and a shortlist is more honest than a winner. */
  | "outranking";

/** Why a file is near the plan. */
export type NearKind =
  | "lock_files"
  | "snapshots"
  | "tests"
  | "docs"
  | "barrels"
  | "records"
  | "neighbours";

/** One kind of file in the near ring. */
export interface NearPaths {
  kind: NearKind;
  patterns: string[];
}

/** What to do now. */
export interface Next {
  action: Action;
  /** Whether the agent must stop here and leave it to a person. */
  needs_person: boolean;
  reason: string;
  /** How to go about it. */
  instruction: string;
  /** The command that records it. Words in capitals are to be filled in. */
  command: string | null;
  /** The step to work on. */
  step: string | null;
  /** The JSON Schema of the record that is asked for. */
  schema: unknown;
}

/** Text to keep with the run. */
export interface NoteRequest {
  text: string;
}

/** Something observed. A citation is checked against the repository. */
export interface ObservedFact {
  text: string;
  confidence: Confidence;
  /** A path, or `path:line`. */
  file: string;
  /** Words that the file holds. */
  quote: string;
  /** The tool that showed it. */
  tool: string;
}

/** Something observed. A citation is checked against the repository. */
export interface ObservedFactInput {
  text: string;
  confidence: Confidence;
  /** A path, or `path:line`. */
  file?: string | undefined;
  /** Words that the file holds. */
  quote?: string | undefined;
  /** The tool that showed it. */
  tool?: string | undefined;
}

/** Opening needs only the workspace's options. */
export interface OpenRequest {
  [key: string]: never;
}

/** Where a workspace is. A package keeps this, so that a later change of folder does not move it. */
export interface OpenedWorkspace {
  /** The folder that holds `.planrail/`, or will. */
  root: string;
  /** Where relative paths in requests start. */
  folder: string;
}

/** What a page shows. */
export type PageKind =
  | "plan"
  | "run"
  /** A run's specification. */
  | "specification"
  /** The runs, sprints, backlog and debt. */
  | "project";

/** The answer to one pairwise question. */
export interface PairJudgement {
  prefer: string;
  over: string;
  /** From 1 (equal) to 9 (extremely). */
  times: number;
  /** The priority on which two candidates are compared. Left out, two priorities are compared. */
  on: string | null;
}

/** The answer to one pairwise question. */
export interface PairJudgementInput {
  prefer: string;
  over: string;
  /** From 1 (equal) to 9 (extremely). */
  times: number;
  /** The priority on which two candidates are compared. Left out, two priorities are compared. */
  on?: string | null | undefined;
}

/** A check that an operation is waiting for. */
export interface PendingCheck {
  check: CheckRequest;
  /** Opaque. Hand it back with the result. */
  session: string;
}

/** The tasks that share a `phase`. */
export interface Phase {
  name: string;
  /** The criteria that its tasks serve. */
  outcomes: string[];
  tasks: string[];
  status: PhaseStatus;
}

/** How far a phase has come. */
export type PhaseStatus =
  | "open"
  | "complete"
  /** No task is left, but nothing was done beyond planning. */
  | "planned";

/** The sides of a plan that rules look at. */
export type PlanAspect =
  | "coverage"
  | "scope"
  | "order"
  | "checks";

/** A sentence of the plan, or something that one takes for granted about the repository. */
export interface PlanClaim {
  text: string;
  /** Where its paragraph, item or row starts. */
  line: number;
  class: ClaimClass;
  status: ClaimStatus;
  /** What the repository shows instead, or why it could not say. */
  detail: string;
}

/** The formats that planrail reads. */
export type PlanFormat =
  | "goal"
  | "json"
  | "kiro"
  | "speckit"
  | "openspec"
  | "gsd"
  | "superpowers"
  | "cursor"
  | "bmad"
  | "backlog"
  | "conductor"
  | "execplan"
  | "taskmaster"
  | "freeform";

/** How an audit came by a plan. */
export type PlanOrigin =
  /** The caller named it. */
  | "named"
  /** The branch adds the record of a finished run. */
  | "record"
  /** The branch adds it, or ticks a step of it. */
  | "found";

/** What was read in one plan, and what was found. */
export interface PlanReport {
  /** The plan's file or folder. */
  path: string;
  format: PlanFormat;
  title: string;
  /** How its steps are written. */
  shape: StepShape;
  verdict: PlanVerdict;
  criteria: VerifiedCriterion[];
  steps: VerifiedStep[];
  /** Checks on the whole result, which belong to no one step or criterion. */
  checks: Check[];
  /** Commands that the plan spells out and planrail will not run. */
  left_out: LeftOut[];
  /** The gravest first, then in the order of the text. */
  findings: Finding[];
  /** How many more findings the plan's own comments silence. */
  silenced: number;
  /** What the plan does not say enough about to check. */
  unchecked: Unchecked[];
  /** A goal file's limits. */
  budget?: GoalBudget | null;
}

/** A plan: one of `path`, `text` and `plan`. With none, the file of the run's plan is read again. */
export interface PlanRequest {
  /** A file or a plan's folder, in any format that `verify` reads. */
  path?: string | null | undefined;
  /** The text of a plan that is one file. */
  text?: string | null | undefined;
  /** A plan in planrail's JSON. */
  plan?: JsonPlan | null | undefined;
  /** Globs to allow, beyond the steps' files. */
  allow?: string[] | undefined;
  /** Globs to block, beyond the non-goals. */
  block?: string[] | undefined;
  /** Commands that must pass, beyond the criteria's checks. */
  require?: string[] | undefined;
  /** Why the plan changed. It is kept as a note. */
  reason?: string | null | undefined;
}

/** Whether a plan may run. */
export type PlanVerdict =
  | "sound"
  /** The plan breaks a rule. */
  | "unsound"
  /** The goal's state forbids planning or working, whatever the plan says. */
  | "refused";

/** The better end of a measurement. */
export type Preference =
  | "higher"
  | "lower";

/** One respect in which candidates differ. */
export interface Priority {
  id: string;
  /** Its labels, worst first. If left out: `poor`, `fair`, `good`, `excellent`. */
  scale: string[];
  /** Which end is better, when the ratings are measurements. */
  prefer: Preference | null;
  /** Only a weight that the person gave. Give every priority one, or none. */
  weight: number | null;
  /** For `outranking`: a candidate that trails by this many labels or units cannot outrank. */
  veto: number | null;
}

/** One respect in which candidates differ. */
export interface PriorityInput {
  id: string;
  /** Its labels, worst first. If left out: `poor`, `fair`, `good`, `excellent`. */
  scale?: string[] | undefined;
  /** Which end is better, when the ratings are measurements. */
  prefer?: Preference | null | undefined;
  /** Only a weight that the person gave. Give every priority one, or none. */
  weight?: number | null | undefined;
  /** For `outranking`: a candidate that trails by this many labels or units cannot outrank. */
  veto?: number | null | undefined;
}

/** How much one priority counts. */
export interface PriorityWeight {
  id: string;
  weight: number;
}

/** A process, and the machine on which its number has meaning. */
export interface ProcessId {
  pid: number;
  machine: string;
}

/** One run of one check. */
export interface Proof {
  command: string;
  expect: Expectation;
  outcome: CheckOutcome;
  /** How it ended, in words. */
  detail: string;
  exit_code: number | null;
  /** The last lines of its output. */
  output: string;
  /** The stored output, for `planrail show log`. */
  log: string | null;
  duration_ms: number;
  /** The fingerprint of the tree that it ran on. */
  tree: string;
  /** The hash of the contract that it ran under. */
  contract: string;
  /** What its test runners reported. */
  tests?: TestCounts | null;
  /** What a reader should know before relying on it. */
  caveat?: string | null;
  /** What it showed with the approved tests, and with the approved code. */
  comparison?: CheckComparison | null;
  /** Whether those trials are still to be made. They wait until every check passes. */
  awaits_comparison?: boolean;
}

/** How a criterion stands on the tree as it is now. */
export type ProofStatus =
  | "unchecked"
  | "failing"
  | "error"
  /** planrail ran its check, and it was met. */
  | "proven"
  /** It has no command, and evidence was recorded. */
  | "attested"
  /** A person decided that its check need not pass. */
  | "waived"
  /** The tree or the contract has changed since it was last met. */
  | "stale";

/** A rule worth remembering. */
export interface ProposeRuleRequest {
  /** One line that says what to do. */
  text: string;
  /** If left out, that of the rule it replaces, or else `process`. */
  category?: RuleCategory | null | undefined;
  /** Why the rule exists. */
  context?: string | null | undefined;
  origin?: RuleOrigin | undefined;
  /** The guard asks before a write to one of these globs. */
  paths?: string[] | undefined;
  /** The guard asks before a command that has these words. */
  commands?: string[] | undefined;
  /** The rules that it takes the place of: one evolves, and several are consolidated. */
  replaces?: string[] | undefined;
  /** Save it at once. That needs a person. */
  save?: boolean | undefined;
}

/** What pruning did. */
export interface PruneReport {
  removed: string[];
  /** How many open items moved to the orphan file. */
  rescued: number;
  /** Runs past the limit that stay, each with the reason. */
  kept: string[];
}

/** Pruning to `state.keep_runs`. */
export interface PruneRequest {
  /** Only say what would go. */
  dry_run?: boolean | undefined;
}

/** Something that is not known yet. */
export interface Question {
  text: string;
  class: QuestionClass;
  /** The answer that you would give. An owner's decision and a reversible default need one. */
  recommended: string;
  /** What the person said, or what inspection found. */
  answer: string;
}

/** Who or what can settle a question. */
export type QuestionClass =
  /** The repository can: inspect it. */
  | "discoverable_fact"
  /** A cautious default can, as a labelled assumption. */
  | "reversible_default"
  /** The person must, since it changes behaviour, scope, risk or cost. */
  | "owner_decision"
  /** No default keeps the hard constraints, so work stops. */
  | "blocking_unknown";

/** Something that is not known yet. */
export interface QuestionInput {
  text: string;
  class?: QuestionClass | undefined;
  /** The answer that you would give. An owner's decision and a reversible default need one. */
  recommended?: string | undefined;
  /** What the person said, or what inspection found. */
  answer?: string | undefined;
}

/** Where one candidate ended, and why. */
export interface RankedCandidate {
  id: string;
  standing: CandidateStanding;
  reason: string;
  /** A route's cost, an AHP priority, or contests won less contests lost. Other methods have no number. */
  value: number | null;
}

/** Who passed a gate. */
export interface RecordedApproval {
  gate: Gate;
  /** Null where the run's mode or settings passed the gate. */
  by: Actor | null;
  time: string;
}

/** A command, and what it must do. */
export interface RecordedCheck {
  command: string;
  expect: Expectation;
  /** The criteria and steps that it is for. */
  subjects: string[];
}

/** What the work was to do, where it could write, and what had to pass. */
export interface RecordedContract {
  title: string;
  plan_format: PlanFormat;
  /** The plan's own files, where they are in the repository. */
  plan_files: string[];
  /** What would exist when the work was finished. */
  deliverable: string | null;
  /** What counted as done. */
  done: string | null;
  /** The failure that the work must not have. */
  wrong: string | null;
  /** Each is an id, a colon and the text. */
  criteria: string[];
  /** Each is an id, a colon and the title. */
  steps: string[];
  constraints: string[];
  /** With none, the work was unscoped. */
  allowed_paths: string[];
  blocked_paths: string[];
  /** Whether the default block on env files covers `.env.example` too. */
  block_env_example: boolean;
  /** Patterns for the files that the plan's own workflow keeps. */
  workflow_paths: string[];
  /** Each check that must hold on the final tree, once. */
  checks: RecordedCheck[];
}

/** Turns down whatever the run waits on. */
export interface RejectRequest {
  reason: string;
  /** Abandon the run, instead of sending it back to be revised. */
  kill?: boolean | undefined;
}

/** Names a delegated task. */
export interface ReleaseRequest {
  task: string;
}

/** What a repair did, or would do. */
export interface RepairReport {
  dry_run: boolean;
  /** The runs that were damaged. */
  runs: RepairedRun[];
  /** Whether the file that names the current run was unreadable. The latest unfinished run then becomes current. */
  current_was_lost: boolean;
  /** Whether the current run's baseline was lost. The tree as it is now becomes the baseline. */
  baseline_was_lost: boolean;
}

/** Repairs the named run, or every run. */
export interface RepairRequest {
  /** Say what would be saved, and write nothing. */
  dry_run?: boolean | undefined;
}

/** One damaged log. */
export interface RepairedRun {
  run: string;
  damage: string;
  /** How many events are saved. With none, the run is gone. */
  kept: number;
  /** How many came after those. */
  lost: number;
  /** The folder that holds the damaged files. */
  copy: string | null;
}

/** How a run's files compare with its log. */
export interface ReplayReport {
  run: string;
  /** Whether the run can be trusted as it stands. */
  ok: boolean;
  /** How many events were recorded. */
  events: number;
  /** What is wrong, if it is not ok. */
  problem: string | null;
  /** The way out of that problem. */
  help: string | null;
  /** The views that differed from the log. They decide nothing. */
  stale: string[];
  /** Whether the snapshot and the views were written again. */
  rebuilt: boolean;
}

/** Replays a run's log. */
export interface ReplayRequest {
  /** Only compare, and write nothing. */
  check?: boolean | undefined;
}

/** What a verb did, and where that leaves the run. */
export interface Reply {
  /** What happened, in words. */
  message: string;
  run: RunSummary;
  next: Next;
  /** A sound plan's warnings and notes. */
  findings: Finding[];
  /** The amendment that this proposed or approved. */
  changes: ContractChange[];
  certificate: Certificate | null;
}

/** Something that the person has settled. Workers, reviewers and later runs inherit it. */
export interface Requirement {
  question: string;
  decision: string;
  /** The person's words. */
  quote: string;
}

/** A sprint's retrospective. A second one adds to the first. */
export interface RetroRequest {
  scope?: string | null | undefined;
  went_well?: string[] | undefined;
  went_badly?: string[] | undefined;
  surprises?: string[] | undefined;
  /** Each becomes a row of the debt table. */
  debt?: string[] | undefined;
  /** The next sprint must dispose of each. */
  recommendations?: string[] | undefined;
}

/** One review. Its findings replace those of the review before. */
export interface Review {
  verdict: ReviewVerdict;
  findings: ReviewFinding[];
  summary: string | null;
  reviewer: string | null;
  /** Whether the reviewer's name rests only on the word of the agent that recorded the review. */
  reviewer_is_claimed?: boolean;
  /** Whether the builder reviewed its own work. */
  self_review: boolean;
  /** The fingerprint of the tree that was reviewed. */
  tree: string;
}

/** A problem that a reviewer found. */
export interface ReviewFinding {
  /** Given by planrail, and never reused. A recheck repeats it for a finding that is still open. */
  number: number | null;
  severity: ReviewSeverity;
  problem: string;
  /** Where it is, such as `src/cart.py:40`. */
  location: string | null;
  fix: string | null;
}

/** A problem that a reviewer found. */
export interface ReviewFindingInput {
  /** Given by planrail, and never reused. A recheck repeats it for a finding that is still open. */
  number?: number | null | undefined;
  severity: ReviewSeverity;
  problem: string;
  /** Where it is, such as `src/cart.py:40`. */
  location?: string | null | undefined;
  fix?: string | null | undefined;
}

/** A review of the work as it is now. */
export interface ReviewRequest {
  /** Follows from the findings, if left out. */
  verdict?: ReviewVerdict | null | undefined;
  /** All that are open. An earlier finding that is not repeated counts as fixed. */
  findings?: ReviewFindingInput[] | null | undefined;
  summary?: string | null | undefined;
  /**
   * Who reviewed. An agent's review that names nobody is recorded as a self-review, and any other name
   * than its own as its claim.
   */
  reviewer?: string | null | undefined;
  self_review?: boolean | undefined;
  /** What later work should know. They go to `memory.md`, and into later briefs. */
  lessons?: string[] | undefined;
  /**
   * A reviewer's answer as it came: the review or its findings as JSON, in a code fence or not. The other keys
   * override it.
   */
  text?: string | null | undefined;
}

/** How much a review finding matters. */
export type ReviewSeverity =
  | "low"
  | "medium"
  | "high"
  | "critical";

/** A reviewer's conclusion. */
export type ReviewVerdict =
  | "approved"
  | "approved-with-notes"
  | "changes-required"
  | "rejected";

/** How a changed file stands to the plan. */
export type Ring =
  | "blocked"
  | "outside"
  | "near"
  | "planned"
  /** It lies outside the plan, and a person let it stand. */
  | "accepted";

/** What a rule is about, which decides the stages whose briefs carry it. */
export type RuleCategory =
  | "estimation"
  | "quality"
  | "architecture"
  | "testing"
  | "process";

/** What became of a rule. */
export interface RuleChange {
  rule: LearnedRule;
  /** What happened, in words. */
  message: string;
  /** Near the limit of 50, what to consolidate. */
  advice: string | null;
}

/** How a rule was noticed. */
export type RuleOrigin =
  /** The person corrected the agent. */
  | "correction"
  /** The agent saw something recur. */
  | "pattern";

/** What one rule finds, and why. */
export interface RulePage {
  code: string;
  summary: string;
  /** Its severity in each format, in words. */
  severity: string;
  /** The whole page, in Markdown. */
  page: string;
}

/** A rule, and why it is retired or not followed. */
export interface RuleReasonRequest {
  id: string;
  reason: string;
}

/** The project's rules. */
export interface RulesReport {
  /** The repository path of their file. */
  path: string;
  rules: LearnedRule[];
  /** Those that wait for a person. */
  proposals: LearnedRule[];
  /** Near the limit of 50, what to consolidate. */
  advice: string | null;
  /** What in the file is not understood, each with its place. */
  problems: string[];
}

/** Which rules to list. */
export interface RulesRequest {
  /** Retired rules too. */
  all?: boolean | undefined;
  category?: RuleCategory | null | undefined;
}

/** Go on, go on with care, or stop. */
export type Ruling =
  | "allow"
  | "warn"
  | "block";

/** All about one run, on the tree as it is now. */
export interface RunReport {
  id: string;
  stage: Stage;
  /** The decision that a person owes. */
  awaiting: Awaiting | null;
  tier: Tier;
  mode: Mode;
  /** The start of the request. */
  title: string;
  /** The short hash of the newest contract, for `approve`. */
  hash: string | null;
  /** Whether the plan names no files, so that only blocks apply. */
  unscoped: boolean;
  criteria_met: number;
  criteria_total: number;
  steps_settled: number;
  steps_total: number;
  started: string;
  updated: string;
  /** For the current run, once it is done: whether the tree is still the one on its certificate. */
  tree_is_certified?: boolean | null;
  request: string;
  track: Track | null;
  /** The track, stated back. */
  track_sentence: string | null;
  /** The file or folder that the plan was read from. */
  plan_path: string | null;
  /** Of the contract in force, or else of the one that waits. So are the steps and the guardrails. */
  criteria: CriterionReport[];
  steps: StepReport[];
  required_checks: CheckReport[];
  guardrails: Guardrails | null;
  /** What may be written beside the allowed paths. */
  near: NearPaths[];
  /** The changed files that lie there. */
  near_changes: string[];
  /** Until the plan is approved: the files that have changed since the run began. */
  changed_since_start?: string[];
  /** Commands in the plan that planrail will not run. */
  left_out: LeftOut[];
  /** The commands that a person decided need not pass. */
  waived: string[];
  /** The work as the last gate shows it. */
  work: WorkSummary;
  /** What a pending amendment would change. */
  changes: ContractChange[];
  drift: Drift[];
  /** Paths that a person let through. */
  accepted_paths: string[];
  stops: Stop[];
  review: Review | null;
  /** The latest approval at each gate. */
  approvals: Approval[];
  limits: Limits;
  spent: Spent;
  /** All that is between the run and done. */
  obstacles: string[];
  certificate: Certificate | null;
  deep: DeepReport;
}

/** Where a run stands. */
export interface RunSummary {
  id: string;
  stage: Stage;
  /** The decision that a person owes. */
  awaiting: Awaiting | null;
  tier: Tier;
  mode: Mode;
  /** The start of the request. */
  title: string;
  /** The short hash of the newest contract, for `approve`. */
  hash: string | null;
  /** Whether the plan names no files, so that only blocks apply. */
  unscoped: boolean;
  criteria_met: number;
  criteria_total: number;
  steps_settled: number;
  steps_total: number;
  started: string;
  updated: string;
  /** For the current run, once it is done: whether the tree is still the one on its certificate. */
  tree_is_certified?: boolean | null;
}

/** A document to archive: one of `path`, `text` and `specification`. */
export interface SaveRequest {
  path?: string | null | undefined;
  text?: string | null | undefined;
  /** The run's specification, which its page shows. */
  specification?: SpecificationInput | null | undefined;
  /** The file's own name, if left out. Saving under a name again replaces the document; the log keeps both. */
  name?: string | null | undefined;
}

/** A person's yes to a proposed rule, perhaps with an edit. */
export interface SaveRuleRequest {
  /** The proposal, such as `P1`. It may be left out if only one waits. */
  id?: string | null | undefined;
  text?: string | null | undefined;
  category?: RuleCategory | null | undefined;
}

/** Where a document was archived. */
export interface Saved {
  name: string;
  /** The archived copy, relative to the root. */
  path: string;
}

/** A document archived with the run. */
export interface SavedDocument {
  name: string;
  /** The SHA-256 of its text, under which the run keeps it. */
  blob: string;
  bytes: number;
}

/** What changed in a scope, and what to do now. */
export interface ScopeChange {
  scope: string;
  /** What happened, in words. */
  message: string;
  /** The repository path of the scope's re-entry prompts. */
  reentry: string;
  next: Next;
}

/** Something that the analysis of a scope found. */
export interface ScopeFinding {
  /** Its file's name, such as `01-rounding.md`. */
  file: string;
  title: string;
  /** `critical`, `high`, `medium` or `low`, as the file says. */
  severity: string;
  summary: string;
  details: string;
  files: string[];
  recommendations: string[];
}

/** Scopes, by name. */
export interface ScopeList {
  scopes: ScopeReport[];
}

/** A scope's progress and debt. */
export interface ScopeReport {
  name: string;
  /** The repository path of its folder. */
  folder: string;
  findings: ScopeFinding[];
  sprints: SprintReport[];
  debt: DebtItem[];
  /** Debt that is open or in progress. */
  open_debt: number;
  /** One line for a status display. */
  summary: string;
  /** What in its files is inconsistent, each with its place. */
  problems: string[];
}

/** Which scope. */
export interface ScopeRequest {
  /** If left out, that of the current sprint, or the only one that has work left. */
  scope?: string | null | undefined;
}

/** A change that alters the result. */
export interface Sensitivity {
  /** In words. */
  change: string;
  /** The priority, question or transition to change. */
  subject: string;
  /** The weight or cost at which the result turns, the priority's new place, or how many answers must differ. */
  threshold: number;
  /** Who leads after the change. */
  winners: string[];
}

/** A new status for a piece of debt. */
export interface SetDebtRequest {
  scope?: string | null | undefined;
  number: number;
  status: DebtStatus;
  /** Needed for `deferred`. */
  reason?: string | null | undefined;
  /** The sprint that should deal with it. Needed for `deferred`. */
  target?: number | null | undefined;
}

/** Changes what was added to the plan's own guardrails. After approval this is an amendment. */
export interface SetGuardrailsRequest {
  /** kkt's `guardrails.json` or planrail's flat form, in place of all that was added so far. */
  guardrails?: unknown;
  /** Patterns to allow. */
  allow?: string[] | undefined;
  /** Patterns to block. */
  block?: string[] | undefined;
  /** Commands that must pass. */
  require?: string[] | undefined;
  /** Hard constraints, in words. */
  constraints?: string[] | undefined;
  /** Patterns, commands or constraints that were added earlier, to take out. */
  remove?: string[] | undefined;
}

/** How much a finding matters. Any error makes a plan unsound. */
export type Severity =
  | "note"
  | "warning"
  | "error";

/** A request or a piece of feedback, thought through. */
export interface Shape {
  /** The request in your own words, with what it is for. */
  understanding: string;
  /** What is missing for it to work. */
  gaps: string[];
  /** Where it works against its own goal, and why. */
  pushback: string[];
  /** What would make it clearly better. */
  additions: string[];
  /** Two to four approaches that really differ. */
  options: ShapeOption[];
  /** The id of the option that you would choose. */
  recommendation: string;
  /** In place of options: why the request has only one sensible reading. */
  clear_cut: string;
  /** Principles that the person could use again. */
  mentor: string[];
  /** Only what blocks the choice. */
  questions: Question[];
  ambiguity: Ambiguity;
  /** For feedback: the tasks that it reshapes. */
  affects: string[];
  /** If left out, it follows from the options and questions. */
  route: ShapeRoute | null;
  chosen: ChosenOption | null;
}

/** The person's reply to an open shape. */
export interface ShapeAnswer {
  chosen?: ChosenOption | null | undefined;
  /** Their words on each open question, in order. */
  answers?: string[] | undefined;
}

/** A request or a piece of feedback, thought through. */
export interface ShapeInput {
  /** The request in your own words, with what it is for. */
  understanding?: string | undefined;
  /** What is missing for it to work. */
  gaps?: string[] | undefined;
  /** Where it works against its own goal, and why. */
  pushback?: string[] | undefined;
  /** What would make it clearly better. */
  additions?: string[] | undefined;
  /** Two to four approaches that really differ. */
  options?: ShapeOption[] | undefined;
  /** The id of the option that you would choose. */
  recommendation?: string | undefined;
  /** In place of options: why the request has only one sensible reading. */
  clear_cut?: string | undefined;
  /** Principles that the person could use again. */
  mentor?: string[] | undefined;
  /** Only what blocks the choice. */
  questions?: QuestionInput[] | undefined;
  ambiguity?: Ambiguity | undefined;
  /** For feedback: the tasks that it reshapes. */
  affects?: string[] | undefined;
  /** If left out, it follows from the options and questions. */
  route?: ShapeRoute | null | undefined;
  chosen?: ChosenOption | null | undefined;
}

/** One approach. */
export interface ShapeOption {
  id: string;
  summary: string;
  gains: string;
  costs: string;
}

/** A shape, as it stands. */
export interface ShapeReply {
  /** While it is open, nothing is planned, amended, invalidated or delegated. */
  open: boolean;
  route: ShapeRoute;
  /** What to put to the person, the recommended option first. */
  asks: string[];
  /** All that the person has settled so far. */
  requirements: Requirement[];
  /** The shape as Markdown. */
  document: string;
  /** Null while the shape waits for `start`. */
  run: string | null;
  next: Next;
}

/** What closes the gap between the request and a plan. */
export type ShapeRoute =
  /** Nothing is missing. */
  | "proceed"
  /** Facts are missing. */
  | "research"
  /** The person's answers are missing. */
  | "grill"
  /** There is a real design choice. */
  | "brainstorm";

/** The parts of a run that can be shown. */
export type ShowPart =
  | "request"
  | "shape"
  | "intent"
  | "discovery"
  | "model"
  | "plan"
  | "criteria"
  | "steps"
  | "guardrails"
  | "progress"
  | "evidence"
  | "notes"
  | "review"
  | "certificate"
  /** All of it, without the history. */
  | "state"
  /** With its corrections. */
  | "track"
  /** The specification, and where each saved document is. */
  | "documents"
  /** The changed files and the checks, as the last gate shows them. */
  | "work"
  /** What a pending amendment would change. */
  | "changes"
  /** Every plan revision, check and review. */
  | "ledger"
  /** The stored output of each check's latest run. */
  | "log"
  /** Every event. */
  | "history"
  /** The copies of files that git did not hold, from every run, and how to get each back. */
  | "kept";

/** Asks to see a run. */
export interface ShowRequest {
  part?: ShowPart | undefined;
}

/** A run, and the part that was asked for. */
export interface Shown {
  run: RunReport;
  /** That part, in words. */
  text: string;
  /** Its events, if it is a part that has a history. */
  history: HistoryEntry[];
}

/** A skill or a slash command. */
export interface SkillText {
  name: string;
  /** When to use it. */
  description: string;
  /** Markdown. `$ARGUMENTS` stands for what the person typed after a command. */
  body: string;
}

/** The texts that `install` gives to an agent. */
export interface Skills {
  /** The block that is always loaded, as in `AGENTS.md`. */
  instructions: string;
  skill: SkillText;
  commands: SkillText[];
}

/** Leaves steps out. The reason goes on the certificate. */
export interface SkipTasksRequest {
  ids: string[];
  reason: string;
}

/** A file or folder that a search passed over. Name it to verify it. */
export interface SkippedPath {
  path: string;
  reason: string;
}

/** The specification of larger work. */
export interface Specification {
  problem: string;
  solution: string;
  acceptance_criteria: string[];
  user_stories: string[];
  interfaces: string[];
  implementation_decisions: string[];
  testing: string[];
  exclusions: string[];
}

/** The specification of larger work. */
export interface SpecificationInput {
  problem?: string | undefined;
  solution?: string | undefined;
  acceptance_criteria?: string[] | undefined;
  user_stories?: string[] | undefined;
  interfaces?: string[] | undefined;
  implementation_decisions?: string[] | undefined;
  testing?: string[] | undefined;
  exclusions?: string[] | undefined;
}

/** What a run has spent. Counters never go down. */
export interface Spent {
  iterations: number;
  /** Null until usage is first reported. */
  tokens: number | null;
  fix_rounds: number;
}

/** One sprint of a scope, generated or only foreseen. */
export interface SprintReport {
  number: number;
  title: string;
  status: SprintStatus;
  /** The repository path of its file, once it has one. */
  file: string | null;
  /** The run that last worked on it. That may have been in another clone. */
  run: string | null;
  tasks: SprintTask[];
  /** The rules that it saved, the estimates that a rule adjusted, and its deviations from rules. */
  learned: string[];
  /** For the next sprint. */
  recommendations: string[];
}

/** How far a sprint has come. */
export type SprintStatus =
  | "pending"
  | "in_progress"
  | "completed";

/** One task of a sprint. */
export interface SprintTask {
  id: string;
  title: string;
  /** The heading that it stands under, such as `Phase 2 — Receipts`. */
  phase: string;
  mark: TaskMark;
  /** Why it is blocked, skipped or carried over. */
  reason: string | null;
  files: string[];
  /** The tasks that must finish first. */
  after: string[];
  /** How to tell that it is done. A command stands in backticks. */
  verification: string[];
  evidence: string | null;
}

/** The kind of work that a sprint does. */
export type SprintType =
  | "audit"
  | "refactor"
  | "feature"
  | "bugfix"
  | "debt";

/** How far a run has come. */
export type Stage =
  | "frame"
  | "plan"
  | "build"
  | "review"
  | "done"
  | "abandoned"
  | "exhausted";

/** Begins a run. With `deliverable`, `done` and `wrong`, it records the track too. */
export interface StartRequest {
  /** The person's request, word for word. */
  request: string;
  tier?: Tier | undefined;
  /** Config's `mode`, if left out. Only a person may choose `auto` where config does not. */
  mode?: Mode | null | undefined;
  deliverable?: string | null | undefined;
  done?: string | null | undefined;
  wrong?: string | null | undefined;
  labels?: string[] | undefined;
  /** The words of the request that the track was read from. */
  quotes?: string[] | undefined;
  /** For review-only: the file or folder to review. */
  path?: string | null | undefined;
  /** For review-only: the revision or range to compare with. `HEAD`, if neither this nor `path` is given. */
  diff?: string | null | undefined;
  /** Begin it although another run is active. Only a person may. */
  another?: boolean | undefined;
  /** An earlier run, whose criteria and requirement decisions this one inherits. */
  continues?: string | null | undefined;
  /** Why the request's likeness to an earlier run is chance. */
  unrelated?: string | null | undefined;
  /** A small change to the run that has just finished. It keeps that run's track and plan, and their approval. */
  follow_up?: boolean | undefined;
}

/** Starts the next sprint of the roadmap, or picks up the open one. The track follows from the roadmap, unless given. */
export interface StartSprintRequest {
  scope?: string | null | undefined;
  deliverable?: string | null | undefined;
  done?: string | null | undefined;
  wrong?: string | null | undefined;
  /** Start although another run is active. Only a person may. */
  another?: boolean | undefined;
}

/** Names a step. */
export interface StartTaskRequest {
  id: string;
}

/** The current run, and every run by group. */
export interface Status {
  /** The current run. A finished run stays current until another begins. */
  run: RunSummary | null;
  /** Why the current run is paused. */
  paused: string | null;
  next: Next;
  waiting_on_you: RunSummary[];
  in_flight: RunSummary[];
  done: RunSummary[];
  abandoned: RunSummary[];
  /** Each scope's progress and debt, in a line. */
  scopes: string[];
  /** How many backlog items are open. Null if a backlog file cannot be read. */
  backlog_open: number | null;
  /** What is damaged or unreadable, each with its way out. */
  problems: string[];
}

/** What a finished step rests on. */
export type StepBasis =
  | "proven"
  | "attested"
  /** It has no check, and was ticked or called done. */
  | "claimed"
  /** All of its sub-steps are settled. */
  | "parts"
  /** A person waived its probe. */
  | "waived"
  /** A person waived one of its commands. */
  | "check_waived"
  /** It comes from plan mode with no check of its own, and the whole plan's checks were met. */
  | "whole_plan";

/** What a step produces. */
export type StepKind =
  | "code"
  | "research"
  | "plan";

/** A step, and how far it has come. */
export interface StepReport {
  /** Unique within a sound plan. A step written without an id is given one. */
  id: string;
  title: string;
  /** What the step is for, beyond its title. */
  goal: string | null;
  /** Whether its box is ticked. A tick is only a claim. */
  done: boolean;
  /** An optional step does not hold up `done`. */
  optional: boolean;
  /** Whether the plan says that it runs beside its neighbours. */
  parallel: boolean;
  parent: string | null;
  phase: string | null;
  kind: StepKind;
  /** The paths and globs that it writes. */
  files: string[];
  /** The ids of the criteria that it serves. */
  serves: string[];
  /** The ids of the steps that must finish first. */
  after: string[];
  checks: Check[];
  /** Why no command can detect this step's outcome. */
  no_probe: string | null;
  /** Skills to inline in a worker's brief. */
  skills: string[];
  /** Files to inline in a worker's brief. */
  references: string[];
  /** Whether it reproduces a vendor's code or set-up, and so needs the vendor's documentation as a reference. */
  vendor: boolean;
  status: StepStatus;
  basis: StepBasis | null;
  /** Why it was skipped. */
  reason: string | null;
  /** The unfinished steps that it comes after. */
  waits_for: string[];
  /** The latest run of each of its commands. */
  proofs: Proof[];
}

/** How a plan writes its steps. */
export type StepShape =
  | "table"
  | "json"
  | "checkboxes"
  | "headings"
  | "numbered_list"
  | "tags"
  | "front_matter"
  /** The plan lists no steps, and is taken as one. */
  | "whole"
  /** No step was recognised. */
  | "none";

/** How far a step has come. */
export type StepStatus =
  | "pending"
  | "active"
  | "done"
  | "skipped"
  /** Its checks pass, but its probe was never seen failing. A person may waive that at the last gate. */
  | "unconfirmed";

/** An open stop condition. It holds up `done`. */
export interface Stop {
  number: number;
  kind: StopKind;
  reason: string;
  /** The smallest thing that would lift it. */
  unblock: string;
  /** The one step that it stops. Other steps may go on. */
  step: string | null;
  /** The criterion that cannot be met. */
  criterion: string | null;
}

/** Why the work cannot go on. */
export type StopKind =
  | "no-feasible-plan"
  | "destructive-action"
  | "credentials"
  | "external-access"
  | "paid-service"
  | "scope-expansion"
  | "other"
  /** A worker cannot go on until its task is made clear. */
  | "contract-question"
  /** A task has used its repair cycles. Only a person clears this. */
  | "repair-cycles";

/** Names a run. */
export interface SwitchRequest {
  id: string;
}

/** One exception or stall. */
export interface Symptom {
  /** A stable name for its kind. */
  code: string;
  /** The task, phase, layer or path, or else the run. */
  subject: string;
  detail: string;
}

/** The tasks of the plan in force, or else of the one that waits. */
export interface TaskGraph {
  /** The tasks that could all be started now, beside those that are running. */
  ready: string[];
  /** The unfinished tasks. Those of one wave wait for none of each other, and share no path. */
  waves: string[][];
  phases: Phase[];
  tasks: TaskNode[];
}

/** What has happened to a task, beyond its status. */
export interface TaskHistory {
  /** Who holds it now. */
  worker: string | null;
  /** When it was last delegated. */
  delegated: string | null;
  repair_cycles: number;
  /** Why it was delegated with no probe, where the plan does not say. */
  no_probe: string | null;
  /** Why a defect in it could be given no probe. That is accepted once. */
  unprobed_defect: string | null;
  /** Each defect, piece of feedback and answer that its next worker should know of. */
  notes: string[];
  /** The fingerprint of the tree on which it was found wanting. */
  reopened_on: string | null;
  /** The tasks that it replaced in an amendment. */
  ancestors: string[];
  /** Set if its latest worker has a worktree of its own. */
  report?: WorktreeReport | null;
}

/** The mark in a task's box. */
export type TaskMark =
  | "pending"
  | "in_progress"
  | "done"
  | "blocked"
  | "skipped"
  | "carried_over";

/** One task of the graph. */
export interface TaskNode {
  id: string;
  title: string;
  status: StepStatus;
  /** The patterns that it owns while it is active. */
  files: string[];
  after: string[];
  escalation: Escalation;
  history: TaskHistory;
}

/** What the test runners reported, added up. */
export interface TestCounts {
  runners: TestRunner[];
  passed: number;
  failed: number;
  skipped: number;
  /** The first of the failed tests, where the runner names them. */
  failed_tests?: string[];
  /** Whether packages were counted, as `go test` without `-v` names no passing test. */
  counts_packages?: boolean;
}

/** A program that runs tests. */
export type TestRunner =
  | "pytest"
  | "unittest"
  | "vitest"
  | "jest"
  | "mocha"
  | "cargo"
  | "go"
  | "maven"
  | "gradle"
  /** node:test, or anything else that prints TAP. */
  | "tap";

/** How deep a run's record must be. */
export type Tier =
  /** A track and a plan. */
  | "plan"
  /** The intent, discovery and model layers. */
  | "model"
  /** The layers, then their execution. */
  | "run"
  /** As `run`, for work that goes on over many turns. */
  | "loop";

/** A tool call that an agent is about to make. */
export interface ToolCall {
  tool: string;
  input?: unknown;
  /** Where the call runs. The root, if left out. */
  cwd?: string | null | undefined;
  /** How to read the input of a tool of your own. It takes the place of what planrail knows by the tool's name. */
  declared?: DeclaredTool | null | undefined;
}

/** What the model must hear beside a tool's own output. */
export interface ToolNotes {
  notes: string[];
}

/** What to do with a call. */
export type ToolStep =
  /** Run the tool, and add the notes to what it says. */
  | {
      action: "run";
      notes: string[];
    }
  /** Ask the person, and send the call again with their answer. */
  | {
      action: "ask";
      question: string;
      verdict: Verdict;
    }
  /** Give the model this text instead. */
  | {
      action: "refuse";
      text: string;
    };

/** What an event is about. */
export type Topic =
  | "run"
  | "track"
  | "plan"
  | "approval"
  | "step"
  | "check"
  | "evidence"
  | "progress"
  | "note"
  | "drift"
  | "stop"
  | "review"
  | "budget";

/** One row of a traceability matrix. */
export interface TraceRow {
  /** A line of the intent's `success`, or another need. */
  need: string;
  /** The existing files or patterns that it touches. */
  files: string[];
  /** The existing test files that cover it. */
  tests: string[];
}

/** One row of a traceability matrix. */
export interface TraceRowInput {
  /** A line of the intent's `success`, or another need. */
  need: string;
  /** The existing files or patterns that it touches. */
  files?: string[] | undefined;
  /** The existing test files that cover it. */
  tests?: string[] | undefined;
}

/** What the work is. */
export interface Track {
  /** What will exist when the work is finished. */
  deliverable: string;
  /** The concrete, checkable condition that counts as done. */
  done: string;
  /** The failure that this work must not have. */
  wrong: string;
  /** A free name for the kind of work. Several make a mix. */
  labels: string[];
  /** The words of the request that this was read from, copied exactly. */
  quotes: string[];
  /** Only if the request leaves the outcome open: one question about that outcome. */
  question: string | null;
}

/** What to ask a model. */
export interface TrackPrompt {
  text: string;
  /** The JSON Schema of the answer. */
  schema: unknown;
}

/** Records or corrects the track. What is left out stays as it was, except that a question is closed. */
export interface TrackRequest {
  /** What will exist when the work is finished. */
  deliverable?: string | null | undefined;
  /** The condition that counts as done. */
  done?: string | null | undefined;
  /** The failure that this work must not have. */
  wrong?: string | null | undefined;
  /** A free name for the kind of work. Several make a mix. */
  labels?: string[] | null | undefined;
  /** The words of the request that this was read from. */
  quotes?: string[] | null | undefined;
  /** One question about the outcome, if the request leaves it open. */
  question?: string | null | undefined;
}

/** One move between states. */
export interface Transition {
  from: string;
  to: string;
  /** A real cost, in one unit throughout. */
  cost: number;
  /** The ids of the hard constraints that it breaks. */
  violates: string[];
}

/** One move between states. */
export interface TransitionInput {
  from: string;
  to: string;
  /** A real cost, in one unit throughout. */
  cost: number;
  /** The ids of the hard constraints that it breaks. */
  violates?: string[] | undefined;
}

/** A fork in a decision tree. */
export interface TreeQuestion {
  id: string;
  text: string;
  /** For each answer, the id of the next question or of a candidate. */
  branches: { [key: string]: string };
  /** What discovery found. Left out, every branch stays open. */
  answer: string | null;
}

/** A fork in a decision tree. */
export interface TreeQuestionInput {
  id: string;
  text: string;
  /** For each answer, the id of the next question or of a candidate. */
  branches: { [key: string]: string };
  /** What discovery found. Left out, every branch stays open. */
  answer?: string | null | undefined;
}

/** Clears stop conditions. */
export interface UnblockRequest {
  /** Every open stop, if left out. */
  number?: number | null | undefined;
  /** What lifted it. */
  note?: string | null | undefined;
}

/** One side of a plan that no rule could look at. */
export interface Unchecked {
  aspect: PlanAspect;
  reason: string;
}

/** Something that has no place in planrail, or that came over changed. */
export interface UnmappedItem {
  /** A repository path, perhaps with a line. */
  place: string;
  problem: string;
  /** What it said. */
  text: string | null;
}

/** A plan that could not be read. */
export interface UnreadablePlan {
  path: string;
  error: ErrorReport;
}

/** Token usage. */
export interface UsageRequest {
  /** Used since the last report. */
  tokens: number;
  /** Whether `tokens` is instead all that the run has used. */
  total?: boolean | undefined;
}

/** Which guardrails to check. */
export interface ValidateGuardrailsRequest {
  /** kkt's `guardrails.json` or planrail's flat form. The current run's latest, if left out. */
  guardrails?: unknown;
}

/** Reports how the checks stand, and with `run` runs them first. */
export interface ValidateRequest {
  run?: boolean | undefined;
  /** Run only these steps' checks. */
  steps?: string[] | undefined;
  /** For each command. Config's `check_timeout_seconds`, if left out. */
  timeout_seconds?: number | null | undefined;
  /** The caller runs the checks in its own way, perhaps elsewhere, so they are not tried in a scratch copy. */
  own_runner?: boolean | undefined;
  finished?: FinishedCheck | null | undefined;
}

/** Either a check to run, or the report. */
export interface ValidateStep {
  pending: PendingCheck | null;
  report: ValidationReport | null;
}

/** How the checks stand. */
export interface ValidationReport {
  /** With `run`, whether every check that was due is met. Without, whether every criterion and required check is. */
  ok: boolean;
  cancelled: boolean;
  /** The checks that this call ran. */
  proofs: Proof[];
  /** Files that a check itself changed. */
  changed_paths: string[];
  criteria: CriterionReport[];
  /** All that is still between the run and done. */
  obstacles: string[];
  /** The work as the last gate shows it. */
  work: WorkSummary;
  run: RunSummary;
  next: Next;
}

/** The judge's answer. */
export interface Verdict {
  verdict: Ruling;
  checkpoint: Checkpoint;
  reason: string;
  /** What to do next. */
  repair: string[];
  evidence: string[];
  /** Whether a person may lift this block. */
  approvable: boolean;
  /**
   * Whether part of the call could not be read. A known test runner or build counts as read, though the project's
   * code that it runs may write.
   */
  opaque: boolean;
}

/** A criterion, as it was read. */
export interface VerifiedCriterion {
  id: string;
  text: string;
  check: Check | null;
  location: Location;
}

/** A step, as it was read. */
export interface VerifiedStep {
  id: string;
  title: string;
  /** Whether its box is ticked. */
  done: boolean;
  optional: boolean;
  parallel: boolean;
  files: string[];
  serves: string[];
  after: string[];
  checks: Check[];
  location: Location;
}

/** The verdict on every plan that was found. */
export interface VerifyReport {
  /** Whether every plan could be read, and is sound. */
  ok: boolean;
  plans: PlanReport[];
  /** Among several plans, those that could not be read. */
  unreadable: UnreadablePlan[];
  /** What a search passed over, though it may look like a plan. */
  skipped: SkippedPath[];
  /** The goal file, if `write` changed it. */
  written: string | null;
  summary: VerifySummary;
}

/** What to verify, and how strictly. */
export interface VerifyRequest {
  /** Each is a plan's file, a plan's folder or a tree to search. The current folder, if left out. */
  paths?: string[] | undefined;
  /** Texts by relative path, which are read in place of the host's files. */
  files?: { [key: string]: string } | null | undefined;
  /** The folder that relative paths start from. */
  cwd?: string | null | undefined;
  /** Count a warning as an error. */
  strict?: boolean | undefined;
  /** Compare the files that the steps name with those in the repository. */
  repo?: boolean | undefined;
  /** Patterns that no step may write, beside those in the project's settings. */
  blocked?: string[] | undefined;
  /** Record the verdict in the goal file, which uses one of its iterations. */
  write?: boolean | undefined;
}

/** Plans by verdict, and findings by severity. */
export interface VerifySummary {
  sound: number;
  unsound: number;
  refused: number;
  errors: number;
  warnings: number;
  notes: number;
}

/** The final tests, with the code as it was approved. */
export type WithApprovedCode =
  | "not_compared"
  /** It fails without the work, so it tests the work. */
  | "fails"
  /** It passed before too, as it does after a refactoring. */
  | "passes"
  /** Nothing but the harness changed. */
  | "unchanged";

/** The final code, with the tests as they were approved. */
export type WithApprovedTests =
  | "passes"
  | "not_compared"
  /** The work left this check's harness alone. */
  | "unchanged"
  /** The check passes only with the changed tests. That is right if behaviour was meant to change. */
  | "fails"
  /** The work wrote what the check runs, so there is no earlier version to try. */
  | "new_check"
  /** It was not tried, and the work only added test files. */
  | "only_added";

/** A check, with what its runs showed. */
export interface WorkCheck {
  command: string;
  expect: Expectation;
  /** The criteria and steps that it is for. */
  subjects: string[];
  status: ProofStatus;
  tests: TestCounts | null;
  caveat: string | null;
  comparison: CheckComparison | null;
}

/** A file that differs from the baseline. */
export interface WorkFile {
  path: string;
  kind: ChangeKind;
  ring: Ring;
  /** Null for a binary file, and until the checks pass. */
  lines: LineCounts | null;
  /** Whether git ignores it, so that no commit will hold it. */
  is_ignored?: boolean;
}

/** The work, as it stands against its plan. */
export interface WorkSummary {
  /** What a person should look at before anything else. */
  attention: string[];
  files: WorkFile[];
  /** Each check that must hold on the final tree, once. */
  checks: WorkCheck[];
  /** Skipped steps, each with its reason. */
  skipped: string[];
}

/** The workflows whose state planrail reads. */
export type Workflow =
  | "kkt"
  | "kaizen"
  | "zetetic"
  | "amaleh"
  | "kyro";

/** Which project to work in, and as whom. */
export interface WorkspaceOptions {
  /** Any folder of the project; relative paths in requests start here. The current folder, if left out. */
  root?: string | null | undefined;
  /** A run's id, in place of the current run. */
  run?: string | null | undefined;
  /** The task that this caller was delegated. */
  task?: string | null | undefined;
  /** A person, if left out. */
  actor?: ActorInput | null | undefined;
}

/** How a task stood in its worker's worktree, when that was last looked at. */
export interface WorktreeReport {
  worktree: string;
  branch: string | null;
  /** Whether the task's checks passed there. */
  has_passed: boolean;
  /** The changed files that the task does not own. */
  strays: string[];
}

/** How a write treats an existing file. */
export type WriteMode =
  | "replace"
  | "append"
  /** Fails with `already_exists` if the path is taken. Of two rivals, exactly one succeeds. */
  | "create_new";
