//! Runs the suite that every backend must pass: first on the grid itself, and then on the engine
//! that `Stepper` makes of it.

use gol_grid_set::SetGrid;

gol_conformance::conformance!(SetGrid, [Unbounded]);
// The first argument names the module of tests that the macro writes.
gol_conformance::engine_conformance!(stepper, gol_core::Stepper::<SetGrid>::new(), [Unbounded]);
