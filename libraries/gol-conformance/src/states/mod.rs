//! Rules of many states and of long range, the slow and obvious way. Nothing here uses `gol-core`.

mod families;
mod rule;
mod rule_files;

use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use families::{generations, history, larger_than_life, wire_world};
pub(crate) use rule::StateRule;
pub(crate) use rule_files::{table, tree};

use crate::oracle::{Cell, Space};

/// The cells that are not in state 0.
pub(crate) type States = BTreeMap<Cell, u8>;

pub(crate) fn run(
    cells: &States,
    rule: &StateRule,
    space: &Space,
    generations: Range<u64>,
) -> States {
    let mut cells = cells.clone();
    for generation in generations {
        let [background, next_background] =
            [generation, generation + 1].map(|number| rule.background(number));
        let (columns, rows) = space.reach(&cells.keys().copied().collect(), rule.range);
        let places = || {
            rows.clone()
                .flat_map(|y| columns.clone().map(move |x| (x, y)))
        };
        // What is seen at each place, as far as any cell looks.
        let left = columns.start - rule.range;
        let top = rows.start - rule.range;
        let state_at = |place| {
            space
                .find(place)
                .and_then(|cell| cells.get(&cell))
                .copied()
                .unwrap_or(0)
                ^ background
        };
        let row = |y| Vec::from_iter((left..columns.end + rule.range).map(|x| state_at((x, y))));
        let seen = Vec::from_iter((top..rows.end + rule.range).map(row));
        let next = |(x, y): Cell| {
            (rule.next)(&|dx, dy| seen[(y + dy - top) as usize][(x + dx - left) as usize])
        };
        cells = places()
            .map(|cell| (cell, next(cell) ^ next_background))
            .filter(|&(_, state)| state != 0)
            .collect();
    }
    cells
}
