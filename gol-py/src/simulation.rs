//! What a Python `Simulation` holds.
//!
//! Advances take turns, from whichever threads they come. A look at the pattern does not wait for
//! an advance to end, which a signal handler could not: the advance stops at a whole generation,
//! lets it in, and goes on.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use gol::{BigUint, Control, ErrorKind};
use pyo3::prelude::*;

use crate::cells::Cells;
use crate::failure::{Failure, Outcome};
use crate::numbers::{Int, Region, region_of};
use crate::work::{self, FEW_BYTES, Limits};

/// An advance goes on for this long between looks, so that constant looking does not halt it.
const MIN_STRETCH: Duration = Duration::from_millis(50);
/// Time for a waiting look to take the lock.
const PAUSE: Duration = Duration::from_millis(1);

#[pyclass(frozen, module = "gol._gol")]
pub(crate) struct Simulation {
    shared: Arc<Shared>,
    /// The process that used it last.
    process: AtomicU32,
    limits: Limits,
    /// Whether its backend can stop within a generation.
    is_prompt: bool,
}

struct Shared {
    simulation: Mutex<gol::Simulation>,
    /// An advance holds this from its start to its end.
    turn: Mutex<()>,
    waiting_looks: Arc<AtomicUsize>,
}

/// The caller's own thread must stay free for Ctrl-C, so it may not wait. It gives up as if
/// cancelled.
fn lock<T>(mutex: &Mutex<T>, may_wait: bool) -> Outcome<MutexGuard<'_, T>> {
    let held = if may_wait {
        mutex.lock().map_err(TryLockError::from)
    } else {
        mutex.try_lock()
    };
    held.map_err(|error| match error {
        TryLockError::Poisoned(_) => Failure::new(ErrorKind::Fault, "an earlier call met a bug"),
        TryLockError::WouldBlock => gol::Error::Cancelled.into(),
    })
}

impl Simulation {
    /// `work` is told whether it may wait for a lock.
    fn with_shared<T: Send + 'static>(
        &self,
        py: Python<'_>,
        mut work: impl FnMut(&Shared, bool, &Control) -> Outcome<T> + Send + 'static,
    ) -> PyResult<T> {
        let shared = self.shared.clone();
        // A fork copies a lock that is held, but not the thread that would let go of it.
        let process = std::process::id();
        if self.process.load(Relaxed) != process
            && (shared.turn.try_lock().is_err() || shared.simulation.try_lock().is_err())
        {
            let cause = "this simulation was running when the process was forked, so the copy cannot be used";
            return Err(Failure::new(ErrorKind::Fault, cause).into());
        }
        self.process.store(process, Relaxed);
        let is_small = self.is_prompt
            && shared
                .simulation
                .try_lock()
                .is_ok_and(|it| it.memory_used() <= 16 * FEW_BYTES);
        let mut may_wait = !is_small;
        work::brief(py, is_small, self.limits, move |control| {
            work(&shared, std::mem::replace(&mut may_wait, true), control)
        })
    }

    fn look<T: Send + 'static>(
        &self,
        py: Python<'_>,
        look: impl Fn(&gol::Simulation) -> Outcome<T> + Send + 'static,
    ) -> PyResult<T> {
        self.with_shared(py, move |shared, may_wait, control| {
            shared.waiting_looks.fetch_add(1, Relaxed);
            let held = lock(&shared.simulation, may_wait);
            shared.waiting_looks.fetch_sub(1, Relaxed);
            let mut simulation = held?;
            simulation.set_control(control.clone());
            look(&simulation)
        })
    }

    /// `run` is given the generations that are left, since it may be cancelled and called again.
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        generations: Int,
        run: impl Fn(&mut gol::Simulation, &BigUint) -> Result<T, gol::Error> + Send + 'static,
    ) -> PyResult<T> {
        let mut left = generations.count();
        self.with_shared(py, move |shared, may_wait, control| {
            let _turn = lock(&shared.turn, may_wait)?;
            let mut stretch = MIN_STRETCH;
            loop {
                let mut simulation = lock(&shared.simulation, may_wait)?;
                simulation.set_control(giving_way(shared, stretch, control));
                let start = simulation.generation();
                let outcome = run(&mut simulation, &left);
                // Looking for a condition can also go back.
                let reached = simulation.generation();
                left = &left + &start - &reached;
                drop(simulation);
                if !matches!(outcome, Err(gol::Error::Cancelled))
                    || control.check_cancelled().is_err()
                {
                    return outcome.map_err(Failure::of_run);
                }
                if reached <= start {
                    stretch *= 2;
                }
                std::thread::sleep(PAUSE);
            }
        })
    }
}

/// A control that also stops for a look that is waiting, once the stretch is over.
fn giving_way(shared: &Shared, stretch: Duration, control: &Control) -> Control {
    let waiting_looks = shared.waiting_looks.clone();
    let end = Instant::now() + stretch;
    control
        .clone()
        .with_stop_when(move || waiting_looks.load(Relaxed) > 0 && Instant::now() > end)
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(py: Python<'_>, cells: &Cells, backend: &str, limits: Limits) -> PyResult<Self> {
        let backend = *gol::backend(backend).ok_or_else(|| {
            let names =
                Vec::from_iter(gol::backends().iter().map(gol::Registered::name)).join(", ");
            Failure::input(format_args!(
                "this build has no {backend:?} backend. It has {names}"
            ))
        })?;
        let file = cells.file.clone();
        let is_prompt = backend.name() == "auto";
        let simulation = work::brief(py, is_prompt && cells.is_small(), limits, move |control| {
            Ok(gol::Simulation::on(
                backend.engine(),
                (*file).clone(),
                control.clone(),
            )?)
        })?;
        let shared = Shared {
            simulation: Mutex::new(simulation),
            turn: Mutex::default(),
            waiting_looks: Arc::default(),
        };
        Ok(Self {
            shared: Arc::new(shared),
            process: std::process::id().into(),
            limits,
            is_prompt,
        })
    }

    fn advance(&self, py: Python<'_>, generations: Int) -> PyResult<()> {
        self.run(py, generations, gol::Simulation::advance_big)
    }

    fn advance_until(&self, py: Python<'_>, condition: &str, most: Int) -> PyResult<bool> {
        let condition = condition
            .parse::<gol::Condition>()
            .map_err(|cause| Failure::input(cause).about("condition"))?;
        self.run(py, most, move |simulation, left| {
            simulation.advance_until_big(&condition, left)
        })
    }

    fn generation(&self, py: Python<'_>) -> PyResult<Int> {
        self.look(py, |simulation| Ok(Int::of(simulation.generation())))
    }

    fn population(&self, py: Python<'_>) -> PyResult<Int> {
        self.look(py, |simulation| Ok(Int::of(simulation.population()?)))
    }

    fn bounds(&self, py: Python<'_>) -> PyResult<Option<Region>> {
        self.look(py, |simulation| Ok(simulation.bounds()?.map(region_of)))
    }

    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        self.look(py, |it| {
            Ok(format!(
                "population {}, generation {}",
                it.population()?,
                it.generation()
            ))
        })
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<Cells> {
        self.look(py, |simulation| Ok(Cells::of(simulation.snapshot()?)))
    }
}
