//! How an idle thread requests work, and a busy thread delivers it.
//!
//! Each thread owns one [`Mailbox`]. A piece of work is a [`Frame`], which lists squares whose
//! results must be computed. A mailbox goes through these states:
//!
//! ```text
//!          request_work                try_deliver               end_request
//!   BUSY ---------------> REQUESTING --------------> DELIVERED --------------> BUSY
//!           (the owner)               (any thread)               (the owner)
//! ```
//!
//! The owner may also end its request before anything is delivered.

use std::mem;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::frame::Frame;

const BUSY: usize = 0;
const DELIVERED: usize = 1;
/// Every state from this one up is a request. The state `REQUESTING + i` asks for squares whose
/// *level index* is at most `i`. The level index is 0 for 64x64 cells, 1 for 128x128, and so on.
const REQUESTING: usize = 2;

/// The place where one thread exchanges frames with the others.
#[derive(Default)]
pub(super) struct Mailbox {
    /// [`BUSY`], [`DELIVERED`], or [`REQUESTING`] plus a level index.
    state: AtomicUsize,
    /// The frame that was delivered and not yet taken, if any. It is in a `Vec` so that the garbage
    /// collector can treat it like the other lists of frames.
    delivered: Mutex<Vec<Frame>>,
    /// The owner's own frames, while the owner is paused for the garbage collector.
    parked: Mutex<Vec<Frame>>,
}

impl Mailbox {
    /// Asks other threads for squares at `max_level_index` or below.
    pub(super) fn request_work(&self, max_level_index: usize) {
        self.state.store(REQUESTING + max_level_index, Relaxed);
    }

    /// The highest level index that the owner accepts, or `None` if it is not requesting work.
    #[inline]
    pub(super) fn requested_max_level_index(&self) -> Option<usize> {
        self.state.load(Relaxed).checked_sub(REQUESTING)
    }

    /// If the owner's request for `max_level_index` is still open, calls `make_frame` and delivers
    /// the frame.
    pub(super) fn try_deliver(&self, max_level_index: usize, make_frame: impl FnOnce() -> Frame) {
        // The list is locked before the state changes. So if the owner sees `DELIVERED` before the
        // frame has been pushed, it waits for the lock, and then finds the frame.
        let mut delivered = lock_ignoring_poison(&self.delivered);
        let request = REQUESTING + max_level_index;
        let exchange = self
            .state
            .compare_exchange(request, DELIVERED, Release, Relaxed);
        if exchange.is_ok() {
            delivered.push(make_frame());
        }
    }

    pub(super) fn has_delivery(&self) -> bool {
        self.state.load(Relaxed) == DELIVERED
    }

    /// Stops requesting work, and returns the frame that was delivered, if any.
    pub(super) fn end_request(&self) -> Option<Frame> {
        let previous_state = self.state.swap(BUSY, Acquire);
        if previous_state == DELIVERED {
            lock_ignoring_poison(&self.delivered).pop()
        } else {
            None
        }
    }

    /// Moves the owner's `frames` to where the garbage collector can reach them, calls `action`,
    /// and moves them back.
    pub(super) fn park_frames_during(&self, frames: &mut Vec<Frame>, action: impl FnOnce()) {
        mem::swap(frames, &mut lock_ignoring_poison(&self.parked));
        action();
        mem::swap(frames, &mut lock_ignoring_poison(&self.parked));
    }

    /// Locks all the frames that are in the mailbox, both delivered and parked.
    pub(super) fn lock_frame_lists(&self) -> [MutexGuard<'_, Vec<Frame>>; 2] {
        [
            lock_ignoring_poison(&self.delivered),
            lock_ignoring_poison(&self.parked),
        ]
    }
}

/// Locks `mutex` even if a thread panicked while holding it, so that cleaning up still works.
pub(super) fn lock_ignoring_poison<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
