use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use gol_core::{BigUint, Bounds, Control, Engine, Error, LifeLike, Rectangle, Universe};

use crate::board::Board;
use crate::context::Context;
use crate::device::DRIVER_BYTES;
use crate::layout::{HALO, Layout};
use crate::shader::Pass;

/// Passes are submitted in batches that grow until they take about this long.
const BATCH_TIME: Duration = Duration::from_millis(20);
const LARGEST_BATCH: u64 = 256;

/// The dense board on a graphics card.
///
/// No device is opened until something is loaded. If the device fails, the engine goes back to the
/// last generation that was loaded or [read back](Engine::snapshot), and its next run opens a
/// device anew.
#[derive(Debug, Default)]
pub struct GpuEngine(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// The last generation that the host has.
    kept: Universe,
    generation: BigUint,
    context: Option<Context>,
    /// If `None`, the current generation is `kept`.
    board: Option<Board>,
    /// For how many more generations the cells are sure to stay on the board.
    room: u64,
}

impl GpuEngine {
    /// An engine with nothing loaded.
    pub fn new() -> Self {
        Self::default()
    }

    fn work<T>(&self, work: impl FnOnce(&mut State) -> Result<T, Error>) -> Result<T, Error> {
        let state = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = work(state);
        let is_broken = state
            .context
            .as_ref()
            .is_some_and(|context| context.device.check().is_err());
        if outcome
            .as_ref()
            .is_err_and(|error| is_broken || matches!(error, Error::Backend(_)))
        {
            (state.board, state.context, state.generation) =
                (None, None, state.kept.generation().clone());
        }
        outcome
    }
}

fn rules_of(universe: &Universe) -> Result<[LifeLike; 2], Error> {
    let rule = universe.rule();
    Ok(rule
        .as_life_like()
        .ok_or_else(|| Error::UnsupportedRule(rule.clone()))?
        .without_b0())
}

