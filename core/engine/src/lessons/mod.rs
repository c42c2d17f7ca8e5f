//! What a project has learned: its rules, and reviewers' lessons.

mod commands;
mod events;
mod guarding;
pub mod memory;
mod rule_book;
mod verbs;

pub use commands::LessonCommand;
pub use events::{Deviation, LessonEvent};
pub(crate) use guarding::hold_to_rules;
pub use rule_book::{LearnedRule, MAX_ACTIVE_RULES, RuleBook, RuleCategory, highest_rule_mentioned, rule_id};
pub(crate) use verbs::learn_from_review;
pub use verbs::{
    DiscardRuleRequest, MemoryRequest, PROPOSALS, ProposeRuleRequest, RuleChange, RuleOrigin, RuleReasonRequest,
    RulesReport, RulesRequest, SaveRuleRequest, deprecate_rule, deviate_from_rule, discard_rule, last_rule_number,
    memory, memory_file, propose_rule, rule_book, rules, save_rule,
};
