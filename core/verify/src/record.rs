//! Writing a verdict back to its goal file, in the encoding that the file came in.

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
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(unit).collect();
    let bytes: Vec<u8> = match host.read(&site.path, 0, 3)?.as_slice() {
        [0xff, 0xfe, ..] => utf16(u16::to_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::to_be_bytes),
        [0xef, 0xbb, 0xbf] => format!("\u{feff}{text}").into_bytes(),
        _ => text.into_bytes(),
    };
    host.replace_file(&site.path, &bytes)?;
    Ok(true)
}
