//! How the squares of a [`Quadtree`](crate::Quadtree) are numbered when it is stored in lists.
//!
//! Each level of the tree has one list of squares. The *id* of a square is its index in that list
//! plus one, which leaves the id 0 for the empty square. A square that is larger than a block of
//! 64x64 cells is a *branch*. It is stored as the ids of its four quadrants, which are squares of
//! the level below.

/// Identifies a square among those of its level.
pub(crate) type SquareId = u32;

/// The ids of the north-west, north-east, south-west and south-east quadrants of a square.
pub(crate) type Branch = [SquareId; 4];

/// The id of the square with no alive cells, on every level. That square is in no list.
pub(crate) const EMPTY_ID: SquareId = 0;

/// The id of the root, which is the only square of its level.
pub(crate) const ROOT_ID: SquareId = 1;

pub(crate) const EMPTY_BRANCH: Branch = [EMPTY_ID; 4];

/// The index of a square in the list of its level. The square must not be empty.
#[inline]
pub(crate) fn index_of(id: SquareId) -> usize {
    id as usize - 1
}

/// The id of the square at this index in the list of its level.
#[inline]
pub(crate) fn id_at(index: usize) -> SquareId {
    (index + 1) as SquareId
}

/// Converts an id to the form that the `Quadtree` trait uses, in which an empty square is `None`.
#[inline]
pub(crate) fn none_if_empty(id: SquareId) -> Option<SquareId> {
    if id == EMPTY_ID { None } else { Some(id) }
}
