//! Experiments that look for mistakes in a tick as a whole.
//!
//! Each experiment builds small patterns in the middle of the grid, usually the *probe* that
//! [`build_probe`] makes. It returns a description of the mistake, or `None` if it sees no mistake
//! or the backend panics.

use std::collections::BTreeSet;
use std::sync::Mutex;

use gol_core::CellState;

use super::count_causes::build_ring;
use super::probes::{build_probe, listed_cells};
use crate::broken_rule::NOTATION_HELP;
use crate::cases::placement::middle;
use crate::grid::erased::{AnyBackend, AnyGrid, next_state_closure};
use crate::grid::test_grid::{TestGrid, Transform};
use crate::oracle::{self, ALL_COUNTS, Cell, Cells, NO_COUNTS, Region, Rule, Space};

/// Tests whether a tick writes new states into the same cells from which it counts neighbours.
pub(super) fn updates_in_place(backend: AnyBackend, space: &Space) -> Option<String> {
    const EXPLANATION: &str = "Cells that have had their turn are then counted as neighbours of \
                               those that have not. Read only the old grid, and write to a new \
                               one.";
    let probe = build_probe(backend, space)?;
    let before = listed_cells(&probe)?;
    let after = cells_after_step(&probe, &|grid| grid.tick())?;
    if listed_cells(&probe)? != before {
        return Some(format!(
            "it updates in place: the old grid changes when it is ticked. {EXPLANATION}"
        ));
    }
    // A tick may instead copy the grid, and update the copy in place. `is_tick_in_place` recognises
    // that if the cells are updated by row or by column. `counts_depend_on_rule` catches other
    // orders, such as a hash set's.
    if is_tick_in_place(&before, &after, space) || counts_depend_on_rule(backend, space)? {
        return Some(format!(
            "it updates in place: the counts of neighbours change while a tick is under way. \
             {EXPLANATION}"
        ));
    }
    None
}

/// Whether `after` is what comes of updating `before` in place, row by row or column by column.
fn is_tick_in_place(before: &Cells, after: &Cells, space: &Space) -> bool {
    // In place, one birth can cause another, so the cells may spread further than in a true tick.
    const MARGIN: i64 = 4;
    let region = Region::around(before).widened(MARGIN);
    *after == tick_in_place(before, region.cells_by_row(), space)
        || *after == tick_in_place(before, region.cells_by_column(), space)
}

/// Makes the mistake on purpose: updates each cell of `order` in turn, in a single set of cells.
fn tick_in_place(cells: &Cells, order: impl Iterator<Item = Cell>, space: &Space) -> Cells {
    let conway = Rule::conway();
    let mut cells = cells.clone();
    for cell in order {
        let alive_neighbours = space.alive_neighbours(&cells, cell);
        if conway.is_alive_next_by_count(cells.contains(&cell), alive_neighbours) {
            cells.insert(cell);
        } else {
            cells.remove(&cell);
        }
    }
    cells
}

/// Whether the inputs that a tick passes to the rule depend on which rule it is. The inputs are
/// each cell's state and neighbour count. They can differ only if the backend writes new states
/// into the cells that it is still counting.
fn counts_depend_on_rule(backend: AnyBackend, space: &Space) -> Option<bool> {
    let no_births_or_deaths = Rule::life_like(NO_COUNTS, ALL_COUNTS);
    let under_conway = inputs_passed_to_rule(&Rule::conway(), backend, space)?;
    let with_no_changes = inputs_passed_to_rule(&no_births_or_deaths, backend, space)?;
    Some(under_conway != with_no_changes)
}

/// Each state and neighbour count that `apply_simultaneously` passes to `rule` in a tick of the
/// probe. Dead cells with no alive neighbours are left out.
fn inputs_passed_to_rule(
    rule: &Rule,
    backend: AnyBackend,
    space: &Space,
) -> Option<BTreeSet<(CellState, u8)>> {
    let probe = build_probe(backend, space)?;
    let next_state = next_state_closure(rule);
    let arguments = Mutex::new(BTreeSet::new());
    let recording_next_state = |state: CellState, count: u8| {
        if state.is_alive() || count > 0 {
            arguments
                .lock()
                .expect("no thread panics while it holds this lock")
                .insert((state, count));
        }
        next_state(state, count)
    };
    let call = probe.call("apply_simultaneously");
    call.run(|| {
        probe
            .backend_grid
            .apply_simultaneously(&recording_next_state)
    })
    .ok()?;
    arguments.into_inner().ok()
}

