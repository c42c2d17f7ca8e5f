//! Archiving documents with a run.

use planrail_engine::archive;

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("save", "Archives a document with the run.", archive::archive);
}
