//! Checks a backend on every topology: the unbounded plane, and the bounded ones that
//! `docs/rules.md` describes. A **soup** is a patch of random cells.

use fastrand::Rng;

use super::far::require_refused;
use crate::capability::{capability_for, is_allowed_refusal};
use crate::cases::random::{random_space_with_soup, soups_on_edges};
use crate::convert::to_topology;
use crate::fault::CheckResult;
use crate::grid::declared::DeclaredBackend;
use crate::grid::diagnosis::check_on_cells;
use crate::grid::erased::{AnyBackend, next_state_closure};
use crate::grid::test_grid::TestGrid;
use crate::oracle::{Cells, Rule, Space, Surface};
use crate::require::{require, require_equal};

const RANDOM_CASES: usize = 96;

/// A random case is used only if it has fewer cells than this, so that a slow backend finishes in
/// good time.
const RANDOM_CASE_CELL_LIMIT: usize = 600;

/// Ticks soups on each topology that the backend accepts.
pub(in crate::grid) fn topologies(declared: &DeclaredBackend) -> CheckResult {
    for (space, cells) in cases() {
        // A board of fixed size accepts the unbounded topology, but keeps its own edges. So it
        // would not give the cells of the unbounded plane.
        if declared.is_board() && space == Space::UNBOUNDED {
            continue;
        }
        let attempt = TestGrid::try_build(declared.backend, &cells, &space)?;
        if !is_allowed_refusal(&attempt, &[capability_for(&space)], &declared.capabilities) {
            check_on_cells(declared.backend, &cells, &space, &check_two_ticks)?;
        }
    }
    check_cells_outside_are_refused(declared.backend)?;
    check_topology_affects_equality(declared.backend)
}

/// Soups across the edges of a torus and of a bounded plane, and then soups on random topologies.
fn cases() -> Vec<(Space, Cells)> {
    let mut cases = Vec::new();
    for surface in [Surface::Torus, Surface::Plane] {
        let space = Space::new(surface, 18, 14);
        for cells in soups_on_edges(&space) {
            cases.push((space, cells));
        }
    }
    let random_cases = (1..)
        .map(|seed| random_space_with_soup(&mut Rng::with_seed(seed)))
        .filter(|(_, cells)| cells.len() < RANDOM_CASE_CELL_LIMIT)
        .take(RANDOM_CASES);
    cases.extend(random_cases);
    cases
}

/// Ticks twice. The first tick is repeated with `map_participating_cells`, which must give an equal
/// grid. The second tick shows that the new grid has kept its edges.
fn check_two_ticks(grid: TestGrid) -> CheckResult {
    let ticked = grid.verified_tick()?;

    let conway = Rule::conway();
    let next_state = next_state_closure(&conway);
    let call = grid.call("map_participating_cells");
    let ticked_by_cell =
        grid.verified_step(call, &conway, &|old| old.apply_cell_by_cell(&next_state))?;
    require(
        ticked_by_cell.equals(&ticked)?,
        "A tick made with `map_participating_cells` is not `==` to one made with `tick`.",
    )?;

    let topology = ticked
        .call("topology")
        .run(|| ticked.backend_grid.topology())?;
    require_equal(
        topology,
        to_topology(&grid.space)?,
        "`topology` after a tick",
    )?;

    ticked.verified_tick()?;
    Ok(())
}

fn check_cells_outside_are_refused(backend: AnyBackend) -> CheckResult {
    // On this torus x runs from -2 to 2, and y from -2 to 1.
    let torus = Space::new(Surface::Torus, 5, 4);
    for just_outside in [(-3, 0), (3, 0), (0, -3), (0, 2)] {
        require_refused(backend, just_outside, &torus)?;
    }
    Ok(())
}

fn check_topology_affects_equality(backend: AnyBackend) -> CheckResult {
    let empty = Cells::new();
    let torus = TestGrid::try_build(backend, &empty, &Space::new(Surface::Torus, 5, 4))?;
    let plane = TestGrid::try_build(backend, &empty, &Space::new(Surface::Plane, 5, 4))?;
    let (Ok(torus), Ok(plane)) = (torus, plane) else {
        // The backend refuses one of these topologies, so there is nothing to compare.
        return Ok(());
    };
    require(
        !torus.equals(&plane)?,
        "An empty torus is `==` to an empty plane.",
    )
}
