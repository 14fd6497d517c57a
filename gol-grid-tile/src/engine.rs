use gol_core::{BigUint, Bounds, Canvas, Control, Coordinate, Engine, Error, Pattern, Raster, Universe, Viewport};
use gol_kernel::{InstructionSet, Kernel, Span, Tile, with_threads};

use crate::fleet::Fleet;
use crate::tiles::{Scratch, Tiles, WORTH_THREADS, including, tight_box};

const STEP: usize = Tile::MOST_GENERATIONS;
/// Tile visits between looks at the [`Control`]: a few milliseconds.
const VISITS_PER_CHECK: usize = 1 << 13;
/// The least and the most steps between searches for empty tiles and escaped ships.
const TIDY_INTERVALS: (u64, u64) = (16, 256);

/// Sparse tiles as an [`Engine`], for every two-state rule on the unbounded plane.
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
    /// The rule, with no cells.
    setting: Universe,
    generation: BigUint,
    tiles: Tiles,
    fleet: Fleet,
    scratch: Scratch,
    since_tidy: u64,
    tidy_interval: u64,
}

impl TileEngine {
    /// An empty engine on the best instruction set.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty engine on this instruction set.
    pub fn with_instruction_set(instruction_set: InstructionSet) -> Self {
        Self { kernel: Kernel::life_like(gol_core::LifeLike::conway(), instruction_set), ..Self::default() }
    }

    /// How many tiles are awake. Eight generations cost one visit to each.
    pub fn awake_tiles(&self) -> usize {
        self.tiles.awake_count()
    }

    fn span(&self, generations: usize) -> Span {
        Span::new(generations, self.kernel.alternates() && self.generation.bit(0))
    }

    /// Takes whole steps until none is left or the tiles sleep. Entering the threads is slow, so it also
    /// goes on for as long as the same number of them suits.
    fn take_steps(&mut self, left: &mut BigUint, parallel: bool, control: &Control) -> Result<(), Error> {
        let (span, threads) = (self.span(STEP), self.threads(control));
        while *left != BigUint::ZERO && !self.tiles.is_settled(span) && self.threads(control) == threads {
            self.tiles.check(control)?;
            let (most, mut visits, mut steps) = (u32::try_from(&*left).unwrap_or(u32::MAX), 0, 0);
            while steps < most && visits < VISITS_PER_CHECK && !self.tiles.is_settled(span) {
                visits += self.tiles.awake_count() * self.kernel.cost() + 1;
                self.tiles.step(&self.kernel, span, parallel, &mut self.scratch);
                self.fleet.step(&mut self.tiles);
                self.tidy(Some(span));
                steps += 1;
            }
            *left -= steps;
            self.generation += steps as usize * STEP;
            control.report(|| self.generation.clone());
        }
        Ok(())
    }

    fn threads(&self, control: &Control) -> usize {
        if self.tiles.awake_count() * self.kernel.cost() >= WORTH_THREADS { control.threads() } else { 1 }
    }

    /// Now and then frees empty tiles and, between whole steps, lifts ships. That looks at every
    /// tile, so it is done less often when few are awake or no ship was found.
    fn tidy(&mut self, whole_step: Option<Span>) {
        self.since_tidy += 1;
        let visits = self.since_tidy * self.tiles.awake_count() as u64;
        if self.since_tidy < self.tidy_interval || visits < 4 * self.tiles.len() as u64 {
            return;
        }
        self.tiles.free_empty();
        let lifted = whole_step.is_some_and(|span| self.fleet.lift(&mut self.tiles, &self.kernel, span));
        let (least, most) = TIDY_INTERVALS;
        self.tidy_interval = if lifted { least } else { (self.tidy_interval * 3 / 2).clamp(least, most) };
        self.since_tidy = 0;
    }

    /// Calls `visit` with rows of cells and the place of their first, until it has seen every cell.
    fn for_each_piece(&self, mut visit: impl FnMut(Coordinate, &[u64])) {
        self.tiles.occupied().for_each(|(corner, tile)| visit(corner, &tile.rows()));
        self.fleet.ships().for_each(|(corner, rows)| visit(corner, rows));
    }
}

impl Engine for TileEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        universe.topology().require_unbounded()?;
        let tiles = Tiles::from_pattern(universe.pattern(), control)?;
        if universe.rule() != self.setting.rule() {
            self.kernel = Kernel::new(universe.rule(), self.kernel.instruction_set())?;
        }
        self.setting = universe.with_pattern(Pattern::default())?;
        self.generation = universe.generation().clone();
        (self.tiles, self.fleet) = (tiles, Fleet::default());
        (self.since_tidy, self.tidy_interval) = (0, TIDY_INTERVALS.0);
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let mut steps = generations / STEP;
        while steps != BigUint::ZERO {
            if !self.tiles.is_settled(self.span(STEP)) {
                with_threads(self.threads(control), |parallel| self.take_steps(&mut steps, parallel, control))?;
                continue;
            }
            control.check_cancelled()?;
            let most = u64::try_from(&steps).unwrap_or(u64::MAX).min(1 << 56);
            self.fleet.skip(most as i64)?;
            let taken = if self.fleet.is_empty() { steps.clone() } else { most.into() };
            steps -= &taken;
            self.generation += taken * STEP;
            control.report(|| self.generation.clone());
        }
        let rest = generations.iter_u32_digits().next().unwrap_or(0) as usize % STEP;
        if rest > 0 {
            self.tiles.check(control)?;
            self.fleet.land_all(&mut self.tiles);
            let threads = if self.tiles.len() >= 4 * WORTH_THREADS { control.threads() } else { 1 };
            let span = self.span(rest);
            with_threads(threads, |parallel| self.tiles.step(&self.kernel, span, parallel, &mut self.scratch));
            self.tidy(None);
            self.generation += rest;
            control.report(|| self.generation.clone());
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let mut canvas = Canvas::new(control);
        self.tiles.draw(&mut canvas)?;
        self.fleet.ships().try_for_each(|(corner, rows)| canvas.draw(corner, rows))?;
        Ok(self.setting.with_pattern(canvas.finish()?)?.with_generation(self.generation()))
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        Ok((self.tiles.population() + self.fleet.population()).into())
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        let mut extent = None;
        self.for_each_piece(|corner, rows| {
            extent = tight_box(corner, rows).into_iter().flatten().fold(extent, |all, cell| Some(including(all, cell)));
        });
        Ok(extent.map(|[first, last]| Bounds::spanning(&first, &last)))
    }

    fn raster(&self, viewport: &Viewport, _: &Control) -> Result<Raster, Error> {
        let mut raster = Raster::new(viewport);
        self.for_each_piece(|corner, rows| raster.draw(corner, rows));
        Ok(raster)
    }
}
