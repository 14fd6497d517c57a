//! How a cell is hashed.

use std::hash::{BuildHasherDefault, Hasher};

use fxhash::FxHasher64;

pub(crate) type CellHashing = BuildHasherDefault<CellHasher>;

/// 2^64 divided by the golden ratio. It is the usual multiplier for a hash, because its bits follow
/// no pattern.
const MULTIPLIER: u128 = 0x9E37_79B9_7F4A_7C15;

/// fxhash, with its high bits mixed into its low ones at the end.
///
/// A hash table picks a bucket by the low bits. With fxhash alone, cells that are a large power of
/// two apart have the same low bits, and would share one bucket.
#[derive(Default)]
pub(crate) struct CellHasher(FxHasher64);

impl Hasher for CellHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    /// Hashes one `i64` of a coordinate: the default `write_i64` calls this.
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0.write_u64(word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        let product = u128::from(self.0.finish()) * MULTIPLIER;
        let low_half = product as u64;
        let high_half = (product >> 64) as u64;
        low_half ^ high_half
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::hash::BuildHasher;

    use gol_core::Coordinate;

    use super::CellHashing;

    /// How many of 4,096 buckets are used by a line of 4,096 cells, spaced (`dx`, `dy`) apart.
    fn buckets_used(dx: i64, dy: i64) -> usize {
        let mut buckets = HashSet::new();
        for step in 0..4096 {
            let cell = Coordinate::new(dx * step, dy * step);
            buckets.insert(CellHashing::default().hash_one(cell) % 4096);
        }
        buckets.len()
    }

    /// A random hash would put 4,096 cells in about 2,590 of 4,096 buckets, and plain fxhash can
    /// put them all in one. A quarter of the buckets is enough to keep lookups short.
    #[test]
    fn evenly_spaced_cells_spread_over_the_buckets() {
        for power in 0..=50 {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let used = buckets_used(dx << power, dy << power);
                assert!(
                    used > 1024,
                    "steps of ({dx}, {dy}) times 2^{power} use only {used} of 4096 buckets"
                );
            }
        }
    }
}
