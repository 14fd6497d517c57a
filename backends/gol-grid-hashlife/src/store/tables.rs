//! All the tables, and one thread's [`Access`] to them.
//!
//! A table moves when it grows, so all threads must let go of it first. Ids stay the same.

use std::ops::Deref;
use std::sync::RwLockReadGuard;
use std::sync::atomic::AtomicU64;

use gol_core::Error;

use super::lock::YieldingLock;
use super::square::{Branch, Id, Square};
use super::table::{Allotment, Table};

/// A [`Leaf`](gol_kernel::Leaf), two rows to a word.
pub(crate) type LeafWords = [u64; 16];

/// The cells of four leaves, which are in reading order.
#[inline]
pub(crate) fn block_of(leaves: &[gol_kernel::Leaf; 4]) -> gol_core::Block {
    std::array::from_fn(|y| {
        u64::from(leaves[y / 32 * 2][y % 32]) | (u64::from(leaves[y / 32 * 2 + 1][y % 32]) << 32)
    })
}

/// Few runs have a deeper tree.
const USUAL_LEVELS: usize = 64;

#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) leaves: Table<[AtomicU64; 16], 16>,
    /// The sets of lanes on which the ships of squares move.
    pub(crate) lanes: Table<[AtomicU64; 4], 4>,
    /// From the blocks up.
    pub(crate) levels: Vec<Table<Branch, 2>>,
    /// The number of the table that grew last, whose index may not be full yet. The leaves are 0,
    /// the lanes 1, and then come the levels.
    grown: usize,
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            leaves: Table::new(),
            lanes: Table::new(),
            levels: vec![Table::new(), Table::new()],
            grown: 0,
        }
    }
}

impl Tables {
    /// The squares of the level at this index.
    #[inline]
    pub(crate) fn branches(&self, at: usize) -> &[Branch] {
        self.levels[at].squares()
    }

    /// The cells of a square of the lowest level.
    #[inline]
    pub(crate) fn block(&self, square: Id) -> gol_core::Block {
        block_of(
            &self.branches(0)[square as usize]
                .quadrants()
                .map(|leaf| self.leaf(leaf)),
        )
    }

    #[inline]
    pub(crate) fn leaf(&self, leaf: Id) -> gol_kernel::Leaf {
        bytemuck::cast(self.leaves.squares()[leaf as usize].contents())
    }

    pub(crate) fn bytes(&self) -> usize {
        let bytes = |table: &Table<Branch, 2>| size_of_val(table) + table.bytes();
        let bytes_from = |first| self.levels.iter().skip(first).map(bytes).sum::<usize>();
        // Hundreds of small tables, all growing and shrinking, leave holes in the heap as large as
        // themselves.
        self.leaves.bytes() + self.lanes.bytes() + bytes_from(0) + bytes_from(USUAL_LEVELS)
    }

    fn fill_index(&self, is_shared: bool) {
        match self.grown {
            0 => self.leaves.fill_index(is_shared),
            1 => self.lanes.fill_index(is_shared),
            number => self.levels[number - 2].fill_index(is_shared),
        }
    }

    fn grow(&mut self, number: usize) -> Result<(), Error> {
        self.fill_index(false);
        self.grown = number;
        match number {
            0 => self.leaves.grow(),
            1 => self.lanes.grow(),
            _ => self.levels[number - 2].grow(),
        }
    }

    fn give_back(&self, number: usize, allotment: Allotment) {
        match number {
            0 => self.leaves.give_back(allotment),
            1 => self.lanes.give_back(allotment),
            _ => self.levels[number - 2].give_back(allotment),
        }
    }
}

/// One thread's hold on the tables. It must call [`yield_to_writer`](Self::yield_to_writer) often.
pub(crate) struct Access<'a> {
    lock: &'a YieldingLock<Tables>,
    /// `None` only while it has stepped aside.
    guard: Option<RwLockReadGuard<'a, Tables>>,
    /// For the leaves, the lanes, and then each level.
    allotments: Vec<Allotment>,
    /// Whether other threads may have access too.
    pub(crate) is_shared: bool,
}

impl Deref for Access<'_> {
    type Target = Tables;

    #[inline]
    fn deref(&self) -> &Tables {
        self.guard
            .as_ref()
            .expect("the read lock is held outside `step_aside`")
    }
}

impl<'a> Access<'a> {
    pub(crate) fn new(lock: &'a YieldingLock<Tables>, is_shared: bool) -> Self {
        let guard = lock.read();
        guard.fill_index(is_shared);
        Self {
            lock,
            allotments: vec![0..0; guard.levels.len() + 2],
            guard: Some(guard),
            is_shared,
        }
    }

