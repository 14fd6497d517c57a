//! The tiles as an `Engine`: steps of four generations, and skipping while all tiles sleep.

use gol_core::{
    BigUint, Bounds, Canvas, Control, Coordinate, Engine, Error, Raster, Setting, Universe,
    Viewport,
};
use gol_kernel::{InstructionSet, Kernel, SmallTile, Span, with_threads};

use crate::fleet::Fleet;
use crate::places::{bounding_box, including};
use crate::tiles::{PHASES, Scratch, Tiles};

const STEP: usize = SmallTile::MAX_GENERATIONS;
/// Tile visits between looks at the [`Control`]: a few milliseconds.
const VISITS_PER_CHECK: usize = 1 << 15;
/// The least and the most steps between searches for empty tiles and escaped ships.
const TIDY_INTERVALS: (u64, u64) = (48, 768);

/// Sparse tiles as an [`Engine`], for every two-state rule of range 1 on every grid.
///
/// ```
/// use gol_core::{Control, Engine, Universe};
/// use gol_grid_tile::TileEngine;
///
/// let (mut engine, control) = (TileEngine::new(), Control::new());
/// engine.load(&Universe::new(".OO\nOO.\n.O.".parse()?), &control)?;
/// engine.advance(&1103u32.into(), &control)?;
/// assert_eq!(engine.population(&control)?, 116u32.into());
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct TileEngine {
    kernel: Kernel,
    setting: Setting,
    tiles: Tiles,
    fleet: Fleet,
    scratch: Scratch,
    since_tidy: u64,
    /// 0 after a load: a seed of loose ships is lifted at once, so the first steps show the speed
    /// of the rest.
    tidy_interval: u64,
}

impl TileEngine {
    /// An empty engine on the best instruction set.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty engine on this instruction set.
    pub fn with_instruction_set(instruction_set: InstructionSet) -> Self {
        Self {
            kernel: Kernel::life_like(gol_core::LifeLike::conway(), instruction_set),
            ..Self::default()
        }
    }

    /// How many tiles are awake. Four generations cost one visit to each.
    pub fn awake_tiles(&self) -> usize {
        self.tiles.awake_count()
    }

    /// The next step: a whole one, unless fewer generations are left or cells are near a skewed
    /// edge.
    fn next_span(&self, left: u64) -> Span {
        let generations = if self.tiles.is_near_a_skewed_edge() {
            1
        } else {
            left.min(STEP as u64) as usize
        };
        Span::new(
            generations,
            self.kernel.alternates() && self.setting.generation.bit(0),
        )
    }

    /// Takes steps until no generation is left or the tiles sleep. Entering the threads is slow, so
    /// it also goes on for as long as the same number of them suits.
    fn take_steps(
        &mut self,
        end: &BigUint,
        threads: usize,
        parallel: bool,
        control: &Control,
    ) -> Result<(), Error> {
        loop {
            self.tiles.check(control)?;
            let mut left = self.left_until(end);
            let mut visits = 0;
            let mut span = self.next_span(left);
            while left > 0 && visits < VISITS_PER_CHECK && !self.tiles.is_settled(span) {
                visits += self.tiles.visits_for(span) * self.kernel.cost() + 1;
                self.step(span, parallel, true, control)?;
                left -= span.generations() as u64;
                span = self.next_span(left);
            }
            control.report(|| self.setting.generation.clone());
            if left == 0 || self.tiles.is_settled(span) || self.threads(span, control) != threads {
                return Ok(());
            }
        }
    }

    /// As [`take_steps`](Self::take_steps), with the population of each generation. Tiles that
    /// sleep are stepped too, and no ship is lifted.
    fn count_steps(
        &mut self,
        end: &BigUint,
        threads: usize,
        parallel: bool,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        let mut left = self.left_until(end);
        let mut visits = VISITS_PER_CHECK;
        while left > 0 {
            let span = self.next_span(left);
            // Only whole steps are counted as they go.
            let span = if span.generations() == STEP {
                span
            } else {
                self.next_span(1)
            };
            if visits >= VISITS_PER_CHECK {
                self.tiles.check(control)?;
                control.report(|| self.setting.generation.clone());
                if self.threads(self.next_span(left), control) != threads {
                    break;
                }
                visits = 0;
            }
            if span.generations() == STEP {
                self.tiles.start_counting(span);
            }
            visits += self.tiles.visits_for(span) * self.kernel.cost() + 1;
            self.step(span, parallel, false, control)?;
            match span.generations() {
                STEP => populations.extend(self.tiles.last_counts().map(BigUint::from)),
                _ => populations.push(self.tiles.population().into()),
            }
            left -= span.generations() as u64;
        }
        Ok(())
    }

