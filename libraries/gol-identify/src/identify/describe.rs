//! Works out the answer for a pattern that has repeated or settled: its least period, its speed and
//! its objects.

use std::collections::BTreeMap;

use gol::{BigUint, Coordinate, Error, Repeat};
use gol_objects::apgcode;
use gol_objects::cells::{moved, sorted};
use gol_objects::cluster::{Cluster, count_objects};
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;
use gol_objects::memory::require_room;
use gol_objects::memory::within_memory;
use gol_objects::orbit::{NoOrbit, Orbit};

use super::cut::{self, WORK};
use super::{lifespan, measure};
use crate::run::Run;
use crate::{Identity, Motion};

/// What a periodic generation is made of.
enum Parts {
    Clusters(Vec<Cluster>),
    /// It needs the edges of its grid, and is one object.
    Whole,
    /// The rule has no apgcodes, or finding them would take too much work.
    NotKnown,
}

/// The identity of a pattern that comes back whole. Only a two-state rule of range 1 has a
/// `finder`.
pub(super) fn cycle(
    run: &mut Run,
    mut finder: Option<&mut ClusterFinder>,
    repeat: &Repeat,
) -> Result<Identity, Error> {
    let lifespan = run.age_at(&repeat.start);
    let motion = motion_of(run, repeat)?;
    run.go_to(lifespan)?;
    if run.exact_population()? == BigUint::ZERO && !run.seed().rule().fills_empty_space() {
        return dies(run, lifespan);
    }
    let parts = finder
        .as_deref_mut()
        .map_or(Ok(Parts::NotKnown), |finder| parts_of(run, finder, motion))?;
    run.go_to(lifespan)?;
    settled(run, finder.map(|finder| &finder.rule), Some(motion), &parts)
}

/// The identity of a pattern whose current generation is these clusters, which never meet.
pub(super) fn ash(
    run: &mut Run,
    rule: &ListRule,
    clusters: Vec<Cluster>,
) -> Result<Identity, Error> {
    let lifespan = lifespan::of_clusters(run, &clusters)?;
    run.go_to(lifespan)?;
    if clusters.is_empty() {
        return dies(run, lifespan);
    }
    settled(
        run,
        Some(rule),
        common_motion(&clusters),
        &Parts::Clusters(clusters),
    )
}

fn dies(run: &Run, lifespan: u64) -> Result<Identity, Error> {
    Ok(Identity::Dies {
        lifespan,
        peak: within_memory(lifespan::peak(run, lifespan))?,
    })
}

/// The current generation is the first that is periodic.
fn settled(
    run: &mut Run,
    rule: Option<&ListRule>,
    motion: Option<Motion>,
    parts: &Parts,
) -> Result<Identity, Error> {
    let lifespan = run.age();
    let population = run.exact_population()?;
    let code = |run: &Run| {
        rule.zip(motion)
            .map(|(rule, motion)| whole_apgcode(run, rule, motion))
            .transpose()
    };
    let (objects, clusters) = match (parts, rule) {
        (Parts::Clusters(clusters), Some(rule)) => {
            (count_objects(clusters, rule), Some(&clusters[..]))
        }
        (Parts::Whole, _) => (code(run)?.into_iter().map(|code| (code, 1)).collect(), None),
        _ => (BTreeMap::new(), None),
    };
    let Some(motion) = motion.filter(|_| lifespan == 0) else {
        let peak = within_memory(lifespan::peak(run, lifespan))?;
        return Ok(Identity::Settles {
            lifespan,
            population,
            objects,
            motion,
            peak,
        });
    };
    let apgcode = if matches!(parts, Parts::Whole) {
        objects.keys().next().cloned()
    } else {
        code(run)?
    };
    let measures = within_memory(measure::periodic(run, rule, motion, clusters))?.map(Box::new);
    Ok(Identity::Periodic {
        motion,
        apgcode: apgcode.unwrap_or_default(),
        objects,
        measures,
    })
}

/// How clusters come back all together, if they keep their distances.
fn common_motion(clusters: &[Cluster]) -> Option<Motion> {
    let (shift, generations) = clusters[0].shape.orbit.velocity();
    let period = clusters
        .iter()
        .map(|cluster| &cluster.shape.orbit)
        .try_fold(1i64, |period, orbit| {
            let factor = orbit.period() / num_integer::gcd(period, orbit.period());
            period
                .checked_mul(factor)
                .filter(|_| orbit.velocity() == (shift, generations))
        })?;
    let Coordinate { x: dx, y: dy } = moved(Coordinate::default(), shift, period / generations);
    Some(Motion {
        period: period as u64,
        dx,
        dy,
    })
}