impl State {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        let topology = universe.topology();
        rules_of(universe)?;
        if topology
            .as_torus()
            .or(topology.as_bounded_plane())
            .is_none()
        {
            topology.require_unbounded()?;
        }
        control.check_memory(DRIVER_BYTES)?;
        // A device that has no room for the new board loses the old one too.
        if let Err(error) = self.read_back(control)
            && !error.is_limit()
        {
            return Err(error);
        }
        let context = match &mut self.context {
            Some(context) => context,
            absent => absent.insert(Context::open()?),
        };
        let layout = Layout::new(
            topology,
            universe.pattern().bounds(),
            context.device.capacity,
            control,
        )?;
        if self.generation == *self.kept.generation() {
            // Nothing is lost, and the device need not hold two boards.
            self.board = None;
        }
        self.board = Some(Board::new(universe.pattern(), layout, context, control)?);
        (self.kept, self.generation) = (universe.clone(), universe.generation().clone());
        self.room = if topology.is_finite() { u64::MAX } else { 0 };
        Ok(())
    }

    fn on_device(&mut self) -> Option<(&mut Board, &mut Context)> {
        self.board.as_mut().zip(self.context.as_mut())
    }

    fn read_back(&mut self, control: &Control) -> Result<Universe, Error> {
        let is_stale = self.generation != *self.kept.generation();
        if let Some((board, context)) = self.on_device().filter(|_| is_stale) {
            let pattern = board.to_pattern(&context.device, control)?;
            self.kept = self
                .kept
                .with_pattern(pattern)?
                .with_generation(self.generation.clone());
        }
        Ok(self.kept.clone())
    }

    /// Sees that there is a board with room for a pass. Returns false if no cell is left.
    fn make_room(&mut self, control: &Control) -> Result<bool, Error> {
        while self.board.is_none() || self.room < HALO.into() {
            if let Some((board, context)) = self.on_device() {
                let Some(Rectangle {
                    top_left: first,
                    bottom_right: last,
                }) = board.survey(context)?.extent
                else {
                    return Ok(false);
                };
                let Layout {
                    corner,
                    width,
                    height,
                    ..
                } = board.layout;
                let right = corner.x + i64::from(width) - 1;
                let bottom = corner.y + i64::from(height) - 1;
                self.room = (first.x - corner.x)
                    .min(first.y - corner.y)
                    .min(right - last.x)
                    .min(bottom - last.y) as u64;
            }
            if self.board.is_none() || self.room < HALO.into() {
                let universe = self.read_back(control)?;
                self.load(&universe, control)?;
            }
        }
        Ok(true)
    }

    /// Stops early if cancelled. The device may still be at work when this returns.
    fn start_run(&mut self, end: &BigUint, control: &Control) -> Result<(), Error> {
        let mut batch = 1;
        let mut in_flight = None;
        while self.generation < *end && control.check_cancelled().is_ok() {
            if !self.make_room(control)? {
                self.generation = end.clone();
                break;
            }
            let left = u64::try_from(end - &self.generation)
                .unwrap_or(u64::MAX)
                .min(self.room);
            let mut rules = rules_of(&self.kept)?;
            rules.rotate_left(self.generation.bit(0).into());
            let Some((board, context)) = self.on_device() else {
                break;
            };
            let layout = board.layout;
            let generations = Some(layout.longest_pass())
                .filter(|&longest| left >= longest.into())
                .unwrap_or(1);
            let is_repeatable = generations % 2 == 0 || rules[0] == rules[1];
            let count = if is_repeatable {
                batch.min(left / u64::from(generations))
            } else {
                1
            };
            let has_dead_edges = layout.topology.as_bounded_plane().is_some();
            let pass = Pass {
                generations,
                rules,
                has_dead_edges,
                odd_cells: layout.width % 4,
            };

            // One batch is recorded while the one before it runs.
            let started = Instant::now();
            if let Some(earlier) = in_flight.replace(board.start(pass, count, context)?) {
                context.device.wait(Some(earlier))?;
                batch = if started.elapsed() < BATCH_TIME {
                    (2 * batch).min(LARGEST_BATCH)
                } else {
                    batch.div_ceil(2)
                };
            }
            self.generation += count * u64::from(generations);
            if layout.topology.is_unbounded() {
                self.room -= count * u64::from(generations);
            }
            control.report(|| self.generation.clone());
        }
        Ok(())
    }
}

impl Engine for GpuEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        self.work(|state| state.load(universe, control))
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        self.work(|state| {
            let end = &state.generation + generations;
            state.start_run(&end, control)?;
            if let Some(context) = &state.context {
                context.device.finish()?;
            }
            if state.generation < end {
                Err(Error::Cancelled)
            } else {
                Ok(())
            }
        })
    }

    fn generation(&self) -> BigUint {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .generation
            .clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        self.work(|state| state.read_back(control))
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        self.work(|state| match state.on_device() {
            Some((board, context)) => Ok(board.survey(context)?.population.into()),
            None => Ok(state.kept.pattern().population()),
        })
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        self.work(|state| match state.on_device() {
            Some((board, context)) => Ok(board.survey(context)?.extent.map(Bounds::from)),
            None => Ok(state.kept.pattern().bounds()),
        })
    }
}

#[cfg(test)]
mod tests {
    use gol_core::Soup;
    use gol_grid_dense::DenseEngine;

    use super::*;
    use crate::device::Capacity;

    fn soup(grid: &str, (width, height): (u32, u32)) -> Universe {
        let control = &Control::new();
        let dx = -i64::from(width / 2);
        let dy = -i64::from(height / 2);
        let cells = Soup::new(width, height)
            .to_pattern(control)
            .unwrap()
            .shifted(dx, dy, control);
        Universe::new(cells.unwrap())
            .with_topology(grid.parse().unwrap())
            .unwrap()
    }

