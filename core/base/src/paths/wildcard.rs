//! The one wildcard matcher, and its dialects. Nothing is compiled, because each hook call is a new process.
//!
//! | Dialect | Read by | `*` crosses `/` | `[a-z]` and `\` | `{a,b}` |
//! |---|---|---|---|---|
//! | [`Wildcard`] | the shell and `find` | yes | yes | no |
//! | [`PathWildcard::git`] | ignore files | no | yes | no |
//! | [`PathWildcard::with_braces`] | formatters and ripgrep | no | yes | yes |
//! | [`Glob`](super::Glob) | plans and guardrails | no | no | yes |

use super::braces;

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
pub struct Wildcard(Vec<Token>);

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
        matches_runs(self.0.split(|token| matches!(token, Token::Star)).map(<[_]>::iter), text.chars(), accepts)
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
    const NAMED: [(&str, CharTest); 12] = [
        ("[:alpha:]", char::is_alphabetic),
        ("[:alnum:]", char::is_alphanumeric),
        ("[:digit:]", |c| c.is_ascii_digit()),
        ("[:xdigit:]", |c| c.is_ascii_hexdigit()),
        ("[:upper:]", char::is_uppercase),
        ("[:lower:]", char::is_lowercase),
        ("[:space:]", char::is_whitespace),
        ("[:blank:]", |c| c == ' ' || c == '\t'),
        ("[:cntrl:]", char::is_control),
        ("[:graph:]", |c| !c.is_control() && !c.is_whitespace()),
        ("[:print:]", |c| !c.is_control()),
        ("[:punct:]", |c| c.is_ascii_punctuation()),
    ];
    NAMED.iter().find_map(|(name, test)| Some((*test, text.strip_prefix(name)?)))
}

/// A pattern for a whole path, in which `*` stops at `/` and a `**` name is zero or more folders.
#[derive(Debug, Clone)]
pub struct PathWildcard {
    /// The names of each alternative. None stands for `**`.
    alternatives: Vec<Vec<Option<Wildcard>>>,
}

impl PathWildcard {
    pub fn git(pattern: &str) -> Self {
        Self { alternatives: vec![path_names(pattern)] }
    }

    /// None if a brace is escaped or unpaired, or if there are too many alternatives.
    pub fn with_braces(pattern: &str) -> Option<Self> {
        let has_escape = ["\\{", "\\}", "\\,"].iter().any(|escape| pattern.contains(escape));
        let expanded = braces::expand_every_group(pattern);
        let is_readable = !has_escape && !expanded.iter().any(|text| text.contains(['{', '}']));
        is_readable.then(|| Self { alternatives: expanded.iter().map(|text| path_names(text)).collect() })
    }

    pub fn matches(&self, path: &str) -> bool {
        let accepts = |name: &Option<Wildcard>, found: &str| name.as_ref().is_some_and(|name| name.matches(found));
        self.alternatives
            .iter()
            .any(|names| matches_runs(names.split(Option::is_none).map(<[_]>::iter), path.split('/'), accepts))
    }
}

fn path_names(pattern: &str) -> Vec<Option<Wildcard>> {
    // `src/**` matches what is in `src`, and not `src` itself.
    let inside = pattern.ends_with("/**").then_some("*");
    pattern.split('/').chain(inside).map(|name| (name != "**").then(|| Wildcard::new(name))).collect()
}

/// Matches the characters of a name, or the names of a path. `runs` are the parts of the pattern between its stars.
/// The first run is held at the start and the last at the end; each one between them takes the earliest place where
/// it fits.
pub(super) fn matches_runs<R: DoubleEndedIterator + Clone, T: DoubleEndedIterator + Clone>(
    mut runs: impl DoubleEndedIterator<Item = R>,
    mut text: T,
    accepts: impl Fn(R::Item, T::Item) -> bool,
) -> bool {
    let take = |mut run: R, text: &mut T| run.all(|wanted| text.next().is_some_and(|got| accepts(wanted, got)));
    if !runs.next().is_none_or(|first| take(first, &mut text)) {
        return false;
    }
    let Some(last) = runs.next_back() else { return text.next().is_none() };
    last.rev().all(|wanted| text.next_back().is_some_and(|got| accepts(wanted, got)))
        && runs.all(|run| {
            loop {
                let mut attempt = text.clone();
                if take(run.clone(), &mut attempt) {
                    text = attempt;
                    return true;
                }
                if text.next().is_none() {
                    return false;
                }
            }
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_star_crosses_slashes_and_a_git_star_does_not() {
        assert!(Wildcard::new("src/*.rs").matches("src/a/b.rs"));
        assert!(!PathWildcard::git("src/*.rs").matches("src/a/b.rs"));
        assert!(PathWildcard::git("src/**/*.rs").matches("src/b.rs"));
    }

    #[test]
    fn the_first_and_last_runs_do_not_share_text() {
        assert!(!Wildcard::new("ab*ba").matches("aba"));
        assert!(Wildcard::new("ab*ba").matches("abba"));
    }

    #[test]
    fn tools_read_braces_and_git_does_not() {
        let matches = |pattern, path| PathWildcard::with_braces(pattern).map(|it| it.matches(path));
        assert_eq!(matches("**/*.{ts,js{,x}}", "a/é.jsx"), Some(true));
        assert_eq!(matches("*.{ts}", "a.ts"), Some(true));
        assert_eq!(matches("{src,lib}/**", "src"), Some(false));
        assert_eq!(matches("*.{ts,js", "a.ts"), None);
        assert_eq!(matches("\\{a,b\\}", "a"), None);
        assert!(PathWildcard::git("{a,b}").matches("{a,b}"));
    }
}
