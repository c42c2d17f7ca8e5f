//! The shapes that serde can make, and what each language is given for them.

#![allow(dead_code, reason = "only the types' schemas are used")]

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde_json::Value;

use crate::contract::{Collector, Contract, Place};
use crate::{python, typescript};

#[derive(JsonSchema)]
struct Node {
    name: String,
    #[serde(default)]
    children: Vec<Node>,
}

#[derive(JsonSchema)]
struct Forest {
    trees: BTreeMap<String, Node>,
}

#[derive(JsonSchema)]
struct Move {
    from: String,
}

#[derive(JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    Stop,
    Move(Move),
}

#[derive(JsonSchema)]
struct Order {
    id: u32,
    extra: Option<Value>,
    #[serde(flatten)]
    action: Action,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Amount {
    Number(f64),
    Several(Vec<Amount>),
    Pair(String, bool),
}

fn contract<Q: JsonSchema, A: JsonSchema>() -> Contract {
    let mut collector = Collector::default();
    collector.add::<Q, A>("import", "Does it.", Place::Method);
    collector.finish()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let text = planrail_core::text::one_line(text);
    for part in parts {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn a_key_that_answers_always_have_may_be_left_out_of_a_request() {
    let contract = contract::<Forest, Forest>();
    assert_has(
        &typescript::types(&contract),
        &[
            "interface Node { name: string; children: Node[]; }",
            "interface NodeInput { name: string; children?: NodeInput[] | undefined; }",
            "interface ForestInput { trees: { [key: string]: NodeInput }; }",
        ],
    );
    assert_has(&python::modules(&contract).0, &["trees: _abc.Mapping[str, NodeInput | Node]", "children: list[Node]"]);
}

#[test]
fn a_flattened_enum_is_multiplied_out_and_keywords_survive() {
    let contract = contract::<Order, Move>();
    assert_has(&typescript::types(&contract), &["id: number; extra?: unknown; action: \"stop\"; }", "from: string;"]);
    let (types, operations) = python::modules(&contract);
    assert_has(&types, &["Order: _t.TypeAlias = _t.Union[\"OrderStop\", \"OrderMove\"]", "{\"from\": \"str\"}"]);
    assert_has(
        &operations,
        &[
            "def import_( self, *, id: int,",
            "action: _t.Literal[\"stop\", \"move\"],",
            "from_: str | None = None",
            "\"from\": from_",
        ],
    );
}

#[test]
fn an_untagged_enum_may_hold_itself() {
    let contract = contract::<Amount, Move>();
    assert_has(&typescript::types(&contract), &["type Amount = | number | Amount[] | [string, boolean];"]);
    assert_has(&python::modules(&contract).0, &["_t.Union[float, _abc.Sequence[\"Amount\"], "]);
}

#[test]
fn two_types_of_one_name_are_reported() {
    mod elsewhere {
        #[derive(schemars::JsonSchema)]
        pub struct Move {}
    }
    assert_eq!(contract::<Move, (Move, elsewhere::Move)>().name_clashes(), ["two types are named Move: rename one"]);
}
