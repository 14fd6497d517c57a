//! Finds the *sources* of a pattern whose growth is linear: the parts that repeat and keep making
//! objects. [`SourceKind`] lists the kinds.
//!
//! The pattern is compared at two times, a whole number of periods apart. The cells that can be
//! matched between the two are called [landmarks](super::landmarks), and those that have moved by
//! the same shift form a [`RigidGroup`]. Each group may be a source.
//!
//! If there are several groups, each is cut out and run alone, and only those that keep growing are
//! sources. That rules out debris, and also anything that lives by consuming another group's trail.

use gol::{Apgcode, Control, Coordinate, Error, ObjectKind, Universe};
use gol_objects::cells::{Cells, bounding_box};
use gol_objects::finder::ClusterFinder;
use gol_objects::memory::{BYTES_PER_CELL, check_memory};
use num_integer::gcd;

use super::isolate::{self, SOURCE_MARGIN};
use super::landmarks::{RigidGroup, SurroundingsIndex};
use super::long_run::LongRun;
use super::products;
use super::snapshot_pair::SnapshotPair;
use super::types::{Source, SourceKind};
use crate::geometry::NO_SHIFT;
use crate::identity::ObjectCounts;
use crate::run::{PatternRun, advanced};
use crate::{Motion, Trend};

/// A pattern may recur rotated or reflected, with the same population. It then has to recur 2, 3, 4
/// or 6 times before it faces the same way again. So the period of its cells is one of these
/// multiples of the period of its population.
const PERIOD_MULTIPLES: [u64; 5] = [1, 2, 3, 4, 6];
/// A pattern with more cells than this is not studied. This limits time and memory.
const MAX_CELLS: u32 = 1 << 19;
/// A pattern with more groups than this is not studied, since each group may need a long run of its
/// own.
const MAX_GROUPS: usize = 64;

/// The result of [`find`].
pub(super) struct FoundSources {
    /// The sources, of which there is at least one.
    pub(super) sources: Vec<Source>,
    /// A number of generations that is a multiple of the period of every part of the pattern.
    pub(super) common_period: u64,
    /// The only source and its output, without debris that moves at another velocity. If there are
    /// several sources, this is the whole pattern.
    pub(super) growing_part: Universe,
}

/// A group that keeps growing when it is run alone.
struct Candidate<'a> {
    group: &'a RigidGroup,
    /// The part of the pattern that belongs with the group.
    alone: Universe,
    /// The sorted cells of `alone`. They are not listed if the pattern has only one group.
    cells: Cells,
}

/// Finds the sources of `steady`, a pattern that gains the same number of cells in each
/// `population_period`. The objects that they make are named only if there is a `finder`.
pub(super) fn find(
    steady: &Universe,
    population_period: u64,
    mut finder: Option<&mut ClusterFinder>,
    control: &Control,
) -> Result<Option<FoundSources>, Error> {
    let Some((whole, groups)) = find_rigid_groups(steady, population_period, control)? else {
        return Ok(None);
    };
    let common_period = whole.generations;
    let candidates = find_candidates(&whole, &groups, control)?;

    let mut sources = Vec::new();
    let mut growing_part = steady.clone();
    for candidate in &candidates {
        if is_fixed_end_of_wick(candidate.group, &candidates) {
            continue;
        }
        // If there is only one group, `alone` is the whole pattern, whose future is known.
        let later = if groups.len() == 1 {
            whole.later.clone()
        } else {
            advanced(&candidate.alone, common_period, control)?
        };
        let mut snapshots = SnapshotPair {
            earlier: candidate.alone.clone(),
            later,
            generations: common_period,
        };
        let group = isolate::remove_unrelated_objects(&mut snapshots, candidate.group, control)?;
        let source = describe_source(&snapshots, &group, finder.as_deref_mut(), control)?;
        sources.push(source);
        // As soon as there are two sources, the whole pattern counts as the growing part.
        growing_part = if sources.len() == 1 {
            snapshots.earlier
        } else {
            steady.clone()
        };
    }

    if sources.is_empty() {
        return Ok(None);
    }
    Ok(Some(FoundSources {
        sources,
        common_period,
        growing_part,
    }))
}

/// Finds a multiple of `population_period` after which the pattern's landmarks can be matched.
/// Returns the pattern before and after that time, and the groups of landmarks.
fn find_rigid_groups(
    steady: &Universe,
    population_period: u64,
    control: &Control,
) -> Result<Option<(SnapshotPair, Vec<RigidGroup>)>, Error> {
    let earlier_index = index_unless_too_large(steady, control)?;
    let mut run = PatternRun::for_long_steps(steady, control)?;
    let Some(earlier_index) = earlier_index else {
        return Ok(None);
    };
    for multiple in PERIOD_MULTIPLES {
        let generations = multiple * population_period;
        let later = run.go_to(generations)?.snapshot()?;
        let Some(later_index) = index_unless_too_large(&later, control)? else {
            return Ok(None);
        };
        if let Some(groups) = earlier_index.rigid_groups(&later_index)
            && groups.len() <= MAX_GROUPS
        {
            let snapshots = SnapshotPair {
                earlier: steady.clone(),
                later,
                generations,
            };
            return Ok(Some((snapshots, groups)));
        }
    }
    Ok(None)
}

