//! Aligns an array on the stack for SIMD.

/// A value that is aligned to a cache line.
///
/// The compiler turns loops over plain arrays of rows into SIMD instructions, but does not align
/// those arrays. Some vectors then lie across two cache lines, depending on where the stack happens
/// to be. That made Generations rules up to a fifth slower.
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);
