//! Run from the repository's root. With `--check` it writes nothing, and fails if a file is stale.

mod commands;
mod contract;
mod names;
mod python;
mod reference;
mod rules;
mod shape;
#[cfg(test)]
mod tests;
mod typescript;

use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

use contract::Contract;
use planrail_core::RunRecord;

const NOTICE: &str = "Generated from the core by `make generate`. Do not edit.";

fn files(contract: &Contract) -> Vec<(&'static str, String)> {
    let (python_types, python_operations) = python::modules(contract);
    vec![
        ("python/planrail/schema.json", format!("{:#}\n", contract.schema)),
        ("python/planrail/types.py", python_types),
        ("python/planrail/_operations.py", python_operations),
        ("npm/src/generated/types.ts", typescript::types(contract)),
        ("npm/src/generated/functions.ts", typescript::functions(contract)),
        ("npm/src/generated/methods.ts", typescript::methods(contract)),
        ("npm/src/generated/constants.ts", typescript::constants()),
        ("docs/reference/operations.md", reference::operations(contract)),
        ("docs/reference/types.md", reference::types(contract)),
        ("docs/reference/rules.md", rules::page()),
        ("docs/reference/record.schema.json", format!("{:#}\n", schemars::schema_for!(RunRecord).as_value())),
        ("docs/reference/commands.md", commands::page()),
    ]
}

fn main() -> io::Result<ExitCode> {
    let only_check = std::env::args().any(|argument| argument == "--check");
    let contract = Contract::of_the_core();
    let mut problems = contract.name_clashes();
    for (path, text) in files(&contract) {
        if fs::read_to_string(path).is_ok_and(|found| found == text) {
            continue;
        }
        if only_check {
            problems.push(format!("{path} is stale: run `make generate`"));
        } else {
            Path::new(path).parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, text)?;
        }
    }
    problems.iter().for_each(|problem| eprintln!("{problem}"));
    Ok(if only_check && !problems.is_empty() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
