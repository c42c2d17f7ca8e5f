//! Writing a verdict back to its goal file, in the encoding that the file came in.

use planrail_base::encoding::Encoding;
use planrail_base::error::Result;
use planrail_base::host::Host;
use planrail_plan::{ParsedPlan, PlanError, PlanFiles, PlanReport};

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
    let encoding = Encoding::of(&host.read(&site.path, 0, 3)?);
    host.replace_file(&site.path, &encoding.encode(&text))?;
    Ok(true)
}
