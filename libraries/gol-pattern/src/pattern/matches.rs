//! Finds every copy of one pattern, the *part*, within another, without listing cells or positions.
//!
//! A copy must have only dead cells around it. So the search compares the part's *footprint*: its
//! cells, and the eight neighbours of each.
//!
//! A *candidate* is a position at which the top left corner of the footprint might lie. The set of
//! candidates is itself held as a [`Pattern`].
//!
//! 1. One cell of the part is chosen. The first candidates are all the positions that would put
//!    that cell on an occupied cell.
//! 2. The footprint is cut into blocks of 64x64 cells. Each block makes one *pass* over the
//!    candidates, and removes those at which it does not match.
//! 3. The passes are repeated for each [layer](super::states). A layer holds one bit of every
//!    cell's state.
//!
//! Each pass takes one step for each distinct square of the [`Quadtree`] that still has a candidate
//! in it. So a million copies of something cost little more than one.

use std::collections::BTreeMap;

use num_bigint::BigInt;

use super::padded::PaddedPattern;
use super::translate::{BlockGroup, EMPTY_GROUP, SquareGroup, Window};
use super::{Pattern, StatePattern};
use crate::block::{CENTRE_ROW, EMPTY_BLOCK, set_bits};
use crate::quadtree::id::{EMPTY_ID, SquareId};
use crate::{Block, Control, Coordinate, Error, Quadtree};

/// The most blocks that a part's footprint may cover. Each block costs a pass over the candidates,
/// and a pattern can have astronomically many blocks. The exact value is not important.
const MAX_FOOTPRINT_BLOCKS: u32 = 1 << 18;

/// The footprint has a border of this many cells around the part.
const BORDER_WIDTH: i64 = 1;

impl StatePattern {
    /// Finds each copy of `part` that has only dead cells around it. Returns a pattern that has an
    /// alive cell at the top left corner of each copy's bounding box.
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the part's cells and their neighbours lie in more than 2^18 blocks
    /// of 64x64 cells. It also fails if the work is cancelled, or would exceed the memory limit.
    pub fn matches(&self, part: &Self, control: &Control) -> Result<Pattern, Error> {
        let Some(bounds) = part.occupied().bounds() else {
            return Ok(Pattern::default());
        };
        // Line the footprint up with the blocks, one of which has its corner at (0, `CENTRE_ROW`).
        let dx = BORDER_WIDTH - &bounds.top_left.x;
        let dy = CENTRE_ROW + BORDER_WIDTH - &bounds.top_left.y;
        let part = part.shifted(dx, dy, control)?;

        let footprint = with_border(part.occupied(), control)?;
        if footprint.block_count() > MAX_FOOTPRINT_BLOCKS.into() {
            let message = "the part covers more than 2^18 blocks of 64x64 cells, \
                           which is the limit";
            return Err(Error::SizeLimit(message.into()));
        }

        let footprint_corners = self.find_footprints(&part, &footprint, control)?;
        footprint_corners.shifted(BORDER_WIDTH, BORDER_WIDTH, control)
    }

    /// The candidates at which every cell of the footprint is in the same state as in the part.
    fn find_footprints(
        &self,
        part: &Self,
        footprint: &Pattern,
        control: &Control,
    ) -> Result<Pattern, Error> {
        // Any occupied cell might be a copy of the chosen cell. So to get the candidates, shift
        // every occupied cell by the offset from the chosen cell to the footprint's corner.
        let chosen_cell = part.occupied().cells()?.next();
        let shift = shift_to_footprint_corner(chosen_cell.expect("the part is not empty"));
        let mut candidates = self.occupied().shifted(shift.x, shift.y, control)?;

        let empty = Pattern::default();
        let layer_count = self.layers().count().max(part.layers().count());
        for layer in 0..layer_count {
            let searched_layer = self.layers().nth(layer).unwrap_or(&empty);
            let part_layer = part.layers().nth(layer).unwrap_or(&empty);
            let part_blocks: BTreeMap<Coordinate<BigInt>, Block> = part_layer.blocks()?.collect();
            // Layer 0 checks that the border is dead. A dead cell is in no other layer, so the
            // later layers need not check the border.
            let cells_to_test = if layer == 0 {
                footprint
            } else {
                part.occupied()
            };

            for (corner, mask) in cells_to_test.blocks()? {
                let expected = part_blocks.get(&corner).unwrap_or(&EMPTY_BLOCK);
                let tests = cell_tests(&mask, expected);
                let passing = PassingCandidates::new(&candidates, searched_layer, corner, tests);
                candidates = Pattern::from_quadtree(&passing, control)?;
                if candidates.is_empty() {
                    return Ok(candidates);
                }
            }
        }
        Ok(candidates)
    }
}

