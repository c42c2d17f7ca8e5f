//! Where each value, comma and comment lies in JSON text.

use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ast, parse_to_ast};

use super::{JsonError, without_lone_surrogates};

/// The place of one value, and of all that is in it. Offsets are bytes.
#[derive(Debug, Clone)]
pub struct Node {
    pub range: Range<usize>,
    /// Where its key starts, or else the value itself.
    pub start: usize,
    pub key: Option<String>,
    /// An array's items or an object's values.
    pub members: Vec<Node>,
    kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Object,
    Array,
    Text,
    Other,
}

impl Node {
    /// Call [`super::parse`] on the text first: it applies the limits, and words the errors.
    pub fn locate(text: &str, name: &str) -> Result<Self, JsonError> {
        let unreadable = |cause| JsonError::WrongShape { name: name.into(), cause };
        let mended = without_lone_surrogates(text);
        let parsed = parse_to_ast(&mended, &Default::default(), &Default::default());
        let root = parsed.map_err(|cause| unreadable(cause.to_string()))?.value;
        root.map(Self::from_ast).ok_or_else(|| unreadable("it is empty".into()))
    }

    fn from_ast(value: ast::Value) -> Self {
        let range = value.start()..value.end();
        let member = |property: ast::ObjectProp| Self {
            start: property.name.start(),
            key: Some(property.name.into_string()),
            ..Self::from_ast(property.value)
        };
        let (kind, members) = match value {
            ast::Value::Object(object) => (Kind::Object, object.properties.into_iter().map(member).collect()),
            ast::Value::Array(array) => (Kind::Array, array.elements.into_iter().map(Self::from_ast).collect()),
            ast::Value::StringLit(_) => (Kind::Text, Vec::new()),
            _ => (Kind::Other, Vec::new()),
        };
        Self { start: range.start, range, key: None, members, kind }
    }

    /// Which member has one of these keys. Of two, the last counts, as it does when the text is parsed.
    pub fn position(&self, keys: &[&str]) -> Option<usize> {
        self.members.iter().rposition(|member| member.key.as_deref().is_some_and(|key| keys.contains(&key)))
    }

    /// The value under one of these keys, or else this value itself.
    pub fn field(&self, keys: &[&str]) -> &Self {
        self.position(keys).and_then(|at| self.members.get(at)).unwrap_or(self)
    }

    /// An array's items, and then this value itself without end.
    pub fn items(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter(|_| self.kind == Kind::Array).chain(std::iter::repeat(self))
    }

    /// What a finding underlines: a string without its quotes, or the bracket that opens anything larger.
    pub fn underlined(&self) -> Range<usize> {
        let Range { start, end } = self.range;
        match self.kind {
            Kind::Object | Kind::Array => start..start + 1,
            Kind::Text => start + 1..end - 1,
            Kind::Other => start..end,
        }
    }
}

/// JSON with comments and trailing commas, as editors' settings have them.
pub struct Commented {
    /// Plain JSON, with spaces in place of those and of a byte-order mark. Offsets and lines are unchanged.
    pub plain: String,
    /// In order, trailing ones included.
    pub commas: Vec<usize>,
    pub line_comments: Vec<Range<usize>>,
}

impl Commented {
    /// Stops at the first thing that is no token, and leaves the rest for the parser to name.
    pub fn scan(text: &str) -> Self {
        let unmarked = text.strip_prefix('\u{feff}').map_or_else(|| text.into(), |rest| format!("   {rest}"));
        let (mut commas, mut line_comments) = (Vec::new(), Vec::new());
        let mended = without_lone_surrogates(&unmarked);
        let mut plain = unmarked.into_bytes();
        let mut blank = |range: Range<usize>| {
            plain.get_mut(range).into_iter().flatten().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        };
        let mut scanner = Scanner::new(&mended, &Default::default());
        let (mut follows_value, mut open_comma) = (false, None);
        while let Ok(Some(token)) = scanner.scan() {
            let range = scanner.token_start()..scanner.token_end();
            match token {
                Token::CommentLine(_) => {
                    line_comments.push(range.clone());
                    blank(range);
                }
                Token::CommentBlock(_) => blank(range),
                Token::Comma => {
                    commas.push(range.start);
                    (follows_value, open_comma) = (false, follows_value.then_some(range));
                }
                Token::CloseBrace | Token::CloseBracket => {
                    open_comma.take().into_iter().for_each(&mut blank);
                    follows_value = true;
                }
                Token::OpenBrace | Token::OpenBracket | Token::Colon => (follows_value, open_comma) = (false, None),
                _ if range.is_empty() => break,
                _ => (follows_value, open_comma) = (true, None),
            }
        }
        Self { plain: String::from_utf8_lossy(&plain).into_owned(), commas, line_comments }
    }
}
