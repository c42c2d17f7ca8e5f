// Generated from the core by `make generate`. Do not edit.

import type * as types from "./types.js";

export abstract class WorkspaceMethods {
  protected abstract call<Answer>(operation: string, request: unknown): Answer;

  /** Changes the guardrails beyond what the plan says. */
  setGuardrails(request?: types.SetGuardrailsRequest): types.Reply {
    return this.call("set_guardrails", request);
  }

  /** Finds mistakes in the run's guardrails, or in given ones. */
  validateGuardrails(request?: types.ValidateGuardrailsRequest): types.GuardrailsReport {
    return this.call("validate_guardrails", request);
  }

  /** Judges a tool call, and lists the effects that were found. */
  explainCall(request: types.ExplainCallRequest): types.ExplainedCall {
    return this.call("explain_call", request);
  }

  /** Judges the run, or a tool call, at a checkpoint. */
  judge(request: types.JudgeRequest): types.Verdict {
    return this.call("judge", request);
  }

  /** Begins a run from a request. */
  start(request: types.StartRequest): types.Reply {
    return this.call("start", request);
  }

  /** Records or corrects what the work is. */
  track(request?: types.TrackRequest): types.Reply {
    return this.call("track", request);
  }

  /** Verifies a plan, and proposes it as the contract. */
  plan(request?: types.PlanRequest): types.Reply {
    return this.call("plan", request);
  }

  /** Proposes a change to the plan, and says only what differs. */
  amend(request?: types.PlanRequest): types.Reply {
    return this.call("amend", request);
  }

  /** Adds a criterion to the plan. */
  addCriterion(request: types.AddCriterionRequest): types.Reply {
    return this.call("add_criterion", request);
  }

  /** Adds a step to the plan. */
  addTask(request: types.AddTaskRequest): types.Reply {
    return this.call("add_task", request);
  }

  /** Approves whatever the run waits on. Needs a person. */
  approve(request?: types.ApproveRequest): types.Reply {
    return this.call("approve", request);
  }

  /** Sends back whatever the run waits on, or kills the run. */
  reject(request: types.RejectRequest): types.Reply {
    return this.call("reject", request);
  }

  /** Takes a plan-only run on to building. */
  run(request?: types.EmptyRequest): types.Reply {
    return this.call("run", request);
  }

  /** Lets changes outside the guardrails stand. Needs a person. */
  accept(request?: types.AcceptRequest): types.Reply {
    return this.call("accept", request);
  }

  /** Starts a step whose dependencies are settled. */
  startTask(request: types.StartTaskRequest): types.Reply {
    return this.call("start_task", request);
  }

  /** Finishes steps whose checks are met, or that have none. */
  finishTasks(request: types.FinishTasksRequest): types.Reply {
    return this.call("finish_tasks", request);
  }

  /** Leaves steps out, with a reason. */
  skipTasks(request: types.SkipTasksRequest): types.Reply {
    return this.call("skip_tasks", request);
  }

  /** Attests to criteria or steps that have no command. */
  evidence(request: types.EvidenceRequest): types.Reply {
    return this.call("evidence", request);
  }

  /** Records how the work is going. */
  progress(request: types.NoteRequest): types.Reply {
    return this.call("progress", request);
  }

  /** Records an observation or an assumption. */
  notes(request: types.NoteRequest): types.Reply {
    return this.call("notes", request);
  }

  /** Raises a stop condition. */
  block(request: types.BlockRequest): types.Reply {
    return this.call("block", request);
  }

  /** Clears stop conditions. */
  unblock(request?: types.UnblockRequest): types.Reply {
    return this.call("unblock", request);
  }

  /** Reports token usage. */
  usage(request: types.UsageRequest): types.Reply {
    return this.call("usage", request);
  }

  /** Changes the run's limits. Needs a person. */
  limit(request?: types.LimitRequest): types.Reply {
    return this.call("limit", request);
  }

  /** Records a review and its findings. */
  review(request?: types.ReviewRequest): types.Reply {
    return this.call("review", request);
  }

