use std::hash::{BuildHasherDefault, Hasher};

use fxhash::FxHasher64;

pub(crate) type Folded = BuildHasherDefault<FoldedFx>;

/// fxhash, with its high bits folded into its low ones at the end.
///
/// A hash table picks a bucket by the low bits, and fxhash leaves those zero for coordinates that
/// are multiples of a large power of two. Such cells would all share one bucket.
#[derive(Default)]
pub(crate) struct FoldedFx(FxHasher64);

impl Hasher for FoldedFx {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0.write_u64(word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        let product = u128::from(self.0.finish()) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::hash::BuildHasher;

    use gol_core::Coordinate;

    #[test]
    fn far_apart_cells_spread_over_the_buckets() {
        let bucket = |row: i64| super::Folded::default().hash_one(Coordinate::new(0, row << 32)) % 4096;
        assert!((0..4096).map(bucket).collect::<HashSet<_>>().len() > 2000);
    }
}