    /// Lets another thread grow a table, if one is waiting to.
    #[inline]
    pub(crate) fn yield_to_writer(&mut self) {
        if self.lock.is_wanted() {
            self.step_aside(|_| ());
        }
    }

    /// Lets go of the tables, so that they can grow meanwhile.
    #[cold]
    pub(crate) fn step_aside<R>(
        &mut self,
        meanwhile: impl FnOnce(&YieldingLock<Tables>) -> R,
    ) -> R {
        self.guard = None;
        let outcome = meanwhile(self.lock);
        self.guard
            .insert(self.lock.read())
            .fill_index(self.is_shared);
        outcome
    }

    /// Lets go of the tables while the collector may renumber them.
    pub(crate) fn leave<R>(&mut self, meanwhile: impl FnOnce(&YieldingLock<Tables>) -> R) -> R {
        self.give_back();
        self.step_aside(meanwhile)
    }

    fn give_back(&mut self) {
        let Some(tables) = &self.guard else { return };
        for (number, allotment) in self
            .allotments
            .iter_mut()
            .enumerate()
            .filter(|(_, ids)| ids.start < ids.end)
        {
            tables.give_back(number, std::mem::take(allotment));
        }
    }

    /// Makes sure that there is a table for the level at this index. No other thread may have
    /// access.
    pub(crate) fn reach(&mut self, at: usize) {
        if self.levels.len() <= at {
            self.step_aside(|lock| {
                lock.write(|tables| tables.levels.resize_with(at + 1, Table::new));
            });
            self.allotments.resize(at + 3, 0..0);
        }
    }

    /// Writes to `ids` the id of each of these squares of the level at this index, adding those
    /// that are new.
    #[inline]
    pub(crate) fn intern_branches(
        &mut self,
        at: usize,
        batch: &[Quadrants],
        ids: &mut [Id],
    ) -> Result<(), Error> {
        self.intern_all(
            at + 2,
            |tables| &tables.levels[at],
            bytemuck::cast_slice(batch),
            ids,
        )
    }

    /// As [`intern_branches`](Self::intern_branches).
    pub(crate) fn intern_leaves(
        &mut self,
        batch: &[LeafWords],
        ids: &mut [Id],
    ) -> Result<(), Error> {
        self.intern_all(0, |tables| &tables.leaves, batch, ids)
    }

    #[inline]
    pub(crate) fn intern_branch(&mut self, at: usize, quadrants: [Id; 4]) -> Result<Id, Error> {
        self.intern(
            at + 2,
            |tables| &tables.levels[at],
            &bytemuck::cast(quadrants),
        )
    }

    pub(crate) fn intern_leaf(&mut self, leaf: LeafWords) -> Result<Id, Error> {
        self.intern(0, |tables| &tables.leaves, &leaf)
    }

    pub(crate) fn intern_lanes(&mut self, lanes: [u64; 4]) -> Result<Id, Error> {
        self.intern(1, |tables| &tables.lanes, &lanes)
    }

    #[inline]
    fn intern<S: Square<N>, const N: usize>(
        &mut self,
        number: usize,
        table: impl Fn(&Tables) -> &Table<S, N>,
        contents: &[u64; N],
    ) -> Result<Id, Error> {
        loop {
            let table = table(
                self.guard
                    .as_ref()
                    .expect("the read lock is held outside `step_aside`"),
            );
            if let Some(id) = table.intern(contents, &mut self.allotments[number], self.is_shared) {
                return Ok(id);
            }
            self.step_aside(|lock| lock.write(|tables| tables.grow(number)))?;
        }
    }

    #[inline]
    fn intern_all<S: Square<N>, const N: usize>(
        &mut self,
        number: usize,
        table: impl Fn(&Tables) -> &Table<S, N>,
        batch: &[[u64; N]],
        ids: &mut [Id],
    ) -> Result<(), Error> {
        loop {
            let Self {
                guard,
                allotments,
                is_shared,
                ..
            } = self;
            let table = table(
                guard
                    .as_ref()
                    .expect("the read lock is held outside `step_aside`"),
            );
            if table.intern_all(batch, ids, &mut allotments[number], *is_shared) {
                return Ok(());
            }
            self.step_aside(|lock| lock.write(|tables| tables.grow(number)))?;
        }
    }
}

impl Drop for Access<'_> {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// The contents of a [`Branch`], aligned as its words are.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(8))]
pub(crate) struct Quadrants(pub(crate) [Id; 4]);
