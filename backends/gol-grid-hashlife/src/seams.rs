//! How far one leap can go on a grid with seams, which are edges that lead back onto the grid.
//!
//! The tree knows nothing of seams. Before a leap the cells get a margin of what lies past them,
//! and after it they are clipped to the grid.

use std::ops::Range;

use gol_core::{BigInt, Edges, Pattern, Topology};

pub(crate) fn has_seams(topology: Topology) -> bool {
    [topology.left_and_right(), topology.top_and_bottom()]
        .iter()
        .any(|edges| !matches!(edges, Edges::Open | Edges::Dead))
}

/// It is a power of two, so that leaps can reuse each other's results.
pub(crate) fn longest_leap(cells: &Pattern, topology: Topology) -> u32 {
    let most = if topology.is_skewed() {
        // The margin is one cell deep, so only cells that cannot reach an edge go further.
        distance_to_edge(cells, topology)
    } else {
        // The margin is as deep as the leap is long. Half the grid on each side makes four times
        // the cells.
        let sizes = [topology.columns(), topology.rows()]
            .into_iter()
            .flatten()
            .map(|range| range.end - range.start);
        sizes.min().unwrap_or(0) / 2
    };
    1 << most.max(1).ilog2()
}

/// For a finite grid.
fn distance_to_edge(cells: &Pattern, topology: Topology) -> i64 {
    let (Some(bounds), Some(columns), Some(rows)) =
        (cells.bounds(), topology.columns(), topology.rows())
    else {
        return 0;
    };
    let gap = |range: Range<i64>, first: &BigInt, last: &BigInt| {
        (first - range.start).min(range.end - 1 - last)
    };
    let first = &bounds.top_left;
    let last = &bounds.bottom_right;
    i64::try_from(gap(columns, &first.x, &last.x).min(gap(rows, &first.y, &last.y))).unwrap_or(0)
}
