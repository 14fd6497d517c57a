//! Rules of many states and of long range, the slow and obvious way. Nothing here uses `gol-core`.

mod families;
mod rule_files;

use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use families::{generations, history, larger_than_life, wire_world};
pub(crate) use rule_files::{table, tree};

use crate::oracle::{Cell, Space};

/// The cells that are not in state 0.
pub(crate) type States = BTreeMap<Cell, u8>;

/// Gives the state of the cell so far to the right of this one, and so far down.
type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

pub(crate) struct StateRule {
    /// Its rule string, or the text of its rule file.
    pub(crate) text: String,
    pub(crate) states: u16,
    pub(crate) range: i64,
    next: Box<dyn Fn(Around<'_>) -> u8>,
}

impl StateRule {
    pub(crate) fn fills_empty_space(&self) -> bool {
        (self.next)(&|_, _| 0) != 0 && self.background(1) == 0
    }

    /// The state that cells are listed for differing from. Only a rule string of two states with B0 makes it 1.
    fn background(&self, generation: u64) -> u8 {
        let has_b0 = self.states == 2 && !self.text.starts_with('@') && (self.next)(&|_, _| 0) == 1;
        u8::from(has_b0 && (generation % 2 == 1 || (self.next)(&|_, _| 1) == 1))
    }
}

pub(crate) fn run(cells: &States, rule: &StateRule, space: &Space, generations: Range<u64>) -> States {
    let mut cells = cells.clone();
    for generation in generations {
        let [background, next_background] = [generation, generation + 1].map(|number| rule.background(number));
        let (columns, rows) = space.reach(&cells.keys().copied().collect(), rule.range);
        let places = || rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y)));
        // What is seen at each place, as far as any cell looks.
        let (left, top) = (columns.start - rule.range, rows.start - rule.range);
        let state_at = |place| space.find(place).and_then(|cell| cells.get(&cell)).copied().unwrap_or(0) ^ background;
        let row = |y| Vec::from_iter((left..columns.end + rule.range).map(|x| state_at((x, y))));
        let seen = Vec::from_iter((top..rows.end + rule.range).map(row));
        let next = |(x, y): Cell| (rule.next)(&|dx, dy| seen[(y + dy - top) as usize][(x + dx - left) as usize]);
        cells = places().map(|cell| (cell, next(cell) ^ next_background)).filter(|&(_, state)| state != 0).collect();
    }
    cells
}
