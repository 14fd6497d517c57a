//! `identify`: runs a pattern until it repeats, settles, is seen to grow, or has used up its generations.

mod cut;
mod describe;
mod lifespan;
mod measure;
mod repeats;
mod replay;
mod seams;
mod shape;
mod small;
mod watch;

use gol::{BigUint, Control, Error, Rule, Universe};

use crate::growth::{self, Outlook};
use crate::objects::finder::ClusterFinder;
use crate::objects::list_rule::ListRule;
use crate::{Growth, Identity, Peak, Trend};
use repeats::RepeatSearch;
use replay::Replay;
pub use small::identify_small;
use watch::Watch;

const USUAL_LIMIT: u64 = 100_000;
/// A pattern has exploded when it has gained this many cells, and doubled.
const EXPLOSION: u32 = 1 << 20;
/// Growth is looked for once this many cells have been run for a generation, or at the limit if that comes first.
const EFFORT_BEFORE_GROWTH: i128 = 1 << 24;

/// Says what a pattern is, following it for at most `limit` generations.
///
/// With no limit given it follows it for 100,000, or until it has both doubled and gained a million cells. On the
/// unbounded plane it also looks far ahead for [`Growth`], with a few seconds' work at most. That does not depend on
/// the limit.
///
/// Under a rule of more than two states, or of a longer range, only the whole pattern is followed. It is not cut into
/// objects, and has no apgcode.
///
/// # Errors
/// If cancelled, or at the memory limit.
pub fn identify(seed: &Universe, limit: Option<u64>, control: &Control) -> Result<Identity, Error> {
    if seed.pattern().is_empty() && !seed.rule().fills_empty_space() {
        return Ok(Identity::Dies { lifespan: 0, peak: Some(Peak { population: BigUint::ZERO, generation: 0 }) });
    }
    let mut replay = Replay::new(seed, control)?;
    let mut finder = ListRule::new(seed.rule()).ok().map(ClusterFinder::new);
    let (mut repeats, mut watch, mut outlook) = (RepeatSearch::new(seed.pattern()), Watch::default(), None);
    let (start, is_unbounded) = (seed.pattern().population(), seed.topology().is_unbounded());
    // Looking ahead takes HashLife, which has no longer range.
    let can_look_ahead = is_unbounded && seed.rule().as_transition().is_some();
    let most_cells = limit.is_none().then(|| (&start * 2u32).max(&start + EXPLOSION));
    let (mut age, mut end) = (0, limit.unwrap_or(USUAL_LIMIT));
    loop {
        replay.go_to(age)?;
        let population = replay.population()?;
        if most_cells.as_ref().is_some_and(|most| population > *most) {
            end = age;
        }
        let is_odd = changes_background(seed.rule(), age);
        if let Some(then) = repeats.look(&mut replay, &population, is_odd)? {
            drop(repeats);
            return describe::cycle(&mut replay, finder.as_mut(), then, age - then);
        }
        if age % repeats.stride == 0 || age == end {
            watch.record(age, &population, control)?;
            if can_look_ahead && outlook.is_none() && (age == end || watch.effort > EFFORT_BEFORE_GROWTH) {
                let room = replay.room().with_progress(|_| {});
                outlook = Some(growth::look_ahead(replay.seed(), finder.as_mut(), &room)?);
            }
            if is_unbounded
                && let Some(finder) = &mut finder
                && let Some(clusters) = watch.try_to_cut(&replay, finder, outlook.as_ref(), end)?
            {
                return describe::ash(&mut replay, &finder.rule, clusters);
            }
            // Regular growth need not be watched. With no limit named, faster growth is followed until it explodes.
            let is_growing = |growth: &Growth| limit.is_some() || matches!(growth, Growth::Linear { .. });
            if age == end || outlook.as_ref().is_some_and(|outlook| outlook.growth.as_ref().is_some_and(is_growing)) {
                return unknown(&mut replay, end, &watch, outlook);
            }
        }
        age = end.min(repeats.next_age(age));
    }
}

/// Whether empty space is in another state after so many generations. No pattern can then have come back.
fn changes_background(rule: &Rule, generations: u64) -> bool {
    generations % 2 == 1 && rule.background_flashes()
}

fn unknown(
    replay: &mut Replay<'_>,
    generations: u64,
    watch: &Watch,
    outlook: Option<Outlook>,
) -> Result<Identity, Error> {
    replay.go_to(generations)?;
    let (population, own) = (replay.population()?, Trend::of(&watch.samples));
    let (trend, growth) = match outlook {
        Some(outlook) if outlook.agrees_with(generations, &population) => (outlook.trend, outlook.growth),
        _ => (own, None),
    };
    Ok(Identity::Unknown { generations, population, trend, growth })
}
