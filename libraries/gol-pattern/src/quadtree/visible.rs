//! Finds and draws the squares of a [`Quadtree`](crate::Quadtree) that a [`Viewport`] shows.
//!
//! A square of level `k` is 2^`k` cells across, and a pixel is 2^`scale` cells across. The search
//! goes down from the root, skips the squares that are out of view, and stops at a square that is
//! no larger than a pixel, or at a block of 64x64 cells.
//!
//! The viewport may be too far from the origin for any machine integer. So a square's position is
//! counted from the *reference square* of its level, which is the one that contains the viewport's
//! top left pixel. The positions of visible squares are then small numbers.

use num_bigint::BigInt;

use super::erased::DynTree;
use super::quadrant;
use crate::block::{BLOCK_LEVEL, occupied_columns, set_bits};
use crate::position::sealed::Sealed;
use crate::{Block, Coordinate, Raster, Viewport};

/// A square at which the search stops. It is in the viewport, or just outside it.
pub(crate) enum VisibleSquare<S> {
    /// A square that lies within one pixel.
    WithinPixel { level: u32, square: S },
    /// A block that is several pixels across.
    Block(S),
}

/// A square that the search has yet to visit.
struct PendingSquare<S> {
    level: u32,
    /// How far the square is to the right of the reference square, counted in squares of its size.
    x: i128,
    /// How far the square is below the reference square, in the same unit.
    y: i128,
    square: S,
}

impl<S> PendingSquare<S> {
    /// Whether the square may overlap the viewport. This can be true of a square just outside it.
    fn may_be_visible(&self, viewport: &Viewport) -> bool {
        // The square is 2^`pixels_log2` pixels across. The cap keeps the shifts from overflowing.
        let pixels_log2 = self.level.saturating_sub(viewport.scale()).min(64);
        // The viewport starts part of the way into the reference square, so it may reach one square
        // further.
        let max_x = (i128::from(viewport.width()) >> pixels_log2) + 1;
        let max_y = (i128::from(viewport.height()) >> pixels_log2) + 1;
        (0..=max_x).contains(&self.x) && (0..=max_y).contains(&self.y)
    }
}

impl<S: Copy> DynTree<'_, S> {
    /// Draws what the viewport shows. A pixel is 1 if it covers an alive cell, and 0 otherwise.
    pub(super) fn raster(&self, viewport: &Viewport) -> Raster {
        let mut raster = Raster::new(viewport);
        self.visit_visible(viewport, |x, y, visible| match visible {
            VisibleSquare::WithinPixel { .. } => raster.set_lit(x, y),
            VisibleSquare::Block(square) => draw_block(&mut raster, x, y, &self.block(square)),
        });
        raster
    }

    /// Calls `visit(x, y, square)` for each square that the viewport may show. `x` and `y` are the
    /// column and row of the square's top left pixel, which may be outside the viewport.
    pub(crate) fn visit_visible(
        &self,
        viewport: &Viewport,
        mut visit: impl FnMut(i128, i128, VisibleSquare<S>),
    ) {
        let scale = viewport.scale();
        let pixels_per_block: i128 = 64 >> scale.min(BLOCK_LEVEL);
        // How many pixels into the reference block the viewport starts.
        let first_pixel = viewport.first_pixel();
        let offset_x = remainder(&first_pixel.x, pixels_per_block);
        let offset_y = remainder(&first_pixel.y, pixels_per_block);

        // The search is depth first, so the stack holds only a few squares of each level.
        let mut stack = self.quadrants_of_root(viewport);
        while let Some(pending) = stack.pop() {
            if !pending.may_be_visible(viewport) {
                continue;
            }
            let PendingSquare {
                level,
                x,
                y,
                square,
            } = pending;
            if level <= scale {
                // The square is usually exactly one pixel, so `x` and `y` count pixels. A quadrant
                // of the root can be smaller, but the four quadrants lie in four different pixels,
                // so `x` and `y` are still right.
                visit(x, y, VisibleSquare::WithinPixel { level, square });
            } else if level == BLOCK_LEVEL {
                let pixel_x = x * pixels_per_block - offset_x;
                let pixel_y = y * pixels_per_block - offset_y;
                visit(pixel_x, pixel_y, VisibleSquare::Block(square));
            } else {
                self.push_quadrants(&pending, viewport, &mut stack);
            }
        }
    }

    /// The squares that the search starts from. The search needs each square's corners to be at
    /// multiples of its size. That holds for every square but the root, which is centred on the
    /// origin.
    fn quadrants_of_root(&self, viewport: &Viewport) -> Vec<PendingSquare<S>> {
        let Some(root) = self.root else {
            return Vec::new();
        };
        let level = self.level - 1;
        let pixels_log2 = level.saturating_sub(viewport.scale());
        let reference_x = &viewport.first_pixel().x >> pixels_log2;
        let reference_y = &viewport.first_pixel().y >> pixels_log2;
        let Some(reference) = Coordinate::new(reference_x, reference_y).to_small() else {
            // The viewport is far away from the whole tree.
            return Vec::new();
        };

        // Counted from the origin, the root's north-west quadrant is the square (-1, -1).
        let left = -1 - i128::from(reference.x);
        let top = -1 - i128::from(reference.y);
        quadrant::non_empty(self.quadrants(self.level, root))
            .map(|quadrant| PendingSquare {
                level,
                x: left + i128::from(quadrant.column),
                y: top + i128::from(quadrant.row),
                square: quadrant.square,
            })
            .collect()
    }

    /// Pushes the non-empty quadrants of `parent`, which must be larger than a pixel.
    fn push_quadrants(
        &self,
        parent: &PendingSquare<S>,
        viewport: &Viewport,
        stack: &mut Vec<PendingSquare<S>>,
    ) {
        let level = parent.level - 1;
        // This level's reference square is a quadrant of the parent level's. Which quadrant it is
        // can be read from one bit of each coordinate of the viewport's top left pixel.
        let bit_index = u64::from(level - viewport.scale());
        let reference_column = i128::from(viewport.first_pixel().x.bit(bit_index));
        let reference_row = i128::from(viewport.first_pixel().y.bit(bit_index));
        let left = 2 * parent.x - reference_column;
        let top = 2 * parent.y - reference_row;

        for quadrant in quadrant::non_empty(self.quadrants(parent.level, parent.square)) {
            stack.push(PendingSquare {
                level,
                x: left + i128::from(quadrant.column),
                y: top + i128::from(quadrant.row),
                square: quadrant.square,
            });
        }
    }
}

/// Draws a block that is several pixels across, with its top left pixel at (`left`, `top`).
fn draw_block(raster: &mut Raster, left: i128, top: i128, block: &Block) {
    let scale = raster.viewport().scale();
    let pixel_width_in_cells = 1 << scale;
    for (rows, y) in block.chunks(pixel_width_in_cells).zip(top..) {
        for column in set_bits(occupied_columns(rows)) {
            let x = left + i128::from(column >> scale);
            raster.set_lit(x, y);
        }
    }
}

/// The non-negative remainder of `value` divided by a power of two.
fn remainder(value: &BigInt, power_of_two: i128) -> i128 {
    let low_bits = value & BigInt::from(power_of_two - 1);
    i128::try_from(low_bits).expect("a remainder is less than the divisor")
}
