//! The shared suite.

use gol_grid_list::ListGrid;

gol_conformance::conformance!(ListGrid, [Unbounded]);
gol_conformance::engine_conformance!(stepper, gol_core::Stepper::<ListGrid>::new(), [Unbounded]);
