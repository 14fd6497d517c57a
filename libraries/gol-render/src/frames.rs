//! [`Frames`]: the generations that a picture shows. A GIF has several, and other formats have one.
//!
//! A GIF plays in a loop. So unless the user chooses the number of frames, the pattern is searched
//! for a [`Repeat`], and the GIF is made exactly one period long.
//!
//! The camera can *follow* a pattern that moves. That is done by moving each frame's cells back
//! towards where the pattern started.

use gol::{
    BigInt, BigUint, Bounds, Control, Coordinate, Error, Repeat, Simulation, Topology, Universe,
};
use num_integer::Integer;

use crate::{RenderError, Renderer};

/// The number of frames for a pattern that is not seen to repeat. The number is a multiple of the
/// most common periods, so most of the pattern's oscillators loop without a jump.
const DEFAULT_FRAME_COUNT: u32 = 60;
/// A GIF is made one period long only if the period is at most this many generations. The limit
/// keeps the file from getting too large.
const MAX_PERIOD: usize = 2048;
/// The most work that the search for a repeat may do. Each distinct 64x64 block of the pattern
/// costs 1 in each generation, so a pattern of 1,024 blocks is searched for about 256 generations.
/// A higher limit would find more loops, but delay the drawing of a large pattern.
const MAX_SEARCH_WORK: usize = 1 << 18;

/// A sequence of frames, which are computed when they are needed.
pub(crate) struct Frames<'a> {
    settings: &'a Renderer,
    first: Universe,
    count: u32,
    /// Whether the pattern repeats, but has moved out of place by the time that the GIF starts
    /// again.
    pub(crate) jumps_when_looping: bool,
    /// How the pattern repeats, if that was searched for and found.
    repeat: Option<Repeat>,
}

impl<'a> Frames<'a> {
    /// The frames that start with `first`. If there is no `count`, it is chosen so that the frames
    /// loop smoothly, if possible.
    pub(crate) fn new(
        first: Universe,
        count: Option<u32>,
        settings: &'a Renderer,
        control: &Control,
    ) -> Result<Self, RenderError> {
        // The repeat is needed to choose the number of frames, or to give a following camera its
        // speed.
        let needs_repeat = match count {
            None => true,
            Some(count) => count > 1 && settings.follow,
        };
        let repeat = if needs_repeat {
            find_repeat(&first, control)?
        } else {
            None
        };

        let mut frames = Self {
            settings,
            first,
            count: count.unwrap_or(DEFAULT_FRAME_COUNT),
            jumps_when_looping: false,
            repeat,
        };
        if count.is_none() {
            frames.fit_count_to_period();
        }
        Ok(frames)
    }

    /// If the picture returns to its first frame within [`MAX_PERIOD`] generations, sets the count
    /// so that the last frame is the one before that return.
    fn fit_count_to_period(&mut self) {
        let Some(repeat) = &self.repeat else {
            return;
        };
        let first_frame_recurs = repeat.start == *self.first.generation();
        if !first_frame_recurs {
            return;
        }

        // A camera that follows the pattern sees it back in place after every period.
        let period = if self.settings.follow {
            Some(repeat.period.clone())
        } else {
            generations_until_back_in_place(repeat, &self.first)
        };
        match period {
            Some(period) if period <= MAX_PERIOD.into() => {
                // This is the fewest frames that cover a whole number of periods. For example, with
                // a period of 6 and a frame every 4 generations, 3 frames cover 2 periods.
                let count = &period / period.gcd(&self.settings.every);
                self.count = u32::try_from(count).expect("the count is at most MAX_PERIOD");
            }
            // The pattern never comes back to its place, or takes too long to do so.
            _ => self.jumps_when_looping = true,
        }
    }

    /// Calls `visit` with each frame in turn.
    ///
    /// Each call runs the pattern again, which costs less than storing all the frames.
    pub(crate) fn for_each(
        &self,
        control: &Control,
        visit: &mut dyn FnMut(&Universe) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        self.visit_cropped(&self.first, control, visit)?;
        if self.count == 1 {
            return Ok(());
        }

        // The first frame stays in memory during the run, so it counts against the run's limit.
        let run_control = control.counting(self.first.states());
        let engine = self.settings.backend.engine();
        let mut simulation = Simulation::on(engine, self.first.clone(), run_control.clone())?;
        for _ in 1..self.count {
            simulation.advance_big(&self.settings.every)?;
            let mut frame = simulation.snapshot()?.universe;
            if self.settings.follow {
                frame = self.as_seen_by_following_camera(frame, &run_control)?;
            }
            self.visit_cropped(&frame, &run_control, visit)?;
        }
        Ok(())
    }

