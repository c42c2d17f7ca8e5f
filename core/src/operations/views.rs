//! Showing plans and runs in a browser.

use super::Registry;

pub(super) fn register(_registry: &mut impl Registry) {}