fn parts_of(run: &mut Run, finder: &mut ClusterFinder, motion: Motion) -> Result<Parts, Error> {
    let is_unbounded = run.seed().topology().is_unbounded();
    let cells = u64::try_from(run.exact_population()?).unwrap_or(u64::MAX);
    // Where one turn of the whole pattern is little work, so is any part of it.
    let is_small = cells.saturating_mul(motion.period) <= WORK / 4;
    let mut clusters = match is_unbounded
        && !motion.moves()
        && !is_small
        && cut::can_envelop(cells, motion.period)
    {
        true => cut::by_envelope(run, finder, motion.period)?,
        false => cut::by_nearness(run, finder, WORK)?,
    };
    if clusters.is_none() && is_unbounded && cells.saturating_mul(motion.period) <= WORK {
        let whole =
            |cells: Vec<_>| finder.cluster(cells.into_iter(), run.parity(), WORK, &run.room());
        clusters = run
            .cells()?
            .map(whole)
            .transpose()?
            .flatten()
            .map(|cluster| vec![cluster]);
    }
    Ok(match clusters {
        Some(clusters) if is_unbounded => Parts::Clusters(clusters),
        Some(clusters) if !run.is_like_the_plane_for(&clusters) => Parts::Whole,
        Some(clusters) if go_as_alone(run, &clusters, motion)? => Parts::Clusters(clusters),
        _ if is_small && !is_unbounded => Parts::Whole,
        _ => Parts::NotKnown,
    })
}

/// Whether clusters do on a bounded grid what they would alone, though they may meet across its
/// edges. It is taken that they do not if a whole period is too much work.
fn go_as_alone(run: &mut Run, clusters: &[Cluster], motion: Motion) -> Result<bool, Error> {
    let start = run.age();
    let grid = run.seed().topology();
    let mut work = 4 * WORK;
    for age in 1..=motion.period {
        run.go_to(start + age)?;
        let expected = sorted(
            clusters
                .iter()
                .flat_map(|cluster| cluster.at(age as i64))
                .map(|cell| grid.wrapped(cell)),
        );
        work = work.saturating_sub(expected.len() as u64 + 100);
        if work == 0 || run.cells()? != Some(expected) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// On a torus, parts can take each other's shapes. That is no move if it is faster than anything
/// can go, or could as well be the other way. The period is then a multiple of the repeat's.
fn motion_of(run: &mut Run, repeat: &Repeat) -> Result<Motion, Error> {
    let lap = u64::try_from(&repeat.period).expect("it has been run");
    let range = u64::from(run.seed().rule().range());
    let mut period = lap;
    let mut shift = repeat.shift.clone();
    loop {
        let [dx, dy] = [shift.x, shift.y].map(|cells| i64::try_from(cells).unwrap_or(i64::MAX));
        let motion = Motion { period, dx, dy };
        if !motion.moves() || run.seed().topology().is_unbounded() {
            return Ok(motion);
        }
        let first = run.rewindable.snapshot_at(&repeat.start)?;
        run.rewindable.keep(first.clone());
        let goes_both_ways =
            first.shifted(dx, dy, &run.room())? == first.shifted(-dx, -dy, &run.room())?;
        if !goes_both_ways
            && dx.unsigned_abs().max(dy.unsigned_abs()) <= period.saturating_mul(range)
        {
            return Ok(motion);
        }
        period += lap;
        let later = run.rewindable.snapshot_at(&(&repeat.start + period))?;
        shift =
            gol::shift_between(&first, &later, &run.room())?.expect("it comes back in each lap");
    }
}

/// The current generation as one object, if on the plane it does the same.
fn whole_apgcode(run: &Run, rule: &ListRule, motion: Motion) -> Result<String, Error> {
    let start = u64::from(rule.is_odd(run.parity()));
    let mut work = 2 * WORK;
    let population = run.exact_population()?;
    let is_affordable = &population * motion.period <= (2 * work).into();
    let cells = if is_affordable {
        run.cells_off_the_edges()?
    } else {
        None
    };
    let room = run.room();
    let orbit = match cells.map(|cells| {
        Orbit::find(&cells, start, rule, &mut work, |bytes| {
            require_room(bytes, &room)
        })
    }) {
        Some(Err(NoOrbit::Stopped(error))) => return Err(error),
        found => found.and_then(Result::ok),
    };
    let same = (motion.period, Coordinate::new(motion.dx, motion.dy));
    Ok(
        match orbit.filter(|orbit| (orbit.period() as u64, orbit.shift) == same) {
            Some(orbit) => apgcode::canonical(&orbit, rule),
            None => apgcode::oversized(motion.period, motion.moves(), &population),
        },
    )
}
