//! The Rust half of Python's `gol.Simulation`, which several threads can use at once.
//!
//! There are two kinds of call. An *advance* moves the simulation forward, and a *query* reads its
//! current generation. Advances run one after another.
//!
//! A query must not wait for an advance to end. It may come from a signal handler, on the very
//! thread that is waiting for the advance. So the advance pauses at a complete generation, lets the
//! query read the simulation, and then continues.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};
use std::{process, thread};

use gol::{BigUint, Condition, Control, ErrorKind, PatternFile, RegisteredBackend, Simulation};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::limits::ResourceLimits;
use crate::numbers::{Integer, RegionTuple, bounds_to_tuple};
use crate::pattern::NativePattern;
use crate::work::{self, JobThread, MAX_SMALL_INPUT_BYTES};

/// How long an advance runs before it will pause for a query. A shorter time would let constant
/// queries stall the advance, and a longer one would keep queries waiting.
const MIN_TIME_BEFORE_PAUSE: Duration = Duration::from_millis(50);

/// How long an advance pauses, so that a waiting query can take the lock. Without a pause, the
/// advance could take the lock again before the query's thread had woken.
const PAUSE_FOR_QUERY: Duration = Duration::from_millis(1);

/// A simulation of up to this size is *small*: its calls are likely to be quick, so they need no
/// new thread. The limit is higher than for a pattern, because a simulation's size includes its
/// backend's caches. The factor is a guess.
const MAX_SMALL_SIMULATION_BYTES: u64 = 16 * MAX_SMALL_INPUT_BYTES;

/// Locks `mutex` for a *job*, which is an advance or a query. If the caller's thread finds it
/// locked, the job fails as if it had been cancelled, and [`work::run`] then calls the job again on
/// a worker thread.
fn lock<T>(mutex: &Mutex<T>, job_thread: JobThread) -> Result<MutexGuard<'_, T>, Failure> {
    let result = match job_thread {
        JobThread::Caller => mutex.try_lock(),
        JobThread::Worker => mutex.lock().map_err(TryLockError::from),
    };
    result.map_err(|error| match error {
        TryLockError::Poisoned(_) => Failure::new(
            ErrorKind::Fault,
            "a bug in gol interrupted an earlier call, so this simulation cannot be used",
        ),
        TryLockError::WouldBlock => gol::Error::Cancelled.into(),
    })
}

/// The simulation, with the locks and the counter through which advances and queries share it.
struct SharedState {
    /// A query holds this lock while it reads, and an advance holds it until it pauses for a query.
    simulation: Mutex<Simulation>,
    /// An advance holds this lock from start to finish, so that advances do not interleave.
    advance_lock: Mutex<()>,
    /// The number of queries that are waiting to lock `simulation`.
    waiting_queries: Arc<AtomicUsize>,
}

impl SharedState {
    fn is_any_lock_held(&self) -> bool {
        self.advance_lock.try_lock().is_err() || self.simulation.try_lock().is_err()
    }

    fn is_unlocked_and_small(&self) -> bool {
        match self.simulation.try_lock() {
            Ok(simulation) => simulation.memory_used() <= MAX_SMALL_SIMULATION_BYTES,
            Err(_) => false,
        }
    }

    /// Locks the simulation. Any running advance sees that a query is waiting, and pauses.
    fn lock_for_query(&self, job_thread: JobThread) -> Result<MutexGuard<'_, Simulation>, Failure> {
        self.waiting_queries.fetch_add(1, Relaxed);
        let result = lock(&self.simulation, job_thread);
        self.waiting_queries.fetch_sub(1, Relaxed);
        result
    }

    /// A copy of `control` that also cancels when `min_time` has passed and a query is waiting.
    fn cancelling_for_queries(&self, control: &Control, min_time: Duration) -> Control {
        let waiting_queries = self.waiting_queries.clone();
        let earliest_pause = Instant::now() + min_time;
        let should_pause =
            move || waiting_queries.load(Relaxed) > 0 && Instant::now() > earliest_pause;
        control.clone().with_stop_when(should_pause)
    }
}

/// A simulation that any number of Python threads can share.
#[pyclass(frozen, module = "gol._gol")]
pub(crate) struct NativeSimulation {
    shared: Arc<SharedState>,
    /// The ID of the last process that used the simulation. It differs from ours after a fork.
    last_process_id: AtomicU32,
    limits: ResourceLimits,
    /// Whether the backend is sure to notice cancellation in the middle of a generation. If not, no
    /// job is tried on the caller's thread, where one slow generation would delay Ctrl-C.
    cancels_promptly: bool,
}

impl NativeSimulation {
    /// Fails if this process was forked while the simulation was in use. A fork copies a lock that
    /// is held, but not the thread that would release it.
    fn check_usable_after_fork(&self) -> Result<(), Failure> {
        let process_id = process::id();
        let was_forked = self.last_process_id.load(Relaxed) != process_id;
        if was_forked && self.shared.is_any_lock_held() {
            let message = "this simulation was running when the process was forked, \
                           so the copy cannot be used";
            return Err(Failure::new(ErrorKind::Fault, message));
        }
        self.last_process_id.store(process_id, Relaxed);
        Ok(())
    }

