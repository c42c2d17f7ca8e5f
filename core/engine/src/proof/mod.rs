//! Running checks, what counts as proof, waivers and the certificate.

mod certificate;
mod outcome;
mod validate;
mod waivers;

pub use certificate::Certificate;
pub use outcome::{Attestation, CheckOutcome, Proof, ProofStatus, proof_key};
pub use validate::{ValidateRequest, ValidationReport, validate};
