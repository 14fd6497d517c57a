//! Finds the first generation that repeats an earlier one, while looking at few of them.
//!
//! ```text
//! marks   |   |   |     |     |     |        |        |
//! sweep                                                 ::::::::
//! ```
//!
//! The run is *marked* now and then, at gaps of about the square root of its age. To check a
//! generation, each one from there on is compared with the marks, for as long as the widest gap. If
//! the pattern has repeated by then, one of them is a whole period after a mark, whatever the
//! period. This is the baby-step giant-step method.
//!
//! A mark has only some populations and a size, which cost next to nothing. Cells are compared
//! where those agree.

use std::collections::{HashMap, HashSet};

use gol_core::{BigInt, BigUint, Bounds, Coordinate, Error, Universe};

use super::shift::{hash, hash_of, shift_between};
use crate::rewindable::{Rewindable, bisect};

/// A mark has the populations of these generations from its own. Tiles take four at a time.
const SAMPLES: [usize; 3] = [0, 4, 8];
/// Gaps are this times a power of two. Common periods divide it, and HashLife leaps it in two
/// steps.
const MIN_GAP: u32 = 24;
/// From this age, a pattern that is spreading is shown not to repeat by its size alone.
const OLD: u32 = 1 << 13;
/// That takes about so many looks, and then as many more at most.
const LOOKS: u32 = 128;
const BYTES_PER_MARK: usize = 160;

/// How a pattern first comes back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Repeat {
    /// The first generation that comes back.
    pub start: BigUint,
    /// How many generations later it does.
    pub period: BigUint,
    /// How far it has moved by then.
    pub shift: Coordinate<BigInt>,
}

#[derive(Debug)]
struct Mark {
    generation: BigUint,
    /// Hashes, of its [`SAMPLES`] and of its width and height.
    populations: u64,
    size: u64,
    /// The hash of its cells, once that has been needed.
    shape: Option<u64>,
}

/// The search for the first generation of a run that has a [shift from](crate::shift_between) an
/// earlier one. From then on the pattern repeats for ever.
///
/// It is for a run that has other work to do on its way. [`first_repeat`](crate::first_repeat) is
/// simpler.
#[derive(Debug)]
pub struct RepeatSearch {
    seed: Universe,
    marks: Vec<Mark>,
    /// No generation before this repeats an earlier one.
    unchecked: BigUint,
    /// No generation that has been marked or outgrown has a greater width and height together.
    most_size: BigUint,
    /// Whether its size has yet to fail as a proof.
    may_outgrow: bool,
}

impl RepeatSearch {
    /// A search in a run from this seed.
    pub fn new(seed: Universe) -> Self {
        let unchecked = seed.generation().clone();
        let may_outgrow = seed.topology().is_unbounded();
        Self {
            seed,
            marks: Vec::new(),
            unchecked,
            most_size: BigUint::ZERO,
            may_outgrow,
        }
    }

    /// The gap after a mark at this generation.
    fn gap(&self, generation: &BigUint) -> BigUint {
        let root = ((generation - self.seed.generation()) / 2u32).sqrt();
        BigUint::from(MIN_GAP) << (root / MIN_GAP).bits().saturating_sub(1)
    }

    /// A check runs past the end of its stretch, so a shorter stretch than this is not worth one.
    pub(crate) fn shortest_stretch(&self, from: &BigUint) -> BigUint {
        if self.goes_by_size(from) {
            (from - self.seed.generation()) / 16u32
        } else {
            self.gap(from) * 8u32
        }
    }

    /// The last generation that a check up to `to` looks at.
    pub(crate) fn reach(&self, to: &BigUint) -> BigUint {
        to + self.gap(to) + 2 * SAMPLES[2]
    }

    fn goes_by_size(&self, from: &BigUint) -> bool {
        self.may_outgrow && from - self.seed.generation() > OLD.into()
    }

    /// The first repeat, if it is no later than `to`. It may be found even if it is a little later.
    /// The run may be left at any generation.
    ///
    /// # Errors
    /// If cancelled, or at a limit.
    pub fn check(&mut self, run: &mut Rewindable, to: &BigUint) -> Result<Option<Repeat>, Error> {
        self.mark_up_to(run, to)?;
        run.keep_generation(to)?;
        if let Some((in_cycle, multiple)) = self.sweep(run, to)? {
            return self.pin_down(run, &in_cycle, multiple).map(Some);
        }
        self.unchecked = to + 1u32;
        Ok(None)
    }

