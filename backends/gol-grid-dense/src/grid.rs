//! The board as an immutable `Grid`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gol_core::{Backend, CellState, Control, Coordinate, Error, Grid, LifeLike, Pattern, Topology};
use gol_kernel::{InstructionSet, Kernel, Span};

use crate::board::Board;

/// A [`Grid`]'s methods cannot fail, so, like a `Vec`, they have no memory limit but the system's.
const NO_MEMORY: &str = "the system has no memory for another generation";

fn unlimited() -> Control {
    Control::new().with_memory_limit(u64::MAX)
}

/// The dense board as a value, on any grid. [`tick`](gol_core::tick) runs on the SIMD kernel.
///
/// Each tick copies the board. For many generations, [`DenseEngine`](crate::DenseEngine) is faster.
#[derive(Clone)]
pub struct DenseGrid {
    board: Arc<Board>,
}

impl DenseGrid {
    fn pattern(&self) -> Pattern {
        self.board.to_pattern(&unlimited()).expect(NO_MEMORY)
    }
}

impl Grid for DenseGrid {
    type Coordinate = Coordinate;

    fn at(&self, coordinate: &Coordinate) -> CellState {
        self.board.is_alive(*coordinate).into()
    }

    fn number_of_alive_neighbours(&self, coordinate: &Coordinate) -> u8 {
        self.topology()
            .neighbours(*coordinate)
            .filter(|&neighbour| self.board.is_alive(neighbour))
            .count() as u8
    }

    fn map_participating_cells(&self, next: impl Fn(&Coordinate) -> CellState + Sync) -> Self {
        let participating = self.apply_simultaneously(|_, _| CellState::Alive);
        let alive = Pattern::from_cells(
            participating
                .alive_cells()
                .filter(|cell| next(cell).is_alive()),
            &unlimited(),
        );
        let board = alive.and_then(|alive| {
            Board::new(
                &alive,
                self.topology(),
                InstructionSet::best(),
                &unlimited(),
            )
        });
        Self {
            board: Arc::new(board.expect(NO_MEMORY)),
        }
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let kernel = Kernel::life_like(LifeLike::from_fn(rules), self.board.layout.instruction_set);
        let mut board = self.board.try_clone().expect(NO_MEMORY);
        board.make_room(&unlimited()).expect(NO_MEMORY);
        let layout = board.layout;
        layout.with_threads(&unlimited(), |parallel| {
            board.pass(
                &kernel,
                Span::new(1, false),
                parallel,
                &mut Vec::new(),
                None,
            );
        });
        Self {
            board: Arc::new(board),
        }
    }
}

impl Backend for DenseGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let control = Control::new();
        Self::from_pattern(
            &Pattern::from_cells(cells, &control)?,
            Topology::UNBOUNDED,
            &control,
        )
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.board
            .blocks()
            .flat_map(|(corner, block)| corner.cells_of(block))
    }

    fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        Ok(Self {
            board: Arc::new(Board::from_pattern(
                pattern,
                topology,
                InstructionSet::best(),
                control,
            )?),
        })
    }

    fn to_pattern(&self, control: &Control) -> Result<Pattern, Error> {
        self.board.to_pattern(control)
    }

    fn topology(&self) -> Topology {
        self.board.layout.topology
    }
}

impl PartialEq for DenseGrid {
    fn eq(&self, other: &Self) -> bool {
        self.topology() == other.topology() && self.pattern() == other.pattern()
    }
}

impl Eq for DenseGrid {}

impl Hash for DenseGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.topology(), self.pattern()).hash(state);
    }
}

gol_core::impl_std_traits!(DenseGrid);
