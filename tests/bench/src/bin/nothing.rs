//! The cost of starting any Rust program.

fn main() {}
