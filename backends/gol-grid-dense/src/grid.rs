//! [`DenseGrid`]: an immutable [`Grid`] that stores its cells on a *board*, which is a rectangle of
//! one bit per cell.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gol_core::{Backend, CellState, Control, Coordinate, Error, Grid, LifeLike, Pattern, Topology};
use gol_kernel::{GenerationSpan, InstructionSet, Kernel};

use crate::board::Board;

/// The methods of [`Grid`] cannot return an error. So they set no memory limit, and panic with this
/// message if the system runs out of memory.
const OUT_OF_MEMORY: &str = "the system has no memory for another generation";

fn without_memory_limit() -> Control {
    Control::new().with_memory_limit(u64::MAX)
}

/// One generation, stored as a rectangle with one bit for each cell. It supports every
/// [`Topology`], and [`tick`](gol_core::tick) runs on it with SIMD instructions.
///
/// Each tick copies all the cells. For many generations, [`DenseEngine`](crate::DenseEngine) is
/// faster.
#[derive(Clone)]
pub struct DenseGrid {
    board: Arc<Board>,
}

impl DenseGrid {
    fn from_board(board: Board) -> Self {
        Self {
            board: Arc::new(board),
        }
    }

    /// The alive cells. Equal grids have equal patterns, even if their boards differ in size.
    fn pattern(&self) -> Pattern {
        self.board
            .to_pattern(&without_memory_limit())
            .expect(OUT_OF_MEMORY)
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
        // The participating cells are the alive cells and their neighbours. `apply_simultaneously`
        // leaves every other cell dead, whatever the rule. So a rule that always answers "alive"
        // gives exactly the participating cells.
        let participating = self.apply_simultaneously(|_, _| CellState::Alive);
        let alive_cells = participating
            .alive_cells()
            .filter(|cell| next(cell).is_alive());

        let control = without_memory_limit();
        let pattern = Pattern::from_cells(alive_cells, &control).expect(OUT_OF_MEMORY);
        let instruction_set = InstructionSet::best();
        // The cells may have drifted past ±2^62, which `Board::from_pattern` would refuse.
        let board = Board::from_pattern_without_range_check(
            &pattern,
            self.topology(),
            instruction_set,
            &control,
        )
        .expect(OUT_OF_MEMORY);
        Self::from_board(board)
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        let kernel = Kernel::life_like(LifeLike::from_fn(rules), self.board.layout.instruction_set);
        let control = without_memory_limit();
        let mut board = self.board.try_clone().expect(OUT_OF_MEMORY);
        board.ensure_margin(&control).expect(OUT_OF_MEMORY);

        // Whether the generation is odd matters only under B0 (birth with no alive neighbours), and
        // `LifeLike::from_fn` never gives such a rule.
        let one_generation = GenerationSpan::starting_even(1);
        let mut buffers = Vec::new();
        let populations = None;
        let layout = board.layout;
        layout.with_threads(&control, |is_in_pool| {
            board.run_pass(
                &kernel,
                one_generation,
                is_in_pool,
                &mut buffers,
                populations,
            );
        });
        Self::from_board(board)
    }
}

impl Backend for DenseGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Coordinate>) -> Result<Self, Error> {
        let control = Control::new();
        let pattern = Pattern::from_cells(cells, &control)?;
        Self::from_pattern(&pattern, Topology::UNBOUNDED, &control)
    }

    fn alive_cells(&self) -> impl Iterator<Item = Coordinate> {
        self.board
            .blocks()
            .flat_map(|(top_left, block)| top_left.cells_in_rows(block))
    }

    fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        let board = Board::from_pattern(pattern, topology, InstructionSet::best(), control)?;
        Ok(Self::from_board(board))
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
        self.topology().hash(state);
        self.pattern().hash(state);
    }
}

gol_core::impl_std_traits!(DenseGrid);