  /** Closes the run on fresh proof, and gives its certificate. */
  done(request?: types.EmptyRequest): types.Reply {
    return this.call("done", request);
  }

  /** Abandons the run. Needs a person. */
  abort(request?: types.AbortRequest): types.Reply {
    return this.call("abort", request);
  }

  /** Sets the current run aside. Needs a person. */
  pause(request?: types.EmptyRequest): types.Status {
    return this.call("pause", request);
  }

  /** Makes a run the current one here. Needs a person. */
  switch(request: types.SwitchRequest): types.Reply {
    return this.call("switch", request);
  }

  /** Says where every run stands. */
  status(request?: types.EmptyRequest): types.Status {
    return this.call("status", request);
  }

  /** Says what to do now. */
  next(request?: types.EmptyRequest): types.Next {
    return this.call("next", request);
  }

  /** Shows the run, or one part of it. */
  show(request?: types.ShowRequest): types.Shown {
    return this.call("show", request);
  }

  /** Gives a fresh agent what it needs to go on. */
  resume(request?: types.EmptyRequest): types.Brief {
    return this.call("resume", request);
  }

  /** Gives the brief for a planner, a builder or a reviewer. */
  brief(request?: types.BriefRequest): types.Brief {
    return this.call("brief", request);
  }

  /** Records a request or feedback, thought through. */
  shape(request?: types.ShapeInput): types.ShapeReply {
    return this.call("shape", request);
  }

  /** Records the person's reply to an open shape. */
  answerShape(request?: types.ShapeAnswer): types.ShapeReply {
    return this.call("answer_shape", request);
  }

  /** Drops a shape that still waits for its run. */
  discardShape(request?: types.EmptyRequest): types.Next {
    return this.call("discard_shape", request);
  }

  /** Records the person's reaction to the work. */
  feedback(request: types.FeedbackRequest): types.Reply {
    return this.call("feedback", request);
  }

  /** Begins a run that executes a model. */
  runFromModel(request?: types.FromModelRequest): types.Reply {
    return this.call("run_from_model", request);
  }

  /** Records what the person means. */
  intent(request?: types.IntentInput): types.LayerReply {
    return this.call("intent", request);
  }

  /** Records what the repository shows. */
  discovery(request?: types.DiscoveryInput): types.LayerReply {
    return this.call("discovery", request);
  }

  /** Records the candidates, and computes the choice. */
  model(request?: types.DecisionModelInput): types.LayerReply {
    return this.call("model", request);
  }

  /** Sorts an earlier plan's claims, and checks them. */
  assimilate(request?: types.AssimilateRequest): types.Assimilation {
    return this.call("assimilate", request);
  }

  /** Gives the ready tasks, the waves and who owns what. */
  graph(request?: types.EmptyRequest): types.TaskGraph {
    return this.call("graph", request);
  }

  /** Claims a task for a worker, and gives its brief. */
  delegate(request?: types.DelegateRequest): types.Delegation {
    return this.call("delegate", request);
  }

  /** Takes a task back from a worker that is gone. */
  releaseTask(request: types.ReleaseRequest): types.Reply {
    return this.call("release_task", request);
  }

  /** Pauses a task with a question about its contract. */
  ask(request: types.AskRequest): types.Reply {
    return this.call("ask", request);
  }

  /** Reopens a task, and what was built on it. */
  invalidate(request: types.InvalidateRequest): types.Reply {
    return this.call("invalidate", request);
  }

  /** Lists the run's exceptions and stalls. */
  diagnose(request?: types.EmptyRequest): types.Diagnosis {
    return this.call("diagnose", request);
  }

  /** Archives a document with the run. */
  save(request?: types.SaveRequest): types.Saved {
    return this.call("save", request);
  }

  /** Lists the learned rules, and those that wait for a person. */
  rules(request?: types.RulesRequest): types.RulesReport {
    return this.call("rules", request);
  }

