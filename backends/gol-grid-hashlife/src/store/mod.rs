//! All the squares that are known, and the one that is the universe.

mod atomics;
mod collect;
mod levels;
mod lock;
mod memo;
mod square;
mod states;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod view;

use std::cell::Cell;

use gol_core::{Block, Control, Error, Pattern, Quadtree};
use gol_kernel::Leaf;

pub(crate) use collect::{Roots, require_room};
pub(crate) use levels::{BLOCK_LEVEL, index};
pub(crate) use lock::{Wait, YieldingLock};
pub(crate) use memo::{Memos, Overhang, Step};
pub(crate) use square::{Branch, EMPTY, Id, Link, PENDING, Square, UNKNOWN, prefetch_square};
pub(crate) use table::places_where;
pub(crate) use tables::{Access, LeafWords, Quadrants, Tables, block_of};
use view::View;

/// While loading, the [`Control`] is looked at after so many blocks or branches.
const SQUARES_PER_CHECK: usize = 256;
const MIN_ROOT_LEVEL: u32 = 7;

#[derive(Debug)]
pub(crate) struct Store {
    pub(crate) tables: YieldingLock<Tables>,
    pub(crate) memos: Memos,
    /// Centred as every [`Quadtree`]'s root is.
    pub(crate) root: Id,
    pub(crate) root_level: u32,
}

impl Store {
    pub(crate) fn new() -> Self {
        Self {
            tables: YieldingLock::default(),
            memos: Memos::default(),
            root: EMPTY,
            root_level: MIN_ROOT_LEVEL,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tables.read().bytes() + self.memos.bytes()
    }

    pub(crate) fn view(&self) -> View<'_> {
        View {
            tables: self.tables.read(),
            root: self.root,
            level: self.root_level,
        }
    }

    /// Makes the pattern the root. On failure the root is as it was.
    pub(crate) fn load(&mut self, pattern: &Pattern, control: &Control) -> Result<(), Error> {
        let control = &pattern.counted_in(control);
        let loaded = Cell::new(0usize);
        let check = |tables: &Tables| {
            loaded.update(|squares| squares + 1);
            if loaded.get().is_multiple_of(SQUARES_PER_CHECK) {
                control.check_cancelled()?;
                control.check_memory(tables.bytes() + self.memos.bytes())?;
            }
            Ok::<(), Error>(())
        };
        let block = |tables: &mut Access<'_>, block: &Block| {
            let leaf = |at: usize| -> Leaf {
                std::array::from_fn(|y| (block[at / 2 * 32 + y] >> (at % 2 * 32)) as u32)
            };
            let mut leaves = [EMPTY; 4];
            tables.intern_leaves(
                &[0, 1, 2, 3].map(|at| bytemuck::cast(leaf(at))),
                &mut leaves,
            )?;
            check(tables)?;
            tables.intern_branch(0, leaves)
        };
        let branch = |tables: &mut Access<'_>, level, quadrants: [Option<&Id>; 4]| {
            check(tables)?;
            tables.intern_branch(
                index(level),
                quadrants.map(|quadrant| quadrant.map_or(EMPTY, |&id| id)),
            )
        };
        let tables = &mut Access::new(&self.tables, false);
        tables.reach(index(pattern.level()));
        let root = pattern.fold(tables, block, branch, control)?;
        (self.root, self.root_level) = (root.unwrap_or(EMPTY), pattern.level());
        Ok(())
    }

    /// Doubles the root's width, around the same cells, until it is of this level.
    pub(crate) fn pad_root(&mut self, level: u32) -> Result<(), Error> {
        let tables = &mut Access::new(&self.tables, false);
        tables.reach(index(level));
        while self.root_level < level {
            let at = index(self.root_level);
            let mut quadrants = tables.open_one(at, self.root)?;
            for (corner, quadrant) in quadrants.iter_mut().enumerate() {
                let around = std::array::from_fn(|place| {
                    if place == 3 - corner {
                        *quadrant
                    } else {
                        EMPTY
                    }
                });
                *quadrant = tables.intern_branch(at, around)?;
            }
            (self.root, self.root_level) = (
                tables.intern_branch(at + 1, quadrants)?,
                self.root_level + 1,
            );
        }
        Ok(())
    }

    /// Halves the root's width for as long as that loses no cell, and leaves it larger than a
    /// block.
    pub(crate) fn trim_root(&mut self, magnification: u32) -> Result<(), Error> {
        let tables = &mut Access::new(&self.tables, false);
        let mut parts = Vec::new();
        while self.root_level > MIN_ROOT_LEVEL + magnification {
            let at = index(self.root_level);
            let quadrants = tables.open_one(at, self.root)?;
            tables.open(at - 1, &quadrants, &mut parts)?;
            if (0..16)
                .any(|place| place % 4 != 3 - place / 4 && parts[place / 4].0[place % 4] != EMPTY)
            {
                break;
            }
            self.root = tables.intern_branch(
                at - 1,
                std::array::from_fn(|corner| parts[corner].0[3 - corner]),
            )?;
            self.root_level -= 1;
        }
        Ok(())
    }

    /// As [`Roots::keep_within_limit`], between leaps.
    pub(crate) fn keep_within_limit(&mut self, control: &Control) -> Result<(), Error> {
        self.with_roots(|roots| roots.keep_within_limit(control))
    }

    /// Keeps nothing but the root.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.with_roots(|roots| roots.collect(false));
    }

    fn with_roots<R>(&mut self, collect: impl FnOnce(&mut Roots<'_>) -> R) -> R {
        let held = &mut [(self.root_level, self.root)];
        let outcome = self.tables.write(|tables| {
            collect(&mut Roots {
                tables,
                memos: &mut self.memos,
                held,
                frames: Vec::new(),
            })
        });
        self.root = held[0].1;
        outcome
    }
}
