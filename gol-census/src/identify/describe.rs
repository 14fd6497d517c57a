//! Works out the answer for a pattern that has repeated or settled: its least period, its speed and its objects.

use std::collections::BTreeMap;

use gol::{BigUint, Coordinate, Error, Rectangle};

use super::lifespan;
use super::replay::{Replay, Shape};
use crate::objects::ash::{ClusterFinder, require_room};
use crate::objects::cells::Cells;
use crate::objects::cluster::{Cluster, count_objects};
use crate::objects::meetings::never_meet;
use crate::objects::list_rule::ListRule;
use crate::objects::orbit::{NoOrbit, Orbit};
use crate::{Identity, Motion, objects::apgcode};

/// Cell updates allowed for an object's phases, or for one try at cutting a generation into objects.
pub(super) const WORK: u64 = 1 << 22;
/// An object whose width and height come to this much gets no full apgcode.
const OVERSIZED: i64 = 1 << 16;

/// The identity of a pattern that, from the age `then`, is back whole after `lap` generations. Only a two-state rule
/// of range 1 has a `finder`.
pub(super) fn cycle(
    replay: &mut Replay<'_>,
    finder: Option<&mut ClusterFinder>,
    then: u64,
    lap: u64,
) -> Result<Identity, Error> {
    let lifespan = lifespan::of_cycle(replay, then, lap)?;
    replay.go_to(lifespan)?;
    let (first, population) = (replay.shape()?, replay.population()?);
    if population == BigUint::ZERO && !replay.fills_empty_space() {
        return Ok(Identity::Dies { lifespan });
    }
    let motion = least_period(replay, finder.as_ref().map(|finder| &finder.rule), &first, lap)?;
    let Some(finder) = finder else {
        return Ok(match lifespan {
            0 => Identity::Periodic { apgcode: String::new(), motion },
            _ => Identity::Settles { lifespan, population, objects: BTreeMap::new(), motion: Some(motion) },
        });
    };
    replay.go_to(lifespan)?;
    if lifespan == 0 {
        return Ok(Identity::Periodic { apgcode: whole_apgcode(replay, &finder.rule, motion)?, motion });
    }
    let clusters = clusters_of(replay.cells_off_the_edges()?, replay, finder, WORK)?;
    let objects = match clusters.filter(|clusters| replay.is_like_the_plane_for(clusters)) {
        Some(clusters) => count_objects(&clusters, &finder.rule),
        None => BTreeMap::from([(whole_apgcode(replay, &finder.rule, motion)?, 1)]),
    };
    Ok(Identity::Settles { lifespan, population, objects, motion: Some(motion) })
}

/// The identity, if the current generation is objects that never meet.
pub(super) fn ash(replay: &mut Replay<'_>, finder: &mut ClusterFinder, work: u64) -> Result<Option<Identity>, Error> {
    let clusters = clusters_of(replay.cells()?, replay, finder, work)?;
    let Some(clusters) = clusters.filter(|clusters| never_meet(clusters)) else { return Ok(None) };
    let lifespan = lifespan::of_clusters(replay, &clusters)?;
    if clusters.is_empty() {
        return Ok(Some(Identity::Dies { lifespan }));
    }
    replay.go_to(lifespan)?;
    let objects = count_objects(&clusters, &finder.rule);
    Ok(Some(Identity::Settles { lifespan, population: replay.population()?, objects, motion: None }))
}

fn clusters_of(
    cells: Option<Cells>,
    replay: &Replay<'_>,
    finder: &mut ClusterFinder,
    work: u64,
) -> Result<Option<Vec<Cluster>>, Error> {
    cells.map_or(Ok(None), |cells| finder.clusters(&cells, replay.parity(), work, &replay.room()))
}

/// How the current generation, whose shape is `first`, comes back. It is known to after `lap` generations.
fn least_period(replay: &mut Replay<'_>, rule: Option<&ListRule>, first: &Shape, lap: u64) -> Result<Motion, Error> {
    let start = replay.age();
    for period in (1..=lap).filter(|&period| lap.is_multiple_of(period) && rule.is_none_or(|rule| !rule.is_odd(period)))
    {
        replay.go_to(start + period)?;
        let later = replay.shape()?;
        if later.pattern == first.pattern {
            let [dx, dy] = [&later.corner.x - &first.corner.x, &later.corner.y - &first.corner.y].map(i64::try_from);
            return Ok(Motion { period, dx: dx.unwrap_or(i64::MAX), dy: dy.unwrap_or(i64::MAX) });
        }
    }
    unreachable!("the whole lap is a period")
}

/// The current generation as one object, if on the plane it does the same.
fn whole_apgcode(replay: &Replay<'_>, rule: &ListRule, motion: Motion) -> Result<String, Error> {
    let (start, mut work) = (u64::from(rule.is_odd(replay.parity())), WORK);
    let (cells, room) = (replay.cells_off_the_edges()?, replay.room());
    let orbit = match cells.map(|cells| Orbit::find(&cells, start, rule, &mut work, |bytes| require_room(bytes, &room)))
    {
        Some(Err(NoOrbit::Stopped(error))) => return Err(error),
        found => found.and_then(Result::ok),
    };
    if let Some(orbit) = orbit
        && (orbit.period() as u64, orbit.shift) == (motion.period, Coordinate::new(motion.dx, motion.dy))
    {
        let Rectangle { top_left: first, bottom_right: last } = orbit.extent;
        if (last.x - first.x) + (last.y - first.y) < OVERSIZED {
            return Ok(apgcode::canonical(&orbit, rule));
        }
    }
    Ok(apgcode::oversized(motion.period, motion.moves(), &replay.population()?))
}
