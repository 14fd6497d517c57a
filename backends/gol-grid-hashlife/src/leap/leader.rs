//! What the first thread of a leap has, and its helpers lack.

use crate::store::{Id, Memos, index};

pub(super) struct Leader<'a> {
    pub(super) memos: &'a mut Memos,
    /// Squares that are in use outside any frame, each after its level. The root is first.
    pub(super) held: &'a mut Vec<(u32, Id)>,
    /// For each level, which share of its call's work the call below stands for: its start and its
    /// size.
    pub(super) shares: Vec<(f32, f32)>,
    /// Starts a helper with this mailbox, and returns whether the system allowed it.
    pub(super) spawn_helper: &'a dyn Fn(usize) -> bool,
    /// The mailboxes that are taken, or were refused.
    pub(super) threads: usize,
}

impl<'a> Leader<'a> {
    pub(super) fn new(
        memos: &'a mut Memos,
        held: &'a mut Vec<(u32, Id)>,
        spawn_helper: &'a dyn Fn(usize) -> bool,
    ) -> Self {
        Self {
            memos,
            shares: vec![(0.0, 0.0); index(held[0].0) + 1],
            held,
            spawn_helper,
            threads: 1,
        }
    }
}
