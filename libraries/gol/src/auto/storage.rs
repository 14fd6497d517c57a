//! Where the `auto` backend has its pattern at the moment, and how to read the pattern from there.

use gol_core::{BigUint, Bounds, Control, Error, Quadtree, Raster, Universe, Viewport};

use super::candidates::CandidateEngine;

/// Where the current generation is stored. Apart from `candidate`, each method does the same as the
/// method of that name in [`Engine`](gol_core::Engine).
pub(super) enum Storage {
    /// No engine has the pattern. Either it has not been advanced yet, or every backend has refused
    /// to load it.
    Universe(Universe),
    /// The pattern is in the engine of one of the backends that `auto` chooses from.
    Engine(CandidateEngine),
}

impl Storage {
    /// Which backend has the pattern, as an index into `auto`'s table of candidate backends.
    pub(super) fn candidate(&self) -> Option<usize> {
        match self {
            Self::Universe(_) => None,
            Self::Engine(current) => Some(current.candidate),
        }
    }

    pub(super) fn generation(&self) -> BigUint {
        match self {
            Self::Universe(universe) => universe.generation().clone(),
            Self::Engine(current) => current.engine().generation(),
        }
    }

    pub(super) fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        match self {
            Self::Universe(universe) => Ok(universe.clone()),
            Self::Engine(current) => current.engine().snapshot(control),
        }
    }

    pub(super) fn population(&self, control: &Control) -> Result<BigUint, Error> {
        match self {
            Self::Universe(universe) => Ok(universe.pattern().population()),
            Self::Engine(current) => current.engine().population(control),
        }
    }

    pub(super) fn bounds(&self, control: &Control) -> Result<Option<Bounds>, Error> {
        match self {
            Self::Universe(universe) => Ok(universe.pattern().bounds()),
            Self::Engine(current) => current.engine().bounds(control),
        }
    }

    pub(super) fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        match self {
            Self::Universe(universe) => {
                // A raster takes one byte for each pixel.
                control.check_memory(viewport.pixel_count())?;
                Ok(universe.pattern().raster(viewport))
            }
            Self::Engine(current) => current.engine().raster(viewport, control),
        }
    }

    pub(super) fn memory_used(&self) -> u64 {
        match self {
            Self::Universe(universe) => universe.states().memory_used(),
            Self::Engine(current) => current.engine().memory_used(),
        }
    }
}
