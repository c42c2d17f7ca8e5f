//! The page of a run's specification.

use maud::{Markup, html};
use planrail_engine::archive::Specification;
use planrail_engine::run::RunSummary;

use crate::document::head;
use crate::markdown::markdown;
use crate::parts::{Width, aside, section};
use crate::standing::{Trouble, standing};

pub fn page(run: &RunSummary, specification: Option<&Specification>) -> Markup {
    html! {
        article {
            (head(&["Specification", &run.id], &run.title, standing(run, Trouble::default())))
            @match specification {
                Some(specification) => div.sections { (sections(specification)) },
                None => (aside("This run has none. `planrail save --specification FILE` records one.")),
            }
        }
    }
}

pub fn sections(specification: &Specification) -> Markup {
    let texts = [("Problem", &specification.problem), ("Solution", &specification.solution)];
    let lists = [
        ("Acceptance criteria", &specification.acceptance_criteria),
        ("User stories", &specification.user_stories),
        ("Interfaces", &specification.interfaces),
        ("Implementation decisions", &specification.implementation_decisions),
        ("Testing", &specification.testing),
        ("Exclusions", &specification.exclusions),
    ];
    let list = |items: &[String]| {
        html! {
            @if items.is_empty() { (aside("None recorded.")) }
            @else { div.markdown { ul { @for item in items { li { (markdown(item)) } } } } }
        }
    };
    html! {
        @for (heading, text) in texts { (section(heading, "specification", Width::Half, html! { div.markdown { (markdown(text)) } })) }
        @for (heading, items) in lists { (section(heading, "specification", Width::Half, list(items))) }
    }
}
