//! Reading a shell command.

use super::Policy;
use super::scene::Scene;

pub(super) fn play(scene: &mut Scene, _policy: &Policy, _cwd: &str, _command: &str) {
    scene.opaque("it is a shell command");
}

pub(super) fn play_powershell(scene: &mut Scene, _policy: &Policy, _cwd: &str, _command: &str) {
    scene.opaque("it is a PowerShell command");
}
