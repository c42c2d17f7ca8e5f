//! The files that Markdown points to, outside code.

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd, TextMergeStream};

pub struct Link {
    /// As written, less any `#fragment`.
    pub path: String,
    /// Whether it is an `@file.md`, which an agent loads with the file that names it.
    pub is_import: bool,
}

/// Links to the web, or from a site's root, are left out.
pub fn links(markdown: &str) -> Vec<Link> {
    let (mut links, mut in_code) = (Vec::new(), false);
    for event in TextMergeStream::new(Parser::new(markdown)) {
        match event {
            Event::Start(
                Tag::Link { link_type: LinkType::Inline, dest_url, .. }
                | Tag::Image { link_type: LinkType::Inline, dest_url, .. },
            ) => {
                let path = dest_url.split('#').next().unwrap_or_default();
                let is_file = !path.is_empty() && !path.contains(':') && !path.starts_with('/');
                links.extend(is_file.then(|| Link { path: path.into(), is_import: false }));
            }
            Event::Text(text) | Event::Html(text) if !in_code => {
                let imports = text.split_whitespace().filter_map(|word| word.strip_prefix('@'));
                let paths = imports.map(|path| path.trim_end_matches(['.', ','])).filter(|path| path.ends_with(".md"));
                links.extend(paths.map(|path| Link { path: path.into(), is_import: true }));
            }
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            _ => {}
        }
    }
    links
}
