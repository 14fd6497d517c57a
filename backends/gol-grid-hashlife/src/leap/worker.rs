//! One thread of the HashLife recursion. It keeps its calls in progress, shares work with the other
//! threads, and pauses for the garbage collector.
//!
//! The thread that started the work is the *leader*, and any others are *helpers*.
//! [`team`](super::team) describes how they cooperate. *Work* is measured in squares computed, and
//! a `level_index` is the number of levels above the 64x64 *blocks*.

use std::sync::RwLockReadGuard;

use gol_core::Error;

use super::frame::Frame;
use super::leader_state::LeaderState;
use super::stages::StageBuffers;
use super::team::Team;
use super::work_estimates::WorkEstimates;
use crate::store::{BLOCK_LEVEL_INDEX, Backoff, TableAccess, Threading, fail_if_collection_is_due};
use crate::streams::{SplitCache, StreamDetector};

/// The work between the leader's checks for cancellation and for the memory limit. That much work
/// takes about a millisecond.
const WORK_PER_CHECK: u64 = 1 << 12;
/// The work between checks in [`Worker::check_limits_without_gc`]. These checks are more
/// frequent, because a thread that needs to grow a table must wait for the next one.
/// [`Worker::count_work`] lets such a thread go ahead at every call, not only at its checks.
const WORK_PER_CHECK_WITHOUT_GC: u64 = 1 << 9;
/// The level of the largest squares that one thread may give to another. The recursion goes one
/// call deeper for each level, and a helper's ordinary stack has room for this many calls.
const MAX_SHARED_LEVEL_INDEX: usize = 128;

const LEADER_THREAD_INDEX: usize = 0;

/// The state of one thread.
pub(crate) struct Worker<'a> {
    pub(crate) team: &'a Team<'a>,
    /// The position of this thread's mailbox in [`Team::mailboxes`].
    thread_index: usize,
    pub(crate) tables: TableAccess<'a>,
    /// The first `depth` frames are the calls in progress, outermost first. The later frames are
    /// kept so that their memory can be reused.
    pub(super) frames: Vec<Frame>,
    pub(super) depth: usize,
    pub(super) buffers: StageBuffers,
    estimates: WorkEstimates,
    pub(crate) stream_detector: StreamDetector,
    pub(crate) split_cache: SplitCache,
    /// The state that only the leader has. This is `None` on a helper.
    pub(super) leader_state: Option<LeaderState<'a>>,
    /// A helper's read lock on [`Team::collector_lock`], which keeps the garbage collector from
    /// running. This is `None` on the leader, and on a helper that has paused for the collector.
    collector_guard: Option<RwLockReadGuard<'a, ()>>,
    /// The work that this thread has done.
    pub(super) work: u64,
    /// The value of `work` at which the next check is due.
    next_check: u64,
}

impl<'a> Worker<'a> {
    /// The worker for the thread that leads. It has the tables to itself until it starts a helper.
    pub(super) fn new_leader(team: &'a Team<'a>, state: LeaderState<'a>) -> Self {
        let mut leader = Self::new(team, LEADER_THREAD_INDEX, Threading::Single);
        leader.leader_state = Some(state);
        leader
    }

    /// The body of a helper thread. It computes what other threads give it, until the team stops.
    pub(super) fn run_helper(team: &'a Team<'a>, thread_index: usize) {
        // This lock is taken before the tables are locked, which is the collector's order too.
        let collector_guard = team.collector_lock.read();
        let mut helper = Self::new(team, thread_index, Threading::Multiple);
        helper.collector_guard = Some(collector_guard);
        let never_done = |_: &Self| false;
        if let Err(error) = helper.work_until(MAX_SHARED_LEVEL_INDEX, never_done) {
            team.record_helper_error(error);
        }
    }

    fn new(team: &'a Team<'a>, thread_index: usize, threading: Threading) -> Self {
        Self {
            team,
            thread_index,
            tables: TableAccess::new(team.tables, threading),
            frames: Vec::new(),
            depth: 0,
            buffers: StageBuffers::default(),
            estimates: WorkEstimates::default(),
            stream_detector: StreamDetector::default(),
            split_cache: SplitCache::default(),
            leader_state: None,
            collector_guard: None,
            work: 0,
            next_check: 0,
        }
    }

    /// The frame that the next call will use. When that call returns, its results are in this
    /// frame.
    #[inline]
    pub(super) fn next_frame(&mut self) -> &mut Frame {
        if self.frames.len() == self.depth {
            self.frames.push(Frame::default());
        }
        &mut self.frames[self.depth]
    }

    /// Drops the frames that are kept only for reuse. They hold stale ids, which must not reach the
    /// garbage collector or be taken for unfinished work.
    pub(super) fn drop_spare_frames(&mut self) {
        self.frames.truncate(self.depth);
    }

    /// Counts the work on `square_count` squares, lets other threads grow tables, and makes the
    /// periodic checks when they are due.
    ///
    /// This method and [`work_until`](Self::work_until) are the only places where the garbage
    /// collector can run. It renumbers the squares, so any id that is needed afterwards must be in
    /// a frame or in [`LeaderState::held`].
    #[inline]
    pub(super) fn count_work(
        &mut self,
        level_index: usize,
        square_count: usize,
    ) -> Result<(), Error> {
        let work_per_square = if level_index == BLOCK_LEVEL_INDEX {
            self.team.base_case.work_per_block()
        } else {
            1
        };
        let work = (square_count * work_per_square) as u64;
        self.work += work;
        self.estimates.add_work(level_index, work);
        self.yield_to_other_threads()?;
        if self.work >= self.next_check {
            self.estimates.update(self.team.base_case.work_per_block());
            self.next_check = self.work + WORK_PER_CHECK;
            self.run_tasks_if_leader()?;
        }
        Ok(())
    }

