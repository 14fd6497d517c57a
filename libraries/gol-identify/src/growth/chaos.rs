//! Tells chaos from regular growth, which repeats itself. Only regular growth can be run far enough
//! to get a code.

use gol::{Coordinate, Error, Pattern};
use hashbrown::HashSet;

/// The side of the squares that are compared, and their fewest cells. Ash is full of emptier ones
/// that are equal.
const SIDE: usize = 16;
const CROWDED: u32 = 12;
/// Regular growth may start in a mess, but not in one of so many cells.
const MAX_MESS: u32 = 40_000;
/// Nor is it regular with so many different blocks of 64x64 cells.
const MAX_BLOCKS: usize = 4000;

/// Whether more than two thirds of its crowded squares are different.
pub fn is_mess(pattern: &Pattern) -> Result<bool, Error> {
    if pattern.block_count() > (2 * pattern.distinct_block_count()).into() {
        return Ok(false);
    }
    let mut squares = HashSet::new();
    let mut count = 0;
    for (_, block) in pattern.blocks::<Coordinate>()? {
        for (rows, left) in block
            .as_chunks::<SIDE>()
            .0
            .iter()
            .flat_map(|rows| (0..64).step_by(SIDE).map(move |x| (rows, x)))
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

/// Whether it is too large a mess to be regular growth.
pub fn is_chaos(pattern: &Pattern) -> Result<bool, Error> {
    Ok(pattern.distinct_block_count() > MAX_BLOCKS
        || (pattern.population() > MAX_MESS.into() && is_mess(pattern)?))
}

#[cfg(test)]
mod tests {
    use gol::{Canvas, Control, Soup};

    use super::*;

    /// A row of squares, each of so many cells and, by its number, the same as another or not.
    fn squares(all: impl IntoIterator<Item = (u32, u64)>) -> Pattern {
        let mut canvas = Canvas::new(&Control::new());
        for ((cells, number), x) in all.into_iter().zip((0..).step_by(SIDE)) {
            let mut rows = [0; SIDE];
            rows[number as usize] = (1 << cells) - 1;
            canvas.draw(Coordinate::new(x, 1), &rows).unwrap();
        }
        canvas.finish().unwrap()
    }

    #[test]
    fn a_mess_has_over_two_thirds_of_its_crowded_squares_different() {
        let of_nine = |different: u64, cells| squares((0..9).map(|at| (cells, at % different)));
        assert_eq!(
            [of_nine(7, 12), of_nine(6, 12), of_nine(7, 11)].map(|cells| is_mess(&cells).unwrap()),
            [true, false, false]
        );
    }

    #[test]
    fn a_pattern_whose_blocks_are_mostly_copies_is_no_mess() {
        // Each block is four squares. Two blocks are a mess, and the rest are equal.
        let with_copies =
            |blocks: usize| squares((0..8).map(|at| (12, at)).chain(vec![(1, 0); 4 * blocks]));
        assert_eq!(
            [4, 5].map(|blocks| is_mess(&with_copies(blocks)).unwrap()),
            [true, false]
        );
    }

    #[test]
    fn chaos_is_a_large_mess_or_very_many_different_blocks() {
        let control = &Control::new();
        let soup = |side, density| {
            Soup::new(side, side)
                .with_density(density)
                .to_pattern(control)
                .unwrap()
        };
        let lone_cells = |count: i64| {
            let cells = (0..count).map(|at| Coordinate::new(64 * at + at % 64, 1 + at / 64));
            Pattern::from_cells(cells, control).unwrap()
        };
        let all = [
            soup(300, 0.5),
            soup(260, 0.5),
            soup(300, 1.0),
            lone_cells(4001),
            lone_cells(4000),
        ];
        assert_eq!(
            all.map(|cells| is_chaos(&cells).unwrap()),
            [true, false, false, true, false]
        );
    }
}
