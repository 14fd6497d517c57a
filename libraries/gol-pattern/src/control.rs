//! [`Control`]: how a caller cancels long work, hears of its progress, and limits its threads and
//! memory.
//!
//! Some methods are marked "for engines". An engine is the code that advances a pattern through its
//! generations, and it calls those methods on the control that it is given.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};
use std::thread;

use gol_memory::{Budget, Reservation};
use num_bigint::BigUint;

use crate::Error;

/// Receives the number of the generation that is being worked on.
type ProgressCallback = dyn Fn(&BigUint) + Send + Sync;
/// Returns true if the work should stop.
type StopCondition = dyn Fn() -> bool + Send + Sync;

const MIB: u64 = 1 << 20;

/// The number of threads that even the smallest memory limit allows.
const THREADS_AT_ANY_MEMORY_LIMIT: u64 = 4;

/// One more thread is allowed for each 8 MiB of the memory limit. With a smaller value, the
/// threads' own memory is a larger part of the limit. With a larger value, cores sit idle.
const BYTES_PER_EXTRA_THREAD: u64 = 8 * MIB;

/// The smallest memory limit of [`Control::for_saving`]. It lets a modest pattern be saved even if
/// the work itself had a tiny limit.
const MIN_BYTES_FOR_SAVING: u64 = 64 * MIB;

static CORE_COUNT: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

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
    progress: Option<Arc<ProgressCallback>>,
    /// The number of threads that the caller asked for. `None` means one for each core.
    threads: Option<NonZeroUsize>,
    budget: Budget,
}

impl Control {
    /// A control that allows every core and half of the available memory. It reports no progress,
    /// and never cancels.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the work end with [`Error::Cancelled`] soon after `condition` returns true. The
    /// condition is called often and from any thread, so keep it quick.
    ///
    /// Conditions that were added earlier still stop the work too.
    ///
    /// ```
    /// use gol_pattern::Control;
    /// use std::time::{Duration, Instant};
    ///
    /// let deadline = Instant::now() + Duration::from_secs(3600);
    /// let for_an_hour = Control::new().with_stop_when(move || Instant::now() > deadline);
    /// assert!(for_an_hour.check_cancelled().is_ok());
    /// assert!(
    ///     for_an_hour
    ///         .with_stop_when(|| true)
    ///         .check_cancelled()
    ///         .is_err()
    /// );
    /// ```
    #[must_use]
    pub fn with_stop_when(mut self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.stop_conditions.push(Arc::new(condition));
        self
    }

