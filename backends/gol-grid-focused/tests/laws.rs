//! The functor and comonad laws, the four rules, and the shared suite.

use gol_core::CellState::{self, Alive, Dead};
use gol_core::{Stepper, tick};
use gol_grid_focused::{Boundary, FocusedGrid, ShapeError, conway_step};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

gol_conformance::conformance!(FocusedGrid<CellState>, [Finite]);
gol_conformance::engine_conformance!(stepper, Stepper::<FocusedGrid<CellState>>::new(), [Finite]);

fn boundaries() -> impl Strategy<Value = Boundary> {
    select(vec![Boundary::Wrap, Boundary::Dead])
}

fn grids() -> impl Strategy<Value = FocusedGrid<i32>> {
    let parts = (1..5usize, 1..5usize).prop_flat_map(|(width, height)| {
        let rows = prop::collection::vec(prop::collection::vec(-99..99, width), height);
        (rows, boundaries(), 0..width, 0..height)
    });
    parts.prop_map(|(rows, boundary, x, y)| {
        FocusedGrid::from_rows(rows, boundary)
            .unwrap()
            .with_focus(x, y)
            .unwrap()
    })
}

/// 3x3 grids focused on the given centre, with one of the given numbers of alive neighbours in
/// random places.
fn neighbourhoods(
    centre: CellState,
    counts: &'static [usize],
) -> impl Strategy<Value = FocusedGrid<CellState>> {
    let ring = |count| {
        Just(
            (0..8)
                .map(|at| CellState::from(at < count))
                .collect::<Vec<_>>(),
        )
        .prop_shuffle()
    };
    (select(counts).prop_flat_map(ring), boundaries()).prop_map(move |(mut cells, boundary)| {
        cells.insert(4, centre);
        FocusedGrid::from_rows(cells.chunks(3).map(<[_]>::to_vec), boundary)
            .unwrap()
            .with_focus(1, 1)
            .unwrap()
    })
}

fn slope(grid: &FocusedGrid<i32>) -> i32 {
    grid.peek(1, 0).unwrap_or(&7) - grid.extract()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn mapping_the_identity_changes_nothing(grid in grids()) {
        prop_assert_eq!(grid.map(|&value| value), grid);
    }

    #[test]
    fn maps_compose(grid in grids()) {
        prop_assert_eq!(grid.map(|value| value + 1).map(|value| value * 3), grid.map(|value| (value + 1) * 3));
    }

    #[test]
    fn extending_extract_changes_nothing(grid in grids()) {
        prop_assert_eq!(grid.coflat_map(|view| *view.extract()), grid);
    }

    #[test]
    fn extracting_after_extending_is_applying(grid in grids()) {
        prop_assert_eq!(*grid.coflat_map(slope).extract(), slope(&grid));
    }

    #[test]
    fn extending_is_associative(grid in grids()) {
        let in_turn = grid.coflat_map(slope).coflat_map(FocusedGrid::local_sum);
        prop_assert_eq!(in_turn, grid.coflat_map(|view| view.coflat_map(slope).local_sum()));
    }

    #[test]
    fn duplicate_keeps_its_laws(grid in grids()) {
        let duplicated = grid.duplicate();
        prop_assert_eq!(duplicated.extract(), &grid);
        prop_assert_eq!(&duplicated.map(|view| *view.extract()), &grid);
        prop_assert_eq!(duplicated.duplicate(), duplicated.map(FocusedGrid::duplicate));
        prop_assert_eq!(duplicated.map(slope), grid.coflat_map(slope));
    }

    #[test]
    fn alive_with_two_or_three_stays_alive(grid in neighbourhoods(Alive, &[2, 3])) {
        prop_assert_eq!(conway_step(&grid), Alive);
    }

    #[test]
    fn alive_with_any_other_number_dies(grid in neighbourhoods(Alive, &[0, 1, 4, 5, 6, 7, 8])) {
        prop_assert_eq!(conway_step(&grid), Dead);
    }

    #[test]
    fn dead_with_exactly_three_is_born(grid in neighbourhoods(Dead, &[3])) {
        prop_assert_eq!(conway_step(&grid), Alive);
    }

    #[test]
    fn dead_with_any_other_number_stays_dead(grid in neighbourhoods(Dead, &[0, 1, 2, 4, 5, 6, 7, 8])) {
        prop_assert_eq!(conway_step(&grid), Dead);
    }

    #[test]
    fn extending_conway_step_is_tick(grid in grids()) {
        let cells = grid.map(|value| CellState::from(value % 3 == 0));
        prop_assert_eq!(cells.coflat_map(conway_step), tick(&cells));
    }
}

#[test]
fn the_focus_wraps_or_stops_at_an_edge() {
    let [torus, plane] = [Boundary::Wrap, Boundary::Dead]
        .map(|b| FocusedGrid::from_rows([[1, 2, 3], [4, 5, 6]], b).unwrap());
    assert_eq!(
        torus.move_focus(-1, 3).map(|moved| moved.focus()),
        Some((2, 1))
    );
    assert_eq!(torus.peek(i64::MIN, i64::MAX), Some(&5));
    assert_eq!(plane.move_focus(-1, 0), None);
    assert_eq!(plane.peek(2, 1), Some(&6));
}

#[test]
fn bad_shapes_are_errors() {
    let make = |rows: Vec<Vec<u8>>| FocusedGrid::from_rows(rows, Boundary::Dead);
    assert_eq!(make(vec![]), Err(ShapeError::Empty));
    assert_eq!(make(vec![vec![], vec![]]), Err(ShapeError::Empty));
    assert_eq!(
        make(vec![vec![1, 2], vec![3], vec![4, 5, 6]]),
        Err(ShapeError::Ragged(1))
    );
    assert_eq!(
        make(vec![vec![1, 2]]).unwrap().with_focus(0, 1),
        Err(ShapeError::FocusOutside(0, 1))
    );
    assert_eq!(
        make(vec![vec![1, 2]]).unwrap().with_focus(2, 0),
        Err(ShapeError::FocusOutside(2, 0))
    );
}

/// Generic code needs no bound but these, and gets its own type back.
#[test]
fn local_sum_takes_any_sum() {
    fn around<A: Clone + std::iter::Sum>(grid: &FocusedGrid<A>) -> A {
        grid.local_sum()
    }
    assert_eq!(
        around(&FocusedGrid::from_rows([[1.0, 2.5], [3.0, 4.0]], Boundary::Dead).unwrap()),
        9.5
    );
}

#[test]
fn duplicate_and_coflat_map_take_memory_in_proportion_to_the_cells() {
    for side in [32, 320] {
        let grid = FocusedGrid::from_rows(vec![vec![1u32; side]; side], Boundary::Wrap).unwrap();
        let bytes_per_cell =
            |work: &dyn Fn()| allocation_counter::measure(work).bytes_total / (side * side) as u64;
        let per_cell = bytes_per_cell(&|| drop(grid.duplicate()));
        assert!(
            (1..=48).contains(&per_cell),
            "duplicate took {per_cell} bytes a cell at side {side}"
        );
        let per_cell = bytes_per_cell(&|| drop(grid.coflat_map(FocusedGrid::local_sum)));
        assert!(
            (1..=8).contains(&per_cell),
            "coflat_map took {per_cell} bytes a cell at side {side}"
        );
    }
}
