//! Shaping a request.

use planrail_engine::shaping;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("shape", "Records a request or feedback, thought through.", shaping::shape);
    registry.method("answer_shape", "Records the person's reply to an open shape.", shaping::answer_shape);
    registry.method("discard_shape", "Drops a shape that still waits for its run.", shaping::discard_shape);
    registry.method("feedback", "Records the person's reaction to the work.", shaping::feedback);
    registry.method("run_from_model", "Begins a run that executes a model.", shaping::run_from_model);
}
