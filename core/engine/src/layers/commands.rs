//! Deciding whether a layer may be recorded, and what it withdraws.

use planrail_base::error::Result;

use super::events::{LayerEvent, follow_model};
use super::state::LayerRecord;
use crate::run::{Command, Decision, refuse};

#[derive(Debug, Clone, PartialEq)]
pub enum LayerCommand {
    RecordLayer(LayerRecord),
}

impl From<LayerCommand> for Command {
    fn from(command: LayerCommand) -> Self {
        Self::Layer(command)
    }
}

impl Decision<'_> {
    pub(crate) fn handle_layer_command(&mut self, command: LayerCommand) -> Result<()> {
        match command {
            LayerCommand::RecordLayer(record) => self.record_layer(record)?,
        }
        Ok(())
    }

    fn record_layer(&mut self, record: LayerRecord) -> Result<()> {
        refuse(self.run.shape_gap())?;
        let old = self.run.layers.clone();
        let record = old.admit(record, self.run.approved.is_some())?;
        if self.run.approved.is_some() && old.has(record.layer()) {
            self.emit(LayerEvent::ApprovalWithdrawn {}.into());
        }
        self.emit(LayerEvent::LayerRecorded(record).into());
        if self.run.latest_contract().is_some() {
            let mut draft = self.run.latest_draft();
            draft.additions.guardrails = follow_model(draft.additions.guardrails, &old, &self.run.layers);
            self.contract_of(draft).into_iter().for_each(|contract| self.propose(contract));
        }
        Ok(())
    }
}
