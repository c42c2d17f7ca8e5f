//! The file around a page: its style, its script and the policy that lets nothing else in.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use planrail_base::error::Error;
use planrail_base::text;
use sha2::{Digest, Sha256};

use crate::parts::{Tone, badge, prose, sentence};

const STYLE: &str = include_str!("page.css");
/// Modules, each after those that it imports. A page holds them as one script.
const MODULES: [&str; 5] = [
    include_str!("dom.js"),
    include_str!("plans.js"),
    include_str!("redraw.js"),
    include_str!("page.js"),
    include_str!("follow.js"),
];

/// Whether a page stays as it was written, or keeps asking its server for news.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    File,
    Served,
}

pub fn document(title: &str, body: &str, delivery: Delivery) -> String {
    let (start, connections) = match delivery {
        Delivery::File => ("connect", "'none'"),
        Delivery::Served => ("follow", "'self'"),
    };
    // A browser hashes the script with its line ends as `\n`, whatever the checkout had.
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let script = format!("{}\n{start}(document.querySelector(\"main\"));\n", lines.collect::<Vec<_>>().join("\n"));
    let policy = format!(
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; \
         connect-src {connections}; script-src 'sha256-{}'",
        STANDARD.encode(Sha256::digest(&script))
    );
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content="planrail";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (text::printable(title)) " · planrail" }
                style { (PreEscaped(STYLE)) }
            }
            body.page { main.planrail { (PreEscaped(body)) } script type="module" { (PreEscaped(script)) } }
        }
    };
    page.0 + "\n"
}

/// Whether these are the first bytes of a file that [`document`] wrote.
pub fn is_document(start: &[u8]) -> bool {
    String::from_utf8_lossy(start).contains(r#"<meta name="generator" content="planrail">"#)
}

pub fn head(context: &[&str], title: &str, standing: Markup) -> Markup {
    html! {
        header {
            p.context { @for each in context { span { (each) } " " } }
            div.headline { h1 { (prose(title)) } (standing) }
        }
    }
}

pub fn failure(subject: &str, error: &Error) -> Markup {
    html! { article { (head(&[&error.code.to_string()], subject, badge(Tone::Bad, "unreadable"))) (problem(error)) } }
}

pub fn problem(error: &Error) -> Markup {
    html! { div.callout.bad role="alert" { p { b { (prose(&error.message)) } } p { (prose(&sentence(&error.help))) } } }
}
