//! The shared suite, as a grid and as an engine on every kernel.

use gol_grid_dense::{DenseEngine, DenseGrid, InstructionSet};

gol_conformance::conformance!(DenseGrid, [Unbounded, Finite, AllGrids]);
gol_conformance::engine_conformance!(
    engine,
    DenseEngine::with_instruction_set(set),
    [Unbounded, Finite, AllGrids, AllRules, Fast],
    for set in InstructionSet::available()
);
