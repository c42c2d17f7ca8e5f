//! The arguments of `plan` and `amend`.

use planrail_base::error::Result;
use planrail_engine::run::PlanRequest;

use crate::console::Console;

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// The plan's file or folder, or - for standard input. If left out, the run's plan is read again
    path: Option<String>,
    /// The same as PATH
    #[arg(long, value_name = "FILE", conflicts_with = "path")]
    file: Option<String>,
    /// Also allow these paths; may be repeated
    #[arg(long, value_name = "GLOB")]
    allow: Vec<String>,
    /// Also block these paths; may be repeated
    #[arg(long, value_name = "GLOB")]
    block: Vec<String>,
    /// Also require this command to pass; may be repeated
    #[arg(long, value_name = "COMMAND")]
    require: Vec<String>,
    /// Why the plan changed
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

impl Plan {
    pub fn request(self, console: &Console) -> Result<PlanRequest> {
        let Self { path, file, allow, block, require, reason } = self;
        let mut path = path.or(file);
        let text = path.take_if(|path| path == "-").map(|dash| console.read_text(&dash)).transpose()?;
        Ok(PlanRequest { path, text, plan: None, allow, block, require, reason })
    }
}
