//! Coordinate compression: small numbers that stand for big ones.

use std::collections::BTreeSet;

use gol_core::BigInt;

/// The columns, or the rows, that participate in a tick. The **rank** of a column is its index
/// among those that participate.
///
/// ```text
/// alive columns        5  6            1000
/// participating     4  5  6  7    999  1000  1001
/// ranks             0  1  2  3      4     5     6
/// ```
///
/// The columns on both sides of an alive column are ranked too. So an alive cell has the same
/// neighbours by rank as it has by coordinate. Columns 7 and 999 touch once they are ranked, but
/// neither has an alive cell, so no count of alive neighbours changes.
pub(crate) struct Ranks {
    /// The participating values in order, with no repeats. A rank is an index into this.
    values: Vec<BigInt>,
}

impl Ranks {
    /// Ranks these values, and those next to them.
    pub(crate) fn around<'a>(alive: impl Iterator<Item = &'a BigInt>) -> Self {
        let distinct: BTreeSet<&BigInt> = alive.collect();
        let mut values = Vec::new();
        for value in distinct {
            values.extend([value - 1, value.clone(), value + 1]);
        }
        values.sort();
        values.dedup();
        Self { values }
    }

    pub(crate) fn rank(&self, value: &BigInt) -> i64 {
        let index = self.values.binary_search(value);
        index.expect("only ranked values are asked about") as i64
    }

    pub(crate) fn value(&self, rank: i64) -> BigInt {
        self.values[rank as usize].clone()
    }
}
