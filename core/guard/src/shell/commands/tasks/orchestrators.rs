//! Tools that run several package scripts at once.

use planrail_base::paths::PathWildcard;
use serde_json::Value;

use super::package_scripts::{MANIFEST, manifest_in, run_script};
use super::workspaces::in_packages;
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::commands::owned;
use crate::shell::{Ran, Shell};

/// `turbo run` and `lerna run`. The tasks that these depend on are left to the check after the call.
pub(super) fn across_workspace(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-F --filter --scope --concurrency --output-logs --log-order --ui");
    let (own, passed_on) =
        arguments.operands.split_at_checked(arguments.separator.unwrap_or(arguments.operands.len()))?;
    let scripts = match own {
        _ if arguments.has("--dry --dry-run") => return None,
        ["run", scripts @ ..] => scripts,
        [first, ..] if name == "turbo" && !is_listed("gen generate prune link login watch daemon", first) => own,
        ["publish", ..] => {
            shell.destructive(&format!("`{name} publish` changes what is published"));
            return shell.opaque(&format!("`{name} publish` also changes the packages' versions"));
        }
        _ => return shell.run_from_tables(name, words),
    };
    let passed_on = owned(passed_on);
    let root = shell.folder_with(&format!("{name}.json")).unwrap_or_default();
    shell.run_task(&root, &format!("{name} run {}", scripts.join(" ")), |shell| {
        in_packages(shell, &arguments.values("-F --filter --scope"), &|shell| {
            for script in scripts {
                run_script(shell, script, &passed_on);
            }
        });
        (!scripts.iter().any(|script| script.contains('#'))).then_some(())
    })
}

pub(super) fn run_all(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "--max-parallel --npm-path");
    for pattern in arguments.operands.iter().take(arguments.separator.unwrap_or(usize::MAX)) {
        run_matching(shell, pattern);
    }
    None
}

pub(super) fn concurrently(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let valued = "-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes --restart-tries";
    for line in Arguments::new(words, valued).operands {
        match line.split_once(':').filter(|(manager, _)| is_listed("npm pnpm yarn bun", manager)) {
            Some((_, pattern)) => run_matching(shell, pattern),
            None => shell.task_line(line, &[]),
        }
    }
    None
}

/// Plays the scripts that a pattern such as `lint:*` matches. Words may follow the pattern.
fn run_matching(shell: &mut Shell, call: &str) {
    let mut words = call.split_whitespace();
    let pattern = PathWildcard::git(&words.next().unwrap_or_default().replace(':', "/"));
    let arguments: Vec<String> = words.filter(|word| *word != "--").map(String::from).collect();
    let manifest = shell.folder_with(MANIFEST).and_then(|folder| manifest_in(shell, &folder)).unwrap_or_default();
    let names = manifest.get("scripts").and_then(Value::as_object).into_iter().flat_map(|scripts| scripts.keys());
    let matching: Vec<&String> = names.filter(|name| pattern.matches(&name.replace(':', "/"))).collect();
    if matching.is_empty() {
        shell.simulation.unknown(&format!("planrail cannot find the script `{call}`"));
    }
    for name in matching {
        run_script(shell, name, &arguments);
    }
}
