//! Taking secrets out of a whole record.

use planrail_base::error::Result;
use planrail_base::redact;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) fn without_secrets<T: Serialize + DeserializeOwned>(record: &T) -> Result<T> {
    redact::each_text(record, &redact::secrets)
}
