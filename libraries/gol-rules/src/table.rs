//! Any two-state rule, as a table of the 512 neighbourhoods of 3x3 cells.

use crate::CellState::{self, Alive, Dead};
use crate::LifeLike;

pub(crate) const CENTRE: u16 = 0b000_010_000;
pub(crate) const NEIGHBOURS: u16 = 0b111_101_111;
pub(crate) const VON_NEUMANN: u16 = 0b010_101_010;
/// All but north-east and south-west.
pub(crate) const HEXAGONAL: u16 = 0b110_101_011;
const ALL: u16 = CENTRE | NEIGHBOURS;

/// Any two-state rule on the 3x3 neighbourhood, as the next state for each of the 512 cases.
///
/// A neighbourhood is nine bits in reading order, the north-west cell highest:
///
/// ```text
/// 256 128  64
///  32  16   8
///   4   2   1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleTable {
    bits: [u64; 8],
}

impl RuleTable {
    /// Asks `next` about every neighbourhood.
    pub fn from_fn(mut next: impl FnMut(u16) -> CellState) -> Self {
        let word = |word| {
            (0..64).fold(0, |bits, bit| {
                bits | ((next(word as u16 * 64 + bit) as u64) << bit)
            })
        };
        Self {
            bits: std::array::from_fn(word),
        }
    }

    /// The next state of the centre cell. Only the low nine bits are looked at.
    #[inline]
    pub fn next(&self, neighbourhood: u16) -> CellState {
        ((self.bits[usize::from(neighbourhood / 64 % 8)] >> (neighbourhood % 64)) & 1 == 1).into()
    }

    /// The rule as birth and survival counts, if only the number of alive neighbours matters.
    pub fn as_life_like(&self) -> Option<LifeLike> {
        self.counts_over(NEIGHBOURS)
    }

    /// The rules that an engine applies to the cells that differ from the background: the first
    /// from an even generation, the second from an odd one. Neither has B0, so empty space stays
    /// empty. Without B0, both are this rule.
    pub fn without_b0(&self) -> [Self; 2] {
        if !self.next(0).is_alive() {
            return [*self; 2];
        }
        [false, true].map(|odd| {
            let flip = if self.background(odd).is_alive() {
                ALL
            } else {
                0
            };
            Self::from_fn(|differences| {
                (self.next(differences ^ flip) != self.background(!odd)).into()
            })
        })
    }

    pub(crate) fn background(&self, odd_generation: bool) -> CellState {
        (self.next(0).is_alive() && (odd_generation || self.next(ALL).is_alive())).into()
    }

    /// The table of a rule that counts only the `counted` neighbours.
    pub(crate) fn counting(counted: u16, rule: LifeLike) -> Self {
        Self::from_fn(|cells| {
            rule.next(
                (cells & CENTRE != 0).into(),
                (cells & counted).count_ones() as u8,
            )
        })
    }

    /// The inverse of [`counting`](Self::counting), where there is one.
    pub(crate) fn counts_over(&self, counted: u16) -> Option<LifeLike> {
        let example = |count: u8| {
            (0..9)
                .map(|bit| counted & (1 << bit))
                .filter(|&bit| bit != 0)
                .take(count.into())
                .sum()
        };
        let rule = LifeLike::tabulate(|cell, count| {
            let (centre, neighbours): (u16, u16) =
                (if cell == Alive { CENTRE } else { 0 }, example(count));
            u32::from(count) <= counted.count_ones() && self.next(centre | neighbours).is_alive()
        });
        (Self::counting(counted, rule) == *self).then_some(rule)
    }
}

impl From<LifeLike> for RuleTable {
    fn from(rule: LifeLike) -> Self {
        Self::counting(NEIGHBOURS, rule)
    }
}

impl LifeLike {
    /// As [`RuleTable::without_b0`].
    pub fn without_b0(&self) -> [Self; 2] {
        if self.next(Dead, 0) == Dead {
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
