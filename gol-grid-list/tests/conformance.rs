//! Runs the conformance suite on `ListGrid`, as a grid and as an engine.

use gol_grid_list::ListGrid;

gol_conformance::conformance!(ListGrid, [Unbounded]);
// `stepper` names the module of tests that the macro writes.
gol_conformance::engine_conformance!(stepper, gol_core::Stepper::<ListGrid>::new(), [Unbounded]);
