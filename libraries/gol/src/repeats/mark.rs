//! A *mark* is a small fingerprint of one generation, which the search for a repeat stores in
//! place of its cells.
//!
//! A new mark holds two hashes that cost almost nothing to get. One is of the populations of a few
//! nearby generations, and the other is of the pattern's width and height. Two generations can have
//! the same cells only if those hashes are equal.

use gol_core::{BigUint, Bounds, Error, Topology};

use super::shift::{hash, hash_ignoring_shift};
use crate::rewindable::Rewindable;

/// A mark hashes the populations at these offsets from the marked generation. The offsets are
/// multiples of four, because the `tile` backend runs four generations at a time.
pub(super) const POPULATION_OFFSETS: [usize; 3] = [0, 4, LAST_POPULATION_OFFSET];
pub(super) const LAST_POPULATION_OFFSET: usize = 8;

/// The fingerprint of one generation.
#[derive(Debug)]
pub(super) struct Mark {
    pub(super) generation: BigUint,
    /// The hash of the populations at [`POPULATION_OFFSETS`].
    pub(super) populations_hash: u64,
    /// The hash of the width and the height.
    pub(super) dimensions_hash: u64,
    /// The hash of the cells is slow to get, so it is computed only when it is first needed.
    cells_hash: Option<u64>,
}

impl Mark {
    pub(super) fn new(generation: BigUint, populations_hash: u64, bounds: Option<&Bounds>) -> Self {
        Self {
            generation,
            populations_hash,
            dimensions_hash: hash_dimensions(bounds),
            cells_hash: None,
        }
    }

    /// The hash of the marked generation's cells. The first call rewinds `run` to get them.
    pub(super) fn cells_hash(&mut self, run: &mut Rewindable) -> Result<u64, Error> {
        if let Some(cells_hash) = self.cells_hash {
            return Ok(cells_hash);
        }
        let cells = run.snapshot_at(&self.generation)?;
        let cells_hash = hash_ignoring_shift(&cells, run.working_control())?;
        self.cells_hash = Some(cells_hash);
        Ok(cells_hash)
    }
}

/// Hashes the populations at [`POPULATION_OFFSETS`] from one generation.
pub(super) fn hash_populations<'a>(populations: impl IntoIterator<Item = &'a BigUint>) -> u64 {
    let populations: Vec<&BigUint> = populations.into_iter().collect();
    hash(populations)
}

/// Hashes the width and the height, but not the position.
pub(super) fn hash_dimensions(bounds: Option<&Bounds>) -> u64 {
    hash(bounds.map(|bounds| (bounds.width(), bounds.height())))
}

/// The bounds of a generation on the infinite plane, and `None` on any other grid. On a grid that
/// wraps, shifting a pattern across an edge changes its width or height. So two generations with
/// different dimensions could still be shifted copies.
pub(super) fn comparable_bounds_at(
    run: &mut Rewindable,
    generation: &BigUint,
    topology: Topology,
) -> Result<Option<Bounds>, Error> {
    if topology.is_unbounded() {
        run.bounds_at(generation)
    } else {
        Ok(None)
    }
}
