//! The three layers of the deeper tiers, in the fewest words that pass.

use planrail_engine::layers::{DecisionModel, Discovery, Intent, LayerCommand, LayerRecord};
use planrail_engine::run::{Command, Run};

const MODEL: &str = "objective, hard and soft constraints, decision variables, files to modify, feasible candidates, \
    selected plan, binding constraints, validation, execution implications, guardrails, residual risk";

pub fn recorded(run: &Run) -> [bool; 3] {
    let layers = &run.layers;
    [layers.intent.is_some(), layers.discovery.is_some(), layers.model.is_some()]
}

pub fn next_layer(run: &Run) -> Option<Command> {
    let record = match recorded(run) {
        [false, ..] => LayerRecord::Intent(Box::new(Intent { text: "Exact totals".into(), ..Intent::default() })),
        [_, false, _] => {
            LayerRecord::Discovery(Box::new(Discovery { text: "It rounds twice".into(), ..Discovery::default() }))
        }
        [.., false] => LayerRecord::Model(Box::new(DecisionModel { text: MODEL.into(), ..DecisionModel::default() })),
        _ => return None,
    };
    Some(LayerCommand::RecordLayer(record).into())
}
