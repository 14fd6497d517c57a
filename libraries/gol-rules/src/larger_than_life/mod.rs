//! Larger than Life: rules that count the alive cells in a neighbourhood of any range and shape.
//!
//! The *range* is how far the neighbourhood reaches from the cell, along each axis.

mod background;
mod format;
mod named_shape;
mod parse;
mod shape;

use std::ops::RangeInclusive;

use crate::{CellState, Orientation};
use shape::NeighbourhoodShape;

/// A set of neighbour counts, as intervals. The intervals are in rising order, and never touch.
type CountIntervals = Vec<RangeInclusive<u32>>;

/// A rule that counts the cells in state 1 within some range. With more than two states, a cell
/// that does not survive fades as in a [Generations](crate::Rule::as_generations) rule.
///
/// ```
/// let bosco: gol_rules::Rule = "R5,C0,M1,S34..58,B34..45,NM".parse()?;
/// let rule = bosco.as_larger_than_life().unwrap();
/// assert!(rule.is_neighbour(5, -5) && !rule.is_neighbour(0, 0));
/// // `M1` means that the counts in `S34..58` include the cell itself. `survival()` leaves the cell
/// // out, so both ends are one lower.
/// assert_eq!(rule.survival(), [33..=57]);
/// # Ok::<(), gol_rules::ParseRuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LargerThanLife {
    range: u16,
    pub(crate) state_count: u16,
    shape: NeighbourhoodShape,
    /// The number of cells in the neighbourhood, without the centre.
    neighbour_count: u32,
    birth: CountIntervals,
    survival: CountIntervals,
    /// Present if the rule is printed in Golly's notation, as in the example above. Otherwise the
    /// rule is printed with lists of counts, as in `R5,C2,S33-57,B34-45`.
    golly_fields: Option<GollyFields>,
}

/// The fields of Golly's notation that are kept only so that the rule prints as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct GollyFields {
    /// The `M` field: whether an alive cell counts itself among its neighbours.
    counts_itself: bool,
    /// The `S` field, whose counts include the cell if `counts_itself` is set.
    survival: RangeInclusive<u32>,
}

impl LargerThanLife {
    /// How far the neighbourhood reaches along each axis, from 1 to 500.
    pub fn range(&self) -> u16 {
        self.range
    }

    /// Whether the offset of `dx` columns right and `dy` rows down is in the neighbourhood. A cell
    /// is never its own neighbour.
    #[inline]
    pub fn is_neighbour(&self, dx: i32, dy: i32) -> bool {
        let distance = dx.unsigned_abs().max(dy.unsigned_abs());
        let is_in_range = distance <= u32::from(self.range);
        let is_centre = (dx, dy) == (0, 0);
        is_in_range && !is_centre && self.shape.contains(dx, dy, i32::from(self.range))
    }

    /// The numbers of alive neighbours with which a cell is born, in rising order.
    pub fn birth(&self) -> &[RangeInclusive<u32>] {
        &self.birth
    }

    /// The numbers of alive neighbours with which a cell survives, in rising order.
    pub fn survival(&self) -> &[RangeInclusive<u32>] {
        &self.survival
    }

    /// The next state of a cell by the birth and survival counts alone, without any fading.
    #[inline]
    pub(crate) fn next(&self, cell: CellState, alive_neighbours: u32) -> CellState {
        let intervals = match cell {
            CellState::Dead => &self.birth,
            CellState::Alive => &self.survival,
        };
        let is_listed = intervals
            .iter()
            .any(|interval| interval.contains(&alive_neighbours));
        CellState::from(is_listed)
    }

    /// The same rule, with its neighbourhood rotated or reflected.
    pub(crate) fn turned(&self, turn: Orientation) -> Self {
        Self {
            shape: self.shape.turned(turn, i32::from(self.range)),
            ..self.clone()
        }
    }
}
