//! What a long run needs: the trait for engines, and the caller's control of time, threads and memory.

pub(crate) mod control;
pub(crate) mod engine;
mod memory;
pub(crate) mod stepper;
