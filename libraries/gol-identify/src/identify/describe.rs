//! Builds the [`Identity`] of a pattern that is known to have repeated or settled.
//!
//! - An *age* is a number of generations since the start of the run. The *lifespan* is the first
//!   age from which the pattern is periodic, or is made of periodic parts that never meet.
//! - A *cluster* is such a part. It is one object, or several that are close together.
//! - An *apgcode* is the standard code for an object, such as `xq4_153` for the glider.
//!
//! Only a rule of two states with a 3x3 neighbourhood has clusters and apgcodes. Under other rules,
//! each `Option<&ListRule>` and `Option<&mut ClusterFinder>` here is `None`.

use gol::{BigUint, Error, Repeat};
use gol_objects::apgcode;
use gol_objects::cluster::{Cluster, count_objects};
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;
use gol_objects::memory::{check_memory, none_at_memory_limit};
use gol_objects::orbit::{Orbit, OrbitError};

use super::clustering::MAX_CELL_UPDATES;
use super::composition::Composition;
use super::{lifespan, listing, measure, whole_motion};
use crate::identity::ObjectCounts;
use crate::run::PatternRun;
use crate::{Identity, Motion};

/// A whole pattern is encoded as an apgcode only if the populations of one period add up to no more
/// than this.
const MAX_CELL_UPDATES_FOR_APGCODE: u64 = 2 * MAX_CELL_UPDATES;

/// The identity of a pattern that has repeated as a whole.
pub(super) fn from_repeat(
    run: &mut PatternRun,
    finder: Option<&mut ClusterFinder>,
    repeat: &Repeat,
) -> Result<Identity, Error> {
    let lifespan = run.age_of(&repeat.start);
    let motion = whole_motion::from_repeat(run, repeat)?;
    from_motion(run, finder, lifespan, motion)
}

/// The identity of a pattern that repeats as a whole with `motion`, from the age `lifespan` on.
pub(super) fn from_motion(
    run: &mut PatternRun,
    mut finder: Option<&mut ClusterFinder>,
    lifespan: u64,
    motion: Motion,
) -> Result<Identity, Error> {
    run.go_to(lifespan)?;
    let is_empty = run.exact_population()? == BigUint::ZERO;
    if is_empty && !run.seed().rule().fills_empty_space() {
        return describe_death(run, lifespan);
    }

    let composition = match &mut finder {
        Some(finder) => Composition::find(run, finder, motion)?,
        None => Composition::Unknown,
    };
    // Finding the composition may have advanced the run.
    run.go_to(lifespan)?;
    let list_rule = finder.map(|finder| &finder.rule);
    describe_survivor(run, list_rule, Some(motion), &composition)
}

/// The identity of a pattern whose current generation consists of `clusters`, which never meet.
pub(super) fn from_clusters(
    run: &mut PatternRun,
    list_rule: &ListRule,
    clusters: Vec<Cluster>,
) -> Result<Identity, Error> {
    let lifespan = lifespan::from_clusters(run, &clusters)?;
    run.go_to(lifespan)?;
    if clusters.is_empty() {
        return describe_death(run, lifespan);
    }
    let motion = whole_motion::from_clusters(&clusters);
    let composition = Composition::Clusters(clusters);
    describe_survivor(run, Some(list_rule), motion, &composition)
}

fn describe_death(run: &PatternRun, lifespan: u64) -> Result<Identity, Error> {
    // At the memory limit, `none_at_memory_limit` gives `None` in place of an error.
    let peak = none_at_memory_limit(lifespan::peak(run, lifespan))?;
    Ok(Identity::Dies { lifespan, peak })
}

/// The identity of a pattern that does not die. The run's age must equal the pattern's lifespan.
/// `motion` is `None` if the pattern does not repeat as a whole.
fn describe_survivor(
    run: &mut PatternRun,
    list_rule: Option<&ListRule>,
    motion: Option<Motion>,
    composition: &Composition,
) -> Result<Identity, Error> {
    let lifespan = run.age();
    let population = run.exact_population()?;
    let objects = match (composition, list_rule, motion) {
        (Composition::Clusters(clusters), Some(rule), _) => count_objects(clusters, rule),
        (Composition::OneObject, Some(rule), Some(motion)) => {
            let apgcode = apgcode_of_whole(run, rule, motion)?;
            ObjectCounts::from([(apgcode, 1)])
        }
        _ => ObjectCounts::new(),
    };

    if lifespan == 0
        && let Some(motion) = motion
    {
        return describe_periodic(run, list_rule, motion, composition, objects);
    }
    Ok(Identity::Settles {
        lifespan,
        population,
        objects,
        motion,
        peak: none_at_memory_limit(lifespan::peak(run, lifespan))?,
    })
}

/// The identity of a pattern that is periodic from its first generation.
fn describe_periodic(
    run: &mut PatternRun,
    list_rule: Option<&ListRule>,
    motion: Motion,
    composition: &Composition,
    objects: ObjectCounts,
) -> Result<Identity, Error> {
    let apgcode = match (composition, list_rule) {
        // The only key of `objects` is already the code of the whole pattern.
        (Composition::OneObject, _) => objects.keys().next().cloned().unwrap_or_default(),
        (_, Some(rule)) => apgcode_of_whole(run, rule, motion)?,
        (_, None) => String::new(),
    };
    let measures = none_at_memory_limit(measure::measure(
        run,
        list_rule,
        motion,
        composition.clusters(),
    ))?;
    Ok(Identity::Periodic {
        motion,
        apgcode,
        objects,
        measures: measures.map(Box::new),
    })
}

/// The apgcode of the current generation, taken as one object.
///
/// If the pattern is too large, or would not have the same `motion` on the unbounded plane, it gets
/// an "oversized" code. Such a code does not hold the cells.
fn apgcode_of_whole(run: &PatternRun, rule: &ListRule, motion: Motion) -> Result<String, Error> {
    let population = run.exact_population()?;
    // This estimate is too high if the current phase is larger than the average. To allow for that,
    // it may be up to twice the limit.
    let estimated_updates = &population * motion.period;
    let is_affordable = estimated_updates <= (2 * MAX_CELL_UPDATES_FOR_APGCODE).into();
    if is_affordable
        && let Some(orbit) = orbit_on_plane(run, rule)?
        && Motion::new(orbit.period() as u64, orbit.shift) == motion
    {
        return Ok(apgcode::canonical(&orbit, rule));
    }
    Ok(apgcode::oversized(
        motion.period,
        motion.moves(),
        population,
    ))
}

/// The phases that the current generation would go through on the unbounded plane, or `None` if it
/// is not seen to repeat there.
fn orbit_on_plane(run: &PatternRun, rule: &ListRule) -> Result<Option<Orbit>, Error> {
    let Some(cells) = listing::unrolled_cells(run)? else {
        return Ok(None);
    };
    // Under a rule whose background flashes on and off, odd generations behave differently.
    let is_background_flashed_on = rule.is_background_flashed_on(run.parity());
    let first_parity = u64::from(is_background_flashed_on);
    let mut remaining_updates = MAX_CELL_UPDATES_FOR_APGCODE;
    let control = run.remaining_control();
    let check_memory = |bytes| check_memory(bytes, &control);
    match Orbit::find(
        &cells,
        first_parity,
        rule,
        &mut remaining_updates,
        check_memory,
    ) {
        Ok(orbit) => Ok(Some(orbit)),
        Err(OrbitError::Stopped(error)) => Err(error),
        Err(_) => Ok(None),
    }
}
