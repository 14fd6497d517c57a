//! The *profile* of a pattern along one axis: the number of cells in each column, or in each row.
//!
//! On a torus, shifting a pattern shifts its profiles too, and counts that pass one edge come back
//! at the other. So to find a shift between two patterns, it is enough to try the shifts that match
//! their profiles:
//!
//! ```text
//!           before    after a shift of 3 to the right
//!           .OO...    ....OO
//!           ..OO..    O....O
//! profile   012100    100012
//! ```
//!
//! A *line* means a column if the axis is x, and a row if it is y. Only the lines that have cells
//! are stored, since a torus may be millions of cells wide.

use std::collections::BTreeMap;

use gol_core::{Axis, Control, Coordinate, Error, Universe};

/// A pattern is stored in square blocks, which have this many lines each way.
const LINES_PER_BLOCK: usize = 64;

/// A column or a row that has cells.
pub(super) struct Line {
    /// The x of a column, or the y of a row.
    pub(super) position: i64,
    pub(super) signature: LineSignature,
}

/// The facts about a line that no shift changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LineSignature {
    /// The number of cells, each weighted by its state.
    weighted_count: u64,
    /// The distance to the next line that has cells. If the axis wraps, the first line follows the
    /// last. Otherwise the last line's distance is 0.
    distance_to_next: i64,
}

/// The lines along `axis` that have cells, in order of position.
pub(super) fn profile_of(
    universe: &Universe,
    axis: Axis,
    control: &Control,
) -> Result<Vec<Line>, Error> {
    let mut lines = Vec::new();
    for (block_position, counts) in weighted_counts_by_block(universe, axis, control)? {
        for (position, weighted_count) in (block_position..).zip(counts) {
            if weighted_count > 0 {
                let signature = LineSignature {
                    weighted_count,
                    distance_to_next: 0,
                };
                lines.push(Line {
                    position,
                    signature,
                });
            }
        }
    }
    set_distances(&mut lines, universe.topology().circumference(axis));
    Ok(lines)
}

/// The weighted count of each line, in groups of one block's width. The key of a group is the
/// position of its first line.
fn weighted_counts_by_block(
    universe: &Universe,
    axis: Axis,
    control: &Control,
) -> Result<BTreeMap<i64, [u64; LINES_PER_BLOCK]>, Error> {
    /// This allows for the count of each line, and for the [`Line`] that may be made from it.
    const BYTES_PER_GROUP: usize = LINES_PER_BLOCK * (size_of::<u64>() + size_of::<Line>());
    /// Each layer weighs this many times as much as the one before. The value affects only speed:
    /// if two unequal lines get the same count, an extra shift is tried and rejected.
    const WEIGHT_RATIO: u64 = 8;

    let mut groups = BTreeMap::new();
    // The states are stored as layers of one bit for each cell. Each layer has its own weight, so
    // that two lines with the same number of cells, but in other states, get different counts.
    let mut weight = 1;
    for layer in universe.states().layers() {
        for (corner, block) in layer.blocks::<Coordinate>()? {
            control.check_cancelled()?;
            control.check_memory(groups.len() * BYTES_PER_GROUP)?;
            let counts = groups.entry(corner[axis]).or_insert([0; LINES_PER_BLOCK]);
            for cell_in_block in Coordinate::new(0, 0).cells_in_rows(block) {
                counts[cell_in_block[axis] as usize] += weight;
            }
        }
        weight *= WEIGHT_RATIO;
    }
    Ok(groups)
}

/// Fills in each line's distance to the next. `circumference` is `None` if the axis does not wrap.
fn set_distances(lines: &mut [Line], circumference: Option<i64>) {
    // On an axis that wraps, the last line is followed by the first, one circumference further on.
    let mut next_position = match (lines.first(), circumference) {
        (Some(first), Some(circumference)) => Some(first.position + circumference),
        _ => None,
    };
    for line in lines.iter_mut().rev() {
        if let Some(next_position) = next_position {
            // On an infinite axis the distance may overflow. That does no harm, since distances are
            // only compared for equality.
            line.signature.distance_to_next = next_position.wrapping_sub(line.position);
        }
        next_position = Some(line.position);
    }
}

/// The shifts that turn the profile `before` into `after`, on an axis that wraps. The shortest
/// comes first.
pub(super) fn rotations_between(before: &[Line], after: &[Line], circumference: i64) -> Vec<i64> {
    let mut shifts = Vec::new();
    for start in 0..after.len() {
        let rotated = after[start..].iter().chain(&after[..start]);
        let rotated_signatures = rotated.map(|line| line.signature);
        if rotated_signatures.eq(before.iter().map(|line| line.signature)) {
            let shift = after[start].position - before[0].position;
            shifts.push(shortest_way_round(shift, circumference));
        }
    }
    shifts.sort_by_key(|shift| shift.abs());
    shifts
}

/// The equivalent shift that is nearest to 0. With a circumference of 8, a shift of 7 becomes -1.
fn shortest_way_round(shift: i64, circumference: i64) -> i64 {
    let half = circumference / 2;
    (shift + half).rem_euclid(circumference) - half
}
