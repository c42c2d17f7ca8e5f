//! Each target hands bytes to the core, on a disk in memory. An error is fine; a panic is not.

mod calls;
mod checks;
mod plans;
mod projects;
mod record;
mod state;

/// Answers with a few words on what was read, which show whether an input reaches the code that it is meant for.
pub type Target = fn(&[u8]) -> String;

pub const TARGETS: [(&str, Target); 12] = [
    ("plans", plans::verify),
    ("plan-mode", plans::plan_mode),
    ("shell", calls::shell),
    ("powershell", calls::powershell),
    ("tasks", calls::tasks),
    ("hooks", calls::hooks),
    ("summaries", checks::summaries),
    ("harness", checks::harness),
    ("redaction", checks::redaction),
    ("record", record::audit),
    ("imports", state::imports),
    ("log", state::log),
];

pub fn target(name: &str) -> Target {
    TARGETS.iter().find(|(known, _)| *known == name).expect("a target of that name").1
}
