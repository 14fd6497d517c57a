//! Soups: rectangles of random cells, which are the same whenever the random seed is.

use crate::{Canvas, Control, Coordinate, Error, Pattern};

/// A random rectangle of cells, with its top left at the origin. The same seed gives the same soup
/// on every machine, for ever.
///
/// SplitMix64 starts from the seed. At a density of one half, each output is 64 cells of a row, low
/// bit leftmost, rows from the top, and a row's spare bits are dropped. At any other density each
/// output is one cell, alive if the output's top 53 bits, as a fraction, are below the density.
///
/// ```
/// use gol_pattern::{Control, Soup};
///
/// let soup = Soup::new(8, 2).with_seed(0).to_pattern(&Control::new())?;
/// assert_eq!(soup.to_string(), "OOOO.O.O\n..O.OOOO\n");
/// # Ok::<(), gol_pattern::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Soup {
    width: u32,
    height: u32,
    seed: u64,
    density: f64,
}

impl Soup {
    /// A soup of this size, with seed 0 and half of its cells alive.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            seed: 0,
            density: 0.5,
        }
    }

    /// Another soup of the same kind.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the chance that a cell is alive: none is at 0 or less, and all are at 1 or more.
    pub fn with_density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// The seed of soup number `index` in the series named by `seed`. The soups of a series are
    /// unrelated to each other, and to those of other series.
    pub fn seed_in_series(seed: u64, index: u64) -> u64 {
        SplitMix64(SplitMix64(seed).next() ^ index).next()
    }

    /// The cells.
    ///
    /// # Errors
    /// If cancelled, or the soup would pass the memory limit.
    pub fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        let blocks = u128::from(self.width.div_ceil(64)) * u128::from(self.height.div_ceil(64));
        control.check_memory(blocks * Canvas::BYTES_PER_BLOCK as u128)?;
        let mut random = SplitMix64(self.seed);
        let mut canvas = Canvas::new(control);
        for y in 0..self.height {
            control.check_cancelled()?;
            for x in (0..self.width).step_by(64) {
                let cells = (self.width - x).min(64);
                let bits = if self.density == 0.5 {
                    random.next() & (u64::MAX >> (64 - cells))
                } else {
                    (0..cells).fold(0, |bits, cell| {
                        bits | (u64::from(random.fraction() < self.density) << cell)
                    })
                };
                canvas.draw(Coordinate::new(x.into(), y.into()), &[bits])?;
            }
        }
        canvas.finish()
    }
}

/// Written out, because its outputs are a promise that no dependency's upgrade may change.
struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    fn fraction(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1u64 << 53) as f64
    }
}
