//! `Raster`: the pixels that a viewport shows, for drawing.

use num_bigint::BigInt;

use crate::block::{CENTRE_ROW, set_bits};
use crate::{Coordinate, Viewport};

/// What a [`Viewport`] shows: a value for each pixel.
///
/// Usually that is the lowest state under the pixel but 0, or 0 if there is no cell. In most rules
/// that shows the alive cells rather than their trails. The raster of a [`Pattern`](crate::Pattern)
/// or of an engine has only 0 and 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster<P = u8> {
    viewport: Viewport,
    /// The viewport's first pixel, clamped far beyond the reach of any 64-bit cell.
    first: Coordinate<i128>,
    pixels: Vec<P>,
}

impl<P: Copy + Default> Raster<P> {
    /// Every pixel is 0.
    ///
    /// # Panics
    /// If the system has no room for [so many pixels](Viewport::pixel_count).
    pub fn new(viewport: &Viewport) -> Self {
        let clamp =
            |at: &BigInt| i128::try_from(at).map_or(1 << 100, |at| at.clamp(-1 << 100, 1 << 100));
        Self {
            viewport: viewport.clone(),
            first: Coordinate::new(clamp(&viewport.first.x), clamp(&viewport.first.y)),
            pixels: vec![P::default(); viewport.width as usize * viewport.height as usize],
        }
    }

    /// Where the pixels lie.
    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    /// The pixels, in reading order.
    pub fn pixels(&self) -> &[P] {
        &self.pixels
    }

    /// The same, to be changed.
    pub fn pixels_mut(&mut self) -> &mut [P] {
        &mut self.pixels
    }

    /// The pixels, from the top row down.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[P]> {
        self.pixels
            .chunks_exact(self.viewport.width.max(1) as usize)
    }

    /// The pixel in column `x` and row `y`. Outside the raster it is 0.
    pub fn at(&self, x: u32, y: u32) -> P {
        self.index(x.into(), y.into())
            .map(|index| self.pixels[index])
            .unwrap_or_default()
    }

    /// Changes a pixel, unless it is outside the raster.
    #[inline]
    pub(crate) fn update(&mut self, x: i128, y: i128, change: impl FnOnce(P) -> P) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = change(self.pixels[index]);
        }
    }

    fn index(&self, x: i128, y: i128) -> Option<usize> {
        let width = i128::from(self.viewport.width);
        let height = i128::from(self.viewport.height);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }
}

impl Raster {
    /// Whether there is a cell under the pixel in column `x` and row `y`.
    pub fn is_lit(&self, x: u32, y: u32) -> bool {
        self.at(x, y) != 0
    }

    /// For engines: draws rows of 64 cells, low bit leftmost, with their first cell at `corner`.
    /// Whatever is out of view is skipped quickly.
    pub fn draw(&mut self, corner: Coordinate, rows: &[u64]) {
        let first = self.first;
        let scale = self.viewport.scale.min(100);
        let column = |dx: u32| ((i128::from(corner.x) + i128::from(dx)) >> scale) - first.x;
        let row = |dy: usize| {
            ((i128::from(corner.y) - i128::from(CENTRE_ROW) + dy as i128) >> scale) - first.y
        };
        let width = self.viewport.width.into();
        let height = self.viewport.height.into();
        if column(63) < 0 || column(0) >= width || row(rows.len()) < 0 || row(0) >= height {
            return;
        }
        let mut merged = 0;
        for (dy, &bits) in rows.iter().enumerate() {
            merged |= bits;
            if dy + 1 == rows.len() || row(dy + 1) != row(dy) {
                set_bits(std::mem::take(&mut merged))
                    .for_each(|dx| self.light(column(dx), row(dy)));
            }
        }
    }

    pub(crate) fn light(&mut self, x: i128, y: i128) {
        self.update(x, y, |_| 1);
    }
}
