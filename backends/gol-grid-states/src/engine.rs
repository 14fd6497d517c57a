//! [`StatesEngine`]: runs a board, which is usually made of tiles, in steps.
//!
//! A *step* advances all the tiles by one or more generations. It computes only the tiles that are
//! *awake*, because a cell in or near them differs between the start and the end of the last step.
//! See [`crate::board`].

use std::fmt;

use gol_core::{BigUint, Bounds, Control, Engine, Error, Raster, Setting, Universe, Viewport};
use gol_kernel::{GenerationSpan, InstructionSet, with_threads};

use crate::board::AnyBoard;
use crate::kinds::OCCUPIED_LAYER;

/// A step is shared among threads if it is expected to take at least this long. For a shorter step,
/// handing out the work costs more than it saves.
const MIN_NANOSECONDS_FOR_THREADS: u64 = 40_000;

/// Roughly how long the steps go on between checks for cancellation and reports of progress. The
/// time is long enough that the checks cost little, and too short for a user to notice.
const NANOSECONDS_PER_CHECK: u64 = 100_000;

/// Sparse tiles as an [`Engine`], for every rule.
///
/// It runs on every kind of grid, with one exception. A Larger than Life rule whose range is more
/// than 1 cannot run on a [skewed](gol_core::Topology::is_skewed) grid, such as a Klein bottle.
pub struct StatesEngine {
    instruction_set: InstructionSet,
    /// The rule, the topology and the current generation.
    setting: Setting,
    board: AnyBoard,
    /// The estimated time of all the steps since the pattern was loaded.
    run_nanoseconds: u64,
}

impl StatesEngine {
    /// An empty engine that uses the best instruction set of this processor.
    pub fn new() -> Self {
        Self::with_instruction_set(InstructionSet::best())
    }

    /// An empty engine that uses the given instruction set.
    pub fn with_instruction_set(instruction_set: InstructionSet) -> Self {
        let board = AnyBoard::load(&Universe::default(), instruction_set, 0, &Control::new())
            .expect("an empty board is within every limit");
        Self {
            instruction_set,
            setting: Setting::default(),
            board,
            run_nanoseconds: 0,
        }
    }

    /// The number of tiles that are awake, because cells in or near them are changing. The engine
    /// computes only these tiles next. If so few cells change that the engine keeps a list of them
    /// in place of tiles, that list counts as one tile.
    pub fn awake_tiles(&self) -> usize {
        self.board.awake_count()
    }

    /// The span of the next step: as many generations as possible, without passing `end`.
    fn next_span(&self, end: &BigUint) -> GenerationSpan {
        let remaining = usize::try_from(end - &self.setting.generation).unwrap_or(usize::MAX);
        let is_generation_odd = self.setting.generation.bit(0);
        self.board.longest_span(remaining, is_generation_odd)
    }

    /// The number of threads that the next step should use.
    fn best_thread_count(&self, end: &BigUint, control: &Control) -> usize {
        // One tile is always computed by one thread, however long it takes.
        if self.board.awake_count() > 1
            && self.board.step_nanoseconds(self.next_span(end)) >= MIN_NANOSECONDS_FOR_THREADS
        {
            control.threads()
        } else {
            1
        }
    }

    /// Takes steps until generation `end`, or until a number of threads other than `thread_count`
    /// would be better. Entering a thread pool is slow, so one call takes many steps.
    fn take_steps(
        &mut self,
        end: &BigUint,
        thread_count: usize,
        is_in_pool: bool,
        control: &Control,
    ) -> Result<(), Error> {
        // The system may have refused to start a pool of threads.
        let usable_threads = if is_in_pool { thread_count } else { 1 };
        while self.setting.generation < *end && self.best_thread_count(end, control) == thread_count
        {
            control.check_cancelled()?;
            self.board.review(
                &self.setting,
                self.instruction_set,
                self.run_nanoseconds,
                control,
            );
            self.take_steps_until_next_check(end, usable_threads, control)?;
            control.report(|| self.setting.generation.clone());
        }
        Ok(())
    }