    /// Calls `visit` with `frame`, cropped to the user's region if the user chose one.
    ///
    /// In a picture that is scaled down, a pixel at the edge can cover cells outside the region.
    /// Cropping keeps those cells from showing.
    fn visit_cropped(
        &self,
        frame: &Universe,
        control: &Control,
        visit: &mut dyn FnMut(&Universe) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let Some(region) = &self.settings.region else {
            return visit(frame);
        };
        let control = control.counting(frame.states());
        visit(&frame.cropped(region, &control)?)
    }

    /// The rectangle around the cells of all the frames, or `None` if they are all empty.
    pub(crate) fn bounds(&self, control: &Control) -> Result<Option<Bounds>, RenderError> {
        let mut total: Option<Bounds> = None;
        self.for_each(control, &mut |frame| {
            if let Some(bounds) = frame.pattern().bounds() {
                total = Some(match total.take() {
                    Some(previous) => previous.union(bounds),
                    None => bounds,
                });
            }
            Ok(())
        })?;
        Ok(total)
    }

    /// Moves the cells of `frame` back by as far as the camera has moved.
    fn as_seen_by_following_camera(
        &self,
        mut frame: Universe,
        control: &Control,
    ) -> Result<Universe, Error> {
        let camera_shift = match &self.repeat {
            Some(repeat) => {
                let elapsed = frame.generation() - self.first.generation();
                shift_at_constant_speed(repeat, elapsed)
            }
            None => shift_of_centre(&self.first, &frame),
        };
        // On a grid with dead or twisted edges, the moved cells might not fit. So use the plane.
        if !frame.topology().is_translation_invariant() {
            frame = frame.with_topology(Topology::UNBOUNDED)?;
        }
        let control = control.counting(frame.states());
        frame.shifted(-camera_shift.x, -camera_shift.y, &control)
    }
}

/// Searches for the first repeat of a pattern, with a limited amount of work.
fn find_repeat(first: &Universe, control: &Control) -> Result<Option<Repeat>, Error> {
    // Adding 1 avoids a division by zero for an empty pattern.
    let block_count = first.pattern().distinct_block_count() + 1;
    let affordable_generations = MAX_SEARCH_WORK / block_count;
    // However large the pattern is, search for at least as many generations as a default GIF has
    // frames.
    let max_generations = affordable_generations.clamp(DEFAULT_FRAME_COUNT as usize, MAX_PERIOD);
    // The search runs back and forth, so its generations are not reported as progress.
    let silent_control = control.clone().with_progress(|_| {});
    match gol::first_repeat(first, max_generations as u64, &silent_control) {
        // The picture can still be drawn if the search reaches a limit, such as that on memory.
        Err(error) if error.is_limit() => Ok(None),
        result => result,
    }
}

/// The number of generations until a pattern has both the same shape and the same position. A
/// spaceship comes back only on a torus, so on any other grid it gives `None`.
fn generations_until_back_in_place(repeat: &Repeat, universe: &Universe) -> Option<BigUint> {
    let stays_in_place = repeat.shift == Coordinate::default();
    if stays_in_place {
        return Some(repeat.period.clone());
    }
    let (width, height) = universe.topology().as_torus()?;
    let periods_until_same_column = steps_to_return(width, &repeat.shift.x);
    let periods_until_same_row = steps_to_return(height, &repeat.shift.y);
    let periods_until_same_place = periods_until_same_column.lcm(&periods_until_same_row);
    Some(&repeat.period * periods_until_same_place)
}

/// The fewest steps that get back to the start on a ring, if each step moves by `shift` cells.
fn steps_to_return(ring_length: u32, shift: &BigInt) -> BigUint {
    let ring_length = BigUint::from(ring_length);
    &ring_length / shift.magnitude().gcd(&ring_length)
}

/// How far a repeating pattern moves in `generations` at its mean speed, to the nearest whole cell.
fn shift_at_constant_speed(repeat: &Repeat, generations: BigUint) -> Coordinate<BigInt> {
    let generations = BigInt::from(generations);
    let period = BigInt::from(repeat.period.clone());
    // Adding half of the divisor makes the division round to the nearest.
    let half_period = &period / 2u32;
    Coordinate::from_fn(|axis| {
        (&repeat.shift[axis] * &generations + &half_period).div_floor(&period)
    })
}

/// How far the centre of a pattern's bounding box has moved. The result is zero if either pattern
/// is empty.
fn shift_of_centre(earlier: &Universe, later: &Universe) -> Coordinate<BigInt> {
    match (centre_of(earlier), centre_of(later)) {
        (Some(from), Some(to)) => Coordinate::new(to.x - from.x, to.y - from.y),
        _ => Coordinate::default(),
    }
}

/// The centre of a pattern's bounding box, rounded down.
fn centre_of(universe: &Universe) -> Option<Coordinate<BigInt>> {
    let bounds = universe.pattern().bounds()?;
    Some(Coordinate::from_fn(|axis| {
        let sum = &bounds.top_left[axis] + &bounds.bottom_right[axis];
        sum.div_floor(&BigInt::from(2))
    }))
}
