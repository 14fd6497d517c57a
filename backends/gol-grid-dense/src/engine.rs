//! [`DenseEngine`]: implements [`Engine`] with a *board*, which is a rectangle of one bit per cell.

use gol_core::{
    BigUint, Bounds, Control, Engine, Error, LifeLike, Pattern, Raster, Setting, Universe, Viewport,
};
use gol_kernel::{InstructionSet, Kernel};

use crate::board::Board;
use crate::pass::SlabBuffers;
use crate::run::BoardRun;

/// A dense board as an [`Engine`]. It runs on every kind of grid, under every two-state rule that
/// looks no further than a cell's eight neighbours.
///
/// The [`Control`] that is given to `load` limits how many threads the board is divided among.
///
/// ```
/// use gol_core::{Control, Engine, Universe};
/// use gol_grid_dense::DenseEngine;
///
/// let klein_bottle = ":K20*,20".parse()?;
/// let glider = Universe::new(".O.\n..O\nOOO".parse()?).with_topology(klein_bottle)?;
/// let control = Control::new();
/// let mut engine = DenseEngine::new();
/// engine.load(&glider, &control)?;
/// engine.advance(&1000u32.into(), &control)?;
/// assert_eq!(engine.population(&control)?, 5u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct DenseEngine {
    kernel: Kernel,
    /// The rule, the topology and the current generation.
    setting: Setting,
    /// `None` until a universe is loaded. While it is `None`, the engine behaves as an empty
    /// universe.
    board: Option<Board>,
    buffers: Vec<SlabBuffers>,
}

impl DenseEngine {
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

    /// The number of cells on the board, including the dead cells and the margin around the
    /// pattern. Each generation updates all of them.
    pub fn area(&self) -> u64 {
        match &self.board {
            Some(board) => (board.layout.width * board.layout.height) as u64,
            None => 0,
        }
    }

    /// Advances by `generations`, and appends each generation's population to `populations`, if
    /// given.
    fn run(
        &mut self,
        generations: &BigUint,
        populations: Option<&mut Vec<BigUint>>,
        control: &Control,
    ) -> Result<(), Error> {
        let end = &self.setting.generation + generations;
        let Some(board) = &mut self.board else {
            self.setting.generation = end;
            return Ok(());
        };
        let run = BoardRun {
            kernel: &self.kernel,
            board,
            buffers: &mut self.buffers,
            generation: &mut self.setting.generation,
            end: &end,
            populations,
        };
        run.run_to_end(control)
    }
}

impl Engine for DenseEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        // The board's memory check already leaves room for one copy of the cells as a pattern. So
        // the incoming cells are not counted against the limit as well.
        let incoming_cells = universe.states();
        let control_ignoring_incoming_cells = control.not_counting(incoming_cells);
        let kernel = Kernel::new(universe.rule(), self.kernel.instruction_set())?;
        let board = Board::from_pattern(
            universe.pattern(),
            universe.topology(),
            kernel.instruction_set(),
            &control_ignoring_incoming_cells,
        )?;
        self.board = Some(board);
        self.setting = universe.setting().clone();
        self.kernel = kernel;
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        self.run(generations, None, control)
    }

    fn advance_counting(
        &mut self,
        generations: u64,
        populations: &mut Vec<BigUint>,
        control: &Control,
    ) -> Result<(), Error> {
        // Populations are counted on a board, so an engine that has none loads an empty one.
        if self.board.is_none() {
            let empty_universe = self.snapshot(control)?;
            self.load(&empty_universe, control)?;
        }
        self.run(&generations.into(), Some(populations), control)
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let pattern = match &self.board {
            Some(board) => board.to_pattern(control)?,
            None => Pattern::default(),
        };
        Universe::of(self.setting.clone(), pattern)
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        let population = self.board.as_ref().map_or(0, Board::population);
        Ok(population.into())
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        Ok(self.board.as_ref().and_then(Board::bounds))
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        control.check_memory(viewport.pixel_count())?;
        let mut raster = Raster::new(viewport);
        if let Some(board) = &self.board {
            for (top_left, block) in board.blocks() {
                raster.draw(top_left, &block);
            }
        }
        Ok(raster)
    }

    fn memory_used(&self) -> u64 {
        match &self.board {
            Some(board) => board.layout.board_bytes() as u64,
            None => 0,
        }
    }
}
