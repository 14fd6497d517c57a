//! Counts the neighbours of all cells together, by merging sorted lists.

use gol_core::Coordinate;

/// Lists each cell that is alive or has an alive neighbour, with the number of alive cells in its
/// 3x3 square. `alive` must be in reading order: by row, and then by column. The result is too.
///
/// Each alive cell leaves a **note** above itself, at itself and below itself. Each note then adds
/// 1 to the count of its own cell, and of the cells to its left and right.
///
/// ```text
/// alive      notes        counts
/// . . . .    . 1 1 .      1 2 2 1
/// . O O .    . 1 1 .      1 2 2 1
/// . . . .    . 1 1 .      1 2 2 1
/// ```
pub(crate) fn neighbourhood_counts(alive: &[Coordinate]) -> Vec<(Coordinate, u8)> {
    // The notes are made as three sorted runs, so a stable sort has only to merge them.
    let mut notes = Vec::with_capacity(3 * alive.len());
    for dy in [-1, 0, 1] {
        let moved = |cell: &Coordinate| Coordinate::new(cell.x, cell.y + dy);
        notes.extend(alive.iter().map(moved));
    }
    notes.sort();

    // The notes are sorted, so if a cell already has a count, it is among the last three entries.
    let mut counts: Vec<(Coordinate, u8)> = Vec::with_capacity(2 * notes.len());
    for note in notes {
        for dx in [-1, 0, 1] {
            let cell = Coordinate::new(note.x + dx, note.y);
            let mut last_three = counts.iter_mut().rev().take(3);
            match last_three.find(|(counted, _)| *counted == cell) {
                Some((_, count)) => *count += 1,
                None => counts.push((cell, 1)),
            }
        }
    }
    counts
}
