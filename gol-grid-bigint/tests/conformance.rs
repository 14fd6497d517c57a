//! Runs the suite that every backend passes on `BigIntGrid`, as a grid and as an engine.

use gol_grid_bigint::BigIntGrid;

gol_conformance::conformance!(BigIntGrid, [Unbounded, HugeCoordinates]);
// The first argument names the module of tests that the macro makes.
gol_conformance::engine_conformance!(
    stepper,
    gol_core::Stepper::<BigIntGrid>::new(),
    [Unbounded, HugeCoordinates]
);
