//! A file as the wording of its blocks, with wrapped lines joined and emphasis dropped.

use planrail_base::text;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub struct Passage {
    /// Code spans keep their backticks.
    pub text: String,
    /// Where it starts, counted from 1.
    pub line: usize,
    pub kind: PassageKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PassageKind {
    Heading,
    /// A paragraph, list item or table row.
    Prose,
    /// A line of a shell block.
    Command,
}

pub fn passages(plan: &str) -> Vec<Passage> {
    let mut passages = Vec::new();
    let (mut text, mut line, mut counted) = (String::new(), 1, 0);
    let mut in_shell = None;
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS;
    for (event, range) in Parser::new_ext(plan, options).into_offset_iter() {
        if text.is_empty() && range.start > counted && matches!(event, Event::Text(_) | Event::Code(_)) {
            line += plan.get(counted..range.start).map_or(0, |skipped| skipped.matches('\n').count());
            counted = range.start;
        }
        match event {
            Event::Text(code) if in_shell.is_some() => {
                let commands = code.lines().enumerate().map(|(below, command)| (line + below, command.trim()));
                for (line, command) in commands.filter(|_| in_shell == Some(true)) {
                    if !command.is_empty() && !command.starts_with('#') {
                        let text = format!("`{}`", command.replace('`', "'"));
                        passages.push(Passage { text, line, kind: PassageKind::Command });
                    }
                }
            }
            Event::Text(words) => text.push_str(&words),
            Event::Code(code) => text.push_str(&format!("`{}`", code.replace('`', "'"))),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::End(TagEnd::TableCell) => text.push_str(", "),
            Event::End(TagEnd::TableHead) => text.clear(),
            Event::End(TagEnd::CodeBlock) => in_shell = None,
            Event::Start(Tag::List(_) | Tag::CodeBlock(_) | Tag::Heading { .. })
            | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableRow | TagEnd::Heading(_)) => {
                let is_heading = matches!(event, Event::End(TagEnd::Heading(_)));
                let whole = text::one_line(std::mem::take(&mut text).trim_end_matches(", "));
                let kind = if is_heading { PassageKind::Heading } else { PassageKind::Prose };
                passages.push(Passage { text: whole, line, kind });
                if let Event::Start(Tag::CodeBlock(kind)) = event {
                    let language = if let CodeBlockKind::Fenced(language) = &kind { language } else { "" };
                    in_shell = Some(["", "sh", "bash", "shell", "zsh", "console"].contains(&language));
                }
            }
            _ => {}
        }
    }
    passages
}
