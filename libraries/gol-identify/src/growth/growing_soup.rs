//! Names the objects of a *soup*, or random pattern, that does not settle but grows in a regular
//! way.
//!
//! The soup is [split](SoupParts) into independent pieces: *clusters*, which repeat, and *parts*,
//! which may grow. A part that grows counts as one object, and gets one of the [`codes`] for
//! growth: `yl` if it is linear, and `zz_` if not. The objects that a `yl` part has made are not
//! counted, since there is no end to them.
//!
//! The constants here decide what a census counts, so changing one needs a new version of the
//! census file.

use std::collections::BTreeMap;

use gol::{Control, Coordinate, Error, Universe};
use gol_objects::cells::{shifted, sorted};
use gol_objects::cluster::{Cluster, count_objects};
use gol_objects::finder::ClusterFinder;

use super::chaos::is_chaotic;
use super::codes::{self, YL_GENERATIONS, YlCode, ZZ_GENERATIONS_PER_SAMPLE, ZZ_SAMPLE_COUNT};
use super::soup_parts::{SOUP_PARITY, SoupParts, future_unless_chaotic};
use super::sources::{self, FoundSources};
use crate::geometry::has_shifted_copy;
use crate::identity::ObjectCounts;
use crate::run::{PatternRun, advanced};

/// The limit on the work of showing that a whole part repeats, as the sum of its populations.
const MAX_CELL_UPDATES_PER_PART: u64 = 1 << 19;
/// Splitting a soup and finding a `yl` code both need work on every cell. So a soup that grows past
/// this population is not split, and a part that does so gets no `yl` code.
const MAX_POPULATION: u32 = 1 << 18;
/// The populations for a `yl` code are counted in batches of this many generations. Longer ones are
/// faster, but run further past [`MAX_POPULATION`].
const YL_GENERATIONS_PER_BATCH: u64 = 512;
/// A `zz_` code is found by sampling a part's population. The part is checked for chaos, or
/// irregular growth, at least once in this many samples.
const MAX_SAMPLES_BETWEEN_CHAOS_CHECKS: u64 = 256;
/// A part is run for this long before the cause of its growth is sought. That leaves time for the
/// growth to become steady.
const GENERATIONS_BEFORE_STEADY: u64 = 1 << 14;