  /** Proposes a rule, or one that replaces others. */
  proposeRule(request: types.ProposeRuleRequest): types.RuleChange {
    return this.call("propose_rule", request);
  }

  /** Saves a proposed rule. It needs a person. */
  saveRule(request?: types.SaveRuleRequest): types.RuleChange {
    return this.call("save_rule", request);
  }

  /** Drops a proposed rule. */
  discardRule(request?: types.DiscardRuleRequest): types.RuleChange {
    return this.call("discard_rule", request);
  }

  /** Retires a rule. It needs a person. */
  deprecateRule(request: types.RuleReasonRequest): types.RuleChange {
    return this.call("deprecate_rule", request);
  }

  /** Records why this run departs from a rule. */
  deviateFromRule(request: types.RuleReasonRequest): types.RuleChange {
    return this.call("deviate_from_rule", request);
  }

  /** Lists the lessons that briefs carry, after adding any given. */
  memory(request?: types.MemoryRequest): types.MemoryReport {
    return this.call("memory", request);
  }

  /** Lists what runs left for later. */
  backlog(request?: types.BacklogRequest): types.BacklogReport {
    return this.call("backlog", request);
  }

  /** Leaves something for later. */
  addToBacklog(request: types.AddBacklogRequest): types.BacklogItem {
    return this.call("add_to_backlog", request);
  }

  /** Marks a backlog item done, rejected or open. */
  markBacklog(request: types.MarkBacklogRequest): types.BacklogItem {
    return this.call("mark_backlog", request);
  }

  /** Removes the oldest finished runs, keeping their open backlog. */
  prune(request?: types.PruneRequest): types.PruneReport {
    return this.call("prune", request);
  }

  /** Reports each scope's sprints, tasks and debt. */
  scopes(request?: types.ScopeRequest): types.ScopeList {
    return this.call("scopes", request);
  }

  /** Says what to do now in a scope. */
  scopeNext(request?: types.ScopeRequest): types.Next {
    return this.call("scope_next", request);
  }

  /** Makes a scope's folder. */
  createScope(request: types.CreateScopeRequest): types.ScopeChange {
    return this.call("create_scope", request);
  }

  /** Records something that a scope's analysis found. */
  addFinding(request: types.AddFindingRequest): types.ScopeChange {
    return this.call("add_finding", request);
  }

  /** Adds a sprint to a scope's roadmap. */
  addRoadmapSprint(request: types.AddRoadmapSprintRequest): types.ScopeChange {
    return this.call("add_roadmap_sprint", request);
  }

  /** Starts the next sprint as a run, or picks up the open one. */
  startSprint(request?: types.StartSprintRequest): types.ScopeChange {
    return this.call("start_sprint", request);
  }

  /** Adds a task to the open sprint. */
  addSprintTask(request: types.AddSprintTaskRequest): types.ScopeChange {
    return this.call("add_sprint_task", request);
  }

  /** Carries tasks over to the next sprint. */
  carryTasks(request: types.CarryTasksRequest): types.ScopeChange {
    return this.call("carry_tasks", request);
  }

  /** Answers a recommendation of the last sprint. */
  disposeRecommendation(request: types.DisposeRequest): types.ScopeChange {
    return this.call("dispose_recommendation", request);
  }

  /** Notes that a rule adjusted a task's estimate. */
  adjustEstimate(request: types.AdjustEstimateRequest): types.ScopeChange {
    return this.call("adjust_estimate", request);
  }

  /** Writes the open sprint's retro. */
  retro(request?: types.RetroRequest): types.ScopeChange {
    return this.call("retro", request);
  }

  /** Refreshes a scope's handoff and re-entry prompts. */
  handoff(request?: types.HandoffRequest): types.ScopeChange {
    return this.call("handoff", request);
  }

  /** Records technical debt. */
  addDebt(request: types.AddDebtRequest): types.ScopeChange {
    return this.call("add_debt", request);
  }

  /** Changes the status of technical debt. */
  setDebt(request: types.SetDebtRequest): types.ScopeChange {
    return this.call("set_debt", request);
  }

