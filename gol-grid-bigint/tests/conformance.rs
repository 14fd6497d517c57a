//! The shared suite.

use gol_grid_bigint::BigIntGrid;

gol_conformance::conformance!(BigIntGrid, [Unbounded, HugeCoordinates]);
gol_conformance::engine_conformance!(
    stepper,
    gol_core::Stepper::<BigIntGrid>::new(),
    [Unbounded, HugeCoordinates]
);
