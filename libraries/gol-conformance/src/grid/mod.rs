//! The checks behind [`conformance!`](crate::conformance). Each takes the backend's capabilities,
//! and returns the first [`Failure`] that it finds.
//!
//! The expected cells come from the **oracle**, this crate's own slow and obvious Life. A cell
//! **participates** in a tick if it is alive or has an alive neighbour.

mod checks;
mod declared;
mod diagnosis;
mod erased;
mod test_grid;

use gol_core::Backend;

use self::declared::DeclaredBackend;
use crate::fault::CheckResult;
use crate::oracle::{Space, Surface};
use crate::watchdog::run_with_timeout;
use crate::{BoardShape, Capability, Failure};

/// The time after which a call to a grid is reported as a hang. A correct call takes a tiny
/// fraction of this time, so a busy machine does not cause a false report.
const SECONDS_PER_CALL: u32 = 3;

/// Runs all of the checks, the simplest first, until one fails.
pub fn every_check<G: Backend + 'static>(capabilities: &[Capability]) -> Result<(), Failure> {
    run_all_checks(&DeclaredBackend::with_capabilities::<G>(capabilities))
}

/// Like [`every_check`], for a backend that is one board of fixed size. Such a backend may let
/// every cell participate in a tick, even one with no alive neighbour. It must refuse to hold a
/// cell that is outside the board.
pub fn every_check_on_board<G: Backend + 'static>(board: BoardShape) -> Result<(), Failure> {
    let (surface, width, height) = match board {
        BoardShape::Fixed(width, height) => (Surface::FixedBoard, width, height),
        BoardShape::Wrapping(width, height) => (Surface::WrappingBoard, width, height),
    };
    let valid_sides = 1..=i32::MAX as usize;
    if !valid_sides.contains(&width) || !valid_sides.contains(&height) {
        return Err(Failure(format!(
            "{board:?} is not a board: its sides must be from 1 to 2^31 - 1."
        )));
    }
    let space = Space::new(surface, width as i64, height as i64);
    run_all_checks(&DeclaredBackend::on_board::<G>(space))
}

/// Runs one check under a watchdog. If it fails, the report names the check as `name`.
fn run_check(
    name: &str,
    declared: DeclaredBackend,
    check: fn(&DeclaredBackend) -> CheckResult,
) -> Result<(), Failure> {
    let result = run_with_timeout(SECONDS_PER_CALL, move || {
        check(&declared).map_err(Failure::from)
    });
    result.map_err(|failure| failure.naming_check("grid", name))
}

/// For each name in the list, defines a public function that runs the function of that name in
/// [`checks`]. Also defines `run_all_checks`, which runs them in the order of the list.
macro_rules! public_checks {
    ($($(#[$doc:meta])+ $check:ident,)*) => {
        $(
            $(#[$doc])+
            pub fn $check<G: Backend + 'static>(
                capabilities: &[Capability],
            ) -> Result<(), Failure> {
                let declared = DeclaredBackend::with_capabilities::<G>(capabilities);
                run_check(stringify!($check), declared, checks::$check)
            }
        )*

        fn run_all_checks(declared: &DeclaredBackend) -> Result<(), Failure> {
            $(
                run_check(stringify!($check), declared.clone(), checks::$check)?;
            )*
            Ok(())
        }
    };
}

public_checks! {
    /// Conway's four rules hold for each of the 512 neighbourhoods of 3x3 cells.
    four_rules,
    /// `at`, `number_of_alive_neighbours` and `tick` agree with the oracle.
    queries,
    /// Grids behave as plain values: a tick leaves the old grid as it was, and `Eq` and `Hash`
    /// depend only on the cells.
    value_semantics,
    /// `map_participating_cells` applies its closure to exactly the cells that participate, even if
    /// the closure depends on a cell's position.
    participating_cells,
    /// `apply_simultaneously` never calls its `rules` with a count above eight, nor for a dead cell
    /// with no alive neighbour.
    calls_to_rules,
    /// `apply_simultaneously` follows any Life-like rule, and gives the same cells as the trait's
    /// default implementation.
    other_rules,
    /// A pattern runs correctly when it is rotated, reflected, or moved to where a backend's words
    /// or tiles are likely to meet.
    orientations_and_seams,
    /// Coordinates never overflow. Far cells either run as they do at the origin or are refused.
    /// A query accepts any coordinate, however far.
    far_coordinates,
    /// Every kind of grid runs as in the oracle, or is refused. A cell outside the grid is an
    /// error, and is never just dropped.
    topologies,
    /// `after`, `population`, `bounds`, `is_alive`, `is_empty` and `to_pattern` are right, whether
    /// or not the backend overrides them.
    provided_methods,
    /// `set_cell` changes one cell of one grid, and leaves that grid's clones alone.
    setting_cells,
    /// Still lifes, oscillators, spaceships and two long-lived patterns behave as published. A slow
    /// backend runs each only for as many generations as it manages in ten seconds.
    known_patterns,
}
