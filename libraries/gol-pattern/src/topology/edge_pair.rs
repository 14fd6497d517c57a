//! A pair of opposite edges of a grid, and how they are joined to each other.
//!
//! A *position* here is a coordinate along the edges: `x` for the top and bottom edges, and `y` for
//! the left and right ones.

use std::ops::Range;

/// The top and bottom edges of a grid, or its left and right edges.
///
/// These pictures show grids that are four cells wide. Equal letters are joined to each other.
///
/// ```text
///   plain      twisted    shift of 1
///  a b c d     a b c d     a b c d     the top edge
///  a b c d     d c b a     b c d a     the bottom edge
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct EdgePair {
    /// The length of each edge in cells, where 0 means infinite.
    pub(super) length: u32,
    /// Whether one edge is reversed before it is joined to the other.
    pub(super) is_twisted: bool,
    /// The distance in cells by which one edge slides sideways before it is joined to the other.
    pub(super) shift: i64,
}

impl EdgePair {
    /// Edges with no twist and no shift.
    pub(super) const fn plain(length: u32) -> Self {
        Self {
            length,
            is_twisted: false,
            shift: 0,
        }
    }

    #[inline]
    pub(super) fn is_infinite(&self) -> bool {
        self.length == 0
    }

    /// The first position on the edges. A grid is centred on the origin.
    #[inline]
    pub(super) fn start(&self) -> i64 {
        -i64::from(self.length / 2)
    }

    /// The positions on the edges, or `None` if the edges are infinite.
    #[inline]
    pub(super) fn range(&self) -> Option<Range<i64>> {
        if self.is_infinite() {
            return None;
        }
        let end = self.start() + i64::from(self.length);
        Some(self.start()..end)
    }

    /// How far a position is outside the [range](Self::range). The result is negative before the
    /// start, 0 within the range, and positive after the end.
    #[inline]
    pub(super) fn overshoot(&self, position: i64) -> i64 {
        let Some(range) = self.range() else {
            return 0;
        };
        let nearest_in_range = position.clamp(range.start, range.end - 1);
        position - nearest_in_range
    }

    /// Where a position comes out after crossing these edges, wrapped into the
    /// [range](Self::range).
    ///
    /// `crossing` is 1 for leaving by the bottom or right edge, -1 for leaving by the top or left
    /// edge, and 0 for crossing neither.
    #[inline]
    pub(super) fn position_after_crossing(&self, position: i64, crossing: i64) -> i64 {
        if self.is_infinite() {
            return position;
        }
        let length = i64::from(self.length);
        let offset = position - self.start();
        let new_offset = if self.is_twisted && crossing != 0 {
            // Mirroring and shifting undoes itself, so one formula serves for both directions.
            let mirrored = length - 1 - offset;
            mirrored - self.shift
        } else {
            offset + crossing * self.shift
        };
        self.start() + new_offset.rem_euclid(length)
    }
}
