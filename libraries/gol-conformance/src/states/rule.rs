//! [`StateRule`]: one rule in two forms. An engine is given the rule's text, and the oracle has its
//! own function for what the rule does.

use crate::oracle::Cell;

/// What a rule can see: the state of the cell at any offset from the cell that is being decided.
pub(super) type StateAt<'a> = &'a dyn Fn(Cell) -> u8;

/// The offset of the cell that is being decided.
pub(super) const CENTRE: Cell = (0, 0);

/// A rule with any number of states and any range.
pub(crate) struct StateRule {
    /// The rule string, or the contents of the rule file.
    pub(crate) text: String,
    pub(super) state_count: u16,
    /// How many cells away the rule looks, along each axis.
    pub(super) range: i64,
    /// Gives the next state of the centre cell.
    pub(super) next_state: Box<dyn Fn(StateAt<'_>) -> u8>,
}

impl StateRule {
    /// Whether `text` is a rule file, which starts with a section such as `@TABLE`.
    pub(crate) fn is_file(&self) -> bool {
        self.text.starts_with('@')
    }

    pub(crate) fn highest_state(&self) -> u8 {
        (self.state_count - 1) as u8
    }

    /// Whether empty space turns into cells that have to be stored one by one. Such a rule can run
    /// only on a finite grid.
    pub(crate) fn fills_empty_space(&self) -> bool {
        self.next_state_if_all_cells_are(0) != 0 && !self.has_background()
    }

    /// The state, 0 or 1, that empty space has in this generation. An alive background either stays
    /// alive, or dies at once and so is alive only in odd generations.
    pub(super) fn background(&self, generation: u64) -> u8 {
        if !self.has_background() {
            return 0;
        }
        let is_odd = generation % 2 == 1;
        let stays_alive = self.next_state_if_all_cells_are(1) == 1;
        u8::from(is_odd || stays_alive)
    }

    /// Whether empty space comes alive as a **background**: one state that stands for all the cells
    /// that are not stored. Only a rule string with two states can have a background, and only if a
    /// cell with no alive neighbours is born.
    fn has_background(&self) -> bool {
        self.state_count == 2 && !self.is_file() && self.next_state_if_all_cells_are(0) == 1
    }

    fn next_state_if_all_cells_are(&self, state: u8) -> u8 {
        (self.next_state)(&|_| state)
    }
}

/// A cell's next state under a Generations or Larger than Life rule, in which dying cells decay.
/// State 0 is dead and state 1 is alive. A cell that does not survive counts up through the other
/// states, and cannot be born until it is dead again.
///
/// `would_be_alive` is true if the cell has the right neighbours for a birth or for survival.
pub(super) fn next_decaying_state(state: u8, would_be_alive: bool, state_count: u16) -> u8 {
    let is_last_state = u16::from(state) == state_count - 1;
    match state {
        0 | 1 if would_be_alive => 1,
        0 => 0,
        _ if is_last_state => 0,
        _ => state + 1,
    }
}
