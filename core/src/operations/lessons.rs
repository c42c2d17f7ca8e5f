//! Learned rules and memory.

use planrail_engine::lessons;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("rules", "Lists the learned rules, and those that wait for a person.", lessons::rules);
    registry.method("propose_rule", "Proposes a rule, or one that replaces others.", lessons::propose_rule);
    registry.method("save_rule", "Saves a proposed rule. It needs a person.", lessons::save_rule);
    registry.method("discard_rule", "Drops a proposed rule.", lessons::discard_rule);
    registry.method("deprecate_rule", "Retires a rule. It needs a person.", lessons::deprecate_rule);
    registry.method("deviate_from_rule", "Records why this run departs from a rule.", lessons::deviate_from_rule);
    registry.method("memory", "Lists the lessons that briefs carry, after adding any given.", lessons::memory);
}
