//! Running checks, what counts as proof, waivers and the certificate.

mod certificate;
mod compare;
mod final_checks;
mod outcome;
mod validate;
mod waivers;
mod work;

pub use certificate::Certificate;
pub use outcome::{Attestation, Proof, ProofStatus, proof_key};
pub use planrail_trial::{CheckOutcome, Comparison, WithApprovedCode, WithApprovedTests};
pub use validate::{ValidateRequest, ValidationReport, validate};
pub use work::{Ring, WorkCheck, WorkFile, WorkSummary};
