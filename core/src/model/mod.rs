//! Intent, discovery and the decision model.
