//! Rules out most rows of a table, 64 at a time, before any is matched.
//!
//! A neighbourhood is described by a few *facts*, each a slot and a state. For each fact there is a
//! bit for each row that allows it.

use std::num::NonZero;

use super::rows::{Row, StateList, Symmetry};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Index {
    states: usize,
    /// Slot 0 is for the cell. Slot `n` says "neighbour `n` is in this state", or if this is set,
    /// "`n - 1` neighbours are". Counts tell more once a symmetry moves a wildcard to every side.
    counts_neighbours: bool,
    slots: usize,
    /// For each 64 rows, each slot and each state.
    rows: Vec<u64>,
}

impl Index {
    /// Each row has so many `inputs`.
    pub(super) fn new(
        states: u16,
        inputs: usize,
        symmetry: &Symmetry,
        lists: &[StateList],
        rows: &[Row],
    ) -> Self {
        let orders = match symmetry {
            Symmetry::Orders(orders) if orders.len() <= 2 => Some(orders),
            _ => None,
        };
        let states = usize::from(states);
        let slots = inputs + usize::from(orders.is_none());
        let mut index = vec![0; rows.len().div_ceil(64) * slots * states];
        for (number, row) in rows.iter().enumerate() {
            let list = |input: usize| &lists[row.inputs[input].list as usize].in_order;
            let mut allow = |slot: usize, state: u8| {
                index[(number / 64 * slots + slot) * states + usize::from(state)] |=
                    1 << (number % 64);
            };
            list(0).iter().for_each(|&state| allow(0, state));
            if let Some(orders) = orders {
                for (order, slot) in orders
                    .iter()
                    .flat_map(|order| (1..inputs).map(move |slot| (order, slot)))
                {
                    list(usize::from(order[slot - 1]) + 1)
                        .iter()
                        .for_each(|&state| allow(slot, state));
                }
                continue;
            }
            let mut fewest = [0; 256];
            let mut most = [0; 256];
            for list in (1..inputs).map(list) {
                fewest[usize::from(list[0])] += u8::from(list.len() == 1);
                list.iter().for_each(|&state| most[usize::from(state)] += 1);
            }
            for state in 0..states {
                (fewest[state]..=most[state])
                    .for_each(|count| allow(usize::from(count) + 1, state as u8));
            }
        }
        Self {
            states,
            counts_neighbours: orders.is_none(),
            slots,
            rows: index,
        }
    }

    /// The numbers of the rows that may match a cell and its ring of neighbours, in rising order.
    pub(super) fn candidates(&self, cells: &[u8]) -> impl Iterator<Item = usize> {
        let count = |state: usize| {
            cells[1..]
                .iter()
                .filter(|&&cell| usize::from(cell) == state)
                .count()
        };
        let mut facts = Vec::from_iter(cells.iter().map(|&state| usize::from(state)).enumerate());
        if self.counts_neighbours {
            facts[1..]
                .iter_mut()
                .for_each(|(slot, state)| *slot = count(*state) + 1);
            facts.extend(
                (0..self.states)
                    .filter(|&state| count(state) == 0)
                    .map(|state| (1, state)),
            );
        }
        self.rows
            .chunks(self.slots * self.states)
            .enumerate()
            .flat_map(move |(word, rows)| {
                let narrow = |left: u64, &(slot, state): &(usize, usize)| {
                    Some(left & rows[slot * self.states + state]).filter(|&left| left != 0)
                };
                let mut candidates = facts.iter().try_fold(u64::MAX, narrow).unwrap_or(0);
                std::iter::from_fn(move || {
                    let lowest = NonZero::new(candidates)?.trailing_zeros();
                    candidates &= candidates - 1;
                    Some(64 * word + lowest as usize)
                })
            })
    }
}
