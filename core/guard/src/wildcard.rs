//! Wildcards as the shell, `find` and git read them: `*`, `?`, `[a-z]` and `\` to escape. Nothing is compiled.

#[derive(Debug, Clone)]
enum Token {
    Star,
    Any,
    Exactly(char),
    Class { negated: bool, members: Vec<Member> },
}

#[derive(Debug, Clone)]
enum Member {
    Range(char, char),
    Named(fn(char) -> bool),
}

/// A pattern in which `*` matches any text, slashes included.
#[derive(Debug, Clone)]
pub(super) struct Wildcard(Vec<Token>);

impl Wildcard {
    pub fn new(pattern: &str) -> Self {
        let mut tokens = Vec::new();
        let mut rest = pattern.chars();
        while let Some(c) = rest.next() {
            tokens.push(match c {
                '*' => Token::Star,
                '?' => Token::Any,
                '\\' => Token::Exactly(rest.next().unwrap_or('\\')),
                '[' => class(rest.as_str()).map_or(Token::Exactly('['), |(class, after)| {
                    rest = after.chars();
                    class
                }),
                c => Token::Exactly(c),
            });
        }
        Self(tokens)
    }

    /// The one text that it matches, if it has no wildcard.
    pub fn literal(&self) -> Option<String> {
        self.0.iter().map(|token| if let Token::Exactly(c) = token { Some(*c) } else { None }).collect()
    }

    pub fn matches(&self, text: &str) -> bool {
        let accepts = |token: &Token, c: char| match token {
            Token::Star | Token::Any => true,
            Token::Exactly(wanted) => *wanted == c,
            Token::Class { negated, members } => *negated != members.iter().any(|member| member.holds(c)),
        };
        matches_runs(&self.0, text.chars(), |token| matches!(token, Token::Star), accepts)
    }
}

impl Member {
    fn holds(&self, c: char) -> bool {
        match self {
            Self::Range(first, last) => (*first..=*last).contains(&c),
            Self::Named(test) => test(c),
        }
    }
}

/// Reads what follows a `[`, and gives back the text after the `]`.
fn class(text: &str) -> Option<(Token, &str)> {
    const MAX_MEMBERS: usize = 128;
    let body = text.strip_prefix(['!', '^']);
    let mut rest = body.unwrap_or(text).chars();
    let mut members = Vec::new();
    while members.len() < MAX_MEMBERS {
        if let Some((test, after)) = named_class(rest.as_str()) {
            members.push(Member::Named(test));
            rest = after.chars();
            continue;
        }
        let first = match rest.next()? {
            ']' if !members.is_empty() => {
                return Some((Token::Class { negated: body.is_some(), members }, rest.as_str()));
            }
            '\\' => rest.next()?,
            c => c,
        };
        let is_range = rest.as_str().starts_with('-') && !rest.as_str().starts_with("-]");
        members.push(Member::Range(first, if is_range { rest.nth(1)? } else { first }));
    }
    None
}

type CharTest = fn(char) -> bool;

fn named_class(text: &str) -> Option<(CharTest, &str)> {
    const NAMED: [(&str, CharTest); 8] = [
        ("[:alpha:]", char::is_alphabetic),
        ("[:alnum:]", char::is_alphanumeric),
        ("[:digit:]", |c| c.is_ascii_digit()),
        ("[:xdigit:]", |c| c.is_ascii_hexdigit()),
        ("[:upper:]", char::is_uppercase),
        ("[:lower:]", char::is_lowercase),
        ("[:space:]", char::is_whitespace),
        ("[:punct:]", |c| c.is_ascii_punctuation()),
    ];
    NAMED.iter().find_map(|(name, test)| Some((*test, text.strip_prefix(name)?)))
}

/// A pattern for a whole path, in which `*` stops at `/` and a `**` name is zero or more folders.
#[derive(Debug, Clone)]
pub(super) struct PathWildcard(Vec<Option<Wildcard>>);

impl PathWildcard {
    pub fn new(pattern: &str) -> Self {
        Self(pattern.split('/').map(|name| (name != "**").then(|| Wildcard::new(name))).collect())
    }

    pub fn matches(&self, path: &str) -> bool {
        let accepts = |name: &Option<Wildcard>, found: &str| name.as_ref().is_some_and(|name| name.matches(found));
        matches_runs(&self.0, path.split('/'), Option::is_none, accepts)
    }
}

/// Stars cut a pattern into runs. The first run is held at the start and the last at the end; each one between them
/// takes the earliest place where it fits.
fn matches_runs<P, T: DoubleEndedIterator + Clone>(
    pattern: &[P],
    mut text: T,
    is_star: impl Fn(&P) -> bool,
    accepts: impl Fn(&P, T::Item) -> bool,
) -> bool {
    let take = |run: &[P], text: &mut T| run.iter().all(|wanted| text.next().is_some_and(|got| accepts(wanted, got)));
    let mut runs = pattern.split(is_star);
    if !take(runs.next().unwrap_or_default(), &mut text) {
        return false;
    }
    let Some(last) = runs.next_back() else { return text.next().is_none() };
    last.iter().rev().all(|wanted| text.next_back().is_some_and(|got| accepts(wanted, got)))
        && runs.all(|run| {
            loop {
                let mut attempt = text.clone();
                if take(run, &mut attempt) {
                    text = attempt;
                    return true;
                }
                if text.next().is_none() {
                    return false;
                }
            }
        })
}