/// The cells, and the eight neighbours of each.
fn with_border(cells: &Pattern, control: &Control) -> Result<Pattern, Error> {
    // Each step also spreads what the earlier steps added, which covers the diagonal neighbours.
    let mut grown = cells.clone();
    for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        let moved = grown.shifted(dx, dy, control)?;
        grown = grown.union(&moved, control)?;
    }
    Ok(grown)
}

/// The shift from `cell` to the footprint's top left corner, which is (0, `CENTRE_ROW`).
fn shift_to_footprint_corner(cell: Coordinate<BigInt>) -> Coordinate<BigInt> {
    Coordinate::new(-cell.x, CENTRE_ROW - cell.y)
}

/// A condition on the cell that is `dx` to the right of a candidate, and `dy` below it.
struct CellTest {
    dx: usize,
    dy: usize,
    must_be_in_layer: bool,
}

/// A test for each cell that is set in `mask`, which requires that cell to be as in `expected`.
fn cell_tests(mask: &Block, expected: &Block) -> Vec<CellTest> {
    let mut tests = Vec::new();
    for dy in 0..64 {
        for dx in set_bits(mask[dy]) {
            tests.push(CellTest {
                dx: dx as usize,
                dy,
                must_be_in_layer: ((expected[dy] >> dx) & 1) == 1,
            });
        }
    }
    // Most cells are dead, so a test for an alive cell rules out more candidates. Put those first.
    tests.sort_by_key(|test| !test.must_be_in_layer);
    tests
}

/// The candidates that pass the tests of one block of the footprint, computed on demand.
struct PassingCandidates {
    candidates: PaddedPattern,
    /// A layer of the searched pattern. It is moved by whole blocks, so that each tested cell is at
    /// most 63 cells to the right of its candidate, and at most 63 cells below it.
    searched_layer: Window,
    tests: Vec<CellTest>,
}

impl PassingCandidates {
    /// The `tests` come from one block of the footprint, whose top left cell is `block_corner`.
    fn new(
        candidates: &Pattern,
        searched_layer: &Pattern,
        block_corner: Coordinate<BigInt>,
        tests: Vec<CellTest>,
    ) -> Self {
        let shift = shift_to_footprint_corner(block_corner);
        let searched_layer = Window::new(searched_layer, &shift.x, &shift.y, candidates.level());
        Self {
            candidates: PaddedPattern::new(candidates, searched_layer.level()),
            searched_layer,
            tests,
        }
    }

    /// Tests the 64 candidates of row `y` of a block at once, and returns those that pass.
    #[inline]
    fn filter_row(&self, mut candidates: u64, y: usize, searched: &BlockGroup<'_>) -> u64 {
        for test in &self.tests {
            if candidates == 0 {
                break;
            }
            let cells = searched.row_starting_at(test.dx, y + test.dy);
            candidates &= if test.must_be_in_layer { cells } else { !cells };
        }
        candidates
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SearchSquare {
    /// A square of candidates.
    candidates: SquareId,
    /// The 2x2 squares of the searched layer that hold the cells to test for those candidates.
    searched: SquareGroup,
}

impl Quadtree for PassingCandidates {
    type Square = SearchSquare;

    fn level(&self) -> u32 {
        self.searched_layer.level()
    }

    fn root(&self) -> Option<SearchSquare> {
        Some(SearchSquare {
            candidates: self.candidates.root_id(),
            searched: self.searched_layer.root()?,
        })
    }

    fn quadrants(&self, level: u32, square: SearchSquare) -> [Option<SearchSquare>; 4] {
        let candidates = self.candidates.branch_by_id(level, square.candidates);
        let searched = self.searched_layer.quadrants(level, square.searched);
        std::array::from_fn(|index| {
            if candidates[index] == EMPTY_ID {
                return None;
            }
            Some(SearchSquare {
                candidates: candidates[index],
                searched: searched[index].unwrap_or(EMPTY_GROUP),
            })
        })
    }

    fn block(&self, square: SearchSquare) -> Block {
        let candidates = self.candidates.block_by_id(square.candidates);
        let searched = self.searched_layer.blocks_of(square.searched);
        std::array::from_fn(|y| self.filter_row(candidates[y], y, &searched))
    }
}
