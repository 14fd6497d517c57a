//! On a grid with walls or twists, a shifted copy of an earlier generation stops a run too, though
//! it need not come again.
//!
//! The search for a repeat finds only what lasts, so here no generation can be left out. But most
//! patterns never have the same population and size in two places. Only one that does has its cells
//! compared.

use std::collections::HashMap;

use gol_core::{BigUint, Error, Topology, Universe};

use crate::Rewindable;
use crate::repeats::{Repeat, hash, hash_of, shift_between};

const BYTES_PER_GENERATION: usize = 160;

pub(super) struct WalledSearch {
    /// Hashes: of the place of each generation so far, by its population and size. `None` once one
    /// had two places.
    places: Option<HashMap<u64, u64>>,
    unmeasured: BigUint,
    /// Each generation so far, by the hash of its cells.
    shapes: HashMap<u64, Vec<BigUint>>,
    uncompared: BigUint,
}

impl WalledSearch {
    pub(super) fn new(start: &BigUint) -> Self {
        Self {
            places: Some(HashMap::new()),
            unmeasured: start.clone(),
            shapes: HashMap::new(),
            uncompared: start.clone(),
        }
    }

    /// Whether two generations up to this one have the same population and size in different
    /// places. If not, any repeat so far is in place, and goes on for ever.
    pub(super) fn may_have_shifted(
        &mut self,
        run: &mut Rewindable,
        to: &BigUint,
    ) -> Result<bool, Error> {
        while let Some(places) = self.places.as_mut().filter(|_| self.unmeasured <= *to) {
            run.room()
                .check_memory(places.len() * BYTES_PER_GENERATION)?;
            if let Some(bounds) = run.bounds_at(&self.unmeasured)? {
                let outline = hash((
                    run.population_at(&self.unmeasured)?,
                    bounds.width(),
                    bounds.height(),
                ));
                let place = hash(&bounds.top_left);
                if *places.entry(outline).or_insert(place) != place {
                    self.places = None;
                }
            }
            self.unmeasured += 1u32;
        }
        Ok(self.places.is_none())
    }

    /// The first repeat, if it is no later than `to`.
    pub(super) fn compare_each(
        &mut self,
        run: &mut Rewindable,
        to: &BigUint,
    ) -> Result<Option<Repeat>, Error> {
        while self.uncompared <= *to {
            let generation = &self.uncompared;
            let cells = on_the_plane(run, &self.uncompared)?;
            run.room()
                .check_memory(self.shapes.len() * BYTES_PER_GENERATION)?;
            let alike = self.shapes.entry(hash_of(&cells, run.room())?).or_default();
            for start in alike.iter() {
                if let Some(shift) = shift_between(&on_the_plane(run, start)?, &cells, run.room())?
                {
                    return Ok(Some(Repeat {
                        period: generation - start,
                        start: start.clone(),
                        shift,
                    }));
                }
            }
            alike.push(generation.clone());
            if generation == to {
                run.keep_generation(to)?;
            }
            self.uncompared += 1u32;
        }
        Ok(None)
    }
}

/// There any shift counts.
fn on_the_plane(run: &mut Rewindable, generation: &BigUint) -> Result<Universe, Error> {
    run.snapshot_at(generation)?
        .with_topology(Topology::UNBOUNDED)
}
