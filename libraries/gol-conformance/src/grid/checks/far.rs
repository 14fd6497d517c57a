//! Checks a backend on cells that are outside its grid, or near the limits of the integer types. A
//! **board** is the grid of a backend that has only one fixed size.

use std::sync::Arc;

use gol_core::{BigInt, Control, Coordinate, Error, Pattern, Topology};

use crate::Capability;
use crate::call::Call;
use crate::capability::is_allowed_refusal;
use crate::cases::known::{GLIDER, GLIDER_PERIOD, parse_picture};
use crate::convert::to_pattern;
use crate::fault::{CheckResult, Fault};
use crate::grid::declared::DeclaredBackend;
use crate::grid::erased::{AnyBackend, AnyGrid};
use crate::grid::test_grid::TestGrid;
use crate::oracle::{Cell, Cells, Space};
use crate::require::require_same_patterns;

/// On a board, tries cells outside it. On any other grid, tries cells with very large coordinates.
pub(in crate::grid) fn far_coordinates(declared: &DeclaredBackend) -> CheckResult {
    // The torus has to hold only a glider.
    const TORUS_SIDE: i64 = 8;
    let space = declared.own_space_or_torus(TORUS_SIDE);
    if space.is_board() {
        return check_cells_outside_board(declared.backend, &space);
    }
    check_far_queries(declared.backend, &space)?;
    check_far_gliders(declared)
}

/// Requires the backend to give an error when asked to store `outside`, a cell that is off its
/// grid.
pub(super) fn require_refused(backend: AnyBackend, outside: Cell, space: &Space) -> CheckResult {
    const HINT: &str = "A cell outside the grid must be an error, and must not be silently lost. \
                        On a board of fixed size, `cell.within_board(width, height)?` gives that \
                        error.";
    let cells = Cells::from([outside]);
    let attempt =
        TestGrid::try_build(backend, &cells, space).map_err(|fault| fault.with_hint(HINT))?;
    let Ok(grid) = attempt else {
        // The backend refused the cell, as it should.
        return Ok(());
    };
    let what_it_did = match grid.alive_cells()?.first() {
        Some(cell) => format!("put it at {cell:?}"),
        None => "dropped it".to_string(),
    };
    let finding = format!(
        "The backend was given {outside:?}, which is outside its grid. It gave no error, and \
         {what_it_did}."
    );
    Err(Fault::new(finding)
        .with_default_figure(&cells, space)
        .with_hint(HINT))
}

/// A board must refuse to store a cell that is outside it, but must answer queries about one.
fn check_cells_outside_board(backend: AnyBackend, board: &Space) -> CheckResult {
    const FAR: i64 = 1 << 62;
    let Space { width, height, .. } = *board;
    let outside_cells = [
        (width, 0),
        (0, height),
        (-1, 0),
        (0, -1),
        (-1, height),
        // This becomes (0, 0) if it is cut down to 32 bits.
        (1 << 32, 0),
        (0, -FAR),
        (FAR, FAR),
    ];
    // This is 0 if the board has only one row.
    let second_row = 1 % height;
    // These are the cells that a wrong index is most likely to reach: the four corners, and the
    // start of the second row.
    let alive = Cells::from([
        (0, 0),
        (width - 1, 0),
        (0, height - 1),
        (width - 1, height - 1),
        (0, second_row),
    ]);
    let grid = TestGrid::new(backend, &alive, board)?;

    let remedy = if board.wraps() {
        "Wrap it with `rem_euclid`"
    } else {
        "Check that it is on the board first"
    };
    let hint = format!("Any cell may be asked about, however far off. {remedy}.");
    for outside in outside_cells {
        require_refused(backend, outside, board)?;
        check_query_outside_board(&grid, outside).map_err(|fault| fault.with_hint(&hint))?;
    }
    Ok(())
}

fn check_query_outside_board(grid: &TestGrid, outside: Cell) -> CheckResult {
    // Any count is accepted here, as long as the call does not panic.
    grid.count_neighbours(outside)?;

    // On a board that wraps, `at` may answer for the cell that `outside` wraps round to.
    let may_be_alive =
        grid.space.wraps() && grid.expected_cells.contains(&grid.space.wrap(outside));
    if grid.is_alive_at(outside)? && !may_be_alive {
        let finding = format!("`at` says that {outside:?}, outside the board, is alive.");
        return Err(grid.wrong_answer_fault(finding, outside));
    }
    Ok(())
}

/// Puts a glider at the origin, and asks about far cells. A backend that cut their coordinates down
/// to 32 bits would find the glider there.
fn check_far_queries(backend: AnyBackend, space: &Space) -> CheckResult {
    const TWO_TO_THE_32: i64 = 1 << 32;
    let glider = TestGrid::new(backend, &parse_picture(GLIDER), space)?;
    let far_cells = [
        // Cut down to 32 bits, these become (0, 1) and (1, 2).
        (TWO_TO_THE_32, 1),
        (1 + TWO_TO_THE_32, 2 - TWO_TO_THE_32),
        // Each of these has a neighbour whose coordinates would overflow.
        (i64::MAX, 1),
        (1, i64::MIN),
        (i64::MIN, i64::MAX),
    ];
    for cell in far_cells {
        check_far_query(&glider, cell)?;
    }
    Ok(())
}

