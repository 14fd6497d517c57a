//! The main loop of [`identify`]: runs a pattern until it repeats, settles, is seen to grow, or
//! reaches the limit on generations.
//!
//! The *seed* is the pattern as it was given, and an *age* is a number of generations since the
//! seed. At regular intervals, the loop makes an *examination*, which asks three questions:
//!
//! 1. Has the pattern repeated as a whole?
//! 2. Has it settled into *clusters*: parts that each repeat alone, and that will never meet?
//! 3. Does it grow regularly? This is answered once, by a separate run far into the future, which
//!    is called the *look-ahead*.

use gol::{BigUint, Control, Error, Repeat, RepeatSearch, Universe};
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;

use super::describe;
use super::history::PopulationHistory;
use super::schedule::ClusteringSchedule;
use super::small::small_orbit;
use crate::growth::LookAhead;
use crate::run::PatternRun;
use crate::{Growth, Identity, Motion, Peak};

/// The number of generations between examinations of a small pattern. A longer stride spends less
/// time on examining, but runs further past the answer. It is a multiple of the common periods, so
/// a settled pattern usually has the same population at every examination.
const SMALL_PATTERN_STRIDE: u64 = 240;
/// The number of generations between examinations of a large pattern, which is costly to run
/// further than necessary. It is a multiple of the periods 2, 3, 4 and 6.
const LARGE_PATTERN_STRIDE: u64 = 12;
/// A pattern counts as large if it has at least this many distinct 64x64 blocks.
const LARGE_PATTERN_BLOCKS: usize = 1000;
/// The first check for a repeat is at age 0, and runs ahead by a few dozen generations. So a second
/// check would be wasted before this age.
const MIN_AGE_OF_SECOND_REPEAT_CHECK: u64 = 48;
/// The work that is risked on the seed being small and periodic. It is enough for most of the
/// common objects, and takes less time than the first check for a repeat.
const MAX_CELL_UPDATES_FOR_SMALL_ORBIT: u64 = 1 << 12;
/// The limit on generations if the caller gives none.
const DEFAULT_MAX_GENERATIONS: u64 = 100_000;
/// A pattern has *exploded* when it has gained more than this many cells, and has also doubled.
const EXPLOSION_GAIN_IN_CELLS: u32 = 1 << 20;
/// The look-ahead can take seconds, which would be wasted on a pattern that settles soon. So it
/// waits until the main run has made more than this many cell updates, or has reached its limit.
/// Each alive cell counts as one update in each generation.
const CELL_UPDATES_BEFORE_LOOK_AHEAD: i128 = 1 << 24;

/// Says what a pattern is, running it for at most `limit` generations.
///
/// If `limit` is `None`, the pattern is run for 100,000 generations, or until it has both doubled
/// and gained a million cells. On the unbounded plane, it is also run far ahead to look for
/// [`Growth`]. That takes a few seconds at most, and does not depend on `limit`.
///
/// If the rule has more than two states, or a neighbourhood larger than 3x3, the pattern is only
/// studied as a whole. It is not divided into objects, and has no [apgcode](crate#terms).
///
/// # Errors
/// If the work is cancelled, or reaches the memory limit.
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
    // Moving the pattern to the origin lets its coordinates fit in 64 bits, unless it is huge.
    let seed = if seed.topology().is_unbounded() {
        seed.placed_at(0, 0, control)?
    } else {
        seed.clone()
    };
    let stride = if seed.pattern().distinct_block_count() < LARGE_PATTERN_BLOCKS {
        SMALL_PATTERN_STRIDE
    } else {
        LARGE_PATTERN_STRIDE
    };

    let mut search = IdentitySearch::new(&seed, limit, control)?;
    if let Some(identity) = search.check_for_small_orbit()? {
        return Ok(identity);
    }
    let mut age = 0;
    loop {
        if let Some(identity) = search.examine(age)? {
            return Ok(identity);
        }
        age = (age + stride).min(search.final_age);
    }
}

/// The state of one call of [`identify`].
struct IdentitySearch<'a> {
    seed: &'a Universe,
    control: &'a Control,
    run: PatternRun,
    /// Whether the caller gave a limit on generations.
    has_limit: bool,
    /// The age of the last examination.
    final_age: u64,
    repeat_search: RepeatSearch,
    next_repeat_check_age: u64,
    history: PopulationHistory,
    clustering_schedule: ClusteringSchedule,
    /// This is `None` unless the rule has two states and a 3x3 neighbourhood.
    cluster_finder: Option<ClusterFinder>,
    /// This is `None` until the look-ahead has been run.
    look_ahead: Option<LookAhead>,
    /// The population above which the pattern has exploded.
    explosion_threshold: BigUint,
}

impl<'a> IdentitySearch<'a> {
    fn new(seed: &'a Universe, limit: Option<u64>, control: &'a Control) -> Result<Self, Error> {
        let population = seed.pattern().population();
        let doubled = &population * 2u32;
        Ok(Self {
            seed,
            control,
            run: PatternRun::for_analysis(seed, control)?,
            has_limit: limit.is_some(),
            final_age: limit.unwrap_or(DEFAULT_MAX_GENERATIONS),
            repeat_search: RepeatSearch::new(seed.clone()),
            next_repeat_check_age: 0,
            history: PopulationHistory::default(),
            clustering_schedule: ClusteringSchedule::default(),
            cluster_finder: ListRule::new(seed.rule()).ok().map(ClusterFinder::new),
            look_ahead: None,
            explosion_threshold: doubled.max(population + EXPLOSION_GAIN_IN_CELLS),
        })
    }