  /** Brings over the state of kkt, kaizen, zetetic goals, amaleh and kyro. */
  importWorkflows(request?: types.ImportRequest): types.ImportReport {
    return this.call("import_workflows", request);
  }

  /** Adds planrail's hooks, instructions and skills to agents' settings. */
  install(request?: types.InstallRequest): types.InstallReport {
    return this.call("install", request);
  }

  /** Brings the installed files up to date with this version. */
  sync(request?: types.InstalledRequest): types.InstallReport {
    return this.call("sync", request);
  }

  /** Takes out what `install` added. */
  uninstall(request?: types.InstalledRequest): types.InstallReport {
    return this.call("uninstall", request);
  }

  /** Checks the installation, the workspace and the context budgets. */
  doctor(request?: types.EmptyRequest): types.DoctorReport {
    return this.call("doctor", request);
  }

  /** Draws a plan, a run or the project as one page. */
  html(request?: types.HtmlRequest): types.HtmlPage {
    return this.call("html", request);
  }

  /** Writes a first config file, with the checks that the project suggests. */
  init(request?: types.EmptyRequest): types.InitReport {
    return this.call("init", request);
  }

  /** Verifies the run's whole log, and rebuilds its views. */
  replay(request?: types.ReplayRequest): types.ReplayReport {
    return this.call("replay", request);
  }

  /** Saves the intact part of a damaged log, and keeps the damaged copy. */
  repair(request?: types.RepairRequest): types.RepairReport {
    return this.call("repair", request);
  }
}

export abstract class AsyncWorkspaceMethods {
  protected abstract call<Answer>(operation: string, request: unknown): Promise<Answer>;

  /** Changes the guardrails beyond what the plan says. */
  setGuardrails(request?: types.SetGuardrailsRequest): Promise<types.Reply> {
    return this.call("set_guardrails", request);
  }

  /** Finds mistakes in the run's guardrails, or in given ones. */
  validateGuardrails(request?: types.ValidateGuardrailsRequest): Promise<types.GuardrailsReport> {
    return this.call("validate_guardrails", request);
  }

  /** Judges a tool call, and lists the effects that were found. */
  explainCall(request: types.ExplainCallRequest): Promise<types.ExplainedCall> {
    return this.call("explain_call", request);
  }

  /** Judges the run, or a tool call, at a checkpoint. */
  judge(request: types.JudgeRequest): Promise<types.Verdict> {
    return this.call("judge", request);
  }

  /** Begins a run from a request. */
  start(request: types.StartRequest): Promise<types.Reply> {
    return this.call("start", request);
  }

  /** Records or corrects what the work is. */
  track(request?: types.TrackRequest): Promise<types.Reply> {
    return this.call("track", request);
  }

  /** Verifies a plan, and proposes it as the contract. */
  plan(request?: types.PlanRequest): Promise<types.Reply> {
    return this.call("plan", request);
  }

  /** Proposes a change to the plan, and says only what differs. */
  amend(request?: types.PlanRequest): Promise<types.Reply> {
    return this.call("amend", request);
  }

  /** Adds a criterion to the plan. */
  addCriterion(request: types.AddCriterionRequest): Promise<types.Reply> {
    return this.call("add_criterion", request);
  }

  /** Adds a step to the plan. */
  addTask(request: types.AddTaskRequest): Promise<types.Reply> {
    return this.call("add_task", request);
  }

  /** Approves whatever the run waits on. Needs a person. */
  approve(request?: types.ApproveRequest): Promise<types.Reply> {
    return this.call("approve", request);
  }

  /** Sends back whatever the run waits on, or kills the run. */
  reject(request: types.RejectRequest): Promise<types.Reply> {
    return this.call("reject", request);
  }

  /** Takes a plan-only run on to building. */
  run(request?: types.EmptyRequest): Promise<types.Reply> {
    return this.call("run", request);
  }

  /** Lets changes outside the guardrails stand. Needs a person. */
  accept(request?: types.AcceptRequest): Promise<types.Reply> {
    return this.call("accept", request);
  }

