//! The rows of a rule table, in a form close to how they are written.
//!
//! A row such as `0,a,0,a,0,1` has *inputs*, which are a cell and its neighbours, and then an
//! *output*, which is the cell's next state. Each entry is a state, or a variable that stands for a
//! list of states. A variable that a row uses more than once is *bound*: it must have the same
//! value everywhere in that row.

/// The states that an entry of a row allows. A plain state is a list of one.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct StateList {
    /// The states in the order in which they were written, without repeats. The values of a bound
    /// variable are tried in this order.
    pub(super) states: Vec<u8>,
    /// The same states as a set of 256 bits, for a quick [`contains`](Self::contains).
    bits: [u64; 4],
}

impl StateList {
    pub(super) fn new(states: impl IntoIterator<Item = u8>) -> Self {
        let mut list = Self {
            states: Vec::new(),
            bits: [0; 4],
        };
        for state in states {
            if !list.contains(state) {
                list.states.push(state);
                list.bits[usize::from(state / 64)] |= 1 << (state % 64);
            }
        }
        list
    }

    #[inline]
    pub(super) fn contains(&self, state: u8) -> bool {
        let word = self.bits[usize::from(state / 64)];
        (word >> (state % 64)) & 1 == 1
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Row {
    /// The cell, and then its neighbours.
    pub(super) inputs: Box<[Input]>,
    pub(super) output: Output,
}

/// The number of a bound variable within its row, counted from 0. The combinations of values are
/// tried as in nested loops, with variable 0 in the outermost loop.
pub(super) type BoundVariable = u8;

/// What a row requires of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Input {
    /// The states that the cell may be in, as an index into the table's [`StateList`]s.
    pub(super) list_index: u32,
    /// Present if the entry is a bound variable.
    pub(super) bound_variable: Option<BoundVariable>,
}

/// The next state that a row gives to the cell.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Output {
    State(u8),
    /// The value with which this variable matched.
    ValueOf(BoundVariable),
}
