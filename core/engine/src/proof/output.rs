//! How much of a check's output is kept.

const LOG_CHARACTERS: usize = 64 * 1024;
const EXCERPT_LINES: usize = 20;

/// The last lines of a check's output.
pub fn excerpt(output: &str) -> String {
    let mut lines: Vec<_> = output
        .trim_end()
        .lines()
        .rev()
        .take(EXCERPT_LINES)
        .map(|line| line.chars().take(200).collect::<String>())
        .collect();
    lines.reverse();
    lines.join("\n")
}

/// The start and the end of long output.
pub(super) fn bounded(output: &str, already_omitted: u64) -> String {
    let excess = output.chars().count().saturating_sub(LOG_CHARACTERS);
    if excess == 0 && already_omitted == 0 {
        return output.into();
    }
    let mut characters = output.chars();
    let start: String = characters.by_ref().take(LOG_CHARACTERS / 2).collect();
    format!("{start}\n[the middle of the output is left out]\n{}", characters.skip(excess).collect::<String>())
}
