//! Finds the objects that stand by a growing pattern: neither part of a source, nor made by one.

use std::collections::BTreeMap;

use gol::{Control, Coordinate, Error, Pattern, Universe};
use gol_objects::cells::{Cells, TOUCHING, moved, sorted};
use gol_objects::cluster::{Cluster, cells_at, count_objects};
use gol_objects::finder::ClusterFinder;
use gol_objects::near::{join_near, touching};

use super::source::Source;
use crate::run::after;

/// The cell updates allowed to show that one group of cells repeats. A pulsar takes a few thousand.
const WORK: u64 = 1 << 15;
/// The parts of one object can be this far apart.
const MAX_GAP: i64 = 2 * TOUCHING;
/// The pattern is run without some of its objects, up to this many times. A large one is run less
/// often, so that all the runs together have no more than [`MAX_CELLS_IN_TRIALS`].
const MAX_TRIALS: usize = 64;
const MAX_CELLS_IN_TRIALS: usize = 1 << 18;

/// Counts them by apgcode. All parts of `steady` have periods that divide `lap`.
pub(super) fn of(
    steady: &Universe,
    lap: u64,
    sources: &[Source],
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<BTreeMap<String, u64>, Error> {
    let cells = sorted(steady.pattern().cells()?);
    let end = after(steady, lap, control)?;
    let later_cells = sorted(end.pattern().cells()?);
    let shift_in_a_lap =
        |shift: Coordinate, period: u64| moved(Coordinate::default(), shift, (lap / period) as i64);
    let shift_of = |Source { motion, .. }: &Source| {
        shift_in_a_lap(Coordinate::new(motion.dx, motion.dy), motion.period)
    };
    let source_shifts: Vec<Coordinate> = sources.iter().map(shift_of).collect();

    let mut bystanders = Vec::new();
    let mut keeping_pace = Vec::new();
    for cluster in periodic_clusters(&cells, steady.generation().bit(0).into(), finder, control)? {
        let own_shift = shift_in_a_lap(
            cluster.shape.orbit.shift,
            cluster.shape.orbit.period() as u64,
        );
        // As seen from a source, each thing that it makes takes the place of the one before.
        let is_made_by = |&shift: &Coordinate| {
            shift != own_shift
                && cluster
                    .at(0)
                    .all(|cell| later_cells.binary_search(&moved(cell, shift, 1)).is_ok())
        };
        if source_shifts.iter().any(is_made_by) {
            continue;
        }
        if source_shifts.contains(&own_shift) {
            keeping_pace.push(cluster);
        } else {
            bystanders.push(cluster);
        }
    }

    // What keeps pace with a source is no part of it, if the rest does just the same without it.
    let mut groups = vec![&keeping_pace[..]];
    for _ in 0..(MAX_CELLS_IN_TRIALS / cells.len().max(1)).clamp(1, MAX_TRIALS) {
        let Some(group) = groups.pop().filter(|group| !group.is_empty()) else {
            break;
        };
        let rest = without(steady, cells_at(group, 0), control)?;
        if after(&rest, lap, control)?.pattern()
            == without(&end, cells_at(group, lap as i64), control)?.pattern()
        {
            bystanders.extend_from_slice(group);
        } else if group.len() > 1 {
            let (first, second) = group.split_at(group.len() / 2);
            groups.splice(..0, [first, second]);
        }
    }
    Ok(count_objects(&bystanders, &finder.rule))
}

/// The groups of cells that would repeat if they were alone.
fn periodic_clusters(
    cells: &Cells,
    generation: u64,
    finder: &mut ClusterFinder,
    control: &Control,
) -> Result<Vec<Cluster>, Error> {
    let mut joined = touching(cells);
    let mut is_aperiodic = vec![false; cells.len()];
    let mut clusters = Vec::new();
    for set in joined.gather(0..cells.len()) {
        if let Some(cluster) =
            finder.cluster(set.iter().map(|&at| cells[at]), generation, WORK, control)?
        {
            clusters.push(cluster);
            continue;
        }
        for at in set {
            is_aperiodic[at] = true;
        }
    }
    // What does not repeat alone may be a part of something that does, as a spaceship's spark is.
    let loose: Cells = (0..cells.len())
        .filter(|&at| is_aperiodic[at])
        .map(|at| cells[at])
        .collect();
    joined = touching(&loose);
    join_near(&mut joined, &loose, &vec![true; loose.len()], MAX_GAP);
    for set in joined.gather(loose.iter().copied()) {
        clusters.extend(finder.cluster(set.into_iter(), generation, WORK, control)?);
    }
    Ok(clusters)
}

fn without(universe: &Universe, cells: Cells, control: &Control) -> Result<Universe, Error> {
    universe.with_pattern(
        universe
            .pattern()
            .difference(&Pattern::from_cells(cells, control)?, control)?,
    )
}
