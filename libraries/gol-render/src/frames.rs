//! The generations that a picture shows, each moved to where a camera that follows would see it.

use gol::{
    BigInt, BigUint, Bounds, Control, Coordinate, Error, Repeat, Simulation, Topology, Universe,
};
use num_integer::Integer;

use crate::outcome::Outcome;
use crate::{Note, Renderer};

/// For a pattern that is not seen to repeat. Common periods divide it, so that most of it loops
/// with no jump.
const USUAL_FRAMES: u32 = 60;
const LONGEST_PERIOD: usize = 2048;
/// The most work in looking for a period, as distinct blocks times generations.
const SEARCH_WORK: usize = 1 << 18;

pub(crate) struct Film<'a> {
    options: &'a Renderer,
    first: Universe,
    frames: u32,
    pub(crate) note: Option<Note>,
    repeat: Option<Repeat>,
}

impl<'a> Film<'a> {
    /// With no number of frames given, it is one period if that loops.
    pub(crate) fn new(
        first: Universe,
        frames: Option<u32>,
        options: &'a Renderer,
        control: &Control,
    ) -> Outcome<Self> {
        let most = (SEARCH_WORK / (first.pattern().distinct_block_count() + 1))
            .clamp(USUAL_FRAMES as usize, LONGEST_PERIOD);
        let is_needed = frames.is_none_or(|frames| frames > 1 && options.follow);
        let repeat = match is_needed
            .then(|| gol::first_repeat(&first, most as u64, &control.clone().with_progress(|_| {})))
        {
            Some(Err(error)) if error.is_limit() => None,
            found => found.transpose()?.flatten(),
        };
        let mut note = None;
        let frames = frames.unwrap_or_else(|| {
            let Some(repeat) = repeat
                .as_ref()
                .filter(|repeat| repeat.start == *first.generation())
            else {
                return USUAL_FRAMES;
            };
            let period = if options.follow {
                Some(repeat.period.clone())
            } else {
                time_to_come_home(repeat, &first)
            };
            let Some(period) = period.filter(|period| *period <= LONGEST_PERIOD.into()) else {
                note = Some(Note::Jumps);
                return USUAL_FRAMES;
            };
            u32::try_from(&period / period.gcd(&options.every)).expect("it is short")
        });
        Ok(Self {
            options,
            first,
            frames,
            note,
            repeat,
        })
    }

    /// The frames are run again for each call, which costs less than keeping them all.
    pub(crate) fn for_each_frame(
        &self,
        control: &Control,
        look: &mut dyn FnMut(&Universe) -> Outcome,
    ) -> Outcome {
        // A pixel of a picture that is scaled down can reach past the region.
        let mut look = |frame: &Universe| match &self.options.region {
            Some(region) => look(&frame.cropped(region, &frame.states().counted_in(control))?),
            None => look(frame),
        };
        look(&self.first)?;
        if self.frames == 1 {
            return Ok(());
        }
        let control = &self.first.states().counted_in(control);
        let mut simulation = Simulation::on(
            self.options.backend.engine(),
            self.first.clone(),
            control.clone(),
        )?;
        (1..self.frames).try_for_each(|_| {
            simulation.advance_big(&self.options.every)?;
            let frame = simulation.snapshot()?.universe;
            look(&if self.options.follow {
                self.followed(frame, control)?
            } else {
                frame
            })
        })
    }

    /// The rectangle around the cells of all frames.
    pub(crate) fn bounds(&self, control: &Control) -> Outcome<Option<Bounds>> {
        let mut all = None;
        self.for_each_frame(control, &mut |frame| {
            all = all
                .take()
                .into_iter()
                .chain(frame.pattern().bounds())
                .reduce(Bounds::union);
            Ok(())
        })?;
        Ok(all)
    }

    /// The camera keeps a spaceship's own speed, in whole cells. It follows anything else by the
    /// middle of its bounds.
    fn followed(&self, frame: Universe, control: &Control) -> Result<Universe, Error> {
        let middle = |cells: &Universe| {
            let bounds = cells.pattern().bounds()?;
            let first = &bounds.top_left;
            let last = &bounds.bottom_right;
            Some([&first.x + &last.x, &first.y + &last.y].map(|both| both >> 1))
        };
        let [dx, dy]: [BigInt; 2] = match &self.repeat {
            Some(Repeat { period, shift, .. }) => {
                let age: BigUint = frame.generation() - self.first.generation();
                let age = BigInt::from(age);
                let period = BigInt::from(period.clone());
                [&shift.x, &shift.y]
                    .map(|cells| (cells * &age + (&period >> 1u32)).div_floor(&period))
            }
            None => match middle(&self.first).zip(middle(&frame)) {
                Some(([x, y], [later_x, later_y])) => [later_x - x, later_y - y],
                None => Default::default(),
            },
        };
        let frame = if frame.topology().is_the_same_everywhere() {
            frame
        } else {
            frame.with_topology(Topology::UNBOUNDED)?
        };
        frame.shifted(-dx, -dy, &frame.states().counted_in(control))
    }
}

/// The generations until a pattern is back in its own place. A spaceship is that only on a torus.
fn time_to_come_home(Repeat { period, shift, .. }: &Repeat, cells: &Universe) -> Option<BigUint> {
    if *shift == Coordinate::default() {
        return Some(period.clone());
    }
    let (width, height) = cells.topology().as_torus()?;
    let periods =
        |side: u32, step: &BigInt| BigUint::from(side) / step.magnitude().gcd(&side.into());
    Some(period * periods(width, &shift.x).lcm(&periods(height, &shift.y)))
}
