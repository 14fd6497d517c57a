//! Finds which of many conditions are true, without an `if` for each condition.
//!
//! An `if` on an unpredictable condition is often mispredicted. Here all the conditions are first
//! gathered as the bits of one word, and only then does a loop visit the bits that are set.

use std::num::NonZero;

/// An iterator over the positions of the true conditions. For `[false, true, true]` it gives 1, 2.
pub(crate) struct TruePositions {
    /// Bit `i` is set if condition `i` is true and its position has not been returned yet.
    bits: u64,
}

impl TruePositions {
    /// The number of conditions that fit in the word.
    pub(crate) const MAX_CONDITIONS: usize = u64::BITS as usize;

    /// Evaluates all the conditions. There must be at most [`Self::MAX_CONDITIONS`].
    #[inline(always)]
    pub(crate) fn new(conditions: impl DoubleEndedIterator<Item = bool>) -> Self {
        // Going backwards leaves the first condition in the lowest bit.
        let append_bit = |bits: u64, is_true: bool| (bits << 1) + u64::from(is_true);
        let bits = conditions.rev().fold(0, append_bit);
        Self { bits }
    }
}

impl Iterator for TruePositions {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let position = NonZero::new(self.bits)?.trailing_zeros();
        self.bits &= self.bits - 1; // Clears the lowest set bit.
        Some(position as usize)
    }
}
