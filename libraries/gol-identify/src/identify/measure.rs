//! Collects the phases of a periodic pattern, so that [`crate::measures`] can compute its
//! statistics.
//!
//! A *phase* is one of the shapes that the pattern takes during its period. If the pattern has been
//! divided into *clusters*, which are parts that each repeat alone, then their phases are already
//! known. Otherwise the whole pattern is run for one period.

use gol::{Control, Error, Rule, Topology};
use gol_objects::cells::{bounding_box, scaled};
use gol_objects::cluster::{Cluster, cells_at};
use gol_objects::grid_symmetry::GridSymmetry;
use gol_objects::list_rule::ListRule;
use gol_objects::memory::check_memory;

use super::listing;
use super::torus::{Unrolling, unrolled_bounding_box};
use crate::measures::{PartStatistics, PeriodicPattern, Phase, PhaseAtAge, possible_moduli};
use crate::run::PatternRun;
use crate::{Measures, Motion};

/// A pattern with no clusters is measured only if its population times its period is at most this.
/// That limits both time and memory.
const MAX_LISTED_CELLS: u64 = 1 << 24;
/// A phase counts as having at least this many cells, since listing even a small one takes some
/// time.
const MIN_CELLS_PER_PHASE: u64 = 100;
/// At worst, each listed cell changes state. A change takes 8 bytes to record, in a `Vec` that may
/// just have doubled its capacity.
const BYTES_PER_LISTED_CELL: usize = 16;

/// What is collected from one period of the pattern.
struct CollectedPhases {
    parts: Vec<PartStatistics>,
    /// The phases of the whole pattern at the [`ages_to_compare`].
    compared_phases: Vec<PhaseAtAge>,
}

/// The measures of the run's current generation, which repeats with `motion`. Returns `None` if
/// they would take too much work.
///
/// The `clusters` may have been found in any generation. `list_rule` is `None` unless the rule has
/// two states and a 3x3 neighbourhood.
pub(super) fn measure(
    run: &mut PatternRun,
    list_rule: Option<&ListRule>,
    motion: Motion,
    clusters: Option<&[Cluster]>,
) -> Result<Option<Measures>, Error> {
    let topology = run.seed().topology();
    let control = run.remaining_control();
    let ages_to_compare = ages_to_compare(run.seed().rule(), motion.period);
    // A cluster's phases are those on the unbounded plane. They are of no use if the clusters have
    // different velocities, and the pattern repeats only because they go round a torus.
    let usable_clusters = clusters.filter(|clusters| all_move_with(clusters, motion));
    let collected = match usable_clusters {
        Some(clusters) => Some(collect_from_clusters(
            clusters,
            motion,
            &ages_to_compare,
            &control,
        )?),
        None => collect_from_run(run, motion, &ages_to_compare, &control)?,
    };
    let Some(CollectedPhases {
        parts,
        mut compared_phases,
    }) = collected
    else {
        return Ok(None);
    };

    let rule = run.seed().rule();
    let rule_symmetries = match list_rule {
        Some(list_rule) => list_rule.symmetries.clone(),
        None => GridSymmetry::square_symmetries_of_rule(rule),
    };
    // The first of the ages is 0.
    let first_phase = compared_phases.remove(0).phase;
    let pattern = PeriodicPattern {
        parts,
        motion,
        rule,
        is_unaffected_by_edges: usable_clusters.is_some() || topology.is_unbounded(),
        rule_symmetries,
        first_phase,
        modulus_candidates: compared_phases,
    };
    Ok(pattern.measure(|cells| unrolled_bounding_box(topology, cells)))
}

/// The ages at which the phase of the whole pattern is needed, in increasing order. They are 0, and
/// each possible *modulus*: an age at which the first phase could return, rotated or reflected.
fn ages_to_compare(rule: &Rule, period: u64) -> Vec<u64> {
    let mut ages = vec![0];
    for age in possible_moduli(period) {
        // Under some rules, empty space flashes on and off. A pattern has not returned unless empty
        // space is in its first state too.
        let has_opposite_background = age % 2 == 1 && rule.background_flashes();
        if !has_opposite_background {
            ages.push(age);
        }
    }
    ages
}

