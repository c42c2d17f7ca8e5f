//! What a hook's command line does when planrail is not there, as in a fresh worktree or a teammate's clone.

use super::program::Program;
use crate::HookEvent;

/// Follows the call of planrail. It also marks the rest of the line as planrail's own.
pub(super) const START: &str = " || { : planrail did not run; ";

const FIND_MAIN_CHECKOUT: &str = r#"main_checkout="$(dirname "$(git rev-parse --git-common-dir 2>/dev/null)")"; "#;
const HAS_UNFINISHED_RUN: &str = r#"grep -qs '"ending":null' "$main_checkout"/.planrail/runs/*/state.json "$(git rev-parse --show-toplevel 2>/dev/null)"/.planrail/runs/*/state.json"#;
const BLOCK: &str = "echo 'planrail cannot be started, and a run is unfinished. The person must install it again, or remove its hooks.' >&2; exit 2";
const NOTICE: &str = r#"echo '{"systemMessage":"planrail is not installed here, so nothing is guarded. Install its npm or Python package."}'"#;

/// The shell text that follows a hook's call. `arguments` are that call's, and `silence` is a command that gives no
/// opinion.
pub fn after_call(program: &Program, event: HookEvent, arguments: &str, silence: &str) -> String {
    let in_main_checkout = match program {
        Program::InProject(path) => format!("\"$main_checkout/{path}\" {arguments} || "),
        Program::OnPath | Program::Here(_) | Program::Missing => String::new(),
    };
    let last_resort = match event {
        HookEvent::PreTool => format!("if {HAS_UNFINISHED_RUN}; then {BLOCK}; else {silence}; fi"),
        HookEvent::SessionStart => NOTICE.into(),
        _ => silence.into(),
    };
    let finding = if event == HookEvent::PreTool || !in_main_checkout.is_empty() { FIND_MAIN_CHECKOUT } else { "" };
    format!("{START}{finding}{in_main_checkout}{last_resort}; }}")
}
