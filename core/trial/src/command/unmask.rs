//! Making a command line exit with its check's failure, where `| tail` or `|| true` would hide that.

use planrail_plan::{Expectation, Joiner, Part, ShellLine};

use super::{Invocation, Role};

/// They only choose how much of the output is shown.
const DISPLAYS: &[&str] = &["tail", "head", "tee", "cat", "less", "more", "sed", "cut", "sort", "uniq", "awk", "tr"];
/// A line that has one of these is a program with a logic of its own, and is run as it is.
const KEYWORDS: &[&str] = &["if", "for", "while", "until", "case", "!", "{", "set", "trap"];
/// What a shell reports for a program whose reader went away, as `head` does.
const BROKEN_PIPE: i32 = 141;

type Pipeline<'p, 'a> = &'p [Part<'a>];

/// The line to hand to the shell. It runs the same programs, and is the command itself unless that hides a failure.
pub fn unmasked(command: &str, expect: &Expectation) -> String {
    let hides_nothing = matches!(expect, Expectation::Exits(code) if *code != 0);
    let Some(line) = ShellLine::parse(command).filter(|line| !hides_nothing && is_plain(line)) else {
        return command.into();
    };
    let pipelines: Vec<Pipeline> = line.parts.chunk_by(|_, next| next.joiner == Joiner::Pipe).collect();
    let mut rewritten = Rewritten::default();
    for statement in pipelines.chunk_by(|_, next| joiner(next) != Joiner::Then) {
        rewritten.add_statement(statement, matches!(expect, Expectation::Prints(_)));
    }
    rewritten.finish().unwrap_or_else(|| command.into())
}

fn is_plain(line: &ShellLine) -> bool {
    let is_special = |word: &str| word.starts_with(['(', '<']) || word.ends_with('&') || word.contains("PIPESTATUS");
    let has_keyword = line.parts.iter().any(|part| KEYWORDS.contains(&part.program()));
    // A line that keeps `$?` for later passes its failure on by itself.
    let reads_status = line.parts.iter().any(|part| part.program() != "echo" && part.words.concat().contains("$?"));
    !has_keyword && !reads_status && !line.words().any(is_special)
}

fn joiner(pipeline: Pipeline) -> Joiner {
    pipeline.first().map_or(Joiner::And, |part| part.joiner)
}

/// Whether its first program judges the work. A search that finds nothing, or a clean-up, may fail and mean no harm.
fn is_check(pipeline: Pipeline) -> bool {
    pipeline.first().is_some_and(|part| !matches!(Invocation::of(part).role(), Role::Reader | Role::Chore))
}

fn always_passes(pipeline: Pipeline) -> bool {
    matches!(pipeline, [part] if matches!(part.words.as_slice(), ["true" | ":"] | ["exit", "0"] | ["echo" | "printf", ..]))
}

#[derive(Default)]
struct Rewritten {
    /// Each statement between `;`, and whether its failure must count.
    statements: Vec<(String, bool)>,
    is_changed: bool,
    /// Whether the last statement so far cannot fail.
    ends_passing: bool,
}

impl Rewritten {
    fn add_statement(&mut self, pipelines: &[Pipeline], output_matters: bool) {
        let (mut text, mut has_check) = (String::new(), false);
        for pipeline in pipelines {
            let is_fallback = has_check && joiner(pipeline) == Joiner::Or && always_passes(pipeline);
            let prints = pipeline.iter().any(|part| matches!(part.program(), "echo" | "printf"));
            if is_fallback && !(prints && output_matters) {
                self.is_changed = true;
                continue;
            }
            text += match joiner(pipeline) {
                _ if text.is_empty() => "",
                Joiner::Or => " || ",
                _ => " && ",
            };
            text += &self.pipeline(pipeline, output_matters);
            has_check |= is_check(pipeline);
        }
        let runs_tests = pipelines.iter().filter_map(|it| it.first()).any(|part| Invocation::of(part).runs_tests());
        self.ends_passing = pipelines.iter().all(|pipeline| always_passes(pipeline));
        // `./app; echo "exit $?"` is about what is printed. Otherwise a last `echo` only hides the failure before it.
        if let Some((_, counts)) = self.statements.last_mut().filter(|_| self.ends_passing && !output_matters) {
            *counts = true;
        }
        self.statements.push((text, runs_tests));
    }

    /// POSIX `sh` has no `pipefail`, so the first program's exit code travels on a descriptor of its own.
    fn pipeline(&mut self, pipeline: Pipeline, output_matters: bool) -> String {
        let texts: Vec<String> = pipeline.iter().map(|part| part.words.join(" ")).collect();
        let (Some((first, filters)), Some(first_part)) = (texts.split_first(), pipeline.first()) else {
            return String::new();
        };
        let only_displays = pipeline.iter().skip(1).all(|part| DISPLAYS.contains(&part.program()));
        if filters.is_empty() || !(only_displays || Invocation::of(first_part).runs_tests()) {
            return texts.join(" | ");
        }
        self.is_changed = true;
        // A check runs to its end, whatever `head` has seen. A reader such as `yes` may have no end.
        let drain = if is_check(pipeline) { "; code=$?; cat >/dev/null; exit $code" } else { "" };
        // In `pytest | grep -c SKIPPED`, exit code 1 from the search is an answer. From the tests it is a failure.
        let searches = output_matters && pipeline.last().is_some_and(|part| ["grep", "rg"].contains(&part.program()));
        let last = if searches { "$(($? > 1))" } else { "$?" };
        let filters = filters.join(" | ");
        format!(
            "( exec 4>&1; first=$( {{ {{ code=0; {first} 3>&- 4>&- || code=$?; echo $code >&3; }} | ( {filters}{drain} ) >&4; }} 3>&1 ); \
             last={last}; case $first in 0 | {BROKEN_PIPE}) exit $last;; *) exit $first;; esac )"
        )
    }

    fn finish(mut self) -> Option<String> {
        let (last, _) = self.statements.pop()?;
        if self.statements.iter().all(|(_, counts)| !counts) {
            let earlier = self.statements.into_iter().map(|(text, _)| text);
            return self.is_changed.then(|| earlier.chain([last]).collect::<Vec<_>>().join("; "));
        }
        // The subshell hands the code on, for an `echo $?` that follows.
        let note = |(text, counts): (String, bool)| match counts {
            true => format!("{text} || {{ planrail_failed=$?; (exit $planrail_failed); }}; "),
            false => format!("{text}; "),
        };
        let earlier: String = self.statements.into_iter().map(note).collect();
        Some(format!("{earlier}( {last} ); exit ${{planrail_failed:-$?}}"))
    }
}
