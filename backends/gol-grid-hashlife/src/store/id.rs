//! The numbers by which squares of the quadtree are known.

/// A square's position in the table that holds all squares of its size.
pub(crate) type Id = u32;

/// The id of the square with no alive cell. It is the same in every table.
pub(crate) const EMPTY: Id = 0;
/// Stored in place of the id of a result that has not been computed.
pub(crate) const UNKNOWN: Id = Id::MAX;
/// Stored in place of the id of a result that is being computed.
pub(crate) const PENDING: Id = Id::MAX - 1;

/// Whether `result` is a real id, and so neither [`PENDING`] nor [`UNKNOWN`].
#[inline(always)]
pub(crate) fn is_known(result: Id) -> bool {
    result < PENDING
}
