//! Telling when a request largely repeats an earlier one.

use std::collections::BTreeSet;

const THRESHOLD: f64 = 0.3;

/// Words that say nothing about a request's subject.
const STOP_WORDS: &str = "about after again also another because been before being between both change could does done \
    each every from have here into just like make more most much must need needs only other over pass passes please \
    same should some still such sure test tests than that their them then there these they this those through under \
    update very want were what when where which while will with without work works would your";

/// The share of the smaller text's words that the other has too, if that is enough to call it a repeat.
/// One word in common is chance, unless neither text has another.
pub fn repeat_share(request: &str, earlier: &str) -> Option<f64> {
    let (own, theirs) = (subject_words(request), subject_words(earlier));
    let shared = own.intersection(&theirs).count();
    let share = shared as f64 / own.len().min(theirs.len()).max(1) as f64;
    (share >= THRESHOLD && (shared > 1 || own == theirs)).then_some(share)
}

/// Words of four letters or more. Chinese and Japanese have no spaces, so there each pair of characters is a word.
pub(crate) fn subject_words(text: &str) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for word in text.to_lowercase().split(|c: char| !c.is_alphanumeric()) {
        let letters: Vec<char> = word.chars().collect();
        if letters.iter().any(|c| matches!(c, '\u{3040}'..='\u{9fff}')) {
            words.extend(letters.windows(2).map(String::from_iter));
        } else if letters.len() >= 4 && !STOP_WORDS.split(' ').any(|stop| stop == word) {
            words.insert(word.into());
        }
    }
    words
}