/// The number of copies of each object in a soup that has not settled, by [apgcode](crate#terms).
/// Returns `None` unless the soup grows in a regular way.
///
/// The soup must be at an even generation.
///
/// # Errors
/// If the work is cancelled, or reaches the memory limit.
pub fn objects_of_growing_soup(
    soup: &Universe,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<Option<BTreeMap<String, u64>>, Error> {
    // `future` is the soup after a long trial run.
    let Some(future) = future_unless_chaotic(soup, control)? else {
        return Ok(None);
    };
    let is_small_enough_to_split = future.pattern().population() <= MAX_POPULATION.into();
    let SoupParts {
        mut clusters,
        parts,
    } = if is_small_enough_to_split {
        SoupParts::split(soup, &future, finder, control)?
    } else {
        SoupParts::undivided(soup)
    };

    let mut objects = ObjectCounts::new();
    let mut linear_parts = Vec::new();
    for part in parts {
        if let Some(part_clusters) = clusters_if_settled(&part, finder, control)? {
            clusters.extend(part_clusters);
        } else if let Some(YlCode { code, period }) = yl_code_of(&part, control)? {
            *objects.entry(code).or_default() += 1;
            linear_parts.push((part, period));
        } else if let Some(code) = zz_code_of(&part, control)? {
            *objects.entry(code.to_owned()).or_default() += 1;
        } else {
            return Ok(None);
        }
    }
    let has_growing_part = !objects.is_empty();
    if !has_growing_part {
        return Ok(None);
    }

    for (part, period) in linear_parts {
        remove_products(&mut clusters, soup, &part, period, control)?;
    }
    objects.extend(count_objects(&clusters, &finder.rule));
    Ok(Some(objects))
}

/// The clusters that `part` consists of, or `None` if some of it is not seen to repeat.
fn clusters_if_settled(
    part: &Universe,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<Option<Vec<Cluster>>, Error> {
    let cells = sorted(part.pattern().cells()?);
    finder.find_clusters(&cells, SOUP_PARITY, MAX_CELL_UPDATES_PER_PART, control)
}

/// The `yl` code of `part`, or `None` if it does not grow linearly or becomes too large.
fn yl_code_of(part: &Universe, control: &Control) -> Result<Option<YlCode>, Error> {
    let mut run = PatternRun::for_analysis(part, control)?;
    let mut populations = vec![run.population()?];
    while (populations.len() as u64) < YL_GENERATIONS {
        let remaining = YL_GENERATIONS - populations.len() as u64;
        // Each batch starts with the last population of the one before.
        let batch = run.populations(1 + remaining.min(YL_GENERATIONS_PER_BATCH))?;
        if batch.iter().any(|&count| count > MAX_POPULATION.into()) {
            return Ok(None);
        }
        populations.extend(&batch[1..]);
    }
    Ok(codes::yl_code(&populations))
}

/// The `zz_` code of `part`, or `None` if it does not grow or becomes chaotic.
fn zz_code_of(part: &Universe, control: &Control) -> Result<Option<&'static str>, Error> {
    let mut run = PatternRun::for_long_steps(part, control)?;
    let mut populations = Vec::new();
    for index in 0..ZZ_SAMPLE_COUNT {
        run.go_to(index * ZZ_GENERATIONS_PER_SAMPLE)?;
        populations.push(run.population()?);
        let is_check_due =
            index.is_power_of_two() || index.is_multiple_of(MAX_SAMPLES_BETWEEN_CHAOS_CHECKS);
        if is_check_due && is_chaotic(run.snapshot()?.pattern())? {
            return Ok(None);
        }
    }
    Ok(codes::zz_code(&populations))
}

/// Removes the `clusters` that `part` has made. The part grows linearly, with the given `period`.
///
/// The *source* of the growth is a gun, or a moving pattern such as a puffer. Here a puffer `P`
/// leaves a block `b` in each period:
///
/// ```text
/// now                b   b   b   P
/// one period later   b   b   b   b   P
/// ```
///
/// Move any of the blocks as far as the puffer has moved, and it lands on a block of the later
/// soup. That is the test for a *product*, or something that a source has made. A spaceship that
/// only flies beside the puffer would pass the test by landing on itself, so it is excluded.
fn remove_products(
    clusters: &mut Vec<Cluster>,
    soup: &Universe,
    part: &Universe,
    period: u64,
    control: &Control,
) -> Result<(), Error> {
    let steady = advanced(part, GENERATIONS_BEFORE_STEADY, control)?;
    // The products need no names, so no finder is needed.
    let finder = None;
    let Some(FoundSources {
        sources,
        common_period,
        ..
    }) = sources::find(&steady, period, finder, control)?
    else {
        // Without the sources, any cluster could be a product.
        clusters.clear();
        return Ok(());
    };

    let later = PatternRun::for_short_steps(soup, control)?
        .go_to(common_period)?
        .snapshot()?;
    let later_cells = sorted(later.pattern().cells()?);
    for source in sources {
        let shift = source.motion.shift_after(common_period);
        clusters.retain(|cluster| {
            let is_product = !moves_by(cluster, shift, common_period)
                && has_shifted_copy(cluster, shift, &later_cells);
            !is_product
        });
    }
    Ok(())
}

/// Whether, after `generations`, `cluster` has the same shape and has moved by `shift`.
fn moves_by(cluster: &Cluster, shift: Coordinate, generations: u64) -> bool {
    let shifted_cells = cluster.cells_at(0).map(|cell| shifted(cell, shift));
    shifted_cells.eq(cluster.cells_at(generations as i64))
}
