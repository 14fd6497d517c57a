//! Decides when to check whether squares hold [streams](super) of spaceships that pass each other.
//! Such a square can be advanced by a shortcut.
//!
//! Checking adds about a tenth to HashLife's time, and most patterns have no passing streams. If a
//! pattern does have such streams, they soon fill most new squares. So it is enough to check now
//! and then, and to go on checking for as long as streams are found.
//!
//! The detector has a *budget* of squares to check. Each check takes 1 from the budget, and each
//! shortcut that is found adds to it. When the budget runs out, checking pauses for a while and
//! then starts again. Raising a budget or shortening the pause finds streams sooner, but slows down
//! patterns that have none.

/// The number of squares that are checked after a pause, if no shortcut is found.
const BUDGET_SQUARES_AFTER_PAUSE: usize = 1 << 9;
/// What each shortcut adds to the budget. So checking goes on for as long as one square in this
/// many takes the shortcut.
const BUDGET_SQUARES_PER_SHORTCUT: usize = 32;
/// The limit on the budget, so that checking pauses soon after the streams have gone.
const MAX_BUDGET_SQUARES: usize = 1 << 14;
/// The number of squares that are skipped in one pause.
const SQUARES_PER_PAUSE: usize = 1 << 15;

/// The schedule for checking squares.
#[derive(Debug)]
pub(crate) struct StreamDetector {
    /// The number of squares that may be checked before the next pause.
    budget: usize,
    /// The number of squares that are left in the current pause, or 0 if there is no pause.
    squares_to_skip: usize,
}

impl Default for StreamDetector {
    fn default() -> Self {
        // It starts with a pause, because a short run gains less from shortcuts than they cost.
        Self {
            budget: BUDGET_SQUARES_AFTER_PAUSE,
            squares_to_skip: SQUARES_PER_PAUSE,
        }
    }
}

impl StreamDetector {
    /// Whether the next squares should be skipped.
    #[inline]
    pub(super) fn is_paused(&self) -> bool {
        self.squares_to_skip > 0
    }

    #[inline]
    pub(super) fn record_skipped(&mut self, square_count: usize) {
        self.squares_to_skip = self.squares_to_skip.saturating_sub(square_count);
    }

    /// Records that `square_count` squares were checked, of which `shortcut_count` were streams.
    pub(super) fn record_checked(&mut self, square_count: usize, shortcut_count: usize) {
        let earned = BUDGET_SQUARES_PER_SHORTCUT * shortcut_count;
        let available = (self.budget + earned).min(MAX_BUDGET_SQUARES);
        self.budget = available.saturating_sub(square_count);
        if self.budget == 0 {
            self.budget = BUDGET_SQUARES_AFTER_PAUSE;
            self.squares_to_skip = SQUARES_PER_PAUSE;
        }
    }
}
