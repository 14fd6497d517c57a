//! Runs a soup quickly on a [`SoupBoard`], until it has settled into its [`Ash`].
//!
//! A board is a fixed rectangle of cells that advances four generations in each step. It is
//! *asleep* once a step has changed nothing, which proves that everything on it has a period of 1,
//! 2 or 4. Two things would keep a settled soup's board awake:
//!
//! - Spaceships. These are [*lifted*](super::lifted_ships): taken off the board and tracked
//!   separately, and put back before anything can reach them.
//! - Oscillators of other periods. A soup that has one is shown to have settled by a
//!   [settling check](super::settling).
//!
//! None of these shortcuts is a guess, so the results are the same as those of the
//! [exact runner](super::exact), which takes no shortcuts.

use gol::engines::InstructionSet;
use gol::{Control, Coordinate, Error, Rectangle, Rule};
use gol_kernel::{Kernel, SoupBoard, SoupBoardRow};
use gol_objects::cells::{Cells, PackedRows, set_bits, sorted};
use gol_objects::finder::ClusterFinder;
use gol_objects::list_rule::ListRule;

use super::ash::Ash;
use super::exact;
use super::lifted_ships::LiftedShips;
use super::pieces::AshSeparator;
use super::settling::SettlingChecker;

/// The generations between searches for spaceships to lift. With a longer interval, ships would be
/// run on the board for longer. With a shorter one, more time would go on searching.
const SHIP_SEARCH_INTERVAL: u64 = 48;
/// The generations between samples of the population, while the soup has covered only a small area.
/// Counting its cells is cheap then.
const SHORT_SAMPLE_INTERVAL: u64 = SHIP_SEARCH_INTERVAL;
/// The generations between samples of the population, once the soup has covered a large area.
const LONG_SAMPLE_INTERVAL: u64 = 192;
/// The largest area, in cells, for which the short interval is used. Frequent samples notice sooner
/// that a soup has settled, but each sample takes longer as the area grows.
const MAX_SMALL_AREA: u64 = 128 * 128;

// This runner gives up well before the exact runner would. A soup that comes near the exact
// runner's limits is then always judged by the exact runner, so the two cannot disagree.
const MAX_GENERATIONS: u64 = exact::MAX_GENERATIONS / 2;
const MAX_POPULATION: u64 = exact::MAX_POPULATION / 2;

/// Runs one soup after another on the same board.
pub(super) struct FastRunner {
    kernel: Kernel,
    board: SoupBoard,
    ships: LiftedShips,
    generation: u64,
    /// The generation at the end of the board's latest step. It falls behind `generation` while the
    /// board is asleep, because then only the lifted ships move on.
    board_generation: u64,
    /// A reusable buffer for listing the board's cells.
    rows: Vec<SoupBoardRow>,
    separator: AshSeparator,
}

/// Why [`FastRunner::run_to`] returned.
enum StopReason {
    /// The soup is at the generation that was asked for.
    ReachedTarget,
    /// The board is asleep, and no lifted ship will come back to it.
    Settled,
    /// Some cells have come too near the edge of the board.
    OutOfRoom,
}

impl FastRunner {
    pub(super) fn new(rule: &Rule) -> Result<Self, Error> {
        let kernel = Kernel::new(rule, InstructionSet::best())?;
        Ok(Self::with_kernel(kernel))
    }

    pub(super) fn with_kernel(kernel: Kernel) -> Self {
        Self {
            kernel,
            board: SoupBoard::new(),
            ships: LiftedShips::default(),
            generation: 0,
            board_generation: 0,
            rows: Vec::new(),
            separator: AshSeparator::default(),
        }
    }

