//! `StateRule`: a rule's text, beside what it should do.

/// Gives the state of the cell so far to the right of this one, and so far down.
pub(super) type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

pub(crate) struct StateRule {
    /// Its rule string, or the text of its rule file.
    pub(crate) text: String,
    pub(crate) states: u16,
    pub(crate) range: i64,
    pub(super) next: Box<dyn Fn(Around<'_>) -> u8>,
}

impl StateRule {
    pub(crate) fn fills_empty_space(&self) -> bool {
        (self.next)(&|_, _| 0) != 0 && self.background(1) == 0
    }

    /// The state that cells are listed for differing from. Only a rule string of two states with B0
    /// makes it 1.
    pub(super) fn background(&self, generation: u64) -> u8 {
        let has_b0 = self.states == 2 && !self.text.starts_with('@') && (self.next)(&|_, _| 0) == 1;
        u8::from(has_b0 && (generation % 2 == 1 || (self.next)(&|_, _| 1) == 1))
    }
}
