//! Any two-state rule, as a table of the next state for each neighbourhood of 3x3 cells.
//!
//! A *mask* is a set of those nine cells, with one bit for each: see [`crate::neighbourhood`]. A
//! rule has *B0* if a dead cell with no alive neighbours is born: see [`crate::background`].

use crate::CellState::{self, Alive, Dead};
use crate::LifeLike;
use crate::background::{Background, Parity};
use crate::neighbourhood::{
    CENTRE_MASK, EMPTY_MASK, FULL_MASK, MASK_COUNT, MOORE_MASK, mask_of_position, positions_in,
};

const BITS_PER_WORD: usize = 64;

/// Any two-state rule on the 3x3 neighbourhood, as the next state for each of the 512 cases.
///
/// A neighbourhood is given as a number, which is the sum of these values for its alive cells:
///
/// ```text
/// 256 128  64
///  32  16   8
///   4   2   1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleTable {
    /// One bit for each neighbourhood, which is set if the centre cell is alive next.
    bits: [u64; MASK_COUNT / BITS_PER_WORD],
}

impl RuleTable {
    /// Builds a table by calling `next_state` with every neighbourhood, from 0 to 511.
    pub fn from_fn(mut next_state: impl FnMut(u16) -> CellState) -> Self {
        let mut bits = [0; MASK_COUNT / BITS_PER_WORD];
        for index in 0..MASK_COUNT {
            let is_alive = next_state(index as u16).is_alive();
            bits[index / BITS_PER_WORD] |= u64::from(is_alive) << (index % BITS_PER_WORD);
        }
        Self { bits }
    }

    /// The next state of the centre cell. All but the low nine bits of `neighbourhood` are ignored.
    #[inline]
    pub fn next(&self, neighbourhood: u16) -> CellState {
        let index = usize::from(neighbourhood & FULL_MASK);
        let word = self.bits[index / BITS_PER_WORD];
        let is_alive = (word >> (index % BITS_PER_WORD)) & 1 == 1;
        CellState::from(is_alive)
    }

    /// The rule as birth and survival counts, if only the number of alive neighbours matters.
    pub fn as_life_like(&self) -> Option<LifeLike> {
        self.as_life_like_with_neighbours(MOORE_MASK)
    }

    /// The two rules that an engine runs in place of this one. The first rule is applied to even
    /// generations, and the second to odd generations.
    ///
    /// Under a rule with B0, empty space comes alive, so an engine stores the cells that differ
    /// from the [background](crate::Rule::background). The returned rules act on those stored
    /// cells, and neither has B0. If this rule has no B0, both are equal to this rule.
    pub fn without_b0(&self) -> [Self; 2] {
        if !self.has_b0() {
            return [*self; 2];
        }
        [Parity::Even, Parity::Odd].map(|parity| self.relative_to_background(parity))
    }

    /// The rule that an engine applies to generations of this `parity`. In that rule, "alive"
    /// stands for "differs from the background".
    fn relative_to_background(&self, parity: Parity) -> Self {
        let background = self.background().state(parity);
        let next_background = self.background().state(parity.next());
        Self::from_fn(|differing_cells| {
            let alive_cells = match background {
                Dead => differing_cells,
                Alive => !differing_cells & FULL_MASK,
            };
            let will_differ = self.next(alive_cells) != next_background;
            CellState::from(will_differ)
        })
    }

    /// Whether a dead cell with no alive neighbours is born.
    pub(crate) fn has_b0(&self) -> bool {
        self.next(EMPTY_MASK).is_alive()
    }

    pub(crate) fn background(&self) -> Background {
        if !self.has_b0() {
            Background::AlwaysDead
        } else if self.next(FULL_MASK).is_alive() {
            Background::AlwaysAlive
        } else {
            Background::Flashing
        }
    }

    /// The table of a rule that counts only the neighbours in `neighbour_mask`.
    fn from_life_like_with_neighbours(neighbour_mask: u16, rule: LifeLike) -> Self {
        Self::from_fn(|alive_cells| next_by_count(rule, neighbour_mask, alive_cells))
    }

    /// The rule as birth and survival counts, if all that matters is how many of the neighbours in
    /// `neighbour_mask` are alive.
    pub(crate) fn as_life_like_with_neighbours(&self, neighbour_mask: u16) -> Option<LifeLike> {
        // Guess the rule from one example of each neighbour count. Then check the guess against the
        // whole table.
        let guess = LifeLike::from_fn_allowing_b0(|centre, alive_neighbours| {
            match example_neighbourhood(centre, alive_neighbours, neighbour_mask) {
                Some(example) => self.next(example),
                None => Dead,
            }
        });
        let is_correct = (0..MASK_COUNT as u16).all(|alive_cells| {
            self.next(alive_cells) == next_by_count(guess, neighbour_mask, alive_cells)
        });
        is_correct.then_some(guess)
    }
}

/// The next state of a neighbourhood's centre, if `rule` counts the cells in `neighbour_mask`.
fn next_by_count(rule: LifeLike, neighbour_mask: u16, alive_cells: u16) -> CellState {
    let centre = CellState::from(alive_cells & CENTRE_MASK != 0);
    let alive_neighbours = (alive_cells & neighbour_mask).count_ones() as u8;
    rule.next(centre, alive_neighbours)
}

/// A neighbourhood with this centre, in which `alive_neighbours` of the cells in `neighbour_mask`
/// are alive. Returns `None` if the mask has too few cells.
fn example_neighbourhood(
    centre: CellState,
    alive_neighbours: u8,
    neighbour_mask: u16,
) -> Option<u16> {
    if u32::from(alive_neighbours) > neighbour_mask.count_ones() {
        return None;
    }
    let mut example = match centre {
        Dead => EMPTY_MASK,
        Alive => CENTRE_MASK,
    };
    for position in positions_in(neighbour_mask).take(usize::from(alive_neighbours)) {
        example |= mask_of_position(position);
    }
    Some(example)
}

impl From<LifeLike> for RuleTable {
    fn from(rule: LifeLike) -> Self {
        Self::from_life_like_with_neighbours(MOORE_MASK, rule)
    }
}

// This method is here so that `life_like.rs` does not depend on tables.
impl LifeLike {
    /// The two rules without B0 that an engine runs in place of this one. The first is for even
    /// generations, and the second for odd generations. See [`RuleTable::without_b0`].
    pub fn without_b0(&self) -> [Self; 2] {
        let has_b0 = self.next(Dead, 0).is_alive();
        if !has_b0 {
            return [*self; 2];
        }
        let tables = RuleTable::from(*self).without_b0();
        tables.map(|table| {
            table
                .as_life_like()
                .expect("swapping dead and alive keeps a rule Life-like")
        })
    }
}
