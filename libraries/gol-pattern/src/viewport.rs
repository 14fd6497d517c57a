//! `Viewport`: a region of the plane, as pixels at some scale.

use num_bigint::BigInt;

use crate::block::CENTRE_ROW;
use crate::{Bounds, Coordinate};

/// A rectangle of pixels laid over the plane. Each pixel covers a square of 2^`scale` cells a side.
///
/// Pixels line up with the squares of a [`Quadtree`](crate::Quadtree), so that drawing one never
/// looks inside a square smaller than a pixel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    /// The top left pixel, counted from the centre of a quadtree.
    pub(crate) first: Coordinate<BigInt>,
    pub(crate) scale: u32,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Viewport {
    /// `width` by `height` pixels, of which the top left one covers the cell `corner`.
    pub fn new(corner: &Coordinate<BigInt>, scale: u32, width: u32, height: u32) -> Self {
        Self {
            first: pixel_of(corner, scale),
            scale,
            width,
            height,
        }
    }

    /// The closest view of all of `bounds` within a size, cut down to the pixels that it needs.
    /// Sizes below 2 count as 2.
    pub fn fitting(bounds: &Bounds, most_wide: u32, most_high: u32) -> Self {
        let most_wide = most_wide.max(2);
        let most_high = most_high.max(2);
        let least = (bounds.width() / most_wide)
            .max(bounds.height() / most_high)
            .bits()
            .saturating_sub(1);
        let at = |scale| {
            let first = pixel_of(&bounds.top_left, scale);
            let last = pixel_of(&bounds.bottom_right, scale);
            let width = u32::try_from(last.x - &first.x + 1)
                .ok()
                .filter(|&width| width <= most_wide)?;
            let height = u32::try_from(last.y - &first.y + 1)
                .ok()
                .filter(|&height| height <= most_high)?;
            Some(Self {
                first,
                scale,
                width,
                height,
            })
        };
        (least as u32..)
            .find_map(at)
            .expect("at some scale, anything is within two pixels")
    }

    /// The top left cell of the top left pixel.
    pub fn corner(&self) -> Coordinate<BigInt> {
        Coordinate::new(
            &self.first.x << self.scale,
            (&self.first.y << self.scale) + CENTRE_ROW,
        )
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

    /// Pixels in all. A [`Raster`](crate::Raster) takes a byte for each, so check this against the
    /// memory limit first.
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
