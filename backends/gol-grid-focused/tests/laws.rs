//! Tests `FocusedGrid` against the functor and comonad laws, Conway's four rules, and the suite
//! that every backend must pass.
//!
//! The functor laws say how `map` must behave. The comonad laws say how `extract`, `coflat_map` and
//! `duplicate` must fit together.

use std::iter::Sum;

use gol_core::CellState::{self, Alive, Dead};
use gol_core::{Stepper, tick};
use gol_grid_focused::{Boundary, FocusedGrid, ShapeError, conway_step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

// The suite tests the grid directly, and also through `Stepper`, which makes a grid an engine.
gol_conformance::conformance!(FocusedGrid<CellState>, [Finite]);
// `stepper` is the name of the test module that this makes.
gol_conformance::engine_conformance!(stepper, Stepper::<FocusedGrid<CellState>>::new(), [Finite]);

fn boundaries() -> impl Strategy<Value = Boundary> {
    select(vec![Boundary::Wrap, Boundary::Dead])
}

/// Grids of up to 4x4 small numbers, with any boundary and any focus.
fn grids() -> impl Strategy<Value = FocusedGrid<i32>> {
    let sizes = (1..5usize, 1..5usize);
    let ingredients = sizes.prop_flat_map(|(width, height)| {
        let rows = vec(vec(-99..99, width), height);
        (rows, boundaries(), 0..width, 0..height)
    });
    ingredients.prop_map(|(rows, boundary, focus_column, focus_row)| {
        let grid = FocusedGrid::from_rows(rows, boundary).unwrap();
        grid.with_focus(focus_column, focus_row).unwrap()
    })
}

/// Eight cells in a random order, of which `alive_count` are alive.
fn shuffled_neighbours(alive_count: usize) -> impl Strategy<Value = Vec<CellState>> {
    let mut cells = vec![Dead; 8];
    cells[..alive_count].fill(Alive);
    Just(cells).prop_shuffle()
}

/// Grids of 3x3 cells that are focused on the centre. Each grid picks a number from
/// `alive_counts`, and has that many alive cells around the centre.
fn neighbourhoods(
    centre: CellState,
    alive_counts: &'static [usize],
) -> impl Strategy<Value = FocusedGrid<CellState>> {
    let neighbours = select(alive_counts).prop_flat_map(shuffled_neighbours);
    (neighbours, boundaries()).prop_map(move |(cells, boundary)| {
        let rows = [
            [cells[0], cells[1], cells[2]],
            [cells[3], centre, cells[4]],
            [cells[5], cells[6], cells[7]],
        ];
        let grid = FocusedGrid::from_rows(rows, boundary).unwrap();
        grid.with_focus(1, 1).unwrap()
    })
}

/// An example of a function that depends on both the focus and its surroundings.
fn slope(grid: &FocusedGrid<i32>) -> i32 {
    // Any value will do.
    const VALUE_PAST_THE_EDGE: i32 = 7;
    let right = grid.peek(1, 0).unwrap_or(&VALUE_PAST_THE_EDGE);
    right - grid.extract()
}

/// Makes every run test the same cases, and write no files.
fn repeatable_config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(repeatable_config())]

    #[test]
    fn mapping_the_identity_changes_nothing(grid in grids()) {
        prop_assert_eq!(grid.map(|&value| value), grid);
    }

    #[test]
    fn maps_compose(grid in grids()) {
        let in_two_steps = grid.map(|value| value + 1).map(|value| value * 3);
        let in_one_step = grid.map(|value| (value + 1) * 3);
        prop_assert_eq!(in_two_steps, in_one_step);
    }

    #[test]
    fn coflat_map_of_extract_changes_nothing(grid in grids()) {
        prop_assert_eq!(grid.coflat_map(|view| *view.extract()), grid);
    }

    #[test]
    fn extract_after_coflat_map_equals_calling_the_function(grid in grids()) {
        prop_assert_eq!(*grid.coflat_map(slope).extract(), slope(&grid));
    }

    #[test]
    fn coflat_map_is_associative(grid in grids()) {
        let in_two_steps = grid.coflat_map(slope).coflat_map(FocusedGrid::local_sum);
        let in_one_step = grid.coflat_map(|view| view.coflat_map(slope).local_sum());
        prop_assert_eq!(in_two_steps, in_one_step);
    }

    #[test]
    fn duplicate_obeys_the_comonad_laws(grid in grids()) {
        let duplicated = grid.duplicate();
        // Extracting undoes `duplicate`, whether from the outer grid or from each inner one.
        prop_assert_eq!(duplicated.extract(), &grid);
        prop_assert_eq!(&duplicated.map(|view| *view.extract()), &grid);
        // Duplicating the outer grid is the same as duplicating each inner one.
        prop_assert_eq!(duplicated.duplicate(), duplicated.map(FocusedGrid::duplicate));
        // `coflat_map` is `duplicate` followed by `map`.
        prop_assert_eq!(duplicated.map(slope), grid.coflat_map(slope));
    }

    #[test]
    fn alive_with_two_or_three_neighbours_stays_alive(grid in neighbourhoods(Alive, &[2, 3])) {
        prop_assert_eq!(conway_step(&grid), Alive);
    }

    #[test]
    fn alive_with_any_other_number_dies(grid in neighbourhoods(Alive, &[0, 1, 4, 5, 6, 7, 8])) {
        prop_assert_eq!(conway_step(&grid), Dead);
    }

    #[test]
    fn dead_with_exactly_three_neighbours_is_born(grid in neighbourhoods(Dead, &[3])) {
        prop_assert_eq!(conway_step(&grid), Alive);
    }

    #[test]
    fn dead_with_any_other_number_stays_dead(
        grid in neighbourhoods(Dead, &[0, 1, 2, 4, 5, 6, 7, 8]),
    ) {
        prop_assert_eq!(conway_step(&grid), Dead);
    }

    #[test]
    fn coflat_map_of_conway_step_is_tick(grid in grids()) {
        // About a third of the cells are alive.
        let cells = grid.map(|value| CellState::from(value % 3 == 0));
        prop_assert_eq!(cells.coflat_map(conway_step), tick(&cells));
    }
}

