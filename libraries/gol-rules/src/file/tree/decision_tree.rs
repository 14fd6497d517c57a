//! Looks up a cell's next state in the decision tree of a rule file. [The parent module](super)
//! describes the tree.

/// A decision tree in which each level tests the state of one cell.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::file) struct Tree {
    pub(in crate::file) state_count: u16,
    /// The cell that each level tests, from the root down, as an index among 3x3 cells in reading
    /// order.
    pub(in crate::file) positions: &'static [usize],
    /// The nodes one after another, with the root last. Each node has one entry for each state. An
    /// entry is the number of the node to go to, or, on the lowest level, the cell's next state.
    pub(super) entries: Vec<u32>,
}

impl Tree {
    /// The next state of the centre of nine cells, which are in reading order.
    pub(in crate::file) fn next(&self, cells: [u8; 9]) -> u8 {
        let entries_per_node = usize::from(self.state_count);
        let root = self.entries.len() / entries_per_node - 1;
        let mut node = root;
        for &position in self.positions {
            let state = usize::from(cells[position]);
            node = self.entries[node * entries_per_node + state] as usize;
        }
        // The last entry that was followed is a state, and not a node.
        node as u8
    }
}
