//! Larger than Life rules with *B0*, in which a dead cell with no alive neighbours is born.
//!
//! With two states, empty space then comes alive. As with any other two-state rule, a pattern is
//! stored as the cells that differ from this *background*: see [`crate::background`].

use super::{CountIntervals, LargerThanLife};
use crate::CellState::{self, Alive, Dead};
use crate::background::{Background, Parity};

impl LargerThanLife {
    /// The two rules without B0 that an engine runs in place of this one: the first in even
    /// generations, and the second in odd ones. See
    /// [`RuleTable::without_b0`](crate::RuleTable::without_b0).
    ///
    /// A rule with more than two states has no background, so both results then equal this rule.
    pub fn without_b0(&self) -> [Self; 2] {
        if self.background() == Background::AlwaysDead {
            return [self.clone(), self.clone()];
        }
        [Parity::Even, Parity::Odd].map(|parity| self.relative_to_background(parity))
    }

    pub(crate) fn has_b0(&self) -> bool {
        self.next(Dead, 0).is_alive()
    }

    pub(crate) fn background(&self) -> Background {
        if self.state_count > 2 || !self.has_b0() {
            Background::AlwaysDead
        } else if self.next(Alive, self.neighbour_count).is_alive() {
            Background::AlwaysAlive
        } else {
            Background::Flashing
        }
    }

    /// The rule for one step from a generation of this parity, in which "alive" stands for "differs
    /// from the background".
    fn relative_to_background(&self, parity: Parity) -> Self {
        // A birth is a cell that starts to differ, and a survival is one that goes on differing.
        let (like_background, unlike_background) = match self.background().state(parity) {
            Dead => (Dead, Alive),
            Alive => (Alive, Dead),
        };
        Self {
            birth: self.counts_that_make_cell_differ(like_background, parity),
            survival: self.counts_that_make_cell_differ(unlike_background, parity),
            golly_fields: None,
            ..self.clone()
        }
    }

    /// The neighbour counts that make `cell` differ from the background in the next generation. A
    /// neighbour is counted if it differs from the current background.
    fn counts_that_make_cell_differ(&self, cell: CellState, parity: Parity) -> CountIntervals {
        let background = self.background().state(parity);
        let next_background = self.background().state(parity.next());
        let mut counts = Vec::new();
        for differing_neighbours in 0..=self.neighbour_count {
            let alive_neighbours = match background {
                Dead => differing_neighbours,
                Alive => self.neighbour_count - differing_neighbours,
            };
            if self.next(cell, alive_neighbours) != next_background {
                append_count(&mut counts, differing_neighbours);
            }
        }
        counts
    }
}

/// Adds `count`, which must be higher than every count in `intervals`. If it comes straight after
/// the last interval, that interval is extended.
fn append_count(intervals: &mut CountIntervals, count: u32) {
    match intervals.last_mut() {
        Some(last) if last.end() + 1 == count => *last = *last.start()..=count,
        _ => intervals.push(count..=count),
    }
}
