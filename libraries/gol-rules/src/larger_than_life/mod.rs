//! Larger than Life: rules that count the alive cells in a neighbourhood of any range and shape.

mod background;
mod notation;
mod shape;

use std::ops::RangeInclusive;

use shape::Shape;

use crate::Orientation;

type Counts = Vec<RangeInclusive<u32>>;

/// A rule that counts the cells in state 1 within some range. With more than two states, a cell
/// that does not survive decays as in a [Generations](crate::Rule::as_generations) rule.
///
/// ```
/// let bosco: gol_rules::Rule = "R5,C0,M1,S34..58,B34..45,NM".parse()?;
/// let rule = bosco.as_larger_than_life().unwrap();
/// assert!(rule.is_neighbour(5, -5) && !rule.is_neighbour(0, 0));
/// assert_eq!(rule.survival(), [33..=57]);
/// # Ok::<(), gol_rules::ParseRuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LargerThanLife {
    range: u16,
    pub(crate) states: u16,
    shape: Shape,
    number_of_neighbours: u32,
    birth: Counts,
    survival: Counts,
    /// In Golly's notation: whether the cell counts itself, and the limits for survival as they are
    /// written. `None` in HROT notation.
    as_written: Option<(bool, RangeInclusive<u32>)>,
}

impl LargerThanLife {
    /// How far the neighbourhood reaches along each axis, from 1 to 500.
    pub fn range(&self) -> u16 {
        self.range
    }

    /// Whether a cell counts the one `dx` to its right and `dy` below it. It never counts itself.
    #[inline]
    pub fn is_neighbour(&self, dx: i32, dy: i32) -> bool {
        let is_in_range = dx.unsigned_abs().max(dy.unsigned_abs()) <= self.range.into();
        is_in_range && (dx, dy) != (0, 0) && self.shape.has(dx, dy, self.range.into())
    }

    /// The numbers of alive neighbours with which a cell is born, in rising order.
    pub fn birth(&self) -> &[RangeInclusive<u32>] {
        &self.birth
    }

    /// The numbers of alive neighbours with which a cell survives, in rising order.
    pub fn survival(&self) -> &[RangeInclusive<u32>] {
        &self.survival
    }

    pub(crate) fn turned(&self, turn: Orientation) -> Self {
        Self {
            shape: self.shape.turned(turn, self.range.into()),
            ..self.clone()
        }
    }

    fn count_neighbours(&self) -> u32 {
        let offsets = -i32::from(self.range)..=self.range.into();
        offsets
            .clone()
            .map(|dy| {
                offsets
                    .clone()
                    .filter(|&dx| self.is_neighbour(dx, dy))
                    .count() as u32
            })
            .sum()
    }
}
