//! [`TileEngine`]: runs the tiles, and the spaceships that have left them, for many generations.
//!
//! The engine advances in *steps*. A *full step* is four generations, and a step is shorter only at
//! the end of a run or near some kinds of edge. A step *visits*, or computes, only the tiles that
//! are *awake*, because cells in or near them have changed. Once no tile is awake the tiles are
//! *settled*, and any number of steps can be skipped at once. See [`crate::tiles`].
//!
//! Spaceships that have left the pattern behind are *lifted* off the tiles into the *fleet*, which
//! moves them by arithmetic until they have to *land* on the tiles again. See [`crate::fleet`].

use gol_core::{
    BigUint, Bounds, Canvas, Control, Coordinate, Engine, Error, LifeLike, Raster, Setting,
    Universe, Viewport,
};
use gol_kernel::{GenerationSpan, InstructionSet, Kernel, with_threads};

use crate::fleet::Fleet;
use crate::geometry::{bounding_box, grow_to_include};
use crate::spans::{GENERATIONS_PER_FULL_STEP, is_full_step};
use crate::tiles::{PHASES, StepBuffers, Tiles};

/// The work between two checks for cancellation. One unit of work is a visit to a tile under
/// Conway's rule, and this many take about a tenth of a millisecond. A larger number would keep a
/// caller from timing a very short trial.
const WORK_PER_CHECK: usize = 1 << 11;

/// The limits on the number of steps between two [clean-ups](TileEngine::clean_up), which free
/// empty tiles and lift spaceships. A shorter interval spends more time in searching, and a longer
/// one in simulating spaceships that could have been lifted.
const MIN_CLEAN_UP_INTERVAL: u64 = 48;
const MAX_CLEAN_UP_INTERVAL: u64 = 768;

/// A clean-up looks at every tile, so it waits until the steps have made about this many visits for
/// each tile. The wait keeps clean-ups a small part of the time when few tiles are awake.
const MIN_VISITS_PER_TILE_BETWEEN_CLEAN_UPS: u64 = 4;

/// Sparse tiles as an [`Engine`]. It runs on every kind of grid, under every two-state rule that
/// looks no further than a cell's eight neighbours.
///
/// ```
/// use gol_core::{Control, Engine, Universe};
/// use gol_grid_tile::TileEngine;
///
/// let r_pentomino = Universe::new(".OO\nOO.\n.O.".parse()?);
/// let control = Control::new();
/// let mut engine = TileEngine::new();
/// engine.load(&r_pentomino, &control)?;
/// engine.advance(&1103u32.into(), &control)?;
/// assert_eq!(engine.population(&control)?, 116u32.into());
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct TileEngine {
    kernel: Kernel,
    /// The rule, the topology and the current generation.
    setting: Setting,
    tiles: Tiles,
    fleet: Fleet,
    buffers: StepBuffers,
    steps_since_clean_up: u64,
    /// The least number of steps from the last clean-up to the next. It is 0 after a load, so that
    /// a pattern of separate spaceships is lifted at once. The first steps are then as fast as the
    /// later ones, which matters to a caller that times them to predict the whole run.
    clean_up_interval: u64,
}

/// Whether spaceships may be kept off the tiles during a step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lifting {
    Allowed,
    Forbidden,
}

/// The threads that a series of steps runs on.
#[derive(Clone, Copy)]
struct Threads {
    /// The number of threads that were asked for.
    requested: usize,
    /// Whether the steps are running in a thread pool. The system may have refused to start one.
    is_in_pool: bool,
}

impl TileEngine {
    /// An empty engine that uses the best instruction set of this processor.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty engine that uses the given instruction set.
    pub fn with_instruction_set(instruction_set: InstructionSet) -> Self {
        Self {
            kernel: Kernel::life_like(LifeLike::conway(), instruction_set),
            ..Self::default()
        }
    }

    /// The number of *awake* tiles: those with changing cells in or near them. Only these
    /// tiles are computed, once for every four generations.
    pub fn awake_tiles(&self) -> usize {
        self.tiles.awake_count()
    }

    /// The number of generations from now until `end`, saturating at `u64::MAX`.
    fn generations_until(&self, end: &BigUint) -> u64 {
        u64::try_from(end - &self.setting.generation).unwrap_or(u64::MAX)
    }

    /// The generations of the longest step that can be taken next, up to `max_generations`.
    fn next_span(&self, max_generations: u64) -> GenerationSpan {
        // On a *skewed* grid, edges are shifted or twisted where they join. Only the first cell
        // past such a join is defined, which is enough for just one generation.
        let generations = if self.tiles.is_skewed_with_cells_near_an_edge() {
            1
        } else {
            max_generations.min(GENERATIONS_PER_FULL_STEP as u64) as usize
        };
        // Unless the rule differs between odd and even generations, every step counts as even. That
        // lets a tile stay asleep whichever generation a step starts from.
        let is_odd_generation = self.setting.generation.bit(0);
        let starts_odd = self.kernel.has_alternating_rules() && is_odd_generation;
        GenerationSpan::new(generations, starts_odd)
    }

