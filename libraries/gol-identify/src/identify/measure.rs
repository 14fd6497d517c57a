//! Gathers what `measures/` needs of a periodic pattern: from its clusters if it has been cut up,
//! or else from a run.

use gol::{Coordinate, Error, Rule};
use gol_objects::cells::bounding_box;
use gol_objects::cluster::{Cluster, cells_at};
use gol_objects::list_rule::ListRule;
use gol_objects::memory::require_room;
use gol_objects::turn::Turn;

use crate::measures::{Part, Phase, Subject};
use crate::run::Run;
use crate::{Measures, Motion};

/// Cells that may be listed from a run, in all generations together, and what one generation costs
/// at least.
const MAX_CELLS: u64 = 1 << 24;
const MIN_CELLS: u64 = 100;
/// Each may be a change, which is noted in a list that can have doubled.
const BYTES_PER_CELL: usize = 16;

/// The measures of the current generation, which comes back with this motion. The clusters may be
/// of any generation.
pub(super) fn periodic(
    run: &mut Run,
    rule: Option<&ListRule>,
    motion: Motion,
    clusters: Option<&[Cluster]>,
) -> Result<Option<Measures>, Error> {
    let seed = run.seed().clone();
    let seams = run.seams();
    let room = run.room();
    let start = run.age();
    let unrolled = |phase: Phase| {
        let unroll = seams.unrolling(phase.iter().map(|&(cell, _)| cell));
        let mut phase = Phase::from_iter(phase.iter().map(|&(cell, state)| (unroll(cell), state)));
        phase.sort_unstable();
        phase
    };
    let extent_of = |cells: Vec<Coordinate>| {
        bounding_box(
            cells
                .iter()
                .copied()
                .map(seams.unrolling(cells.iter().copied())),
        )
    };
    let ages =
        Subject::turning_ages(motion.period).filter(|&age| !changes_background(seed.rule(), age));
    let mut ages = std::iter::once(0).chain(ages).peekable();
    let mut phases = Vec::new();
    // On a torus, clusters of different velocities come back only by going round it.
    let goes_along = |cluster: &Cluster| {
        let orbit = &cluster.shape.orbit;
        let period = motion.period as i64;
        period % orbit.period() == 0
            && [(orbit.shift.x, motion.dx), (orbit.shift.y, motion.dy)]
                .iter()
                .all(|(own, all)| own * (period / orbit.period()) == *all)
    };
    let clusters = clusters.filter(|clusters| clusters.iter().all(goes_along));
    let parts = if let Some(clusters) = clusters {
        let phase_of = |clusters: &[Cluster], age: u64| {
            Phase::from_iter(
                cells_at(clusters, age as i64)
                    .into_iter()
                    .map(|cell| (cell, 1)),
            )
        };
        phases.extend(ages.map(|age| (age, phase_of(clusters, age))));
        let walk = |one: &[Cluster]| {
            let phase_at = |age| room.check_cancelled().map(|()| phase_of(one, age));
            Part::walk(
                one[0].shape.orbit.period() as u64,
                motion.moves(),
                phase_at,
                bounding_box,
            )
        };
        clusters.chunks(1).map(walk).collect::<Result<_, _>>()?
    } else {
        let cells = run
            .phase()?
            .map_or(u64::MAX, |phase| MIN_CELLS.max(phase.len() as u64))
            .saturating_mul(motion.period);
        if cells > MAX_CELLS {
            return Ok(None);
        }
        require_room(cells as usize * BYTES_PER_CELL, &room)?;
        let mut is_whole = true;
        let phase_at = |age| {
            run.go_to(start + age)?;
            let phase = run.phase()?.unwrap_or_else(|| {
                is_whole = false;
                Phase::new()
            });
            phases.extend(
                ages.next_if_eq(&age)
                    .map(|age| (age, unrolled(phase.clone()))),
            );
            Ok(phase)
        };
        let part = Part::walk(motion.period, motion.moves(), phase_at, extent_of)?;
        if !is_whole {
            return Ok(None);
        }
        vec![part]
    };
    let subject = Subject {
        parts,
        motion,
        rule: seed.rule(),
        is_like_the_plane: clusters.is_some() || seed.topology().is_unbounded(),
        orientations: rule.map_or_else(
            || Turn::keeping(seed.rule()),
            |rule| rule.symmetries.clone(),
        ),
        first: phases.remove(0).1,
        later: phases,
    };
    Ok(subject.measure(extent_of))
}

/// Whether empty space is in another state after so many generations. No pattern can then have come
/// back.
fn changes_background(rule: &Rule, generations: u64) -> bool {
    generations % 2 == 1 && rule.background_flashes()
}