/// A far cell must be seen as empty space, or on a torus may be seen as the cell that it wraps to.
fn check_far_query(grid: &TestGrid, far: Cell) -> CheckResult {
    const OVERFLOW_HINT: &str = "Any cell may be asked about, even at the end of `i64`, where \
                                 `x + 1` overflows. `Coordinate::neighbours` leaves out the cells \
                                 past that end.";
    let answers = query(grid, far).map_err(|fault| fault.with_hint(OVERFLOW_HINT))?;
    if !answers.is_alive && answers.alive_neighbours == 0 {
        return Ok(());
    }
    if grid.space.wraps() {
        // The remainders are taken first, so that `wrap` does not overflow.
        let (x, y) = far;
        let wrapped = grid
            .space
            .wrap((x % grid.space.width, y % grid.space.height));
        if answers == query(grid, wrapped)? {
            return Ok(());
        }
    }
    let finding = format!("The backend sees something alive at {far:?}, or beside it.");
    Err(grid
        .wrong_answer_fault(finding, far)
        .with_hint("Likely cause: a coordinate is cut down to a smaller integer."))
}

/// What a backend says about one cell.
#[derive(PartialEq)]
struct Answers {
    is_alive: bool,
    alive_neighbours: u8,
}

fn query(grid: &TestGrid, cell: Cell) -> Result<Answers, Fault> {
    Ok(Answers {
        is_alive: grid.is_alive_at(cell)?,
        alive_neighbours: grid.count_neighbours(cell)?,
    })
}

/// Runs gliders at the limits of the unbounded plane, at the limits of `i64`, and far beyond both.
fn check_far_gliders(declared: &DeclaredBackend) -> CheckResult {
    // Each entry is the x and y of the glider's top left corner, and the capability needed to run
    // it there. A glider is 3 cells wide and flies towards greater x and y. So one that starts 2 or
    // 3 cells below a limit only just fits, and soon crosses that limit.
    let two = BigInt::from(2);
    let starts = [
        (two.pow(62) - 2, Capability::Unbounded),
        (-two.pow(62), Capability::Unbounded),
        (two.pow(63) - 3, Capability::HugeCoordinates),
        (-two.pow(63), Capability::HugeCoordinates),
        (BigInt::from(10).pow(100), Capability::HugeCoordinates),
    ];
    for (start, needed) in starts {
        let Err(mut fault) = check_far_glider(declared, &start, needed) else {
            continue;
        };
        let position = Coordinate::new(&start, &start);
        fault = fault.with_finding(format!("The case is a glider that starts at {position}."));
        if !declared.capabilities.contains(&needed) {
            fault = fault.with_hint(
                "A cell beyond ±2^62 may be refused: pass each through `Coordinate::within_range`.",
            );
        }
        return Err(fault);
    }
    Ok(())
}

/// Builds a glider at (`start`, `start`) with each of the two constructors, and runs it.
fn check_far_glider(declared: &DeclaredBackend, start: &BigInt, needed: Capability) -> CheckResult {
    const GENERATIONS: u64 = 16;
    // A failure report cannot draw such far cells, so it shows the glider at the origin instead.
    let glider = Arc::new(parse_picture(GLIDER));
    let call = |method| Call::new(method, &glider, &Space::UNBOUNDED).for_generations(GENERATIONS);
    let backend = declared.backend;

    let seed = on_diagonal(&glider, start)?;
    let from_cells = call("from_alive_cells").run(|| (backend.from_far_cells)(&seed))?;
    let from_pattern =
        call("from_pattern").run(|| (backend.from_pattern)(&seed, Topology::UNBOUNDED))?;
    let all_needed = [Capability::Unbounded, needed];
    for attempt in [from_pattern, from_cells] {
        if is_allowed_refusal(&attempt, &all_needed, &declared.capabilities) {
            continue;
        }
        let grid = attempt?;
        let got =
            call("tick").run_expecting_ok(|| tick_repeatedly(grid, GENERATIONS).far_cells())?;
        let distance_flown = GENERATIONS / GLIDER_PERIOD;
        let expected = on_diagonal(&glider, &(start + distance_flown))?;
        require_same_patterns(&got, &expected, "Sixteen ticks went wrong. ")?;
    }
    Ok(())
}

/// The cells, moved `distance` to the right and the same distance down.
fn on_diagonal(cells: &Cells, distance: &BigInt) -> Result<Pattern, Error> {
    to_pattern(cells)?.shifted(distance.clone(), distance.clone(), &Control::new())
}

fn tick_repeatedly(mut grid: AnyGrid, generations: u64) -> AnyGrid {
    for _ in 0..generations {
        grid = grid.tick();
    }
    grid
}
