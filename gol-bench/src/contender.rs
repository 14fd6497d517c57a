//! A backend in the race: how a workload is fitted to it, and how its runs are timed and checked.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gol::{
    Backend, Control, Coordinate, Engine, Error, Pattern, Rectangle, Topology, Universe, tick,
};

use crate::board::Board;
use crate::grid_engine::GridEngine;
use crate::guard::{guarded, unless_it_panics};
use crate::results::{NoTime, PATIENCE};
use crate::workload::Workload;

/// Makes so many runs, and returns the time that they took.
pub(crate) type Runs<'a> = Box<dyn Fn(u64) -> Result<Duration, NoTime> + 'a>;

/// Times `at` and `tick`.
type Calls = fn(&Task) -> Result<[Runs<'static>; 2], NoTime>;

pub(crate) struct Contender {
    pub(crate) name: &'static str,
    pub(crate) board: Option<Board>,
    /// It is told whether the run may be cancelled.
    engine: Box<dyn Fn(bool) -> Box<dyn Engine>>,
    pub(crate) calls: Option<Calls>,
    /// What it got wrong before the race began. It is then not run again.
    pub(crate) flaw: Option<NoTime>,
}

/// A workload, moved to where a backend has room for it.
pub(crate) struct Task {
    seed: Universe,
    generations: u64,
    population: u64,
    end: Pattern,
}

impl Contender {
    pub(crate) fn of_engine(
        name: &'static str,
        make: impl Fn() -> Box<dyn Engine> + 'static,
    ) -> Self {
        Self {
            name,
            board: None,
            engine: Box::new(move |_| make()),
            calls: None,
            flaw: None,
        }
    }

    pub(crate) fn of_grid<G: Backend + 'static>(name: &'static str) -> Self {
        let engine = Box::new(|may_be_cancelled| {
            Box::new(GridEngine::<G>::new(may_be_cancelled)) as Box<dyn Engine>
        });
        let board = guarded(name, "a grid of a few cells", || Ok(Board::of::<G>()));
        Self {
            name,
            board: board.clone().unwrap_or_default(),
            engine,
            calls: Some(calls::<G>),
            flaw: board.err(),
        }
    }

    /// Fits the workload, and makes the first call on it under guard.
    pub(crate) fn attempt<T>(
        &self,
        workload: &Workload,
        call: impl FnOnce(Task) -> Result<T, NoTime>,
    ) -> Result<T, NoTime> {
        match &self.flaw {
            Some(flaw) => Err(flaw.clone()),
            None => guarded(self.name, &workload.name, || call(self.fit(workload)?)),
        }
    }

    fn fit(&self, workload: &Workload) -> Result<Task, NoTime> {
        let control = &Control::new();
        let own = workload.seed.topology();
        let needs_edges = || {
            matches!(
                (self.engine)(false).load(&Universe::default(), control),
                Err(Error::NeedsFiniteGrid)
            )
        };
        let (shift, topology) = match self.board {
            Some(board) if board.topology() == own => (
                shift_from(corner_of(own), board.cells.top_left),
                Topology::UNBOUNDED,
            ),
            Some(Board { cells, .. }) => {
                let fits = |envelope: &Rectangle| {
                    envelope.width() <= cells.width() && envelope.height() <= cells.height()
                };
                let envelope = workload.envelope()?.filter(fits).ok_or(NoTime::Unfit)?;
                (
                    shift_from(envelope.top_left, cells.top_left),
                    Topology::UNBOUNDED,
                )
            }
            None if own.is_unbounded() && needs_edges() => {
                let envelope = workload.envelope()?.ok_or(NoTime::Unfit)?;
                let plane =
                    Topology::bounded_plane(envelope.width() as u32, envelope.height() as u32);
                let plane = plane.expect("a run that is followed is short");
                (shift_from(envelope.top_left, corner_of(plane)), plane)
            }
            None => (Coordinate::default(), own),
        };
        let moved = |pattern: &Pattern| pattern.shifted(shift.x, shift.y, control);
        let seed = Universe::new(moved(workload.seed.pattern())?).with_topology(topology)?;
        let generations = workload.generations;
        let population = workload.population;
        Ok(Task {
            seed,
            generations,
            population,
            end: moved(workload.end()?)?,
        })
    }

    /// A run that gives up when its time is over, and then one like those that are timed, which a
    /// grid makes in a single call. Every cell of both is checked.
    pub(crate) fn trial(&self, task: &Task) -> Result<(), NoTime> {
        let started = Instant::now();
        let (engine, time) = self.run(
            task,
            true,
            &Control::new().with_stop_when(move || started.elapsed() > PATIENCE),
        )?;
        task.check_cells(engine.snapshot(&Control::new())?.pattern())?;
        if time > PATIENCE {
            return Err(NoTime::Slow);
        }
        task.check_cells(
            self.run(task, false, &Control::new())?
                .0
                .snapshot(&Control::new())?
                .pattern(),
        )
    }

    pub(crate) fn runs<'a>(&'a self, task: &'a Task) -> Runs<'a> {
        Box::new(|runs| {
            unless_it_panics(|| {
                (0..runs)
                    .map(|_| Ok(self.run(task, false, &Control::new())?.1))
                    .sum()
            })
        })
    }

    /// Loads and runs on a new engine, so that nothing is remembered from the run before. The check
    /// is not timed.
    fn run(
        &self,
        task: &Task,
        may_be_cancelled: bool,
        control: &Control,
    ) -> Result<(Box<dyn Engine>, Duration), NoTime> {
        let started = Instant::now();
        let mut engine = (self.engine)(may_be_cancelled);
        engine.load(&task.seed, control)?;
        engine.advance(&task.generations.into(), control)?;
        let time = started.elapsed();
        let population = engine.population(&Control::new())?;
        if population != task.population.into() {
            return Err(NoTime::Wrong(format!(
                "it ends with {population} cells, and should with {}",
                task.population
            )));
        }
        Ok((engine, time))
    }
}

impl Task {
    fn check_cells(&self, end: &Pattern) -> Result<(), NoTime> {
        if *end == self.end {
            Ok(())
        } else {
            Err(NoTime::Wrong("it ends with the wrong cells".into()))
        }
    }
}

/// The shift that takes one cell to the other.
fn shift_from(from: Coordinate, to: Coordinate) -> Coordinate {
    Coordinate::new(to.x - from.x, to.y - from.y)
}

fn corner_of(topology: Topology) -> Coordinate {
    let [x, y] =
        [topology.columns(), topology.rows()].map(|range| range.map_or(0, |range| range.start));
    Coordinate::new(x, y)
}

pub(crate) fn calls<G: Backend + 'static>(one_tick: &Task) -> Result<[Runs<'static>; 2], NoTime> {
    let grid: G = one_tick.seed.to_grid()?;
    one_tick.check_cells(&tick(&grid).to_pattern(&Control::new())?)?;
    let mut cells = Vec::from_iter(one_tick.seed.pattern().cells::<G::Coordinate>()?);
    let cell = cells.swap_remove(cells.len() / 2);
    if !grid.at(&cell).is_alive() {
        return Err(NoTime::Wrong(format!("`at` says that {cell} is dead")));
    }
    let asked = grid.clone();
    Ok([
        timed(move || black_box(&asked).at(black_box(&cell))),
        timed(move || tick(black_box(&grid))),
    ])
}

fn timed<T>(call: impl Fn() -> T + 'static) -> Runs<'static> {
    Box::new(move |runs| {
        let started = Instant::now();
        (0..runs).for_each(|_| _ = black_box(call()));
        Ok(started.elapsed())
    })
}