    /// The estimated work of the next step, in visits to a tile under Conway's rule.
    fn estimated_work(&self, span: GenerationSpan) -> usize {
        // One is added so that even steps with no awake tiles lead to a check for cancellation.
        self.tiles.estimated_visits(span) * self.kernel.relative_cost() + 1
    }

    /// The number of threads that the next step should use.
    fn best_thread_count(&self, span: GenerationSpan, control: &Control) -> usize {
        if self.tiles.is_worth_parallelising(&self.kernel, span) {
            control.threads()
        } else {
            1
        }
    }

    /// Takes steps until generation `end`, until the tiles are settled, or until a different number
    /// of threads would be better. Entering a thread pool is slow, so one call takes many steps.
    fn take_steps(
        &mut self,
        end: &BigUint,
        threads: Threads,
        control: &Control,
    ) -> Result<(), Error> {
        loop {
            self.tiles.check_limits(control)?;
            let mut remaining = self.generations_until(end);
            let mut span = self.next_span(remaining);
            let mut work = 0;
            while remaining > 0 && work < WORK_PER_CHECK && !self.tiles.is_settled(span) {
                work += self.estimated_work(span);
                self.step(span, threads, Lifting::Allowed, control)?;
                remaining -= span.generations() as u64;
                span = self.next_span(remaining);
            }
            control.report(|| self.setting.generation.clone());

            if remaining == 0 || self.tiles.is_settled(span) {
                return Ok(());
            }
            if self.best_thread_count(span, control) != threads.requested {
                return Ok(());
            }
        }
    }

    /// Like [`take_steps`](Self::take_steps), but appends the population of each generation to
    /// `populations`. It does not stop when the tiles are settled, and it lifts no spaceships.
    fn take_counted_steps(
        &mut self,
        end: &BigUint,
        threads: Threads,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        let mut remaining = self.generations_until(end);
        // Starting at the limit makes the first check come before the first step.
        let mut work = WORK_PER_CHECK;
        while remaining > 0 {
            let longest_span = self.next_span(remaining);
            if work >= WORK_PER_CHECK {
                self.tiles.check_limits(control)?;
                control.report(|| self.setting.generation.clone());
                if self.best_thread_count(longest_span, control) != threads.requested {
                    break;
                }
                work = 0;
            }

            if is_full_step(longest_span) {
                self.tiles.start_counting(longest_span);
                work += self.estimated_work(longest_span);
                self.step(longest_span, threads, Lifting::Forbidden, control)?;
                populations.extend(self.tiles.last_step_populations().map(BigUint::from));
                remaining -= longest_span.generations() as u64;
            } else {
                // Only a full step counts the population of each of its generations. So in place of
                // a shorter step, take one generation and count afterwards.
                let one_generation = self.next_span(1);
                work += self.estimated_work(one_generation);
                self.step(one_generation, threads, Lifting::Forbidden, control)?;
                populations.push(self.tiles.population().into());
                remaining -= 1;
            }
        }
        Ok(())
    }

    /// Advances the tiles and the fleet by the generations of `span`.
    fn step(
        &mut self,
        span: GenerationSpan,
        threads: Threads,
        lifting: Lifting,
        control: &Control,
    ) -> Result<(), Error> {
        // The fleet knows where its ships are only after full steps.
        let uses_fleet = lifting == Lifting::Allowed && is_full_step(span);
        if !uses_fleet {
            self.fleet.land_all(&mut self.tiles);
        }
        self.tiles.step(
            &self.kernel,
            span,
            threads.is_in_pool,
            &mut self.buffers,
            |tiles, new_tiles| tiles.check_memory_for(new_tiles, control),
        )?;
        let steps_taken = 1;
        self.fleet.advance(steps_taken, &mut self.tiles);

        self.steps_since_clean_up += 1;
        if self.is_clean_up_due() {
            self.clean_up(span, uses_fleet);
        }
        self.setting.generation += span.generations();
        Ok(())
    }

    /// Skips as many steps towards generation `end` as the fleet allows. The tiles must be settled.
    fn skip_steps(
        &mut self,
        end: &BigUint,
        span: GenerationSpan,
        control: &Control,
    ) -> Result<(), Error> {
        control.check_cancelled()?;
        let mut steps = (end - &self.setting.generation) / span.generations();
        if !self.fleet.is_empty() {
            let wanted_steps = u64::try_from(steps).unwrap_or(u64::MAX);
            steps = self.fleet.skippable_steps(wanted_steps)?.into();
        }

        // Settled tiles repeat every `PHASES` steps, so only the remainder affects them.
        let remainder = usize::try_from(&steps % PHASES).expect("it is less than PHASES");
        self.tiles.skip_steps(remainder);
        if !self.fleet.is_empty() {
            let steps = i64::try_from(&steps).expect("the fleet has limited the number of steps");
            self.fleet.advance(steps, &mut self.tiles);
        }
        self.setting.generation += steps * span.generations();
        control.report(|| self.setting.generation.clone());
        Ok(())
    }

