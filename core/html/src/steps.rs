//! Every step, in the plan's order. A step's row is what ties it to its criteria, files and dependencies.

use maud::{Markup, html};
use planrail_base::text::count;
use planrail_plan::Step;

use crate::board::Board;
use crate::parts::{
    Key, Tone, Width, badge, check, chip, criterion_chip, fact, keys, prose, scrolling, section, step_chip,
};

pub fn steps(board: &Board) -> Markup {
    let steps = &board.plan.steps;
    if steps.is_empty() {
        return html! {};
    }
    let list = html! {
        @for phase in steps.chunk_by(|left, right| left.phase == right.phase) {
            @if let Some(name) = phase.first().and_then(|step| step.phase.as_ref()) { h3 { (prose(name)) } }
            ul.items { @for step in phase { (row(board, step)) } }
        }
    };
    section("Steps", &count(steps.len(), "step", "steps"), Width::Full, scrolling("Steps", list))
}

/// A chip for each name, or a warning where `known` has none for it.
fn named(names: &[impl AsRef<str>], known: &dyn Fn(&str) -> Option<Markup>) -> Markup {
    let undefined = |name: &str| badge(Tone::Bad, &format!("{name} is not defined"));
    html! { @for name in names.iter().map(AsRef::as_ref) { (known(name).unwrap_or_else(|| undefined(name))) " " } }
}

fn row(board: &Board, step: &Step) -> Markup {
    let serves = step.serves.iter().map(|id| Key::Criterion(id));
    let after = step.after.iter().map(|id| Key::Step(id));
    let links = keys(serves.chain(after).chain(step.files.iter().map(|path| Key::Path(path))));
    let progress = board.progress(step);
    html! {
        li.part[step.parent.is_some()] data-key=(Key::Step(&step.id).word()) data-links=(links) {
            div.titled {
                (step_chip(&step.id))
                span { (prose(&step.title)) @if step.optional { " " span.aside { "(optional)" } } }
                (board.step_badge(step))
            }
            dl.inline {
                (fact("goal", prose(step.goal.as_deref().unwrap_or_default())))
                (fact("serves", named(&step.serves, &|id| board.servers.contains_key(id).then(|| criterion_chip(id)))))
                (fact("after", named(&step.after, &|id| board.step(id).map(|_| step_chip(id)))))
                (fact("writes", named(&step.files, &|path| Some(chip(Key::Path(path), path)))))
                (fact("check", html! { @for each in &step.checks { (check(each)) " " } }))
                (fact("no probe", prose(step.no_probe.as_deref().unwrap_or_default())))
                (fact("skipped", prose(progress.and_then(|it| it.reason.as_deref()).unwrap_or_default())))
            }
        }
    }
}
