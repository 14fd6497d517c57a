//! What only the first thread of a leap does: it answers to the [`Control`](gol_core::Control),
//! starts helpers, and runs the collector.

use gol_core::Error;

use super::leader::Leader;
use super::worker::Worker;
use crate::store::{Roots, require_room};

impl<'a> Worker<'a> {
    pub(super) fn leader(&mut self) -> &mut Leader<'a> {
        self.leader
            .as_mut()
            .expect("helpers are given only full steps, away from any wall")
    }

    /// Notes how far the call on the level at this index has come: to a part that starts here, and
    /// is of this size.
    #[inline]
    pub(super) fn note_share(&mut self, at: usize, start: f32, size: f32) {
        if let Some(leader) = &mut self.leader {
            leader.shares[at] = (start, size);
            leader.shares[at - 1] = (0.0, 0.0);
        }
    }

    /// Does nothing on a helper.
    #[cold]
    pub(super) fn lead(&mut self) -> Result<(), Error> {
        let (Some(leader), control, plan) = (&self.leader, self.team.control, &self.team.plan)
        else {
            return Ok(());
        };
        control.check_cancelled()?;
        control.report(|| {
            let done = leader
                .shares
                .iter()
                .fold(0.0, |below, (start, size)| start + size * below);
            plan.start + ((plan.generations * (done.min(1.0) * 65535.0) as u32) >> 16)
        });
        if require_room(self.bytes(), control).is_err() {
            self.collect()?;
        }
        self.spawn_helper();
        Ok(())
    }

    /// Doubles the number of threads, if all are busy. A short leap, or one that cannot be divided,
    /// pays for few.
    fn spawn_helper(&mut self) {
        const WORTH_A_THREAD: u64 = 1 << 11;
        let threads = self.leader().threads;
        let team = self.team;
        if self.work < WORTH_A_THREAD
            || team
                .mailboxes()
                .iter()
                .any(|mailbox| mailbox.asked_for().is_some())
        {
            return;
        }
        let most = team.make_mailboxes().len();
        for mailbox in threads..most.min(2 * threads) {
            self.tables.is_shared = true;
            let leader = self.leader();
            leader.threads = if (leader.spawn_helper)(mailbox) {
                leader.threads.max(mailbox + 1)
            } else {
                most
            };
        }
    }

    fn collect(&mut self) -> Result<(), Error> {
        self.frames.truncate(self.depth);
        let Self {
            team,
            tables,
            frames: own,
            leader: Some(Leader { memos, held, .. }),
            ..
        } = self
        else {
            return Ok(());
        };
        tables.leave(|tables| {
            team.ids.write(|()| {
                team.with_frames(|frames| {
                    tables.write(|tables| {
                        let frames = frames.into_iter().chain(own).collect();
                        Roots {
                            tables,
                            memos,
                            held,
                            frames,
                        }
                        .keep_within_limit(team.control)
                    })
                })
            })
        })
    }
}
