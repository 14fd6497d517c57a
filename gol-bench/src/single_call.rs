//! Times single calls to a grid, as opposed to whole runs.

use std::hint::black_box;
use std::time::Instant;

use gol::{Backend, Control, tick};

use crate::fitted::FittedWorkload;
use crate::results::WhyNotTimed;
use crate::timer::Routine;

/// A call that has its own column in the results.
#[derive(Clone, Copy)]
pub(crate) enum SingleCall {
    /// [`Grid::at`](gol::Grid::at), which reads one cell.
    At,
    /// [`tick`], which computes one generation.
    Tick,
}

impl SingleCall {
    /// The heading of the call's column.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::At => "at",
            Self::Tick => "tick",
        }
    }
}

/// Checks that the grid's `at` and `tick` are right, and returns a function that times `call`.
/// `workload` must run for exactly one generation.
pub(crate) fn prepare<G: Backend + 'static>(
    call: SingleCall,
    workload: &FittedWorkload,
) -> Result<Routine<'static>, WhyNotTimed> {
    let grid: G = workload.seed.to_grid()?;
    let next_pattern = tick(&grid).to_pattern(&Control::new())?;
    workload.check_final_pattern(&next_pattern)?;

    // The cell to read is halfway through the list, so a linear search takes its average time.
    let mut alive_cells: Vec<G::Coordinate> = workload.seed.pattern().cells()?.collect();
    let cell = alive_cells.swap_remove(alive_cells.len() / 2);
    if !grid.at(&cell).is_alive() {
        return Err(WhyNotTimed::Wrong(format!("`at` says that {cell} is dead")));
    }

    Ok(match call {
        SingleCall::At => routine_for(move || black_box(&grid).at(black_box(&cell))),
        SingleCall::Tick => routine_for(move || tick(black_box(&grid))),
    })
}

/// A function that repeats `call` a given number of times, and returns the total time.
fn routine_for<T>(call: impl Fn() -> T + 'static) -> Routine<'static> {
    Box::new(move |call_count| {
        let started = Instant::now();
        for _ in 0..call_count {
            black_box(call());
        }
        Ok(started.elapsed())
    })
}
