//! How many cells lie under each pixel of a viewport, for shading a picture that is scaled down.

use super::Pattern;
use crate::block::{BLOCK_LEVEL, set_bits};
use crate::quadtree::{Seen, tree_of};
use crate::{Raster, Viewport};

impl Pattern {
    /// The number of alive cells under each pixel. It is exact up to 2^53, and stops at `f64::MAX`.
    ///
    /// ```
    /// use gol_pattern::{Coordinate, Pattern, Viewport};
    ///
    /// let line: Pattern = "OOOOOO".parse()?;
    /// assert_eq!(line.pixel_populations(&Viewport::new(&Coordinate::default(), 2, 3, 1)).pixels(), [4.0, 2.0, 0.0]);
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    ///
    /// # Panics
    /// If the system has no room for eight bytes for [each pixel](Viewport::pixel_count).
    pub fn pixel_populations(&self, viewport: &Viewport) -> Raster<f64> {
        let scale = viewport.scale();
        let mut pixels = Raster::new(viewport);
        let mut add =
            |x: i128, y: i128, cells: f64| pixels.update(x, y, |pixel| f64::MAX.min(pixel + cells));
        let populations = self.populations_up_to(scale);
        tree_of(self).look_through(viewport, |x, y, seen| match seen {
            Seen::Pixel(level, square) => add(
                x,
                y,
                populations[(level - BLOCK_LEVEL) as usize][square as usize - 1],
            ),
            Seen::Block(square) => {
                for (&row, dy) in self.rows(square).iter().zip(0..) {
                    set_bits(row)
                        .for_each(|dx| add(x + i128::from(dx >> scale), y + (dy >> scale), 1.0));
                }
            }
        });
        pixels
    }

    /// That of each square, by level, from the blocks up to this level.
    fn populations_up_to(&self, level: u32) -> Vec<Vec<f64>> {
        let Some(above_blocks) = level.checked_sub(BLOCK_LEVEL) else {
            return Vec::new();
        };
        let blocks = self
            .0
            .blocks
            .iter()
            .map(|rows| f64::from(rows.iter().map(|row| row.count_ones()).sum::<u32>()));
        let mut levels = vec![Vec::from_iter(blocks)];
        for (at, squares) in self
            .0
            .branches
            .iter()
            .take(above_blocks as usize)
            .enumerate()
        {
            let of = |&id: &u32| {
                id.checked_sub(1)
                    .map_or(0.0, |index| levels[at][index as usize])
            };
            levels.push(
                squares
                    .iter()
                    .map(|quadrants| quadrants.iter().map(of).sum())
                    .collect(),
            );
        }
        levels
    }
}
