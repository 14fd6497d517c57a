//! Where a square of the quadtree lies on the plane.

use gol_core::Coordinate;

/// A square part of the plane. Its numbers are `i128`, because it may be wider than an `i64` can
/// count.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    /// The x of its leftmost cells.
    pub left: i128,
    /// The y of its top cells.
    pub top: i128,
    /// The number of cells along a side: a power of two.
    pub width: i128,
}

impl Area {
    /// The area of this width whose centre is the origin.
    pub fn centred(width: i128) -> Self {
        Self {
            left: -width / 2,
            top: -width / 2,
            width,
        }
    }

    /// Its north-west, north-east, south-west and south-east quarters.
    pub fn quarters(self) -> [Self; 4] {
        let Self { left, top, width } = self;
        let half = width / 2;
        let quarter_at = |left, top| Self {
            left,
            top,
            width: half,
        };
        [
            quarter_at(left, top),
            quarter_at(left + half, top),
            quarter_at(left, top + half),
            quarter_at(left + half, top + half),
        ]
    }

    /// Whether the cell is in it.
    pub fn contains(self, cell: Coordinate) -> bool {
        let columns = self.left..self.left + self.width;
        let rows = self.top..self.top + self.width;
        columns.contains(&cell.x.into()) && rows.contains(&cell.y.into())
    }

    /// Its top left cell.
    ///
    /// # Panics
    /// If that is too far out for an `i64`.
    pub fn top_left(self) -> Coordinate {
        let x = i64::try_from(self.left).expect("the cell is within the range of i64");
        let y = i64::try_from(self.top).expect("the cell is within the range of i64");
        Coordinate::new(x, y)
    }
}
