//! Writing back to a goal file, in the encoding that the file came in.

use planrail_base::encoding::Encoding;
use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_base::paths::HostPath;
use planrail_plan::{GoalProgress, ParsedPlan, PlanError, PlanFile, PlanFiles, PlanReport, RuleSettings};

use crate::location::PlanLocation;

/// Returns whether the file changed.
pub(super) fn record(
    host: &dyn Host,
    site: &PlanLocation,
    files: &PlanFiles,
    reading: &ParsedPlan,
    report: &PlanReport,
) -> Result<bool> {
    let PlanFiles::Single(file) = files else { return Err(PlanError::NotAGoal(site.name.clone()).into()) };
    let Some(text) = planrail_plan::record_verdict(file, reading, report, &host.now()?.date())? else {
        return Ok(false);
    };
    rewrite(host, &site.path, &text)?;
    Ok(true)
}

/// Leaves any other plan alone, and also one that is gone or broken, which the run notices by itself.
pub fn keep_goal_file(
    host: &dyn Host,
    path: &HostPath,
    settings: &RuleSettings,
    progress: &GoalProgress,
) -> Result<()> {
    let Ok(text) = host.read_text(path) else { return Ok(()) };
    let file = PlanFile { name: planrail_base::paths::file_name(path).into(), text };
    if !planrail_plan::formats::looks_like_goal(&file) {
        return Ok(());
    }
    let Ok(reading) = planrail_plan::read(&PlanFiles::Single(file.clone())) else { return Ok(()) };
    let report = reading.judge(&file.name, settings, None);
    let text = planrail_plan::record_progress(&file, &reading, &report, progress, &host.now()?.date())?;
    text.map_or(Ok(()), |text| rewrite(host, path, &text))
}

fn rewrite(host: &dyn Host, path: &HostPath, text: &str) -> Result<()> {
    let encoding = Encoding::of(&host.read(path, 0, 3)?);
    host.replace_file(path, &encoding.encode(text))?;
    Ok(())
}
