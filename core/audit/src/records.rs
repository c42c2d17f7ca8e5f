//! Reading the records that a branch adds.

use planrail_base::error::Result;
use planrail_base::json;
use planrail_base::paths::RepoPath;
use planrail_engine::proof::{RECORD_FORMAT, RECORDS_FOLDER, RunRecord};

use crate::branch::Branch;
use crate::error::AuditError;

/// The oldest first.
pub(crate) fn added(branch: &Branch) -> Result<Vec<(RepoPath, RunRecord)>> {
    let (mut paths, earlier) = (branch.files_below(RECORDS_FOLDER)?, branch.earlier_files(&[RECORDS_FOLDER])?);
    paths.retain(|path| path.ends_with(".json") && !earlier.contains_key(path));
    paths.dedup();
    let mut records = Vec::new();
    for path in paths {
        let text = branch.host.read_optional_text(&branch.root.child(&path));
        if let Some(text) = text.map_err(|error| damaged(&path, &error))? {
            records.push((path.clone(), read(&path, &text)?));
        }
    }
    records.sort_by(|(_, left), (_, right)| left.finished.cmp(&right.finished));
    Ok(records)
}

fn read(path: &RepoPath, text: &str) -> Result<RunRecord, AuditError> {
    let mut record = json::parse(text, "it").map_err(|error| damaged(path, &error))?;
    match record.get("format").and_then(|format| format.as_u64()) {
        Some(format) if format > RECORD_FORMAT.into() => {
            return Err(AuditError::NewerRecord { path: path.clone(), format });
        }
        _ => {}
    }
    // The results are never read, so no edit of them can change an audit.
    record.as_object_mut().and_then(|fields| fields.remove("results"));
    json::decode(record, "it").map_err(|error| damaged(path, &error))
}

fn damaged(path: &RepoPath, cause: &dyn std::fmt::Display) -> AuditError {
    AuditError::DamagedRecord { path: path.clone(), cause: cause.to_string() }
}
