//! From what a plan says of a command to what the command must do.

use planrail_markdown::inline::{self, Piece};

use super::programs::Purpose;
use super::shell_line::ShellLine;
use super::vocabulary::{any_listed, any_within, is_listed, plain_words};
use crate::types::Expectation;

const PASSING: &str = "pass passes passed passing succeed succeeds success successful successfully green clean cleanly \
    ok works compiles builds completes";
const PASSING_UNSPACED: &str = "合格 成功 通過 通过 通る パス エラーなく 통과 성공";
const FAILING: &str = "fail fails failing failed failure failures red raises throws nonzero";
const FAILING_UNSPACED: &str = "失敗 失败 실패";
/// After one of these, a failure is something to avoid or mend, and not what is expected.
const AGAINST_FAILURE: &str = "no not zero 0 without never none nothing any fix fixes fixing resolve address if until \
    previously formerly dont doesnt shouldnt for mend what whatever";
/// A failure that is put up with. No exit code can tell it from a new one.
const TOLERATED: &str = "pre preexisting known unrelated except";
const NOTHING: &str = "no nothing zero 0 empty none not gone removed absent clean";
const FOUND: &str = "match matches hit hits finds found shows show lists listed returns present exists exist appears \
    contains resolve resolves";
const PRINTING: &str = "prints print outputs output returns return shows expected expect";

