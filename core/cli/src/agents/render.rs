//! The installer's and the doctor's answers, for a terminal.

use planrail_base::text;
use planrail_install::{DoctorCheck, DoctorReport, Health, InstallAction, InstallChange, InstallReport, Skills};

pub(super) fn changes(report: &InstallReport, done: &str) -> String {
    let line = |file: &InstallChange| {
        let (done, planned) = match file.action {
            InstallAction::Created => ("created", "create"),
            InstallAction::Updated => ("updated", "update"),
            InstallAction::Removed => ("removed", "remove"),
            InstallAction::LeftAlone => return Some(format!("  left alone: {}", file.reason.as_ref()?)),
            InstallAction::Unchanged => return None,
        };
        Some(format!("  {} {}", if report.dry_run { planned } else { done }, file.path))
    };
    let lines: Vec<_> = report.files.iter().filter_map(line).collect();
    let agents = text::list(report.agents.iter().map(|agent| agent.title()));
    let heading = match (lines.is_empty(), agents.is_empty()) {
        (true, true) => "planrail is not installed there; nothing changed.".into(),
        (true, false) => format!("Up to date for {agents}; nothing changed."),
        _ if report.dry_run => "A dry run; nothing changed. It would:".into(),
        _ if report.files.iter().any(|file| file.action == InstallAction::LeftAlone) => format!("{done} in part:"),
        (false, true) => format!("{done}:"),
        (false, false) => format!("{done} for {agents}:"),
    };
    [heading].into_iter().chain(lines).chain(report.notes.iter().cloned()).collect::<Vec<_>>().join("\n")
}

pub(super) fn doctor(report: &DoctorReport) -> String {
    let line = |check: &DoctorCheck| {
        let status = match check.status {
            Health::Ok => "ok",
            Health::Warning => "warning",
            Health::Error => "error",
        };
        let agent = check.agent.map(|agent| format!("{}: ", agent.name())).unwrap_or_default();
        let help = check.help.as_ref().map(|help| format!("        help: {help}\n")).unwrap_or_default();
        format!("{status:<7} {agent}{}\n{help}", check.message)
    };
    report.checks.iter().map(line).collect()
}

pub(super) fn skills(skills: &Skills) -> String {
    let commands = skills.commands.iter().map(|text| (text.name.as_str(), text.description.as_str()));
    let texts = [("instructions", "The block that is always loaded"), ("planrail", "The main skill")];
    texts.into_iter().chain(commands).map(|(name, description)| format!("{name:<13} {description}\n")).collect()
}
