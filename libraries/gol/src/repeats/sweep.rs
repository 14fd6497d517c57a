//! A *sweep* is a short series of consecutive generations, which the search for a repeat compares
//! with the [`Mark`]s: the fingerprints of some earlier generations.
//!
//! A sweep is longer than any gap between two marks. So if the pattern has repeated by the start of
//! the sweep, one of two things is true:
//!
//! - The period is short, and the sweep's first generation comes again within the sweep.
//! - The period is long, and some generation of the sweep is exactly one period after a mark.
//!
//! The cheapest tests come first: the populations, then the width and height, and last the cells.

use std::collections::{HashMap, HashSet};
use std::iter::zip;

use gol_core::{BigUint, Bounds, Error, Topology, Universe};

use super::mark::{
    LAST_POPULATION_OFFSET, Mark, POPULATION_OFFSETS, comparable_bounds_at, hash_dimensions,
    hash_populations,
};
use super::shift::{hash_ignoring_shift, shift_between};
use crate::rewindable::Rewindable;

/// Measuring a sweep runs the pattern for one gap and then this many more generations. The first
/// half of them end the sweep. The second half are needed because the hash for a generation
/// includes later populations.
pub(super) const GENERATIONS_AFTER_GAP: usize = 2 * LAST_POPULATION_OFFSET;

/// Proof that the pattern repeats. It need not be the first repeat.
pub(super) struct Recurrence {
    /// A generation whose cells come again later.
    pub(super) in_cycle: Universe,
    /// The number of generations until the cells come again. This is the period, or a multiple of
    /// it.
    pub(super) period_multiple: BigUint,
}

/// The cheap measurements of a series of consecutive generations.
pub(super) struct Sweep {
    /// The first generation.
    start: BigUint,
    topology: Topology,
    /// For each generation, the `populations_hash` that a [`Mark`] of that generation would have.
    pub(super) populations_hashes: Vec<u64>,
    /// The [comparable bounds](comparable_bounds_at) of the first generation.
    pub(super) bounds_at_start: Option<Bounds>,
    /// The comparable bounds one gap after the first generation.
    pub(super) bounds_after_gap: Option<Bounds>,
}

impl Sweep {
    /// Runs and measures the generations from `start` on. `gap` is the widest gap between marks.
    pub(super) fn measure(
        run: &mut Rewindable,
        start: &BigUint,
        gap: usize,
        topology: Topology,
    ) -> Result<Self, Error> {
        // A mark cannot be made until its last population is known. So the latest mark may be up to
        // `length` generations before `start`, and the sweep must be equally long.
        let length = gap + LAST_POPULATION_OFFSET;

        let bounds_at_start = comparable_bounds_at(run, start, topology)?;
        let mut populations = vec![run.population_at(start)?];
        run.append_populations_after(start, gap as u64, &mut populations)?;
        let after_gap = start + gap;
        let bounds_after_gap = comparable_bounds_at(run, &after_gap, topology)?;
        run.append_populations_after(&after_gap, GENERATIONS_AFTER_GAP as u64, &mut populations)?;

        let populations_hashes = (0..length)
            .map(|index| POPULATION_OFFSETS.map(|offset| &populations[index + offset]))
            .map(hash_populations)
            .collect();
        Ok(Self {
            start: start.clone(),
            topology,
            populations_hashes,
            bounds_at_start,
            bounds_after_gap,
        })
    }

