//! The lengths of steps, and sets of [`GenerationSpan`]s.
//!
//! A *step* advances the tiles by one to four generations at once. A step of four generations is a
//! *full step*. A [`GenerationSpan`] gives a step's length, and whether it starts from an
//! odd generation. Odd or even matters only under rules with B0 (birth with no alive neighbours).

use gol_kernel::{GenerationSpan, SmallTile};

pub(crate) const GENERATIONS_PER_FULL_STEP: usize = SmallTile::MAX_GENERATIONS;

/// A set of spans, with one bit for each. Bits 0 to 3 stand for spans of 1 to 4 generations that
/// start from an even generation. Bits 4 to 7 stand for those that start from an odd generation.
pub(crate) type SpanSet = u8;

pub(crate) const NO_SPANS: SpanSet = 0;
pub(crate) const ALL_SPANS: SpanSet = SpanSet::MAX;

/// The set that contains only `span`.
#[inline]
pub(crate) fn set_with_only(span: GenerationSpan) -> SpanSet {
    let first_bit_for_parity = if span.starts_odd() {
        GENERATIONS_PER_FULL_STEP
    } else {
        0
    };
    let length_index = span.generations() - 1;
    1 << (first_bit_for_parity + length_index)
}

#[inline]
pub(crate) fn is_full_step(span: GenerationSpan) -> bool {
    span.generations() == GENERATIONS_PER_FULL_STEP
}