#[test]
fn the_focus_wraps_round_a_torus() {
    let torus = FocusedGrid::from_rows([[1, 2, 3], [4, 5, 6]], Boundary::Wrap).unwrap();
    // From (0, 0), one step left wraps to column 2, and three steps down wrap to row 1.
    assert_eq!(torus.move_focus(-1, 3).unwrap().focus(), (2, 1));
}

#[test]
fn the_largest_offsets_wrap_without_overflow() {
    let torus = FocusedGrid::from_rows([[1, 2, 3], [4, 5, 6]], Boundary::Wrap).unwrap();
    // `i64::MIN` is 1 modulo the width of 3, and `i64::MAX` is 1 modulo the height of 2.
    assert_eq!(torus.peek(i64::MIN, i64::MAX), Some(&5));
}

#[test]
fn the_focus_cannot_cross_a_dead_edge() {
    let plane = FocusedGrid::from_rows([[1, 2, 3], [4, 5, 6]], Boundary::Dead).unwrap();
    assert_eq!(plane.move_focus(-1, 0), None);
    assert_eq!(plane.peek(2, 1), Some(&6));
}

fn grid_of(rows: Vec<Vec<u8>>) -> Result<FocusedGrid<u8>, ShapeError> {
    FocusedGrid::from_rows(rows, Boundary::Dead)
}

#[test]
fn a_grid_with_no_cells_is_an_error() {
    assert_eq!(grid_of(vec![]), Err(ShapeError::Empty));
    assert_eq!(grid_of(vec![vec![], vec![]]), Err(ShapeError::Empty));
}

#[test]
fn rows_of_different_lengths_are_an_error() {
    let rows = vec![vec![1, 2], vec![3], vec![4, 5, 6]];
    let short_row = 1;
    assert_eq!(grid_of(rows), Err(ShapeError::Ragged(short_row)));
}

#[test]
fn a_focus_outside_the_grid_is_an_error() {
    let grid = grid_of(vec![vec![1, 2]]).unwrap();
    assert_eq!(grid.with_focus(0, 1), Err(ShapeError::FocusOutside(0, 1)));
    assert_eq!(grid.with_focus(2, 0), Err(ShapeError::FocusOutside(2, 0)));
}

#[test]
fn local_sum_works_for_any_type_that_can_be_summed() {
    /// Compiles only if `local_sum` needs no more than `Clone + Sum`, and returns an `A`.
    fn generic_local_sum<A: Clone + Sum>(grid: &FocusedGrid<A>) -> A {
        grid.local_sum()
    }
    let grid = FocusedGrid::from_rows([[1.0, 2.5], [3.0, 4.0]], Boundary::Dead).unwrap();
    assert_eq!(generic_local_sum(&grid), 2.5 + 3.0 + 4.0);
}

/// The sides of two square grids. The second has 100 times as many cells, so any quadratic use of
/// memory would show.
const SMALL_AND_LARGE_SIDES: [usize; 2] = [32, 320];

/// The bytes that `operation` allocates for each cell of a square grid.
fn bytes_per_cell<T>(side: usize, operation: impl Fn(&FocusedGrid<u32>) -> T) -> u64 {
    let grid = FocusedGrid::from_rows(vec![vec![1u32; side]; side], Boundary::Wrap).unwrap();
    let allocations = allocation_counter::measure(|| drop(operation(&grid)));
    let bytes = allocations.bytes_total / (side * side) as u64;
    assert!(bytes > 0, "the new grid's memory was not counted");
    bytes
}

#[test]
fn duplicate_takes_memory_in_proportion_to_the_cells() {
    // Each new cell is a `FocusedGrid` that shares the old cells, and allocates nothing itself.
    const MAX_BYTES_PER_CELL: u64 = size_of::<FocusedGrid<u32>>() as u64 + 8;
    for side in SMALL_AND_LARGE_SIDES {
        let bytes = bytes_per_cell(side, FocusedGrid::duplicate);
        assert!(
            bytes <= MAX_BYTES_PER_CELL,
            "{bytes} bytes a cell at side {side}"
        );
    }
}

#[test]
fn coflat_map_takes_memory_in_proportion_to_the_cells() {
    // Each new cell is a `u32`, which takes 4 bytes.
    const MAX_BYTES_PER_CELL: u64 = 8;
    for side in SMALL_AND_LARGE_SIDES {
        let bytes = bytes_per_cell(side, |grid| grid.coflat_map(FocusedGrid::local_sum));
        assert!(
            bytes <= MAX_BYTES_PER_CELL,
            "{bytes} bytes a cell at side {side}"
        );
    }
}
