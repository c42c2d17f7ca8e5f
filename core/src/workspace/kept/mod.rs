//! Copies of files that git does not hold, made before an agent's call can destroy them.

mod authors;
mod before_call;
mod store;

pub(super) use authors::Author;
