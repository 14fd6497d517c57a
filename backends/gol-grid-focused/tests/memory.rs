//! Alone in its binary, because it counts every allocation of the process.

use std::alloc::System;

use gol_grid_focused::{Boundary, FocusedGrid};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn duplicate_and_coflat_map_take_memory_in_proportion_to_the_cells() {
    for side in [32, 320] {
        let grid = FocusedGrid::from_rows(vec![vec![1u32; side]; side], Boundary::Wrap).unwrap();
        let mut region = Region::new(ALLOCATOR);
        let _duplicated = grid.duplicate();
        let per_cell = region.change_and_reset().bytes_allocated / (side * side);
        assert!((1..=48).contains(&per_cell), "duplicate took {per_cell} bytes a cell at side {side}");
        let _sums = grid.coflat_map(FocusedGrid::local_sum);
        let per_cell = region.change().bytes_allocated / (side * side);
        assert!((1..=8).contains(&per_cell), "coflat_map took {per_cell} bytes a cell at side {side}");
    }
}