    fn is_clean_up_due(&self) -> bool {
        // The fleet can take new ships only at certain steps, so a clean-up waits for such a step.
        if !self.fleet.can_lift() {
            return false;
        }
        let is_first_since_load = self.clean_up_interval == 0;
        if is_first_since_load {
            return true;
        }
        let estimated_visits = self.steps_since_clean_up * self.tiles.awake_count() as u64;
        let min_visits = MIN_VISITS_PER_TILE_BETWEEN_CLEAN_UPS * self.tiles.len() as u64;
        self.steps_since_clean_up >= self.clean_up_interval && estimated_visits >= min_visits
    }

    /// Frees the empty tiles and, if `may_lift` is true, lifts the spaceships that have escaped.
    /// The interval to the next clean-up grows by half each time that no spaceship is lifted.
    fn clean_up(&mut self, span: GenerationSpan, may_lift: bool) {
        self.tiles.free_empty_tiles();
        let longer_interval = self.clean_up_interval * 3 / 2;
        self.clean_up_interval =
            longer_interval.clamp(MIN_CLEAN_UP_INTERVAL, MAX_CLEAN_UP_INTERVAL);
        if may_lift {
            let has_fleet_grown = self.fleet.lift_ships(&mut self.tiles, &self.kernel, span);
            if has_fleet_grown {
                self.clean_up_interval = MIN_CLEAN_UP_INTERVAL;
            }
        }
        self.steps_since_clean_up = 0;
    }

    /// Calls `action` with the top left cell and the rows of each non-empty tile, and of each
    /// spaceship in the fleet.
    fn for_each_tile_and_ship(&self, mut action: impl FnMut(Coordinate, &[u64])) {
        for (top_left, tile) in self.tiles.occupied_tiles() {
            action(top_left, &tile.rows());
        }
        for (top_left, rows) in self.fleet.ship_rows() {
            action(top_left, rows);
        }
    }
}

impl Engine for TileEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        // The tiles' memory check already leaves room for one copy of the cells as a pattern, so
        // the incoming cells are not counted against the limit as well.
        let incoming_cells = universe.states();
        let control = &control.not_counting(incoming_cells);
        let tiles = Tiles::from_pattern(universe.pattern(), universe.topology(), control)?;
        if universe.rule() != &self.setting.rule {
            self.kernel = Kernel::new(universe.rule(), self.kernel.instruction_set())?;
        }
        self.setting = universe.setting().clone();
        self.tiles = tiles;
        self.fleet = Fleet::default();
        self.steps_since_clean_up = 0;
        self.clean_up_interval = 0;
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let end = &self.setting.generation + generations;
        // `advance_counting` may have left the tiles counting each generation's population, which
        // slows full steps. If this run is too short for a full step, leave the counting on,
        // because turning it back on later would wake every tile.
        if *generations >= GENERATIONS_PER_FULL_STEP.into() {
            self.tiles.stop_counting();
        }
        while self.setting.generation < end {
            let span = self.next_span(self.generations_until(&end));
            if self.tiles.is_settled(span) {
                self.skip_steps(&end, span, control)?;
            } else {
                let thread_count = self.best_thread_count(span, control);
                run_on_threads(thread_count, |threads| {
                    self.take_steps(&end, threads, control)
                })?;
            }
        }
        Ok(())
    }

    fn advance_counting(
        &mut self,
        generations: u64,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        let end = &self.setting.generation + generations;
        while self.setting.generation < end {
            let span = self.next_span(self.generations_until(&end));
            let thread_count = self.best_thread_count(span, control);
            run_on_threads(thread_count, |threads| {
                self.take_counted_steps(&end, threads, populations, control)
            })?;
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let mut canvas = Canvas::new(control);
        self.tiles.draw_on(&mut canvas)?;
        for (top_left, rows) in self.fleet.ship_rows() {
            canvas.draw(top_left, rows)?;
        }
        Universe::of(self.setting.clone(), canvas.finish()?)
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        let population = self.tiles.population() + self.fleet.population();
        Ok(population.into())
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        let mut bounds = None;
        self.for_each_tile_and_ship(|top_left, rows| {
            if let Some(cells) = bounding_box(top_left, rows) {
                grow_to_include(&mut bounds, cells);
            }
        });
        Ok(bounds.map(Bounds::from))
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        control.check_memory(viewport.pixel_count())?;
        let mut raster = Raster::new(viewport);
        self.for_each_tile_and_ship(|top_left, rows| raster.draw(top_left, rows));
        Ok(raster)
    }

    fn memory_used(&self) -> u64 {
        (self.tiles.bytes_used() + self.buffers.bytes_used()) as u64
    }

    fn shrink_to_fit(&mut self) {
        self.buffers = StepBuffers::default();
    }
}

/// Runs `work` in a pool of `requested` threads, or on this thread if only one is requested.
fn run_on_threads<R: Send>(requested: usize, work: impl FnOnce(Threads) -> R + Send) -> R {
    with_threads(requested, |is_in_pool| {
        work(Threads {
            requested,
            is_in_pool,
        })
    })
}
