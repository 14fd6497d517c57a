//! The unbounded plane: runs a slice of time, measures it, and hands the pattern over when advised.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use gol_core::{BigUint, Control, Engine, Error, Universe};
use gol_grid_dense::DenseEngine;
use gol_grid_hashlife::HashLifeEngine;
use gol_grid_tile::TileEngine;

use super::policy::{self, Advice, Choice, Policy, Slice};
use super::{Observer, Waiting, blocks, roughly};

/// What changes in this many generations keeps a tile awake.
const TILE_STEP: u32 = 8;

#[derive(Debug)]
enum Holder {
    Waiting(Waiting),
    Tile(Box<TileEngine>),
    Dense(Box<DenseEngine>),
    HashLife(Box<HashLifeEngine>),
}

#[derive(Debug)]
pub(super) struct Plane {
    holder: Holder,
    /// HashLife between its turns, with all that it has learnt.
    resting: Option<Box<HashLifeEngine>>,
    policy: Policy,
    /// The slice in progress. It may span many short calls.
    slice: Slice,
    /// How far past the holder's generation its unfinished work had come.
    in_flight: f64,
}

impl Default for Plane {
    fn default() -> Self {
        Self::new(Universe::default())
    }
}

impl Plane {
    pub(super) fn new(universe: Universe) -> Self {
        let (policy, slice) = Default::default();
        Self { holder: Holder::Waiting(Waiting(universe)), resting: None, policy, slice, in_flight: 0.0 }
    }

    pub(super) fn holder(&self) -> &dyn Engine {
        match &self.holder {
            Holder::Waiting(waiting) => waiting,
            Holder::Tile(engine) => &**engine,
            Holder::Dense(engine) => &**engine,
            Holder::HashLife(engine) => &**engine,
        }
    }

    fn running(&mut self) -> Option<(Choice, &mut dyn Engine)> {
        match &mut self.holder {
            Holder::Waiting(_) => None,
            Holder::Tile(engine) => Some((Choice::Tile, &mut **engine)),
            Holder::Dense(engine) => Some((Choice::Dense, &mut **engine)),
            Holder::HashLife(engine) => Some((Choice::HashLife, &mut **engine)),
        }
    }

    pub(super) fn advance_to(&mut self, end: &BigUint, control: &Control, observer: &Observer) -> Result<(), Error> {
        while self.holder().generation() < *end {
            control.check_cancelled()?;
            let left = roughly(&(end - self.holder().generation()));
            let Some((choice, _)) = self.running() else {
                let advice = self.policy.first(self.holder().snapshot(control)?.pattern(), left);
                self.hand_over(advice, control, observer)?;
                continue;
            };
            let outcome = if self.slice.seconds < self.policy.slice_seconds() {
                self.run_slice(end, control).map(|()| None)
            } else {
                self.review(choice, left, control)
            };
            match outcome {
                Ok(None) => {}
                Ok(Some(advice)) => self.hand_over(advice, control, observer)?,
                Err(error) => {
                    let advice = self.fall_back(choice, error)?;
                    self.hand_over(advice, control, observer)?;
                }
            }
        }
        Ok(())
    }

