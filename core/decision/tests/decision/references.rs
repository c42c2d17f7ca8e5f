//! Published examples, and the answers of independent libraries that `make_reference.py` recorded.

use planrail_base::error::ErrorCode;
use serde_json::{Value, json};

use super::{attempt, choose, items, number, with_id};

fn recorded(method: &str) -> Vec<Value> {
    let cases = include_str!("reference.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let cases: Vec<Value> = cases.filter(|case| case["method"] == method).collect();
    assert_eq!(cases.len(), 30);
    cases
}

/// The upper triangle of a matrix, row by row.
fn judgements(names: &[&str], on: Option<&str>, times: &[f64]) -> Vec<Value> {
    let pairs = names.iter().enumerate().flat_map(|(row, a)| names[row + 1..].iter().map(move |b| (a, b)));
    pairs.zip(times).map(|((a, b), times)| json!({"prefer": a, "over": b, "times": times, "on": on})).collect()
}

/// Saaty's relative consumption of drinks, as given in the README of AHPy 2.1.
#[test]
fn ahp_reproduces_saatys_drinks() {
    let drinks = ["coffee", "wine", "tea", "beer", "soda", "milk", "water"];
    let (third, ninth) = (1.0 / 3.0, 1.0 / 9.0);
    let times = [
        9.0, 5.0, 2.0, 1.0, 1.0, 0.5, third, ninth, ninth, ninth, ninth, third, 0.25, third, ninth, 0.5, 1.0, third,
        2.0, 0.5, third,
    ];
    let choice = choose("pairwise_ahp", &json!({"judgements": judgements(&drinks, None, &times)}));
    for (drink, published) in drinks.iter().zip([0.177, 0.019, 0.042, 0.116, 0.19, 0.129, 0.327]) {
        assert!((number(&with_id(&choice["weights"], drink)["weight"]) - published).abs() < 0.0005, "{drink}");
    }
    assert!((number(&choice["consistency_ratio"]) - 0.022).abs() < 0.0005);
    assert_eq!(choice["next_question"], Value::Null);
}

/// Wikipedia's "choosing a leader", as given in the README of AHPy 2.1.
#[test]
fn ahp_reproduces_choosing_a_leader() {
    let people = ["Moll", "Nell", "Sue"];
    let all = [
        judgements(&["experience", "education", "charisma", "age"], None, &[4.0, 3.0, 7.0, 1.0 / 3.0, 3.0, 5.0]),
        judgements(&people, Some("experience"), &[0.25, 4.0, 9.0]),
        judgements(&people, Some("education"), &[3.0, 0.2, 1.0 / 7.0]),
        judgements(&people, Some("charisma"), &[5.0, 9.0, 4.0]),
        judgements(&people, Some("age"), &[1.0 / 3.0, 5.0, 9.0]),
    ];
    let comparison = json!({"candidates": people.map(|id| json!({"id": id})), "judgements": all.concat()});
    let choice = choose("pairwise_ahp", &comparison);
    assert_eq!(choice["winners"], json!(["Nell"]));
    for (person, published) in people.iter().zip([0.358, 0.493, 0.15]) {
        assert!((number(&with_id(&choice["candidates"], person)["value"]) - published).abs() < 0.001, "{person}");
    }
    assert_eq!(choice["sensitivity"]["subject"], "charisma");
    assert_eq!(choice["sensitivity"]["winners"], json!(["Moll"]));
}

#[test]
fn ahp_agrees_with_ahpy() {
    let mut refused = 0;
    for case in recorded("pairwise_ahp") {
        let answer = attempt("pairwise_ahp", &case["comparison"]);
        if number(&case["ratio"]) > 0.1 {
            assert_eq!(answer.unwrap_err().code, ErrorCode::InconsistentJudgements);
            refused += 1;
            continue;
        }
        let choice = answer.unwrap();
        assert!((number(&choice["consistency_ratio"]) - number(&case["ratio"])).abs() < 1e-5);
        for (id, weight) in case["weights"].as_object().unwrap() {
            assert!((number(&with_id(&choice["weights"], id)["weight"]) - number(weight)).abs() < 1e-5);
        }
    }
    assert!((3..20).contains(&refused));
}

#[test]
fn outranking_agrees_with_pydecision() {
    let mut kernels = 0;
    for case in recorded("outranking") {
        let choice = choose("outranking", &case["comparison"]);
        for (candidate, above) in items(&choice["candidates"]).iter().zip(items(&case["outranked_by"])) {
            let named: Vec<&str> = candidate["reason"].as_str().unwrap().split('`').skip(1).step_by(2).collect();
            assert_eq!(&json!(named), above, "{case}");
        }
        if !case["kernel"].is_null() {
            assert_eq!(choice["winners"], case["kernel"], "{case}");
            kernels += 1;
        }
    }
    assert!(kernels >= 10);
}

#[test]
fn shortest_path_agrees_with_networkx() {
    for case in recorded("shortest_path") {
        let answer = attempt("shortest_path", &case["comparison"]);
        let expected: Vec<f64> = items(&case["costs"]).iter().map(number).collect();
        if expected.is_empty() {
            assert_eq!(answer.unwrap_err().code, ErrorCode::NoFeasibleCandidate);
            continue;
        }
        let choice = answer.unwrap();
        let feasible = items(&choice["candidates"]).iter().filter(|route| route["standing"] != "infeasible");
        assert_eq!(feasible.map(|route| number(&route["value"])).collect::<Vec<_>>(), expected, "{case}");
        assert_eq!(choice["binding"] == json!(["safe"]), number(&case["unconstrained"]) < expected[0], "{case}");
    }
}
