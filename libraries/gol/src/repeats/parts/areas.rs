//! Covers a pattern's cells with *areas*: rectangles that are not near each other.

use gol_core::{Coordinate, Rectangle};

/// Whether a cell of one rectangle is within `distance` columns and rows of a cell of the other.
#[inline]
pub(super) fn are_near(first: Rectangle, second: Rectangle, distance: i64) -> bool {
    first.grown(distance).intersection(second).is_some()
}

/// The smallest rectangles that cover `cells`, and are more than `distance` apart.
pub(super) fn areas_around(cells: Vec<Coordinate>, distance: i64) -> Vec<Rectangle> {
    let mut areas: Vec<Rectangle> = cells
        .into_iter()
        .map(|cell| Rectangle::with_corners(cell, cell))
        .collect();
    // A rectangle that has grown may be near one that the sweep has left behind.
    loop {
        let count_before = areas.len();
        areas = merge_in_one_sweep(areas, distance);
        if areas.len() == count_before {
            return areas;
        }
    }
}

/// Goes down the rectangles from the top, and merges each with any recent ones that it is near.
fn merge_in_one_sweep(mut areas: Vec<Rectangle>, distance: i64) -> Vec<Rectangle> {
    areas.sort_unstable_by_key(|area| area.top_left);
    let mut finished = Vec::new();
    let mut recent: Vec<Rectangle> = Vec::new();
    for row in areas.chunk_by(|first, second| first.top_left.y == second.top_left.y) {
        let highest_near_row = row[0].top_left.y - distance;
        finished.extend(recent.extract_if(.., |area| area.bottom_right.y < highest_near_row));
        // All of these are now near each other vertically, so only their columns matter.
        recent.extend(row);
        recent.sort_by_key(|area| area.top_left.x);
        recent.dedup_by(|area, area_to_the_left| {
            let must_merge = are_near(*area, *area_to_the_left, distance);
            if must_merge {
                *area_to_the_left = area_to_the_left.union(*area);
            }
            must_merge
        });
    }
    finished.append(&mut recent);
    finished
}
