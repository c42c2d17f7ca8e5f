//! What the in-process tests share.
