//! The part of the search for a repeat that is only for a grid with walls or twists.
//!
//! There a shifted copy need not come again, so marks could miss it, and no generation can be left out. But most
//! patterns never have the same population and size in two places. Only one that does has its cells compared.

use std::collections::HashMap;

use gol_core::{BigUint, Error};

use super::repeats::Repeat;
use super::shape::{hash, hash_of, shift_between};
use super::tape::Tape;

const BYTES_PER_GENERATION: usize = 160;

pub(super) struct WalledSearch {
    /// Hashes: of the place of each generation so far, by its population and size. `None` once one had two places.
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

    /// Whether two generations up to this one have the same population and size in different places. If not, any repeat
    /// so far is in place, and goes on for ever.
    pub(super) fn may_have_shifted(&mut self, tape: &mut Tape<'_>, to: &BigUint) -> Result<bool, Error> {
        while let Some(places) = self.places.as_mut().filter(|_| self.unmeasured <= *to) {
            tape.room().check_memory(places.len() * BYTES_PER_GENERATION)?;
            if let Some(bounds) = tape.bounds_at(&self.unmeasured)? {
                let outline = hash((tape.population_at(&self.unmeasured)?, bounds.width(), bounds.height()));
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
    pub(super) fn compare_each(&mut self, tape: &mut Tape<'_>, to: &BigUint) -> Result<Option<Repeat>, Error> {
        while self.uncompared <= *to {
            let (generation, cells) = (&self.uncompared, tape.snapshot_at(&self.uncompared)?);
            tape.room().check_memory(self.shapes.len() * BYTES_PER_GENERATION)?;
            let alike = self.shapes.entry(hash_of(&cells, &tape.room())?).or_default();
            for start in alike.iter() {
                if let Some(shift) = shift_between(&tape.snapshot_at(start)?, &cells, &tape.room())? {
                    return Ok(Some(Repeat { period: generation - start, start: start.clone(), shift }));
                }
            }
            alike.push(generation.clone());
            if generation == to {
                tape.keep(cells);
            }
            self.uncompared += 1u32;
        }
        Ok(None)
    }
}