    /// Has the work call `report` with the generation that is being worked on. `report` is called
    /// often, so keep it quick.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(&BigUint) + Send + Sync + 'static) -> Self {
        Self {
            progress: Some(Arc::new(report)),
            ..self
        }
    }

    /// Allows at most this many threads; 0 means one for each core. Results never depend on the
    /// number of threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: NonZeroUsize::new(threads),
            ..self
        }
    }

    /// Limits the memory for cells, caches and other working data to this many bytes. Under
    /// `ulimit -v` or `ulimit -d`, the limit is capped at two thirds of the memory that `ulimit`
    /// lets the process add.
    ///
    /// A pattern that is made under this control, or under a clone of it, counts against the limit
    /// until the pattern is dropped. The count starts from zero here: memory that was counted
    /// against an earlier limit is forgotten.
    /// ```
    /// use gol_pattern::{Control, Soup};
    ///
    /// let control = Control::new().with_memory_limit(1 << 20);
    /// let soup = Soup::new(1000, 1000).to_pattern(&control)?;
    /// assert_eq!(control.memory_left(), (1 << 20) - soup.memory_used());
    /// drop(soup);
    /// assert_eq!(control.memory_left(), 1 << 20);
    /// # Ok::<(), gol_pattern::Error>(())
    /// ```
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self {
            budget: Budget::with_limit(bytes),
            ..self
        }
    }

    /// A copy of this control that also counts `bytes` against the limit. Use it for memory that
    /// the caller holds during the work, such as an engine's. The amounts of repeated calls add up.
    ///
    /// ```
    /// let control = gol_pattern::Control::new()
    ///     .with_memory_limit(1000)
    ///     .with_memory_held(300);
    /// assert_eq!(control.memory_left(), 700);
    /// assert!(control.with_memory_held(500).check_memory(201u32).is_err());
    /// ```
    #[must_use]
    pub fn with_memory_held(&self, bytes: u64) -> Self {
        Self {
            budget: self.budget.clone().with_more_bytes_taken(bytes),
            ..self.clone()
        }
    }

    /// Counts `bytes` against the limit of this control and its clones, until the reservation is
    /// dropped.
    pub fn reserve(&self, bytes: u64) -> Reservation {
        self.budget.reserve(bytes)
    }

    /// The control for one of several jobs that run side by side. That job may use `bytes` of
    /// memory, whatever the other jobs take.
    #[must_use]
    pub fn share(&self, bytes: u64) -> Self {
        Self {
            budget: self.budget.share(bytes),
            ..self.clone()
        }
    }

    /// This control with `reservation` no longer counted against its limit. See
    /// [`Budget::without_reservation`] for what the caller must ensure.
    pub(crate) fn without_reservation(self, reservation: &Reservation) -> Self {
        Self {
            budget: self.budget.without_reservation(reservation),
            ..self
        }
    }

    /// The control for copying and saving the generation at which the work stopped. Saving must be
    /// possible even after the work was cancelled or ran out of memory. So the new control never
    /// cancels, and has the whole memory limit to itself, or 64 MiB if that is more.
    #[must_use]
    pub fn for_saving(&self) -> Self {
        let memory_limit = self.budget.limit().max(MIN_BYTES_FOR_SAVING);
        Self::new()
            .with_threads(self.threads())
            .with_memory_limit(memory_limit)
    }

    /// The number of threads allowed, which is at least 1. Threads take memory too, so a small
    /// memory limit allows fewer than were asked for.
    pub fn threads(&self) -> usize {
        let extra_threads = self.budget.limit() / BYTES_PER_EXTRA_THREAD;
        let max_by_memory_limit = THREADS_AT_ANY_MEMORY_LIMIT + extra_threads;
        let max_by_ulimit = gol_memory::max_threads();
        let allowed = max_by_memory_limit.min(max_by_ulimit).max(1);

        let requested = match self.threads {
            Some(threads) => threads.get(),
            None => *CORE_COUNT,
        };
        requested.min(usize::try_from(allowed).unwrap_or(usize::MAX))
    }

    /// The number of bytes that the work may still use: the limit, minus the bytes that are already
    /// counted against it.
    pub fn memory_left(&self) -> u64 {
        self.budget.bytes_left()
    }

    /// For engines: checks whether the work should stop. Call this several times a second.
    ///
    /// # Errors
    /// [`Error::Cancelled`] if a stop condition returns true.
    #[inline]
    pub fn check_cancelled(&self) -> Result<(), Error> {
        if self.stop_conditions.iter().any(|should_stop| should_stop()) {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    /// For engines: checks that `bytes` fit in the memory limit. Call this before allocating, with
    /// the total that the engine will hold afterwards. `N` is any unsigned integer, or `BigUint`.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] if `bytes` is more than [`memory_left`](Self::memory_left).
    pub fn check_memory<N>(&self, bytes: N) -> Result<(), Error>
    where
        N: Clone + Into<BigUint> + TryInto<u64>,
    {
        let bytes_as_u64: Result<u64, _> = bytes.clone().try_into();
        if bytes_as_u64.is_ok_and(|bytes| bytes <= self.memory_left()) {
            return Ok(());
        }
        Err(self.memory_limit_error(bytes))
    }

    /// The error that [`check_memory`](Self::check_memory) gives if `bytes` do not fit.
    pub fn memory_limit_error(&self, bytes: impl Into<BigUint>) -> Error {
        Error::MemoryLimit {
            needed: bytes.into() + self.budget.taken(),
            limit: self.budget.limit(),
        }
    }

    /// For engines: reports the generation that is being worked on. `generation` is called only if
    /// there is a [progress callback](Self::with_progress).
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
