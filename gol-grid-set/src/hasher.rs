//! How a cell is hashed.

use std::hash::{BuildHasherDefault, Hasher};

pub(crate) type CellHashing = BuildHasherDefault<CellHasher>;

/// Mixes in `x` and then `y`, each by an addition and one multiplication, which is what fxhash does to a word.
///
/// So wherever a cell is, a step to a neighbour moves its hash by the same amount. A walk through one table in its own
/// order then visits the neighbours in another table in order too. Memory is read fastest in order, and on a large
/// pattern this halves the time of a tick.
#[derive(Default)]
pub(crate) struct CellHasher {
    hash: u64,
}

impl Hasher for CellHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        // A product carries bits only upwards. Cells that differ only in their high bits would share a bucket, unless
        // those bits are added in lower down.
        let folded = word.wrapping_add(word >> 32);
        self.hash = fxhash::hash64(&self.hash.wrapping_add(folded));
    }

    fn write(&mut self, bytes: &[u8]) {
        self.write_u64(fxhash::hash64(bytes));
    }

    /// A table chooses a bucket by the low bits, and the well mixed bits of a product are its high ones.
    #[inline]
    fn finish(&self) -> u64 {
        self.hash.rotate_left(32)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::hash::BuildHasher;

    use gol_core::Coordinate;

    use super::CellHashing;

    /// Plain fxhash puts all 4,096 cells of such a column in one bucket, once they are 2^12 apart.
    #[test]
    fn evenly_spaced_cells_spread_over_the_buckets() {
        for power in 0..=50 {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let cells = (0..4096).map(|step| Coordinate::<i64>::new((dx * step) << power, (dy * step) << power));
                let buckets: HashSet<u64> = cells.map(|cell| CellHashing::default().hash_one(cell) % 4096).collect();
                assert!(buckets.len() > 100, "steps of ({dx}, {dy}) times 2^{power} use {}", buckets.len());
            }
        }
    }
}
