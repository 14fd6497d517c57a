//! A *part*: the cells that a pattern has in one rectangle, and what they do when they are run on
//! their own.

use gol_core::{
    BigInt, BigUint, Bounds, Control, Coordinate, Engine, Error, Position, Rectangle, Universe,
};
use num_integer::Integer;

use crate::repeats::shift_between;

const NO_SHIFT: Coordinate = Coordinate::new(0, 0);

/// Generations are counted from the one in which the pattern was split.
pub(super) struct Part {
    /// The rectangle around the part's cells in the pattern that was split.
    pub(super) area: Rectangle,
    /// A rectangle that holds the part in every generation that is known. If the part is a
    /// spaceship, the rectangle moves steadily with it.
    envelope: Rectangle,
    /// The period, if the part has repeated, and otherwise how far it has been run.
    generations_run: u64,
    /// How far the part moves in one period. This is `None` until it has repeated.
    shift: Option<Coordinate>,
}

impl Part {
    pub(super) fn new(area: Rectangle) -> Self {
        Self {
            area,
            envelope: area,
            generations_run: 0,
            shift: None,
        }
    }

    pub(super) fn generations_run(&self) -> u64 {
        self.generations_run
    }

    pub(super) fn period(&self) -> Option<u64> {
        self.shift.map(|_| self.generations_run)
    }

    pub(super) fn is_moving(&self) -> bool {
        self.shift.is_some_and(|shift| shift != NO_SHIFT)
    }

    /// Whether the envelope is known to hold the part in this generation.
    pub(super) fn is_known_at(&self, generation: u128) -> bool {
        self.shift.is_some() || generation <= self.generations_run.into()
    }

    fn cells(&self, whole: &Universe, control: &Control) -> Result<Universe, Error> {
        whole.cropped(&Bounds::from(self.area), control)
    }

    /// Runs the part from its start, until it has its first cells again. It stops sooner after
    /// `max_generations`, or when `is_time_up` returns true.
    pub(super) fn run(
        &mut self,
        whole: &Universe,
        max_generations: u64,
        engine: &mut dyn Engine,
        is_time_up: impl Fn() -> bool,
        control: &Control,
    ) -> Result<(), Error> {
        let first_cells = self.cells(whole, control)?;
        let first_population = first_cells.pattern().population();
        engine.load(&first_cells, control)?;

        // The rectangle around the part in each generation so far.
        let mut track = vec![self.area];
        while (track.len() as u64) <= max_generations && !is_time_up() {
            engine.advance(&1u32.into(), control)?;
            let Some(bounds) = engine.bounds(control)? else {
                // The part has died. It may be a spark, which its neighbour will make again.
                break;
            };
            let bounds = Rectangle::try_from(&bounds)?;
            let has_same_size =
                bounds.width() == self.area.width() && bounds.height() == self.area.height();
            if has_same_size
                && engine.population(control)? == first_population
                && let Some(shift) =
                    shift_between(&first_cells, &engine.snapshot(control)?, control)?
            {
                let shift = Coordinate::from_big(&shift)?;
                self.envelope = moving_envelope(&track, shift);
                self.generations_run = track.len() as u64;
                self.shift = Some(shift);
                return Ok(());
            }
            track.push(bounds);
        }
        self.envelope = moving_envelope(&track, NO_SHIFT);
        self.generations_run = max_generations;
        Ok(())
    }

    /// The first generation in which the two envelopes are within `distance` of each other.
    #[inline]
    pub(super) fn first_meeting(&self, other: &Self, distance: i64) -> Option<u128> {
        let surroundings = self.envelope.grown(distance);
        if !self.is_moving() && !other.is_moving() {
            return surroundings.intersection(other.envelope).map(|_| 0);
        }
        // The product of the periods is a time in which both parts move by whole cells.
        let (own_shift, own_period) = self.velocity();
        let (other_shift, other_period) = other.velocity();
        let relative_shift = Coordinate::from_fn(|axis| {
            own_shift[axis] * other_period - other_shift[axis] * own_period
        });
        let common_period = (own_period * other_period).unsigned_abs();
        surroundings.first_meeting(other.envelope, relative_shift, common_period)
    }

    /// A shift of the envelope, and the number of generations that it takes.
    fn velocity(&self) -> (Coordinate, i64) {
        match self.shift {
            Some(shift) => (shift, self.generations_run as i64),
            None => (NO_SHIFT, 1),
        }
    }

    /// The part's cells at a later `generation` of `whole`. The part must have repeated.
    pub(super) fn at(
        &self,
        whole: &Universe,
        generation: &BigUint,
        engine: &mut dyn Engine,
        control: &Control,
    ) -> Result<Universe, Error> {
        let shift = self.shift.expect("the part has repeated");
        let period = self.generations_run;
        let generations_since_split = generation - whole.generation();
        let period_count = &generations_since_split / period;
        let phase = &generations_since_split % period;

        let mut cells = self.cells(whole, control)?;
        if phase != BigUint::ZERO {
            engine.load(&cells, control)?;
            engine.advance(&phase, control)?;
            cells = engine.snapshot(control)?;
        }
        if self.is_moving() {
            let period_count = BigInt::from(period_count);
            cells = cells.shifted(shift.x * &period_count, shift.y * &period_count, control)?;
        }
        Ok(cells.with_generation(generation.clone()))
    }
}

/// A rectangle that holds each rectangle of `track` in turn, if it moves steadily by `shift` over
/// the length of the track.
fn moving_envelope(track: &[Rectangle], shift: Coordinate) -> Rectangle {
    let period = track.len() as i64;
    let mut envelope = track[0];
    for (generation, bounds) in (0..).zip(track) {
        // The distance back to the start is a fraction, so it is rounded both down and up.
        let back = |axis| -shift[axis] * generation;
        let rounded_down = Coordinate::from_fn(|axis| Integer::div_floor(&back(axis), &period));
        let rounded_up = Coordinate::from_fn(|axis| Integer::div_ceil(&back(axis), &period));
        envelope = envelope
            .union(bounds.shifted(rounded_down))
            .union(bounds.shifted(rounded_up));
    }
    envelope
}
