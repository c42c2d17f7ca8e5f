//! What is refused, and what the refusal says to change.

use serde_json::{Value, json};

use super::{attempt, choose};

fn refusal(method: &str, comparison: Value) -> String {
    let error = attempt(method, &comparison).unwrap_err();
    format!("{}: {}\n{}", error.code, error.message, error.help)
}

fn judgement(prefer: &str, over: &str, times: f64) -> Value {
    json!({"prefer": prefer, "over": over, "times": times})
}

#[test]
fn no_feasible_candidate_names_the_least_to_relax() {
    let comparison = json!({
        "constraints": [{"id": "no-migration"}, {"id": "same-api"}],
        "candidates": [{"id": "cents", "violates": ["no-migration", "same-api"]}, {"id": "v2", "violates": ["same-api"]}],
    });
    for method in ["lexicographic", "decision_tree", "ordinal_mcda", "pairwise_ahp", "outranking"] {
        assert_eq!(
            refusal(method, comparison.clone()),
            "no-feasible-candidate: no candidate is feasible: `cents` violates `no-migration`, `same-api`; \
             `v2` violates `same-api`\nadd a candidate that meets every hard constraint, or ask the person to relax \
             `same-api`, which is all that stops `v2`"
        );
    }
}

#[test]
fn an_inconsistent_matrix_names_the_judgement_to_change() {
    let judgements =
        [("a", "b", 2.0), ("a", "c", 4.0), ("b", "c", 2.0), ("b", "d", 4.0), ("c", "d", 2.0), ("d", "a", 5.0)];
    let told = refusal("pairwise_ahp", json!({"judgements": judgements.map(|(a, b, times)| judgement(a, b, times))}));
    assert!(told.starts_with("inconsistent-judgements: "), "{told}");
    assert!(told.ends_with("about `d` over `a` 5 times: the other judgements imply `a` over `d` 8 times"), "{told}");
}

#[test]
fn ahp_asks_until_every_pair_is_judged() {
    let mut comparison = json!({
        "priorities": [{"id": "risk"}, {"id": "speed"}, {"id": "cost", "prefer": "lower"}],
        "candidates": [
            {"id": "safe", "ratings": {"risk": "good", "speed": "poor", "cost": 9}},
            {"id": "fast", "ratings": {"risk": "poor", "speed": "good", "cost": 2}},
        ],
        "judgements": [judgement("risk", "speed", 4.0)],
    });
    let asks = |choice: &Value, pair: &str| choice["next_question"].as_str().unwrap().contains(pair);
    let open = choose("pairwise_ahp", &comparison);
    assert!(open["outcome"] == "open" && asks(&open, "`speed` or `cost`"), "{open}");

    comparison["judgements"].as_array_mut().unwrap().push(judgement("speed", "cost", 2.0));
    let linked = choose("pairwise_ahp", &comparison);
    assert!(linked["winners"] == json!(["safe"]) && asks(&linked, "`risk` or `cost`"), "{linked}");
    assert!((super::number(&linked["weights"][0]["weight"]) - 8.0 / 11.0).abs() < 1e-9);
}

#[test]
fn the_default_order_puts_correctness_before_blast_radius() {
    let candidates = json!([
        {"id": "small", "ratings": {"blast_radius": "excellent", "correctness": "fair"}},
        {"id": "right", "ratings": {"blast_radius": "poor", "correctness": "Good"}},
    ]);
    let choice = choose("lexicographic", &json!({"candidates": candidates}));
    assert_eq!(choice["candidates"][0]["reason"], "loses to `right` on `correctness`: fair against Good");
    assert_eq!(choice["sensitivity"]["change"], "rank `blast_radius` above `correctness`");
}

#[test]
fn a_loop_in_a_tree_is_spelt_out() {
    let tree = json!([
        {"id": "q1", "text": "?", "branches": {"yes": "q2", "no": "a"}},
        {"id": "q2", "text": "?", "branches": {"yes": "q1", "no": "a"}},
    ]);
    let told = refusal("decision_tree", json!({"tree": tree, "candidates": [{"id": "a"}]}));
    assert!(told.starts_with("cyclic-tree: the decision tree loops: q2 > q1 > q2"), "{told}");
}

#[test]
fn nothing_is_invented_or_guessed() {
    let rated = |first: Value, second: Value| json!({"candidates": [{"id": "a", "ratings": first}, {"id": "b", "ratings": second}]});
    let step = |cost: f64| json!({"start": "a", "goal": "b", "transitions": [{"from": "a", "to": "b", "cost": cost}]});
    let cases = [
        ("lexicographic", rated(json!({"request": 7}), json!({"request": 8})), "use a label for an opinion"),
        ("lexicographic", rated(json!({"request": "good"}), json!({})), "`b` has no rating for `request`"),
        ("lexicographic", rated(json!({"speed": "good"}), json!({"speed": "poor"})), "no place in the default order"),
        ("ordinal_mcda", rated(json!({"speed": "great"}), json!({"speed": "poor"})), "use one of `poor`"),
        ("ordinal_mcda", rated(json!({"speed": true}), json!({"speed": "poor"})), "different kinds"),
        ("outranking", rated(json!({}), json!({})), "no candidate is rated"),
        ("outranking", json!({}), "there are no candidates"),
        ("lexicographic", json!({"candidates": [{"id": "a"}, {"id": "a"}]}), "named `a`"),
        (
            "lexicographic",
            json!({"constraints": [{"id": "safe"}], "candidates": [{"id": "a", "violates": ["saef"]}]}),
            "did you mean `safe`",
        ),
        ("pairwise_ahp", json!({"judgements": [judgement("a", "b", 0.0)]}), "off the scale"),
        ("pairwise_ahp", json!({"judgements": [judgement("a", "b", 2.0), judgement("b", "a", 2.0)]}), "repeats a pair"),
        ("shortest_path", step(-1.0), "cost out of range"),
        (
            "lexicographic",
            json!({"candidates": (0..33).map(|id| json!({"id": id.to_string()})).collect::<Value>()}),
            "limit of 32",
        ),
    ];
    for (method, comparison, expected) in cases {
        let told = refusal(method, comparison);
        assert!(told.contains(expected), "{told}");
    }
}
