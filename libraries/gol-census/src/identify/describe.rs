//! Works out the answer for a pattern that has repeated or settled: its least period, its speed and its objects.

use std::collections::BTreeMap;

use gol::{BigUint, Coordinate, Error};

use super::cut::{self, WORK};
use super::replay::Replay;
use super::shape::Shape;
use super::{changes_background, lifespan, measure};
use crate::memory::require_room;
use crate::memory::within_memory;
use crate::objects::apgcode;
use crate::objects::cells::{moved, sorted};
use crate::objects::cluster::{Cluster, count_objects};
use crate::objects::finder::ClusterFinder;
use crate::objects::list_rule::ListRule;
use crate::objects::orbit::{NoOrbit, Orbit};
use crate::{Identity, Motion};

/// What a periodic generation is made of.
enum Parts {
    Clusters(Vec<Cluster>),
    /// It needs the edges of its grid, and is one object.
    Whole,
    /// The rule has no apgcodes, or finding them would take too much work.
    NotKnown,
}

/// The identity of a pattern that, from the age `then`, is back whole after `lap` generations. Only a two-state rule
/// of range 1 has a `finder`.
pub(super) fn cycle(
    replay: &mut Replay<'_>,
    mut finder: Option<&mut ClusterFinder>,
    then: u64,
    lap: u64,
) -> Result<Identity, Error> {
    replay.go_to(then)?;
    let first = replay.shape()?;
    let motion = least_period(replay, &first, lap)?;
    let lifespan = lifespan::of_cycle(replay, then, motion.period)?;
    replay.go_to(lifespan)?;
    if replay.population()? == BigUint::ZERO && !replay.seed().rule().fills_empty_space() {
        return dies(replay, lifespan);
    }
    let parts = finder.as_deref_mut().map_or(Ok(Parts::NotKnown), |finder| parts_of(replay, finder, motion))?;
    replay.go_to(lifespan)?;
    settled(replay, finder.map(|finder| &finder.rule), Some(motion), &parts)
}

/// The identity of a pattern whose current generation is these clusters, which never meet.
pub(super) fn ash(replay: &mut Replay<'_>, rule: &ListRule, clusters: Vec<Cluster>) -> Result<Identity, Error> {
    let lifespan = lifespan::of_clusters(replay, &clusters)?;
    replay.go_to(lifespan)?;
    if clusters.is_empty() {
        return dies(replay, lifespan);
    }
    settled(replay, Some(rule), common_motion(&clusters), &Parts::Clusters(clusters))
}

fn dies(replay: &Replay<'_>, lifespan: u64) -> Result<Identity, Error> {
    Ok(Identity::Dies { lifespan, peak: within_memory(lifespan::peak(replay, lifespan))? })
}

/// The current generation is the first that is periodic.
fn settled(
    replay: &mut Replay<'_>,
    rule: Option<&ListRule>,
    motion: Option<Motion>,
    parts: &Parts,
) -> Result<Identity, Error> {
    let (lifespan, population) = (replay.age(), replay.population()?);
    let code =
        |replay: &Replay<'_>| rule.zip(motion).map(|(rule, motion)| whole_apgcode(replay, rule, motion)).transpose();
    let (objects, clusters) = match (parts, rule) {
        (Parts::Clusters(clusters), Some(rule)) => (count_objects(clusters, rule), Some(&clusters[..])),
        (Parts::Whole, _) => (code(replay)?.into_iter().map(|code| (code, 1)).collect(), None),
        _ => (BTreeMap::new(), None),
    };
    let Some(motion) = motion.filter(|_| lifespan == 0) else {
        let peak = within_memory(lifespan::peak(replay, lifespan))?;
        return Ok(Identity::Settles { lifespan, population, objects, motion, peak });
    };
    let apgcode = if matches!(parts, Parts::Whole) { objects.keys().next().cloned() } else { code(replay)? };
    let measures = within_memory(measure::periodic(replay, rule, motion, clusters))?.map(Box::new);
    Ok(Identity::Periodic { motion, apgcode: apgcode.unwrap_or_default(), objects, measures })
}

/// How clusters come back all together, if they keep their distances.
fn common_motion(clusters: &[Cluster]) -> Option<Motion> {
    let (shift, generations) = clusters[0].shape.orbit.velocity();
    let period = clusters.iter().map(|cluster| &cluster.shape.orbit).try_fold(1i64, |period, orbit| {
        let factor = orbit.period() / num_integer::gcd(period, orbit.period());
        period.checked_mul(factor).filter(|_| orbit.velocity() == (shift, generations))
    })?;
    let Coordinate { x: dx, y: dy } = moved(Coordinate::default(), shift, period / generations);
    Some(Motion { period: period as u64, dx, dy })
}

