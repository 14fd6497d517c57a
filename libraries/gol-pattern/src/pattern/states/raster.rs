//! Draws a region of a pattern with many states as pixels, for pictures in colour.
//!
//! A pixel covers a square that is 2^`scale` cells across. Its value is the lowest non-zero state
//! in that square, or 0 if every cell there is in state 0.

use hashbrown::HashMap;

use super::tree::{LayerIds, StateTree};
use crate::block::BLOCK_LEVEL;
use crate::quadtree::{DynTree, VisibleSquare};
use crate::{Quadtree, Raster, Viewport};

/// Maps a square to its lowest non-zero state. A square is identified by its level, and by its id
/// in each of the pattern's layers of bits.
type LowestStateCache = HashMap<(u32, LayerIds), u8>;

pub(super) fn draw(tree: &StateTree, viewport: &Viewport) -> Raster {
    let mut raster = Raster::new(viewport);
    let mut cache = LowestStateCache::new();
    DynTree::of(tree).visit_visible(viewport, |x, y, visible| match visible {
        VisibleSquare::WithinPixel { level, square } => raster.update(x, y, |pixel| {
            let state = lowest_state(tree, level, square, &mut cache);
            min_non_zero(pixel, state)
        }),
        VisibleSquare::Block(square) if viewport.scale() == 0 => {
            copy_block(&mut raster, x, y, tree, square);
        }
        VisibleSquare::Block(square) => draw_scaled_block(&mut raster, x, y, tree, square),
    });
    raster
}

/// Draws a block of 64x64 cells at one pixel for each cell. Its top left pixel is (`left`, `top`).
fn copy_block(raster: &mut Raster, left: i128, top: i128, tree: &StateTree, square: LayerIds) {
    let width = i128::from(raster.viewport().width());
    let height = i128::from(raster.viewport().height());
    // The pixels that are both in the block and in the raster.
    let start_x = left.max(0);
    let end_x = (left + 64).min(width);
    let start_y = top.max(0);
    let end_y = (top + 64).min(height);
    if start_x >= end_x {
        return;
    }

    let columns_in_block = (start_x - left) as usize..(end_x - left) as usize;
    for y in start_y..end_y {
        let states = tree.row(square, (y - top) as usize);
        let visible_states = &states[columns_in_block.clone()];
        let start = (y * width + start_x) as usize;
        let end = start + visible_states.len();
        raster.pixels_mut()[start..end].copy_from_slice(visible_states);
    }
}

/// Draws a block of 64x64 cells at several cells for each pixel. Its top left pixel is (`left`,
/// `top`).
fn draw_scaled_block(
    raster: &mut Raster,
    left: i128,
    top: i128,
    tree: &StateTree,
    square: LayerIds,
) {
    let scale = raster.viewport().scale();
    let pixel_width_in_cells = 1 << scale;
    for (dy, row) in tree.states(square).iter().enumerate() {
        if *row == [0; 64] {
            continue;
        }
        let y = top + (dy >> scale) as i128;
        for (states, x) in row.chunks(pixel_width_in_cells).zip(left..) {
            raster.update(x, y, |pixel| {
                states.iter().copied().fold(pixel, min_non_zero)
            });
        }
    }
}

/// The lower of two states, ignoring a state of 0 unless both are 0.
fn min_non_zero(a: u8, b: u8) -> u8 {
    // Subtracting 1 wraps 0 around to 255, the highest value. This avoids a branch for each cell.
    let lower = u8::min(a.wrapping_sub(1), b.wrapping_sub(1));
    lower.wrapping_add(1)
}

/// The lowest non-zero state in a square that is 2^`level` cells across.
///
/// This uses a stack in place of recursion, because a tree can be thousands of levels deep.
fn lowest_state(
    tree: &StateTree,
    level: u32,
    square: LayerIds,
    cache: &mut LowestStateCache,
) -> u8 {
    if let Some(&state) = cache.get(&(level, square)) {
        return state;
    }
    let mut stack = vec![(level, square)];
    while let Some(&(top_level, top_square)) = stack.last() {
        match try_lowest_state(tree, top_level, top_square, cache) {
            Attempt::Found(state) => {
                cache.insert((top_level, top_square), state);
                stack.pop();
            }
            Attempt::NeedsQuadrant(quadrant) => stack.push((top_level - 1, quadrant)),
        }
    }
    cache[&(level, square)]
}

/// The result of [`try_lowest_state`].
enum Attempt {
    /// This is the lowest non-zero state in the square.
    Found(u8),
    /// The lowest state of this quadrant is not in the cache, and must be worked out first.
    NeedsQuadrant(LayerIds),
}

/// Works out the lowest non-zero state of a square. For a block it reads the cells. For a larger
/// square it needs the cached results of the quadrants.
fn try_lowest_state(
    tree: &StateTree,
    level: u32,
    square: LayerIds,
    cache: &LowestStateCache,
) -> Attempt {
    if level == BLOCK_LEVEL {
        let states = tree.states(square);
        let lowest = states.as_flattened().iter().copied().fold(0, min_non_zero);
        return Attempt::Found(lowest);
    }
    let mut lowest = 0;
    for quadrant in tree.quadrants(level, square).into_iter().flatten() {
        match cache.get(&(level - 1, quadrant)) {
            Some(&state) => lowest = min_non_zero(lowest, state),
            None => return Attempt::NeedsQuadrant(quadrant),
        }
    }
    Attempt::Found(lowest)
}
