//! Showing plans and runs in a browser.

use super::Registry;

pub(super) fn register(registry: &mut impl Registry) {
    registry.method("html", "Draws a plan, a run or the project as one page.", |it, request| it.html(request));
    registry.plumbing("served_html", |it, request| it.served_html(request));
}
