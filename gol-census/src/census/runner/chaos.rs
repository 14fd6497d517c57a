//! Tells chaos from regular growth, which repeats itself. Only regular growth can be run far enough to get a code.

use gol::{Coordinate, Error, Pattern};
use hashbrown::HashSet;

/// The side of the squares that are compared, and their fewest cells. Ash is full of emptier ones that are equal.
const SIDE: usize = 16;
const CROWDED: u32 = 12;
/// Regular growth may start in a mess, but not in one of so many cells.
const MOST_MESS: u32 = 40_000;
/// Nor is it regular with so many different blocks of 64x64 cells.
const MOST_BLOCKS: usize = 4000;

/// Whether more than two thirds of its crowded squares are different.
pub(super) fn is_mess(pattern: &Pattern) -> Result<bool, Error> {
    if pattern.block_count() > (2 * pattern.distinct_block_count()).into() {
        return Ok(false);
    }
    let (mut squares, mut count) = (HashSet::new(), 0);
    for (_, block) in pattern.blocks::<Coordinate>()? {
        for (rows, left) in
            block.as_chunks::<SIDE>().0.iter().flat_map(|rows| (0..64).step_by(SIDE).map(move |x| (rows, x)))
        {
            let square = rows.map(|row| (row >> left) as u16);
            if square.iter().map(|row| row.count_ones()).sum::<u32>() >= CROWDED {
                count += 1;
                squares.insert(square);
            }
        }
    }
    Ok(3 * squares.len() > 2 * count)
}

pub(super) fn is_chaos(pattern: &Pattern) -> Result<bool, Error> {
    Ok(pattern.distinct_block_count() > MOST_BLOCKS || (pattern.population() > MOST_MESS.into() && is_mess(pattern)?))
}
