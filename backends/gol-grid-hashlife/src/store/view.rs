//! The store's root as a [`Quadtree`], for reading its cells.

use std::sync::RwLockReadGuard;

use gol_core::{Block, Quadtree};

use super::{EMPTY, Id, Tables, index};
use crate::streams::Overlay;

pub(crate) struct View<'a> {
    pub(super) tables: RwLockReadGuard<'a, Tables>,
    pub(super) root: Id,
    pub(super) level: u32,
}

impl Quadtree for View<'_> {
    /// The cells of two squares together. The second is empty except within an [`Overlay`].
    type Square = [Id; 2];

    fn level(&self) -> u32 {
        self.level
    }

    fn root(&self) -> Option<[Id; 2]> {
        (self.root != EMPTY).then_some([self.root, EMPTY])
    }

    #[inline]
    fn quadrants(&self, level: u32, layers: [Id; 2]) -> [Option<[Id; 2]>; 4] {
        let quadrants =
            |square: Id| self.tables.branches(index(level))[square as usize].quadrants();
        let [one, other] = Overlay::of(quadrants(layers[0]))
            .map_or(layers, |overlay| overlay.layers)
            .map(quadrants);
        std::array::from_fn(|at| {
            let layers = [one[at].max(other[at]), one[at].min(other[at])];
            (layers[0] != EMPTY).then_some(layers)
        })
    }

    #[inline]
    fn block(&self, [one, other]: [Id; 2]) -> Block {
        let mut cells = self.tables.block(one);
        if other != EMPTY {
            cells
                .iter_mut()
                .zip(self.tables.block(other))
                .for_each(|(row, more)| *row |= more);
        }
        cells
    }
}