    /// As [`check`](Self::check), but an old pattern that is spreading is not marked, so that
    /// HashLife can leap.
    pub(crate) fn check_in_leaps(
        &mut self,
        run: &mut Rewindable,
        to: &BigUint,
    ) -> Result<Option<Repeat>, Error> {
        if self.goes_by_size(&self.unchecked) {
            if self.outgrows(run, to)? {
                self.unchecked = to + 1u32;
                return Ok(None);
            }
            self.may_outgrow = false;
        }
        self.check(run, to)
    }

    /// A pattern that has repeated never gets larger than it has been. Between two looks it can
    /// have grown only so much, so a larger size soon after `to` shows that it had not repeated by
    /// then.
    fn outgrows(&mut self, run: &mut Rewindable, to: &BigUint) -> Result<bool, Error> {
        let stride = BigUint::from(1u32) << ((to - self.seed.generation()) / LOOKS / 4u32).bits();
        let mut generation = &self.unchecked - 1u32;
        while generation < *to {
            let bounds = run.bounds_at(&generation)?;
            self.allow_for(bounds.as_ref(), &stride);
            generation += &stride;
        }
        run.keep_generation(to)?;
        for looks in 1..=LOOKS {
            if size_of(run.bounds_at(&(to + &stride * looks))?.as_ref()) > self.most_size {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes note of how large a pattern with these bounds can get in so many generations.
    fn allow_for(&mut self, bounds: Option<&Bounds>, generations: &BigUint) {
        let most = size_of(bounds) + generations * 4u32 * u32::from(self.seed.rule().range());
        self.most_size = most.max(std::mem::take(&mut self.most_size));
    }

    /// Takes the notes that a later [`check`](Self::check) needs of the generations up to `to`.
    /// Call it before the run goes on to there, or the check must run them again.
    ///
    /// # Errors
    /// If cancelled, or at a limit.
    pub fn mark_up_to(&mut self, run: &mut Rewindable, to: &BigUint) -> Result<(), Error> {
        loop {
            let last = self.marks.last().map(|mark| &mark.generation);
            let generation =
                last.map_or(self.seed.generation().clone(), |last| last + self.gap(last));
            if &generation + SAMPLES[2] > *to {
                return Ok(());
            }
            run.room().check_memory(self.marks.len() * BYTES_PER_MARK)?;
            let bounds = self.bounds_at(run, &generation)?;
            let populations = SAMPLES
                .iter()
                .map(|later| run.population_at(&(&generation + *later)));
            let populations = hash(populations.collect::<Result<Vec<_>, _>>()?);
            self.mark(generation, populations, bounds.as_ref());
        }
    }

    fn mark(&mut self, generation: BigUint, populations: u64, bounds: Option<&Bounds>) {
        self.allow_for(bounds, &(self.gap(&generation) + SAMPLES[2]));
        self.marks.push(Mark {
            generation,
            populations,
            size: dimensions(bounds),
            shape: None,
        });
    }

    /// On a torus or a tube, a shift can change the bounds' size.
    fn bounds_at(
        &self,
        run: &mut Rewindable,
        generation: &BigUint,
    ) -> Result<Option<Bounds>, Error> {
        if self.seed.topology().is_unbounded() {
            run.bounds_at(generation)
        } else {
            Ok(None)
        }
    }

    /// A generation that comes back, and some multiple of its period.
    fn sweep(
        &mut self,
        run: &mut Rewindable,
        from: &BigUint,
    ) -> Result<Option<(Universe, BigUint)>, Error> {
        // The last mark may be a little more than a gap before `from`.
        let gap = usize::try_from(self.gap(from)).expect("more marks than that have been made");
        let length = gap + SAMPLES[2];
        let bounds = self.bounds_at(run, from)?;
        let mut populations = vec![run.population_at(from)?];
        run.count_after(from, gap as u64, &mut populations)?;
        let later_bounds = self.bounds_at(run, &(from + gap))?;
        run.count_after(&(from + gap), 2 * SAMPLES[2] as u64, &mut populations)?;
        let samples = Vec::from_iter((0..length).map(|step| {
            hash(Vec::from_iter(
                SAMPLES.map(|later| &populations[step + later]),
            ))
        }));
        let swept = HashSet::<&u64>::from_iter(&samples);
        let mut suspects = Vec::from_iter(
            (0..self.marks.len()).filter(|&at| swept.contains(&self.marks[at].populations)),
        );
        let mut may_be_short = samples[1..].contains(&samples[0]);
        // Spaceships that fly apart have populations that repeat, and a size that does not.
        if bounds.is_some() && (may_be_short || !suspects.is_empty()) {
            let size_at =
                |step: usize| Ok(dimensions(self.bounds_at(run, &(from + step))?.as_ref()));
            let sizes = (0..length)
                .map(size_at)
                .collect::<Result<Vec<_>, Error>>()?;
            let swept = HashSet::<(&u64, &u64)>::from_iter(samples.iter().zip(&sizes));
            suspects
                .retain(|&at| swept.contains(&(&self.marks[at].populations, &self.marks[at].size)));
            may_be_short &= sizes[1..].contains(&sizes[0]);
        }
        let found = if may_be_short || !suspects.is_empty() {
            self.compare(run, from, length, &suspects)?
        } else {
            None
        };
        // The sweep has passed the next two marks, and the run need not go back for them.
        for (step, bounds) in [(0, bounds), (gap, later_bounds)] {
            if self
                .marks
                .last()
                .is_none_or(|last| last.generation < from + step)
            {
                self.mark(from + step, samples[step], bounds.as_ref());
            }
        }
        Ok(found)
    }

    /// As [`sweep`](Self::sweep), by the cells of so many generations and of these marks.
    fn compare(
        &mut self,
        run: &mut Rewindable,
        from: &BigUint,
        length: usize,
        suspects: &[usize],
    ) -> Result<Option<(Universe, BigUint)>, Error> {
        let mut swept = HashMap::<u64, Vec<BigUint>>::new();
        for generation in (0..length).map(|step| from + step) {
            let cells = run.snapshot_at(&generation)?;
            let alike = swept.entry(hash_of(&cells, run.room())?).or_default();
            // A short period shows within the sweep, with no need to go back.
            if alike.first() == Some(from)
                && shift_between(&run.snapshot_at(from)?, &cells, run.room())?.is_some()
            {
                return Ok(Some((cells, generation - from)));
            }
            alike.push(generation);
        }
        for &at in suspects {
            let mark = &mut self.marks[at];
            let shape = match mark.shape {
                Some(shape) => shape,
                None => *mark
                    .shape
                    .insert(hash_of(&run.snapshot_at(&mark.generation)?, run.room())?),
            };
            for later in swept
                .get(&shape)
                .into_iter()
                .flatten()
                .filter(|&later| *later > mark.generation)
            {
                let marked = run.snapshot_at(&mark.generation)?;
                let cells = run.snapshot_at(later)?;
                if shift_between(&marked, &cells, run.room())?.is_some() {
                    return Ok(Some((marked, later - &mark.generation)));
                }
            }
        }
        Ok(None)
    }

    /// From some generation in the cycle and a multiple of its period, the first and the least.
    fn pin_down(
        &self,
        run: &mut Rewindable,
        in_cycle: &Universe,
        mut period: BigUint,
    ) -> Result<Repeat, Error> {
        let room = &run.room().clone();
        for factor in prime_factors(period.clone()) {
            if shift_between(in_cycle, &run.after(in_cycle, &(&period / &factor))?, room)?.is_some()
            {
                period /= factor;
            }
        }
        let shift = shift_between(in_cycle, &run.after(in_cycle, &period)?, room)?
            .expect("it has come back before");

        // A pair of generations a period apart, from before the cycle, is moved up to it by halves.
        let lowest =
            (self.seed.generation() + &period + 1u32).max(self.unchecked.clone()) - &period - 1u32;
        let first = run.snapshot_at(&lowest)?;
        let mut pair = [first.clone(), run.after(&first, &period)?];
        let has_begun = shift_between(&pair[0], &pair[1], room)?.is_some();
        let known = if has_begun {
            lowest.clone()
        } else {
            in_cycle.generation().clone()
        };
        let start = bisect(lowest + 1u32, known, |generation| {
            let ahead = generation - pair[0].generation();
            let first = run.after(&pair[0], &ahead)?;
            let second = if period <= ahead {
                run.after(&first, &period)?
            } else {
                run.after(&pair[1], &ahead)?
            };
            let is_in_cycle = shift_between(&first, &second, room)?.is_some();
            if !is_in_cycle {
                pair = [first, second];
            }
            Ok(is_in_cycle)
        })?;
        pair.into_iter().for_each(|near| run.keep(near));
        Ok(Repeat {
            start,
            period,
            shift,
        })
    }
}

fn size_of(bounds: Option<&Bounds>) -> BigUint {
    bounds.map_or(BigUint::ZERO, |bounds| bounds.width() + bounds.height())
}

fn dimensions(bounds: Option<&Bounds>) -> u64 {
    hash(bounds.map(|bounds| (bounds.width(), bounds.height())))
}

/// Each as often as it divides the number.
fn prime_factors(mut number: BigUint) -> Vec<BigUint> {
    let mut factors = Vec::new();
    let mut factor = BigUint::from(2u32);
    while &factor * &factor <= number {
        if &number % &factor == BigUint::ZERO {
            number /= &factor;
            factors.push(factor.clone());
        } else {
            factor += 1u32;
        }
    }
    factors.extend((number > 1u32.into()).then_some(number));
    factors
}