  /** Starts a step whose dependencies are settled. */
  startTask(request: types.StartTaskRequest): Promise<types.Reply> {
    return this.call("start_task", request);
  }

  /** Finishes steps whose checks are met, or that have none. */
  finishTasks(request: types.FinishTasksRequest): Promise<types.Reply> {
    return this.call("finish_tasks", request);
  }

  /** Leaves steps out, with a reason. */
  skipTasks(request: types.SkipTasksRequest): Promise<types.Reply> {
    return this.call("skip_tasks", request);
  }

  /** Attests to criteria or steps that have no command. */
  evidence(request: types.EvidenceRequest): Promise<types.Reply> {
    return this.call("evidence", request);
  }

  /** Records how the work is going. */
  progress(request: types.NoteRequest): Promise<types.Reply> {
    return this.call("progress", request);
  }

  /** Records an observation or an assumption. */
  notes(request: types.NoteRequest): Promise<types.Reply> {
    return this.call("notes", request);
  }

  /** Raises a stop condition. */
  block(request: types.BlockRequest): Promise<types.Reply> {
    return this.call("block", request);
  }

  /** Clears stop conditions. */
  unblock(request?: types.UnblockRequest): Promise<types.Reply> {
    return this.call("unblock", request);
  }

  /** Reports token usage. */
  usage(request: types.UsageRequest): Promise<types.Reply> {
    return this.call("usage", request);
  }

  /** Changes the run's limits. Needs a person. */
  limit(request?: types.LimitRequest): Promise<types.Reply> {
    return this.call("limit", request);
  }

  /** Records a review and its findings. */
  review(request?: types.ReviewRequest): Promise<types.Reply> {
    return this.call("review", request);
  }

  /** Closes the run on fresh proof, and gives its certificate. */
  done(request?: types.EmptyRequest): Promise<types.Reply> {
    return this.call("done", request);
  }

  /** Abandons the run. Needs a person. */
  abort(request?: types.AbortRequest): Promise<types.Reply> {
    return this.call("abort", request);
  }

  /** Sets the current run aside. Needs a person. */
  pause(request?: types.EmptyRequest): Promise<types.Status> {
    return this.call("pause", request);
  }

  /** Makes a run the current one here. Needs a person. */
  switch(request: types.SwitchRequest): Promise<types.Reply> {
    return this.call("switch", request);
  }

  /** Says where every run stands. */
  status(request?: types.EmptyRequest): Promise<types.Status> {
    return this.call("status", request);
  }

  /** Says what to do now. */
  next(request?: types.EmptyRequest): Promise<types.Next> {
    return this.call("next", request);
  }

  /** Shows the run, or one part of it. */
  show(request?: types.ShowRequest): Promise<types.Shown> {
    return this.call("show", request);
  }

  /** Gives a fresh agent what it needs to go on. */
  resume(request?: types.EmptyRequest): Promise<types.Brief> {
    return this.call("resume", request);
  }

  /** Gives the brief for a planner, a builder or a reviewer. */
  brief(request?: types.BriefRequest): Promise<types.Brief> {
    return this.call("brief", request);
  }

  /** Records a request or feedback, thought through. */
  shape(request?: types.ShapeInput): Promise<types.ShapeReply> {
    return this.call("shape", request);
  }

  /** Records the person's reply to an open shape. */
  answerShape(request?: types.ShapeAnswer): Promise<types.ShapeReply> {
    return this.call("answer_shape", request);
  }

  /** Drops a shape that still waits for its run. */
  discardShape(request?: types.EmptyRequest): Promise<types.Next> {
    return this.call("discard_shape", request);
  }

  /** Records the person's reaction to the work. */
  feedback(request: types.FeedbackRequest): Promise<types.Reply> {
    return this.call("feedback", request);
  }

  /** Begins a run that executes a model. */
  runFromModel(request?: types.FromModelRequest): Promise<types.Reply> {
    return this.call("run_from_model", request);
  }

