//! `identify`: runs a pattern until it repeats as a whole, or settles, or has used up its generations.

mod describe;
mod lifespan;
mod repeats;
mod replay;
mod trend;

use gol::{Control, Error, Universe};

use crate::objects::ash::ClusterFinder;
use crate::objects::list_rule::ListRule;
use crate::{Identity, Trend};
use describe::WORK;
use repeats::RepeatSearch;
use replay::Replay;
use trend::Populations;

/// Until the last generation, a try at cutting it into objects is allowed only this many cell updates for
/// each cell, and for each generation run.
const EARLY_WORK: u64 = 4;

/// Past its first MiB, the record of populations may take this share of the memory limit.
const SHARE_FOR_POPULATIONS: usize = 8;

const USUAL_LIMIT: u64 = 100_000;
/// A pattern has exploded when it has gained this many cells, and doubled.
const EXPLOSION: u32 = 1 << 20;

/// Says what a pattern is, running it for at most `limit` generations.
///
/// With no limit given it runs for 100,000, or until it has both doubled and gained a million cells.
///
/// Under a rule of more than two states, or of a longer range, only the whole pattern is followed. It is not cut into
/// objects, and has no apgcode.
///
/// # Errors
/// If cancelled, or at the memory limit.
pub fn identify(seed: &Universe, limit: Option<u64>, control: &Control) -> Result<Identity, Error> {
    if seed.pattern().is_empty() && !seed.rule().fills_empty_space() {
        return Ok(Identity::Dies { lifespan: 0 });
    }
    let mut replay = Replay::new(seed, control)?;
    let mut finder = ListRule::new(seed.rule()).ok().map(ClusterFinder::new);
    let (mut repeats, mut populations) = (RepeatSearch::new(seed.pattern()), Populations::default());
    let start = seed.pattern().population();
    let most_cells = limit.is_none().then(|| (&start * 2u32).max(&start + EXPLOSION));
    let (mut age, mut limit, mut next_try) = (0, limit.unwrap_or(USUAL_LIMIT), 0);
    loop {
        replay.go_to(age)?;
        let population = replay.population()?;
        if most_cells.as_ref().is_some_and(|most| population > *most) {
            limit = age;
        }
        let is_odd = finder.as_ref().is_some_and(|finder| finder.rule.is_odd(age));
        if let Some(then) = repeats.look(&mut replay, &population, is_odd)? {
            drop(repeats);
            return describe::cycle(&mut replay, finder.as_mut(), then, age - then);
        }
        if age % repeats.stride == 0 || age == limit {
            let has_recurred = populations.record(age, &population);
            control.check_memory(populations.bytes().saturating_sub(1 << 20) * SHARE_FOR_POPULATIONS)?;
            let final_trend = (age == limit).then(|| populations.trend());
            // Settled ash has a periodic population, so a try is wasted until some population recurs.
            let is_promising = (has_recurred && age >= next_try) || final_trend == Some(Trend::Irregular);
            if let Some(finder) = finder.as_mut().filter(|_| is_promising && seed.topology().is_unbounded()) {
                let size = u64::try_from(&population + age + 4096u32).unwrap_or(WORK).min(WORK);
                let work = if age == limit { WORK } else { WORK.min(EARLY_WORK * size) };
                if let Some(identity) = describe::ash(&mut replay, finder, work)? {
                    return Ok(identity);
                }
                next_try = age + age / 8;
            }
            if let Some(trend) = final_trend {
                return Ok(Identity::Unknown { generations: limit, population, trend });
            }
        }
        age = limit.min(repeats.next_age(age));
    }
}
