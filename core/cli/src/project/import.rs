//! `import`.

use planrail_base::error::Result;
use planrail_base::json;
use planrail_base::text::{clip, count};
use planrail_engine::run::Stage;
use planrail_engine::run::render::section;
use planrail_import::{ImportReport, ImportRequest, ImportedSource};

use crate::Outcome;
use crate::console::Console;

pub(super) fn run(dry_run: bool, console: &Console) -> Result<Outcome> {
    Ok(console
        .answer(&planrail_import::import_workflows(&console.workspace()?, ImportRequest { dry_run })?, report_text))
}

fn report_text(report: &ImportReport) -> String {
    if report.sources.is_empty() {
        return "Nothing to import: there is no .kkt, .kaizen, .zetetic/goals, .amaleh or .agents/kyro here.".into();
    }
    let is_in_flight = report
        .sources
        .iter()
        .flat_map(|source| &source.runs)
        .any(|run| run.is_new && !matches!(run.stage, Stage::Done | Stage::Abandoned));
    let closing = match (report.dry_run, is_in_flight) {
        (true, _) => "This was a dry run: nothing was written.",
        (false, true) => {
            "A run in flight needs a fresh approval and fresh proof. See `planrail status`, then `planrail next`."
        }
        (false, false) => "",
    };
    report.sources.iter().map(source_text).collect::<String>() + closing
}

fn source_text(source: &ImportedSource) -> String {
    let counts = [
        (source.runs.iter().filter(|run| run.is_new).count(), "run", "runs"),
        (source.scopes, "scope", "scopes"),
        (source.settings, "setting", "settings"),
        (source.rules, "rule", "rules"),
        (source.lessons, "lesson", "lessons"),
        (source.backlog, "backlog item", "backlog items"),
        (source.decisions, "decision", "decisions"),
        (source.debt, "debt item", "debt items"),
    ];
    let counts: Vec<String> = counts
        .into_iter()
        .filter(|(number, ..)| *number > 0)
        .map(|(number, one, many)| count(number, one, many))
        .collect();
    let summary = if counts.is_empty() { "nothing new".into() } else { counts.join(", ") };
    let runs = source.runs.iter().map(|run| {
        format!(
            "  {}: {}, from {}{}\n",
            run.id,
            json::wire_name(&run.stage),
            run.origin,
            if run.is_new { "" } else { " (already imported)" }
        )
    });
    let unmapped = source.unmapped.iter().flat_map(|item| {
        [format!("{}: {}", item.place, item.problem)]
            .into_iter()
            .chain(item.text.iter().map(|text| format!("  > {}", clip(text, 400))))
    });
    let workflow = json::wire_name(&source.workflow);
    format!(
        "{workflow} ({}): {summary}\n{}{}",
        source.path,
        runs.collect::<String>(),
        section(&format!("Not mapped from {workflow}"), unmapped)
    )
}