    /// Runs `job` as [`work::run`] does, so it may be called twice. Each call is given its
    /// [`JobThread`], which decides whether it may wait for a lock.
    fn run_job<T, F>(&self, py: Python<'_>, mut job: F) -> PyResult<T>
    where
        T: Send + 'static,
        F: FnMut(&SharedState, JobThread, &Control) -> Result<T, Failure> + Send + 'static,
    {
        self.check_usable_after_fork()?;
        let shared = self.shared.clone();
        let is_small = self.cancels_promptly && shared.is_unlocked_and_small();
        work::run_with_job_thread(py, is_small, self.limits, move |job_thread, control| {
            job(&shared, job_thread, control)
        })
    }

    /// Calls `read` on the current generation, even in the middle of an advance.
    fn query<T: Send + 'static>(
        &self,
        py: Python<'_>,
        read: impl Fn(&Simulation) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        self.run_job(py, move |shared, job_thread, control| {
            let mut simulation = shared.lock_for_query(job_thread)?;
            simulation.set_control(control.clone());
            read(&simulation)
        })
    }

    /// Advances by up to `generations`, pausing for queries on the way.
    ///
    /// To pause, this method cancels the closure `advance`, and later calls it again with the
    /// generations that remain.
    fn advance_with_pauses<T: Send + 'static>(
        &self,
        py: Python<'_>,
        generations: Integer,
        advance: impl Fn(&mut Simulation, &BigUint) -> Result<T, gol::Error> + Send + 'static,
    ) -> PyResult<T> {
        // This is outside the job, so that a second call continues where the first stopped.
        let mut remaining = generations.into_unsigned();
        self.run_job(py, move |shared, job_thread, control| {
            let _advance_guard = lock(&shared.advance_lock, job_thread)?;
            let mut min_time_before_pause = MIN_TIME_BEFORE_PAUSE;
            loop {
                let mut simulation = lock(&shared.simulation, job_thread)?;
                simulation
                    .set_control(shared.cancelling_for_queries(control, min_time_before_pause));
                let start = simulation.generation();
                let target = &start + &remaining;
                let result = advance(&mut simulation, &remaining);
                let reached = simulation.generation();
                // `remaining` can grow: a search that overshot before a pause may go back after it.
                remaining = target - &reached;
                drop(simulation);

                // If `advance` was cancelled and the whole job was not, a query is waiting.
                let was_cancelled = matches!(result, Err(gol::Error::Cancelled));
                let paused_for_query = was_cancelled && control.check_cancelled().is_ok();
                if !paused_for_query {
                    return result.map_err(Failure::while_advancing);
                }
                if reached <= start {
                    // The pause came too soon for any progress to be made.
                    min_time_before_pause *= 2;
                }
                thread::sleep(PAUSE_FOR_QUERY);
            }
        })
    }
}

fn find_backend(name: &str) -> Result<RegisteredBackend, Failure> {
    if let Some(backend) = gol::backend(name) {
        return Ok(*backend);
    }
    let names: Vec<_> = gol::backends()
        .iter()
        .map(RegisteredBackend::name)
        .collect();
    let names = names.join(", ");
    let message = format!("this build has no {name:?} backend. It has {names}");
    Err(Failure::bad_input(message))
}

#[pymethods]
impl NativeSimulation {
    #[new]
    fn new(
        py: Python<'_>,
        pattern: &NativePattern,
        backend_name: &str,
        limits: ResourceLimits,
    ) -> PyResult<Self> {
        let backend = find_backend(backend_name)?;
        // Of all the backends, only `auto` is known to notice cancellation in mid-generation.
        let cancels_promptly = backend.name() == "auto";
        let is_small = cancels_promptly && pattern.is_small();
        let file = pattern.file.clone();
        let simulation = work::run(py, is_small, limits, move |control| {
            let file = PatternFile::clone(&file);
            Ok(Simulation::on(backend.engine(), file, control.clone())?)
        })?;
        let shared = SharedState {
            simulation: Mutex::new(simulation),
            advance_lock: Mutex::new(()),
            waiting_queries: Arc::new(AtomicUsize::new(0)),
        };
        Ok(Self {
            shared: Arc::new(shared),
            last_process_id: AtomicU32::new(process::id()),
            limits,
            cancels_promptly,
        })
    }

    fn advance(&self, py: Python<'_>, generations: Integer) -> PyResult<()> {
        self.advance_with_pauses(py, generations, Simulation::advance_big)
    }

    /// Returns whether the condition was met within `max_generations`.
    fn advance_until(
        &self,
        py: Python<'_>,
        condition: &str,
        max_generations: Integer,
    ) -> PyResult<bool> {
        let condition: Condition = condition
            .parse()
            .map_err(|cause| Failure::bad_input(cause).context("condition"))?;
        self.advance_with_pauses(py, max_generations, move |simulation, remaining| {
            simulation.advance_until_big(&condition, remaining)
        })
    }

    fn generation(&self, py: Python<'_>) -> PyResult<Integer> {
        self.query(py, |simulation| Ok(Integer::new(simulation.generation())))
    }

    fn population(&self, py: Python<'_>) -> PyResult<Integer> {
        self.query(py, |simulation| Ok(Integer::new(simulation.population()?)))
    }

    fn bounds(&self, py: Python<'_>) -> PyResult<Option<RegionTuple>> {
        self.query(py, |simulation| {
            Ok(simulation.bounds()?.map(bounds_to_tuple))
        })
    }

    /// The population and the generation, for Python's `repr`.
    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        self.query(py, |simulation| {
            let population = simulation.population()?;
            let generation = simulation.generation();
            Ok(format!("population {population}, generation {generation}"))
        })
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<NativePattern> {
        self.query(py, |simulation| {
            Ok(NativePattern::with_explicit_rule(simulation.snapshot()?))
        })
    }
}
