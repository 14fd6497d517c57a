//! Counts the alive cells under each pixel of a [`Viewport`], for shading a picture that is scaled
//! down.
//!
//! A pixel is 2^`scale` cells across, and a square of level `k` in the pattern's
//! [`Quadtree`](crate::Quadtree) is 2^`k` cells across. So a large pixel takes the population of a
//! whole square, and only small pixels need cells to be counted one by one.

use super::Pattern;
use crate::block::{BLOCK_LEVEL, block_population, set_bits};
use crate::quadtree::fold::sum_quadrants;
use crate::quadtree::id::index_of;
use crate::quadtree::{DynTree, VisibleSquare};
use crate::{Block, Raster, Viewport};

impl Pattern {
    /// The number of alive cells under each pixel. A count is exact up to 2^53, and saturates at
    /// `f64::MAX`.
    ///
    /// ```
    /// use gol_pattern::{Coordinate, Pattern, Viewport};
    ///
    /// let line: Pattern = "OOOOOO".parse()?;
    /// let scale = 2; // A pixel is four cells across.
    /// let three_pixels = Viewport::new(&Coordinate::default(), scale, 3, 1);
    /// assert_eq!(
    ///     line.pixel_populations(&three_pixels).pixels(),
    ///     [4.0, 2.0, 0.0]
    /// );
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    ///
    /// # Panics
    /// If the system has no memory for [the pixels](Viewport::pixel_count), at eight bytes each.
    pub fn pixel_populations(&self, viewport: &Viewport) -> Raster<f64> {
        let mut raster = Raster::new(viewport);
        let populations = self.square_populations(viewport.scale());
        DynTree::of(self).visit_visible(viewport, |x, y, visible| match visible {
            VisibleSquare::WithinPixel { level, square } => {
                let levels_above_blocks = (level - BLOCK_LEVEL) as usize;
                let population = populations[levels_above_blocks][index_of(square)];
                add_to_pixel(&mut raster, x, y, population);
            }
            VisibleSquare::Block(id) => add_block(&mut raster, x, y, self.block_by_id(id)),
        });
        raster
    }

    /// The population of every distinct square up to `max_level`. There is one list for each level,
    /// starting with the blocks of 64x64 cells. Each list is in the order in which the pattern
    /// stores that level's squares.
    fn square_populations(&self, max_level: u32) -> Vec<Vec<f64>> {
        if max_level < BLOCK_LEVEL {
            return Vec::new();
        }
        let block_populations: Vec<f64> = self
            .storage
            .blocks
            .iter()
            .map(|block| f64::from(block_population(block)))
            .collect();

        let mut levels = vec![block_populations];
        let levels_above_blocks = (max_level - BLOCK_LEVEL) as usize;
        for branches in self.storage.branches.iter().take(levels_above_blocks) {
            let populations_below = &levels[levels.len() - 1];
            levels.push(sum_quadrants(branches, populations_below));
        }
        levels
    }
}

/// Counts each alive cell of a block that is several pixels across. The block's top left pixel is
/// (`left`, `top`).
fn add_block(raster: &mut Raster<f64>, left: i128, top: i128, block: &Block) {
    let scale = raster.viewport().scale();
    for (dy, &row) in block.iter().enumerate() {
        let y = top + (dy >> scale) as i128;
        for dx in set_bits(row) {
            let x = left + i128::from(dx >> scale);
            add_to_pixel(raster, x, y, 1.0);
        }
    }
}

#[inline]
fn add_to_pixel(raster: &mut Raster<f64>, x: i128, y: i128, population: f64) {
    raster.update(x, y, |pixel| (pixel + population).min(f64::MAX));
}
