//! Notices that the whole pattern has come back to an earlier shape.
//!
//! The first generations are taken one at a time and remembered, and the rest in strides of that many. A stride
//! that lands on a remembered shape gives the period, however long it is. A cycle that starts later is found by
//! Brent's method: one more shape is kept, and replaced each time the age has doubled.
//!
//! Only a hash of each early shape is remembered. When one matches, that generation is run again and compared.

use std::hash::BuildHasher;

use gol::{BigUint, Error, Pattern, StatePattern};
use hashbrown::{DefaultHashBuilder, HashMap, HashSet};

use super::replay::Replay;

/// Generations remembered, for a small pattern and for a large one. Common periods divide them.
const LONG_STRIDE: u64 = 240;
const SHORT_STRIDE: u64 = 12;
/// From this many distinct blocks, taking 240 shapes would be slow.
const LARGE_PATTERN: usize = 1000;

pub(super) struct RepeatSearch {
    pub(super) stride: u64,
    /// The ages of the first shapes, by a hash of the shape and, where that matters, the parity of its generation.
    early: HashMap<u64, Vec<u64>>,
    hasher: DefaultHashBuilder,
    early_populations: HashSet<BigUint>,
    kept: Option<Kept>,
}

struct Kept {
    shape: StatePattern,
    population: BigUint,
    age: u64,
}

impl RepeatSearch {
    pub(super) fn new(seed: &Pattern) -> Self {
        let stride = if seed.distinct_block_count() < LARGE_PATTERN { LONG_STRIDE } else { SHORT_STRIDE };
        Self {
            stride,
            early: HashMap::new(),
            hasher: Default::default(),
            early_populations: HashSet::new(),
            kept: None,
        }
    }

    /// The age to look at after this one.
    pub(super) fn next_age(&self, age: u64) -> u64 {
        age + if age < self.stride { 1 } else { self.stride }
    }

    /// An earlier age at which the pattern had its current shape, if one is remembered. The replay may then be
    /// left at that age.
    pub(super) fn look(
        &mut self,
        replay: &mut Replay<'_>,
        population: &BigUint,
        is_odd: bool,
    ) -> Result<Option<u64>, Error> {
        let age = replay.age();
        let is_early = age < self.stride;
        let is_to_be_kept = age.is_multiple_of(self.stride) && (age / self.stride).is_power_of_two();
        let may_match = self.early_populations.contains(population)
            || self.kept.as_ref().is_some_and(|kept| kept.population == *population);
        if !(is_early || is_to_be_kept || may_match) {
            return Ok(None);
        }
        let shape = replay.shape()?.pattern;
        let hash = self.hasher.hash_one((&shape, is_odd));
        for &then in self.early.get(&hash).into_iter().flatten() {
            replay.go_to(then)?;
            if replay.shape()?.pattern == shape {
                return Ok(Some(then));
            }
        }
        replay.go_to(age)?;
        if let Some(kept) = self.kept.as_ref().filter(|kept| kept.shape == shape && !is_odd) {
            return Ok(Some(kept.age));
        }
        if is_early {
            self.early.entry(hash).or_default().push(age);
            self.early_populations.insert(population.clone());
        } else if is_to_be_kept {
            self.kept = Some(Kept { shape, population: population.clone(), age });
        }
        Ok(None)
    }
}