    fn after(
        engine: &mut dyn Engine,
        seed: &Universe,
        generations: u32,
    ) -> (Universe, BigUint, Option<Bounds>) {
        let control = &Control::new();
        engine.load(seed, control).unwrap();
        engine.advance(&generations.into(), control).unwrap();
        (
            engine.snapshot(control).unwrap(),
            engine.population(control).unwrap(),
            engine.bounds(control).unwrap(),
        )
    }

    fn with_capacity(capacity: Capacity) -> GpuEngine {
        let mut context = Context::open().unwrap();
        context.device.capacity = capacity;
        GpuEngine(Mutex::new(State {
            context: Some(context),
            ..State::default()
        }))
    }

    #[test]
    fn a_board_past_the_binding_and_workgroup_limits_is_cut_to_fit() {
        let engine = &mut with_capacity(Capacity {
            band_bytes: 1 << 13,
            workgroups: 1,
            shares_memory: true,
        });
        for grid in [":T1001,203", ":P1001,203", ""] {
            let seed = soup(grid, (1001, 203));
            assert!(
                after(engine, &seed, 139) == after(&mut DenseEngine::new(), &seed, 139),
                "{grid}"
            );
        }
        assert!(
            engine
                .load(&soup(":T9000,99", (9, 9)), &Control::new())
                .is_err_and(|error| error.is_limit())
        );
    }

    #[test]
    fn every_width_is_joined_or_walled_at_the_right_cell() {
        let engine = &mut GpuEngine::new();
        for (width, shape) in (1..14)
            .chain(109..118)
            .chain(222..228)
            .flat_map(|width| [(width, 'T'), (width, 'P')])
        {
            let seed = soup(&format!(":{shape}{width},23"), (width, 23));
            assert_eq!(
                after(engine, &seed, 19),
                after(&mut DenseEngine::new(), &seed, 19),
                "{shape}{width}"
            );
        }
    }

    #[test]
    fn the_memory_limit_counts_more_than_the_packed_board() {
        let glider = soup(":T40000,40000", (3, 3));
        let control = Control::new().with_memory_limit(256 << 20);
        assert!(matches!(
            GpuEngine::new().load(&glider, &control),
            Err(Error::MemoryLimit { .. })
        ));
    }

    #[test]
    fn commands_that_never_ran_do_not_advance_the_generation() {
        let mut engine = GpuEngine::new();
        let control = &Control::new();
        let (kept, ..) = after(&mut engine, &soup(":T64,64", (64, 64)), 10);
        let device = &engine.0.get_mut().unwrap().context.as_ref().unwrap().device;
        let mut never_submitted = device.handle.create_command_encoder(&Default::default());
        device.dispatch(
            &mut never_submitted.begin_compute_pass(&Default::default()),
            1,
        );
        let error = engine.advance(&5u32.into(), control).unwrap_err();
        assert!(
            error.to_string().contains("did not do all the work"),
            "{error}"
        );
        assert_eq!(
            (engine.generation(), engine.snapshot(control).unwrap()),
            (10u32.into(), kept)
        );
    }

    #[test]
    fn a_lost_device_leaves_the_generation_that_was_read_back() {
        let mut engine = GpuEngine::new();
        let control = &Control::new();
        let seed = soup(":T64,64", (64, 64));
        let (kept, ..) = after(&mut engine, &seed, 10);
        engine.advance(&5u32.into(), control).unwrap();
        engine
            .0
            .get_mut()
            .unwrap()
            .context
            .as_ref()
            .unwrap()
            .device
            .handle
            .destroy();
        assert!(matches!(
            engine.advance(&50u32.into(), control),
            Err(Error::Backend(_))
        ));
        assert_eq!(
            (engine.generation(), engine.snapshot(control).unwrap()),
            (10u32.into(), kept)
        );
        engine.advance(&10u32.into(), control).unwrap();
        assert_eq!(
            engine.snapshot(control).unwrap(),
            after(&mut DenseEngine::new(), &seed, 20).0
        );
    }
}
