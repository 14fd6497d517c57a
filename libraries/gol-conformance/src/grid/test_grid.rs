//! [`TestGrid`]: a grid of the backend under test, beside the cells that it should hold. Those
//! cells come from the [`oracle`], this crate's own slow and obvious Life. A [`Space`] is the
//! oracle's description of a grid's size and edges.
//!
//! Each call to the grid goes through a [`Call`], which guards against panics and hangs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gol_core::{CellState, Error};

use super::erased::{AnyBackend, AnyGrid, IsAliveFn};
use crate::broken_rule::describe_broken_rule;
use crate::call::Call;
use crate::convert::{to_pattern, to_topology};
use crate::fault::{CheckResult, Fault, FaultKind};
use crate::figure::Figure;
use crate::oracle::{self, Cell, Cells, Rule, Space};
use crate::require::require_same_cells;

/// A backend's list of alive cells is cut off at this length, in case it never ends. No test has
/// this many cells.
const MAX_LISTED_CELLS: usize = 1 << 20;

/// The method `Grid::at` is checked around at most this many of a grid's alive cells. A larger
/// number would make the suite slower.
const MAX_CELLS_CHECKED_WITH_AT: usize = 50;

/// A run of many ticks stops early after this long. A backend that scans the whole box around its
/// cells is correct, but would take many minutes once gliders have stretched that box.
const MAX_RUN_TIME: Duration = Duration::from_secs(10);

/// If a tick hangs just after one that took longer than this, the report suggests that the ticks
/// have been getting slower. The threshold is a guess.
const SLOW_TICK: Duration = Duration::from_millis(100);

/// Makes a new grid from an old one, by calling the backend.
pub(super) type Transform<'a> = &'a dyn Fn(&AnyGrid) -> AnyGrid;

pub(super) struct TestGrid {
    pub(super) backend: AnyBackend,
    pub(super) backend_grid: AnyGrid,
    /// The cells that should be alive in `backend_grid`.
    pub(super) expected_cells: Arc<Cells>,
    pub(super) space: Space,
}

impl TestGrid {
    /// Builds a grid, and verifies that it holds the cells.
    pub(super) fn new(backend: AnyBackend, cells: &Cells, space: &Space) -> Result<Self, Fault> {
        let attempt = Self::try_build(backend, cells, space)?;
        let built = attempt
            .map_err(|error| unexpected_refusal(&error, space).with_default_figure(cells, space))?;
        built.verify("A new grid does not list the cells that it was built from")?;
        Ok(built)
    }

    /// Asks the backend for a grid that it may refuse, and does not verify the grid.
    ///
    /// The outer result is an error if the backend panicked. The inner result is the backend's own.
    pub(super) fn try_build(
        backend: AnyBackend,
        cells: &Cells,
        space: &Space,
    ) -> Result<Result<Self, Error>, Fault> {
        let seed = to_pattern(cells)?;
        let topology = to_topology(space)?;
        let cells = Arc::new(cells.clone());
        // A report should name a method that the backend's author wrote. On the unbounded plane,
        // the default `from_pattern` just calls `from_alive_cells`.
        let method = if topology.is_unbounded() {
            "from_alive_cells"
        } else {
            "from_pattern"
        };
        let attempt =
            Call::new(method, &cells, space).run(|| (backend.from_pattern)(&seed, topology))?;
        Ok(attempt.map(|backend_grid| Self {
            backend,
            backend_grid,
            expected_cells: cells,
            space: *space,
        }))
    }

    /// Another grid of the same backend and space, which should hold `expected_cells`.
    pub(super) fn with_backend_grid(
        &self,
        backend_grid: AnyGrid,
        expected_cells: Arc<Cells>,
    ) -> Self {
        Self {
            backend: self.backend,
            backend_grid,
            expected_cells,
            space: self.space,
        }
    }

    /// The guard for a call to the named method of this grid.
    pub(super) fn call(&self, method: &'static str) -> Call {
        Call::new(method, &self.expected_cells, &self.space)
    }

    /// The backend's own list of alive cells.
    pub(super) fn alive_cells(&self) -> Result<Vec<Cell>, Fault> {
        self.call("alive_cells")
            .run(|| self.backend_grid.alive_cells(MAX_LISTED_CELLS))
    }

    /// Whether the backend's `at` says that the cell is alive.
    pub(super) fn is_alive_at(&self, cell: Cell) -> Result<bool, Fault> {
        self.call("at")
            .asking_about(cell)
            .run(|| self.backend_grid.at(cell).is_alive())
    }

    /// The backend's own count of the cell's alive neighbours.
    pub(super) fn count_neighbours(&self, cell: Cell) -> Result<u8, Fault> {
        self.call("number_of_alive_neighbours")
            .asking_about(cell)
            .run(|| self.backend_grid.number_of_alive_neighbours(cell))
    }