    /// Returns the identity of a seed that is small and periodic. Running it as a list of cells
    /// shows that much sooner than the search for a repeat does.
    fn check_for_small_orbit(&mut self) -> Result<Option<Identity>, Error> {
        let Some(finder) = &mut self.cluster_finder else {
            return Ok(None);
        };
        let Some(orbit) = small_orbit(self.seed, &finder.rule, MAX_CELL_UPDATES_FOR_SMALL_ORBIT)
        else {
            return Ok(None);
        };
        let motion = Motion::new(orbit.period() as u64, orbit.shift);
        if motion.period > self.final_age {
            return Ok(None);
        }
        let lifespan = 0;
        describe::from_motion(&mut self.run, Some(finder), lifespan, motion).map(Some)
    }

    /// Advances the pattern to `age`. Returns its identity, or `None` if the search must go on.
    fn examine(&mut self, age: u64) -> Result<Option<Identity>, Error> {
        // Let the search for a repeat record some of the generations before `age` now, while the
        // run passes them. Otherwise its next check would have to run them again.
        let generation = self.seed.generation() + age;
        self.repeat_search
            .mark_up_to(&mut self.run.rewindable, &generation)?;
        self.run.go_to(age)?;

        let population = self.run.exact_population()?;
        if !self.has_limit && population > self.explosion_threshold {
            // The pattern has exploded, so this examination is the last.
            self.final_age = age;
        }

        if let Some(repeat) = self.check_for_repeat_if_due(age)? {
            let finder = self.cluster_finder.as_mut();
            let identity = describe::from_repeat(&mut self.run, finder, &repeat)?;
            return Ok(Some(identity));
        }

        self.history.record(age, &population, self.control)?;
        self.look_ahead_if_due(age)?;

        if let Some(identity) = self.check_for_clusters_if_due()? {
            return Ok(Some(identity));
        }
        if age == self.final_age || self.can_skip_to_final_age() {
            return Ok(Some(self.report_at_final_age()?));
        }
        Ok(None)
    }

    /// Checks whether the pattern has repeated as a whole. A check is due each time that the age
    /// has doubled, and at the final age. If this returns `None`, the run is still at `age`.
    fn check_for_repeat_if_due(&mut self, age: u64) -> Result<Option<Repeat>, Error> {
        let is_due = age >= self.next_repeat_check_age || age == self.final_age;
        if !is_due {
            return Ok(None);
        }

        let generation = self.seed.generation() + age;
        let repeat = self
            .repeat_search
            .check(&mut self.run.rewindable, &generation)?;
        if let Some(repeat) = repeat {
            // The check runs ahead, so it can find a repeat that lies past the final age. Such a
            // repeat does not count.
            let end_of_first_period = &repeat.start + &repeat.period;
            let final_generation = self.seed.generation() + self.final_age;
            if end_of_first_period <= final_generation {
                return Ok(Some(repeat));
            }
        }

        self.next_repeat_check_age = (2 * age).max(MIN_AGE_OF_SECOND_REPEAT_CHECK);
        self.run.go_to(age)?;
        Ok(None)
    }

    /// Runs the look-ahead, if it is possible and due, and has not been run yet.
    fn look_ahead_if_due(&mut self, age: u64) -> Result<(), Error> {
        // The look-ahead uses HashLife, which needs the rule as a `Transition`: a function of 3x3
        // cells. A rule with a larger neighbourhood has none.
        let hashlife_supports_rule = self.seed.rule().as_transition().is_some();
        let is_possible = hashlife_supports_rule && self.seed.topology().is_unbounded();
        let is_due =
            age == self.final_age || self.history.cell_updates() > CELL_UPDATES_BEFORE_LOOK_AHEAD;
        if is_possible && is_due && self.look_ahead.is_none() {
            let silent_control = self.run.remaining_control().with_progress(|_| {});
            let finder = self.cluster_finder.as_mut();
            self.look_ahead = Some(LookAhead::run(self.seed, finder, &silent_control)?);
        }
        Ok(())
    }

    /// Returns the pattern's identity if an attempt to divide it into clusters is due and succeeds.
    fn check_for_clusters_if_due(&mut self) -> Result<Option<Identity>, Error> {
        if !self.seed.topology().is_unbounded() {
            return Ok(None);
        }
        let Some(finder) = &mut self.cluster_finder else {
            return Ok(None);
        };
        let clusters = self.clustering_schedule.attempt_if_due(
            &self.run,
            finder,
            &self.history,
            self.look_ahead.as_ref(),
            self.final_age,
        )?;
        let Some(clusters) = clusters else {
            return Ok(None);
        };
        let identity = describe::from_clusters(&mut self.run, &finder.rule, clusters)?;
        Ok(Some(identity))
    }

    /// Whether the look-ahead has found regular growth, so that no more ages need be examined.
    fn can_skip_to_final_age(&self) -> bool {
        let Some(look_ahead) = &self.look_ahead else {
            return false;
        };
        match look_ahead.growth {
            Some(Growth::Linear { .. }) => true,
            // Without a limit, the run must stop when the pattern explodes, at an age not yet
            // known.
            Some(Growth::Quadratic { .. }) => self.has_limit,
            None => false,
        }
    }

    /// Advances to the final age, and reports the pattern as unknown. The report has any regular
    /// growth that the look-ahead found.
    fn report_at_final_age(&mut self) -> Result<Identity, Error> {
        self.run.go_to(self.final_age)?;
        let population = self.run.exact_population()?;
        let (trend, growth) = match self.look_ahead.take() {
            Some(look_ahead) if look_ahead.is_consistent_with(self.final_age, &population) => {
                (look_ahead.trend, look_ahead.growth)
            }
            _ => (self.history.trend(), None),
        };
        Ok(Identity::Unknown {
            generations: self.final_age,
            population,
            trend,
            growth,
        })
    }
}
