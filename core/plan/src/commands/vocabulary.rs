//! Lists of words, kept as one string each so that the tables stay short.

/// Whether a list with spaces between its words holds this one.
pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.contains(word) && list.split_ascii_whitespace().any(|listed| listed == word)
}

pub(super) fn any_listed<T: AsRef<str>>(list: &str, words: &[T]) -> bool {
    words.iter().any(|word| is_listed(list, word.as_ref()))
}

/// Whether the text holds one of the list's entries. For languages that put no spaces between words.
pub(super) fn any_within(list: &str, text: &str) -> bool {
    !text.is_ascii() && list.split_ascii_whitespace().any(|listed| text.contains(listed))
}

/// In lower case, without punctuation. `don't` is `dont`, and `non-zero` is `non` and `zero`.
pub(super) fn plain_words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}
