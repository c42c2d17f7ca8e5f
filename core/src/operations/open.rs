//! Opening a workspace from a package.

use planrail_base::paths::HostPath;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Registry;

/// Opening needs only the workspace's options.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OpenRequest {}

/// Where a workspace is. A package keeps this, so that a later change of folder does not move it.
#[derive(Serialize, JsonSchema)]
struct OpenedWorkspace {
    /// The folder that holds `.planrail/`, or will.
    root: HostPath,
    /// Where relative paths in requests start.
    folder: HostPath,
}

pub(super) fn register(registry: &mut impl Registry) {
    registry.plumbing("open", |workspace, OpenRequest {}| {
        Ok(OpenedWorkspace { root: workspace.root.clone(), folder: workspace.folder.clone() })
    });
}
