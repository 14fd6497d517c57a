//! [`Viewport`]: a region of the plane, divided into pixels at some scale.

use num_bigint::BigInt;

use crate::block::CENTRE_ROW;
use crate::{Bounds, Coordinate};

/// A rectangle of pixels laid over the plane. Each pixel covers a square that is 2^`scale` cells
/// across.
///
/// Pixels line up with the squares of a [`Quadtree`](crate::Quadtree), so that drawing a tree never
/// has to look inside a square that is smaller than a pixel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    /// The position of the top left pixel, as [`pixel_of`] counts pixels.
    first_pixel: Coordinate<BigInt>,
    scale: u32,
    width: u32,
    height: u32,
}

impl Viewport {
    /// A viewport of `width` by `height` pixels, whose top left pixel covers the cell `corner`.
    pub fn new(corner: &Coordinate<BigInt>, scale: u32, width: u32, height: u32) -> Self {
        Self {
            first_pixel: pixel_of(corner, scale),
            scale,
            width,
            height,
        }
    }

    /// The most detailed view that shows all of `bounds` in at most `max_width` by `max_height`
    /// pixels. The viewport has only as many pixels as it needs.
    ///
    /// A maximum below 2 counts as 2, because `bounds` may lie across two pixels at every scale.
    pub fn fitting(bounds: &Bounds, max_width: u32, max_height: u32) -> Self {
        let max_width = max_width.max(2);
        let max_height = max_height.max(2);

        // A pixel must be at least `min_pixel_side` cells across. So the search starts at the
        // base-2 logarithm of that, rounded down.
        let min_pixel_side = (bounds.width() / max_width).max(bounds.height() / max_height);
        let min_scale = min_pixel_side.bits().saturating_sub(1) as u32;
        (min_scale..)
            .filter_map(|scale| Self::covering(bounds, scale))
            .find(|viewport| viewport.width <= max_width && viewport.height <= max_height)
            .expect("at some scale, anything is within two pixels")
    }

    /// The smallest viewport at this scale that shows all of `bounds`, or `None` if its width or
    /// height does not fit in a `u32`.
    fn covering(bounds: &Bounds, scale: u32) -> Option<Self> {
        let first_pixel = pixel_of(&bounds.top_left, scale);
        let last_pixel = pixel_of(&bounds.bottom_right, scale);
        let width = u32::try_from(last_pixel.x - &first_pixel.x + 1).ok()?;
        let height = u32::try_from(last_pixel.y - &first_pixel.y + 1).ok()?;
        Some(Self {
            first_pixel,
            scale,
            width,
            height,
        })
    }

    /// The top left cell of the top left pixel.
    pub fn corner(&self) -> Coordinate<BigInt> {
        let x = &self.first_pixel.x << self.scale;
        let y = (&self.first_pixel.y << self.scale) + CENTRE_ROW;
        Coordinate::new(x, y)
    }

    /// How far the view is zoomed out: a pixel is 2^`scale` cells across.
    #[inline]
    pub fn scale(&self) -> u32 {
        self.scale
    }

    /// The number of columns of pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows of pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The total number of pixels. A [`Raster`](crate::Raster) takes a byte for each, so check this
    /// against the memory limit before making a raster.
    pub fn pixel_count(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The position of the top left pixel, as [`pixel_of`] counts pixels.
    pub(crate) fn first_pixel(&self) -> &Coordinate<BigInt> {
        &self.first_pixel
    }
}

/// The column and row of the pixel that covers a cell. At every scale, the pixel (0, 0) starts at
/// the cell (0, [`CENTRE_ROW`]), so that pixels line up with the squares of a quadtree.
fn pixel_of(cell: &Coordinate<BigInt>, scale: u32) -> Coordinate<BigInt> {
    Coordinate::new(&cell.x >> scale, (&cell.y - CENTRE_ROW) >> scale)
}
