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

/// Text in which backticks mark code. As in Markdown, code that holds a backtick is fenced by more of them.
pub fn prose(text: &str) -> Markup {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some((before, code, after)) = first_code_span(rest) {
        pieces.push((before, code));
        rest = after;
    }
    html! { @for (before, code) in pieces { (before) code { (code) } } (rest) }
}

/// The text before it, its code, and the text after it.
fn first_code_span(text: &str) -> Option<(&str, &str, &str)> {
    let (before, fence, inside) = first_backticks(text)?;
    let mut rest = inside;
    loop {
        let (_, closing, after) = first_backticks(rest)?;
        if closing == fence {
            let code = inside.get(..inside.len() - after.len() - fence)?;
            let unpadded = code.strip_prefix(' ').and_then(|code| code.strip_suffix(' ')).filter(|_| fence > 1);
            return Some((before, unpadded.unwrap_or(code), after));
        }
        rest = after;
    }
}

/// The text before the first run of backticks, that run's length, and the text after it.
fn first_backticks(text: &str) -> Option<(&str, usize, &str)> {
    let (before, rest) = text.split_at_checked(text.find('`')?)?;
    let after = rest.trim_start_matches('`');
    Some((before, rest.len() - after.len(), after))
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

/// A command exactly as it is, and what is expected of it.
pub fn command(command: &str, expect: &Expectation) -> Markup {
    html! {
        code.command.several[command.contains('\n')] { (command) }
        @match expect {
            Expectation::Exits(0) => {}
            Expectation::Exits(code) => { " exits " (code) }
            Expectation::Prints(text) => { " prints " code { (text) } }
        }
    }
}

pub fn check(check: &Check) -> Markup {
    html! {
        span.check {
            @if let Some(text) = &check.command { (command(text, &check.expect)) } @else { (prose(&check.text)) }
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
