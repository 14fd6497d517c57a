//! Where `auto`'s pattern is now, as it was loaded or in a backend, and how to read it there.

use gol_core::{BigUint, Bounds, Control, Error, Quadtree, Raster, Universe, Viewport};

use super::candidates::Measured;

pub(super) enum Holder {
    /// Until the first advance, and when every backend has refused the pattern.
    Nobody(Universe),
    /// By its place in the table.
    Candidate(usize, Box<dyn Measured>),
}

impl Holder {
    pub(super) fn generation(&self) -> BigUint {
        match self {
            Self::Nobody(universe) => universe.generation().clone(),
            Self::Candidate(_, backend) => backend.engine().generation(),
        }
    }

    pub(super) fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        match self {
            Self::Nobody(universe) => Ok(universe.clone()),
            Self::Candidate(_, backend) => backend.engine().snapshot(control),
        }
    }

    pub(super) fn population(&self, control: &Control) -> Result<BigUint, Error> {
        match self {
            Self::Nobody(universe) => Ok(universe.pattern().population()),
            Self::Candidate(_, backend) => backend.engine().population(control),
        }
    }

    pub(super) fn bounds(&self, control: &Control) -> Result<Option<Bounds>, Error> {
        match self {
            Self::Nobody(universe) => Ok(universe.pattern().bounds()),
            Self::Candidate(_, backend) => backend.engine().bounds(control),
        }
    }

    pub(super) fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        match self {
            Self::Nobody(universe) => control
                .check_memory(viewport.pixel_count())
                .map(|()| universe.pattern().raster(viewport)),
            Self::Candidate(_, backend) => backend.engine().raster(viewport, control),
        }
    }

    pub(super) fn memory_used(&self) -> u64 {
        match self {
            Self::Nobody(universe) => universe.states().memory_used(),
            Self::Candidate(_, backend) => backend.engine().memory_used(),
        }
    }
}
