//! Counts the neighbours of all cells together, by merging sorted lists.

use gol_core::Coordinate;

/// Lists each cell that is alive or has an alive neighbour, with the number of alive cells in its
/// 3x3 square. `alive` must be in reading order: by row, and then by column. The result is too.
///
/// First the alive cells are spread vertically: each is listed three times, moved up, in place and
/// moved down. The list keeps repeats. Each entry then adds 1 to the count of its own cell, and of
/// the cells to its left and right.
///
/// ```text
/// alive    times listed    counts
/// . . .       . 1 .        1 1 1
/// . O .       . 2 .        2 2 2
/// . O .       . 2 .        2 2 2
/// . . .       . 1 .        1 1 1
/// ```
pub(crate) fn neighbourhood_counts(alive: &[Coordinate]) -> Vec<(Coordinate, u8)> {
    // The list is made as three sorted runs, so a stable sort has only to merge them.
    let mut spread_vertically = Vec::with_capacity(3 * alive.len());
    for dy in [-1, 0, 1] {
        let moved = |cell: &Coordinate| Coordinate::new(cell.x, cell.y + dy);
        spread_vertically.extend(alive.iter().map(moved));
    }
    spread_vertically.sort();

    // The entries are sorted, so if a cell already has a count, it is among the last three counts.
    let mut counts: Vec<(Coordinate, u8)> = Vec::with_capacity(2 * spread_vertically.len());
    for entry in spread_vertically {
        for dx in [-1, 0, 1] {
            let cell = Coordinate::new(entry.x + dx, entry.y);
            let mut last_three = counts.iter_mut().rev().take(3);
            match last_three.find(|(counted, _)| *counted == cell) {
                Some((_, count)) => *count += 1,
                None => counts.push((cell, 1)),
            }
        }
    }
    counts
}
