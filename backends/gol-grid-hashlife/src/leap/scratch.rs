//! The working space of one thread.

use gol_core::Error;

use crate::store::{Access, EMPTY, Id, LeafWords, Quadrants};

/// Working space, so that a call allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    /// The squares of the next call.
    pub(super) asked: Vec<Id>,
    pub(super) corners: Vec<Quadrants>,
    pub(super) parts: Vec<Quadrants>,
    pub(super) contents: Vec<Quadrants>,
    pub(super) blocks: Vec<[LeafWords; 4]>,
    pub(super) leaves: Vec<LeafWords>,
    pub(super) ids: Vec<Id>,
}

impl Scratch {
    /// Leaves the quadrants of some squares in `corners`, and theirs in `parts`.
    #[inline]
    pub(super) fn open_twice(
        &mut self,
        tables: &mut Access<'_>,
        at: usize,
        squares: &[Id],
    ) -> Result<(), Error> {
        tables.open(at, squares, &mut self.corners)?;
        tables.open(at - 1, bytemuck::cast_slice(&self.corners), &mut self.parts)
    }

    /// Leaves the ids of `contents` in `ids`.
    #[inline]
    pub(super) fn intern(&mut self, tables: &mut Access<'_>, at: usize) -> Result<(), Error> {
        self.ids.resize(self.contents.len(), EMPTY);
        tables.intern_branches(at, &self.contents, &mut self.ids)
    }
}
