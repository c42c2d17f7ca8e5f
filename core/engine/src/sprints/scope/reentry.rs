//! What a reader with no other context needs: the re-entry prompts and the handoff. Paths are relative to the
//! repository's root, so that they hold in any clone.

use planrail_base::text::{code_span, shell_word};

use super::report::debt_line;
use super::roadmap::{self, sections_text};
use super::sprint::Sprint;
use super::task::TaskMark;
use super::{Scope, front_matter};
use crate::document::{Document, inline, table_text};
use crate::run::Next;

pub const REENTRY_FILE: &str = "RE-ENTRY-PROMPTS.md";

const HYPOTHESES: &str = "Active Hypotheses";
const DECISIONS: &str = "Pending Decisions";
const CORRECTIONS: &str = "Corrections Applied";

/// The part of a handoff that only the agent knows. A list that is given replaces the last handoff's.
#[derive(Debug, Clone, Default)]
pub struct HandoffNotes {
    pub hypotheses: Option<Vec<String>>,
    pub decisions: Option<Vec<String>>,
    pub corrections: Option<Vec<String>>,
}

fn action_text(next: &Next) -> String {
    format!(
        "{}: {}.",
        if next.needs_person { "Waiting on a person" } else { "Next" },
        next.reason.trim_end_matches('.')
    )
}

fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}\n{fence}\n")
}

fn bullets(texts: impl IntoIterator<Item = String>) -> String {
    let bullets: String = texts.into_iter().map(|text| format!("- {}\n", inline(&text))).collect();
    if bullets.is_empty() { "- None\n".into() } else { bullets }
}

impl Scope {
    pub fn reentry_path(&self) -> String {
        format!("{}/{REENTRY_FILE}", self.folder)
    }

    /// A command of this scope's, such as `planrail sprint start --scope cart`.
    pub fn command(&self, verb: &str) -> String {
        format!("planrail {verb} --scope {}", shell_word(&self.name))
    }

    pub fn reentry_markdown(&self, now: &Next, date: &str) -> String {
        let (action, command) = (&action_text(now), now.command.as_deref());
        let mut now = roadmap::paragraph(&format!("{action} {}", now.instruction));
        let (name, folder) = (&self.name, &self.folder);
        let title = format!("{name} — Re-entry Prompts");
        let (start, next) = (self.command("sprint start"), self.command("scope next"));
        now.extend(command.map(|command| format!("\n{}", fenced(command))));
        if self.open_sprint().is_some() {
            now.push_str(&format!(
                "\nRuns are not in git. In a clone that has no run for this sprint, first run `{start}`.\n"
            ));
        }
        let rows = self.sprint_reports().into_iter().map(|sprint| {
            let file = sprint.file.map_or("(not yet generated)".into(), |file| code_span(&file));
            vec![sprint.number.to_string(), file, sprint.status.word().into()]
        });
        let latest = self.sprints.last().map(|sprint| sprint.document.name.as_str());
        let places = [("Roadmap", "ROADMAP.md"), ("Findings", "findings/"), ("Handoffs", "handoffs/")];
        let places = places.into_iter().map(|(what, path)| vec![what.into(), code_span(&format!("{folder}/{path}"))]);
        let places: Vec<_> = places.chain(latest.map(|file| vec!["Latest Sprint".into(), code_span(file)])).collect();
        let first = match latest {
            Some(_) => "The first sprint has been generated.".into(),
            None => format!("Read {folder}/ROADMAP.md and {folder}/findings/, then run `{next}` and do what it says."),
        };
        let following = match latest {
            Some(file) => {
                format!("Once sprint {} is closed, read the retro in {file}, then run `{start}`.", self.newest_number())
            }
            None => "The first sprint comes first.".into(),
        };
        let execute = match self.open_sprint() {
            Some(sprint) => format!(
                "Read {}. {} After each step, `{next}` says what follows.",
                sprint.document.name,
                inline(action)
            ),
            None => "No sprint is open.".into(),
        };
        let sections = [
            ("Next Action", now),
            ("Output Directory", fenced(folder)),
            ("Quick Reference", table_text(&["Sprint", "File", "Status"], &rows.collect::<Vec<_>>())),
            ("Dynamic Paths", table_text(&["Resource", "Path"], &places)),
            ("Scenario 1 — First Sprint", fenced(&first)),
            ("Scenario 2 — Next Sprint", fenced(&following)),
            ("Scenario 3 — Execute Current Sprint", fenced(&execute)),
            (
                "Scenario 4 — Check Project Status",
                fenced(&format!("Run `{}` and report progress and debt.", self.command("scope status"))),
            ),
        ];
        format!(
            "{}\n# {title}\n\n> Last updated: {date}\n> Current sprint: {}\n\nplanrail rewrites this file. Paths start at the repository's root.\n{}",
            front_matter(&title, name, "execution-plan", date, ""),
            self.sprints.last().map_or("none".into(), |sprint| sprint.number.to_string()),
            sections_text(2, &sections)
        )
    }

    /// Brings a handoff up to date. The agent's notes, and any section that a person added, stay as they are.
    pub fn update_handoff(&self, handoff: &mut Document, sprint: &Sprint, next: &Next, notes: &HandoffNotes) {
        let command = next.command.as_deref().map(code_span).unwrap_or_default();
        let status = self.status_of(sprint.number).word();
        let current = sprint.current_task().filter(|_| !sprint.is_closed());
        let state = [
            format!("Active sprint: Sprint {} ({status}), in {}", sprint.number, code_span(&sprint.document.name)),
            format!("Tasks completed: {}/{}", sprint.done_count(), sprint.tasks.len()),
            format!("Current task: {}", current.map_or("none".into(), |task| format!("{} — {}", task.id, task.title))),
            format!("Phase: {}", current.map_or("none", |task| &task.phase)),
            format!(
                "Last checkpoint: {}",
                sprint.last_checkpoint().map_or("none".into(), |phase| format!("{phase} complete"))
            ),
            format!("Technical {}", debt_line(&self.debt())),
        ];
        let blocked = sprint.tasks().filter(|task| task.mark == TaskMark::Blocked);
        let blockers = blocked.map(|task| format!("{}: {}", task.id, task.reason.as_ref().unwrap_or(&task.title)));
        let files = current.into_iter().flat_map(|task| &task.files).map(|file| code_span(file));
        let given = |notes: &Option<Vec<String>>| notes.clone().map(bullets);
        let sections = [
            (2, "Sprint State", Some(bullets(state))),
            (3, HYPOTHESES, given(&notes.hypotheses)),
            (3, DECISIONS, given(&notes.decisions)),
            (3, "Identified Blockers", Some(bullets(blockers))),
            (
                3,
                "Next Action",
                Some(format!("1. {} {command}", inline(&action_text(next))).trim_end().to_owned() + "\n"),
            ),
            (3, CORRECTIONS, given(&notes.corrections)),
            (3, "Rules Triggered", Some(bullets(sprint.learned()))),
            (3, "Key Files", Some(bullets(files))),
        ];
        for (level, title, body) in sections {
            match (handoff.section(title), body) {
                (Some(section), Some(body)) => {
                    let is_last = section.own.end == handoff.all().end;
                    handoff.replace(section.own, &format!("{body}{}", if is_last { "" } else { "\n" }));
                }
                (Some(_), None) => {}
                (None, body) => {
                    let body = body.unwrap_or_else(|| bullets([]));
                    handoff.append_block(handoff.all(), &format!("{} {title}\n{body}", "#".repeat(level)));
                }
            }
        }
    }
}
