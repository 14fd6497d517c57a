//! What a Python `Simulation` holds. Its calls take turns, from whichever threads they come.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use gol::BigUint;
use pyo3::prelude::*;

use crate::cells::Cells;
use crate::failure::{Failure, Kind, Outcome};
use crate::numbers::{Int, Region, region_of};
use crate::work::{self, FEW_BYTES, Limits};

#[pyclass(frozen, module = "gol._gol")]
pub(crate) struct Simulation {
    running: Arc<Mutex<gol::Simulation>>,
    /// The process that used it last.
    process: AtomicU32,
    limits: Limits,
    /// Whether its backend can stop within a generation.
    is_prompt: bool,
}

impl Simulation {
    fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        mut work: impl FnMut(&mut gol::Simulation) -> Outcome<T> + Send + 'static,
    ) -> PyResult<T> {
        // A fork copies a lock that is held, but not the thread that would let go of it.
        let process = std::process::id();
        if self.process.load(Relaxed) != process && self.running.try_lock().is_err() {
            let cause = "this simulation was running when the process was forked, so the copy cannot be used";
            return Err(Failure::new(Kind::Fault, cause).into());
        }
        self.process.store(process, Relaxed);
        let is_small = self.is_prompt && self.running.try_lock().is_ok_and(|it| it.memory_used() <= 16 * FEW_BYTES);
        let (running, mut may_wait) = (self.running.clone(), !is_small);
        work::brief(py, is_small, self.limits, move |control| {
            // Another thread may have come first. The caller's own must stay free for Ctrl-C.
            let held =
                if std::mem::replace(&mut may_wait, true) { running.lock().ok() } else { running.try_lock().ok() };
            let mut simulation = match held {
                Some(simulation) => simulation,
                None if running.is_poisoned() => return Err(Failure::new(Kind::Fault, "an earlier call met a bug")),
                None => return Err(gol::Error::Cancelled.into()),
            };
            simulation.set_control(control.clone());
            work(&mut simulation)
        })
    }

    /// `run` is given the generations that are left, since it may be cancelled and called again.
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        generations: Int,
        run: impl Fn(&mut gol::Simulation, &BigUint) -> Result<T, gol::Error> + Send + 'static,
    ) -> PyResult<T> {
        let mut left = generations.0;
        self.with(py, move |simulation| {
            let start = Int::of(simulation.generation());
            let outcome = run(simulation, left.magnitude());
            left -= Int::of(simulation.generation()).0 - start.0;
            outcome.map_err(Failure::of_run)
        })
    }
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(py: Python<'_>, cells: &Cells, backend: &str, limits: Limits) -> PyResult<Self> {
        let backend = *gol::backend(backend).ok_or_else(|| {
            let names = Vec::from_iter(gol::backends().iter().map(gol::Registered::name)).join(", ");
            Failure::input(format_args!("this build has no {backend:?} backend. It has {names}"))
        })?;
        let (file, is_prompt) = (cells.0.clone(), backend.name() == "auto");
        let running = work::brief(py, is_prompt && cells.is_small(), limits, move |control| {
            Ok(gol::Simulation::on(backend.engine(), (*file).clone(), control.clone())?)
        })?;
        Ok(Self { running: Arc::new(Mutex::new(running)), process: std::process::id().into(), limits, is_prompt })
    }

    fn advance(&self, py: Python<'_>, generations: Int) -> PyResult<()> {
        self.run(py, generations, gol::Simulation::advance_big)
    }

    fn advance_until(&self, py: Python<'_>, condition: &str, most: Int) -> PyResult<bool> {
        let condition =
            gol_cli::shared::condition(condition).map_err(|cause| Failure::input(cause).about("condition"))?;
        self.run(py, most, move |simulation, left| match simulation.advance_until_big(&condition, left) {
            // It must not be left past the generation that is looked for.
            Err(gol::Error::Cancelled) if simulation.rewind_to(&condition)? => Ok(true),
            outcome => outcome,
        })
    }

    fn generation(&self, py: Python<'_>) -> PyResult<Int> {
        self.with(py, |simulation| Ok(Int::of(simulation.generation())))
    }

    fn population(&self, py: Python<'_>) -> PyResult<Int> {
        self.with(py, |simulation| Ok(Int::of(simulation.population()?)))
    }

    fn bounds(&self, py: Python<'_>) -> PyResult<Option<Region>> {
        self.with(py, |simulation| Ok(simulation.bounds()?.map(region_of)))
    }

    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |it| Ok(format!("population {}, generation {}", it.population()?, it.generation())))
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<Cells> {
        self.with(py, |simulation| Ok(Cells::of(simulation.snapshot()?)))
    }
}