fn index_unless_too_large(
    universe: &Universe,
    control: &Control,
) -> Result<Option<SurroundingsIndex>, Error> {
    let cell_count = u32::try_from(universe.pattern().population()).unwrap_or(u32::MAX);
    if cell_count > MAX_CELLS {
        return Ok(None);
    }
    // Two indexes of about this size are held at once.
    check_memory(2 * cell_count as usize * BYTES_PER_CELL, control)?;
    Ok(Some(SurroundingsIndex::new(universe)?))
}

/// Cuts out each group, and returns those that keep growing.
fn find_candidates<'a>(
    whole: &SnapshotPair,
    groups: &'a [RigidGroup],
    control: &Control,
) -> Result<Vec<Candidate<'a>>, Error> {
    // The whole pattern is known to grow, so its only group needs no test.
    if let [group] = groups {
        return Ok(vec![Candidate {
            group,
            alone: whole.earlier.clone(),
            cells: Cells::new(),
        }]);
    }

    let mut candidates = Vec::new();
    for group in groups {
        let cells = isolate::cells_belonging_to(group, whole)?;
        let belongs = |cell| cells.binary_search(&cell).is_ok();
        let alone = isolate::filter_cells(&whole.earlier, belongs, control)?;
        if keeps_growing(&alone, whole.generations, control)? {
            candidates.push(Candidate {
                group,
                alone,
                cells,
            });
        }
    }
    Ok(candidates)
}

/// Whether a pattern goes on growing steadily far into the future.
fn keeps_growing(
    universe: &Universe,
    common_period: u64,
    control: &Control,
) -> Result<bool, Error> {
    // Most groups are debris, which this cheap test rejects.
    let mut run = PatternRun::for_long_steps(universe, control)?;
    let population_before = run.population()?;
    let population_after = run.go_to(common_period)?.population()?;
    if population_before == population_after {
        return Ok(false);
    }

    let long_run = LongRun::new(universe, control)?;
    if !long_run.is_long_enough() {
        // This fails if the memory limit is low enough to have cut the run short. Answering "no"
        // in that case would make the counts of a census depend on its memory limit.
        control.check_memory(LongRun::MIN_MEMORY_FOR_FULL_RUN)?;
        return Ok(false);
    }
    Ok(long_run.trend() == Trend::SteadyGrowth)
}

/// Whether `group` is the stationary end of a *wick*: one long connected line, which a moving
/// source stretches.
///
/// Cutting out either end of a wick takes the whole wick with it, so both ends seem to keep
/// growing. Only the moving end is a source.
fn is_fixed_end_of_wick(group: &RigidGroup, candidates: &[Candidate<'_>]) -> bool {
    if group.shift != NO_SHIFT {
        return false;
    }
    candidates.iter().any(|candidate| {
        let moves = candidate.group.shift != NO_SHIFT;
        let is_in_candidate = |landmark| candidate.cells.binary_search(landmark).is_ok();
        moves && group.landmarks.iter().any(is_in_candidate)
    })
}

/// Finds the motion, products and kind of the one source in `snapshots`.
fn describe_source(
    snapshots: &SnapshotPair,
    group: &RigidGroup,
    finder: Option<&mut ClusterFinder>,
    control: &Control,
) -> Result<Source, Error> {
    let motion = shortest_motion(snapshots, group, control)?;
    let products = match finder {
        Some(finder) => {
            products::count(snapshots, motion.period, finder, control)?.unwrap_or_default()
        }
        None => ObjectCounts::new(),
    };
    let is_spaceship = |apgcode: &String| Apgcode::has_kind(apgcode, ObjectKind::Spaceship);
    let makes_only_spaceships = !products.is_empty() && products.keys().all(is_spaceship);
    let kind = if !motion.moves() {
        SourceKind::Gun
    } else if makes_only_spaceships {
        SourceKind::Rake
    } else {
        SourceKind::Puffer
    };
    Ok(Source {
        kind,
        motion,
        products,
    })
}

/// The motion of a source over its own period, which may be a fraction of the time between
/// `snapshots`.
fn shortest_motion(
    snapshots: &SnapshotPair,
    group: &RigidGroup,
    control: &Control,
) -> Result<Motion, Error> {
    // The source's cells are those near its landmarks that move with them.
    let area = bounding_box(group.landmarks.iter().copied()).grown(SOURCE_MARGIN);
    let mut source_cells = SurroundingsIndex::within(&snapshots.earlier, area)?;
    let later_cells = SurroundingsIndex::within(&snapshots.later, area.shifted(group.shift))?;
    source_cells.retain_found_in(&later_cells, group.shift);

    // If the source repeats several times between the snapshots, the number of repetitions divides
    // both the time and the shift. The largest number gives the shortest period.
    let max_repetitions = gcd(
        gcd(group.shift.x, group.shift.y),
        snapshots.generations as i64,
    );
    let mut run = PatternRun::for_long_steps(&snapshots.earlier, control)?;
    for repetitions in (2..=max_repetitions).rev() {
        if max_repetitions % repetitions != 0 {
            continue;
        }
        let period = snapshots.generations / repetitions as u64;
        let shift = Coordinate::new(group.shift.x / repetitions, group.shift.y / repetitions);
        let after_period = run.go_to(period)?.snapshot()?;
        // Under some rules, empty space flashes on and off. It must be back in the same state too.
        if after_period.background() != snapshots.earlier.background() {
            continue;
        }
        let cells_after_period = SurroundingsIndex::within(&after_period, area.shifted(shift))?;
        if source_cells.is_all_found_in(&cells_after_period, shift) {
            return Ok(Motion::new(period, shift));
        }
    }
    Ok(Motion::new(snapshots.generations, group.shift))
}