    /// Whether the backend's `==` says that the two grids are equal.
    pub(super) fn equals(&self, other: &Self) -> Result<bool, Fault> {
        self.call("eq")
            .run(|| self.backend_grid.equals(&other.backend_grid))
    }

    /// Requires the grid to hold the right cells, according to both `alive_cells` and `at`.
    /// `heading` begins the report.
    pub(super) fn verify(&self, heading: &str) -> CheckResult {
        self.verify_cells(None, heading)
    }

    /// As [`verify`](Self::verify), for a grid that was computed from the cells `before`. The
    /// report draws those cells too.
    pub(super) fn verify_change_from(&self, before: &Cells, heading: &str) -> CheckResult {
        self.verify_cells(Some(before), heading)
    }

    fn verify_cells(&self, before: Option<&Cells>, heading: &str) -> CheckResult {
        let listed = self.alive_cells()?;
        let distinct: Cells = listed.iter().copied().collect();
        require_same_cells(
            &distinct,
            &self.expected_cells,
            before,
            &self.space,
            heading,
        )?;
        if listed.len() != distinct.len() {
            return Err(self.repeated_cells_fault(listed, before));
        }

        // Check `at` on an evenly spread sample of the alive cells. Two neighbours of each are
        // checked too, so that some of the cells are dead.
        let stride = 1 + self.expected_cells.len() / MAX_CELLS_CHECKED_WITH_AT;
        for &(x, y) in self.expected_cells.iter().step_by(stride) {
            for cell in [(x, y), (x + 1, y), (x - 1, y - 1)] {
                if self.space.contains(cell) {
                    self.verify_at(cell)?;
                }
            }
        }
        Ok(())
    }

    fn verify_at(&self, cell: Cell) -> CheckResult {
        let got = CellState::from(self.is_alive_at(cell)?);
        let expected = CellState::from(self.expected_cells.contains(&cell));
        if got == expected {
            return Ok(());
        }
        let finding = format!(
            "`at` says that {cell:?} is {got}. It should be {expected}, as in `alive_cells`."
        );
        Err(self.wrong_answer_fault(finding, cell))
    }

    /// The fault for a wrong answer about one cell. Its figure marks the cell that was `asked`
    /// about.
    pub(super) fn wrong_answer_fault(&self, finding: String, asked: Cell) -> Fault {
        let figure = Figure::of_cells(&self.space, &self.expected_cells)
            .with_marks("asked", Cells::from([asked]));
        Fault::new(finding)
            .with_kind(FaultKind::WrongCells)
            .with_figure(figure)
    }

    /// The fault for a list that has the right cells, but some of them more than once.
    fn repeated_cells_fault(&self, mut listed: Vec<Cell>, before: Option<&Cells>) -> Fault {
        listed.sort_unstable();
        let repeated: Cells = listed
            .windows(2)
            .filter(|pair| pair[0] == pair[1])
            .map(|pair| pair[0])
            .collect();
        let first = repeated.first().copied().unwrap_or_default();
        let times = listed.iter().filter(|&&cell| cell == first).count();
        let finding =
            format!("The right cells are alive, but `alive_cells` lists {first:?} {times} times.");
        let figure = Figure::side_by_side(
            &self.space,
            before,
            &self.expected_cells,
            &self.expected_cells,
        )
        .with_marks("repeated", repeated);

        let hint = if listed.len() == MAX_LISTED_CELLS {
            "Likely cause: the iterator never ends."
        } else if before.is_some() {
            "Likely cause: a forgotten `dedup`. A cell participates once for each alive cell \
             beside it, and the new grid keeps every copy. Collect into a set, or sort and then \
             `dedup`."
        } else {
            "Likely cause: a forgotten `dedup`. `from_alive_cells` may be given a cell twice, and \
             keeps both."
        };
        Fault::new(finding)
            .with_kind(FaultKind::RepeatedCells)
            .with_figure(figure)
            .with_hint(hint)
    }

    /// Makes a new grid from this one. The new grid should hold `expected`, but is not verified.
    pub(super) fn transform(
        &self,
        call: Call,
        expected: Cells,
        transform: Transform<'_>,
    ) -> Result<Self, Fault> {
        let backend_grid = call.run(|| transform(&self.backend_grid))?;
        Ok(self.with_backend_grid(backend_grid, Arc::new(expected)))
    }

    /// Calls `map_participating_cells`. The new grid should hold `expected`, but is not verified.
    pub(super) fn map_cells(
        &self,
        expected: Cells,
        is_alive: IsAliveFn<'_>,
    ) -> Result<Self, Fault> {
        let call = self.call("map_participating_cells");
        self.transform(call, expected, &|grid| {
            grid.map_participating_cells(is_alive)
        })
    }

