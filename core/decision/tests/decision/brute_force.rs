//! Seeded comparisons, against searches that try everything.

use fastrand::Rng;
use planrail_base::error::ErrorCode;
use serde_json::{Value, json};

use super::{attempt, choose, items, number};

const LABELS: [&str; 4] = ["poor", "fair", "good", "excellent"];
const WIDTH: usize = 4;

type Table = Vec<Vec<usize>>;

fn table(rng: &mut Rng) -> Table {
    (0..rng.usize(2..6)).map(|_| (0..WIDTH).map(|_| rng.usize(..4)).collect()).collect()
}

fn comparison(table: &Table, weights: &[f64]) -> Value {
    let candidate = |(place, row): (usize, &Vec<usize>)| {
        let ratings = row.iter().enumerate().map(|(k, &level)| (format!("p{k}"), json!(LABELS[level])));
        json!({"id": format!("c{place}"), "ratings": ratings.collect::<serde_json::Map<_, _>>()})
    };
    json!({
        "priorities": (0..WIDTH).map(|k| json!({"id": format!("p{k}"), "weight": weights.get(k)})).collect::<Vec<_>>(),
        "candidates": table.iter().enumerate().map(candidate).collect::<Vec<_>>(),
    })
}

fn best<K: Ord>(table: &Table, key: impl Fn(&Vec<usize>) -> K) -> Value {
    let top = table.iter().map(&key).max().unwrap();
    (0..table.len()).filter(|&place| key(&table[place]) == top).map(|place| format!("c{place}")).collect()
}

fn orders() -> Vec<Vec<usize>> {
    let all = (0..256).map(|code| (0..WIDTH).map(|k| code >> (2 * k) & 3).collect::<Vec<usize>>());
    all.filter(|order| (0..WIDTH).all(|k| order.contains(&k))).collect()
}

fn subject(sensitivity: &Value) -> usize {
    sensitivity["subject"].as_str().unwrap()[1..].parse().unwrap()
}

#[test]
fn lexicographic_finds_the_winner_and_the_fewest_swaps_that_change_it() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let table = table(&mut rng);
        let under = |order: &[usize]| best(&table, |row| order.iter().map(|&k| row[k]).collect::<Vec<_>>());
        let choice = choose("lexicographic", &comparison(&table, &[]));
        assert_eq!(choice["winners"], under(&[0, 1, 2, 3]));

        let swaps =
            |order: &Vec<usize>| (0..WIDTH).map(|i| (0..i).filter(|&j| order[j] > order[i]).count()).sum::<usize>();
        let fewest = orders().iter().filter(|order| under(order) != choice["winners"]).map(swaps).min();
        let sensitivity = &choice["sensitivity"];
        assert_eq!(sensitivity.is_null(), fewest.is_none());
        if !sensitivity.is_null() {
            let mut order = vec![0, 1, 2, 3];
            let promoted = order.remove(subject(sensitivity));
            order.insert(number(&sensitivity["threshold"]) as usize - 1, promoted);
            assert_eq!((Some(swaps(&order)), &under(&order)), (fewest, &sensitivity["winners"]));
        }
    }
}

#[test]
fn a_constraint_binds_exactly_when_its_candidate_would_have_led() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let table = table(&mut rng);
        let mut gated = comparison(&table, &[]);
        gated["constraints"] = json!([{"id": "safe"}]);
        gated["candidates"][0]["violates"] = json!(["safe"]);
        for method in ["lexicographic", "ordinal_mcda", "outranking"] {
            let would_lead = items(&choose(method, &comparison(&table, &[]))["winners"]).contains(&json!("c0"));
            let choice = choose(method, &gated);
            assert!(!items(&choice["winners"]).contains(&json!("c0")));
            assert_eq!(choice["binding"] == json!(["safe"]), would_lead);
        }
    }
}

fn copeland(table: &Table, weights: &[f64]) -> Value {
    let support = |a: &Vec<usize>, b: &Vec<usize>| (0..WIDTH).filter(|&k| a[k] > b[k]).map(|k| weights[k]).sum::<f64>();
    best(table, |row| {
        table.iter().map(|other| support(row, other).partial_cmp(&support(other, row)).unwrap() as i32).sum::<i32>()
    })
}

