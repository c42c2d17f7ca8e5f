//! A caller's own tool, read as the caller describes it.

use planrail_base::text::shell_word;
use planrail_base::tool_call::DeclaredTool;
use serde_json::Value;

use super::{as_agents_read, folder_from, in_separate_shells, one_or_many};
use crate::policy::Policy;
use crate::simulation::Simulation;
use crate::{patch, shell};

/// None if the input has none of the declared keys, or has something other than text under one.
pub(super) fn play(
    simulation: &mut Simulation,
    tool: &DeclaredTool,
    input: &Value,
    cwd: &str,
    policy: &Policy,
) -> Option<()> {
    let mut is_all_text = true;
    let mut under = |keys: &[String]| -> Vec<&str> {
        let values: Vec<&Value> = keys.iter().flat_map(|key| values_at(input, key)).collect();
        is_all_text &= values.iter().all(|value| value.is_string());
        values.into_iter().filter_map(Value::as_str).collect()
    };
    let (written, deleted, patches) = (under(&tool.writes), under(&tool.deletes), under(tool.patch.as_slice()));
    let (mut commands, argv) = (under(tool.command.as_slice()), under(tool.argv.as_slice()));
    let cwd = folder_from(simulation, cwd, under(tool.cwd.as_slice()).first().copied());
    let program = argv.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ");
    commands.extend((!argv.is_empty()).then_some(program.as_str()));

    // The shell goes first, because it may start the simulation over for a closer look.
    if !commands.is_empty() {
        shell::play(simulation, policy, &cwd, &in_separate_shells(&commands));
    }
    for text in &patches {
        if patch::unified(text).is_empty() || text.trim_start().starts_with("*** ") {
            patch::apply_patch(simulation, &cwd, text);
        } else {
            shell::play_diff(simulation, policy, &cwd, text);
        }
    }
    for path in &deleted {
        simulation.delete(&cwd, &as_agents_read(simulation, &cwd, path));
    }
    for path in &written {
        simulation.write(&cwd, &as_agents_read(simulation, &cwd, path));
    }
    let says_nothing = [written, deleted, patches, commands].iter().all(Vec::is_empty);
    (is_all_text && (tool.read_only || !says_nothing)).then_some(())
}

/// Models send null for an optional input, so that counts as absent.
fn values_at<'v>(input: &'v Value, key: &str) -> Vec<&'v Value> {
    key.split('.').fold(vec![input], |found, name| {
        let inner = found.into_iter().filter_map(|value| value.get(name));
        inner.flat_map(one_or_many).filter(|value| !value.is_null()).collect()
    })
}
