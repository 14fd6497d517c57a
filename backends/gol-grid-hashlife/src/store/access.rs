//! One thread's access to the shared [`Tables`], through which it *interns* squares: it finds the
//! id of a square from its contents, and adds the square if it is new.
//!
//! Each thread holds the read lock on the tables nearly all the time. A table moves in memory when
//! it grows, so growing needs the write lock, and all threads must release the read lock first.
//! Growing changes no ids.

use std::mem;
use std::ops::Deref;
use std::sync::RwLockReadGuard;

use gol_core::Error;

use super::entry::TableEntry;
use super::id::Id;
use super::lock::YieldingLock;
use super::quadrants::Quadrants;
use super::table::{ReservedIds, Table};
use super::tables::{FIRST_BRANCH_TABLE, GLIDER_LANE_TABLE, LEAF_TABLE, Tables};
use super::threading::Threading;
use crate::leaf::LeafWords;

const NO_IDS: ReservedIds = 0..0;
const LOCK_IS_HELD: &str = "the read lock is always held, except during `while_unlocked`";

/// One thread's read lock on the tables, and the ids that it has reserved in them.
///
/// The thread must call [`yield_to_writer`](Self::yield_to_writer) often, or others will stall.
pub(crate) struct TableAccess<'a> {
    lock: &'a YieldingLock<Tables>,
    /// This is `None` only during [`while_unlocked`](Self::while_unlocked).
    guard: Option<RwLockReadGuard<'a, Tables>>,
    /// The ids that this thread may give to new entries, by table number (such as [`LEAF_TABLE`]).
    reserved_ids: Vec<ReservedIds>,
    /// Whether other threads may be using the tables too.
    pub(crate) threading: Threading,
}

impl Deref for TableAccess<'_> {
    type Target = Tables;

    #[inline]
    fn deref(&self) -> &Tables {
        self.guard.as_ref().expect(LOCK_IS_HELD)
    }
}

impl<'a> TableAccess<'a> {
    /// Takes the read lock.
    pub(crate) fn new(lock: &'a YieldingLock<Tables>, threading: Threading) -> Self {
        let tables = lock.read();
        // If a table has just grown, its hash index was cleared and must be filled again.
        tables.rebuild_index(threading);
        let table_count = FIRST_BRANCH_TABLE + tables.levels.len();
        Self {
            lock,
            guard: Some(tables),
            reserved_ids: vec![NO_IDS; table_count],
            threading,
        }
    }

    /// Lets another thread grow a table, if any thread is waiting to.
    #[inline]
    pub(crate) fn yield_to_writer(&mut self) {
        if self.lock.has_waiting_writer() {
            // Taking the read lock again waits until the writer is done.
            self.while_unlocked(|_| ());
        }
    }

    /// Releases the read lock, calls `action`, and takes the read lock again.
    #[cold]
    pub(crate) fn while_unlocked<R>(
        &mut self,
        action: impl FnOnce(&YieldingLock<Tables>) -> R,
    ) -> R {
        self.guard = None;
        let outcome = action(self.lock);
        let tables = self.guard.insert(self.lock.read());
        // If a table has grown meanwhile, its hash index was cleared and must be filled again.
        tables.rebuild_index(self.threading);
        outcome
    }

    /// Like [`while_unlocked`](Self::while_unlocked), but the garbage collector may run during
    /// `action`. The collector renumbers the squares, so this thread gives up its reserved ids
    /// first.
    pub(crate) fn while_unlocked_for_collector<R>(
        &mut self,
        action: impl FnOnce(&YieldingLock<Tables>) -> R,
    ) -> R {
        self.release_reserved_ids();
        self.while_unlocked(action)
    }

    fn release_reserved_ids(&mut self) {
        let Some(tables) = &self.guard else { return };
        for (table_number, unused) in self.reserved_ids.iter_mut().enumerate() {
            if unused.start < unused.end {
                tables.release_ids(table_number, mem::replace(unused, NO_IDS));
            }
        }
    }

