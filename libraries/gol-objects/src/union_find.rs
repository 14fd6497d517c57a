//! Union-find: keeps the numbers from 0 up to some count in disjoint sets, which can be joined.

/// Disjoint sets of numbered members. Each set is stored as a tree, and is identified by the member
/// at its *root*.
#[derive(Debug)]
pub struct UnionFind {
    /// Each member's parent in its tree. A root is its own parent.
    parents: Vec<usize>,
}

impl UnionFind {
    /// Puts each of the members `0..member_count` in a set of its own.
    pub fn new(member_count: usize) -> Self {
        Self {
            parents: (0..member_count).collect(),
        }
    }

    /// The root of the set that `member` is in. It is always the set's lowest member.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            // Linking to the grandparent halves the path, which speeds up later searches.
            let parent = self.parents[member];
            let grandparent = self.parents[parent];
            self.parents[member] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Joins the sets of two members. Returns `true` if they were in different sets before.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let root_a = self.root(a);
        let root_b = self.root(b);
        let lower = root_a.min(root_b);
        let higher = root_a.max(root_b);
        self.parents[higher] = lower;
        root_a != root_b
    }

    /// Groups `items` by set, where item `n` belongs to member `n`.
    ///
    /// For example, the sets {0, 2} and {1} turn `['a', 'b', 'c']` into `[['a', 'c'], ['b']]`.
    ///
    /// The groups are in the order of their roots, and the items of a group keep their order.
    pub fn group<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = Vec::new();
        groups.resize_with(self.parents.len(), Vec::new);
        for (member, item) in items.into_iter().enumerate() {
            groups[self.root(member)].push(item);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
