//! Checks that a grid counts neighbours and ticks as the [oracle](crate::oracle) does, under
//! Conway's rule and under others. The oracle is this crate's own slow and obvious Life.
//!
//! A **soup** is a patch of random cells. A **board** is the grid of a backend that has only one
//! fixed size.

use crate::cases::known::{BLINKER, BLOCK};
use crate::cases::placement::{SOUP_TORUS_SIDE, picture_at_middle};
use crate::cases::random::{case_generators, small_soup, soups_on_edges};
use crate::fault::CheckResult;
use crate::grid::declared::DeclaredBackend;
use crate::grid::diagnosis::{check_on_cells, check_on_soups};
use crate::grid::erased::next_state_closure;
use crate::grid::test_grid::TestGrid;
use crate::oracle::{ALL_COUNTS, Cell, Cells, NEIGHBOURHOOD_COUNT, Rule, Space};

/// The distance from one 3x3 neighbourhood to the next on a board. It leaves a gap of two cells, so
/// no cell touches two neighbourhoods.
const NEIGHBOURHOOD_SPACING: i64 = 5;

const EMPTY: &str = "";
const SINGLE_CELL: &str = "O";
const BLOCK_WITH_A_CORNER_MISSING: &str = "OO O.";

/// Checks the four rules of Life, by ticking each of the 512 neighbourhoods of 3x3 cells.
pub(in crate::grid) fn four_rules(declared: &DeclaredBackend) -> CheckResult {
    // The torus has to hold only one small pattern at a time.
    const TORUS_SIDE: i64 = 16;
    let space = declared.own_space_or_torus(TORUS_SIDE);
    // These come first because they make the clearest reports.
    let simplest = [
        EMPTY,
        SINGLE_CELL,
        BLINKER,
        BLOCK_WITH_A_CORNER_MISSING,
        BLOCK,
    ];
    let mut cases: Vec<_> = simplest
        .iter()
        .map(|picture| picture_at_middle(picture, &space))
        .collect();
    if space.is_board() {
        cases.extend(neighbourhoods_packed_on(&space));
    } else {
        let top_left = (-1, -1);
        let around_origin = |bits| neighbourhood_cells(bits, top_left);
        cases.extend((0..NEIGHBOURHOOD_COUNT).map(around_origin));
    }

    for cells in cases {
        check_on_cells(declared.backend, &space.wrap_all(&cells), &space, &|grid| {
            grid.verified_tick()?;
            Ok(())
        })?;
    }
    Ok(())
}

/// All the neighbourhoods, laid out in rows on as few boards as will hold them. A board's tick
/// costs the same however few cells are alive, so this is much faster than one case for each.
fn neighbourhoods_packed_on(board: &Space) -> Vec<Cells> {
    // This many columns and rows are left empty at the left and the top.
    const MARGIN: i64 = 2;
    // 23 rows of 23 are enough for all 512.
    const MAX_PER_SIDE: i64 = 23;
    let number_that_fit =
        |side: i64| ((side - MARGIN) / NEIGHBOURHOOD_SPACING).clamp(1, MAX_PER_SIDE);
    let per_row = number_that_fit(board.width);
    let per_board = per_row * number_that_fit(board.height);

    let all: Vec<_> = (0..NEIGHBOURHOOD_COUNT).collect();
    let mut boards = Vec::new();
    for neighbourhoods in all.chunks(per_board as usize) {
        let mut cells = Cells::new();
        for (slot, &bits) in (0..).zip(neighbourhoods) {
            let left = MARGIN + (slot % per_row) * NEIGHBOURHOOD_SPACING;
            let top = MARGIN + (slot / per_row) * NEIGHBOURHOOD_SPACING;
            cells.extend(neighbourhood_cells(bits, (left, top)));
        }
        boards.push(cells);
    }
    boards
}

/// The alive cells of a 3x3 square. `bits` has one bit for each cell in reading order, lowest
/// first.
fn neighbourhood_cells(bits: usize, (left, top): Cell) -> Cells {
    (0..9)
        .filter(|index| bits & (1 << index) != 0)
        .map(|index| (left + index % 3, top + index / 3))
        .collect()
}

/// Counts neighbours in soups, and then runs the soups for a few generations.
pub(in crate::grid) fn queries(declared: &DeclaredBackend) -> CheckResult {
    const SOUPS: u64 = 24;
    let space = declared.own_space_or_torus(SOUP_TORUS_SIDE);
    if space != Space::UNBOUNDED {
        for cells in soups_on_edges(&space) {
            check_on_cells(declared.backend, &cells, &space, &check_counts_and_ticks)?;
        }
    }
    check_on_soups(declared.backend, SOUPS, &space, &check_counts_and_ticks)
}

fn check_counts_and_ticks(grid: TestGrid) -> CheckResult {
    const GENERATIONS: u64 = 5;
    // Check each alive cell and two of its neighbours, so that some dead cells are checked too.
    for &(x, y) in grid.expected_cells.iter() {
        for position in [(x, y), (x + 1, y), (x - 1, y + 1)] {
            if let Some(cell) = grid.space.resolve(position) {
                check_count(&grid, cell)?;
            }
        }
    }
    grid.verified_run(GENERATIONS)?;
    Ok(())
}

fn check_count(grid: &TestGrid, cell: Cell) -> CheckResult {
    let got = grid.count_neighbours(cell)?;
    let expected = grid.space.alive_neighbours(&grid.expected_cells, cell);
    if got == expected {
        return Ok(());
    }
    let finding =
        format!("`number_of_alive_neighbours` says {got} for {cell:?}. It has {expected}.");
    Err(grid.wrong_answer_fault(finding, cell))
}

/// Advances soups by one generation under random Life-like rules, such as `B36/S23`. Each step is
/// made twice: with `apply_simultaneously`, and with `map_participating_cells`.
pub(in crate::grid) fn other_rules(declared: &DeclaredBackend) -> CheckResult {
    const CASES: u64 = 48;
    let space = declared.own_space_or_torus(SOUP_TORUS_SIDE);
    for mut random in case_generators(CASES, &space) {
        // In these two masks, bit `n` stands for `n` alive neighbours. A `Grid` never asks about a
        // dead cell with no alive neighbour, so the shift leaves bit 0 of `birth` clear.
        let birth = random.u16(..256) << 1;
        let survival = random.u16(..=ALL_COUNTS);
        let rule = Rule::life_like(birth, survival);
        let soup = small_soup(&mut random, &space);
        check_on_cells(declared.backend, &soup, &space, &|grid| {
            check_step_both_ways(&grid, &rule)
        })?;
    }
    Ok(())
}

fn check_step_both_ways(grid: &TestGrid, rule: &Rule) -> CheckResult {
    let next_state = next_state_closure(rule);
    let call = grid.call("apply_simultaneously");
    grid.verified_step(call, rule, &|old| old.apply_simultaneously(&next_state))?;
    let call = grid.call("map_participating_cells");
    grid.verified_step(call, rule, &|old| old.apply_cell_by_cell(&next_state))?;
    Ok(())
}
