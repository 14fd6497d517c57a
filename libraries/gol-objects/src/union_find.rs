//! Union-find: numbered members, in sets that can be joined.

/// For each member, another of its set that is nearer to the leader.
#[derive(Debug)]
pub struct UnionFind(Vec<usize>);

impl UnionFind {
    /// Each member is in a set of its own.
    pub fn new(members: usize) -> Self {
        Self((0..members).collect())
    }

    /// The member that stands for this one's set: its lowest.
    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Returns whether they were apart.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let one = self.leader(one);
        let other = self.leader(other);
        self.0[one.max(other)] = one.min(other);
        one != other
    }

    /// One item for each member, gathered by set and otherwise in order.
    pub fn gather<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut sets: Vec<Vec<T>> = self.0.iter().map(|_| Vec::new()).collect();
        for (member, item) in items.into_iter().enumerate() {
            sets[self.leader(member)].push(item);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }
}
