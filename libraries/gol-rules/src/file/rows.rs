//! The rows of a rule table, as they were written.

/// The states of a variable.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct StateList {
    pub(super) in_order: Vec<u8>,
    bits: [u64; 4],
}

impl StateList {
    pub(super) fn new(states: impl IntoIterator<Item = u8>) -> Self {
        let mut list = Self {
            in_order: Vec::new(),
            bits: [0; 4],
        };
        for state in states {
            if !list.contains(state) {
                list.in_order.push(state);
                list.bits[usize::from(state / 64)] |= 1 << (state % 64);
            }
        }
        list
    }

    pub(super) fn contains(&self, state: u8) -> bool {
        (self.bits[usize::from(state / 64)] >> (state % 64)) & 1 == 1
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Row {
    /// The cell, and then the ring of its neighbours.
    pub(super) inputs: Box<[Input]>,
    pub(super) output: Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Input {
    pub(super) list: u32,
    /// For a variable that must have one value throughout the row, its number there. 0 changes
    /// slowest.
    pub(super) binding: Option<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Output {
    State(u8),
    Bound(u8),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Symmetry {
    /// In each order, the input that each neighbour is held to.
    Orders(Vec<[u8; 8]>),
    AnyOrder,
}
