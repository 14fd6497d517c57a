//! The state that is shared by the threads of one HashLife recursion: the *leader*, which started
//! it, and any *helpers*.
//!
//! The first thread that needs the result of a square *claims* the square, and must compute it. Any
//! other thread that needs the same result waits, and meanwhile requests work through its
//! [`Mailbox`]. A busy thread that sees the request hands over some squares that it has claimed but
//! not yet started. So work is divided only when a thread is idle, and batches stay large.
//!
//! A *call* is one level of the recursion, and a [`Frame`] lists the squares that it must compute.
//!
//! The threads cannot deadlock, for these reasons:
//!
//! 1. A thread waits in a call only after it has computed all the squares that it claimed in that
//!    call. So its unfinished squares belong to outer calls, and are larger than the awaited ones.
//! 2. While it waits, the thread accepts no squares that are larger than the awaited ones.
//! 3. A square's result depends only on smaller squares. So no square that the thread awaits or
//!    accepts can depend on the thread's own unfinished squares.

use std::iter;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock};

use crossbeam_utils::CachePadded;
use gol_core::{Control, Error};

use super::frame::Frame;
use super::mailbox::{Mailbox, lock_ignoring_poison};
use super::plan::Plan;
use crate::base_case::BaseCase;
use crate::store::{Tables, YieldingLock};

/// What the leader and its helpers share.
pub(crate) struct Team<'a> {
    pub(super) tables: &'a YieldingLock<Tables>,
    pub(crate) base_case: &'a BaseCase,
    pub(super) control: &'a Control,
    pub(super) plan: Plan<'a>,
    /// One mailbox for each thread that `control` allows, starting with the leader's. They are
    /// created when the first helper is about to start.
    mailboxes: OnceLock<Vec<CachePadded<Mailbox>>>,
    /// Each helper holds the read lock while it uses ids of squares that are hidden from the
    /// garbage collector. The collector takes the write lock.
    pub(super) collector_lock: YieldingLock<()>,
    /// The unfinished calls of the threads that have stopped.
    frames_of_stopped_threads: Mutex<Vec<Frame>>,
    /// Becomes true when any thread stops, which tells all the others to stop.
    has_stopped: CachePadded<AtomicBool>,
    /// The first error that a helper stopped with.
    helper_error: Mutex<Option<Error>>,
    /// The work of the threads that have stopped, in squares computed.
    total_work: AtomicU64,
}

impl<'a> Team<'a> {
    pub(super) fn new(
        tables: &'a YieldingLock<Tables>,
        base_case: &'a BaseCase,
        control: &'a Control,
        plan: Plan<'a>,
    ) -> Self {
        Self {
            tables,
            base_case,
            control,
            plan,
            mailboxes: OnceLock::new(),
            collector_lock: YieldingLock::default(),
            frames_of_stopped_threads: Mutex::new(Vec::new()),
            has_stopped: CachePadded::new(AtomicBool::new(false)),
            helper_error: Mutex::new(None),
            total_work: AtomicU64::new(0),
        }
    }

    /// The mailbox of each thread, or an empty slice if they have not been created.
    #[inline]
    pub(super) fn mailboxes(&self) -> &[CachePadded<Mailbox>] {
        match self.mailboxes.get() {
            Some(mailboxes) => mailboxes,
            None => &[],
        }
    }

    /// Creates the mailboxes unless they exist, and returns them.
    pub(super) fn create_mailboxes(&self) -> &[CachePadded<Mailbox>] {
        self.mailboxes.get_or_init(|| {
            iter::repeat_with(CachePadded::default)
                .take(self.control.threads())
                .collect()
        })
    }

    /// Whether any thread is requesting work.
    pub(super) fn has_idle_thread(&self) -> bool {
        let mut mailboxes = self.mailboxes().iter();
        mailboxes.any(|mailbox| mailbox.requested_max_level_index().is_some())
    }

    /// Whether any thread has stopped, in which case all the others must stop too.
    #[inline]
    pub(super) fn has_stopped(&self) -> bool {
        self.has_stopped.load(Relaxed)
    }

    /// Keeps `error` for the leader to return, unless an earlier error is already kept.
    pub(super) fn record_helper_error(&self, error: Error) {
        lock_ignoring_poison(&self.helper_error).get_or_insert(error);
    }

    pub(super) fn take_helper_error(&self) -> Option<Error> {
        lock_ignoring_poison(&self.helper_error).take()
    }

    /// Takes the unfinished calls and the work count of a thread that is stopping, and tells all
    /// the other threads to stop.
    pub(super) fn stop(&self, unfinished_frames: &mut Vec<Frame>, work: u64) {
        lock_ignoring_poison(&self.frames_of_stopped_threads).append(unfinished_frames);
        self.total_work.fetch_add(work, Relaxed);
        self.has_stopped.store(true, Relaxed);
    }

    /// The work of the threads that have stopped, in squares computed.
    pub(super) fn total_work(&self) -> u64 {
        self.total_work.load(Relaxed)
    }

    /// Waits for every helper to pause or stop, and calls `action` with all the calls in progress
    /// except the leader's own.
    pub(super) fn while_helpers_are_paused<R>(
        &self,
        action: impl FnOnce(Vec<&mut Frame>) -> R,
    ) -> R {
        self.collector_lock
            .write(|()| self.with_parked_frames(action))
    }

    /// Calls `action` with every *parked* frame, which is a call that no thread is running. These
    /// are the frames in the mailboxes, and those of the threads that have stopped.
    pub(super) fn with_parked_frames<R>(&self, action: impl FnOnce(Vec<&mut Frame>) -> R) -> R {
        let mut locked_lists = Vec::new();
        for mailbox in self.mailboxes() {
            locked_lists.extend(mailbox.lock_frame_lists());
        }
        locked_lists.push(lock_ignoring_poison(&self.frames_of_stopped_threads));
        let frames = locked_lists.iter_mut().flat_map(|list| list.iter_mut());
        action(frames.collect())
    }
}
