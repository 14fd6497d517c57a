//! Checks that a grid is a value: `Eq` and `Hash` depend on its cells and on nothing else, and a
//! tick leaves the old grid as it was.

use std::hash::RandomState;
use std::sync::Arc;
use std::{panic, thread};

use crate::cases::placement::{middle, picture_at_middle};
use crate::fault::{CheckResult, Fault};
use crate::grid::declared::DeclaredBackend;
use crate::grid::diagnosis::check_on_soups;
use crate::grid::erased::AnyGrid;
use crate::grid::test_grid::TestGrid;
use crate::oracle::{Cell, Rule, Space};
use crate::require::require;
use crate::watchdog::STACK_BYTES;

/// Compares grids that hold the same random cells but were made in different ways.
pub(in crate::grid) fn value_semantics(declared: &DeclaredBackend) -> CheckResult {
    const SOUPS: u64 = 24;
    const TORUS_SIDE: i64 = 64;
    let space = declared.own_space_or_torus(TORUS_SIDE);
    // `from_alive_cells` takes no topology, so it cannot build a torus. It builds the unbounded
    // plane, or a board of fixed size.
    let can_build_from_a_list = space == Space::UNBOUNDED || space.is_board();
    check_on_soups(declared.backend, SOUPS, &space, &|grid| {
        if can_build_from_a_list {
            check_order_and_repeats_are_ignored(&grid)?;
        }
        check_history_is_ignored(&grid)?;
        check_one_cell_makes_a_difference(&grid)
    })
}

fn check_order_and_repeats_are_ignored(grid: &TestGrid) -> CheckResult {
    let reversed: Vec<_> = grid.expected_cells.iter().rev().copied().collect();
    require_equal_grids(
        grid,
        &rebuild(grid, &reversed, "its cells in another order")?,
        "They were given those cells in different orders.",
        "`Eq` or `Hash` sees the order in which the cells are kept. Keep them sorted, or in a \
         `BTreeSet`.",
    )?;
    require_equal_grids(
        grid,
        &rebuild(grid, &reversed.repeat(2), "its cells twice")?,
        "One was given each cell twice.",
        "a forgotten `dedup`. The grid keeps each copy of a cell that it is given.",
    )
}

/// Builds a grid from `list`, and verifies that it has the same cells as `original`. `description`
/// says what is in the list, for the report.
fn rebuild(original: &TestGrid, list: &[Cell], description: &str) -> Result<TestGrid, Fault> {
    let backend_grid = original
        .call("from_alive_cells")
        .run_expecting_ok(|| (original.backend.from_alive_cells)(list))?;
    let rebuilt = original.with_backend_grid(backend_grid, Arc::clone(&original.expected_cells));
    let heading = format!("A new grid that was given {description} does not list them");
    rebuilt.verify(&heading)?;
    Ok(rebuilt)
}

/// Requires equal cells to make equal grids, whether they came from a tick or from a constructor.
fn check_history_is_ignored(grid: &TestGrid) -> CheckResult {
    const CAUSE: &str = "`Eq` or `Hash` sees more than the cells: their order, a count of \
                         generations, or room that an earlier generation took up.";
    let ticked = grid.verified_tick()?;
    grid.verify("A tick changed the grid that it was given")?;

    let ticked_again = grid.verified_step(
        grid.call("tick"),
        &Rule::conway(),
        &tick_a_clone_on_another_thread,
    )?;
    require_equal_grids(
        &ticked,
        &ticked_again,
        "They are two ticks of one grid.",
        CAUSE,
    )?;

    let built = TestGrid::new(ticked.backend, &ticked.expected_cells, &ticked.space)?;
    require_equal_grids(
        &ticked,
        &built,
        "One came from a tick, and one was built.",
        CAUSE,
    )
}

/// Ticking on another thread catches a backend that depends on thread-local state.
fn tick_a_clone_on_another_thread(grid: &AnyGrid) -> AnyGrid {
    let result = thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || grid.boxed_clone().tick())
            .expect("the system can start another thread")
            .join()
    });
    result.unwrap_or_else(|payload| panic::resume_unwind(payload))
}

fn check_one_cell_makes_a_difference(grid: &TestGrid) -> CheckResult {
    let middle_cell = picture_at_middle("O", &grid.space);
    let with_middle_toggled = grid
        .expected_cells
        .symmetric_difference(&middle_cell)
        .copied()
        .collect();
    let other = TestGrid::new(grid.backend, &with_middle_toggled, &grid.space)?;
    let finding = format!(
        "Two grids are `==`, though only one has {:?} alive.",
        middle(&grid.space)
    );
    require(!grid.equals(&other)?, &finding)
}

/// Requires two grids with the same cells to be equal, and to have the same hash.
///
/// `origins` and `likely_cause` go in the report of a failure. `origins` says how the grids were
/// made.
fn require_equal_grids(
    a: &TestGrid,
    b: &TestGrid,
    origins: &str,
    likely_cause: &str,
) -> CheckResult {
    let difference = if !a.equals(b)? {
        "are not `==`"
    } else if !have_same_hash(a, b)? {
        "have different hashes"
    } else {
        return Ok(());
    };
    let finding = format!("Two grids hold the same cells, but {difference}. {origins}");
    Err(Fault::new(finding)
        .with_default_figure(&a.expected_cells, &a.space)
        .with_hint(format!("Likely cause: {likely_cause}")))
}

fn have_same_hash(a: &TestGrid, b: &TestGrid) -> Result<bool, Fault> {
    let hasher = RandomState::new();
    a.call("hash")
        .run(|| a.backend_grid.hash(&hasher) == b.backend_grid.hash(&hasher))
}
