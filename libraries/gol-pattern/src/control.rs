//! The caller's control of long work: when to stop, progress reports, threads and the memory limit.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use gol_memory::{Budget, Reservation};
use num_bigint::BigUint;

use crate::Error;

type Progress = dyn Fn(&BigUint) + Send + Sync;
type StopCondition = dyn Fn() -> bool + Send + Sync;

/// So many threads are allowed under any memory limit, and one more for each 8 MiB of it.
const THREADS_AT_ANY_LIMIT: u64 = 4;

/// How a long piece of work may run: cancellation, progress, threads and memory.
///
/// ```
/// use gol_pattern::Control;
///
/// let control = Control::new()
///     .with_memory_limit(512 << 20)
///     .with_progress(|generation| eprintln!("at {generation}"));
/// assert!(control.check_cancelled().is_ok());
/// ```
#[derive(Clone, Default)]
pub struct Control {
    stop_conditions: Vec<Arc<StopCondition>>,
    progress: Option<Arc<Progress>>,
    threads: Option<NonZeroUsize>,
    budget: Budget,
}

impl Control {
    /// Every core, half of the available memory, no progress reports and no way to cancel.
    pub fn new() -> Self {
        Self::default()
    }

    /// Work ends with [`Error::Cancelled`] soon after `condition` holds. It is asked often and from
    /// any thread, so keep it quick.
    ///
    /// Conditions add up: each one that was given before still stops the work.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use gol_pattern::Control;
    ///
    /// let started = Instant::now();
    /// let for_an_hour = Control::new().with_stop_when(move || started.elapsed() > Duration::from_secs(3600));
    /// assert!(for_an_hour.check_cancelled().is_ok());
    /// assert!(for_an_hour.with_stop_when(|| true).check_cancelled().is_err());
    /// ```
    #[must_use]
    pub fn with_stop_when(mut self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.stop_conditions.push(Arc::new(condition));
        self
    }

    /// Calls `report` with the generation being worked on. It is called often, so keep it quick.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(&BigUint) + Send + Sync + 'static) -> Self {
        Self {
            progress: Some(Arc::new(report)),
            ..self
        }
    }

    /// Uses at most this many threads; 0 means one for each core. Results never depend on it.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: NonZeroUsize::new(threads),
            ..self
        }
    }

    /// Keeps the cells and what is known about them within this many bytes. Under `ulimit -v` or
    /// `ulimit -d`, more than two thirds of what that leaves counts as two thirds.
    ///
    /// A pattern that is made under this control, or under a clone of it, counts against the limit
    /// until it is dropped.
    ///
    /// ```
    /// use gol_pattern::{Control, Soup};
    ///
    /// let control = Control::new().with_memory_limit(1 << 20);
    /// let soup = Soup::new(1000, 1000).to_pattern(&control)?;
    /// assert_eq!(control.memory_limit(), (1 << 20) - soup.memory_used());
    /// drop(soup);
    /// assert_eq!(control.memory_limit(), 1 << 20);
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self {
            budget: Budget::of(bytes),
            ..self
        }
    }

    /// Counts other memory against the limit, such as an engine's, and leaves only the rest to the
    /// work. Amounts add up.
    ///
    /// ```
    /// let control = gol_pattern::Control::new().with_memory_limit(1000).with_memory_held(300);
    /// assert_eq!(control.memory_limit(), 700);
    /// assert!(control.with_memory_held(500).check_memory(201u32).is_err());
    /// ```
    #[must_use]
    pub fn with_memory_held(&self, bytes: u64) -> Self {
        Self {
            budget: self.budget.clone().less(bytes),
            ..self.clone()
        }
    }

    /// Counts some bytes against the limit, for this control and its clones, until the result is
    /// dropped.
    pub fn reserve(&self, bytes: u64) -> Reservation {
        self.budget.reserve(bytes)
    }

    /// The control for one of several jobs that run side by side. It has so many bytes, whatever
    /// the others take.
    #[must_use]
    pub fn share(&self, bytes: u64) -> Self {
        Self {
            budget: self.budget.share(bytes),
            ..self.clone()
        }
    }

    pub(crate) fn without(self, reservation: &Reservation) -> Self {
        Self {
            budget: self.budget.without(reservation),
            ..self
        }
    }

    /// The control for copying and saving what some work has reached, which must be possible after
    /// it has stopped. So it is never cancelled, and it has the whole limit to itself, or 64 MiB if
    /// that is more.
    #[must_use]
    pub fn for_saving(&self) -> Self {
        Self::new()
            .with_threads(self.threads())
            .with_memory_limit(self.budget.limit().max(64 << 20))
    }

    /// The number of threads allowed, at least 1. Threads take memory too, so a tight limit allows
    /// fewer.
    pub fn threads(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        let affordable = (THREADS_AT_ANY_LIMIT + (self.budget.limit() >> 23))
            .min(gol_memory::max_threads())
            .max(1);
        self.threads
            .map_or_else(|| *CORES, usize::from)
            .min(affordable.try_into().unwrap_or(usize::MAX))
    }

    /// The number of bytes allowed, less those that are taken.
    pub fn memory_limit(&self) -> u64 {
        self.budget.left()
    }

    /// For engines: call this several times a second.
    ///
    /// # Errors
    /// [`Error::Cancelled`] once a stop condition holds.
    #[inline]
    pub fn check_cancelled(&self) -> Result<(), Error> {
        if self.stop_conditions.iter().any(|holds| holds()) {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    /// For engines: call this before taking memory, with the total that will then be held.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] if that is more than allowed.
    pub fn check_memory<N>(&self, bytes: N) -> Result<(), Error>
    where
        N: Clone + Into<BigUint> + TryInto<u64>,
    {
        match bytes.clone().try_into() {
            Ok(bytes) if bytes <= self.memory_limit() => Ok(()),
            _ => Err(Error::MemoryLimit {
                needed: bytes.into() + self.budget.taken(),
                limit: self.budget.limit(),
            }),
        }
    }

    /// For engines: reports the generation being worked on. It is computed only if someone listens.
    pub fn report(&self, generation: impl FnOnce() -> BigUint) {
        if let Some(progress) = &self.progress {
            progress(&generation());
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("threads", &self.threads)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
