//! Runs the pattern in short slices of time. Between them it measures the pattern, and may change
//! backend.

use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};

use gol_core::{BigUint, Control, Engine, Error, ErrorKind, Universe};

use super::candidates::{Candidate, Measured};
use super::clock::Clock;
use super::holder::Holder;
use super::policy::{Advice, Policy, Slice};
use super::switch::{Observer, Switch};
use super::workload::roughly;

/// A backend keeps its results between turns if they take less than this share of the memory limit.
const RESTING_SHARE: u64 = 8;

/// What stays the same from one pattern to the next.
#[derive(Clone)]
pub(super) struct Setup {
    pub(super) candidates: &'static [Candidate],
    pub(super) clock: Clock,
    pub(super) observer: Arc<Observer>,
}

pub(super) struct Runner {
    holder: Holder,
    /// A backend between its turns, with all that it remembers.
    resting: Option<(usize, Box<dyn Measured>)>,
    policy: Policy,
    /// The slice in progress. It may span many short calls.
    slice: Slice,
    /// How far past the holder's generation its unfinished work had come.
    in_flight: f64,
    /// The time that the caller's looks at the pattern have taken, since the last advance.
    seconds_looking: Cell<f64>,
    /// Of the memory limits that backends have met since the cells last moved on, the one that
    /// asked for least.
    least_need: Option<Error>,
    /// While the caller wants the population of each generation.
    pub(super) populations: Option<Vec<BigUint>>,
}

impl Runner {
    pub(super) fn new(seed: Universe, setup: &Setup) -> Self {
        let policy = Policy::new(setup.candidates, &seed);
        Self {
            holder: Holder::Nobody(seed),
            resting: None,
            policy,
            slice: Slice::default(),
            in_flight: 0.0,
            seconds_looking: Cell::new(0.0),
            least_need: None,
            populations: None,
        }
    }

    /// Starts again from another pattern. What a backend remembers is kept, since a run that goes
    /// back needs it all.
    pub(super) fn restart(&mut self, seed: Universe, setup: &Setup, control: &Control) {
        self.lay_off_the_holder(Universe::default(), control);
        let resting = self
            .resting
            .take()
            .filter(|(_, backend)| may_rest(&**backend, control));
        *self = Self {
            resting,
            ..Self::new(seed, setup)
        };
    }

    fn lay_off_the_holder(&mut self, cells: Universe, control: &Control) {
        if let Holder::Candidate(candidate, backend) =
            std::mem::replace(&mut self.holder, Holder::Nobody(cells))
            && may_rest(&*backend, control)
        {
            self.resting = Some((candidate, backend));
        }
    }

    pub(super) fn holder(&self) -> &Holder {
        &self.holder
    }

    pub(super) fn memory_used(&self) -> u64 {
        self.holder.memory_used() + self.resting_memory()
    }

    fn resting_memory(&self) -> u64 {
        self.resting
            .as_ref()
            .map_or(0, |(_, backend)| backend.engine().memory_used())
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.resting = None;
        if let Holder::Candidate(_, backend) = &mut self.holder {
            backend.engine_mut().shrink_to_fit();
        }
    }

    /// Does work that copies the cells, in the memory that the backends leave. If that is too
    /// little, they make room.
    pub(super) fn with_room<T>(
        &mut self,
        control: &Control,
        mut work: impl FnMut(&Holder, &Control) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(done) = if_it_fits(work(&self.holder, &self.room_in(control)))? {
            return Ok(done);
        }
        self.shrink_to_fit();
        work(&self.holder, &self.room_in(control))
    }

    fn room_in(&self, control: &Control) -> Control {
        match &self.holder {
            Holder::Nobody(universe) => universe
                .states()
                .counted_in(control)
                .with_memory_held(self.resting_memory()),
            Holder::Candidate(..) => control.with_memory_held(self.memory_used()),
        }
    }

    /// Looks at the pattern for the caller. That counts towards the backend's time: where the
    /// population is asked for every few generations, it is most of the cost.
    pub(super) fn look<T>(&self, setup: &Setup, look: impl FnOnce(&Holder) -> T) -> T {
        let started = setup.clock.seconds();
        let seen = look(&self.holder);
        self.seconds_looking
            .update(|seconds| seconds + (setup.clock.seconds() - started).max(0.0));
        seen
    }

