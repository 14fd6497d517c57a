//! What the threads of one leap share.
//!
//! A square is worked out by whichever thread claims it first. A thread that needs a result which
//! another has claimed waits, and meanwhile asks for work at its [`Mailbox`]. A busy thread that
//! sees this hands over some squares that it has claimed and not started on. So work is divided
//! only when someone is idle, and batches stay large.
//!
//! No thread waits for ever. It waits only when its own share of a call is done, so all its
//! unfinished squares are on higher levels than that call's. It takes no work from those levels, so
//! nothing that it takes can need them.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crossbeam_utils::CachePadded;
use gol_core::{Control, Error};

use super::frame::Frame;
use super::plan::Plan;
use crate::base::Base;
use crate::store::{Tables, YieldingLock};

pub(crate) struct Team<'a> {
    pub(super) tables: &'a YieldingLock<Tables>,
    pub(crate) base: &'a Base,
    pub(crate) control: &'a Control,
    pub(super) plan: Plan<'a>,
    /// One for each thread that is allowed, the leader first. They are made when the first helper
    /// is started.
    mailboxes: OnceLock<Vec<CachePadded<Mailbox>>>,
    /// A helper is inside while it holds ids that the collector cannot see.
    pub(super) ids: YieldingLock<()>,
    /// The calls of the threads that have ended.
    left_behind: Mutex<Vec<Frame>>,
    /// Set when any thread ends.
    is_over: CachePadded<AtomicBool>,
    /// Why a helper ended.
    failure: Mutex<Option<Error>>,
    /// The squares that were worked out by the threads that have ended.
    pub(super) work: AtomicU64,
}

impl<'a> Team<'a> {
    pub(super) fn new(
        tables: &'a YieldingLock<Tables>,
        base: &'a Base,
        control: &'a Control,
        plan: Plan<'a>,
    ) -> Self {
        let (mailboxes, ids, left_behind, is_over, failure, work) = Default::default();
        Self {
            tables,
            base,
            control,
            plan,
            mailboxes,
            ids,
            left_behind,
            is_over,
            failure,
            work,
        }
    }

    #[inline]
    pub(super) fn mailboxes(&self) -> &[CachePadded<Mailbox>] {
        self.mailboxes.get().map_or(&[], Vec::as_slice)
    }

    pub(super) fn make_mailboxes(&self) -> &[CachePadded<Mailbox>] {
        self.mailboxes.get_or_init(|| {
            (0..self.control.threads())
                .map(|_| CachePadded::default())
                .collect()
        })
    }

    /// An error, if any thread has ended.
    #[inline]
    pub(super) fn check_going(&self) -> Result<(), Error> {
        if self.is_over.load(Relaxed) {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    pub(super) fn fail(&self, error: Error) {
        lock(&self.failure).get_or_insert(error);
    }

    /// The error of a helper that failed.
    pub(super) fn take_failure(&self) -> Option<Error> {
        lock(&self.failure).take()
    }

    /// Ends the leap for all threads.
    pub(super) fn end(&self, frames: &mut Vec<Frame>, work: u64) {
        lock(&self.left_behind).append(frames);
        self.work.fetch_add(work, Relaxed);
        self.is_over.store(true, Relaxed);
    }

    /// Gives every call that no thread has in its hands.
    pub(super) fn with_frames<R>(&self, work: impl FnOnce(Vec<&mut Frame>) -> R) -> R {
        let piles = self
            .mailboxes()
            .iter()
            .flat_map(|mailbox| [&mailbox.given, &mailbox.laid_down])
            .chain([&self.left_behind]);
        work(
            Vec::from_iter(piles.map(lock))
                .iter_mut()
                .flat_map(|pile| pile.iter_mut())
                .collect(),
        )
    }
}

/// Where one thread asks for work and is given it.
#[derive(Default)]
pub(super) struct Mailbox {
    /// [`BUSY`], [`GIVEN`], or [`ASKING`] plus the index of the highest level that it can take.
    state: AtomicUsize,
    /// One call, or none.
    given: Mutex<Vec<Frame>>,
    /// The thread's own calls, while the collector runs.
    laid_down: Mutex<Vec<Frame>>,
}

const BUSY: usize = 0;
const GIVEN: usize = 1;
const ASKING: usize = 2;

impl Mailbox {
    /// Asks for squares of the level at this index, or lower.
    pub(super) fn ask(&self, highest: usize) {
        self.state.store(ASKING + highest, Relaxed);
    }

    /// The index of the highest level that is asked for, if any is.
    #[inline]
    pub(super) fn asked_for(&self) -> Option<usize> {
        self.state.load(Relaxed).checked_sub(ASKING)
    }

    /// Gives a call, if the thread is still asking as it was.
    pub(super) fn give(&self, highest: usize, call: impl FnOnce() -> Frame) {
        let mut given = lock(&self.given);
        if self
            .state
            .compare_exchange(ASKING + highest, GIVEN, Release, Relaxed)
            .is_ok()
        {
            given.push(call());
        }
    }

    pub(super) fn is_given(&self) -> bool {
        self.state.load(Relaxed) == GIVEN
    }

    /// Stops asking, and returns what was given.
    pub(super) fn stop_asking(&self) -> Option<Frame> {
        if self.state.swap(BUSY, Acquire) == GIVEN {
            lock(&self.given).pop()
        } else {
            None
        }
    }

    /// Leaves these calls where the collector can see them, until `meanwhile` returns.
    pub(super) fn lay_down(&self, frames: &mut Vec<Frame>, meanwhile: impl FnOnce()) {
        std::mem::swap(frames, &mut lock(&self.laid_down));
        meanwhile();
        std::mem::swap(frames, &mut lock(&self.laid_down));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