/// What the plan says around one command.
#[derive(Debug, Clone, Default)]
pub(super) struct Said {
    pub before: String,
    pub after: String,
    /// The value of an `Expected:` line.
    pub expected: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Outcome {
    Check(Expectation),
    /// The work is not done yet when this is run.
    Fails,
    Unclear,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Forecast {
    Passes,
    Fails,
    PartlyFails,
}

const SUCCEEDS: Outcome = Outcome::Check(Expectation::Exits(0));

impl Said {
    pub fn outcome(&self, line: &ShellLine) -> Outcome {
        let purpose = line.purpose();
        let result = format!("{} {}", self.after, self.expected);
        let words = plain_words(&result);
        let printed = printed(&self.expected, true).or_else(|| printed(&self.after, false));
        match (purpose, self.forecast(), exit_code(&words), printed) {
            (Purpose::Verdict, _, Some(1..), _) => Outcome::Fails,
            (Purpose::Display | Purpose::Neutral, ..) if is_listing(line) && any_listed("exist exists", &words) => {
                if any_listed(NOTHING, &words) {
                    Outcome::Unclear
                } else {
                    SUCCEEDS
                }
            }
            (Purpose::Display, .., Some(text)) => Outcome::Check(Expectation::Prints(text)),
            (Purpose::Display | Purpose::Neutral, ..) => Outcome::Unclear,
            (_, _, Some(code), _) => Outcome::Check(Expectation::Exits(code)),
            (Purpose::Search, .., printed) => self.of_search(line, &words, printed),
            (_, Some(Forecast::Fails), ..) => Outcome::Fails,
            (_, Some(Forecast::PartlyFails), ..) => Outcome::Unclear,
            // Counts of tests drift as the work goes on, so a runner is judged by its exit code alone.
            (Purpose::Verdict, ..) => SUCCEEDS,
            (.., Some(text)) => Outcome::Check(Expectation::Prints(text)),
            (Purpose::Assertion, Some(Forecast::Passes), ..) => SUCCEEDS,
            // A program of the project may wait for input or change things, so only a plain "passes" will do.
            (_, Some(Forecast::Passes), ..) if self.says_plainly_that_it_passes() => SUCCEEDS,
            (Purpose::Assertion, ..) if !any_listed("error errors rejects rejected", &words) => SUCCEEDS,
            _ => Outcome::Unclear,
        }
    }

    pub fn says_it_passes(&self) -> bool {
        self.forecast() == Some(Forecast::Passes)
    }

    fn says_plainly_that_it_passes(&self) -> bool {
        let opens_so =
            |text: &String| plain_words(text).iter().take(4).any(|word| is_listed("pass passes succeeds green", word));
        opens_so(&self.after) || opens_so(&self.expected)
    }

    /// "`make test` passed" is a note that was added as the work went on.
    pub fn is_a_record(&self) -> bool {
        let is_past = |word: &String| is_listed("passed ran exited succeeded verified reran failed", word);
        let is_counted = |words: &[String]| words.first().is_some_and(|word| word.parse::<u32>().is_ok());
        let after = plain_words(&inline::prose(&self.after).collect::<String>());
        let before = plain_words(&self.before);
        (after.iter().take(2).any(is_past) && !is_counted(&after) && !any_listed("all", &after))
            || before.iter().rev().take(2).any(|word| is_listed("passed ran reran", word))
            || self.before.contains("済み")
    }

    /// The nearest words that say anything decide.
    fn forecast(&self) -> Option<Forecast> {
        let prose = |text: &str| inline::prose(text).collect::<Vec<_>>().join(" ");
        forecast(&self.expected, true)
            .or_else(|| forecast(&prose(&self.after), false))
            .or_else(|| forecast(&prose(&self.before), false))
    }

    fn of_search(&self, line: &ShellLine, words: &[String], printed: Option<String>) -> Outcome {
        let before = plain_words(&self.before);
        let said = if any_listed(NOTHING, words) || any_listed(FOUND, words) { words } else { &before };
        let has_exceptions = any_listed("only except outside other besides or unless", words);
        // In "one match, and no duplicates", what comes first is about the search.
        let first = said.iter().find(|word| is_listed(NOTHING, word) || is_listed("one 1 2 3 least exactly", word));
        let finds_nothing = first.is_some_and(|word| is_listed(NOTHING, word));
        let is_count = printed.as_ref().is_some_and(|text| text.parse::<u32>().is_ok());
        match printed {
            _ if has_exceptions || (finds_nothing && (line.is_chain() || line.searches() > 1)) => Outcome::Unclear,
            _ if finds_nothing => Outcome::Check(Expectation::Exits(1)),
            Some(count) if is_count && line.searches_with('c') => Outcome::Check(Expectation::Prints(count)),
            _ if self.forecast().is_some_and(|forecast| forecast != Forecast::Passes) => Outcome::Unclear,
            _ if any_listed(FOUND, said) || line.searches_with('q') || line.is_chain() => SUCCEEDS,
            _ if self.says_it_passes() => SUCCEEDS,
            _ => Outcome::Unclear,
        }
    }
}

fn is_listing(line: &ShellLine) -> bool {
    line.parts.last().is_some_and(|part| part.program() == "ls")
}

/// On an `Expected:` line, an error is a failure too. Elsewhere it is more often what the command looks for.
fn forecast(text: &str, is_expectation: bool) -> Option<Forecast> {
    let words = plain_words(&text.replace("non-zero", "nonzero").replace("Non-zero", "nonzero"));
    let is_failure =
        |word: &String| is_listed(FAILING, word) || (is_expectation && (word.ends_with("error") || word == "errors"));
    let passes_at = words.iter().position(|word| is_listed(PASSING, word));
    let fails_at = words.iter().position(is_failure);
    let leading = words.get(..fails_at.unwrap_or_default()).unwrap_or_default();
    let is_counted = leading.last().is_some_and(|word| word.parse::<u32>().is_ok_and(|count| count > 0));
    let is_tolerated = any_listed(TOLERATED, leading);
    match (passes_at, fails_at) {
        (_, Some(_)) if is_tolerated => Some(Forecast::PartlyFails),
        (_, Some(_)) if is_counted => Some(Forecast::Fails),
        (Some(passes), Some(fails)) if passes < fails => {
            let is_mixed = !any_listed(AGAINST_FAILURE, leading) && any_listed("but new still others rest", leading);
            Some(if is_mixed { Forecast::PartlyFails } else { Forecast::Passes })
        }
        (_, Some(_)) if any_listed(AGAINST_FAILURE, leading) => Some(Forecast::Passes),
        // "Fails before the change and passes after it."
        (Some(_), Some(_)) if !is_expectation && any_listed("after then now", &words) => Some(Forecast::Passes),
        (_, Some(_)) => Some(Forecast::Fails),
        (Some(_), None) => Some(Forecast::Passes),
        _ if any_within(PASSING_UNSPACED, text) => Some(Forecast::Passes),
        _ if any_within(FAILING_UNSPACED, text) => Some(Forecast::Fails),
        _ => (any_listed("no without zero", &words) && any_listed("error errors", &words)).then_some(Forecast::Passes),
    }
}

/// `exits 2`, `exit code 0`.
fn exit_code(words: &[String]) -> Option<i32> {
    let after = words.iter().skip_while(|word| !is_listed("exit exits", word)).skip(1);
    after.map(String::as_str).find(|word| !is_listed("with code status is", word))?.parse().ok()
}

/// The exact text in "prints `3 items`", or in an expectation that is nothing but a quotation.
fn printed(text: &str, is_expectation: bool) -> Option<String> {
    let requoted = if text.contains('`') { text.into() } else { text.replace('"', "`") };
    let pieces: Vec<Piece> = inline::pieces(requoted.trim().trim_end_matches('.')).collect();
    let introduces = |lead: &str| {
        let words = plain_words(lead);
        words.len() <= 3 && words.last().map_or(lead.contains(['→', '>']), |word| is_listed(PRINTING, word))
    };
    let value = match pieces.as_slice() {
        [Piece::Code(value)] if is_expectation => value,
        [Piece::Text(lead), Piece::Code(value)] if introduces(lead) => value,
        _ => return None,
    };
    let is_exact = !value.is_empty() && !value.contains(['…', '<', '*']) && !value.contains("...");
    is_exact.then(|| (*value).into())
}
