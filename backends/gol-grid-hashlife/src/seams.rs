//! Limits how far HashLife advances at once on a grid with *seams*. A seam is an edge that leads
//! back onto the grid, as the edges of a torus do.
//!
//! The quadtree knows nothing of seams. So before each advance, called a *leap*, the cells are
//! surrounded by a *margin* of copies of the cells that lie past the seams. After the leap, they
//! are clipped to the grid again. A cell's influence travels at most one cell in each generation,
//! so the depth of the margin limits the length of the leap.

use std::ops::Range;

use gol_core::{BigInt, Edges, Pattern, Topology};

pub(crate) fn has_seams(topology: Topology) -> bool {
    is_seam(topology.left_and_right()) || is_seam(topology.top_and_bottom())
}

fn is_seam(edges: Edges) -> bool {
    !matches!(edges, Edges::Open | Edges::Dead)
}

/// The longest leap that `cells` may take, in generations. It is a power of two, so that leaps can
/// reuse each other's results.
pub(crate) fn max_leap_generations(cells: &Pattern, topology: Topology) -> u32 {
    let limit = if topology.is_skewed() {
        // Past a shifted or reversed edge, the margin is only one cell deep. So a leap can be
        // longer than one generation only if no cell can reach an edge.
        distance_to_nearest_edge(cells, topology)
    } else {
        // The margin is as deep as the leap is long. A margin of half the grid on each side already
        // makes four times as many cells, so it is never made deeper than that.
        shortest_finite_side(topology) / 2
    };
    // A leap of one generation is always possible.
    let exponent = limit.max(1).ilog2();
    1 << exponent
}

/// The width or the height of the grid, whichever is smaller. It is 0 if both are infinite.
fn shortest_finite_side(topology: Topology) -> i64 {
    let finite_sides = [topology.columns(), topology.rows()].into_iter().flatten();
    let lengths = finite_sides.map(|side| side.end - side.start);
    lengths.min().unwrap_or(0)
}

/// The number of empty rows or columns between the alive cells and the nearest edge of the grid.
/// The answer is 0 if there are no alive cells, or the grid is infinite in either direction.
fn distance_to_nearest_edge(cells: &Pattern, topology: Topology) -> i64 {
    let Some(bounds) = cells.bounds() else {
        return 0;
    };
    let Some(columns) = topology.columns() else {
        return 0;
    };
    let Some(rows) = topology.rows() else {
        return 0;
    };
    let horizontal_gap = smaller_gap(columns, &bounds.top_left.x, &bounds.bottom_right.x);
    let vertical_gap = smaller_gap(rows, &bounds.top_left.y, &bounds.bottom_right.y);
    i64::try_from(horizontal_gap.min(vertical_gap)).unwrap_or(0)
}

/// The number of positions in `extent` before `first` or after `last`, whichever is fewer.
fn smaller_gap(extent: Range<i64>, first: &BigInt, last: &BigInt) -> BigInt {
    let gap_before = first - extent.start;
    let gap_after = (extent.end - 1) - last;
    gap_before.min(gap_after)
}
