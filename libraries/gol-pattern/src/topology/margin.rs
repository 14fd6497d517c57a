//! Surrounds a bounded grid with a *margin*. Where two edges are joined, the margin past one edge
//! has copies of the cells along the other. Code that knows only the unbounded plane can then
//! advance a pattern on a bounded grid.
//!
//! For example, this is a row of a torus that is six cells wide, with a margin two cells deep:
//!
//! ```text
//! e f | a b c d e f | a b
//! ```

use std::ops::Range;

use super::fit::crop_to_ranges;
use crate::{Axis, Canvas, Control, Edges, Error, Pattern, Topology};

impl Topology {
    /// The pattern, with a margin around the grid, for a backend to advance. The margin has copies
    /// of the cells that are seen past each edge.
    ///
    /// Advancing the result on the unbounded plane, and then [clipping](Self::clip) it, gives the
    /// same cells as advancing the pattern on the grid. That holds for as many generations as the
    /// margin is deep.
    ///
    /// Past [joined](Edges::Joined) edges the margin is `depth` cells deep, or as deep as the grid
    /// if that is less. On a grid with [dead](Edges::Dead) or [skewed](Edges::Skewed) edges, the
    /// result is good for only one generation.
    ///
    /// ```
    /// use gol_pattern::{Control, Pattern, Topology};
    ///
    /// let control = Control::new();
    /// let tube: Topology = ":T4,0".parse()?;
    /// let pair: Pattern = "OO".parse()?;
    /// let unrolled = tube.with_margin(&pair, 2, &control)?;
    /// assert_eq!(unrolled.to_string(), "OO..OO\n");
    /// assert_eq!(tube.clip(&unrolled, &control)?, pair);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the pattern does not fit the grid, or the work is cancelled or would exceed the memory
    /// limit.
    pub fn with_margin(
        &self,
        pattern: &Pattern,
        depth: u32,
        control: &Control,
    ) -> Result<Pattern, Error> {
        self.require_fit(pattern)?;
        if self.is_skewed() {
            return self.with_skewed_margin(pattern, control);
        }
        let widened = self.with_margin_along(Axis::X, pattern, depth, control)?;
        // The rows that this copies already have their margins, so the corners are filled too.
        self.with_margin_along(Axis::Y, &widened, depth, control)
    }

    /// Adds a margin at both ends of an axis, if those ends are joined.
    fn with_margin_along(
        &self,
        axis: Axis,
        pattern: &Pattern,
        depth: u32,
        control: &Control,
    ) -> Result<Pattern, Error> {
        let mut result = pattern.clone();
        if self.edges_along(axis) == Edges::Joined
            && let Some(Range { start, end }) = self.range(axis)
        {
            // The band of cells at each end is copied to just past the other end.
            let length = end - start;
            let depth = length.min(depth.into());
            let first_band = start..start + depth;
            let last_band = end - depth..end;
            for (band, distance) in [(first_band, length), (last_band, -length)] {
                let cells = match axis {
                    Axis::X => crop_to_ranges(pattern, Some(band), None, control)?,
                    Axis::Y => crop_to_ranges(pattern, None, Some(band), control)?,
                };
                let copy = match axis {
                    Axis::X => cells.shifted(distance, 0, control)?,
                    Axis::Y => cells.shifted(0, distance, control)?,
                };
                result = result.union(&copy, control)?;
            }
        }
        Ok(result)
    }

    /// Adds a margin one cell deep, by copying the cells along the edges one at a time.
    fn with_skewed_margin(&self, pattern: &Pattern, control: &Control) -> Result<Pattern, Error> {
        let edge_cells = self.cells_along_edges(pattern, control)?;
        let mut canvas = Canvas::new(control);
        for cell in edge_cells.cells()? {
            // A neighbour across an edge sees `cell` at a position just off the grid. To find those
            // positions, look at the eight around each neighbour.
            for neighbour in self.neighbours(cell) {
                for position in neighbour.neighbours() {
                    let needs_copy = position != cell && self.resolve(position) == Some(cell);
                    if needs_copy {
                        canvas.draw_cell(&position)?;
                    }
                }
            }
        }
        let margin = canvas.finish()?;
        pattern.union(&margin, control)
    }

    /// The cells of the pattern that are in the first or last column or row of the grid.
    fn cells_along_edges(&self, pattern: &Pattern, control: &Control) -> Result<Pattern, Error> {
        let inner_columns = self.columns().map(without_ends);
        let inner_rows = self.rows().map(without_ends);
        let inner_cells = crop_to_ranges(pattern, inner_columns, inner_rows, control)?;
        // The inner cells are all in the pattern, so this removes them.
        pattern.symmetric_difference(&inner_cells, control)
    }
}

fn without_ends(range: Range<i64>) -> Range<i64> {
    (range.start + 1)..(range.end - 1)
}
