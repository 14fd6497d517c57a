//! Tests of the crate `gol` through its public API. They are modules of one program, so that they
//! are linked only once. `support` has the functions that they share.

mod agreement;
mod algebra;
mod bounded_grids;
mod conventions;
mod counting;
mod find;
mod generic;
mod memory;
mod serde;
mod simulation;
mod spaceships;
mod support;
mod until;
