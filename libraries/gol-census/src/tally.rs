//! `Tally`: what some soups have left, the soups that have not settled, and those that hold a
//! record.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use hashbrown::HashMap;

/// Sample soups kept for each code.
pub(crate) const SAMPLES: usize = 3;
/// Soups kept for each kind of record.
pub(crate) const RECORDS: usize = 5;

/// A soup that lived long, or left many cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Record {
    /// Which soup: see [`Census::soup`](crate::Census::soup).
    pub soup: u64,
    /// The first generation from which its population is periodic.
    pub lifespan: u64,
    /// Its population then.
    pub population: u64,
}

/// For each code, its count, and the lowest ids of the soups that it was counted in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts(pub(crate) HashMap<String, (u64, Vec<u64>)>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) objects: Counts,
    /// The codes that describe a whole soup.
    pub(crate) notable: Counts,
    pub(crate) unsettled: BTreeSet<u64>,
    /// From the best.
    pub(crate) longest: Vec<Record>,
    pub(crate) largest: Vec<Record>,
}

/// The least lifespan and the least population that could still be a record.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Thresholds {
    pub(crate) lifespan: u64,
    pub(crate) population: u64,
}

impl Counts {
    pub(crate) fn add(&mut self, code: &str, count: u64, soups: &[u64]) {
        let (total, samples) = self.0.entry_ref(code).or_default();
        *total = total.saturating_add(count);
        for &soup in soups {
            if let Err(place @ ..SAMPLES) = samples.binary_search(&soup) {
                samples.insert(place, soup);
                samples.truncate(SAMPLES);
            }
        }
    }

    fn absorb(&mut self, other: &Self) {
        other
            .0
            .iter()
            .for_each(|(code, (count, soups))| self.add(code, *count, soups));
    }

    /// The commonest first.
    pub(crate) fn in_order(&self) -> impl Iterator<Item = (&str, u64)> {
        let mut counts = Vec::from_iter(
            self.0
                .iter()
                .map(|(code, (count, _))| (code.as_str(), *count)),
        );
        counts.sort_unstable_by_key(|&(code, count)| (Reverse(count), code));
        counts.into_iter()
    }
}

impl Tally {
    /// What it takes at most, which is while it is written as JSON.
    pub(crate) fn bytes(&self) -> usize {
        self.objects
            .0
            .keys()
            .map(|apgcode| 1024 + 6 * apgcode.len())
            .sum::<usize>()
            + 192 * self.unsettled.len()
    }

    /// The count and the samples of an object, or of a kind of notable soup.
    pub(crate) fn entry(&self, code: &str) -> Option<&(u64, Vec<u64>)> {
        self.objects
            .0
            .get(code)
            .or_else(|| self.notable.0.get(code))
    }

    /// The id of each soup that it names.
    pub(crate) fn soups_named(&self) -> impl Iterator<Item = u64> {
        let samples = self
            .objects
            .0
            .values()
            .chain(self.notable.0.values())
            .flat_map(|(_, soups)| soups);
        let holders = self
            .longest
            .iter()
            .chain(&self.largest)
            .map(|record| &record.soup);
        samples.chain(holders).chain(&self.unsettled).copied()
    }

    /// Keeps the soup if it is among the longest-lived or the largest.
    pub(crate) fn consider(&mut self, record: Record) {
        let keep = |records: &mut Vec<Record>, measure: fn(&Record) -> u64| {
            let rank = |record: &Record| (Reverse(measure(record)), record.soup);
            if let Err(place) = records.binary_search_by_key(&rank(&record), rank) {
                records.insert(place, record);
                records.truncate(RECORDS);
            }
        };
        keep(&mut self.longest, |record| record.lifespan);
        keep(&mut self.largest, |record| record.population);
    }

    /// The thresholds, raised to what it takes to enter this tally.
    pub(crate) fn raise(
        &self,
        Thresholds {
            lifespan,
            population,
        }: Thresholds,
    ) -> Thresholds {
        Thresholds {
            lifespan: lifespan.max(
                self.longest
                    .get(RECORDS - 1)
                    .map_or(0, |last| last.lifespan),
            ),
            population: population.max(
                self.largest
                    .get(RECORDS - 1)
                    .map_or(0, |last| last.population),
            ),
        }
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        self.objects.absorb(&other.objects);
        self.notable.absorb(&other.notable);
        self.unsettled.extend(&other.unsettled);
        other
            .longest
            .iter()
            .chain(&other.largest)
            .for_each(|&record| self.consider(record));
    }
}