    fn step(
        &mut self,
        span: Span,
        parallel: bool,
        may_lift: bool,
        control: &Control,
    ) -> Result<(), Error> {
        let is_whole = may_lift && span.generations() == STEP;
        if !is_whole {
            self.fleet.land_all(&mut self.tiles);
        }
        self.tiles.step(
            &self.kernel,
            span,
            parallel,
            &mut self.scratch,
            |tiles, more| tiles.check_room_for(more, control),
        )?;
        self.fleet.follow(1, &mut self.tiles);
        self.tidy(is_whole.then_some(span));
        self.setting.generation += span.generations();
        Ok(())
    }

    /// While the tiles sleep, only the fleet moves.
    fn skip_steps(&mut self, end: &BigUint, span: Span, control: &Control) -> Result<(), Error> {
        control.check_cancelled()?;
        let mut steps = (end - &self.setting.generation) / span.generations();
        if !self.fleet.is_empty() {
            steps = self
                .fleet
                .room_for(u64::try_from(steps).unwrap_or(u64::MAX))?
                .into();
        }
        self.tiles
            .skip(usize::try_from(&steps % PHASES).expect("it is small"));
        if !self.fleet.is_empty() {
            self.fleet.follow(
                i64::try_from(&steps).expect("the fleet limits it"),
                &mut self.tiles,
            );
        }
        self.setting.generation += steps * span.generations();
        control.report(|| self.setting.generation.clone());
        Ok(())
    }

    fn left_until(&self, end: &BigUint) -> u64 {
        u64::try_from(end - &self.setting.generation).unwrap_or(u64::MAX)
    }

    fn threads(&self, span: Span, control: &Control) -> usize {
        if self.tiles.is_worth_threads(&self.kernel, span) {
            control.threads()
        } else {
            1
        }
    }

    /// Now and then frees empty tiles and, between whole steps, lifts ships. That looks at every
    /// tile, so it is done less often when few are awake or no ship was found.
    fn tidy(&mut self, whole_step: Option<Span>) {
        self.since_tidy += 1;
        let visits = self.since_tidy * self.tiles.awake_count() as u64;
        if !self.fleet.is_between_cycles()
            || self.tidy_interval > 0
                && (self.since_tidy < self.tidy_interval || visits < 4 * self.tiles.len() as u64)
        {
            return;
        }
        self.tiles.free_empty();
        let lifted =
            whole_step.is_some_and(|span| self.fleet.lift(&mut self.tiles, &self.kernel, span));
        let (least, most) = TIDY_INTERVALS;
        self.tidy_interval = if lifted {
            least
        } else {
            (self.tidy_interval * 3 / 2).clamp(least, most)
        };
        self.since_tidy = 0;
    }

    /// Calls `visit` with rows of cells and the place of their first, until it has seen every cell.
    fn for_each_piece(&self, mut visit: impl FnMut(Coordinate, &[u64])) {
        self.tiles
            .occupied()
            .for_each(|(corner, tile)| visit(corner, &tile.rows()));
        self.fleet
            .ships()
            .for_each(|(corner, rows)| visit(corner, rows));
    }
}

impl Engine for TileEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        let control = &universe.states().uncounted_in(control);
        let tiles = Tiles::from_pattern(universe.pattern(), universe.topology(), control)?;
        if universe.rule() != &self.setting.rule {
            self.kernel = Kernel::new(universe.rule(), self.kernel.instruction_set())?;
        }
        self.setting = universe.setting().clone();
        (self.tiles, self.fleet) = (tiles, Fleet::default());
        (self.since_tidy, self.tidy_interval) = (0, 0);
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let end = &self.setting.generation + generations;
        if *generations >= STEP.into() {
            self.tiles.stop_counting();
        }
        while self.setting.generation < end {
            let span = self.next_span(self.left_until(&end));
            if self.tiles.is_settled(span) {
                self.skip_steps(&end, span, control)?;
            } else {
                let threads = self.threads(span, control);
                with_threads(threads, |parallel| {
                    self.take_steps(&end, threads, parallel, control)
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
            let threads = self.threads(self.next_span(self.left_until(&end)), control);
            with_threads(threads, |parallel| {
                self.count_steps(&end, threads, parallel, populations, control)
            })?;
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let mut canvas = Canvas::new(control);
        self.tiles.draw(&mut canvas)?;
        self.fleet
            .ships()
            .try_for_each(|(corner, rows)| canvas.draw(corner, rows))?;
        Universe::of(self.setting.clone(), canvas.finish()?)
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        Ok((self.tiles.population() + self.fleet.population()).into())
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        let mut extent = None;
        self.for_each_piece(|corner, rows| {
            if let Some(cells) = bounding_box(corner, rows) {
                extent = including(extent, cells);
            }
        });
        Ok(extent.map(Bounds::from))
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        control.check_memory(viewport.pixel_count())?;
        let mut raster = Raster::new(viewport);
        self.for_each_piece(|corner, rows| raster.draw(corner, rows));
        Ok(raster)
    }

    fn memory_used(&self) -> u64 {
        (self.tiles.bytes() + self.scratch.bytes()) as u64
    }

    fn shrink_to_fit(&mut self) {
        self.scratch = Scratch::default();
    }
}
