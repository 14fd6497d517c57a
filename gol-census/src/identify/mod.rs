//! Runs a pattern until it repeats, settles, or reaches the limit.
//!
//! The first generations are taken one at a time and remembered, and the rest in strides of that many.
//! A stride that lands on a remembered shape gives the period, however long it is.

mod lifespan;
mod run;

use std::collections::BTreeMap;

use gol::{BigUint, Control, Coordinate, Error, Pattern, Universe};
use hashbrown::{HashMap, HashSet};

use crate::ash::{Sieve, never_meet};
use crate::law::Law;
use crate::orbit::Orbit;
use crate::{Identity, Motion, Trend, apgcode};
use run::{Run, Shape};

/// Generations remembered, for a small pattern and for a large one. Common periods divide them.
const STRIDES: (u64, u64) = (240, 12);
/// Cell updates allowed for an object's phases, or for one try at cutting a generation into objects.
const WORK: u64 = 1 << 22;
/// Until the last generation, tries are allowed only this many for each cell, and for each generation run.
const EARLY_WORK: u64 = 4;

const USUAL_LIMIT: u64 = 100_000;
/// A pattern has exploded when it has gained this many cells, and doubled.
const EXPLOSION: u32 = 1 << 20;

/// Says what a pattern is, running it for at most `limit` generations.
///
/// With no limit given it runs for 100,000, or until it has both doubled and gained a million cells.
///
/// # Errors
/// If cancelled, or at the memory limit.
pub fn identify(seed: &Universe, limit: Option<u64>, control: &Control) -> Result<Identity, Error> {
    if seed.pattern().is_empty() {
        return Ok(Identity::Dies { lifespan: 0 });
    }
    let stride = if seed.pattern().distinct_block_count() < 1000 { STRIDES.0 } else { STRIDES.1 };
    let mut search = Search { run: Run::new(seed, control)?, sieve: Sieve::new(Law::new(seed.rule())?) };
    // Shapes, each with the parity of its generation where that matters.
    let mut early: HashMap<(Pattern, bool), u64> = HashMap::new();
    let mut early_populations = HashSet::new();
    let mut kept: Option<(Pattern, BigUint, u64)> = None;
    let (mut populations, mut seen, mut next_try) = (Vec::new(), HashSet::new(), 0);
    let start = seed.pattern().population();
    let most_cells = limit.is_none().then(|| (&start * 2u32).max(&start + EXPLOSION));
    let (mut age, mut limit) = (0, limit.unwrap_or(USUAL_LIMIT));
    loop {
        search.run.go_to(age)?;
        let population = search.run.population()?;
        if most_cells.as_ref().is_some_and(|most| population > *most) {
            limit = age;
        }
        let is_odd = search.sieve.law.is_odd(age);
        let is_kept = age >= stride && age % stride == 0 && (age / stride).is_power_of_two();
        let may_match =
            early_populations.contains(&population) || kept.as_ref().is_some_and(|(_, then, _)| *then == population);
        if age < stride || is_kept || may_match {
            let shape = search.run.shape()?.pattern;
            let from_kept = kept.as_ref().filter(|(pattern, ..)| *pattern == shape && !is_odd).map(|&(.., then)| then);
            if let Some(then) = early.get(&(shape.clone(), is_odd)).copied().or(from_kept) {
                return search.repeats(then, age - then);
            }
            if age < stride {
                early.insert((shape, is_odd), age);
                early_populations.insert(population.clone());
            } else if is_kept {
                kept = Some((shape, population.clone(), age));
            }
        }
        if age % stride == 0 || age == limit {
            populations.push((age as f64, u64::try_from(&population).map_or(f64::MAX, |count| count as f64)));
            let final_trend = (age == limit).then(|| trend(&populations));
            // Settled ash has a periodic population, so a try is wasted until some population recurs.
            let is_promising =
                (!seen.insert(population.clone()) && age >= next_try) || final_trend == Some(Trend::Irregular);
            if is_promising && seed.topology().is_unbounded() {
                let size = u64::try_from(&population + age + 4096u32).unwrap_or(WORK).min(WORK);
                if let Some(identity) = search.settled(if age == limit { WORK } else { WORK.min(EARLY_WORK * size) })? {
                    return Ok(identity);
                }
                next_try = age + age / 8;
            }
            if let Some(trend) = final_trend {
                return Ok(Identity::Unknown { generations: limit, population, trend });
            }
        }
        age = limit.min(age + if age < stride { 1 } else { stride });
    }
}

