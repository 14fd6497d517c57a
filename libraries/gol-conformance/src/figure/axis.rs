//! Chooses which columns, or which rows, a figure draws. Long empty stretches are left out, and so
//! is whatever does not fit.

use std::collections::BTreeSet;
use std::ops::Range;

/// A stretch of at least this many empty columns or rows is drawn as a gap. A gap takes up a column
/// or row itself, so leaving out a shorter stretch would save little.
const MIN_GAP_LENGTH: u64 = 4;

/// One column, or one row, of a drawing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Line {
    /// The cells with this x, or with this y.
    Coordinate(i64),
    /// A stretch that is left out.
    Gap,
    /// An edge of the grid.
    Edge,
}

impl Line {
    pub(super) fn coordinate(self) -> Option<i64> {
        match self {
            Self::Coordinate(coordinate) => Some(coordinate),
            Self::Gap | Self::Edge => None,
        }
    }
}

/// The columns of a drawing, or its rows.
pub(super) struct Axis {
    pub(super) lines: Vec<Line>,
    /// Whether some cells were left out for lack of room.
    pub(super) is_cropped: bool,
}

impl Axis {
    /// Lays out an axis that has cells at the `occupied` coordinates. If there are more than
    /// `max_length` coordinates to draw, those nearest to `focus` are kept. `grid_range` is the
    /// extent of the grid, if it has edges on this axis.
    pub(super) fn new(
        occupied: &BTreeSet<i64>,
        focus: i64,
        grid_range: Option<&Range<i64>>,
        max_length: usize,
    ) -> Self {
        let mut shown = fill_short_gaps(&with_margins(occupied, grid_range));

        // Keep the `max_length` coordinates that are nearest to the focus.
        shown.sort_by_key(|coordinate| coordinate.abs_diff(focus));
        let left_out = shown.split_off(max_length.min(shown.len()));
        shown.sort_unstable();

        Self {
            lines: with_gaps_and_edges(&shown, grid_range),
            is_cropped: left_out
                .iter()
                .any(|coordinate| occupied.contains(coordinate)),
        }
    }

    pub(super) fn has_gap(&self) -> bool {
        self.lines.contains(&Line::Gap)
    }

    /// The stretches that are drawn, such as "0 to 2, then 62 to 63".
    pub(super) fn describe_ranges(&self) -> String {
        let mut ranges = Vec::new();
        for stretch in self.lines.split(|&line| line == Line::Gap) {
            let coordinates: Vec<_> = stretch
                .iter()
                .filter_map(|line| line.coordinate())
                .collect();
            if let (Some(first), Some(last)) = (coordinates.first(), coordinates.last()) {
                ranges.push(format!("{first} to {last}"));
            }
        }
        ranges.join(", then ")
    }
}

/// The occupied coordinates, with a margin of one on each side. A margin stops at the grid's edge.
fn with_margins(occupied: &BTreeSet<i64>, grid_range: Option<&Range<i64>>) -> BTreeSet<i64> {
    let mut shown = occupied.clone();
    for coordinate in occupied {
        for beside in [coordinate.saturating_sub(1), coordinate.saturating_add(1)] {
            if grid_range.is_none_or(|range| range.contains(&beside)) {
                shown.insert(beside);
            }
        }
    }
    shown
}

/// The coordinates in order. Where fewer than [`MIN_GAP_LENGTH`] are missing between two of them,
/// the missing ones are added.
fn fill_short_gaps(coordinates: &BTreeSet<i64>) -> Vec<i64> {
    let mut filled: Vec<i64> = Vec::new();
    for &coordinate in coordinates {
        if let Some(&previous) = filled.last() {
            let gap_length = coordinate.abs_diff(previous) - 1;
            if gap_length < MIN_GAP_LENGTH {
                filled.extend(previous + 1..coordinate);
            }
        }
        filled.push(coordinate);
    }
    filled
}

/// A line for each of the sorted coordinates. A [`Line::Gap`] is added where they jump, and a
/// [`Line::Edge`] where the grid ends.
fn with_gaps_and_edges(coordinates: &[i64], grid_range: Option<&Range<i64>>) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, &coordinate) in coordinates.iter().enumerate() {
        if index > 0 && coordinates[index - 1] + 1 != coordinate {
            lines.push(Line::Gap);
        }
        if grid_range.is_some_and(|range| coordinate == range.start) {
            lines.push(Line::Edge);
        }
        lines.push(Line::Coordinate(coordinate));
        if grid_range.is_some_and(|range| coordinate == range.end - 1) {
            lines.push(Line::Edge);
        }
    }
    lines
}