    /// Adds any tables that are missing up to and including `level_index`. No other thread may be
    /// using the tables.
    pub(super) fn add_levels_up_to(&mut self, level_index: usize) {
        let level_count = level_index + 1;
        if self.levels.len() < level_count {
            self.while_unlocked(|lock| {
                lock.write(|tables| tables.levels.resize_with(level_count, Table::new));
            });
            self.reserved_ids
                .resize(FIRST_BRANCH_TABLE + level_count, NO_IDS);
        }
    }

    /// Interns a batch of branches of one level, and writes their ids to `ids`.
    #[inline]
    pub(crate) fn intern_branches(
        &mut self,
        level_index: usize,
        batch: &[Quadrants],
        ids: &mut [Id],
    ) -> Result<(), Error> {
        self.intern_batch(
            FIRST_BRANCH_TABLE + level_index,
            |tables| &tables.levels[level_index],
            bytemuck::cast_slice(batch),
            ids,
        )
    }

    /// Interns a batch of leaves, and writes their ids to `ids`.
    pub(crate) fn intern_leaves(
        &mut self,
        batch: &[LeafWords],
        ids: &mut [Id],
    ) -> Result<(), Error> {
        self.intern_batch(LEAF_TABLE, |tables| &tables.leaves, batch, ids)
    }

    #[inline]
    pub(crate) fn intern_branch(
        &mut self,
        level_index: usize,
        quadrants: Quadrants,
    ) -> Result<Id, Error> {
        self.intern(
            FIRST_BRANCH_TABLE + level_index,
            |tables| &tables.levels[level_index],
            &bytemuck::cast(quadrants),
        )
    }

    pub(crate) fn intern_leaf(&mut self, leaf: LeafWords) -> Result<Id, Error> {
        self.intern(LEAF_TABLE, |tables| &tables.leaves, &leaf)
    }

    /// Interns the record of which glider lanes of a square are occupied: see
    /// [`streams`](crate::streams).
    pub(crate) fn intern_glider_lanes(&mut self, words: [u64; 4]) -> Result<Id, Error> {
        self.intern(GLIDER_LANE_TABLE, |tables| &tables.glider_lanes, &words)
    }

    /// Interns one entry, growing the table if it is full. `select_table` must return the table
    /// that has `table_number`. It is a function, and not a reference, because the table must be
    /// borrowed again after it grows.
    #[inline]
    fn intern<E: TableEntry<N>, const N: usize>(
        &mut self,
        table_number: usize,
        select_table: impl Fn(&Tables) -> &Table<E, N>,
        contents: &[u64; N],
    ) -> Result<Id, Error> {
        loop {
            let table = select_table(self.guard.as_ref().expect(LOCK_IS_HELD));
            let reserved = &mut self.reserved_ids[table_number];
            if let Some(id) = table.try_intern(contents, reserved, self.threading) {
                return Ok(id);
            }
            self.grow_table(table_number)?;
        }
    }

    /// Like [`intern`](Self::intern), for a batch of entries whose ids are written to `ids`.
    #[inline]
    fn intern_batch<E: TableEntry<N>, const N: usize>(
        &mut self,
        table_number: usize,
        select_table: impl Fn(&Tables) -> &Table<E, N>,
        batch: &[[u64; N]],
        ids: &mut [Id],
    ) -> Result<(), Error> {
        loop {
            let table = select_table(self.guard.as_ref().expect(LOCK_IS_HELD));
            let reserved = &mut self.reserved_ids[table_number];
            if table.try_intern_batch(batch, ids, reserved, self.threading) {
                return Ok(());
            }
            self.grow_table(table_number)?;
        }
    }

    #[cold]
    fn grow_table(&mut self, table_number: usize) -> Result<(), Error> {
        self.while_unlocked(|lock| lock.write(|tables| tables.grow(table_number)))
    }
}

impl Drop for TableAccess<'_> {
    fn drop(&mut self) {
        self.release_reserved_ids();
    }
}
