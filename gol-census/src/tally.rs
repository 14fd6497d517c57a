//! `Tally`: the objects that some soups have left, and the soups that have not settled.

use std::collections::{BTreeMap, BTreeSet};

/// Sample soups kept for each object.
pub(crate) const SAMPLES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// Each object's count, and the lowest seeds of the soups that leave it.
    pub(crate) objects: BTreeMap<String, (u64, Vec<u64>)>,
    pub(crate) unsettled: BTreeSet<u64>,
}

impl Tally {
    /// What it takes at most, which is while it is written as JSON.
    pub(crate) fn bytes(&self) -> usize {
        self.objects.keys().map(|apgcode| 1024 + 6 * apgcode.len()).sum::<usize>() + 192 * self.unsettled.len()
    }

    pub(crate) fn add(&mut self, apgcode: &str, count: u64, seeds: &[u64]) {
        if !self.objects.contains_key(apgcode) {
            self.objects.insert(apgcode.to_owned(), Default::default());
        }
        let (total, samples) = self.objects.get_mut(apgcode).expect("it was just added");
        *total = total.saturating_add(count);
        for &seed in seeds {
            if let Err(place @ ..SAMPLES) = samples.binary_search(&seed) {
                samples.insert(place, seed);
                samples.truncate(SAMPLES);
            }
        }
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        other.objects.iter().for_each(|(apgcode, (count, seeds))| self.add(apgcode, *count, seeds));
        self.unsettled.extend(&other.unsettled);
    }
}
