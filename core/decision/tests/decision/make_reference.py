# mypy: ignore-errors
"""Writes reference.jsonl: seeded comparisons with the answers of independent libraries.

pip install ahpy==2.1 networkx==3.6.1 pydecision==5.1.8 && python make_reference.py > reference.jsonl
"""

import itertools
import json
import random

import ahpy
import networkx
import numpy
from pyDecision.algorithm import e_i_v

rng = random.Random(7)


def ahp():
    truth = {f"p{number}": rng.uniform(1, 7) for number in range(rng.randint(3, 7))}
    noise = rng.choice([0.2, 0.5, 1.1])
    pairs = {
        (a, b): round(min(9, max(0.12, truth[a] / truth[b] * rng.lognormvariate(0, noise))), 2)
        for a, b in itertools.combinations(truth, 2)
    }
    solved = ahpy.Compare("priorities", pairs, precision=7, random_index="saaty")
    judgements = [{"prefer": a, "over": b, "times": times} for (a, b), times in pairs.items()]
    return {"judgements": judgements}, {"weights": solved.target_weights, "ratio": solved.consistency_ratio}


def outranking():
    size, width = rng.randint(3, 7), rng.randint(3, 5)
    table = numpy.array([[rng.randint(0, 6) for _ in range(width)] for _ in range(size)])
    weights, vetoes = [rng.randint(1, 5) for _ in range(width)], [rng.randint(3, 7) for _ in range(width)]
    concordance = rng.choice([0.55, 0.65, 0.75])
    agreed, vetoed = e_i_v.concordance_matrix(table, weights), e_i_v.discordance_matrix(table, vetoes)
    graph = networkx.DiGraph(e_i_v.dominance_matrix(agreed, vetoed, c_hat=concordance, d_hat=0))
    comparison = {
        "concordance": concordance,
        "priorities": [
            {"id": f"p{k}", "prefer": "higher", "weight": weights[k], "veto": vetoes[k]} for k in range(width)
        ],
        "candidates": [
            {"id": f"c{i}", "ratings": {f"p{k}": int(table[i, k]) for k in range(width)}} for i in range(size)
        ],
    }
    # Without cycles the kernel is unique, so it can be found from its definition.
    subsets = (set(subset) for n in range(1, size + 1) for subset in itertools.combinations(graph, n))
    kernels = [s for s in subsets if all((node in s) != bool(s & set(graph.pred[node])) for node in graph)]
    return comparison, {
        "outranked_by": [[f"c{other}" for other in sorted(graph.pred[node])] for node in graph],
        "kernel": [f"c{node}" for node in sorted(kernels[0])] if networkx.is_directed_acyclic_graph(graph) else None,
    }


def shortest_path():
    graph = networkx.gnm_random_graph(8, 22, seed=rng.randrange(10**6), directed=True)
    for _, _, data in graph.edges(data=True):
        data["cost"] = rng.randint(1, 40)
    if not networkx.has_path(graph, 0, 7):
        return shortest_path()
    forbidden = rng.sample([node for node in range(1, 7) if graph.degree(node)], 2)
    comparison = {
        "start": "0",
        "goal": "7",
        "constraints": [{"id": "safe", "forbids": [str(node) for node in forbidden]}],
        "transitions": [{"from": str(a), "to": str(b), "cost": cost} for a, b, cost in graph.edges(data="cost")],
    }
    unconstrained = networkx.dijkstra_path_length(graph, 0, 7, "cost")
    graph.remove_nodes_from(forbidden)
    routes = networkx.shortest_simple_paths(graph, 0, 7, "cost") if networkx.has_path(graph, 0, 7) else []
    costs = [networkx.path_weight(graph, route, "cost") for route in itertools.islice(routes, 8)]
    return comparison, {"costs": costs, "unconstrained": unconstrained}


for method, make in {"pairwise_ahp": ahp, "outranking": outranking, "shortest_path": shortest_path}.items():
    for _ in range(30):
        comparison, expected = make()
        print(json.dumps({"method": method, "comparison": comparison, **expected}, separators=(",", ":")))