    /// Looks for a generation of the sweep that repeats a mark, or repeats the sweep's start.
    pub(super) fn find_recurrence(
        &self,
        run: &mut Rewindable,
        marks: &mut [Mark],
    ) -> Result<Option<Recurrence>, Error> {
        let mut suspects = Suspects {
            offsets: (0..self.populations_hashes.len()).collect(),
            marks: marks.iter_mut().collect(),
        };
        suspects.keep_matching(&self.populations_hashes, |mark| mark.populations_hash);

        // If spaceships are flying apart, the populations repeat but the dimensions do not. The
        // dimensions can be compared only on the infinite plane.
        let can_compare_dimensions = self.bounds_at_start.is_some();
        if can_compare_dimensions && !suspects.is_empty() {
            let mut dimensions_hashes = Vec::new();
            for offset in &suspects.offsets {
                let bounds = comparable_bounds_at(run, &(&self.start + offset), self.topology)?;
                dimensions_hashes.push(hash_dimensions(bounds.as_ref()));
            }
            suspects.keep_matching(&dimensions_hashes, |mark| mark.dimensions_hash);
        }

        if suspects.is_empty() {
            return Ok(None);
        }
        self.compare_cells(run, suspects)
    }

    /// Runs the sweep again, and compares the cells of the suspects.
    fn compare_cells(
        &self,
        run: &mut Rewindable,
        suspects: Suspects<'_>,
    ) -> Result<Option<Recurrence>, Error> {
        let mut generations_by_hash: HashMap<u64, Vec<BigUint>> = HashMap::new();
        for offset in suspects.offsets {
            let generation = &self.start + offset;
            let cells = run.snapshot_at(&generation)?;
            let cells_hash = hash_ignoring_shift(&cells, run.working_control())?;
            let with_same_hash = generations_by_hash.entry(cells_hash).or_default();
            // A short period shows within the sweep, so there is no need to rewind to a mark.
            let hash_matches_start = with_same_hash.first() == Some(&self.start);
            if hash_matches_start {
                let start_cells = run.snapshot_at(&self.start)?;
                if shift_between(&start_cells, &cells, run.working_control())?.is_some() {
                    return Ok(Some(Recurrence {
                        in_cycle: cells,
                        period_multiple: generation - &self.start,
                    }));
                }
            }
            with_same_hash.push(generation);
        }

        for mark in suspects.marks {
            let cells_hash = mark.cells_hash(run)?;
            if let Some(with_same_hash) = generations_by_hash.get(&cells_hash)
                && let Some(recurrence) = find_repeat_of(mark, with_same_hash, run)?
            {
                return Ok(Some(recurrence));
            }
        }
        Ok(None)
    }
}

/// The generations of a sweep, and the marks, that may still be part of a repeat.
struct Suspects<'a> {
    /// Each generation's distance from the sweep's start. The start itself always comes first.
    offsets: Vec<usize>,
    marks: Vec<&'a mut Mark>,
}

impl Suspects<'_> {
    fn is_empty(&self) -> bool {
        self.offsets == [0] && self.marks.is_empty()
    }

    /// Keeps the generations that have the same hash as the start or a mark, and the marks that
    /// have the same hash as a generation. `hashes` has one entry for each generation.
    fn keep_matching(&mut self, hashes: &[u64], hash_of: impl Fn(&Mark) -> u64) {
        let swept: HashSet<u64> = hashes.iter().copied().collect();
        self.marks.retain(|mark| swept.contains(&hash_of(mark)));

        let mut sought: HashSet<u64> = self.marks.iter().map(|mark| hash_of(mark)).collect();
        sought.insert(hashes[0]);
        self.offsets = zip(&self.offsets, hashes)
            .filter(|(_, hash)| sought.contains(hash))
            .map(|(&offset, _)| offset)
            .collect();
    }
}

/// Looks among `generations` for one that is later than `mark`, and has the same cells.
fn find_repeat_of(
    mark: &Mark,
    generations: &[BigUint],
    run: &mut Rewindable,
) -> Result<Option<Recurrence>, Error> {
    for generation in generations {
        if *generation <= mark.generation {
            continue;
        }
        let marked_cells = run.snapshot_at(&mark.generation)?;
        let later_cells = run.snapshot_at(generation)?;
        if shift_between(&marked_cells, &later_cells, run.working_control())?.is_some() {
            return Ok(Some(Recurrence {
                in_cycle: marked_cells,
                period_multiple: generation - &mark.generation,
            }));
        }
    }
    Ok(None)
}
