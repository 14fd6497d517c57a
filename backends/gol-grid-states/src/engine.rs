//! The tiles as an `Engine`: which kind suits the rule, and a run as a series of steps.

use std::fmt;

use gol_core::{BigUint, Bounds, Control, Engine, Error, Raster, Setting, Universe, Viewport};
use gol_kernel::{InstructionSet, LayerKernel, RangeKernel, Span, StateKernel, with_threads};

use crate::board::{Board, Tiles};
use crate::kinds::{Counted, Layered, LookedUp};

/// A step of about this many nanoseconds is worth sharing among threads.
const WORTH_THREADS: u64 = 40_000;
/// Steps go on for about so many between looks at the [`Control`].
const BETWEEN_CHECKS: u64 = 500_000;

/// Sparse tiles as an [`Engine`], for every rule. Larger than Life runs on any grid that is not
/// skewed, and the rest on every grid.
pub struct StatesEngine {
    instruction_set: InstructionSet,
    setting: Setting,
    board: Box<dyn Board>,
}

impl StatesEngine {
    /// An empty engine on the best instruction set.
    pub fn new() -> Self {
        Self::with_instruction_set(InstructionSet::best())
    }

    /// An empty engine on this instruction set.
    pub fn with_instruction_set(instruction_set: InstructionSet) -> Self {
        let board = board_for(&Universe::default(), instruction_set, &Control::new())
            .expect("nothing limits an empty board");
        Self {
            instruction_set,
            setting: Setting::default(),
            board,
        }
    }

    /// How many tiles the next step visits.
    pub fn awake_tiles(&self) -> usize {
        self.board.awake_tiles()
    }

    fn next_span(&self, end: &BigUint) -> Span {
        self.board.span(
            usize::try_from(end - &self.setting.generation).unwrap_or(usize::MAX),
            self.setting.generation.bit(0),
        )
    }

    fn threads(&self, control: &Control) -> usize {
        if self.board.awake_tiles() > 1 && self.board.next_cost() >= WORTH_THREADS {
            control.threads()
        } else {
            1
        }
    }

    /// Entering the threads is slow, so this goes on for as long as the same number of them suits.
    fn take_steps(
        &mut self,
        end: &BigUint,
        threads: usize,
        parallel: bool,
        control: &Control,
    ) -> Result<(), Error> {
        while self.setting.generation < *end && self.threads(control) == threads {
            control.check_cancelled()?;
            let mut cost = 0;
            while self.setting.generation < *end && cost < BETWEEN_CHECKS {
                let span = self.next_span(end);
                if self.board.is_settled(span) {
                    self.setting.generation =
                        end - (end - &self.setting.generation) % span.generations();
                } else {
                    self.board.wake_for(span, control)?;
                    cost += self.board.next_cost();
                    self.board
                        .step(span, if parallel { threads } else { 1 }, control)?;
                    self.setting.generation += span.generations();
                }
            }
            control.report(|| self.setting.generation.clone());
        }
        Ok(())
    }
}

fn board_for(
    universe: &Universe,
    set: InstructionSet,
    control: &Control,
) -> Result<Box<dyn Board>, Error> {
    let rule = universe.rule();
    let topology = universe.topology();
    let fills = rule.fills_empty_space();
    if fills && !topology.is_finite() {
        return Err(Error::FillsEmptySpace(rule.clone()));
    }
    let has_labels = rule.as_history().is_some() && universe.states().highest_state() > 6;
    Ok(
        match (LayerKernel::new(rule, set), rule.as_larger_than_life()) {
            (Ok(kernel), _) if !has_labels => {
                Box::new(Tiles::load(Layered(kernel), universe, control)?)
            }
            (_, Some(counting)) if topology.is_skewed() && counting.range() > 1 => {
                return Err(Error::UnsupportedTopology(topology));
            }
            (_, Some(counting)) => Box::new(Tiles::load(
                Counted::new(counting, RangeKernel::new(rule, set)?),
                universe,
                control,
            )?),
            _ => Box::new(Tiles::load(
                LookedUp {
                    kernel: StateKernel::new(rule)?,
                    fills,
                },
                universe,
                control,
            )?),
        },
    )
}

impl Default for StatesEngine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for StatesEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StatesEngine")
            .field("generation", &self.setting.generation)
            .finish_non_exhaustive()
    }
}

impl Engine for StatesEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        let control = &universe.states().uncounted_in(control);
        self.board = board_for(
            universe,
            self.instruction_set,
            &control.with_memory_held(self.memory_used()),
        )?;
        self.setting = universe.setting().clone();
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let end = &self.setting.generation + generations;
        while self.setting.generation < end {
            let threads = self.threads(control);
            with_threads(threads, |parallel| {
                self.take_steps(&end, threads, parallel, control)
            })?;
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        Universe::of(self.setting.clone(), self.board.states(control)?)
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        let mut population = 0;
        self.board.for_each_piece(0, &mut |_, rows| {
            population += rows
                .iter()
                .map(|row| u64::from(row.count_ones()))
                .sum::<u64>();
        });
        Ok(population.into())
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        Ok(self.board.bounds().map(Bounds::from))
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        control.check_memory(viewport.pixel_count())?;
        let mut raster = Raster::new(viewport);
        self.board
            .for_each_piece(0, &mut |corner, rows| raster.draw(corner, rows));
        Ok(raster)
    }

    fn memory_used(&self) -> u64 {
        self.board.bytes()
    }
}
