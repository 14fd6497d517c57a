//! Cells of more than two states, on their way into and out of the store. See [`base`](crate::base)
//! for their leaves.

use std::array::from_fn;
use std::sync::RwLockReadGuard;

use gol_core::{Block, Control, Error, Quadtree, StateBlock, StatePattern};

use super::{Access, BLOCK_LEVEL, EMPTY, Id, Quadrants, Square, Store, Tables, index};
use crate::base::{MAGNIFICATION, states_of, words_of};

/// Leaves along a side of a [`StateBlock`].
const LEAVES: usize = 16;

impl Store {
    /// As [`load`](Self::load).
    pub(crate) fn load_states(
        &mut self,
        pattern: &StatePattern,
        control: &Control,
    ) -> Result<(), Error> {
        let tree = pattern.tree();
        let control = &pattern.counted_in(control);
        let check = |tables: &Tables| {
            control
                .check_cancelled()
                .and_then(|()| control.check_memory(tables.bytes() + self.memos.bytes()))
        };
        let block = |tables: &mut Access<'_>, states: &StateBlock| {
            check(tables).and_then(|()| intern(tables, states))
        };
        let branch = |tables: &mut Access<'_>, level, quadrants: [Option<&Id>; 4]| {
            tables.intern_branch(
                index(level + MAGNIFICATION),
                quadrants.map(|part| part.map_or(EMPTY, |&id| id)),
            )
        };
        let tables = &mut Access::new(&self.tables, false);
        let level = tree.level() + MAGNIFICATION;
        tables.reach(index(level));
        (self.root, self.root_level) = (
            tree.fold_states(tables, block, branch, control)?
                .unwrap_or(EMPTY),
            level,
        );
        Ok(())
    }

    pub(crate) fn view_of_states(&self) -> StateView<'_> {
        StateView {
            tables: self.tables.read(),
            root: self.root,
            level: self.root_level - MAGNIFICATION,
        }
    }
}

fn intern(tables: &mut Access<'_>, states: &StateBlock) -> Result<Id, Error> {
    let mut ids = vec![EMPTY; LEAVES * LEAVES];
    for (at, id) in ids.iter_mut().enumerate() {
        let leaf = from_fn(|y| states[at / LEAVES * 4 + y].as_chunks().0[at % LEAVES]);
        if leaf != [[0; 4]; 4] {
            *id = tables.intern_leaf(words_of(leaf))?;
        }
    }
    for (level, across) in [8, 4, 2, 1].into_iter().enumerate() {
        let quadrants = |at: usize| {
            from_fn(|part| {
                ids[(at / across * 2 + part / 2) * 2 * across + at % across * 2 + part % 2]
            })
        };
        let squares = Vec::from_iter((0..across * across).map(quadrants).map(Quadrants));
        ids.truncate(squares.len());
        tables.intern_branches(level, &squares, &mut ids)?;
    }
    Ok(ids[0])
}

/// The root at its real size, as a [`Quadtree`] of the occupied cells.
pub(crate) struct StateView<'a> {
    tables: RwLockReadGuard<'a, Tables>,
    root: Id,
    level: u32,
}

impl StateView<'_> {
    pub(crate) fn to_pattern(&self, control: &Control) -> Result<StatePattern, Error> {
        StatePattern::from_quadtree(self, |square| self.states(square), control)
    }

    fn states(&self, square: Id) -> StateBlock {
        let mut states = [[0; 64]; 64];
        self.draw(
            index(BLOCK_LEVEL + MAGNIFICATION),
            square,
            [0, 0],
            &mut states,
        );
        states
    }

    /// The place is counted in leaves.
    fn draw(&self, at: usize, square: Id, [left, top]: [usize; 2], states: &mut StateBlock) {
        let quadrants = self.tables.branches(at)[square as usize]
            .quadrants()
            .into_iter()
            .enumerate();
        for (corner, part) in quadrants.filter(|&(_, part)| part != EMPTY) {
            let [x, y] = [left + ((corner % 2) << at), top + ((corner / 2) << at)];
            if at > 0 {
                self.draw(at - 1, part, [x, y], states);
                continue;
            }
            let leaf = states_of(&self.tables.leaves.squares()[part as usize].contents());
            states[4 * y..]
                .iter_mut()
                .zip(leaf)
                .for_each(|(row, cells)| row.as_chunks_mut().0[x] = cells);
        }
    }
}

impl Quadtree for StateView<'_> {
    type Square = Id;

    fn level(&self) -> u32 {
        self.level
    }

    fn root(&self) -> Option<Id> {
        (self.root != EMPTY).then_some(self.root)
    }

    fn quadrants(&self, level: u32, square: Id) -> [Option<Id>; 4] {
        let quadrants =
            self.tables.branches(index(level + MAGNIFICATION))[square as usize].quadrants();
        quadrants.map(|part| (part != EMPTY).then_some(part))
    }

    fn block(&self, square: Id) -> Block {
        self.states(square)
            .each_ref()
            .map(|row| StatePattern::row_of_layer(row, 0))
    }
}
