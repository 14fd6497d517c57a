//! One thread of a leap: its calls in progress, and how it shares work, waits and pauses.

use std::sync::RwLockReadGuard;

use gol_core::Error;

use super::frame::Frame;
use super::leader::Leader;
use super::scratch::Scratch;
use super::sharing::Estimates;
use super::team::Team;
use crate::store::{Access, Step, Wait, require_room};
use crate::streams::Lookout;

/// Squares worked out between looks at the [`Control`](gol_core::Control): about a millisecond.
const WORK_PER_CHECK: u64 = 1 << 12;
/// Other threads may be waiting to grow a table, so these come more often.
const WORK_PER_CHECK_IN_PLACE: u64 = 1 << 9;
/// The index of the highest level that a helper takes, which its ordinary stack has room for.
const HIGHEST_FOR_HELPERS: usize = 128;

pub(crate) struct Worker<'a> {
    pub(crate) team: &'a Team<'a>,
    mailbox: usize,
    pub(crate) tables: Access<'a>,
    /// The first `depth` of them are the calls in progress. The rest are kept for their memory.
    pub(super) frames: Vec<Frame>,
    pub(super) depth: usize,
    pub(super) scratch: Scratch,
    pub(super) estimates: Estimates,
    pub(crate) lookout: Lookout,
    pub(super) leader: Option<Leader<'a>>,
    /// A helper's place inside [`Team::ids`].
    holding_ids: Option<RwLockReadGuard<'a, ()>>,
    pub(super) work: u64,
    next_check: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(team: &'a Team<'a>, mailbox: usize, leader: Option<Leader<'a>>) -> Self {
        let holding_ids = leader.is_none().then(|| team.ids.read());
        let tables = Access::new(team.tables, leader.is_none());
        let (frames, depth, scratch, estimates, lookout, work, next_check) = Default::default();
        Self {
            team,
            mailbox,
            tables,
            frames,
            depth,
            scratch,
            estimates,
            lookout,
            leader,
            holding_ids,
            work,
            next_check,
        }
    }

    /// A helper's whole life.
    pub(super) fn help(team: &'a Team<'a>, mailbox: usize) {
        let mut helper = Self::new(team, mailbox, None);
        if let Err(error) = helper.wait(HIGHEST_FOR_HELPERS, |_| false) {
            team.fail(error);
        }
    }

    /// The frame of the next call, or of the one that has just returned.
    #[inline]
    pub(super) fn next_frame(&mut self) -> &mut Frame {
        if self.frames.len() == self.depth {
            self.frames.push(Frame::default());
        }
        &mut self.frames[self.depth]
    }

    /// Counts work on some squares, and gives way to other threads and to the collector.
    ///
    /// Only here and in [`wait`](Self::wait) do ids change. Every one in use must be held, or in a
    /// frame.
    #[inline]
    pub(super) fn count_work(&mut self, at: usize, squares: usize) -> Result<(), Error> {
        let work = (squares * if at == 0 { self.team.base.cost() } else { 1 }) as u64;
        self.work += work;
        self.estimates.count(at, work);
        self.give_way()?;
        if self.work >= self.next_check {
            self.estimates.update(self.team.base.cost());
            self.next_check = self.work + WORK_PER_CHECK;
            self.lead()?;
        }
        Ok(())
    }

    /// As [`count_work`](Self::count_work), for one square, where ids must not change.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] if the collector is needed.
    #[inline]
    pub(crate) fn count_work_in_place(&mut self) -> Result<(), Error> {
        self.work += 1;
        if self.work.is_multiple_of(WORK_PER_CHECK_IN_PLACE) {
            self.check_in_place()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn check_in_place(&mut self) -> Result<(), Error> {
        self.tables.yield_to_writer();
        self.check_going()?;
        if self.leader.is_some() {
            self.team.control.check_cancelled()?;
        }
        require_room(self.bytes(), self.team.control)
    }

    /// The bytes that this thread can see to be in use.
    pub(super) fn bytes(&self) -> usize {
        let memos = self
            .leader
            .as_ref()
            .map_or(0, |leader| leader.memos.bytes());
        self.tables.bytes()
            + memos
            + self.lookout.bytes()
            + self.frames.iter().map(Frame::bytes).sum::<usize>()
    }

    #[inline]
    fn check_going(&self) -> Result<(), Error> {
        let cause = || self.leader.as_ref().and_then(|_| self.team.take_failure());
        self.team
            .check_going()
            .map_err(|error| cause().unwrap_or(error))
    }

    #[inline]
    fn give_way(&mut self) -> Result<(), Error> {
        if !self.tables.is_shared {
            return Ok(());
        }
        self.tables.yield_to_writer();
        if self.team.ids.is_wanted() {
            self.frames.truncate(self.depth);
            let Self {
                team,
                mailbox,
                tables,
                frames,
                holding_ids,
                ..
            } = self;
            team.mailboxes()[*mailbox].lay_down(frames, || {
                tables.leave(|_| {
                    drop(holding_ids.take());
                    *holding_ids = Some(team.ids.read());
                });
            });
        }
        self.check_going()
    }

    /// Gives each idle thread some squares that this one has not started on, from its largest call
    /// that will do.
    #[inline]
    pub(super) fn share_work(&mut self) {
        for mailbox in self.team.mailboxes() {
            let Some(highest) = mailbox.asked_for() else {
                continue;
            };
            let mut frames = self.frames[..self.depth].iter_mut();
            if let Some(frame) =
                frames.find(|frame| frame.at <= highest && self.estimates.is_worth_sharing(frame))
            {
                mailbox.give(highest, || {
                    let unknown = frame.unknown.split_off(frame.unknown.len() - frame.spare());
                    Frame {
                        at: frame.at,
                        step: Step::Full,
                        unknown,
                        ..Frame::default()
                    }
                });
            }
        }
    }

    /// Does what work it is given, on the level at this index or below, until `is_over`.
    pub(super) fn wait(
        &mut self,
        highest: usize,
        mut is_over: impl FnMut(&Self) -> bool,
    ) -> Result<(), Error> {
        let mailbox = &self.team.mailboxes()[self.mailbox];
        while !is_over(self) {
            mailbox.ask(highest.min(HIGHEST_FOR_HELPERS));
            let mut wait = Wait::default();
            while !mailbox.is_given() && !is_over(self) {
                self.give_way()?;
                if wait.is_long() {
                    self.lead()?;
                    self.tables.step_aside(|_| wait.a_moment());
                } else {
                    wait.a_moment();
                }
            }
            if let Some(call) = mailbox.stop_asking() {
                *self.next_frame() = call;
                self.depth += 1;
                self.work_through()?;
                self.depth -= 1;
            }
        }
        Ok(())
    }
}

/// Also on a panic, so that no other thread waits for this one.
impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.frames.truncate(self.depth);
        self.team.end(&mut self.frames, self.work);
    }
}
