//! Runs a check on a grid, and turns a failure into one short report: the fewest cells that
//! still fail, and the likely cause.
//!
//! The cause is found by **experiments**: small further calls to the backend, each of which looks
//! for one kind of common mistake. A **board** is the grid of a backend that has only one fixed
//! size.

mod count_causes;
mod edge_causes;
mod edge_experiments;
mod mapping_causes;
mod probes;
mod storage_causes;
mod tick_causes;

pub(super) use self::mapping_causes::hint_if_too_many_cells_are_visited;
use super::erased::AnyBackend;
use super::test_grid::TestGrid;
use crate::cases::placement::middle;
use crate::cases::random::{case_generators, small_soup};
use crate::fault::{CheckResult, Fault, FaultKind};
use crate::oracle::{Cells, Space, shifted};
use crate::shrink::{FailingCase, shrink};

/// The experiments need a grid with at least this many cells along each side. On a smaller grid, a
/// mistake at an edge would also spoil the experiments in the middle.
const MIN_SIDE_FOR_EXPERIMENTS: i64 = 8;

/// On a torus with a side shorter than this, two of a cell's eight neighbours are the same cell.
const MIN_SIDE_FOR_DISTINCT_NEIGHBOURS: i64 = 3;

/// A check of one newly built grid.
type GridCheck<'a> = &'a dyn Fn(TestGrid) -> CheckResult;

/// A check that builds its own grid from the given cells, so that it can be run again on fewer.
type CellsCheck<'a> = &'a dyn Fn(&Cells) -> CheckResult;

/// As [`check_on_cells`], for each of up to `max_soups` small patches of random cells.
pub(super) fn check_on_soups(
    backend: AnyBackend,
    max_soups: u64,
    space: &Space,
    check: GridCheck<'_>,
) -> CheckResult {
    for mut random in case_generators(max_soups, space) {
        check_on_cells(backend, &small_soup(&mut random, space), space, check)?;
    }
    Ok(())
}

/// Runs `check` on a new grid of `cells`. If it fails, the case is shrunk and explained.
pub(super) fn check_on_cells(
    backend: AnyBackend,
    cells: &Cells,
    space: &Space,
    check: GridCheck<'_>,
) -> CheckResult {
    let whole_check = |cells: &Cells| check(TestGrid::new(backend, cells, space)?);
    let Err(fault) = whole_check(cells) else {
        return Ok(());
    };

    // A single tick of a new grid makes the simplest report. So build a new grid from the last
    // generation that was right, and tick it. If that tick fails too, report that failure instead.
    let one_tick = |cells: &Cells| {
        TestGrid::new(backend, cells, space)?.verified_tick()?;
        Ok(())
    };
    let last_correct_cells = fault.cells_before().unwrap_or(cells).clone();
    if let Err(tick_fault) = one_tick(&last_correct_cells) {
        let case = FailingCase {
            cells: last_correct_cells,
            fault: tick_fault,
        };
        return Err(explain(case, &one_tick, backend, space));
    }

    let case = FailingCase {
        cells: cells.clone(),
        fault,
    };
    Err(explain(case, &whole_check, backend, space))
}

/// Shrinks a case that fails `check`, and adds hints to its fault.
fn explain(case: FailingCase, check: CellsCheck<'_>, backend: AnyBackend, space: &Space) -> Fault {
    let FailingCase { cells, mut fault } = shrink(case, check);
    if cells.is_empty() {
        fault = fault.with_finding("It happens even with no alive cell.");
    }
    fault = fault.with_default_figure(&cells, space);
    // A fault that has hints is already explained. The experiments look only for the causes of
    // wrong cells and of panics, so they cannot explain a fault of the kind `Other`.
    if fault.has_hints() || fault.kind == FaultKind::Other {
        return fault;
    }

    if has_side_shorter_than(space, MIN_SIDE_FOR_EXPERIMENTS) {
        return hint_for_small_grid(fault, space);
    }
    if let Some(cause) = cause_seen_in_middle(backend, space) {
        return fault.with_hint(format!("Likely cause: {cause}"));
    }
    let depends_on_position = passes_in_middle(&cells, check, space);
    if depends_on_position {
        let first_cell = cells.first().copied().unwrap_or_default();
        let wrong_cell = fault.focus().unwrap_or(first_cell);
        return fault.with_hints(edge_causes::explain_position(
            backend, &cells, wrong_cell, space,
        ));
    }
    let failed_after_earlier_ticks = fault.cells_before().is_some_and(|before| *before != cells);
    if failed_after_earlier_ticks {
        return fault.with_hint(
            "A new grid of the same cells ticks correctly, and this one came from earlier ticks. \
             Likely cause: something is left over from an earlier generation, such as old bounds \
             or an old buffer.",
        );
    }
    // The edges may be to blame even though the case also fails in the middle. A board's tick
    // visits its edges wherever the cells are, and on a small board the middle is near the edges.
    fault.with_hints(edge_causes::describe_edges(backend, space))
}

fn has_side_shorter_than(space: &Space, length: i64) -> bool {
    let is_short = |side: i64| side != Space::INFINITE && side < length;
    is_short(space.width) || is_short(space.height)
}

/// Adds what can be said of a grid that is too small for the experiments.
fn hint_for_small_grid(fault: Fault, space: &Space) -> Fault {
    if space.wraps() && has_side_shorter_than(space, MIN_SIDE_FOR_DISTINCT_NEIGHBOURS) {
        fault.with_hint(
            "On a torus this narrow, the same cell lies on more than one side of its neighbour. \
             It must be counted once for each side.",
        )
    } else if space.is_board() {
        fault.with_hint(
            "On a board of 8x8 or more, the suite can tell the edges from the middle, and so name \
             a cause.",
        )
    } else {
        fault
    }
}

/// Runs the experiments that use the middle of the grid, and returns the first cause that is found.
fn cause_seen_in_middle(backend: AnyBackend, space: &Space) -> Option<String> {
    // The order matters: each experiment relies on the methods that the earlier ones have tested.
    let experiments = [
        storage_causes::wrong_listing,
        storage_causes::wrong_lookup,
        storage_causes::depends_on_order,
        tick_causes::updates_in_place,
        count_causes::wrong_count,
        mapping_causes::visits_wrong_cells,
        mapping_causes::stores_wrong_answers,
        tick_causes::wrong_override,
    ];
    experiments
        .iter()
        .find_map(|experiment| experiment(backend, space))
}

/// Whether `check` passes when the cells are moved to the middle of the grid. Three adjacent places
/// are tried, since a wrong backend might pass at one place by luck.
fn passes_in_middle(cells: &Cells, check: CellsCheck<'_>, space: &Space) -> bool {
    let (first_x, first_y) = cells.first().copied().unwrap_or_default();
    let (x, y) = middle(space);
    let places = [(x, y), (x - 1, y + 1), (x + 1, y - 1)];
    places.into_iter().all(|(x, y)| {
        let moved = shifted(cells, (x - first_x, y - first_y));
        check(&space.wrap_all(&moved)).is_ok()
    })
}
