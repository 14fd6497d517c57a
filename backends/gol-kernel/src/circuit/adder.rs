//! The full adder, from which the circuits build their counts of alive cells.

use crate::vector::Gates;

/// A number from 0 to 3 for each bit position of a vector. The number is `sum + 2 * carry`.
#[derive(Clone, Copy)]
pub(super) struct AdderOutput<V> {
    pub(super) sum: V,
    pub(super) carry: V,
}

/// Counts, at each bit position, how many of the three inputs are set.
#[inline(always)]
pub(super) fn full_adder<V: Gates>([a, b, c]: [V; 3]) -> AdderOutput<V> {
    AdderOutput {
        sum: V::parity(a, b, c),
        carry: V::majority(a, b, c),
    }
}