fn parts_of(replay: &mut Replay<'_>, finder: &mut ClusterFinder, motion: Motion) -> Result<Parts, Error> {
    let is_unbounded = replay.seed().topology().is_unbounded();
    let cells = u64::try_from(replay.population()?).unwrap_or(u64::MAX);
    // Where one turn of the whole pattern is little work, so is any part of it.
    let is_small = cells.saturating_mul(motion.period) <= WORK / 4;
    let mut clusters = match is_unbounded && !motion.moves() && !is_small && cut::can_envelop(cells, motion.period) {
        true => cut::by_envelope(replay, finder, motion.period)?,
        false => cut::by_nearness(replay, finder, WORK)?,
    };
    if clusters.is_none() && is_unbounded && cells.saturating_mul(motion.period) <= WORK {
        let whole = |cells: Vec<_>| finder.cluster(cells.into_iter(), replay.parity(), WORK, &replay.room());
        clusters = replay.cells()?.map(whole).transpose()?.flatten().map(|cluster| vec![cluster]);
    }
    Ok(match clusters {
        Some(clusters) if is_unbounded => Parts::Clusters(clusters),
        Some(clusters) if !replay.is_like_the_plane_for(&clusters) => Parts::Whole,
        Some(clusters) if go_as_alone(replay, &clusters, motion)? => Parts::Clusters(clusters),
        _ if is_small && !is_unbounded => Parts::Whole,
        _ => Parts::NotKnown,
    })
}

/// Whether clusters do on a bounded grid what they would alone, though they may meet across its edges. It is
/// taken that they do not if a whole period is too much work.
fn go_as_alone(replay: &mut Replay<'_>, clusters: &[Cluster], motion: Motion) -> Result<bool, Error> {
    let (start, seams, mut work) = (replay.age(), replay.seams(), 4 * WORK);
    for age in 1..=motion.period {
        replay.go_to(start + age)?;
        let expected =
            sorted(clusters.iter().flat_map(|cluster| cluster.at(age as i64)).map(|cell| seams.wrapped(cell)));
        work = work.saturating_sub(expected.len() as u64 + 100);
        if work == 0 || replay.cells()? != Some(expected) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How the current generation, whose shape is `first`, comes back. It is known to after `lap` generations.
fn least_period(replay: &mut Replay<'_>, first: &Shape, lap: u64) -> Result<Motion, Error> {
    let rule = replay.seed().rule().clone();
    let range = rule.range().into();
    let (start, divisors) = (replay.age(), (1..lap).filter(|&period| lap.is_multiple_of(period)));
    // On a torus, parts can take each other's shapes. That looks like a move, but one faster than anything can go.
    let periods = divisors.chain((1..).map(|laps| laps * lap));
    for period in periods.filter(|&period| !changes_background(&rule, period)) {
        replay.go_to(start + period)?;
        if let Some(Coordinate { x: dx, y: dy }) = replay.displacement_from(first)?
            && dx.unsigned_abs().max(dy.unsigned_abs()) <= period.saturating_mul(range)
        {
            return Ok(Motion { period, dx, dy });
        }
    }
    unreachable!("there is no end to the laps")
}

/// The current generation as one object, if on the plane it does the same.
fn whole_apgcode(replay: &Replay<'_>, rule: &ListRule, motion: Motion) -> Result<String, Error> {
    let (start, mut work, population) = (u64::from(rule.is_odd(replay.parity())), 2 * WORK, replay.population()?);
    let is_affordable = &population * motion.period <= (2 * work).into();
    let (cells, room) = (if is_affordable { replay.cells_off_the_edges()? } else { None }, replay.room());
    let orbit = match cells.map(|cells| Orbit::find(&cells, start, rule, &mut work, |bytes| require_room(bytes, &room)))
    {
        Some(Err(NoOrbit::Stopped(error))) => return Err(error),
        found => found.and_then(Result::ok),
    };
    let same = (motion.period, Coordinate::new(motion.dx, motion.dy));
    Ok(match orbit.filter(|orbit| (orbit.period() as u64, orbit.shift) == same) {
        Some(orbit) => apgcode::canonical(&orbit, rule),
        None => apgcode::oversized(motion.period, motion.moves(), &population),
    })
}
