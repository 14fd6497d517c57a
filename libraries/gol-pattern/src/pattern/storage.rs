//! The lists in which a pattern keeps the squares of its quadtree. [`crate::quadtree::id`] explains
//! how the lists refer to each other.

use std::hash::{Hash, Hasher};

use crate::quadtree::id::Branch;
use crate::{Block, Control, Reservation};

/// The distinct squares of a pattern.
///
/// They are in a canonical form, so that equal sets of cells have equal lists:
///
/// - No square is empty, and no two squares of one level are equal.
/// - Each level lists its squares in the order in which the level above first refers to them.
/// - The root is as small as it can be.
pub(super) struct Storage {
    /// The smallest squares, which hold the cells. Every larger square is a *branch*.
    pub(super) blocks: Vec<Block>,
    /// The branches of each level, from just above the blocks up to the root. The last list has
    /// only the root, or nothing in the empty pattern.
    pub(super) branches: Vec<Vec<Branch>>,
    /// Counts the lists against the memory limit of the control that they were made under.
    pub(super) reservation: Reservation,
}

impl Storage {
    /// Takes the lists as they are, and reserves their memory in `control`.
    pub(super) fn new(blocks: Vec<Block>, branches: Vec<Vec<Branch>>, control: &Control) -> Self {
        let mut storage = Self {
            blocks,
            branches,
            reservation: Reservation::default(),
        };
        storage.reservation = control.reserve(storage.bytes());
        storage
    }

    /// The storage of the empty pattern, which counts against no memory limit.
    pub(super) fn empty() -> Self {
        let root_level = Vec::new();
        Self {
            blocks: Vec::new(),
            branches: vec![root_level],
            reservation: Reservation::default(),
        }
    }

    /// The memory that the lists take.
    pub(super) fn bytes(&self) -> u64 {
        let mut bytes = self.blocks.len() * size_of::<Block>();
        for level in &self.branches {
            bytes += size_of::<Vec<Branch>>() + level.len() * size_of::<Branch>();
        }
        bytes as u64
    }
}

// `PartialEq` and `Hash` are not derived, because they must ignore the reservation.
impl PartialEq for Storage {
    fn eq(&self, other: &Self) -> bool {
        self.blocks == other.blocks && self.branches == other.branches
    }
}

impl Eq for Storage {}

impl Hash for Storage {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.blocks.hash(state);
        self.branches.hash(state);
    }
}
