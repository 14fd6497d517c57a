//! A region of the plane as pixels at some scale, for drawing.

use num_bigint::BigInt;

use super::block::{CENTRE_ROW, set_bits};
use crate::{Bounds, Coordinate};

/// A rectangle of pixels laid over the plane. Each pixel covers a square of 2^`scale` cells a side.
///
/// Pixels line up with the squares of a [`Quadtree`](crate::Quadtree), so that drawing one never
/// looks inside a square smaller than a pixel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    /// The top left pixel, counted from the centre of a quadtree.
    first: Coordinate<BigInt>,
    scale: u32,
    width: u32,
    height: u32,
}

impl Viewport {
    /// `width` by `height` pixels, of which the top left one covers the cell `corner`.
    pub fn new(corner: &Coordinate<BigInt>, scale: u32, width: u32, height: u32) -> Self {
        Self { first: pixel_of(corner, scale), scale, width, height }
    }

    /// The closest view of all of `bounds` within a size, cut down to the pixels that it needs.
    /// Sizes below 2 count as 2.
    pub fn fitting(bounds: &Bounds, most_wide: u32, most_high: u32) -> Self {
        let (most_wide, most_high) = (most_wide.max(2), most_high.max(2));
        let least = (bounds.width() / most_wide).max(bounds.height() / most_high).bits().saturating_sub(1);
        let at = |scale| {
            let (first, last) = (pixel_of(bounds.top_left(), scale), pixel_of(bounds.bottom_right(), scale));
            let width = u32::try_from(last.x - &first.x + 1).ok().filter(|&width| width <= most_wide)?;
            let height = u32::try_from(last.y - &first.y + 1).ok().filter(|&height| height <= most_high)?;
            Some(Self { first, scale, width, height })
        };
        (least as u32..).find_map(at).expect("at some scale, anything is within two pixels")
    }

    /// The top left cell of the top left pixel.
    pub fn corner(&self) -> Coordinate<BigInt> {
        Coordinate::new(&self.first.x << self.scale, (&self.first.y << self.scale) + CENTRE_ROW)
    }

    /// A pixel is 2^`scale` cells across.
    pub fn scale(&self) -> u32 {
        self.scale
    }

    /// Pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Rows of pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Pixels in all. A [`Raster`] takes a byte for each, so check this against the memory limit first.
    #[doc(hidden)]
    pub fn pixel_count(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(crate) fn first_pixel(&self) -> &Coordinate<BigInt> {
        &self.first
    }
}

fn pixel_of(cell: &Coordinate<BigInt>, scale: u32) -> Coordinate<BigInt> {
    Coordinate::new(&cell.x >> scale, (&cell.y - CENTRE_ROW) >> scale)
}

/// What a [`Viewport`] shows. A pixel is lit if any cell under it is alive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    viewport: Viewport,
    /// The viewport's first pixel, clamped far beyond the reach of any 64-bit cell.
    first: Coordinate<i128>,
    pixels: Vec<bool>,
}

impl Raster {
    /// No pixel is lit.
    ///
    /// # Panics
    /// If the system has no room for [so many pixels](Viewport::pixel_count).
    pub fn new(viewport: &Viewport) -> Self {
        let clamp = |at: &BigInt| i128::try_from(at).map_or(1 << 100, |at| at.clamp(-1 << 100, 1 << 100));
        Self {
            viewport: viewport.clone(),
            first: Coordinate::new(clamp(&viewport.first.x), clamp(&viewport.first.y)),
            pixels: vec![false; viewport.width as usize * viewport.height as usize],
        }
    }

    /// Where the pixels lie.
    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    /// The pixels, from the top row down.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[bool]> {
        self.pixels.chunks_exact(self.viewport.width.max(1) as usize)
    }

    /// Whether the pixel in column `x` and row `y` is lit. Outside the raster none is.
    pub fn is_lit(&self, x: u32, y: u32) -> bool {
        self.index(x.into(), y.into()).is_some_and(|index| self.pixels[index])
    }

    /// For engines: draws rows of 64 cells, low bit leftmost, with their first cell at `corner`.
    /// Whatever is out of view is skipped quickly.
    pub fn draw(&mut self, corner: Coordinate, rows: &[u64]) {
        let (first, scale) = (self.first, self.viewport.scale.min(100));
        let column = |dx: u32| ((i128::from(corner.x) + i128::from(dx)) >> scale) - first.x;
        let row = |dy: usize| ((i128::from(corner.y) - i128::from(CENTRE_ROW) + dy as i128) >> scale) - first.y;
        let (width, height) = (self.viewport.width.into(), self.viewport.height.into());
        if column(63) < 0 || column(0) >= width || row(rows.len()) < 0 || row(0) >= height {
            return;
        }
        let mut merged = 0;
        for (dy, &bits) in rows.iter().enumerate() {
            merged |= bits;
            if dy + 1 == rows.len() || row(dy + 1) != row(dy) {
                set_bits(std::mem::take(&mut merged)).for_each(|dx| self.light(column(dx), row(dy)));
            }
        }
    }

    pub(crate) fn light(&mut self, x: i128, y: i128) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = true;
        }
    }

    fn index(&self, x: i128, y: i128) -> Option<usize> {
        let (width, height) = (i128::from(self.viewport.width), i128::from(self.viewport.height));
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }
}