    /// Runs a soup until it settles. Returns `None` if the runner gives up, because the soup grows
    /// too large or does not settle soon enough.
    pub(super) fn run(
        &mut self,
        soup: &PackedRows,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<Option<Ash>, Error> {
        if !self.try_load(soup) {
            return Ok(None);
        }
        let mut checker = SettlingChecker::default();
        let mut sample_interval = SHORT_SAMPLE_INTERVAL;
        while self.generation < MAX_GENERATIONS {
            control.check_cancelled()?;
            if sample_interval == SHORT_SAMPLE_INTERVAL && self.should_sample_less_often() {
                sample_interval = LONG_SAMPLE_INTERVAL;
                checker.clear_samples();
            }

            let generation = self.generation + sample_interval;
            match self.run_to(generation, &finder.rule) {
                StopReason::ReachedTarget => {}
                StopReason::Settled => return self.ash_of_sleeping_board(finder, control),
                StopReason::OutOfRoom => return Ok(None),
            }
            if self.board.is_asleep() {
                // The soup is only waiting for a lifted ship to hit something or to pass by.
                continue;
            }

            let population = self.board.population() + self.ships.population_at(generation);
            if population > MAX_POPULATION {
                return Ok(None);
            }
            checker.add_sample(population);
            if checker.is_check_due(generation)
                && let Some(ash) = checker.check(&self.all_cells(), generation, finder, control)?
            {
                return Ok(Some(ash));
            }
        }
        Ok(None)
    }

    /// Whether to change to the long sample interval now. The change waits for a multiple of that
    /// interval.
    fn should_sample_less_often(&self) -> bool {
        if !self.generation.is_multiple_of(LONG_SAMPLE_INTERVAL) {
            return false;
        }
        let touched_bounds = self.board.touched_bounds();
        touched_bounds.width() * touched_bounds.height() > MAX_SMALL_AREA
    }

    /// The cells of a soup in a generation, which must be a multiple of
    /// [`SoupBoard::GENERATIONS_PER_STEP`]. Returns `None` if the soup is too large for the board.
    pub(super) fn cells_at(
        &mut self,
        soup: &PackedRows,
        generation: u64,
        rule: &ListRule,
        control: &Control,
    ) -> Result<Option<Cells>, Error> {
        if !self.try_load(soup) {
            return Ok(None);
        }
        while self.generation < generation {
            // The soup is run in short stages, so that it can be cancelled.
            control.check_cancelled()?;
            let end_of_stage = generation.min(self.generation + LONG_SAMPLE_INTERVAL);
            match self.run_to(end_of_stage, rule) {
                StopReason::ReachedTarget => {}
                // Only the lifted ships still move, and their positions follow from the generation.
                StopReason::Settled => self.generation = generation,
                StopReason::OutOfRoom => return Ok(None),
            }
        }
        Ok(Some(self.all_cells()))
    }

    /// Starts a new soup at generation 0. Returns `false` if it does not fit on the board.
    fn try_load(&mut self, soup: &PackedRows) -> bool {
        self.board.clear();
        self.ships.clear();
        self.generation = 0;
        self.board_generation = 0;
        for &(start, bits) in soup {
            let cells_per_word = i64::from(u64::BITS);
            let last_cell = Coordinate::new(start.x + cells_per_word - 1, start.y);
            if !SoupBoard::WRITABLE_AREA.contains(Rectangle::with_corners(start, last_cell)) {
                return false;
            }
            self.board.toggle(start, bits);
        }
        true
    }

    /// Advances the soup towards generation `target`, lifting and putting back ships on the way.
    fn run_to(&mut self, target: u64, rule: &ListRule) -> StopReason {
        while self.generation < target {
            if self.generation >= self.ships.next_safety_check() {
                let had_room = self.ships.put_back_unsafe(&mut self.board, self.generation);
                if !had_room {
                    return StopReason::OutOfRoom;
                }
            }
            let next_stop = target.min(self.ships.next_safety_check());

            if self.board.is_asleep() {
                let used_area = self.board.touched_bounds();
                if !self.ships.may_reach(used_area, self.generation) {
                    return StopReason::Settled;
                }
                // Only the lifted ships are moving, so the board does not need to be run.
                self.generation = next_stop;
                continue;
            }

            // The 1 skips the current generation. If a search was due in it, that search is done.
            let next_ship_search = (self.generation + 1).next_multiple_of(SHIP_SEARCH_INTERVAL);
            let max_generations = next_stop.min(next_ship_search) - self.generation;
            let max_steps = max_generations / SoupBoard::GENERATIONS_PER_STEP;
            let steps_taken = self.kernel.advance_soup_board(&mut self.board, max_steps);
            // The board is awake, so it refuses to advance only if cells are too near its edge.
            if steps_taken == 0 {
                return StopReason::OutOfRoom;
            }
            self.generation += steps_taken * SoupBoard::GENERATIONS_PER_STEP;
            self.board_generation = self.generation;
            if self.generation.is_multiple_of(SHIP_SEARCH_INTERVAL) {
                self.ships.lift_from(&mut self.board, self.generation, rule);
            }
        }
        StopReason::ReachedTarget
    }

    /// Replaces the contents of `self.rows` with the rows of the board.
    fn refresh_rows(&mut self) {
        self.rows.clear();
        self.kernel.list_rows(&self.board, &mut self.rows);
    }

    /// The cells of the current generation, on the board and in the lifted ships.
    fn all_cells(&mut self) -> Cells {
        self.refresh_rows();
        let board_cells = self.rows.iter().flat_map(alive_cells_of_row);
        let ship_cells = self.ships.cells_at(self.generation);
        sorted(board_cells.chain(ship_cells))
    }

    /// The objects on the board, together with the lifted ships. Returns `None` if the objects
    /// cannot be separated.
    fn ash_of_sleeping_board(
        &mut self,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<Option<Ash>, Error> {
        self.refresh_rows();
        let touched_bounds = self.board.touched_bounds();
        let Some(mut shapes) =
            self.separator
                .separate(&self.rows, touched_bounds, finder, control)?
        else {
            return Ok(None);
        };
        shapes.extend(self.ships.ash_shapes());
        Ok(Some(Ash {
            shapes,
            settled_by: self.board_generation,
            clusters: None,
        }))
    }
}

fn alive_cells_of_row(row: &SoupBoardRow) -> impl Iterator<Item = Coordinate> {
    let start = row.start;
    set_bits(row.alive.into()).map(move |offset| Coordinate::new(start.x + offset, start.y))
}
