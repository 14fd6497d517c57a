//! Runs the conformance suite on `SetGrid`, as a grid and as an engine.

use gol_grid_set::SetGrid;

gol_conformance::conformance!(SetGrid, [Unbounded]);
// `stepper` names the module of tests that the macro writes.
gol_conformance::engine_conformance!(stepper, gol_core::Stepper::<SetGrid>::new(), [Unbounded]);
