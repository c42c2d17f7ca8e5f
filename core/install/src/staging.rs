//! Replacing a person's file so that a killed process leaves no draft beside it.

use planrail_base::host::{Host, HostResult};
use planrail_base::paths::HostPath;

const STAGED: &str = "staged";

/// Writes the draft in `own_folder`, which git ignores. If that is on another disk, the draft lies beside the file.
pub(super) fn replace(host: &dyn Host, own_folder: &HostPath, path: &HostPath, text: &str) -> HostResult<()> {
    let staged = own_folder.child(&format!("{STAGED}.{}.tmp", host.process()?.pid));
    let move_in = || {
        host.replace_file(&staged, text.as_bytes())?;
        if let Some(existing) = host.stat(path)? {
            host.set_mode(&staged, existing.mode)?;
        }
        host.make_folder(&path.folder())?;
        host.rename(&staged, path)
    };
    if move_in().is_ok() {
        return host.sync(&path.folder());
    }
    let _ = host.remove(&staged);
    host.replace_file(path, text.as_bytes())
}

/// Removes the drafts that killed processes left in `own_folder`, or beside one of these files.
pub(super) fn clear_drafts<'p>(host: &dyn Host, own_folder: &HostPath, files: impl Iterator<Item = &'p HostPath>) {
    for file in files.cloned().chain([own_folder.child(STAGED)]) {
        let folder = file.folder();
        for entry in host.entries(&folder).unwrap_or_default() {
            if writer_of(&entry.name, file.file_name()).is_some_and(|pid| host.is_running(pid) == Ok(false)) {
                let _ = host.remove(&folder.child(&entry.name));
            }
        }
    }
}

/// A draft is named `FILE.PID.tmp`.
fn writer_of(draft: &str, file: &str) -> Option<u32> {
    let (pid, _) = draft.strip_prefix(file)?.strip_prefix('.')?.split_once(".tmp")?;
    pid.parse().ok().filter(|_| draft.ends_with(&format!(".{pid}.tmp")))
}
