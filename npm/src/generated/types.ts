// Generated from the core by `make generate`. Do not edit.

/** Who is calling. */
export interface Actor {
  kind: ActorKind;
  name?: string | null | undefined;
  via?: Channel | undefined;
}

/** Only a person approves, accepts or raises a limit. */
export type ActorKind =
  | "person"
  | "agent";

/** One option. */
export interface Candidate {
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

/** How a command ended. */
export type CheckEnding =
  | "exited"
  | "timed_out"
  | "cancelled"
  /** A signal that the host did not send. */
  | "killed"
  /** `output` says why. */
  | "not_started";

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
  constraints?: HardConstraint[] | undefined;
  /** The options. `shortest_path` finds its own: they are routes. */
  candidates?: Candidate[] | undefined;
  /**
   * What the candidates are rated on, most important first. If left out: `request`, `correctness`,
   * `blast_radius`, `conventions`, `maintainability`, `validation_clarity`.
   */
  priorities?: Priority[] | undefined;
  /** For `pairwise_ahp`. */
  judgements?: PairJudgement[] | undefined;
  /**
   * For `outranking`: the share of the weight that must agree before one candidate outranks another. Two thirds,
   * if left out.
   */
  concordance?: number | null | undefined;
  /** For `decision_tree`. The first question is the root. */
  tree?: TreeQuestion[] | undefined;
  /** For `shortest_path`: the state that the system is in. */
  start?: string | undefined;
  /** For `shortest_path`: the state to reach. */
  goal?: string | undefined;
  /** For `shortest_path`. */
  transitions?: Transition[] | undefined;
}

/** How a constraint came to be known. */
export type ConstraintSource =
  | "explicit"
  | "discovered"
  | "inferred"
  | "assumed";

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

/** Whether planrail understood the call. */
export type ErrorKind =
  /** The call was understood, and the answer is no. The command exits 1. */
  | "refused"
  /** A bad call, unreadable input or a failing host. The command exits 2. */
  | "invalid";

/** Why a call failed or was refused. */
export interface ErrorReport {
  /** A stable name for the cause. */
  code: string;
  message: string;
  /** What to do about it. */
  help: string;
  kind: ErrorKind;
  /** The findings behind the refusal of a plan. */
  findings?: Finding[];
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

/** One name in a folder. */
export interface FolderEntry {
  name: string;
  kind: FileKind;
}

/** Where the work may write, and what must pass before it is done. */
export interface Guardrails {
  /** With none, the run is unscoped and only blocks apply. */
  allowed_paths: string[];
  /** Blocked beats allowed. */
  blocked_paths: string[];
  required_commands: string[];
  /** The hard constraints, in words. */
  constraints: string[];
  /** Whether the default block on env files covers `.env.example` too. */
  block_env_example?: boolean;
}

/** Where the work may write, and what must pass before it is done. */
export interface GuardrailsInput {
  /** With none, the run is unscoped and only blocks apply. */
  allowed_paths?: string[] | undefined;
  /** Blocked beats allowed. */
  blocked_paths?: string[] | undefined;
  required_commands?: string[] | undefined;
  /** The hard constraints, in words. */
  constraints?: string[] | undefined;
  /** Whether the default block on env files covers `.env.example` too. */
  block_env_example?: boolean | undefined;
}

/** Something that no chosen plan may violate. */
export interface HardConstraint {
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

/** A stretch of a file. Lines and columns count from 1, columns in Unicode characters; the end is exclusive. */
export interface Location {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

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

/** This call takes no arguments. */
export interface NoArguments {
  [key: string]: never;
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

/** The answer to one pairwise question. */
export interface PairJudgement {
  prefer: string;
  over: string;
  /** From 1 (equal) to 9 (extremely). */
  times: number;
  /** The priority on which two candidates are compared. Left out, two priorities are compared. */
  on?: string | null | undefined;
}

/** The better end of a measurement. */
export type Preference =
  | "higher"
  | "lower";

/** One respect in which candidates differ. */
export interface Priority {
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

/** Where one candidate ended, and why. */
export interface RankedCandidate {
  id: string;
  standing: CandidateStanding;
  reason: string;
  /** A route's cost, an AHP priority, or contests won less contests lost. Other methods have no number. */
  value: number | null;
}

/** Go on, go on with care, or stop. */
export type Ruling =
  | "allow"
  | "warn"
  | "block";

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

/** How much a finding matters. Any error makes a plan unsound. */
export type Severity =
  | "note"
  | "warning"
  | "error";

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

/** A tool call that an agent is about to make. */
export interface ToolCall {
  tool: string;
  input?: unknown;
  /** Where the call runs. The root, if left out. */
  cwd?: string | null | undefined;
}

/** One move between states. */
export interface Transition {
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
  answer?: string | null | undefined;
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
  /** Whether the call has writes that cannot be read in advance. */
  opaque: boolean;
}

/** Which project to work in, and as whom. */
export interface WorkspaceOptions {
  /** Any folder of the project; relative paths in requests start here. The current folder, if left out. */
  root?: string | null | undefined;
  /** A run's id, in place of the current run. */
  run?: string | null | undefined;
  /** The task that this caller was delegated. */
  task?: string | null | undefined;
  /** A person, if left out. */
  actor?: Actor | null | undefined;
}

/** How a write treats an existing file. */
export type WriteMode =
  | "replace"
  | "append"
  /** Fails with `already_exists` if the path is taken. Of two rivals, exactly one succeeds. */
  | "create_new";
