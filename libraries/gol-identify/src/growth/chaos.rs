//! Tells chaotic growth from regular growth. Only regular growth can be run far enough ahead to be
//! classified.
//!
//! A regular pattern is mostly copies of a few pieces, as a stream of gliders is. In a chaotic one,
//! most pieces are different. Two sizes of piece are compared: the 64x64 *blocks* in which a
//! [`Pattern`] is stored, and the 16x16 *squares* within those.
//!
//! The thresholds here have no recorded derivation. They decide which random patterns a census
//! counts, so changing one changes its results.

use gol::{Coordinate, Error, Pattern};
use hashbrown::HashSet;

/// The side of a block, in cells. Each row of a block is one `u64`.
const BLOCK_SIDE: usize = 64;
/// The side of a square, in cells. Each row of a square is one `u16`.
const SQUARE_SIDE: usize = 16;
/// Only *crowded* squares, which have at least this many alive cells, are compared. Emptier squares
/// are often equal even in the debris of a chaotic pattern.
const MIN_CELLS_IN_CROWDED_SQUARE: u32 = 12;
/// Regular growth may start from a disordered pattern, but not from one with more cells than this.
const MAX_CELLS_IN_DISORDERED_START: u32 = 40_000;
/// A pattern with more distinct blocks than this is not regular.
const MAX_DISTINCT_BLOCKS: usize = 4000;

/// Whether the pattern is disordered: more than two thirds of its crowded 16x16 squares are
/// distinct, and so are at least half of its 64x64 blocks.
///
/// # Errors
/// If a cell's coordinates do not fit in 64 bits.
pub fn is_disordered(pattern: &Pattern) -> Result<bool, Error> {
    let most_blocks_are_copies =
        pattern.block_count() > (2 * pattern.distinct_block_count()).into();
    if most_blocks_are_copies {
        return Ok(false);
    }

    let mut crowded_count = 0;
    let mut distinct_crowded = HashSet::new();
    for (_, block) in pattern.blocks::<Coordinate>()? {
        // A band is 16 rows of the block, and holds four squares side by side.
        let (bands, _) = block.as_chunks::<SQUARE_SIDE>();
        for band in bands {
            for left in (0..BLOCK_SIDE).step_by(SQUARE_SIDE) {
                let square = band.map(|row| (row >> left) as u16);
                let population: u32 = square.iter().map(|row| row.count_ones()).sum();
                if population >= MIN_CELLS_IN_CROWDED_SQUARE {
                    crowded_count += 1;
                    distinct_crowded.insert(square);
                }
            }
        }
    }
    Ok(3 * distinct_crowded.len() > 2 * crowded_count)
}

/// Whether the pattern cannot be regular growth: it is both large and [disordered](is_disordered),
/// or it has thousands of distinct 64x64 blocks.
///
/// # Errors
/// If a cell's coordinates do not fit in 64 bits.
pub fn is_chaotic(pattern: &Pattern) -> Result<bool, Error> {
    if pattern.distinct_block_count() > MAX_DISTINCT_BLOCKS {
        return Ok(true);
    }
    let is_large = pattern.population() > MAX_CELLS_IN_DISORDERED_START.into();
    Ok(is_large && is_disordered(pattern)?)
}

#[cfg(test)]
mod tests {
    use gol::{Canvas, Control, Soup};

    use super::*;

    type SquareRows = [u64; SQUARE_SIDE];

    /// The top rows of blocks are at y = 1, 65, 129 and so on, and not at multiples of 64.
    const TOP_OF_BLOCK: i64 = 1;

    /// A square that has a line of `population` cells in row `y`, and is otherwise empty.
    fn square_with_line(population: u32, y: usize) -> SquareRows {
        let mut rows = [0; SQUARE_SIDE];
        rows[y] = (1 << population) - 1;
        rows
    }

    /// A pattern that has the squares side by side, four to a block.
    fn side_by_side(squares: &[SquareRows]) -> Pattern {
        let mut canvas = Canvas::new(&Control::new());
        for (index, rows) in squares.iter().enumerate() {
            let x = (index * SQUARE_SIDE) as i64;
            canvas.draw(Coordinate::new(x, TOP_OF_BLOCK), rows).unwrap();
        }
        canvas.finish().unwrap()
    }

    /// Nine squares of the same population, of which `distinct_count` are distinct.
    fn nine_squares(distinct_count: usize, population: u32) -> Pattern {
        let squares: Vec<_> = (0..9)
            .map(|index| square_with_line(population, index % distinct_count))
            .collect();
        side_by_side(&squares)
    }

    /// Two blocks of distinct crowded squares, and then `copies` equal blocks that are nearly
    /// empty.
    fn two_disordered_blocks_and_copies(copies: usize) -> Pattern {
        let mut squares: Vec<_> = (0..8).map(|y| square_with_line(12, y)).collect();
        squares.extend(vec![square_with_line(1, 0); 4 * copies]);
        side_by_side(&squares)
    }

    fn random_soup(side: u32, density: f64) -> Pattern {
        let soup = Soup::new(side, side).with_density(density);
        soup.to_pattern(&Control::new()).unwrap()
    }

    /// A row of `count` blocks, each with one alive cell in a different position.
    fn distinct_blocks(count: i64) -> Pattern {
        let side = BLOCK_SIDE as i64;
        let cells = (0..count).map(|index| {
            let left_of_block = index * side;
            Coordinate::new(left_of_block + index % side, TOP_OF_BLOCK + index / side)
        });
        Pattern::from_cells(cells, &Control::new()).unwrap()
    }

    #[test]
    fn a_pattern_is_disordered_if_over_two_thirds_of_its_crowded_squares_are_distinct() {
        let crowded = 12;
        let not_crowded = 11;
        assert!(is_disordered(&nine_squares(7, crowded)).unwrap());
        assert!(!is_disordered(&nine_squares(6, crowded)).unwrap());
        assert!(!is_disordered(&nine_squares(7, not_crowded)).unwrap());
    }

    #[test]
    fn a_pattern_whose_blocks_are_mostly_copies_is_not_disordered() {
        // Each pattern has three distinct blocks. The first has six blocks in all, and the second
        // has seven.
        assert!(is_disordered(&two_disordered_blocks_and_copies(4)).unwrap());
        assert!(!is_disordered(&two_disordered_blocks_and_copies(5)).unwrap());
    }

    #[test]
    fn a_pattern_is_chaotic_if_it_is_both_large_and_disordered() {
        let large_and_disordered = random_soup(300, 0.5);
        let small_and_disordered = random_soup(260, 0.5);
        let large_and_solid = random_soup(300, 1.0);
        assert!(is_chaotic(&large_and_disordered).unwrap());
        assert!(!is_chaotic(&small_and_disordered).unwrap());
        assert!(!is_chaotic(&large_and_solid).unwrap());
    }

    #[test]
    fn a_pattern_is_chaotic_if_it_has_very_many_distinct_blocks() {
        assert!(is_chaotic(&distinct_blocks(4001)).unwrap());
        assert!(!is_chaotic(&distinct_blocks(4000)).unwrap());
    }
}