/// From the population at several ages, by its slope in the last four stretches.
fn trend(populations: &[(f64, f64)]) -> Trend {
    let samples = Vec::from_iter(populations.iter().rev().step_by((populations.len() / 8).max(1)).take(5));
    let slopes = Vec::from_iter(samples.array_windows().map(|[late, early]| (late.1 - early.1) / (late.0 - early.0)));
    let [last, .., first] = slopes[..] else { return Trend::Irregular };
    match (slopes.iter().all(|&slope| slope > 0.0), last / first) {
        (true, 0.75..1.3) => Trend::SteadyGrowth,
        (true, 1.3..) => Trend::FasterGrowth,
        _ => Trend::Irregular,
    }
}

struct Search<'a> {
    run: Run<'a>,
    sieve: Sieve,
}

impl Search<'_> {
    /// The whole pattern at `then` is back after `lap` generations.
    fn repeats(&mut self, then: u64, lap: u64) -> Result<Identity, Error> {
        let lifespan = lifespan::of_cycle(&mut self.run, then, lap)?;
        self.run.go_to(lifespan)?;
        let (first, population) = (self.run.shape()?, self.run.population()?);
        if population == BigUint::ZERO {
            return Ok(Identity::Dies { lifespan });
        }
        let motion = self.least_period(&first, lifespan, lap)?;
        self.run.go_to(lifespan)?;
        if lifespan == 0 {
            return Ok(Identity::Periodic { apgcode: self.whole_apgcode(motion)?, motion });
        }
        let groups =
            self.run.cells_off_the_edges()?.and_then(|cells| self.sieve.groups(&cells, self.run.parity(), WORK));
        let objects = match groups.filter(|groups| self.run.is_like_the_plane_for(groups)) {
            Some(groups) => count(groups.iter().flat_map(|group| group.apgcodes(&self.sieve.law))),
            None => count([&self.whole_apgcode(motion)?]),
        };
        Ok(Identity::Settles { lifespan, population, objects })
    }

    fn least_period(&mut self, first: &Shape, start: u64, lap: u64) -> Result<Motion, Error> {
        for period in (1..=lap).filter(|&period| lap.is_multiple_of(period) && !self.sieve.law.is_odd(period)) {
            self.run.go_to(start + period)?;
            let later = self.run.shape()?;
            if later.pattern == first.pattern {
                let [dx, dy] =
                    [&later.corner.x - &first.corner.x, &later.corner.y - &first.corner.y].map(i64::try_from);
                return Ok(Motion { period, dx: dx.unwrap_or(i64::MAX), dy: dy.unwrap_or(i64::MAX) });
            }
        }
        unreachable!("the whole lap is a period")
    }

    /// The current generation as one object, if on the plane it does the same.
    fn whole_apgcode(&self, motion: Motion) -> Result<String, Error> {
        let (law, shift) = (&self.sieve.law, Coordinate::new(motion.dx, motion.dy));
        let start = u64::from(law.is_odd(self.run.parity()));
        let orbit =
            self.run.cells_off_the_edges()?.and_then(|cells| Orbit::find(&cells, start, law, &mut { WORK }).ok());
        let is_small =
            |orbit: &Orbit| orbit.corners[1].x - orbit.corners[0].x + orbit.corners[1].y - orbit.corners[0].y < 1 << 16;
        Ok(
            match orbit
                .filter(|orbit| (orbit.period() as u64, orbit.shift) == (motion.period, shift) && is_small(orbit))
            {
                Some(orbit) => apgcode::canonical(&orbit, law),
                None => apgcode::oversized(motion.period, motion.moves(), &self.run.population()?),
            },
        )
    }

    /// The identity, if the current generation is objects that never meet.
    fn settled(&mut self, work: u64) -> Result<Option<Identity>, Error> {
        let groups = self.run.cells()?.and_then(|cells| self.sieve.groups(&cells, self.run.parity(), work));
        let Some(groups) = groups.filter(|groups| never_meet(groups)) else { return Ok(None) };
        let lifespan = lifespan::of_groups(&mut self.run, &groups)?;
        self.run.go_to(lifespan)?;
        let objects = count(groups.iter().flat_map(|group| group.apgcodes(&self.sieve.law)));
        Ok(Some(match objects.is_empty() {
            true => Identity::Dies { lifespan },
            false => Identity::Settles { lifespan, population: self.run.population()?, objects },
        }))
    }
}

fn count<'a>(apgcodes: impl IntoIterator<Item = &'a String>) -> BTreeMap<String, u64> {
    let mut objects = BTreeMap::new();
    apgcodes.into_iter().for_each(|apgcode| *objects.entry(apgcode.clone()).or_default() += 1);
    objects
}
