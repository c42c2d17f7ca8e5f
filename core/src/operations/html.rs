//! Showing plans and runs in a browser.

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("html", "Draws a plan, a run or the project as one page.", planrail_html::html);
    registry.plumbing("served_html", planrail_html::served_html);
}
