//! Soups: rectangles of random cells. The same seed always gives the same soup.

use crate::{Canvas, Control, Coordinate, Error, Pattern};

/// A rectangle of random cells, with its top left cell at (0, 0). The same seed gives the same soup
/// on every machine, and in every version.
///
/// The cells come from the SplitMix64 generator, started from the seed. Rows are filled from the
/// top, and each row from the left.
///
/// - At a density of one half, each 64-bit output gives 64 cells, with the lowest bit leftmost.
///   Bits that are left over at the end of a row are dropped.
/// - At any other density, each output gives one cell. The top 53 bits of the output are read as a
///   fraction from 0 to 1, and the cell is alive if that fraction is below the density.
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
    /// The probability that a cell is alive.
    density: f64,
}

impl Soup {
    /// A soup of this size, with a seed of 0 and a density of one half.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            seed: 0,
            density: 0.5,
        }
    }

    /// Sets the seed of the random numbers.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the probability that a cell is alive. At 0 or less every cell is dead, and at 1 or more
    /// every cell is alive.
    pub fn with_density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Derives a whole series of seeds from `seed`, and returns the one at `index`. The soups of a
    /// series are unrelated to each other, and to those of other series.
    pub fn seed_in_series(seed: u64, index: u64) -> u64 {
        let scrambled_seed = SplitMix64::new(seed).next_u64();
        SplitMix64::new(scrambled_seed ^ index).next_u64()
    }

    /// Generates the cells.
    ///
    /// # Errors
    /// If the work is cancelled, or the soup would exceed the memory limit.
    pub fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        let blocks_across = u128::from(self.width.div_ceil(64));
        let blocks_down = u128::from(self.height.div_ceil(64));
        control.check_memory(blocks_across * blocks_down * Canvas::BYTES_PER_BLOCK as u128)?;

        let mut generator = SplitMix64::new(self.seed);
        let mut canvas = Canvas::new(control);
        for y in 0..self.height {
            control.check_cancelled()?;
            for x in (0..self.width).step_by(64) {
                let count = (self.width - x).min(64);
                let cells = self.random_cells(count, &mut generator);
                canvas.draw(Coordinate::new(x.into(), y.into()), &[cells])?;
            }
        }
        canvas.finish()
    }

    /// The next `count` cells of a row, as the low bits of a word. `count` is from 1 to 64.
    fn random_cells(&self, count: u32, generator: &mut SplitMix64) -> u64 {
        if self.density == 0.5 {
            let low_bits = u64::MAX >> (64 - count);
            return generator.next_u64() & low_bits;
        }
        let mut cells = 0;
        for x in 0..count {
            let is_alive = generator.next_fraction() < self.density;
            cells |= u64::from(is_alive) << x;
        }
        cells
    }
}

/// The SplitMix64 random number generator, with its published constants. It is not taken from a
/// dependency, because an upgrade of that dependency could change the soups.
struct SplitMix64 {
    state: u64,
}

impl SplitMix64 {
    fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut mixed = self.state;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number that is at least 0 and less than 1.
    fn next_fraction(&mut self) -> f64 {
        /// The precision of an `f64`.
        const BITS: u32 = 53;
        let numerator = self.next_u64() >> (64 - BITS);
        let denominator = 1u64 << BITS;
        numerator as f64 / denominator as f64
    }
}
