//! A [`Tally`] holds the results of some soups: the objects that they left, the soups that did not
//! settle, and the soups that lived longest or left the most cells.
//!
//! A soup is named by its *id*, a number from which it can be made again. An object is named by its
//! *code*, such as `xs4_33` for the block. Merging tallies gives the same result in any order, so a
//! census does not depend on how its soups were divided among threads or machines.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use hashbrown::HashMap;

/// The number of example soups that are kept for each code.
pub(crate) const MAX_SAMPLES: usize = 3;
/// The number of soups in each of the two lists of records.
pub(crate) const MAX_RECORDS: usize = 5;
/// A tally may take 4 MiB under any memory limit. Only bytes beyond that count against the limit.
pub(crate) const TALLY_BYTES_ALWAYS_ALLOWED: usize = 4 << 20;

/// A soup that lived long, or left many cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Record {
    /// The soup's id: see [`Census::soup`](crate::Census::soup).
    pub soup: u64,
    /// The first generation from which the soup's population is periodic.
    pub lifespan: u64,
    /// The soup's *final population*: its population in that generation.
    pub population: u64,
}

/// The results of some soups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) objects: Counts,
    /// How many soups there were of each notable kind. A kind has a code too, such as
    /// `methuselah_25k`.
    pub(crate) notable_soups: Counts,
    /// The ids of the soups whose objects could not be counted.
    pub(crate) unsettled: BTreeSet<u64>,
    /// The soups with the greatest lifespans, the greatest first.
    pub(crate) longest_lived: Vec<Record>,
    /// The soups with the greatest final populations, the greatest first.
    pub(crate) largest: Vec<Record>,
}

/// How often each code has occurred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) by_code: HashMap<String, Occurrences>,
}

/// How often one code has occurred, and in which soups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Occurrences {
    pub(crate) count: u64,
    /// The lowest [`MAX_SAMPLES`] ids of the soups in which the code occurred, in ascending order.
    pub(crate) samples: Vec<u64>,
}

/// The lowest lifespan and the lowest population that could still make a soup a record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordThresholds {
    pub(crate) lifespan: u64,
    pub(crate) population: u64,
}

impl Counts {
    /// Adds `count` occurrences of a code, which were found in the soups with these ids.
    pub(crate) fn add(&mut self, code: &str, count: u64, soups: &[u64]) {
        let occurrences = self.by_code.entry_ref(code).or_default();
        occurrences.count = occurrences.count.saturating_add(count);
        let samples = &mut occurrences.samples;
        for &soup in soups {
            // The search gives `Err` for a new soup, with the index at which it belongs.
            if let Err(index) = samples.binary_search(&soup)
                && index < MAX_SAMPLES
            {
                samples.insert(index, soup);
                samples.truncate(MAX_SAMPLES);
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        for (code, occurrences) in &other.by_code {
            self.add(code, occurrences.count, &occurrences.samples);
        }
    }

    /// Each code with its count. Codes that are equally common are in ASCII order.
    pub(crate) fn commonest_first(&self) -> impl Iterator<Item = (&str, u64)> {
        let mut counts: Vec<(&str, u64)> = self
            .by_code
            .iter()
            .map(|(code, occurrences)| (code.as_str(), occurrences.count))
            .collect();
        counts.sort_unstable_by_key(|&(code, count)| (Reverse(count), code));
        counts.into_iter()
    }

    /// The samples of all the codes.
    fn samples(&self) -> impl Iterator<Item = u64> {
        self.by_code
            .values()
            .flat_map(|occurrences| &occurrences.samples)
            .copied()
    }
}

impl Tally {
    /// An estimate of the tally's peak memory. The peak comes while the tally is written as JSON.
    pub(crate) fn bytes(&self) -> usize {
        // Each figure allows for the tally's own copy, the JSON values and the finished text.
        const BYTES_PER_CODE: usize = 1024;
        const BYTES_PER_CHARACTER_OF_CODE: usize = 6;
        const BYTES_PER_UNSETTLED_SOUP: usize = 192;

        let codes = self.objects.by_code.keys();
        let bytes_for_objects: usize = codes
            .map(|code| BYTES_PER_CODE + BYTES_PER_CHARACTER_OF_CODE * code.len())
            .sum();
        bytes_for_objects + BYTES_PER_UNSETTLED_SOUP * self.unsettled.len()
    }

    /// The count and the samples of an object, or of a kind of notable soup.
    pub(crate) fn occurrences(&self, code: &str) -> Option<&Occurrences> {
        let of_object = self.objects.by_code.get(code);
        of_object.or_else(|| self.notable_soups.by_code.get(code))
    }

    /// The id of each soup that is a sample, a record or unsettled. An id may come more than once.
    pub(crate) fn mentioned_soups(&self) -> impl Iterator<Item = u64> {
        let samples = self.objects.samples().chain(self.notable_soups.samples());
        let record_holders = self.records().map(|record| record.soup);
        let unsettled = self.unsettled.iter().copied();
        samples.chain(record_holders).chain(unsettled)
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        self.longest_lived.iter().chain(&self.largest)
    }

    /// Keeps the record if it is among the longest-lived, or among the largest.
    pub(crate) fn offer_record(&mut self, record: Record) {
        insert_if_among_best(&mut self.longest_lived, record, |record| record.lifespan);
        insert_if_among_best(&mut self.largest, record, |record| record.population);
    }

    /// What a soup needs to enter this tally's records. A list that is not full accepts any soup.
    pub(crate) fn record_thresholds(&self) -> RecordThresholds {
        let last_of_longest_lived = self.longest_lived.get(MAX_RECORDS - 1);
        let last_of_largest = self.largest.get(MAX_RECORDS - 1);
        RecordThresholds {
            lifespan: last_of_longest_lived.map_or(0, |record| record.lifespan),
            population: last_of_largest.map_or(0, |record| record.population),
        }
    }

    /// Adds the results of other soups.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.objects.merge(&other.objects);
        self.notable_soups.merge(&other.notable_soups);
        self.unsettled.extend(&other.unsettled);
        for &record in other.records() {
            self.offer_record(record);
        }
    }
}

impl RecordThresholds {
    /// The higher of the two lifespans, with the higher of the two populations.
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            lifespan: self.lifespan.max(other.lifespan),
            population: self.population.max(other.population),
        }
    }
}

/// `best` holds the [`MAX_RECORDS`] records with the highest scores. Inserts `record` if it belongs
/// among them and is not there already. Ties go to the soup with the lower id.
fn insert_if_among_best(best: &mut Vec<Record>, record: Record, score: fn(&Record) -> u64) {
    let rank = |record: &Record| (Reverse(score(record)), record.soup);
    // The search gives `Err` for a new record, with the index at which it belongs.
    if let Err(index) = best.binary_search_by_key(&rank(&record), rank) {
        best.insert(index, record);
        best.truncate(MAX_RECORDS);
    }
}
