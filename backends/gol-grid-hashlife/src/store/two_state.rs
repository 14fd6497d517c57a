//! Moves patterns into the [`Store`] as two-state leaves, and reads them back as a [`Quadtree`].
//!
//! The [parent module](super) defines leaf, block, branch and interning.

use std::array::from_fn;
use std::cell::Cell;

use gol_core::{Block, Control, Error, Pattern, Quadtree};

use super::{
    BLOCK_LEVEL_INDEX, EMPTY, Id, Quadrants, Store, Tables, check_while_loading, index_of_level,
};
use crate::leaf::leaves_of_block;
use crate::streams::Overlay;

/// Loading checks for cancellation and the memory limit after this many squares. More checks would
/// slow loading down, and fewer would overshoot the limit further.
const SQUARES_PER_CHECK: usize = 256;

impl Store {
    /// Makes `pattern` the root. On failure the root is unchanged.
    pub(crate) fn load_two_state(
        &mut self,
        pattern: &Pattern,
        control: &Control,
    ) -> Result<(), Error> {
        // The pattern's own memory counts against the limit too.
        let control = &control.counting_pattern(pattern);
        let squares_loaded = Cell::new(0usize);
        let count_and_check_limits = |tables: &Tables| {
            squares_loaded.update(|count| count + 1);
            if squares_loaded.get().is_multiple_of(SQUARES_PER_CHECK) {
                check_while_loading(tables, &self.memos, control)
            } else {
                Ok(())
            }
        };

        let tables = &mut self.tables;
        tables.add_levels_up_to(index_of_level(pattern.level()));
        let store_block = |tables: &mut Tables, block: &Block| {
            let mut leaves = [EMPTY; 4];
            tables
                .leaves
                .intern_batch(&leaves_of_block(block), &mut leaves)?;
            count_and_check_limits(tables)?;
            tables.intern_branch(BLOCK_LEVEL_INDEX, Quadrants::from_array(leaves))
        };
        let store_branch = |tables: &mut Tables, level, quadrants: [Option<&Id>; 4]| {
            count_and_check_limits(tables)?;
            tables.intern_branch(index_of_level(level), Quadrants::from_options(quadrants))
        };
        let root = pattern.fold(tables, store_block, store_branch, control)?;
        self.root.id = root.unwrap_or(EMPTY);
        self.root.level = pattern.level();
        Ok(())
    }

    /// The root, for reading its cells. The store must hold two-state leaves.
    pub(crate) fn two_state_view(&self) -> TwoStateView<'_> {
        TwoStateView {
            tables: &self.tables,
            root: self.root.id,
            level: self.root.level,
        }
    }
}

/// The root of a [`Store`] as a [`Quadtree`].
pub(crate) struct TwoStateView<'a> {
    tables: &'a Tables,
    root: Id,
    level: u32,
}

impl Quadtree for TwoStateView<'_> {
    /// The union of two stored squares of the same level.
    ///
    /// Usually the second square is empty. But an [`Overlay`] stores its cells as two squares,
    /// called *layers*. Merging them would add squares to the tables, which a read-only view cannot
    /// do. So within an overlay, the view walks down both layers side by side.
    type Square = [Id; 2];

    fn level(&self) -> u32 {
        self.level
    }

    fn root(&self) -> Option<[Id; 2]> {
        union_of(self.root, EMPTY)
    }

    #[inline]
    fn quadrants(&self, level: u32, [first, second]: [Id; 2]) -> [Option<[Id; 2]>; 4] {
        let branches = self.tables.branches(index_of_level(level));
        let quadrants_of = |square: Id| branches[square as usize].quadrants;
        // Two squares are paired only inside an overlay, and overlays are never nested. So an
        // overlay is always in `first`, and `second` is then empty.
        let (first, second) = match Overlay::decode(quadrants_of(first)) {
            Some(overlay) => (overlay.layers.forward, overlay.layers.backward),
            None => (first, second),
        };
        let first_quadrants = quadrants_of(first).to_array();
        let second_quadrants = quadrants_of(second).to_array();
        from_fn(|i| union_of(first_quadrants[i], second_quadrants[i]))
    }

    #[inline]
    fn block(&self, [first, second]: [Id; 2]) -> Block {
        let mut cells = self.tables.block_cells(first);
        if second != EMPTY {
            for (row, second_row) in cells.iter_mut().zip(self.tables.block_cells(second)) {
                *row |= second_row;
            }
        }
        cells
    }
}

/// The union of two squares, or `None` if both are empty. The larger id comes first, so an empty
/// square, whose id is 0, is always second.
#[inline]
fn union_of(a: Id, b: Id) -> Option<[Id; 2]> {
    let larger = a.max(b);
    let smaller = a.min(b);
    (larger != EMPTY).then_some([larger, smaller])
}