  /** Records what the person means. */
  intent(request?: types.IntentInput): Promise<types.LayerReply> {
    return this.call("intent", request);
  }

  /** Records what the repository shows. */
  discovery(request?: types.DiscoveryInput): Promise<types.LayerReply> {
    return this.call("discovery", request);
  }

  /** Records the candidates, and computes the choice. */
  model(request?: types.DecisionModelInput): Promise<types.LayerReply> {
    return this.call("model", request);
  }

  /** Sorts an earlier plan's claims, and checks them. */
  assimilate(request?: types.AssimilateRequest): Promise<types.Assimilation> {
    return this.call("assimilate", request);
  }

  /** Gives the ready tasks, the waves and who owns what. */
  graph(request?: types.EmptyRequest): Promise<types.TaskGraph> {
    return this.call("graph", request);
  }

  /** Claims a task for a worker, and gives its brief. */
  delegate(request?: types.DelegateRequest): Promise<types.Delegation> {
    return this.call("delegate", request);
  }

  /** Takes a task back from a worker that is gone. */
  releaseTask(request: types.ReleaseRequest): Promise<types.Reply> {
    return this.call("release_task", request);
  }

  /** Pauses a task with a question about its contract. */
  ask(request: types.AskRequest): Promise<types.Reply> {
    return this.call("ask", request);
  }

  /** Reopens a task, and what was built on it. */
  invalidate(request: types.InvalidateRequest): Promise<types.Reply> {
    return this.call("invalidate", request);
  }

  /** Lists the run's exceptions and stalls. */
  diagnose(request?: types.EmptyRequest): Promise<types.Diagnosis> {
    return this.call("diagnose", request);
  }

  /** Archives a document with the run. */
  save(request?: types.SaveRequest): Promise<types.Saved> {
    return this.call("save", request);
  }

  /** Lists the learned rules, and those that wait for a person. */
  rules(request?: types.RulesRequest): Promise<types.RulesReport> {
    return this.call("rules", request);
  }

  /** Proposes a rule, or one that replaces others. */
  proposeRule(request: types.ProposeRuleRequest): Promise<types.RuleChange> {
    return this.call("propose_rule", request);
  }

  /** Saves a proposed rule. It needs a person. */
  saveRule(request?: types.SaveRuleRequest): Promise<types.RuleChange> {
    return this.call("save_rule", request);
  }

  /** Drops a proposed rule. */
  discardRule(request?: types.DiscardRuleRequest): Promise<types.RuleChange> {
    return this.call("discard_rule", request);
  }

  /** Retires a rule. It needs a person. */
  deprecateRule(request: types.RuleReasonRequest): Promise<types.RuleChange> {
    return this.call("deprecate_rule", request);
  }

  /** Records why this run departs from a rule. */
  deviateFromRule(request: types.RuleReasonRequest): Promise<types.RuleChange> {
    return this.call("deviate_from_rule", request);
  }

  /** Lists the lessons that briefs carry, after adding any given. */
  memory(request?: types.MemoryRequest): Promise<types.MemoryReport> {
    return this.call("memory", request);
  }

  /** Lists what runs left for later. */
  backlog(request?: types.BacklogRequest): Promise<types.BacklogReport> {
    return this.call("backlog", request);
  }

  /** Leaves something for later. */
  addToBacklog(request: types.AddBacklogRequest): Promise<types.BacklogItem> {
    return this.call("add_to_backlog", request);
  }

  /** Marks a backlog item done, rejected or open. */
  markBacklog(request: types.MarkBacklogRequest): Promise<types.BacklogItem> {
    return this.call("mark_backlog", request);
  }

  /** Removes the oldest finished runs, keeping their open backlog. */
  prune(request?: types.PruneRequest): Promise<types.PruneReport> {
    return this.call("prune", request);
  }

  /** Reports each scope's sprints, tasks and debt. */
  scopes(request?: types.ScopeRequest): Promise<types.ScopeList> {
    return this.call("scopes", request);
  }

