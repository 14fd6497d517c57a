//! Checks that a pattern fits on a grid, or clips the pattern so that it does. Backends, which
//! store and advance cells, use these methods when they load a pattern.

use std::ops::Range;

use num_bigint::BigInt;

use crate::{Bounds, Control, Coordinate, Error, Pattern, Quadtree, Topology};

impl Topology {
    /// Checks that this is the unbounded plane, for a backend that supports no bounded grid.
    ///
    /// # Errors
    /// [`Error::UnsupportedTopology`] for any other grid.
    pub fn require_unbounded(&self) -> Result<(), Error> {
        if self.is_unbounded() {
            Ok(())
        } else {
            Err(Error::UnsupportedTopology(*self))
        }
    }

    /// Checks that every alive cell of the pattern is on the grid.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] if any cell is not.
    pub fn require_fit(&self, pattern: &Pattern) -> Result<(), Error> {
        if self.is_unbounded() {
            return Ok(());
        }
        let Some(bounds) = pattern.bounds() else {
            return Ok(());
        };
        if self.contains_big(&bounds.top_left) && self.contains_big(&bounds.bottom_right) {
            return Ok(());
        }
        Err(Error::DoesNotFit {
            bounds: Box::new(bounds),
            topology: *self,
        })
    }

    /// Whether a cell with big coordinates is on the grid.
    fn contains_big(&self, cell: &Coordinate<BigInt>) -> bool {
        is_in_range(&cell.x, self.columns()) && is_in_range(&cell.y, self.rows())
    }

    /// For backends: the cells of the pattern that are on the grid.
    ///
    /// # Errors
    /// If the work is cancelled, or would exceed the memory limit.
    pub fn clip(&self, pattern: &Pattern, control: &Control) -> Result<Pattern, Error> {
        crop_to_ranges(pattern, self.columns(), self.rows(), control)
    }
}

/// Whether a column or row is in a range. A range of `None` is infinite.
fn is_in_range(value: &BigInt, range: Option<Range<i64>>) -> bool {
    let Some(range) = range else {
        return true;
    };
    i64::try_from(value).is_ok_and(|value| range.contains(&value))
}

/// The cells of the pattern that are in these columns and rows. A range of `None` is infinite.
pub(super) fn crop_to_ranges(
    pattern: &Pattern,
    columns: Option<Range<i64>>,
    rows: Option<Range<i64>>,
    control: &Control,
) -> Result<Pattern, Error> {
    let has_no_columns = columns.as_ref().is_some_and(Range::is_empty);
    let has_no_rows = rows.as_ref().is_some_and(Range::is_empty);
    if has_no_columns || has_no_rows {
        return Ok(Pattern::default());
    }

    // The pattern's whole quadtree is 2^`level` cells across, so no cell is that far from (0, 0).
    let beyond_pattern = BigInt::from(1) << pattern.level();
    let (left, right) = first_and_last(columns, &beyond_pattern);
    let (top, bottom) = first_and_last(rows, &beyond_pattern);
    let bounds = Bounds::with_corners(Coordinate::new(left, top), Coordinate::new(right, bottom));
    pattern.cropped(&bounds, control)
}

/// The first and last values of a range. An infinite range is cut off at plus and minus `limit`.
fn first_and_last(range: Option<Range<i64>>, limit: &BigInt) -> (BigInt, BigInt) {
    match range {
        Some(range) => (BigInt::from(range.start), BigInt::from(range.end - 1)),
        None => (-limit, limit.clone()),
    }
}
