//! Running checks, what counts as proof, waivers and the certificate.

mod batch;
mod certificate;
mod compare;
mod final_checks;
mod outcome;
mod output;
mod record;
mod session;
mod validate;
mod waivers;
mod work;
mod work_diff;

pub use certificate::Certificate;
pub(crate) use outcome::parts_of_key;
pub use outcome::{Attestation, Proof, ProofStatus, proof_key};
pub use output::excerpt;
pub use planrail_trial::{CheckOutcome, Comparison, WithApprovedCode, WithApprovedTests};
pub(crate) use record::write_record;
pub use record::{
    RECORD_FORMAT, RECORDS_FOLDER, RecordedApproval, RecordedCheck, RecordedContract, RecordedFile, RunRecord,
};
pub use validate::{ValidateRequest, ValidationReport, validate};
pub use work::{Ring, WorkCheck, WorkFile, WorkSummary};
pub(crate) use work_diff::keep_work_diff;
pub use work_diff::work_diff;
