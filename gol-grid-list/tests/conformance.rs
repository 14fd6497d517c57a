//! Runs the test suite that every backend must pass.

use gol_grid_list::ListGrid;

gol_conformance::conformance!(ListGrid, [Unbounded]);
// This tests the grid as an engine. `stepper` names the module that holds those tests.
gol_conformance::engine_conformance!(stepper, gol_core::Stepper::<ListGrid>::new(), [Unbounded]);
