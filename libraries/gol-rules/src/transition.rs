//! Computes a cell's next state under any rule whose neighbours lie within 3x3 cells.
//!
//! The nine cells are given as a `[u8; 9]` of their states, in reading order.

use crate::families::Family;
use crate::neighbourhood::{
    CENTRE, MOORE_MASK, VON_NEUMANN_MASK, mask_of_cells, offset_of_position,
};
use crate::{CellState, LargerThanLife};

// The first two states of a two-state, Generations or Larger than Life rule. Any higher state is a
// dying cell, which does not count as alive.
const DEAD: u8 = 0;
const ALIVE: u8 = 1;

/// A rule of any number of states that looks only at a cell and at the eight around it.
///
/// [`next`](Self::next) is written for clarity, and is slow. An engine should cache its results.
///
/// ```
/// let rule: gol_rules::Rule = "WireWorld".parse()?;
/// let wire_world = rule.as_transition().unwrap();
/// // A wire (3) beside the head of an electron (1) becomes a head.
/// let cells = [0, 0, 0, 1, 3, 3, 0, 0, 0];
/// assert_eq!(wire_world.next(cells), 1);
/// # Ok::<(), gol_rules::ParseRuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    family: Family,
}

impl Transition {
    /// Returns `None` if the rule has neighbours outside the 3x3 cells.
    pub(crate) fn new(family: &Family) -> Option<Self> {
        if family.range() != 1 {
            return None;
        }
        Some(Self {
            family: family.clone(),
        })
    }

    /// The next state of the centre of nine cells, which are in reading order.
    ///
    /// If a cell is in a state that the rule does not have, the result is unspecified, but is still
    /// a valid state.
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let state_count = self.family.state_count();
        let is_valid = |state: u8| u16::from(state) < state_count;
        let valid_cells = cells.map(|state| if is_valid(state) { state } else { 0 });
        self.family.next(valid_cells)
    }

    /// The neighbours that can affect a cell, with one bit for each. The bits are numbered as in a
    /// [`RuleTable`](crate::RuleTable).
    pub fn neighbours(&self) -> u16 {
        match &self.family {
            Family::History(rule) => rule.neighbour_mask,
            Family::VonNeumann(_) => VON_NEUMANN_MASK,
            Family::File(rule) => rule.neighbour_mask(),
            Family::TwoState(_)
            | Family::Generations { .. }
            | Family::LargerThanLife(_)
            | Family::WireWorld => MOORE_MASK,
        }
    }
}

impl Family {
    /// The next state of the centre cell. Every cell must be in a state that the rule has.
    pub(crate) fn next(&self, cells: [u8; 9]) -> u8 {
        match self {
            Self::TwoState(table) | Self::Generations { table, .. } => {
                let alive_cells = mask_of_cells(cells, |state| state == ALIVE);
                let two_state_result = table.next(alive_cells);
                next_with_fading(cells[CENTRE], two_state_result, self.state_count())
            }
            Self::LargerThanLife(rule) => next_in_larger_than_life(rule, cells),
            Self::History(rule) => rule.next(cells),
            Self::WireWorld => next_in_wire_world(cells),
            Self::VonNeumann(rule) => rule.next(cells),
            Self::File(rule) => rule.next(cells),
        }
    }
}

/// The next state of a cell. `two_state_result` says whether the cell would be alive next, going
/// only by the conditions for birth and survival.
///
/// A cell that dies goes up through the remaining states, one in each generation, and then returns
/// to `DEAD`. It cannot be born while it fades.
fn next_with_fading(state: u8, two_state_result: CellState, state_count: u16) -> u8 {
    match state {
        DEAD | ALIVE if two_state_result.is_alive() => ALIVE,
        DEAD => DEAD,
        _ => ((u16::from(state) + 1) % state_count) as u8,
    }
}

/// The next state of the centre cell, under a Larger than Life rule of range 1.
fn next_in_larger_than_life(rule: &LargerThanLife, cells: [u8; 9]) -> u8 {
    let mut alive_neighbours = 0;
    for (position, state) in cells.into_iter().enumerate() {
        let (dx, dy) = offset_of_position(position);
        if state == ALIVE && rule.is_neighbour(dx, dy) {
            alive_neighbours += 1;
        }
    }
    let centre = CellState::from(cells[CENTRE] == ALIVE);
    let two_state_result = rule.next(centre, alive_neighbours);
    next_with_fading(cells[CENTRE], two_state_result, rule.state_count)
}

/// The next state of the centre cell under WireWorld, in which electrons travel along wires. An
/// electron is two cells: a head and a tail.
fn next_in_wire_world(cells: [u8; 9]) -> u8 {
    const EMPTY: u8 = 0;
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;

    let heads = mask_of_cells(cells, |state| state == HEAD);
    let neighbouring_heads = (heads & MOORE_MASK).count_ones();
    match (cells[CENTRE], neighbouring_heads) {
        (EMPTY, _) => EMPTY,
        (HEAD, _) => TAIL,
        (WIRE, 1 | 2) => HEAD,
        // A tail becomes wire again, and any other wire stays as it is.
        _ => WIRE,
    }
}
