// Generated from the core by `make generate`. Do not edit.

import { call } from "../engine.js";
import type { HostOptions } from "../host.js";
import type * as types from "./types.js";

/** Says what one of verify's or audit's rules finds, and how to mend it. */
export function explain(request?: types.ExplainRequest, options?: HostOptions): types.Explanation {
  return call(options?.host, "explain", request);
}

/** Ranks the feasible candidates by priorities in strict order. */
export function lexicographic(request?: types.ComparisonInput, options?: HostOptions): types.Choice {
  return call(options?.host, "lexicographic", request);
}

/** Follows known answers to the candidates still in reach. */
export function decisionTree(request?: types.ComparisonInput, options?: HostOptions): types.Choice {
  return call(options?.host, "decision_tree", request);
}

/** Finds the cheapest route that enters no forbidden state. */
export function shortestPath(request?: types.ComparisonInput, options?: HostOptions): types.Choice {
  return call(options?.host, "shortest_path", request);
}

/** Compares the feasible candidates head to head on labels. */
export function ordinalMcda(request?: types.ComparisonInput, options?: HostOptions): types.Choice {
  return call(options?.host, "ordinal_mcda", request);
}

/** Derives weights from pairwise judgements, and ranks by them. */
export function pairwiseAhp(request?: types.ComparisonInput, options?: HostOptions): types.Choice {
  return call(options?.host, "pairwise_ahp", request);
}

/** Shortlists the feasible candidates that nothing outranks. */
export function outranking(request?: types.ComparisonInput, options?: HostOptions): types.Choice {
  return call(options?.host, "outranking", request);
}

/** Answers one of an agent's hook events, in that agent's protocol. */
export function hook(request: types.HookRequest, options?: HostOptions): types.HookAnswer {
  return call(options?.host, "hook", request);
}

/** The instructions, skill and slash commands that agents are given. */
export function skills(request?: types.EmptyRequest, options?: HostOptions): types.Skills {
  return call(options?.host, "skills", request);
}
