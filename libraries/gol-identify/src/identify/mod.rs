//! `identify`: runs a pattern until it repeats, settles, is seen to grow, or has used up its
//! generations.

mod cut;
mod describe;
mod lifespan;
mod listing;
mod measure;
mod seams;
mod small;
mod watch;

use gol::{BigUint, Control, Error, RepeatSearch, Universe};
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;

use crate::growth::{self, Outlook};
use crate::run::Run;
use crate::{Growth, Identity, Peak, Trend};
pub use small::identify_small;
use watch::Watch;

/// The generations between looks at a small pattern, and at a large one. Common periods divide
/// them.
const LONG_STRIDE: u64 = 240;
const SHORT_STRIDE: u64 = 12;
/// From this many distinct blocks, a pattern is large.
const LARGE_PATTERN: usize = 1000;
/// A check for a repeat runs ahead by a few dozen generations, so the second is made no sooner than
/// this.
const SECOND_CHECK: u64 = 48;
const USUAL_LIMIT: u64 = 100_000;
/// A pattern has exploded when it has gained this many cells, and doubled.
const EXPLOSION: u32 = 1 << 20;
/// Growth is looked for once this many cells have been run for a generation, or at the limit if
/// that comes first.
const EFFORT_BEFORE_GROWTH: i128 = 1 << 24;

/// Says what a pattern is, following it for at most `limit` generations.
///
/// With no limit given it follows it for 100,000, or until it has both doubled and gained a million
/// cells. On the unbounded plane it also looks far ahead for [`Growth`], with a few seconds' work
/// at most. That does not depend on the limit.
///
/// Under a rule of more than two states, or of a longer range, only the whole pattern is followed.
/// It is not cut into objects, and has no apgcode.
///
/// # Errors
/// If cancelled, or at the memory limit.
pub fn identify(seed: &Universe, limit: Option<u64>, control: &Control) -> Result<Identity, Error> {
    if seed.pattern().is_empty() && !seed.rule().fills_empty_space() {
        return Ok(Identity::Dies {
            lifespan: 0,
            peak: Some(Peak {
                population: BigUint::ZERO,
                generation: 0,
            }),
        });
    }
    // Near the origin, the cells of any pattern that is not itself huge can be listed in 64 bits.
    let seed = &if seed.topology().is_unbounded() {
        seed.placed_at(0, 0, control)?
    } else {
        seed.clone()
    };
    let mut run = Run::to_study(seed, control)?;
    let stride = if seed.pattern().distinct_block_count() < LARGE_PATTERN {
        LONG_STRIDE
    } else {
        SHORT_STRIDE
    };
    let mut next_check = 0;
    let mut finder = ListRule::new(seed.rule()).ok().map(ClusterFinder::new);
    let mut repeats = RepeatSearch::new(seed.clone());
    let mut watch = Watch::default();
    let mut outlook = None;
    let start = seed.pattern().population();
    let is_unbounded = seed.topology().is_unbounded();
    // Looking ahead takes HashLife, which has no longer range.
    let can_look_ahead = is_unbounded && seed.rule().as_transition().is_some();
    let most_cells = limit
        .is_none()
        .then(|| (&start * 2u32).max(&start + EXPLOSION));
    let mut age = 0;
    let mut end = limit.unwrap_or(USUAL_LIMIT);
    loop {
        let generation = seed.generation() + age;
        repeats.mark_up_to(&mut run.rewindable, &generation)?;
        run.go_to(age)?;
        let population = run.exact_population()?;
        if most_cells.as_ref().is_some_and(|most| population > *most) {
            end = age;
        }
        if age >= next_check || age == end {
            if let Some(repeat) = repeats.check(&mut run.rewindable, &generation)?
                && &repeat.start + &repeat.period <= seed.generation() + end
            {
                return describe::cycle(&mut run, finder.as_mut(), &repeat);
            }
            next_check = SECOND_CHECK.max(2 * age);
            run.go_to(age)?;
        }
        watch.record(age, &population, control)?;
        if can_look_ahead
            && outlook.is_none()
            && (age == end || watch.effort > EFFORT_BEFORE_GROWTH)
        {
            let room = run.room().with_progress(|_| {});
            outlook = Some(growth::look_ahead(run.seed(), finder.as_mut(), &room)?);
        }
        if is_unbounded
            && let Some(finder) = &mut finder
            && let Some(clusters) = watch.try_to_cut(&run, finder, outlook.as_ref(), end)?
        {
            return describe::ash(&mut run, &finder.rule, clusters);
        }
        // Regular growth need not be watched. With no limit named, faster growth is followed until
        // it explodes.
        let is_growing =
            |growth: &Growth| limit.is_some() || matches!(growth, Growth::Linear { .. });
        if age == end
            || outlook
                .as_ref()
                .is_some_and(|outlook| outlook.growth.as_ref().is_some_and(is_growing))
        {
            return unknown(&mut run, end, &watch, outlook);
        }
        age = end.min(age + stride);
    }
}

fn unknown(
    run: &mut Run,
    generations: u64,
    watch: &Watch,
    outlook: Option<Outlook>,
) -> Result<Identity, Error> {
    run.go_to(generations)?;
    let population = run.exact_population()?;
    let own = Trend::of(&watch.samples);
    let (trend, growth) = match outlook {
        Some(outlook) if outlook.agrees_with(generations, &population) => {
            (outlook.trend, outlook.growth)
        }
        _ => (own, None),
    };
    Ok(Identity::Unknown {
        generations,
        population,
        trend,
        growth,
    })
}
