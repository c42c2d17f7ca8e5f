//! Users' Markdown as HTML. Only the structure is kept: HTML in it stays text, and a link shows its address.

use maud::{Markup, PreEscaped, Render};
use planrail_base::limits::MAX_DEPTH;
use pulldown_cmark::{Event, Options, Parser, Tag};

pub fn markdown(text: &str) -> Markup {
    let (mut html, mut closers, mut is_in_head) = (String::new(), Vec::<String>::new(), false);
    for event in Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                closers.push(format!(" (<code>{}</code>)", dest_url.render().0));
            }
            Event::Start(tag) => {
                is_in_head = matches!(tag, Tag::TableHead) || (is_in_head && !matches!(tag, Tag::TableRow));
                let name = element(&tag, is_in_head).filter(|_| closers.len() < MAX_DEPTH);
                html.extend(name.map(|name| match tag {
                    Tag::List(Some(first)) => format!("<{name} start=\"{first}\">"),
                    _ => format!("<{name}>"),
                }));
                closers.push(name.map(|name| format!("</{name}>")).unwrap_or_default());
            }
            Event::End(_) => html.extend(closers.pop()),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => text.render_to(&mut html),
            Event::Code(code) => html.push_str(&format!("<code>{}</code>", code.render().0)),
            Event::HardBreak => html.push_str("<br>"),
            Event::Rule => html.push_str("<hr>"),
            _ => html.push('\n'),
        }
    }
    PreEscaped(html)
}

fn element(tag: &Tag, is_in_head: bool) -> Option<&'static str> {
    Some(match tag {
        Tag::Paragraph => "p",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) | Tag::HtmlBlock => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell if is_in_head => "th",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "s",
        _ => return None,
    })
}
