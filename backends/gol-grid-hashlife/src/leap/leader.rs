//! The tasks of the *leader*, which is the thread that started the HashLife recursion. It checks
//! for cancellation, reports progress, collects garbage, and starts more threads, called *helpers*.

use gol_core::Error;

use super::leader_state::{LeaderState, ProgressRange};
use super::worker::Worker;
use crate::store::{Collector, Threading, is_collection_due};

/// The leader starts no helper until it has computed about this many squares, so that a short
/// recursion does not pay for starting threads. A higher value would keep a long recursion on one
/// core for longer.
const MIN_WORK_BEFORE_HELPERS: u64 = 1 << 11;

impl<'a> Worker<'a> {
    /// The leader's own state.
    ///
    /// # Panics
    /// On a helper. Helpers are never given work that needs this state, such as a square at a dead
    /// edge of the grid.
    pub(super) fn expect_leader(&mut self) -> &mut LeaderState<'a> {
        self.leader_state
            .as_mut()
            .expect("helpers are given only full steps, away from any dead edge")
    }

    /// Records, for progress reports, that the call at `level_index` is about to recurse, and that
    /// the inner call makes up `range` of its work. Does nothing on a helper.
    #[inline]
    pub(super) fn set_progress(&mut self, level_index: usize, range: ProgressRange) {
        if let Some(leader) = &mut self.leader_state {
            leader.progress[level_index] = range;
            let inner_level_index = level_index - 1;
            leader.progress[inner_level_index] = ProgressRange::NOT_STARTED;
        }
    }

    /// Does the leader's periodic tasks. Does nothing on a helper.
    #[cold]
    pub(super) fn run_tasks_if_leader(&mut self) -> Result<(), Error> {
        let Some(leader) = &self.leader_state else {
            return Ok(());
        };
        let control = self.team.control;
        control.check_cancelled()?;
        control.report(|| self.team.plan.generation_after(leader.fraction_done()));
        if is_collection_due(self.bytes(), control) {
            self.collect_garbage()?;
        }
        self.add_helpers_if_all_are_busy();
        Ok(())
    }

    /// Doubles the number of threads, up to the limit, unless some thread is idle. So a recursion
    /// that is short, or that cannot be divided, pays for few threads.
    fn add_helpers_if_all_are_busy(&mut self) {
        if self.work < MIN_WORK_BEFORE_HELPERS || self.team.has_idle_thread() {
            return;
        }
        // Threads pass work to each other through mailboxes. Every possible thread gets a mailbox.
        let max_threads = self.team.create_mailboxes().len();
        let thread_count = self.expect_leader().thread_count;
        let new_thread_count = max_threads.min(2 * thread_count);
        for thread_index in thread_count..new_thread_count {
            // From here on, the leader must expect other threads to write to the tables.
            self.tables.threading = Threading::Multiple;
            let leader = self.expect_leader();
            let has_started = (leader.try_spawn_helper)(thread_index);
            if has_started {
                // If an earlier thread was refused, the count must stay at `max_threads`.
                leader.thread_count = leader.thread_count.max(thread_index + 1);
            } else {
                // The system refused a thread. Counting the team as full prevents later attempts.
                leader.thread_count = max_threads;
            }
        }
    }

    /// Pauses the helpers, and runs the garbage collector on the squares of all threads.
    fn collect_garbage(&mut self) -> Result<(), Error> {
        // A *frame* holds the squares that one call of the recursion is using.
        self.drop_spare_frames();
        let Some(leader) = &mut self.leader_state else {
            return Ok(());
        };
        let team = self.team;
        // The leader releases its read lock on the tables, waits for the helpers to do the same,
        // and then takes the write lock.
        self.tables.while_unlocked_for_collector(|tables_lock| {
            team.while_helpers_are_paused(|helper_frames| {
                tables_lock.write(|tables| {
                    let mut collector = Collector {
                        tables,
                        memos: leader.memos,
                        held: leader.held,
                        frames: helper_frames.into_iter().chain(&mut self.frames).collect(),
                    };
                    collector.keep_within_limit(team.control)
                })
            })
        })
    }
}