/// Tests a backend's own version of `apply_simultaneously`, by making the same tick cell by cell
/// with `map_participating_cells`. If only the cell-by-cell tick is right, `apply_simultaneously`
/// is to blame.
pub(super) fn wrong_override(backend: AnyBackend, space: &Space) -> Option<String> {
    // An alive cell that counts itself as a neighbour survives on 1 or 2 true neighbours, not on 2
    // or 3.
    const CONWAY_COUNTING_ITSELF: &str = "B3/S12";
    let conway = Rule::conway();
    let probe = build_probe(backend, space)?;
    let expected = oracle::tick(&probe.expected_cells, &conway, space);

    let tick_by_cell = |grid: &AnyGrid| grid.apply_cell_by_cell(&next_state_closure(&conway));
    let is_correct_by_cell = cells_after_step(&probe, &tick_by_cell)? == expected
        && observed_rule(&tick_by_cell, backend, space)? == conway.name;
    if !is_correct_by_cell {
        return None;
    }

    let kill_all = |grid: &AnyGrid| grid.apply_simultaneously(&|_, _| CellState::Dead);
    let ignores_rules = !cells_after_step(&probe, &kill_all)?.is_empty();
    let tick = |grid: &AnyGrid| grid.tick();
    let cause = match observed_rule(&tick, backend, space).as_deref() {
        Some(CONWAY_COUNTING_ITSELF) => {
            "in `apply_simultaneously`, a cell counts itself among its neighbours.".into()
        }
        Some(rule) if ignores_rules => format!(
            "`apply_simultaneously` ignores the rules that it is given, and always follows \
             {rule}. {NOTATION_HELP}"
        ),
        Some(rule) if rule != conway.name => format!(
            "`apply_simultaneously` follows {rule}, when it is given Conway's B3/S23. \
             {NOTATION_HELP}"
        ),
        // The tick seems to follow Conway's rule, or follows no Life-like rule at all.
        Some(_) | None => {
            let is_tick_right = cells_after_step(&probe, &tick)? == expected;
            if is_tick_right {
                return None;
            }
            "`apply_simultaneously` is wrong, though `at`, `number_of_alive_neighbours` and \
             `map_participating_cells` are right."
                .into()
        }
    };
    Some(cause)
}

/// The name of the Life-like rule that `step` follows, such as `B3/S23`, if it follows such a rule.
fn observed_rule(step: Transform<'_>, backend: AnyBackend, space: &Space) -> Option<String> {
    let birth = counts_that_give_life(CellState::Dead, step, backend, space);
    let survival = counts_that_give_life(CellState::Alive, step, backend, space);
    Some(Rule::life_like(birth?, survival?).name)
}

/// The neighbour counts that leave a cell alive after `step`, if the cell starts in `state`. Bit
/// `n` of the result stands for `n` alive neighbours. Returns `None` if the outcome depends on more
/// than the count.
fn counts_that_give_life(
    state: CellState,
    step: Transform<'_>,
    backend: AnyBackend,
    space: &Space,
) -> Option<u16> {
    let mut counts = 0;
    for count in 0..=8 {
        let is_alive_with_ring_from = |first_neighbour| {
            let ring = build_ring(state, count, first_neighbour, backend, space)?;
            Some(cells_after_step(&ring, step)?.contains(&middle(space)))
        };
        // Try two arrangements of `count` neighbours, which start at different places in the ring
        // around the cell. If the two outcomes differ, the rule depends on more than the count.
        let is_alive = is_alive_with_ring_from(0)?;
        if is_alive != is_alive_with_ring_from(3)? {
            return None;
        }
        if is_alive {
            counts |= 1 << count;
        }
    }
    Some(counts)
}

/// The cells that the backend lists after `step`, whether or not they are right.
fn cells_after_step(grid: &TestGrid, step: Transform<'_>) -> Option<Cells> {
    // `transform` stores the expected cells with the new grid, but nothing here checks them.
    let unused_expectation = Cells::new();
    let next = grid
        .transform(grid.call("tick"), unused_expectation, step)
        .ok()?;
    listed_cells(&next)
}
