//! Finds the lifespan of a pattern that has settled, and its peak population until then.
//!
//! An *age* is a number of generations since the start of the run. A pattern has *settled* when it
//! consists of *clusters*: parts that each repeat alone, and that never meet. Its *lifespan* is the
//! first age at which that is so.

use gol::{BigUint, Error};
use gol_objects::cluster::{Cluster, cells_at};
use gol_objects::meetings::never_meet_if_rewound;

use super::listing;
use crate::Peak;
use crate::run::PatternRun;

/// Finding the peak means running the pattern again, one generation at a time. That is given up
/// when the populations add up to more than this.
const MAX_CELL_UPDATES_FOR_PEAK: u64 = 1 << 28;
/// When the work is estimated, a generation counts as having at least this many cells, since even
/// an empty one takes some time.
const MIN_CELL_UPDATES_PER_GENERATION: u64 = 200;
/// The number of generations that are run between checks of the work done.
const GENERATIONS_PER_BATCH: u64 = 64;
/// The gap between the first two ages that [`age_when_clear`] tries. It affects only speed.
const FIRST_AGE_GAP: u64 = 16;

/// The lifespan of a pattern whose current generation consists of `clusters`.
///
/// Each cluster is periodic, so it can be run backwards. That predicts the cells of any earlier
/// generation in which the pattern had already settled. The lifespan is the first age from which
/// the predictions are right.
pub(super) fn from_clusters(run: &mut PatternRun, clusters: &[Cluster]) -> Result<u64, Error> {
    let settled_age = run.age();
    let first_match = run.first_age_where(settled_age, |run| {
        matches_prediction(run, clusters, settled_age)
    })?;

    // That binary search assumes that a match at one age implies a match at the next. But the
    // predictions let clusters pass through each other, so the assumption is safe only once the
    // clusters stay apart. Each age before then is checked.
    let clear_age = age_when_clear(clusters, first_match, settled_age);
    let mut lifespan = first_match;
    for age in first_match..clear_age {
        run.go_to(age)?;
        if !matches_prediction(run, clusters, settled_age)? {
            lifespan = age + 1;
        }
    }
    Ok(lifespan)
}

/// Whether the run's current generation is what `clusters` give when they are run backwards from
/// `settled_age`.
fn matches_prediction(
    run: &PatternRun,
    clusters: &[Cluster],
    settled_age: u64,
) -> Result<bool, Error> {
    let relative_age = run.age() as i64 - settled_age as i64;
    let predicted = cells_at(clusters, relative_age);
    // Counting the cells is cheaper than listing them.
    if run.exact_population()? != predicted.len().into() {
        return Ok(false);
    }
    Ok(listing::cells(run)? == Some(predicted))
}

/// An age in `earliest..=settled_age` from which the clusters never come near each other. It need
/// not be the first such age, since the gaps between the ages that are tried keep doubling.
fn age_when_clear(clusters: &[Cluster], earliest: u64, settled_age: u64) -> u64 {
    let mut age = earliest;
    let mut gap = FIRST_AGE_GAP;
    while age < settled_age {
        let generations_back = settled_age - age;
        if never_meet_if_rewound(clusters, generations_back) {
            return age;
        }
        age += gap;
        gap *= 2;
    }
    settled_age
}

/// The greatest population at any age up to and including `lifespan`, or `None` if finding it would
/// take too much work. `run` must be at the lifespan.
pub(super) fn peak(run: &PatternRun, lifespan: u64) -> Result<Option<Peak>, Error> {
    if estimated_cell_updates(run, lifespan)? > MAX_CELL_UPDATES_FOR_PEAK.into() {
        return Ok(None);
    }

    let mut rerun = PatternRun::for_short_steps(run.seed(), &run.remaining_control())?;
    let mut peak_population = 0;
    let mut peak_age = 0;
    let mut remaining_updates = i128::from(MAX_CELL_UPDATES_FOR_PEAK);
    for batch_start in (0..=lifespan).step_by(GENERATIONS_PER_BATCH as usize) {
        // The populations include both ends of a batch, so each batch overlaps the next by one age.
        let generations = GENERATIONS_PER_BATCH.min(lifespan - batch_start);
        let populations = rerun.populations(generations + 1)?;
        for (age, population) in (batch_start..).zip(populations) {
            let was_in_previous_batch = age == batch_start && batch_start > 0;
            if was_in_previous_batch {
                continue;
            }
            remaining_updates -= population;
            if population > peak_population {
                peak_population = population;
                peak_age = age;
            }
        }
        if remaining_updates < 0 {
            return Ok(None);
        }
    }
    Ok(Some(Peak {
        population: peak_population.unsigned_abs().into(),
        generation: peak_age,
    }))
}

/// A low estimate of the sum of the populations up to `lifespan`. It gives every generation the
/// first population or the last, whichever is smaller.
fn estimated_cell_updates(run: &PatternRun, lifespan: u64) -> Result<BigUint, Error> {
    let first_population = run.seed().pattern().population();
    let last_population = run.exact_population()?;
    let typical_population = first_population.min(last_population);
    let updates_per_generation = typical_population.max(MIN_CELL_UPDATES_PER_GENERATION.into());
    Ok(updates_per_generation * lifespan)
}
