//! What can still be told from the words of a program that planrail does not know.

use super::base_name;
use crate::effect::Weight;
use crate::files::Last;
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::{Shell, WORK_PER_COMMAND, is_known};
use crate::simulation::Simulation;
use crate::view::EntryKind;

/// What most generators call their output.
const OUTPUTS: &str = "-o --out --output --outfile --out-file --output-file --outdir --outDir --out-dir --output-dir";
/// What most tools call a file that they only read.
const SETTINGS: &str = "-c --config --config-file --rules --template --sp-file";
/// These run a command among other files than the project's.
const REMOTE: &str = "ssh docker docker-compose podman kubectl oc adb vagrant heroku fly flyctl gcloud aws gsutil hdfs";
/// A wrapper has at most this many words of its own.
const MAX_OWN_WORDS: usize = 12;

pub(super) fn run(shell: &mut Shell, program: &str, words: &[String]) {
    let has_same_files = !is_listed(REMOTE, base_name(program));
    // The value may be a format and not a path, so only a block stops it.
    for output in Arguments::new(words, OUTPUTS).values(OUTPUTS).into_iter().filter(|_| has_same_files) {
        if output.contains(['/', '.']) || !is_known(output) || shell.is_folder(output) {
            shell.write_output(output, Weight::Faint);
        }
    }
    let arguments = Arguments::new(words, SETTINGS);
    if has_same_files && arguments.has("--in-place --inplace") {
        for operand in arguments.operands {
            if shell.kind(operand, Last::Follow) == Some(EntryKind::File) {
                shell.write(operand);
            }
        }
    }
    for start in 0..words.len().min(MAX_OWN_WORDS) {
        if let Some(command @ [name, _, ..]) = words.get(start..)
            && name.starts_with(|c: char| c.is_ascii_lowercase() || c == '.')
            && is_known(name)
        {
            try_as_wrapped(shell, command, has_same_files);
        }
    }
}

/// Plays the words apart from the call, since they may be no command at all.
fn try_as_wrapped(shell: &mut Shell, command: &[String], has_same_files: bool) -> Option<()> {
    shell.guesses_left = shell.guesses_left.checked_sub(1)?;
    let mut guess = Simulation::new(shell.simulation.files.view, shell.simulation.files.root);
    let mut inner = Shell::new(&mut guess, shell.policy, &shell.state.cwd, false);
    (inner.guesses_left, inner.depth, inner.work) = (0, shell.depth, shell.work);
    inner.run(command);
    let work = inner.work.saturating_sub(shell.work) + guess.effect_count() * WORK_PER_COMMAND / 8;
    shell.simulation.adopt_harm(guess, has_same_files);
    shell.spend(work)
}