    /// Makes a new grid from this one, and verifies that it is the next generation under `rule`.
    pub(super) fn verified_step(
        &self,
        call: Call,
        rule: &Rule,
        step: Transform<'_>,
    ) -> Result<Self, Fault> {
        let heading = format!("`{}` went wrong", call.method);
        let expected = oracle::tick(&self.expected_cells, rule, &self.space);
        let next = self.transform(call, expected, step)?;
        match next.verify_change_from(&self.expected_cells, &heading) {
            Ok(()) => Ok(next),
            Err(fault) => Err(self.add_broken_rule(fault, rule)),
        }
    }

    /// Explains a fault in which a step from this grid gave a wrong cell. It adds which rule was
    /// broken, and the backend's count of that cell's neighbours if the count is wrong.
    fn add_broken_rule(&self, mut fault: Fault, rule: &Rule) -> Fault {
        // A wrong answer from `at` is also a `WrongCells` fault, but it breaks no rule of Life.
        // Only a wrong step has `cells_before`.
        let is_wrong_step = fault.kind == FaultKind::WrongCells && fault.cells_before().is_some();
        if is_wrong_step && let Some(cell) = fault.focus() {
            fault = fault.with_finding(describe_broken_rule(
                cell,
                &self.expected_cells,
                rule,
                &self.space,
            ));
            if let Some(count) = self.wrong_neighbour_count(cell) {
                let finding = format!("For that cell, `number_of_alive_neighbours` says {count}.");
                fault = fault.with_finding(finding);
            }
        }
        fault
    }

    /// The backend's count of a cell's neighbours, if that count is wrong even though the grid
    /// holds the right cells.
    fn wrong_neighbour_count(&self, cell: Cell) -> Option<u8> {
        let count = self.count_neighbours(cell).ok()?;
        let has_grid_changed = || self.verify("The old grid changed").is_err();
        if !self.space.contains(cell) || has_grid_changed() {
            return None;
        }
        let is_wrong = count != self.space.alive_neighbours(&self.expected_cells, cell);
        is_wrong.then_some(count)
    }

    /// Ticks, and verifies the new grid.
    pub(super) fn verified_tick(&self) -> Result<Self, Fault> {
        self.verified_step(self.call("tick"), &Rule::conway(), &|grid| grid.tick())
    }

    /// Ticks `generations` times, and verifies each new grid. Returns the cells of the last, or
    /// `None` if the run was cut short by [`MAX_RUN_TIME`].
    pub(super) fn verified_run(self, generations: u64) -> Result<Option<Arc<Cells>>, Fault> {
        let conway = Rule::conway();
        let run_started = Instant::now();
        let mut current = self;
        let mut previous_tick_time = Duration::ZERO;
        for tick_number in 1..=generations {
            if run_started.elapsed() > MAX_RUN_TIME {
                return Ok(None);
            }
            let mut call = current.call("tick");
            if previous_tick_time > SLOW_TICK {
                call = call.with_timeout_hint(format!(
                    "This was tick {tick_number}, and the one before took \
                     {previous_tick_time:.1?}. Likely cause: something piles up from tick to \
                     tick, such as copies of cells after a forgotten `dedup`."
                ));
            }
            let tick_started = Instant::now();
            current = current.verified_step(call, &conway, &|grid| grid.tick())?;
            previous_tick_time = tick_started.elapsed();
        }
        Ok(Some(current.expected_cells))
    }
}

/// The fault for a backend that refused a grid which it should have built. The usual cause is that
/// the backend's grids were declared wrongly in the call of `conformance!`.
fn unexpected_refusal(error: &Error, space: &Space) -> Fault {
    let fault = Fault::new(format!(
        "Building a grid gave an unexpected error: {error}."
    ));
    match *error {
        Error::OutsideBoard { width, height, .. } if space.is_board() => {
            let is_declared_size = width == space.width as usize && height == space.height as usize;
            if is_declared_size {
                // The declaration is right, so there is no hint to give about it.
                return fault;
            }
            fault.with_hint(format!(
                "The board was declared as {}x{}: the width comes first, and then the height.",
                space.width, space.height
            ))
        }
        Error::OutsideBoard { width, height, .. } => fault.with_hint(format!(
            "A board of fixed size is declared as [Fixed({width}, {height})] or \
             [Wrapping({width}, {height})]."
        )),
        Error::UnsupportedTopology(_) if !space.is_board() => fault.with_hint(
            "Without `Unbounded`, or with `Finite`, `from_pattern` must make a grid of any size. \
             A board of one size is declared as [Fixed(width, height)] or \
             [Wrapping(width, height)].",
        ),
        // The refusal may depend on where the cells are. Marking it as `WrongCells` makes the suite
        // look for a cause, such as a bound that is off by one.
        _ => fault.with_kind(FaultKind::WrongCells),
    }
}
