//! Works out the period and displacement of a pattern as a whole.

use gol::{Error, Repeat};
use gol_objects::cells::scaled;
use gol_objects::cluster::Cluster;
use num_integer::gcd;

use crate::Motion;
use crate::run::PatternRun;

/// The motion of a pattern that consists of `clusters`, which are parts that each repeat alone.
/// There must be at least one.
///
/// Returns `None` if the clusters have different velocities, or if their common period does not fit
/// in an `i64`.
pub(super) fn from_clusters(clusters: &[Cluster]) -> Option<Motion> {
    let velocity = clusters[0].shape.orbit.velocity();
    let mut common_period: i64 = 1;
    for cluster in clusters {
        let orbit = &cluster.shape.orbit;
        if orbit.velocity() != velocity {
            return None;
        }
        // This computes the least common multiple, with a check for overflow.
        let missing_factor = orbit.period() / gcd(common_period, orbit.period());
        common_period = common_period.checked_mul(missing_factor)?;
    }

    // A velocity is a fraction in its lowest terms: a shift over a number of generations.
    let (shift, generations) = velocity;
    let total_shift = scaled(shift, common_period / generations);
    Some(Motion::new(common_period as u64, total_shift))
}

/// The motion of a pattern that has repeated as a whole. `run` may be left at any generation.
///
/// On the plane, the motion is just that of `repeat`. On a torus, a pattern can seem to move when
/// its parts only take each other's shapes. For example, two blinkers that are half the torus
/// apart, and in opposite phases, seem to swap places in each generation. The true period is then a
/// multiple of the period of `repeat`.
pub(super) fn from_repeat(run: &mut PatternRun, repeat: &Repeat) -> Result<Motion, Error> {
    let repeat_period = u64::try_from(&repeat.period).expect("the run has covered a whole period");
    // Nothing can move further in one generation than the rule's neighbourhood reaches.
    let max_speed = u64::from(run.seed().rule().range());
    let mut period = repeat_period;
    let mut shift = repeat.shift.clone();
    loop {
        let dx = i64::try_from(&shift.x).unwrap_or(i64::MAX);
        let dy = i64::try_from(&shift.y).unwrap_or(i64::MAX);
        let motion = Motion { period, dx, dy };
        if !motion.moves() || run.seed().topology().is_unbounded() {
            return Ok(motion);
        }

        let start = run.rewindable.snapshot_at(&repeat.start)?;
        // A checkpoint makes it quick to come back to `start` in the next iteration.
        run.rewindable.add_checkpoint(start.clone());

        // A movement is real if it has a definite direction and a possible speed. A shift by half
        // of the torus has no direction, since the opposite shift gives the same cells.
        let control = run.remaining_control();
        let has_direction =
            start.shifted(dx, dy, &control)? != start.shifted(-dx, -dy, &control)?;
        let distance = dx.unsigned_abs().max(dy.unsigned_abs());
        let has_possible_speed = distance <= period.saturating_mul(max_speed);
        if has_direction && has_possible_speed {
            return Ok(motion);
        }

        // The pattern only seemed to move, so try the next multiple of the repeat's period.
        period += repeat_period;
        let later = run.rewindable.snapshot_at(&(&repeat.start + period))?;
        shift = gol::shift_between(&start, &later, &run.remaining_control())?
            .expect("the pattern repeats at every multiple of the repeat's period");
    }
}
