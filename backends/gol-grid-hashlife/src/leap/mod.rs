//! One leap of the whole universe: pads the root, plans how far each level goes, and starts the
//! recursion.
//!
//! All the code here keeps to three things:
//!
//! - Only the thread that leads a step reports progress or collects garbage.
//! - Collecting renumbers squares. So an id that lives across `count_work` or `wait` must be in a
//!   [`Frame`], or in `Leader::held`.
//! - A square of 256x256 or more may be an `Overlay` of two streams of spaceships. Code that has
//!   not ruled that out reads its quadrants through `open`.

mod frame;
mod leader;
mod leading;
mod plan;
mod recursion;
mod scratch;
mod sharing;
mod team;
mod walls;
mod worker;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::thread::Builder;

use gol_core::{BigUint, Control, Error, Pattern, Topology};

pub(crate) use frame::Frame;
use leader::Leader;
use plan::Plan;
pub(crate) use plan::Spans;
pub(crate) use recursion::five_between;
use team::Team;
use walls::Walls;
pub(crate) use worker::Worker;

use crate::base::Base;
use crate::store::{Store, index};

/// Deeper than this, the recursion gets a stack of its own.
const SHALLOW: u32 = 400;
/// Twice what the deepest recursion takes. It is no larger, because `ulimit` counts a stack whole,
/// used or not. It is always the same, because glibc keeps old stacks of other sizes.
const DEEP_STACK: usize = if cfg!(debug_assertions) {
    24 << 20
} else {
    12 << 20
};

/// One leap of the root.
pub(crate) struct Leap<'a> {
    pub(crate) store: &'a mut Store,
    pub(crate) base: &'a Base,
    pub(crate) control: &'a Control,
    pub(crate) start: &'a BigUint,
    pub(crate) generations: &'a BigUint,
    /// Cells stay dead past its dead edges. Its other edges are the caller's to see to.
    pub(crate) topology: Topology,
}

impl Leap<'_> {
    /// Returns how many squares were worked out. On failure the root holds the cells that it held.
    ///
    /// If the kernel alternates, a leap from an odd generation must be of one generation.
    pub(crate) fn take(self, spans: &mut Spans) -> Result<u64, Error> {
        // The cells must lie in the middle quarter, and spread no further than the middle half.
        let magnification = self.base.magnification();
        self.store.trim_root(magnification)?;
        let level =
            (self.store.root_level + 2).max(self.generations.bits() as u32 + 3 + magnification);
        if level > Pattern::MAX_LEVEL + 1 + magnification {
            return Err(too_deep());
        }
        self.store.pad_root(level)?;
        let from_odd = self.base.alternates() && self.start.bit(0);
        let plan = Plan::new(
            self.start,
            self.generations,
            magnification,
            from_odd,
            level,
            spans,
        );
        if level <= SHALLOW {
            return self.follow(plan);
        }
        std::thread::scope(|scope| {
            let thread = Builder::new()
                .stack_size(DEEP_STACK)
                .spawn_scoped(scope, || self.follow(plan));
            let thread = thread.map_err(|error| {
                Error::SizeLimit(format!("no stack for so deep a tree: {error}"))
            })?;
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }

    /// Replaces the root by its result. This thread leads, and starts others if the work goes on
    /// for long enough.
    fn follow(self, plan: Plan<'_>) -> Result<u64, Error> {
        let Store {
            tables,
            memos,
            root,
            root_level,
        } = self.store;
        let top = index(*root_level);
        let walls = Walls::of_root(*root_level, self.base.magnification(), self.topology);
        let team = &Team::new(tables, self.base, self.control, plan);
        let mut held = vec![(*root_level, *root)];
        let run = || {
            std::thread::scope(|scope| {
                let spawn_helper = |mailbox| {
                    Builder::new()
                        .spawn_scoped(scope, move || Worker::help(team, mailbox))
                        .is_ok()
                };
                let mut leader =
                    Worker::new(team, 0, Some(Leader::new(memos, &mut held, &spawn_helper)));
                leader.advance_within(top, *root, &walls, team.plan.rests[top])
            })
        };
        // Even if the caller's own callback panics, the store is left fit for use.
        let outcome = catch_unwind(AssertUnwindSafe(run));
        *root = held[0].1;
        team.with_frames(|frames| {
            let tables = tables.read();
            frames
                .into_iter()
                .for_each(|frame| std::mem::take(frame).abandon(&tables, memos));
        });
        (*root, *root_level) = (
            outcome.unwrap_or_else(|panic| resume_unwind(panic))?,
            *root_level - 1,
        );
        Ok(team.work.load(Relaxed))
    }
}

pub(crate) fn too_deep() -> Error {
    Error::SizeLimit(format!(
        "that could take the pattern past 2^{} cells across, which is the limit",
        Pattern::MAX_LEVEL
    ))
}
