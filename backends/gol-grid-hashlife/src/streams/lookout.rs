//! Whether to look for streams at all.
//!
//! Looking adds about a tenth to HashLife's time, and most patterns have no passing streams. Those
//! that do soon fill most new squares with them. So it is enough to look now and then, and to go on
//! for as long as some are found.

use hashbrown::HashMap;

use crate::store::Id;

/// Looking goes on while at least one square in so many takes the shortcut.
const SQUARES_PER_SHORTCUT: usize = 32;
/// The squares that are looked at in vain before a rest. A run of finds can earn up to eight times
/// as many.
const PATIENCE: usize = 1 << 11;
/// The squares that pass without a look.
const REST: usize = 16 * PATIENCE;

/// One thread's search for streams.
pub(crate) struct Lookout {
    patience: usize,
    rest: usize,
    /// While a square is being split, the layers of its parts: by the index of a level, a square,
    /// and the lanes of its second layer.
    pub(super) splits: HashMap<(usize, Id, u64), [Id; 2]>,
}

impl Default for Lookout {
    fn default() -> Self {
        Self {
            patience: PATIENCE,
            rest: 0,
            splits: HashMap::new(),
        }
    }
}

impl Lookout {
    /// Whether so many squares should pass without a look.
    #[inline]
    pub(super) fn rests_through(&mut self, squares: usize) -> bool {
        let is_resting = self.rest > 0;
        self.rest = self.rest.saturating_sub(squares);
        is_resting
    }

    pub(super) fn has_looked(&mut self, squares: usize, shortcuts: usize) {
        self.patience = (self.patience + SQUARES_PER_SHORTCUT * shortcuts)
            .min(8 * PATIENCE)
            .saturating_sub(squares);
        if self.patience == 0 {
            (self.patience, self.rest) = (PATIENCE, REST);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.splits.allocation_size()
    }
}
