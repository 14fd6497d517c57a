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

    fn generations(&self) -> impl Iterator<Item = BigUint> {
        (0..self.populations_hashes.len()).map(|offset| &self.start + offset)
    }

    /// Looks for a generation of the sweep that repeats a mark, or repeats the sweep's start.
    pub(super) fn find_recurrence(
        &self,
        run: &mut Rewindable,
        marks: &mut [Mark],
    ) -> Result<Option<Recurrence>, Error> {
        let swept_populations: HashSet<&u64> = self.populations_hashes.iter().collect();
        let mut matching_marks: Vec<&mut Mark> = marks
            .iter_mut()
            .filter(|mark| swept_populations.contains(&mark.populations_hash))
            .collect();
        let mut may_have_short_period = first_comes_again(&self.populations_hashes);
        if !may_have_short_period && matching_marks.is_empty() {
            return Ok(None);
        }

        // If spaceships are flying apart, the populations repeat but the dimensions do not. The
        // dimensions can be compared only on the infinite plane.
        let can_compare_dimensions = self.bounds_at_start.is_some();
        if can_compare_dimensions {
            let dimensions_hashes = self.measure_dimensions(run)?;
            let swept_fingerprints: HashSet<(&u64, &u64)> = self
                .populations_hashes
                .iter()
                .zip(&dimensions_hashes)
                .collect();
            matching_marks.retain(|mark| {
                swept_fingerprints.contains(&(&mark.populations_hash, &mark.dimensions_hash))
            });
            may_have_short_period = may_have_short_period && first_comes_again(&dimensions_hashes);
            if !may_have_short_period && matching_marks.is_empty() {
                return Ok(None);
            }
        }

        self.compare_cells(run, matching_marks)
    }

    /// Runs the sweep again, and returns the hash of each generation's width and height.
    fn measure_dimensions(&self, run: &mut Rewindable) -> Result<Vec<u64>, Error> {
        let mut hashes = Vec::new();
        for generation in self.generations() {
            let bounds = comparable_bounds_at(run, &generation, self.topology)?;
            hashes.push(hash_dimensions(bounds.as_ref()));
        }
        Ok(hashes)
    }

    /// Runs the sweep again, and compares the cells of each generation with the sweep's start and
    /// with `marks`.
    fn compare_cells(
        &self,
        run: &mut Rewindable,
        marks: Vec<&mut Mark>,
    ) -> Result<Option<Recurrence>, Error> {
        let mut generations_by_hash: HashMap<u64, Vec<BigUint>> = HashMap::new();
        for generation in self.generations() {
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

        for mark in marks {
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

/// Whether the first hash occurs a second time.
fn first_comes_again(hashes: &[u64]) -> bool {
    hashes[1..].contains(&hashes[0])
}
