//! Ids and hashes. Each kind has its own type, so that one cannot be passed for another. In JSON each is a string.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

/// Declares types that are made from text with `from` or `into`, and that read and compare as `str`.
macro_rules! id_types {
    ($($(#[$attribute:meta])* $name:ident;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str { &self.0 }
        }
        impl Deref for $name {
            type Target = str;
            fn deref(&self) -> &str { &self.0 }
        }
        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str { &self.0 }
        }
        impl Borrow<str> for $name {
            fn borrow(&self) -> &str { &self.0 }
        }
        impl From<String> for $name {
            fn from(text: String) -> Self { Self(text) }
        }
        impl From<&str> for $name {
            fn from(text: &str) -> Self { Self(text.into()) }
        }
        impl From<$name> for String {
            fn from(id: $name) -> Self { id.0 }
        }
        impl PartialEq<str> for $name {
            fn eq(&self, text: &str) -> bool { self.0 == text }
        }
        impl PartialEq<&str> for $name {
            fn eq(&self, text: &&str) -> bool { self.0 == *text }
        }
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result { fmt::Display::fmt(&self.0, formatter) }
        }
        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result { fmt::Debug::fmt(&self.0, formatter) }
        }
        impl JsonSchema for $name {
            fn inline_schema() -> bool { true }
            fn schema_name() -> Cow<'static, str> { String::schema_name() }
            fn json_schema(generator: &mut SchemaGenerator) -> Schema { String::json_schema(generator) }
        }
    )*};
}

id_types! {
    /// Names a run, and its folder.
    RunId;
    /// Names a step, or task, within its plan. The default is for a step that has not been numbered yet.
    #[derive(Default)]
    StepId;
    /// Names a criterion within its plan. The default is for a criterion that has not been numbered yet.
    #[derive(Default)]
    CriterionId;
    /// The SHA-256 of a contract's track, plan, guardrails and required checks.
    ContractHash;
    /// The SHA-256 of the path, mode and content of every unignored file in a tree.
    Fingerprint;
    /// One version of a file: git's mode, a colon and a hash.
    ContentId;
    /// The SHA-256 of something that is stored beside a run's log.
    BlobId;
    /// The full hash of a git commit.
    CommitId;
    /// The SHA-256 of a line of the log. The next event repeats it.
    EventHash;
}

/// What a path holds. Format 1 stores `Absent` as the empty string.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Content {
    #[default]
    Absent,
    Present(ContentId),
}

impl Content {
    pub fn id(&self) -> Option<&ContentId> {
        match self {
            Self::Absent => None,
            Self::Present(id) => Some(id),
        }
    }

    pub fn is_present(&self) -> bool {
        self.id().is_some()
    }
}

impl From<String> for Content {
    fn from(stored: String) -> Self {
        if stored.is_empty() { Self::Absent } else { Self::Present(stored.into()) }
    }
}

impl From<Content> for String {
    fn from(content: Content) -> Self {
        match content {
            Content::Absent => Self::new(),
            Content::Present(id) => id.into(),
        }
    }
}

/// For `#[serde(with)]` on an optional id that format 1 stores as the empty string when it is missing.
pub mod none_as_empty {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<Id: AsRef<str>, S: Serializer>(id: &Option<Id>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(id.as_ref().map_or("", AsRef::as_ref))
    }

    pub fn deserialize<'de, Id: From<String>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Id>, D::Error> {
        let stored = String::deserialize(deserializer)?;
        Ok((!stored.is_empty()).then(|| stored.into()))
    }
}
