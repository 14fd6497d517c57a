//! The shared suite.

use gol_grid_set::SetGrid;

gol_conformance::conformance!(SetGrid, [Unbounded]);
gol_conformance::engine_conformance!(stepper, gol_core::Stepper::<SetGrid>::new(), [Unbounded]);
