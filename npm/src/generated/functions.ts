// Generated from the core by `make generate`. Do not edit.

import { call } from "../engine.js";
import type { HostOptions } from "../host.js";
import type * as types from "./types.js";

/** Ranks the feasible candidates by priorities in strict order. */
export function lexicographic(request?: types.Comparison, options?: HostOptions): types.Choice {
  return call(options?.host, "lexicographic", request);
}

/** Follows known answers to the candidates still in reach. */
export function decisionTree(request?: types.Comparison, options?: HostOptions): types.Choice {
  return call(options?.host, "decision_tree", request);
}

/** Finds the cheapest route that enters no forbidden state. */
export function shortestPath(request?: types.Comparison, options?: HostOptions): types.Choice {
  return call(options?.host, "shortest_path", request);
}

/** Compares the feasible candidates head to head on labels. */
export function ordinalMcda(request?: types.Comparison, options?: HostOptions): types.Choice {
  return call(options?.host, "ordinal_mcda", request);
}

/** Derives weights from pairwise judgements, and ranks by them. */
export function pairwiseAhp(request?: types.Comparison, options?: HostOptions): types.Choice {
  return call(options?.host, "pairwise_ahp", request);
}

/** Shortlists the feasible candidates that nothing outranks. */
export function outranking(request?: types.Comparison, options?: HostOptions): types.Choice {
  return call(options?.host, "outranking", request);
}

/** The instructions, skill and slash commands that agents are given. */
export function skills(request?: types.NoArguments, options?: HostOptions): types.Skills {
  return call(options?.host, "skills", request);
}
