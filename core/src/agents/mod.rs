//! Coding agents: their hook payloads, answers and settings.