/// Whether each cluster, alone on the plane, would repeat after the period of `motion`, and would
/// have moved by the same distance.
fn all_move_with(clusters: &[Cluster], motion: Motion) -> bool {
    let whole_period = motion.period as i64;
    clusters.iter().all(|cluster| {
        let orbit = &cluster.shape.orbit;
        if whole_period % orbit.period() != 0 {
            return false;
        }
        let shift = scaled(orbit.shift, whole_period / orbit.period());
        shift.x == motion.dx && shift.y == motion.dy
    })
}

/// Collects the phases from the clusters. Each cluster is one part, measured over its own period.
fn collect_from_clusters(
    clusters: &[Cluster],
    motion: Motion,
    ages_to_compare: &[u64],
    control: &Control,
) -> Result<CollectedPhases, Error> {
    let mut compared_phases = Vec::new();
    for &age in ages_to_compare {
        let phase = phase_of_clusters(clusters, age);
        compared_phases.push(PhaseAtAge { age, phase });
    }

    let mut parts = Vec::new();
    for cluster in clusters {
        let period = cluster.shape.orbit.period() as u64;
        let phase_at = |age| {
            control.check_cancelled()?;
            Ok(phase_of_clusters(std::slice::from_ref(cluster), age))
        };
        let part = PartStatistics::collect(period, motion.moves(), phase_at, |cells| {
            bounding_box(cells.iter().copied())
        })?;
        parts.push(part);
    }
    Ok(CollectedPhases {
        parts,
        compared_phases,
    })
}

fn phase_of_clusters(clusters: &[Cluster], age: u64) -> Phase {
    const ALIVE: u8 = 1;
    let cells = cells_at(clusters, age as i64);
    cells.into_iter().map(|cell| (cell, ALIVE)).collect()
}

/// Collects the phases by running the whole pattern, as one part, for a period. Returns `None` if
/// the pattern is too large.
fn collect_from_run(
    run: &mut PatternRun,
    motion: Motion,
    ages_to_compare: &[u64],
    control: &Control,
) -> Result<Option<CollectedPhases>, Error> {
    let population = match listing::cells_with_states(run)? {
        Some(phase) => phase.len() as u64,
        None => return Ok(None),
    };
    let listed_cells = population
        .max(MIN_CELLS_PER_PHASE)
        .saturating_mul(motion.period);
    if listed_cells > MAX_LISTED_CELLS {
        return Ok(None);
    }
    check_memory(listed_cells as usize * BYTES_PER_LISTED_CELL, control)?;

    let topology = run.seed().topology();
    let start_age = run.age();
    let mut compared_phases = Vec::new();
    let mut is_any_phase_too_large = false;
    let phase_at = |age| {
        run.go_to(start_age + age)?;
        let Some(phase) = listing::cells_with_states(run)? else {
            is_any_phase_too_large = true;
            return Ok(Phase::new());
        };
        if ages_to_compare.contains(&age) {
            let phase = unrolled_phase(topology, &phase);
            compared_phases.push(PhaseAtAge { age, phase });
        }
        Ok(phase)
    };
    let whole = PartStatistics::collect(motion.period, motion.moves(), phase_at, |cells| {
        unrolled_bounding_box(topology, cells)
    })?;
    if is_any_phase_too_large {
        return Ok(None);
    }
    Ok(Some(CollectedPhases {
        parts: vec![whole],
        compared_phases,
    }))
}

/// On a torus, moves the cells of `phase` so that they do not lie across the edge of the grid.
fn unrolled_phase(topology: Topology, phase: &Phase) -> Phase {
    let unrolling = Unrolling::new(topology, phase.iter().map(|&(cell, _)| cell));
    let mut unrolled: Phase = phase
        .iter()
        .map(|&(cell, state)| (unrolling.apply(cell), state))
        .collect();
    unrolled.sort_unstable();
    unrolled
}