    /// Runs until `end`, or until the slice's time is up. Engines stop only when cancelled, so the
    /// progress reports watch the clock, and the caller's own flag.
    fn run_slice(&mut self, end: &BigUint, control: &Control) -> Result<(), Error> {
        let (started, start) = (Instant::now(), self.holder().generation());
        let deadline = started + Duration::from_secs_f64(self.policy.slice_seconds() - self.slice.seconds);
        let (stop, reached) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(start.clone())));
        let (caller, seen) = (control.clone(), reached.clone());
        let sliced = control.clone().with_cancel_flag(stop.clone()).with_progress(move |generation| {
            caller.report(|| generation.clone());
            seen.lock().unwrap_or_else(PoisonError::into_inner).clone_from(generation);
            stop.store(caller.check_cancelled().is_err() || Instant::now() >= deadline, Ordering::Relaxed);
        });
        let outcome = self.running().map_or(Ok(()), |(_, engine)| engine.advance(&(end - &start), &sliced));

        let now = self.holder().generation();
        let in_flight = roughly(&((&*reached.lock().unwrap_or_else(PoisonError::into_inner)).max(&now) - &now));
        self.slice.generations += (roughly(&(now - start)) + in_flight - self.in_flight).max(0.0);
        self.slice.seconds += started.elapsed().as_secs_f64();
        self.in_flight = in_flight;
        match outcome {
            Err(Error::Cancelled) => control.check_cancelled(),
            outcome => outcome,
        }
    }

    fn review(&mut self, choice: Choice, left: f64, control: &Control) -> Result<Option<Advice>, Error> {
        let slice = std::mem::take(&mut self.slice);
        let (population, size, other) = match &mut self.holder {
            Holder::Tile(tiles) => {
                let awake = tiles.awake_tiles() as f64;
                let hot = awake > policy::FEWEST_TILES_ON_A_BOARD && self.policy.may_measure(awake);
                let bounds = if hot { tiles.bounds(control)? } else { None };
                let other = bounds
                    .filter(|bounds| policy::board_is_cheaper(roughly(&(bounds.width() * bounds.height())), awake));
                (tiles.population(control)?, awake, other.map(|_| (Choice::Dense, "most of the pattern is changing")))
            }
            Holder::Dense(board) => {
                let (area, population) = (board.area() as f64, board.population(control)?);
                let is_sparse = policy::board_is_sparse(area, roughly(&population), left);
                let mut other = is_sparse.then_some((Choice::Tile, "most of the board is empty"));
                if !is_sparse && left > TILE_STEP.into() && self.policy.may_measure(area / 4096.0) {
                    let before = board.snapshot(control)?;
                    board.advance(&TILE_STEP.into(), control)?;
                    let changes = before.pattern().symmetric_difference(board.snapshot(control)?.pattern(), control)?;
                    other = policy::tiles_are_cheaper(area, blocks(&changes))
                        .then_some((Choice::Tile, "most of the board is at rest"));
                }
                (population, area, other)
            }
            _ => return Ok(self.policy.after_hashlife(slice, left)),
        };
        Ok(self.policy.after_stepping(choice, slice, [roughly(&population), size], left).or(self.policy.allowed(other)))
    }

    /// Another backend to try after a limit, or else the error.
    fn fall_back(&mut self, failed: Choice, error: Error) -> Result<Advice, Error> {
        let is_limit = error.is_limit() || matches!(error, Error::OutOfRange(_));
        self.resting = None;
        is_limit.then(|| self.policy.after_limit(failed)).flatten().ok_or(error)
    }

    fn hand_over(&mut self, mut advice: Advice, control: &Control, observer: &Observer) -> Result<(), Error> {
        let started = Instant::now();
        let universe = match self.holder().snapshot(control) {
            Ok(universe) => universe,
            // With no room for a copy, the pattern stays where it is, for as long as that works.
            Err(error)
                if error.is_limit()
                    && self.running().map(|(choice, _)| choice).is_some_and(|held| self.policy.stay(held)) =>
            {
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        if let Holder::HashLife(engine) =
            std::mem::replace(&mut self.holder, Holder::Waiting(Waiting(universe.clone())))
        {
            self.resting = Some(engine).filter(|engine| engine.memory_used() < control.memory_limit() / 8);
        }
        fn loaded<E: Engine>(mut engine: Box<E>, universe: &Universe, control: &Control) -> Result<Box<E>, Error> {
            engine.load(universe, control).map(|()| engine)
        }
        self.holder = loop {
            let attempt = match advice.0 {
                Choice::Tile => loaded(Box::default(), &universe, control).map(Holder::Tile),
                Choice::Dense => loaded(Box::default(), &universe, control).map(Holder::Dense),
                Choice::HashLife => {
                    loaded(self.resting.take().unwrap_or_default(), &universe, control).map(Holder::HashLife)
                }
            };
            match attempt {
                Ok(holder) => break holder,
                Err(error) => advice = self.fall_back(advice.0, error)?,
            }
        };
        observer.tell(universe.generation(), advice.0.name(), advice.1);
        self.policy.handed_over(advice.0, blocks(universe.pattern()), started.elapsed().as_secs_f64());
        (self.slice, self.in_flight) = Default::default();
        Ok(())
    }
}
