//! The eight rotations and reflections, and which of them leave a rule as it is.

use gol::{Coordinate, RuleTable};

/// A rotation or reflection of the square: swap the axes, then flip x, then flip y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Orientation(u8);

impl Orientation {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// Whether a pattern in this orientation does just what it does in its own.
    pub(crate) fn preserves(self, table: &RuleTable) -> bool {
        let bit = |place: Coordinate| 256 >> (3 * place.y + place.x + 4);
        let turned =
            |cells: u16| places().filter(|(_, own)| cells & own != 0).map(|(place, _)| bit(self.of(place))).sum();
        (0..512).all(|cells| table.next(cells) == table.next(turned(cells)))
    }

    pub(crate) fn of(self, Coordinate { x, y }: Coordinate) -> Coordinate {
        let (x, y) = if self.0 & 1 == 0 { (x, y) } else { (y, x) };
        Coordinate::new(if self.0 & 2 == 0 { x } else { -x }, if self.0 & 4 == 0 { y } else { -y })
    }
}

/// Each place in a neighbourhood, with its bit in a [`RuleTable`]'s index.
fn places() -> impl Iterator<Item = (Coordinate, u16)> {
    (0..9).map(|at| (Coordinate::new(at % 3 - 1, at / 3 - 1), 256 >> at))
}