  /** Says what to do now in a scope. */
  scopeNext(request?: types.ScopeRequest): Promise<types.Next> {
    return this.call("scope_next", request);
  }

  /** Makes a scope's folder. */
  createScope(request: types.CreateScopeRequest): Promise<types.ScopeChange> {
    return this.call("create_scope", request);
  }

  /** Records something that a scope's analysis found. */
  addFinding(request: types.AddFindingRequest): Promise<types.ScopeChange> {
    return this.call("add_finding", request);
  }

  /** Adds a sprint to a scope's roadmap. */
  addRoadmapSprint(request: types.AddRoadmapSprintRequest): Promise<types.ScopeChange> {
    return this.call("add_roadmap_sprint", request);
  }

  /** Starts the next sprint as a run, or picks up the open one. */
  startSprint(request?: types.StartSprintRequest): Promise<types.ScopeChange> {
    return this.call("start_sprint", request);
  }

  /** Adds a task to the open sprint. */
  addSprintTask(request: types.AddSprintTaskRequest): Promise<types.ScopeChange> {
    return this.call("add_sprint_task", request);
  }

  /** Carries tasks over to the next sprint. */
  carryTasks(request: types.CarryTasksRequest): Promise<types.ScopeChange> {
    return this.call("carry_tasks", request);
  }

  /** Answers a recommendation of the last sprint. */
  disposeRecommendation(request: types.DisposeRequest): Promise<types.ScopeChange> {
    return this.call("dispose_recommendation", request);
  }

  /** Notes that a rule adjusted a task's estimate. */
  adjustEstimate(request: types.AdjustEstimateRequest): Promise<types.ScopeChange> {
    return this.call("adjust_estimate", request);
  }

  /** Writes the open sprint's retro. */
  retro(request?: types.RetroRequest): Promise<types.ScopeChange> {
    return this.call("retro", request);
  }

  /** Refreshes a scope's handoff and re-entry prompts. */
  handoff(request?: types.HandoffRequest): Promise<types.ScopeChange> {
    return this.call("handoff", request);
  }

  /** Records technical debt. */
  addDebt(request: types.AddDebtRequest): Promise<types.ScopeChange> {
    return this.call("add_debt", request);
  }

  /** Changes the status of technical debt. */
  setDebt(request: types.SetDebtRequest): Promise<types.ScopeChange> {
    return this.call("set_debt", request);
  }

  /** Brings over the state of kkt, kaizen, zetetic goals, amaleh and kyro. */
  importWorkflows(request?: types.ImportRequest): Promise<types.ImportReport> {
    return this.call("import_workflows", request);
  }

  /** Adds planrail's hooks, instructions and skills to agents' settings. */
  install(request?: types.InstallRequest): Promise<types.InstallReport> {
    return this.call("install", request);
  }

  /** Brings the installed files up to date with this version. */
  sync(request?: types.InstalledRequest): Promise<types.InstallReport> {
    return this.call("sync", request);
  }

  /** Takes out what `install` added. */
  uninstall(request?: types.InstalledRequest): Promise<types.InstallReport> {
    return this.call("uninstall", request);
  }

  /** Checks the installation, the workspace and the context budgets. */
  doctor(request?: types.EmptyRequest): Promise<types.DoctorReport> {
    return this.call("doctor", request);
  }

  /** Draws a plan, a run or the project as one page. */
  html(request?: types.HtmlRequest): Promise<types.HtmlPage> {
    return this.call("html", request);
  }

  /** Writes a first config file, with the checks that the project suggests. */
  init(request?: types.EmptyRequest): Promise<types.InitReport> {
    return this.call("init", request);
  }

  /** Verifies the run's whole log, and rebuilds its views. */
  replay(request?: types.ReplayRequest): Promise<types.ReplayReport> {
    return this.call("replay", request);
  }

  /** Saves the intact part of a damaged log, and keeps the damaged copy. */
  repair(request?: types.RepairRequest): Promise<types.RepairReport> {
    return this.call("repair", request);
  }
}
