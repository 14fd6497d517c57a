//! Finds the first row of a table that matches a neighbourhood.
//!
//! Nothing is expanded: a row under `permute` can stand for billions of neighbourhoods, and a
//! decision tree for it can be as large. An [`Index`] rules out most rows at once, and the rest are
//! matched as they were written.

use super::index::Index;
use super::rows::{Input, Output, Row, StateList, Symmetry};
use crate::Orientation;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Table {
    pub(super) states: u16,
    /// The cell and its ring of neighbours, as places in reading order.
    pub(super) places: &'static [usize],
    symmetry: Symmetry,
    lists: Vec<StateList>,
    rows: Vec<Row>,
    index: Index,
}

impl Table {
    pub(super) fn new(
        states: u16,
        places: &'static [usize],
        symmetry: Symmetry,
        lists: Vec<StateList>,
        rows: Vec<Row>,
    ) -> Self {
        let index = Index::new(states, places.len(), &symmetry, &lists, &rows);
        Self {
            states,
            places,
            symmetry,
            lists,
            rows,
            index,
        }
    }

    /// Whether its symmetries include a turn, which must take the ring of neighbours onto itself.
    pub(super) fn declares(&self, turn: Orientation) -> bool {
        let ring = &self.places[1..];
        let is_the_turn = |order: &[u8; 8]| {
            ring.iter()
                .zip(order)
                .all(|(&place, &to)| turn.of_place(place) == ring[usize::from(to)])
        };
        match &self.symmetry {
            Symmetry::Orders(orders) => orders.iter().any(is_the_turn),
            Symmetry::AnyOrder => true,
        }
    }

    /// With no row that matches, the cell stays as it is.
    pub(super) fn next(&self, cells: [u8; 9]) -> u8 {
        let all: [u8; 9] =
            std::array::from_fn(|at| self.places.get(at).map_or(0, |&place| cells[place]));
        let cells = &all[..self.places.len()];
        self.index
            .candidates(cells)
            .find_map(|row| self.bind(&self.rows[row], cells, [0; 9], 0))
            .unwrap_or(cells[0])
    }

    /// Tries each value of the bound variable with this number, given the `values` of those before
    /// it.
    fn bind(&self, row: &Row, cells: &[u8], mut values: [u8; 9], binding: u8) -> Option<u8> {
        let Some(input) = row
            .inputs
            .iter()
            .find(|input| input.binding == Some(binding))
        else {
            return self.fits(row, cells, &values).then(|| match row.output {
                Output::State(state) => state,
                Output::Bound(binding) => values[usize::from(binding)],
            });
        };
        self.lists[input.list as usize]
            .in_order
            .iter()
            .filter(|value| cells.contains(value))
            .find_map(|&value| {
                values[usize::from(binding)] = value;
                let has_it = |input: &&Input| {
                    input
                        .binding
                        .is_some_and(|at| at <= binding && values[usize::from(at)] == value)
                };
                let are_enough = row.inputs.iter().filter(has_it).count()
                    <= cells.iter().filter(|&&cell| cell == value).count();
                are_enough.then(|| self.bind(row, cells, values, binding + 1))?
            })
    }

    fn fits(&self, row: &Row, cells: &[u8], values: &[u8; 9]) -> bool {
        let allows = |input: usize, place: usize| match row.inputs[input] {
            Input {
                binding: Some(binding),
                ..
            } => values[usize::from(binding)] == cells[place],
            Input { list, .. } => self.lists[list as usize].contains(cells[place]),
        };
        let ring = 1..cells.len();
        allows(0, 0)
            && match &self.symmetry {
                Symmetry::Orders(orders) => orders.iter().any(|order| {
                    ring.clone()
                        .all(|at| allows(usize::from(order[at - 1]) + 1, at))
                }),
                Symmetry::AnyOrder => {
                    let inputs_for = |at| {
                        ring.clone().fold(0, |set, input| {
                            set | (u16::from(allows(input, at)) << input)
                        })
                    };
                    let choices: [u16; 9] = std::array::from_fn(|at| {
                        if ring.contains(&at) {
                            inputs_for(at)
                        } else {
                            0
                        }
                    });
                    let mut holders = [None; 9];
                    ring.clone()
                        .all(|at| assign(at, &choices, &mut holders, &mut 0))
                }
            }
    }
}

/// A step of bipartite matching. It gives a neighbour one of its choices of input, and moves others
/// if it must.
fn assign(
    neighbour: usize,
    choices: &[u16; 9],
    holders: &mut [Option<usize>; 9],
    tried: &mut u16,
) -> bool {
    while let untried @ 1.. = choices[neighbour] & !*tried {
        let input = untried.trailing_zeros() as usize;
        *tried |= 1 << input;
        if holders[input].is_none_or(|holder| assign(holder, choices, holders, tried)) {
            holders[input] = Some(neighbour);
            return true;
        }
    }
    false
}