    /// Takes steps until generation `end`, or for about [`NANOSECONDS_PER_CHECK`].
    fn take_steps_until_next_check(
        &mut self,
        end: &BigUint,
        threads: usize,
        control: &Control,
    ) -> Result<(), Error> {
        let next_check = self.run_nanoseconds + NANOSECONDS_PER_CHECK;
        while self.setting.generation < *end && self.run_nanoseconds < next_check {
            let span = self.next_span(end);
            if self.board.is_settled(span) {
                // The pattern's period divides this span, so skip as many whole steps as fit before
                // `end`.
                let leftover_generations = (end - &self.setting.generation) % span.generations();
                self.setting.generation = end - leftover_generations;
            } else {
                self.board.prepare_step(span, control)?;
                self.run_nanoseconds += self.board.step_nanoseconds(span);
                self.board.step(span, threads, control)?;
                self.setting.generation += span.generations();
            }
        }
        Ok(())
    }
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
        // The board's memory check already allows for one copy of the cells, so the incoming cells
        // are not counted against the limit as well.
        let incoming_cells = universe.states();
        let control = control.not_counting(incoming_cells);
        // The old board stays in memory until the new one is complete.
        let control = control.with_memory_held(self.memory_used());
        let run_nanoseconds = 0;
        self.board = AnyBoard::load(universe, self.instruction_set, run_nanoseconds, &control)?;
        self.run_nanoseconds = run_nanoseconds;
        self.setting = universe.setting().clone();
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let end = &self.setting.generation + generations;
        while self.setting.generation < end {
            let thread_count = self.best_thread_count(&end, control);
            with_threads(thread_count, |is_in_pool| {
                self.take_steps(&end, thread_count, is_in_pool, control)
            })?;
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        Universe::of(self.setting.clone(), self.board.to_pattern(control)?)
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        Ok(self.board.population().into())
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        Ok(self.board.bounding_box().map(Bounds::from))
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        control.check_memory(viewport.pixel_count())?;
        let mut raster = Raster::new(viewport);
        let mut draw_strip = |top_left, rows: &[u64]| raster.draw(top_left, rows);
        self.board.for_each_strip(OCCUPIED_LAYER, &mut draw_strip);
        Ok(raster)
    }

    fn memory_used(&self) -> u64 {
        self.board.bytes_used()
    }
}

#[cfg(test)]
mod tests {
    use gol_core::{Coordinate, StatePattern};

    use super::*;

    /// A WireWorld signal on a long wire, which runs diagonally through the origin and ends in a
    /// large square of wire. Few cells change until the signal gets there, and many afterwards.
    fn signal_towards_a_square() -> StatePattern {
        const HEAD: u8 = 1;
        const TAIL: u8 = 2;
        const WIRE: u8 = 3;
        let mut cells = vec![((-901, -901), TAIL), ((-900, -900), HEAD)];
        cells.extend((-899..900).map(|along| ((along, along), WIRE)));
        for y in 900..1100 {
            cells.extend((900..1100).map(|x| ((x, y), WIRE)));
        }
        let cells = cells
            .into_iter()
            .map(|(cell, state)| (Coordinate::from(cell), state));
        StatePattern::from_cells(cells, &Control::new()).unwrap()
    }

    #[test]
    fn a_pattern_moves_to_a_list_and_back_and_keeps_the_cells_that_tiles_give() -> Result<(), Error>
    {
        let control = &Control::new();
        let wireworld = Universe::default().with_rule("WireWorld".parse().unwrap())?;
        let seed = wireworld.with_states(signal_towards_a_square())?;
        let mut on_plane = StatesEngine::new();
        on_plane.load(&seed, control)?;
        // On a bounded grid, a pattern stays on its tiles.
        let mut on_tiles = StatesEngine::new();
        on_tiles.load(&seed.with_topology(":P9000".parse().unwrap())?, control)?;

        let mut was_in_list = Vec::new();
        for _ in 0..60 {
            on_plane.advance(&37u32.into(), control)?;
            on_tiles.advance(&37u32.into(), control)?;
            assert!(on_plane.snapshot(control)?.states() == on_tiles.snapshot(control)?.states());
            assert_eq!(on_plane.population(control)?, on_tiles.population(control)?);
            was_in_list.push(matches!(on_plane.board, AnyBoard::Changes { .. }));
        }
        was_in_list.dedup();
        assert_eq!(was_in_list, [true, false]);
        Ok(())
    }
}
