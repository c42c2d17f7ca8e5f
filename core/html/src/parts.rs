//! The small pieces that every page is made of. maud escapes all that it is given, so users' text stays text.

use maud::{Markup, html};
use planrail_base::json;
use planrail_plan::{Check, Expectation};

/// The kind of a status badge. Each has its own colour and symbol, and is always shown with a label.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    Caution,
    /// Someone's word for it.
    Said,
    Info,
    Quiet,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Caution => "caution",
            Self::Said => "said",
            Self::Info => "info",
            Self::Quiet => "quiet",
        }
    }

    pub fn bad_if(condition: bool) -> Self {
        if condition { Self::Bad } else { Self::Quiet }
    }
}

/// Something that can be selected. The page's script lights every element that carries its key.
#[derive(Debug, Clone, Copy)]
pub enum Key<'a> {
    Step(&'a str),
    Criterion(&'a str),
    Path(&'a str),
    Finding(usize),
}

impl Key<'_> {
    /// One word, so that an attribute can list several.
    pub fn word(self) -> String {
        let (kind, name) = match self {
            Self::Step(id) => ("step", id),
            Self::Criterion(id) => ("criterion", id),
            Self::Path(path) => ("path", path),
            Self::Finding(position) => return format!("finding:{}", position + 1),
        };
        format!("{kind}:{}", name.replace('%', "%25").replace(' ', "%20"))
    }
}

pub fn keys<'a>(keys: impl IntoIterator<Item = Key<'a>>) -> String {
    keys.into_iter().map(Key::word).collect::<Vec<_>>().join(" ")
}

/// A button that selects something.
pub fn chip(key: Key, label: &str) -> Markup {
    html! { button.chip type="button" data-key=(key.word()) { (label) } }
}

pub fn step_chip(id: &str) -> Markup {
    chip(Key::Step(id), id)
}

pub fn criterion_chip(id: &str) -> Markup {
    chip(Key::Criterion(id), id)
}

pub fn badge(tone: Tone, word: &str) -> Markup {
    html! { span.badge.(tone.class()) { (word) } }
}

/// A figure in the page's head, which leads to the section that it counts.
pub fn tile(section: &str, tone: Tone, figure: &str, label: &str) -> Markup {
    html! { button.tile.(tone.class()) type="button" data-jump=(section) { b { (figure) } " " span { (label) } } }
}

/// How much of a wide page a section takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Half,
    Full,
}

impl Width {
    pub fn half_if(is_small: bool) -> Self {
        if is_small { Self::Half } else { Self::Full }
    }
}

pub fn section(heading: &str, summary: &str, width: Width, body: Markup) -> Markup {
    html! {
        section.full[width == Width::Full] data-section=(heading) {
            div.heading { h2 tabindex="-1" { (heading) } span { (summary) } }
            (body)
        }
    }
}

/// A region that may outgrow the screen. The keyboard can scroll it.
pub fn scrolling(name: &str, body: Markup) -> Markup {
    html! { div.scroll tabindex="0" role="group" aria-label=(name) { (body) } }
}

pub fn table(name: &str, columns: &[&str], rows: Markup) -> Markup {
    let table = html! {
        table.rows {
            thead { tr { @for column in columns { th scope="col" { (column) } } } }
            tbody { (rows) }
        }
    };
    scrolling(name, table)
}

/// Text in which backticks mark code.
pub fn prose(text: &str) -> Markup {
    let is_paired = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    html! {
        @if is_paired {
            @for (position, piece) in text.split('`').enumerate() {
                @if position % 2 == 1 { code { (piece) } } @else { (piece) }
            }
        } @else { (text) }
    }
}

pub fn aside(text: &str) -> Markup {
    html! { p.aside { (prose(text)) } }
}

pub fn bullets(items: &[impl AsRef<str>]) -> Markup {
    html! { @if !items.is_empty() { ul.bullets { @for item in items { li { (prose(item.as_ref())) } } } } }
}

/// A labelled value in a list of facts. An empty one is left out.
pub fn fact(label: &str, value: Markup) -> Markup {
    html! { @if !value.0.is_empty() { div { dt { (label) } dd { (value) } } } }
}

pub fn check(check: &Check) -> Markup {
    html! {
        span.check {
            @if let Some(command) = &check.command {
                code { (command) }
                @match &check.expect {
                    Expectation::Exits(0) => {}
                    Expectation::Exits(code) => { " exits " (code) }
                    Expectation::Prints(text) => { " prints " code { (text) } }
                }
            } @else { (prose(&check.text)) }
            @if let Some(role) = &check.role { " (" (json::wire_name(role)) ")" }
        }
    }
}

/// `2026-09-14 08:30 UTC`
pub fn time(rfc3339: &str) -> Markup {
    let to_the_minute = rfc3339.get(..16).unwrap_or(rfc3339).replace('T', " ");
    html! { time datetime=(rfc3339) { (to_the_minute) " UTC" } }
}

/// An enum's variant in plain words.
pub fn spoken(variant: &impl serde::Serialize) -> String {
    json::wire_name(variant).replace(['_', '-'], " ")
}

pub fn sentence(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
