//! B0 in Larger than Life. With two states it has a background, as it has at range 1.

use super::{Counts, LargerThanLife};

impl LargerThanLife {
    /// As [`RuleTable::without_b0`](crate::RuleTable::without_b0). A rule of more than two states
    /// has no background, so both are then this rule.
    pub fn without_b0(&self) -> [Self; 2] {
        [false, true].map(|is_odd| {
            if !self.has_alive_background(true) {
                return self.clone();
            }
            let birth = self.counts_that_leave_a_difference(false, is_odd);
            let survival = self.counts_that_leave_a_difference(true, is_odd);
            Self {
                birth,
                survival,
                as_written: None,
                ..self.clone()
            }
        })
    }

    pub(in super::super) fn has_b0(&self) -> bool {
        self.lives(false, 0)
    }

    pub(in super::super) fn has_alive_background(&self, odd_generation: bool) -> bool {
        self.states == 2
            && self.has_b0()
            && (odd_generation || self.lives(true, self.number_of_neighbours))
    }

    fn lives(&self, is_alive: bool, alive_neighbours: u32) -> bool {
        let wanted = if is_alive {
            &self.survival
        } else {
            &self.birth
        };
        wanted
            .iter()
            .any(|counts| counts.contains(&alive_neighbours))
    }

    /// The numbers of neighbours that differ from the background, with which a cell differs from
    /// the next background.
    fn counts_that_leave_a_difference(&self, cell_differs: bool, is_odd: bool) -> Counts {
        let background = self.has_alive_background(is_odd);
        let next_background = self.has_alive_background(!is_odd);
        let mut counts = Counts::new();
        for differing in 0..=self.number_of_neighbours {
            let alive_neighbours = if background {
                self.number_of_neighbours - differing
            } else {
                differing
            };
            if self.lives(cell_differs != background, alive_neighbours) == next_background {
                continue;
            }
            match counts.last_mut() {
                Some(last) if last.end() + 1 == differing => *last = *last.start()..=differing,
                _ => counts.push(differing..=differing),
            }
        }
        counts
    }
}
