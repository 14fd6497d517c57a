//! The board as an `Engine`.

use gol_core::{BigUint, Bounds, Control, Engine, Error, Raster, Setting, Universe, Viewport};
use gol_kernel::{InstructionSet, Kernel, Span};

use crate::board::Board;
use crate::layout::Layout;
use crate::pass::Halo;

/// Cell updates between progress reports: a few milliseconds.
const UPDATES_PER_REPORT: usize = 1 << 28;
/// However small the board, a generation costs about as much as this many.
const MIN_UPDATES: usize = 1 << 16;
/// Seeing whether any cell is alive costs a few generations. It is done after this many, and then
/// at doubling times.
const FIRST_LOOK_FOR_LIFE: u64 = 256;

/// The dense board as an [`Engine`], for every two-state rule of range 1 on every grid.
///
/// The board is shared among as many threads as the [`Control`] allows when it is loaded.
///
/// ```
/// use gol_core::{Control, Engine, Universe};
/// use gol_grid_dense::DenseEngine;
///
/// let glider = Universe::new(".O.\n..O\nOOO".parse()?).with_topology(":K20*,20".parse()?)?;
/// let (mut engine, control) = (DenseEngine::new(), Control::new());
/// engine.load(&glider, &control)?;
/// engine.advance(&1000u32.into(), &control)?;
/// assert_eq!(engine.population(&control)?, 5u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct DenseEngine {
    kernel: Kernel,
    setting: Setting,
    /// `None` until something is loaded.
    board: Option<Board>,
    halos: Vec<Halo>,
}

impl DenseEngine {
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

    /// The cells on the board, dead ones and margin included. A generation costs one update of
    /// each.
    pub fn area(&self) -> u64 {
        self.board
            .as_ref()
            .map_or(0, |board| (board.layout.width * board.layout.height) as u64)
    }

    fn run(
        &mut self,
        generations: &BigUint,
        mut populations: Option<&mut Vec<BigUint>>,
        control: &Control,
    ) -> Result<(), Error> {
        let Self {
            kernel,
            setting: Setting { generation, .. },
            board,
            halos,
            ..
        } = self;
        let end = &*generation + generations;
        let mut run = 0;
        let mut next_look = FIRST_LOOK_FOR_LIFE;
        while let Some(board) = board.as_mut().filter(|_| *generation < end) {
            // Entering the threads is slow, so they are left only when a new board is shared
            // differently.
            let first = board.layout;
            first.with_threads(control, |parallel| {
                let mut updates = 0;
                while *generation < end && board.layout.slabs == first.slabs {
                    control.check_cancelled()?;
                    board.make_room(control)?;
                    let Layout {
                        width,
                        height,
                        halo,
                        ..
                    } = board.layout;
                    let count =
                        usize::try_from(&end - &*generation).map_or(halo, |left| left.min(halo));
                    board.pass(
                        kernel,
                        Span::new(count, generation.bit(0)),
                        parallel,
                        halos,
                        populations.as_deref_mut(),
                    );
                    *generation += count;
                    run += count as u64;
                    if run >= next_look && populations.is_none() {
                        next_look *= 2;
                        if board.is_empty() {
                            generation.clone_from(&end);
                        }
                    }
                    updates += (width * height).max(MIN_UPDATES) * count;
                    if updates >= UPDATES_PER_REPORT || *generation == end {
                        updates = 0;
                        control.report(|| generation.clone());
                    }
                }
                Ok::<_, Error>(())
            })?;
        }
        *generation = end;
        Ok(())
    }
}

impl Engine for DenseEngine {
    fn load(&mut self, universe: &Universe, control: &Control) -> Result<(), Error> {
        let control = &universe.states().uncounted_in(control);
        let kernel = Kernel::new(universe.rule(), self.kernel.instruction_set())?;
        self.board = Some(Board::from_pattern(
            universe.pattern(),
            universe.topology(),
            kernel.instruction_set(),
            control,
        )?);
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
        if self.board.is_none() {
            self.load(&self.snapshot(control)?, control)?;
        }
        self.run(&generations.into(), Some(populations), control)
    }

    fn generation(&self) -> BigUint {
        self.setting.generation.clone()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let pattern = self
            .board
            .as_ref()
            .map(|board| board.to_pattern(control))
            .transpose()?;
        Universe::of(self.setting.clone(), pattern.unwrap_or_default())
    }

    fn population(&self, _: &Control) -> Result<BigUint, Error> {
        Ok(self.board.as_ref().map_or(0, Board::population).into())
    }

    fn bounds(&self, _: &Control) -> Result<Option<Bounds>, Error> {
        Ok(self.board.as_ref().and_then(Board::bounds))
    }

    fn raster(&self, viewport: &Viewport, control: &Control) -> Result<Raster, Error> {
        control.check_memory(viewport.pixel_count())?;
        let mut raster = Raster::new(viewport);
        if let Some(board) = &self.board {
            board
                .blocks()
                .for_each(|(corner, block)| raster.draw(corner, &block));
        }
        Ok(raster)
    }

    fn memory_used(&self) -> u64 {
        self.board
            .as_ref()
            .map_or(0, |board| board.layout.bytes() as u64)
    }
}
