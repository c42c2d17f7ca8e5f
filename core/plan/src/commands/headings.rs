//! The headings, labels and tags under which a plan says how its work is checked.

use planrail_markdown::inline;

use super::sentences::Setting;
use super::vocabulary::{any_listed, any_within, is_listed, plain_words};

const CHECKING: &str = "verification verifications verify validation validate acceptance gates gate checks criteria \
    done dod ac qa checkpoint verificación verificação vérification validación validação";
const TESTING: &str = "test tests testing";
const CHECKING_UNSPACED: &str = "検証 受け入れ 完了条件 動作確認 验证 验收 검증";
/// The other words that such a heading may have. One with any more, such as `Input validation`, is about the work.
const COMPANY: &str = "and plan strategy steps step commands command final quality definition of success automated \
    automatic checklist how to end e2e build lint run running local full overall the independent unit integration \
    regression exit completion phase task part post implementation when approach contract suite polish cleanup ci \
    manual required all summary this it";
/// Nothing under these is to be run as the work is done.
const ASIDES: &str = "manual manually rollback troubleshooting optional deferred future baseline human uat";
const TAGS: [&str; 5] = ["verify", "verification", "success_criteria", "acceptance_criteria", "done"];

/// What a heading or a label says of the commands under it, if anything.
pub(super) fn setting_under(title: &str) -> Option<Setting> {
    let title = inline::start_of(title, 120);
    let words = title_words(title);
    let is_manual = words.first().is_some_and(|word| is_listed(ASIDES, word))
        || (any_listed("manual", &plain_words(title)) && any_listed(CHECKING, &words));
    let is_known = |word: &String| [CHECKING, TESTING, COMPANY].iter().any(|list| is_listed(list, word));
    let has_topic = any_listed(CHECKING, &words) || any_listed(TESTING, &words);
    if (is_manual && !any_listed("automated and", &plain_words(title))) || any_within("手動 手动 수동", title) {
        Some(Setting::Manual)
    } else if (has_topic && words.iter().all(is_known)) || words == ["concrete", "steps"] {
        Some(Setting::Verification)
    } else {
        (title.chars().count() <= 12 && any_within(CHECKING_UNSPACED, title)).then_some(Setting::Verification)
    }
}

/// Whether a heading speaks of tests alone. In a design or a spec, that section gives examples and no checks.
pub(super) fn is_only_about_tests(title: &str) -> bool {
    !any_listed(CHECKING, &title_words(title)) && !any_within(CHECKING_UNSPACED, title)
}

/// Without numbers, and without what is in brackets or after a dash. In `Step 7 — QA`, the title follows the dash.
fn title_words(title: &str) -> Vec<String> {
    let is_word = |word: &String| word == "e2e" || !word.contains(|c: char| c.is_ascii_digit());
    let parts = inline::outside_brackets(title).next().unwrap_or_default().split(" — ");
    let mut parts = parts.map(|part| plain_words(part).into_iter().filter(is_word).collect::<Vec<_>>());
    parts.find(|words| !words.iter().all(|word| is_listed("step task phase part", word))).unwrap_or_default()
}

/// The text without GSD's tags for checks, and whether it opens and closes one.
pub(super) fn untagged(text: &str) -> (&str, bool, bool) {
    let opened = TAGS.iter().find_map(|tag| text.strip_prefix('<')?.strip_prefix(tag)?.strip_prefix('>'));
    let rest = opened.unwrap_or(text);
    let closed = TAGS.iter().find_map(|tag| rest.strip_suffix('>')?.strip_suffix(tag)?.strip_suffix("</"));
    (closed.unwrap_or(rest).trim(), opened.is_some(), closed.is_some())
}
