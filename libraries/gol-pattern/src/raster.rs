//! [`Raster`]: the pixels that a [`Viewport`] shows, for drawing. Each pixel covers a square of one
//! or more cells.

use num_bigint::BigInt;

use crate::block::{CENTRE_ROW, set_bits};
use crate::{Coordinate, Viewport};

// `Raster::draw` works in `i128`, so it caps the viewport's scale and position. The caps are far
// above 2^64, so they make no difference to cells with `i64` coordinates. They are also far below
// 2^127, so nothing overflows. The exact values are not important.
const MAX_SCALE: u32 = 100;
const MAX_PIXEL_POSITION: i128 = 1 << 100;

/// What a [`Viewport`] shows: a value of type `P` for each pixel.
///
/// In a `Raster<u8>`, a pixel is the lowest non-zero state of the cells that it covers, or 0 if
/// they are all in state 0. In most rules with many states, that shows the alive cells rather than
/// the trails of dying cells behind them. If the `Raster<u8>` comes from a
/// [`Pattern`](crate::Pattern) or an engine, every pixel is 0 or 1.
///
/// In a `Raster<f64>`, a pixel is the [number of alive cells](crate::Pattern::pixel_populations)
/// that it covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster<P = u8> {
    viewport: Viewport,
    /// The position of the viewport's top left pixel, capped by [`cap_position`].
    first_pixel: Coordinate<i128>,
    /// The pixels in reading order.
    pixels: Vec<P>,
}

impl<P: Copy + Default> Raster<P> {
    /// A raster in which every pixel is 0.
    ///
    /// # Panics
    /// If the system has no memory for [the viewport's pixels](Viewport::pixel_count).
    pub fn new(viewport: &Viewport) -> Self {
        let Coordinate { x, y } = viewport.first_pixel();
        let pixel_count = viewport.width() as usize * viewport.height() as usize;
        Self {
            viewport: viewport.clone(),
            first_pixel: Coordinate::new(cap_position(x), cap_position(y)),
            pixels: vec![P::default(); pixel_count],
        }
    }

    /// The viewport that this raster shows.
    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    /// The pixels, in reading order.
    pub fn pixels(&self) -> &[P] {
        &self.pixels
    }

    /// Mutable access to the pixels, in reading order.
    pub fn pixels_mut(&mut self) -> &mut [P] {
        &mut self.pixels
    }

    /// The rows of pixels, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[P]> {
        // `chunks_exact` panics on a size of 0.
        let width = self.viewport.width().max(1);
        self.pixels.chunks_exact(width as usize)
    }

    /// The pixel in column `x` and row `y`. A pixel outside the raster is 0.
    pub fn at(&self, x: u32, y: u32) -> P {
        match self.index_of(x.into(), y.into()) {
            Some(index) => self.pixels[index],
            None => P::default(),
        }
    }

    /// Replaces a pixel with the result of `change`, unless the pixel is outside the raster.
    #[inline]
    pub(crate) fn update(&mut self, x: i128, y: i128, change: impl FnOnce(P) -> P) {
        if let Some(index) = self.index_of(x, y) {
            self.pixels[index] = change(self.pixels[index]);
        }
    }

    /// The index of a pixel in `pixels`, or `None` if the pixel is outside the raster.
    fn index_of(&self, x: i128, y: i128) -> Option<usize> {
        let width = i128::from(self.viewport.width());
        let height = i128::from(self.viewport.height());
        if (0..width).contains(&x) && (0..height).contains(&y) {
            Some((y * width + x) as usize)
        } else {
            None
        }
    }
}

impl Raster {
    /// Whether the pixel in column `x` and row `y` covers any cell that is not in state 0.
    pub fn is_lit(&self, x: u32, y: u32) -> bool {
        self.at(x, y) != 0
    }

    /// For engines: sets to 1 each pixel that covers an alive cell of `rows`. Each word is a row of
    /// 64 cells, with the lowest bit leftmost, and the top left cell is at `corner`.
    ///
    /// If all of the rows are out of view, this returns quickly.
    pub fn draw(&mut self, corner: Coordinate, rows: &[u64]) {
        let first_pixel = self.first_pixel;
        let scale = self.viewport.scale().min(MAX_SCALE);
        // The pixel (0, 0) starts at the cell (0, `CENTRE_ROW`), so that pixels line up with the
        // squares of a quadtree.
        let left = i128::from(corner.x);
        let top = i128::from(corner.y) - i128::from(CENTRE_ROW);
        let pixel_x = |dx: u32| ((left + i128::from(dx)) >> scale) - first_pixel.x;
        let pixel_y = |dy: usize| ((top + dy as i128) >> scale) - first_pixel.y;

        let width = i128::from(self.viewport.width());
        let height = i128::from(self.viewport.height());
        let last_column = u64::BITS - 1;
        let is_beside_view = pixel_x(last_column) < 0 || pixel_x(0) >= width;
        if is_beside_view {
            return;
        }
        let last_row = rows.len().saturating_sub(1);
        let is_above_or_below_view = pixel_y(last_row) < 0 || pixel_y(0) >= height;
        if is_above_or_below_view {
            return;
        }

        // The rows of cells that fall in one row of pixels are merged, and then drawn together.
        let mut merged_rows = 0;
        for (dy, &row) in rows.iter().enumerate() {
            merged_rows |= row;
            let ends_pixel_row = dy + 1 == rows.len() || pixel_y(dy + 1) != pixel_y(dy);
            if ends_pixel_row {
                for dx in set_bits(merged_rows) {
                    self.set_lit(pixel_x(dx), pixel_y(dy));
                }
                merged_rows = 0;
            }
        }
    }

    /// Sets a pixel to 1, unless it is outside the raster.
    pub(crate) fn set_lit(&mut self, x: i128, y: i128) {
        self.update(x, y, |_| 1);
    }
}

/// Converts the column or row of a pixel to `i128`. A huge value is replaced with one that is
/// small enough to calculate with, but still far from any cell with `i64` coordinates.
fn cap_position(position: &BigInt) -> i128 {
    match i128::try_from(position) {
        Ok(position) => position.clamp(-MAX_PIXEL_POSITION, MAX_PIXEL_POSITION),
        // The sign does not matter, since no cell is in view either way.
        Err(_) => MAX_PIXEL_POSITION,
    }
}
