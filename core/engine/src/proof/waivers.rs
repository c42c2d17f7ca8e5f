//! A person's word that a check need not pass.

use std::collections::BTreeSet;

use planrail_base::person_only::PersonOnly;
use planrail_base::text::{self, one_line};

use crate::run::{Contract, Decision, Event, Refusal};

impl Decision<'_> {
    pub(crate) fn waive(&mut self, names: &[String]) -> Result<(), Refusal> {
        if names.is_empty() {
            return Ok(());
        }
        self.require_person(PersonOnly::Approve)?;
        let contract = self.run.latest_contract().ok_or(Refusal::NoPlan)?;
        let mut commands = BTreeSet::new();
        for name in names {
            commands.extend(commands_named(contract, name)?);
        }
        self.emit(Event::Waived { commands });
        Ok(())
    }
}

/// A check's name is its command, or the id of the criterion or step that it is for.
fn commands_named(contract: &Contract, name: &str) -> Result<Vec<String>, Refusal> {
    let wanted = one_line(name);
    let all = || contract.commands().filter_map(|(subject, check)| Some((subject, check.command.clone()?)));
    let named = all().filter(|(subject, command)| subject.id() == Some(&wanted) || one_line(command) == wanted);
    let commands: Vec<String> = named.map(|(_, command)| command).collect();
    if commands.is_empty() {
        let known: Vec<String> = all().map(|(_, command)| command).collect();
        let nearest = known.iter().find(|command| command.contains(&wanted)).cloned();
        let nearest = nearest.or_else(|| text::nearest(name, known.iter().map(String::as_str)).map(String::from));
        return Err(Refusal::Unknown { what: "check", id: name.into(), nearest });
    }
    Ok(commands)
}