    /// Counts the work on one square, and checks the limits if a check is due. It does no garbage
    /// collection (GC), so the caller may keep ids in local variables.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] if the collector needs to run. This also fails if the run must stop.
    #[inline]
    pub(crate) fn check_limits_without_gc(&mut self) -> Result<(), Error> {
        self.work += 1;
        if self.work.is_multiple_of(WORK_PER_CHECK_WITHOUT_GC) {
            self.check_limits_now()
        } else {
            Ok(())
        }
    }

    /// Lets other threads grow tables. Fails if the run must stop, or if garbage must be collected.
    #[cold]
    fn check_limits_now(&mut self) -> Result<(), Error> {
        self.tables.yield_to_writer();
        self.check_team_is_running()?;
        if self.is_leader() {
            self.team.control.check_cancelled()?;
        }
        fail_if_collection_is_due(self.bytes(), self.team.control)
    }

    /// The memory that the shared tables and this thread use. It leaves out what other threads own.
    pub(super) fn bytes(&self) -> usize {
        let memo_bytes = match &self.leader_state {
            Some(leader) => leader.memos.bytes(),
            None => 0,
        };
        let frame_bytes: usize = self.frames.iter().map(Frame::bytes).sum();
        self.tables.bytes() + memo_bytes + self.split_cache.bytes() + frame_bytes
    }

    #[inline]
    fn is_leader(&self) -> bool {
        self.leader_state.is_some()
    }

    /// Fails if any thread has stopped. If a helper failed, the leader returns that helper's error.
    #[inline]
    fn check_team_is_running(&self) -> Result<(), Error> {
        if !self.team.has_stopped() {
            return Ok(());
        }
        if self.is_leader()
            && let Some(error) = self.team.take_helper_error()
        {
            return Err(error);
        }
        Err(Error::Cancelled)
    }

    /// Pauses if another thread is waiting to grow a table or to collect garbage. Fails if another
    /// thread has stopped.
    #[inline]
    fn yield_to_other_threads(&mut self) -> Result<(), Error> {
        if self.tables.threading == Threading::Single {
            return Ok(());
        }
        self.tables.yield_to_writer();
        if self.team.collector_lock.has_waiting_writer() {
            self.pause_for_collector();
        }
        self.check_team_is_running()
    }

    /// Lets the leader collect garbage, and returns when it has finished.
    #[cold]
    fn pause_for_collector(&mut self) {
        self.drop_spare_frames();
        let mailbox = &self.team.mailboxes()[self.thread_index];
        mailbox.park_frames_during(&mut self.frames, || {
            self.tables.while_unlocked_for_collector(|_| {
                // Releasing the read lock lets the collector start. Taking the lock again blocks
                // until the collector has finished.
                drop(self.collector_guard.take());
                self.collector_guard = Some(self.team.collector_lock.read());
            });
        });
    }

    /// Gives each idle thread some squares that this thread has *claimed* but not started on. A
    /// claim stops other threads from computing a square. The squares come from the outermost
    /// suitable call, which has the largest ones.
    #[inline]
    pub(super) fn share_work(&mut self) {
        for mailbox in self.team.mailboxes() {
            let Some(max_level_index) = mailbox.requested_max_level_index() else {
                continue;
            };
            let suitable_frame = self.frames[..self.depth].iter_mut().find(|frame| {
                frame.level_index <= max_level_index && self.estimates.is_worth_sharing(frame)
            });
            if let Some(frame) = suitable_frame {
                mailbox.try_deliver(max_level_index, || frame.split_off_shareable());
            }
        }
    }

    /// Waits until `is_done` returns true. Meanwhile this thread asks the others for squares at
    /// `max_level_index` or below, and computes any that it is given.
    pub(super) fn work_until(
        &mut self,
        max_level_index: usize,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Result<(), Error> {
        let mailbox = &self.team.mailboxes()[self.thread_index];
        while !is_done(self) {
            mailbox.request_work(max_level_index.min(MAX_SHARED_LEVEL_INDEX));
            let mut backoff = Backoff::default();
            while !mailbox.has_delivery() && !is_done(self) {
                self.idle_briefly(&mut backoff)?;
            }
            if let Some(delivered_frame) = mailbox.end_request() {
                *self.next_frame() = delivered_frame;
                self.depth += 1;
                self.compute_claimed_squares()?;
                self.depth -= 1;
            }
        }
        Ok(())
    }

    /// Pauses between two polls, without holding up the other threads.
    fn idle_briefly(&mut self, backoff: &mut Backoff) -> Result<(), Error> {
        self.yield_to_other_threads()?;
        if backoff.is_sleeping() {
            // The wait is a long one, so the leader must go on checking for cancellation.
            self.run_tasks_if_leader()?;
            // While asleep, this thread cannot notice that another needs to grow a table. So it
            // unlocks the tables first.
            self.tables.while_unlocked(|_| backoff.wait());
        } else {
            backoff.wait();
        }
        Ok(())
    }
}

/// Stops the whole team: a worker is dropped only when the recursion is over or has failed. This
/// happens on a panic too, so that no thread is left waiting for a
/// thread that has gone.
impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.drop_spare_frames();
        self.team.stop(&mut self.frames, self.work);
    }
}
