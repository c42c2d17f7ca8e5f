//! The small wasm module: the guard, and the hosts that it looks through.

#![cfg(target_arch = "wasm32")]

mod guard;
mod host;
mod memory;
