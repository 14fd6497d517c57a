//! Runs the conformance suite on `BigIntGrid`, as a grid and as an engine.

use gol_grid_bigint::BigIntGrid;

gol_conformance::conformance!(BigIntGrid, [Unbounded, HugeCoordinates]);
// `stepper` names the module of tests that the macro writes.
gol_conformance::engine_conformance!(
    stepper,
    gol_core::Stepper::<BigIntGrid>::new(),
    [Unbounded, HugeCoordinates]
);