/// With whole weights these results turn only at whole numbers, so half steps see every change.
fn assert_smallest_change(method: &str, concordance: Option<f64>, oracle: impl Fn(&Table, &[f64]) -> Value) {
    let mut rng = Rng::with_seed(3);
    for _ in 0..60 {
        let (table, weights) = (table(&mut rng), [(); WIDTH].map(|()| rng.u8(1..4) as f64));
        let mut input = comparison(&table, &weights);
        input["concordance"] = json!(concordance);
        let choice = choose(method, &input);
        assert_eq!(choice["winners"], oracle(&table, &weights));
        let trials = (0..WIDTH).flat_map(|k| (0..22).map(move |half| (k, f64::from(half) / 2.0)));
        let turned = trials.filter(|&(k, weight)| {
            let mut changed = weights;
            changed[k] = weight;
            oracle(&table, &changed) != choice["winners"]
        });
        let nearest = turned.map(|(k, weight)| (weight - weights[k]).abs().floor()).reduce(f64::min);
        let sensitivity = &choice["sensitivity"];
        let found =
            (!sensitivity.is_null()).then(|| (number(&sensitivity["threshold"]) - weights[subject(sensitivity)]).abs());
        assert_eq!(found, nearest, "{input}");
    }
}

#[test]
fn ordinal_mcda_finds_the_winner_and_the_smallest_change_of_weight() {
    assert_smallest_change("ordinal_mcda", None, copeland);
}

#[test]
fn outranking_finds_the_smallest_change_of_weight() {
    assert_smallest_change("outranking", Some(0.5), |table, weights| {
        // Scaled, so that a weight of 0 can be given as one too small to matter.
        let weights: Vec<f64> = weights.iter().map(|weight| (weight * 1e6).max(1e-9)).collect();
        let mut input = comparison(table, &weights);
        input["concordance"] = json!(0.5);
        choose("outranking", &input)["winners"].clone()
    });
}

#[test]
fn a_decision_tree_keeps_what_some_set_of_answers_reaches() {
    let mut rng = Rng::with_seed(4);
    let mut checked = 0;
    while checked < 200 {
        // Nodes 0 to 3 are questions, and 4 to 6 are candidates.
        let branches: Vec<[usize; 2]> = (0..4).map(|node| [(); 2].map(|()| rng.usize(node + 1..7))).collect();
        let answers: Vec<Option<usize>> = (0..4).map(|_| [None, Some(0), Some(1), Some(1)][rng.usize(..4)]).collect();
        let question = |node: usize| {
            let [no, yes] = branches[node].map(|target| target.to_string());
            let answer = answers[node].map(|answer| ["no", "yes"][answer]);
            json!({"id": node.to_string(), "text": "?", "branches": {"no": no, "yes": yes}, "answer": answer})
        };
        let input =
            json!({"tree": ([0, 1, 2, 3].map(question)), "candidates": [{"id": "4"}, {"id": "5"}, {"id": "6"}]});
        if !(1..7).all(|node| branches.iter().any(|targets| targets.contains(&node))) {
            assert_eq!(attempt("decision_tree", &input).unwrap_err().code, ErrorCode::InvalidComparison);
            continue;
        }
        let departures = |leaf: usize| {
            let ends =
                |world: usize| (0..4).fold(0, |at: usize, _| if at < 4 { branches[at][world >> at & 1] } else { at });
            let differing =
                |world: usize| (0..4).filter(|&at| answers[at].is_some_and(|a| a != world >> at & 1)).count();
            (0..16).filter(|&world| ends(world) == leaf).map(differing).min().unwrap()
        };
        let choice = choose("decision_tree", &input);
        let reached: Value = (4..7).filter(|&leaf| departures(leaf) == 0).map(|leaf| leaf.to_string()).collect();
        assert_eq!(choice["winners"], reached);
        let fewest = (4..7).map(departures).filter(|&count| count > 0).min();
        assert_eq!(choice["sensitivity"]["threshold"].as_f64(), fewest.map(|count| count as f64));
        assert!(items(&reached).len() == 1 || choice["next_question"].is_string());
        checked += 1;
    }
}