    /// Runs until generation `stop`, of a run that goes on to `end`.
    pub(super) fn advance_to(
        &mut self,
        stop: &BigUint,
        end: &BigUint,
        setup: &Setup,
        control: &Control,
    ) -> Result<(), Error> {
        while self.holder.generation() < *stop {
            control.check_cancelled()?;
            let Holder::Candidate(candidate, _) = self.holder else {
                let advice = self
                    .policy
                    .first()
                    .expect("loading checks that some candidate runs it");
                self.hand_over(advice, setup, control)?;
                continue;
            };
            let outcome = match self.run_slice(stop, &setup.clock, control) {
                Err(Error::Cancelled) if control.check_cancelled().is_ok() => {
                    self.review(stop, end, control)
                }
                outcome => outcome.map(|()| None),
            };
            if let Some(advice) =
                outcome.or_else(|error| self.fall_back(candidate, error).map(Some))?
            {
                self.hand_over(advice, setup, control)?;
            }
        }
        Ok(())
    }

    /// Goes on from a later generation of the same run, on the same backend if it will take it.
    pub(super) fn jump_to(
        &mut self,
        later: Universe,
        reason: &'static str,
        setup: &Setup,
        control: &Control,
    ) -> Result<(), Error> {
        match self.holder {
            Holder::Candidate(candidate, _) => {
                self.load(later, Advice { candidate, reason }, setup, control)
            }
            Holder::Nobody(_) => {
                self.holder = Holder::Nobody(later);
                Ok(())
            }
        }
    }

    /// Runs until `stop`. It ends with [`Error::Cancelled`] if the slice's time is up first.
    fn run_slice(&mut self, stop: &BigUint, clock: &Clock, control: &Control) -> Result<(), Error> {
        let sliced = control.with_memory_held(self.resting_memory());
        let Holder::Candidate(_, backend) = &mut self.holder else {
            return Ok(());
        };
        let started = clock.seconds();
        let start = backend.engine().generation();
        let deadline = started + self.policy.slice_seconds() - self.slice.seconds;
        let reported = Arc::new(Mutex::new(start.clone()));
        let watch = clock.clone();
        let caller = control.clone();
        let latest = reported.clone();
        let sliced = sliced
            .with_stop_when(move || watch.seconds() >= deadline)
            .with_progress(move |generation| {
                caller.report(|| generation.clone());
                latest
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .clone_from(generation);
            });
        let outcome = advance(
            backend.engine_mut(),
            &(stop - &start),
            &mut self.populations,
            &sliced,
        );

        // A leap that was stopped halfway is not lost, if its results are remembered. So it counts
        // as progress.
        let reached = backend.engine().generation();
        if reached > start {
            self.least_need = None;
        }
        let in_flight = roughly(
            &((&*reported.lock().unwrap_or_else(PoisonError::into_inner)).max(&reached) - &reached),
        );
        self.slice.generations +=
            (roughly(&(reached - start)) + in_flight - self.in_flight).max(0.0);
        self.slice.seconds += (clock.seconds() - started).max(0.0) + self.seconds_looking.take();
        self.in_flight = in_flight;
        outcome
    }

    /// Ends the slice, and asks the policy what to do.
    fn review(
        &mut self,
        stop: &BigUint,
        end: &BigUint,
        control: &Control,
    ) -> Result<Option<Advice>, Error> {
        let control = &control.with_memory_held(self.resting_memory());
        let Holder::Candidate(candidate, backend) = &mut self.holder else {
            return Ok(None);
        };
        let slice = std::mem::take(&mut self.slice);
        let is_stepper = self.policy.is_stepper(*candidate);
        if !self.policy.add_slice(*candidate, slice) {
            return Ok(None);
        }
        let mut awake_tiles = backend.readings().awake_tiles;
        if is_stepper
            && awake_tiles.is_none()
            && self
                .policy
                .may_count_tiles(roughly(&(end - backend.engine().generation())))
        {
            let left = roughly(&(stop - backend.engine().generation()));
            let populations = &mut self.populations;
            let step = |engine: &mut dyn Engine, by: &BigUint, control: &Control| {
                advance(engine, by, populations, control)
            };
            // With no room for the copies, the estimate will do.
            awake_tiles = if_it_fits(self.policy.workload.count_awake_tiles(
                backend.engine_mut(),
                step,
                left,
                control,
            ))?
            .flatten();
        }
        if is_stepper || !self.policy.beats_the_stepper(slice) {
            self.policy
                .workload
                .update(backend.engine(), awake_tiles, control)?;
        }
        Ok(self.policy.after_slice(
            *candidate,
            slice,
            roughly(&(end - backend.engine().generation())),
        ))
    }

