//! A check in words: a backticked command with `exits N` or `prints TEXT`. Anything else needs recorded evidence.

use planrail_base::text;
use planrail_markdown::inline::{self, Piece, after_prefix};

use crate::types::{Check, Expectation};

/// One check. Several commands that must all succeed are joined with `&&`.
pub fn check_from_words(words: &str) -> Option<Check> {
    let mut checks = checks_from_words(words);
    if checks.len() <= 1 {
        return checks.pop();
    }
    let succeeds = checks.iter().all(|check| check.expect == Expectation::Exits(0));
    let guarded = |command: &String| {
        if command.contains([';', '|', '&', '#']) { format!("({command})") } else { command.clone() }
    };
    let commands: Vec<String> = checks.iter().filter_map(|check| check.command.as_ref().map(guarded)).collect();
    Some(Check { text: words.trim().into(), command: succeeds.then(|| commands.join(" && ")), ..Check::default() })
}

/// None for a blank or a placeholder, one for each command, or one that needs evidence.
pub(crate) fn checks_from_words(words: &str) -> Vec<Check> {
    let words = words.trim();
    let is_placeholder = matches!(inline::letters(words).as_str(), "" | "tbd" | "todo" | "tbc" | "none" | "na");
    if is_placeholder && !words.contains('`') {
        return Vec::new();
    }
    let Some(commands) = commands(words) else { return vec![Check { text: words.into(), ..Check::default() }] };
    let is_alone = commands.len() == 1;
    let check = |(command, expect): (&str, Expectation)| {
        let text = if is_alone { words.into() } else { expect.in_words(command) };
        Check { text, command: Some(command.into()), expect, role: None }
    };
    commands.into_iter().map(check).collect()
}

impl Expectation {
    /// A check of this command, worded as a plan would word it.
    pub(crate) fn in_words(&self, command: &str) -> String {
        match self {
            Self::Exits(code) => format!("`{command}` exits {code}"),
            Self::Prints(text) => format!("`{command}` prints {text}"),
        }
    }
}

/// None unless every word is understood.
fn commands(words: &str) -> Option<Vec<(&str, Expectation)>> {
    let mut pieces = inline::pieces(words).peekable();
    let is_lead =
        |piece: &Piece| matches!(piece, Piece::Text(text) if matches!(inline::letters(text).as_str(), "" | "run"));
    pieces.next_if(is_lead);
    let mut commands = Vec::new();
    while let Some(piece) = pieces.next() {
        let Piece::Code(command) = piece else { return None };
        let tail = take_text(&mut pieces);
        let tail = if pieces.peek().is_some() { without_joiner(tail) } else { tail };
        let expect = match pieces.next_if(|_| is_verb_alone(tail)) {
            Some(Piece::Code(value)) => {
                let expect = expectation(&format!("{tail} `{value}`"))?;
                Some(expect).filter(|_| without_joiner(take_text(&mut pieces)).trim_matches('.').is_empty())?
            }
            _ => expectation(tail)?,
        };
        commands.push((Some(command).filter(|command| !command.is_empty())?, expect));
    }
    Some(commands).filter(|commands| !commands.is_empty())
}

fn take_text<'a>(pieces: &mut std::iter::Peekable<impl Iterator<Item = Piece<'a>>>) -> &'a str {
    match pieces.next_if(|piece| matches!(piece, Piece::Text(_))) {
        Some(Piece::Text(text)) => text.trim(),
        _ => "",
    }
}

fn without_joiner(text: &str) -> &str {
    let joiners = [" and", " then", "<br>", "<br/>", "<br />", "&&", ",", ";"];
    let once = |text| joiners.iter().find_map(|joiner| str::strip_suffix(text, joiner)).map_or(text, str::trim_end);
    if matches!(text, "and" | "then") { "" } else { once(once(text)) }
}

fn is_verb_alone(text: &str) -> bool {
    matches!(text::one_line(text).to_lowercase().trim_end_matches(':'), "prints" | "exits" | "exit")
}

fn expectation(words: &str) -> Option<Expectation> {
    let words = words.trim_start_matches([' ', ',', ':', '→', '-', '=', '>']);
    if let Some(printed) = after_prefix(words, "prints ").or_else(|| after_prefix(words, "prints: ")) {
        let printed = printed.trim();
        let quotes = [('`', '`'), ('"', '"'), ('\'', '\''), ('“', '”')];
        let unquoted = quotes
            .iter()
            .find_map(|(open, close)| printed.trim_end_matches('.').strip_prefix(*open)?.strip_suffix(*close));
        // "prints nothing" describes the output; it is not the text to look for.
        let describes =
            unquoted.is_none() && (printed.eq_ignore_ascii_case("nothing") || after_prefix(printed, "no ").is_some());
        return (!describes).then(|| Expectation::Prints(unquoted.unwrap_or(printed).into()));
    }
    let said = inline::outside_brackets(words).collect::<String>().to_lowercase();
    let is_filler = |word: &&str| matches!(*word, "" | "must" | "should" | "with" | "code" | "status" | "both" | "all");
    let said: Vec<&str> = said.split([' ', '\t', '.', '`', ':', '*']).filter(|word| !is_filler(word)).collect();
    match said.as_slice() {
        [] | ["passes" | "pass" | "succeeds" | "succeed"] | ["exits" | "exit", "zero"] => Some(Expectation::Exits(0)),
        ["exits" | "exit", code] => code.parse().ok().map(Expectation::Exits),
        _ => None,
    }
}
