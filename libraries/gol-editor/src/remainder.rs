//! A large pattern with a few cells erased, as a [`Quadtree`] that is worked out only where it is
//! read. This lets the editor draw and measure an edited pattern without building it.
//!
//! In a quadtree, a square of *level* `k` is 2^`k` cells across. It has four quadrants of level
//! `k - 1`, down to the *blocks* of 64x64 cells. A `Pattern` refers to each square by a `u32` id.
//!
//! A [`Remainder`] walks down two trees together: the *base*, which is the large pattern, and the
//! tree of the erased cells. Both roots have the same centre, but the erased tree's root may be
//! smaller:
//!
//! ```text
//! +-------+-------+
//! |       |       |    The large square is the root of the base, and
//! |     +-+-+     |    the small square is the root of the erased tree.
//! |     |a|b|     |
//! +-----+-+-+-----+    Quadrant `a` of the erased root lies in the south-east
//! |     |c|d|     |    corner of the base's north-west quadrant, and so on.
//! |     +-+-+     |
//! |       |       |
//! +-------+-------+
//! ```
//!
//! So the walk carries `a` down through south-east quadrants of the base, until it comes to the one
//! that is the same size as `a`. From there on, the two trees are divided together.

use std::array;
use std::cell::RefCell;
use std::collections::HashMap;

use gol::{BLOCK_LEVEL, Block, Pattern, Quadtree};

/// The cells of `base` that are not in `erased`.
pub(crate) struct Remainder<'a> {
    base: &'a Pattern,
    /// Every erased cell is also in the base, so this tree's root is no larger than the base's.
    erased: &'a Pattern,
    /// The results of [`has_cells`](Self::has_cells), by level and square.
    has_cells_cache: RefCell<HashMap<(u32, SquarePair), bool>>,
}

/// A square of the base, and the square of the erased tree that lies in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SquarePair {
    base_id: u32,
    /// `None` if nothing in the base's square has been erased.
    erased: Option<ErasedSquare>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ErasedSquare {
    id: u32,
    /// The corner of the base's square in which this square lies, as an index into the quadrants:
    /// north-west, north-east, south-west, south-east. It is not used for a root, or once the two
    /// squares are the same size.
    corner: usize,
}

impl<'a> Remainder<'a> {
    pub(crate) fn new(base: &'a Pattern, erased: &'a Pattern) -> Self {
        Self {
            base,
            erased,
            has_cells_cache: RefCell::default(),
        }
    }

    /// Divides a square into its quadrants. A quadrant is `None` only if the base has no cells
    /// there, so a quadrant whose cells have all been erased is still returned.
    fn split(&self, level: u32, square: SquarePair) -> [Option<SquarePair>; 4] {
        let erased_quadrants = match square.erased {
            Some(erased) => self.split_erased(level, erased),
            None => [None; 4],
        };
        let base_quadrants = self.base.quadrants(level, square.base_id);
        array::from_fn(|index| {
            Some(SquarePair {
                base_id: base_quadrants[index]?,
                erased: erased_quadrants[index],
            })
        })
    }

    /// The erased square that lies in each quadrant of a base square of this level.
    fn split_erased(&self, level: u32, erased: ErasedSquare) -> [Option<ErasedSquare>; 4] {
        let erased_root_level = self.erased.level();
        if level == self.base.level() {
            // The two roots are divided together, even if their sizes differ.
            return self.erased_quadrants(erased_root_level, erased.id);
        }
        let carried_level = erased_root_level - 1;
        if level > carried_level {
            // The erased square is a quadrant of the erased root, like `a` in the picture, and is
            // smaller than the base's square. It is carried down whole, in the same corner.
            let mut quadrants = [None; 4];
            quadrants[erased.corner] = Some(erased);
            return quadrants;
        }
        // The two squares are the same size.
        self.erased_quadrants(level, erased.id)
    }

    /// The quadrants of the square of the erased tree that has this level and id.
    fn erased_quadrants(&self, level: u32, id: u32) -> [Option<ErasedSquare>; 4] {
        let ids = self.erased.quadrants(level, id);
        array::from_fn(|index| {
            Some(ErasedSquare {
                id: ids[index]?,
                // A quadrant of the erased root touches the centre, so the north-west one lies in
                // the south-east corner of the base's north-west quadrant.
                corner: opposite_corner(index),
            })
        })
    }

    /// Whether any cell of a square is left. The search descends only into squares in which
    /// something has been erased, and stops at the first cell that it finds.
    fn has_cells(&self, level: u32, square: SquarePair) -> bool {
        if square.erased.is_none() {
            // Nothing here is erased, and the base stores only squares that have cells.
            return true;
        }
        let key = (level, square);
        if let Some(&has_cells) = self.has_cells_cache.borrow().get(&key) {
            return has_cells;
        }
        let has_cells = if level == BLOCK_LEVEL {
            self.block(square) != [0; 64]
        } else {
            let mut quadrants = self.split(level, square).into_iter().flatten();
            quadrants.any(|quadrant| self.has_cells(level - 1, quadrant))
        };
        self.has_cells_cache.borrow_mut().insert(key, has_cells);
        has_cells
    }
}

/// Swaps north-west (0) with south-east (3), and north-east (1) with south-west (2).
fn opposite_corner(corner: usize) -> usize {
    3 - corner
}

/// A quadtree must give `None` for an empty square, which is why `has_cells` is needed.
impl Quadtree for Remainder<'_> {
    type Square = SquarePair;

    fn level(&self) -> u32 {
        self.base.level()
    }

    fn root(&self) -> Option<SquarePair> {
        // A root's corner is never used.
        let erased_root = self.erased.root().map(|id| ErasedSquare { id, corner: 0 });
        let root = SquarePair {
            base_id: self.base.root()?,
            erased: erased_root,
        };
        self.has_cells(self.level(), root).then_some(root)
    }

    fn quadrants(&self, level: u32, square: SquarePair) -> [Option<SquarePair>; 4] {
        let is_not_empty = |&quadrant: &SquarePair| self.has_cells(level - 1, quadrant);
        let quadrants = self.split(level, square);
        quadrants.map(|quadrant| quadrant.filter(is_not_empty))
    }

    fn block(&self, square: SquarePair) -> Block {
        let base_rows = self.base.block(square.base_id);
        let Some(erased) = square.erased else {
            return base_rows;
        };
        let erased_rows = self.erased.block(erased.id);
        array::from_fn(|y| base_rows[y] & !erased_rows[y])
    }
}