    /// Another backend to try after a limit, or else the error.
    fn fall_back(&mut self, failed: usize, error: Error) -> Result<Advice, Error> {
        if error.kind_in_a_run() != ErrorKind::Limit {
            return Err(error);
        }
        self.resting = None;
        // The user is told the least memory with which some backend would have gone on.
        let error = match self.least_need.take() {
            Some(earlier)
                if memory_needed(&error).is_some_and(|now| memory_needed(&earlier) < Some(now)) =>
            {
                earlier
            }
            _ => error,
        };
        let Some(advice) = self.policy.after_limit(failed) else {
            return Err(error);
        };
        if memory_needed(&error).is_some() {
            self.least_need = Some(error);
        }
        Ok(advice)
    }

    fn hand_over(&mut self, advice: Advice, setup: &Setup, control: &Control) -> Result<(), Error> {
        let universe = match (self.with_room(control, Holder::snapshot), &self.holder) {
            // With no room for a copy, the pattern stays where it is, for as long as that works.
            (Err(error), &Holder::Candidate(holder, _))
                if error.is_limit() && self.policy.stay_with(holder) =>
            {
                return Ok(());
            }
            (copy, _) => copy?,
        };
        self.load(universe, advice, setup, control)
    }

    /// Gives the cells to the candidate that is advised, or to the next that can take them.
    fn load(
        &mut self,
        universe: Universe,
        mut advice: Advice,
        setup: &Setup,
        control: &Control,
    ) -> Result<(), Error> {
        let started = setup.clock.seconds();
        self.lay_off_the_holder(universe.clone(), control);
        self.holder = loop {
            let mut backend = match self
                .resting
                .take_if(|(resting, _)| *resting == advice.candidate)
            {
                Some((_, backend)) => backend,
                None => (setup.candidates[advice.candidate].new)(),
            };
            match backend
                .engine_mut()
                .load(&universe, &control.with_memory_held(self.resting_memory()))
            {
                Ok(()) => break Holder::Candidate(advice.candidate, backend),
                Err(error) => advice = self.fall_back(advice.candidate, error)?,
            }
        };
        (self.slice, self.in_flight, self.seconds_looking) = Default::default();
        self.policy
            .handed_over(advice.candidate, &universe, setup.clock.seconds() - started);
        let backend = setup.candidates[advice.candidate].name;
        (setup.observer)(&Switch {
            generation: universe.generation().clone(),
            backend,
            reason: advice.reason,
        });
        Ok(())
    }
}

fn memory_needed(error: &Error) -> Option<&BigUint> {
    if let Error::MemoryLimit { needed, .. } = error {
        Some(needed)
    } else {
        None
    }
}

fn may_rest(backend: &dyn Measured, control: &Control) -> bool {
    backend
        .readings()
        .remembered_bytes
        .is_some_and(|bytes| bytes < control.memory_limit() / RESTING_SHARE)
}

fn advance(
    engine: &mut dyn Engine,
    generations: &BigUint,
    populations: &mut Option<Vec<BigUint>>,
    control: &Control,
) -> Result<(), Error> {
    match populations {
        Some(list) => engine.advance_counting(
            generations.try_into().expect("no more were asked for"),
            list,
            control,
        ),
        None => engine.advance(generations, control),
    }
}

/// `None` if the memory limit was met.
pub(super) fn if_it_fits<T>(attempt: Result<T, Error>) -> Result<Option<T>, Error> {
    match attempt {
        Err(Error::MemoryLimit { .. }) => Ok(None),
        attempt => attempt.map(Some),
    }
}
