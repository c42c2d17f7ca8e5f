//! What outlives a run: rules, memory, backlog, scopes and debt.
